//! Small positions that show a rule at work. Each move that they show is legal in them, whatever rules and scripts apply.

use std::ops::Range;

use crate::route::Router;
use crate::{
    Cell, Chain, Counting, Game, Jump, Motion, Move, MoveRule, Piece, PieceSet, Player, Position, Span, Travel,
};

/// The cells to try a rule from, nearest to the middle first.
const MOST_STARTS: usize = 300;
/// The same where each try asks a script.
const MOST_SCRIPTED_STARTS: usize = 24;
const LONGEST_SLIDE: usize = 3;

#[derive(Clone)]
pub struct Example {
    pub position: Position,
    /// Moves that can be made in it.
    pub paths: Vec<Vec<Cell>>,
    /// The pieces that they take off the board.
    pub taken: Vec<Cell>,
    pub lit: Vec<Cell>,
    /// Else only the cells around the pieces and paths matter.
    pub is_whole_board: bool,
}

impl Example {
    pub fn of_whole_board(position: Position) -> Self {
        Self { position, paths: Vec::new(), taken: Vec::new(), lit: Vec::new(), is_whole_board: true }
    }

    pub(super) fn of_played(position: &Position, played: &Move) -> Self {
        Self {
            paths: vec![played.path().to_vec()],
            taken: played.captures().to_vec(),
            lit: played.path().iter().copied().filter(|_| played.hops() == 0).collect(),
            ..Self::of_whole_board(position.clone())
        }
    }

    fn of_moves(position: Position, moves: Vec<Travel>) -> Self {
        Self {
            paths: moves.iter().map(|travel| travel.path.to_vec()).collect(),
            taken: moves.iter().flat_map(|travel| travel.captures.clone()).collect(),
            is_whole_board: false,
            ..Self::of_whole_board(position)
        }
    }
}

/// Along a ray: the places of the pieces passed, and of the landing.
#[derive(Clone)]
struct Hop(Range<usize>, usize);

/// The chains to try, the most telling first.
fn chains(jump: &Jump, counting: Counting) -> Vec<Vec<Hop>> {
    let short = Hop(0..1, 1);
    let long = match jump.span {
        Span::UpTo(1) => short.clone(),
        Span::UpTo(_) => Hop(0..2, 2),
        Span::Mirror | Span::Flying => Hop(1..2, 3),
    };
    let mut chains = vec![vec![short.clone(), long.clone()], vec![short.clone(); 2], vec![long], vec![short]];
    chains.retain(|chain| chain.len() == 1 || (jump.chain != Chain::Never && counting != Counting::Hops));
    chains
}

/// A chain as far as it has been laid out.
#[derive(Clone)]
struct Course {
    position: Position,
    path: Vec<Cell>,
    crossed: Vec<Cell>,
    headings: Vec<u32>,
}

struct Demonstration<'a> {
    game: &'a Game,
    piece: Piece,
    mover: Player,
    rule: &'a MoveRule,
    is_late: &'a dyn Fn() -> bool,
}

impl Game {
    /// `None` if the rule finds no room on this board, or its moves are not legal there.
    pub(super) fn example_of(
        &self,
        piece: Piece,
        mover: Player,
        rule: &MoveRule,
        is_late: &dyn Fn() -> bool,
    ) -> Option<Example> {
        let this = Demonstration { game: self, piece, mover, rule, is_late };
        let starts = this.nearest_to_middle(self.cells_in(&rule.from.area, mover));
        match &rule.motion {
            Motion::Jump(jump) => chains(jump, self.counting)
                .iter()
                .find_map(|chain| starts.iter().find_map(|&from| this.jump(jump, chain, from))),
            Motion::Step(_) | Motion::Slide(_) | Motion::Leap(..) => starts.iter().find_map(|&from| this.walks(from)),
            Motion::Place => {
                let lit: Vec<_> = self.cells_in(&rule.to.area, mover).collect();
                let empty = this.position_with([]);
                let is_legal = |&cell: &Cell| this.legal(&empty, &Move::Place(piece, cell)).is_some();
                let cell = this.nearest_to_middle(lit.iter().copied()).into_iter().find(is_legal)?;
                Some(Example { paths: vec![vec![cell]], lit, ..Example::of_whole_board(this.alone_on(cell)) })
            }
            Motion::Remove => {
                let is_legal = |&cell: &Cell| this.legal(&this.alone_on(cell), &Move::Remove(piece, cell)).is_some();
                let cell = starts.into_iter().find(is_legal)?;
                let lit = self.cells_in(&rule.from.area, mover).collect();
                Some(Example { taken: vec![cell], lit, ..Example::of_whole_board(this.alone_on(cell)) })
            }
        }
    }
}

impl Demonstration<'_> {
    fn nearest_to_middle(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let board = &self.game.variant.board;
        let mean = |axis: usize| board.cells().map(|cell| board.point(cell)[axis]).sum::<f64>() / board.len() as f64;
        let middle = [mean(0), mean(1)];
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by(|&a, &b| board.apart(a, middle).total_cmp(&board.apart(b, middle)));
        cells.truncate(if self.game.has_scripts() { MOST_SCRIPTED_STARTS } else { MOST_STARTS });
        cells
    }

    fn alone_on(&self, cell: Cell) -> Position {
        self.position_with([(cell, self.piece)])
    }

    /// Nothing is in reserve but a piece that is to be placed, since placing may be required.
    fn position_with(&self, pieces: impl IntoIterator<Item = (Cell, Piece)>) -> Position {
        let variant = &self.game.variant;
        let mut position =
            Position::from_pieces(variant.board.len(), pieces, self.game.start.to_move.map(|_| self.mover));
        position.start_counters(variant);
        for piece in variant.all_pieces() {
            if let Some(reserve) = variant.info(piece).reserve {
                position.set_counter(reserve, u32::from(piece == self.piece && self.rule.motion == Motion::Place));
            }
        }
        position
    }

    /// The legal move that a move of the YAML becomes, if any.
    fn legal(&self, position: &Position, wanted: &Move) -> Option<Move> {
        if (self.is_late)() {
            return None;
        }
        let effect = self.game.effect(position, wanted);
        let is_wanted = |base: &Move| !matches!(base, Move::Scripted(_)) && self.game.effect(position, base) == effect;
        self.game.single_moves(position).ok()?.into_iter().find(|legal| is_wanted(legal.base()))
    }

    /// One of the set for each owner, the mover's own last.
    fn samples(&self, pieces: &PieceSet) -> Vec<Piece> {
        let variant = &self.game.variant;
        let mut samples: Vec<_> = variant.all_pieces().filter(|&piece| pieces.contains(piece)).collect();
        samples.sort_by_key(|&piece| (variant.owns(self.mover, piece), variant.owner(piece)));
        samples.dedup_by_key(|piece| variant.owner(*piece));
        samples
    }

    /// The move along a path, if the rule allows it and it is legal. Its captures are those that a script leaves it.
    fn confirmed(&self, position: &Position, path: &[Cell]) -> Option<Travel> {
        let router = Router { game: self.game, position, rule: self.rule };
        let routes = router.follow(Travel::starting(self.piece, self.mover, path[0]).into(), &path[1..]);
        let mut travel = routes.into_iter().find(|route| router.objection(route).is_none())?.travel;
        travel.captures = self.legal(position, &Move::Travel(travel.clone()))?.captures().into();
        Some(travel)
    }

    fn walks(&self, from: Cell) -> Option<Example> {
        let (board, onto) = (&self.game.variant.board, &self.rule.onto);
        let ends = match self.rule.motion {
            Motion::Slide(directions) => {
                board.rays(from, directions).map(|ray| ray.cells[ray.cells.len().min(LONGEST_SLIDE) - 1]).collect()
            }
            _ => self.rule.next_cells(board, from),
        };
        let mut position = self.alone_on(from);
        for &end in ends.iter().take(if onto.empty { 1 } else { ends.len() }) {
            position.set(end, self.samples(&onto.pieces).first().copied());
        }
        let moves: Vec<_> = ends.iter().filter_map(|&end| self.confirmed(&position, &[from, end])).collect();
        (!moves.is_empty()).then(|| Example::of_moves(position, moves))
    }

    /// Each way to lay out one more hop that crosses nothing.
    fn onward(&self, jump: &Jump, course: &Course, Hop(passed, landing): &Hop) -> Vec<Course> {
        let victims = self.samples(&jump.passes);
        let from = course.path[course.path.len() - 1];
        let mut courses = Vec::new();
        for ray in self.game.variant.board.rays(from, jump.directions).filter(|_| !victims.is_empty()) {
            let Some(cells) = ray.cells.get(..=*landing) else { continue };
            if cells.iter().any(|cell| course.crossed.contains(cell)) {
                continue;
            }
            let mut next = course.clone();
            for (place, &cell) in cells[passed.clone()].iter().enumerate() {
                next.position.set(cell, Some(victims[place % victims.len()]));
            }
            next.position.set(cells[*landing], self.samples(&self.rule.onto.pieces).first().copied());
            next.path.push(cells[*landing]);
            next.crossed.extend(cells);
            next.headings.push(ray.heading);
            courses.push(next);
        }
        courses
    }

    /// A chain that turns tells more, a low one takes less room, and a wide turn is easier to follow.
    fn jump(&self, jump: &Jump, chain: &[Hop], from: Cell) -> Option<Example> {
        let start =
            Course { position: self.alone_on(from), path: vec![from], crossed: vec![from], headings: Vec::new() };
        let mut courses = vec![start];
        for hop in chain {
            courses = courses.iter().flat_map(|course| self.onward(jump, course, hop)).collect();
        }
        let board = &self.game.variant.board;
        courses.sort_by_key(|course| {
            let heights = course.path.iter().map(|&cell| (100.0 * board.point(cell)[1]) as i64);
            let height = heights.clone().max().unwrap_or(0) - heights.min().unwrap_or(0);
            let reach = (100.0 * board.apart(from, board.point(course.path[course.path.len() - 1]))) as i64;
            (course.headings.first() == course.headings.last(), height, -reach)
        });
        courses.into_iter().find_map(|course| {
            let travel = self.confirmed(&course.position, &course.path)?;
            Some(Example::of_moves(course.position, vec![travel]))
        })
    }
}
