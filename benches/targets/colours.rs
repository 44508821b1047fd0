//! Counting by colours: beside an earlier build, in shards, and at the largest sizes.

use std::time::{Duration, Instant};

use n_queens::{Board, CountOutcome, Counter, Method, Shard, Stop};

use crate::Options;
use crate::measure::{self, json, medians, nqueens, peak_bytes, row, within};

/// Each size, the seconds for which it is counted, and how many times as fast as the earlier build it should be.
const LARGE: [(u32, u32, &str); 7] =
    [(24, 20, "1"), (25, 20, "1"), (26, 40, "1"), (27, 40, "1"), (28, 120, "1"), (29, 120, "1.3"), (30, 330, "1.5")];

pub fn run(options: &Options) {
    for (n, rounds) in [(18, 9), (19, 5), (20, 3), (21, 1)] {
        let arguments = format!("count {n} --threads 1");
        let earlier = options.baseline.as_ref().map(|baseline| format!("{baseline} {arguments}"));
        let [ours, earlier] = medians(rounds, [nqueens(arguments), earlier.unwrap_or_default()]);
        within(format!("count {n}, and the earlier build"), ours, earlier, "1.03");
    }
    for (n, seconds, target) in LARGE {
        let ours = core_hours(&nqueens(""), n, seconds);
        let earlier = options.baseline.as_ref().map_or(f64::NAN, |baseline| core_hours(baseline, n, seconds));
        let measured = format!("{ours:.1} core-hours, against {earlier:.1}: {:.2}×", earlier / ours);
        row(format!("count {n}, from its first {seconds} s"), measured, target);
    }
}

/// The work of a whole count, from the journal of its first `seconds`.
fn core_hours(program: &str, n: u32, seconds: u32) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal").display().to_string();
    measure::run(&format!("{program} count {n} --threads 1 --checkpoint {journal} --timeout {seconds}"));
    json(&nqueens(format!("status {journal}")))["processor_seconds_left"].as_f64().unwrap() / 3600.0
}

pub fn large(_: &Options) {
    let [parts, whole] = [(1..=30).map(|index| shard_seconds(24, index, 2400)).sum(), shard_seconds(24, 1, 80)];
    within("30 short shards of 24, and the one that they make", parts, whole, "1");
    for n in [20, 24, 27, 28, 29, 30, 31, 32] {
        let line = nqueens(format!("count {n} --threads 1 --estimate --timeout 20"));
        let peak = peak_bytes(&line);
        let forecast = json(&line)["bytes"].as_f64().unwrap();
        let [peak, forecast] = [peak, forecast].map(|bytes| bytes / f64::from(1 << 20));
        row(format!("peak memory of a sample of {n}"), format!("{peak:.0} MiB, forecast {forecast:.0}"), "512 MiB");
    }
    for n in [28, 29, 30, 31, 32] {
        let late = (1..=20).map(|index| lateness(n, index)).fold(Duration::ZERO, Duration::max);
        row(format!("the latest of 20 stops of count {n}"), format!("{late:.0?}"), "100 ms");
    }
}

fn shard_seconds(n: u32, index: u64, shards: u64) -> f64 {
    json(&nqueens(format!("count {n} --threads 1 --shard {index}/{shards}")))["seconds"].as_f64().unwrap()
}

/// How long after its time limit a count returns.
fn lateness(n: u32, index: u64) -> Duration {
    let limit = Duration::from_millis(37 * index);
    let start = Instant::now();
    let counter = Counter::new().method(Method::Colours).shard(Shard::new(index, 20).unwrap()).timeout(limit);
    assert_eq!(counter.count(&Board::new(n).unwrap()).unwrap().outcome, CountOutcome::GaveUp(Stop::TimedOut));
    start.elapsed() - limit
}
