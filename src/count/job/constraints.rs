//! A board's constraints as one line of text. A journal's header has its hash, and its notes the text itself.

use std::fmt::Write;

use crate::board::{Board, Diagonal};

/// Frozen: stored headers hold the hash of this text.
pub(super) fn text(board: &Board) -> String {
    let mut text = String::new();
    let _ = board.queens().try_for_each(|queen| write!(text, "q{},{};", queen.row, queen.column));
    let _ = board.blocked().try_for_each(|square| write!(text, "b{},{};", square.row, square.column));
    let _ = board.blocked_diagonals().try_for_each(|diagonal| match diagonal {
        Diagonal::Rising(index) => write!(text, "r{index};"),
        Diagonal::Falling(index) => write!(text, "f{index};"),
    });
    text
}

/// The 128-bit FNV-1a hash.
pub(super) fn digest(text: &str) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = 1 << 88 | 0x13b;
    text.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}

/// The board that [`text`] wrote, or `None` if the text is not of that form.
pub(super) fn board(n: u32, text: &str) -> Option<Board> {
    text.split_terminator(';').try_fold(Board::new(n).ok()?, |board, item| {
        let (kind, numbers) = item.split_at_checked(1)?;
        match (kind, numbers.split_once(',')) {
            ("q", Some((row, column))) => board.with_queen(row.parse().ok()?, column.parse().ok()?).ok(),
            ("b", Some((row, column))) => board.with_blocked(row.parse().ok()?, column.parse().ok()?).ok(),
            ("r", None) => board.with_blocked_diagonal(Diagonal::Rising(numbers.parse().ok()?)).ok(),
            ("f", None) => board.with_blocked_diagonal(Diagonal::Falling(numbers.parse().ok()?)).ok(),
            _ => None,
        }
    })
}
