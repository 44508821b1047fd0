//! Replaces a file atomically.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{io, process};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, ErrorKind};

/// File systems take names of up to 255 bytes. An ending and its number may need the rest.
const LONGEST_STEM: usize = 235;

/// A new file that will replace the target. If it is dropped, it leaves nothing behind.
///
/// It has the permissions of the old file, and its owner and group as far as the system allows.
#[derive(Debug)]
pub struct Replacement {
    new: AtomicWriteFile,
    /// The name that the file gets first, so that it can then be given any other.
    staged: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// The replacement, and the file to write it through. A `target` that is a link is replaced itself.
    ///
    /// # Errors
    /// Whatever the system refuses.
    pub fn start(target: PathBuf) -> io::Result<(Self, File)> {
        let staged = target.with_file_name(format!(".nqueens-{:x}", RandomState::new().hash_one(process::id())));
        let new = create(&staged, &target).map_err(|error| {
            explained(format!("cannot make a new file in the folder {}", folder(&target).display()), error)
        })?;
        fs::metadata(&target).map_or(Ok(()), |old| new.set_permissions(old.permissions()))?;
        let file = new.try_clone()?;
        Ok((Replacement { new, staged, target }, file))
    }

    /// Waits until the file is on the disk, and gives it its name.
    ///
    /// # Errors
    /// Whatever the system refuses. If that is only the name, the file is kept beside the target, with the ending
    /// `.new`, and the error says so.
    pub fn commit(self) -> io::Result<()> {
        let Replacement { new, staged, target } = self;
        new.commit()?;
        fs::rename(&staged, &target).map_err(|error| {
            let kept = move_beside(&staged, &target, "new").unwrap_or(staged);
            explained(format!("the result is in {}, since this file cannot be replaced", kept.display()), error)
        })?;
        sync(folder(&target))
    }

    /// The same, for a file that is not worth keeping under another name.
    pub(crate) fn commit_or_discard(self) -> io::Result<()> {
        self.new.commit()?;
        fs::rename(&self.staged, &self.target).inspect_err(|_| drop(fs::remove_file(&self.staged)))?;
        sync(folder(&self.target))
    }

    /// Leaves the target as it is, and keeps an unfinished file beside it. Returns its name, which ends in `.partial`,
    /// or in `.partial.2` and so on if that is taken.
    ///
    /// # Errors
    /// Whatever the system refuses.
    pub fn keep_partial(self) -> io::Result<PathBuf> {
        self.new.commit()?;
        Ok(move_beside(&self.staged, &self.target, "partial").unwrap_or(self.staged))
    }
}

fn explained(message: String, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), Error::new(ErrorKind::Io, message).caused_by(error))
}

/// Gives `file` the name of `target` with an `ending`, and with a number where that would replace anything.
fn move_beside(file: &Path, target: &Path, ending: &str) -> io::Result<PathBuf> {
    let stem = target.file_name().filter(|name| name.len() <= LONGEST_STEM).unwrap_or("nqueens".as_ref());
    let first = target.with_file_name(stem).with_added_extension(ending);
    let mut name = first.clone();
    for number in 2u32.. {
        // An empty file holds the name, so that two runs cannot both take it.
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                name = first.with_added_extension(number.to_string());
            }
            held => {
                held?;
                break;
            }
        }
    }
    fs::rename(file, &name).map(|()| name)
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Waits until the names in a folder are on the disk. Only Unix lets a program ask for that.
fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// A file for `path`, with the owner and the group of `old` where that is possible.
///
/// `atomic-write-file` can keep them too, but it forgives only EPERM, and never for root. In a rootless container, an
/// owner or a group from outside gives EINVAL.
#[cfg(unix)]
fn create(path: &Path, old: &Path) -> io::Result<AtomicWriteFile> {
    use atomic_write_file::unix::OpenOptionsExt;
    use std::os::unix::fs::{MetadataExt, fchown};

    let new = AtomicWriteFile::options().preserve_owner(false).open(path)?;
    if let (Ok(old), Ok(own)) = (fs::metadata(old), new.metadata()) {
        let _ = fchown(new.as_file(), None, Some(old.gid()).filter(|&group| group != own.gid()));
        let _ = fchown(new.as_file(), Some(old.uid()).filter(|&owner| owner != own.uid()), None);
    }
    Ok(new)
}

#[cfg(not(unix))]
fn create(path: &Path, _: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path)
}
