//! A placement that has passed the check.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::check::check;
use super::columns::Columns;
use super::verifier::verify;
use crate::board::Board;
use crate::board::construction::Formula;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;

/// A solution: for each row from the top, the column of its queen. Every `Solution` has passed the checker.
///
/// ```
/// let solution = n_queens::solve(8)?.unwrap();
/// assert_eq!(solution.columns().len(), 8);
/// println!("{solution}"); // the columns, separated by spaces
/// # Ok::<(), n_queens::Error>(())
/// ```
pub struct Solution(Store);

enum Store {
    Stored(Buffer<u32>),
    /// The columns are computed on demand, and stored only if a caller asks for a slice.
    Constructed(Formula, OnceLock<Vec<u32>>),
}

impl Solution {
    /// Checks `columns` against `board`, and keeps them.
    ///
    /// # Errors
    /// As [`verify`].
    pub fn new(board: &Board, columns: Vec<u32>) -> Result<Self> {
        verify(board, &columns)?;
        Ok(Solution(Store::Stored(Buffer::Heap(columns))))
    }

    /// Checks what a search found. A violation is then the library's own fault, so it becomes an internal error.
    pub(crate) fn found(
        board: &Board,
        columns: Buffer<u32>,
        workers: &Workers,
        control: &Control,
    ) -> Result<Self, Halt> {
        Solution(Store::Stored(columns)).checked(board, workers, control)
    }

    /// Checks the construction, without storing it.
    pub(crate) fn constructed(
        board: &Board,
        formula: Formula,
        workers: &Workers,
        control: &Control,
    ) -> Result<Self, Halt> {
        Solution(Store::Constructed(formula, OnceLock::new())).checked(board, workers, control)
    }

    fn checked(self, board: &Board, workers: &Workers, control: &Control) -> Result<Self, Halt> {
        match check(board, self.source(), workers, control) {
            Err(Halt::Error(error)) if error.kind() == ErrorKind::Invalid => {
                Err(Error::internal("an answer failed its check").caused_by(error).into())
            }
            checked => checked.map(|()| self),
        }
    }

    /// The number of rows.
    pub fn n(&self) -> u32 {
        self.source().len() as u32
    }

    /// The column of the queen in `row`, or `None` past the last row.
    pub fn column(&self, row: u32) -> Option<u32> {
        (row < self.n()).then(|| self.source().get(row))
    }

    /// The columns, row by row.
    ///
    /// A constructed solution takes no memory until this is called, and then 4 bytes a row. If those are not free,
    /// the process aborts, as it does for a `Vec`. The race falls back on the construction just when memory is short,
    /// so on a huge board prefer [`try_columns`](Self::try_columns), or [`iter`](Self::iter), which takes no memory.
    pub fn columns(&self) -> &[u32] {
        match &self.0 {
            Store::Stored(columns) => columns,
            Store::Constructed(_, stored) => stored.get_or_init(|| self.iter().collect()),
        }
    }

    /// The same as [`columns`](Self::columns), but a lack of memory is an error and not an abort.
    ///
    /// # Errors
    /// `Memory` if the solution is constructed, and its columns do not fit.
    pub fn try_columns(&self) -> Result<&[u32]> {
        if let Store::Constructed(_, stored) = &self.0
            && stored.get().is_none()
        {
            memory::require(4 * u64::from(self.n()))?;
            // If another thread has stored the columns meanwhile, they are the same.
            let _ = stored.set(memory::collect(self.iter())?);
        }
        Ok(self.columns())
    }

    /// The columns, row by row.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone + '_ {
        let source = self.source();
        (0..self.n()).map(move |row| source.get(row))
    }

    pub(crate) fn source(&self) -> Columns<'_> {
        match &self.0 {
            Store::Stored(columns) => Columns::Stored(columns),
            Store::Constructed(formula, _) => Columns::Constructed(*formula),
        }
    }
}

impl Clone for Solution {
    fn clone(&self) -> Self {
        Solution(match &self.0 {
            Store::Stored(columns) => Store::Stored(Buffer::Heap(columns.to_vec())),
            Store::Constructed(formula, _) => Store::Constructed(*formula, OnceLock::new()),
        })
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.n().hash(state);
        self.iter().for_each(|column| column.hash(state));
    }
}

impl AsRef<[u32]> for Solution {
    fn as_ref(&self) -> &[u32] {
        self.columns()
    }
}

impl From<Solution> for Vec<u32> {
    fn from(solution: Solution) -> Self {
        match solution.0 {
            Store::Stored(Buffer::Heap(columns)) => columns,
            _ => solution.iter().collect(),
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(row, column)| write!(f, "{}{column}", if row > 0 { " " } else { "" }))
    }
}

/// Shows at most 100 columns, so that logging a report of a huge board is harmless.
impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Solution")?;
        let mut list = f.debug_list();
        list.entries(self.iter().take(100));
        if self.n() > 100 { list.finish_non_exhaustive() } else { list.finish() }
    }
}
