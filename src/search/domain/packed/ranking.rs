//! Weights on the diagonals that add up to the same total in every solution.
//!
//! Number a square's diagonals u and v, from the centre of the board. Then u, v and u² + v² are each a term in the row
//! plus a term in the column, so each has the same sum over every placement. And a queen is on a dark square for both
//! her diagonals or for neither. So with the weights
//!
//! ```text
//!   rising: u² + a u + c [dark]        falling: v² + b v - c [dark]
//! ```
//!
//! the diagonals of a solution weigh a known total, whatever the factors a, b and c are. They are chosen so that the
//! lightest open diagonals come as near to that total as they can.

use crate::board::square::Square;
use crate::search::puzzle::Puzzle;

/// The most diagonals with an open square in each direction: a bit for each in one word.
pub(super) const MOST: usize = 64;
/// A ranking is made where the lightest diagonals take at least this many hundredths of the total; on an empty board
/// they take 50. Its bound doubles the cost of a node, and below this it seldom halves the nodes.
const TIGHT: i64 = 94;

/// The diagonals that have an open square, lightest first. Side 0 has the rising ones, and side 1 the falling ones.
pub(super) struct Ranking {
    /// What the diagonals of the free rows' queens weigh together.
    pub(super) total: i64,
    /// By side and rank. Past the last diagonal stands one that is too heavy for any solution.
    pub(super) weights: [[i64; MOST + 1]; 2],
    /// By side and rank, the numbers of a diagonal's open squares.
    pub(super) squares: [Vec<Vec<u16>>; 2],
    /// For each square, the ranks of its two diagonals.
    pub(super) ranks: Vec<[u8; 2]>,
    /// By side, a bit for each rank whose squares are dark.
    pub(super) dark: [u64; 2],
    /// The free rows' queens on dark squares are an odd number in every solution, or an even one in every solution.
    pub(super) dark_parity: u32,
}

type Factors = [i64; 3];

impl Ranking {
    /// `None` where the bound would be too loose to repay its cost, or the diagonals are too many.
    pub(super) fn new(puzzle: &Puzzle, squares: &[Square]) -> Option<Self> {
        let (n, free) = (puzzle.n(), puzzle.free());
        let mut lines = [0, 1].map(|side| {
            let diagonal = |&square: &u16| puzzle.board.diagonals_through(squares[usize::from(square)])[side];
            let mut all: Vec<u16> = (0..squares.len() as u16).collect();
            all.sort_by_key(diagonal);
            all.chunk_by(|a, b| diagonal(a) == diagonal(b)).map(<[u16]>::to_vec).collect::<Vec<_>>()
        });
        if n > 1 << 16 || free > MOST || lines.iter().any(|lines| lines.len() > MOST) {
            return None;
        }
        let weight = |side: usize, line: &[u16], factors| weigh(n, squares[usize::from(line[0])], factors)[side];
        let lightest = |side: usize, factors| -> i64 {
            let mut weights: Vec<i64> = lines[side].iter().map(|line| weight(side, line, factors)).collect();
            weights.sort_unstable();
            weights.iter().take(free).sum()
        };
        let slack = |factors| total(puzzle, factors) - lightest(0, factors) - lightest(1, factors);
        let factors = descend(slack);
        if 100 * slack(factors) > (100 - TIGHT) * total(puzzle, [0; 3]) {
            return None;
        }

        let (mut weights, mut ranks) = ([[i64::MAX / 4; MOST + 1]; 2], vec![[0; 2]; squares.len()]);
        let mut dark = [0; 2];
        for (side, lines) in lines.iter_mut().enumerate() {
            lines.sort_by_key(|line| weight(side, line, factors));
            for (rank, line) in lines.iter().enumerate() {
                weights[side][rank] = weight(side, line, factors);
                dark[side] |= u64::from(is_dark(squares[usize::from(line[0])])) << rank;
                line.iter().for_each(|&square| ranks[usize::from(square)][side] = rank as u8);
            }
        }
        let dark_parity = any_placement(puzzle).filter(|&queen| is_dark(queen)).count() as u32 % 2;
        Some(Ranking { total: total(puzzle, factors), weights, squares: lines, ranks, dark, dark_parity })
    }
}

/// The weights of a square's two diagonals.
fn weigh(n: u32, square: Square, [a, b, c]: Factors) -> [i64; 2] {
    let (row, column) = (i64::from(square.row), i64::from(square.column));
    let (u, v, dark) = (row + column - i64::from(n - 1), row - column, c * i64::from(is_dark(square)));
    [u * u + a * u + dark, v * v + b * v - dark]
}

fn is_dark(square: Square) -> bool {
    (square.row ^ square.column) % 2 == 1
}

/// Queens on the free rows and columns. Attacks or not, their sums are those of a solution.
fn any_placement(puzzle: &Puzzle) -> impl Iterator<Item = Square> {
    (0..puzzle.free() as u32).map(|rank| Square::new(puzzle.free_line(0, rank), puzzle.free_line(1, rank)))
}

fn total(puzzle: &Puzzle, factors: Factors) -> i64 {
    any_placement(puzzle).flat_map(|queen| weigh(puzzle.n(), queen, factors)).sum()
}

/// Factors with little slack. It is convex in them, so this walks down it, one factor at a time, in shrinking steps.
fn descend(slack: impl Fn(Factors) -> i64) -> Factors {
    let steps = [32, 16, 8, 4, 2, 1, 1].into_iter().flat_map(|step| [(step, 0), (step, 1), (4 * step, 2)]);
    steps.fold([0; 3], |factors, (step, which)| {
        let moved = |by: i64| std::array::from_fn(|at| factors[at] + if at == which { by } else { 0 });
        [0, step, -step].map(moved).into_iter().min_by_key(|&factors| slack(factors)).unwrap_or(factors)
    })
}
