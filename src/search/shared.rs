//! One tree, walked by several workers, which share its branches among them as they go.
//!
//! When few branches wait in the common stock, a worker gives away the untried squares of its shallowest node, since
//! those have the largest subtrees: at first the root's, later deeper ones. The tree is exhausted when no branch is
//! waiting and none is being walked.
//!
//! Who gets which branch then depends on timing. Where a search has to repeat, each walker has a *part* of the tree to
//! itself, and branches move between the parts only when they are [dealt](deal), while nobody walks.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossbeam::utils::CachePadded;

use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::monitor::{Monitor, Role};
use crate::search::puzzle::Puzzle;
use crate::search::recorder::{self, Recorder};
use crate::search::tree::{Choice, Cursor, Step, Tree, Walk};

/// The node at the end of `path`: the squares that `cursor` has left, or all of them.
#[derive(Default)]
struct Branch {
    path: Vec<Choice>,
    cursor: Option<Cursor>,
}

pub(crate) struct SharedTree {
    stock: CachePadded<Monitor<Stock>>,
    /// Whether a walker should give a branch away. Every walker reads it often, so it is written only when it changes.
    is_low: CachePadded<AtomicBool>,
}

struct Stock {
    waiting: VecDeque<Branch>,
    /// Branches that wait or are being walked.
    unfinished: usize,
    walkers: usize,
    /// For a part of a tree: the unfinished branches of the other parts, at the last deal.
    elsewhere: Option<usize>,
}

impl Stock {
    /// One branch beyond one for each walker means that none has to wait. A lone walker keeps its order.
    fn is_low(&self) -> bool {
        (self.walkers > 1 || self.elsewhere.is_some()) && self.unfinished <= self.walkers
    }

    fn is_exhausted(&self) -> bool {
        self.unfinished + self.elsewhere.unwrap_or(0) == 0
    }
}

/// Gives each of the `parts` of a tree that has run out of work a spare branch of another.
pub(crate) fn deal(parts: &[&SharedTree]) {
    let spare = |stock: &mut Stock| {
        let branch = (stock.unfinished > 1).then(|| stock.waiting.pop_front())??;
        stock.unfinished -= 1;
        Some(branch)
    };
    let idle = parts.iter().filter(|part| part.change(|stock| stock.walkers > 0 && stock.unfinished == 0));
    for (part, branch) in idle.zip(parts.iter().filter_map(|part| part.change(spare))) {
        part.change(|stock| {
            stock.unfinished += 1;
            stock.waiting.push_back(branch);
        });
    }
    let all: usize = parts.iter().map(|part| part.change(|stock| stock.unfinished)).sum();
    parts.iter().for_each(|part| part.change(|stock| stock.elsewhere = Some(all - stock.unfinished)));
}

impl SharedTree {
    pub(crate) fn new() -> Self {
        Self::of(Stock { waiting: [Branch::default()].into(), unfinished: 1, walkers: 0, elsewhere: None })
    }

    /// A part of another tree, which has no branch until it is dealt one.
    pub(crate) fn empty_part() -> Self {
        Self::of(Stock { waiting: VecDeque::new(), unfinished: 0, walkers: 0, elsewhere: Some(1) })
    }

    fn of(stock: Stock) -> Self {
        SharedTree { stock: Monitor::new(stock).into(), is_low: AtomicBool::new(false).into() }
    }

    fn change<R>(&self, change: impl FnOnce(&mut Stock) -> R) -> R {
        self.stock.change(|stock| {
            let result = change(stock);
            if self.is_low.load(SeqCst) != stock.is_low() {
                self.is_low.store(stock.is_low(), SeqCst);
            }
            result
        })
    }

    /// Sleeps until a branch waits, the tree is exhausted, or a walker has left it. A part does not sleep, since
    /// nothing changes for it before the next deal.
    pub(crate) fn wait(&self) {
        let has_news = |stock: &Stock| stock.is_exhausted() || !stock.waiting.is_empty();
        self.stock.wait(Role::Other, |stock| (stock.elsewhere.is_some() || has_news(stock)).then_some(()));
    }
}

/// One worker's place in a shared tree.
pub(crate) struct Walker {
    pub(crate) puzzle: Arc<Puzzle>,
    shared: Arc<SharedTree>,
    tree: Box<dyn Tree>,
    pub(crate) walk: Walk,
    has_branch: bool,
}

impl Walker {
    pub(crate) fn new(puzzle: &Arc<Puzzle>, shared: &Arc<SharedTree>, tree: Box<dyn Tree>) -> Self {
        shared.change(|stock| stock.walkers += 1);
        Walker { puzzle: puzzle.clone(), shared: shared.clone(), tree, walk: Walk::default(), has_branch: false }
    }

    /// Spends `work` on the tree. It pauses with work to spare when there is no branch to take.
    pub(crate) fn advance(
        &mut self,
        work: &mut u64,
        mut recorder: Option<&mut Recorder>,
        control: &Control,
    ) -> Result<Step, Halt> {
        loop {
            if !self.has_branch {
                let (branch, is_over) = self.shared.change(|stock| (stock.waiting.pop_front(), stock.is_exhausted()));
                let Some(branch) = branch else {
                    return Ok(if is_over { Step::Exhausted } else { Step::Paused });
                };
                self.has_branch = true;
                if self.walk.restart(&mut *self.tree, &branch.path, control)? && branch.cursor.is_some() {
                    self.walk.cursors.push(branch.cursor);
                    self.walk.started = true;
                }
            }
            match recorder::advance(&mut *self.tree, &mut self.walk, work, recorder.as_deref_mut()) {
                step @ (Step::Found | Step::Paused) => {
                    self.give_away();
                    return Ok(step);
                }
                Step::Exhausted => {
                    self.has_branch = false;
                    self.shared.change(|stock| stock.unfinished -= 1);
                }
            }
        }
    }

    /// The columns of the solution that it has just found.
    pub(crate) fn solution(&self) -> Result<Buffer<u32>> {
        let mut columns = self.puzzle.given_columns()?;
        self.tree.write(&self.walk.path, &mut columns);
        Ok(columns)
    }

    fn give_away(&mut self) {
        if !self.shared.is_low.load(SeqCst) {
            return;
        }
        // The deepest node is all that this walk has left.
        let above = self.walk.cursors.len().saturating_sub(1);
        let walk = &mut self.walk;
        let Some(depth) = walk.cursors[..above].iter().position(Option::is_some) else { return };
        let path = walk.path[..walk.floor + depth].to_vec();
        self.shared.change(|stock| {
            if stock.is_low() {
                stock.unfinished += 1;
                stock.waiting.push_back(Branch { path, cursor: walk.cursors[depth].take() });
            }
        });
    }
}

/// A walker leaves only when the race is over, and those that sleep must learn of that.
impl Drop for Walker {
    fn drop(&mut self) {
        self.shared.stock.close();
    }
}
