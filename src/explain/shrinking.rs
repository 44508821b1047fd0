//! Drops items from a set that has no solution, until none can be spared (deletion-based minimisation of a core).
//!
//! The items are given queens, or rows and columns that need a queen. Fewer items never make a board harder. So an item
//! that was needed once stays needed, whatever is dropped later.

use std::ops::Range;
use std::sync::OnceLock;

use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;

/// What a test makes of some items.
pub(super) enum Verdict<T> {
    /// They have no solution, and this part of them has none either.
    Refuted(Vec<T>),
    /// They have a solution. Where a single item was left out, it shows that these others are needed too.
    Solved(Vec<T>),
    /// The work ran out.
    Unknown,
}

/// Items that have no solution.
pub(super) struct Shrinking<T> {
    /// Those that are known to be needed.
    needed: Vec<T>,
    /// The others. The earlier one is, the likelier it is to be needed.
    doubtful: Vec<T>,
}

impl<T: Copy + Ord + Send + Sync> Shrinking<T> {
    pub(super) fn new(items: Vec<T>) -> Self {
        Shrinking { needed: Vec::new(), doubtful: items }
    }

    pub(super) fn is_minimal(&self) -> bool {
        self.doubtful.is_empty()
    }

    /// In order.
    pub(super) fn items(&self) -> Vec<T> {
        self.without(0..0).0
    }

    /// The items but for these doubtful ones, in order, and those that are left out.
    fn without(&self, range: Range<usize>) -> (Vec<T>, &[T]) {
        let mut items = [&self.needed, &self.doubtful[..range.start], &self.doubtful[range.end..]].concat();
        items.sort_unstable();
        (items, &self.doubtful[range])
    }

    /// Tries to drop each doubtful item once. The `test` gets the items that would stay, and those that would go.
    pub(super) fn pass(
        &mut self,
        test: impl Fn(Vec<T>, &[T], &Control) -> Result<Verdict<T>, Halt> + Sync,
        workers: &Workers,
        control: &Control,
    ) -> Result<(), Halt> {
        // Often the first few are enough, and a test of few items is quick.
        let mut kept = 0;
        while kept < self.doubtful.len() {
            let (items, dropped) = self.without(kept..self.doubtful.len());
            if let Verdict::Refuted(core) = test(items, dropped, control)? {
                self.doubtful.retain(|item| core.binary_search(item).is_ok());
                break;
            }
            kept = (2 * kept).max(1);
        }

        // Then they are dropped from the end, in runs that grow for as long as that succeeds. Each thread tries a run.
        let mut untried = self.doubtful.len();
        let mut run = 1;
        while untried > 0 {
            let ends = (1..=untried).rev().step_by(run).take(workers.threads());
            let runs: Vec<_> = ends.map(|end| (end.saturating_sub(run)..end, OnceLock::new())).collect();
            let tested = workers.share(runs.iter(), control, |(range, verdict), control| {
                let (items, dropped) = self.without(range.clone());
                let _ = verdict.set(test(items, dropped, control)?);
                Ok(())
            });
            let mut core = None;
            let mut needed = Vec::new();
            let mut later = self.doubtful[untried..].to_vec();
            for (range, verdict) in runs {
                match verdict.into_inner() {
                    // Of two runs that can each be dropped, only the first goes. The other may be needed now.
                    Some(Verdict::Refuted(part)) => core = core.or(Some(part)),
                    Some(Verdict::Solved(others)) if range.len() == 1 => {
                        needed.extend(others.into_iter().chain([self.doubtful[range.start]]))
                    }
                    _ if range.len() == 1 => later.push(self.doubtful[range.start]),
                    _ => {}
                }
            }
            run = if core.is_some() { 2 * run } else { run.div_ceil(2) };
            untried = self.sort_out(core, needed, later);
            tested?;
        }
        Ok(())
    }

    /// Keeps only the `core`, notes the `needed` items, and puts those for a `later` pass at the end. Returns how many
    /// come before them.
    fn sort_out(&mut self, core: Option<Vec<T>>, mut needed: Vec<T>, mut later: Vec<T>) -> usize {
        needed.sort_unstable();
        later.sort_unstable();
        self.doubtful.retain(|item| core.as_ref().is_none_or(|core| core.binary_search(item).is_ok()));
        self.needed.extend(self.doubtful.extract_if(.., |item| needed.binary_search(item).is_ok()));
        self.doubtful.sort_by_key(|item| later.binary_search(item).is_ok());
        self.doubtful.partition_point(|item| later.binary_search(item).is_err())
    }
}
