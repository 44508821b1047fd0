//! Where the library's writers write: to a string, or to a file that gets its name only once it is complete.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use n_queens::file::{Destination, Replacement};
use n_queens::{CancelToken, Result};
use pyo3::prelude::*;

use crate::calls::{interruptibly, raise, raise_at};
use crate::cancel::Token;

/// What `write` writes, without its last line end.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> PyResult<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(raise)?;
    Ok(String::from_utf8_lossy(text.trim_ascii_end()).into())
}

/// A writer that fails once the token is cancelled.
struct Interruptible<'a>(Box<dyn Write>, &'a CancelToken);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Lets `fill` write the file at `path`, without the GIL. `fill` returns whether to keep the file, and its own result.
pub(crate) fn write_file<T: Send>(
    py: Python<'_>,
    path: &Path,
    token: &Token,
    fill: impl FnOnce(&mut dyn Write) -> Result<(bool, T)> + Send,
) -> PyResult<T> {
    let write = || {
        let (replacement, file): (_, Box<dyn Write>) = match Destination::open(path)? {
            Destination::Stream(stream) => (None, stream),
            Destination::File(target) => {
                Replacement::start(target).map(|(new, file)| (Some(new), Box::new(file) as _))?
            }
        };
        let mut out = BufWriter::with_capacity(1 << 16, Interruptible(file, &token.own));
        let (is_kept, result) = fill(&mut out)?;
        out.flush()?;
        replacement.filter(|_| is_kept).map_or(Ok(()), Replacement::commit)?;
        Ok(result)
    };
    interruptibly(py, token, write)?.map_err(|error| raise_at(error, Some(path)))
}
