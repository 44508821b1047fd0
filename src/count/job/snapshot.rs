//! Reads all the journals of one count, as they are at one moment, for `merge`, `status` and `audit`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;
use std::{fmt, io};

use super::constraints;
use super::difference::Difference;
use super::journal_format::{self, Contents, Header};
use super::ledger::Ledger;
use super::notes::{Notes, Work};
use super::shard::Shard;
use crate::board::Board;
use crate::count::scheme::Scheme;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;

/// How many files a worker reads at a time. With no more files than this, no thread is started.
const FILES_AT_A_TIME: usize = 64;

/// The checkpoints of a count's shards, as they were when they were read. Reading changes no file and takes no lock,
/// so it is safe beside running counts.
///
/// ```
/// use n_queens::{Auditor, Board, Counter, Journals, Shard};
///
/// let (folder, board) = (tempfile::tempdir()?, Board::new(12)?);
/// let _ = Counter::new().shard(Shard::new(1, 2)?).checkpoint(folder.path().join("1.journal")).count(&board)?;
///
/// let journals = Journals::read([folder.path()])?;
/// journals.expect_board(&board)?;
/// assert_eq!(journals.status()?.shards.len(), 1);
/// assert_eq!(journals.merge()?.count, None);
/// assert!(Auditor::new().sample(5).audit(&journals)?.wrong.is_empty());
/// # Ok::<(), n_queens::Error>(())
/// ```
#[must_use]
pub struct Journals {
    /// The header of the first entry.
    pub(crate) job: Header,
    /// At least one, in the order given.
    pub(super) entries: Vec<Entry>,
    constraints: Option<String>,
}

/// One journal.
pub(super) struct Entry {
    pub(super) path: PathBuf,
    pub(super) shard: Shard,
    pub(super) ledger: Ledger,
    pub(super) notes: Notes,
    pub(super) modified: Option<SystemTime>,
    damaged_lines: u64,
    /// Whether this is a copy: another journal has the same origin, and at least as many units.
    pub(super) is_copy: bool,
}

impl Journals {
    /// Reads these files. A folder stands for its files that end in `.journal`. A file may hold several journals,
    /// one after another.
    ///
    /// # Errors
    /// For a file that is not a journal, and for journals of different jobs, and if there is no journal at all.
    pub fn read<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let path = path.as_ref();
            let found = files_at(path).map_err(|error| Error::from(error).in_journal(path))?;
            files.extend(found.into_iter().map(|file| (file, Ok(Vec::new()))));
        }
        let constraints = OnceLock::new();
        Halt::unlimited(Workers::new(None)?.share(
            files.chunks_mut(FILES_AT_A_TIME),
            &Control::default(),
            |files, _| {
                files.iter_mut().for_each(|(path, read)| *read = Entry::read(path, &constraints));
                Ok(())
            },
        ))?;

        let mut job = None;
        let mut entries = Vec::<Entry>::new();
        for (path, read) in files {
            // A shard that was killed before it wrote its header leaves an empty file, which holds no journal.
            for (header, entry) in read.map_err(|error| error.in_journal(&path))? {
                if let Some(difference) = header.difference(job.get_or_insert_with(|| header.clone())) {
                    let first = entries.first().map(|first| first.path.as_path());
                    return Err(difference.error(first).in_journal(&path));
                }
                entries.push(entry);
            }
        }
        let job = job.ok_or_else(|| Error::argument("there is no journal: every file or folder given is empty"))?;
        mark_copies(&mut entries);
        Ok(Journals { job, entries, constraints: constraints.into_inner() })
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.job.n
    }

    /// The scheme of the count.
    pub fn scheme(&self) -> Scheme {
        self.job.scheme
    }

    /// The files that have lines with a wrong checksum, and how many each has. Those lines were passed over, so the
    /// units of any record among them count as unfinished.
    pub fn damaged_lines(&self) -> impl Iterator<Item = (&Path, u64)> {
        let files = self.entries.chunk_by(|a, b| a.path == b.path);
        let damage = files.map(|file| (file[0].path.as_path(), file.iter().map(|entry| entry.damaged_lines).sum()));
        damage.filter(|&(_, lines)| lines > 0)
    }

    pub(super) fn all_damaged_lines(&self) -> u64 {
        self.entries.iter().map(|entry| entry.damaged_lines).sum()
    }

    /// Checks that these are journals of `board`.
    ///
    /// # Errors
    /// If they are not.
    pub fn expect_board(&self, board: &Board) -> Result<()> {
        self.expect(self.job.n == board.n(), Difference::Size(self.job.n, board.n()))?;
        self.expect(self.job.is_for(board), Difference::Squares)
    }

    /// Checks whether they count classes under symmetry too.
    ///
    /// # Errors
    /// If that is not as expected.
    pub fn expect_fundamental(&self, fundamental: bool) -> Result<()> {
        self.expect((self.job.symmetries > 0) == fundamental, Difference::HasClasses(!fundamental))
    }

    /// Checks their scheme.
    ///
    /// # Errors
    /// If they have another.
    pub fn expect_scheme(&self, scheme: Scheme) -> Result<()> {
        self.expect(self.job.scheme == scheme, Difference::Scheme(self.job.scheme, scheme))
    }

    /// Checks that these are journals of the same job as `header`, in any shards.
    pub(crate) fn expect_job(&self, header: &Header) -> Result<()> {
        self.job.difference(header).map_or(Ok(()), |difference| self.expect(false, difference))
    }

    fn expect(&self, holds: bool, difference: Difference) -> Result<()> {
        if holds { Ok(()) } else { Err(self.blame(difference.error(None))) }
    }

    /// Puts an error that concerns all the journals in the first.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.in_journal(&self.entries[0].path)
    }

    /// The board, if it is empty or a journal has noted it.
    pub(super) fn board(&self) -> Option<Board> {
        constraints::board(self.job.n, self.constraints.as_ref()?).filter(|board| self.job.is_for(board))
    }

    pub(super) fn originals(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_copy)
    }

    /// Who did the work, the largest share first, and the number of units that no note accounts for.
    pub(super) fn work(&self) -> (Vec<Work>, u64) {
        let mut all = Vec::new();
        let mut unattributed = 0u64;
        for Entry { ledger, notes, .. } in self.originals() {
            notes.work.iter().for_each(|work| work.entry(&mut all).add(work.units, work.processor_seconds));
            let left = notes.work.iter().fold(ledger.done(), |left, work| left.saturating_sub(work.units));
            unattributed = unattributed.saturating_add(left);
        }
        all.sort_by_key(|work| std::cmp::Reverse(work.units));
        (all, unattributed)
    }
}

fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // As in a shell's pattern, a name that starts with a dot is hidden.
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "journal") && !is_hidden(file));
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

fn mark_copies(entries: &mut [Entry]) {
    let mut sorted: Vec<&mut Entry> = entries.iter_mut().collect();
    sorted.sort_by_cached_key(|entry| (entry.shard, entry.notes.origin, std::cmp::Reverse(entry.ledger.done())));
    for same in sorted.chunk_by_mut(|a, b| (a.shard, a.notes.origin) == (b.shard, b.notes.origin)) {
        same[1..].iter_mut().for_each(|entry| entry.is_copy = true);
    }
}

impl Entry {
    /// The units that its process need not count: those that it has, and those that it skips.
    pub(super) fn done(&self) -> u64 {
        self.ledger.done().saturating_add(self.notes.skipped)
    }

    /// All journals have the same board, so its text is kept once, in `constraints`.
    fn read(path: &Path, constraints: &OnceLock<String>) -> Result<Vec<(Header, Self)>> {
        let file = File::open(path)?;
        let journals = journal_format::read(&file)?;
        let modified = file.metadata()?.modified().ok();
        let entry = |Contents { header, ledger, mut notes, damaged_lines }| {
            let text = std::mem::take(&mut notes.constraints);
            if constraints.get().is_none() && header.has_constraints(&text) {
                constraints.get_or_init(|| text);
            }
            let shard = header.shard;
            (header, Entry { path: path.into(), shard, ledger, notes, modified, damaged_lines, is_copy: false })
        };
        Ok(journals.into_iter().map(entry).collect())
    }
}

impl fmt::Debug for Journals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journals").field("job", &self.job).field("files", &self.entries.len()).finish_non_exhaustive()
    }
}
