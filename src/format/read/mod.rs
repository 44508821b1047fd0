//! Reading boards and solutions as people write them.
//!
//! Text passes through three stages, each of which streams: `source` decodes it, `items` says what each line or
//! bracketed value holds, and `figures` joins those into lists, grids and sets of squares. `draft` then makes one
//! board of the figures, and `placements` makes a list of columns of each.

mod arguments;
mod draft;
mod fields;
mod figures;
mod grid;
mod items;
mod line;
mod placements;
mod source;
mod value;

use std::io::Read;

pub use arguments::{parse_size, parse_square};
pub use placements::{Placement, Placements};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::square::Base;

/// Reads boards and solutions from lists, grids, CSV, JSON, MiniZinc's output and CSPLib's files.
///
/// The form is recognised from the text. The options settle what the text alone cannot.
///
/// ```
/// let board = n_queens::format::Reader::new().board(".Q..\n....\n..#.\n....".as_bytes())?;
/// assert!(board.is_given(0, 1) && board.is_blocked(2, 2));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Reader {
    size: Option<u32>,
    base: Option<Base>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
    open_mark: Option<char>,
    first_diagonals: Option<usize>,
}

impl Reader {
    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets N, for text that does not state it. A board of another size is an error.
    #[must_use]
    pub fn size(self, n: u32) -> Self {
        Reader { size: Some(n), ..self }
    }

    /// Sets the number of the first row and column. Without it, the base is inferred where only one fits.
    ///
    /// CSPLib's formats, and JSON with a `base` field, keep their own.
    #[must_use]
    pub fn base(self, base: Base) -> Self {
        Reader { base: Some(base), ..self }
    }

    /// Reads `mark` in a grid as a queen.
    #[must_use]
    pub fn queen_mark(self, mark: char) -> Self {
        Reader { queen_mark: Some(mark), ..self }
    }

    /// Reads `mark` in a grid as a blocked square.
    #[must_use]
    pub fn blocked_mark(self, mark: char) -> Self {
        Reader { blocked_mark: Some(mark), ..self }
    }

    /// Reads `mark` in a grid as an open square.
    #[must_use]
    pub fn open_mark(self, mark: char) -> Self {
        Reader { open_mark: Some(mark), ..self }
    }

    /// Blocks only the first `count` diagonals of a CSPLib `diags` list, not all of them.
    #[must_use]
    pub fn first_diagonals(self, count: usize) -> Self {
        Reader { first_diagonals: Some(count), ..self }
    }

    /// Reads one board, with its given queens and blocked squares.
    ///
    /// # Errors
    /// [`Error::Parse`] if the text is no board, could mean two boards, or contradicts the options;
    /// [`Error::Argument`] if two marks are the same; [`Error::Io`] and [`Error::Memory`].
    pub fn board(&self, input: impl Read) -> Result<Board> {
        draft::read_board(self, input)
    }

    /// Reads every placement of queens in the text, one at a time and without checking that it is a solution.
    ///
    /// The iterator ends after its first error. Text without any placement is an [`Error::Parse`].
    pub fn placements<R: Read>(&self, input: R) -> Placements<R> {
        Placements::new(self, input)
    }

    fn marks(&self) -> [Option<char>; 3] {
        [self.queen_mark, self.blocked_mark, self.open_mark]
    }

    fn is_own_mark(&self, mark: char) -> bool {
        self.marks().iter().flatten().any(|own| own.eq_ignore_ascii_case(&mark))
    }
}

/// Stands in a list of columns for a row without a queen.
const GAP: u32 = u32::MAX;

fn fault<T>(line: u64, message: impl Into<String>) -> Result<T> {
    Err(Error::Parse { line, message: message.into() })
}

/// `text` in quotes for a message, cut short if it is long.
fn quoted(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(40).collect();
    format!("`{shown}{}`", if chars.next().is_some() { "..." } else { "" })
}

/// Makes room for `more` elements, without aborting where the system has none.
fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    // Doubling may be refused where a smaller step still fits.
    list.try_reserve(more).or_else(|_| list.try_reserve_exact(more.max(list.len() / 16))).map_err(|_| Error::Memory {
        needed: (list.len() as u64 + more as u64) * size_of::<T>() as u64,
        available: None,
    })
}

fn push<T>(list: &mut Vec<T>, element: T) -> Result<()> {
    reserve(list, 1)?;
    list.push(element);
    Ok(())
}
