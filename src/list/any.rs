//! Listing in the order in which the race finds the solutions.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::enumerator::{Enumerator, Listing};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::lock;
use crate::solve::{Every, Reason};

/// The lock only lets an iterator be shared among threads, as racers cannot be.
pub(super) struct AnyOrder(pub(super) Mutex<Every>);

impl Enumerator for AnyOrder {
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt> {
        let mut every = lock(&self.0);
        let mut run = Vec::new();
        let mut image = Vec::new();
        // No share of the work is known.
        let control = control.without_progress();
        for columns in every.advance(&listing.workers, &control)? {
            if listing.is_wanted(&columns, &mut image) {
                memory::reserve(&mut run, columns.len())?;
                run.extend_from_slice(&columns);
            }
        }
        ready.push_back(run);
        Ok(every.end.is_none())
    }

    fn reason(&self) -> Option<Reason> {
        lock(&self.0).end.clone()
    }
}
