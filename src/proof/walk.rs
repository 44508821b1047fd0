//! A walk over a tree without a solution, which notes a [`Step`] for each dead branch.
//!
//! When a walk holds too many steps, it splits its part of the proof in two, at the shallowest queen that is still
//! being refuted. One half assumes that queen, and the other assumes that her square is empty. The walk goes on with
//! the first half, and offers the second as a new task. That one rule both bounds the memory and feeds the other
//! workers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::model::Model;
use super::part::{Assumption, Part, Step, outermost};
use super::pol;
use crate::error::Error;
use crate::runtime::control::{Control, Halt};
use crate::search::tree::{Choice, SLICE, Sum, Traceable};

/// About a millisecond of search.
const MOST_STEPS: usize = 2048;

/// The squares of one node that are still to be refuted. The default is the whole tree.
#[derive(Default)]
pub(super) struct Task {
    part: Part,
    path: Vec<Choice>,
    /// The next is last. The root is opened by whoever takes it.
    untried: Option<Vec<Choice>>,
}

/// A queen on the path.
struct Level {
    choice: Choice,
    /// Her step, unless she is forced or assumed.
    step: Option<usize>,
    /// Where the untried squares of the node below her start.
    below: usize,
}

pub(super) struct Walk<'a> {
    tree: Box<dyn Traceable>,
    model: &'a Model,
    labels: &'a AtomicU64,
    levels: Vec<Level>,
    /// Those of every node on the path.
    untried: Vec<Choice>,
    sums: Vec<Sum>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(tree: Box<dyn Traceable>, model: &'a Model, labels: &'a AtomicU64) -> Self {
        Walk { tree, model, labels, levels: Vec::new(), untried: Vec::new(), sums: Vec::new() }
    }

    /// Returns the finished part, which may be a half of a half of the task's.
    pub(super) fn refute(&mut self, task: Task, mut offer: impl FnMut(Task), control: &Control) -> Result<Part, Halt> {
        let Task { mut part, path, untried } = task;
        for choice in path {
            control.check()?;
            if !self.place(choice, None, &mut part) {
                return Err(Error::internal("a path of the proof cannot be followed again").into());
            }
        }
        match untried {
            Some(untried) => self.untried = untried,
            None => self.open(control)?,
        }
        let cost = self.tree.node_cost();
        let mut work = 0;
        loop {
            work += cost;
            if work > SLICE {
                control.check()?;
                work = 0;
            }
            let first = self.levels.last().map_or(0, |level| level.below);
            if self.untried.len() > first
                && let Some(choice) = self.untried.pop()
            {
                let step = (self.untried.len() > first).then(|| {
                    part.steps.push(Step::Dead { assumption: self.assumption(choice), inner: 0 });
                    part.steps.len() - 1
                });
                if self.place(choice, step, &mut part) {
                    self.open(control)?;
                    while part.steps.len() > MOST_STEPS
                        && let Some(task) = self.cut(&mut part)
                    {
                        offer(task);
                    }
                } else {
                    close(step, &mut part);
                }
            } else {
                let Some(level) = self.levels.pop() else { return Ok(part) };
                self.tree.lift(level.choice);
                close(level.step, &mut part);
            }
        }
    }

    fn assumption(&self, choice: Choice) -> Assumption {
        (self.model.variable_of(self.tree.subject(choice)), self.tree.holds(choice))
    }

    fn place(&mut self, choice: Choice, step: Option<usize>, part: &mut Part) -> bool {
        let stands = self.tree.place_noting(choice, &mut self.sums);
        for sum in self.sums.drain(..) {
            part.steps.push(Step::Sum(pol::step(self.model, sum.into_iter()).into()));
        }
        if stands {
            self.levels.push(Level { choice, step, below: self.untried.len() });
        }
        stands
    }

    fn open(&mut self, control: &Control) -> Result<(), Halt> {
        let found = || Error::internal("the proof has met a solution that the search did not");
        let mut cursor = self.tree.branch().ok_or_else(found)?;
        let first = self.untried.len();
        while !self.tree.look_ahead() {
            control.check()?;
        }
        while let Some(choice) = self.tree.next(&mut cursor) {
            self.untried.push(choice);
        }
        self.untried[first..].reverse();
        Ok(())
    }

    /// Leaves the half with the queen in `part`, and returns the half without.
    fn cut(&mut self, part: &mut Part) -> Option<Task> {
        let (depth, at) =
            self.levels.iter_mut().enumerate().find_map(|(depth, level)| Some((depth, level.step.take()?)))?;
        let mut assumed = part.assumed.clone();
        let mut steps = Vec::new();
        for (step, _) in outermost(&part.steps[..at]) {
            match step {
                &Step::Dead { assumption: (variable, value), .. } => assumed.push((variable, !value)),
                // The path above needs these. The other half notes them again as it follows that path.
                Step::Sum(_) => steps.push(step.clone()),
            }
        }
        let shift = at + 1 - steps.len();
        let siblings = self.levels[depth].below;
        steps.extend(part.steps.drain(at..).skip(1));
        for level in &mut self.levels[depth..] {
            level.step = level.step.map(|step| step - shift);
            level.below -= siblings;
        }

        let (variable, value) = self.assumption(self.levels[depth].choice);
        let first = self.labels.fetch_add(2, SeqCst) + 1;
        let half = |has_queen: bool, steps| {
            let assumed = [&assumed[..], &[(variable, value == has_queen)]].concat();
            Part { label: first + u64::from(!has_queen), assumed, steps, halves: None, whole: None }
        };
        let whole = Arc::new(Part { halves: Some([first, first + 1]), ..std::mem::replace(part, half(true, steps)) });
        part.whole = Some(whole.clone());
        Some(Task {
            part: Part { whole: Some(whole), ..half(false, Vec::new()) },
            path: self.levels[..depth].iter().map(|level| level.choice).collect(),
            // The nodes above have no square left to try.
            untried: Some(self.untried.drain(..siblings).collect()),
        })
    }
}

fn close(step: Option<usize>, part: &mut Part) {
    if let Some([Step::Dead { inner, .. }, inside @ ..]) = step.map(|at| &mut part.steps[at..]) {
        *inner = inside.len() as u32;
    }
}
