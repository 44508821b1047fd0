//! Replaces a file atomically.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// File systems take names of up to 255 bytes, and the temporary name is 8 longer than the real one.
const LONGEST_NAME: usize = 247;

/// A new file that will replace the target. If it is dropped before [`commit`](Self::commit), it leaves nothing behind.
///
/// It has the permissions of the old file, and its owner and group as far as the system allows.
#[derive(Debug)]
pub struct Replacement {
    new: AtomicWriteFile,
    /// For a target whose name is too long: the short name that the file gets first, and the target.
    detour: Option<(PathBuf, PathBuf)>,
}

impl Replacement {
    /// The replacement, and the file to write it through. A `target` that is a link is replaced itself.
    ///
    /// # Errors
    /// Whatever the system refuses.
    pub fn start(target: PathBuf) -> io::Result<(Self, File)> {
        let is_too_long = target.file_name().is_some_and(|name| name.len() > LONGEST_NAME);
        let detour = is_too_long.then(|| target.with_file_name(format!(".nqueens-{}", std::process::id())));
        let new = create(detour.as_ref().unwrap_or(&target), &target)?;
        fs::metadata(&target).map_or(Ok(()), |old| new.set_permissions(old.permissions()))?;
        let file = new.try_clone()?;
        Ok((Replacement { new, detour: detour.map(|detour| (detour, target)) }, file))
    }

    /// Waits until the file is on the disk, and gives it its name.
    ///
    /// # Errors
    /// Whatever the system refuses.
    pub fn commit(self) -> io::Result<()> {
        self.new.commit()?;
        self.detour.map_or(Ok(()), |(detour, target)| fs::rename(detour, target))
    }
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
