//! A small rayon pool whose threads have ended once it is dropped.

use std::thread::JoinHandle;
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::memory;

/// The standard library's size for a thread's stack.
const STACK: usize = 2 << 20;

/// Dropping a rayon pool only tells its threads to end. Dropping this then waits for them.
pub(super) struct Pool {
    pub(super) rayon: ThreadPool,
    _threads: Joined,
}

struct Joined(Vec<JoinHandle<()>>);

/// Starts a thread, if the address space has `room` bytes to spare beside its stack.
pub(crate) fn spawn(room: usize, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    // A thread whose stack takes the last of the address space would abort at its first allocation.
    memory::probe(room.saturating_add(STACK) as u64).map_err(|_| io::ErrorKind::OutOfMemory)?;
    thread::Builder::new().spawn(work)
}

impl Pool {
    pub(super) fn start(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let mut started = Joined(Vec::new());
        let spawn = |worker: ThreadBuilder| spawn(0, || worker.run()).map(|thread| started.0.push(thread));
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
