//! `nqueens extract`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use n_queens::format::{Extractor, Shape};
use n_queens::support::{Maybe, parse_size, plural};

use crate::board;
use crate::exit::{Exit, Result};
use crate::options::{Remarks, one_of};
use crate::output::Output;
use crate::signals::Signals;

#[derive(Args)]
pub struct Extract {
    /// The size of the placements to find
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: u32,
    /// Any text, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How the text writes a placement: as N numbers, as pairs, as chess squares, or as a grid
    #[arg(long, value_parser = one_of(Shape::ALL, Shape::name), ignore_case = true)]
    shape: Shape,
    /// The character that marks a queen in a grid [default: Q, q, or a chess queen]
    #[arg(long, value_name = "C")]
    queen_mark: Option<char>,
}

impl Extract {
    pub fn run(self, remarks: Remarks) -> Result {
        let Extract { n, shape, .. } = self;
        let mut output = Output::open(None, &Signals::install()?)?;
        let name = board::name(&self.file);
        let extractor = Extractor::new(n, shape).maybe(self.queen_mark, Extractor::queen_mark);
        let mut count = 0u64;
        for found in extractor.matches(board::open(&self.file)?) {
            let found = found.map_err(|error| Exit::in_file(name, error))?;
            count += found.len() as u64;
            // The input may be a log that is still being written, so nothing waits for more of it.
            output.write(|out| found.iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()))?;
        }
        let summary = format!("{}: {} of size {n} in the shape {shape}", name.display(), plural(count, "placement"));
        if count == 0 {
            return Err(Exit::negative(summary));
        }
        remarks.say(summary);
        output.finish()
    }
}
