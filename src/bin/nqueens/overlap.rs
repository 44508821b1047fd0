//! Refuses a command line on which an output would replace an input, or another output.
//!
//! It looks at every path that a subcommand takes, and compares the files, however their paths are spelled.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use n_queens::file::Destination;
use n_queens::format::Export;
use n_queens::support::format_by_extension;
use same_file::Handle;

use crate::board::is_standard;
use crate::exit::{Exit, Result};

/// The arguments that name a file to write, and their options. Every other path is read.
const OUTPUTS: [(&str, &str); 5] = [
    ("proof", "--proof"),
    ("animate", "--animate"),
    ("plot", "--plot"),
    ("checkpoint", "--checkpoint"),
    ("output", "-o"),
];

#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    /// A file that is still to be made, or that cannot be read.
    Named(PathBuf),
}

impl Identity {
    /// `None` for a FIFO or a device, which must not be opened here.
    fn of_input(path: &Path) -> Option<Self> {
        match is_standard(path) {
            true => Self::of_open(Handle::stdin().ok()?),
            false => path.is_file().then(|| Handle::from_path(path).ok().map(Identity::Existing))?,
        }
    }

    /// `None` for a stream, which replaces nothing.
    fn of_output(path: &Path) -> Option<Self> {
        let target = Destination::file(path).filter(|_| !is_standard(path))?;
        Some(Handle::from_path(&target).map_or(Identity::Named(target), Identity::Existing))
    }

    fn of_open(handle: Handle) -> Option<Self> {
        handle.as_file().metadata().ok()?.is_file().then_some(Identity::Existing(handle))
    }
}

pub fn check(matches: &ArgMatches) -> Result {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    if matches.subcommand().is_some() {
        return check(matches);
    }
    let paths = |id: &str| matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
    let is_each = matches!(matches.try_get_one("each"), Ok(Some(true)));
    // A count may skip the units of its own journal, and `export` may change a board in place.
    let may_replace = |id: &str| match id {
        "input" if name == "export" => {
            let by_ending = || format_by_extension(paths("output").next()?, Export::ALL);
            matches!(matches.get_one("format").copied().or_else(by_ending), None | Some(Export::Json | Export::Board))
        }
        _ => id == "skip" || OUTPUTS.iter().any(|&(output, _)| output == id),
    };
    let ids = matches.ids().map(|id| id.as_str()).filter(|id| !may_replace(id));
    let mut inputs: Vec<&Path> = ids.flat_map(paths).map(PathBuf::as_path).collect();
    if is_each && inputs.is_empty() {
        inputs.push(Path::new("-"));
    }
    let read_from = |file: &Identity| inputs.iter().find(|path| Identity::of_input(path).as_ref() == Some(file));

    let mut written: Vec<(&str, Identity)> = Vec::new();
    if paths("output").all(|path| is_standard(path))
        && let Some(file) = Handle::stdout().ok().and_then(Identity::of_open)
    {
        if is_each && read_from(&file).is_some() {
            return Err(Exit::refused("standard output leads to the input, so --each would read its own answers"));
        }
        written.push(("standard output", file));
    }
    for (id, option) in OUTPUTS {
        let Some(file) = paths(id).next().and_then(|path| Identity::of_output(path)) else { continue };
        let input = read_from(&file).map(|path| format!("the input ({})", crate::board::name(path).display()));
        let output = || written.iter().find(|(_, other)| *other == file).map(|(name, _)| format!("the file of {name}"));
        if let Some(victim) = input.or_else(output) {
            return Err(Exit::refused(format!("{option} would replace {victim}: give it its own file")));
        }
        written.push((option, file));
    }
    Ok(())
}
