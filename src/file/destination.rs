//! Finds out what a path leads to: a stream, or a file to replace.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What a path leads to.
#[expect(missing_debug_implementations, reason = "a stream has nothing to show")]
pub enum Destination {
    /// A FIFO, a device, or a file that is open already, such as `/dev/stdout`.
    Stream(Box<dyn Write>),
    /// The path after all links, which need not exist yet. Write it through a [`Replacement`](super::Replacement).
    File(PathBuf),
}

impl Destination {
    /// Opens a stream, or checks that a file may be written. On a FIFO, this waits for a reader.
    ///
    /// # Errors
    /// Whatever the system refuses.
    pub fn open(path: &Path) -> io::Result<Self> {
        let append = || File::options().append(true).open(path);
        let (target, is_file) = follow(path)?;
        if is_file {
            // `Path` itself overlooks a closing `/` or `/.`.
            if !target
                .file_name()
                .is_some_and(|name| target.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
            {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, "this names a folder: name a file in it"));
            }
            // Renaming would replace even a read-only file, so first check that it can be opened for writing.
            return path.exists().then(append).transpose().map(|_| Destination::File(target));
        }
        // If a standard stream were opened again, it would have two positions, and remarks could overwrite the result.
        let own = |number: &str| same_folder(&target, "/dev/fd") && target.ends_with(number);
        Ok(Destination::Stream(match (own("1"), own("2")) {
            (true, _) => Box::new(io::stdout()),
            (_, true) => Box::new(io::stderr()),
            _ => Box::new(append()?),
        }))
    }

    /// The file that a write to `path` would create or replace, without any link or `..`. It opens nothing. `None` for
    /// a stream, and for a path that leads nowhere.
    pub fn file(path: &Path) -> Option<PathBuf> {
        let (target, _) = follow(path).ok().filter(|&(_, is_file)| is_file)?;
        Some(folder(&target)?.join(target.file_name()?))
    }
}

/// Where the links from `path` end, and whether that is a file to replace.
fn follow(path: &Path) -> io::Result<(PathBuf, bool)> {
    let is_file = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => true,
        // This refuses a loop of links too, so the chain below has an end.
        found => found?.is_file(),
    };
    let mut target = path.to_owned();
    while !is_descriptor(&target) {
        let Ok(link) = fs::read_link(&target) else { return Ok((target, is_file)) };
        target = target.parent().unwrap_or(&target).join(link);
    }
    Ok((target, false))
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
