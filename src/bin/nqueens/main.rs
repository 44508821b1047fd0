//! The `nqueens` command. It uses only the library's public API.

mod bench;
mod board;
mod count;
mod exit;
mod list;
mod manual;
mod merge;
mod options;
mod output;
mod signals;
mod solve;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use options::Remarks;

/// A parallel N-Queens search engine: solve, count, list and complete boards.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = exit::STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    remarks: Remarks,
}

#[derive(Subcommand)]
enum Command {
    /// Find one solution
    Solve(solve::Solve),
    /// Count the solutions
    Count(count::Count),
    /// Print every solution, in lexicographic order
    List(list::List),
    /// Check the solutions in a file
    Verify(verify::Verify),
    /// Add up the checkpoints of a count's shards
    Merge(merge::Merge),
    /// Measure thread scaling, or how far each strategy gets
    #[command(subcommand)]
    Bench(bench::Bench),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page, in roff
    Man,
}

fn main() -> ExitCode {
    let Cli { command, remarks } = Cli::parse();
    exit::report(match command {
        Command::Solve(solve) => solve.run(remarks),
        Command::Count(count) => count.run(remarks),
        Command::List(list) => list.run(remarks),
        Command::Verify(verify) => verify.run(remarks),
        Command::Merge(merge) => merge.run(remarks),
        Command::Bench(bench) => bench.run(remarks),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man => manual::page(Cli::command()),
    })
}
