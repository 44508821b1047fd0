//! The threads of one call. They start when work first asks for them, and end with the call.
//!
//! The calling thread is always worker 0, and no worker waits for one that has not started. So a call makes
//! progress even inside a rayon pool whose other threads are busy.

use std::sync::{Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use crossbeam::utils::Backoff;
use rayon::{Scope, ThreadBuilder, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::control::{CancelToken, Control, Halt};
use super::memory;
use crate::error::{Error, Result};

/// The most threads that a call accepts.
pub const MAX_THREADS: usize = 4096;

/// The standard library's size for a thread's stack.
const STACK: usize = 2 << 20;

pub(crate) struct Workers {
    /// Filled on demand: asking the system takes longer than solving a small board.
    threads: OnceLock<usize>,
    uses_callers_pool: bool,
    pool: OnceLock<Result<Pool, String>>,
}

/// Dropping a rayon pool only tells its threads to end. Dropping this then waits for them.
struct Pool {
    rayon: ThreadPool,
    _threads: Joined,
}

struct Joined(Vec<JoinHandle<()>>);

impl Pool {
    fn start(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let mut started = Joined(Vec::new());
        let spawn = |worker: ThreadBuilder| {
            // A thread whose stack takes the last of the address space would abort at its first allocation.
            memory::probe(STACK as u64).map_err(|_| io::ErrorKind::OutOfMemory)?;
            thread::Builder::new().spawn(|| worker.run()).map(|thread| started.0.push(thread))
        };
        let rayon = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(spawn).build()?;
        Ok(Pool { rayon, _threads: started })
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        // A panic in the work has reached the caller through its scope.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Workers {
    pub(crate) fn new(threads: Option<usize>) -> Result<Self> {
        if let Some(threads) = threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
            return Err(Error::Argument(format!("the threads must be from 1 to {MAX_THREADS}, not {threads}")));
        }
        let uses_callers_pool = threads.is_none() && rayon::current_thread_index().is_some();
        let known = threads.or_else(|| uses_callers_pool.then(rayon::current_num_threads));
        Ok(Workers { threads: known.map(OnceLock::from).unwrap_or_default(), uses_callers_pool, pool: OnceLock::new() })
    }

    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(cores)
    }

    /// As many of these as there are cores for.
    pub(crate) fn within_cores(&self) -> Self {
        Workers { threads: self.threads().min(cores()).into(), pool: OnceLock::new(), ..*self }
    }

    /// The threads to report: 1 where none were set and the work never asked for more.
    pub(crate) fn threads_so_far(&self) -> usize {
        self.threads.get().copied().unwrap_or(1)
    }

    /// Runs `work` on up to `most` workers, each with its number. The first answer, halt or panic raises a flag that
    /// stops the others, and is what the caller gets. `None` means that every worker ran out of work.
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
        let first = Mutex::new(None);
        let report = |result: Result<Option<T>, Halt>| {
            if let Some(result) = result.transpose() {
                lock(&first).get_or_insert(result);
                flag.cancel();
            }
        };
        let run = &|worker: usize| {
            let _raised_by_a_panic = PanicAlarm(&flag);
            report(work(worker, &control));
        };
        self.scope(|scope| {
            (1..workers).for_each(|worker| scope.spawn(move |_| run(worker)));
            let _raised_by_a_panic = PanicAlarm(&flag);
            report(own(&control));
        })?;
        lock(&first).take().transpose()
    }

    /// Gives each of `tasks` to one worker, in order, and stops at the first halt.
    pub(crate) fn share<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        control: &Control,
        work: impl Fn(T, &Control) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let (most, tasks) = (tasks.len(), Mutex::new(tasks));
        let draw = || lock(&tasks).next();
        self.race(most, control, |_, control| {
            while let Some(task) = draw() {
                control.check()?;
                work(task, control)?;
            }
            Ok(None::<()>)
        })?;
        Ok(())
    }

    fn scope<'scope>(&self, body: impl FnOnce(&Scope<'scope>)) -> io::Result<()> {
        // An iterator can leave the pool that made it. There, rayon would start its global pool.
        if self.uses_callers_pool && rayon::current_thread_index().is_some() {
            rayon::in_place_scope(body);
            return Ok(());
        }
        let threads = self.threads();
        let start = || Pool::start(threads - 1).map_err(|error| format!("cannot start {threads} threads: {error}"));
        let pool = self.pool.get_or_init(start).as_ref().map_err(|message| io::Error::other(message.clone()))?;
        pool.rayon.in_place_scope(body);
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

/// Waits for another worker: first by spinning, then in ever longer sleeps, so that idle workers leave the cores to
/// the busy ones however many they are.
#[derive(Default)]
pub(crate) struct Idle {
    spins: Backoff,
    sleep: Duration,
}

impl Idle {
    pub(crate) fn wait(&mut self) {
        if self.spins.is_completed() {
            self.sleep = (self.sleep * 3 / 2).clamp(Duration::from_micros(50), Duration::from_millis(40));
            thread::sleep(self.sleep);
        } else {
            self.spins.snooze();
        }
    }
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
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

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
        assert!(workers.pool.get().is_none());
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
        let (workers, all_started) = (Workers::new(Some(4)).unwrap(), Barrier::new(4));
        let work = |worker, _: &Control| {
            all_started.wait();
            (worker > 0).then(|| END.with(|_| ()));
            Ok(None::<()>)
        };
        workers.race(4, &Control::default(), work).unwrap();
        drop(workers);
        assert_eq!(ENDED.load(SeqCst), 3);
    }

    /// No other test of this crate may start the global pool either.
    #[test]
    fn an_iterator_that_leaves_its_pool_does_not_start_the_global_one() {
        let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        assert_eq!(pool.install(|| crate::solutions(13)).unwrap().count(), 73_712);
        assert!(ThreadPoolBuilder::new().build_global().is_ok());
    }
}
