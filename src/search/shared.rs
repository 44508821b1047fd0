//! One tree, walked by several workers.
//!
//! A worker that finds the stock of branches low gives away the untried squares of its shallowest node: at first the
//! root's, later deeper ones. The tree is exhausted when no branch is waiting and none is being walked.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crossbeam::queue::SegQueue;

use crate::runtime::control::{Control, Halt};
use crate::search::tree::{Choice, Cursor, Step, Tree, Walk};

/// The node at the end of `path`: the squares that `cursor` has left, or all of them.
#[derive(Default)]
struct Branch {
    path: Vec<Choice>,
    cursor: Option<Cursor>,
}

pub(crate) struct SharedTree {
    waiting: SegQueue<Branch>,
    /// Branches that wait or are being walked.
    unfinished: AtomicUsize,
    walkers: AtomicUsize,
}

impl SharedTree {
    pub(crate) fn new() -> Self {
        let waiting = SegQueue::new();
        waiting.push(Branch::default());
        SharedTree { waiting, unfinished: AtomicUsize::new(1), walkers: AtomicUsize::new(0) }
    }
}

/// One worker's place in a shared tree.
pub(crate) struct Walker {
    shared: Arc<SharedTree>,
    tree: Box<dyn Tree>,
    walk: Walk,
    has_branch: bool,
}

impl Walker {
    pub(crate) fn new(shared: Arc<SharedTree>, tree: Box<dyn Tree>) -> Self {
        shared.walkers.fetch_add(1, SeqCst);
        Walker { shared, tree, walk: Walk::default(), has_branch: false }
    }

    /// Spends `work` on the tree. It pauses with work to spare when there is no branch to take.
    pub(crate) fn advance(&mut self, work: &mut u64, control: &Control) -> Result<Step, Halt> {
        loop {
            if !self.has_branch {
                let Some(branch) = self.shared.waiting.pop() else {
                    return Ok(if self.shared.unfinished.load(SeqCst) == 0 { Step::Exhausted } else { Step::Paused });
                };
                self.has_branch = true;
                if self.walk.restart(&mut *self.tree, &branch.path, control)? && branch.cursor.is_some() {
                    self.walk.cursors.push(branch.cursor);
                    self.walk.started = true;
                }
            }
            match self.tree.advance(&mut self.walk, work) {
                step @ (Step::Found | Step::Paused) => {
                    self.give_away();
                    return Ok(step);
                }
                Step::Exhausted => {
                    self.has_branch = false;
                    self.shared.unfinished.fetch_sub(1, SeqCst);
                }
            }
        }
    }

    pub(crate) fn write(&self, columns: &mut [u32]) {
        self.tree.write(&self.walk.path, columns);
    }

    /// Keeps one branch in stock beyond one for each walker, so that none has to wait. A lone walker keeps its order.
    fn give_away(&mut self) {
        let (walk, walkers) = (&mut self.walk, self.shared.walkers.load(SeqCst));
        if walkers == 1 || self.shared.unfinished.load(SeqCst) > walkers {
            return;
        }
        // The deepest node is all that this walk has left.
        let above = walk.cursors.len().saturating_sub(1);
        if let Some(depth) = walk.cursors[..above].iter().position(Option::is_some) {
            self.shared.unfinished.fetch_add(1, SeqCst);
            let path = walk.path[..walk.floor + depth].to_vec();
            self.shared.waiting.push(Branch { path, cursor: walk.cursors[depth].take() });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::domain::Reduction;
    use crate::search::puzzle::Puzzle;
    use crate::simd::Backend;
    use crate::{Board, Solution};

    #[test]
    fn a_tree_split_among_workers_loses_no_branch_and_repeats_none() {
        let (board, control, shared) = (Board::new(10).unwrap(), Control::default(), Arc::new(SharedTree::new()));
        let reduction = Reduction::new(&Arc::new(Puzzle::new(&board)), Backend::best(), &control).unwrap();
        let mut walkers =
            [(); 5].map(|()| (Walker::new(shared.clone(), reduction.tree(&control).unwrap()), Vec::new()));
        // The walkers take short turns on one thread, so the splits are the same in every run.
        for turn in 0.. {
            let ((walker, found), mut columns) = (&mut walkers[turn % 5], vec![0; 10]);
            match walker.advance(&mut 300, &control).unwrap() {
                Step::Found => {
                    walker.write(&mut columns);
                    found.push(Vec::from(Solution::new(&board, columns).unwrap()));
                }
                Step::Paused => {}
                Step::Exhausted => break,
            }
        }
        assert!(walkers.iter().all(|(_, found)| found.len() > 50), "a walker was given too little");
        let mut all = walkers.map(|(_, found)| found).concat();
        all.sort_unstable();
        assert!(all.len() == 724 && all.is_sorted_by(|a, b| a < b));
    }
}
