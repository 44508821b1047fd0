//! Approximate counts and samples. All on one thread, but for the last rows.

use std::fs;

use crate::Options;
use crate::measure::{self, SCRATCH, faster, json, medians_of, nqueens, peak_bytes, row, together};

pub fn approximate(options: &Options) {
    for (n, precision, baseline_seconds) in [(40, 0.01_f64, 5), (100, 0.01, 5), (1000, 0.02, 30)] {
        // Both are scaled to a standard error of 1%. Ours includes its pilot, and the baseline's does not.
        let ours = |seed: u32| {
            let report =
                json(&nqueens(format!("count {n} --approximate --precision {precision} --seed {seed} --threads 1")));
            report["seconds"].as_f64().unwrap() * (100.0 * precision).powi(2)
        };
        let theirs = |seed: u32| {
            let Some(tours) = &options.tours else { return f64::NAN };
            let (.., output) = measure::run(&format!("{tours} {n} {baseline_seconds} {seed}"));
            output.rsplit(' ').nth(1).unwrap().parse().unwrap()
        };
        let mut seeds = 2..;
        let [ours, theirs] = medians_of(3, |at| {
            let seed = seeds.next().unwrap() / 2;
            if at == 0 { ours(seed) } else { theirs(seed) }
        });
        faster(format!("N = {n} to 1%"), ours, theirs, "4×");
    }
    let start = std::time::Instant::now();
    let bytes = peak_bytes(&nqueens("count 10000 --approximate --precision 10% --seed 1 --threads 1"));
    row("N = 10,000 to 10%", format!("{:.0} s, {:.0} MB", start.elapsed().as_secs_f64(), bytes / 1e6), "120 s, 1 GB");
    on_two_threads("count 100 --approximate --precision 0.5% --seed 1");
}

pub fn samples(options: &Options) {
    let line = |n: u32, count: u32| nqueens(format!("sample {n} --count {count} --seed 1 --threads 1"));
    for n in [8, 12, 15, 16, 17, 18, 30, 55, 56, 100] {
        let count = if n <= 12 { 3_000_000 } else { 20_000 };
        let [seconds] = medians_of(3, |_| together(1, &line(n, count)));
        let target = match n {
            8 | 12 => "1,000,000",
            15..=18 => "10,000",
            30 => "1,000",
            _ => "none",
        };
        row(format!("samples at N = {n}"), format!("{:.0} a second", f64::from(count) / seconds), target);
    }
    // The baseline reads its first solution from standard input.
    let shuffle = measure::yardstick(options, "shuffle", 1000);
    fs::write(format!("{SCRATCH}/shuffle.sh"), format!("{} | {shuffle} 1000 15", nqueens("solve 1000"))).unwrap();
    let [ours, theirs] = medians_of(3, |at| match at {
        0 => together(1, &line(1000, 1000)),
        _ if shuffle.is_empty() => f64::NAN,
        _ => together(1, &format!("sh {SCRATCH}/shuffle.sh")),
    });
    faster("1,000 samples at N = 1,000", ours, theirs, "1.5×");
    row("one sample at N = 1,000,000", format!("{:.1} s", together(1, &line(1_000_000, 1))), "4.3 s");
    on_two_threads("sample 30 --count 20000 --seed 1");
    on_two_threads("sample 1000 --count 3000 --seed 1");
}

fn on_two_threads(work: &str) {
    let runs = [(1, 1), (1, 2), (2, 1)];
    let [one, two, apart] =
        medians_of(3, |at| together(runs[at].0, &nqueens(format!("{work} --threads {}", runs[at].1))));
    let measured = format!("{:.2}× one; two processes get {:.2}×", one / two, 2.0 * one / apart);
    row(format!("{work}, on two threads"), measured, "1.9×");
}
