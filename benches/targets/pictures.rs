//! Heat maps and explanations, and what the hooks for animations cost a search that has none.

use crate::measure::{self, medians, nqueens, row};
use crate::{Options, drawn};

pub fn run(options: &Options) {
    for threads in [1, 2] {
        let [seconds] = medians(5, [nqueens(format!("heatmap 16 --threads {threads}"))]);
        row(format!("heatmap 16 --threads {threads}"), format!("{seconds:.2} s"), "2 s");
    }
    row("heatmap 1000", format!("{:.1} s", measure::seconds(&nqueens("heatmap 1000 --format svg"))), "none");

    let explained =
        |name: &str| measure::seconds(&nqueens(format!("explain --input {} --threads 1", drawn::file(name))));
    let slowest = (1..=20).map(|seed| explained(&format!("keep 60 50 {seed}"))).fold(0.0, f64::max);
    row("explain, N = 60, half given: the slowest of 20", format!("{slowest:.3} s"), "1 s");
    for name in ["keep 600 50 1", "scatter 1000 10 1", "planted 200 3 1", "hall 1000 100 1 1"] {
        row(format!("explain {name}"), format!("{:.2} s", explained(name)), "none");
    }

    let Some(baseline) = &options.baseline else { return };
    let searches = [
        (9, "naive"),
        (30, "dfs"),
        (4000, "domain"),
        (10_000_000, "restarts"),
        (1_000_000, "local"),
        (1000, "genetic"),
    ];
    for (n, strategy) in searches {
        let arguments = format!("solve {n} --strategy {strategy} --seed 1 --threads 1 --format none");
        let [ours, theirs] = medians(15, [nqueens(&arguments), format!("{baseline} {arguments}")]);
        measure::within(format!("{strategy} without --animate"), ours, theirs, "1.02×");
    }
}
