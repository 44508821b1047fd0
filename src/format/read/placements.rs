//! Placements of queens, one after another, each as a list of columns.
//!
//! Nothing here looks for attacks. A placement is turned down only where no list of columns can express it, or
//! where it contradicts what the same text says of the board.

use std::io::Read;
use std::sync::Mutex;
use std::{fmt, mem};

use super::bulk::{self, Bulk};
use super::doubt;
use super::draft::{Draft, check_one_base, off_board, shown_base};
use super::entries::Entries;
use super::entry::{Entry, GAP, Grid, Item, RawSquare};
use super::fault::fault;
use super::names::Name;
use super::options::{InputFormat, Options};
use super::source::{Decoded, SourceText, Text};
use super::title::Title;
use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::board::violation::Violation;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::memory::{collect, push};
use crate::runtime::workers::lock;

/// The queens that [`Placements::confirm`] reads past a wrong placement. More would delay the verdict on a long input.
const READ_ON: u64 = 100_000;

/// One placement of queens, as the text has it. It may or may not be a solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The base that the text used, for messages about it.
    pub base: Base,
    /// The rows of its board.
    pub n: u32,
    /// The number of its queens.
    pub queens: u64,
    /// The number of squares that the text blocks for it.
    pub blocked: u64,
    /// The column of each row's queen, from 0, or the reason why the placement is no such list.
    pub columns: Result<Vec<u32>, Violation>,
    /// Where it is no such list: its queens, from 0.
    pub squares: Vec<Square>,
}

impl Placement {
    fn new(line: u64, base: Base, columns: Vec<u32>) -> Self {
        let n = columns.len() as u32;
        Placement { line, base, n, queens: n.into(), blocked: 0, columns: Ok(columns), squares: Vec::new() }
    }

    fn of_grid(line: u64, base: Base, mut grid: Grid) -> Result<Self> {
        let n = grid.n;
        let queens = grid.queens.len() as u64;
        let blocked = grid.blocked.len() as u64;
        let columns = by_row(&mut grid.queens, n)?;
        let squares = if columns.is_ok() { Vec::new() } else { grid.queens };
        Ok(Placement { line, base, n, queens, blocked, columns, squares })
    }
}

/// The placements in a text, from [`Reader::placements`](crate::format::Reader::placements).
pub struct Placements<R> {
    source: Decoded<R>,
    state: State,
    finished: bool,
}

#[derive(Default)]
struct State {
    entries: Entries,
    /// What the text has said of the board since the last placement.
    draft: Draft,
    /// The size and the board of the last placement, which hold for those below until the text says more.
    size: Option<u32>,
    board: Option<Board>,
    /// The line of the first report that there is no solution.
    no_solution: Option<u64>,
    has_placement: bool,
    /// Whether the last placement was a list that told its size only by its length.
    is_unsized: bool,
}

impl<R> fmt::Debug for Placements<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").field("finished", &self.finished).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Placements<R> {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.finished { None } else { self.state.read(&mut self.source).transpose() };
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> Placements<R> {
    pub(super) fn new(options: Options, input: R, bulk: Option<Bulk>) -> Self {
        let state = State { entries: Entries::new(options), ..State::default() };
        Placements { source: SourceText::decode(input, bulk), state, finished: false }
    }

    /// The lines that have been passed over so far: a title, comments, and reports that there is no solution.
    pub fn passed_over(&self) -> u64 {
        self.state.entries.passed_over
    }

    /// Call this before you say that the latest placement is `wrong`. It reads on for a while, to see that the text is
    /// a list of placements at all, and uses up what it reads.
    ///
    /// # Errors
    /// `Parse` if the text below cannot be read, or if the placement may be something
    /// else, such as a solution after its number.
    pub fn confirm(&mut self, wrong: &Placement) -> Result<()> {
        let doubt = match &wrong.columns {
            Ok(columns) => doubt::of_columns(columns, wrong.base),
            Err(_) => doubt::of_squares(&wrong.squares),
        };
        if let Some(doubt) = doubt.filter(|_| self.state.is_unsized) {
            return fault(wrong.line, format!("{doubt}: if they are one placement, write `n = ` and its size above"));
        }
        let mut queens = wrong.queens;
        while queens < READ_ON
            && let Some(placement) = self.next()
        {
            queens += 1 + placement?.queens;
        }
        Ok(())
    }
}

impl State {
    fn read(&mut self, source: &mut Text) -> Result<Option<Placement>> {
        while let Some(Entry { line, name, item }) = self.entries.next(source)? {
            let is_answer = !name.is_some_and(Name::is_constraint);
            let size = self.draft.size.or(self.size);
            let is_first = !self.has_placement && self.no_solution.is_none() && self.entries.options.title.is_none();
            let placement = match item {
                // Anywhere else, a lone 0 or 1 is more likely a count than the solution of one square.
                Item::Lone(column)
                    if size == Some(1) || is_first && (column == 0 || column == 1 && source.peek()?.is_none()) =>
                {
                    self.is_unsized = false;
                    self.of_columns(line, vec![column], None)?
                }
                Item::Columns(columns) if is_answer => {
                    self.is_unsized = name != Some(Name::Columns);
                    self.of_columns(line, columns, source.bulk.as_ref())?
                }
                Item::Grid(grid) if is_answer => {
                    self.is_unsized = false;
                    Placement::of_grid(line, self.entries.options.base.unwrap_or_default(), grid)?
                }
                Item::Squares(squares) if is_answer => {
                    self.is_unsized = true;
                    self.of_squares(line, size, squares)?
                }
                item => {
                    self.add(Entry { line, name, item })?;
                    continue;
                }
            };
            let Options { format, model_size, .. } = self.entries.options;
            self.is_unsized &= format == InputFormat::Auto && size.is_none() && model_size != Some(placement.n);
            return self.hold_to_board(placement).map(Some);
        }
        self.check_used()?;
        match self.no_solution {
            _ if self.has_placement => Ok(None),
            Some(line) => fault(line, "this says that there is no solution, so there is nothing to check"),
            None => self.entries.nothing("placement of queens"),
        }
    }

    /// Takes in what is no placement.
    fn add(&mut self, entry: Entry) -> Result<()> {
        match entry.item {
            Item::Columns(_) | Item::Grid(_) => {
                return Err(board_for_solution(entry.line));
            }
            Item::NoSolution => {
                self.entries.passed_over += 1;
                self.no_solution.get_or_insert(entry.line);
                self.draft = Draft::default();
            }
            Item::End => (self.size, self.board) = self.check_used().map(|()| (None, None))?,
            _ => self.draft.add(entry)?,
        }
        Ok(())
    }

    fn check_used(&self) -> Result<()> {
        match (self.draft.line, self.draft.size.filter(|_| self.draft.is_size_lone)) {
            (Some(line), Some(n)) => fault(line, format!("{n} stands alone, but is not the size of a placement below")),
            (Some(line), None) => Err(board_for_solution(line)),
            (None, _) => Ok(()),
        }
    }

    /// The base of a placement. The first that states or shows one sets it for all.
    fn base(&mut self, line: u64, shown: Option<Base>) -> Result<Base> {
        let options = &mut self.entries.options;
        let given = self.draft.given_base(options, line, None)?;
        check_one_base(options, line, given.or(shown))?;
        options.earlier_base = options.earlier_base.or(given).or(shown);
        Ok(options.earlier_base.unwrap_or_default())
    }

    fn of_columns(&mut self, line: u64, mut columns: Vec<u32>, bulk: Option<&Bulk>) -> Result<Placement> {
        let Ok(n) = u32::try_from(columns.len()) else { return fault(line, "a board has at most 4,294,967,295 rows") };
        let wider = |(least, most): (u32, u32), (low, high): (u32, u32)| (least.min(low), most.max(high));
        let span = Mutex::new((GAP, 0));
        bulk::in_parts(bulk, &mut columns, |part| {
            let own = part.iter().map(|&column| (column, column)).fold((GAP, 0), wider);
            let mut span = lock(&span);
            *span = wider(*span, own);
        })?;
        let (least, most) = *lock(&span);
        if least == GAP && n == 1 {
            return fault(line, "this list has only a gap, so there is nothing to check");
        }
        let is_from_one = most == n || most > n && columns.contains(&n);
        let base = self.base(line, if least == 0 { Some(Base::Zero) } else { is_from_one.then_some(Base::One) })?;
        if base == Base::One && least == 0 {
            let message = "there is no column 0 where columns count from 1";
            return Err(Error::new(ErrorKind::ZeroFromBaseOne, message).at_line(line));
        }
        if most == GAP {
            self.is_unsized = false;
            let queens = (0..).zip(columns).filter(|&(_, column)| column != GAP);
            let queens = collect(queens.map(|(row, column)| Square::new(row, column - base as u32)))?;
            return Placement::of_grid(line, base, Grid { n, queens, ..Grid::default() });
        }
        if base == Base::One {
            bulk::in_parts(bulk, &mut columns, |part| part.iter_mut().for_each(|column| *column -= 1))?;
        }
        Ok(Placement::new(line, base, columns))
    }

    fn of_squares(&mut self, line: u64, size: Option<u32>, squares: Vec<RawSquare>) -> Result<Placement> {
        let options = &self.entries.options;
        let ranks = squares.iter().filter(|raw| raw.is_chess).map(|raw| raw.numbers[0]);
        let n = size.or(options.size).or(options.model_size).unwrap_or(ranks.fold(squares.len() as u32, u32::max));
        let has_pairs = squares.iter().any(|raw| !raw.is_chess);
        if let Some(Title { line, .. }) = options.title.filter(|title| has_pairs && title.speaks_of_axes) {
            return fault(line, "this title may say which number of a pair is the row: write the header `row,col`");
        } else if n == 0 {
            return fault(line, "this list has no queen, so there is nothing to check");
        }
        let base = self.base(line, shown_base(squares.iter(), n))?;
        let mut queens = Vec::new();
        for raw in squares {
            push(&mut queens, raw.locate(n, base).ok_or_else(|| off_board(raw, n, base))?)?;
        }
        Placement::of_grid(line, base, Grid { n, queens, ..Grid::default() })
    }

    /// Turns a placement down if it breaks with the size or the squares that the text has stated above it.
    fn hold_to_board(&mut self, mut placement: Placement) -> Result<Placement> {
        let n = placement.n;
        if self.draft.is_size_lone && self.draft.size != Some(n) {
            self.check_used()?;
        }
        let draft = mem::take(&mut self.draft);
        self.has_placement = true;
        // A lone size has been seen to fit, and speaks only of this placement.
        self.size = draft.size.or(self.size).filter(|_| !draft.is_size_lone);
        if !draft.lists.is_empty() {
            self.size.get_or_insert(n);
            self.board = Some(draft.finish(&Options { size: self.size, ..self.entries.options })?.0);
        }
        if let Some(size) = self.size.into_iter().chain(self.board.as_ref().map(Board::n)).find(|&size| size != n) {
            placement.columns = Err(Violation::WrongSize { rows: n.into(), n: size });
        }
        if let (Ok(columns), Some(board)) = (&placement.columns, &self.board) {
            let blocked = (0..).zip(columns.iter().copied()).find(|&(row, column)| board.is_blocked(row, column));
            let missing = board.queens().find(|queen| columns[queen.row as usize] != queen.column);
            let violation = blocked.map(|at| Violation::Blocked(at.into())).or(missing.map(Violation::MissingGiven));
            placement.blocked += board.blocked().len() as u64;
            placement.columns = violation.map_or(placement.columns, Err);
        }
        Ok(placement)
    }
}

/// The columns of `queens`, if each of the `n` rows has exactly one.
fn by_row(queens: &mut [Square], n: u32) -> Result<Result<Vec<u32>, Violation>> {
    queens.sort_unstable();
    let shared =
        queens.windows(2).find(|pair| pair[0].row == pair[1].row).map(|pair| Violation::Attack(pair[0], pair[1]));
    let empty =
        || (0..n).find(|&row| queens.get(row as usize).is_none_or(|queen| queen.row != row)).map(Violation::EmptyRow);
    match shared.or_else(empty).or(queens.get(n as usize).copied().map(Violation::OffBoard)) {
        Some(violation) => Ok(Err(violation)),
        None => collect(queens.iter().map(|queen| queen.column)).map(Ok),
    }
}

fn board_for_solution(line: u64) -> Error {
    Error::new(ErrorKind::BoardForSolution, "this describes a board, and no solution follows").at_line(line)
}
