//! Where the library's writers write: to a string, or to a file that gets its name only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use n_queens::{CancelToken, Result};
use pyo3::PyResult;

use crate::calls::raise;

/// What `write` writes, without its last line end.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> PyResult<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(raise)?;
    Ok(String::from_utf8_lossy(text.trim_ascii_end()).into())
}

/// A file whose writes fail once the token is cancelled.
pub(crate) struct NewFile<'a>(&'a File, &'a CancelToken);

impl Write for NewFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl NewFile<'_> {
    /// Lets `fill` write the file at `path`. `fill` returns whether to keep the file, and its own result.
    pub(crate) fn write<T>(
        path: &Path,
        token: &CancelToken,
        fill: impl FnOnce(&mut dyn Write) -> Result<(bool, T)>,
    ) -> Result<T> {
        let through = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, NewFile(file, token));
            fill(&mut out).and_then(|filled| Ok(out.flush().map(|()| filled)?))
        };
        // Renaming would replace a device, a pipe or a link itself.
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            return Ok(through(&File::options().append(true).open(path)?)?.1);
        }
        let new = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        let (is_kept, result) = through(new.as_file())?;
        if is_kept {
            new.commit()?;
        }
        Ok(result)
    }
}
