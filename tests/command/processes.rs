//! Signals, closed pipes and full disks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

use crate::shell::{finish, press_ctrl_c, press_ctrl_c_in, signal, start, wait_until};
use crate::{NQUEENS, run, run_in};

fn records(path: &Path) -> usize {
    fs::read_to_string(path).map_or(0, |text| text.lines().count().saturating_sub(1))
}

#[test]
fn signals_end_every_run_with_their_status() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    // `list 20` fills a pipe that nobody reads, and `verify` waits for input.
    for arguments in ["solve 99 --strategy dfs -o out", "list 200 -o out", "count 30", "list 20", "verify"] {
        for (name, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
            let mut child = start(folder.path(), "", arguments);
            let _open = child.stdin.take();
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), Some(status), "{arguments}");
        }
    }
    assert_eq!(
        (fs::read(folder.path().join("out")).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".to_vec(), 1)
    );
}

#[test]
fn ctrl_c_on_a_terminal_kills_the_command_once_it_has_cleaned_up() {
    let folder = tempdir().unwrap();
    // These end by themselves, by the watchdog, and in the handler.
    for arguments in ["count 24 --method backtrack --checkpoint journal", "list 200 -o out", "list 20", "verify"] {
        assert_eq!(press_ctrl_c(folder.path(), arguments).signal(), Some(libc::SIGINT), "{arguments}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    run_in(folder.path(), "merge journal", "").ends(3, "unfinished");
}

#[test]
fn a_timeout_and_a_signal_end_a_read_that_waits() {
    for arguments in ["solve --input -", "count --input -", "list --input -", "verify"] {
        let mut child = start(Path::new("."), "", &format!("{arguments} --timeout 0.1"));
        let _open = child.stdin.take();
        finish(child).ends(3, "still being read");

        let mut child = start(Path::new("."), "", &format!("{arguments} --timeout 1h"));
        let _open = child.stdin.take();
        signal(&child, "INT");
        assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
    }
}

#[test]
fn an_interrupted_bench_reports_what_it_has() {
    let child = start(Path::new("."), "", "bench limit --budget 1h --strategy naive --format json");
    signal(&child, "INT");
    let report = finish(child).ends(130, "interrupted").json();
    assert!(report["complete"] == false && report["rows"][0]["n"].as_u64().unwrap() >= 4);
}

#[test]
fn a_closed_pipe_ends_the_run_in_silence() {
    for arguments in ["list 24", "list 24 --format board", "solve 1e6"] {
        let mut child = start(Path::new("."), "", arguments);
        assert!(!BufReader::new(child.stdout.take().unwrap()).fill_buf().unwrap().is_empty());
        assert_eq!(finish(child).ends(0, "").err, "");
    }
    // This one would not write for ages.
    let mut child = start(Path::new("."), "", "list 200");
    drop(child.stdout.take());
    assert_eq!(finish(child).ends(0, "").err, "");
}

#[test]
fn a_failed_write_is_reported_and_keeps_the_old_file() {
    run("solve 1000 -o /dev/full").ends(2, "No space left");
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    finish(start(folder.path(), "ulimit -f 1", "solve 1e5 -o out")).ends(2, "out: File too large");
    assert_eq!(
        (fs::read(folder.path().join("out")).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".to_vec(), 1)
    );
}

#[test]
fn a_signal_saves_the_journal_and_a_second_process_is_refused() {
    let folder = tempdir().unwrap();
    let (path, arguments) = (folder.path().join("journal"), "count 21 --method backtrack --checkpoint journal");
    let child = start(folder.path(), "", arguments);
    wait_until(|| records(&path) > 0);
    run_in(folder.path(), arguments, "").ends(2, "another process");
    signal(&child, "TERM");
    assert_eq!(finish(child).ends(143, "run the same command to resume").out, "");
    run_in(folder.path(), "merge journal", "").ends(3, "unfinished shards: 1/1");
}

#[test]
fn a_full_disk_stops_the_count_and_the_journal_still_resumes() {
    let folder = tempdir().unwrap();
    let (path, arguments) = (folder.path().join("journal"), "count 16 --checkpoint journal");
    run_in(folder.path(), &format!("{arguments} --timeout 0"), "").ends(3, "resume");
    // Room for the header and half a record.
    let room = path.metadata().unwrap().len() + 10;
    let child = start(folder.path(), &format!("prlimit --pid $$ --fsize={room}"), arguments);
    assert_eq!(finish(child).ends(2, "cannot write the journal").out, "");
    assert_eq!(path.metadata().unwrap().len(), room);
    assert_eq!(run_in(folder.path(), arguments, "").out, "14772512\n");
}

#[test]
fn killing_a_count_again_and_again_leaves_its_total_exact() {
    let (folder, mut rng) = (tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(9));
    let path = folder.path().join("journal");
    for round in 0..200 {
        let mut child = start(
            folder.path(),
            "",
            &format!("count 18 --kernel scalar --checkpoint journal --threads {}", 1 + round % 3),
        );
        // Every other kill comes during the start, when the journal is rewritten.
        sleep(Duration::from_micros(if round % 2 == 0 {
            rng.random_range(0..8000)
        } else {
            rng.random_range(1_000_000..1_500_000)
        }));
        child.kill().unwrap();
        let ran = finish(child);
        if ran.status == 0 {
            assert_eq!((ran.out.as_str(), round > 1), ("666090624\n", true));
            return;
        }
        assert_eq!((ran.status, ran.err.as_str()), (-1, ""));
    }
    panic!("the count makes no progress: {}", fs::read_to_string(path).unwrap());
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let child = start(Path::new("."), "trap '' INT", "count 30 --timeout 1.5");
    signal(&child, "INT");
    finish(child).ends(3, "the time ran out");
}

#[test]
fn process_1_ends_with_the_status_of_ctrl_c() {
    let unshare = ["unshare", "--user", "--map-root-user", "--pid", "--fork"];
    if !Command::new(unshare[0]).args(&unshare[1..]).arg("true").output().is_ok_and(|ran| ran.status.success()) {
        return eprintln!("skipped: this system lets no user make a namespace");
    }
    let mut command = Command::new(unshare[0]);
    command.args(&unshare[1..]).args([NQUEENS, "count", "30"]);
    assert_eq!(press_ctrl_c_in(command, |_| sleep(Duration::from_secs(1))).code(), Some(130));
}
