//! Probing: the look for a question about a count to which one answer fails at once. The other answer then holds for
//! the whole subtree, at no cost in branches. In integer programming, that bound is a Chvátal-Gomory cut.
//!
//! If the fit has a count at 18.4, the probes are "at most 18" and "at least 19". A probe is left out if the fit of an
//! earlier one has already reached that far. Each new bound may make others fail, so the passes over all counts repeat
//! until one finds nothing.

use std::cmp::Reverse;

use super::subproblem::{AtLeast, Bound, State, Subproblem, diagonals};
use crate::search::axes::Slope;
use crate::search::open::OpenSquares;

/// A fitted count this near to a whole number is taken to have reached it.
const NEAR: f32 = 0.03;

#[derive(Default)]
pub(super) struct Probing {
    /// The rest of this pass, the next last: a diagonal, and whether its count is to be raised or lowered.
    waiting: Vec<(usize, bool)>,
    /// Each count as the subproblem's fit has it, and the lowest and highest that any fit of this pass has had.
    counts: Vec<f32>,
    lowest: Vec<f32>,
    highest: Vec<f32>,
    /// Whether this pass has found nothing so far.
    is_fruitless: bool,
}

impl Probing {
    /// Takes on a subproblem: a fresh one, or the one that the last probe has left after it failed.
    pub(super) fn enter(&mut self, subproblem: &Subproblem, open: &OpenSquares, is_fresh: bool) {
        self.counts = subproblem.fitted_counts(open);
        self.is_fruitless = false;
        if is_fresh {
            self.waiting.clear();
        }
    }

    /// The next bound to try, or `None` when a whole pass has found nothing.
    pub(super) fn next(&mut self, subproblem: &Subproblem, open: &OpenSquares) -> Option<Bound> {
        loop {
            // A probe stays in the list until its own fit has reached it, since after a failure the next may fail too.
            while let Some(&(diagonal, raises)) = self.waiting.last() {
                let count = self.counts[diagonal];
                let goal = if raises { (count + NEAR).floor() + 1.0 } else { (count - NEAR).ceil() - 1.0 };
                let is_reached =
                    if raises { self.highest[diagonal] >= goal - NEAR } else { self.lowest[diagonal] <= goal + NEAR };
                let queens = goal as i16 + i16::from(!raises);
                let is_open = subproblem.least[diagonal].queens < queens && queens <= subproblem.most[diagonal].queens;
                if subproblem.states[diagonal] == State::Optional && is_open && !is_reached {
                    return Some((AtLeast { diagonal: diagonal as u16, queens }, raises));
                }
                self.waiting.pop();
            }
            if std::mem::replace(&mut self.is_fruitless, true) {
                return None;
            }
            self.start_pass(subproblem, open);
        }
    }

    /// The last probe has not failed, and `fitted` is its subproblem.
    pub(super) fn pass(&mut self, fitted: &Subproblem, open: &OpenSquares) {
        self.waiting.pop();
        for (line, count) in fitted.fitted_counts(open).into_iter().enumerate() {
            self.lowest[line] = self.lowest[line].min(count);
            self.highest[line] = self.highest[line].max(count);
        }
    }

    fn start_pass(&mut self, subproblem: &Subproblem, open: &OpenSquares) {
        self.lowest.clone_from(&self.counts);
        self.highest.clone_from(&self.counts);
        let mut order = Vec::new();
        for slope in Slope::BOTH {
            let range = diagonals(open, slope);
            let from_middle = |line: usize| line.abs_diff(range.start.midpoint(range.end));
            order.extend(gaps(subproblem, open, slope).map(|(line, gap)| (gap, Reverse(from_middle(line)), line)));
        }
        order.sort_unstable();
        self.waiting = order.into_iter().flat_map(|(.., line)| [(line, true), (line, false)]).collect();
    }
}

/// Each optional diagonal, and how far it is to the next. The last one has the largest gap of all.
///
/// The sum of the places of a solution's diagonals is fixed, and moving a queen across a wide gap changes it by much.
/// So a count at a wide gap has the narrowest range.
pub(super) fn gaps(subproblem: &Subproblem, open: &OpenSquares, slope: Slope) -> impl Iterator<Item = (usize, u64)> {
    let mut next = u64::MAX;
    let optional = diagonals(open, slope).rev().filter(|&line| subproblem.states[line] == State::Optional);
    optional.map(move |line| (line, std::mem::replace(&mut next, open.place(line)) - open.place(line)))
}
