//! Checkpoints, shards and estimates.

use std::fs;

use crate::Options;
use crate::measure::{SCRATCH, json, medians, medians_of, nqueens, row, seconds, within};

pub fn run(_: &Options) {
    let journal = format!("{SCRATCH}/journal");
    let [plain, saved] = medians_of(5, |at| {
        let _ = fs::remove_file(&journal);
        seconds(&nqueens(if at == 0 { "count 19".into() } else { format!("count 19 --checkpoint {journal}") }))
    });
    within("count 19 with a checkpoint, and without", saved, plain, "1.02");

    let share = |at: usize| nqueens(if at == 0 { "count 19".into() } else { format!("count 19 --shard {at}/16") });
    let [whole, shards @ ..]: [f64; 17] = medians(5, std::array::from_fn(share));
    let (sum, slowest) = (shards.iter().sum::<f64>(), shards.into_iter().fold(0.0, f64::max));
    within("the slowest of 16 shards of 19, and their mean", slowest, sum / 16.0, "1.1");
    within("16 shards of 19 together, and one run", sum, whole, "1.05");

    for n in [19, 20] {
        let predicted = json(&nqueens(format!("count {n} --estimate")))["seconds"].as_f64().unwrap();
        within(
            format!("the estimate at {n}, and the count"),
            predicted,
            seconds(&nqueens(format!("count {n}"))),
            "0.8 to 1.2",
        );
    }
    for n in 21..=28 {
        let start = std::time::Instant::now();
        let estimate = json(&nqueens(format!("count {n} --estimate")));
        let number = |field: &str| estimate[field].as_f64().unwrap();
        let [hours, low, high] =
            ["seconds", "seconds_low", "seconds_high"].map(|field| number(field) * number("threads") / 3600.0);
        let predicted = format!(
            "{hours:.3} core-hours ({low:.3} to {high:.3}), {:.0} MB, after {:.0?}",
            number("bytes") / 1e6,
            start.elapsed()
        );
        row(format!("the estimate at {n}"), predicted, "within a minute");
    }
}
