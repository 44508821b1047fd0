//! Bitmask backtracking in row order, trying columns from the left.
//!
//! Three bitsets as wide as the board hold the taken columns and diagonals. Each is numbered so that it rises with the
//! column, so a row's open squares come 64 at a time from three words. A board of up to 64 columns takes the
//! textbook form, with three masks for each row.

use std::sync::Arc;

use crate::board::square::Square;
use crate::error::Result;
use crate::runtime::memory::Buffer;
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;
use crate::search::tree::{Choice, Cursor, Subject, Tree, View};

pub(super) fn tree(puzzle: &Arc<Puzzle>) -> Result<Box<dyn Tree>> {
    if puzzle.n() <= 64 {
        return Ok(Box::new(NarrowDfs { open: puzzle.board.open_rows(), attacked: [[0; 3]; 65], row: 0 }));
    }
    Ok(Box::new(Dfs::new(puzzle.clone())?))
}

struct Dfs {
    puzzle: Arc<Puzzle>,
    /// Taken columns, and the bits past the last one.
    taken: Buffer<u64>,
    /// Those of the transposed board: rows and columns change places in every call.
    diagonals: TakenDiagonals,
    placed: u32,
}

impl Dfs {
    fn new(puzzle: Arc<Puzzle>) -> Result<Self> {
        let n = puzzle.n() as usize;
        let mut taken = Buffer::zeroed(n / 64 + 1)?;
        taken[n / 64] = u64::MAX << (n % 64);
        puzzle.board.queens().for_each(|queen| taken[queen.column as usize / 64] |= 1 << (queen.column % 64));
        Ok(Dfs { diagonals: TakenDiagonals::of_transpose(&puzzle.board)?, puzzle, taken, placed: 0 })
    }

    #[inline(always)]
    fn open(&self, row: u32, word: u32) -> u64 {
        !(self.taken[word as usize] | self.diagonals.attacked(64 * word, row))
    }

    #[inline(always)]
    fn toggle(&mut self, choice: Choice) {
        let (row, column) = ((choice >> 32) as u32, choice as u32);
        self.taken[column as usize / 64] ^= 1 << (column % 64);
        self.diagonals.toggle(column, row);
    }
}

/// A cursor holds a row and a word of it, and that word's untried squares. A choice is a row and a column.
impl Tree for Dfs {
    #[inline(always)]
    fn branch(&mut self) -> Option<Cursor> {
        let row =
            ((self.placed as usize) < self.puzzle.free()).then(|| self.puzzle.free_line(Axis::Rows, self.placed))?;
        Some(Cursor { line: u64::from(row) << 32, next: self.open(row, 0) })
    }

    #[inline(always)]
    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let row = (cursor.line >> 32) as u32;
        while cursor.next == 0 {
            let word = cursor.line as u32 + 1;
            if word > (self.puzzle.n() - 1) / 64 {
                return None;
            }
            *cursor = Cursor { line: cursor.line + 1, next: self.open(row, word) };
        }
        let column = 64 * cursor.line as u32 + cursor.next.trailing_zeros();
        cursor.next &= cursor.next - 1;
        Some(u64::from(row) << 32 | u64::from(column))
    }

    #[inline(always)]
    fn place(&mut self, choice: Choice) -> bool {
        let is_open = !self.puzzle.has_block((choice >> 32) as u32, choice as u32);
        if is_open {
            self.toggle(choice);
            self.placed += 1;
        }
        is_open
    }

    #[inline(always)]
    fn lift(&mut self, choice: Choice) {
        self.toggle(choice);
        self.placed -= 1;
    }

    fn write(&self, path: &[Choice], columns: &mut [u32]) {
        path.iter().for_each(|&choice| columns[(choice >> 32) as usize] = choice as u32);
    }

    fn subject(&self, choice: Choice) -> Subject {
        Subject::Square(Square::new((choice >> 32) as u32, choice as u32))
    }

    fn node_cost(&self) -> u64 {
        8 + u64::from(self.puzzle.n() / 64)
    }
}

/// The same search on a board that fits one word. A given queen is the only open square of her row.
struct NarrowDfs {
    open: Vec<u64>,
    /// For each row down to the current one: the taken columns, and both kinds of diagonals as they cross it.
    attacked: [[u64; 3]; 65],
    row: usize,
}

/// A choice is the bit of a column.
impl Tree for NarrowDfs {
    #[inline(always)]
    fn branch(&mut self) -> Option<Cursor> {
        let [columns, left, right] = self.attacked[self.row];
        self.open.get(self.row).map(|open| Cursor { line: 0, next: open & !(columns | left | right) })
    }

    #[inline(always)]
    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let queen = cursor.next & cursor.next.wrapping_neg();
        cursor.next ^= queen;
        (queen != 0).then_some(queen)
    }

    #[inline(always)]
    fn place(&mut self, queen: Choice) -> bool {
        let [columns, left, right] = self.attacked[self.row];
        let below = [columns | queen, (left | queen) << 1, (right | queen) >> 1];
        let stands = self.open.get(self.row + 1).is_none_or(|open| open & !(below[0] | below[1] | below[2]) != 0);
        if stands {
            self.row += 1;
            self.attacked[self.row] = below;
        }
        stands
    }

    #[inline(always)]
    fn lift(&mut self, _: Choice) {
        self.row -= 1;
    }

    fn write(&self, path: &[Choice], columns: &mut [u32]) {
        columns.iter_mut().zip(path).for_each(|(column, queen)| *column = queen.trailing_zeros());
    }

    fn node_cost(&self) -> u64 {
        6
    }

    fn view(&self, path: &[Choice]) -> Option<View> {
        Some(View::of_queens((0..).zip(path).map(|(row, queen)| Square::new(row, queen.trailing_zeros()))))
    }

    fn subject(&self, queen: Choice) -> Subject {
        Subject::Square(Square::new(self.row as u32, queen.trailing_zeros()))
    }
}
