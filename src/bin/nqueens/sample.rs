//! `nqueens sample`.

use clap::Args;
use n_queens::sample::Uniformity;
use n_queens::support::{Maybe, parse_size, parse_whole, plural};
use n_queens::{Sampler, Stop};

use crate::board::BoardOptions;
use crate::exit::{Exit, Result, WITHOUT_TOURS};
use crate::list::ListOutput;
use crate::options::{LimitOptions, Remarks};
use crate::signals::Signals;

#[derive(Args)]
pub struct Sample {
    /// The size of the board: up to 1e7
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// How many solutions to draw, independently and with replacement
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// Seed the draws; the output then repeats on any number of threads [default: a new one]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    destination: ListOutput,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

impl Sample {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let (mut output, writer) = self.destination.open(&board, &signals)?;
        let watch = output.watch(signals, "sampling", remarks)?;
        let mut samples = Sampler::new()
            .maybe(self.seed, Sampler::seed)
            .limits(watch.limits(self.limits))
            .sample(&board, self.count)?;
        let writer = writer.base(self.board.base());

        // The samples themselves stop at a signal, so the output ends with a whole line.
        let written = output.despite_signals().write(|out| writer.write_samples(out, &mut samples))?;
        drop(watch);

        let drawn = plural(written, "sample");
        if let Some(reason) = samples.reason() {
            return Err(Exit::negative(self.board.no_solution(&board, reason)));
        }
        if let Some(why) = samples.stopped() {
            let advice = match why {
                Stop::OutOfBudget if written == 0 => {
                    format!("No method gets near uniform on this board. {WITHOUT_TOURS}")
                }
                Stop::OutOfBudget => {
                    format!("After {drawn}, it found that they are not near uniform: do not use them.")
                }
                _ => return output.stop(why, &format!("It has drawn {drawn} (seed {}).", samples.seed()), ""),
            };
            output.abandon()?;
            return Err(Exit::stopped(why, &advice));
        }
        output.finish()?;
        if let Some(uniformity) = samples.uniformity() {
            let how = if uniformity == Uniformity::Exact { "exactly" } else { "nearly" };
            remarks.say(format!("drew {drawn}, {how} uniform (seed {})", samples.seed()));
        }
        Ok(())
    }
}
