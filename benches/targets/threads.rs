//! What many threads would gain, as `speedup.py` projects it, and what they cost.

use std::fs::{self, File};
use std::io::BufWriter;

use n_queens::format::{Export, Exporter};

use crate::measure::{self, SCRATCH, faster, medians, nqueens, processor_seconds, quantile, row, within};
use crate::{Options, families};

/// A random board without a solution, which takes one thread over 20 s.
const HARD: &str = "sparse 84 73 1";
/// Runs the script so that "no solution" is no failure.
const LENIENT: &str = "import runpy, subprocess, sys
wait = subprocess.Popen.wait
subprocess.Popen.wait = lambda child: max(abs(wait(child)) - 1, 0)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name='__main__')";

pub fn run(options: &Options) {
    for work in ["count 14", "solve 1e6 --format none"] {
        let [seconds] = medians(11, [nqueens(format!("{work} --threads 1000"))]);
        row(format!("{work} on 1,000 threads"), format!("{seconds:.3} s"), "0.2 s");
    }
    let [columns, board] = ["columns.txt", "hard.json"].map(|name| format!("{SCRATCH}/{name}"));
    measure::seconds(&nqueens(format!("solve 3e8 -o {columns}")));
    Exporter::new(Export::Json).write(BufWriter::new(File::create(&board).unwrap()), &families::board(HARD)).unwrap();

    let [one, two] = medians(21, [1, 2].map(|threads| nqueens(format!("solve 1e8 --format none --threads {threads}"))));
    faster("solve 1e8 on two threads, and on one", two, one, "1.8×");
    if let Some(baseline) = &options.baseline {
        for work in ["solve 1e8 -o /dev/null", &format!("verify {columns}"), "list 15 -o /dev/null"] {
            let [ours, earlier] =
                medians(5, [nqueens(""), baseline.clone()].map(|program| format!("{program} {work} --threads 1")));
            within(format!("{work} on one thread, and the earlier build"), ours, earlier, "1");
        }
    }

    fs::write(format!("{SCRATCH}/lenient.py"), LENIENT).unwrap();
    let works = [
        ("solve 1e9 -o /dev/null".into(), "32×"),
        (format!("verify {columns}"), "16×"),
        ("list 16 -o /dev/null".into(), "32×"),
        ("count 20 --method colours".into(), "45×"),
        (format!("solve --input {board}"), "32×"),
    ];
    for (folder, (work, target)) in
        options.yardsticks.iter().flat_map(|folder| works.iter().map(move |work| (folder, work)))
    {
        let alone = processor_seconds(&nqueens(format!("{work} --threads 1")));
        for threads in [64, 256] {
            let line = format!(
                "python3 {SCRATCH}/lenient.py {}/speedup.py {}",
                folder.display(),
                nqueens(format!("{work} --threads {threads}"))
            );
            // One sample that meets a single running thread can take a fifth off a run's figure.
            let rounds = if threads == 64 && !work.contains("--input") { 7 } else { 3 };
            let runs: Vec<String> = (0..rounds).map(|_| measure::run(&line).2).collect();
            let median = |word| {
                let number = |run: &String| run.split(' ').nth(word)?.trim_end_matches("x:").parse().ok();
                quantile(runs.iter().map(|run| number(run).expect(&line)).collect(), 0.5)
            };
            let measured =
                format!("{}×, in {:.2} of one thread's {alone:.1} s of processor time", median(0), median(1) / alone);
            row(format!("{work} on {threads} threads, projected"), measured, &format!("{target} on 64, in 1.4"));
        }
    }
    fs::remove_file(columns).unwrap();
}
