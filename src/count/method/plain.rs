//! The plain counters: slow, short, and the oracles of the fast ones.

use std::collections::HashSet;

use crate::board::Board;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;

/// Counts the solutions of `board` by trying every square, row by row, on one thread.
///
/// It shares nothing with the fast methods, and uses no symmetry. It is meant for checking them on boards with up to
/// about 12 free rows.
///
/// ```
/// assert_eq!(n_queens::support::count_plainly(&n_queens::Board::new(8)?), 92);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_plainly(board: &Board) -> u128 {
    if board.clash().is_some() {
        return 0;
    }
    let mut queens: Vec<(u32, u32)> = board.queens().map(|queen| (queen.row, queen.column)).collect();
    let given = queens.len();
    let n = board.n();
    let rows: Vec<u32> = (0..n).filter(|&row| queens.binary_search_by_key(&row, |queen| queen.0).is_err()).collect();
    // `column` is the next to try in the first row that has no queen.
    let mut total = 0;
    let mut column = 0;
    loop {
        match rows.get(queens.len() - given) {
            Some(&row) if column < n => {
                let attacks = |&(r, c): &(u32, u32)| c == column || c.abs_diff(column) == r.abs_diff(row);
                if queens.iter().any(attacks) || board.is_blocked(row, column) {
                    column += 1;
                } else {
                    queens.push((row, column));
                    column = 0;
                }
            }
            next_row => {
                total += u128::from(next_row.is_none());
                let Some((_, last)) = queens.pop().filter(|_| queens.len() >= given) else { return total };
                column = last + 1;
            }
        }
    }
}

/// Counts by always filling the row or column with the fewest open squares. That suits a tight board of any size, and
/// it shares no code with domain reduction, which it checks.
pub(crate) fn count_by_fewest(board: &Board, control: &Control) -> Result<u128, Halt> {
    if board.clash().is_some() {
        return Ok(0);
    }
    let free = |line: fn(Square) -> u32| -> Vec<u32> {
        let given: HashSet<u32> = board.queens().map(line).collect();
        (0..board.n()).filter(|line| !given.contains(line)).collect()
    };
    let [rows, columns] = [free(|queen| queen.row), free(|queen| queen.column)];
    let attacked: HashSet<_> = board.queens().flat_map(|queen| board.diagonals_through(queen)).collect();
    let mut open = Vec::new();
    for (row_line, &row) in (0..).zip(&rows) {
        control.check()?;
        for (column_line, &column) in (rows.len() as u32..).zip(&columns) {
            let square = Square::new(row, column);
            if !board.is_blocked(row, column)
                && !board.diagonals_through(square).iter().any(|line| attacked.contains(line))
            {
                memory::push(&mut open, Open { square, lines: [row_line, column_line] })?;
            }
        }
    }
    Fewest { sizes: vec![0; 2 * rows.len()], steps: 0, control }.count(&mut open, rows.len())
}

/// An open square, and the numbers of its row and its column among the free lines.
#[derive(Clone, Copy)]
struct Open {
    square: Square,
    lines: [u32; 2],
}

struct Fewest<'a> {
    /// Room to count the open squares of each line.
    sizes: Vec<u32>,
    /// The squares that were visited since the limits were last polled.
    steps: usize,
    control: &'a Control,
}

impl Fewest<'_> {
    /// The ways to put this many `queens` on the `open` squares. It changes their order.
    fn count(&mut self, open: &mut [Open], queens: usize) -> Result<u128, Halt> {
        self.steps += open.len() + self.sizes.len();
        if self.steps > 1 << 16 {
            self.steps = 0;
            self.control.check()?;
        }
        self.sizes.fill(0);
        open.iter().flat_map(|open| open.lines).for_each(|line| self.sizes[line as usize] += 1);
        let lines = (0..).zip(&self.sizes).filter(|&(_, &size)| size > 0);
        // Each queen fills two lines, so with fewer that have a square, some line has none.
        if queens == 0 || lines.clone().count() < 2 * queens {
            return Ok(u128::from(queens == 0));
        }
        let fewest = lines.min_by_key(|&(_, size)| size).map_or(0, |(line, _)| line);
        let choices: Vec<Square> =
            open.iter().filter(|open| open.lines.contains(&fewest)).map(|open| open.square).collect();
        choices.into_iter().try_fold(0, |total, queen| {
            let mut kept = 0;
            for at in 0..open.len() {
                let Square { row, column } = open[at].square;
                let [down, across] = [row.abs_diff(queen.row), column.abs_diff(queen.column)];
                open.swap(kept, at);
                kept += usize::from(down != 0 && across != 0 && down != across);
            }
            Ok(total + self.count(&mut open[..kept], queens - 1)?)
        })
    }
}
