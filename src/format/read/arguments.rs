//! Sizes and squares as they are typed on a command line.

use super::fault::quoted;
use crate::board::square::{Base, Square};
use crate::error::{Error, ErrorKind, Fault, Result};

/// Reads N, written as `1000000`, `1_000_000`, `1e6` or `2.5e6`.
///
/// # Errors
/// [`Error::Argument`] unless the text is exactly a whole number from 1 to 4,294,967,295.
pub fn parse_size(text: &str) -> Result<u32> {
    whole_number(text.trim()).filter(|&n| n > 0).ok_or_else(|| {
        Error::Argument(format!("{} is not a board size: N is a whole number from 1 to 4,294,967,295", quoted(text)))
    })
}

/// Reads any whole number from 0, in the forms that [`parse_size`] takes.
///
/// # Errors
/// [`Error::Argument`] unless the text is exactly a whole number that fits `T`.
pub fn parse_whole<T: TryFrom<u128>>(text: &str) -> Result<T> {
    let number = decimal(text.trim()).ok_or("is not a whole number, such as 12, 100_000 or 1e5");
    let number = number.and_then(|number| number.try_into().map_err(|_| "is too large"));
    number.map_err(|why| Error::Argument(format!("{} {why}", quoted(text))))
}

/// Reads a square of an `n` x `n` board: `row,column` counted from `base`, or a chess square such as `b4`.
///
/// Rank 1 is at the bottom, and the files after `z` are `aa`, `ab` and so on.
///
/// # Errors
/// [`Error::Argument`] if the text is not a square, or the square is off the board.
pub fn parse_square(text: &str, n: u32, base: Base) -> Result<Square> {
    let bare = text.trim_matches(|c: char| c.is_whitespace() || "()[]".contains(c));
    let index = |part: &str| part.trim().parse::<i128>().ok().map(|number| number.saturating_sub(base as i128));
    let on_board = |row: i128, column: i128| match (u32::try_from(row), u32::try_from(column)) {
        (Ok(row), Ok(column)) if row.max(column) < n => Some(Square::new(row, column)),
        _ => None,
    };
    let off_board = format!("the square {} is off the {n} x {n} board", quoted(text));
    if let Some((file, rank)) = chess_square(bare) {
        on_board(i128::from(n) - i128::from(rank), i128::from(file))
            .ok_or_else(|| Error::Argument(format!("{off_board}, whose ranks run from 1 to {n}")))
    } else if let Some((Some(row), Some(column))) = bare.split_once(',').map(|(a, b)| (index(a), index(b))) {
        let (first, last) = (base.number(0), base.number(n.saturating_sub(1)));
        let detail = format!("{off_board}, whose rows and columns run from {first} to {last}");
        on_board(row, column).ok_or_else(|| Fault::new(ErrorKind::OffBoardFromBase, detail).of_argument())
    } else {
        let hint = "write row,column, such as 4,1, or a chess square, such as b4";
        Err(Error::Argument(format!("{} is not a square: {hint}", quoted(text))))
    }
}

/// Reads one square as [`parse_square`] does, or several, as in `a1,b5` or `0,1 2,3`.
///
/// # Errors
/// As [`parse_square`].
pub fn parse_squares(text: &str, n: u32, base: Base) -> Result<Vec<Square>> {
    let is_chess = text.contains(|c: char| c.is_ascii_alphabetic());
    let joined = text.replace(", ", ",").replace(" ,", ",").replace("),", ") ").replace("],", "] ");
    let parts = joined.split(|c| c == ' ' || c == ';' || c == ',' && is_chess).filter(|part| !part.is_empty());
    let squares: Result<Vec<Square>> = parts.map(|part| parse_square(part, n, base)).collect();
    match (parse_square(text, n, base), squares) {
        (Err(_), Ok(squares)) if !squares.is_empty() => Ok(squares),
        (Err(_), Err(error)) if error.to_string().contains("is off the") => Err(error),
        (one, _) => one.map(|square| vec![square]),
    }
}

/// The file, from 0, and the rank, as written, of a chess square.
pub fn chess_square(text: &str) -> Option<(u32, u32)> {
    let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let file = letters.bytes().try_fold(0u32, |file, letter| {
        file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
    })?;
    Some((file.checked_sub(1)?, digits.parse().ok().filter(|_| !digits.starts_with('+'))?))
}

/// The value of a decimal number, if it is whole and fits. No float is involved, so nothing is rounded.
pub fn whole_number(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| decimal(text)?.try_into().ok())
}

fn decimal(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    if !text.starts_with(|c: char| c.is_ascii_digit()) || text.ends_with('_') {
        return None;
    }
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.replace('_', "") + fraction;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let zeros = i64::from(exponent) + (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(zeros.try_into().ok()?)?)
}
