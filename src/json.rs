//! Reports as JSON. A report's `Serialize` is its one schema, which the command prints and Python turns into a dict.
//!
//! Counts and seeds are too large for JavaScript to hold exactly. So they are serialized as `u128`, and here every
//! `u128` is written as a string.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

struct QuotedCounts;

impl Formatter for QuotedCounts {
    fn write_u128<W: Write + ?Sized>(&mut self, out: &mut W, count: u128) -> io::Result<()> {
        write!(out, r#""{}""#, itoa::Buffer::new().format(count))
    }
}

/// Writes a report as one line of JSON.
///
/// # Errors
/// Those of `out`.
pub fn write_json(mut out: impl Write, report: &impl Serialize) -> io::Result<()> {
    report.serialize(&mut serde_json::Serializer::with_formatter(&mut out, QuotedCounts))?;
    out.write_all(b"\n")
}

pub(crate) fn as_count<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u128((*number).into())
}

pub(crate) fn as_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

pub(crate) fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// `serde` itself refuses a path that is not UTF-8.
pub(crate) fn as_name<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
