//! Pages of output, made by all workers and delivered in order on the calling thread.
//!
//! The workers stop taking tasks while too much waits for delivery, so a slow reader holds them back.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::control::{Control, Halt};
use super::monitor::{Monitor, Role};
use super::workers::{Workers, lock};

/// What may wait for each thread: about what it makes in a time slice, so one that is held up does not stop the rest.
pub(crate) const MOST_BYTES: usize = 3 << 20;
/// What any page counts for.
const LEAST_BYTES: usize = 4 << 10;

/// The work on a series of tasks.
pub(crate) trait Pages: Sync {
    type Task;
    /// Pages are used again.
    type Page: Default + Send;
    /// What a worker keeps from one task to the next.
    type Tools;

    fn tools(&self) -> Self::Tools;
    /// Returns the memory that the page now holds.
    fn fill(
        &self,
        page: &mut Self::Page,
        task: Self::Task,
        tools: &mut Self::Tools,
        control: &Control,
    ) -> Result<usize, Halt>;
}

struct Shelf<P> {
    /// From page number `first` on, those that are ready, with their bytes.
    pages: VecDeque<Option<(P, usize)>>,
    first: usize,
    bytes: usize,
    /// From when the shelf is full until it is half empty.
    is_paused: bool,
    /// Known once the tasks have run out.
    total: Option<usize>,
    spare: Vec<P>,
}

enum Duty<P> {
    Deliver(P, usize),
    Fill(P),
    End,
}

impl<P: Default> Shelf<P> {
    fn duty(&mut self, role: Role) -> Option<Duty<P>> {
        if role == Role::Caller
            && let Some(Some((page, bytes))) = self.pages.pop_front_if(|page| page.is_some())
        {
            self.first += 1;
            return Some(Duty::Deliver(page, bytes));
        }
        match self.total {
            Some(total) => (role == Role::Other || total == self.first).then_some(Duty::End),
            None => (!self.is_paused).then(|| Duty::Fill(self.spare.pop().unwrap_or_default())),
        }
    }
}

type Deliver<'a, P> = &'a mut dyn FnMut(&P) -> Result<bool, Halt>;

/// Fills a page for each task that `next` gives, on up to `most` workers, until `deliver` returns false.
pub(crate) fn run<W: Pages>(
    work: &W,
    next: impl FnMut(&Control) -> Result<Option<W::Task>, Halt> + Send,
    deliver: Deliver<'_, W::Page>,
    most: usize,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let shelf = Shelf { pages: VecDeque::new(), first: 0, bytes: 0, is_paused: false, total: None, spare: Vec::new() };
    let (shelf, tasks) = (Monitor::new(shelf), Mutex::new((next, 0)));
    let most_bytes = MOST_BYTES * if most > 1 { most.min(workers.threads()) } else { 1 };

    let fill = |mut page: W::Page, tools: &mut W::Tools, control: &Control| {
        let mut held = lock(&tasks);
        let (task, number) = (held.0(control)?, held.1);
        held.1 += usize::from(task.is_some());
        drop(held);
        let Some(task) = task else {
            shelf.change(|shelf| shelf.total = Some(number));
            return Ok::<_, Halt>(());
        };
        let bytes = work.fill(&mut page, task, tools, control)?.max(LEAST_BYTES);
        shelf.change(|shelf| {
            let at = number - shelf.first;
            shelf.pages.resize_with(shelf.pages.len().max(at + 1), || None);
            (shelf.pages[at], shelf.bytes) = (Some((page, bytes)), shelf.bytes + bytes);
            shelf.is_paused |= shelf.bytes > most_bytes;
        });
        Ok(())
    };
    let put_back = |page: W::Page, bytes: usize| {
        let resumes = shelf.change(|shelf| {
            shelf.spare.push(page);
            shelf.bytes -= bytes;
            shelf.bytes <= most_bytes / 2 && std::mem::take(&mut shelf.is_paused)
        });
        if resumes {
            shelf.wake_all();
        }
    };
    let attend = |mut deliver: Option<Deliver<'_, W::Page>>, control: &Control| {
        let (role, mut tools) = (if deliver.is_some() { Role::Caller } else { Role::Other }, work.tools());
        shelf.attend(|| {
            while let Some(duty) = shelf.wait(role, |shelf| shelf.duty(role)) {
                match (duty, &mut deliver) {
                    (Duty::Fill(page), _) => {
                        control.check().map_err(Halt::from).and_then(|()| fill(page, &mut tools, control))?
                    }
                    (Duty::Deliver(page, bytes), Some(deliver)) => {
                        control.check()?;
                        if !deliver(&page)? {
                            shelf.close();
                            return Ok(Some(()));
                        }
                        put_back(page, bytes);
                    }
                    _ => break,
                }
            }
            Ok(None)
        })
    };
    workers.race_beside(most, control, |control| attend(Some(deliver), control), |_, control| attend(None, control))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Each page is its task's number, and claims a third of a thread's allowance.
    struct Numbers(AtomicUsize);

    impl Pages for Numbers {
        type Task = usize;
        type Page = usize;
        type Tools = ();

        fn tools(&self) {}

        fn fill(&self, page: &mut usize, task: usize, (): &mut (), _: &Control) -> Result<usize, Halt> {
            *page = task;
            self.0.fetch_add(1, SeqCst);
            Ok(MOST_BYTES / 3)
        }
    }

    #[test]
    fn a_slow_reader_gets_the_pages_in_order_and_holds_the_workers_back() {
        for threads in [1, 2, 7, 40] {
            let (numbers, mut tasks, mut delivered) = (Numbers(0.into()), 0.., 0);
            let deliver = &mut |&page: &usize| {
                std::thread::sleep(std::time::Duration::from_micros(100));
                assert!(page == delivered && numbers.0.load(SeqCst) <= delivered + 4 * threads + 1);
                delivered += 1;
                Ok(delivered < 1000)
            };
            let workers = Workers::new(Some(threads)).unwrap();
            run(&numbers, |_| Ok(tasks.next()), deliver, usize::MAX, &workers, &Control::default()).unwrap();
            assert_eq!(delivered, 1000);
        }
    }
}
