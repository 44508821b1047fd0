//! Puts the units of a count in the order of work. A unit's place in that order is its *position*.
//!
//! Units with neighbouring numbers are alike, so the order scatters them, as Fibonacci hashing does. Position `p` is
//! unit `p * step` modulo the number of units, where `step` is about 0.618 of that number. Any range of positions is
//! then a fair sample of the whole count. Shards, progress and estimates all rely on that.

use std::ops::Range;
use std::sync::Arc;

use num_integer::gcd;

use super::supervisor::Supervisor;
use crate::board::Board;
use crate::count::method::colours::{Colours, Version, gpu};
use crate::count::method::engine::{Accelerator, Engine, Sums, UnitCounter};
use crate::count::method::turns::{TurnSearch, Turns};
use crate::count::method::{border::Border, join::Join, prefix::Prefix};
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::simd::{Backend, Kernel};

/// 0.618..., the inverse of the golden ratio, times 2^64. Frozen: the positions of every scheme depend on it.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15;

/// The units of one count, by position.
pub(crate) struct Units {
    engine: Option<Box<dyn Engine>>,
    turns: Option<Turns>,
    pub(crate) len: u64,
    step: u64,
    /// Whether the whole count is quicker than starting a thread.
    pub(crate) is_tiny: bool,
    pub(crate) gpu: Option<Arc<Supervisor>>,
}

/// Whether to count on a GPU.
#[derive(Clone, Copy)]
pub(crate) enum GpuWish {
    Never,
    /// On the best, if that is no software device, and faster than the processor.
    IfFaster,
    /// On the device with this number, or else on the best.
    Always(Option<usize>),
}

/// Refuses what no GPU can count.
pub(crate) fn check_for_gpu(board: &Board, scheme: Scheme) -> Result<(), Error> {
    match scheme {
        _ if !board.is_empty() => {
            Err(Error::argument("a GPU counts only boards without given queens or blocked squares"))
        }
        Scheme::Colours2 => Ok(()),
        _ => Err(Error::argument(format!("a GPU counts only by the scheme {}, and not by {scheme}", Scheme::Colours2))),
    }
}

impl Units {
    /// If `turns` names a search, the units also count the solutions that a half or a quarter turn leaves unchanged.
    pub(crate) fn new(
        puzzle: &Arc<Puzzle>,
        scheme: Scheme,
        turns: Option<TurnSearch>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Puzzle { ref board, backend, .. } = **puzzle;
        // Given queens that clash leave one empty unit.
        let engine: Option<Box<dyn Engine>> = match scheme {
            _ if board.clash().is_some() => None,
            Scheme::Join1 => Some(Box::new(Join::new(board, backend))),
            Scheme::Colours1 => Some(Box::new(Colours::new(board, Version::First, backend))),
            Scheme::Colours2 => Some(Box::new(Colours::new(board, Version::Second, backend))),
            Scheme::Border1 => Some(Box::new(Border::new(board, backend))),
            Scheme::Prefix1 => Some(Box::new(Prefix::new(puzzle.clone(), turns.is_some(), control)?)),
        };
        let len = engine.as_ref().map_or(1, |engine| engine.units());
        let turns = turns.filter(|_| engine.is_some() && scheme != Scheme::Prefix1);
        let turns = turns.and_then(|search| Turns::new(board, len, search));
        let golden = ((u128::from(len) * GOLDEN) >> 64) as u64;
        let step = (golden..).find(|&step| gcd(step, len) == 1).unwrap_or(1);
        Ok(Units { engine, turns, len, step, is_tiny: board.n() <= 10, gpu: None })
    }

    /// Hands its units to a GPU, after a trial on the first `positions`. The board and the scheme suit one.
    pub(crate) fn use_gpu(
        &mut self,
        board: &Board,
        wish: GpuWish,
        positions: Range<u64>,
        workers: &Workers,
        control: &Control,
    ) -> Result<(), Error> {
        let (number, is_optional) = match wish {
            // A count that is over before its start needs no device.
            _ if control.check().is_err() => return Ok(()),
            GpuWish::Always(number) => (number, false),
            GpuWish::IfFaster if gpu::find(None).is_ok_and(|device| !device.is_software) => (None, true),
            GpuWish::IfFaster | GpuWish::Never => return Ok(()),
        };
        self.try_out(gpu::open(board, number), is_optional, positions, workers, control)
    }

    pub(super) fn try_out(
        &mut self,
        gpu: Result<Box<dyn Accelerator>, Error>,
        is_optional: bool,
        positions: Range<u64>,
        workers: &Workers,
        control: &Control,
    ) -> Result<(), Error> {
        let Some(engine) = self.engine.as_deref() else { return Ok(()) };
        let tried = gpu.map_err(Halt::from).and_then(|gpu| {
            memory::require(self.bytes(workers.threads()))?;
            let supervisor = Supervisor::new(gpu, is_optional, workers.threads());
            let is_used = supervisor.trial(engine, positions.map(|position| self.unit(position)), workers, control)?;
            Ok(is_used.then_some(supervisor))
        });
        self.gpu = match tried {
            Ok(supervisor) => supervisor.map(Arc::new),
            Err(Halt::Error(error)) if !is_optional || error.kind() != ErrorKind::Gpu => return Err(error),
            // The count itself meets a stop next.
            Err(_) => None,
        };
        Ok(())
    }

    /// The kernel that reports name, if the processor runs this `backend`.
    pub(crate) fn kernel(&self, backend: Backend) -> Kernel {
        if self.gpu.is_some() { Kernel::Gpu } else { backend.kernel() }
    }

    fn unit(&self, position: u64) -> u64 {
        (u128::from(position) * u128::from(self.step) % u128::from(self.len)) as u64
    }

    pub(crate) fn batch(&self) -> u64 {
        self.engine.as_ref().map_or(1, |engine| engine.batch())
    }

    pub(crate) fn bytes(&self, threads: usize) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.bytes(threads))
    }

    /// A function for one worker, which counts the unit at a position.
    pub(crate) fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut counter = self.engine.as_ref().map(|engine| engine.counter(control)).transpose()?;
        Ok(Box::new(move |position, control| {
            let unit = self.unit(position);
            let mut sums = match (&mut counter, &self.gpu) {
                (Some(counter), Some(gpu)) => gpu.count(unit, counter, control)?,
                (Some(counter), None) => counter(unit, control)?,
                (None, _) => Sums::default(),
            };
            if let Some(turns) = &self.turns {
                sums += turns.count(unit, control)?;
            }
            Ok(sums)
        }))
    }
}
