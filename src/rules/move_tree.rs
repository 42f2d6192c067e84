//! Lines of play. Moves are kept as text, so that they outlive a change of the rules.

/// A move of a [`MoveTree`], and the position after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

#[derive(Clone, Debug, Default)]
struct Branch {
    text: String,
    comment: String,
    parent: NodeId,
    ply: usize,
    /// The main line first.
    children: Vec<NodeId>,
}

/// Held flat, so that no operation recurses however long the game.
#[derive(Clone, Debug)]
pub struct MoveTree(Vec<Branch>);

impl Default for MoveTree {
    fn default() -> Self {
        Self(vec![Branch::default()])
    }
}

impl MoveTree {
    /// The start, before any move.
    pub const ROOT: NodeId = NodeId(0);

    pub fn contains(&self, node: NodeId) -> bool {
        node.0 < self.0.len()
            && self.path(node).iter().all(|&step| self.children(self.0[step.0].parent).contains(&step))
    }

    pub fn text(&self, node: NodeId) -> &str {
        &self.0[node.0].text
    }

    /// Rewrites the text of every move.
    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        self.0.iter_mut().skip(1).for_each(|branch| branch.text = spell(&branch.text));
    }

    pub fn comment(&self, node: NodeId) -> &str {
        &self.0[node.0].comment
    }

    pub fn set_comment(&mut self, node: NodeId, comment: &str) {
        self.0[node.0].comment = comment.into();
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != Self::ROOT).then(|| self.0[node.0].parent)
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.0[node.0].children
    }

    pub fn ply(&self, node: NodeId) -> usize {
        self.0[node.0].ply
    }

    pub fn is_empty(&self) -> bool {
        self.children(Self::ROOT).is_empty()
    }

    pub fn has_comments(&self) -> bool {
        self.0.iter().any(|branch| !branch.comment.is_empty())
    }

    /// The child with this move, made if it is new.
    pub fn add(&mut self, parent: NodeId, text: &str) -> NodeId {
        if let Some(&known) = self.children(parent).iter().find(|&&child| self.text(child) == text) {
            return known;
        }
        let node = NodeId(self.0.len());
        self.0.push(Branch { text: text.into(), parent, ply: self.ply(parent) + 1, ..Branch::default() });
        self.0[parent.0].children.push(node);
        node
    }

    pub fn add_line<S: AsRef<str>>(&mut self, from: NodeId, moves: impl IntoIterator<Item = S>) -> NodeId {
        moves.into_iter().fold(from, |node, text| self.add(node, text.as_ref()))
    }

    /// The moves from the start to `node`.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(node), |&step| self.parent(step)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// On the start, and on each move from there to `node`.
    pub fn comments_to(&self, node: NodeId) -> Vec<String> {
        std::iter::once(Self::ROOT).chain(self.path(node)).map(|step| self.comment(step).into()).collect()
    }

    /// `node` and its main continuation.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&step| self.children(step).first().copied())
    }

    /// Makes the line through `node` the main one.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node) {
            let parent = self.0[step.0].parent;
            self.0[parent.0].children.sort_by_key(|&child| child != step);
        }
    }

    /// Removes a move and all that follows it.
    pub fn delete(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.0[parent.0].children.retain(|&child| child != node);
        }
    }
}
