//! Complete searches, as trees that can be walked in slices and split among workers.
//!
//! A [`Tree`] knows how to place and lift queens, and which squares to try next. A [`Walk`] holds the way down to the
//! current node on the heap, so no board overflows the stack, and a walk can pause or give a branch away at any node.

use super::axes::Slope;
use super::effort::Effort;
use crate::board::square::Square;
use crate::board::{Diagonal, Line};
use crate::runtime::control::{Control, Halt};

/// The squares of one line that a node has still to try. Only the tree that made it knows what the fields count.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor {
    pub(crate) line: u64,
    pub(crate) next: u64,
}

/// A square, in its tree's own numbering.
pub(crate) type Choice = u64;

pub(crate) trait Tree: Send {
    /// The squares to try at this node, or `None` if the board is solved.
    fn branch(&mut self) -> Option<Cursor>;
    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice>;
    /// Goes down one level and returns true, or stays and returns false if that is a dead end.
    fn place(&mut self, choice: Choice) -> bool;
    /// Undoes the latest successful `place`, which was of `choice`.
    fn lift(&mut self, choice: Choice);
    /// On a solved board, writes the column of each queen that the search placed.
    fn write(&self, path: &[Choice], columns: &mut [u32]);
    /// What a choice at this node decides.
    fn subject(&self, choice: Choice) -> Subject;
    /// The work of one node, in steps of very roughly a nanosecond.
    fn node_cost(&self) -> u64;

    /// For an animation: the board at this node, which `path` leads to. `None` if the tree has no picture.
    fn view(&self, _path: &[Choice]) -> Option<View> {
        None
    }

    /// Walks on until the next solution, the end, or until `work` is spent. It is a method of the tree so that behind
    /// `dyn` there is one indirect call a slice, not three a node.
    fn advance(&mut self, walk: &mut Walk, work: &mut u64) -> Step {
        walk.advance(self, work)
    }
}

/// A board as a search has it.
#[derive(Default)]
pub(crate) struct View {
    /// The queens that the search has placed.
    pub(crate) queens: Vec<Square>,
    /// The open squares, if it keeps track of them.
    pub(crate) open: Option<Vec<Square>>,
}

impl View {
    pub(crate) fn of_queens(queens: impl IntoIterator<Item = Square>) -> Self {
        View { queens: queens.into_iter().collect(), open: None }
    }
}

/// Constraints that every solution meets, each with the number of times that it is added.
pub(crate) type Sum = Vec<(Term, i64)>;

#[derive(Clone, Copy)]
pub(crate) enum Term {
    /// "At most one queen on this line." Taken a negative number of times: "at least one", for a row or a column.
    Line(Line),
    /// What follows if this is true. Taken a negative number of times: what follows if it is false.
    Definition(Subject),
}

/// Where a search puts the sums that justify its steps. Without a proof that is `()`, and nothing is computed.
pub(crate) trait Notes {
    const ARE_KEPT: bool;

    fn note(&mut self, sum: impl FnOnce() -> Sum);
}

impl Notes for () {
    const ARE_KEPT: bool = false;

    fn note(&mut self, _: impl FnOnce() -> Sum) {}
}

impl Notes for Vec<Sum> {
    const ARE_KEPT: bool = true;

    fn note(&mut self, sum: impl FnOnce() -> Sum) {
        self.push(sum());
    }
}

/// What a choice decides: that a square or a diagonal has a queen, or that a count is reached.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Square(Square),
    Diagonal(Diagonal),
    Count(Count),
}

/// Of the diagonals of this slope that have an open square, the first so many from the left have at least so many
/// queens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Count {
    pub(crate) slope: Slope,
    pub(crate) diagonals: u32,
    pub(crate) least: u32,
}

/// A tree that a proof can follow. What it concludes follows from attacks, from lines with one square left, and from
/// the sums that it notes. The last choice at a node follows from the failure of the others.
pub(crate) trait Traceable: Tree {
    /// After `branch`: takes one step towards picking the node's choices, and is true once nothing is left to do.
    fn look_ahead(&mut self) -> bool {
        true
    }

    /// Whether the choice makes its subject true, and not false.
    fn holds(&self, _choice: Choice) -> bool {
        true
    }

    fn place_noting(&mut self, choice: Choice, _sums: &mut Vec<Sum>) -> bool {
        self.place(choice)
    }
}

/// A tree that reduces domains, and can start from any square.
pub(crate) trait DomainTree: Traceable {
    /// The open squares of `row`, which has no given queen, from left to right.
    fn open_in(&self, row: u32) -> Vec<(Square, Choice)>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Found,
    Exhausted,
    Paused,
}

/// A walk over the subtree below `path[..floor]`. `cursors[i]` belongs to the node at depth `floor + i`.
#[derive(Debug, Default)]
pub(crate) struct Walk {
    pub(crate) path: Vec<Choice>,
    pub(super) cursors: Vec<Option<Cursor>>,
    pub(super) floor: usize,
    pub(super) started: bool,
    /// Of all its advances, until somebody takes it.
    pub(crate) effort: Effort,
}

impl Walk {
    /// Lifts every queen of this walk, and starts anew below `path`. False if the path is a dead end.
    pub(crate) fn restart<T: Tree + ?Sized>(
        &mut self,
        tree: &mut T,
        path: &[Choice],
        control: &Control,
    ) -> Result<bool, Halt> {
        self.cursors.clear();
        self.floor = path.len();
        self.started = false;
        let shared = self.path.iter().zip(path).take_while(|(old, new)| old == new).count();
        // On a large board one placement can take milliseconds.
        let is_slow = tree.node_cost() > 1000;
        let poll = || if is_slow { control.check() } else { Ok(()) };
        for choice in self.path.drain(shared..).rev() {
            poll()?;
            tree.lift(choice);
        }
        for &choice in &path[shared..] {
            poll()?;
            if !tree.place(choice) {
                self.started = true;
                return Ok(false);
            }
            self.path.push(choice);
        }
        Ok(true)
    }

    #[inline(always)]
    pub(super) fn advance<T: Tree + ?Sized>(&mut self, tree: &mut T, work: &mut u64) -> Step {
        let depth = self.path.len() as u64;
        let cost = tree.node_cost().max(1);
        let allowed = work.div_ceil(cost);
        let mut steps = allowed;
        let mut returns = 0;
        let step = self.visit(tree, &mut steps, &mut returns);
        *work = work.saturating_sub((allowed - steps).saturating_mul(cost));
        // Each node either still stands, or has been taken back.
        let nodes = allowed - steps - returns;
        self.effort += Effort { nodes, backtracks: depth + nodes - self.path.len() as u64, restarts: 0 };
        step
    }

    /// A step tries a choice, or returns from a node that has none left.
    #[inline(always)]
    fn visit<T: Tree + ?Sized>(&mut self, tree: &mut T, steps: &mut u64, returns: &mut u64) -> Step {
        if !std::mem::replace(&mut self.started, true) && self.enter(tree) {
            return Step::Found;
        }
        'nodes: while let Some(cursor) = self.cursors.last_mut() {
            loop {
                let Some(left) = steps.checked_sub(1) else { return Step::Paused };
                *steps = left;
                let Some(choice) = cursor.as_mut().and_then(|cursor| tree.next(cursor)) else { break };
                if tree.place(choice) {
                    self.path.push(choice);
                    if self.enter(tree) {
                        return Step::Found;
                    }
                    continue 'nodes;
                }
            }
            *returns += 1;
            self.cursors.pop();
            if self.path.len() > self.floor
                && let Some(choice) = self.path.pop()
            {
                tree.lift(choice);
            }
        }
        Step::Exhausted
    }

    /// Opens the current node, and tells whether it is a solution.
    #[inline(always)]
    fn enter<T: Tree + ?Sized>(&mut self, tree: &mut T) -> bool {
        let cursor = tree.branch();
        self.cursors.push(cursor);
        cursor.is_none()
    }

    /// Walks to the end, and calls `visit` at each solution.
    pub(crate) fn each_solution<T: Tree + ?Sized>(
        &mut self,
        tree: &mut T,
        control: &Control,
        mut visit: impl FnMut(&T, &[Choice]),
    ) -> Result<(), Halt> {
        let mut work = SLICE;
        loop {
            match tree.advance(self, &mut work) {
                Step::Exhausted => return Ok(()),
                Step::Found => visit(tree, &self.path),
                Step::Paused => {
                    control.check()?;
                    work = SLICE;
                }
            }
        }
    }
}

/// Work between two looks at the flag: long enough to hide their cost, short enough to share a tree evenly.
pub(crate) const SLICE: u64 = 50_000;
