//! Options that several subcommands share, and the parsers of their values.

use std::fmt::Display;
use std::str::FromStr;
use std::thread::available_parallelism;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use n_queens::MAX_THREADS;

#[derive(Args, Clone, Copy)]
pub struct Remarks {
    /// Print no progress and no remarks; errors, warnings and reasons for giving up remain
    #[arg(short, long, global = true, display_order = 900)]
    pub quiet: bool,
}

impl Remarks {
    pub fn say(self, remark: impl Display) {
        if !self.quiet {
            crate::exit::say(&remark.to_string());
        }
    }
}

#[derive(Args)]
pub struct Limits {
    /// Threads to use [default: the cores that the process may use]
    #[arg(long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Give up after this long: seconds, or with a unit, as in 200ms or 2h
    #[arg(long, value_name = "DURATION", value_parser = duration, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl Limits {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from))
    }

    /// The library takes a time too long for the clock as no limit.
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::MAX)
    }
}

/// One of the library's named choices, which help and completions then list.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + FromStr<Err = n_queens::Error>,
{
    let value = |&choice: &T| {
        let means_it = |spelling: &&str| spelling.parse().is_ok_and(|other| name(other) == name(choice));
        PossibleValue::new(name(choice)).aliases(["colors", "colors-1"].into_iter().filter(means_it))
    };
    PossibleValuesParser::new(all.iter().map(value)).try_map(|name| name.parse())
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.trim().parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("the threads must be a whole number from 1 to {MAX_THREADS}"))
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or_else(|| "write seconds, such as 10 or 0.5, or a time with its unit, such as 200ms or 2h".into())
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

pub fn plural(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
