//! The shape of the reports. No figure is asserted.

use std::fs;

use tempfile::tempdir;

use crate::{run, run_in};

#[test]
fn scaling_reports_a_row_for_each_number_of_threads() {
    for (workload, size) in [("count", 11), ("solve", 70_000), ("race", 300)] {
        let report =
            run(&format!("bench scaling --workload {workload} --size {size} --threads 2,1 --runs 3 --format json"))
                .ends(0, "")
                .json();
        assert!(
            report["size"] == size && ["processor", "kernel", "version"].iter().all(|&field| report[field].is_string())
        );
        let [one, two] = &report["rows"].as_array().unwrap()[..] else { panic!("{report}") };
        assert!(one["threads"] == 1 && one["speedup"] == 1.0 && two["samples"].as_array().unwrap().len() == 3);
        let ratio = one["seconds"].as_f64().unwrap() / two["seconds"].as_f64().unwrap();
        assert!(
            (two["speedup"].as_f64().unwrap() - ratio).abs() < 1e-9
                && (two["efficiency"].as_f64().unwrap() - ratio / 2.0).abs() < 1e-9
        );
    }
}

#[test]
fn a_warning_names_its_option_on_standard_error_and_in_json() {
    let ran = run("bench scaling --size 8 --threads 2 --runs 1 --format json").ends(0, "add 1 to --threads");
    assert!(ran.json()["warnings"].to_string().contains("add 1 to --threads"));
}

#[test]
fn limit_reports_a_row_for_each_strategy_and_draws_them() {
    let folder = tempdir().unwrap();
    let ran = run_in(
        folder.path(),
        "bench limit --budget 100ms --strategy naive --strategy dfs --format csv --plot plot.svg",
        "",
    )
    .ends(0, "");
    let first_cells: Vec<_> = ran.out.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(first_cells, ["strategy", "naive", "dfs"]);
    let plot = fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(plot.starts_with("<svg") && plot.contains("naive") && plot.contains("dfs"));
}

#[test]
fn a_report_cut_short_says_so() {
    let folder = tempdir().unwrap();
    let ran =
        run_in(folder.path(), "bench scaling --size 25 --timeout 50ms --plot plot.svg", "").ends(3, "measured so far");
    assert!(ran.out.contains("Incomplete"));
}

#[test]
fn bad_settings_are_refused_before_any_measuring() {
    let refusals = [
        ("scaling --size 30 --threads=", "from 1 to"),
        ("scaling --size 30 --threads 1,0", "from 1 to"),
        ("scaling --size 30 --runs 0", "at least one run"),
        ("scaling --size 33", "from 1 to 32"),
        ("scaling --workload solve --size 3", "from 4"),
        ("scaling --size 30 --plot no-such-folder/plot.svg", "no-such-folder"),
        ("limit --budget 0", "more than zero"),
        ("limit --budget 1h --plot .", "directory"),
    ];
    for (arguments, says) in refusals {
        assert_eq!(run(&format!("bench {arguments}")).ends(2, says).out, "");
    }
}
