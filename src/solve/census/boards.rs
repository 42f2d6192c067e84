//! The census of peg solitaire, on bitboards.

use super::sweep::{Recurrence, Sweep};
use crate::layer::{Item, Layer, Sink};
use crate::pegs::{Cells, Heading, MOST_CELLS, Pegs, Walk, Word, most_cells};
use crate::session::Halt;

/// The least of a board's images.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Board<W>(W);

impl<W: Word> Item for Board<W> {
    #[inline]
    fn hash(&self) -> u64 {
        self.0.scrambled()
    }
}

/// Where the census begins, if this file can take it.
pub fn roots(pegs: &Pegs, backward: bool) -> Option<Vec<Cells>> {
    if backward { pegs.solved_boards() } else { (pegs.cells() <= MOST_CELLS).then(|| vec![pegs.start]) }
}

pub fn count(pegs: &Pegs, roots: Vec<Cells>, sweep: Sweep) -> Result<(), Halt> {
    if pegs.cells() <= most_cells(u64::BITS) {
        count_in::<u64>(pegs, roots, sweep)
    } else {
        count_in::<u128>(pegs, roots, sweep)
    }
}

fn count_in<W: Word>(pegs: &Pegs, roots: Vec<Cells>, mut sweep: Sweep) -> Result<(), Halt> {
    let heading = if sweep.scope.backward { Heading::Backward } else { Heading::Forward };
    let symmetries = sweep.scope.symmetries(pegs.problem);
    let walk = &Walk::<W>::new(pegs, heading, &pegs.cell_maps(&symmetries));
    let is_uniform = !pegs.chains && roots.iter().all(|board| board.count_ones() == roots[0].count_ones());
    let roots = Layer::of(roots.into_iter().map(|board| Board(walk.least_image(W::from_bits(board)))), sweep.session)?;
    let session = sweep.session;
    let expander = || {
        let mut chains = Vec::new();
        move |Board(board), sink: &mut Sink<Board<W>>| {
            walk.each_move(board, &mut chains, session, |next| sink.push(Board(walk.least_image(next))))
        }
    };
    let recurrence = if is_uniform { Recurrence::Never } else { Recurrence::Anywhere };
    sweep.run(roots, recurrence, expander, |board| pegs.position(board.0.into())).map(drop)
}
