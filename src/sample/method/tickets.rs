//! Exact samples from a small board with too many solutions to list, by rejection (Huber's method for permanents).
//!
//! Each partly filled board has an upper bound on its completions, and the bounds of its children add up to no more
//! than its own. Take a bound as so many numbered *tickets*. A board hands its tickets on to its children, and keeps
//! those that are left over. A solution has the bound 1, so it ends up with exactly one ticket:
//!
//! ```text
//!   a board with 7 tickets     | 0 1 2 | 3 4 | 5 6 |
//!                               child a child b  lose
//! ```
//!
//! So a random ticket that does not lose is a uniform solution. Most do lose. To save those that lose early, the boards
//! of the first few rows are listed, and only their tickets are drawn.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::simd::with_simd;

pub(super) const MOST_ROWS: usize = 32;
/// The first rows are listed for as long as their boards, times the free rows, are no more than this.
pub(crate) const MOST_LISTED: usize = 1 << 22;
/// The same product in another order may be rounded down further, so it is raised by this much.
const ROUNDING: f64 = 1.0 + 1e-14;

/// For each free column, a bit for each free row.
type Squares = [u32; MOST_ROWS];

pub(crate) struct Tickets {
    puzzle: Arc<Puzzle>,
    /// In the order in which they get their queens.
    rows: Vec<u32>,
    columns: Vec<u32>,
    open: Squares,
    /// For each row and column, what a queen there closes in the other columns.
    attacks: Vec<[Squares; MOST_ROWS]>,
    /// A board's bound is a product with a factor for each free column, by its number of open squares.
    factors: [f64; MOST_ROWS + 1],
    /// For each listed board: its columns in the first rows, and the tickets of all boards up to it.
    listed_rows: usize,
    listed: Vec<u8>,
    ends: Vec<u64>,
}

/// A board with queens in its first `rows`. A column that has its queen keeps her square, and so has the factor 1.
#[derive(Clone, Copy)]
struct PartialBoard {
    open: Squares,
    rows: usize,
}

impl Tickets {
    /// The board has up to [`MOST_ROWS`] free rows. `None` if the tickets are too many to number.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, most_listed: usize, control: &Control) -> Result<Option<Self>, Halt> {
        let mut rows = puzzle.free_lines(Axis::Rows, control)?;
        let columns = puzzle.free_lines(Axis::Columns, control)?;
        // Queens in the middle rows attack the most squares, and so lower the bounds soonest.
        rows.sort_by_key(|&row| (2 * row).abs_diff(puzzle.n() - 1));
        let squares_where = |holds: &dyn Fn(Square) -> bool| {
            let mut squares = Squares::default();
            for (bits, &column) in squares.iter_mut().zip(&columns) {
                *bits = (0..).zip(&rows).map(|(at, &row)| u32::from(holds(Square::new(row, column))) << at).sum();
            }
            squares
        };
        let mut attacks = vec![[Squares::default(); MOST_ROWS]; rows.len()];
        for (of_row, &row) in attacks.iter_mut().zip(&rows) {
            for (own, &column) in of_row.iter_mut().zip(&columns) {
                *own = squares_where(&|other| {
                    let (down, across) = (other.row.abs_diff(row), other.column.abs_diff(column));
                    (down, across) != (0, 0) && (down == 0 || across == 0 || down == across)
                });
            }
        }
        let open = squares_where(&|square| puzzle.is_open(square));
        let mut tickets = Tickets {
            puzzle: puzzle.clone(),
            rows,
            columns,
            open,
            attacks,
            factors: std::array::from_fn(factor),
            listed_rows: 0,
            listed: Vec::new(),
            ends: Vec::new(),
        };
        let mut bounds = vec![tickets.bound(&tickets.board_after(&[]))];
        while tickets.listed_rows < tickets.rows.len() && bounds.len() * tickets.rows.len() <= most_listed {
            bounds = tickets.list_next_row(bounds.len(), control)?;
        }
        let mut end = 0u64;
        for bound in bounds {
            let Some(next) = end.checked_add(bound).filter(|&next| next < 1 << f64::MANTISSA_DIGITS) else {
                return Ok(None);
            };
            end = next;
            memory::push(&mut tickets.ends, end)?;
        }
        Ok(Some(tickets))
    }

    /// Replaces the listed `boards` by their children, and returns the bounds of those.
    fn list_next_row(&mut self, boards: usize, control: &Control) -> Result<Vec<u64>, Halt> {
        let mut listed = Vec::new();
        let mut bounds = Vec::new();
        for at in 0..boards {
            control.check_at(at)?;
            let path = self.path(at);
            let board = self.board_after(path);
            let columns = (0..self.columns.len()).filter(|&column| board.open[column] >> board.rows & 1 == 1);
            let children = columns.map(|column| (column, self.bound(&self.child(&board, column))));
            for (column, bound) in children.filter(|&(_, bound)| bound > 0) {
                memory::reserve(&mut listed, path.len() + 1)?;
                listed.extend(path.iter().copied().chain([column as u8]));
                memory::push(&mut bounds, bound)?;
            }
        }
        self.listed = listed;
        self.listed_rows += 1;
        Ok(bounds)
    }

    fn path(&self, at: usize) -> &[u8] {
        &self.listed[at * self.listed_rows..][..self.listed_rows]
    }

    #[inline(always)]
    fn board_after(&self, path: &[u8]) -> PartialBoard {
        path.iter().fold(PartialBoard { open: self.open, rows: 0 }, |board, &column| self.child(&board, column.into()))
    }

    #[inline(always)]
    fn child(&self, board: &PartialBoard, column: usize) -> PartialBoard {
        let attacks = &self.attacks[board.rows][column];
        PartialBoard { open: std::array::from_fn(|at| board.open[at] & !attacks[at]), rows: board.rows + 1 }
    }

    /// The column of the child that gets this ticket, which becomes its number there.
    ///
    /// The tickets are handed on by what the children's bounds would be without the new queen's diagonals. Those take
    /// one pass for all children, and are no lower than the true ones.
    #[inline(always)]
    fn child_with(&self, board: &PartialBoard, ticket: &mut u64) -> Option<usize> {
        let row = 1 << board.rows;
        let open = &board.open[..self.columns.len()];
        let factor = |column: usize| self.factors[(open[column] & !row).count_ones() as usize];
        let mut to_the_right = [0.0; MOST_ROWS];
        let mut product = ROUNDING;
        for column in (0..open.len()).rev() {
            to_the_right[column] = product;
            product *= factor(column);
        }
        let mut to_the_left = 1.0;
        for column in 0..open.len() {
            let own = u64::from(open[column] & row != 0) * (to_the_left * to_the_right[column]) as i64 as u64;
            let Some(rest) = ticket.checked_sub(own) else { return Some(column) };
            *ticket = rest;
            to_the_left *= factor(column);
        }
        None
    }

    #[inline(always)]
    fn bound(&self, board: &PartialBoard) -> u64 {
        let factors = board.open[..self.columns.len()].iter().map(|open| self.factors[open.count_ones() as usize]);
        factors.product::<f64>() as u64
    }

    pub(crate) fn len(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The solution that has this ticket, if one does.
    #[inline(always)]
    pub(crate) fn winner(&self, mut ticket: u64) -> Option<impl Iterator<Item = Square>> {
        let at = self.ends.partition_point(|&end| end <= ticket);
        ticket -= at.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut board = self.board_after(self.path(at));
        while board.rows < self.rows.len() {
            let column = self.child_with(&board, &mut ticket)?;
            board = self.child(&board, column);
            if ticket >= self.bound(&board) {
                return None;
            }
        }
        let queens = board.open.into_iter().zip(&self.columns);
        Some(queens.map(|(open, &column)| Square::new(self.rows[open.trailing_zeros() as usize], column)))
    }

    /// The board has a solution.
    pub(super) fn draw(&self, rng: &mut Xoshiro256PlusPlus, control: &Control) -> Result<Buffer<u32>, Halt> {
        with_simd!(self.puzzle.backend, |_simd| {
            let mut step = 0;
            loop {
                step += 1;
                control.check_at(step)?;
                if let Some(queens) = self.winner(rng.random_range(0..self.len())) {
                    return Ok(self.puzzle.columns_with(queens)?);
                }
            }
        })
    }
}

/// That of the Huber-Law bound on permanents. The test below shows why the children's bounds never add up to more than
/// their parent's, even without diagonals.
fn factor(open_squares: usize) -> f64 {
    let squares = open_squares as f64;
    if open_squares <= 1 { squares } else { (squares + squares.ln() / 2.0 - 1.0) / std::f64::consts::E + 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Over the columns that are open in a row, let x be the sum of 1 / `factor(squares - 1)`. By this inequality the
    /// children's bounds add up to at most x exp(-x / e) of their parent's, which is never more than 1.
    #[test]
    fn the_factors_fall_fast_enough_for_the_children_to_fit() {
        for squares in 2..=MOST_ROWS {
            let least_fall = (-1.0 / (std::f64::consts::E * factor(squares - 1))).exp();
            assert!(factor(squares - 1) / factor(squares) < least_fall, "{squares}");
        }
    }
}
