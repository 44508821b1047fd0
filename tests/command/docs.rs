//! Runs the examples in the README, the docs and the help.
//!
//! In a `console` block, each line that starts with `$ ` is a command, and the lines after it are its standard output.
//! A page's commands run in order, in one empty folder. In the output, `...` stands for any text within a line, and a
//! line of only `...` for any number of lines. `MANUAL` can name the folder of another release's pages.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::NQUEENS;

fn pages(root: &Path) -> Vec<PathBuf> {
    let files = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root.join("README.md")]).collect()
}

fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

fn output_of(command: &str, folder: &Path) -> String {
    let path = format!("{}:{}", Path::new(NQUEENS).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh").args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

fn matches(pattern: &str, output: &str) -> bool {
    lines_match(&Vec::from_iter(pattern.split('\n')), &Vec::from_iter(output.split('\n')))
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..])),
        ([pattern, rest @ ..], [line, later @ ..]) => line_matches(pattern, line) && lines_match(rest, later),
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    let Some(line) = line.strip_prefix(start) else { return false };
    (0..=line.len()).filter_map(|skipped| line.get(skipped..)).any(|end| line_matches(rest, end))
}

#[test]
fn dots_stand_for_any_text_and_the_rest_of_a_pattern_must_match() {
    let output = "92\ncounted in 3 µs\ndone\n";
    for pattern in [output, "92\nc... in ...s\ndone...\n", "...\ndone\n", "92\n...\ncounted ...\n...\n"] {
        assert!(matches(pattern, output), "{pattern:?}");
    }
    for pattern in
        ["", "92\n", "93\n...\n", "92...done\n", "...\nin ...\n...\n", "...\n... in 3\n...\n", "...\ndone\nmore\n"]
    {
        assert!(!matches(pattern, output), "{pattern:?}");
    }
}

#[test]
fn every_help_ends_with_examples_that_run() {
    let folder = tempfile::tempdir().unwrap();
    let subcommands = ",solve,count,list,sample,heatmap,explain,verify,extract,export,merge,status,audit,bench,bench scaling,bench limit,bench seeds,bench compare,completions,man";
    for subcommand in subcommands.split(',') {
        let help = output_of(&format!("nqueens {subcommand} --help"), folder.path());
        let examples: Vec<&str> = help.rsplit_once("Examples:\n").expect(subcommand).1.lines().collect();
        assert!((2..=3).contains(&examples.len()), "{help}");
        for example in examples.into_iter().filter(|example| !example.ends_with("in about a minute")) {
            output_of(example.trim().split_once("  ").expect(example).0, folder.path());
        }
    }
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let mut ran = 0;
    for page in pages(Path::new(&std::env::var("MANUAL").unwrap_or(env!("CARGO_MANIFEST_DIR").into()))) {
        let folder = tempfile::tempdir().unwrap();
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let output = output_of(command, folder.path());
            assert!(
                matches(&expected, &output),
                "{}: {command}\nshows\n{expected}but prints\n{output}",
                page.display()
            );
            ran += 1;
        }
    }
    assert!(ran > 20);
}
