//! Gives a line of data to the parser of its format, and what that makes of it to the joiner.

use super::columns::{self, Ruler};
use super::entry::{Entry, Item};
use super::joiner::{Joiner, Part};
use super::line::is_title;
use super::names::Name;
use super::options::{InputFormat, Options};
use super::sat::{self, Answer, Said};
use super::scan::Layout;
use super::source::Text;
use super::table::{self, Table};
use super::{facts, fen, json, row, squares, value};
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::push;

#[derive(Default)]
pub struct Parser {
    pub joiner: Joiner,
    /// The header above lists of columns, and that of a table of squares.
    pub header: Option<Ruler>,
    pub table: Option<Table>,
    /// The highest number that a fact gives to a row.
    pub highest_index: Option<u32>,
    /// The line of a label, or of a solver's verdict, that still lacks its data.
    pub promise: Option<u64>,
    has_data: bool,
    /// Whether lists of columns have one entry a line. One input has one layout.
    are_lists_upright: bool,
    answer: Answer,
}

impl Parser {
    /// Reads the data that starts with `text`, and tells whether it is in this format.
    pub fn read(
        &mut self,
        options: &Options,
        source: &mut Text,
        text: &str,
        name: Option<Name>,
        format: InputFormat,
    ) -> Result<bool> {
        let line = source.line;
        let promise = self.promise.take();
        let is_first = !std::mem::replace(&mut self.has_data, true);
        let item = match format {
            _ if self.are_lists_upright => None,
            InputFormat::Columns if columns::is_list(text) => {
                Some(Item::Columns(columns::read(source, options.is_board, self.header)?))
            }
            _ if self.header.is_some() => None,
            InputFormat::Csplib if name.is_none() => None,
            // An element of an array of boards may be a string.
            InputFormat::Json | InputFormat::Csplib
                if value::starts_with_bracket(text.trim_start()) || text.starts_with('"') =>
            {
                self.joiner.close(options)?;
                json::add(options, line, name, value::read(source, 0)?, &mut self.joiner.ready)?;
                return source.end_statement().map(|()| true);
            }
            InputFormat::Grid => return self.read_row(options, source, name),
            InputFormat::Squares if table::is_header(text, is_first && !options.is_board) => {
                self.table = Some(Table::new(line, &source.rest_of_line()?)?);
                return self.joiner.close(options).map(|()| true);
            }
            InputFormat::Squares => match &mut self.table {
                Some(table) => {
                    return self.joiner.add(options, table.row(line, name, &source.rest_of_line()?)?).map(|()| true);
                }
                None => squares::parse(line, &source.rest_of_line()?)?.map(Item::Squares),
            },
            // `extract` writes pairs among its lists of columns, where a placement is no such list.
            InputFormat::Columns if text.starts_with('(') && !options.is_board => {
                squares::parse(line, &source.rest_of_line()?)?.map(Item::Squares)
            }
            InputFormat::Facts => {
                let entries = facts::parse(line, &source.rest_of_line()?, &mut self.highest_index)?;
                let is_read = entries.is_some();
                return entries
                    .into_iter()
                    .flatten()
                    .try_for_each(|entry| self.joiner.add(options, entry))
                    .map(|()| is_read);
            }
            InputFormat::Fen => fen::parse(line, &source.rest_of_line()?)?.map(Item::Grid),
            InputFormat::Sat if name.is_none() => return self.read_answer(options, source, text, promise),
            _ => None,
        };
        item.map_or(Ok(false), |item| self.joiner.add(options, Entry { line, name, item }).map(|()| true))
    }

    /// Reads a line with one number. Below another such line it makes a list, which picks the format.
    pub fn read_lone(
        &mut self,
        options: &mut Options,
        source: &mut Text,
        name: Option<Name>,
        number: u32,
    ) -> Result<bool> {
        let numbers = &mut self.joiner.open(options, source.line, name, Part::Number)?.numbers;
        push(numbers, number)?;
        source.rest_of_line()?;
        if numbers.len() == 1 {
            return Ok(true);
        }
        let is_list = |format| matches!(format, InputFormat::Auto | InputFormat::Columns);
        self.are_lists_upright =
            !self.has_data && is_list(options.format) && is_list(*options.picked.get_or_insert(InputFormat::Columns));
        self.promise = None;
        source.read_numbers(Layout::Column, numbers).map(|_| self.are_lists_upright)
    }

    fn read_row(&mut self, options: &Options, source: &mut Text, name: Option<Name>) -> Result<bool> {
        let line = source.line;
        let text = source.rest_of_line()?;
        let rows = &mut self.joiner.open(options, line, name, Part::Row)?.rows;
        match Ruler::of(&text).filter(|ruler| rows.ruler.is_none_or(|width| width == ruler.width)) {
            Some(ruler) => rows.ruler = Some(ruler.width),
            None => match rows.add(options, line, &row::parse(options, &text)?) {
                Err(_) if text.contains(' ') && is_title(&text) => return Ok(false),
                added => added?,
            },
        }
        Ok(true)
    }

    fn read_answer(&mut self, options: &Options, source: &mut Text, text: &str, promise: Option<u64>) -> Result<bool> {
        let line = source.line;
        match self.answer.said(line, text)? {
            None => return Ok(false),
            Some(Said::Remark) => self.promise = promise,
            // Some solvers give their verdict after the values.
            Some(Said::Solved) if self.answer.has_values => self.joiner.close(options)?,
            Some(Said::Solved) => self.promise = Some(line),
            Some(Said::Values) => {
                let grid = &mut self.joiner.open(options, line, None, Part::Values)?.rows.grid;
                let n = options.model_size.or(options.size).filter(|_| !options.is_board);
                grid.n = n.ok_or_else(|| Fault::plain(ErrorKind::VariablesWithoutBoard).at_line(line))?;
                return if sat::read_values(source, grid)? {
                    self.joiner.close(options).map(|()| true)
                } else {
                    Ok(true)
                };
            }
        }
        source.rest_of_line().map(|_| true)
    }
}
