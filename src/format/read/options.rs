//! How a text is to be read: what the caller has set, and what the top of the text has shown.

use super::columns::Ruler;
use super::title::Title;
use crate::board::square::Base;
use crate::error::Error;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};

/// The format of a text. Each has one parser.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum InputFormat {
    /// The first line of data picks one of the others.
    #[default]
    Auto,
    /// An object with `n`, `base`, `columns`, `queens` and `blocked`, or a list in brackets.
    Json,
    /// Statements that give a list a name, as the benchmark library CSPLib, MiniZinc and Prolog write them.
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
    /// The facts of an answer-set program, such as `queen(1,2).`
    Facts,
}

name_methods!(InputFormat, "input format");

impl InputFormat {
    /// What a line has to be, for a message.
    pub(super) fn wanted(self) -> String {
        let example = match self {
            InputFormat::Auto => {
                return "any of the formats json, csplib, grid, columns, squares, facts, fen and sat".into();
            }
            InputFormat::Json | InputFormat::Csplib => "`{\"n\": 4}` or `q = [1, 3, 0, 2]`",
            InputFormat::Grid => "`. Q . #`",
            InputFormat::Columns => "`1 3 0 2`",
            InputFormat::Squares => "`b4` or `3,1`",
            InputFormat::Fen => "`1Q2/3Q/Q3/2Q1`",
            InputFormat::Sat => "`v -1 2 0`",
            InputFormat::Facts => "`queen(1,2).`",
        };
        format!("the format `{self}` of this input, such as {example}")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Queen,
    Blocked,
    Open,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub format: InputFormat,
    pub size: Option<u32>,
    /// The size of the board that solutions are checked against. A solution of another size is wrong, not unreadable.
    pub model_size: Option<u32>,
    pub base: Option<Base>,
    /// The caller's own marks, in the order of [`Mark`].
    pub marks: [Option<char>; 3],
    pub first_diagonals: Option<usize>,
    /// Whether the text is a board. Its squares may then be queens or blocked, where a solution has only queens.
    pub is_board: bool,
    /// The format that the first line of data has picked, and the title and the header above that line.
    pub picked: Option<InputFormat>,
    pub title: Option<Title>,
    pub header: Option<Ruler>,
    /// Whether a comment could say what the squares below it are.
    pub has_telling_remark: bool,
    /// The base that an earlier board or solution of the same input has shown.
    pub earlier_base: Option<Base>,
}

impl Options {
    /// What `c` means if the caller has said so, in either letter case.
    pub fn own_mark(&self, c: char) -> Option<Mark> {
        let exact = self.marks.iter().position(|&own| own == Some(c));
        let loose = || self.marks.iter().position(|own| own.is_some_and(|own| own.eq_ignore_ascii_case(&c)));
        exact.or_else(loose).map(|at| [Mark::Queen, Mark::Blocked, Mark::Open][at])
    }

    #[inline]
    pub fn mark(&self, c: char) -> Option<Mark> {
        let own = if self.marks == [None; 3] { None } else { self.own_mark(c) };
        own.or(match c {
            'Q' | 'q' | 'G' | 'g' | '1' | '♛' | '♕' | '👑' => Some(Mark::Queen),
            '#' | '×' => Some(Mark::Blocked),
            ' ' | '0' | '.' | '·' | '⋅' | '∙' | '-' | '_' | '□' | '⬜' | '▢' => Some(Mark::Open),
            _ => None,
        })
    }
}
