//! `nqueens bench`: the standard benchmark, how a machine scales with threads, how far each strategy gets, how its time
//! varies with the seed, and how saved reports compare. Each of those has a file that measures, and makes a `report`.

mod axis;
mod compare;
mod hardware;
mod limit;
mod machine;
mod plot;
mod report;
mod rounds;
mod runner;
mod saved;
mod scaling;
mod seeds;
mod standard;
mod statistics;
mod table;
mod workload;

use clap::{Args, Subcommand};

use crate::examples;
use crate::exit::{Exit, Result};
use crate::options::Remarks;
use crate::signals::Signals;
use standard::Standard;

#[derive(Args)]
pub struct Bench {
    #[command(subcommand)]
    question: Option<Question>,
    #[command(flatten)]
    standard: Standard,
}

#[derive(Subcommand)]
enum Question {
    /// Time one workload on each number of threads
    #[command(after_help = examples::SCALING)]
    Scaling(scaling::Scaling),
    /// Find the largest board that each strategy solves within a budget of time
    #[command(after_help = examples::LIMIT)]
    Limit(limit::Limit),
    /// Solve one board from many seeds, and show how each strategy's time and nodes vary
    #[command(after_help = examples::SEEDS)]
    Seeds(seeds::Seeds),
    /// Put reports that were saved as JSON in one table, and say which differences are within the noise
    #[command(after_help = examples::COMPARE)]
    Compare(compare::Compare),
}

impl Bench {
    pub fn run(self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        match self.question {
            None => self.standard.run(signals, remarks),
            // Clap's own rule for this would also refuse `bench --quiet scaling`.
            _ if self.standard != Standard::default() => Err(Exit::refused("give the options after the subcommand")),
            Some(Question::Scaling(scaling)) => scaling.run(signals, remarks),
            Some(Question::Limit(limit)) => limit.run(signals, remarks),
            Some(Question::Seeds(seeds)) => seeds.run(signals, remarks),
            Some(Question::Compare(compare)) => compare.run(signals, remarks),
        }
    }
}
