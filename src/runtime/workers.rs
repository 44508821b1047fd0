//! The threads of one call. They start when work first asks for them, and end with the call.
//!
//! The calling thread is always worker 0, and no worker waits for one that has not started. So a call makes
//! progress even inside a rayon pool whose other threads are busy.
//!
//! Workers start as a tree. Each one that finds the work unfinished starts a few more, in a small pool of its own. So
//! many start quickly, a short job starts few, and no idle thread has more than a few others to steal from.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::{io, thread};

use crossbeam::queue::ArrayQueue;

use super::control::{CancelToken, Control, Halt};
use super::pool::Pool;
use crate::error::{Error, Result};

/// The most threads that a call accepts.
pub const MAX_THREADS: usize = 4096;

/// The workers that one worker starts.
const GROUP: usize = 4;

pub(crate) struct Workers {
    /// Filled on demand: asking the system takes longer than solving a small board.
    threads: OnceLock<usize>,
    uses_callers_pool: bool,
    /// By the worker that starts them.
    pools: OnceLock<Vec<OnceLock<Result<Pool, String>>>>,
}

type Work<'a, T> = dyn Fn(usize, &Control) -> Result<Option<T>, Halt> + Sync + 'a;

/// One race, as all its workers see it.
struct Race<'a, T> {
    workers: usize,
    control: Control,
    flag: CancelToken,
    work: &'a Work<'a, T>,
    first: Mutex<Option<Result<T, Halt>>>,
    /// Whether a worker has returned. Another would then find nothing to do.
    is_ending: AtomicBool,
}

impl<T> Race<'_, T> {
    fn run(&self, work: impl FnOnce(&Control) -> Result<Option<T>, Halt>) {
        let _raised_by_a_panic = PanicAlarm(&self.flag);
        let result = work(&self.control);
        self.is_ending.store(true, SeqCst);
        if let Some(result) = result.transpose() {
            lock(&self.first).get_or_insert(result);
            self.flag.cancel();
        }
    }
}

impl Workers {
    pub(crate) fn new(threads: Option<usize>) -> Result<Self> {
        if let Some(threads) = threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
            return Err(Error::argument(format!("the threads must be from 1 to {MAX_THREADS}, not {threads}")));
        }
        let uses_callers_pool = threads.is_none() && rayon::current_thread_index().is_some();
        let known = threads.or_else(|| uses_callers_pool.then(rayon::current_num_threads));
        Ok(Workers {
            threads: known.map(OnceLock::from).unwrap_or_default(),
            uses_callers_pool,
            pools: OnceLock::new(),
        })
    }

    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(cores)
    }

    /// As many of these as there are cores for.
    pub(crate) fn within_cores(&self) -> Self {
        Workers { threads: self.threads().min(cores()).into(), pools: OnceLock::new(), ..*self }
    }

    /// The threads to report: 1 where none were set and the work never asked for more.
    pub(crate) fn threads_so_far(&self) -> usize {
        self.threads.get().copied().unwrap_or(1)
    }

    /// Runs `work` on up to `most` workers, each with its number. The first answer, halt or panic raises a flag that
    /// stops the others, and is what the caller gets. `None` means that the work ran out: once a worker returns
    /// that, no more are started.
    pub(crate) fn race<T: Send>(
        &self,
        most: usize,
        control: &Control,
        work: impl Fn(usize, &Control) -> Result<Option<T>, Halt> + Sync,
    ) -> Result<Option<T>, Halt> {
        self.race_beside(most, control, |control| work(0, control), &work)
    }

    /// A [`race`](Self::race) in which worker 0 runs `own`, which can use what must stay on the calling thread.
    pub(crate) fn race_beside<T: Send>(
        &self,
        most: usize,
        control: &Control,
        own: impl FnOnce(&Control) -> Result<Option<T>, Halt>,
        work: impl Fn(usize, &Control) -> Result<Option<T>, Halt> + Sync,
    ) -> Result<Option<T>, Halt> {
        let workers = if most > 1 { most.min(self.threads()) } else { 1 };
        if workers == 1 {
            return own(control);
        }
        let flag = CancelToken::new();
        let control = Control { flag: Some(flag.clone()), ..control.clone() };
        let race = &Race { workers, control, flag, work: &work, first: Mutex::new(None), is_ending: false.into() };
        // An iterator can leave the pool that made it. There, rayon would start its global pool.
        if self.uses_callers_pool && rayon::current_thread_index().is_some() {
            rayon::in_place_scope(|scope| {
                (1..workers).for_each(|worker| scope.spawn(move |_| race.run(|control| (race.work)(worker, control))));
                race.run(own);
            });
        } else {
            self.lead(0, race, own);
        }
        lock(&race.first).take().transpose()
    }

    /// Starts the group of worker `leader`, and runs its `own` work.
    fn lead<T: Send>(&self, leader: usize, race: &Race<'_, T>, own: impl FnOnce(&Control) -> Result<Option<T>, Halt>) {
        let first = GROUP * leader + 1;
        let threads = self.threads();
        if first >= race.workers {
            return race.run(own);
        }
        let pools = self.pools.get_or_init(|| (0..threads.div_ceil(GROUP)).map(|_| OnceLock::new()).collect());
        let refusal = |error| format!("cannot start {threads} threads: {error}");
        match pools[leader].get_or_init(|| Pool::start(GROUP.min(threads - first)).map_err(refusal)) {
            Ok(pool) => pool.rayon.in_place_scope(|scope| {
                (first..race.workers.min(first + GROUP))
                    .for_each(|worker| scope.spawn(move |_| self.join(worker, race)));
                race.run(own);
            }),
            Err(message) => race.run(|_| Err(io::Error::other(message.clone()).into())),
        }
    }

    fn join<T: Send>(&self, worker: usize, race: &Race<'_, T>) {
        if !race.is_ending.load(SeqCst) {
            let own: &dyn Fn(&Control) -> _ = &|control| (race.work)(worker, control);
            self.lead(worker, race, own);
        }
    }

    /// Gives each of `tasks` to one worker, in order, and stops at the first halt.
    pub(crate) fn share<T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = T>,
        control: &Control,
        work: impl Fn(T, &Control) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        // Behind a lock, one worker that lost its core would hold up all the others.
        let most = tasks.len();
        let queue = ArrayQueue::new(tasks.len().max(1));
        tasks.for_each(|task| drop(queue.push(task)));
        self.race(most, control, |_, control| {
            while let Some(task) = queue.pop() {
                control.check()?;
                work(task, control)?;
            }
            Ok(None::<()>)
        })?;
        Ok(())
    }
}

/// The cores that the process may use.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Locks `mutex` even after a worker's panic, which reaches the caller by its own way.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

struct PanicAlarm<'a>(&'a CancelToken);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;
    use std::time::Duration;

    use rayon::ThreadPoolBuilder;

    use super::*;

    #[test]
    #[should_panic(expected = "a racer fell")]
    fn a_panic_stops_the_other_workers_and_reaches_the_caller() {
        let _ = Workers::new(Some(3)).unwrap().race::<()>(3, &Control::default(), |worker, control| {
            assert_ne!(worker, 2, "a racer fell");
            loop {
                control.check()?;
            }
        });
    }

    #[test]
    fn a_single_task_starts_no_thread() {
        let workers = Workers::new(Some(8)).unwrap();
        workers.share(0..1, &Control::default(), |_, _| Ok(())).unwrap();
        assert!(workers.pools.get().is_none());
    }

    #[test]
    fn no_thread_outlives_the_workers() {
        static ENDED: AtomicUsize = AtomicUsize::new(0);
        struct SlowEnd;
        impl Drop for SlowEnd {
            fn drop(&mut self) {
                thread::sleep(Duration::from_millis(100));
                ENDED.fetch_add(1, SeqCst);
            }
        }
        thread_local!(static END: SlowEnd = const { SlowEnd });
        let workers = Workers::new(Some(30)).unwrap();
        let all_started = Barrier::new(30);
        let work = |worker, _: &Control| {
            all_started.wait();
            (worker > 0).then(|| END.with(|_| ()));
            Ok(None::<()>)
        };
        workers.race(30, &Control::default(), work).unwrap();
        drop(workers);
        assert_eq!(ENDED.load(SeqCst), 29);
    }

    /// No other test of this crate may start the global pool either.
    #[test]
    fn an_iterator_that_leaves_its_pool_does_not_start_the_global_one() {
        let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        assert_eq!(pool.install(|| crate::solutions(13)).unwrap().count(), 73_712);
        assert!(ThreadPoolBuilder::new().build_global().is_ok());
    }
}
