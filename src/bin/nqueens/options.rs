//! Options that several subcommands share, and the parsers of their values.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, available_parallelism};
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use n_queens::Stop;
use n_queens::support::{MAX_THREADS, parse_whole};

use crate::exit::{self, Exit};

/// Reading gets this long whatever the timeout, so that `--timeout 0` still reports on a small board.
const LEAST_TO_READ: Duration = Duration::from_millis(100);

#[derive(Args, Clone, Copy)]
pub struct Remarks {
    /// Print no progress and no remarks; errors, warnings and reasons for giving up remain
    #[arg(short, long, global = true, display_order = 900)]
    pub quiet: bool,
}

impl Remarks {
    pub fn say(self, remark: impl Display) {
        if !self.quiet {
            exit::say(&remark.to_string());
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct LimitOptions {
    /// Threads to use [default: the cores that the process may use]
    #[arg(long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Give up after this long: seconds, or with a unit, as in 200ms or 2h
    #[arg(long, value_name = "DURATION", value_parser = duration, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

impl LimitOptions {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    /// Runs `read` within the timeout, and leaves what remains of it for the work that follows.
    pub fn while_reading<T: Send + 'static>(
        &mut self,
        read: impl FnOnce() -> exit::Result<T> + Send + 'static,
    ) -> exit::Result<T> {
        let Some(timeout) = self.timeout else { return read() };
        // A read from a silent pipe cannot be cancelled, so it gets a thread that the process can leave behind.
        let start = Instant::now();
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(read()).is_ok())?;
        let result = receiver.recv_timeout(timeout.max(LEAST_TO_READ));
        self.timeout = Some(timeout.saturating_sub(start.elapsed()));
        result.unwrap_or_else(|why| match why {
            RecvTimeoutError::Timeout => Err(Exit::stopped(Stop::TimedOut, "The input was still being read.")),
            RecvTimeoutError::Disconnected => Err(exit::internal("the reader stopped without a result").into()),
        })
    }
}

/// The cores that the process may use.
pub fn cores() -> usize {
    available_parallelism().map_or(1, usize::from)
}

/// A parser for one of the library's named choices, which the help and the completions then list.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + FromStr<Err = n_queens::Error>,
{
    let value = |&choice: &T| {
        let means_it = |spelling: &&str| spelling.parse().is_ok_and(|other| name(other) == name(choice));
        PossibleValue::new(name(choice)).aliases(["colors", "colors-1", "colors-2", "cnf"].into_iter().filter(means_it))
    };
    PossibleValuesParser::new(all.iter().map(value)).try_map(|name| name.parse())
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = parse_whole(text).ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("the threads must be a whole number from 1 to {MAX_THREADS}"))
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or_else(|| "write seconds, such as 10 or 0.5, or a time with its unit, such as 200ms or 2h".into())
}

/// A duration, or a time as Slurm writes it: `H:MM:SS` or `D-HH:MM:SS`.
pub fn time_limit(text: &str) -> Result<Duration, String> {
    let (days, clock) = text.split_once('-').unwrap_or(("0", text));
    let limit = match clock.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes, seconds] => duration(&format!("{days}d {hours}h {minutes}m {seconds}s")),
        _ => duration(text),
    };
    let advice = || "write a time above 0 with its unit, such as 90m or 4h, or as H:MM:SS or D-HH:MM:SS".into();
    limit.ok().filter(|limit| !limit.is_zero()).ok_or_else(advice)
}

/// A share for people to read. It is never rounded to 0% or to 100%.
pub fn percent(fraction: f64) -> String {
    match 100.0 * fraction {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        small @ ..1.0 => format!("{small:.*}%", (1.0 - small.log10().floor()) as usize),
        share => format!("{:.1}%", share.min(99.9)),
    }
}

/// Processor seconds as hours, with three digits.
pub fn core_hours(seconds: f64) -> String {
    let hours = seconds / 3600.0;
    format!("{hours:.*}", (2.0 - hours.log10().floor()).clamp(0.0, 6.0) as usize)
}

/// A time for people to read.
pub fn in_words(seconds: f64) -> String {
    let units = [
        (365.25 * 86_400.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "s"),
        (1e-3, "ms"),
    ];
    let (size, unit) = units
        .into_iter()
        .find(|&(size, _)| seconds >= if size > 1.0 { 2.0 * size } else { size })
        .unwrap_or((1e-6, "µs"));
    format!("{:.*} {unit}", usize::from(seconds / size < 100.0), seconds / size)
}
