//! Arguments, output formats and exit statuses.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use crate::{run, run_in};

#[test]
fn the_sample_boards_give_their_expected_results() {
    for line in include_str!("../boards/expected.tsv").lines().skip(1) {
        let [file, arguments, status, output, _] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ran = run(&arguments.replace("FILE", file));
        assert_eq!((ran.status.to_string().as_str(), ran.out.trim_end()), (status, output), "{line}: {}", ran.err);
    }
    run("verify attack-diagonal.txt")
        .ends(1, "attack-diagonal.txt:1: not a solution: the queens at 0,1 and 3,4 attack");
    run("verify attack-all.txt").ends(1, "6 attacking pairs");
    run("verify grid-ragged.txt").ends(2, "grid-ragged.txt:3:");
    run("solve 8 --queen a1 --queen h8").ends(1, "0,7 and 7,0 attack each other along a diagonal (given as h8 and a1)");
    run("solve 8 --queen 2,2 --block 2,2 --base 1").ends(1, "2,2 stands on a blocked square");
    run("verify list-from-0.txt --block 0,4").ends(1, "blocked");
    run("verify list-from-0.txt --input nauck.txt").ends(1, "missing");
}

#[test]
fn verify_reads_all_that_solve_and_list_print() {
    for format in ["list", "board", "matrix", "json"] {
        for (arguments, says) in [
            ("solve 1", "1 queen"),
            ("solve 70 --base 1", "70 queens"),
            ("solve 9 --queen b4 --block a1", "9 queens"),
            ("list 7", "40 solutions"),
            ("list 6 --base 1", "4 solutions"),
        ] {
            let printed = run(&format!("{arguments} --format {format}")).ends(0, "").out;
            run_in(Path::new("."), "verify -", &printed).ends(0, says);
        }
    }
    for arguments in ["solve 6e5 --threads 2", "solve 6e5 --threads 1 --strategy construct --format json"] {
        run_in(Path::new("."), "verify --threads 2", &run(arguments).out).ends(0, "600000 queens");
    }
}

#[test]
fn formats_are_exact() {
    let solve = |more: &str| run(&format!("solve 4 --queen 0,1 --block 3,3 {more}")).out;
    assert_eq!(solve(""), "1 3 0 2\n");
    assert_eq!(solve("--format board"), ". G . .\n. . . Q\nQ . . .\n. . Q #\n");
    assert_eq!(solve("--format matrix"), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
    assert_eq!(solve("--format none"), "");
    let svg = solve("--format svg");
    let uses = |shape: &str| svg.matches(&format!("href=\"#{shape}\"")).count();
    assert_eq!((uses("given"), uses("found"), uses("blocked")), (1, 3, 1));
    assert_eq!(run("solve 4 --queen 1,2 --base 1").out, "2 4 1 3\n");
    assert_eq!(run("list 4 --format json").out, "{\"n\":4,\"columns\":[1,3,0,2]}\n{\"n\":4,\"columns\":[2,0,3,1]}\n");
    assert_eq!(run("list 8 --limit 2").out, "0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4\n");
    assert_eq!(run("list 3").ends(0, "0 solutions").out, "");
    assert_eq!((run("count 1_0").out, run("count 8 --fundamental").out), ("724\n".into(), "12\n".into()));
    assert_eq!(run("solve 8 --quiet").err + &run("count 8 --quiet").err, "");
}

#[test]
fn json_has_the_promised_fields() {
    let timeless = |arguments: &str, status| {
        let mut object = run(arguments).ends(status, "").json();
        assert!(object.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
        object
    };
    let solve = |status, columns| json!({ "n": 4, "status": status, "columns": columns, "strategy": "dfs", "fallback": false, "seed": "18446744073709551615", "threads": 1 });
    let options = "--strategy dfs --threads 1 --seed 18446744073709551615 --format json";
    assert_eq!(timeless(&format!("solve 4 {options}"), 0), solve("solved", json!([1, 3, 0, 2])));
    let mut none = solve("none", json!(null));
    none["reason"] = json!("exhausted");
    assert_eq!(timeless(&format!("solve 4 --queen 0,0 {options}"), 1), none);
    assert_eq!(timeless(&format!("solve 4 --timeout 0 {options}"), 3), solve("gave-up", json!(null)));

    let options = "--method join --kernel scalar --threads 3 --format json";
    let whole = json!({
        "n": 8, "status": "counted", "total": "92", "fundamental": "12", "half_turn": "4", "quarter_turn": "0",
        "method": "join", "kernel": "scalar", "threads": 3,
    });
    assert_eq!(timeless(&format!("count 8 --fundamental {options}"), 0), whole);
    let share = json!({
        "n": 8, "status": "counted", "shard": "1/1", "subtotal": "92", "method": "join", "kernel": "scalar", "threads": 3,
    });
    assert_eq!(timeless(&format!("count 8 --shard 1/1 {options}"), 0), share);
    let estimate = run("count 12 --estimate --format json").json();
    assert!(
        ["n", "threads", "seconds", "seconds_low", "seconds_high", "bytes", "processor_seconds"]
            .iter()
            .all(|&field| estimate[field].is_number())
    );
    assert!(["total_estimate", "total_low", "total_high"].iter().all(|&field| estimate[field] == 14_200.0));
}

#[test]
fn bad_arguments_get_a_message_and_status_2() {
    let refusals = [
        ("solve 0", "4,294,967,295"),
        ("solve -1", "4,294,967,295"),
        ("solve 8.5", "8.5"),
        ("solve abc", "abc"),
        ("solve 1e30", "4,294,967,295"),
        ("solve", "give the size"),
        ("solve 8 --threads 0", "from 1 to"),
        ("solve 8 --timeout soon", "200ms"),
        ("solve 8 --timeout -1", "200ms"),
        ("solve 4e9 --strategy genetic", "too little memory: this needs"),
        ("solve 1e6 --format board", "--format list"),
        ("solve 8 --strategy construct --queen a1", "cannot honour"),
        ("solve 8 -o no-such-folder/file", "no-such-folder/file"),
        ("solve 9 --input nauck.txt", "nauck.txt"),
        ("count 0", "from 1"),
        ("count 33", "up to N = 32"),
        ("count 50", "--approximate"),
        ("count 30000 --approximate", "up to 20000 rows"),
        ("count 50 --approximate --precision 0", "such as 1%"),
        ("count 50 --approximate --precision 5", "such as 1%"),
        ("count 50 --approximate --fundamental", "cannot be used with"),
        ("count 8 --precision 1%", "--approximate"),
        ("sample 2e7", "up to 10000000 rows"),
        ("sample 8 --count 1.5", "not a whole number"),
        ("sample 8 --count 1e30", "too large"),
        ("count 8 --kernel mmx", "avx512"),
        ("count 8 --shard 0/4", "from 1 to M"),
        ("count 8 --shard 5/4", "from 1 to M"),
        ("count 8 --shard 1/0", "from 1 to M"),
        ("count 8 --shard 1/2 --double-check", "compare the totals"),
        ("list 1e9", "4096"),
        ("verify no-such-file", "no-such-file"),
        ("merge grid.txt", "not a journal"),
    ];
    for (arguments, says) in refusals {
        assert_eq!(run(arguments).ends(2, says).out, "", "{arguments}");
    }
}

#[test]
fn a_run_without_a_result_leaves_the_file_as_it_was() {
    let folder = tempdir().unwrap();
    let (path, run) = (folder.path().join("out"), |arguments: &str| run_in(folder.path(), arguments, ""));
    fs::write(&path, "old").unwrap();
    for (arguments, status) in [
        ("solve 3", 1),
        ("solve 99 --strategy dfs --timeout 50ms --format json", 3),
        ("list 200 --timeout 0.05", 3),
        ("solve 8 --format none", 2),
    ] {
        run(&format!("{arguments} -o out")).ends(status, "");
        assert_eq!(
            (fs::read_to_string(&path).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
            ("old", 1)
        );
    }
    assert_eq!(run("list 4 -o out").out, "");
    assert_eq!(fs::read_to_string(&path).unwrap(), "1 3 0 2\n2 0 3 1\n");
}

#[test]
fn a_count_that_stops_prints_no_number_and_shards_merge() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    assert_eq!(run("count 24 --timeout 50ms --checkpoint long").ends(3, "run the same command to resume").out, "");
    run("count 12 --fundamental --shard 1/3 --checkpoint a").ends(0, "not the total");
    assert_eq!(run("merge a a").ends(3, "missing shards: 2/3, 3/3").out, "");
    run("count 12 --fundamental --shard 2/3 --checkpoint b");
    run("count 12 --fundamental --shard 3/3 --checkpoint c");
    assert_eq!(run("merge c b a").out, "1787\n");
    assert_eq!(run("merge a b c --format json").json()["total"], "14200");
    assert_eq!(run("count 12 --double-check --checkpoint d").ends(0, "agrees").out, run("merge d.check").out);
}

#[test]
fn a_merge_of_two_schemes_names_the_option_that_finishes_the_job() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("count 13 --method join --shard 1/2 --checkpoint a").ends(0, "scheme join-1");
    run("count 13 --shard 2/2 --checkpoint b").ends(0, "scheme colours-2");
    run("merge a").ends(3, "--scheme join-1");
    assert_eq!(run("merge a b").ends(2, "--scheme join-1").out, "");
    run("count 13 --scheme JOIN-1 --shard 2/2 --checkpoint c");
    run("count 13 --method colors --shard 1/2 --checkpoint d");
    assert_eq!([run("merge a c").out, run("merge b d").out], ["73712\n"; 2]);
    run("count 13 --scheme join-1 --method colours").ends(2, "belongs to method join");
    run("count 13 --scheme join-2").ends(2, "join-1");
}

#[test]
fn an_estimate_gives_up_without_a_sample_and_its_work_is_processor_time() {
    assert_eq!(run("count 24 --estimate --timeout 0").ends(3, "sample").out, "");
    // However slow the machine is, a process cannot spend more than all its cores' time.
    let cores = std::thread::available_parallelism().unwrap().get() as f64;
    let estimate = run("count 17 --estimate --threads 128 --format json").json();
    assert!(estimate["processor_seconds"].as_f64().unwrap() <= 1.5 * cores * estimate["seconds"].as_f64().unwrap());
    assert!(run("count 12 --estimate").out.contains("predicted count:  14200 "));
}

#[test]
fn a_limit_stops_a_count_and_any_order_starts_a_list() {
    let json = |arguments: &str| run(&format!("count {arguments} --format json")).ends(0, "").json();
    assert_eq!([run("count 1000 --limit 2").out, run("count 6 --limit 9").out], ["2\n", "4\n"]);
    assert!(json("8 --limit 5")["at_least"] == "5" && json("8 --limit 5").get("total").is_none());
    assert!(json("6 --limit 5")["total"] == "4" && json("6 --limit 5").get("at_least").is_none());
    let raced = json("1000 --limit 2 --kernel scalar");
    assert!(raced["method"] == "race" && raced["kernel"] == "scalar" && json("12")["method"] != "race", "{raced}");
    run("count 8 --limit 2 --shard 1/2").ends(2, "--shard");
    run_in(Path::new("."), "verify", &run("list 300 --order any --limit 9").out).ends(0, "9 solutions");
    run("list 300 --timeout 4").ends(3, "--order any").ends(3, "To go on, add --from 0,2,4,1,3,8,");
    assert_eq!(run("list 6 --from 4,2 --base 1").out, "5 3 1 6 4 2\n");
    run("list 6 --from 0 --base 1").ends(2, "off the 6 x 6 board");
}

#[test]
fn a_verdict_names_the_lines_behind_it() {
    let row = |row: usize| if row < 14 { ".".repeat(13) + &"#".repeat(17) } else { ".".repeat(30) };
    let grid: String = (0..30).map(|at| row(at) + "\n").collect();
    for (command, status, out) in [("solve", 1, ""), ("count", 0, "0\n"), ("list", 0, "")] {
        let ran = run_in(Path::new("."), &format!("{command} --input - --base 1"), &grid);
        assert_eq!(ran.ends(status, "rows have open squares in only").ends(status, ": rows 1, 2, ").out, out);
    }
}

#[test]
fn completions_and_the_manual_cover_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).out.contains("first-diagonals"));
    }
    let page = run("man").out;
    assert!(page.contains(concat!(
        ".TH nqueens 1 \"\" \"nqueens ",
        env!("CARGO_PKG_VERSION"),
        "\" \"User Commands\"\n"
    )));
    assert!(page.contains("NQUEENS BENCH LIMIT") && page.contains("checkpoint"));
}
