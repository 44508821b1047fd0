//! `--each`, `--stats`, and the warnings about a file's name.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::{NQUEENS, Ran, run, run_in};

fn piped(arguments: &str, input: &str) -> Ran {
    run_in(tempdir().unwrap().path(), arguments, input)
}

#[test]
fn each_board_has_its_line_and_the_worst_has_the_status() {
    let [easy, none, hard, bad] = [r#"{"n":4}"#, r#"{"n":3}"#, r#"{"n":300}"#, r#"{"n":0}"#];
    for threads in [1, 3] {
        let solve = |boards: &[&str], more| {
            piped(&format!("solve --each --strategy dfs --threads {threads} {more}"), &boards.join("\n"))
        };
        assert_eq!(solve(&[none, easy], "--base 1").ends(0, "2 boards").out, "none\n2 4 1 3\n");
        assert_eq!(solve(&[hard, easy], "--timeout 0.5").ends(3, "1 of 2").out, "gave-up\n1 3 0 2\n");
        let ran = solve(&[hard, bad, none, easy], "--timeout 0.5 --format json").ends(2, "board 2: line 2");
        let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].clone();
        assert!(ran.out.lines().map(status).eq(["gave-up", "error", "none", "solved"]), "{}", ran.out);
    }
    assert_eq!(piped("count --each --limit 2 --queen 0,1", "3\n4\n8\n0\n").ends(2, "1 of 4").out, "0\n1\n2\nerror\n");
    assert_eq!(piped("count 8 --each --format json", "a1 b5").ends(0, "").json()["total"], "1");
    piped("solve --each --format svg", "8").ends(2, "a line for each board");
    piped("count --each --checkpoint journal", "8").ends(2, "--checkpoint");
}

#[test]
#[cfg(unix)]
fn an_answer_comes_before_the_next_board_is_sent() {
    let inputs = [
        [("8", "92"), ("5", "10"), ("10", "724")],
        [(r#"{"n":8}"#, "92"), (r#"{"n":6}"#, "4"), (r#"{"n":4,"queens":["b4"]}"#, "1")],
        [("0 -1 -1 -1", "0"), ("1 -1 -1 -1", "1"), ("-1 -1 -1 -1", "2")],
        [(".Q..\n....\n....\n....\n", "1"), ("Q\n", "1"), ("n = 5\n", "10")],
    ];
    for (threads, boards) in ["1", "2"].into_iter().flat_map(|threads| inputs.map(|boards| (threads, boards))) {
        let mut command = Command::new(NQUEENS);
        command.args(["count", "--each", "--quiet", "--threads", threads]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (board, count) in boards {
            writeln!(input, "{board}").unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), count);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn stats_go_to_standard_error_or_into_the_json() {
    let ran = run("solve 8 --strategy dfs --threads 1 --stats --quiet").ends(0, "backtracks");
    assert!(
        ran.out == "0 4 7 5 2 6 1 3\n" && ran.err.split_whitespace().rev().take(3).eq(["0", "105", "113"]),
        "{}",
        ran.err
    );
    let stats = &run("solve 8 --strategy dfs --threads 1 --stats --format json").json()["stats"];
    assert!(stats["nodes"] == 113 && stats["racers"]["dfs"]["backtracks"] == 105, "{stats}");
    assert!(run("solve 8 --format json").json().get("stats").is_none());
    piped("solve --each --strategy dfs --stats", "8\n8\n").ends(0, "226");
}

#[test]
fn a_name_picks_its_format_or_gets_a_warning() {
    let folder = tempdir().unwrap();
    let written = |arguments: &str, says: &str| {
        let ran = run_in(folder.path(), &format!("--quiet {arguments}"), "").ends(0, says);
        assert_eq!(ran.err.contains("warning: b."), !says.is_empty(), "{arguments}: {}", ran.err);
        std::fs::read_to_string(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
    };
    assert_eq!(written("solve 4 --queen 0,1 --format list -o b.svg", "--format svg"), "1 3 0 2\n");
    assert_eq!(written("list 4 --limit 1 -o b.csv", "name it .txt"), "1 3 0 2\n");
    for (subcommand, ending, format) in [
        ("solve 4 --queen 0,1", "svg", "svg"),
        ("solve 4 --queen 0,1", "matrix", "matrix"),
        ("list 4", "JSON", "json"),
        ("sample 9 --seed 1", "jsonl", "json"),
        ("export 4", "cnf", "dimacs"),
        ("export 4", "opb", "opb"),
        ("heatmap 5", "csv", "csv"),
        ("explain 5", "svg", "svg"),
    ] {
        assert_eq!(
            written(&format!("{subcommand} -o b.{ending}"), ""),
            run(&format!("{subcommand} --format {format}")).out
        );
    }
    written("export 4 -o sizes.json", "");
    assert!(written("solve --each --input sizes.json -o b.jsonl", "").starts_with('{'));
    // A model must not replace the board that it is made from.
    written("export 4 --format board -o b.board", "");
    std::fs::rename(folder.path().join("b.board"), folder.path().join("b.opb")).unwrap();
    run_in(folder.path(), "export --input b.opb -o b.opb", "").ends(2, "would replace the input");
    assert!(written("solve 4 --format svg -o b.svg", "").contains("<svg"));
    assert!(written("bench seeds 8 --runs 2 --plot b.png", "name it .svg").starts_with("<svg"));
    written("solve 4 -o b.txt", "");
}

#[test]
#[cfg(unix)]
fn equal_boards_get_other_seeds_however_the_input_pauses() {
    let at_once = piped("solve --each --seed 1", &"30\n".repeat(5)).out;
    let mut command = Command::new(NQUEENS);
    command.args(["solve", "--each", "--quiet", "--seed", "1", "--format", "json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for expected in at_once.lines() {
        writeln!(input, "30").unwrap();
        let report: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!(run(&format!("solve 30 --seed {}", report["seed"].as_str().unwrap())).out.trim_end(), expected);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(std::collections::HashSet::<&str>::from_iter(at_once.lines()).len(), 5);
}
