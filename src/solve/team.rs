//! The racers of one worker. They take turns by counted work, never by the clock, so a race is fair on one thread and
//! repeats from its seed.
//!
//! Each entrant is due at a point on one scale, and the earliest goes next. A turn moves it on by its work times its
//! stride, so an entrant with a stride of 16 gets a sixteenth of the work of one with 1.

use super::racer::{Racer, Retrace, Spent, Turn};
use super::reason::Reason;
use super::strategy::Strategy;
use crate::error::Error;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::effort::Effort;
use crate::search::tree::SLICE;

/// The points on the scale at which entrants change their strides: after about 0.3 and 3 seconds.
const PHASES: [u64; 2] = [600_000_000, 5_000_000_000];

/// Makes a racer when its first turn comes, or finds that it does not suit the board.
pub(super) type Maker = Box<dyn FnOnce(&Control) -> Result<Option<Box<dyn Racer>>, Halt> + Send>;

enum State {
    Unmade(Maker),
    Running(Box<dyn Racer>),
    Retired,
}

pub(super) struct Entrant {
    /// Who gets the credit for its answer.
    pub(super) strategy: Strategy,
    /// Under which its effort is reported.
    name: &'static str,
    /// Whether the race can go on without it, if it lacks the memory.
    is_optional: bool,
    state: State,
    due: u64,
    strides: [u64; 3],
}

impl Entrant {
    pub(super) fn new(strategy: Strategy, make: Maker) -> Self {
        let (name, state) = (strategy.name(), State::Unmade(make));
        Entrant { strategy, name, is_optional: false, state, due: 0, strides: [1; 3] }
    }

    pub(super) fn named(self, name: &'static str) -> Self {
        Entrant { name, ..self }
    }

    /// Has its first turn this much further along the scale.
    pub(super) fn delayed(self, by: u64) -> Self {
        Entrant { due: self.due.saturating_add(by), ..self }
    }

    pub(super) fn strides(self, strides: [u64; 3]) -> Self {
        Entrant { strides, ..self }
    }

    pub(super) fn optional(self) -> Self {
        Entrant { is_optional: true, ..self }
    }

    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn, Halt> {
        self.state = match std::mem::replace(&mut self.state, State::Retired) {
            State::Unmade(make) => make(control)?.map_or(State::Retired, State::Running),
            state => state,
        };
        match &mut self.state {
            State::Running(racer) => racer.turn(spent, workers, control),
            _ => Ok(Turn::Retired),
        }
    }
}

pub(super) struct Team {
    pub(super) entrants: Vec<Entrant>,
    /// The work of them all.
    pub(super) spent: u64,
    /// What each has done, until somebody takes it.
    pub(super) efforts: Vec<(&'static str, Effort)>,
    /// Whether an exhausted search counts only if a proof can retrace it. Any other then retires.
    pub(super) needs_proof: bool,
    pub(super) retrace: Option<Retrace>,
}

impl Team {
    pub(super) fn new(entrants: Vec<Entrant>) -> Self {
        Team { entrants, spent: 0, efforts: Vec::new(), needs_proof: false, retrace: None }
    }

    pub(super) fn has(&self, strategy: Strategy) -> bool {
        self.entrants.iter().any(|entrant| entrant.strategy == strategy)
    }

    pub(super) fn keep_only(&mut self, strategy: Strategy) {
        self.entrants.retain(|entrant| entrant.strategy == strategy);
    }

    /// The turn of the entrant that is due, and its strategy. Only a team without entrants retires.
    pub(super) fn turn(&mut self, workers: &Workers, control: &Control) -> Result<(Turn, Strategy), Halt> {
        let Some(at) = (0..self.entrants.len()).min_by_key(|&at| self.entrants[at].due) else {
            return Ok((Turn::Retired, Strategy::Race));
        };
        let (entrant, mut spent) = (&mut self.entrants[at], Spent::default());
        let turn = entrant.turn(&mut spent, workers, control);
        let Spent { work, effort } = spent;
        match self.efforts.iter_mut().find(|(name, _)| *name == entrant.name) {
            Some((_, sum)) => *sum += effort,
            None if matches!(entrant.state, State::Running(_)) => self.efforts.push((entrant.name, effort)),
            None => {}
        }
        let turn = match turn {
            Err(Halt::Error(Error::Memory { .. })) if entrant.is_optional => Turn::Retired,
            Ok(Turn::Refuted(Reason::Exhausted)) if self.needs_proof => {
                self.retrace = if let State::Running(racer) = &entrant.state { racer.retrace()? } else { None };
                self.retrace.as_ref().map_or(Turn::Retired, |_| Turn::Refuted(Reason::Exhausted))
            }
            turn => turn?,
        };
        self.spent += work;
        let work = if matches!(turn, Turn::Waiting) { SLICE } else { work.max(1) };
        let stride = entrant.strides[PHASES.partition_point(|&start| start <= entrant.due)];
        entrant.due = entrant.due.saturating_add(work.saturating_mul(stride));
        if matches!(turn, Turn::Retired) {
            return Ok((Turn::Undecided, self.entrants.remove(at).strategy));
        }
        Ok((turn, entrant.strategy))
    }
}
