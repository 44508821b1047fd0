//! `nqueens verify`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use n_queens::{Board, Error, Violation, attacking_pairs, verify};

use crate::board::{self, BoardOptions};
use crate::exit::{Exit, Result};
use crate::options::{self, Remarks, plural};
use crate::watch::Signals;

#[derive(Args)]
pub struct Verify {
    /// A file with one solution or many, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Threads to use [default: the cores that the process may use]
    #[arg(long, value_name = "T", value_parser = options::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    board: BoardOptions,
}

impl Verify {
    pub fn run(self, remarks: Remarks) -> Result {
        Signals::install()?;
        if board::is_standard(&self.file) {
            if self.board.input.as_deref().is_some_and(board::is_standard) {
                return Err(Exit::refused(
                    "the solution and the board cannot both come from standard input: name a file for one",
                ));
            }
            if io::stdin().is_terminal() {
                remarks.say("reading solutions from the terminal; end with Ctrl-D");
            }
        }
        let Some(threads) = self.threads else { return self.check_all(remarks) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Exit::refused(format!("cannot start {threads} threads: {error}")))?
            .install(|| self.check_all(remarks))
    }

    fn check_all(&self, remarks: Remarks) -> Result {
        let (name, mut valid) = (board::name(&self.file), 0u64);
        // Without --input, a solution brings its own size.
        let mut board: Option<Board> = self.board.input.as_ref().map(|_| self.board.board(None)).transpose()?;
        for placement in self.board.reader().placements(board::open(&self.file)?) {
            let placement = placement.map_err(|error| Exit::in_file(name, error))?;
            let invalid = |why: Violation, more: String| {
                Exit::negative(format!(
                    "{}:{}: not a solution: {}{more}",
                    name.display(),
                    placement.line,
                    why.display(placement.base)
                ))
            };
            let columns = placement.columns.as_ref().map_err(|&why| invalid(why, String::new()))?;
            let n =
                u32::try_from(columns.len()).map_err(|_| Exit::refused("a board has at most 4,294,967,295 rows"))?;
            let kept = board.take().filter(|board| board.n() == n || self.board.input.is_some());
            let board = board.insert(kept.map_or_else(|| self.board.board(Some(n)), Ok)?);
            match verify(board, columns) {
                Err(Error::Invalid(why @ Violation::Attack(..))) => {
                    let pairs =
                        attacking_pairs(columns).map(|pairs| format!(" ({} in all)", plural(pairs, "attacking pair")));
                    return Err(invalid(why, pairs.unwrap_or_default()));
                }
                Err(Error::Invalid(why)) => return Err(invalid(why, String::new())),
                checked => checked?,
            }
            valid += 1;
        }
        match (valid, board) {
            (1, Some(board)) => remarks.say(format!("valid: a solution of {}", plural(board.n(), "queen"))),
            _ => remarks.say(format!("valid: {}", plural(valid, "solution"))),
        }
        Ok(())
    }
}
