//! Times work on a number of threads, which either share one job or each have their own.

use std::io;
use std::time::{Duration, Instant};

use clap::Args;
use cpu_time::{ProcessTime, ThreadTime};
use n_queens::support::plural;
use n_queens::{Board, Counter, Kernel};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::hardware::{hardware_threads, pinning_order};
use crate::exit::{Exit, Result};
use crate::options::one_of;

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Runner {
    /// Keep each thread on one hardware thread, and use every core before any core's second thread (Linux)
    #[arg(long)]
    pub pin: bool,
    /// Which vector instructions count and list
    #[arg(long, default_value_t, value_parser = one_of(Kernel::ALL, Kernel::name), ignore_case = true)]
    kernel: Kernel,
}

/// A job returns the amount of work that it did. It gets its number of threads, or `None` to use the pool it is in.
pub type Job<'a> = &'a (dyn Fn(Option<usize>) -> Result<u128> + Sync);

#[derive(Clone, Copy)]
pub struct Run {
    pub threads: usize,
    pub seconds: f64,
    pub processor_seconds: f64,
    /// The work done in a second.
    pub rate: f64,
    /// The share of the time in which the threads had a processor. It is `None` for threads that share a job, since
    /// those also wait for each other.
    pub given: Option<f64>,
}

impl Runner {
    /// The kernel that runs. It is never `auto`, which could pick a GPU.
    pub fn kernel(self) -> Kernel {
        if self.kernel == Kernel::Auto { Kernel::fastest() } else { self.kernel }
    }

    /// Refuses at once what would fail on this many threads.
    pub fn check(self, threads: usize) -> Result {
        if self.kernel == Kernel::Gpu {
            return Err(Exit::refused(
                "this benchmark is of processors: time a GPU with `count --estimate --kernel gpu`",
            ));
        }
        let _fails_without_the_kernel = Counter::new().kernel(self.kernel).count(&Board::new(8)?)?;
        match pinning_order(&hardware_threads()).len() {
            0 if self.pin => Err(Exit::refused("--pin needs Linux, and its list of processors in /proc/cpuinfo")),
            allowed if self.pin && threads > allowed => {
                let allowed = plural(allowed, "hardware thread");
                Err(Exit::refused(format!("cannot pin {threads} threads, since the process may use only {allowed}")))
            }
            _ => Ok(()),
        }
    }

    /// Runs `job` on all the threads, again and again until the `least` time has passed.
    pub fn together(self, threads: usize, least: Duration, job: Job<'_>) -> Result<Run> {
        let time = |own_threads: Option<usize>| {
            let worked = ProcessTime::try_now()?;
            let run = repeat(least, || job(own_threads))?;
            let processor_seconds = worked.try_elapsed()?.as_secs_f64();
            Ok(Run { threads, processor_seconds, given: run.given.filter(|_| threads == 1), ..run })
        };
        if self.pin { self.pool(threads)?.install(|| time(None)) } else { time(Some(threads)) }
    }

    /// Lets each of the threads run a `job` of its own, again and again until the `least` time has passed.
    pub fn apart(self, threads: usize, least: Duration, job: Job<'_>) -> Result<Run> {
        let runs = self.pool(threads)?.broadcast(|_| repeat(least, || job(Some(1))));
        let runs = runs.into_iter().collect::<Result<Vec<Run>>>()?;
        Ok(Run {
            threads,
            seconds: runs.iter().map(|run| run.seconds).fold(0.0, f64::max),
            processor_seconds: runs.iter().map(|run| run.processor_seconds).sum(),
            rate: runs.iter().map(|run| run.rate).sum(),
            given: runs.iter().map(|run| Some(run.given? / threads as f64)).sum(),
        })
    }

    fn pool(self, threads: usize) -> Result<ThreadPool> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        #[cfg(target_os = "linux")]
        if self.pin {
            let order = pinning_order(&hardware_threads());
            let pinned = pool.broadcast(|thread| {
                let mut only = rustix::thread::CpuSet::new();
                order.get(thread.index()).into_iter().for_each(|&number| only.set(number));
                rustix::thread::sched_setaffinity(None, &only)
            });
            let refuse = |error| Exit::refused(format!("cannot pin a thread: {error}"));
            pinned.into_iter().try_for_each(|pinned| pinned.map_err(refuse))?;
        }
        Ok(pool)
    }
}

/// Its processor time is that of the calling thread.
fn repeat(least: Duration, job: impl Fn() -> Result<u128>) -> Result<Run> {
    let worked = ThreadTime::try_now()?;
    let start = Instant::now();
    let mut work = job()?;
    while start.elapsed() < least {
        work += job()?;
    }
    let seconds = start.elapsed().as_secs_f64();
    let processor_seconds = worked.try_elapsed()?.as_secs_f64();
    let given = Some(processor_seconds / seconds);
    Ok(Run { threads: 1, seconds, processor_seconds, rate: work as f64 / seconds, given })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::Mutex;
    use std::thread;

    use rustix::thread::sched_getaffinity;

    use super::*;

    #[test]
    fn each_pinned_thread_has_a_hardware_thread_to_itself() {
        let order = pinning_order(&hardware_threads());
        let seen = Mutex::new(Vec::new());
        let job = |_| {
            let own = sched_getaffinity(None).unwrap();
            seen.lock().unwrap().extend(order.iter().copied().filter(|&number| own.is_set(number)));
            Ok(1)
        };
        Runner { pin: true, ..Runner::default() }.apart(order.len(), Duration::ZERO, &job).unwrap();
        let [mut seen, mut order] = [seen.into_inner().unwrap(), order];
        seen.sort_unstable();
        order.sort_unstable();
        assert_eq!(seen, order);
    }

    #[test]
    fn a_thread_that_is_off_its_processor_shows() {
        let sleep = |_| {
            thread::sleep(Duration::from_millis(50));
            Ok(1)
        };
        assert!(Runner::default().apart(2, Duration::ZERO, &sleep).unwrap().given.unwrap() < 0.5);
    }
}
