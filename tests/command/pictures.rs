//! `heatmap`, `explain` and `solve --animate`.

use std::fs;

use serde_json::json;

use crate::{run, run_in};

#[test]
fn an_exact_heat_map_has_its_counts_and_a_sampled_one_its_error() {
    let exact = run("heatmap 4 --format json").ends(0, "exactly").json();
    assert_eq!([&exact["exact"], &exact["samples"]], [&json!(true), &json!(0)]);
    assert_eq!(
        [&exact["counts"][0], &exact["shares"][1]],
        [&json!(["0", "1", "1", "0"]), &json!([0.5, 0.0, 0.0, 0.5])]
    );
    let sampled = run("heatmap 8 --samples 1e2 --format json").ends(0, "standard error").json();
    assert_eq!(
        [&sampled["exact"], &sampled["samples"], &sampled["counts"]],
        [&json!(false), &json!(100), &json!(null)]
    );
    assert_eq!(run("heatmap 4 --queen 0,1 --format csv").out, "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n");
    assert!(run("heatmap 8 --base 1").out.contains("\n1  4.3  8.7 17.4 19.6 19.6 17.4  8.7  4.3\n"));
    assert!(run("heatmap 200 --samples 20 --format svg").out.contains("blocks of 5 x 5 squares"));
    assert_eq!(run("heatmap 3").ends(1, "no solution").out, "");
    run("heatmap 5001").ends(2, "up to 5000 rows");
    run("heatmap 5000 --timeout 0").ends(3, "the time ran out");
}

#[test]
fn an_explanation_exits_with_0_whatever_its_verdict_and_with_3_without_one() {
    let solved = run("explain 4 --queen 1,2 --base 1 --format json").ends(0, "").json();
    let expected = json!({
        "n": 4, "base": 1, "status": "solved",
        "forced": [[2, 4], [3, 1], [4, 3]], "impossible": [[3, 3], [4, 1], [4, 4]], "undecided": [],
    });
    assert_eq!(solved, expected);
    let core = json!({ "queens": [[0, 0], [1, 1]], "rows": [], "columns": [] });
    let refuted = run("explain 8 --queen 0,0 --queen 1,1 --queen 2,7 --format json").ends(0, "").json();
    assert_eq!(refuted, json!({ "n": 8, "status": "none", "core": core, "minimal": true }));
    assert_eq!(run("explain 8 --timeout 0 --format json").ends(3, "").json(), json!({ "n": 8, "status": "gave-up" }));
}

#[test]
fn a_core_is_said_in_the_notation_of_its_board() {
    let sentence =
        |squares: &str| run(&format!("explain 4 --threads 1 {squares}")).out.lines().next().unwrap().to_owned();
    let blocked = "--block a3 --block b3 --block c3 --block d3";
    assert_eq!(sentence(blocked), "No solution: row 3 has no open square.");
    assert_eq!(sentence(&format!("{blocked} --base 0")), "No solution: row 1 has no open square.");
    assert_eq!(sentence("--queen b4 --block b4"), "No solution: the queen on b4 stands on a blocked square.");
    assert!(sentence("--queen 0,0").starts_with("No solution: with the queen on (0,0), rows 1, 2 and 3 cannot all"));
}

#[test]
fn every_verdict_names_the_simplest_causes() {
    let folder = tempfile::tempdir().unwrap();
    for n in [6, 12, 40] {
        let row = |open: usize| format!("{}{}\n", ".".repeat(open), "#".repeat(n - open));
        let board = |rows: &[usize]| String::from_iter((0..n).map(|at| row(*rows.get(at).unwrap_or(&n))));
        for command in ["solve", "solve --strategy domain", "sample", "heatmap"] {
            let ran = |rows: &[usize]| run_in(folder.path(), &format!("{command} --input -"), &board(rows));
            ran(&[n, 0]).ends(1, "row 1 has no open square");
            ran(&[n, 2, 2, 2]).ends(1, "these 3 rows have open squares in only 2 columns: rows 1, 2, 3");
        }
    }
}

#[test]
fn an_animation_has_no_script_and_ends_with_the_statistics() {
    let folder = tempfile::tempdir().unwrap();
    let animate = |options: &str| {
        let ran = run_in(folder.path(), &format!("solve --animate a.svg --stats --format json {options}"), "");
        (ran.json(), fs::read_to_string(folder.path().join("a.svg")).unwrap())
    };
    for strategy in ["naive", "dfs", "domain", "restarts", "local", "genetic", "race"] {
        let (report, svg) = animate(&format!("6 --block 0,0 --strategy {strategy} --steps 20"));
        let nodes = format!(">{} node", report["stats"]["nodes"]);
        assert!(svg.contains(&nodes) && svg.contains("Step 1") && !svg.contains("Step 21") && !svg.contains("script"));
    }
    let (report, svg) = animate("8 --strategy belief");
    assert!(report["stats"].get("shortcut").is_none() && svg.contains("Step 1:"));
    let (report, svg) = animate("3 --strategy dfs");
    assert!(report["status"] == "none" && svg.contains("Step 3:"));
    assert!(animate("4 --queen 0,0 --queen 1,1").1.contains("There is nothing to search"));
    run("solve 8 --strategy belief --stats").ends(0, "a shortcut took the place of belief");
    let (report, svg) = animate("30 --strategy naive --timeout 200ms");
    assert!(report["status"] == "gave-up" && svg.contains("Gave up"));
}

#[test]
fn an_animation_that_cannot_be_made_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("65", "up to 64 rows"),
        ("8 --threads 2", "one thread"),
        ("8 --steps 0", "1 to 20000 steps"),
        ("8 --strategy construct", "does not search"),
        ("8 -o a.svg", "give it its own"),
    ];
    for (options, why) in cases {
        run_in(folder.path(), &format!("solve --animate a.svg {options}"), "").ends(2, why);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
