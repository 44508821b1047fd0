//! What is kept of many tours: enough to tell their mean, its error, and whether that error can be trusted.

use std::ops::AddAssign;

use rand::rngs::Xoshiro256PlusPlus;

use super::tours::plan::Plan;
use super::tours::tour::TourRunner;
use crate::runtime::control::{Control, Stop};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moments {
    pub(super) tours: u64,
    /// The tours that have reached a solution.
    pub(super) hits: u64,
    pub(super) work: u64,
    /// This and the fields below are about the tours' estimates.
    pub(super) sum: f64,
    pub(super) largest: f64,
    squares: f64,
    fourth_powers: f64,
}

impl Moments {
    /// Makes so many tours.
    pub(super) fn of_tours(
        tours: u64,
        runner: &mut TourRunner,
        plan: &Plan,
        mut rng: Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Self, Stop> {
        let work_before = runner.work;
        let mut moments = Moments::default();
        for _ in 0..tours {
            moments += Moments::of_one(runner.tour(plan, f64::INFINITY, &mut rng, control)?.estimate);
        }
        Ok(Moments { work: runner.work - work_before, ..moments })
    }

    pub(super) fn of_one(estimate: f64) -> Self {
        Moments {
            tours: 1,
            hits: u64::from(estimate > 0.0),
            work: 0,
            sum: estimate,
            largest: estimate,
            squares: estimate.powi(2),
            fourth_powers: estimate.powi(4),
        }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.tours as f64
    }

    pub(super) fn work_a_tour(&self) -> f64 {
        self.work as f64 / self.tours as f64
    }

    /// The variance of one tour, over the square of the mean. There have been two tours or more, and a hit.
    pub(super) fn variance(&self) -> f64 {
        let tours = self.tours as f64;
        (self.squares * tours / self.sum.powi(2) - 1.0).max(0.0) * tours / (tours - 1.0)
    }

    /// One standard error of the mean, as a share of it.
    pub(super) fn error(&self) -> f64 {
        (self.variance() / self.tours as f64).sqrt()
    }

    /// Roughly the relative variance of the variance (VOV). It is 1 / K if K tours make up most of the variance. If it
    /// does not fall as tours are added, they have a heavy tail, and larger ones are probably still to come.
    pub(super) fn doubt(&self) -> f64 {
        let doubt = self.fourth_powers / self.squares.powi(2);
        if doubt.is_finite() { doubt } else { 1.0 }
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.tours += other.tours;
        self.hits += other.hits;
        self.work += other.work;
        self.sum += other.sum;
        self.largest = self.largest.max(other.largest);
        self.squares += other.squares;
        self.fourth_powers += other.fourth_powers;
    }
}
