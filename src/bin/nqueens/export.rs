//! `nqueens export`.

use std::path::PathBuf;

use clap::Args;
use n_queens::format::{Export as Format, Exporter};
use n_queens::support::parse_size;

use crate::board::BoardOptions;
use crate::exit::Result;
use crate::extension;
use crate::options::{LimitOptions, Remarks, one_of};
use crate::output::Output;
use crate::signals::Signals;
use crate::watch::Watch;

#[derive(Args)]
pub struct Export {
    /// The size of the board
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// How to write the board; all but json take up to 5,000 rows [default: by the ending of -o, or json]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name), ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

impl Export {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let format = extension::choose(self.format, self.output.as_deref(), Format::ALL);
        let mut output = Output::open(self.output.as_deref(), &signals)?;
        let watch = Watch::start(signals, "exporting", output.stake(), remarks)?;
        if output.is_terminal() {
            watch.clear();
        }
        let exporter = Exporter::new(format).base(self.board.base()).style(output.style());
        output.within(self.limits.timeout).write(|out| exporter.write(out, &board))?;
        output.finish()
    }
}
