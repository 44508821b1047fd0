//! Reads boards and solutions, and never guesses. The first line of data picks one parser, and every later line must
//! be in its format, blank, or a comment. Names come from a closed list, and one input has one base.
//!
//! | stage | what it makes |
//! | --- | --- |
//! | `source`, `scan`, `bulk` | decoded text, and long lists of plain numbers |
//! | `line`, `title`, `names`, `words` | what any line may be: a comment, a title, or a name before data |
//! | `detect` | the choice of the parser |
//! | `json` with `value`, `grid` with `row`, `columns`, `squares`, `table`, `facts`, `fen`, `sat` | one format's data |
//! | `entries`, `parser`, `joiner` | all of that in the order of the text, as *entries* |
//! | `board` with `draft`, `placements` with `doubt` | one board from all entries, or a placement of queens from each |
//!
//! For a text with many boards, `pieces` and `many` first cut it into the text of each. `extract` is no parser: it
//! finds patterns in other programs' printouts.

pub(crate) mod arguments;
mod board;
mod bulk;
mod columns;
mod detect;
mod doubt;
mod draft;
mod entries;
mod entry;
mod extract;
mod facts;
mod fault;
mod fen;
mod grid;
mod joiner;
mod json;
mod line;
mod many;
mod names;
mod options;
mod parser;
mod pieces;
mod placements;
mod row;
mod sat;
mod scan;
mod source;
mod squares;
mod table;
mod title;
mod value;
mod words;

use std::fs::File;
use std::io::Read;

pub use board::Reading;
use bulk::Bulk;
pub use extract::{Extractor, Shape};
pub use many::{BoardText, Boards};
pub use options::InputFormat;
use options::{Mark, Options};
pub use placements::{Placement, Placements};
use source::SourceText;

use crate::board::Board;
use crate::board::square::Base;
use crate::error::Result;
use crate::runtime::workers::Workers;

/// Reads boards and solutions in any [`InputFormat`]. The options settle what the text alone cannot.
///
/// ```
/// let board = n_queens::format::Reader::new().board(".Q..\n....\n..#.\n....".as_bytes())?;
/// assert!(board.is_given(0, 1) && board.is_blocked(2, 2));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reader(Options);

impl Reader {
    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the text in this format, and refuses a title or a label.
    pub fn format(self, format: InputFormat) -> Self {
        Reader(Options { format, ..self.0 })
    }

    /// Sets N, for text that does not state it. A board of another size is an error.
    pub fn size(self, n: u32) -> Self {
        Reader(Options { size: Some(n), ..self.0 })
    }

    /// Sets the N of the board that placements will be checked against. A SAT solver's variables are those of an
    /// [`Export`](crate::format::Export) of that size. A placement of another size is still read.
    pub fn model_size(self, n: u32) -> Self {
        Reader(Options { model_size: Some(n), ..self.0 })
    }

    /// Sets the number of the first row and column. Without it, the base is inferred where only one fits.
    ///
    /// Text that counts from the other base, by its own `base` or by CSPLib's names, is an error.
    pub fn base(self, base: Base) -> Self {
        Reader(Options { base: Some(base), ..self.0 })
    }

    /// Reads `mark` in a grid as a queen.
    pub fn queen_mark(self, mark: char) -> Self {
        self.mark(Mark::Queen, mark)
    }

    /// Reads `mark` in a grid as a blocked square.
    pub fn blocked_mark(self, mark: char) -> Self {
        self.mark(Mark::Blocked, mark)
    }

    /// Reads `mark` in a grid as an open square.
    pub fn open_mark(self, mark: char) -> Self {
        self.mark(Mark::Open, mark)
    }

    /// Blocks only the first `count` diagonals of a CSPLib `diags` list, not all of them.
    pub fn first_diagonals(self, count: usize) -> Self {
        Reader(Options { first_diagonals: Some(count), ..self.0 })
    }

    /// Reads one board, with its given queens and blocked squares.
    ///
    /// # Errors
    /// `Parse` if the text is not exactly one board, or contradicts the options;
    /// `Argument` if two marks are the same; `Io` and
    /// `Memory`.
    pub fn board(&self, input: impl Read) -> Result<Board> {
        self.reading(input).map(|reading| reading.board)
    }

    /// Reads one board, and says how: from which base, and passing over how many lines.
    ///
    /// # Errors
    /// As [`board`](Self::board).
    pub fn reading(&self, input: impl Read) -> Result<Reading> {
        board::read(self.0, &mut SourceText::decode(input, None))
    }

    /// Cuts a text of many boards into the text of each: JSON Lines, a JSON array, grids between blank lines, or a list
    /// on each line.
    ///
    /// ```
    /// let texts = n_queens::format::Reader::new().boards("4\n0\n6".as_bytes());
    /// let sizes: Vec<_> = texts.map(|text| Some(text.ok()?.board().ok()?.n())).collect();
    /// assert_eq!(sizes, [Some(4), None, Some(6)]);
    /// ```
    pub fn boards<R: Read>(&self, input: R) -> Boards<R> {
        Boards::new(self.0, input)
    }

    /// Reads every placement of queens in the text, one at a time and without checking that it is a solution.
    ///
    /// The iterator ends after its first error. Text without any placement is an `Parse`.
    pub fn placements<R: Read>(&self, input: R) -> Placements<R> {
        Placements::new(self.0, input, None)
    }

    /// The same as [`placements`](Self::placements), but a very long list of columns is read on this many threads, or
    /// with `None` on all cores.
    ///
    /// # Errors
    /// `Argument` for a bad number of threads.
    pub fn placements_in(&self, file: File, threads: Option<usize>) -> Result<Placements<File>> {
        let bulk = Bulk::new(&file, Workers::new(threads)?);
        Ok(Placements::new(self.0, file, bulk))
    }

    fn mark(mut self, meaning: Mark, mark: char) -> Self {
        self.0.marks[meaning as usize] = Some(mark);
        self
    }
}
