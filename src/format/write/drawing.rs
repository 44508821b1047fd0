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

pub(super) fn size(board: &Board, solution: Option<&Solution>) -> u32 {
    solution.map_or(board.n(), Solution::n)
}

/// The columns of the queens to draw in `row`, from the left.
pub(super) fn queens_in(row: u32, board: &Board, solution: Option<&Solution>) -> impl Iterator<Item = u32> {
    let given = (0..if solution.is_none() { board.n() } else { 0 }).filter(move |&column| board.is_given(row, column));
    solution.and_then(|solution| solution.column(row)).into_iter().chain(given)
}

pub(super) fn write(
    out: &mut impl Write,
    board: &Board,
    solution: Option<&Solution>,
    marks: Marks,
    coloured: bool,
) -> io::Result<()> {
    let mut line = Vec::new();
    for row in 0..size(board, solution) {
        line.clear();
        let mut queens = queens_in(row, board, solution).peekable();
        for column in 0..size(board, solution) {
            let content = match queens.next_if_eq(&column) {
                Some(_) if board.is_given(row, column) => Content::Given,
                Some(_) => Content::Found,
                None if board.is_blocked(row, column) => Content::Blocked,
                None => Content::Open,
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
