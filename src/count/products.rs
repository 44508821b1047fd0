//! A lower bound on a count that grows with the square of the solutions that are found, for `count --limit`.
//!
//! Queens on dark squares never share a diagonal with queens on light ones. So take a solution, and let the queens of
//! each colour keep their rows and their columns. Every way to rearrange the dark queens then goes with every way to
//! rearrange the light ones: a thousand of each show that there are a million solutions.
//!
//! The rows and columns of the dark queens are the solution's *split*. A solution has only one, so the products of
//! different splits add up. [Counting by colours](super::method::colours) adds up those of all splits.

use std::collections::HashSet;

use crate::board::Diagonal;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::solve::Every;
use crate::verify::Solution;

/// Fewer solutions than this are sooner taken one at a time.
const FIRST_TRY: u128 = 16;
/// The work of setting up the searches of one split.
const WORK_TO_START: u64 = 200_000;
/// The work that the search of one colour gets, and what it gets for each solution that it finds.
const LEAST_WORK: u64 = 20_000_000;
const WORK_A_SOLUTION: u64 = 200_000;
/// Where the dark queens have few ways, the light ones make up for only so large a factor. Another split is quicker.
const MOST_LOPSIDED: u128 = 8;
/// More queens of one colour make each solution dearer, and fewer leave too few ways to rearrange them.
const MOST_QUEENS: usize = 256;

#[derive(Default)]
pub(super) struct Products {
    /// The board has at least so many solutions.
    pub(super) sum: u128,
    work: u64,
    /// For each row, and then for each column: whether its queen is dark.
    splits: HashSet<Vec<bool>>,
}

impl Products {
    /// Whether another product should be tried, beside a search that has `taken` so many solutions one at a time with
    /// so much `work`. Products go on for as long as they are the quicker way, and else get a quarter as much work.
    /// None is tried if that search is half way to the `limit`, or would soon reach it by itself.
    pub(super) fn is_due(&self, taken: u128, work: u64, limit: u128) -> bool {
        let work_left = work as f64 * (limit as f64 / taken as f64 - 1.0);
        let at_that_rate = self.sum as f64 / taken as f64 + 0.25;
        taken >= FIRST_TRY && work_left > work.max(LEAST_WORK) as f64 && self.work as f64 <= at_that_rate * work as f64
    }

    /// Adds the product of this solution's split, if that is new. It does not look for a sum much above `wanted`.
    pub(super) fn add(
        &mut self,
        puzzle: &Puzzle,
        columns: &[u32],
        wanted: u128,
        workers: &Workers,
        control: &Control,
    ) -> Result<(), Halt> {
        if self.splits.insert(split(columns)) {
            let missing = wanted.saturating_sub(self.sum);
            let for_each = missing.isqrt() + 1;
            let dark = rearrange(puzzle, columns, Colour::Dark, for_each, workers, control)?;
            let for_light = missing.div_ceil(dark.ways).min(MOST_LOPSIDED * for_each);
            let light = rearrange(puzzle, columns, Colour::Light, for_light, workers, control)?;
            self.sum += dark.ways * light.ways;
            self.work += dark.work + light.work + WORK_TO_START;
        }
        Ok(())
    }
}

/// Its value is the parity of row + column.
#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Light = 0,
    Dark = 1,
}

fn colour_of(square: Square) -> Colour {
    if (square.row ^ square.column) & 1 == 1 { Colour::Dark } else { Colour::Light }
}

fn queens(columns: &[u32]) -> impl Iterator<Item = Square> {
    (0..).zip(columns).map(|(row, &column)| Square::new(row, column))
}

fn split(columns: &[u32]) -> Vec<bool> {
    let mut is_dark = vec![false; 2 * columns.len()];
    for queen in queens(columns).filter(|&queen| colour_of(queen) == Colour::Dark) {
        is_dark[queen.row as usize] = true;
        is_dark[columns.len() + queen.column as usize] = true;
    }
    is_dark
}

struct Rearranged {
    /// At least 1: the way in which they stand.
    ways: u128,
    work: u64,
}

/// Looks for `enough` ways to rearrange the queens of one colour on that colour, and checks each.
fn rearrange(
    puzzle: &Puzzle,
    columns: &[u32],
    colour: Colour,
    enough: u128,
    workers: &Workers,
    control: &Control,
) -> Result<Rearranged, Halt> {
    let mut board = puzzle.board.clone();
    let may_move = |queen: &Square| colour_of(*queen) == colour && !puzzle.board.is_given(queen.row, queen.column);
    let movable: Vec<Square> = queens(columns).filter(may_move).collect();
    let moving: HashSet<&Square> = movable.iter().step_by(movable.len().div_ceil(MOST_QUEENS).max(1)).collect();
    board.add_queens(queens(columns).filter(|queen| !moving.contains(queen)))?;
    // The other colour is closed: by a queen on some of its diagonals, and by blocking the rest.
    let has_queen: HashSet<u64> = board.queens().map(|queen| u64::from(queen.row) + u64::from(queen.column)).collect();
    for index in (1 - colour as u64..2 * u64::from(board.n()) - 1).step_by(2) {
        if !has_queen.contains(&index) {
            board.block_diagonal(Diagonal::Rising(index))?;
        }
    }
    let mut every = Every::new(Puzzle::new(&board, puzzle.backend))?;
    let work_a_solution = WORK_A_SOLUTION.max(1000 * u64::from(board.n()));
    let mut ways = 0;
    while u128::from(ways) < enough && every.end.is_none() && every.work() < LEAST_WORK + work_a_solution * (ways + 10)
    {
        for columns in every.advance(workers, control)? {
            Solution::found(&board, columns, workers, control)?;
            ways += 1;
        }
    }
    Ok(Rearranged { ways: ways.max(1).into(), work: every.work() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::simd::Backend;

    #[test]
    fn the_products_of_all_splits_add_up_to_the_count() {
        let empty = |n| Board::new(n).unwrap();
        let constrained = empty(12).with_queen(4, 7).unwrap().with_blocked(0, 1).unwrap();
        for board in [empty(9), empty(10), constrained.with_blocked_diagonal(Diagonal::Rising(8)).unwrap()] {
            let puzzle = Puzzle::new(&board, Backend::best());
            let workers = Workers::new(Some(1)).unwrap();
            let mut products = Products::default();
            let mut total = 0;
            for solution in crate::Lister::new().list(&board).unwrap() {
                products.add(&puzzle, solution.unwrap().columns(), 1 << 60, &workers, &Control::default()).unwrap();
                total += 1;
            }
            assert!(products.sum == total && (products.splits.len() as u128) < total);
        }
    }
}
