//! Hands out tasks, nearly in their order, so that no two which run together touch the same word of the diagonals.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

/// Waiting tasks that a thread considers. It holds the lock meanwhile.
const LOOK_AHEAD: usize = 256;
/// Words are reserved by cells, of which a task takes about this many in each direction.
const CELLS_A_TASK: usize = 8;

/// The words of the rising and of the falling diagonals that a task touches.
pub(super) type Footprint = [Range<usize>; 2];

pub(super) struct Schedule<T> {
    waiting: VecDeque<(Footprint, T)>,
    /// A cell has 2 to this power of words.
    shift: u32,
    is_taken: [Vec<bool>; 2],
}

impl<T> Schedule<T> {
    pub(super) fn new(words: usize, waiting: VecDeque<(Footprint, T)>) -> Self {
        let shift = waiting.front().map_or(0, |([rising, _], _)| (rising.len() / CELLS_A_TASK).max(1).ilog2());
        Schedule { waiting, shift, is_taken: [(); 2].map(|()| vec![false; (words >> shift) + 1]) }
    }

    /// Frees the words of a `finished` task. `None` means that the worker has to wait, and `Some(None)` that no task
    /// is left.
    pub(super) fn next(&mut self, finished: Option<Footprint>) -> Option<Option<(Footprint, T)>> {
        finished.iter().for_each(|footprint| self.mark(footprint, false));
        if self.waiting.is_empty() {
            return Some(None);
        }
        let is_clear = |(footprint, _): &(Footprint, T)| {
            footprint.iter().zip(&self.is_taken).all(|(words, is_taken)| !is_taken[self.cells(words)].contains(&true))
        };
        let task = self.waiting.remove(self.waiting.iter().take(LOOK_AHEAD).position(is_clear)?)?;
        self.mark(&task.0, true);
        Some(Some(task))
    }

    fn cells(&self, words: &Range<usize>) -> RangeInclusive<usize> {
        words.start >> self.shift..=(words.end - 1) >> self.shift
    }

    fn mark(&mut self, footprint: &Footprint, is_taken: bool) {
        for (side, words) in footprint.iter().enumerate() {
            let cells = self.cells(words);
            self.is_taken[side][cells].fill(is_taken);
        }
    }
}
