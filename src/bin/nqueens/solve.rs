//! `nqueens solve`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use n_queens::format::{Format, Writer};
use n_queens::support::{Maybe, format_by_extension, parse_size, parse_whole, plural, seed_at};
use n_queens::{
    Board, Effort, Error, ErrorKind, Outcome, Reason, Solution, SolveReport, Solver, Stats, Stop, Strategy,
};

use crate::board::{self, BoardOptions};
use crate::each::{self, Batch, Line, Text};
use crate::exit::{self, Exit, Result};
use crate::extension;
use crate::options::{LimitOptions, Remarks, in_words, one_of};
use crate::output::{self, Output};
use crate::signals::Signals;
use crate::watch::{Stake, Watch};

/// On a terminal, a board of up to this size is drawn. It then fills 80 columns.
const LARGEST_DRAWN: u32 = 40;
/// On a terminal, a larger solution than this shows only its first columns.
const LARGEST_LISTED: u32 = 1000;

const STEPS: usize = 500;
const HINT: &str = "hint: the animation is written when the search ends; Ctrl-C or --timeout ends it early";

const FORMATS: [&str; 6] = ["list", "board", "matrix", "json", "svg", "none"];

#[derive(Args)]
pub struct Solve {
    /// The size of the board, such as 8, 1_000_000 or 1e9
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// How to search
    #[arg(long, value_name = "S", default_value_t, value_parser = one_of(Strategy::ALL, Strategy::name), ignore_case = true)]
    strategy: Strategy,
    /// Seed the random choices; the answer then repeats on the same number of threads [default: a new one]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to print the solution [default: by the ending of -o, or list; on a terminal, what fits]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(FORMATS).map(|name| Choice(name.parse().ok())))]
    format: Option<Choice>,
    /// Write to this file, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// If there is no solution, write a proof that `veripb` checks against `export --format opb`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Report the nodes, backtracks and restarts of each racer
    #[arg(long)]
    stats: bool,
    /// Search on one thread, and write the first steps as an SVG that plays in a browser; N up to 64
    #[arg(long, value_name = "FILE.svg", conflicts_with_all = ["proof", "each"])]
    animate: Option<PathBuf>,
    /// With --animate: the most steps to show [default: 500]
    #[arg(long, value_name = "K", value_parser = parse_whole::<usize>, requires = "animate", allow_negative_numbers = true)]
    steps: Option<usize>,
    /// Solve each of many boards in --input, or in standard input, and print a line for each
    #[arg(long, conflicts_with = "proof")]
    each: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

/// The value of `--format`. `None` is `--format none`.
#[derive(Clone, Copy)]
struct Choice(Option<Format>);

impl Solve {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        if self.each {
            return self.run_each(signals, remarks);
        }
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let threads = self.limits.threads();
        let mut output = Output::open(self.output.as_deref(), &signals)?;
        let mut proof = self.open_beside(self.proof.as_deref(), &output, &signals)?;
        let animation = self.open_beside(self.animate.as_deref(), &output, &signals)?;
        extension::check_output(self.animate.as_deref(), "svg", &["svg"]);
        let stake = proof
            .iter()
            .chain(&animation)
            .map(Output::stake)
            .find(|&stake| stake == Stake::File)
            .unwrap_or(output.stake());
        let watch = Watch::start(signals, "solving", stake, remarks)?;
        let format = match self.named_format(&output, Format::ALL)? {
            Some(Choice(format)) => format,
            None if output.is_terminal() && board.n() <= LARGEST_DRAWN => Some(Format::Board),
            None if output.is_terminal() && board.n() > LARGEST_LISTED => None,
            None => Some(Format::List),
        };
        format.map_or(Ok(()), |format| format.check_size(board.n()))?;
        format.inspect(|format| extension::check_output(self.output.as_deref(), format.name(), &FORMATS));

        let solver = self.solver(&watch);
        let report = match (&mut proof, animation) {
            // The solver stops at a signal by itself. A closed pipe usually ends the command with status 0, which here
            // would claim a solution, so the error is wrapped to hide its kind.
            (Some(proof), _) => proof.despite_signals().write(|out| {
                solver.solve_with_proof(&board, out).map_err(|error| match error.io_error() {
                    Some(_) => io::Error::other(error.to_string()).into(),
                    None => error,
                })
            })?,
            (_, Some(file)) => self.animate(solver, &board, file, &watch, remarks)?,
            (None, None) => solver.solve(&board)?,
        };
        let is_refuted = report.outcome == Outcome::NoSolution;
        proof.filter(|_| is_refuted).map_or(Ok(()), Output::finish)?;
        if output.is_standard() {
            watch.clear();
        }
        let is_unfinished = matches!(report.outcome, Outcome::GaveUp(_));
        if let Some(format) = format {
            let writer =
                Writer::new(format).base(self.board.base()).style(output.style()).threads(threads).stats(self.stats);
            let output = if is_unfinished { output.despite_signals() } else { &mut output };
            output.write(|out| writer.write_report(out, &board, &report))?;
        }
        let has_result = matches!(report.outcome, Outcome::Solved(_)) || format == Some(Format::Json) && !is_unfinished;
        if has_result { output.finish() } else { output.abandon() }?;
        drop(watch);
        if self.stats && format != Some(Format::Json) {
            say_stats(&report.stats);
            let strategy = report.strategy;
            report.stats.shortcut.inspect(|why| exit::say(&format!("a shortcut took the place of {strategy}: {why}")));
        }
        if let Some(path) = self.proof.as_ref().filter(|_| is_refuted) {
            remarks.say(format!("wrote a proof to {}", path.display()));
        }

        match &report.outcome {
            Outcome::Solved(solution) => {
                self.remark(&board, solution, &report, self.format.is_none() && format.is_none(), remarks)
            }
            Outcome::GaveUp(why @ Stop::OutOfBudget) => Err(Exit::stopped(
                *why,
                "Give a --timeout to search longer, or use --strategy domain, which is complete.",
            )),
            Outcome::GaveUp(why) => Err(Exit::stopped(*why, "")),
            Outcome::NoSolution => Err(Exit::negative(
                self.board.no_solution(&board, report.reason.as_ref().unwrap_or(&Reason::Exhausted)),
            )),
            other => Err(exit::unknown(other).into()),
        }
    }

    fn solver(&self, watch: &Watch) -> Solver {
        Solver::new().strategy(self.strategy).maybe(self.seed, Solver::seed).limits(watch.limits(self.limits))
    }

    /// What `--format` names, or else the one of `formats` that the ending of `-o` names.
    fn named_format(&self, output: &Output, formats: &[Format]) -> Result<Option<Choice>> {
        match self.format {
            Some(Choice(None)) if !output.is_standard() => {
                Err(Exit::refused("--format none leaves nothing to write to -o"))
            }
            Some(format) => Ok(Some(format)),
            None => Ok(self.output.as_ref().and_then(|path| format_by_extension(path, formats)).map(Some).map(Choice)),
        }
    }

    fn run_each(&self, signals: Signals, remarks: Remarks) -> Result {
        let input = board::open(each::input_path(&self.board))?;
        let output = Output::open(self.output.as_deref(), &signals)?;
        let format =
            self.named_format(&output, &[Format::List, Format::Json])?.map_or(Some(Format::List), |choice| choice.0);
        if !matches!(format, None | Some(Format::List | Format::Json)) {
            return Err(Exit::refused("--each prints a line for each board: use --format list, json or none"));
        }
        format.inspect(|format| extension::check_output(self.output.as_deref(), format.name(), &["list", "json"]));
        let watch = output.watch(signals, "solving", remarks)?;
        let solver = self.solver(&watch);
        let is_json = format.map(|format| format == Format::Json);
        let writer = format.map(|format| Writer::new(format).base(self.board.base()).stats(self.stats));
        let sums_stats = self.stats && is_json != Some(true);
        let line = move |solved: n_queens::Result<(Board, SolveReport)>| {
            let (board, report) = solved?;
            let mut text = Text::new();
            let gave_up = matches!(report.outcome, Outcome::GaveUp(_));
            if let Some(writer) = writer {
                let length = (board.n() as usize) * (board.n().ilog10() as usize + 2);
                text.try_reserve(length).map_err(|_| Error::new(ErrorKind::Memory, "too little memory for a line"))?;
                writer.write_report(&mut text, &board, &report)?;
                match &report.outcome {
                    _ if !text.is_empty() => {}
                    Outcome::NoSolution => text.extend_from_slice(b"none\n"),
                    Outcome::GaveUp(_) => text.extend_from_slice(b"gave-up\n"),
                    other => return Err(exit::unknown(other)),
                }
            }
            Ok(Line { text, gave_up, is_fallback: report.fallback, stats: sums_stats.then(|| report.stats.into()) })
        };
        let threads = self.limits.threads();
        let batch =
            Batch { n: self.n, board: &self.board, input, threads, is_json, token: watch.token.clone(), remarks };
        let summary = batch.write(output, |boards, before| {
            solver
                .clone()
                .maybe(self.seed.map(|seed| seed_at(seed, before)), Solver::seed)
                .solve_each_with(boards, line)
        })?;
        drop(watch);
        if sums_stats {
            say_stats(&summary.stats);
        }
        summary.verdict()
    }

    /// Opens the file of another option than `-o`.
    fn open_beside(&self, path: Option<&Path>, output: &Output, signals: &Signals) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let file = Output::open(Some(path), signals)?;
        let clash = match self.format {
            _ if !file.is_standard() || !output.is_standard() => return Ok(Some(file)),
            Some(Choice(Some(Format::Json))) if self.proof.is_some() => "the proof and the JSON",
            Some(Choice(Some(_))) | None if self.animate.is_some() => "the animation and the solution",
            _ => return Ok(Some(file)),
        };
        Err(Exit::refused(format!("{clash} cannot both go to standard output: name a file for one")))
    }

    /// The animation is written however the search ends, since some strategies would never end by themselves.
    fn animate(
        &self,
        solver: Solver,
        board: &Board,
        mut file: Output,
        watch: &Watch,
        remarks: Remarks,
    ) -> Result<SolveReport> {
        let waiting = watch.hinting(Some(HINT), io::sink());
        let animation = solver.threads(self.limits.threads.unwrap_or(1)).animate(board, self.steps.unwrap_or(STEPS))?;
        drop(waiting);
        watch.clear();
        file.despite_signals().write(|out| self.board.illustrator().animation(out, &animation))?;
        file.finish()?;
        let steps = plural(animation.frames.len() as u64, "step");
        remarks.say(match animation.is_whole {
            true => format!("animated the whole search, which has {steps}"),
            false => format!("animated the first {steps}: see --steps"),
        });
        Ok(animation.report)
    }

    fn remark(
        &self,
        board: &Board,
        solution: &Solution,
        report: &SolveReport,
        shows_first_columns: bool,
        remarks: Remarks,
    ) -> Result {
        if shows_first_columns {
            let number = |column: u32| (u64::from(column) + self.board.base() as u64).to_string();
            let first = solution.iter().take(6).map(number).collect::<Vec<_>>().join(" ");
            output::print(format!("{} queens: {first} ...\nUse -o FILE to save them all.\n", solution.n()))?;
        }
        if report.fallback {
            exit::say("fallback: the search lacked the time or the memory, so this is the constructed solution");
        }
        let time = in_words(report.elapsed.as_secs_f64());
        let threads = plural(report.threads as u64, "thread");
        let is_random =
            matches!(report.strategy, Strategy::Restarts | Strategy::Belief | Strategy::Local | Strategy::Genetic);
        // Without --seed, timing may decide a race of several threads, and its seed would then not repeat it.
        let repeats =
            self.seed.is_some() || report.threads == 1 || board.is_empty() && report.strategy == Strategy::Restarts;
        let seed = if is_random && repeats { format!(", seed {}", report.seed) } else { String::new() };
        remarks.say(format!("solved by {} and checked in {time} ({threads}{seed})", report.strategy));
        Ok(())
    }
}

fn say_stats(stats: &Stats) {
    let line = |name: &str, Effort { nodes, backtracks, restarts, .. }: &Effort| {
        format!("\n{name:10}{nodes:>14}{backtracks:>14}{restarts:>10}")
    };
    let racers: String = stats.racers.iter().map(|(name, effort)| line(name, effort)).collect();
    let heading = format!("{:10}{:>14}{:>14}{:>10}", "racer", "nodes", "backtracks", "restarts");
    exit::say(&format!("{heading}{racers}{}", line("in all", &stats.total)));
}
