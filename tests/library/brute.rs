//! The rules, and a search of all permutations. Nothing here uses the library's checker or searches.

use std::collections::HashSet;

use n_queens::{Board, Square};

pub fn solves(board: &Board, columns: &[u32]) -> bool {
    let queens = || (0..).zip(columns.iter().copied());
    let distinct = |slope: i64| {
        queens().map(|(row, column)| slope * i64::from(row) + i64::from(column)).collect::<HashSet<_>>().len()
    };
    columns.len() == board.n() as usize
        && queens().all(|(row, column)| column < board.n() && !board.is_blocked(row, column))
        && board.queens().all(|queen| columns[queen.row as usize] == queen.column)
        && [-1, 0, 1].into_iter().all(|slope| distinct(slope) == columns.len())
}

/// In lexicographic order.
pub fn solutions(board: &Board) -> Vec<Vec<u32>> {
    let mut partial = vec![vec![]];
    for row in 0..board.n() {
        let longer = |above: Vec<u32>| {
            let is_free = |&column: &u32| (0..).zip(&above).all(|(r, &c)| c != column && c.abs_diff(column) != row - r);
            (0..board.n()).filter(is_free).map(|column| [&above[..], &[column]].concat()).collect::<Vec<_>>()
        };
        partial = partial.into_iter().flat_map(longer).collect();
    }
    partial.retain(|columns| solves(board, columns));
    partial
}

/// Where the eight symmetries take a square.
pub fn images(n: u32, row: u32, column: u32) -> [(u32, u32); 8] {
    let (r, c, up, back) = (row, column, n - 1 - row, n - 1 - column);
    [(r, c), (r, back), (up, c), (up, back), (c, r), (c, up), (back, r), (back, up)]
}

/// The first solution of each class under the symmetries that leave the board as it is.
pub fn fundamental(board: &Board, solutions: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let n = board.n();
    let state = |(row, column)| (board.is_given(row, column), board.is_blocked(row, column));
    let keeps =
        |&which: &usize| (0..n * n).all(|at| state((at / n, at % n)) == state(images(n, at / n, at % n)[which]));
    let group: Vec<usize> = (0..8).filter(keeps).collect();
    let image = |columns: &[u32], which: usize| {
        let mut queens: Vec<_> = (0..).zip(columns).map(|(row, &column)| images(n, row, column)[which]).collect();
        queens.sort_unstable();
        queens.into_iter().map(|(_, column)| column).collect::<Vec<_>>()
    };
    solutions.iter().filter(|&columns| group.iter().all(|&which| *columns <= image(columns, which))).cloned().collect()
}

pub fn attacks(a: Square, b: Square) -> bool {
    a.row == b.row || a.column == b.column || a.row.abs_diff(b.row) == a.column.abs_diff(b.column)
}

/// The squares that are not blocked, and that none of these queens takes or attacks.
pub fn open_squares(board: &Board, queens: &[Square]) -> Vec<Square> {
    let squares = (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| Square::new(row, column)));
    squares
        .filter(|&at| !board.is_blocked(at.row, at.column) && !queens.iter().any(|&queen| attacks(queen, at)))
        .collect()
}

/// Whether these rows and columns can all get a queen, beside these queens in place of the board's own.
pub fn can_fill(board: &Board, queens: &[Square], rows: &[u32], columns: &[u32]) -> bool {
    fn fill(open: &[Square], rows: &[u32], columns: &[u32]) -> bool {
        let is_on_first = |at: &&Square| rows.first().map_or(Some(&at.column) == columns.first(), |&row| at.row == row);
        let goes_on = |&queen: &Square| {
            let open = Vec::from_iter(open.iter().copied().filter(|&at| !attacks(queen, at)));
            let without = |lines: &[u32], own| Vec::from_iter(lines.iter().copied().filter(|&line| line != own));
            fill(&open, &without(rows, queen.row), &without(columns, queen.column))
        };
        rows.len() + columns.len() == 0 || open.iter().filter(is_on_first).any(goes_on)
    }
    let is_legal = |at: usize| open_squares(board, &queens[..at]).contains(&queens[at]);
    (0..queens.len()).all(is_legal) && fill(&open_squares(board, queens), rows, columns)
}
