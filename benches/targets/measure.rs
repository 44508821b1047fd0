//! Timing whole processes in turns, and printing a figure beside its target.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Options;

pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// A command line for `nqueens`. Words are separated by spaces, so paths must have none.
pub fn nqueens(arguments: impl AsRef<str>) -> String {
    format!("{} --quiet {}", env!("CARGO_BIN_EXE_nqueens"), arguments.as_ref())
}

fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().expect("an empty command"));
    command.args(words).stderr(Stdio::null());
    command
}

/// The seconds, the exit status and the output of one run.
pub fn run(line: &str) -> (f64, i32, String) {
    let start = Instant::now();
    let output = command(line).output().unwrap_or_else(|error| panic!("{line}: {error}"));
    (start.elapsed().as_secs_f64(), output.status.code().unwrap_or(-1), String::from_utf8_lossy(&output.stdout).into())
}

pub fn seconds(line: &str) -> f64 {
    let (seconds, status, _) = run(line);
    assert_eq!(status, 0, "{line}");
    seconds
}

/// The processor time of a child, as Linux reports it, in hundredths of a second, and its exit status.
fn processor_time(mut child: Child) -> (f64, Option<i32>) {
    let of_children = || -> f64 {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
    };
    let before = of_children();
    let status = child.wait().unwrap().code();
    ((of_children() - before) / 100.0, status)
}

/// The same for a child that must succeed, or find no solution.
fn wait_for(child: Child) -> f64 {
    let (seconds, status) = processor_time(child);
    assert!(matches!(status, Some(0 | 1)));
    seconds
}

/// The processor time and the exit status of a command, which the system ends after so many `seconds` of that time.
pub fn capped(line: &str, seconds: u32) -> (f64, Option<i32>) {
    processor_time(start(&format!("prlimit --cpu={seconds} {line}")))
}

fn start(line: &str) -> Child {
    command(line).stdout(Stdio::null()).spawn().expect(line)
}

pub fn processor_seconds(line: &str) -> f64 {
    wait_for(start(line))
}

/// The seconds until these copies of a command, started at once, have all ended.
pub fn together(copies: usize, line: &str) -> f64 {
    let begin = Instant::now();
    let children: Vec<Child> = (0..copies).map(|_| start(line)).collect();
    for mut child in children {
        assert!(child.wait().expect(line).success(), "{line}");
    }
    begin.elapsed().as_secs_f64()
}

/// The processor times of the round with the median ratio. The two run at once on one core, so they share its drift.
pub fn side_by_side(rounds: usize, lines: [String; 2], before_each: impl Fn()) -> [f64; 2] {
    let round = |_| {
        before_each();
        lines.each_ref().map(|line| start(&format!("taskset -c 0 {line}"))).map(wait_for)
    };
    let mut pairs: Vec<[f64; 2]> = (0..rounds).map(round).collect();
    pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    pairs[rounds / 2]
}

pub fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&run(&format!("{line} --format json")).2).expect(line)
}

pub fn quantile(mut sample: Vec<f64>, share: f64) -> f64 {
    sample.sort_by(f64::total_cmp);
    sample[((sample.len() - 1) as f64 * share).round() as usize]
}

/// The median of each of `N` measurements, which take turns.
pub fn medians_of<const N: usize>(rounds: usize, mut measure: impl FnMut(usize) -> f64) -> [f64; N] {
    let samples: Vec<[f64; N]> = (0..rounds).map(|_| std::array::from_fn(&mut measure)).collect();
    std::array::from_fn(|at| quantile(samples.iter().map(|round| round[at]).collect(), 0.5))
}

/// The median seconds of each command. An empty one is a baseline that was not given, and its time is not a number.
pub fn medians<const N: usize>(rounds: usize, lines: [String; N]) -> [f64; N] {
    medians_of(rounds, |at| if lines[at].is_empty() { f64::NAN } else { seconds(&lines[at]) })
}

/// The peak resident memory, as Linux reports it while the command runs.
pub fn peak_bytes(line: &str) -> f64 {
    let (mut child, mut peak) = (start(line), f64::NAN);
    while child.try_wait().expect(line).is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
        peak = kilobytes.map_or(peak, |kilobytes| 1024.0 * kilobytes);
        sleep(Duration::from_millis(5));
    }
    assert!(child.wait().expect(line).success(), "{line}");
    peak
}

/// Compiles a yardstick for this processor, and returns its command line for size `n`.
pub fn yardstick(options: &Options, name: &str, n: u32) -> String {
    let Some(folder) = &options.yardsticks else { return String::new() };
    seconds(&format!("cc -O3 -march=native -o {SCRATCH}/{name} {}/{name}.c", folder.display()));
    format!("{SCRATCH}/{name} {n}")
}

pub fn row(work: impl AsRef<str>, measured: impl AsRef<str>, target: &str) {
    println!("| {} | {} | {target} |", work.as_ref(), measured.as_ref());
}

/// A row for how many times as fast `ours` is.
pub fn faster(work: impl AsRef<str>, ours: f64, baseline: f64, target: &str) {
    let against = if baseline.is_nan() {
        "no baseline given".into()
    } else {
        format!("against {baseline:.3} s: {:.2}×", baseline / ours)
    };
    row(work, format!("{ours:.3} s, {against}"), target);
}

/// A row for how many times as long `ours` takes.
pub fn within(work: impl AsRef<str>, ours: f64, baseline: f64, target: &str) {
    row(work, format!("{ours:.4} s, against {baseline:.4} s: {:.3} times as long", ours / baseline), target);
}
