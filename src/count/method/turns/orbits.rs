//! The second search for symmetric solutions, which takes a board of any size. It runs once for the half turn and once
//! for the quarter turn. It places each queen with all her images under that turn, and keeps a flag for each line.

use crate::board::Board;
use crate::count::method::engine::Sums;
use crate::runtime::control::{Control, Stop};

type Queen = (usize, usize);

pub(super) struct ByOrbits {
    n: usize,
    has_quarter_turn: bool,
    given: Vec<Queen>,
    /// The lines of the given queens.
    lines: Lines,
    /// Each row without a given queen, and its squares that neither are blocked nor attacked by one.
    free_rows: Vec<(usize, Vec<usize>)>,
}

/// Whether each row, column, rising and falling diagonal is taken, one kind after the other.
#[derive(Clone)]
struct Lines(Vec<bool>);

impl Lines {
    fn through(&self, (row, column): Queen) -> [usize; 4] {
        let n = self.0.len() / 6;
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    }

    fn are_free(&self, queen: Queen) -> bool {
        self.through(queen).iter().all(|&line| !self.0[line])
    }

    fn set(&mut self, queen: Queen, is_taken: bool) {
        self.through(queen).into_iter().for_each(|line| self.0[line] = is_taken);
    }
}

struct Search<'a> {
    board: &'a ByOrbits,
    quarter_turns: usize,
    first_columns: &'a [u32],
    lines: Lines,
    nodes: usize,
    control: &'a Control,
}

impl ByOrbits {
    pub(super) fn new(board: &Board, has_quarter_turn: bool) -> Self {
        let n = board.n() as usize;
        let given: Vec<Queen> = board.queens().map(|queen| (queen.row as usize, queen.column as usize)).collect();
        let mut lines = Lines(vec![false; 6 * n]);
        given.iter().for_each(|&queen| lines.set(queen, true));
        let [rows, columns]: [Vec<usize>; 2] = [0, n].map(|first| (0..n).filter(|at| !lines.0[first + at]).collect());
        let is_open = |row, column| lines.are_free((row, column)) && !board.is_blocked(row as u32, column as u32);
        let open_in = |row| columns.iter().copied().filter(|&column| is_open(row, column)).collect();
        let free_rows = rows.into_iter().map(|row| (row, open_in(row))).collect();
        ByOrbits { n, has_quarter_turn, given, lines, free_rows }
    }

    pub(super) fn count(&self, first_columns: &[u32], control: &Control) -> Result<Sums, Stop> {
        let unchanged_by = |quarter_turns| {
            let lines = self.lines.clone();
            Search { board: self, quarter_turns, first_columns, lines, nodes: 0, control }.fill(&self.free_rows)
        };
        if !self.given.iter().all(|&queen| agrees(first_columns, queen)) {
            return Ok(Sums::default());
        }
        let quarter_turn = if self.has_quarter_turn { unchanged_by(1)? } else { 0 };
        Ok(Sums { total: 0, half_turn: unchanged_by(2)?, quarter_turn })
    }
}

fn agrees(first_columns: &[u32], (row, column): Queen) -> bool {
    first_columns.get(row).is_none_or(|&wanted| wanted as usize == column)
}

impl Search<'_> {
    /// The ways to fill those of `rows` that no turned copy has filled yet.
    fn fill(&mut self, rows: &[(usize, Vec<usize>)]) -> Result<u128, Stop> {
        let Some(next) = rows.iter().position(|(row, _)| !self.lines.0[*row]) else { return Ok(1) };
        let (row, columns) = &rows[next];
        let mut found = 0;
        for &column in columns {
            self.nodes += 1;
            self.control.check_at(self.nodes)?;
            found += self.place((*row, column), (*row, column), &rows[next + 1..])?;
        }
        Ok(found)
    }

    /// Places `queen` and her turned copies, until they come round to `first`, and then fills `rows`.
    fn place(&mut self, first: Queen, queen: Queen, rows: &[(usize, Vec<usize>)]) -> Result<u128, Stop> {
        if !self.lines.are_free(queen) || !agrees(self.first_columns, queen) {
            return Ok(0);
        }
        self.lines.set(queen, true);
        let turned = (0..self.quarter_turns).fold(queen, |(row, column), _| (column, self.board.n - 1 - row));
        let found = if turned == first { self.fill(rows) } else { self.place(first, turned, rows) };
        self.lines.set(queen, false);
        found
    }
}
