//! Items joined into figures: a list of columns, a grid, or a set of squares.
//!
//! A line of numbers is told by its width. One number is the size, or starts a column of them; two are a square;
//! more are a row of a matrix if they are all 0 or 1, and otherwise a list of columns.

use std::collections::HashSet;
use std::io::Read;

use super::grid::{self, Cell, Drawing, Grid, counts_along, is_matrix_row};
use super::items::{Item, Items, Role, Spot};
use super::{GAP, Reader, fault, push, reserve};
use crate::error::Result;
use crate::square::Base;

pub(super) struct Squares {
    pub role: Role,
    pub base: Option<Base>,
    /// Each square with its line.
    pub spots: Vec<(u64, Spot)>,
}

pub(super) enum Figure {
    Size(u32),
    /// A number alone on its line, with no other below it.
    Lone(u32),
    Base(Base),
    DiagonalCount(u32),
    EndOfRecord,
    Columns(Vec<u32>),
    Grid(Grid),
    Squares(Squares),
}

pub(super) struct Figures<R> {
    items: Items<R>,
    /// What the last heading said of the squares below it.
    role: Option<Role>,
    column_first: bool,
    /// Whether the text has held a list, a grid or a square.
    started: bool,
    size: Option<u32>,
}

impl<R: Read> Figures<R> {
    pub fn new(reader: &Reader, input: R) -> Self {
        Figures { items: Items::new(reader, input), role: None, column_first: false, started: false, size: reader.size }
    }

    pub fn reader(&self) -> &Reader {
        &self.items.reader
    }

    /// The next figure, and the line on which it starts.
    pub fn next(&mut self) -> Result<Option<(u64, Figure)>> {
        while let Some((line, item)) = self.items.next()? {
            let Some(figure) = self.figure(line, item)? else { continue };
            self.started |= matches!(figure, Figure::Columns(_) | Figure::Grid(_) | Figure::Squares(_));
            if let Figure::Size(n) | Figure::Lone(n) = figure {
                self.size = Some(n);
            }
            return Ok(Some((line, figure)));
        }
        Ok(None)
    }

    fn figure(&mut self, line: u64, item: Item) -> Result<Option<Figure>> {
        Ok(Some(match item {
            Item::Blank => return Ok(None),
            Item::Title { role, column_first } => {
                self.role = role.or(self.role);
                self.column_first = column_first.unwrap_or(self.column_first);
                return Ok(None);
            }
            Item::EndOfRecord => Figure::EndOfRecord,
            Item::Size(n) => Figure::Size(n),
            Item::Base(base) => Figure::Base(base),
            Item::DiagonalCount(count) => Figure::DiagonalCount(count),
            Item::Squares { role: None, ref spots, .. } if self.is_heading(spots)? => return Ok(None),
            Item::Squares { role, base, spots } => self.squares(line, role, base, spots)?,
            Item::Row(ref cells) if self.is_header(cells.iter().copied().filter(|&c| c != Cell::Empty))? => {
                return Ok(None);
            }
            Item::Row(_) => return self.grid(line, item),
            Item::Numbers(numbers) => match numbers[..] {
                [first] => return self.after_one(line, first),
                [0 | 1, 0 | 1] if self.size == Some(2) && matches!(self.items.peek()?.1, Some(Item::Numbers(_))) => {
                    return self.grid(line, Item::Row(numbers.into_iter().map(Cell::Number).collect()));
                }
                [a, b] => self.after_two(line, a, b)?,
                _ if is_matrix_row(&numbers) => return self.grid(line, Item::Numbers(numbers)),
                _ if self.is_header(numbers.iter().map(|&number| Cell::Number(number)))? => {
                    self.under_header(line, numbers)?
                }
                _ => Figure::Columns(numbers),
            },
        }))
    }

    /// Whether `cells` number the columns of a grid that follows.
    fn is_header(&mut self, cells: impl Iterator<Item = Cell> + Clone) -> Result<bool> {
        Ok(counts_along(cells)
            && match self.items.peek()?.1 {
                Some(Item::Row(_)) => true,
                Some(Item::Numbers(numbers)) => is_matrix_row(numbers),
                _ => false,
            })
    }

    /// The grid below `header`. If there is only a rule, as MiniZinc draws, the numbers were a list after all.
    fn under_header(&mut self, line: u64, header: Vec<u32>) -> Result<Figure> {
        let Some((below, first)) = self.items.next()? else { return Ok(Figure::Columns(header)) };
        match self.grid(below, first)? {
            None => Ok(Figure::Columns(header)),
            Some(Figure::Grid(grid)) if grid.n as usize != header.len() => {
                fault(line, format!("these {} numbers stand over a grid of {} columns", header.len(), grid.n))
            }
            Some(figure) => Ok(figure),
        }
    }

    /// Whether these "squares" are names such as `q1,q2,q3` over a table.
    fn is_heading(&mut self, spots: &[Spot]) -> Result<bool> {
        let follows = |pair: &[Spot]| match *pair {
            [Spot::Chess { file: a, rank: low }, Spot::Chess { file: b, rank }] => {
                a == b && rank.wrapping_sub(low) == 1
            }
            _ => false,
        };
        Ok(spots.len() > 2
            && spots.windows(2).all(follows)
            && matches!(self.items.peek()?.1, Some(Item::Numbers(_) | Item::Row(_))))
    }

    fn grid(&mut self, line: u64, first: Item) -> Result<Option<Figure>> {
        self.items.put_back(line, first);
        Ok(match grid::read(&mut self.items, !self.started)? {
            Drawing::Nothing => None,
            Drawing::Columns(columns) => Some(Figure::Columns(columns)),
            Drawing::Grid(grid) => {
                // The columns may be numbered below the grid too.
                if let (_, Some(Item::Numbers(labels))) = self.items.peek()?
                    && labels.len() == grid.n as usize
                    && counts_along(labels.iter().map(|&label| Cell::Number(label)))
                {
                    self.items.next()?;
                }
                Some(Figure::Grid(grid))
            }
        })
    }

    fn after_one(&mut self, line: u64, first: u32) -> Result<Option<Figure>> {
        let digits = first.to_string();
        let below = match self.items.peek()?.1 {
            Some(Item::Numbers(next)) if is_matrix_row(next) => next.len(),
            _ => 0,
        };
        // A matrix without separators may start with a row such as 1000.
        if digits.len() == below && digits.bytes().all(|digit| digit <= b'1') {
            return self.grid(line, Item::Row(digits.chars().map(Cell::of).collect()));
        }
        let (mut columns, mut seen, mut largest, mut from_zero) = (vec![first], 0, 0, false);
        loop {
            self.items.column(&mut columns)?;
            largest = columns[seen..].iter().copied().fold(largest, u32::max);
            from_zero |= columns[seen..].contains(&0);
            seen = columns.len();
            let (blank, Some(Item::Numbers(next))) = self.items.peek()? else { break };
            let &[next] = &next[..] else { break };
            // A blank line starts another solution only where this one has no room for the next number.
            if blank && seen > 3 && seen as u64 == u64::from(largest) + u64::from(from_zero) && next <= largest {
                break;
            }
            self.items.next()?;
            push(&mut columns, next)?;
        }
        if seen == 1 {
            return Ok(Some(Figure::Lone(first)));
        }
        if first as usize == seen - 1 && seen > 4 && largest == first && self.size.is_none_or(|n| n == first) {
            // N above N columns from 0 is also a list of N + 1. The verdicts differ only if its first queen attacks.
            let attacks = || (1..).zip(&columns[1..]).any(|(row, column)| column.abs_diff(first) == row);
            if self.size.is_some() || !from_zero && columns[1..].contains(&first) {
                self.items.put_back(line + 1, Item::Numbers(columns.split_off(1)));
                return Ok(Some(Figure::Size(first)));
            } else if attacks() {
                let hint = format!("write `n = {first}` for the size, or put the columns on one line");
                return fault(line, format!("{first} could be the size or the first column: {hint}"));
            }
        }
        Ok(Some(Figure::Columns(columns)))
    }

    fn after_two(&mut self, line: u64, a: u32, b: u32) -> Result<Figure> {
        let is_alone = self.size.is_none_or(|n| n == 2) && self.role.is_none();
        let next = match self.items.peek()?.1 {
            Some(Item::Numbers(next)) => next.len(),
            Some(Item::Row(next)) => next.len(),
            Some(Item::Squares { .. }) => 2,
            _ => 0,
        };
        if a == b && a > 2 && a != GAP && next >= a as usize && !self.started {
            Ok(Figure::Size(a))
        } else if next != 2 && is_alone && (a.max(b) <= 2 || a.max(b) == GAP) {
            Ok(Figure::Columns(vec![a, b]))
        } else {
            self.squares(line, None, None, vec![self.pair(a, b)])
        }
    }

    fn pair(&self, a: u32, b: u32) -> Spot {
        if self.column_first { Spot::Pair(b, a) } else { Spot::Pair(a, b) }
    }

    /// Joins squares that follow each other, until a line or a paragraph ends with enough of them to fill a board.
    fn squares(
        &mut self,
        mut line: u64,
        role: Option<Role>,
        base: Option<Base>,
        mut more: Vec<Spot>,
    ) -> Result<Figure> {
        let (mut spots, mut largest, mut rows) = (Vec::new(), 0, HashSet::new());
        loop {
            reserve(&mut spots, more.len())?;
            for &spot in &more {
                let (Spot::Pair(a, b) | Spot::Chess { file: a, rank: b }) = spot;
                largest = largest.max(a).max(b);
                spots.push((line, spot));
                rows.insert(spot.row());
            }
            let is_whole = spots.len() > 3 && spots.len() >= largest as usize;
            let (blank, _) = self.items.peek()?;
            if is_whole && (more.len() > 1 || blank && self.next_row()?.is_some_and(|row| rows.contains(&row))) {
                break;
            }
            (line, more) = match self.items.next()? {
                Some((line, Item::Numbers(pair))) if pair.len() == 2 => (line, vec![self.pair(pair[0], pair[1])]),
                Some((line, Item::Squares { role: next, base: None, spots })) if next == role && base.is_none() => {
                    (line, spots)
                }
                Some((line, item)) => {
                    self.items.put_back(line, item);
                    break;
                }
                None => break,
            };
        }
        Ok(Figure::Squares(Squares { role: role.or(self.role).unwrap_or(Role::Queen), base, spots }))
    }

    /// The row of the square that comes next, as written.
    fn next_row(&mut self) -> Result<Option<u32>> {
        Ok(match self.items.peek()?.1 {
            Some(Item::Numbers(pair)) => pair.get(usize::from(self.column_first)).copied(),
            Some(Item::Squares { spots, .. }) => spots.first().map(|spot| spot.row()),
            _ => None,
        })
    }
}
