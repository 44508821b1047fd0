//! Reading large boards and solutions, beside an earlier build.

use std::fs;

use crate::Options;
use crate::measure::{SCRATCH, faster, medians, nqueens, peak_bytes, row, seconds};

pub fn run(options: &Options) {
    let (board, solution) = (format!("{SCRATCH}/given.json"), format!("{SCRATCH}/columns.txt"));
    let columns = n_queens::solve(1_000_000).unwrap().unwrap();
    let given: Vec<[u32; 2]> = (0..).zip(columns.iter()).filter(|(row, _)| row % 10 != 0).map(Into::into).collect();
    fs::write(&board, serde_json::json!({ "n": 1_000_000, "base": 0, "queens": given }).to_string()).unwrap();
    fs::write(&solution, columns.iter().map(|column| format!("{column} ")).collect::<String>()).unwrap();
    // Checking one solution against the board is the least that a command does with it.
    let arguments = format!("verify {solution} --input {board}");
    compare(options, "loading a JSON board of 1e6 rows with 900,000 queens", &arguments, ["1×", "no more"]);

    seconds(&nqueens(format!("solve 1e8 --seed 1 -o {solution}")));
    compare(options, "verify of 1e8 columns", &format!("verify {solution}"), ["1×", "no more"]);
    [board, solution].iter().for_each(|file| fs::remove_file(file).unwrap());
}

fn compare(options: &Options, work: &str, arguments: &str, targets: [&str; 2]) {
    let baseline =
        options.baseline.as_ref().map_or_else(String::new, |program| format!("{program} --quiet {arguments}"));
    let [ours, theirs] = medians(5, [nqueens(arguments), baseline.clone()]);
    faster(work, ours, theirs, targets[0]);
    let against = if baseline.is_empty() {
        "no baseline given".into()
    } else {
        format!("against {:.1} MB", peak_bytes(&baseline) / 1e6)
    };
    row(
        format!("{work}: peak memory"),
        format!("{:.1} MB, {against}", peak_bytes(&nqueens(arguments)) / 1e6),
        targets[1],
    );
}
