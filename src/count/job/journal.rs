//! A journal on disk: locked by one process, appended to as units finish, and replaced whole when it grows long.
//!
//! At every moment the file under the journal's name is empty or opens: a record is one line with its own checksum,
//! and a new header only ever arrives by renaming a finished file over the old one.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::fault::{Difference, Fault};
use super::journal_format::{self, Header};
use super::ledger::Ledger;
use crate::error::{Error, Result};

/// Past this many bytes of appended records, the journal is rewritten with its ranges joined.
const LONGEST: usize = 1 << 20;

/// A journal's file, locked, with what it held.
pub(crate) struct Locked {
    path: PathBuf,
    file: File,
    pub(crate) contents: Option<(Header, Ledger)>,
}

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    header: Header,
    ledger: Ledger,
    /// Bytes since the last rewrite. A journal that was found may have a torn tail, so it starts as too long.
    appended: usize,
}

impl Locked {
    /// Opens or creates the file. It changes nothing in one that exists.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = lock(path).map_err(|error| match error {
            TryLockError::WouldBlock => Fault::InUse.at(path),
            TryLockError::Error(error) => Fault::Inaccessible(error).at(path),
        })?;
        let contents = journal_format::read(&file).map_err(|fault| fault.at(path))?;
        Ok(Locked { path: path.to_owned(), file, contents })
    }

    /// Goes on with the job that the file holds, if that is `header`, or starts it in an empty file.
    pub(crate) fn resume(self, header: Header) -> Result<Journal> {
        let Locked { path, file, contents } = self;
        let (found, ledger) = contents.unwrap_or_else(|| (header.clone(), Ledger::default()));
        if found != header {
            let difference = found.difference(&header).unwrap_or(Difference::Shard(found.shard, header.shard));
            return Err(Fault::OtherJob(difference, None).at(&path));
        }
        let is_finished = ledger.done() > 0 && ledger.gaps(header.positions()).is_empty();
        let mut journal = Journal { path, file, header, ledger, appended: LONGEST };
        if !is_finished {
            journal.rewrite().map_err(|error| Fault::Unwritable(error).at(&journal.path))?;
        }
        Ok(journal)
    }
}

fn lock(path: &Path) -> Result<File, TryLockError> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(TryLockError::Error(io::Error::other("a journal must be a regular file")));
    }
    loop {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path).map_err(TryLockError::Error)?;
        file.try_lock()?;
        // The holder may have replaced the file between the opening and the locking.
        let is_current = || Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?);
        if is_current().map_err(TryLockError::Error)? {
            return Ok(file);
        }
    }
}

impl Journal {
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Adds the records, and returns when they are on disk.
    pub(crate) fn append(&mut self, fresh: &Ledger) -> Result<()> {
        if !fresh.records().all(|record| self.ledger.add(record.clone())) {
            return Err(Error::Internal("a unit was counted twice".into()));
        }
        let lines = self.header.lines_of(fresh);
        self.appended += lines.len();
        let written = match lines.len() {
            0 => Ok(()),
            _ if self.appended > LONGEST => self.rewrite(),
            _ => self.file.write_all(lines.as_bytes()).and_then(|()| self.file.sync_data()),
        };
        written.map_err(|error| Fault::Unwritable(error).at(&self.path))
    }

    fn rewrite(&mut self) -> io::Result<()> {
        // Through a symbolic link, it is the link's target that is replaced.
        let mut new = AtomicWriteFile::open(self.path.canonicalize()?)?;
        new.write_all((self.header.line() + &self.header.lines_of(&self.ledger)).as_bytes())?;
        // Locked before it gets the name. The lock and the write position belong to the open file, and so to its clone.
        let file = new.as_file().try_clone()?;
        file.try_lock()?;
        new.commit()?;
        (self.file, self.appended) = (file, 0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::ledger::Record;
    use super::*;
    use crate::count::method::engine::Sums;
    use crate::count::scheme::Scheme;
    use crate::{Board, Shard};

    #[test]
    fn a_long_run_stays_small_keeps_its_lock_and_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let header = Header::new(&Board::new(27).unwrap(), Scheme::Join1, false, 1 << 40, Shard::WHOLE);
        let mut journal = Locked::open(&path).unwrap().resume(header).unwrap();
        // Each save fills every other position, and the next one the gaps: 400,000 lines in all.
        for save in 0..200 {
            let mut fresh = Ledger::default();
            for position in (0..2000).map(|at| save / 2 * 4000 + 2 * at + save % 2) {
                assert!(
                    fresh.add(Record { positions: position..position + 1, sums: Sums { total: 3, ..Sums::default() } })
                );
            }
            journal.append(&fresh).unwrap();
            assert!(path.metadata().unwrap().len() < 2_000_000);
        }
        assert!(Locked::open(&path).err().unwrap().to_string().contains("another process"));
        drop(journal);
        let (_, ledger) = Locked::open(&path).unwrap().contents.unwrap();
        assert_eq!((ledger.done(), ledger.sums().total), (400_000, 1_200_000));
    }
}
