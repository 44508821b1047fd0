//! The library through its public API.

mod board;
mod brute;
mod constrained;
mod count;
mod drawn;
mod errors;
mod families;
mod journal;
mod limits;
#[cfg(feature = "serde")]
mod serde;
mod solve;
mod verify;

use n_queens::{Board, Count, CountOutcome, Counter, Outcome, Solver};

fn empty(n: u32) -> Board {
    Board::new(n).unwrap()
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
