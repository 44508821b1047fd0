//! Checkpoints, shards and estimates.

use std::fs;

use crate::Options;
use crate::measure::{SCRATCH, json, medians, nqueens, row, seconds, side_by_side, within};

pub fn run(_: &Options) {
    let journal = format!("{SCRATCH}/journal");
    let lines = [format!("count 19 --checkpoint {journal}"), "count 19".into()].map(nqueens);
    let [saved, plain] = side_by_side(7, lines, || drop(fs::remove_file(&journal)));
    within("the processor time of count 19 with a checkpoint, and without", saved, plain, "1.02");

    let folder = format!("{SCRATCH}/journals");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    for shard in 1..=10_000 {
        seconds(&nqueens(format!("count 18 --shard {shard}/10000 --checkpoint {folder}/{shard}.journal")));
    }
    let [status] = medians(5, [nqueens(format!("status {folder}"))]);
    row("status of 10,000 journals", format!("{status:.2} s"), "1 s");
}

pub fn shards(_: &Options) {
    let share = |at: usize| nqueens(if at == 0 { "count 20".into() } else { format!("count 20 --shard {at}/16") });
    let [whole, shards @ ..]: [f64; 17] = medians(5, std::array::from_fn(share));
    let sum = shards.iter().sum::<f64>();
    let slowest = shards.into_iter().fold(0.0, f64::max);
    within("the slowest of 16 shards of 20, and their mean", slowest, sum / 16.0, "1.1");
    within("16 shards of 20 together, and one run", sum, whole, "1.05");

    for n in [20, 21] {
        let predicted = json(&nqueens(format!("count {n} --estimate")))["seconds"].as_f64().unwrap();
        within(
            format!("the estimate at {n}, and the count"),
            predicted,
            seconds(&nqueens(format!("count {n}"))),
            "0.8 to 1.2",
        );
    }
    for n in 22..=29 {
        let start = std::time::Instant::now();
        let estimate = json(&nqueens(format!("count {n} --estimate")));
        let number = |field: &str| estimate[field].as_f64().unwrap();
        let hours = number("processor_seconds") / 3600.0;
        let [low, high] = ["seconds_low", "seconds_high"].map(|field| hours * number(field) / number("seconds"));
        let [total, least, most] = ["total_estimate", "total_low", "total_high"].map(number);
        let predicted = format!(
            "{hours:.3} core-hours ({low:.3} to {high:.3}), {total:.3e} solutions ({least:.3e} to {most:.3e}), after {:.0?}",
            start.elapsed()
        );
        row(format!("the estimate at {n}"), predicted, "within a minute");
    }
}
