//! The racers of one worker, and whose turn it is.
//!
//! They take turns by counted work, never by the clock, so a race is fair on one thread and repeats from its seed. The
//! method is stride scheduling. Each racer is due at a point on one scale, and the earliest goes next. Its turn moves
//! it along the scale by the work that it did, times its [`Rarity`].

use std::sync::Arc;

use super::bounded::root_for_race;
use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use super::setup::{Goal, OPENING, Setup};
use super::strategy::Strategy;
use super::table::{self, Entry, RacerRole, Rarity, Start};
use crate::error::ErrorKind;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::Axis;
use crate::search::domain::packed::packing::Packing;
use crate::search::effort::Effort;
use crate::search::puzzle::Puzzle;
use crate::search::tree::SLICE;

/// The points on the scale at which the middle of a race begins, and its late part: after about 0.3 and 3 seconds.
const PHASES: [u64; 2] = [600_000_000, 5_000_000_000];
/// A racer that is promising gets so many times its share.
const FAVOUR: u64 = 32;

pub(super) struct Team {
    pub(super) setup: Arc<Setup>,
    worker: usize,
    members: Vec<Member>,
    /// The work of them all.
    pub(super) spent: u64,
    /// What each has done, by its name, until somebody takes it.
    pub(super) efforts: Vec<(&'static str, Effort)>,
    /// After an exhausted search, where a proof is needed: how to walk that search again.
    pub(super) retrace: Option<Retrace>,
    /// What the latest turn took. The recorder of an animation is handed on from there to the next turn.
    pub(super) latest: Spent,
}

struct Member {
    entry: &'static Entry,
    /// From its first turn on.
    racer: Option<Box<dyn Racer>>,
    /// Whether the race can go on without it, if it lacks the memory.
    is_optional: bool,
    pace: Pace,
    /// Counting the open squares takes time, so a board counts as dense until the racer is first due.
    pace_if_sparse: Option<Pace>,
}

/// The point on the scale at which a racer is due, and its rarity in each phase of the race.
struct Pace {
    due: u64,
    rarity: [u64; 3],
}

impl Team {
    pub(super) fn new(setup: &Arc<Setup>, strategy: Strategy, worker: usize) -> Self {
        let puzzle = &setup.puzzle;
        let joins = |&(at, entry): &(usize, &'static Entry)| at == 0 || worker < entry.copies && (entry.enters)(setup);
        let entries = table::of(strategy).iter().copied().enumerate().filter(joins);

        let rarity_of: fn(&Rarity) -> [u64; 3] = match setup.goal {
            _ if strategy != Strategy::Race => |_| [1; 3],
            Goal::Refutation | Goal::EveryOfPrefix => |rarity| rarity.refuting,
            _ if !entries.clone().any(|(_, entry)| entry.role == RacerRole::Complete) => |rarity| rarity.large,
            _ if puzzle.free() > 100 || !fits_packed_search(puzzle) => |rarity| rarity.large,
            _ if puzzle.free() > 64 => |rarity| rarity.medium,
            _ => |rarity| rarity.small,
        };
        // Restarts run alone until they have done the work that an easy board takes. The rarer they are, the further
        // along the scale that point lies.
        let lead = rarity_of(&table::RACE[0].rarity)[0] * setup.opening();
        let lead_from_rarity = lead - setup.opening();
        let free = puzzle.free() as u64;
        let pace = |start: Start, rarity: Rarity| {
            let rarity = rarity_of(&rarity);
            let due = match start {
                Start::First => 0,
                Start::AtOnce => 1,
                // These start sooner, but after the first turn of restarts, which solves a large easy board.
                Start::AfterTightLines => lead_from_rarity + OPENING + 25 * free,
                // A sample takes some thousands of steps a row.
                Start::AfterSample => lead + free * free.min(4000),
                Start::AfterListing => lead.saturating_add(free * free),
                Start::AfterFit => lead.saturating_add((free * free).saturating_mul(300 * rarity[0])),
            };
            Pace { due, rarity }
        };
        let member = |(at, entry): (usize, &'static Entry)| Member {
            entry,
            racer: None,
            is_optional: at > 0 && entry.role != RacerRole::Complete,
            pace: pace(entry.start, entry.rarity),
            pace_if_sparse: entry.rarity_if_sparse.map(|rarity| pace(entry.start, rarity)),
        };
        let members = entries.map(member).collect();
        let setup = setup.clone();
        Team { setup, worker, members, spent: 0, efforts: Vec::new(), retrace: None, latest: Spent::default() }
    }

    /// Whether a racer with this role still runs.
    pub(super) fn has(&self, role: RacerRole) -> bool {
        self.members.iter().any(|member| member.entry.role == role)
    }

    pub(super) fn has_retired(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn keep_only(&mut self, stays: impl Fn(RacerRole) -> bool) {
        self.members.retain(|member| stays(member.entry.role));
    }

    /// Gives a turn to the racer that is due, and tells who that was. `None` once all have retired.
    pub(super) fn turn(
        &mut self,
        workers: &Workers,
        control: &Control,
    ) -> Result<Option<(Turn, &'static Entry)>, Halt> {
        let Some(at) = (0..self.members.len()).min_by_key(|&at| self.members[at].pace.due) else { return Ok(None) };
        let member = &mut self.members[at];
        let entry = member.entry;
        // An error here comes up again when the racer is made.
        if let Some(pace) = member.pace_if_sparse.take()
            && !matches!(root_for_race(&self.setup, control), Ok(Some(root)) if root.is_dense())
        {
            member.pace = pace;
            return Ok(Some((Turn::Undecided, entry)));
        }
        let spent = &mut self.latest;
        *spent = Spent { recorder: spent.recorder.take(), ..Spent::default() };
        spent.recorder().into_iter().for_each(|recorder| recorder.begin_turn(entry.name));
        let turn = member.turn(&self.setup, self.worker, spent, workers, control);
        spent.recorder.iter_mut().for_each(|recorder| recorder.end_turn(spent.effort));
        match self.efforts.iter_mut().find(|(name, _)| *name == entry.name) {
            Some((_, sum)) => *sum += spent.effort,
            None if member.racer.is_some() => self.efforts.push((entry.name, spent.effort)),
            None => {}
        }
        let turn = match turn {
            Err(Halt::Error(error)) if error.kind() == ErrorKind::Memory && member.is_optional => Turn::Retired,
            // A racer whose search no proof can follow leaves the verdict to the others.
            Ok(Turn::Refuted(Reason::Exhausted)) if self.setup.needs_proof() => {
                self.retrace = member.racer.as_ref().map_or(Ok(None), |racer| racer.retrace())?;
                self.retrace.as_ref().map_or(Turn::Retired, |_| Turn::Refuted(Reason::Exhausted))
            }
            turn => turn?,
        };
        self.spent += spent.work;
        let work = if matches!(turn, Turn::Waiting) { SLICE } else { spent.work.max(1) };
        let Pace { due, rarity } = &mut member.pace;
        let phase = PHASES.partition_point(|&start| start <= *due);
        let stride = work.saturating_mul(rarity[phase]).div_ceil(if spent.is_promising { FAVOUR } else { 1 });
        *due = due.saturating_add(stride);
        if matches!(turn, Turn::Retired) {
            self.members.remove(at);
        }
        Ok(Some((turn, entry)))
    }
}

impl Member {
    fn turn(
        &mut self,
        setup: &Setup,
        worker: usize,
        spent: &mut Spent,
        workers: &Workers,
        control: &Control,
    ) -> Result<Turn, Halt> {
        if self.racer.is_none() {
            self.racer = (self.entry.make)(setup, setup.rng(worker, self.entry.stream), control)?;
        }
        self.racer.as_mut().map_or(Ok(Turn::Retired), |racer| racer.turn(spent, workers, control))
    }
}

fn fits_packed_search(puzzle: &Puzzle) -> bool {
    let free = puzzle.free();
    free * free <= Packing::MOST_SQUARES || {
        let [rows, columns] =
            Axis::BOTH.map(|axis| Vec::from_iter((0..free as u32).map(|at| puzzle.free_line(axis, at))));
        let squares = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Axis::Rows.square(row, column)));
        squares.filter(|&square| puzzle.is_open(square)).nth(Packing::MOST_SQUARES).is_none()
    }
}
