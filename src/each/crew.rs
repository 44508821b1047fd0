//! Threads that work through numbered tasks while their owner does something else.
//!
//! [`Ordered`](crate::runtime::ordered::Ordered) cannot do this job. Its workers live for one call, and these have to
//! go on between the calls of an iterator. Its tasks also pass through one lock, which suits tasks of a millisecond,
//! while a small board takes a few microseconds.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam::channel::{Receiver, Sender, unbounded};

use crate::runtime::control::CancelToken;
use crate::runtime::monitor::{Monitor, Role};
use crate::runtime::pool;
use crate::runtime::workers::lock;

/// The bytes of tasks that may be in hand for each thread, and those of results too.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// Results of fewer bytes are not worth a shared count.
const LIGHT: usize = 4 << 10;
/// Waking the owner costs more than a small board. So while there is plenty to do, it sleeps this long first.
const NAP: Duration = Duration::from_micros(500);
/// The room that an emptied tray keeps. Without a limit, each would in time have room for the results of all threads.
const TRAY_ROOM: usize = 1024;

/// Returns a result and its bytes.
pub(super) type Task<T, R> = Box<dyn Fn(T, u64) -> (R, usize) + Send + Sync>;

/// Each thread calls it once.
type MakeTask<T, R> = Box<dyn Fn() -> Task<T, R> + Send + Sync>;

type Channel<T> = (Sender<T>, Receiver<T>);

/// The results of one thread, which sends it to the owner when it ceases to be empty. In one queue for all results, the
/// threads would write to each other's cache lines.
type Tray<R> = Arc<Mutex<Vec<Done<R>>>>;

pub(super) struct Done<R> {
    pub(super) number: u64,
    result: thread::Result<R>,
    bytes: usize,
}

struct Shared<T, R> {
    make_task: MakeTask<T, R>,
    /// The bytes of the results that the owner has not released. No task is taken while they are too many. The first
    /// result in order has been taken before those, so it never waits for them.
    held: AtomicUsize,
    /// It grows with each thread that is started.
    most_held: AtomicUsize,
    room: Monitor<()>,
    /// Raised when the crew is dropped.
    flag: CancelToken,
}

impl<T, R> Shared<T, R> {
    fn run(&self, task: &Task<T, R>, input: T, number: u64) -> Done<R> {
        let result = panic::catch_unwind(AssertUnwindSafe(|| task(input, number)));
        let bytes = result.as_ref().ok().map(|&(_, bytes)| bytes).filter(|&bytes| bytes > LIGHT);
        bytes.inspect(|&bytes| _ = self.held.fetch_add(bytes, SeqCst));
        Done { number, result: result.map(|(result, _)| result), bytes: bytes.unwrap_or(0) }
    }

    fn work(&self, tasks: &Receiver<(T, u64)>, trays: &Sender<Tray<R>>) -> Option<()> {
        let has_room = || (self.held.load(SeqCst) <= self.most_held.load(SeqCst)).then_some(());
        let task = (self.make_task)();
        let tray = Tray::default();
        loop {
            has_room().or_else(|| self.room.wait(Role::Other, |()| has_room()))?;
            let (input, number) = tasks.recv().ok().filter(|_| !self.flag.is_cancelled())?;
            let done = self.run(&task, input, number);
            let was_empty = {
                let mut results = lock(&tray);
                results.push(done);
                results.len() == 1
            };
            if was_empty {
                trays.send(tray.clone()).ok()?;
            }
        }
    }
}

pub(super) struct Crew<T, R> {
    /// The most that may be started.
    pub(super) threads: usize,
    shared: Arc<Shared<T, R>>,
    own_task: Task<T, R>,
    tasks: Channel<(T, u64)>,
    trays: Channel<Tray<R>>,
    /// An empty list, to leave in a tray.
    spare: Vec<Done<R>>,
    started: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static, R: Send + 'static> Crew<T, R> {
    pub(super) fn new(make_task: MakeTask<T, R>, threads: usize, flag: CancelToken) -> Self {
        let own_task = make_task();
        let shared = Arc::new(Shared { make_task, held: 0.into(), most_held: 0.into(), room: Monitor::new(()), flag });
        Crew {
            threads,
            shared,
            own_task,
            tasks: unbounded(),
            trays: unbounded(),
            spare: Vec::new(),
            started: Vec::new(),
        }
    }

    /// On the calling thread.
    pub(super) fn run(&self, input: T, number: u64) -> Done<R> {
        self.shared.run(&self.own_task, input, number)
    }

    /// Queues a task behind so many others, and starts a thread if those could keep all busy. Where the system allows
    /// no thread at all, it does the task.
    pub(super) fn give(&mut self, input: T, number: u64, others: usize) -> Option<Done<R>> {
        if self.started.len() < self.threads.min(others + 1) {
            let shared = self.shared.clone();
            let tasks = self.tasks.1.clone();
            let trays = self.trays.0.clone();
            // All threads start before the work in hand has grown, so each must leave room for that of them all.
            let most_held = MOST_BYTES.saturating_mul(self.started.len() + 1);
            match pool::spawn(most_held.saturating_mul(2), move || _ = shared.work(&tasks, &trays)) {
                Ok(thread) => {
                    self.shared.room.change(|()| self.shared.most_held.store(most_held, SeqCst));
                    self.started.push(thread);
                }
                Err(_) => self.threads = self.started.len().max(1),
            }
        }
        if self.started.is_empty() {
            return Some(self.run(input, number));
        }
        // The crew itself holds the other end.
        let _ = self.tasks.0.send((input, number));
        None
    }

    /// Passes on the results that have come, and tells whether there was one within the time.
    pub(super) fn collect(&mut self, timeout: Duration, is_busy: bool, mut take: impl FnMut(Done<R>)) -> bool {
        let mut empty = |tray: Tray<R>| {
            std::mem::swap(&mut *lock(&tray), &mut self.spare);
            let count = self.spare.len();
            self.spare.drain(..).for_each(&mut take);
            self.spare.shrink_to(TRAY_ROOM);
            count
        };
        // Only the trays that wait now, since a thread sends its own again at once.
        let waiting = || self.trays.1.try_iter().take(self.trays.1.len());
        let mut count: usize = waiting().map(&mut empty).sum();
        if is_busy && count < 64 {
            thread::sleep(NAP.min(timeout));
            count += waiting().map(&mut empty).sum::<usize>();
        }
        count > 0 || self.trays.1.recv_timeout(timeout).map(empty).is_ok()
    }

    /// The result, or the panic of its task.
    pub(super) fn release(&self, done: Done<R>) -> R {
        if done.bytes > 0 {
            self.shared.room.change(|()| self.shared.held.fetch_sub(done.bytes, SeqCst));
        }
        done.result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl<T, R> Drop for Crew<T, R> {
    fn drop(&mut self) {
        self.shared.flag.cancel();
        self.shared.room.close();
        self.tasks = unbounded();
        self.started.drain(..).for_each(|thread| drop(thread.join()));
    }
}
