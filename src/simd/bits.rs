//! Operations on the bits of one 64-bit word.

/// The lane mask of the first `count` lanes, or of all `lanes` if there are fewer.
#[inline(always)]
pub(crate) fn first_lanes(count: usize, lanes: usize) -> u32 {
    (1 << count.min(lanes)) - 1
}

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A mask, prepared so that the bits under it can be packed at the low end in six shifts. This is x86's `pext`
/// (parallel bit extract), for processors that lack it or run it slowly.
pub(crate) struct Gather {
    pub(super) mask: u64,
    /// Entry `i`: where the bits stand, after the earlier shifts, that still move down by `2^i`.
    moves: [u64; 6],
}

impl Gather {
    #[inline(always)]
    pub(crate) fn new(mask: u64) -> Self {
        let mut moves = [0; 6];
        for (rank, position) in (0..).zip(ones(mask)) {
            let distance = position - rank;
            for (step, moved) in moves.iter_mut().enumerate() {
                *moved |= u64::from(distance >> step & 1) << (position - distance % (1 << step));
            }
        }
        Gather { mask, moves }
    }

    #[inline(always)]
    pub(super) fn by_shifts(&self, word: u64) -> u64 {
        (0..6).fold(word & self.mask, |word, step| word & !self.moves[step] | (word & self.moves[step]) >> (1 << step))
    }
}
