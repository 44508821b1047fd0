//! Finding one solution of an empty board.

use std::thread;
use std::time::{Duration, Instant};

use n_queens::{Board, CancelToken, Outcome, Solver, Strategy};

use crate::Options;
use crate::measure::{SCRATCH, faster, medians, medians_of, nqueens, peak_bytes, row, seconds, within, yardstick};

pub fn run(options: &Options) {
    let ways = [("restarts", 1), ("race", 1), ("restarts", 2), ("race", 2)];
    for (n, rounds) in [(10_000_000, 7), (100_000_000, 1)] {
        let [a, b, c, d] = ways.map(|(strategy, threads)| {
            nqueens(format!("solve {n} --strategy {strategy} --threads {threads} --format none"))
        });
        let [baseline, ours @ ..] = medians(rounds, [yardstick(options, "swaps", n), a, b, c, d]);
        for ((strategy, threads), ours) in ways.into_iter().zip(ours) {
            faster(
                format!("{strategy} at {n:e}, threads {threads}, and swaps.c"),
                ours,
                baseline,
                ["5×", "8×"][threads - 1],
            );
        }
    }
    row(
        "peak memory at 1e8",
        format!("{:.2} bytes a queen", peak_bytes(&nqueens("solve 1e8 --format none")) / 1e8),
        "6",
    );
    for threads in [1, 2] {
        let file = format!("{SCRATCH}/board.txt");
        let lines = ["--format none".into(), format!("-o {file}")]
            .map(|to: String| nqueens(format!("solve 1e7 --threads {threads} {to}")));
        let [finding, both] = medians_of(15, |at| {
            let _ = std::fs::remove_file(&file);
            seconds(&lines[at])
        });
        within(format!("writing 1e7 columns, and finding them, threads {threads}"), both - finding, finding, "under 1");
    }

    let start = Instant::now();
    (0..100_000).for_each(|_| assert!(n_queens::solve(8).unwrap().is_some()));
    row("solve(8) from Rust", format!("{:.1} µs", start.elapsed().as_secs_f64() * 10.0), "microseconds");

    for &strategy in Strategy::ALL {
        let sizes = match strategy {
            Strategy::Belief => [1000, 100_000, 1_000_000],
            Strategy::Genetic => [1000, 100_000, 20_000_000],
            _ => [1000, 1_000_000, 100_000_000],
        };
        let worst = sizes
            .into_iter()
            .flat_map(|n| [1, 30, 200, 450, 700].map(|after| cancelling(strategy, n, after)))
            .chain(
                [3000, 6000, 15_000]
                    .into_iter()
                    .filter(|_| strategy == Strategy::Belief)
                    .map(|after| cancelling(strategy, sizes[2], after)),
            )
            .fold(0.0, f64::max);
        row(format!("cancelling {strategy}, with the release of memory"), format!("at worst {worst:.0} ms"), "100 ms");
    }
}

pub fn billion(_: &Options) {
    let line = nqueens("solve 1e9 --strategy restarts --threads 2 --format none");
    let (bytes, [time]) = (peak_bytes(&line), medians(3, [line]));
    row("1e9 by search, two threads", format!("{time:.1} s, {:.2} GB", bytes / 1e9), "8 GB; far goal 10 s");
    let worst =
        [20, 3000, 6000].map(|after| cancelling(Strategy::Race, 1_000_000_000, after)).into_iter().fold(0.0, f64::max);
    row("cancelling at 1e9, with the release of memory", format!("at worst {worst:.0} ms"), "100 ms");
}

/// Prints the mean seconds of so many calls for this size, for the benchmark of the bindings.
pub fn call(n: u32, calls: u32) {
    let start = Instant::now();
    (0..calls).for_each(|_| assert!(n_queens::solve(n).unwrap().is_some()));
    println!("{}", start.elapsed().as_secs_f64() / f64::from(calls));
}

/// Milliseconds from a cancellation, `after` so many, to the return; 0 if the call ended first.
fn cancelling(strategy: Strategy, n: u32, after: u64) -> f64 {
    let token = CancelToken::new();
    let solver = Solver::new().strategy(strategy).cancel(token.clone());
    let call = thread::spawn(move || (solver.solve(&Board::new(n).unwrap()).unwrap().outcome, Instant::now()));
    let deadline = Instant::now() + Duration::from_millis(after);
    while !call.is_finished() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
    let cancelled = Instant::now();
    token.cancel();
    let (outcome, returned) = call.join().unwrap();
    assert_ne!(outcome, Outcome::NoSolution);
    returned.saturating_duration_since(cancelled).as_secs_f64() * 1e3
}
