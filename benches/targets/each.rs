//! Many boards in one call, and the counting of a search's work.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Options;
use crate::measure::{SCRATCH, faster, medians_of, nqueens, row, side_by_side, together, within};

const BOARDS: usize = 300_000;

pub fn run(options: &Options) {
    let solutions: Vec<_> = n_queens::solutions(8).unwrap().flatten().collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut puzzle = || {
        let (solution, given) = (solutions.choose(&mut rng).unwrap(), rng.random_range(1..=3));
        let queens: Vec<_> =
            (0..).zip(solution.iter()).collect::<Vec<(u32, u32)>>().sample(&mut rng, given).copied().collect();
        format!("{}\n", serde_json::json!({ "n": 8, "base": 0, "queens": queens }))
    };
    let file = format!("{SCRATCH}/puzzles.jsonl");
    fs::write(&file, (0..BOARDS).map(|_| puzzle()).collect::<String>()).unwrap();
    for (work, target) in [("solve", "100,000"), ("count --limit 2", "none")] {
        let line = |threads: usize| nqueens(format!("{work} --each --input {file} --threads {threads}"));
        let runs = [(1, line(1)), (1, line(2)), (2, line(1))];
        let [one, two, apart] = medians_of(21, |at| together(runs[at].0, &runs[at].1));
        row(format!("{work} --each of size 8, one thread"), format!("{:.0} a second", BOARDS as f64 / one), target);
        faster("the same on two threads, and on one", two, one, "1.8×");
        faster("what the machine gives: two processes at once, and in turn", apart, 2.0 * one, "none");
    }

    let Some(baseline) = &options.baseline else { return };
    let arguments = format!("solve --each --input {file} --threads 1");
    let [ours, earlier] = side_by_side(9, [nqueens(&arguments), format!("{baseline} --quiet {arguments}")], || {});
    within("solve --each of size 8, and the earlier build", ours, earlier, "1");
    for work in ["32 --strategy dfs", "725 --strategy domain", "3e6 --strategy local", "1e8"] {
        let arguments = format!("solve {work} --seed 1 --threads 1 --format none");
        let lines = [nqueens(format!("{arguments} --stats")), format!("{baseline} {arguments}")];
        let [ours, earlier] = side_by_side(5, lines, || {});
        within(format!("solve {work} with --stats, and the earlier build"), ours, earlier, "1.02");
    }
}
