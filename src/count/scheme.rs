//! Schemes: the fixed ways to cut a count into numbered units.
//!
//! What a scheme's unit adds up to depends on the board alone, never on threads, kernel or machine, and never changes:
//! journals rest on it. A better way to cut is a new scheme beside the old ones.
//!
//! Work is done in the order of positions. Position `p` is unit `p * step` modulo the units, with `step` near the golden
//! section, so any run of positions is a fair sample of the whole. Shards, progress and estimates all rely on that.

use std::ops::AddAssign;

use super::{Method, border::Border, colours::Colours, join::Join, prefix::Prefix, turns::Turns};
use crate::board::Board;
use crate::control::{Control, Halt};
use crate::error::{Error, Result};
use crate::simd::Backend;

/// The widest board whose rows fit the vector lanes.
pub(crate) const WIDEST: u32 = 32;
/// The most rows without a given queen on a board that is counted or listed.
const MOST_FREE_ROWS: usize = 4096;

/// The separate sums of a count: all solutions, and those that a half turn or a quarter turn leaves unchanged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub(super) total: u128,
    pub(super) half_turn: u128,
    pub(super) quarter_turn: u128,
}

impl Sums {
    /// The classes under a group of `symmetries`, by Burnside's lemma. Past N = 1, no solution is its own mirror image.
    pub(super) fn fundamental(self, n: u32, symmetries: u32) -> Result<u128> {
        let fixed = self.total.wrapping_add(self.half_turn).wrapping_add(self.quarter_turn.wrapping_mul(2));
        match (n, fixed.checked_rem(symmetries.into())) {
            (1, _) => Ok(self.total),
            (_, Some(0)) => Ok(fixed / u128::from(symmetries)),
            _ => Err(Error::Internal(format!("{} solutions do not divide into classes of {symmetries}", self.total))),
        }
    }

    pub(super) fn negated(self) -> Self {
        let [total, half_turn, quarter_turn] = [self.total, self.half_turn, self.quarter_turn].map(u128::wrapping_neg);
        Sums { total, half_turn, quarter_turn }
    }
}

/// Wraps, since differences of sums are sums too. No true count comes near 2^128.
impl AddAssign for Sums {
    fn add_assign(&mut self, other: Sums) {
        self.total = self.total.wrapping_add(other.total);
        self.half_turn = self.half_turn.wrapping_add(other.half_turn);
        self.quarter_turn = self.quarter_turn.wrapping_add(other.quarter_turn);
    }
}

/// One worker's means of counting a unit.
pub(super) type UnitCounter<'a> = Box<dyn FnMut(u64, &Control) -> Result<Sums, Halt> + 'a>;

pub(super) trait Engine: Sync {
    /// At least 1. Units that another stands for, or that are impossible, count 0 at once.
    fn units(&self) -> u64;
    /// How many units a worker draws at a time.
    fn batch(&self) -> u64;
    /// An upper estimate of the memory.
    fn bytes(&self, threads: usize) -> u64;
    fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scheme {
    Join,
    Border,
    Prefix,
    Colours,
}

impl Scheme {
    pub(super) const ALL: [Scheme; 4] = [Scheme::Join, Scheme::Border, Scheme::Prefix, Scheme::Colours];

    /// The name in a journal.
    pub(super) fn name(self) -> &'static str {
        match self {
            Scheme::Join => "join-1",
            Scheme::Border => "border-1",
            Scheme::Prefix => "prefix-1",
            Scheme::Colours => "colours-1",
        }
    }

    pub(super) fn method(self) -> Method {
        match self {
            Scheme::Join => Method::Join,
            Scheme::Border | Scheme::Prefix => Method::Backtrack,
            Scheme::Colours => Method::Colours,
        }
    }

    /// The scheme of a new count. Only whole numbers decide, so every machine picks the same.
    pub(super) fn pick(board: &Board, method: Method) -> Result<Self> {
        let (n, given) = (board.n(), board.queens().len() as u32);
        if n > WIDEST && (board.is_empty() || method == Method::Join) {
            let what = if board.is_empty() { "an empty board can be counted" } else { "the join takes boards" };
            return Err(Error::Argument(format!("{what} up to N = {WIDEST}, not {n}")));
        }
        check_free_rows(board)?;
        Ok(match method {
            Method::Join => Scheme::Join,
            Method::Colours => Scheme::Colours,
            _ if !is_loose(board) => Scheme::Prefix,
            Method::Auto if n.saturating_sub(given) >= 12 && given <= n / 6 => Scheme::Join,
            _ => Scheme::Border,
        })
    }
}

pub(crate) fn check_free_rows(board: &Board) -> Result<()> {
    let free = (board.n() as usize).saturating_sub(board.queens().len());
    if free > MOST_FREE_ROWS {
        let message = format!("count and list take up to {MOST_FREE_ROWS} rows without a given queen, not {free}");
        return Err(Error::Argument(message));
    }
    Ok(())
}

/// Whether so many squares are open that searching rows in order, on vectors, beats reducing domains.
pub(crate) fn is_loose(board: &Board) -> bool {
    let n = board.n();
    n <= WIDEST && board.queens().len() as u32 <= n / 2 && {
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        squares.filter(|&(row, column)| board.is_blocked(row, column)).count() as u32 <= 4 * n
    }
}

/// The units of one count, by position.
pub(super) struct Units {
    engine: Option<Box<dyn Engine>>,
    turns: Option<Turns>,
    pub(super) len: u64,
    step: u64,
    /// Whether the whole count is quicker than starting a thread.
    pub(super) is_tiny: bool,
}

impl Units {
    pub(super) fn new(
        board: &Board,
        scheme: Scheme,
        backend: Backend,
        fundamental: bool,
        control: &Control,
    ) -> Result<Self, Halt> {
        // Given queens that clash leave one empty unit.
        let engine: Option<Box<dyn Engine>> = match scheme {
            _ if board.clash().is_some() => None,
            Scheme::Join => Some(Box::new(Join::new(board, backend))),
            Scheme::Colours => Some(Box::new(Colours::new(board, backend))),
            Scheme::Border => Some(Box::new(Border::new(board, backend))),
            Scheme::Prefix => Some(Box::new(Prefix::new(board, backend, fundamental, control)?)),
        };
        let len = engine.as_ref().map_or(1, |engine| engine.units());
        let turns =
            (fundamental && engine.is_some() && scheme != Scheme::Prefix).then(|| Turns::new(board, len)).flatten();
        let golden = ((u128::from(len) * 0x9e37_79b9_7f4a_7c15) >> 64) as u64;
        let step = (golden..).find(|&step| are_coprime(step, len)).unwrap_or(1);
        Ok(Units { engine, turns, len, step, is_tiny: board.n() <= 10 })
    }

    pub(super) fn batch(&self) -> u64 {
        self.engine.as_ref().map_or(1, |engine| engine.batch())
    }

    pub(super) fn bytes(&self, threads: usize) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.bytes(threads))
    }

    /// Counts the unit at a position.
    pub(super) fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut counter = self.engine.as_ref().map(|engine| engine.counter(control)).transpose()?;
        Ok(Box::new(move |position, control| {
            let unit = (u128::from(position) * u128::from(self.step) % u128::from(self.len)) as u64;
            let mut sums = counter.as_mut().map_or(Ok(Sums::default()), |counter| counter(unit, control))?;
            if let Some(turns) = &self.turns {
                sums += turns.count(unit, control)?;
            }
            Ok(sums)
        }))
    }
}

fn are_coprime(a: u64, b: u64) -> bool {
    if b == 0 { a == 1 } else { are_coprime(b, a % b) }
}
