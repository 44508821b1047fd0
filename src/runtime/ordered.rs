//! Tasks for all workers, whose results reach one consumer in order. Lists and proofs are written this way.
//!
//! A task may offer further tasks. For each of its results, it first reserves a place in the order, and later puts the
//! result there. The calling thread hands the results to the consumer, and works on tasks when none is ready.
//!
//! The workers take no task while too many bytes wait for the consumer, so a slow reader holds them back
//! (backpressure).

use crossbeam::queue::SegQueue;

use super::control::{Control, Halt};
use super::monitor::{Monitor, Role};
use super::shelf::Shelf;
use super::workers::Workers;

/// The bytes of undelivered output that [`pages`] allows for each thread: about what it makes in a time slice, so that
/// a thread that is held up does not stop the rest.
pub(crate) const MOST_BYTES: usize = 3 << 20;
/// What even an empty result counts for.
const LEAST_BYTES: usize = 4 << 10;

pub(crate) struct Ordered<Task, T> {
    state: Monitor<State<Task, T>>,
}

struct State<Task, T> {
    /// The newest goes first.
    tasks: Vec<Task>,
    /// The tasks that workers have taken, and not finished.
    running: usize,
    results: Shelf<T>,
    most_bytes: usize,
    /// From when the results have too many bytes until they have half as many.
    is_paused: bool,
}

enum Duty<Task, T> {
    /// The flag is true if taking this result has ended a pause.
    Deliver(T, bool),
    Work(Task),
    End,
}

/// Takes the next result, and tells whether it wants more.
type Consumer<'a, T> = &'a mut dyn FnMut(T) -> Result<bool, Halt>;

impl<Task, T> State<Task, T> {
    fn duty(&mut self, role: Role) -> Option<Duty<Task, T>> {
        if role == Role::Caller
            && let Some(result) = self.results.take()
        {
            let resumes = self.results.bytes <= self.most_bytes / 2 && std::mem::take(&mut self.is_paused);
            return Some(Duty::Deliver(result, resumes));
        }
        if self.tasks.is_empty() && self.running == 0 {
            return Some(Duty::End);
        }
        let task = self.tasks.pop_if(|_| !self.is_paused)?;
        self.running += 1;
        Some(Duty::Work(task))
    }
}

impl<Task: Send, T: Send> Ordered<Task, T> {
    /// So many bytes of results may wait for each thread.
    pub(crate) fn new(most_bytes: usize) -> Self {
        let state = State { tasks: Vec::new(), running: 0, results: Shelf::new(), most_bytes, is_paused: false };
        Ordered { state: Monitor::new(state) }
    }

    pub(crate) fn offer(&self, task: Task) {
        self.state.change(|state| state.tasks.push(task));
    }

    pub(crate) fn has_tasks(&self) -> bool {
        self.state.change(|state| !state.tasks.is_empty())
    }

    /// The number of the next place in the order. The task that reserves it has to fill it.
    pub(crate) fn reserve(&self) -> u64 {
        self.state.change(|state| state.results.reserve(LEAST_BYTES))
    }

    pub(crate) fn put(&self, number: u64, bytes: usize, result: T) {
        self.state.change(|state| {
            state.results.put(number, bytes, result);
            state.is_paused |= state.results.bytes > state.most_bytes;
        });
    }

    /// Does all tasks on so many `threads`, or stops when the consumer wants no more. `work` also gets its worker's
    /// tools, which it makes at the first task, and finds again at the next.
    pub(crate) fn run<Tools>(
        &self,
        work: impl Fn(&mut Option<Tools>, Task, &Control) -> Result<(), Halt> + Sync,
        consumer: Consumer<'_, T>,
        threads: usize,
        workers: &Workers,
        control: &Control,
    ) -> Result<(), Halt> {
        self.state.change(|state| state.most_bytes *= threads);
        let serve = |mut consumer: Option<Consumer<'_, T>>, control: &Control| {
            let role = if consumer.is_some() { Role::Caller } else { Role::Other };
            let mut tools = None;
            while let Some(duty) = self.state.wait(role, |state| state.duty(role)) {
                match (duty, &mut consumer) {
                    (Duty::Work(task), _) => {
                        control.check()?;
                        work(&mut tools, task, control)?;
                        self.state.change(|state| state.running -= 1);
                    }
                    (Duty::Deliver(result, resumes), Some(consumer)) => {
                        control.check()?;
                        if resumes {
                            self.state.wake_all();
                        }
                        if !consumer(result)? {
                            self.state.close();
                            return Ok(Some(()));
                        }
                    }
                    _ => break,
                }
            }
            Ok(None)
        };
        let own = |control: &Control| self.state.attend(|| serve(Some(consumer), control));
        workers.race_beside(threads, control, own, |_, control| self.state.attend(|| serve(None, control))).map(drop)
    }
}

/// The common case: `next` gives one item after another, and each becomes one page of output, on up to `most` workers.
///
/// `fill` gets a page that may have been used before, and returns the memory that it now holds.
pub(crate) fn pages<Item, Page: Default + Send, Tools>(
    next: &mut (dyn FnMut(&Control) -> Result<Option<Item>, Halt> + Send),
    fill: impl Fn(&mut Option<Tools>, Item, &mut Page, &Control) -> Result<usize, Halt> + Sync,
    mut consumer: impl FnMut(&Page) -> Result<bool, Halt>,
    most: usize,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    // The one task is `next` itself. A worker draws an item from it, and at once offers it to the others again.
    let ordered = Ordered::new(MOST_BYTES);
    ordered.offer(next);
    let spare_pages = SegQueue::new();
    let mut deliver = |page: Page| consumer(&page).inspect(|_| spare_pages.push(page));
    ordered.run(
        |tools, next, control| {
            let Some(item) = next(control)? else { return Ok(()) };
            let place = ordered.reserve();
            ordered.offer(next);
            let mut page = spare_pages.pop().unwrap_or_default();
            ordered.put(place, fill(tools, item, &mut page, control)?, page);
            Ok(())
        },
        &mut deliver,
        if most > 1 { most.min(workers.threads()) } else { 1 },
        workers,
        control,
    )
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_slow_reader_gets_the_results_in_order_and_holds_the_workers_back() {
        // In the first case the tasks run out, and in the second the reader stops.
        for (threads, tasks) in [1, 2, 7, 40].into_iter().flat_map(|threads| [(threads, 500), (threads, usize::MAX)]) {
            let mut numbers = 0..tasks;
            let made = AtomicUsize::new(0);
            let fill = |_: &mut Option<()>, number: usize, page: &mut usize, _: &Control| {
                *page = number;
                made.fetch_add(1, SeqCst);
                Ok(MOST_BYTES / 3)
            };
            let mut delivered = 0;
            let read = |&page: &usize| {
                std::thread::sleep(std::time::Duration::from_micros(100));
                assert!(page == delivered && made.load(SeqCst) <= delivered + 4 * threads + 2);
                delivered += 1;
                Ok(delivered < 600)
            };
            let workers = Workers::new(Some(threads)).unwrap();
            pages(&mut |_| Ok(numbers.next()), fill, read, usize::MAX, &workers, &Control::default()).unwrap();
            assert_eq!(delivered, tasks.min(600));
        }
    }
}
