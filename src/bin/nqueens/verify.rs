//! `nqueens verify`.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use n_queens::format::{InputFormat, Placement, Reader};
use n_queens::support::{Maybe, attacking_pairs, plural};
use n_queens::{Board, Error, Verdict, Verifier, Violation};

use crate::board::{self, BoardOptions};
use crate::exit::{self, Exit, Result};
use crate::options::{LimitOptions, Remarks};
use crate::signals::Signals;

#[derive(Args)]
pub struct Verify {
    /// A file with one solution or many, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    limits: LimitOptions,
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
        let mut limits = self.limits;
        limits.while_reading(move || self.check_all(remarks))
    }

    fn check_all(&self, remarks: Remarks) -> Result {
        let name = board::name(&self.file);
        let mut limits = self.limits;
        // --input-format is for the solutions, so the format of their board is recognised.
        let mut options = self.board.clone();
        options.input_format = InputFormat::Auto;
        // Without --input, a solution brings its own size.
        let mut board = options.input.as_ref().map(|_| options.board(None, &mut limits, remarks)).transpose()?;
        let reader = self.board.reader().maybe(board.as_ref().map(Board::n), Reader::model_size);
        let mut placements = reader.placements_in(board::open(&self.file)?, self.limits.threads)?;
        let verifier = Verifier::new().threads(self.limits.threads());
        let mut seen = Seen::default();
        let mut verdict = Ok(());
        while verdict.is_ok()
            && let Some(placement) = placements.next()
        {
            let placement = placement.map_err(|error| unreadable(name, error))?;
            seen.add(&placement);
            verdict = self.check(&verifier, &placement, &mut board);
            if verdict.as_ref().is_err_and(Exit::is_negative) {
                placements.confirm(&placement).map_err(|error| unreadable(name, error))?;
                remarks.say(format!("line {} was read as {}", placement.line, as_read(&placement)));
            }
        }
        remarks.say(format!(
            "read {}: {seen}, {} passed over",
            name.display(),
            plural(placements.passed_over(), "line")
        ));
        verdict?;
        match (seen.placements, board) {
            (1, Some(board)) => remarks.say(format!("valid: a solution of {}", plural(board.n(), "queen"))),
            (valid, _) => remarks.say(format!("valid: {}", plural(valid, "solution"))),
        }
        Ok(())
    }

    /// Checks a placement against `board`. Without `--input`, that is made anew whenever the size changes.
    fn check(&self, verifier: &Verifier, placement: &Placement, board: &mut Option<Board>) -> Result {
        let invalid = |why: Violation, more: String| {
            let name = board::name(&self.file).display();
            let line = placement.line;
            let why = why.display(placement.base);
            Exit::negative(format!("{name}:{line}: not a solution: {why}{more}"))
        };
        let columns = placement.columns.as_ref().map_err(|&why| invalid(why, String::new()))?;
        let n = u32::try_from(columns.len()).map_err(|_| Exit::refused("a board has at most 4,294,967,295 rows"))?;
        let kept = board.take().filter(|board| board.n() == n || self.board.input.is_some());
        let board = board.insert(kept.map_or_else(|| self.board.with_squares(Board::new(n)?), Ok)?);
        match verifier.check(board, columns)? {
            Verdict::Valid => Ok(()),
            Verdict::Invalid(why @ Violation::Attack(..)) => {
                let pairs =
                    attacking_pairs(columns).map(|pairs| format!(" ({} in all)", plural(pairs, "attacking pair")));
                Err(invalid(why, pairs.unwrap_or_default()))
            }
            Verdict::Invalid(why) => Err(invalid(why, String::new())),
            other => Err(exit::unknown(other).into()),
        }
    }
}

/// A text that is refused may be another program's printout, from which `extract` can take the solutions.
fn unreadable(name: &Path, error: Error) -> Exit {
    let advice = "To check what another program has printed, name its size and its shape:
  nqueens extract N FILE --shape list|pairs|chess|grid | nqueens verify";
    let is_refused = error.line().is_some();
    let exit = Exit::in_file(name, error);
    if is_refused { exit.with_advice(advice) } else { exit }
}

/// The start of a placement, so that its writer can see whether it was understood.
fn as_read(placement: &Placement) -> String {
    const MOST: usize = 30;
    let base = placement.base;
    let (what, mut shown): (_, Vec<String>) = match &placement.columns {
        Ok(columns) => {
            ("the columns", columns.iter().take(MOST).map(|&it| (u64::from(it) + base as u64).to_string()).collect())
        }
        Err(_) => ("queens on", placement.squares.iter().take(MOST).map(|it| it.display(base).to_string()).collect()),
    };
    shown.extend((placement.queens > MOST as u64).then(|| "...".into()));
    if shown.is_empty() {
        format!("{} on {}", plural(placement.queens, "queen"), plural(placement.n, "row"))
    } else {
        format!("{what} {}", shown.join(" "))
    }
}

/// What the placements so far add up to.
#[derive(Default)]
struct Seen {
    placements: u64,
    queens: u64,
    blocked: u64,
    /// The least and the greatest size.
    sizes: Option<(u32, u32)>,
    base: u32,
}

impl Seen {
    fn add(&mut self, placement: &Placement) {
        let (least, most) = self.sizes.unwrap_or((u32::MAX, 0));
        self.sizes = Some((least.min(placement.n), most.max(placement.n)));
        self.placements += 1;
        self.queens += placement.queens;
        self.blocked += placement.blocked;
        self.base = self.base.max(placement.base as u32);
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = self.sizes.unwrap_or_default();
        let size = if least == most { format!("size {most}") } else { format!("sizes {least} to {most}") };
        let queens = plural(self.queens, "queen");
        let blocked = plural(self.blocked, "blocked square");
        write!(f, "{} of {size}, {queens}, {blocked}, base {}", plural(self.placements, "placement"), self.base)
    }
}
