//! Goes through a text line by line. It takes the title, settings, names and comments, and gives data to the parser.

use super::columns::{self, Ruler};
use super::detect::{self, Kind};
use super::entry::{Entry, Item};
use super::fault::{fault, quoted, unknown_name};
use super::joiner::Part;
use super::line::{Lead, Line, name_of_value};
use super::names::{Name, speaks_of_blocked};
use super::options::InputFormat::{self, Auto, Columns, Csplib, Grid, Json, Sat, Squares};
use super::options::Options;
use super::parser::Parser;
use super::source::{Text, WINDOW, lossy};
use super::words::bare;
use super::{json, row};
use crate::error::Result;

/// What `solve --each` prints for a board without a solution, and what Prolog prints after its last answer.
const NO_SOLUTION: [&str; 5] = ["none", "gave-up", "error", "false.", "no"];

#[derive(Default)]
pub struct Entries {
    pub options: Options,
    pub parser: Parser,
    /// The title with its line, and the line of the latest comment that speaks of blocked squares.
    pub title: Option<(u64, String)>,
    pub blocked_remark: Option<u64>,
    pub passed_over: u64,
    heading: Option<Name>,
    labels: u32,
    has_text: bool,
}

impl Entries {
    pub fn new(options: Options) -> Self {
        let mut entries = Entries { options, ..Entries::default() };
        entries.parser.joiner.size = options.size.or(options.model_size);
        entries
    }

    pub fn next(&mut self, source: &mut Text) -> Result<Option<Entry>> {
        while self.parser.joiner.ready.is_empty() {
            match (source.peek()?, self.options.picked) {
                (None, _) => return self.close().map(|()| self.parser.joiner.ready.pop_front()),
                // A long input is little but objects, which need none of the tests for a line.
                (Some(b'{'), Some(Json)) => self.read_data(source, "{", None, Json)?,
                _ => self.read_line(source)?,
            }
        }
        Ok(self.parser.joiner.ready.pop_front())
    }

    /// The error for a text that has no `what`.
    pub fn nothing<T>(&self, what: &str) -> Result<T> {
        let title = self.title.as_ref().map(|(_, title)| format!(", only the words {}", quoted(title)));
        fault(1, format!("the input holds no {what}{}", title.unwrap_or_default()))
    }

    /// Ends the data of a label, or of the whole text.
    fn close(&mut self) -> Result<()> {
        match self.parser.promise {
            Some(line) => fault(line, "this announces data, but none follows"),
            None => self.parser.joiner.close(&self.options),
        }
    }

    fn read_line(&mut self, source: &mut Text) -> Result<()> {
        let head = source.head()?.into_owned();
        match Line::of(&self.options, &head) {
            Line::Comment => {
                self.passed_over += 1;
                self.blocked_remark = speaks_of_blocked(&head).then_some(source.line).or(self.blocked_remark);
                source.rest_of_line().map(drop)
            }
            Line::Blank => source.rest_of_line().and_then(|_| self.parser.joiner.pause(&self.options)),
            Line::Rule => self.read_rule(source, &head),
            Line::Text(lead) => self.read_text(source, &head, lead).map(|()| self.has_text = true),
        }
    }

    /// A rule may be a row of a grid, and `_ _ _ _` a list of gaps. The first line of data tells, even from below.
    fn read_rule(&mut self, source: &mut Text, text: &str) -> Result<()> {
        let line = source.line;
        if self.options.picked.is_none()
            && let Kind::Data(format @ (Grid | Columns)) = self.look_ahead(source, None)?
        {
            self.options.picked = Some(format);
        }
        if self.options.picked == Some(Columns) && columns::is_list(text) {
            return self.read_data(source, text, None, Columns);
        }
        source.rest_of_line()?;
        let Entries { options, parser: Parser { joiner, .. }, .. } = self;
        if options.picked == Some(Grid) && options.is_board {
            joiner.open(options, line, self.heading, Part::Row)?.rows.add_rule(
                options,
                line,
                row::parse(options, text)?,
            )
        } else {
            joiner.pause(options)
        }
    }

    /// The kind of `text`, which ends the next line, or else of the first line below that holds anything.
    fn look_ahead(&self, source: &mut Text, text: Option<&str>) -> Result<Kind> {
        let window = lossy(source.window()?);
        let mut below = window.lines().skip(1).filter(|text| matches!(Line::of(&self.options, text), Line::Text(_)));
        let Some(text) = text.or_else(|| below.next()) else { return Ok(Kind::Data(Grid)) };
        Ok(detect::kind(&self.options, text, below.next().or((window.len() >= WINDOW).then_some(""))))
    }

    fn read_text(&mut self, source: &mut Text, head: &str, mut lead: Lead) -> Result<()> {
        let line = source.line;
        let options = self.options;
        // clingo numbers its answers as in `Answer: 1`.
        if lead.name == Some(Name::Answer) && bare(&head[lead.length..]).parse() == Ok(self.labels + 1) {
            lead = Lead { name: None, is_label: true, is_heading: true, ..lead };
        }
        if let Some(name) = lead.name.filter(|name| name.is_setting() && options.format != Json) {
            source.skip(lead.length);
            let value = source.until(|text| text.iter().position(|byte| b";,\n".contains(byte)))?;
            let item = json::setting(line, name, bare(&value).trim_end_matches([':', '.']))?;
            source.end_statement()?;
            return self.parser.joiner.add(&options, Entry { line, name: None, item });
        } else if lead != Lead::default() && !matches!(options.format, Auto | Csplib | Squares) {
            return self.stranger(line, head);
        } else if lead.is_label {
            self.close()?;
            if options.is_board && self.labels > 0 {
                self.parser.joiner.add(&options, Entry { line, name: None, item: Item::End })?;
            }
            self.labels += 1;
            self.parser.promise = Some(line);
        } else if lead.name.is_some_and(|name| name != Name::Queen) {
            self.parser.joiner.close(&options)?;
        } else if !options.is_board && NO_SOLUTION.contains(&head.trim()) {
            source.rest_of_line()?;
            return self.parser.joiner.add(&options, Entry { line, name: None, item: Item::NoSolution });
        }
        if lead.is_label || lead.name.is_some() {
            self.heading = lead.name.filter(|_| lead.is_heading);
            self.parser.table = None;
        }
        if lead.is_heading { source.rest_of_line().map(drop) } else { self.read_after_lead(source, head, lead) }
    }

    fn read_after_lead(&mut self, source: &mut Text, head: &str, lead: Lead) -> Result<()> {
        let line = source.line;
        let text = &head[lead.length..];
        // Under a name, squares may be in brackets or not.
        let is_free = |format| lead.name.is_some() && matches!(format, Squares | Json);
        let kind = match self.options.picked.filter(|&picked| !is_free(picked) && line >= self.options.first_line) {
            Some(picked) if picked == Sat || detect::lone(text, None).is_none() => Kind::Data(picked),
            Some(Grid) if !text.contains(|c| c > '1') => Kind::Data(Grid),
            _ => self.look_ahead(source, Some(text))?,
        };
        match kind {
            Kind::Data(own) => {
                let picked = *self.options.picked.get_or_insert(own);
                source.skip(lead.length);
                return self.read_data(
                    source,
                    text,
                    lead.name,
                    if is_free(own) && is_free(picked) { own } else { picked },
                );
            }
            Kind::Lone(number) if lead == Lead::default() && !self.heading.is_some_and(Name::is_constraint) => {
                let is_read = self.parser.read_lone(&mut self.options, source, self.heading, number)?;
                return if is_read { Ok(()) } else { self.stranger(line, head) };
            }
            Kind::Header(Ruler { is_numbers: true, .. }) => {
                return fault(
                    line,
                    "this could be a header or a list of columns: start it with `#`, or name the format",
                );
            }
            Kind::Header(header) if lead == Lead::default() => self.parser.header = Some(header),
            Kind::Title if !self.has_text && lead == Lead::default() && head.len() < WINDOW => {
                self.title = Some((line, head.into()));
                self.passed_over += 1;
            }
            _ => return self.stranger(line, head),
        }
        source.rest_of_line().map(drop)
    }

    fn read_data(&mut self, source: &mut Text, text: &str, name: Option<Name>, format: InputFormat) -> Result<()> {
        let line = source.line;
        let is_read = self.parser.read(&self.options, source, text, name.or(self.heading), format)?;
        if is_read { Ok(()) } else { self.stranger(line, text) }
    }

    /// The error for a line that is not in the format of its input.
    fn stranger<T>(&self, line: u64, text: &str) -> Result<T> {
        if let Some(name) = name_of_value(text).filter(|name| Name::of(name).is_none()) {
            return unknown_name(line, name);
        }
        let wanted = self.options.picked.unwrap_or(self.options.format).wanted();
        fault(
            line,
            format!(
                "{} is not in {wanted}. One title of plain words may stand on top; start any other remark with `#`",
                quoted(text)
            ),
        )
    }
}
