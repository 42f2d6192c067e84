//! The pieces part way through a move of any kind. Time is counted in hops.

use super::{Figure, Layout, Point, piece};
use rules::{Cell, Game, Move, Piece, Position};

/// A move, or one part of a play: a piece travels, and then whatever else changes fades in.
struct Act {
    path: Vec<Cell>,
    traveller: Option<Piece>,
    /// The piece that goes the other way.
    swapped: Option<Piece>,
    /// The pieces that stand while it travels, and those of them that vanish as it passes.
    standing: Position,
    vanishing: Vec<Cell>,
    landed: Position,
    after: Position,
}

pub struct Animation(Vec<Act>);

impl Animation {
    pub fn new(game: &Game, before: &Position, played: &Move) -> Self {
        let parts = match played {
            Move::Play(play) => &play.parts[..],
            single => std::slice::from_ref(single),
        };
        let mut acts: Vec<Act> = Vec::new();
        for part in parts {
            let act = Act::new(game, acts.last().map_or(before, |act| &act.after), part);
            acts.push(act);
        }
        Self(acts)
    }

    pub fn duration(&self) -> usize {
        self.0.iter().map(Act::duration).sum()
    }

    /// `None` once it is over.
    pub fn pieces(&self, game: &Game, layout: &Layout, mut time: f32) -> Option<Vec<Figure>> {
        for act in &self.0 {
            if time < act.hops() as f32 {
                return Some(act.travelling(game, layout, time));
            } else if time < act.duration() as f32 {
                return Some(act.changing(game, layout, time - act.hops() as f32));
            }
            time -= act.duration() as f32;
        }
        None
    }
}

impl Act {
    fn new(game: &Game, before: &Position, played: &Move) -> Self {
        let after = game.after(before, played);
        let mut act = Self {
            path: played.path().into(),
            traveller: None,
            swapped: None,
            standing: before.clone(),
            vanishing: Vec::new(),
            landed: before.clone(),
            after,
        };
        let Some((from, to)) = played.ends().filter(|_| played.hops() > 0) else { return act };
        // A script's path moves nothing by itself, but one that changes its first cell is best shown so.
        let travels = matches!(played.base(), Move::Travel(_)) || act.after.at(from) != before.at(from) || from == to;
        act.traveller = before.at(from).filter(|_| travels);
        if act.traveller.is_none() {
            return act;
        }
        act.swapped = before.at(to).filter(|_| matches!(played.base(), Move::Travel(travel) if travel.swaps));
        act.standing.set(from, None);
        if act.swapped.is_some() {
            act.standing.set(to, None);
        }
        act.vanishing =
            played.captures().iter().copied().chain([to]).filter(|&cell| act.standing.at(cell).is_some()).collect();
        act.landed = act.standing.clone();
        for &cell in &act.vanishing {
            act.landed.set(cell, None);
        }
        act.landed.set(from, act.swapped);
        act.landed.set(to, act.traveller);
        act
    }

    fn hops(&self) -> usize {
        self.traveller.map_or(0, |_| self.path.len() - 1)
    }

    fn duration(&self) -> usize {
        self.hops() + 2 * usize::from(self.landed.contents() != self.after.contents())
    }

    fn travelling(&self, game: &Game, layout: &Layout, time: f32) -> Vec<Figure> {
        let variant = &game.variant;
        let mut figures = Vec::new();
        for (cell, held) in self.standing.pieces() {
            let gone_at =
                if self.vanishing.contains(&cell) { self.hop_past(layout, cell) as f32 + 1.0 } else { f32::INFINITY };
            let opacity = (2.0 * (gone_at - time)).clamp(0.0, 1.0);
            figures.extend(piece(variant, held, layout.at(cell), 0.0).into_iter().map(|figure| figure.faded(opacity)));
        }
        if let Some(other) = self.swapped {
            let ([x, y], _) = layout.along(&[self.path[self.hops()], self.path[0]], time / self.hops() as f32);
            figures.extend(piece(variant, other, [x, y], 0.0));
        }
        if let Some(traveller) = self.traveller {
            let (at, lift) = layout.along(&self.path, time);
            figures.extend(piece(variant, traveller, at, lift));
        }
        figures
    }

    /// The first hop that comes nearest to a cell.
    fn hop_past(&self, layout: &Layout, cell: Cell) -> usize {
        let apart = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
        let detour = |hop: usize| {
            let [from, via, to] = [self.path[hop], cell, self.path[hop + 1]].map(|cell| layout.at(cell));
            (100.0 * (apart(from, via) + apart(via, to) - apart(from, to))).round() as i32
        };
        (0..self.hops()).min_by_key(|&hop| detour(hop)).unwrap_or(0)
    }

    /// Pieces that go are lifted away, and new ones are set down.
    fn changing(&self, game: &Game, layout: &Layout, time: f32) -> Vec<Figure> {
        let share = time / 2.0;
        let mut figures = Vec::new();
        let mut in_the_air = Vec::new();
        for cell in game.variant.board.cells() {
            let [x, y] = layout.at(cell);
            let lifted = |held, lift: f32| {
                piece(&game.variant, held, [x, y - 0.3 * lift], lift)
                    .into_iter()
                    .map(move |figure| figure.faded(1.0 - lift * lift))
            };
            match (self.landed.at(cell), self.after.at(cell)) {
                (old, new) if old == new => figures.extend(old.into_iter().flat_map(|held| lifted(held, 0.0))),
                (old, new) => {
                    in_the_air.extend(old.into_iter().flat_map(|held| lifted(held, share)));
                    in_the_air.extend(new.into_iter().flat_map(|held| lifted(held, 1.0 - share)));
                }
            }
        }
        figures.extend(in_the_air);
        figures
    }
}
