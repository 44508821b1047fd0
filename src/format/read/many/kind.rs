//! Classifies one line of a text with many boards, by what the reader of a single board finds in it.

use crate::format::read::item::{Cell, GAP, Item};
use crate::format::read::lines::Lines;
use crate::format::read::names::{Name, Role};
use crate::format::read::numbers::counts_along;
use crate::format::read::options::Options;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    /// So many empty cells: a row of open squares, or what a spreadsheet makes of a blank line.
    Empty(usize),
    Comment,
    /// A title, or a heading such as `Board 2` that says that another board follows.
    Words {
        is_numbered: bool,
    },
    /// The base, or the size.
    Setting,
    /// One number.
    Lone,
    /// A board by itself: an object, a FEN, or a list of columns.
    Whole,
    /// Queens as squares, without a name.
    Squares,
    /// A list of columns, or a row of so many squares.
    Either {
        width: usize,
        has_column: bool,
    },
    /// Anything else, which needs the lines around it.
    Part,
}

impl Kind {
    pub fn of(options: Options, text: &[u8]) -> Kind {
        let line = text.trim_ascii();
        match line.first() {
            None if !text.contains(&b'\t') => return Kind::Blank,
            Some(b'{') => return Kind::Whole,
            _ if text.iter().all(|byte| b",;\t \"\n".contains(byte)) => {
                return Kind::Empty(1 + text.iter().filter(|byte| b",;\t".contains(byte)).count());
            }
            _ if line.contains(&b'.') && line.iter().all(|byte| b".QG#".contains(byte)) => return Kind::Part,
            _ => {}
        }
        let mut lines = Lines::new(Options { is_board: true, length: Some(text.len()), ..options }, text);
        let (Ok(Some(first)), Ok(second)) = (lines.next(), lines.next()) else { return Kind::Part };
        let is_queens = first.role.is_none_or(|role| role == Role::Queen);
        match (first.item, second) {
            (_, Some(_)) if line.starts_with(b"[") => Kind::Whole,
            (Item::Size(_) | Item::Base(_), None) => Kind::Setting,
            (Item::Words(_), Some(second)) if matches!(second.item, Item::Size(_) | Item::Base(_)) => Kind::Setting,
            (Item::Size(_) | Item::Base(_), Some(second)) if matches!(second.item, Item::Words(_)) => Kind::Setting,
            (_, Some(_)) => Kind::Part,
            (Item::Blank | Item::Comment(_) | Item::Ruler { .. }, _) => Kind::Comment,
            (Item::Words(words), _) if words.is_header || words.first_axis.is_some() => Kind::Part,
            (Item::Words(words), _) if matches!(words.name, Name::Squares(role, _) if role != Role::Queen) => {
                Kind::Part
            }
            (Item::Words(_), _) if is_spoilt_list(line) => Kind::Whole,
            (Item::Words(words), _) => Kind::Words { is_numbered: words.is_numbered },
            (Item::Grid(_), _) => Kind::Whole,
            (Item::Squares(_), _) if is_queens && !line.iter().any(|byte| b":=".contains(byte)) => Kind::Squares,
            (Item::Columns(columns), _) if columns.len() > 1 => Kind::Whole,
            (Item::Numbers(numbers) | Item::Columns(numbers), _) if numbers.len() == 1 => Kind::Lone,
            (Item::Numbers(numbers) | Item::Axis(_, numbers), _) if is_queens => {
                Kind::of_cells(&numbers.into_iter().map(Cell::Number).collect::<Vec<_>>())
            }
            (Item::Row(cells), _) => Kind::of_cells(&cells),
            _ => Kind::Part,
        }
    }

    fn of_cells(cells: &[Cell]) -> Kind {
        let is_gap = |cell: &Cell| matches!(cell, Cell::Empty | Cell::Mark('.' | '_' | '-' | '?'));
        if !cells.iter().all(|cell| is_gap(cell) || cell.number().is_some()) {
            return Kind::Part;
        }
        let is_column = |cell: &Cell| cell.number() > Some(1);
        // A row of a grid may have a label at either end, and a row of labels counts along.
        let inner = cells.get(1..cells.len() - 1).unwrap_or_default();
        if cells.contains(&Cell::Number(GAP)) || inner.iter().any(is_column) && !counts_along(cells.iter().copied()) {
            return Kind::Whole;
        }
        Kind::Either { width: cells.len(), has_column: cells.iter().any(is_column) }
    }

    /// Whether it says something of the boards below it, and is none.
    pub fn is_lead(self) -> bool {
        matches!(self, Kind::Comment | Kind::Words { .. } | Kind::Setting)
    }
}

/// A list with a word in it is a bad board. Taken for a title, it would move all results up by a line.
fn is_spoilt_list(line: &[u8]) -> bool {
    let cells = || line.split(|byte| b",;\t ".contains(byte)).filter(|cell| !cell.is_empty());
    let is_column = |cell: &&[u8]| *cell == b"-1" || *cell == b"_" || cell.iter().all(u8::is_ascii_digit);
    let columns = cells().filter(is_column).count();
    columns >= 3 && columns + 1 == cells().count()
}
