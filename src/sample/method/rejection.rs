//! Nearly uniform samples from tours, by rejection.
//!
//! A tour lays the solutions that it finds end to end, each as long as its weight, and every solution has the same
//! length on average. So a random mark below a ceiling hits each solution with the same chance, but for the tours that
//! reach past the ceiling. The share of all length that lies past it bounds the total variation distance from uniform.

use std::ops::AddAssign;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::runtime::control::{Control, Stop};
use crate::sample::moments::Moments;
use crate::sample::pilot::Pilot;
use crate::sample::tours::tour::TourRunner;

/// A pilot's round sets the ceiling once its longest tour has no more than this share of its length.
const LONGEST_SHARE: f64 = 0.01;
/// The ceiling is this many times that tour.
const HEADROOM: f64 = 2.0;
/// Sampling gives up if more than this share of all length so far lies past the ceiling.
const MOST_EXCESS: f64 = 0.02;

pub(crate) struct TourRejection {
    pilot: Pilot,
    pub(crate) ceiling: f64,
}

/// The length of some tours, and how much of it lay past the ceiling.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lengths {
    whole: f64,
    excess: f64,
}

impl AddAssign for Lengths {
    fn add_assign(&mut self, other: Self) {
        self.whole += other.whole;
        self.excess += other.excess;
    }
}

impl TourRejection {
    pub(crate) fn can_start(round: &Moments) -> bool {
        round.hits > 0 && round.largest <= LONGEST_SHARE * round.sum
    }

    pub(crate) fn new(pilot: Pilot) -> Self {
        TourRejection { ceiling: HEADROOM * pilot.latest.largest, pilot }
    }

    pub(super) fn work_a_sample(&self) -> f64 {
        self.pilot.latest.work_a_tour() * self.ceiling / self.pilot.latest.mean()
    }

    /// Whether the samples are still nearly uniform, after tours of these `lengths`.
    pub(super) fn holds(&self, lengths: Lengths) -> bool {
        lengths.excess <= MOST_EXCESS * (self.pilot.latest.sum + lengths.whole)
    }

    /// Adds its tours to `lengths`.
    pub(super) fn draw(
        &self,
        runner: &mut Option<TourRunner>,
        lengths: &mut Lengths,
        rng: &mut Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Vec<u32>, Stop> {
        let plan = &self.pilot.plan;
        let runner = runner.get_or_insert_with(|| TourRunner::new(plan));
        loop {
            let tour = runner.tour(plan, self.ceiling * rng.random::<f64>(), rng, control)?;
            *lengths += Lengths { whole: tour.estimate, excess: (tour.estimate - self.ceiling).max(0.0) };
            if let Some(columns) = tour.marked {
                return Ok(columns);
            }
        }
    }
}
