//! How `restarts` begins on a board of up to 64 rows, alone or in a race: with a few short searches by [`Tiny`].
//!
//! They decide nearly all such boards, in less time than it takes to set up a team of racers.

use super::reason::Reason;
use crate::board::Board;
use crate::runtime::memory::Buffer;
use crate::search::effort::Effort;
use crate::search::recorder::Recorder;
use crate::search::tiny::Tiny;
use crate::search::tree::Step;
use crate::simd::Backend;

/// The nodes of each search, beyond one for each row. Few need more than the first, and then a fresh start is the better
/// bet. All together take about a tenth of a millisecond.
const SPARE_NODES: [u64; 8] = [60, 60, 60, 120, 120, 240, 480, 1500];

/// Unchecked columns, or the reason why there are none, or `None` if the board is undecided; and what that took.
pub(super) fn first_try(
    board: &Board,
    seed: u64,
    mut recorder: Option<&mut Recorder>,
) -> (Option<Result<Buffer<u32>, Reason>>, Effort) {
    let mut tiny = Tiny::new(board, seed, Backend::best());
    let mut searches = SPARE_NODES.into_iter().map(|spare| u64::from(board.n()) + spare);
    let decided = searches.find_map(|nodes| match tiny.advance(nodes, recorder.as_deref_mut()) {
        Step::Found => Some(Ok(Buffer::Heap(tiny.columns().to_vec()))),
        Step::Exhausted => Some(Err(Reason::Exhausted)),
        Step::Paused => {
            tiny.restart(recorder.as_deref_mut());
            None
        }
    });
    (decided, tiny.effort)
}
