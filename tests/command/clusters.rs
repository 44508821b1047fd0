//! Watching, auditing and adding up a long count, and the Slurm scripts on a stand-in for `sbatch`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

use crate::shell::{finish, signal, start, wait_until};
use crate::{NQUEENS, Ran, forge, run, run_in};

#[test]
fn status_follows_a_running_count_and_leaves_it_alone() {
    let folder = tempdir().unwrap();
    let status = || run_in(folder.path(), "status j --format json", "");
    let child = start(folder.path(), "", "count 23 --shard 2/3 --checkpoint j");
    wait_until(|| Some(status()).is_some_and(|ran| ran.status == 0 && ran.json()["rate"].is_number()));
    let object = status().ends(0, "").json();
    let number = |field: &str| object[field].as_str().unwrap().parse::<f64>().unwrap();
    assert!(object["n"] == 23 && object["scheme"] == "colours-2" && object["complete"] == false);
    assert!((object["fraction"].as_f64().unwrap() - number("finished") / number("units")).abs() < 1e-12);
    assert!(object["shards"][0]["shard"] == "2/3" && object["shards"][0]["state"] == "running");
    assert!(object["seconds_left"].as_f64() > Some(1.0) && object["missing"] == serde_json::json!(["1/3", "3/3"]));
    signal(&child, "INT");
    finish(child).ends(130, "resume");

    let before = fs::read(folder.path().join("j")).unwrap();
    assert!(run_in(folder.path(), "status j", "").ends(0, "").out.contains("stopped:   2/3"));
    let merged = run_in(folder.path(), "merge j --format json", "").ends(3, "missing shards: 1/3, 3/3").json();
    assert_eq!((&merged["finished"], &merged["complete"]), (&status().json()["finished"], &false.into()));
    assert_eq!(fs::read(folder.path().join("j")).unwrap(), before);
}

#[test]
fn merge_gives_provenance_and_a_wrong_record_is_named() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("count 13 --kernel scalar --checkpoint whole.journal").ends(0, "");
    run("count 13 --kernel scalar --shard 1/2 --checkpoint half.journal").ends(0, "");
    let object = run("merge . --expect 13 --format json").ends(0, "confirmed twice: ").json();
    assert!(object["total"] == "73712" && object["kernels"][0] == "scalar" && object["scheme"] == "colours-2");
    assert!(object["processor_seconds"].as_f64() > Some(0.0) && object["versions"][0] == env!("CARGO_PKG_VERSION"));
    for other in ["--expect 12", "--expect 13 --fundamental", "--expect 13 --block a1", "--scheme join-1"] {
        assert_eq!(run(&format!("merge . {other}")).ends(2, "another job").out, "");
    }
    assert!(run("audit whole.journal --sample 999").ends(0, "").out.contains("confirms 100% of the job"));
    run("audit . --sample 0").ends(2, "at least 1");
    run("audit . --timeout 0").ends(3, "gave up");

    let wrong = forge::falsify(&folder.path().join("half.journal"), 3, 0);
    let named = format!("half.journal: the record of units {} to {}", wrong.start, wrong.end);
    assert_eq!(run("audit . --sample 999 --format json").ends(4, &named).json()["wrong"].as_array().unwrap().len(), 1);
    assert_eq!(run("merge . --format json").ends(2, "half.journal").ends(2, "whole.journal").out, "");
}

#[test]
fn an_estimate_suggests_shards_that_fit_the_time_limit() {
    // Backtracking takes many core-days at N = 24, so each of these limits needs many shards.
    let command = "count 24 --method backtrack --estimate --timeout 6 --format json";
    for (limit, seconds, cores) in [("10ms", 0.01, 2.0), ("1:02:03", 3723.0, 4.0), ("1-00:00:00", 86_400.0, 1.0)] {
        let object = run(&format!("{command} --time-limit {limit} --cores {cores}")).ends(0, "").json();
        let number = |field: &str| object[field].as_f64().unwrap();
        let most_work = number("processor_seconds") * number("seconds_high") / number("seconds");
        let leaves_a_tenth_spare = |shards: f64| most_work / shards / cores <= 0.9 * seconds;
        let shards = number("shards");
        assert!(shards > 1.0 && leaves_a_tenth_spare(shards) && !leaves_a_tenth_spare(shards - 1.0), "{object}");
    }
    run("count 15 --estimate --time-limit 4:00").ends(2, "H:MM:SS");
}

#[test]
fn an_estimate_gives_the_memory_for_the_cores_that_are_named() {
    let bytes = |options: &str| {
        run(&format!("count 15 --estimate --format json {options}")).ends(0, "").json()["bytes"].clone()
    };
    assert_eq!(bytes("--threads 1 --cores 64"), bytes("--threads 64"));
    assert!(bytes("--threads 1 --cores 64").as_u64() > bytes("--threads 1").as_u64());
}

#[test]
fn every_reader_of_a_damaged_journal_says_how_many_lines_it_passed_over() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let whole = run("count 12 --fundamental --checkpoint j --format json").ends(0, "").json();
    // OEIS A032522 and A033148.
    assert!(whole["half_turn"] == "80" && whole["quarter_turn"] == "8");
    assert_eq!(run("status j --format json").json()["damaged_lines"], 0);
    let text = fs::read_to_string(folder.path().join("j")).unwrap();
    let damage = |(at, line): (usize, &str)| format!("{}{line}\n", if at == 3 || at == 9 { "1" } else { "" });
    fs::write(folder.path().join("j"), text.lines().enumerate().map(damage).collect::<String>()).unwrap();
    let warning = "j: passed over 2 damaged lines";
    for (command, status) in [("status", 0), ("audit", 0), ("merge", 3)] {
        assert_eq!(run(&format!("{command} j --quiet --format json")).ends(status, warning).json()["damaged_lines"], 2);
    }
    assert!(run("audit j").out.contains("but 2 damaged lines"));
    assert_eq!(run("count 12 --fundamental --checkpoint rest --skip j").ends(0, warning).out, "1787\n");
    assert_eq!(run("count 12 --fundamental --checkpoint j").ends(0, warning).out, "1787\n");
    let merged = run("merge j --format json").json();
    assert!(merged["damaged_lines"] == 0 && merged["half_turn"] == "80" && merged["quarter_turn"] == "8");
}

#[test]
fn a_journal_needs_a_file_and_its_progress_has_digits() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("count 12 --checkpoint -").ends(2, "must be a file");
    for rest in ["", "--limit 2", "--estimate --checkpoint b", "--each"] {
        run(&format!("count 12 --skip a {rest}")).ends(2, "--skip");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    run("count 22 --method backtrack --shard 1/1000000 --checkpoint a").ends(0, "");
    run("count 22 --checkpoint b --skip a --timeout 0").ends(3, "done 0.000100% of the work, and that is saved");
}

/// Runs each task at once, as `sbatch` would in the end. It refuses what a cluster with a `MaxArraySize` of 4 does,
/// and a merge with the constraint `refused`.
const SBATCH: &str = r#"#!/usr/bin/env bash
tasks=1
[[ $* != *--dependency*--constraint=refused* ]] || exit 1
while [[ $1 == --* ]]; do [[ $1 != --array=* ]] || tasks=${1#*=1-}; shift; done
((tasks < 4)) || exit 1
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task "$@" >&2; done
echo 7
"#;

fn submit(folder: &Path, arguments: &str) -> Ran {
    for (name, text) in [("sbatch", SBATCH), ("scontrol", "#!/bin/sh\necho 'MaxArraySize            = 4'\n")] {
        fs::write(folder.join(name), text).unwrap();
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm/submit.sh"));
    script.args(arguments.split(' ')).current_dir(folder).env("NQUEENS", NQUEENS);
    script.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    finish(script.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn a_folder_gives_the_total_of_the_job_that_was_asked_for_or_none() {
    let folder = tempdir().unwrap();
    let submit = |arguments: &str| submit(folder.path(), arguments);
    let total = folder.path().join("q/total.txt");
    for option in ["--threads 2", "--threads=2", "--shard 1/2", "--checkpoint=x"] {
        submit(&format!("q 8 -- 12 {option}")).ends(2, "leave out");
    }
    submit("q 8 -- 12 --method backtrack").ends(0, "");
    // The second time, the folder is one that has journals and no record of its job.
    for _ in 0..2 {
        for other in ["13", "12 --fundamental", "12 --queen a1", "12 --method join", "12 --scheme join-1"] {
            submit(&format!("q 8 -- {other}")).ends(2, "holds another job");
        }
        submit("q 9 -- 12").ends(2, "in 8 shards, not 9");
        submit("q 8 --time=5 -- 12").ends(0, "scheme border-1");
        assert_eq!(fs::read_to_string(&total).unwrap(), "14200\n");
        fs::remove_file(folder.path().join("q/job")).unwrap();
    }
}

#[test]
fn a_refused_merge_names_the_shards_that_stay_queued() {
    let folder = tempdir().unwrap();
    submit(folder.path(), "q 2 --constraint=refused -- 12").ends(2, "stay queued as job 7").ends(2, "merge /");
}

#[test]
#[ignore = "takes some minutes"]
fn two_hundred_kills_leave_a_count_by_colours_exact() {
    let folder = tempdir().unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(16);
    let mut kills = 0;
    while kills < 200 {
        let path = folder.path().join(format!("after-{kills}"));
        let arguments =
            format!("count 21 --method colours --fundamental --format json --checkpoint {}", path.display());
        let object = loop {
            let mut child = start(folder.path(), "", &format!("{arguments} --threads {}", 1 + kills % 3));
            // During the start, around the first save, and at any time.
            let moments = [0..10_000, 1_000_000..1_020_000, 0..2_500_000][rng.random_range(0..3)].clone();
            sleep(Duration::from_micros(rng.random_range(moments)));
            child.kill().unwrap();
            match finish(child) {
                ran if ran.status == 0 => break ran.json(),
                ran => assert!(ran.status == -1, "{}", ran.err),
            }
            kills += 1;
        };
        assert!(object["total"] == "314666222712" && object["fundamental"] == "39333324973", "{object}");
        assert!(forge::records(&path).len() >= 120);
    }
}
