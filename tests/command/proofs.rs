//! `export`, `solve --proof`, and `verify` of what other solvers print. The library's tests judge the proofs.

use std::fs;
use std::path::Path;

use crate::{run, run_in};

fn files(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn only_a_verdict_of_no_solution_leaves_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |arguments: &str| run_in(folder.path(), &format!("solve --proof p.pbp {arguments}"), "");
    solve("8").ends(0, "solved");
    solve("40 --block 0,0 --strategy dfs --timeout 50ms").ends(3, "gave up");
    solve("3 --strategy local").ends(2, "local is not a complete search. Use --strategy race");
    solve("5001").ends(2, "up to 5000 rows, not 5001. Leave out --proof");
    solve("3 --format json -o ./p.pbp").ends(2, "give it its own");
    run_in(folder.path(), "solve 3 --proof - --format json", "").ends(2, "cannot both go");
    run_in(folder.path(), "solve 3 --proof none/p.pbp", "").ends(2, "none/p.pbp");
    assert!(files(folder.path()).is_empty());

    solve("3").ends(1, "wrote a proof to p.pbp");
    let proof = fs::read_to_string(folder.path().join("p.pbp")).unwrap();
    assert_eq!(run("solve 3 --proof -").ends(1, "no solution").out, proof);
    solve("8").ends(0, "solved");
    assert_eq!(fs::read_to_string(folder.path().join("p.pbp")).unwrap(), proof);
    assert_eq!(files(folder.path()), ["p.pbp"]);
    #[cfg(target_os = "linux")]
    run("solve 3 --proof /dev/full").ends(2, "/dev/full: No space left");
}

#[test]
fn json_names_the_reason() {
    let crowded = format!(
        "{}{}",
        format!("{}{}\n", "#".repeat(16), ".".repeat(14)).repeat(16),
        format!("{}\n", ".".repeat(30)).repeat(14)
    );
    for (board, reason) in [("n = 8\na1 b2", "clash"), ("3", "exhausted"), (&crowded, "weights")] {
        assert_eq!(run_in(Path::new("."), "solve --input - --format json", board).ends(1, "").json()["reason"], reason);
    }
    assert!(run("solve 8 --format json").json().get("reason").is_none());
}

#[test]
fn an_export_follows_its_options() {
    assert_eq!(
        run("export 4 --queen b4 --block 3,3").out,
        "{\"n\":4,\"base\":0,\"queens\":[[0,1]],\"blocked\":[[3,3]]}\n"
    );
    assert_eq!(run("export 4 --queen b4 --base 1").json()["queens"], serde_json::json!([[1, 2]]));
    for (base, has, lacks) in [(0, ">0<", ">8<"), (1, ">8<", ">0<")] {
        for command in ["export", "solve"] {
            let picture = run(&format!("{command} --input nauck.txt --format svg --base {base}")).out;
            assert!(picture.matches(has).count() == 2 && !picture.contains(lacks), "{picture}");
            assert_eq!(picture.contains("href=\"#found\""), command == "solve");
        }
    }
    assert!(run("export 1e6 --format cnf").ends(2, "up to 5000 rows, not 1000000. --format json").out.is_empty());
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "export 3000 --format dimacs --timeout 1ms -o m.cnf", "").ends(3, "the time ran out");
    assert!(files(folder.path()).is_empty());
}

#[test]
fn a_solvers_values_are_checked_against_the_board() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "export 4 --block 0,2 -o board.json", "").ends(0, "");
    let verify = |text: &str| run_in(folder.path(), "verify --input board.json", text);
    let values = |queens: &[u32], prefix: &str| {
        Vec::from_iter((1..=20).map(|at| format!("{}{prefix}{at}", if queens.contains(&at) { "" } else { "-" })))
    };
    let (good, log) = (values(&[2, 8, 9, 15, 17, 20], ""), "c 1 3 0 2 [0.01 s] (50 %) a1 b2\n");
    let (line, wrapped) = (good.join(" "), good.join("\nv "));
    for text in [
        format!("s SATISFIABLE\nv {line} 0\n"),
        format!("{log}c\ns SATISFIABLE\nv {wrapped}\nv 0\n{log}"),
        format!("{}s SATISFIABLE\nv {line} 0\n{log}", log.repeat(2000)),
        format!("My run\r\n\r\nS Satisfiable\r\n\r\nV\t{line} 0"),
        format!("v {line} 0\ns SATISFIABLE\n"),
        format!("\x1b[1mc\x1b[0m [a]\n\x1b[32ms SATISFIABLE\x1b[0m\n\x1b[1mv {line} 0\x1b[0m\n"),
        format!("SAT\n{line} 0\n"),
        format!("o 0\ns OPTIMUM FOUND\nv {}\n", values(&[2, 8, 9, 15], "x").join(" ")),
        "s SATISFIABLE\nv x2 x8 x9 x15\n".into(),
        "s SATISFIABLE\nv 2 8 9 15 0\n".into(),
    ] {
        verify(&text).ends(0, "a solution of 4 queens");
    }
    let answer = |queens: &[u32]| format!("s SATISFIABLE\nv {} 0\n", values(queens, "").join(" "));
    verify(&answer(&[3, 5, 12, 14])).ends(1, "0,2 stands on a blocked square");
    verify(&answer(&[2, 8, 9])).ends(1, "row 3 has no queen");
    verify(&(answer(&[2, 8, 9, 15]) + &answer(&[2, 8, 9, 16]))).ends(1, ":4: not a solution");
    verify(&format!("{log}s UNSATISFIABLE\n")).ends(2, "no solution to check");
    verify("c done\ns SATISFIABLE\nc bye\n").ends(2, "none follows");
    verify("s SATISFIABLE\nv -1 2\nv 8 nine 0\n").ends(2, ":3: `nine` is not a variable");
    run_in(folder.path(), "verify", &answer(&[2, 8, 9, 15])).ends(2, "name it with --input");
    verify("SAT\n2 4 1 3\n").ends(2, "not in the format `sat`");
    verify("s SATISFIABLE\n[1, 3, 0, 2]\n").ends(2, "not in the format `sat`");
}
