//! Writes the journal of a running count. One process locks the file, appends records as units finish, and rewrites
//! the file when it has grown long.
//!
//! A crash at any moment leaves a file that is empty or can be resumed. A record is one line with its own checksum, so
//! a torn write loses only that line. A rewrite goes to a new file, which is renamed over the old one once complete.

use std::cmp::Reverse;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Instant, UNIX_EPOCH};

use same_file::Handle;

use super::blocks::Blocks;
use super::constraints;
use super::difference::Difference;
use super::journal_format::{self, Contents, Header};
use super::ledger::{Ledger, Record, Tally, gaps, union};
use super::notes::{LONGEST_BOARD, LatestProcess, Notes, Work, seconds_per_unit};
use super::snapshot::Journals;
use super::supervisor::Supervisor;
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::file::Replacement;
use crate::runtime::{entropy, processor};
use crate::simd::Kernel;

/// A journal is rewritten, with one record for each block, once it is this many bytes past twice its last such size.
const SLACK: usize = 16 << 10;

/// A journal's file, locked, with what it held.
pub(crate) struct Locked {
    path: PathBuf,
    file: File,
    pub(crate) contents: Option<Contents>,
}

/// A journal that this process is adding to.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    contents: Contents,
    /// The records of other journals, whose units this one leaves out.
    skipped: Ledger,
    blocks: Blocks,
    /// This process's release, kernel and processor.
    worker: Work,
    /// Its GPU, and the units of that which are in the notes.
    gpu: Option<(Arc<Supervisor>, u64)>,
    /// When this process began to count.
    pub(super) start: Instant,
    /// The units that this process has saved.
    saved: u64,
    /// The bytes that may be appended before the next rewrite.
    room: usize,
}

impl Locked {
    /// Opens or creates the file. It changes nothing in one that exists.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::read(path).map_err(|error| error.in_journal(path))
    }

    fn read(path: &Path) -> Result<Self> {
        let file = lock(path).map_err(|error| match error {
            TryLockError::WouldBlock => Error::new(ErrorKind::JournalInUse, "another process is using this journal"),
            TryLockError::Error(error) => error.into(),
        })?;
        let mut journals = journal_format::read(&file)?;
        if let many @ 2.. = journals.len() {
            let message =
                format!("this file holds {many} journals, one after another, and only a single one can be resumed");
            return Err(Error::new(ErrorKind::JournalsJoined, message));
        }
        Ok(Locked { path: path.to_owned(), file, contents: journals.pop() })
    }

    /// Goes on with the job that the file holds, if that is `header`, or starts it in an empty file. It leaves out the
    /// units that the `others` have finished.
    pub(crate) fn resume(
        self,
        header: Header,
        board: &Board,
        (kernel, gpu): (Kernel, Option<Arc<Supervisor>>),
        others: Option<&Journals>,
    ) -> Result<Journal> {
        let Locked { path, file, contents } = self;
        let mut contents = contents.unwrap_or_else(|| Contents::new(header.clone()));
        let found = &contents.header;
        if *found != header {
            let difference = found.difference(&header).unwrap_or(Difference::Shard(found.shard, header.shard));
            return Err(difference.error(None).in_journal(&path));
        }
        if contents.ledger.done() == 0 {
            contents.notes = Notes { origin: entropy::draw()?, ..Notes::default() };
        }
        let text = Some(constraints::text(board)).filter(|text| text.len() <= LONGEST_BOARD);
        contents.notes.constraints = text.unwrap_or_default();
        let mut ledgers: Vec<&Ledger> =
            others.iter().flat_map(|others| others.originals()).map(|entry| &entry.ledger).collect();
        ledgers.sort_by_cached_key(|ledger| Reverse(ledger.done()));
        let skipped = contents.ledger.beside(ledgers, &header.positions());
        contents.notes.skipped = skipped.done();
        let is_finished = contents.ledger.done() > 0 && contents.ledger.gaps(header.positions()).is_empty();
        let blocks = Blocks::new(header.shard, header.units);
        let worker = Work::on(&processor::name(), kernel);
        let mut journal = Journal {
            path,
            file,
            contents,
            skipped,
            blocks,
            worker,
            gpu: gpu.map(|gpu| (gpu, 0)),
            start: Instant::now(),
            saved: 0,
            room: 0,
        };
        // The last line of an existing journal may be torn, and nothing can be appended to that.
        if !is_finished {
            journal.rewrite().map_err(|error| unwritable(error, &journal.path))?;
        }
        Ok(journal)
    }
}

fn unwritable(error: io::Error, path: &Path) -> Error {
    Error::new(ErrorKind::JournalUnwritable, "cannot write the journal").caused_by(error).in_journal(path)
}

fn lock(path: &Path) -> Result<File, TryLockError> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(TryLockError::Error(io::Error::other("a journal must be a regular file")));
    }
    loop {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path).map_err(TryLockError::Error)?;
        file.try_lock()?;
        // The holder may have replaced the file between the opening and the locking.
        if is_current(&file, path).map_err(TryLockError::Error)? {
            return Ok(file);
        }
    }
}

fn is_current(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}

impl Journal {
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.contents.ledger.records().iter().chain(self.skipped.records())
    }

    /// The shard's finished units, those that it skips included.
    pub(super) fn finished(&self) -> Tally {
        let mut tally = Tally::default();
        self.records().for_each(|record| tally.add(record.units(), record.sums));
        tally
    }

    /// The positions that are left to count, in ranges that cross no block's edge.
    pub(crate) fn gaps(&self) -> Vec<Range<u64>> {
        let finished = union(self.records().map(|record| record.positions.clone()));
        gaps(finished.iter(), self.contents.header.positions()).flat_map(|gap| self.blocks.cut(gap)).collect()
    }

    /// Adds the records, which took this processor time, and returns when they are on disk.
    pub(crate) fn save(&mut self, fresh: Vec<Record>, processor_seconds: f64, is_last: bool) -> Result<()> {
        if fresh.is_empty() && !(is_last && self.saved > 0) {
            return Ok(());
        }
        let Contents { header, ledger, notes, .. } = &mut self.contents;
        let twice = |_| Error::internal("a unit was counted twice");
        let fresh = Ledger::new(fresh).map_err(twice)?;
        let is_first = ledger.records().is_empty();
        self.saved += fresh.done();
        let mut changed = Vec::new();
        let mut note = |worker: &Work, units: u64| {
            let work = worker.entry(&mut notes.work);
            work.add(units, processor_seconds * units as f64 / fresh.done().max(1) as f64);
            changed.push(work.text());
        };
        let mut on_processor = fresh.done();
        if let Some((gpu, noted)) = &mut self.gpu {
            // The GPU is a little ahead of these records. The next ones make up for that.
            let units = (gpu.counted() - *noted).min(on_processor);
            note(&Work::on(gpu.name(), Kernel::Gpu), units);
            *noted += units;
            on_processor -= units;
        }
        if on_processor > 0 {
            note(&self.worker, on_processor);
        }
        let seconds = self.start.elapsed().as_secs_f64();
        let saved_at = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let process = LatestProcess { units: self.saved, seconds, saved_at, has_stopped: is_last };
        changed.push(notes.latest_process.insert(process).text());

        let block_of = self.blocks.numbering(seconds_per_unit(&notes.work));
        let fresh = fresh.joined(&block_of);
        *ledger = Ledger::new([ledger.records(), fresh.records()].concat()).map_err(twice)?.joined(block_of);
        let lines =
            header.lines_of(&fresh) + &header.note_lines(if is_first { notes.texts().collect() } else { changed });
        self.write(&lines, is_last).map_err(|error| unwritable(error, &self.path))
    }

    fn write(&mut self, lines: &str, is_last: bool) -> io::Result<()> {
        self.room = self.room.saturating_sub(lines.len());
        if is_last || self.room == 0 {
            let rewritten = self.rewrite();
            // A disk that has no room for a copy may still have it for a few lines.
            if rewritten.is_ok() || !is_current(&self.file, &self.path)? {
                return rewritten;
            }
        }
        self.file.write_all(lines.as_bytes())?;
        self.file.sync_data()
    }

    fn rewrite(&mut self) -> io::Result<()> {
        let Contents { header, ledger, notes, .. } = &self.contents;
        let notes = notes.texts().filter(|_| !ledger.records().is_empty() || notes.skipped > 0);
        let text = header.line() + &header.lines_of(ledger) + &header.note_lines(notes);
        // Through a symbolic link, it is the link's target that is replaced.
        let (new, mut file) = Replacement::start(self.path.canonicalize()?)?;
        file.write_all(text.as_bytes())?;
        // Locked before it gets the name. The lock belongs to the open file, and so outlasts the replacement.
        file.try_lock()?;
        new.commit_or_discard()?;
        self.file = file;
        self.room = text.len() + SLACK;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shard;
    use crate::count::method::engine::Sums;
    use crate::count::scheme::Scheme;

    #[test]
    fn a_long_run_stays_small_keeps_its_lock_and_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let board = Board::new(27).unwrap();
        let path = folder.path().join("journal");
        let header = Header::new(&board, Scheme::Join1, false, 800_000, Shard::WHOLE);
        let mut journal = Locked::open(&path).unwrap().resume(header, &board, (Kernel::Scalar, None), None).unwrap();
        // Each save fills every other position, and the next one the gaps: 400,000 lines in all.
        for save in 0..200 {
            let positions = (0..2000).map(|at| save / 2 * 4000 + 2 * at + save % 2);
            let fresh =
                positions.map(|at| Record { positions: at..at + 1, sums: Sums { total: 3, ..Sums::default() } });
            journal.save(fresh.collect(), 1000.0, save == 199).unwrap();
            assert!(path.metadata().unwrap().len() < 300_000);
        }
        assert!(Locked::open(&path).err().unwrap().to_string().contains("another process"));
        drop(journal);
        let Contents { ledger, notes, .. } = Locked::open(&path).unwrap().contents.unwrap();
        let total: u128 = ledger.records().iter().map(|record| record.sums.total).sum();
        assert_eq!((ledger.done(), total, ledger.records().len()), (400_000, 1_200_000, 1920));
        assert_eq!((notes.work[0].units, notes.work[0].processor_seconds), (400_000, 200_000.0));
    }
}
