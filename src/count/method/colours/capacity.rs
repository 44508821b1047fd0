//! The limits past which a count takes a slower path. They change the speed and the memory, and never a count. Only the
//! largest boards reach them, so the tests lower them to take the same paths on boards whose counts are known.

#[derive(Clone, Copy)]
pub(super) struct Capacity {
    /// The blocks of a piece of a level. Longer pieces keep lists whole, and so make fewer passes of the last rows.
    pub(super) piece: usize,
    /// The most tallies that are kept at once, in vectors. A tile that has more is counted in parts.
    pub(super) tallies: usize,
    /// A tally from this power of two on may have overflowed.
    pub(super) suspect_tally: u16,
}

impl Capacity {
    pub(super) const DEFAULT: Self = Capacity { piece: 1 << 15, tallies: 3 << 19, suspect_tally: 1 << 15 };
}
