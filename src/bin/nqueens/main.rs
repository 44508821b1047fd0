//! The `nqueens` command. It uses only the library's public API.

mod allocator;
mod approximate;
mod audit;
mod bench;
mod board;
mod count;
mod each;
mod estimate;
mod examples;
mod exit;
mod explain;
mod export;
mod extension;
mod extract;
mod heatmap;
mod journals;
mod kernel;
mod list;
mod manual;
mod merge;
mod meter;
mod options;
mod outlook;
mod output;
mod overlap;
mod remedy;
mod rescue;
mod sample;
mod signals;
mod solve;
mod status;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use options::Remarks;

/// A parallel N-Queens search engine: solve, count, list and complete boards.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = format!("{}\n\n{}", exit::STATUSES, examples::ALL))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    remarks: Remarks,
}

#[derive(Subcommand)]
enum Command {
    /// Find one solution
    #[command(after_help = examples::SOLVE)]
    Solve(solve::Solve),
    /// Count the solutions
    #[command(after_help = examples::COUNT)]
    Count(count::Count),
    /// Print every solution
    #[command(after_help = examples::LIST)]
    List(list::List),
    /// Draw solutions uniformly at random
    #[command(after_help = examples::SAMPLE)]
    Sample(sample::Sample),
    /// Show each square's share of the solutions
    #[command(after_help = examples::HEATMAP)]
    Heatmap(heatmap::Heatmap),
    /// Show which squares are forced or impossible, or why there is no solution
    #[command(after_help = examples::EXPLAIN)]
    Explain(explain::Explain),
    /// Check the solutions in a file
    #[command(after_help = examples::VERIFY)]
    Verify(verify::Verify),
    /// Find the placements in another program's printout, for verify
    #[command(after_help = examples::EXTRACT)]
    Extract(extract::Extract),
    /// Write a board unsolved: as a model for other solvers, as JSON, or as a picture
    #[command(after_help = examples::EXPORT)]
    Export(export::Export),
    /// Add up the checkpoints of a count's shards
    #[command(after_help = examples::MERGE)]
    Merge(merge::Merge),
    /// Show how far the shards of a count have come
    #[command(after_help = examples::STATUS)]
    Status(status::Status),
    /// Count random records of checkpoints again
    #[command(after_help = examples::AUDIT)]
    Audit(audit::Audit),
    /// Benchmark this machine in about a minute; or measure thread scaling and the strategies, and compare reports
    #[command(after_help = examples::BENCH)]
    Bench(bench::Bench),
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(manual::Completions),
    /// Print the manual page, in roff
    #[command(after_help = examples::MAN)]
    Man,
}

fn main() -> ExitCode {
    allocator::fit_address_space();
    kernel::silence_mesa();
    signals::outlive_file_size_limit();
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::report(overlap::check(&matches).and_then(|()| run(cli)))
}

fn run(Cli { command, remarks }: Cli) -> exit::Result {
    match command {
        Command::Solve(solve) => solve.run(remarks),
        Command::Count(count) => count.run(remarks),
        Command::List(list) => list.run(remarks),
        Command::Sample(sample) => sample.run(remarks),
        Command::Heatmap(heatmap) => heatmap.run(remarks),
        Command::Explain(explain) => explain.run(remarks),
        Command::Verify(verify) => verify.run(remarks),
        Command::Extract(extract) => extract.run(remarks),
        Command::Export(export) => export.run(remarks),
        Command::Merge(merge) => merge.run(remarks),
        Command::Status(status) => status.run(remarks),
        Command::Audit(audit) => audit.run(remarks),
        Command::Bench(bench) => bench.run(remarks),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man => manual::page(Cli::command()),
    }
}
