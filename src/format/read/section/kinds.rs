//! The kinds of sections: a whole list, grid or set of squares, or a setting such as the size or the base.

use crate::board::square::Base;
use crate::format::read::item::{Grid, RawSquares};
use crate::format::read::names::Role;

pub struct Squares {
    pub role: Role,
    /// The base that the name fixes, unless the text states one.
    pub base: Option<Base>,
    /// Whether a bracket, a name or a heading starts the set, so that it does not just go on from the last.
    pub opens: bool,
    pub squares: RawSquares,
}

pub enum Section {
    Size(u32),
    /// A number alone on its line, with no other below it.
    Lone(u32),
    Base(Base),
    DiagonalCount(u32),
    End,
    Columns(Vec<u32>),
    Grid(Grid),
    Squares(Squares),
}

/// The message for a list that words have cut in two, or that is wrong. Only its writer knows which.
pub const INTERRUPTED: &str = "words or brackets cut this list short: keep it in one piece, or start a remark with `#`";
