//! Runs the examples in the README, the docs and the help.
//!
//! In a `console` block, each line that starts with `$ ` is a command, and the lines after it are its standard output.
//! A page's commands run in order, in one empty folder.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::NQUEENS;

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

#[test]
fn every_help_ends_with_examples_that_run() {
    let folder = tempfile::tempdir().unwrap();
    let subcommands = ",solve,count,list,sample,heatmap,explain,verify,extract,export,merge,status,audit,bench,bench scaling,bench limit,bench seeds,bench compare,completions,man";
    for subcommand in subcommands.split(',') {
        let help = output_of(&format!("nqueens {subcommand} --help"), folder.path());
        let examples: Vec<&str> = help.rsplit_once("Examples:\n").expect(subcommand).1.lines().collect();
        assert!((2..=3).contains(&examples.len()), "{help}");
        for example in examples {
            output_of(example.trim().split_once("  ").expect(example).0, folder.path());
        }
    }
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let mut ran = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let folder = tempfile::tempdir().unwrap();
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            assert_eq!(output_of(command, folder.path()), expected, "{}: {command}", page.display());
            ran += 1;
        }
    }
    assert!(ran > 20);
}
