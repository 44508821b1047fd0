//! Finds out what the path of `-o` leads to. A stream is written directly, and a file is replaced atomically.
//!
//! The new file gets its name only when it is complete and on the disk. So a run that fails, a signal and a loss of
//! power all leave either the old file or the new one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// File systems take names of up to 255 bytes, and the temporary name is 8 longer than the real one.
const LONGEST_NAME: usize = 247;

pub enum Destination {
    Stream(Box<dyn Write>),
    /// The path after all links, which need not exist yet.
    File(PathBuf),
}

impl Destination {
    /// On a FIFO, this waits for a reader.
    pub fn open(path: &Path) -> io::Result<Self> {
        let append = || OpenOptions::new().append(true).open(path);
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            // This refuses a loop of links too, so the chain below has an end.
            found => Some(found?),
        };
        let mut target = path.to_owned();
        while !is_descriptor(&target) {
            match fs::read_link(&target) {
                Ok(link) => target = target.parent().unwrap_or(&target).join(link),
                Err(_) if metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) => break,
                // Renaming would replace even a read-only file, so first check that it can be opened for writing.
                Err(_) => return metadata.map(|_| append()).transpose().map(|_| Destination::File(target)),
            }
        }
        // If a standard stream were opened again, it would have two positions, and remarks could overwrite the result.
        let own = |number: &str| same_folder(&target, "/dev/fd") && target.ends_with(number);
        Ok(Destination::Stream(match (own("1"), own("2")) {
            (true, _) => Box::new(io::stdout()),
            (_, true) => Box::new(io::stderr()),
            _ => Box::new(append()?),
        }))
    }
}

fn folder(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.parent()?.canonicalize().ok()
}

fn same_folder(path: &Path, other: &str) -> bool {
    fs::canonicalize(other).is_ok_and(|other| folder(path) == Some(other))
}

/// Whether `path` names an open file descriptor, such as `/dev/fd/3`. Such a file must be written, not replaced.
fn is_descriptor(path: &Path) -> bool {
    same_folder(path, "/dev/fd")
        || folder(path).is_some_and(|folder| folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// A new file that will replace the target. If it is dropped before [`commit`](Self::commit), it leaves nothing behind.
pub struct Replacement {
    new: AtomicWriteFile,
    /// For a target whose name is too long: the short name that the file gets first, and the target.
    detour: Option<(PathBuf, PathBuf)>,
}

impl Replacement {
    /// The replacement, and the file to write it through.
    pub fn start(target: PathBuf) -> io::Result<(Self, File)> {
        let is_too_long = target.file_name().is_some_and(|name| name.len() > LONGEST_NAME);
        let detour = is_too_long.then(|| target.with_file_name(format!(".nqueens-{}", std::process::id())));
        let new = AtomicWriteFile::open(detour.as_ref().unwrap_or(&target))?;
        fs::metadata(&target).map_or(Ok(()), |old| new.set_permissions(old.permissions()))?;
        let file = new.try_clone()?;
        Ok((Replacement { new, detour: detour.map(|detour| (detour, target)) }, file))
    }

    pub fn commit(self) -> io::Result<()> {
        self.new.commit()?;
        self.detour.map_or(Ok(()), |(detour, target)| fs::rename(detour, target))
    }
}
