//! Writing a board as it is, unsolved.

use std::io::{self, Write};

use super::drawing::{self, Style};
use super::{dimacs, opb, svg};
use crate::board::square::{Base, Square};
use crate::board::{Board, Diagonal};
use crate::error::{Error, ErrorKind, Result};
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::proof::model::{LARGEST, Model};

/// A way to write an unsolved board.
///
/// In the two models, variable `row * N + column + 1` is a queen on that square, counted from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Export {
    /// A model for SAT solvers. Its helper variables follow those of the squares.
    #[strum(to_string = "dimacs", serialize = "cnf")]
    Dimacs,
    /// A model for pseudo-Boolean solvers, and the one that proofs are checked against.
    Opb,
    /// One line with an object of `n`, `base`, `queens`, `blocked`, and any `diags`.
    #[default]
    Json,
    /// A grid.
    Board,
    /// A picture.
    Svg,
}

name_methods!(Export, "format");

/// Writes boards for other programs, and for people. It makes many small writes, so give it a buffer.
///
/// ```
/// use n_queens::Board;
/// use n_queens::format::{Export, Exporter};
///
/// let mut text = Vec::new();
/// Exporter::new(Export::Board).write(&mut text, &Board::new(3)?.with_queen(0, 1)?.with_blocked(2, 2)?)?;
/// assert_eq!(text, b". G .\n. . .\n. . #\n");
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Exporter {
    format: Export,
    base: Base,
    style: Style,
}

impl Exporter {
    /// An exporter to this format, with rows and columns from 0.
    pub fn new(format: Export) -> Self {
        Exporter { format, ..Self::default() }
    }

    /// Numbers the rows and columns of JSON and of pictures from `base`.
    pub fn base(self, base: Base) -> Self {
        Exporter { base, ..self }
    }

    /// Draws grids in this style.
    pub fn style(self, style: Style) -> Self {
        Exporter { style, ..self }
    }

    /// Writes `board`.
    ///
    /// # Errors
    /// [`ErrorKind::NotExportable`], before anything is written, for more than 5,000 rows in any format but JSON, and for a grid
    /// of a board with a given queen on a blocked square; `Memory`; `Io`.
    pub fn write(&self, mut out: impl Write, board: &Board) -> Result<()> {
        self.check(board)?;
        let out = &mut out;
        Ok(match self.format {
            Export::Dimacs => dimacs::write(out, board, &Model::new(board)?),
            Export::Opb => opb::write(out, board, &Model::new(board)?),
            Export::Json => self.json(out, board),
            Export::Board => drawing::write(out, board, None, self.marks(board), self.style == Style::Colours),
            Export::Svg => svg::write(out, board, None, self.base),
        }?)
    }

    /// Where no square is open, `#` would be read back as a comment or as an open square.
    fn marks(&self, board: &Board) -> drawing::Marks {
        let is_closed = |row, column| board.is_given(row, column) || board.is_blocked(row, column);
        let is_full = (0..board.n()).all(|row| (0..board.n()).all(|column| is_closed(row, column)));
        self.style.marks().map(|mark| if is_full && mark == "#" { "×" } else { mark })
    }

    fn check(&self, board: &Board) -> Result<()> {
        let format = self.format;
        let n = board.n();
        let is_hidden = |queen: &Square| format == Export::Board && board.is_blocked(queen.row, queen.column);
        let why = match board.queens().find(is_hidden) {
            _ if n > LARGEST && format != Export::Json => format!("{format} takes up to {LARGEST} rows, not {n}"),
            Some(queen) => format!("a grid cannot show both the queen and the block at {}", queen.display(self.base)),
            None => return Ok(()),
        };
        Err(Error::new(ErrorKind::NotExportable, format!("the board cannot be exported in this format: {why}")))
    }

    fn json(&self, out: &mut impl Write, board: &Board) -> io::Result<()> {
        let pair = |square: Square| [square.row, square.column].map(|index| self.base.number(index));
        write!(out, r#"{{"n":{},"base":{}"#, board.n(), self.base as u32)?;
        pairs(out, "queens", board.queens().map(pair))?;
        pairs(out, "blocked", board.blocked().map(pair))?;
        if board.blocked_diagonals().len() > 0 {
            let pair = |diagonal| match diagonal {
                Diagonal::Rising(index) => [index, 1],
                Diagonal::Falling(index) => [index, 0],
            };
            pairs(out, "diags", board.blocked_diagonals().map(pair))?;
        }
        out.write_all(b"}\n")
    }
}

fn pairs(out: &mut impl Write, name: &str, pairs: impl Iterator<Item = [u64; 2]>) -> io::Result<()> {
    write!(out, r#","{name}":["#)?;
    for (at, [first, second]) in pairs.enumerate() {
        write!(out, "{}[{first},{second}]", if at > 0 { "," } else { "" })?;
    }
    out.write_all(b"]")
}
