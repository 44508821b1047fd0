//! The format `fen`, Forsyth-Edwards notation: the rows from the top, with a number for each run of open squares.
//! For example, `1Q2/3Q/Q3/2Q1 w - -`.

use super::entry::Grid;
use super::fault::{fault, quoted};
use super::words::bare;
use crate::board::square::Square;
use crate::error::Result;
use crate::runtime::memory::push;

/// The rows of the position, if the line is one, alone or in PGN's tag.
pub fn position(text: &str) -> Option<&str> {
    let mut fields = bare(text).trim_start_matches("[FEN \"").trim_end_matches("\"]").split_whitespace();
    let rows = fields.next()?;
    let n = rows.split('/').count();
    // Without a queen, only its size tells a position from a date.
    let is_position = n > 2 && (rows.contains(['Q', 'q']) || rows.split('/').all(|row| row.parse() == Ok(n)));
    let is_state = |field: &str| field.chars().all(|c| "wWbBKQkq-".contains(c)) || field.parse::<u32>().is_ok();
    let is_plain = || rows.chars().all(|c| c.is_ascii_alphanumeric() || c == '/');
    (is_position && is_plain() && fields.clone().count() <= 5 && fields.all(is_state)).then_some(rows)
}

pub fn parse(line: u64, text: &str) -> Result<Option<Grid>> {
    let Some(rows) = position(text) else { return Ok(None) };
    let mut grid = Grid { n: rows.split('/').count() as u32, ..Grid::default() };
    for (row, text) in (0..).zip(rows.split('/')) {
        let mut width = 0u32;
        for (at, open) in text.split(['Q', 'q']).enumerate() {
            if at > 0 {
                push(&mut grid.queens, Square::new(row, width))?;
            }
            let open = if open.is_empty() { 0 } else { open.parse().unwrap_or(u32::MAX) };
            width = width.saturating_add(u32::from(at > 0)).saturating_add(open);
        }
        if width != grid.n {
            return fault(
                line,
                format!("the row {} of this FEN is not {} queens and open squares", quoted(text), grid.n),
            );
        }
    }
    Ok(Some(grid))
}
