//! Sizes and squares as they are typed on a command line.

use super::fault::quoted;
use super::squares;
use super::words::decimal;
use crate::board::square::{Base, Square};
use crate::error::{Error, ErrorKind, Result};

/// Reads N, written as `1000000`, `1_000_000`, `1e6` or `2.5e6`.
///
/// # Errors
/// `Argument` unless the text is exactly a whole number from 1 to 4,294,967,295.
pub fn parse_size(text: &str) -> Result<u32> {
    parse_whole(text).ok().filter(|&n| n > 0).ok_or_else(|| {
        Error::argument(format!("{} is not a board size: N is a whole number from 1 to 4,294,967,295", quoted(text)))
    })
}

/// Reads any whole number from 0, in the forms that [`parse_size`] takes.
///
/// # Errors
/// `Argument` unless the text is exactly a whole number that fits `T`.
pub fn parse_whole<T: TryFrom<u128>>(text: &str) -> Result<T> {
    let number = decimal(text.trim()).ok_or("is not a whole number, such as 12, 100_000 or 1e5");
    let number = number.and_then(|number| number.try_into().map_err(|_| "is too large"));
    number.map_err(|why| Error::argument(format!("{} {why}", quoted(text))))
}

/// Reads a square of an `n` x `n` board: `row,column` counted from `base`, or a chess square such as `b4`.
///
/// Rank 1 is at the bottom, and the files after `z` are `aa`, `ab` and so on.
///
/// # Errors
/// If the text is not one square, or the square is off the board.
pub fn parse_square(text: &str, n: u32, base: Base) -> Result<Square> {
    let [square] = parse_squares(text, n, base)?[..] else { return Err(not_a_square(text)) };
    Ok(square)
}

/// Reads one square as [`parse_square`] does, or several, as in `a1,b5` or `0,1 2,3`.
///
/// # Errors
/// As [`parse_square`].
pub fn parse_squares(text: &str, n: u32, base: Base) -> Result<Vec<Square>> {
    let squares = squares::parse(0, text)?.ok_or_else(|| not_a_square(text))?;
    let located = squares.into_iter().map(|raw| raw.on_board(n, base).ok_or(raw));
    located.collect::<Result<_, _>>().map_err(|raw| {
        let (kind, lines, first, last) = match raw.is_chess {
            true => (ErrorKind::OffBoard, "ranks", 1, n.into()),
            false => (ErrorKind::OffBoardFromBase, "rows and columns", base as u32, base.number(n.saturating_sub(1))),
        };
        Error::new(
            kind,
            format!("the square `{raw}` is off the {n} x {n} board, whose {lines} run from {first} to {last}"),
        )
    })
}

fn not_a_square(text: &str) -> Error {
    let advice = "write row,column, such as 4,1, or a chess square, such as b4";
    Error::argument(format!("{} is not a square: {advice}", quoted(text)))
}
