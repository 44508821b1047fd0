//! Listing in lexicographic order on a board that is tight, or has many free rows.
//!
//! Searching the rows in order would get lost below prefixes that have no solution. So the list only goes from prefix
//! to prefix, in order, and lets better searches look below each:
//!
//! 1. Domain reduction has a short try. If it finds all solutions below the prefix, they are sorted and listed.
//! 2. If it is too slow, the race takes over. It may find all solutions, perhaps none, or only some.
//! 3. A prefix with more solutions than are quickly found, or that the race does not decide soon, is replaced by the
//!    prefixes that are one row longer.
//!
//! A solution that was found on the way goes down with the prefix that it starts with, which then needs no search.

use std::collections::VecDeque;
use std::sync::Arc;

use super::enumerator::{Enumerator, Listing, Position};
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::Axis;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::search::reach::is_dense;
use crate::search::tree::{Choice, SLICE, Step, Walk};
use crate::solve::Every;

/// The columns that one prefix may yield. More repeat less work, and delay the first solution longer.
const MOST_COLUMNS: usize = 1 << 15;
/// The work that domain reduction gets for a prefix, and for each solution that it finds there.
const SHORT_TRY: u64 = 1_000_000;
const WORK_A_SOLUTION: u64 = 200_000;
/// On a small board with few open squares a row, no racer is likely to beat domain reduction, so its try is long.
const LONG_TRY: u64 = 10_000_000_000;
const MOST_SMALL_ROWS: usize = 64;
/// For each solution listed so far, the race may spend this much on the others of a prefix that is known to have one.
/// So the first solution does not wait for the later ones, and a long list is not found one row at a time.
const PATIENCE: u64 = 20_000_000;

/// A prefix that the race has not decided after this much work is divided all the same. If it has a solution, the
/// longer prefixes have to be searched anyway, and they are easier. If it has none, dividing repeats work. So each
/// division without a verdict doubles the work for the prefixes below it, up to so many times.
const LEAST_DOUBT: u64 = 400_000_000;
const MOST_DOUBLINGS: u32 = 2;

/// Queens for the first free rows.
#[derive(Clone, Default)]
struct Prefix {
    queens: Vec<Square>,
    /// The same, as choices of domain reduction.
    path: Vec<Choice>,
    /// Some solutions that start like this.
    known: Vec<Vec<u32>>,
    /// How many of the shorter prefixes of this one were divided without a verdict.
    undecided: u32,
}

enum Part {
    Unsearched(Prefix),
    /// The short try has failed.
    Hard(Prefix),
    /// With the open squares of the next row that are still to be tried.
    Divided(Prefix, VecDeque<(Square, Choice)>),
    Sorted(Vec<u32>),
}

pub(super) struct ByPrefixes {
    search: Search,
    /// All that is still to be listed, in order.
    parts: VecDeque<Part>,
    listed: u64,
}

struct Search {
    puzzle: Arc<Puzzle>,
    reduction: Reduction,
    /// No solution that comes before these columns is listed.
    start: Vec<u32>,
}

impl ByPrefixes {
    pub(super) fn new(puzzle: Arc<Puzzle>, start: Vec<u32>, control: &Control) -> Result<Self, Halt> {
        let search = Search { reduction: Reduction::new(&puzzle, false, control)?, puzzle, start };
        Ok(ByPrefixes { search, parts: [Part::Unsearched(Prefix::default())].into(), listed: 0 })
    }

    /// The first part, if it is divided, hands out one longer prefix for each worker.
    fn hand_out(&mut self, workers: usize) {
        let Some(Part::Divided(prefix, squares)) = self.parts.front_mut() else { return };
        let longer = |(queen, choice): (Square, Choice)| Prefix {
            queens: [&prefix.queens[..], &[queen]].concat(),
            path: [&prefix.path[..], &[choice]].concat(),
            known: prefix.known.extract_if(.., |columns| columns[queen.row as usize] == queen.column).collect(),
            undecided: prefix.undecided,
        };
        let longer: Vec<Prefix> = squares.drain(..squares.len().min(workers)).map(longer).collect();
        if squares.is_empty() {
            self.parts.pop_front();
        }
        longer.into_iter().rev().for_each(|prefix| self.parts.push_front(Part::Unsearched(prefix)));
    }

    /// The first solution that is known and not yet listed.
    fn first_known(&self) -> Option<&[u32]> {
        self.parts.iter().find_map(|part| match part {
            Part::Unsearched(prefix) | Part::Hard(prefix) | Part::Divided(prefix, _) => {
                prefix.known.first().map(|all| &all[..])
            }
            Part::Sorted(run) => run.get(..self.search.puzzle.n() as usize),
        })
    }

    /// Shows the share of the rows that is settled: those in which the next prefix agrees with a known solution.
    fn show_progress(&self, control: &Control) {
        let Some(Part::Unsearched(next) | Part::Hard(next)) = self.parts.front() else { return };
        let puzzle = &self.search.puzzle;
        let settled_rows = self.first_known().map_or(0, |known| {
            let agreed = next.queens.iter().take_while(|queen| known[queen.row as usize] == queen.column);
            puzzle.free_line(Axis::Rows, agreed.count() as u32)
        });
        control.progress.start(settled_rows.into(), puzzle.n().into());
    }
}

impl Search {
    fn most_solutions(&self) -> usize {
        (MOST_COLUMNS / self.puzzle.n() as usize).max(1)
    }

    fn first_try(&self) -> u64 {
        let free = self.puzzle.free();
        let Reduction::Packed(packing) = &self.reduction else { return SHORT_TRY };
        if free > MOST_SMALL_ROWS || is_dense(packing.layout.squares.len(), free) { SHORT_TRY } else { LONG_TRY }
    }

    /// The columns of all rows above the first free row that `queens` leave.
    fn columns(&self, queens: &[Square]) -> Vec<u32> {
        let mut all: Vec<Square> = self.puzzle.board.queens().chain(queens.iter().copied()).collect();
        all.sort_unstable();
        (0..).zip(all).map_while(|(row, queen)| (queen.row == row).then_some(queen.column)).collect()
    }

    fn try_briefly(&self, mut prefix: Prefix, listing: &Listing, control: &Control) -> Result<Part, Halt> {
        if !self.start.is_empty() {
            let columns = self.columns(&prefix.queens);
            if columns.len() < self.start.len() && self.start.starts_with(&columns) {
                return self.divide(prefix, control);
            } else if columns < self.start {
                return Ok(Part::Sorted(Vec::new()));
            }
        }
        let mut tree = self.reduction.tree(control)?;
        let mut walk = Walk::default();
        walk.restart(&mut *tree, &prefix.path, control)?;
        let mut columns = self.puzzle.given_columns()?;
        let mut found = Vec::new();
        let mut work = self.first_try();
        while work > 0 && found.len() <= self.most_solutions() {
            let mut slice = work.min(SLICE);
            work -= slice;
            match tree.advance(&mut walk, &mut slice) {
                Step::Exhausted => return Ok(sorted(found, listing)),
                Step::Found => {
                    tree.write(&walk.path, &mut columns);
                    found.push(columns.to_vec());
                    work += slice + WORK_A_SOLUTION;
                }
                Step::Paused => control.check()?,
            }
        }
        let is_crowded = found.len() > self.most_solutions();
        prefix.keep(found);
        if is_crowded { self.divide(prefix, control) } else { Ok(Part::Hard(prefix)) }
    }

    /// Once the prefix is known to have a solution, the race goes on for only so much `patience`.
    fn race(&self, mut prefix: Prefix, patience: u64, listing: &Listing, control: &Control) -> Result<Part, Halt> {
        let mut every = Every::of_prefix(self.puzzle.with_queens(&prefix.queens)?)?;
        let control = control.without_progress();
        let mut found = Vec::new();
        let doubt = if prefix.known.is_empty() { LEAST_DOUBT << prefix.undecided.min(MOST_DOUBLINGS) } else { 0 };
        let mut last_work = patience.saturating_add(doubt);
        while every.work() < last_work && found.len() <= self.most_solutions() {
            found.extend(every.advance(&listing.workers, &control)?.iter().map(|columns| columns.to_vec()));
            if every.end.is_some() {
                return Ok(sorted(found, listing));
            } else if !found.is_empty() {
                last_work = last_work.min(every.work().saturating_add(patience));
            }
        }
        prefix.keep(found);
        prefix.undecided += u32::from(prefix.known.is_empty());
        self.divide(prefix, &control)
    }

    /// The prefix leaves a row free, or else the short try would have ended.
    fn divide(&self, prefix: Prefix, control: &Control) -> Result<Part, Halt> {
        let mut tree = self.reduction.tree(control)?;
        let stands = Walk::default().restart(&mut *tree, &prefix.path, control)?;
        let row = self.puzzle.free_line(Axis::Rows, prefix.queens.len() as u32);
        let squares = if stands { tree.open_in(row) } else { Vec::new() };
        Ok(Part::Divided(prefix, squares.into()))
    }
}

impl Prefix {
    /// Adds to the known solutions. The first few in order are the ones that will help soonest.
    fn keep(&mut self, found: Vec<Vec<u32>>) {
        self.known.extend(found);
        self.known.sort_unstable();
        self.known.dedup();
        self.known.truncate(16);
    }
}

fn sorted(mut found: Vec<Vec<u32>>, listing: &Listing) -> Part {
    let mut image = Vec::new();
    found.retain(|columns| listing.is_wanted(columns, &mut image));
    found.sort_unstable();
    Part::Sorted(found.concat())
}

impl Enumerator for ByPrefixes {
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt> {
        self.hand_out(listing.workers.threads());
        self.show_progress(control);
        // A part stays as it is until its search has ended, so a list that stops still knows its position.
        if let Some(Part::Hard(prefix)) = self.parts.front() {
            self.parts[0] = self.search.race(prefix.clone(), self.listed.saturating_mul(PATIENCE), listing, control)?;
        } else {
            let unsearched = self.parts.iter().take_while(|part| matches!(part, Part::Unsearched(_))).count();
            listing.workers.share(self.parts.range_mut(..unsearched), control, |part, control| {
                if let Part::Unsearched(prefix) = part {
                    *part = self.search.try_briefly(prefix.clone(), listing, control)?;
                }
                Ok(())
            })?;
        }
        while let Some(Part::Sorted(run)) = self.parts.pop_front_if(|part| matches!(part, Part::Sorted(_))) {
            self.listed += (run.len() / self.search.puzzle.n() as usize) as u64;
            ready.push_back(run);
        }
        Ok(!self.parts.is_empty())
    }

    fn position(&self) -> Option<Position> {
        let n = self.search.puzzle.n() as usize;
        let start_of = |part: &Part| match part {
            Part::Unsearched(prefix) | Part::Hard(prefix) => Some(self.search.columns(&prefix.queens)),
            Part::Divided(prefix, squares) => {
                squares.front().map(|&(queen, _)| self.search.columns(&[&prefix.queens[..], &[queen]].concat()))
            }
            Part::Sorted(run) => run.get(..n).map(<[u32]>::to_vec),
        };
        let columns = self.parts.iter().find_map(start_of)?.max(self.search.start.clone());
        let known = self.first_known().unwrap_or_default();
        // The next solution lies between these two, so it has whatever rows they share.
        let settled_rows = columns.iter().zip(known).take_while(|(a, b)| a == b).count();
        Some(Position { columns, settled_rows })
    }
}
