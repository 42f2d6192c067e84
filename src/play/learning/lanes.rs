//! Arithmetic on many lanes at once. Each function is also compiled for AVX2, with the same results.

use multiversion::multiversion;

use super::weights::SCALE;

/// A processor takes so many lanes at once.
pub const BLOCK: usize = 16;
/// A hidden unit's sum is cut off at 0 and at 1, which is this, and then squared.
const ONE: i16 = SCALE as i16 - 1;
/// The square loses so many bits, to fit in a lane.
const SHIFT: u32 = 4;
/// What an output is multiplied by, to be a stored number again.
pub const OUTPUT_SCALE: f64 = (1 << SHIFT) as f64 / (SCALE * SCALE) as f64;

/// Numbers that begin on a line of the cache. Otherwise half of all stores would be split, and far slower.
#[derive(Default)]
pub struct Aligned<T> {
    padded: Vec<T>,
    start: usize,
    len: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeros(len: usize) -> Self {
        const LINE: usize = 64;
        let padded = vec![T::default(); len + LINE];
        let start = (LINE - padded.as_ptr().addr() % LINE) % LINE / size_of::<T>();
        Self { padded, start, len }
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> std::ops::Deref for Aligned<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.padded[self.start..][..self.len]
    }
}

impl<T> std::ops::DerefMut for Aligned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.padded[self.start..][..self.len]
    }
}

#[inline(always)]
fn blocks(lanes: &[i16]) -> impl Iterator<Item = &[i16; BLOCK]> {
    lanes.as_chunks().0.iter()
}

/// `after` becomes `before`, less one row and plus another.
#[multiversion(targets("x86_64+avx2"))]
pub fn shift(after: &mut [i16], before: &[i16], taken: &[i16], put: &[i16]) {
    for ((after, before), (taken, put)) in
        after.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks(before)).zip(blocks(taken).zip(blocks(put)))
    {
        *after = std::array::from_fn(|lane| before[lane].wrapping_sub(taken[lane]).wrapping_add(put[lane]));
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn add(sums: &mut [i16], row: &[i16]) {
    for (sums, row) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks(row)) {
        *sums = std::array::from_fn(|lane| sums[lane].wrapping_add(row[lane]));
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn subtract(sums: &mut [i16], row: &[i16]) {
    for (sums, row) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks(row)) {
        *sums = std::array::from_fn(|lane| sums[lane].wrapping_sub(row[lane]));
    }
}

#[inline(always)]
fn weighted(sum: i16, weight: i16) -> i32 {
    let square = (sum.clamp(0, ONE) as u16).wrapping_pow(2) >> SHIFT;
    i32::from(square as i16).wrapping_mul(weight.into())
}

/// What the hidden units give, for as many as there are weights.
#[multiversion(targets("x86_64+avx2"))]
pub fn output(sums: &[i16], weights: &[i16]) -> i32 {
    sums.iter().zip(weights).fold(0, |total, (&sum, &weight)| total.wrapping_add(weighted(sum, weight)))
}

/// The same after a [`shift`], which is not stored.
#[multiversion(targets("x86_64+avx2"))]
pub fn output_after(sums: &[i16], taken: &[i16], put: &[i16], weights: &[i16]) -> i32 {
    let sums = sums.iter().zip(taken).zip(put).map(|((sum, &taken), &put)| sum.wrapping_sub(taken).wrapping_add(put));
    sums.zip(weights).fold(0, |total, (sum, &weight)| total.wrapping_add(weighted(sum, weight)))
}
