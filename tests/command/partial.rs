//! What is kept of a run that stops early, or whose file cannot get its name.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::shell::{finish, signal, start, wait_until};
use crate::{run, run_in};

const STATE: &str = "export XDG_STATE_HOME=\"$PWD/it's here\"";

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn journals(folder: &Path) -> Vec<PathBuf> {
    let state = folder.join("it's here/nqueens");
    names(&state).iter().filter(|name| !name.starts_with('.')).map(|name| state.join(name)).collect()
}

#[test]
fn a_run_that_stops_keeps_its_solutions_beside_the_old_file() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("f"), "old").unwrap();
    run_in(folder.path(), "list 24 --timeout 0.5 -o f", "").ends(3, "That much is kept in f.partial.");
    let first = read("f.partial");
    assert!(first == run(&format!("list 24 --limit {}", first.lines().count())).out);

    for (arguments, kept) in [("list 24 -o f", "f.partial.2"), ("sample 30 --count 1e12 -o f", "f.partial.3")] {
        let child = start(folder.path(), "", arguments);
        signal(&child, "INT");
        finish(child).ends(130, &format!("is kept in {kept}."));
        run_in(folder.path(), &format!("verify {kept}"), "").ends(0, "");
    }
    let mut child = start(folder.path(), "", "solve --each -o f");
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"8\n3\n").unwrap();
    signal(&child, "TERM");
    finish(child).ends(143, "It had answered 2 boards. That much is kept in f.partial.4.");
    assert!(read("f.partial.4").ends_with("\nnone\n") && read("f") == "old" && read("f.partial") == first);

    // There is nothing to keep of this one.
    run_in(folder.path(), "list 200 --timeout 0.05 -o f", "").ends(3, "after 0 solutions");
    assert_eq!(names(folder.path()), ["f", "f.partial", "f.partial.2", "f.partial.3", "f.partial.4"]);
}

#[test]
fn an_interrupted_picture_is_kept_too() {
    let folder = tempdir().unwrap();
    for (arguments, kept) in
        [("heatmap 30 --samples 1e12 -o a.json", "a.json"), ("explain 5000 --block 0,1 --threads 1 -o b", "b")]
    {
        let child = start(folder.path(), "", arguments);
        std::thread::sleep(std::time::Duration::from_secs(1));
        signal(&child, "INT");
        finish(child).ends(130, &format!("is kept in {kept}.partial."));
    }
    assert_eq!(names(folder.path()), ["a.json.partial", "b.partial"]);
}

#[test]
fn a_result_that_cannot_get_its_name_gets_another() {
    let folder = tempdir().unwrap();
    let mut child = start(folder.path(), "", "solve --each -o out");
    // More than a pipe holds, so the command has opened its output by the end of this.
    child.stdin.as_mut().unwrap().write_all("4\n".repeat(50_000).as_bytes()).unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    finish(child).ends(2, "out: the result is in out.new, since this file cannot be replaced: Is a directory");
    assert_eq!(fs::read_to_string(folder.path().join("out.new")).unwrap().lines().count(), 50_000);
    assert_eq!(names(folder.path()), ["out", "out.new"]);
}

#[test]
fn a_refusal_names_the_folder_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "solve 8 -o new/", "").ends(2, "new/: this names a folder");
    run_in(folder.path(), "solve 8 -o new/.", "").ends(2, "this names a folder");
    run_in(folder.path(), "solve 8 -o /proc/f", "").ends(2, "cannot make a new file in the folder /proc: ");
    run_in(folder.path(), "count 9 --checkpoint nine", "").ends(0, "");
    run_in(folder.path(), "count 10 --checkpoint ten --skip nine", "").ends(2, "nine");
    assert_eq!(names(folder.path()), ["nine"]);
}

#[test]
fn a_long_count_begins_a_journal_with_what_it_has_done() {
    let folder = tempdir().unwrap();
    let arguments = "count 18 --method backtrack --threads 1 --rescue-after 1ms";
    // The journal begins at the stop, so all its units were counted before.
    let stopped = finish(start(folder.path(), STATE, &format!("{arguments} --timeout 0.3")))
        .ends(3, " is saved. To resume it, run");
    let [journal] = &journals(folder.path())[..] else { panic!("one journal") };
    assert!(fs::read_to_string(journal).unwrap().lines().count() > 2);

    // The same command neither resumes nor touches it, and deletes its own.
    let before = fs::read(journal).unwrap();
    let again = finish(start(folder.path(), STATE, "count 17 --rescue-after 0s --double-check"));
    assert_eq!(again.ends(0, "the count now keeps a journal").out, "95815104\n");
    assert!(journals(folder.path()).len() == 1 && fs::read(journal).unwrap() == before);

    let printed = stopped.err.lines().last().unwrap();
    let resuming = printed[printed.find(" count ").unwrap()..].replace(" --timeout 0.3", "");
    assert_eq!(finish(start(folder.path(), STATE, &resuming)).ends(0, "").out, "666090624\n");
    assert!(journals(folder.path()).is_empty());
}

#[test]
fn a_killed_count_has_left_its_journal() {
    let folder = tempdir().unwrap();
    let mut child = start(folder.path(), STATE, "count 24 --rescue-after 1s");
    let units = |journal: &PathBuf| fs::read_to_string(journal).unwrap().lines().count() > 2;
    wait_until(|| journals(folder.path()).iter().any(units));
    child.kill().unwrap();
    child.wait().unwrap();
    finish(start(folder.path(), "", "merge it*/nqueens/*.rescue")).ends(3, "unfinished");
}

#[test]
fn a_count_needs_no_state_folder_and_a_short_one_makes_none() {
    let folder = tempdir().unwrap();
    assert_eq!(finish(start(folder.path(), STATE, "count 17")).ends(0, "").out, "95815104\n");
    finish(start(folder.path(), STATE, "count 24 --timeout 0.2")).ends(3, " is not saved: with --checkpoint");
    assert!(names(folder.path()).is_empty());
    fs::write(folder.path().join("it's here"), "").unwrap();
    let counted = finish(start(folder.path(), STATE, "count 17 --rescue-after 0s"));
    assert_eq!(counted.ends(0, "warning: the count goes on without a journal").out, "95815104\n");
}

#[test]
fn a_count_without_hope_says_so_and_claims_no_progress() {
    let stopped = run("count 40 --queen 0,0 --timeout 2").ends(3, "cannot end in the lifetime of any cluster");
    assert!(stopped.err.contains("about 1e30 solutions") && !stopped.err.contains('%'), "{}", stopped.err);
    // This board has as many free rows, but few of their squares are open.
    let solution: Vec<u32> = n_queens::support::construct(40).unwrap().collect();
    let squares = (0..40).flat_map(|row| (0..40).map(move |column| (row, column)));
    let blocked = squares.filter(|&(row, column)| column != solution[row as usize] && (3 * row + column) % 11 > 0);
    let board = serde_json::json!({ "n": 40, "blocked": Vec::from_iter(blocked) }).to_string();
    assert!(!run_in(Path::new("."), "count --input -", &board).ends(0, "").err.contains("warning"));
}
