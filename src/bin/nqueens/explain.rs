//! `nqueens explain`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use n_queens::explain::Finding;
use n_queens::format::ExplanationFormat;
use n_queens::support::parse_size;
use n_queens::{Explainer, Stop};

use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result};
use crate::extension;
use crate::options::{LimitOptions, Remarks, in_words, one_of};
use crate::output::Output;
use crate::signals::Signals;
use crate::watch::Watch;

const HINT: &str = "hint: some questions about this board are hard; Ctrl-C or --timeout shows what is known so far";

#[derive(Args)]
pub struct Explain {
    /// The size of the board: up to 5,000
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// How to write the explanation [default: by the ending of -o, or text]
    #[arg(long, value_parser = one_of(ExplanationFormat::ALL, ExplanationFormat::name), ignore_case = true)]
    format: Option<ExplanationFormat>,
    /// Write to this file, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

impl Explain {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let format = extension::choose(self.format, self.output.as_deref(), ExplanationFormat::ALL);
        let mut output = Output::open(self.output.as_deref(), &signals)?;
        let watch = Watch::start(signals, "explaining", output.stake(), remarks)?;
        let waiting = watch.hinting(Some(HINT), io::sink());
        let explanation = Explainer::new().limits(watch.limits(self.limits)).explain(&board)?;
        drop(waiting);
        watch.clear();

        let illustrator = self.board.illustrator().style(output.style());
        if let Finding::GaveUp(why) = explanation.finding {
            if format == ExplanationFormat::Json {
                output.despite_signals().write(|out| illustrator.explanation(out, &explanation, format))?;
            }
            output.abandon()?;
            return Err(Exit::stopped(why, "It is not known whether the board has a solution."));
        }
        // What is known at a signal is still true, so it is written too.
        let output_now = if explanation.stopped.is_some() { output.despite_signals() } else { &mut output };
        output_now.write(|out| illustrator.explanation(out, &explanation, format))?;
        if let Some(why @ Stop::Cancelled) = explanation.stopped {
            return output.stop(why, "The explanation is true, but not complete.", "");
        }
        output.finish()?;
        match explanation.stopped {
            None => remarks.say(format!("explained in {}", in_words(explanation.elapsed.as_secs_f64()))),
            Some(why) => exit::say(&format!("{why}: this explanation is true, but not complete")),
        }
        Ok(())
    }
}
