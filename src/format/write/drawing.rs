//! A board, solved or not, as a grid of characters.

use std::io::{self, Write};

use crate::board::Board;
use crate::verify::Solution;

/// What a square shows.
#[derive(Clone, Copy)]
enum Content {
    Open,
    Blocked,
    Found,
    Given,
}

/// A mark for each kind of [`Content`], in that order.
pub(super) type Marks = [&'static str; 4];

pub(super) const MATRIX: Marks = ["0", "0", "1", "1"];

/// From a terminal's palette of 256: the backgrounds of light and dark squares, and a colour for each [`Content`].
pub(super) const SQUARE_COLOURS: [u8; 2] = [223, 180];
const MARK_COLOURS: [u8; 4] = [137, 124, 16, 20];

/// How [`Format::Board`](crate::format::Format::Board) marks its squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// `Q` found, `G` given, `#` blocked, `.` open.
    #[default]
    Letters,
    /// Chess symbols.
    Symbols,
    /// Chess symbols on a chequered board, for a terminal with 256 colours.
    Colours,
}

impl Style {
    pub(super) fn marks(self) -> Marks {
        if self == Style::Letters { [".", "#", "Q", "G"] } else { ["·", "×", "♛", "♕"] }
    }
}

pub(super) fn write(
    out: &mut impl Write,
    board: &Board,
    solution: Option<&Solution>,
    marks: Marks,
    coloured: bool,
) -> io::Result<()> {
    let mut line = Vec::new();
    for row in 0..board.n() {
        line.clear();
        let found = solution.and_then(|solution| solution.column(row));
        for column in 0..board.n() {
            let content = match found {
                None if board.is_given(row, column) => Content::Given,
                Some(queen) if queen == column && board.is_given(row, column) => Content::Given,
                Some(queen) if queen == column => Content::Found,
                _ if board.is_blocked(row, column) => Content::Blocked,
                _ => Content::Open,
            };
            if coloured {
                write!(
                    line,
                    "\x1b[48;5;{};38;5;{}m",
                    SQUARE_COLOURS[(row ^ column) as usize % 2],
                    MARK_COLOURS[content as usize]
                )?;
            }
            line.extend(marks[content as usize].bytes().chain([b' ']));
        }
        // A coloured square is two characters wide, so its last space has to stay.
        if coloured {
            line.extend(b"\x1b[0m");
        } else {
            line.pop();
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
