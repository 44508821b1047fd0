//! Boards with given queens and blocked squares.

use std::fs;

use crate::Options;
use crate::measure::{self, SCRATCH, faster, medians, medians_of, nqueens, within, yardstick};

pub struct Case {
    pub file: String,
    diagonals: String,
    pub is_solvable: bool,
}

impl Case {
    /// CSPLib's boards, if their folder is given.
    pub fn all(options: &Options) -> Vec<Case> {
        let Some(folder) = &options.boards else { return Vec::new() };
        let case = |line: &str| {
            let fields: Vec<&str> = line.split('\t').collect();
            let file = folder.join(fields[0]).display().to_string();
            Case { file, diagonals: fields[1].into(), is_solvable: fields[2] == "solvable" }
        };
        fs::read_to_string(folder.join("answers.tsv")).unwrap().lines().skip(1).map(case).collect()
    }

    pub fn input(&self) -> String {
        let first = if self.diagonals.is_empty() { "" } else { "--first-diagonals" };
        format!("--input {} {first} {}", self.file, self.diagonals)
    }

    fn solve(&self, threads: usize) -> f64 {
        self.solve_with(&format!("--threads {threads}"))
    }

    /// The seconds of `nqueens solve`, whose verdict must be the published one.
    pub fn solve_with(&self, arguments: &str) -> f64 {
        let (seconds, status, _) = measure::run(&nqueens(format!("solve {} {arguments}", self.input())));
        assert_eq!(status, i32::from(!self.is_solvable), "{}", self.file);
        seconds
    }

    /// The seconds of CaDiCaL, without those of writing its input.
    pub fn cadical(&self, options: &Options) -> f64 {
        let (Some(cadical), Some(yardsticks)) = (&options.cadical, &options.yardsticks) else { return f64::NAN };
        let cnf = format!("{SCRATCH}/board.cnf");
        fs::write(&cnf, measure::run(&format!("python3 {}/to_cnf.py {}", yardsticks.display(), self.file)).2).unwrap();
        let (seconds, status, _) = measure::run(&format!("{cadical} -q {cnf}"));
        assert_eq!(status, if self.is_solvable { 10 } else { 20 }, "{}", self.file);
        seconds
    }
}

pub fn run(options: &Options) {
    if options.boards.is_some() {
        published(options, &Case::all(options));
    }

    let (whole, file) = (n_queens::solve(1_000_000).unwrap().unwrap(), format!("{SCRATCH}/given.param"));
    let queens: Vec<String> =
        (0..1_000_000).step_by(1000).map(|row| format!("[{row},{}]", whole.columns()[row])).collect();
    fs::write(&file, format!("letting n = 1000000\nletting init = [{}]\n", queens.join(","))).unwrap();
    let [empty, given] = medians(
        21,
        ["1e6".into(), format!("--input {file}")].map(|board: String| nqueens(format!("solve {board} --format none"))),
    );
    within("1e6 rows with 1,000 given queens, and without", given, empty, "2");

    let [queen, block] = ["--queen 2,5", "--block 2,5"].map(|square| nqueens(format!("count 16 --threads 1 {square}")));
    let [textbook, queen, block] = medians(3, [yardstick(options, "textbook", 16), queen, block]);
    faster("count 16 with a given queen, and textbook.c", queen, textbook, "10×");
    faster("count 16 with a blocked square, and textbook.c", block, textbook, "10×");

    let files = ["1e6", "1e7"].map(|n| {
        measure::seconds(&nqueens(format!("solve {n} -o {SCRATCH}/{n}.txt")));
        nqueens(format!("verify {SCRATCH}/{n}.txt"))
    });
    let [small, large] = medians(5, files);
    within("verify of 1e7 columns, and of 1e6", large, small, "about 10");
}

fn published(options: &Options, cases: &[Case]) {
    let named = |part: &'static str| cases.iter().filter(move |case| case.file.contains(part));
    let both = |(ours, theirs), case: &Case| (ours + case.solve(1), theirs + case.cadical(options));
    let (ours, theirs) = named("blockedqueens").fold((0.0, 0.0), both);
    faster("all blocked boards, and CaDiCaL", ours, theirs, "30×; far goal 100×");
    if let Some(baseline) = &options.baseline {
        let earlier = |case: &Case| measure::run(&format!("{baseline} solve {} --threads 1", case.input())).0;
        for (name, part) in [("blocked", "blockedqueens"), ("diagonal", "diag-")] {
            let all = |at| named(part).map(|case| if at == 0 { case.solve(1) } else { earlier(case) }).sum();
            let [ours, earlier] = medians_of(5, all);
            within(format!("all {name} boards, and the earlier build"), ours, earlier, "1.1");
        }
    }
    let [one, two] =
        medians_of(7, |at| named("queens.56.").filter(|case| !case.is_solvable).map(|case| case.solve(at + 1)).sum());
    faster("size 56 without a solution on two threads, and on one", two, one, "1.8×");
}
