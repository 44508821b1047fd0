//! Reading boards and solutions from text.
#![cfg(feature = "read")]

mod arguments;
mod boards;
mod exact;
mod generated;
mod many;
mod printouts;
mod properties;
mod solutions;

use n_queens::format::Reader;
use n_queens::{Error, Violation};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/boards/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn placements(text: impl AsRef<[u8]>) -> Result<Vec<Result<Vec<u32>, Violation>>, Error> {
    Reader::new().placements(text.as_ref()).map(|placement| Ok(placement?.columns)).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, at: u64, hint: &str) {
    assert!(
        matches!(&result, Err(Error::Parse { line, message }) if *line == at && message.contains(hint)),
        "expected line {at} and {hint:?}, found {result:?}"
    );
}
