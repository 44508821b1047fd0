//! The caller's settings for the reader, and the usual meanings of the marks in a grid.

use crate::board::square::Base;
use crate::error::Error;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};

/// The parser for a text. Each exact one takes its own format and comments, and guesses nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum InputFormat {
    /// All of the others, and then a fallback for what programs print and people type.
    #[default]
    Auto,
    /// An object with `n`, `base`, `columns`, `queens` and `blocked`.
    Json,
    /// The statements of the benchmark library CSPLib.
    Csplib,
    /// N lines of N marks.
    Grid,
    /// For each row, the column of its queen.
    Columns,
    /// Chess squares, pairs of a row and a column, or a table of those.
    Squares,
    /// Forsyth-Edwards notation.
    Fen,
    /// A SAT solver's answer to an exported model.
    Sat,
}

name_methods!(InputFormat, "input format");

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Queen,
    Blocked,
    Open,
}

impl Mark {
    /// What `c` means where the caller has not said.
    pub fn usual(c: char) -> Option<Mark> {
        match c {
            'Q' | 'q' | 'G' | 'g' | '1' | '♛' | '♕' | '👑' => Some(Mark::Queen),
            '#' | '×' => Some(Mark::Blocked),
            '0' | '.' | '·' | '⋅' | '∙' | '-' | '_' | '□' | '⬜' | '▢' => Some(Mark::Open),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub format: InputFormat,
    pub size: Option<u32>,
    /// The size for a solver's variables, and for nothing else.
    pub model_size: Option<u32>,
    pub base: Option<Base>,
    /// The caller's own marks, in the order of [`Mark`].
    pub marks: [Option<char>; 3],
    pub first_diagonals: Option<usize>,
    /// Whether the text is a board. Its squares may then be queens or blocked, where a solution has only queens.
    pub is_board: bool,
    /// The bytes of a text that is in memory, so that a short one gets small buffers.
    pub length: Option<usize>,
}

impl Options {
    pub fn is_own_mark(&self, c: char) -> bool {
        self.marks.iter().flatten().any(|own| own.eq_ignore_ascii_case(&c))
    }

    pub fn mark(&self, c: char) -> Option<Mark> {
        let exact = self.marks.iter().position(|&own| own == Some(c));
        let own =
            exact.or_else(|| self.marks.iter().position(|own| own.is_some_and(|own| own.eq_ignore_ascii_case(&c))));
        own.map(|at| [Mark::Queen, Mark::Blocked, Mark::Open][at]).or(Mark::usual(c))
    }
}
