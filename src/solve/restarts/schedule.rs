//! Hands out tasks so that no two which run together touch the same word of the diagonals.
//!
//! What a task does depends on the earlier ones that touched its words. So tasks start strictly in one order, and the
//! result is the same on any number of threads. That order comes from a rehearsal, in which a task that meets a running
//! one is set aside until that ends. Tasks that are near in it then seldom have to wait for each other.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use crate::search::axes::Slope;

/// Tasks that may be set aside for each worker of the rehearsal. More would stray too far from the order.
const MOST_ASIDE: usize = 16;
/// Words are reserved by cells, of which a task takes about this many in each direction.
const CELLS_A_TASK: usize = 8;

/// The words of the rising and of the falling diagonals that a task touches.
pub(super) type Footprint = [Range<usize>; 2];

pub(super) struct Schedule<T> {
    waiting: VecDeque<(Footprint, T)>,
    /// For each worker: what its task touches, and the tasks that wait for that.
    running: Vec<Option<Footprint>>,
    aside: Vec<Vec<(Footprint, T)>>,
    all_aside: usize,
    /// No task starts while so many are aside. With 1, none overtakes another.
    most_aside: usize,
    /// A cell has 2 to this power of words.
    shift: u32,
    /// The worker that has each cell.
    owners: [Vec<Option<u16>>; 2],
}

impl<T> Schedule<T> {
    /// A schedule for `workers`, in an order that suits up to `most_workers`, and does not depend on how many there are.
    pub(super) fn new(words: usize, [workers, most_workers]: [usize; 2], tasks: VecDeque<(Footprint, T)>) -> Self {
        let mut order = VecDeque::with_capacity(tasks.len());
        let mut rehearsal = Schedule::of(words, most_workers, MOST_ASIDE * most_workers, tasks);
        for worker in (0..most_workers).cycle() {
            match rehearsal.next(worker) {
                Some(Some(task)) => order.extend(rehearsal.running[worker].clone().zip(Some(task))),
                Some(None) => break,
                None => {}
            }
        }
        Schedule::of(words, workers, 1, order)
    }

    fn of(words: usize, workers: usize, most_aside: usize, waiting: VecDeque<(Footprint, T)>) -> Self {
        let shift = waiting.front().map_or(0, |([rising, _], _)| (rising.len() / CELLS_A_TASK).max(1).ilog2());
        let aside = (0..workers).map(|_| Vec::new()).collect();
        let owners = [(); 2].map(|()| vec![None; (words >> shift) + 1]);
        Schedule { waiting, running: vec![None; workers], aside, all_aside: 0, most_aside, shift, owners }
    }

    /// Ends the worker's last task. `None` means that it has to wait, and `Some(None)` that no task is left.
    pub(super) fn next(&mut self, worker: usize) -> Option<Option<T>> {
        if let Some(finished) = self.running[worker].take() {
            self.mark(&finished, None);
            self.all_aside -= self.aside[worker].len();
            self.aside[worker].drain(..).rev().for_each(|task| self.waiting.push_front(task));
        }
        while self.all_aside < self.most_aside
            && let Some((footprint, task)) = self.waiting.pop_front()
        {
            let Some(owner) = self.owner(&footprint) else {
                self.mark(&footprint, Some(worker as u16));
                self.running[worker] = Some(footprint);
                return Some(Some(task));
            };
            self.aside[usize::from(owner)].push((footprint, task));
            self.all_aside += 1;
        }
        (self.all_aside == 0).then_some(None)
    }

    fn cells(&self, words: &Range<usize>) -> RangeInclusive<usize> {
        words.start >> self.shift..=(words.end - 1) >> self.shift
    }

    fn owner(&self, footprint: &Footprint) -> Option<u16> {
        let owners = footprint.iter().zip(&self.owners).flat_map(|(words, owners)| &owners[self.cells(words)]);
        owners.flatten().next().copied()
    }

    fn mark(&mut self, footprint: &Footprint, owner: Option<u16>) {
        for (slope, words) in Slope::BOTH.into_iter().zip(footprint) {
            let cells = self.cells(words);
            self.owners[slope][cells].fill(owner);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_task_runs_once_in_one_order_and_never_beside_one_that_shares_a_word() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (workers, words) in [(1, 100), (2, 100), (7, 300), (40, 5000)] {
            let mut range = |()| [rng.random_range(0..words - 80)].map(|at| at..at + rng.random_range(1..80));
            let footprints: Vec<Footprint> = (0..2000).map(|_| [(); 2].map(&mut range).map(|[words]| words)).collect();
            let mut schedule = Schedule::new(words, [workers, 8], footprints.iter().cloned().zip(0..).collect());
            let mut alone = Schedule::new(words, [1, 8], footprints.iter().cloned().zip(0..).collect());
            let mut running = vec![None::<usize>; workers];
            let mut given = Vec::new();
            loop {
                let worker = rng.random_range(0..workers);
                let next = schedule.next(worker);
                running[worker] = None;
                match next {
                    Some(Some(task)) => {
                        for &other in running.iter().flatten() {
                            let mut sides = footprints[task].iter().zip(&footprints[other]);
                            assert!(sides.all(|(own, other)| own.end <= other.start || other.end <= own.start));
                        }
                        running[worker] = Some(task);
                        given.push(task);
                    }
                    Some(None) => break,
                    None => assert!(running.iter().any(Option::is_some), "nobody would wake this worker"),
                }
            }
            assert_eq!(given, Vec::from_iter(std::iter::from_fn(|| alone.next(0).unwrap())));
            given.sort_unstable();
            assert!(given.into_iter().eq(0..2000));
        }
    }
}
