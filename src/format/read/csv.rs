//! The format `squares` as a table: a header such as `row,col`, and a square on each line.

use std::io::Read;
use std::rc::Rc;

use super::fault::{fault, quoted};
use super::item::{Entry, GAP, Heading, Item, RawSquare};
use super::names::{self, Axis, Name, Role};
use super::source::Source;
use super::token::number;
use crate::error::Result;
use crate::runtime::memory::push;

/// What a column of the table holds.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Coordinate(Axis),
    /// Running numbers, which are passed over.
    Index,
    /// What stands on the square.
    Kind,
    /// Text, which is passed over. A number here could mean anything.
    Remark,
}

pub struct Header(Vec<Content>);

fn cells(line: &str) -> Vec<&str> {
    let bare = line.trim_end_matches([',', ';', '\t', ' ']);
    let delimiter = [',', ';', '\t', '|'].into_iter().find(|&delimiter| bare.contains(delimiter));
    let mut is_quoted = false;
    let cells = delimiter.map_or(bare, |_| line).split(|c: char| {
        is_quoted ^= c == '"';
        !is_quoted && c == delimiter.unwrap_or(' ')
    });
    cells.map(|cell| cell.trim_matches([' ', '"'])).filter(|cell| delimiter.is_some() || !cell.is_empty()).collect()
}

/// Reads the next line if it is a header, and tells whether it was.
pub fn read_header<R: Read>(source: &mut Source<R>, header: &mut Option<Header>, out: &mut Vec<Entry>) -> Result<bool> {
    let at = source.line;
    let (head, _) = source.head()?;
    if head.iter().any(|byte| b"[{(=".contains(byte)) {
        return Ok(false);
    }
    let text = String::from_utf8_lossy(head).replace("Unnamed: 0", "");
    if text.contains(|c: char| c.is_ascii_digit() || "#$%/:".contains(c)) || !text.contains([',', ';', '\t', '|']) {
        return Ok(false);
    }
    let content = |cell: &&str| match (names::coordinate(cell), Name::of(cell)) {
        (Some(axis), _) | (_, Name::Axis(axis, None | Some(Role::Queen))) => Content::Coordinate(axis),
        (_, Name::Neutral | Name::Squares(Role::Queen, _)) => Content::Index,
        _ if names::is_among(&cell.to_lowercase(), "kind type piece state value content mark") => Content::Kind,
        _ => Content::Remark,
    };
    let found = Header(cells(&text).iter().map(content).collect());
    let is_once = |axis| found.0.iter().filter(|&&content| content == Content::Coordinate(axis)).count() == 1;
    if !is_once(Axis::Row) || !is_once(Axis::Column) || names::mentioned(&text) == Some(Role::Blocked) {
        return Ok(false);
    }
    *header = Some(found);
    let quoted = quoted(&source.rest_of_line()?);
    push(out, Entry::new(at, Item::Words(Rc::new(Heading { quoted, is_header: true, ..Heading::default() }))))?;
    Ok(true)
}

impl Header {
    /// For a heading in words, such as `Queens (column, row):`.
    pub fn of_pairs(first: Axis) -> Self {
        Header([first, if first == Axis::Row { Axis::Column } else { Axis::Row }].map(Content::Coordinate).into())
    }

    pub fn is_column_first(&self) -> bool {
        self.0.iter().find(|content| matches!(content, Content::Coordinate(_)))
            == Some(&Content::Coordinate(Axis::Column))
    }

    /// The quick way through the usual row: two numbers, under a header of two names.
    fn plain_pair(&self, line: &[u8]) -> Option<RawSquare> {
        let comma = line.iter().position(|&byte| byte == b',').filter(|_| self.0.len() == 2)?;
        let number = |digits: &[u8]| {
            let is_plain = (1..10).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
            is_plain.then(|| digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
        };
        let (first, second) = (number(&line[..comma])?, number(&line[comma + 1..])?);
        Some(if self.is_column_first() { RawSquare::Pair(second, first) } else { RawSquare::Pair(first, second) })
    }

    /// Reads the next line if it is a row of the table, and tells whether it was.
    pub fn read_row<R: Read>(&self, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
        let at = source.line;
        let (head, true) = source.head()? else { return Ok(false) };
        if let Some(square) = self.plain_pair(head) {
            let length = head.len();
            source.skip_line(length);
            return push(out, Entry::new(at, Item::Squares(vec![(at, square)]))).map(|()| true);
        }
        let text = String::from_utf8_lossy(head);
        let cells = cells(&text);
        let numbers = cells.iter().filter_map(|cell| number(cell)).count();
        // pandas and R print an index without a name above it.
        let index = (self.0.len() == 2 && numbers == 3).then_some(Content::Index);
        let contents = index.iter().chain(&self.0).copied().chain(std::iter::repeat(Content::Remark));
        let cells: Vec<(Content, &str)> = contents.zip(cells).collect();
        let coordinate = |axis| number(cells.iter().find(|cell| cell.0 == Content::Coordinate(axis))?.1);
        let entry = match coordinate(Axis::Row).zip(coordinate(Axis::Column)).filter(|_| numbers <= self.0.len().max(3))
        {
            Some((row, column)) => {
                Entry::named(at, kind(at, &cells)?, Item::Squares(vec![(at, RawSquare::Pair(row, column))]))
            }
            None if cells.iter().all(|(_, cell)| ["", "-"].contains(cell)) => Entry::new(at, Item::Blank),
            None if (self.0.len() > 2 || cells.len() <= 2)
                && numbers > 0
                && text.contains([',', ';', '\t'])
                && !text.contains(['%', '$', ':'])
                && !text.contains("//") =>
            {
                return fault(
                    at,
                    "this row lacks its row or its column, or has more than the three numbers of its table",
                );
            }
            None => return Ok(false),
        };
        source.rest_of_line()?;
        push(out, entry).map(|()| true)
    }
}

/// What the other cells of a row call its square.
fn kind(at: u64, cells: &[(Content, &str)]) -> Result<Name> {
    let mut kind = Name::Neutral;
    for &(content, cell) in cells.iter().filter(|cell| !cell.1.is_empty() && !matches!(cell.0, Content::Coordinate(_)))
    {
        match (content, Name::of(cell)) {
            _ if cell.starts_with('#') && cell.ends_with(['!', '?', 'A']) => {
                return fault(at, format!("{} is a spreadsheet's error, where a number should be", quoted(cell)));
            }
            (_, name @ (Name::Squares(..) | Name::Answer)) => kind = name,
            (Content::Index, _) => {}
            (Content::Remark, _)
                if number(cell).is_none_or(|it| it == GAP) && names::mentioned(cell) != Some(Role::Blocked) => {}
            _ => {
                return fault(
                    at,
                    format!(
                        "{} may say what stands on this square: write `queen` or `blocked`, or leave it out",
                        quoted(cell)
                    ),
                );
            }
        }
    }
    Ok(kind)
}
