//! The journals that `merge`, `status` and `audit` read, and the job that those must belong to.

use std::path::{Path, PathBuf};

use clap::Args;
use n_queens::support::{parse_size, plural};
use n_queens::{Board, Error, ErrorKind, Journals, Scheme};

use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result};
use crate::options::{LimitOptions, Remarks, one_of};

#[derive(Args)]
pub struct JournalOptions {
    /// The checkpoints of the shards; a folder stands for its *.journal files
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
    /// Refuse journals unless they are those of `count N` with the same board options, --fundamental and --scheme
    #[arg(long, value_name = "N", value_parser = parse_size, help_heading = "The job to expect")]
    expect: Option<u32>,
    /// The job counts classes under symmetry
    #[arg(long, help_heading = "The job to expect")]
    fundamental: bool,
    /// The job has this scheme
    #[arg(long, value_name = "NAME", hide_short_help = true, value_parser = one_of(Scheme::ALL, Scheme::name), ignore_case = true, help_heading = "The job to expect")]
    scheme: Option<Scheme>,
    #[command(flatten)]
    board: BoardOptions,
}

impl JournalOptions {
    /// The journals, and their board if the options give it.
    pub fn read(&self, limits: &mut LimitOptions, remarks: Remarks) -> Result<(Journals, Option<Board>)> {
        let journals = Journals::read(&self.journals).map_err(|error| self.refusal(error))?;
        warn_of_damage(journals.damaged_lines());
        let n = self.expect.or(self.board.input.is_none().then(|| journals.n()));
        let board = (self.expect.is_some() || self.board.has_any()).then(|| self.board.board(n, limits, remarks));
        let board = board.transpose()?;
        board.iter().try_for_each(|board| journals.expect_board(board))?;
        if self.expect.is_some() || self.fundamental {
            journals.expect_fundamental(self.fundamental)?;
        }
        self.scheme.into_iter().try_for_each(|scheme| journals.expect_scheme(scheme))?;
        Ok((journals, board))
    }

    /// Adds a remedy to the error for journals of two schemes: the count can be finished with either.
    fn refusal(&self, error: Error) -> Exit {
        let (Some(path), ErrorKind::JournalOfOtherScheme) = (error.path(), error.kind()) else { return error.into() };
        let paths = self.journals.iter().map(PathBuf::as_path).chain([path]);
        let used: Vec<Scheme> = paths.filter_map(|one| Some(Journals::read([one]).ok()?.scheme())).collect();
        let options: Vec<String> = Scheme::ALL
            .iter()
            .filter(|scheme| used.contains(scheme))
            .map(|scheme| format!("--scheme {scheme}"))
            .collect();
        Exit::refused(format!(
            "{error}: count the missing shards into new files with {}, and merge only the journals of that scheme",
            options.join(", or with ")
        ))
    }
}

/// Refuses `-`, which elsewhere means the standard output, as the name of a journal.
pub fn named_file(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    if path.as_os_str() == "-" { Err("a journal is read back and rewritten, so it must be a file") } else { Ok(path) }
}

pub fn warn_of_damage<'a>(files: impl Iterator<Item = (&'a Path, u64)>) {
    for (path, lines) in files {
        let lines = plural(lines, "damaged line");
        exit::say(&format!(
            "warning: {}: passed over {lines}; units recorded there count as unfinished",
            path.display()
        ));
    }
}
