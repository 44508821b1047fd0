//! An *item* is what one line or one value in brackets holds, before its neighbours, the size and the base are known.

use std::fmt;
use std::rc::Rc;

use super::names::{Axis, Name, Role};
use crate::board::square::{Base, Square};

/// Stands in a list of columns for a row without a queen.
pub const GAP: u32 = u32::MAX;

/// A square as the text writes it. It becomes a [`Square`] only once the size and the base are known.
#[derive(Clone, Copy)]
pub enum RawSquare {
    Pair(u32, u32),
    /// The element of an array and its value, which need not count from the same base.
    Indexed(u32, u32),
    Chess {
        rank: u32,
        file: u32,
    },
}

impl RawSquare {
    /// The row and the column, or the rank and the file.
    pub fn numbers(self) -> (u32, u32) {
        let (RawSquare::Pair(a, b) | RawSquare::Indexed(a, b) | RawSquare::Chess { rank: a, file: b }) = self;
        (a, b)
    }
}

impl fmt::Display for RawSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: u32| char::from(b'a' + (index % 26) as u8);
        match (self, self.numbers()) {
            (RawSquare::Chess { .. }, (rank, file @ ..26)) => write!(f, "{}{rank}", letter(file)),
            (RawSquare::Chess { .. }, (rank, file)) => write!(f, "{}{}{rank}", letter(file / 26 - 1), letter(file)),
            (_, (GAP, _) | (_, GAP)) => f.write_str("without a row or a column"),
            (_, (row, column)) => write!(f, "{row},{column}"),
        }
    }
}

/// Raw squares, each with the number of the line that it is on.
pub type RawSquares = Vec<(u64, RawSquare)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Number(u32),
    Mark(char),
}

impl Cell {
    pub fn of(mark: char) -> Self {
        mark.to_digit(10).map_or(Cell::Mark(mark), Cell::Number)
    }

    pub fn number(self) -> Option<u32> {
        if let Cell::Number(number) = self { Some(number) } else { None }
    }

    pub fn mark(self) -> Option<char> {
        if let Cell::Mark(mark) = self { Some(mark) } else { char::from_digit(self.number()?, 10) }
    }
}

/// The squares of a grid that are not open, in row order.
#[derive(Default)]
pub struct Grid {
    pub n: u32,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Whether a queen is a 1, which could stand for anything.
    pub is_matrix: bool,
}

/// What a line says of a board in passing. The line is refused unless the board bears it out.
#[derive(Clone, Copy)]
pub enum Aside {
    /// As in `8 queens`: the number of the queens, or of the blocked squares, or N.
    Count(u32, Role),
    /// As in `Queens: 2`. Without a grid or a list of queens, this could also be a square that has lost its letter.
    Total(u32, Role),
    /// A word such as `z3`, which must not be a square of the board.
    Square(RawSquare),
    /// A fact such as `num(3)`: one of the numbers that the rows have.
    Index(u32),
}

/// A line without data, which may say what the data below it is.
#[derive(Default)]
pub struct Heading {
    pub name: Name,
    pub quoted: String,
    /// Whether it ends with a colon, and so surely speaks of what follows.
    pub is_firm: bool,
    /// Whether it reads like the title of a whole file.
    pub is_title: bool,
    /// Whether it is one of a series, as in `Board 2`.
    pub is_numbered: bool,
    /// Whether it names a square, which only the title of a solution may.
    pub has_data: bool,
    /// Whether it is the header of a table, and for other words such as `(column, row)`, what comes first in a pair.
    pub is_header: bool,
    pub first_axis: Option<Axis>,
    pub asides: Vec<Aside>,
}

pub enum Item {
    /// A blank line or a border.
    Blank,
    /// A comment, with the role that it speaks of.
    Comment(Option<Role>),
    Words(Rc<Heading>),
    /// Data that is only an [`Aside`].
    Asides(Rc<Heading>),
    /// Labels over this many columns.
    Ruler {
        width: usize,
        is_comment: bool,
    },
    /// The end of an object, which is one board or solution.
    End,
    Size(u32),
    Base(Base),
    DiagonalCount(u32),
    /// A word for "none", alone on its line, in quotes.
    Gap(String),
    /// Numbers that may be anything, until their neighbours are known.
    Numbers(Vec<u32>),
    /// A number alone on its line, with no other below it.
    Lone(u32),
    Columns(Vec<u32>),
    /// Numbers after the index of the first, as R prints them.
    Printed(u32, Vec<u32>),
    Axis(Axis, Vec<u32>),
    Row(Vec<Cell>),
    Grid(Grid),
    Squares(RawSquares),
}

/// What stands between two items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Blank,
    Words,
}

/// An item in its place.
pub struct Entry {
    pub line: u64,
    pub item: Item,
    /// What its name or heading calls it.
    pub role: Option<Role>,
    /// The base of its name, and whether that holds even against a 0.
    pub base: Option<Base>,
    pub is_base_fixed: bool,
    /// Whether a new list starts with it, as after a bracket or a heading.
    pub opens: bool,
    pub pause: Pause,
    /// The heading above it, if that is not known.
    pub doubt: Option<Rc<Heading>>,
}

impl Entry {
    pub fn new(line: u64, item: Item) -> Self {
        Entry {
            line,
            item,
            role: None,
            base: None,
            is_base_fixed: false,
            opens: false,
            pause: Pause::None,
            doubt: None,
        }
    }

    /// An item with the role and the base of its name.
    pub fn named(line: u64, name: Name, item: Item) -> Self {
        Entry { role: name.role(), base: name.base(), ..Entry::new(line, item) }
    }

    /// The item, leaving what is known of its place.
    pub fn take(&mut self) -> Item {
        std::mem::replace(&mut self.item, Item::Blank)
    }
}
