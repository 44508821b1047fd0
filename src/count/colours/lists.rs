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

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u64; BLOCK]);

/// Where a list lies.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub(super) first_block: u32,
    pub(super) words: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn blocks(self) -> Range<usize> {
        self.first_block as usize..self.first_block as usize + (self.words as usize).div_ceil(BLOCK)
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
        Level { blocks: vec![block], used: 1, spans: vec![Span { first_block: 0, words: 1 }], lists: 0..1 }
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
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.blocks);
        let (mut used, mut next) = (0, first);
        for (steps, span) in steps.chunks_exact(queens).zip(&mut self.spans).skip(first) {
            let mut end = used * BLOCK;
            for step in steps {
                let queen = simd.splat64(squares[usize::from(step.column % 16)]);
                for block in &before.blocks[before.spans[usize::from(step.list)].blocks()] {
                    let (to, mut kept) = (&mut words[end..end + 2 * BLOCK], 0);
                    for from in block.0.chunks_exact(S::WORDS) {
                        let placements = simd.load64(from);
                        let fits = simd.meet64(placements, queen) ^ first_lanes(S::WORDS, S::WORDS);
                        simd.pack64(&mut to[kept..], simd.or(placements, queen), fits);
                        kept += fits.count_ones() as usize;
                    }
                    end += kept;
                }
            }
            words[end..end + BLOCK].fill(FILLER);
            *span = Span { first_block: used as u32, words: (end - used * BLOCK) as u32 };
            (used, next) = (end.div_ceil(BLOCK), next + 1);
            if used >= enough {
                break;
            }
        }
        (self.used, self.lists.end) = (used, next);
        Ok(next)
    }
}
