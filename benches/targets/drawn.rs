//! Boards of the kinds that people draw, on one thread and with their reading.

use std::fs;

use serde_json::json;

use crate::measure::{self, SCRATCH, json, medians_of, nqueens, row};
use crate::{Options, families};

/// Each family with the status that `solve` must end with, and its sizes. From the fourth on they have no target.
const FAMILIES: [(&str, i32, &[u32]); 15] = [
    ("corner N 52", 1, &[40, 80, 160, 1600]),
    ("centre N 52", 1, &[30, 60, 120, 1200]),
    ("strip N 40", 1, &[24, 48, 96, 960]),
    ("band N 33", 1, &[60, 120, 240, 2400]),
    ("hall N 14 1", 1, &[30, 60, 120, 100_000]),
    ("halld N 16 1", 1, &[30, 60, 120, 100_000]),
    ("dark N", 1, &[100, 200, 400, 2000]),
    ("knot N 3", 1, &[20_000, 40_000, 80_000, 1_000_000]),
    ("knots N 20 3", 1, &[400, 2000, 8000]),
    ("knot N 4", 0, &[20_000, 40_000, 80_000, 1_000_000]),
    ("knot N 6", 0, &[3000, 6000, 12_000, 1_000_000]),
    ("planted N 16", 0, &[200, 400, 800, 4000]),
    ("corner N 45", 0, &[60, 120, 240, 2400]),
    ("disc N 55", 0, &[60, 120, 240, 2400]),
    ("chequer N 3", 1, &[60, 120, 240, 1200]),
];

/// Writes the board, and returns the name of its file.
pub fn file(name: &str) -> String {
    let (board, file) = (families::board(name), format!("{SCRATCH}/drawn.json"));
    fs::write(&file, json!(board).to_string().replace(r#","diags":[]"#, "")).unwrap();
    file
}

pub fn run(_: &Options) {
    for (family, expected, sizes) in FAMILIES {
        let time = |n: &u32| {
            let board = file(&format!("{} 1", family.replace('N', &n.to_string())));
            let line = nqueens(format!("solve --input {board} --threads 1 --format none --timeout 60"));
            let [seconds] =
                medians_of(3, |_| Some(measure::run(&line)).filter(|ran| ran.1 == expected).expect(family).0);
            format!("{n}: {seconds:.3} s")
        };
        row(family, sizes.iter().map(time).collect::<Vec<_>>().join(", "), "1 s for the first three");
    }

    let board = file("planted 1000 9 1");
    let ours = || json(&nqueens(format!("solve --input {board} --threads 1")))["seconds"].as_f64().unwrap();
    let [seconds] = medians_of(9, |_| ours());
    row("planted 1000 9 without its reading", format!("{seconds:.3} s"), "none");

    let keeps =
        [20, 50, 100, 200, 500, 1000].into_iter().flat_map(|n| (0..=50).map(move |p| format!("keep {n} {} 1", 2 * p)));
    let time = |name: String| {
        (measure::seconds(&nqueens(format!("count --limit 2 --threads 1 --input {}", file(&name)))), name)
    };
    let (seconds, name) = keeps.map(time).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    row("count --limit 2 on keep N P, the slowest of 306", format!("{seconds:.3} s, on {name}"), "1 s");
}

/// Boards of size 30 with 30 random diagonals blocked, which is where they stop having solutions.
pub fn diagonals(options: &Options) {
    let decided = |program: &str| {
        let status = |seed| {
            let board = file(&format!("diagonals 30 30 {seed}"));
            measure::run(&format!("{program} solve --input {board} --threads 1 --seed 1 --timeout 10")).1
        };
        (1..=20).map(status).filter(|status| [0, 1].contains(status)).count()
    };
    let earlier = options
        .baseline
        .as_ref()
        .map_or("no baseline given".into(), |baseline| format!("against {}", decided(baseline)));
    row("diagonals 30 30, 20 boards, decided in 10 s", format!("{}, {earlier}", decided(&nqueens(""))), "more");
}
