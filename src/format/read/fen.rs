//! The format `fen`, Forsyth-Edwards notation: the rows from the top, with a number for each run of open squares.
//! For example, `1Q2/3Q/Q3/2Q1 w - -`.

use super::fault::{fault, quoted};
use super::item::{Grid, Item};
use super::token::{Claim, Line};
use crate::board::square::Square;
use crate::runtime::memory::push;

/// Whether `text` is the rows of a position. Without a piece, only its size tells it from a date or a list.
pub fn is_position(text: &str) -> bool {
    let rows = || text.split('/');
    let n = rows().count();
    n > 2
        && rows().all(|row| !row.is_empty() && row.chars().all(|c| c.is_ascii_digit() || "QKRBNPqkrbnp".contains(c)))
        && (text.contains(['Q', 'q']) || rows().all(|row| row.parse() == Ok(n)))
}

pub fn claim(line: &Line) -> Claim {
    let text = line.text.trim().trim_start_matches("[FEN").trim_start_matches("fen ").trim_end_matches([']', ';', ',']);
    let mut fields = text.split_whitespace();
    let Some(position) = fields.next().filter(|position| is_position(position)) else { return Ok(None) };
    let is_state = |field: &str| field.chars().all(|c| "wbKQkq-".contains(c)) || field.parse::<u32>().is_ok();
    if !matches!(fields.next(), None | Some("w" | "b")) || fields.clone().count() > 4 || !fields.all(is_state) {
        return Ok(None);
    }
    let mut grid = Grid { n: position.split('/').count() as u32, ..Grid::default() };
    for (row, text) in (0..).zip(position.split('/')) {
        let mut width = 0u32;
        for (at, open) in text.split(['Q', 'q']).enumerate() {
            if at > 0 {
                push(&mut grid.queens, Square::new(row, width))?;
            }
            let Ok(open) = (if open.is_empty() { Ok(0) } else { open.parse() }) else {
                return fault(
                    line.at,
                    format!("the row {} of this FEN may hold only queens and numbers", quoted(text)),
                );
            };
            width = width.saturating_add(u32::from(at > 0)).saturating_add(open);
        }
        if width != grid.n {
            return fault(line.at, format!("the row {} of this FEN does not have {} squares", quoted(text), grid.n));
        }
    }
    line.holds(Item::Grid(grid))
}
