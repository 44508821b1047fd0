//! Boards that only just have or lack a solution, and the first solutions in lexicographic order. All on one thread.

use crate::measure::{self, faster, medians_of, nqueens, row};
use crate::{Options, drawn, families};

pub fn run(options: &Options) {
    for (name, has_solution) in families::TIGHT {
        let file = drawn::file(name);
        let line = nqueens(format!("solve --input {file} --threads 1 --format none"));
        let [ours] = medians_of(9, |_| {
            let (seconds, status, _) = measure::run(&line);
            assert_eq!(status, i32::from(!has_solution), "{name}");
            seconds
        });
        let n = families::board(name).n();
        row(format!("the tight board of {n}"), format!("{ours:.4} s"), "0.2 s");
        if let Some(folder) = options.yardsticks.as_ref().filter(|_| [48, 52, 56].contains(&n)) {
            let highs = measure::seconds(&format!("python3 {}/milp.py {file}", folder.display()));
            faster("the same, and HiGHS", ours, highs, "100×");
        }
    }
    for (sizes, target) in [(4..=45, "1 s each"), (46..=63, "10 s each")] {
        let first = |n| (measure::seconds(&nqueens(format!("list {n} --limit 1 --threads 1"))), n);
        let mut times: Vec<(f64, u32)> = sizes.clone().map(first).collect();
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let slowest: Vec<String> = times[..3].iter().map(|(seconds, n)| format!("{n}: {seconds:.2} s")).collect();
        row(format!("the slowest first solutions for N in {sizes:?}"), slowest.join(", "), target);
    }
    let thousand = measure::seconds(&nqueens("list 40 --limit 1000 --threads 1"));
    row("list 40 --limit 1000", format!("{thousand:.2} s"), "10 s");
}
