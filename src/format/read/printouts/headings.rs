//! Keeps track of headings, such as `Blocked:`. A heading says what the data below it means, up to the next heading.
//! Data below an unknown heading is marked as doubtful.

use std::rc::Rc;

use super::shapes;
use crate::error::Result;
use crate::format::read::fault::fault;
use crate::format::read::item::{Aside, Entry, Heading, Item, Pause};
use crate::format::read::names::{Name, Role};
use crate::runtime::memory::push;

#[derive(Default)]
pub struct Headings {
    /// The name of the heading, if it gives a role.
    name: Name,
    doubt: Option<Rc<Heading>>,
    /// Whether no data has come since the heading.
    is_fresh: bool,
    /// What words have said of the board, each with its line and its text.
    pub asides: Vec<(u64, Rc<Heading>, Aside)>,
    /// Whether a size, and whether a square, a list or a row, has come.
    has_size: bool,
    has_data: bool,
    /// Whether a heading such as `Board 2` has come after data.
    pub is_next_board: bool,
    /// The lines of words and comments, and the first line of words.
    pub passed_over: u64,
    pub first_words: Option<(u64, Rc<Heading>)>,
}

impl Headings {
    /// Takes in an entry without data, and returns the pause that it makes. Any other it marks with its heading.
    pub fn pass(&mut self, entry: &mut Entry, is_board: bool) -> Result<Option<Pause>> {
        if let (true, Item::Words(heading) | Item::Asides(heading)) = (is_board, &entry.item) {
            heading
                .asides
                .iter()
                .try_for_each(|&aside| push(&mut self.asides, (entry.line, heading.clone(), aside)))?;
        }
        match &entry.item {
            Item::Asides(_) => return Ok(Some(Pause::None)),
            Item::Words(heading)
                if heading.has_data && (self.has_data || self.first_words.as_ref().is_some_and(|it| it.1.has_data)) =>
            {
                return shapes::refuse(entry.line, heading.quoted.trim_matches('`'));
            }
            Item::Blank => return Ok(Some(Pause::Blank)),
            Item::Comment(role) => {
                self.passed_over += 1;
                // `# walls` may be meant as a heading.
                if is_board
                    && role.is_some_and(|role| (role == Role::Blocked) != (self.name.role() == Some(Role::Blocked)))
                {
                    self.doubt = Some(unknown(format!("the comment on line {}", entry.line)));
                }
                return Ok(Some(Pause::Blank));
            }
            Item::Words(heading) => {
                self.first_words.get_or_insert_with(|| (entry.line, heading.clone()));
                self.read(heading, is_board);
                return Ok(Some(Pause::Words));
            }
            Item::Size(_) => {
                self.has_size = true;
                self.doubt = None;
            }
            Item::End | Item::Base(_) | Item::DiagonalCount(_) => {}
            _ => self.mark(entry, is_board),
        }
        Ok(None)
    }

    /// The error for a text that lacks `what`.
    pub fn nothing<T>(&self, what: &str) -> Result<T> {
        match &self.first_words {
            Some((line, words)) => {
                fault(*line, format!("the input holds no {what}, only words such as {}", words.quoted))
            }
            None => fault(1, format!("the input holds no {what}")),
        }
    }

    fn read(&mut self, heading: &Rc<Heading>, is_board: bool) {
        let is_on_top = !self.has_size && !self.has_data && self.name.role().is_none();
        let has_axes = heading.is_header || heading.first_axis.is_some();
        self.is_next_board |= self.has_data
            && heading.is_numbered
            && matches!(heading.name, Name::Answer | Name::Phrase)
            && !heading.quoted.contains([':', '=']) | heading.is_firm;
        self.passed_over += u64::from(!matches!(heading.name, Name::Squares(..)) || heading.is_title);
        match heading.name {
            // `3 blocked squares` and `Holes: 3` may be a summary.
            Name::Squares(Role::Blocked, _) if !heading.is_firm && heading.quoted.contains(char::is_numeric) => {
                self.doubt = Some(heading.clone())
            }
            // Only a plain heading for queens ends the blocked squares of a board.
            name if is_board
                && self.name.role() == Some(Role::Blocked)
                && !has_axes
                && (heading.is_title || !matches!(name, Name::Squares(..))) =>
            {
                self.doubt = Some(heading.clone())
            }
            Name::Neutral | Name::Axis(_, None) if has_axes || !is_board => {}
            name if name.admits(is_board, true) && name.role().is_some() => {
                self.name = name;
                self.doubt = None;
                self.is_fresh = true;
            }
            _ if is_on_top && heading.is_title => {}
            _ => self.doubt = Some(heading.clone()),
        }
    }

    fn mark(&mut self, entry: &mut Entry, is_board: bool) {
        let is_lone = matches!(&entry.item, Item::Numbers(numbers) if numbers.len() == 1);
        match entry.role {
            // What follows `blocked: a1` without a name could be more of the same.
            Some(role) => {
                let is_unclear = is_board && role == Role::Blocked && self.name.role() != Some(role);
                self.doubt =
                    is_unclear.then(|| unknown(format!("what follows the blocked squares of line {}", entry.line)));
                self.name = if self.name.role() == Some(role) { self.name } else { Name::Neutral };
            }
            None => {
                *entry = Entry {
                    doubt: self.doubt.clone(),
                    opens: entry.opens || self.is_fresh,
                    ..Entry::named(entry.line, self.name, entry.take())
                }
            }
        }
        if is_lone {
            self.has_size = true;
            self.doubt = None;
        } else {
            self.has_data = true;
            self.is_fresh = false;
        }
    }
}

fn unknown(quoted: String) -> Rc<Heading> {
    Rc::new(Heading { name: Name::Unknown, quoted, ..Heading::default() })
}
