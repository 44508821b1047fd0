//! Gives a line of data to the parser of its format, and what that makes of it to the joiner.

use super::columns::{self, Ruler};
use super::entry::{Entry, Item};
use super::joiner::{Joiner, Part};
use super::names::Name;
use super::options::InputFormat::{self, Auto, Columns, Csplib, Facts, Fen, Grid, Json, Sat, Squares};
use super::options::Options;
use super::sat::{self, Answer, Said};
use super::scan::Layout;
use super::source::Text;
use super::table::{self, Table};
use super::title::is_title;
use super::words::{delimiter, starts_with_number};
use super::{facts, fen, json, row, squares, value};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::memory::push;

#[derive(Default)]
pub struct Parser {
    pub joiner: Joiner,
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
        let is_list = || starts_with_number(text.as_bytes()) || columns::is_list(text);
        // An element of an array of boards may be a string.
        let is_value = || value::starts_with_bracket(text.trim_start()) || text.starts_with('"');
        let item = match (format, &mut self.table) {
            _ if self.are_lists_upright => None,
            (Columns, _) if is_list() => Some(Item::Columns(columns::read(source, options.is_board, options.header)?)),
            _ if options.header.is_some() || format == Csplib && name.is_none() => None,
            (Json | Csplib, _) if is_value() => {
                self.joiner.close(options)?;
                json::add(options, line, name, value::read(source, 0)?, &mut self.joiner.ready)?;
                return source.end_statement().map(|()| true);
            }
            (Grid, _) => return self.read_row(options, source, name),
            (Squares, table) if table::is_header(text, is_first && !options.is_board) => {
                *table = Some(Table::new(line, &source.rest_of_line()?)?);
                return self.joiner.close(options).map(|()| true);
            }
            (Squares, Some(table)) => {
                return self.joiner.add(options, table.row(line, name, &source.rest_of_line()?)?).map(|()| true);
            }
            // `extract` writes pairs among its lists of columns, where a placement is no such list.
            (Columns, _) if options.is_board || !text.starts_with('(') => None,
            (Squares | Columns, _) => squares::parse(line, &source.rest_of_line()?)?.map(Item::Squares),
            (Facts, _) => match facts::parse(line, &source.rest_of_line()?, &mut self.highest_index)? {
                Some(all) => return all.into_iter().try_for_each(|it| self.joiner.add(options, it)).map(|()| true),
                None => None,
            },
            (Fen, _) => fen::parse(line, &source.rest_of_line()?)?.map(Item::Grid),
            (Sat, _) if name.is_none() => return self.read_answer(options, source, text, promise),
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
        let may_be_list = matches!(options.format, Auto | Columns) && !self.has_data;
        self.are_lists_upright = may_be_list && *options.picked.get_or_insert(Columns) == Columns;
        self.promise = None;
        source.read_numbers(Layout::Column, numbers).map(|_| self.are_lists_upright)
    }

    fn read_row(&mut self, options: &Options, source: &mut Text, name: Option<Name>) -> Result<bool> {
        let line = source.line;
        let text = source.rest_of_line()?;
        let rows = &mut self.joiner.open(options, line, name, Part::Row)?.rows;
        let cells = row::parse(options, &text)?;
        rows.lacks_margin |= cells.last() == Some(&' ') && delimiter(&text).is_none();
        let ruler = if cells.iter().all(|&cell| options.mark(cell).is_some()) { None } else { Ruler::of(&text) };
        match ruler.filter(|ruler| rows.ruler.is_none_or(|width| width == ruler.width)) {
            Some(ruler) => rows.ruler = Some(ruler.width),
            None => match rows.add(options, line, &cells) {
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
                let message = "these are a solver's variables, which mean nothing without their board";
                grid.n = n.ok_or_else(|| Error::new(ErrorKind::VariablesWithoutBoard, message).at_line(line))?;
                if sat::read_values(source, grid)? {
                    self.joiner.close(options)?;
                }
                return Ok(true);
            }
        }
        source.rest_of_line().map(|_| true)
    }
}
