//! Other readings of a placement that is no solution.
//!
//! A wrong reading is almost never a solution. So if another common reading is one, the first was probably wrong, and
//! the input is refused rather than called "not a solution".

use crate::error::Result;
use crate::format::read::fault::fault;
use crate::format::read::item::RawSquare;
use crate::format::read::numbers::is_permutation;

/// Whether these columns, from 0 or from 1, solve the empty board.
pub fn is_solution(columns: &[u32]) -> bool {
    let n = columns.len();
    is_permutation(columns) && {
        // The rising diagonals, and then the falling ones.
        let mut is_taken = vec![false; 4 * n + 1];
        let mut take = |diagonal: usize| !std::mem::replace(&mut is_taken[diagonal], true);
        (0..).zip(columns).all(|(row, &column)| take(row + column as usize) && take(3 * n + row - column as usize))
    }
}

pub fn squares_are_solution(squares: impl Iterator<Item = (u32, u32)>) -> bool {
    let mut squares: Vec<(u32, u32)> = squares.collect();
    squares.sort_unstable();
    let (rows, columns): (Vec<u32>, Vec<u32>) = squares.into_iter().unzip();
    is_permutation(&rows) && is_solution(&columns)
}

/// Refuses a list that is no solution as columns, but is one in another reading.
pub fn check_list(line: u64, list: &[u32]) -> Result<()> {
    let (&first, rest) = list.split_first().unwrap_or((&0, &[]));
    let is_pairs = |numbers: &[u32]| {
        let may_be =
            numbers.len().is_multiple_of(2) && numbers.iter().all(|&number| number as usize <= numbers.len() / 2);
        may_be && squares_are_solution(numbers.chunks(2).map(|pair| (pair[0], pair[1])))
    };
    // A short permutation is too often a solution without its first number by chance.
    let has_lead = || (first <= 1 || first as usize == rest.len()) && (rest.len() > 6 || !is_permutation(list));
    let (other, remedy) = match list.len() {
        ..5 | 2000.. => return Ok(()),
        _ if is_pairs(list) || first as usize == rest.len() / 2 && is_pairs(rest) => {
            ("pairs of a row and a column", "write each pair as `row,column`")
        }
        _ if has_lead() && !is_solution(list) && is_solution(rest) => {
            ("a size or a line's number, and then the columns", "leave the first number out")
        }
        _ => return Ok(()),
    };
    let n = list.len();
    fault(
        line,
        format!("as {n} columns this is no solution, but it is one as {other}: {remedy}, or put `n = {n}` above it"),
    )
}

/// Refuses squares that are a solution only without the first, where that could be the size, as `8 8`.
pub fn check_squares(squares: &[(u64, RawSquare)]) -> Result<()> {
    match squares {
        [(line, RawSquare::Pair(rows, columns)), rest @ ..]
            if rows == columns
                && *rows as usize == rest.len()
                && squares_are_solution(rest.iter().map(|it| it.1.numbers())) =>
        {
            fault(
                *line,
                format!(
                    "with a queen on {rows},{rows} this is no solution, but it is one if that is the size: write `n = {rows}`"
                ),
            )
        }
        _ => Ok(()),
    }
}
