use std::time::Duration;

use n_queens::support::{attacking_pairs, construct};
use n_queens::{Diagonal, ErrorKind, Progress, Solution, Square, Stop, Verdict, Verifier, Violation, verify};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{brute, empty};

fn attack(a: Square, b: Square) -> bool {
    a != b && (a.column == b.column || a.column.abs_diff(b.column) == a.row.abs_diff(b.row))
}

fn violation(board: &n_queens::Board, columns: &[u32]) -> Option<Violation> {
    verify(board, columns).err().map(|error| error.violation().unwrap())
}

#[test]
fn every_placement_of_a_small_board_gets_the_right_verdict() {
    // Columns run one past the edge.
    for n in 1..=6u32 {
        for number in 0..(n + 1).pow(n) {
            let columns: Vec<u32> = (0..n).map(|row| number / (n + 1).pow(row) % (n + 1)).collect();
            assert_eq!(violation(&empty(n), &columns).is_none(), brute::solves(&empty(n), &columns), "{columns:?}");
        }
    }
}

#[test]
fn a_damaged_solution_is_caught_with_two_queens_that_attack() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (n, rounds) in [(8, 500), (31, 500), (32, 500), (33, 500), (64, 500), (70_001, 10), (600_000, 3)] {
        for _ in 0..rounds {
            let mut columns: Vec<u32> = construct(n).unwrap().collect();
            let [a, b] = [(); 2].map(|()| rng.random_range(0..n as usize));
            if rng.random() {
                columns.swap(a, b)
            } else {
                columns[a] = columns[b]
            }
            let queen = |row: usize| Square::new(row as u32, columns[row]);
            let moved = if a == b { vec![] } else { vec![a, b] };
            let pairs = moved
                .iter()
                .map(|&m| (0..n as usize).filter(|&row| (m == a || row != a) && attack(queen(m), queen(row))).count());
            let pairs = pairs.sum::<usize>() as u64;
            assert_eq!(attacking_pairs(&columns).unwrap(), pairs);
            match violation(&empty(n), &columns) {
                None => assert_eq!(pairs, 0),
                Some(Violation::Attack(x, y)) => {
                    assert!(attack(x, y) && x == queen(x.row as usize) && y == queen(y.row as usize))
                }
                Some(other) => panic!("{other}"),
            }
        }
    }
}

#[test]
fn the_board_is_part_of_the_check() {
    let columns = [1, 3, 0, 2];
    let at = Square::new;
    assert_eq!(violation(&empty(5), &columns), Some(Violation::WrongSize { rows: 4, n: 5 }));
    assert_eq!(violation(&empty(4), &[1, 3, 64, 2]), Some(Violation::OffBoard(at(2, 64))));
    assert_eq!(violation(&empty(4).with_queen(0, 2).unwrap(), &columns), Some(Violation::MissingGiven(at(0, 2))));
    assert_eq!(violation(&empty(4).with_blocked(1, 3).unwrap(), &columns), Some(Violation::Blocked(at(1, 3))));
    for (diagonal, queen) in [(Diagonal::Rising(5), at(3, 2)), (Diagonal::Falling(5), at(2, 0))] {
        assert_eq!(
            violation(&empty(4).with_blocked_diagonal(diagonal).unwrap(), &columns),
            Some(Violation::Blocked(queen))
        );
    }
    assert!(Solution::new(&empty(4), vec![0, 1, 2, 3]).is_err());
    assert_eq!(Solution::new(&empty(4), columns.into()).unwrap().to_string(), "1 3 0 2");
}

#[test]
fn a_verifier_takes_threads_and_limits() {
    let board = empty(600_000);
    let progress = Progress::new();
    let mut columns: Vec<u32> = construct(600_000).unwrap().collect();
    assert_eq!(Verifier::new().threads(3).progress(progress.clone()).check(&board, &columns).unwrap(), Verdict::Valid);
    assert_eq!(progress.fraction(), Some(1.0));
    assert_eq!(
        Verifier::new().timeout(Duration::ZERO).check(&board, &columns).unwrap(),
        Verdict::GaveUp(Stop::TimedOut)
    );
    assert!(
        matches!(Verifier::new().threads(0).check(&board, &columns), Err(error) if error.kind() == ErrorKind::Argument)
    );
    columns[599_999] = columns[0];
    assert!(matches!(Verifier::new().threads(3).check(&board, &columns), Ok(Verdict::Invalid(Violation::Attack(..)))));
}
