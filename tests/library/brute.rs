//! The rules, and a search of all permutations. Nothing here uses the library's checker or searches.

use std::collections::HashSet;

use n_queens::Board;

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
