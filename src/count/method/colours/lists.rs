//! Lists of placements, and how they grow by a row.
//!
//! All placements of a [`Level`] fill the same rows, and those of one list the same columns. So a word needs no bits
//! for either, and a queen is tried on a whole list at once: the words that leave her diagonals free are packed into
//! the next list.
//!
//! There are two ways to make the next level. [`Level::pull`] makes one list after another, each from all the lists
//! that lead to it. That suits long lists. On short ones its inner loop would end every few words, at a mispredicted
//! branch. So [`Level::push`] reads each short list once, and appends to all the next lists side by side, in *bins*.

use bytemuck::{cast_slice, cast_slice_mut};

use super::columns::Steps;
use super::word::{EMPTY, FILLER, Row};
use crate::error::Result;
use crate::runtime::memory::grow;
use crate::simd::{Simd, first_lanes};

/// A list is filled up to whole blocks of this many words.
pub(super) const BLOCK: usize = 16;
/// Lists are short below this mean length.
const SHORT: usize = 40;
/// The words of a bin. An odd number of blocks spreads the bins over the cache.
const BIN: usize = 13 * BLOCK;
/// Read from place `BLOCK - len` on, this is 0 for the `len` words of a block, and filler for the rest.
const TAILS: [[u64; BLOCK]; 2] = [[0; BLOCK], [FILLER; BLOCK]];

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u64; BLOCK]);

/// A list that is not empty. Its `number` stands for its set of columns.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct List {
    pub(super) number: u32,
    pub(super) first_block: u32,
    pub(super) len: u32,
}

/// Some or all of the lists for one set of rows, without gaps between their blocks.
#[derive(Default)]
pub(super) struct Level {
    blocks: Vec<Block>,
    lists: Vec<List>,
    /// How many of each are in use, and the words in them.
    used: Used,
    /// Once the level is [indexed](Self::index): where the words of each list start and end, by its number.
    spans: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Used {
    blocks: usize,
    lists: usize,
    words: usize,
    longest: usize,
}

/// What a level is made from: the level before it, the steps between their lists, and the row of the new queen.
pub(super) type Extension<'a> = (&'a Level, &'a Steps, &'a Row);

/// Where short lists grow side by side.
#[derive(Default)]
pub(super) struct Bins {
    blocks: Vec<Block>,
    ends: Vec<u32>,
}

impl Level {
    /// One list, with the placement of no queens.
    pub(super) fn root() -> Self {
        let mut block = Block([FILLER; BLOCK]);
        block.0[0] = EMPTY;
        let list = List { number: 0, first_block: 0, len: 1 };
        let used = Used { blocks: 1, lists: 1, words: 1, longest: 1 };
        Level { blocks: vec![block], lists: vec![list], used, spans: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks[..self.used.blocks]
    }

    #[inline(always)]
    pub(super) fn lists(&self) -> &[List] {
        &self.lists[..self.used.lists]
    }

    pub(super) fn is_short(&self) -> bool {
        self.used.words < SHORT * self.used.lists
    }

    /// Makes the level ready for the next one to [`pull`](Self::pull) from it by these steps.
    pub(super) fn index(&mut self, steps: &Steps) {
        self.spans.clear();
        self.spans.resize(steps.outward.len() / steps.width, [0; 2]);
        for list in &self.lists[..self.used.lists] {
            let start = list.first_block * BLOCK as u32;
            self.spans[list.number as usize] = [start, start + list.len];
        }
    }

    /// Replaces this level with the lists that follow from an indexed level, from number `first` on. It stops after
    /// the list that brings it to `enough` blocks, and returns the number of the next list.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(&mut self, simd: S, from: Extension<'_>, first: usize, enough: usize) -> Result<usize> {
        let (before, steps, row) = from;
        // A list has at most the words of all that lead to it. Packing and filling write up to a block beyond them.
        let longest = before.used.blocks.min(steps.queens * before.used.longest.div_ceil(BLOCK));
        grow(&mut self.blocks, enough.min(before.used.blocks * steps.width) + longest + 2)?;
        grow(&mut self.lists, steps.lists)?;
        let words: &mut [u64] = cast_slice_mut(&mut self.blocks);
        let earlier: &[u64] = cast_slice(before.blocks());
        let mut used = Used::default();
        let mut next = first;
        for inward in steps.inward[first * steps.queens..].chunks_exact(steps.queens) {
            let mut end = (used.blocks * BLOCK) as u32;
            for step in inward {
                let queen = simd.splat64(row[usize::from(step.column)]);
                let [mut at, last] = before.spans[usize::from(step.list)];
                while at < last {
                    let to = &mut words[end as usize..end as usize + BLOCK];
                    let mut kept = 0;
                    for placements in earlier[at as usize..at as usize + BLOCK].chunks_exact(S::WORDS) {
                        kept += pack(simd, &mut to[kept as usize..], simd.load64(placements), queen);
                    }
                    at += BLOCK as u32;
                    end += kept;
                }
            }
            words[end as usize..end as usize + BLOCK].fill(FILLER);
            used.add(&mut self.lists, next, end as usize - used.blocks * BLOCK);
            next += 1;
            if used.blocks >= enough {
                break;
            }
        }
        self.used = used;
        Ok(next)
    }

    /// Replaces this level with all the lists that follow from a level of short lists. Returns false if one of them
    /// outgrew its bin, and then the caller must use [`pull`](Self::pull).
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, from: Extension<'_>, bins: &mut Bins) -> Result<bool> {
        bins.fill(simd, from)?;
        grow(&mut self.lists, bins.ends.len())?;
        let mut used = Used::default();
        for (number, &end) in bins.ends.iter().enumerate() {
            used.add(&mut self.lists, number, end as usize - number * BIN);
        }
        // Packing writes up to a block beyond a list.
        if used.longest + BLOCK > BIN {
            return Ok(false);
        }
        self.used = used;
        grow(&mut self.blocks, self.used.blocks)?;
        let mut to = self.blocks.iter_mut();
        let tails = TAILS.as_flattened();
        for list in &self.lists[..self.used.lists] {
            let mut left = list.len as usize;
            for (block, to) in bins.blocks[list.number as usize * (BIN / BLOCK)..].iter().zip(&mut to) {
                let tail = &tails[BLOCK.saturating_sub(left)..][..BLOCK];
                for at in (0..BLOCK).step_by(S::WORDS) {
                    simd.store64(&mut to.0[at..], simd.or(simd.load64(&block.0[at..]), simd.load64(&tail[at..])));
                }
                if left <= BLOCK {
                    break;
                }
                left -= BLOCK;
            }
        }
        Ok(true)
    }
}

impl Used {
    /// Records the next list, unless it is empty.
    #[inline(always)]
    fn add(&mut self, lists: &mut [List], number: usize, len: usize) {
        lists[self.lists] = List { number: number as u32, first_block: self.blocks as u32, len: len as u32 };
        self.lists += usize::from(len > 0);
        self.blocks += len.div_ceil(BLOCK);
        self.words += len;
        self.longest = self.longest.max(len);
    }
}

impl Bins {
    /// Fills a bin for each list that follows from the level before. One that is too long spoils those after it.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, (before, steps, row): Extension<'_>) -> Result<()> {
        grow(&mut self.blocks, steps.lists * BIN / BLOCK + before.used.blocks)?;
        self.ends.clear();
        self.ends.extend((0..steps.lists).map(|number| (number * BIN) as u32));
        let words: &mut [u64] = cast_slice_mut(&mut self.blocks);
        let ends: &mut [u32] = &mut self.ends;
        let earlier: &[u64] = cast_slice(before.blocks());
        for list in before.lists() {
            let outward = &steps.outward[list.number as usize * steps.width..][..steps.width];
            let start = list.first_block as usize * BLOCK;
            let mut at = start;
            while at < start + list.len as usize {
                let placements = simd.load64(&earlier[at..at + S::WORDS]);
                for step in outward {
                    let queen = simd.splat64(row[usize::from(step.column)]);
                    let end = &mut ends[usize::from(step.list)];
                    *end += pack(simd, &mut words[*end as usize..*end as usize + S::WORDS], placements, queen);
                }
                at += S::WORDS;
            }
        }
        Ok(())
    }
}

/// Adds `queen` to the `placements` that leave her room, packs those into `to`, and returns how many they are.
#[inline(always)]
fn pack<S: Simd>(simd: S, to: &mut [u64], placements: S::Vector, queen: S::Vector) -> u32 {
    let fits = simd.meet64(placements, queen) ^ first_lanes(S::WORDS, S::WORDS);
    simd.pack64(to, simd.or(placements, queen), fits);
    fits.count_ones()
}
