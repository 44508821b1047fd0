//! Records the first steps of a search, for an animation.
//!
//! The searches themselves report what they do, so the record cannot differ from them. A search without a recorder pays
//! nothing in its inner loops: a [`Tree`] is recorded by a wrapper, which exists only while there is room for steps.

use super::effort::Effort;
use super::tree::{Choice, Cursor, Step, Subject, Tree, View, Walk};
use crate::board::close_attacked;
use crate::board::square::Square;

/// The most rows of a board that is recorded. A row of squares then fits a word.
pub(crate) const MOST_ROWS: u32 = 64;

/// What a search did in one step, and how that counts in its [`Effort`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It put a queen here: a node.
    Place(Square),
    /// It put a queen here, saw a dead end, and took her back at once: a node and a backtrack.
    Fail(Square),
    /// It took this queen back, since every choice after her had failed: a backtrack.
    TakeBack(Square),
    /// It swapped the columns of two queens: a node, and a backtrack unless it kept the swap.
    Swap {
        /// The rows of the two queens.
        rows: [u32; 2],
        /// Whether the swap stands.
        is_kept: bool,
    },
    /// It made a whole placement, at random or from two parents: a node, and a backtrack unless it kept that.
    Breed {
        /// Whether the placement joins the population.
        is_kept: bool,
    },
    /// It lifted some queens, to make room for the rows that have none. That is not counted.
    Lift,
    /// It gave its attempt up, and began another: a restart.
    Restart,
    /// A racer that has no picture, such as `bounded`, did this work.
    Unseen(Effort),
}

impl Action {
    #[inline(always)]
    pub(crate) fn effort(self) -> Effort {
        let [nodes, backtracks, restarts] = match self {
            Action::Place(_) => [1, 0, 0],
            Action::Fail(_) => [1, 1, 0],
            Action::TakeBack(_) => [0, 1, 0],
            Action::Swap { is_kept, .. } | Action::Breed { is_kept } => [1, u64::from(!is_kept), 0],
            Action::Lift => [0, 0, 0],
            Action::Restart => [0, 0, 1],
            Action::Unseen(effort) => return effort,
        };
        Effort { nodes, backtracks, restarts }
    }
}

/// One step of a search, and the board after it. A choice that is taken back at once is shown as it was tried.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The racer that took the step, by its name in the [`Stats`](crate::Stats).
    pub racer: &'static str,
    /// What it did.
    pub action: Action,
    /// The work of all steps so far.
    pub effort: Effort,
    /// The queens on the board, in row order, with the given ones and those that domain reduction has forced.
    pub queens: Vec<Square>,
    /// For each row, a bit for each square that domain reduction has closed. It is empty if the search has no domains.
    closed: Vec<u64>,
}

impl Frame {
    /// Whether domain reduction has closed this square. That includes the blocked squares, but not those of the queens.
    pub fn is_closed(&self, square: Square) -> bool {
        let row = self.closed.get(square.row as usize).copied().unwrap_or(0);
        (square.column as usize) < self.closed.len() && row >> square.column & 1 == 1
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    n: u32,
    given: Vec<Square>,
    most_frames: usize,
    pub(crate) frames: Vec<Frame>,
    /// Whether there was a step that found no room.
    pub(crate) is_full: bool,
    racer: &'static str,
    effort: Effort,
    /// The work before this turn.
    earlier: Effort,
    /// In this turn: queens that the racer has placed outside the tree that it walks.
    pub(crate) standing: Vec<Square>,
}

impl Recorder {
    pub(crate) fn new(n: u32, given: Vec<Square>, most_frames: usize) -> Self {
        Recorder { n, given, most_frames, ..Recorder::default() }
    }

    pub(crate) fn begin_turn(&mut self, racer: &'static str) {
        self.racer = racer;
        self.earlier = self.effort;
        self.standing.clear();
    }

    /// The turn took this `effort` in all. Whatever part of that was not shown becomes one step.
    pub(crate) fn end_turn(&mut self, effort: Effort) {
        let mut total = self.earlier;
        total += effort;
        let unseen = Effort {
            nodes: total.nodes.saturating_sub(self.effort.nodes),
            backtracks: total.backtracks.saturating_sub(self.effort.backtracks),
            restarts: total.restarts.saturating_sub(self.effort.restarts),
        };
        if unseen != Effort::default() {
            self.add(Action::Unseen(unseen), View::default);
        }
    }

    /// Adds a step, if there is room. The `view` of a queen that failed need not have her.
    #[cold]
    #[inline(never)]
    pub(crate) fn add(&mut self, action: Action, view: impl FnOnce() -> View) {
        self.is_full |= self.frames.len() == self.most_frames;
        if self.is_full {
            return;
        }
        let View { mut queens, open } = view();
        let failed = if let Action::Fail(square) = action { Some(square) } else { None };
        queens.extend(self.given.iter().chain(&self.standing).chain(&failed));
        queens.sort_unstable();
        queens.dedup();

        let mut closed = Vec::new();
        if let Some(open) = open {
            let mut rows = vec![0; self.n as usize];
            open.iter().for_each(|square| rows[square.row as usize] |= 1 << square.column);
            failed.into_iter().for_each(|queen| close_attacked(&mut rows, queen));
            queens.iter().for_each(|queen| rows[queen.row as usize] |= 1 << queen.column);
            closed.extend(rows.into_iter().map(|open| !open));
        }
        self.effort += action.effort();
        self.frames.push(Frame { racer: self.racer, action, effort: self.effort, queens, closed });
    }
}

/// [`Tree::advance`], which also tells its steps to the recorder, if there is one and the tree can be drawn.
pub(crate) fn advance<T: Tree + ?Sized>(
    tree: &mut T,
    walk: &mut Walk,
    work: &mut u64,
    recorder: Option<&mut Recorder>,
) -> Step {
    match recorder.filter(|_| tree.view(&walk.path).is_some()) {
        Some(recorder) => Recorded { tree, path: walk.path.clone(), recorder }.advance(walk, work),
        None => tree.advance(walk, work),
    }
}

struct Recorded<'a, T: ?Sized> {
    tree: &'a mut T,
    path: Vec<Choice>,
    recorder: &'a mut Recorder,
}

impl<T: Tree + ?Sized> Recorded<'_, T> {
    /// A tree that has a picture chooses only squares.
    fn add(&mut self, action: fn(Square) -> Action, subject: Subject) {
        if let Subject::Square(square) = subject {
            self.recorder.add(action(square), || self.tree.view(&self.path).unwrap_or_default());
        }
    }
}

impl<T: Tree + ?Sized> Tree for Recorded<'_, T> {
    fn branch(&mut self) -> Option<Cursor> {
        self.tree.branch()
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        self.tree.next(cursor)
    }

    fn place(&mut self, choice: Choice) -> bool {
        let subject = self.subject(choice);
        let stands = self.tree.place(choice);
        self.path.extend(stands.then_some(choice));
        self.add(if stands { Action::Place } else { Action::Fail }, subject);
        stands
    }

    fn lift(&mut self, choice: Choice) {
        self.tree.lift(choice);
        self.path.pop();
        self.add(Action::TakeBack, self.subject(choice));
    }

    fn write(&self, path: &[Choice], columns: &mut [u32]) {
        self.tree.write(path, columns);
    }

    fn subject(&self, choice: Choice) -> Subject {
        self.tree.subject(choice)
    }

    fn node_cost(&self) -> u64 {
        self.tree.node_cost()
    }
}
