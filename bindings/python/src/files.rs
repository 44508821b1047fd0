//! Writing a file, which gets its name only once it is complete, or a stream. Ctrl-C ends either.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use n_queens::file::{Destination, Replacement};
use n_queens::{CancelToken, Result};
use pyo3::prelude::*;

use crate::calls::{interruptibly, raise_at};
use crate::cancel::Token;

/// A writer that fails once the token is cancelled.
struct Interruptible<'a>(Box<dyn Write>, &'a CancelToken);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while !self.1.is_cancelled() {
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => return written,
            }
        }
        Err(io::Error::other("interrupted"))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A pipe that is not waited on for long: a write fails with `WouldBlock` if it stays full.
#[cfg(unix)]
struct Pipe(rustix::fd::OwnedFd);

#[cfg(unix)]
impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, poll};
        poll(&mut [PollFd::new(&self.0, PollFlags::OUT)], crate::calls::POLL.try_into().ok().as_ref())?;
        Ok(rustix::io::write(&self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// If `path` is a FIFO: waits until it has a reader, or until the token is cancelled.
#[cfg(unix)]
fn open_pipe(path: &Path, token: &CancelToken) -> Option<Destination> {
    use rustix::fs::{Mode, OFlags, open};
    use std::os::unix::fs::FileTypeExt;

    path.metadata().ok().filter(|file| file.file_type().is_fifo())?;
    while !token.is_cancelled() {
        match open(path, OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty()) {
            Err(rustix::io::Errno::NXIO) => std::thread::sleep(crate::calls::POLL),
            opened => return Some(Destination::Stream(Box::new(Pipe(opened.ok()?)))),
        }
    }
    Some(Destination::Stream(Box::new(io::sink())))
}

#[cfg(not(unix))]
fn open_pipe(_: &Path, _: &CancelToken) -> Option<Destination> {
    None
}

/// Lets `fill` write the file at `path`, without the GIL. `fill` returns whether to keep the file, and its own result.
pub(crate) fn write_file<T: Send>(
    py: Python<'_>,
    path: &Path,
    token: &Token,
    fill: impl FnOnce(&mut dyn Write) -> Result<(bool, T)> + Send,
) -> PyResult<T> {
    let write = || {
        let destination = open_pipe(path, &token.own).map_or_else(|| Destination::open(path), Ok)?;
        let (replacement, file): (_, Box<dyn Write>) = match destination {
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
