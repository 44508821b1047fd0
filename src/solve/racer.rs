//! What a search has to provide in order to race: turns, each of which says how much work it took.

use super::reason::Reason;
use crate::board::square::Square;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::axes::RowsAndColumns;
use crate::search::effort::Effort;
use crate::search::recorder::{self, Action, Recorder};
use crate::search::tree::{Step, Tree, View, Walk};

/// What turns have taken.
#[derive(Default)]
pub(super) struct Spent {
    /// In steps of very roughly a nanosecond. The race is shared out by this.
    pub(super) work: u64,
    pub(super) effort: Effort,
    /// Whether the racer has found that the board suits it far better than the others. It then gets a larger share.
    pub(super) is_promising: bool,
    /// Whether the board was so small that plain domain reduction took the place of the racer's own method.
    pub(super) is_shortcut: bool,
    /// During an animation.
    pub(super) recorder: Option<Box<Recorder>>,
}

impl Spent {
    /// The recorder, while it has room for steps.
    pub(super) fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut().filter(|recorder| !recorder.is_full)
    }

    /// Counts one step of a search, and shows it in the animation, if there is one.
    #[inline(always)]
    pub(super) fn count(&mut self, action: Action, view: impl FnOnce() -> View) {
        self.effort += action.effort();
        if let Some(recorder) = self.recorder() {
            recorder.add(action, view);
        }
    }

    /// Walks on for a `slice` of work, and returns how much of that it took.
    pub(super) fn walk(&mut self, slice: u64, tree: &mut impl Tree, walk: &mut Walk) -> (Step, u64) {
        let mut left = slice;
        let step = recorder::advance(tree, walk, &mut left, self.recorder());
        self.work += slice - left;
        self.effort += std::mem::take(&mut walk.effort);
        (step, slice - left)
    }
}

/// A search that can stop between turns. It finds a column for each row, unless it says that it finds less.
pub(super) trait Racer<Found = Buffer<u32>>: Send {
    /// Searches for a short while, and adds that to `spent`.
    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn<Found>, Halt>;

    /// After it has exhausted its search: how a proof can walk that again, if one can.
    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(None)
    }
}

pub(super) enum Turn<Found = Buffer<u32>> {
    /// In the race's searches, further turns go on to other solutions.
    Solved(Found),
    /// There is no solution. From a complete search: there is no other.
    Refuted(Reason),
    Undecided,
    /// It has nothing to do until another worker has done more.
    Waiting,
    /// It will never have anything to say.
    Retired,
}

/// The result of a search that fills only its [`Required`] lines: the queens that it adds.
pub(super) type Queens = Vec<Square>;

/// The rows and the columns that a search must give a queen, each in order; `None` for all the free ones.
pub(super) type Required = Option<RowsAndColumns>;
