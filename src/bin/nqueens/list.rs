//! `nqueens list`.

use std::path::PathBuf;

use clap::Args;
use n_queens::format::{Format, Writer};
use n_queens::support::{parse_size, parse_whole, plural};
use n_queens::{Base, Board, Lister, Order, Position};

use crate::board::BoardOptions;
use crate::exit::Result;
use crate::extension;
use crate::options::{LimitOptions, Remarks, one_of};
use crate::output::Output;
use crate::signals::Signals;

const FORMATS: &[Format] = &[Format::List, Format::Board, Format::Matrix, Format::Json];

const HINT: &str = "hint: the next solution in lexicographic order can be hard to find; --order any takes others first";

#[derive(Args)]
pub struct List {
    /// The size of the board
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// Print only the first solution of each class under the rotations and reflections that leave the board unchanged
    #[arg(long)]
    fundamental: bool,
    /// The order of the solutions; any is far quicker on a large or tight board
    #[arg(long, default_value_t, value_parser = one_of(Order::ALL, Order::name), ignore_case = true)]
    order: Order,
    /// Start at these columns of the first rows, such as 0,2,4; a list that gives up says which to use
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    from: Vec<u32>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>)]
    limit: Option<u64>,
    #[command(flatten)]
    destination: ListOutput,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

/// How and where many solutions are written.
#[derive(Args)]
pub struct ListOutput {
    /// How to print each solution; json gives JSON Lines [default: by the ending of -o, or list]
    #[arg(long, value_parser = one_of(FORMATS, Format::name), ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, which is replaced only by a whole result; a run that stops leaves FILE.partial
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ListOutput {
    pub fn open(&self, board: &Board, signals: &Signals) -> Result<(Output, Writer)> {
        let format = extension::choose(self.format, self.output.as_deref(), FORMATS);
        format.check_size(board.n())?;
        let output = Output::open(self.output.as_deref(), signals)?;
        let writer = Writer::new(format).style(output.style());
        Ok((output, writer))
    }
}

impl List {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let (mut output, writer) = self.destination.open(&board, &signals)?;
        let watch = output.watch(signals, "listing", remarks)?;
        let lister = Lister::new()
            .order(self.order)
            .start_at(self.from.iter().map(|column| column.wrapping_sub(self.board.base() as u32)))
            .fundamental(self.fundamental)
            .limits(watch.limits(self.limits));
        let mut solutions = lister.list(&board)?;
        let writer = writer.base(self.board.base()).threads(self.limits.threads());

        // The list itself stops at a signal, between two solutions, so the output ends with a whole line.
        let hint = (self.order == Order::Lexicographic).then_some(HINT);
        let write = |out: &mut _| writer.write_list(watch.hinting(hint, out), &mut solutions, self.limit);
        let listed = output.despite_signals().write(write)?;
        if let Some(why) = solutions.stopped() {
            let results = format!("The list is incomplete, after {}.", plural(listed, "solution"));
            let position = solutions.position().filter(|at| !at.columns.is_empty());
            return output.stop(why, &results, &position.map(|at| resuming(at, self.board.base())).unwrap_or_default());
        }
        let is_to_a_file = !output.is_standard();
        output.finish()?;
        drop(watch);
        if let Some(reason) = solutions.reason() {
            remarks.say(self.board.no_solution(&board, reason));
        }
        if is_to_a_file || listed == 0 {
            remarks.say(format!("listed {}", plural(listed, "solution")));
        }
        Ok(())
    }
}

fn resuming(position: &Position, base: Base) -> String {
    let columns: Vec<String> = position.columns.iter().map(|&column| (column + base as u32).to_string()).collect();
    let settled = match position.settled_rows {
        0 => String::new(),
        rows => format!("The next solution is settled in its first {}. ", plural(rows as u64, "row")),
    };
    format!("{settled}To go on, add --from {}", columns.join(","))
}
