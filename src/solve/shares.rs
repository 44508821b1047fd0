//! How the race divides its work.

use crate::board::square::Square;
use crate::search::domain::packed::Packing;
use crate::search::puzzle::Puzzle;

/// Each entrant's stride in the three phases of a [`Team`](super::team::Team): the larger, the less work it gets. That
/// of the complete search is 1.
pub(super) struct Shares {
    pub(super) restarts: [u64; 3],
    /// Each search of the tight lines.
    pub(super) tight: [u64; 3],
    pub(super) knots: [u64; 3],
    pub(super) belief: [u64; 3],
    pub(super) weights: [u64; 3],
    /// It runs only where the diagonals are tight.
    pub(super) diagonals_first: [u64; 3],
}

/// The others cost a quick proof, and a very long one, a few hundredths. In between they have their chance.
const FOR_COMPLETE: Shares = Shares {
    restarts: [512, 256, 512],
    tight: [8, 4, 32],
    knots: [1024, 64, 256],
    belief: [192, 4, 32],
    weights: [256, 32, 64],
    diagonals_first: [4, 1, 2],
};
/// Past 64 free rows a proof takes seconds at least, so a solution is the better hope.
const FOR_COMPLETE_AND_BELIEF: Shares = Shares { belief: [8, 2, 16], ..FOR_COMPLETE };
pub(super) const BALANCED: Shares = Shares {
    restarts: [1, 2, 4],
    tight: [1; 3],
    knots: [2; 3],
    belief: [1; 3],
    weights: [1; 3],
    diagonals_first: [1; 3],
};
/// Before a count only a refutation helps, or an early solution, which shows that there is none to look for.
pub(super) const FOR_WEIGHTS: Shares =
    Shares { restarts: [8; 3], tight: [1; 3], knots: [8; 3], belief: [8; 3], weights: [1; 3], diagonals_first: [1; 3] };

/// The shares beside a complete search. It gets the most where it is packed, and the board small enough for it to end.
pub(super) fn beside_complete(puzzle: &Puzzle) -> &'static Shares {
    let free = puzzle.free();
    let is_packed = || {
        let [rows, columns] =
            [0, 1].map(|side| Vec::from_iter((0..free as u32).map(|rank| puzzle.free_line(side, rank))));
        let squares = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square::new(row, column)));
        squares.filter(|&square| puzzle.is_open(square)).nth(Packing::MOST_SQUARES).is_none()
    };
    match free {
        ..=64 if free * free <= Packing::MOST_SQUARES || is_packed() => &FOR_COMPLETE,
        65..=100 if is_packed() => &FOR_COMPLETE_AND_BELIEF,
        _ => &BALANCED,
    }
}
