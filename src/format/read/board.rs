//! Reads one board, and refuses data whose meaning the text leaves open: queens or blocked squares, one board or two.

use super::draft::Draft;
use super::entries::Entries;
use super::entry::{Entry, Grid, Item, RawSquare};
use super::fault::fault;
use super::names::Name;
use super::options::Options;
use super::source::Text;
use super::title::Title;
use crate::board::Board;
use crate::board::square::Base;
use crate::board::violation::Violation;
use crate::error::Result;

/// A board, and how its text was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// The base from which its rows and columns were counted, if it has any as numbers.
    pub base: Option<Base>,
    /// The lines of its title and its comments.
    pub passed_over: u64,
}

pub fn read(options: Options, source: &mut Text) -> Result<Reading> {
    let mut entries = Entries::new(Options { is_board: true, ..options });
    let mut draft = Draft::default();
    while let Some(entry) = entries.next(source)? {
        check_meaning(&entries.options, &draft, &entry)?;
        draft.add(entry)?;
    }
    draft.highest_index = entries.parser.highest_index;
    draft.size = draft.size.or(draft.highest_index);
    if draft.line.is_none() && draft.size.is_none() {
        return entries.nothing("board");
    }
    // Queens without a name are one list if they are on one line, or one a line. Otherwise they may be several boards.
    let queens = draft.lists.iter().find(|list| list.0.is_none()).map_or(&[][..], |list| &list.1);
    let step = |pair: &[RawSquare]| pair[1].line - pair[0].line;
    let second = queens.windows(2).find(|pair| step(pair) > 1 || step(pair) != step(queens)).map(|pair| pair[1].line);
    let (board, base) = draft.finish(&options)?;
    if let Some(line) = second.filter(|_| matches!(board.clash(), Some(Violation::Attack(..)))) {
        return fault(line.into(), "a second board may start here, since the queens clash: write them as one list");
    }
    let has_none_blocked = board.blocked().len() + board.blocked_diagonals().len() == 0;
    if let Some(Title { line, .. }) = entries.options.title.filter(|title| has_none_blocked && title.speaks_of_blocked)
    {
        return fault(line, "this title speaks of blocked squares, but the board has none: list them after `blocked:`");
    }
    Ok(Reading { board, base, passed_over: entries.passed_over })
}

fn check_meaning(options: &Options, draft: &Draft, entry: &Entry) -> Result<()> {
    let line = entry.line;
    let is_in_doubt = match entry.name {
        None if draft.lists.iter().any(|list| list.0.is_some_and(Name::is_blocked)) => true,
        None | Some(Name::Answer) => options.title.is_some() || options.has_telling_remark,
        _ => false,
    };
    match (&entry.item, entry.name) {
        (Item::Columns(_) | Item::Grid(_), Some(name)) if name.is_blocked() || name == Name::Init => {
            fault(line, "this name takes squares, such as b4 or [[1, 2], [3, 4]], and no columns or grid")
        }
        (_, Some(Name::Variable)) => fault(line, "a letter does not say what this is: call it `queens` or `blocked`"),
        (Item::Columns(all), None) if all.len() > 8 && all.iter().all(|&bit| bit <= 1) && all.contains(&1) => {
            fault(line, "this could be a matrix on one line: write a line for each row, or call it `columns`")
        }
        (Item::Squares(_) | Item::Grid(Grid { is_matrix: true, .. }), _) if is_in_doubt => {
            let advice = "write `queens:` above them, or list them under `blocked:`";
            fault(line, format!("after the text above, these could be queens or blocked squares: {advice}"))
        }
        _ => Ok(()),
    }
}
