//! The library through its public API.

mod animation;
mod board;
mod brute;
mod choice;
mod constrained;
mod count;
mod drawn;
mod each;
mod errors;
mod explain;
mod export;
mod families;
mod first;
mod forge;
mod heatmap;
mod journal;
mod limits;
mod proof;
mod recounts;
mod repeating;
mod sample;
#[cfg(feature = "serde")]
mod serde;
mod sharing;
mod skip;
mod solve;
mod verify;

use n_queens::{Board, Count, CountOutcome, Counter, Diagonal, Estimate, Outcome, Prediction, Solver, Stop};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn empty(n: u32) -> Board {
    Board::new(n).unwrap()
}

/// A board of up to `largest` rows with some of everything. Its queens may clash.
fn random_board(seed: u64, largest: u32) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let n = rng.random_range(1..=largest);
    let mut board = empty(n);
    let [queens, blocked, diagonals] = [3, n * n, n + 1].map(|most| rng.random_range(0..most) * rng.random_range(0..2));
    let mut squares = |count| Vec::from_iter((0..count).map(|_| (rng.random_range(0..n), rng.random_range(0..n))));
    board.add_queens(squares(queens)).unwrap();
    board.block_squares(squares(blocked)).unwrap();
    for (at, (a, b)) in squares(diagonals).into_iter().enumerate() {
        board.block_diagonal([Diagonal::Rising, Diagonal::Falling][at % 2]((a + b).into())).unwrap();
    }
    board
}

fn solved(solver: &Solver, board: &Board) -> Vec<u32> {
    let report = solver.solve(board).unwrap();
    assert!(!report.fallback);
    match report.outcome {
        Outcome::Solved(solution) => solution.into(),
        other => panic!("{other:?} for N = {} from {solver:?}", board.n()),
    }
}

fn counted(counter: &Counter, board: &Board) -> Count {
    match counter.count(board).unwrap().outcome {
        CountOutcome::Counted(count) => count,
        other => panic!("{other:?}"),
    }
}

/// The total and the fundamental count of OEIS A000170 and A002562.
fn published(n: u32) -> (u128, u128) {
    let line = include_str!("../counts.tsv").lines().nth(n as usize).unwrap();
    let fields: Vec<u128> = line.split('\t').map(|field| field.parse().unwrap()).collect();
    (fields[1], fields[2])
}

fn merge<P: AsRef<std::path::Path>>(paths: impl IntoIterator<Item = P>) -> n_queens::Result<n_queens::MergeReport> {
    n_queens::Journals::read(paths)?.merge()
}

trait Sampled {
    fn sampled(self) -> Result<Estimate, Stop>;
}

impl Sampled for Prediction {
    fn sampled(self) -> Result<Estimate, Stop> {
        match self {
            Prediction::Estimated(estimate) => Ok(estimate),
            Prediction::GaveUp(why) => Err(why),
            other => panic!("{other:?}"),
        }
    }
}
