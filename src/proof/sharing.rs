//! The workers of a proof. Each takes tasks and turns them into text, and the calling thread also writes that text.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::model::Model;
use super::part::Part;
use super::walk::{Task, Walk};
use crate::runtime::control::{Control, Halt};
use crate::runtime::monitor::{Monitor, Role};
use crate::runtime::workers::Workers;
use crate::search::tree::Traceable;

/// No task is begun while more text than this waits for each thread.
const MOST_BYTES: usize = 1 << 20;

/// Makes a worker's own copy of a tree without a solution.
pub(crate) type Trees<'a> = &'a (dyn Fn(&Control) -> Result<Box<dyn Traceable>, Halt> + Sync);

#[derive(Default)]
struct Stock {
    /// The newest goes first, so few parts wait for their halves.
    tasks: Vec<Task>,
    /// A part comes after its halves.
    texts: VecDeque<Vec<u8>>,
    bytes: usize,
    has_last_text: bool,
}

enum Duty {
    Write(VecDeque<Vec<u8>>),
    Refute(Task),
    End,
}

struct Shared<'a> {
    stock: Monitor<Stock>,
    most_bytes: usize,
    model: &'a Model,
    trees: Trees<'a>,
    labels: AtomicU64,
}

pub(super) fn walk(
    out: &mut dyn Write,
    model: &Model,
    trees: Trees<'_>,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let stock = Monitor::new(Stock::default());
    let mut shared = Shared { stock, most_bytes: MOST_BYTES, model, trees, labels: AtomicU64::new(0) };
    // A short proof ends with its first task, and starts no thread.
    shared.refute(&mut None, Task::root(), control)?;
    let threads = if shared.stock.change(|stock| stock.has_last_text) { 1 } else { workers.threads() };
    shared.most_bytes *= threads;
    let own = |control: &Control| shared.work(Some(out), control);
    workers.race_beside(threads, control, own, |_, control| shared.work(None, control)).map(drop)
}

impl<'a> Shared<'a> {
    fn work(&'a self, mut out: Option<&mut dyn Write>, control: &Control) -> Result<Option<()>, Halt> {
        let (role, mut walk) = (if out.is_some() { Role::Caller } else { Role::Other }, None);
        self.stock.attend(|| {
            while let Some(duty) = self.stock.wait(role, |stock| self.duty(stock, role)) {
                control.check()?;
                match (duty, &mut out) {
                    (Duty::Refute(task), _) => self.refute(&mut walk, task, control)?,
                    (Duty::Write(texts), Some(out)) => texts.iter().try_for_each(|text| out.write_all(text))?,
                    _ => self.stock.close(),
                }
            }
            Ok(None)
        })
    }

    fn duty(&self, stock: &mut Stock, role: Role) -> Option<Duty> {
        match role {
            Role::Caller if stock.bytes > 0 => {
                stock.bytes = 0;
                Some(Duty::Write(std::mem::take(&mut stock.texts)))
            }
            Role::Caller if stock.has_last_text => Some(Duty::End),
            _ if stock.bytes > self.most_bytes => None,
            _ => stock.tasks.pop().map(Duty::Refute),
        }
    }

    fn refute(&'a self, walk: &mut Option<Walk<'a>>, task: Task, control: &Control) -> Result<(), Halt> {
        let walk = match walk {
            Some(walk) => walk,
            None => walk.insert(Walk::new((self.trees)(control)?, self.model, &self.labels)),
        };
        let offer = |task| self.stock.change(|stock| stock.tasks.push(task));
        let mut finished: Option<Part> = Some(walk.refute(task, offer, control)?);
        while let Some(part) = finished {
            let text = part.text();
            self.stock.change(|stock| {
                (stock.bytes, stock.has_last_text) = (stock.bytes + text.len(), part.whole.is_none());
                stock.texts.push_back(text);
            });
            finished = part.whole.and_then(Arc::into_inner);
        }
        Ok(())
    }
}
