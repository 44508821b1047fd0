//! The method that `auto` chooses, beside the best one, on a grid of boards and with several limits.

use std::time::Duration;

use n_queens::{Board, CountOutcome, Counter, Prediction, Scheme};

use crate::measure::row;
use crate::{Options, families};

const SCHEMES: [Scheme; 4] = [Scheme::Colours2, Scheme::Join1, Scheme::Border1, Scheme::Prefix1];
/// A count that takes longer is estimated instead, and a count with a limit is left out.
const PATIENCE: Duration = Duration::from_millis(1500);

fn names() -> impl Iterator<Item = String> {
    [14, 15, 17, 18, 20, 23, 24].into_iter().flat_map(|n: u32| {
        let shapes = [
            ("scatter", 3 * n),
            ("scatter", n * n * 2 / 5),
            ("keep", 10),
            ("keep", 25),
            ("corner", 35),
            ("centre", 45),
            ("corners", 16),
            ("band", 5),
            ("disc", 58),
            ("diagonals", n / 2),
            ("planted", 11),
            ("knot", 6),
        ];
        shapes.map(|(family, size)| format!("{family} {n} {size} 2"))
    })
}

pub fn run(_: &Options) {
    let counter = Counter::new().threads(1);
    let limits = [1000, 100_000, 10_000_000].into_iter().cycle();
    report("count", names().map(|name| (name, counter.clone())), whole_seconds);
    report("count --limit", names().zip(limits).map(|(name, limit)| (name, counter.clone().limit(limit))), seconds);
}

fn report(
    work: &str,
    cases: impl Iterator<Item = (String, Counter)>,
    time: fn(&Counter, &Board, Duration) -> Option<f64>,
) {
    let mut boards = 0;
    let mut misses = Vec::new();
    for (name, counter) in cases {
        let board = families::board(&name);
        let auto = time(&counter, &board, PATIENCE);
        // Only a method that is faster than `auto` matters.
        let patience = auto.map_or(PATIENCE, |auto| PATIENCE.min(Duration::from_secs_f64(auto)));
        let others = SCHEMES.iter().filter_map(|&scheme| time(&counter.clone().scheme(scheme), &board, patience));
        let Some(best) = others.chain(auto).reduce(f64::min) else { continue };
        let auto = auto.unwrap_or(PATIENCE.as_secs_f64());
        boards += 1;
        if auto > 1.5 * best + 0.02 {
            misses.push(format!("{name}: {auto:.3} s against {best:.3} s"));
        }
    }
    let measured = format!("{} of {boards} boards; {}", boards - misses.len(), misses.join(", "));
    row(format!("{work} within 1.5 times the best method, plus 20 ms"), measured, "all");
}

/// The time of a count that ends within `patience`.
fn seconds(counter: &Counter, board: &Board, patience: Duration) -> Option<f64> {
    let report = counter.clone().timeout(patience).count(board).unwrap();
    (!matches!(report.outcome, CountOutcome::GaveUp(_))).then_some(report.elapsed.as_secs_f64())
}

/// The same, or else its estimate. No estimate is needed if a shorter patience says that the count has lost already.
fn whole_seconds(counter: &Counter, board: &Board, patience: Duration) -> Option<f64> {
    if patience < PATIENCE {
        return seconds(counter, board, patience);
    }
    let Prediction::Estimated(estimate) = counter.clone().timeout(2 * PATIENCE).estimate(board).unwrap() else {
        return None;
    };
    Some(estimate.processor_seconds)
        .filter(|&long| long > PATIENCE.as_secs_f64())
        .or_else(|| seconds(counter, board, 2 * PATIENCE))
}
