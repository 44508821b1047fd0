//! Boards of the kinds that people draw. The benchmarks use these too.

use std::collections::BTreeSet;

use n_queens::{Board, Diagonal, Outcome, Solution, Solver};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

/// Boards that lie on the way to the first solution in lexicographic order, and whether each has a solution.
pub const TIGHT: [(&str, bool); 5] = [
    ("first 48 0 2 4 1 3 8 10 12 14 5 7 18 6 21 23 25 27 29 0", false),
    ("first 52 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 28 30 0", false),
    ("first 54 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 28 30 0", true),
    ("first 56 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 28 30 11 0", false),
    ("first 62 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 28 30 11 13 34 0", false),
];

/// The board that `name` describes: a family, the size, the family's numbers, and a seed.
///
/// | family | board |
/// | --- | --- |
/// | `corner P`, `centre P` | a blocked square whose side is P% of N |
/// | `corners P` | such a square in each corner |
/// | `scatter K` | K random squares are blocked |
/// | `band P`, `strip P` | the squares within P% of N of the main diagonal are blocked, or all others are |
/// | `disc P` | the squares further than P% of N from the centre are blocked |
/// | `dark`, `chequer K` | the squares of one colour are blocked, or patches of K x K in that pattern |
/// | `hall K S`, `halld K S` | K rows are open only in K - S columns, or only on K - S diagonals |
/// | `knot K`, `knots M K` | K rows are open only in a K x K square; with M more such knots of 4 or 5 rows |
/// | `planted D` | a solution, and about D other open squares a row |
/// | `sparse D` | about D tenths of an open square a row |
/// | `keep P` | P% of the queens of a solution are given |
/// | `first C...` | the first rows have their queens in these columns |
/// | `diagonals K` | K random diagonals are blocked |
pub fn board(name: &str) -> Board {
    let (family, numbers) = name.split_once(' ').unwrap();
    let numbers: Vec<u32> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
    let (n, k, seed) = (numbers[0], numbers[1], u64::from(numbers[numbers.len() - 1]));
    let (mut rng, mut board, share) =
        (Xoshiro256PlusPlus::seed_from_u64(seed), Board::new(n).unwrap(), (n * k + 50) / 100);
    let mut pick = |of: u32, count: u32| -> Vec<u32> {
        sample(&mut rng, of as usize, count as usize).iter().map(|at| at as u32).collect()
    };
    let mut block = |rows: &[u32], is_blocked: &mut dyn FnMut(u32, u32) -> bool| {
        let squares = rows.iter().flat_map(|&row| (0..n).map(move |column| (row, column)));
        board.block_squares(squares.filter(|at| is_blocked(at.0, at.1))).unwrap();
    };
    let all: Vec<u32> = (0..n).collect();
    match family {
        "corner" => block(&all, &mut |row, column| row.max(column) < share),
        "centre" => {
            block(&all, &mut |row, column| [row, column].iter().all(|at| at.wrapping_sub((n - share) / 2) < share))
        }
        "corners" => block(&all, &mut |row, column| [row, column].iter().all(|&at| at.min(n - 1 - at) < share)),
        "scatter" => {
            let blocked = BTreeSet::from_iter(pick(n * n, k));
            block(&all, &mut |row, column| blocked.contains(&(row * n + column)));
        }
        "band" => block(&all, &mut |row, column| row.abs_diff(column) <= share),
        "strip" => block(&all, &mut |row, column| row.abs_diff(column) > share),
        "disc" => block(&all, &mut |row, column| {
            (2 * row).abs_diff(n - 1).pow(2) + (2 * column).abs_diff(n - 1).pow(2) > 4 * share * share
        }),
        "dark" => block(&all, &mut |row, column| (row + column) % 2 == 0),
        "chequer" => block(&all, &mut |row, column| (row / k + column / k) % 2 == 0),
        "hall" => {
            let columns = BTreeSet::from_iter(pick(n, k - numbers[2]));
            block(&pick(n, k), &mut |_, column| !columns.contains(&column));
        }
        "halld" => {
            let (reach, rows) = ((n - k) / 2, &all[(n - k) as usize / 2..][..k as usize]);
            let diagonals = BTreeSet::from_iter(pick(2 * reach + 1, k - numbers[2]));
            block(rows, &mut |row, column| !diagonals.contains(&(row + reach).wrapping_sub(column)));
        }
        "knot" => {
            let [top, left] = [(); 2].map(|()| pick(n - k + 1, 1)[0]);
            block(&all[top as usize..][..k as usize], &mut |_, column| column.wrapping_sub(left) >= k);
        }
        "knots" => {
            for (at, (top, left)) in (0..).zip(pick(n / 8, k + 1).into_iter().zip(pick(n / 8, k + 1))) {
                let side = if at == k { numbers[2] } else { 4 + at % 2 };
                block(&all[8 * top as usize..][..side as usize], &mut |_, column| {
                    column.wrapping_sub(8 * left) >= side
                });
            }
        }
        "planted" => {
            let kept = solution(n, seed);
            block(&all, &mut |row, column| !rng.random_ratio(k, n) && kept.column(row) != Some(column));
        }
        "sparse" => block(&all, &mut |_, _| !rng.random_ratio(k, 10 * n)),
        "keep" => {
            let whole = solution(n, seed);
            board.add_queens(pick(n, share).into_iter().map(|row| (row, whole.columns()[row as usize]))).unwrap();
        }
        "first" => board.add_queens((0..).zip(numbers[1..numbers.len() - 1].iter().copied())).unwrap(),
        "diagonals" => {
            for index in pick(4 * n - 2, k).into_iter().map(u64::from) {
                let direction = [Diagonal::Rising, Diagonal::Falling][index as usize % 2];
                board.block_diagonal(direction(index / 2)).unwrap();
            }
        }
        _ => panic!("there is no family {family}"),
    }
    board
}

fn solution(n: u32, seed: u64) -> Solution {
    match Solver::new().seed(seed).threads(1).solve(&Board::new(n).unwrap()).unwrap().outcome {
        Outcome::Solved(solution) => solution,
        other => panic!("{other:?}"),
    }
}
