//! The workers of a proof. Each takes tasks and turns them into text, which the calling thread writes.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::definitions;
use super::model::Model;
use super::walk::{Task, Walk};
use crate::board::Diagonal;
use crate::runtime::control::{Control, Halt};
use crate::runtime::ordered::Ordered;
use crate::runtime::workers::Workers;
use crate::search::tree::{Count, Traceable};

/// No task is begun while more text than this waits for each thread.
const MOST_BYTES: usize = 1 << 20;

/// Makes a worker's own copy of a tree without a solution.
pub(super) type Trees<'a> = &'a (dyn Fn(&Control) -> Result<Box<dyn Traceable>, Halt> + Sync);

/// `counted` has the diagonals that the counts of the trees are of, if they have any.
pub(super) fn walk(
    out: &mut dyn Write,
    model: &Model,
    trees: Trees<'_>,
    counted: &[Vec<Diagonal>; 2],
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let ordered = Ordered::new(MOST_BYTES);
    let labels = AtomicU64::new(0);
    let refute = |walk: &mut Option<_>, task: Task, control: &Control| {
        let walk = match walk {
            Some(walk) => walk,
            None => walk.insert(Walk::new(trees(control)?, model, &labels)),
        };
        let mut finished = Some(walk.refute(task, |task| ordered.offer(task), control)?);
        // The texts are written in the order in which they are finished, so a part comes after its halves.
        while let Some(part) = finished {
            let text = part.text();
            let counts: Vec<Count> = part.variables().filter_map(|variable| model.count_of(variable)).collect();
            ordered.put(ordered.reserve(), text.len(), (counts, text));
            finished = part.whole.and_then(Arc::into_inner);
        }
        Ok(())
    };
    // A short proof ends with its first task, and starts no thread.
    refute(&mut None, Task::default(), control)?;
    let threads = if ordered.has_tasks() { workers.threads() } else { 1 };
    // A search asks about few of all the counts that there are, so each is defined when it first comes up.
    let mut defined = HashSet::new();
    let mut write = |(counts, text): (Vec<Count>, Vec<u8>)| {
        for count in counts.into_iter().filter(|&count| defined.insert(count)) {
            out.write_all(definitions::of_count(model, counted, count).as_bytes())?;
        }
        Ok(out.write_all(&text).map(|()| true)?)
    };
    ordered.run(refute, &mut write, threads, workers, control)
}
