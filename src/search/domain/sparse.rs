//! Domain reduction on lists of the open squares of each line, for boards that are too large to pack.
//!
//! A queen closes the squares on her four lines. Each closed square is noted on a trail, so lifting her opens them
//! again. A node costs what her lines hold, however large the board. The counts of the rows and the columns are always
//! those of their open squares, and a line that comes down to one square gets its queen at once.
//!
//! Given a random generator, the search also learns where it fails, by the heuristic dom/wdeg: it branches on the line
//! with the fewest open squares for each time that the line has run empty. After a few restarts, a small group of lines
//! that cannot all get a queen is therefore searched first, and so only once.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::board::square::Square;
use crate::error::Result;
use crate::runtime::control::{Control, Halt, STRETCH};
use crate::runtime::memory;
use crate::search::open::{COLUMN, Lines, OpenSquares};
use crate::search::tree::{Choice, Cursor, DomainTree, Subject, Traceable, Tree, View};

/// The squares of each line.
pub(crate) struct Incidence {
    pub(crate) open: OpenSquares,
    pub(crate) squares: Vec<Lines>,
    /// Line `l` has `members[starts[l]..starts[l + 1]]`, in row order.
    starts: Vec<u32>,
    members: Vec<u32>,
    required: Vec<u32>,
}

impl Incidence {
    pub(crate) fn new(open: OpenSquares, control: &Control) -> Result<Self, Halt> {
        let squares = control.collect(open.len, open.squares())?;
        let mut starts = memory::zeroed_vec(open.lines() + 2)?;
        let mut members = memory::zeroed_vec(4 * open.len)?;
        // Shifted by one place, the starts serve as cursors, and end up where they belong.
        for lines in squares.as_flattened().chunks(STRETCH) {
            control.check()?;
            lines.iter().for_each(|&line| starts[line as usize + 2] += 1);
        }
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        for (square, lines) in (0..).zip(&squares) {
            control.check_at(square as usize)?;
            for &line in lines {
                members[starts[line as usize + 1] as usize] = square;
                starts[line as usize + 1] += 1;
            }
        }
        let required =
            memory::collect((0..open.kinds[COLUMN].end as u32).filter(|&line| open.is_required[line as usize]))?;
        Ok(Incidence { open, squares, starts, members, required })
    }

    #[inline(always)]
    fn on(&self, line: u32) -> &[u32] {
        &self.members[self.starts[line as usize] as usize..self.starts[line as usize + 1] as usize]
    }

    pub(crate) fn square(&self, square: u32) -> Square {
        self.open.square(self.squares[square as usize])
    }
}

/// How far the trail and the queens had come.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, usize);

pub(crate) struct Sparse {
    pub(crate) incidence: Arc<Incidence>,
    pub(crate) is_open: Vec<bool>,
    /// For the rows and the columns: their open squares, whether they are required and lack a queen, and their
    /// failures.
    counts: Vec<u32>,
    is_waiting: Vec<bool>,
    failures: Vec<u32>,
    trail: Vec<u32>,
    queens: Vec<u32>,
    /// Lines that have come down to one square or none.
    short: Vec<u32>,
    /// One for each level of the walk.
    marks: Vec<Mark>,
    rng: Option<Xoshiro256PlusPlus>,
}

impl Sparse {
    pub(crate) fn new(incidence: Arc<Incidence>, rng: Option<Xoshiro256PlusPlus>) -> Result<Self> {
        let lines = 0..incidence.open.kinds[COLUMN].end;
        let mut trail = Vec::new();
        memory::reserve(&mut trail, incidence.squares.len())?;
        Ok(Sparse {
            is_open: memory::collect(incidence.squares.iter().map(|_| true))?,
            counts: memory::collect(lines.clone().map(|line| incidence.on(line as u32).len() as u32))?,
            is_waiting: memory::collect(incidence.open.is_required[lines.clone()].iter().copied())?,
            failures: memory::collect(lines.map(|_| 0))?,
            queens: Vec::new(),
            short: Vec::new(),
            marks: Vec::new(),
            incidence,
            trail,
            rng,
        })
    }

    /// A search from the start that knows where this one has failed.
    pub(crate) fn restarted(&self) -> Result<Self> {
        let failures = memory::collect(self.failures.iter().copied())?;
        Ok(Sparse { failures, ..Sparse::new(self.incidence.clone(), self.rng.clone())? })
    }

    pub(crate) fn open_squares(&self) -> usize {
        self.is_open.len() - self.trail.len()
    }

    pub(crate) fn waiting_lines(&self) -> impl Iterator<Item = u32> {
        self.incidence.required.iter().copied().filter(|&line| self.is_waiting[line as usize])
    }

    pub(crate) fn queens(&self) -> impl ExactSizeIterator<Item = Square> {
        self.queens.iter().map(|&queen| self.incidence.square(queen))
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.trail.len(), self.queens.len())
    }

    pub(crate) fn undo(&mut self, Mark(closed, placed): Mark) {
        let Incidence { squares, open, .. } = &*self.incidence;
        for square in self.trail.drain(closed..) {
            self.is_open[square as usize] = true;
            squares[square as usize][..2].iter().for_each(|&line| self.counts[line as usize] += 1);
        }
        for queen in self.queens.drain(placed..) {
            for &line in &squares[queen as usize][..2] {
                self.is_waiting[line as usize] = open.is_required[line as usize];
            }
        }
    }

    /// Places every queen that is forced from the start. False at a dead end, which only `undo` mends.
    pub(crate) fn settle(&mut self) -> bool {
        self.short = self.waiting_lines().filter(|&line| self.counts[line as usize] <= 1).collect();
        self.propagate()
    }

    /// Puts a queen on an open square, and then those that she forces. False at a dead end, as above.
    pub(crate) fn put(&mut self, square: u32) -> bool {
        self.occupy(square);
        self.propagate()
    }

    /// Closes an open square, and places the queens that this forces. False at a dead end, as above.
    pub(crate) fn forbid(&mut self, square: u32) -> bool {
        self.is_open[square as usize] = false;
        self.trail.push(square);
        lower(&self.incidence.squares[square as usize], &mut self.counts, &self.is_waiting, &mut self.short);
        self.propagate()
    }

    fn occupy(&mut self, queen: u32) {
        let Sparse { incidence, is_open, counts, is_waiting, trail, short, .. } = self;
        let lines = incidence.squares[queen as usize];
        self.queens.push(queen);
        lines[..2].iter().for_each(|&line| is_waiting[line as usize] = false);
        let first = trail.len();
        for line in lines {
            // Whether a square is still open cannot be predicted, so each is written, and kept only if it was.
            let members = incidence.on(line);
            let mut len = trail.len();
            trail.resize(len + members.len(), 0);
            for &square in members {
                trail[len] = square;
                len += usize::from(std::mem::take(&mut is_open[square as usize]));
            }
            trail.truncate(len);
        }
        for &square in &trail[first..] {
            lower(&incidence.squares[square as usize], counts, is_waiting, short);
        }
    }

    fn propagate(&mut self) -> bool {
        while let Some(line) = self.short.pop() {
            if !self.is_waiting[line as usize] {
                continue;
            }
            let Some(&last) = self.incidence.on(line).iter().find(|&&square| self.is_open[square as usize]) else {
                self.failures[line as usize] = self.failures[line as usize].saturating_add(1);
                self.short.clear();
                return false;
            };
            self.occupy(last);
        }
        true
    }

    /// A path may name a queen who has been forced already.
    fn has_queen(&self, square: u32) -> bool {
        self.queens.iter().rev().any(|&queen| queen == square)
    }
}

#[inline(always)]
fn lower(lines: &Lines, counts: &mut [u32], is_waiting: &[bool], short: &mut Vec<u32>) {
    for &line in &lines[..2] {
        counts[line as usize] -= 1;
        if counts[line as usize] <= 1 && is_waiting[line as usize] {
            short.push(line);
        }
    }
}

/// A choice is the number of a square. A cursor holds its line's first member to try, and how many have been.
impl Tree for Sparse {
    fn branch(&mut self) -> Option<Cursor> {
        let learns = u32::from(self.rng.is_some());
        let (mut best, mut best_count, mut best_weight) = (None, u64::from(u32::MAX), 1);
        for line in self.waiting_lines() {
            let (count, weight) =
                (self.counts[line as usize].into(), 1 + u64::from(learns * self.failures[line as usize]));
            if count * best_weight < best_count * weight {
                (best, best_count, best_weight) = (Some(line), count, weight);
            }
        }
        let (line, members) = best.map(|line| (line, self.incidence.on(line).len() as u64))?;
        let first = self.rng.as_mut().map_or(members / 2, |rng| rng.random_range(0..members.max(1)));
        Some(Cursor { line: line.into(), next: first << 32 })
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let (earlier, later) = self.incidence.on(cursor.line as u32).split_at((cursor.next >> 32) as usize);
        let mut untried = later.iter().chain(earlier).skip(cursor.next as u32 as usize);
        let found = untried.find(|&&square| {
            cursor.next += 1;
            self.is_open[square as usize]
        });
        found.map(|&square| square.into())
    }

    fn place(&mut self, choice: Choice) -> bool {
        let square = choice as u32;
        let mark = self.mark();
        let stands = if self.is_open[square as usize] { self.put(square) } else { self.has_queen(square) };
        if stands {
            self.marks.push(mark)
        } else {
            self.undo(mark)
        }
        stands
    }

    fn lift(&mut self, _: Choice) {
        self.marks.pop().into_iter().for_each(|mark| self.undo(mark));
    }

    fn write(&self, _: &[Choice], columns: &mut [u32]) {
        self.queens().for_each(|queen| columns[queen.row as usize] = queen.column);
    }

    fn node_cost(&self) -> u64 {
        let lines = self.incidence.required.len() as u64;
        600 + 2 * lines + 80 * self.is_open.len() as u64 / lines.max(1)
    }

    fn view(&self, _: &[Choice]) -> Option<View> {
        let open = (0..).zip(&self.is_open).filter(|(_, is_open)| **is_open).map(|(at, _)| self.incidence.square(at));
        Some(View { queens: self.queens().collect(), open: Some(open.collect()) })
    }

    fn subject(&self, choice: Choice) -> Subject {
        Subject::Square(self.incidence.square(choice as u32))
    }
}

impl Traceable for Sparse {}

impl DomainTree for Sparse {
    fn open_in(&self, row: u32) -> Vec<(Square, Choice)> {
        let incidence = &*self.incidence;
        let first = incidence.squares.partition_point(|&lines| incidence.open.square(lines).row < row) as u32;
        let squares = (first..incidence.squares.len() as u32).take_while(|&at| incidence.square(at).row == row);
        let open = squares.filter(|&square| self.is_open[square as usize] || self.has_queen(square));
        open.map(|square| (incidence.square(square), square.into())).collect()
    }
}
