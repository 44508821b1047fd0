//! Says so if a count has more solutions to get through than any cluster could, and what to do instead.
//!
//! The forecast is a rough approximate count. It runs beside the exact one, which it therefore never holds up.

use std::thread;
use std::time::Duration;

use n_queens::support::WIDEST;
use n_queens::{Approximator, Board, CancelToken};

use crate::watch::Watch;

/// The power of 10 from which there is no hope. Past 32 rows, solutions are counted one by one. A million cores that
/// each found 10^8 a second would need three centuries for so many.
const HOPELESS: f64 = 24.0;
/// So many rows cannot be given their columns in that many ways.
const FEW_FREE_ROWS: usize = 24;
/// Where samples take longer than this to show anything, solutions are rare.
const PATIENCE: Duration = Duration::from_secs(20);

/// Runs `count`, and the forecast for `board` beside it.
pub fn beside<T>(board: &Board, watch: &Watch, count: impl FnOnce() -> T) -> T {
    if board.n() <= WIDEST || board.is_empty() || board.n() as usize <= board.queens().len() + FEW_FREE_ROWS {
        return count();
    }
    let end = CancelToken::new();
    let say = watch.voice();
    let forecast = || {
        let approximator = Approximator::new().precision(0.2).threads(1).timeout(PATIENCE).cancel(end.clone());
        approximator.approximate_with(board, |so_far| {
            if so_far.log10_low > HOPELESS && !end.is_cancelled() {
                end.cancel();
                say(&format!(
                    "warning: this count cannot end in the lifetime of any cluster, since the board has about 1e{:.0} \
                     solutions. --approximate estimates their number, and --limit K stops after K of them.",
                    so_far.log10
                ));
            }
        })
    };
    thread::scope(|scope| {
        // The count does not need the forecast, so any failure of that is passed over.
        let _ = thread::Builder::new().spawn_scoped(scope, forecast);
        let counted = count();
        end.cancel();
        counted
    })
}
