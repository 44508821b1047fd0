//! The layout of the benchmark reports. No measured time is asserted.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{run, run_in};

#[test]
fn scaling_reports_a_row_for_each_number_of_threads() {
    for (workload, size) in [("count", 11), ("solve", 70_000), ("race", 300), ("refute", 18), ("list", 10)] {
        let report =
            run(&format!("bench scaling --workload {workload} --size {size} --threads 2,1 --runs 3 --format json"))
                .ends(0, "")
                .json();
        assert!(
            report["size"] == size && ["processor", "kernel", "version"].iter().all(|&field| report[field].is_string())
        );
        let [one, two] = &report["rows"].as_array().unwrap()[..] else { panic!("{report}") };
        assert!(one["threads"] == 1 && one["speedup"] == 1.0 && two["samples"].as_array().unwrap().len() == 3);
        assert!(two["processor_seconds"].as_f64() > Some(0.0) && (0.0..=1.0).contains(&two["busy"].as_f64().unwrap()));
        let ratio = one["seconds"].as_f64().unwrap() / two["seconds"].as_f64().unwrap();
        assert!(
            (two["speedup"].as_f64().unwrap() - ratio).abs() < 1e-9
                && (two["efficiency"].as_f64().unwrap() - ratio / 2.0).abs() < 1e-9
        );
    }
}

#[test]
fn a_warning_names_its_option_on_standard_error_and_in_json() {
    let ran = run("bench -q scaling --size 8 --threads 2 --runs 1 --format json").ends(0, "add 1 to --threads");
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
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let ran =
        run_in(folder.path(), "bench scaling --size 25 --timeout 50ms --plot plot.svg", "").ends(3, "measured so far");
    assert!(ran.out.contains("Incomplete") && read("plot.svg").contains("Incomplete"));

    fs::write(folder.path().join("mine.json"), "earlier").unwrap();
    run_in(folder.path(), "bench --timeout 50ms -o mine.json --plot plot.svg", "").ends(3, "mine.json.partial");
    let report: Value = serde_json::from_str(&read("mine.json.partial")).unwrap();
    assert!(report["benchmark"] == 1 && report["valid"] == false && report["single"].is_null(), "{report}");
    assert!(report["machine"]["processor"].is_string() && read("mine.json") == "earlier");
}

#[test]
fn a_result_that_is_not_valid_says_so_in_every_form() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["a.txt", "a.json", "a.csv", "a.md"] {
        let arguments = format!("bench scaling --size 8 --runs 1 --kernel scalar -o {name} --plot a.svg");
        assert_eq!(run_in(folder.path(), &arguments, "").ends(0, "too short").out, "");
    }
    assert!(["a.txt", "a.md", "a.svg"].iter().all(|&name| read(name).contains("NOT VALID")));
    assert!(read("a.csv").ends_with(",false\n") && read("a.md").contains("| threads |"));
    let report: Value = serde_json::from_str(&read("a.json")).unwrap();
    assert!(report["valid"] == false && report["kernel"] == "scalar", "{report}");
    run_in(folder.path(), "bench compare a.json a.json", "").ends(0, "a.json is not a valid result");
}

#[test]
#[cfg(target_os = "linux")]
fn every_workload_runs_on_pinned_threads() {
    let threads = std::thread::available_parallelism().unwrap();
    for (workload, size) in [("count", 14), ("solve", 70_000), ("refute", 18), ("list", 10)] {
        let arguments = format!("--workload {workload} --size {size} --threads 1,{threads} --runs 1 --format json");
        assert_eq!(run(&format!("bench scaling --pin {arguments}")).ends(0, "").json()["pinned"], true);
    }
}

#[test]
fn standard_reports_compare_by_their_rates() {
    let folder = tempdir().unwrap();
    let saved = include_str!("../reports/standard-1.json");
    let mut faster: Value = serde_json::from_str(saved).unwrap();
    for place in ["/multi", "/workloads/0/multi"] {
        let rate = 2.0 * faster.pointer(place).unwrap().as_f64().unwrap();
        *faster.pointer_mut(place).unwrap() = rate.into();
        *faster.pointer_mut(&place.replace("/multi", "/samples/multi")).unwrap() = json!([rate, rate, rate]);
    }
    fs::write(folder.path().join("a.json"), saved).unwrap();
    fs::write(folder.path().join("b.json"), faster.to_string()).unwrap();
    faster["benchmark"] = 2.into();
    fs::write(folder.path().join("c.json"), faster.to_string()).unwrap();
    let verdicts = |files: &str| {
        let report = run_in(folder.path(), &format!("bench compare {files} --format json --plot a.svg"), "").json();
        let rows = report["rows"].as_array().unwrap().iter().skip(1).step_by(2).take(4);
        rows.map(|row| row["verdict"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts("a.json b.json"), ["within noise", "faster", "within noise", "faster"]);
    assert_eq!(verdicts("b.json a.json"), ["within noise", "slower", "within noise", "slower"]);
    assert_eq!(verdicts("a.json c.json"), ["other work"; 4]);
}

#[test]
fn bad_settings_are_refused_before_any_measuring() {
    let refusals = [
        ("--threads 0", "from 1 to"),
        ("--threads 4096 --pin", "pin"),
        ("--kernel gpu", "of processors"),
        ("-o no-such-folder/mine.json", "no-such-folder"),
        ("--threads 2 scaling", "after the subcommand"),
        ("scaling --size 30 --threads=", "from 1 to"),
        ("scaling --size 30 --threads 1,0", "from 1 to"),
        ("scaling --size 30 --runs 0", "at least one run"),
        ("scaling --size 33", "from 1 to 32"),
        ("scaling --workload solve --size 3", "from 4"),
        ("scaling --size 30 --plot no-such-folder/plot.svg", "no-such-folder"),
        ("scaling --workload solve --weak --size 3e9 --threads 1,2", "from 4"),
        ("seeds", "give the size"),
        ("seeds 8 --runs 0", "at least one run"),
        ("seeds 8 --queen a1 --strategy construct", "construct"),
        ("compare grid.txt", "--format json"),
        ("compare rows.json", "no report"),
        ("limit --budget 0", "more than zero"),
        ("limit --budget 1h --plot .", "directory"),
    ];
    for (arguments, says) in refusals {
        assert_eq!(run(&format!("bench {arguments}")).ends(2, says).out, "");
    }
}

#[test]
fn weak_scaling_gives_each_thread_the_same_work() {
    for (workload, size) in [("count", 12), ("solve", 70_000), ("refute", 16), ("list", 9)] {
        let report = run(&format!(
            "bench scaling --weak --workload {workload} --size {size} --threads 1,3 --runs 2 --format json"
        ));
        let report = report.ends(0, "").json();
        let number = |row: usize, field| report["rows"][row][field].as_f64().unwrap();
        assert!(report["weak"] == true && number(1, "work") == 3.0, "{report}");
        assert!((number(1, "efficiency") - number(0, "seconds") / number(1, "seconds")).abs() < 1e-9);
    }
}

#[test]
fn seeds_keep_the_runs_that_timed_out() {
    let folder = tempdir().unwrap();
    let arguments =
        "bench seeds 200 --strategy restarts,dfs --runs 3 --seed 7 --timeout 0.3 --format json --plot plot.svg";
    let report = run_in(folder.path(), arguments, "").ends(0, "").json();
    let [restarts, dfs] = &report["rows"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(restarts["solved"] == 3 && restarts["median"].as_f64() <= restarts["worst"].as_f64(), "{restarts}");
    assert!(
        dfs["runs"] == 3 && dfs["solved"] == 0 && dfs["median"].is_null() && dfs["samples"][2]["status"] == "gave-up"
    );
    let single = run("solve 200 --strategy restarts --seed 9 --threads 1 --stats --format json").json();
    assert_eq!(restarts["samples"][2]["nodes"], single["stats"]["nodes"]);
    assert!(fs::read_to_string(folder.path().join("plot.svg")).unwrap().contains("dfs: 3 of 3 timed out"));
}

/// With the fields that the first release wrote.
fn saved(size: u32, rows: [[f64; 3]; 3]) -> String {
    let row = |(threads, runs): (u32, [f64; 3])| json!({ "threads": threads, "seconds": runs[1], "speedup": rows[0][1] / runs[1], "samples": runs });
    let rows: Vec<Value> = (1..).zip(rows).map(row).collect();
    json!({
        "workload": "count", "size": size, "complete": true, "warnings": [],
        "processor": "<b>\u{7}", "cores": 4, "kernel": "avx2", "version": "0.1.0", "rows": rows,
    })
    .to_string()
}

#[test]
fn a_comparison_tells_differences_from_noise_and_from_other_work() {
    let folder = tempdir().unwrap();
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let steady = [9.9, 10.0, 10.1];
    fs::write(folder.path().join("a.json"), saved(18, [steady; 3])).unwrap();
    fs::write(
        folder.path().join("=<b>&.json"),
        utf16(saved(18, [[4.9, 5.0, 5.1], [7.0, 13.0, 19.0], [12.9, 13.0, 13.1]])),
    )
    .unwrap();
    fs::write(folder.path().join("c.json"), saved(19, [steady; 3])).unwrap();
    let compare = |more: &str| run_in(folder.path(), &format!("bench compare a.json =<b>&.json {more}"), "");

    let report = compare("c.json --format json").ends(0, "N = 19").json();
    let verdicts: Vec<&str> =
        report["rows"].as_array().unwrap().iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        verdicts,
        ["faster", "within noise", "slower"].map(|verdict| ["reference", verdict, "other work"]).concat()
    );
    assert_eq!(report["rows"][1]["ratio"], 0.5);

    assert!(compare("--format csv --plot plot.svg").ends(0, "").out.contains(",'=<b>&.json,"));
    assert!(fs::read_to_string(folder.path().join("plot.svg")).unwrap().contains("=&lt;b&gt;&amp;.json"));
    let markdown = compare("--format markdown").out;
    assert!(!markdown.contains("<b>") && !markdown.contains('\u{7}'), "{markdown}");
}

#[test]
fn each_kind_of_report_compares_with_itself_and_no_other() {
    let folder = tempdir().unwrap();
    let kinds =
        [("scaling", "--size 9 --runs 3"), ("limit", "--budget 50ms --strategy naive"), ("seeds", "8 --runs 5")];
    for (kind, arguments) in kinds {
        fs::write(folder.path().join(kind), run(&format!("bench {kind} {arguments} --format json")).out).unwrap();
        let report =
            run_in(folder.path(), &format!("bench compare {kind} {kind} --format json --plot plot.svg"), "").json();
        assert!(report["rows"][1]["verdict"] == "within noise" && report["rows"][1]["ratio"] == 1.0, "{report}");
    }
    run_in(folder.path(), "bench compare scaling seeds", "").ends(2, "of one kind");
}
