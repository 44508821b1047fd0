//! The bounded search as a [`Tree`].
//!
//! A choice holds its whole question and answer. So the two choices of a node cover all its solutions, whatever the
//! fits and the probes made of it, and on whichever worker.

use std::sync::Arc;

use super::branching;
use super::fit::{Fitter, QUICK, THOROUGH};
use super::last_rows::{self, Trial};
use super::probing::Probing;
use super::root::Root;
use super::subproblem::{AtLeast, Question, Subproblem};
use crate::search::domain::packed::tree::Packed;
use crate::search::effort::Effort;
use crate::search::tree::{Choice, Cursor, Notes, Step, Subject, Sum, Traceable, Tree, Walk};

/// Nodes are probed until so many questions above them have had two answers to search.
const PROBED_BRANCHINGS: u32 = 1;
/// With more open squares, a pass of probes takes seconds, and seldom finds anything.
const MOST_PROBED_SQUARES: usize = 1 << 13;

fn is_probed(subproblem: &Subproblem) -> bool {
    subproblem.branchings < PROBED_BRANCHINGS && subproblem.squares.len() <= MOST_PROBED_SQUARES
}

// The bits of a choice. The low 32 hold the two numbers of its question. Those of the packed search have none of these.
const OWN: Choice = 1 << 32;
/// The root's only choice. It asks nothing, and settles and fits the board as it is.
const START: Choice = 1 << 33;
const IS_COUNT: Choice = 1 << 34;
const HOLDS: Choice = 1 << 35;
/// A probe has found that one answer to this question fails.
const IS_PROBED: Choice = 1 << 36;

fn choice(question: Question, holds: bool) -> Choice {
    let (kind, [high, low]) = match question {
        Question::Square(square) => (0, square),
        Question::Count(at_least) => (IS_COUNT, [at_least.diagonal, at_least.queens as u16]),
    };
    OWN | kind | if holds { HOLDS } else { 0 } | u64::from(high) << 16 | u64::from(low)
}

fn question(choice: Choice) -> Question {
    let [high, low] = [(choice >> 16) as u16, choice as u16];
    match choice & IS_COUNT {
        0 => Question::Square([high, low]),
        _ => Question::Count(AtLeast { diagonal: high, queens: low as i16 }),
    }
}

pub(crate) struct Bounded {
    root: Arc<Root>,
    /// The subproblem of each node on the path, down to `depth`. Those past it only keep their memory.
    path: Vec<Subproblem>,
    depth: usize,
    /// The search of the current node, once that has few squares.
    last_rows: Option<Packed>,
    fitter: Fitter,
    probing: Probing,
    /// Whether the current node is being probed, and the failed probe that ended that, if one did.
    is_probing: bool,
    failed_probe: Option<Choice>,
    /// The choice that led to the current node.
    last_choice: Choice,
    tally: Vec<[u16; 2]>,
    /// That of probes and of trials of the packed search, which no walk sees.
    effort: Effort,
}

impl Bounded {
    pub(crate) fn new(root: Arc<Root>) -> Self {
        Bounded {
            path: vec![Subproblem { last_squares: root.last_squares, ..Subproblem::root(&root.open) }],
            depth: 0,
            last_rows: None,
            fitter: Fitter::new(root.backend),
            probing: Probing::default(),
            is_probing: false,
            failed_probe: None,
            last_choice: 0,
            tally: Vec::new(),
            effort: Effort::default(),
            root,
        }
    }

    /// Makes the child of `choice` in the next place of `path`, and tells whether it may have a solution.
    fn make_child(&mut self, choice: Choice, notes: &mut impl Notes) -> bool {
        let open = &self.root.open;
        self.path.resize_with(self.path.len().max(self.depth + 2), Subproblem::default);
        let (above, below) = self.path.split_at_mut(self.depth + 1);
        let child = &mut below[0];
        child.copy(&above[self.depth]);
        if choice & START == 0 {
            child.answer(question(choice), choice & HOLDS != 0);
            child.branchings += u32::from(choice & IS_PROBED == 0);
        }
        self.fitter.work += (10 * child.squares.len() + 10 * open.lines()) as u64;
        if !child.settle(open, &mut self.tally, notes) {
            return false;
        }
        let tolerance = if is_probed(child) { THOROUGH } else { QUICK };
        let stands = child.squares.is_empty() || self.fitter.fit(child, open, tolerance);
        if !stands {
            notes.note(|| self.fitter.certificate.sum(open));
            if choice & START != 0 {
                self.root.refuting.get_or_init(|| self.fitter.certificate.weights.clone());
            }
        }
        stands
    }

    fn place_with<N: Notes>(&mut self, choice: Choice, notes: &mut N) -> bool {
        self.is_probing = false;
        if !self.make_child(choice, notes) {
            return false;
        }
        let child = &mut self.path[self.depth + 1];
        if child.squares.len() <= child.last_squares {
            child.last_squares = child.squares.len() * 7 / 8;
            match last_rows::try_packed(child, &self.root, &mut self.fitter.work, &mut self.effort) {
                Trial::TooLong => {}
                // A proof has to walk the packed tree, and note its steps.
                Trial::Ended { has_solution: false, .. } if !N::ARE_KEPT => return false,
                Trial::Ended { tree, .. } => self.last_rows = Some(tree),
            }
        }
        self.depth += 1;
        self.last_choice = choice;
        true
    }

    /// Tries one probe, and ends the probing if it fails, or if none is left.
    fn probe(&mut self) {
        let Some((at_least, holds)) = self.probing.next(&self.path[self.depth], &self.root.open) else {
            self.is_probing = false;
            return;
        };
        let probe = choice(Question::Count(at_least), holds) | IS_PROBED;
        self.effort += Effort { nodes: 1, backtracks: 1, restarts: 0 };
        if self.make_child(probe, &mut ()) {
            self.probing.pass(&self.path[self.depth + 1], &self.root.open);
        } else {
            self.is_probing = false;
            self.failed_probe = Some(probe);
        }
    }
}

/// Outside the packed search, a cursor holds the next choice, and how many are left. A new cursor has no choice yet:
/// probing takes long, so it is done in steps, by [`look_ahead`](Traceable::look_ahead).
impl Tree for Bounded {
    fn branch(&mut self) -> Option<Cursor> {
        if let Some(last_rows) = &mut self.last_rows {
            let is_foreign =
                |solved: &Packed| !last_rows::keeps_bounds(solved, &self.path[self.depth], &self.root.open);
            return last_rows.branch().or_else(|| is_foreign(last_rows).then_some(Cursor { line: 0, next: 0 }));
        }
        if self.depth == 0 {
            return Some(Cursor { line: OWN | START, next: 1 });
        }
        let subproblem = &self.path[self.depth];
        self.failed_probe = None;
        self.is_probing = is_probed(subproblem);
        if self.is_probing {
            self.root.learn_from_probed(subproblem);
            self.probing.enter(subproblem, &self.root.open, self.last_choice & IS_PROBED == 0);
        }
        Some(Cursor { line: 0, next: 2 })
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        if let Some(last_rows) = &mut self.last_rows {
            return last_rows.next(cursor);
        }
        cursor.next = cursor.next.checked_sub(1)?;
        if cursor.line == 0 {
            cursor.line = self.failed_probe.unwrap_or_else(|| {
                let (question, holds) = branching::pick(&self.path[self.depth], &self.root.open);
                choice(question, holds)
            });
        }
        let choice = cursor.line;
        cursor.line ^= HOLDS;
        Some(choice)
    }

    fn place(&mut self, choice: Choice) -> bool {
        let Some(last_rows) = &mut self.last_rows else { return self.place_with(choice, &mut ()) };
        self.fitter.work += last_rows.node_cost();
        last_rows.place(choice)
    }

    fn lift(&mut self, choice: Choice) {
        match &mut self.last_rows {
            Some(last_rows) if choice < OWN => last_rows.lift(choice),
            _ => {
                self.depth -= 1;
                self.last_rows = None;
                self.is_probing = false;
            }
        }
    }

    fn write(&self, choices: &[Choice], columns: &mut [u32]) {
        let queens = self.path[self.depth].queens.iter().map(|&lines| self.root.square(lines));
        queens.for_each(|queen| columns[queen.row as usize] = queen.column);
        self.last_rows.iter().for_each(|last_rows| last_rows.write(choices, columns));
    }

    fn subject(&self, choice: Choice) -> Subject {
        match (&self.last_rows, question(choice)) {
            (Some(last_rows), _) if choice < OWN => last_rows.subject(choice),
            (_, Question::Square([row, column])) => Subject::Square(self.root.square([row, column, 0, 0])),
            (_, Question::Count(at_least)) => at_least.subject(&self.root.open),
        }
    }

    fn node_cost(&self) -> u64 {
        5000
    }

    /// Nodes differ in cost by a factor of thousands, so this counts what each really took. Work beyond what a turn
    /// allows is paid for in the next turns.
    fn advance(&mut self, walk: &mut Walk, work: &mut u64) -> Step {
        let step = loop {
            let paid = self.fitter.work.min(*work);
            self.fitter.work -= paid;
            *work -= paid;
            if *work == 0 {
                break Step::Paused;
            }
            if self.look_ahead()
                && let step @ (Step::Found | Step::Exhausted) = walk.advance(self, &mut 1)
            {
                break step;
            }
        };
        walk.effort += std::mem::take(&mut self.effort);
        step
    }
}

impl Traceable for Bounded {
    fn look_ahead(&mut self) -> bool {
        let was_ready = !self.is_probing;
        if self.is_probing {
            self.probe();
        }
        was_ready
    }

    fn holds(&self, choice: Choice) -> bool {
        choice < OWN || choice & HOLDS != 0
    }

    fn place_noting(&mut self, choice: Choice, sums: &mut Vec<Sum>) -> bool {
        let Some(last_rows) = &mut self.last_rows else { return self.place_with(choice, sums) };
        last_rows.place_noting(choice, sums)
    }
}
