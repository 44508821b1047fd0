//! Tight memory: a refusal or a fallback, and never an abort.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use tempfile::tempdir;

use crate::Ran;
use crate::shell::{finish, start};

fn within(folder: &Path, megabytes: u32, arguments: &str) -> Ran {
    finish(start(folder, &format!("ulimit -v {megabytes}000"), arguments))
}

/// A file with 300,000 given queens on a board of 400,000.
fn large_board(folder: &Path) {
    let queens: Vec<(u32, u32)> = (0..300_000).zip(n_queens::support::construct(400_000).unwrap()).collect();
    fs::write(folder.join("board"), serde_json::json!({ "n": 400_000, "given": queens }).to_string()).unwrap();
}

#[test]
fn endless_input_is_refused_and_never_aborts() {
    let folder = tempdir().unwrap();
    for (source, says) in [
        (r"tr '\0' . < /dev/zero", "too long"),
        (r"tr '\0' , < /dev/zero", "not in any of the formats"),
        ("yes 7", "too little memory"),
        ("echo [; yes '[1, 2, 3],'", "too little memory"),
        ("echo {; yes 'a: b,'", "too little memory"),
    ] {
        let setup = format!("rm -f pipe; mkfifo pipe; ({source}) > pipe 2> /dev/null &\nulimit -v 200000");
        finish(start(folder.path(), &setup, "verify pipe")).ends(2, says);
    }
}

#[test]
fn without_the_memory_a_race_falls_back_and_says_so() {
    let limited = |arguments| finish(start(Path::new("."), "ulimit -v 300000", arguments));
    limited("solve 1e8 --threads 1 --format none --quiet").ends(0, "fallback");
    limited("solve 1e8 --threads 1 --format none --strategy restarts").ends(2, "too little memory");
    limited("solve 1e8 --threads 1 --format none --queen 0,0").ends(2, "too little memory");
}

#[test]
fn no_limit_on_the_address_space_makes_a_run_abort() {
    let folder = tempdir().unwrap();
    large_board(folder.path());
    within(folder.path(), 120, "count 26 --method join --threads 1").ends(2, "too little memory: this needs");
    let counts = ["21 --method join", "24 --method join", "28"].map(|job| format!("count {job}"));
    let solves = ["2e7", "2e6 --strategy local", "3e5 --strategy genetic", "1e6 --strategy dfs", "--input board"];
    for job in counts.into_iter().chain(solves.map(|job| format!("solve {job} --format none"))) {
        let status = |limit| within(folder.path(), limit, &format!("{job} --threads 1 --timeout 0.2")).status;
        let statuses = [22, 30, 45, 65, 90, 130, 190, 400].map(status);
        assert!(statuses.iter().all(|status| [0, 2, 3].contains(status)), "{job}: {statuses:?}");
        assert!(statuses[0] == 2 && statuses[7] != 2, "{job}: {statuses:?}");
    }
}

#[test]
fn many_boards_get_fewer_threads_under_a_limit() {
    let folder = tempdir().unwrap();
    for (job, size, boards) in [("solve", 8, 50_000), ("count", 6, 50_000), ("solve --format json", 2000, 3000)] {
        fs::write(folder.path().join("boards"), format!("{{\"n\": {size}}}\n").repeat(boards)).unwrap();
        for limit in [24, 30, 40, 60, 100, 250] {
            let ran = within(folder.path(), limit, &format!("{job} --each --input boards --threads 64")).ends(0, "");
            assert_eq!(ran.out.lines().count(), boards, "{job} within {limit} MB");
        }
    }
}

#[test]
fn a_refusal_while_reading_gives_no_figure() {
    let folder = tempdir().unwrap();
    large_board(folder.path());
    let ran = within(folder.path(), 22, "solve --input board").ends(2, "too little memory");
    assert!(!ran.err.contains("MB"), "{}", ran.err);
}

/// The most megabytes that the run has in use at one time.
fn peak(arguments: &str) -> f64 {
    let (mut child, mut peak) = (start(Path::new("."), "", arguments), 0.0);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes.parse::<f64>().unwrap() * 1.024e-3);
        sleep(Duration::from_millis(2));
    }
    peak
}

#[test]
fn a_forecast_of_memory_is_above_the_real_peak_and_near_it() {
    let idle = peak("count 20 --method backtrack --threads 1 --timeout 0.1");
    for job in [
        "solve 3e7 --strategy restarts --format none",
        "solve 2e6 --strategy local --format none",
        "count 21 --method join --shard 1/1000",
        "count 26 --method join --shard 2/10400600",
        "count 26 --shard 1/60000",
    ] {
        let job = format!("{job} --threads 1");
        let refusal = within(Path::new("."), 30, &job).ends(2, "this needs").err;
        let forecast: f64 = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
        let real = peak(&job) - idle;
        // Huge pages round each array up.
        assert!((forecast / 5.0..forecast + 8.0).contains(&real), "{job}: {forecast} MB forecast, {real} MB used");
    }
}

#[test]
fn millions_of_undecided_squares_are_streamed() {
    let arguments = "explain 5000 --block 0,1 --format json --timeout 1.5 --threads 1 > /dev/null";
    within(Path::new("."), 150, arguments).ends(0, "true, but not complete");
}
