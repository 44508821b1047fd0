//! A monitor: state that workers share under one lock, with condition variables on which they sleep until there is
//! something for them to do.
//!
//! A sleeping worker does not look at the deadline or at the token. But some worker is always awake. When that one
//! stops or panics, it closes the monitor, which wakes all the others.

use std::sync::{Condvar, Mutex, PoisonError};

use super::workers::lock;

/// Who waits. The calling thread can have duties that no other has, so it is woken apart from them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Caller,
    Other,
}

pub(crate) struct Monitor<T> {
    held: Mutex<Held<T>>,
    changed: [Condvar; 2],
}

struct Held<T> {
    state: T,
    is_closed: bool,
    asleep: [usize; 2],
}

impl<T> Monitor<T> {
    pub(crate) fn new(state: T) -> Self {
        Monitor { held: Mutex::new(Held { state, is_closed: false, asleep: [0; 2] }), changed: Default::default() }
    }

    /// Sleeps until `take` finds something; `None` if the monitor is closed first. Whoever finds something wakes the
    /// next, so one change can put any number of workers to work.
    pub(crate) fn wait<R>(&self, role: Role, mut take: impl FnMut(&mut T) -> Option<R>) -> Option<R> {
        let mut held = lock(&self.held);
        while !held.is_closed {
            if let Some(taken) = take(&mut held.state) {
                let asleep = held.asleep;
                drop(held);
                self.wake(Role::Other, asleep);
                return Some(taken);
            }
            held.asleep[role as usize] += 1;
            held = self.changed[role as usize].wait(held).unwrap_or_else(PoisonError::into_inner);
            held.asleep[role as usize] -= 1;
        }
        None
    }

    pub(crate) fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut held = lock(&self.held);
        let result = change(&mut held.state);
        let asleep = held.asleep;
        drop(held);
        [Role::Caller, Role::Other].into_iter().for_each(|role| self.wake(role, asleep));
        result
    }

    fn wake(&self, role: Role, asleep: [usize; 2]) {
        if asleep[role as usize] > 0 {
            self.changed[role as usize].notify_one();
        }
    }

    pub(crate) fn close(&self) {
        lock(&self.held).is_closed = true;
        self.wake_all();
    }

    /// After a change that has something for many.
    pub(crate) fn wake_all(&self) {
        self.changed.iter().for_each(Condvar::notify_all);
    }

    /// Runs one worker's part, and closes the monitor if that fails or panics.
    pub(crate) fn attend<R, E>(&self, work: impl FnOnce() -> Result<R, E>) -> Result<R, E> {
        let closer = Closer(self);
        work().inspect(|_| std::mem::forget(closer))
    }
}

struct Closer<'a, T>(&'a Monitor<T>);

impl<T> Drop for Closer<'_, T> {
    fn drop(&mut self) {
        self.0.close();
    }
}
