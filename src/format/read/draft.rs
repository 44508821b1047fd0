//! Gathers what a text says of one board, since a square means nothing until N and the base are known. Anything that
//! looks like a second board is refused, and never merged with the first.

use super::entry::{Entry, GAP, Grid, Item, RawSquare};
use super::fault::fault;
use super::names::Name;
use super::options::Options;
use crate::board::square::Base;
use crate::board::{Board, Diagonal};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::memory::{probe, push, reserve};

/// The most that a diagonal takes in a board.
const BYTES_A_DIAGONAL: u64 = 48;

#[derive(Default)]
pub struct Draft {
    /// The line of its first entry.
    pub line: Option<u64>,
    /// The size and the base that the text states.
    pub size: Option<u32>,
    base: Option<Base>,
    pub is_size_lone: bool,
    /// The highest number that a fact such as `num(8)` gives to a row. Like any N, it shows that rows count from 1.
    pub highest_index: Option<u32>,
    /// All squares under each name. Those without one are queens.
    pub lists: Vec<(Option<Name>, Vec<RawSquare>)>,
    /// A grid or a list of columns, with its line.
    whole: Option<(u64, Item)>,
    diagonal_count: Option<u32>,
    has_ended: bool,
}

impl Draft {
    pub fn add(&mut self, entry: Entry) -> Result<()> {
        let Entry { line, name, .. } = entry;
        let has_data = self.whole.is_some() || !self.lists.is_empty();
        let may_repeat = name.is_none_or(|name| name.is_blocked() || name == Name::Queen);
        let second = || fault(line, "a second board starts here, where only one is wanted");
        self.line.get_or_insert(line);
        match (entry.item, self.lists.iter_mut().find(|list| list.0 == name)) {
            (Item::NoSolution, _) => return fault(line, "this is the report of a run that found no solution"),
            (Item::End, _) => self.has_ended = true,
            _ if self.has_ended => return second(),
            (Item::Lone(0), _) => return fault(line, "N is a whole number from 1 to 4,294,967,295"),
            (Item::Size(n), _) if self.size.is_none() => self.size = Some(n),
            (Item::Lone(n), _) if self.size.is_none() && !has_data => (self.size, self.is_size_lone) = (Some(n), true),
            (Item::Base(base), _) if self.base.is_none_or(|stated| stated == base) => self.base = Some(base),
            (Item::Base(_), _) => return fault(line, "the input states both bases, but one input has one"),
            (Item::DiagonalCount(count), _) => self.diagonal_count = Some(count),
            (item @ (Item::Grid(_) | Item::Columns(_)), _) if self.whole.is_none() => self.whole = Some((line, item)),
            (Item::Squares(squares), None) => self.lists.push((name, squares)),
            (Item::Squares(squares), Some((_, list))) if may_repeat => {
                reserve(list, squares.len()).map(|()| list.extend(squares))?
            }
            _ => return second(),
        }
        Ok(())
    }

    /// The base that is given for numbers on this line: by the text, by their `own` name, or by the caller.
    pub fn given_base(&self, options: &Options, line: u64, own: Option<Base>) -> Result<Option<Base>> {
        let Some(base) = self.base.or(own) else { return Ok(options.base) };
        if options.base.is_some_and(|callers| callers != base) {
            let message = format!("the text counts from {}, but the other base is asked for", base as u32);
            return Err(Error::new(ErrorKind::ContradictedBase, message).at_line(line));
        }
        check_one_base(options, line, self.base).map(|()| Some(base))
    }

    /// The board, and the base of its first numbers.
    pub fn finish(mut self, options: &Options) -> Result<(Board, Option<Base>)> {
        let (line, whole) = self.whole.take().unzip();
        let line = line.or(self.line).unwrap_or(1);
        let (mut grid, columns) = match whole {
            Some(Item::Grid(grid)) => (grid, Vec::new()),
            Some(Item::Columns(columns)) => {
                (Grid { n: columns.len().try_into().unwrap_or(0), ..Grid::default() }, columns)
            }
            _ => (Grid { n: self.size.or(options.size).unwrap_or(0), ..Grid::default() }, Vec::new()),
        };
        let n = grid.n;
        if n == 0 {
            return fault(line, "the input does not say how large the board is: give N, or start it with `n = 8`");
        } else if let Some(given) = self.size.into_iter().chain(options.size).find(|&given| given != n) {
            return fault(line, format!("this board has {n} rows, but N is given as {given}"));
        }
        let mut used = self.add_columns(options, line, &columns, &mut grid)?;
        let diagonals = self.lists.extract_if(.., |list| list.0 == Some(Name::Diagonals)).next().unwrap_or_default().1;
        let plain = self.lists.iter().filter(|(name, squares)| own_base(*name, squares).is_none());
        let shown = options.earlier_base.or(used).or_else(|| shown_base(plain.flat_map(|list| &list.1), n));
        let shown = shown.or((self.highest_index == Some(n)).then_some(Base::One));
        for (name, squares) in std::mem::take(&mut self.lists) {
            let mut base = Base::Zero;
            if let Some(line) = squares.iter().find(|raw| !raw.is_chess).map(|raw| raw.line.into()) {
                let unclear = || unclear_base("these squares", line);
                base = self.given_base(options, line, own_base(name, &squares))?.or(shown).ok_or_else(unclear)?;
                used = used.or(Some(base));
            }
            let list = if name.is_some_and(Name::is_blocked) { &mut grid.blocked } else { &mut grid.queens };
            reserve(list, squares.len())?;
            for raw in squares {
                list.push(raw.on_board(n, base).ok_or_else(|| off_board(raw, n, base))?);
            }
        }
        if let Some(count) = self.diagonal_count.filter(|&count| count as usize != diagonals.len()) {
            return fault(line, format!("`numdiags` is {count}, but `diags` lists {}", diagonals.len()));
        }
        let mut board = Board::with_squares(n, grid.queens, grid.blocked)?;
        block_diagonals(&mut board, &diagonals, options.first_diagonals).map(|()| (board, used))
    }

    /// Gives the queens of a full or partial list, and returns its base. Where that is given as 1, a 0 is a gap.
    fn add_columns(&self, options: &Options, line: u64, columns: &[u32], grid: &mut Grid) -> Result<Option<Base>> {
        if columns.iter().all(|&column| column == GAP) {
            return Ok(None);
        }
        let n = grid.n;
        let given = self.given_base(options, line, None)?;
        let zeros = columns.iter().filter(|&&column| column == 0).count();
        let base = match (given.or(options.earlier_base), zeros, columns.contains(&n)) {
            (Some(base), ..) => base,
            (None, 1, false) => Base::Zero,
            (None, 0, true) => Base::One,
            _ => {
                let reason = if zeros > 0 { "a 0 may be a row without a queen, so " } else { "" };
                return Err(unclear_base(&format!("{reason}these columns"), line));
            }
        };
        let is_queen = |column: u32| column != GAP && (column, given) != (0, Some(Base::One));
        for (row, &column) in (0..).zip(columns).filter(|&(_, &column)| is_queen(column)) {
            let raw = RawSquare::pair(line, [row + base as u32, column]);
            push(&mut grid.queens, raw.on_board(n, base).ok_or_else(|| off_board(raw, n, base))?)?;
        }
        Ok(Some(base))
    }
}

/// Refuses a base that differs from that of an earlier board or solution.
pub fn check_one_base(options: &Options, line: u64, base: Option<Base>) -> Result<()> {
    match base.zip(options.earlier_base).map(|(base, earlier)| (base as u32, earlier as u32)) {
        Some((base, earlier)) if base != earlier => {
            fault(line, format!("this counts from {base}, and the input above from {earlier}: one input has one base"))
        }
        _ => Ok(()),
    }
}

fn own_base(name: Option<Name>, squares: &[RawSquare]) -> Option<Base> {
    match name? {
        Name::Init => Some(Base::Zero),
        Name::Blocks => Some(Base::One),
        Name::LooseBlocks => shown_base(squares.iter(), GAP).or(Some(Base::One)),
        _ => None,
    }
}

/// The base that pairs show: a 0 counts from 0, and an N from 1.
pub fn shown_base<'a>(squares: impl Iterator<Item = &'a RawSquare> + Clone, n: u32) -> Option<Base> {
    let has = |number| squares.clone().any(|raw| !raw.is_chess && raw.numbers.contains(&number));
    if has(0) { Some(Base::Zero) } else { has(n).then_some(Base::One) }
}

pub fn off_board(raw: RawSquare, n: u32, base: Base) -> Error {
    let counted = if raw.is_chess { String::new() } else { format!(", in an input that counts from {}", base as u32) };
    Error::new(ErrorKind::Parse, format!("the square {raw} is off the {n} x {n} board{counted}"))
        .at_line(raw.line.into())
}

fn unclear_base(what: &str, line: u64) -> Error {
    Error::new(ErrorKind::UnclearBase, format!("{what} could count from 0 or from 1")).at_line(line)
}

fn block_diagonals(board: &mut Board, diagonals: &[RawSquare], first: Option<usize>) -> Result<()> {
    let count = first.unwrap_or(diagonals.len());
    let message = || format!("the input lists fewer diagonals than are asked for: {}, not {count}", diagonals.len());
    let too_few = || Error::new(ErrorKind::TooFewDiagonals, message()).at_line(1);
    probe(BYTES_A_DIAGONAL * diagonals.len() as u64)?;
    for raw in diagonals.get(..count).ok_or_else(too_few)? {
        let diagonal = match raw.numbers {
            [index, 0] if index != GAP && !raw.is_chess => Diagonal::Falling(index.into()),
            [index, 1] if index != GAP && !raw.is_chess => Diagonal::Rising(index.into()),
            _ => return fault(raw.line.into(), "a diagonal is written [number, 0] or [number, 1]"),
        };
        board.block_diagonal(diagonal).or_else(|error| fault(raw.line.into(), error.to_string()))?;
    }
    Ok(())
}
