//! The survey: pilot tours, which tune the plan of a board and measure its noise. They enter no result.
//!
//! A pilot makes rounds of tours, each twice as long as the last. From each round it learns the mean contribution at
//! every stage, which sets the thresholds for splitting and pruning. If quick tours are noisy, a second pilot tries
//! thorough ones beside them. All of that goes by counted work, so it is the same on any number of threads.

use super::moments::Moments;
use super::streams::{Purpose, stream};
use super::tours::plan::{OVERPOPULATION, Plan, Tuning};
use super::tours::tour::TourRunner;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::runtime::{memory, ordered};
use crate::search::puzzle::Puzzle;

/// The work of a batch of tours, which one thread makes: about a millisecond.
pub(super) const BATCH: f64 = 1e6;
/// Thorough tours are tried if quick ones have a higher variance than this, after so many tours.
const LOW_VARIANCE: f64 = 6.0;
const TOURS_TO_JUDGE: u64 = 256;
/// The pilot that is nearer to a trusted variance gets so many times the work of the other.
const FAVOUR: u64 = 4;
/// Without a deadline, a survey gives up once it has had so much work, about a minute, and so many tours.
const MOST_WORK: u64 = 20_000_000_000;
const MOST_TOURS: u64 = 8000;
/// From the first of so many parts of that budget on, it also gives up if the whole budget is not going to bring so
/// many hits.
const PARTS: u64 = 20;
const FEWEST_HITS: u64 = 100;

pub(super) struct Pilot {
    pub(super) plan: Plan,
    /// Its latest round, which was made with the plan as it is.
    pub(super) latest: Moments,
    /// The sums of that round, for [`Plan::learn`].
    contributions: Vec<f64>,
    /// All its rounds.
    pub(super) all: Moments,
}

impl Pilot {
    pub(super) fn new(puzzle: &Puzzle, tuning: Tuning, workers: &Workers, control: &Control) -> Result<Self, Halt> {
        let plan = Plan::new(puzzle, tuning, control)?;
        memory::require(plan.bytes() * workers.threads() as u64)?;
        Ok(Pilot { plan, latest: Moments::default(), contributions: Vec::new(), all: Moments::default() })
    }

    /// The logarithm of the count, by the latest round.
    pub(super) fn logarithm(&self) -> f64 {
        self.plan.unit + self.latest.mean().ln()
    }

    /// The work of an estimate whose standard error is as large as itself (the work-normalised variance).
    pub(super) fn cost(&self) -> f64 {
        self.latest.variance() * self.latest.work_a_tour()
    }

    /// The tours of a batch.
    pub(super) fn batch(&self) -> u64 {
        ((BATCH / self.latest.work_a_tour()) as u64).max(1)
    }

    /// Makes a round of tours, whose random numbers come from the seed and from its `number`.
    pub(super) fn round(&mut self, seed: u64, number: u64, workers: &Workers, control: &Control) -> Result<(), Halt> {
        let tours = (2 * self.latest.tours).max(2);
        let size = 1 << self.batch().min(tours).ilog2();
        self.plan.learn(self.contributions.drain(..).map(|contribution| contribution / self.latest.tours as f64));
        // A plan that has learned little can be far off, and one tour could then take longer than all later rounds.
        self.plan.overpopulation = OVERPOPULATION.min(tours as f64);
        let plan = &self.plan;
        let fill = |runner: &mut Option<TourRunner>, batch, page: &mut (Moments, Vec<f64>), control: &Control| {
            let runner = runner.get_or_insert_with(|| TourRunner::new(plan));
            page.0 = Moments::of_tours(size, runner, plan, stream(seed, Purpose::Pilot(number), batch), control)?;
            page.1 = runner.contributions.iter_mut().map(std::mem::take).collect();
            Ok(0)
        };
        let mut round = Moments::default();
        let add = |(moments, contributions): &(Moments, Vec<f64>)| {
            round += *moments;
            self.contributions.resize(contributions.len(), 0.0);
            self.contributions.iter_mut().zip(contributions).for_each(|(sum, contribution)| *sum += contribution);
            Ok(true)
        };
        let mut batches = 0..tours / size;
        ordered::pages(&mut |_| Ok(batches.next()), fill, add, (tours / size) as usize, workers, control)?;
        self.latest = round;
        self.all += round;
        Ok(())
    }
}

pub(super) struct Survey<'a> {
    puzzle: &'a Puzzle,
    seed: u64,
    /// The pilot of quick tours, and perhaps that of thorough ones.
    pilots: Vec<Pilot>,
    rounds: u64,
}

impl<'a> Survey<'a> {
    /// The board has a free row, and its given queens do not clash.
    pub(super) fn new(puzzle: &'a Puzzle, seed: u64, workers: &Workers, control: &Control) -> Result<Self, Halt> {
        let quick = Pilot::new(puzzle, Tuning::quick(puzzle.free()), workers, control)?;
        Ok(Survey { puzzle, seed, pilots: vec![quick], rounds: 0 })
    }

    /// Gives a round to the pilot that is behind its share of the work.
    pub(super) fn advance(&mut self, workers: &Workers, control: &Control) -> Result<(), Halt> {
        self.rounds += 1;
        // The work that a pilot needs before its noise can be trusted is in proportion to this.
        let need = |pilot: &Pilot| pilot.latest.doubt() * pilot.latest.work as f64;
        let least = self.pilots.iter().map(need).fold(f64::INFINITY, f64::min);
        let due = |pilot: &&mut Pilot| pilot.all.work * if need(pilot) > least { FAVOUR } else { 1 };
        if let Some(behind) = self.pilots.iter_mut().min_by_key(due) {
            behind.round(self.seed, self.rounds, workers, control)?;
        }
        if let [Pilot { latest, .. }] = &self.pilots[..]
            && latest.tours >= TOURS_TO_JUDGE
            && (latest.hits == 0 || latest.variance() > LOW_VARIANCE)
        {
            self.pilots.push(Pilot::new(self.puzzle, Tuning::THOROUGH, workers, control)?);
        }
        Ok(())
    }

    /// The place of the cheapest pilot whose latest round `suffices`, once every other has had its share of the work.
    pub(super) fn best(&self, suffices: impl Fn(&Moments) -> bool) -> Option<usize> {
        let sufficient = self.pilots.iter().enumerate().filter(|(_, pilot)| suffices(&pilot.latest));
        let (at, best) = sufficient.min_by(|a, b| a.1.cost().total_cmp(&b.1.cost()))?;
        self.pilots.iter().all(|other| 2 * FAVOUR * other.all.work >= best.all.work).then_some(at)
    }

    pub(super) fn take(mut self, at: usize) -> Pilot {
        self.pilots[at].plan.overpopulation = OVERPOPULATION;
        self.pilots.swap_remove(at)
    }

    /// Whether no pilot is going to suffice within the budget. A deadline replaces that.
    pub(super) fn is_hopeless(&self, control: &Control) -> bool {
        let all = self.all();
        let spent = (all.work as f64 / MOST_WORK as f64).min(all.tours as f64 / MOST_TOURS as f64);
        let has_few_hits = spent * PARTS as f64 > 1.0 && (all.hits as f64) < spent * FEWEST_HITS as f64;
        is_spent(&all, control) || control.deadline.is_none() && has_few_hits
    }

    /// A rough logarithm of the count, which is usually too low if it is wrong. It is minus infinity without a hit.
    pub(super) fn logarithm(&self) -> f64 {
        self.pilots.iter().map(Pilot::logarithm).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Only the numbers of tours, hits and work mean anything.
    pub(super) fn all(&self) -> Moments {
        let mut all = Moments::default();
        self.pilots.iter().for_each(|pilot| all += pilot.all);
        all
    }
}

/// Whether these tours have used up the budget of a call that cannot get its result.
pub(super) fn is_spent(tours: &Moments, control: &Control) -> bool {
    control.deadline.is_none() && tours.work > MOST_WORK && tours.tours > MOST_TOURS
}
