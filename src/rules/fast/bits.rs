use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not};

use crate::Cell;

/// A set of cells.
pub trait Bits:
    Copy + Eq + Hash + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + 'static
{
    const EMPTY: Self;

    fn only(cell: Cell) -> Self;
    fn contains(&self, cell: Cell) -> bool;
    fn toggle(&mut self, cell: Cell);
    fn pop_first(&mut self) -> Option<Cell>;
    /// The set itself if `keep`, else the empty set, without a branch.
    fn when(self, keep: bool) -> Self;
    /// Just the first cell in reading order; empty stays empty.
    fn first(self) -> Self;
    fn last(self) -> Self;
    fn count(self) -> u32;
    /// Each cell's index raised by `by`, which may be negative.
    fn shifted(self, by: i32) -> Self;

    fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }
}

/// Code that is generic over the bitboard's width, which is chosen once for a board.
pub trait WithBits {
    type Output;
    fn run<B: Bits>(self) -> Self::Output;
}

pub fn with_bits<T: WithBits>(cells: usize, task: T) -> T::Output {
    match cells {
        ..=64 => task.run::<u64>(),
        65..=128 => task.run::<u128>(),
        129..=256 => task.run::<Wide<4>>(),
        257..=512 => task.run::<Wide<8>>(),
        _ => task.run::<Wide<16>>(),
    }
}

macro_rules! integer_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const EMPTY: Self = 0;

            #[inline]
            fn only(cell: Cell) -> Self {
                Self::wrapping_shl(1, cell.index() as u32)
            }

            #[inline]
            fn contains(&self, cell: Cell) -> bool {
                self.wrapping_shr(cell.index() as u32) & 1 == 1
            }

            #[inline]
            fn toggle(&mut self, cell: Cell) {
                *self ^= Self::only(cell);
            }

            #[inline]
            fn pop_first(&mut self) -> Option<Cell> {
                (*self != 0).then(|| {
                    let cell = Cell::new(self.trailing_zeros() as usize);
                    *self &= *self - 1;
                    cell
                })
            }

            #[inline]
            fn when(self, keep: bool) -> Self {
                self & Self::from(keep).wrapping_neg()
            }

            #[inline]
            fn first(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline]
            fn last(self) -> Self {
                self & 1 << (self | 1).ilog2()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn shifted(self, by: i32) -> Self {
                if by >= 0 { self.wrapping_shl(by as u32) } else { self.wrapping_shr(by.unsigned_abs()) }
            }
        }
    )*};
}

integer_bits!(u64, u128);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    #[inline]
    fn in_word(word: Option<usize>, bits: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        if let Some(word) = word {
            set.0[word] = bits(word);
        }
        set
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn only(cell: Cell) -> Self {
        Self::in_word(Some(cell.index() / 64 % WORDS), |_| u64::only(cell))
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64 % WORDS].contains(cell)
    }

    #[inline]
    fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64 % WORDS].toggle(cell);
    }

    #[inline]
    fn pop_first(&mut self) -> Option<Cell> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        self.0[word].pop_first().map(|cell| Cell::new(64 * word + cell.index()))
    }

    #[inline]
    fn when(self, keep: bool) -> Self {
        Self(self.0.map(|bits| bits.when(keep)))
    }

    #[inline]
    fn first(self) -> Self {
        Self::in_word(self.0.iter().position(|&bits| bits != 0), |word| self.0[word].first())
    }

    #[inline]
    fn last(self) -> Self {
        Self::in_word(self.0.iter().rposition(|&bits| bits != 0), |word| self.0[word].last())
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    #[inline]
    fn shifted(self, by: i32) -> Self {
        let word = |index: i32| self.0.get(index as usize).copied().unwrap_or(0);
        let joined = |words: i32, bits: i32| {
            let pair = |index: i32| u128::from(word(index - words)) << 64 | u128::from(word(index - words - 1));
            Self(std::array::from_fn(|index| (pair(index as i32) << (bits & 63) >> 64) as u64))
        };
        // The usual distances get constant word offsets.
        match by >> 6 {
            0 => joined(0, by),
            -1 => joined(-1, by),
            words => joined(words, by),
        }
    }
}

impl<const WORDS: usize> BitAnd for Wide<WORDS> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Wide<WORDS> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}
