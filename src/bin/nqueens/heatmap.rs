//! `nqueens heatmap`.

use std::path::PathBuf;

use clap::Args;
use n_queens::format::HeatmapFormat;
use n_queens::sample::{Mapped, Uniformity};
use n_queens::support::{Maybe, parse_size, parse_whole, plural};
use n_queens::{HeatMapper, Stop};

use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result, WITHOUT_TOURS};
use crate::extension;
use crate::options::{LimitOptions, Remarks, in_words, one_of, percent};
use crate::output::Output;
use crate::signals::Signals;
use crate::watch::Watch;

#[derive(Args)]
pub struct Heatmap {
    /// The size of the board: up to 5,000
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// Draw K random solutions, even where an exact map is quick [default: for some seconds, where it is not]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    samples: Option<u64>,
    /// Seed the samples; the map then repeats on any number of threads [default: a new one]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to write the map [default: by the ending of -o, or table]
    #[arg(long, value_parser = one_of(HeatmapFormat::ALL, HeatmapFormat::name), ignore_case = true)]
    format: Option<HeatmapFormat>,
    /// Write to this file, which is replaced only by a whole result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

impl Heatmap {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        let format = extension::choose(self.format, self.output.as_deref(), HeatmapFormat::ALL);
        let mut output = Output::open(self.output.as_deref(), &signals)?;
        let watch = Watch::start(signals, "mapping", output.stake(), remarks)?;
        let report = HeatMapper::new()
            .maybe(self.samples, HeatMapper::samples)
            .maybe(self.seed, HeatMapper::seed)
            .limits(watch.limits(self.limits))
            .map(&board)?;
        watch.clear();

        let map = match (report.outcome, report.stopped) {
            (Mapped::NoSolution(reason), _) => return Err(Exit::negative(self.board.no_solution(&board, &reason))),
            (Mapped::Heatmap(map), None | Some(Stop::TimedOut | Stop::Cancelled)) => map,
            (_, Some(why @ Stop::OutOfBudget)) => {
                let advice = format!("No method draws samples near uniform on this board. {WITHOUT_TOURS}");
                return Err(Exit::stopped(why, &advice));
            }
            (_, Some(why)) => return Err(Exit::stopped(why, "")),
            (other, None) => return Err(exit::unknown(other).into()),
        };
        let illustrator = self.board.illustrator().style(output.style());
        let output_now = if report.stopped.is_some() { output.despite_signals() } else { &mut output };
        output_now.write(|out| illustrator.heatmap(out, &map, format))?;
        let error = format!("one standard error of a square's share is at most {}", percent(map.standard_error()));
        if let Some(why @ Stop::Cancelled) = report.stopped {
            return output.stop(why, &format!("The map has only the samples so far: {error}."), "");
        }
        output.finish()?;

        let time = in_words(report.elapsed.as_secs_f64());
        let Some(sampling) = map.sampling() else {
            remarks.say(format!("mapped {} exactly, in {time}", plural(map.total().unwrap_or(0), "solution")));
            return Ok(());
        };
        let how = if sampling.uniformity == Uniformity::Exact { "exactly" } else { "nearly" };
        let samples = plural(sampling.samples, &format!("{how} uniform sample"));
        match report.stopped {
            Some(_) => exit::say(&format!("the time ran out after {samples} (seed {}): {error}", sampling.seed)),
            None => remarks.say(format!("mapped {samples} in {time} (seed {}): {error}", sampling.seed)),
        }
        Ok(())
    }
}
