//! The lists that hold a unit's top halves, or its bottom halves, as words.

use crate::error::Result;
use crate::runtime::memory;
use crate::simd::SLACK;

/// Words, with room after them for whole vectors.
#[derive(Default)]
pub(super) struct List {
    pub(super) room: Vec<u64>,
    pub(super) len: usize,
}

impl List {
    pub(super) fn words(&self) -> &[u64] {
        &self.room[..self.len]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.room[..self.len]
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let needed = self.len + more + SLACK;
        if self.room.len() < needed { memory::lengthen(&mut self.room, needed + 1024) } else { Ok(()) }
    }
}

/// The halves by their weight under the [`Rule`](super::rule::Rule). A solution counts twice if both its halves do.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) twice: List,
    pub(super) once: List,
}

impl Lists {
    pub(super) fn len(&self) -> usize {
        self.twice.len + self.once.len
    }

    pub(super) fn clear(&mut self) {
        self.twice.len = 0;
        self.once.len = 0;
    }
}
