//! Where results go. A file is written under another name and renamed when it is whole, so a failed or interrupted run
//! leaves an existing file as it was.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use n_queens::format::Style;
use tempfile::TempPath;

use crate::exit::{Exit, Result};
use crate::{board, signals};

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Interruptible>,
    /// The file being written, and the one that it is to replace.
    pending: Option<(TempPath, PathBuf)>,
    is_standard: bool,
}

/// Fails once a signal has come, so that a long write ends.
pub struct Interruptible {
    inner: Box<dyn Write>,
    heeds_signals: bool,
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.heeds_signals && signals::status().is_some() {
            Err(io::Error::other("interrupted"))
        } else {
            self.inner.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

impl Output {
    /// Opens `path`, or standard output. Called before the work, it finds out at once if the file cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| !board::is_standard(path));
        let (writer, pending) = match path {
            Some(path) => create(path).map_err(|error| Exit::in_file(path, error))?,
            None => (Box::new(io::stdout()) as Box<dyn Write>, None),
        };
        let name = path.unwrap_or(Path::new("standard output")).into();
        Ok(Output {
            name,
            writer: BufWriter::with_capacity(1 << 16, Interruptible { inner: writer, heeds_signals: true }),
            pending,
            is_standard: path.is_none(),
        })
    }

    pub fn is_standard(&self) -> bool {
        self.is_standard
    }

    pub fn is_terminal(&self) -> bool {
        self.is_standard && io::stdout().is_terminal()
    }

    pub fn style(&self) -> Style {
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var("TERM").is_ok_and(|term| term == "dumb");
        match (self.is_terminal(), is_plain) {
            (false, _) => Style::Letters,
            (true, true) => Style::Symbols,
            (true, false) => Style::Colours,
        }
    }

    /// Lets writes go on after a signal: for the few last words of an interrupted run.
    pub fn despite_signals(&mut self) -> &mut Self {
        self.writer.get_mut().heeds_signals = false;
        self
    }

    pub fn write<E: Into<n_queens::Error>>(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Interruptible>) -> std::result::Result<(), E>,
    ) -> Result {
        write(&mut self.writer).map_err(|error| Exit::in_file(&self.name, error))
    }

    /// Flushes, and gives a file its name.
    pub fn finish(mut self) -> Result {
        self.write(Write::flush)?;
        let persisted = self.pending.take().map(|(written, target)| written.persist(target));
        persisted.transpose().map(drop).map_err(|error| Exit::in_file(&self.name, error.error))
    }

    /// Flushes what an unfinished run printed, but leaves a file as it was.
    pub fn abandon(mut self) -> Result {
        if self.pending.is_some() { Ok(()) } else { self.despite_signals().write(Write::flush) }
    }
}

/// Prints a short result on standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result {
    let mut output = Output::open(None)?;
    output.despite_signals().write(|out| out.write_all(text.as_ref()))?;
    output.finish()
}

type Created = (Box<dyn Write>, Option<(TempPath, PathBuf)>);

fn create(path: &Path) -> io::Result<Created> {
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // This also refuses a folder, and a file that may not be written.
        let file = OpenOptions::new().append(true).open(path)?;
        if !metadata.is_file() || path.starts_with("/dev/fd") || path == Path::new("/dev/stdout") {
            return Ok((Box::new(file), None));
        }
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let new = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let (file, written) = tempfile::Builder::new().prefix(".nqueens-").make_in(folder, new)?.into_parts();
    existing.map_or(Ok(()), |metadata| file.set_permissions(metadata.permissions()))?;
    Ok((Box::new(file), Some((written, target))))
}
