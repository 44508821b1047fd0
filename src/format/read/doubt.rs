//! Lists that hold no solution as they are read, but may not be meant that way. A doubt never changes how a text is
//! read. It only turns the verdict "not a solution" into a refusal, and a stated size settles it.

use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::runtime::memory::collect;
use crate::verify::verify;

/// The doubt about a wrong list of columns, which now count from 0.
pub fn of_columns(columns: &[u32], base: Base) -> Option<&'static str> {
    let n = columns.len();
    let beyond = |limit: usize| columns.iter().filter(|&&column| column as usize > limit).count();
    let is_solution = |numbers: &[u32]| {
        let lowest = u32::from(!numbers.contains(&0));
        let columns = collect(numbers.iter().map(|number| number - lowest));
        columns.and_then(|columns| verify(&Board::new(n as u32 - 1)?, &columns)).is_ok()
    };
    if beyond(n) > usize::from(n > 3) || beyond(10 * n) > 0 {
        Some("these numbers lie far off the board, so they may be no columns, or only a part of a list")
    } else if beyond(0) > 0 && (n > 5 && beyond(n / 2 - base as usize) == 0 || n > 4 && 2 * beyond(0) < n) {
        Some("most of these numbers are low, so they may be pairs, a matrix or several lists")
    } else if n > 4 && (is_solution(&columns[1..]) || is_solution(&columns[..n - 1])) {
        Some("this is a solution without its first or its last number, which may count it")
    } else {
        None
    }
}

/// The doubt about squares that are not one to a row: they may be a part of a solution, or several, or follow a size.
pub fn of_squares(queens: &[Square]) -> Option<&'static str> {
    let numbers = || queens.iter().flat_map(|queen| [queen.row, queen.column]);
    let rows = (numbers().max()? - numbers().min()?) as usize + 1;
    let is_odd = queens.len() < rows || queens.len() == rows + 1 || queens.len() >= 2 * rows;
    is_odd.then_some("these squares are not as many as the rows that they span, so they may be no single placement")
}
