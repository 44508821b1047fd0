//! Reading boards and solutions from text.
#![cfg(feature = "read")]

mod arguments;
mod boards;
mod damage;
mod extract;
mod generated;
mod long;
mod many;
mod named_formats;
mod refusals;
mod solutions;

use std::fmt::Debug;

use n_queens::format::Reader;
use n_queens::{Board, Error, Violation};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/boards/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn placements(text: impl AsRef<[u8]>) -> Result<Vec<Result<Vec<u32>, Violation>>, Error> {
    Reader::new().placements(text.as_ref()).map(|placement| Ok(placement?.columns)).collect()
}

fn read_board(text: &str) -> Result<Board, Error> {
    Reader::new().board(text.as_bytes())
}

/// Whether all placements are solutions, decided as `nqueens verify` decides it.
fn verdict(text: &str) -> Result<bool, Error> {
    let mut placements = Reader::new().placements(text.as_bytes());
    while let Some(placement) = placements.next().transpose()? {
        if !placement.columns.as_ref().is_ok_and(|columns| is_solution(columns)) {
            return placements.confirm(&placement).map(|()| false);
        }
    }
    Ok(true)
}

fn is_solution(columns: &[u32]) -> bool {
    let is_safe = |a: usize, b: usize| ![0, a - b].contains(&(columns[a].abs_diff(columns[b]) as usize));
    (0..columns.len()).all(|a| (columns[a] as usize) < columns.len() && (0..a).all(|b| is_safe(a, b)))
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn is_refused<T>(result: &Result<T, Error>, at: u64, hint: &str) -> bool {
    matches!(result, Err(error) if error.line() == Some(at) && error.message().contains(hint))
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, at: u64, hint: &str) {
    assert!(is_refused(&result, at, hint), "expected line {at} and {hint:?}, found {result:?}");
}

/// Each text is refused at its line, with its hint in the message.
#[track_caller]
fn assert_all_refused<T: Debug>(read: impl Fn(&str) -> Result<T, Error>, cases: &[(&str, u64, &str)]) {
    let wrong = cases.iter().filter(|(text, at, hint)| !is_refused(&read(text), *at, hint));
    let wrong = joined(wrong.map(|case| format!("{case:?}: {:?}", read(case.0))), "\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[track_caller]
fn assert_all_read<T: Debug + PartialEq>(read: impl Fn(&str) -> Result<T, Error>, texts: &[&str], expected: T) {
    let wrong = texts.iter().filter(|text| read(text).ok().as_ref() != Some(&expected));
    let wrong = joined(wrong.map(|text| format!("{text:?}: {:?}", read(text))), "\n");
    assert!(wrong.is_empty(), "{wrong}");
}
