//! Domain reduction that stores only how many open squares each line has.
//!
//! A square is open when its row and its column are waiting for a queen, its diagonals are free, and it is not blocked.
//! A queen closes at most three squares of any other line, so placing or lifting her takes time in proportion to the
//! number of lines. The search can be of all the free lines of a board, or of only a few, such as those that the first
//! steps of `restarts` leave.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;
use crate::search::tree::{Choice, Cursor, DomainTree, Subject, Traceable, Tree, View};

/// The rows or the columns of the search. Everything else refers to them by their index here.
#[derive(Default)]
struct LinesOfAxis {
    /// In rising order.
    lines: Vec<u32>,
    open: Vec<u32>,
    waiting: Vec<bool>,
}

pub(crate) struct Counted {
    puzzle: Arc<Puzzle>,
    pub(crate) diagonals: TakenDiagonals,
    axes: [LinesOfAxis; 2],
    /// With a generator, a line's squares are tried from a random one outwards. Without, they start half a board
    /// away from the line's own position, which spreads the queens over the diagonals.
    pub(crate) rng: Option<Xoshiro256PlusPlus>,
}

impl Counted {
    /// The search of all the lines without a given queen.
    pub(super) fn whole(puzzle: Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        let lines = puzzle.free_rows_and_columns(control)?;
        let diagonals = TakenDiagonals::of(&puzzle.board)?;
        Self::new(puzzle, diagonals, lines, control)
    }

    /// The search of these rows and as many columns, each in rising order, around the queens in `diagonals`.
    pub(crate) fn new(
        puzzle: Arc<Puzzle>,
        diagonals: TakenDiagonals,
        lines: RowsAndColumns,
        control: &Control,
    ) -> Result<Self, Halt> {
        let len = lines[Axis::Rows].len();
        let all_open = puzzle.board.is_empty() && len == puzzle.free();
        let at_start = |lines| LinesOfAxis {
            lines,
            open: vec![if all_open { len as u32 } else { 0 }; len],
            waiting: vec![true; len],
        };
        let mut tree = Counted { puzzle, diagonals, axes: lines.map(at_start), rng: None };
        if !all_open {
            for row in 0..len {
                for column in 0..len {
                    control.check_at(row * len + column)?;
                    tree.count(row, column, 1);
                }
            }
        }
        Ok(tree)
    }

    /// The lines without an open square, with their axis.
    pub(crate) fn starved(&self) -> Vec<(Axis, u32)> {
        let starved_on = |axis: Axis| {
            let LinesOfAxis { lines, open, .. } = &self.axes[axis];
            lines.iter().zip(open).filter(|&(_, &open)| open == 0).map(move |(&line, _)| (axis, line))
        };
        Axis::BOTH.into_iter().flat_map(starved_on).collect()
    }

    fn square(&self, choice: Choice) -> Square {
        let [row, column] = indices(choice);
        Square::new(self.axes[Axis::Rows].lines[row], self.axes[Axis::Columns].lines[column])
    }

    #[inline(always)]
    fn is_open(&self, row: usize, column: usize) -> bool {
        let [rows, columns] = &self.axes;
        rows.waiting[row] && columns.waiting[column] && {
            let (row, column) = (rows.lines[row], columns.lines[column]);
            self.diagonals.are_free(row, column) & !self.puzzle.has_block(row, column)
        }
    }

    /// Adds `change` to the counts of both lines of this square, if it is open.
    #[inline(always)]
    fn count(&mut self, row: usize, column: usize, change: i32) {
        let change = change * i32::from(self.is_open(row, column));
        for (axis, line) in self.axes.iter_mut().zip([row, column]) {
            axis.open[line] = axis.open[line].wrapping_add_signed(change);
        }
    }

    /// Counts the open squares that a queen here attacks. Her own lines' counts come back when she is lifted.
    fn count_attacked(&mut self, choice: Choice, change: i32) {
        let [row, column] = indices(choice);
        let len = self.axes[Axis::Rows].lines.len();
        for other in 0..len {
            self.count(other, column, change);
            self.count(row, other, change);
        }
        // Along a diagonal, the distance in rows equals the distance in columns: merge the two sorted lists.
        let queen = self.square(choice);
        for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let (mut r, mut c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            while r < len && c < len {
                let rows_away = self.axes[Axis::Rows].lines[r].abs_diff(queen.row);
                let columns_away = self.axes[Axis::Columns].lines[c].abs_diff(queen.column);
                if rows_away == columns_away {
                    self.count(r, c, change);
                }
                r = r.wrapping_add_signed(down * isize::from(rows_away <= columns_away));
                c = c.wrapping_add_signed(right * isize::from(columns_away <= rows_away));
            }
        }
    }

    fn toggle(&mut self, choice: Choice) {
        let queen = self.square(choice);
        self.diagonals.toggle(queen.row, queen.column);
        self.axes.iter_mut().zip(indices(choice)).for_each(|(axis, line)| axis.waiting[line] ^= true);
    }
}

fn choice(row: usize, column: usize) -> Choice {
    (row as u64) << 32 | column as u64
}

fn indices(choice: Choice) -> [usize; 2] {
    [(choice >> 32) as usize, choice as u32 as usize]
}

impl Tree for Counted {
    /// The line with the fewest open squares; among equals, the one nearest the middle, whose queen attacks the most.
    fn branch(&mut self) -> Option<Cursor> {
        let len = self.axes[Axis::Rows].lines.len();
        // The most urgent so far: its open squares and its distance from the middle, and then the line itself.
        let mut best = ((u32::MAX, usize::MAX), None);
        for axis in Axis::BOTH {
            let LinesOfAxis { open, waiting, .. } = &self.axes[axis];
            for (line, (&open, &is_waiting)) in open.iter().zip(waiting).enumerate() {
                let urgency = (open, line.abs_diff(len / 2));
                if is_waiting && urgency < best.0 {
                    best = (urgency, Some((axis, line)));
                }
            }
        }
        let (axis, line) = best.1?;
        let start = self.rng.as_mut().map_or((line + len / 2) % len, |rng| rng.random_range(0..len));
        let tried = if self.axes[axis].open[line] == 0 { len } else { 0 };
        Some(Cursor { line: choice(axis as usize, line), next: choice(start, tried) })
    }

    /// The cursor holds the axis and the line, the square at which it started, and how many it has tried.
    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let [axis, line] = indices(cursor.line);
        let [start, tried] = indices(cursor.next);
        let len = self.axes[Axis::Rows].lines.len();
        (tried..len).find_map(|step| {
            let unwrapped = if step % 2 == 0 { start + step / 2 } else { start + len - 1 - step / 2 };
            let position = if unwrapped < len { unwrapped } else { unwrapped - len };
            let (row, column) = if axis == Axis::Rows as usize { (line, position) } else { (position, line) };
            cursor.next += 1;
            self.is_open(row, column).then(|| choice(row, column))
        })
    }

    fn place(&mut self, choice: Choice) -> bool {
        let [row, column] = indices(choice);
        let is_open = self.is_open(row, column);
        if is_open {
            self.count_attacked(choice, -1);
            self.toggle(choice);
        }
        is_open
    }

    fn lift(&mut self, choice: Choice) {
        self.toggle(choice);
        self.count_attacked(choice, 1);
    }

    fn write(&self, path: &[Choice], columns: &mut [u32]) {
        path.iter().map(|&choice| self.square(choice)).for_each(|queen| columns[queen.row as usize] = queen.column);
    }

    fn node_cost(&self) -> u64 {
        40 * self.axes[Axis::Rows].lines.len() as u64 + 16
    }

    fn view(&self, path: &[Choice]) -> Option<View> {
        let open = self.axes[Axis::Rows].lines.iter().flat_map(|&row| self.open_in(row)).map(|(square, _)| square);
        Some(View { queens: path.iter().map(|&choice| self.square(choice)).collect(), open: Some(open.collect()) })
    }

    fn subject(&self, choice: Choice) -> Subject {
        Subject::Square(self.square(choice))
    }
}

impl Traceable for Counted {}

impl DomainTree for Counted {
    fn open_in(&self, row: u32) -> Vec<(Square, Choice)> {
        let row = self.axes[Axis::Rows].lines.partition_point(|&line| line < row);
        let columns = (0..self.axes[Axis::Columns].lines.len()).filter(|&column| self.is_open(row, column));
        columns.map(|column| choice(row, column)).map(|choice| (self.square(choice), choice)).collect()
    }
}
