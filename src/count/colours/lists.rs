//! Lists of placements, and how they grow by a row.
//!
//! All placements of a [`Level`] fill the same rows, and those of one list the same columns. So a word needs no bits for
//! either, and a queen is tried on a whole list at once: the words that leave her diagonals free are packed into the
//! next list.

use std::ops::Range;

use super::columns::Step;
use super::word::{EMPTY, FILLER};
use crate::error::Result;
use crate::memory::grow;
use crate::simd::{Simd, first_lanes};

/// A list is filled up to whole blocks of this many words. Most lists of a small board are one block, so that the
/// loops over them are predicted.
pub(super) const BLOCK: usize = 16;

const STRIDE: usize = 16;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u64; BLOCK]);

/// The words of a list. It starts on a block.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub(super) start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// Some or all of the lists for one set of rows.
#[derive(Default)]
pub(super) struct Level {
    blocks: Vec<Block>,
    used: usize,
    spans: Vec<Span>,
    /// The lists that are here. The others are empty.
    lists: Range<usize>,
}

impl Level {
    /// One list, with the placement of no queens.
    pub(super) fn root() -> Self {
        let mut block = Block([FILLER; BLOCK]);
        block.0[0] = EMPTY;
        Level { blocks: vec![block], used: 1, spans: vec![Span { start: 0, end: 1 }], lists: 0..1 }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks[..self.used]
    }

    /// The lists that are here, with their numbers.
    #[inline(always)]
    pub(super) fn lists(&self) -> impl Iterator<Item = (usize, Span)> {
        self.lists.clone().zip(self.spans[self.lists.clone()].iter().copied())
    }

    /// Becomes the lists from number `first` on, as they follow from `before` by a queen on one of `squares`. It stops
    /// after the list that takes it to `enough` blocks, and returns the number of the next.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "each is a table or a bound of the one loop")]
    pub(super) fn extend<S: Simd>(
        &mut self,
        simd: S,
        before: &Level,
        steps: &[Step],
        queens: usize,
        squares: &[u64; 16],
        first: usize,
        enough: usize,
    ) -> Result<usize> {
        self.spans[self.lists.clone()].fill(Span::default());
        grow(&mut self.spans, steps.len() / queens)?;
        (self.used, self.lists) = (0, first..first);
        // A list has at most the words of all that lead to it. Packing and filling write up to a block beyond them.
        grow(&mut self.blocks, enough.min(before.used * 16) + before.used + 2)?;
        let (words, earlier): (&mut [u64], &[u64]) =
            (bytemuck::cast_slice_mut(&mut self.blocks), bytemuck::cast_slice(before.blocks()));
        let (mut start, mut next) = (0, first);
        for (steps, span) in steps[first * queens..].chunks_exact(queens).zip(&mut self.spans[first..]) {
            let mut end = start;
            for step in steps {
                let queen = simd.splat64(squares[usize::from(step.column % 16)]);
                let from = before.spans[usize::from(step.list)];
                let mut at = from.start;
                while at < from.end {
                    let (to, mut kept) = (&mut words[end as usize..end as usize + STRIDE], 0);
                    for placements in earlier[at as usize..at as usize + STRIDE].chunks_exact(S::WORDS) {
                        let placements = simd.load64(placements);
                        let fits = simd.meet64(placements, queen) ^ first_lanes(S::WORDS, S::WORDS);
                        simd.pack64(&mut to[kept..], simd.or(placements, queen), fits);
                        kept += fits.count_ones() as usize;
                    }
                    (at, end) = (at + STRIDE as u32, end + kept as u32);
                }
            }
            words[end as usize..end as usize + BLOCK].fill(FILLER);
            *span = Span { start, end };
            (start, next) = ((end + BLOCK as u32 - 1) & !(BLOCK as u32 - 1), next + 1);
            if start as usize >= enough * BLOCK {
                break;
            }
        }
        let used = start as usize / BLOCK;
        (self.used, self.lists.end) = (used, next);
        Ok(next)
    }
}
