//! The ladder of strategies, and the harness that measures scaling.

use std::time::{Duration, Instant};

use n_queens::{Board, Counter, Outcome, Solver, Strategy};

use crate::Options;
use crate::measure::{json, medians_of, nqueens, row, within};

pub fn run(_: &Options) {
    use Strategy::{Dfs, Domain, Genetic, Local, Naive, Restarts};
    for (strategy, target) in [(Naive, "9"), (Dfs, "30"), (Domain, "every N to 80"), (Restarts, "1e7"), (Local, "1e6")]
    {
        let ladder = &json(&nqueens(format!("bench limit --budget 2s --strategy {strategy}")))["rows"][0];
        row(
            format!("the largest N of {strategy} in 2 s"),
            format!("{}, failing at {}", ladder["n"], ladder["failed_below"]),
            target,
        );
    }
    let solver = Solver::new().strategy(Genetic).threads(1).timeout(Duration::from_secs(10));
    let reports = (0..20).map(|seed| solver.clone().seed(seed).solve(&Board::new(100).unwrap()).unwrap());
    let times: Vec<Duration> =
        reports.filter(|report| matches!(report.outcome, Outcome::Solved(_))).map(|report| report.elapsed).collect();
    row(
        "genetic at 100, 20 seeds",
        format!("{} solved, the slowest in {:.0?}", times.len(), times.iter().max().unwrap()),
        "19 within 10 s",
    );

    let [direct, harnessed] = medians_of(101, |at| {
        if at == 1 {
            return json(&nqueens("bench scaling --size 16 --threads 1 --runs 1"))["rows"][0]["seconds"]
                .as_f64()
                .unwrap();
        }
        let (counter, board) = (Counter::new().threads(1), Board::new(16).unwrap());
        let _warm_up = counter.count(&board).unwrap();
        let start = Instant::now();
        let _timed = counter.count(&board).unwrap();
        start.elapsed().as_secs_f64()
    });
    within("count 16 as the harness times it, and called directly", harnessed, direct, "1.01");
    let [first, second] = [(); 2].map(|()| json(&nqueens("bench")));
    for score in ["single", "multi"] {
        let [first, second] = [&first, &second].map(|report| report[score].as_f64().unwrap());
        let apart = 100.0 * (first.max(second) / first.min(second) - 1.0);
        row(format!("two {score} scores of the standard benchmark"), format!("{apart:.1}% apart"), "3%");
    }
    let scaling = json(&nqueens("bench scaling --threads 1,2"));
    row(
        format!("efficiency of count {} on two threads", scaling["size"]),
        format!("{:.3}", scaling["rows"][1]["efficiency"].as_f64().unwrap()),
        "0.95",
    );
}
