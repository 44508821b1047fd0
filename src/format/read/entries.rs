//! Goes through a text line by line. It takes the title, settings, names and comments, and gives data to the parser.

use super::columns::{self, Ruler};
use super::detect::{self, LineContent};
use super::entry::{Entry, Item};
use super::fault::{fault, quoted, unknown_name};
use super::joiner::Part;
use super::line::{Lead, Line};
use super::names::Name;
use super::options::InputFormat::{self, Auto, Columns, Csplib, Grid, Json, Sat, Squares};
use super::options::Options;
use super::parser::Parser;
use super::source::{Text, WINDOW, lossy};
use super::title::{Title, may_speak_of_squares, name_of_value};
use super::words::bare;
use super::{json, row, squares, value};
use crate::error::Result;

/// What `solve --each` prints for a board without a solution, and what Prolog prints after its last answer.
const NO_SOLUTION: [&str; 5] = ["none", "gave-up", "error", "false.", "no"];

#[derive(Default)]
pub struct Entries {
    pub options: Options,
    pub parser: Parser,
    pub passed_over: u64,
    heading: Option<Name>,
    labels: u32,
    has_text: bool,
}

impl Entries {
    pub fn new(options: Options) -> Self {
        let mut entries = Entries { options, has_text: options.title.is_some(), ..Entries::default() };
        entries.parser.joiner.size = options.size.or(options.model_size);
        entries
    }

    pub fn next(&mut self, source: &mut Text) -> Result<Option<Entry>> {
        let mut head = String::new();
        while self.parser.joiner.ready.is_empty() {
            match (source.peek()?, self.options.picked) {
                (None, _) => return self.close().map(|()| self.parser.joiner.ready.pop_front()),
                // A long input is little but objects or lists, which need none of the tests for a line.
                (Some(b'{' | b'['), Some(Json)) if !source.buffered().starts_with(b"[1] ") => {
                    self.read_data(source, "[", Lead::default(), Json)?
                }
                _ => self.read_line(source, &mut head)?,
            }
        }
        Ok(self.parser.joiner.ready.pop_front())
    }

    /// The error for a text that has no `what`.
    pub fn nothing<T>(&self, what: &str) -> Result<T> {
        let title = if self.options.title.is_some() { ", only a title" } else { "" };
        fault(self.options.title.map_or(1, |title| title.line), format!("the input holds no {what}{title}"))
    }

    /// Ends the data of a label, or of the whole text.
    fn close(&mut self) -> Result<()> {
        match self.parser.promise {
            Some(line) => fault(line, "this announces data, but none follows"),
            None => self.parser.joiner.close(&self.options),
        }
    }

    /// `head` is a buffer for the start of the line.
    fn read_line(&mut self, source: &mut Text, head: &mut String) -> Result<()> {
        head.clear();
        head.push_str(&source.head()?);
        match Line::of(&self.options, head) {
            Line::Comment => {
                self.passed_over += 1;
                self.options.has_telling_remark |= self.options.is_board && may_speak_of_squares(head);
                source.rest_of_line().map(drop)
            }
            Line::Blank => source.rest_of_line().map(drop).and_then(|()| self.parser.joiner.pause(&self.options)),
            Line::Rule => self.read_rule(source, head),
            Line::Text(lead) => self.read_text(source, head, lead).map(|()| self.has_text = true),
        }
    }

    /// A rule may be a row of a grid, and `_ _ _ _` a list of gaps. The first line of data tells, even from below.
    fn read_rule(&mut self, source: &mut Text, text: &str) -> Result<()> {
        let line = source.line;
        if self.options.picked.is_none()
            && let LineContent::Data(format @ (Grid | Columns)) = self.look_ahead(source, None)?
        {
            self.options.picked = Some(format);
        }
        if self.options.picked == Some(Columns) && columns::is_list(text) {
            return self.read_data(source, text, Lead::default(), Columns);
        }
        source.rest_of_line()?;
        if self.options.picked == Some(Grid) {
            let open = self.parser.joiner.open(&self.options, line, self.heading, Part::Row)?;
            open.rows.add_rule(&self.options, line, row::parse(&self.options, text)?)?;
        }
        // The next rule of a board could still be a row.
        if self.options.is_board { Ok(()) } else { self.parser.joiner.pause(&self.options) }
    }

    /// The kind of `text`, which ends the next line, or else of the first line below that holds anything.
    fn look_ahead(&self, source: &mut Text, text: Option<&str>) -> Result<LineContent> {
        let window = source.window()?;
        let lines = window.split(|&byte| byte == b'\n').skip(1).map(lossy);
        let mut below = lines.filter(|text| matches!(Line::of(&self.options, text), Line::Text(_)));
        let Some(text) = text.map(Into::into).or_else(|| below.next()) else { return Ok(LineContent::Data(Grid)) };
        Ok(detect::kind(&self.options, &text, below.next().as_deref().or((window.len() == WINDOW).then_some(""))))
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
        let kind = match self.options.picked {
            // Under a name, squares may be in brackets or not.
            Some(Squares | Json) if lead.name.is_some() && self.options.format == Auto => {
                let is_value =
                    text.starts_with("[[") || value::starts_with_bracket(text) && !squares::starts_with_squares(text);
                return self.read_data(source, head, lead, if is_value { Json } else { Squares });
            }
            Some(Grid) if !text.contains(|c: char| c.is_ascii_digit() && self.options.mark(c).is_none()) => {
                LineContent::Data(Grid)
            }
            Some(picked) if picked == Sat || detect::lone(&self.options, text, None).is_none() => {
                LineContent::Data(picked)
            }
            _ => self.look_ahead(source, Some(text))?,
        };
        match kind {
            LineContent::Data(own) => {
                let picked = *self.options.picked.get_or_insert(own);
                return self.read_data(source, head, lead, picked);
            }
            LineContent::Lone(number) if lead == Lead::default() && !self.heading.is_some_and(Name::is_constraint) => {
                let is_read = self.parser.read_lone(&mut self.options, source, self.heading, number)?;
                return if is_read { Ok(()) } else { self.stranger(line, head) };
            }
            LineContent::Header(Ruler { is_numbers: true, .. }) => {
                return fault(line, "this could be a header or a list: start it with `#`, or name the format");
            }
            LineContent::Header(header) if lead == Lead::default() => self.options.header = Some(header),
            LineContent::Title if !self.has_text && lead == Lead::default() && head.len() < WINDOW => {
                self.options.title = Some(Title::new(line, head));
                self.passed_over += 1;
            }
            _ => return self.stranger(line, head),
        }
        source.rest_of_line().map(drop)
    }

    fn read_data(&mut self, source: &mut Text, head: &str, lead: Lead, format: InputFormat) -> Result<()> {
        let line = source.line;
        source.skip(lead.length);
        let is_read =
            self.parser.read(&self.options, source, &head[lead.length..], lead.name.or(self.heading), format)?;
        if is_read { Ok(()) } else { self.stranger(line, head) }
    }

    /// The error for a line that is not in the format of its input.
    fn stranger<T>(&self, line: u64, text: &str) -> Result<T> {
        if let Some(name) = name_of_value(text).filter(|name| Name::of(name).is_none()) {
            return unknown_name(line, name);
        }
        let wanted = self.options.picked.unwrap_or(self.options.format).wanted();
        let advice = "One title of plain words may stand on top; start any other remark with `#`";
        fault(line, format!("{} is not in {wanted}. {advice}", quoted(text)))
    }
}
