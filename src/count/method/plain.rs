//! The plain counter: slow, short, and the oracle of the fast ones.

use crate::board::Board;

/// Counts the solutions of `board` by trying every square, row by row, on one thread.
///
/// It shares nothing with the fast methods, and uses no symmetry. It is meant for checking them on boards with up to
/// about 12 free rows.
///
/// ```
/// assert_eq!(n_queens::count_plainly(&n_queens::Board::new(8)?), 92);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_plainly(board: &Board) -> u128 {
    count_while(board, || true).unwrap_or_default()
}

/// The same, or `None` once `go_on` returns false.
pub(crate) fn count_while(board: &Board, mut go_on: impl FnMut() -> bool) -> Option<u128> {
    if board.clash().is_some() {
        return Some(0);
    }
    let mut queens: Vec<(u32, u32)> = board.queens().map(|queen| (queen.row, queen.column)).collect();
    let given = queens.len();
    let n = board.n();
    let rows: Vec<u32> = (0..n).filter(|&row| queens.binary_search_by_key(&row, |queen| queen.0).is_err()).collect();
    // `column` is the next to try in the first row that has no queen.
    let mut total = 0;
    let mut column = 0;
    while go_on() {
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
                if queens.len() == given {
                    return Some(total);
                }
                column = queens.pop()?.1 + 1;
            }
        }
    }
    None
}
