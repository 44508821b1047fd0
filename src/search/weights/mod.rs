//! The search for weights that refute a board: a Farkas certificate. [`Weighting`](crate::Weighting) says what the
//! weights must do, and gives an example.
//!
//! Such weights exist exactly when the linear relaxation is infeasible, that is, when not even fractions of queens can
//! give each required line one queen in all. So the search tries to find such fractions. Each square has a share of a
//! queen, and the lines take turns to scale their squares' shares (Sinkhorn scaling): a required line to hold exactly
//! one queen, and any other to hold at most one. A line's weight is the logarithm of all that it has scaled down by.
//!
//! If fractions fit, the weights settle. If not, they drift for ever, and the direction of that drift is the
//! refutation. Each round also repeats the last round's step, for as long as that helps (momentum with restarts). A
//! board on which fractions only just fail then takes about the square root of the rounds.
//!
//! All of this is floating point, and only proposes weights. The checker gives the verdict, in whole numbers.

pub(crate) mod pigeonhole;
mod segments;

use crate::board::Line;
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory::{self, Buffer};
use crate::search::open::{OpenSquares, ROW};
use crate::simd::{Backend, with_simd};

/// Rounds between two tests of the drift. A test costs about half a round.
const TEST_EVERY: u64 = 4;
/// Fractions fit once a round changes all the weights together by less than this.
const SETTLED: f64 = 1e-4;
/// The heaviest line of a proposal. Three such weights still fit 32 bits.
const HEAVIEST: f64 = (1 << 28) as f64;

pub(crate) enum Finding {
    Weights(Vec<(Line, i32)>),
    FractionsFit,
    Nothing,
}

pub(crate) struct Scaling {
    open: OpenSquares,
    backend: Backend,
    /// For each square, in the order of the segments.
    shares: Buffer<f64>,
    /// For each line: its weight, what that was a round ago, and what it was when the drift began.
    weights: Vec<f64>,
    previous: Vec<f64>,
    origin: Vec<f64>,
    /// For each line, a factor that its squares' shares still lack, and their sum.
    factors: Vec<f64>,
    sums: Vec<f64>,
    /// The sum of all shares and weights, which scaling only ever lowers.
    potential: f64,
    rounds: u64,
}

impl Scaling {
    pub(crate) fn new(open: OpenSquares, backend: Backend, control: &Control) -> Result<Self, Halt> {
        let mut shares = Buffer::zeroed(open.len)?;
        shares.chunks_mut(1 << 16).try_for_each(|part| control.check().map(|()| part.fill(1.0)))?;
        let zeros = || memory::collect((0..open.lines()).map(|_| 0.0));
        Ok(Scaling {
            shares,
            weights: zeros()?,
            previous: zeros()?,
            origin: zeros()?,
            factors: zeros()?,
            sums: zeros()?,
            potential: f64::INFINITY,
            rounds: 0,
            open,
            backend,
        })
    }

    /// The work of a round, in steps of very roughly a nanosecond.
    pub(crate) fn round_cost(&self) -> u64 {
        // Past the caches, the passes wait for memory.
        let a_square = if self.open.len > 1 << 20 { 6 } else { 2 };
        (a_square * self.open.len + 20 * self.open.segments.len() + 25 * self.open.lines()) as u64
    }

    pub(crate) fn round(&mut self, control: &Control) -> Result<Finding, Stop> {
        let change = self.scale(control)?;
        self.rounds += 1;
        let is_milestone = self.rounds.is_power_of_two();
        if !is_milestone && !self.rounds.is_multiple_of(TEST_EVERY) {
            return Ok(Finding::Nothing);
        }
        control.check()?;
        let drift: Vec<f64> = self.weights.iter().zip(&self.origin).map(|(now, before)| now - before).collect();
        let general = self.whole_numbers(&drift);
        // A few lines make a better reason than many weights, and may show sooner.
        let plain =
            if is_milestone || general.is_some() { pigeonhole::find(&self.open, &drift, control)? } else { None };
        if is_milestone {
            self.origin.copy_from_slice(&self.weights);
        }
        Ok(match plain.or(general) {
            Some(weights) => Finding::Weights(weights),
            None if change < SETTLED => Finding::FractionsFit,
            None => Finding::Nothing,
        })
    }

    /// One round. Returns by how much its scaling changed the weights.
    fn scale(&mut self, control: &Control) -> Result<f64, Stop> {
        let Scaling { open, shares, weights, previous, factors, sums, backend, .. } = self;
        let least = |line: usize| if open.is_required[line] { f64::NEG_INFINITY } else { 0.0 };
        for line in 0..open.lines() {
            let step = (weights[line] - previous[line]).max(least(line) - weights[line]).clamp(-30.0, 30.0);
            previous[line] = weights[line];
            weights[line] += step;
            factors[line] = if step == 0.0 { 1.0 } else { (-step).exp() };
        }
        let mut change = 0.0;
        let mut held = 0.0;
        for kind in 0..4 {
            control.check()?;
            sums[open.kinds[kind].clone()].fill(0.0);
            with_simd!(*backend, |_simd| segments::scale_and_add(&open.segments, shares, factors, kind, sums));
            held = 0.0;
            for line in open.kinds[kind].clone() {
                let is_slack = !open.is_required[line] && weights[line] <= 0.0 && sums[line] <= 1.0;
                let step = if is_slack { 0.0 } else { sums[line].max(1e-30).ln().max(least(line) - weights[line]) };
                factors[line] = if is_slack { 1.0 } else { (-step).exp() };
                weights[line] += step;
                change += step.abs();
                held += sums[line] * factors[line];
            }
        }
        with_simd!(*backend, |_simd| segments::scale_last(&open.segments, shares, factors));
        let potential = held + weights.iter().sum::<f64>();
        if potential > self.potential || self.rounds == 0 {
            previous.copy_from_slice(weights);
        }
        self.potential = potential;
        Ok(change)
    }

    /// The drift in whole numbers, with each row just heavy enough for its lightest square, if the total is negative.
    fn whole_numbers(&self, drift: &[f64]) -> Option<Vec<(Line, i32)>> {
        let open = &self.open;
        let scale = HEAVIEST / drift.iter().fold(1e-200, |most: f64, drift| most.max(drift.abs()));
        let whole = |line: usize| allowed(open, line, (drift[line] * scale).round());
        let mut weights: Vec<f64> = (0..drift.len()).map(whole).collect();
        let (rows, others) = weights.split_at_mut(open.kinds[ROW].end);
        rows.fill(-3.0 * HEAVIEST);
        with_simd!(self.backend, |_simd| segments::balance_rows(&open.segments, others, rows));
        rows.iter_mut().enumerate().for_each(|(row, weight)| *weight = allowed(open, row, *weight));
        (weights.iter().sum::<f64>() < 0.0).then(|| proposal(open, &weights))
    }
}

/// Whole weights, one for each line of `open`, as the checker takes them.
pub(crate) fn proposal(open: &OpenSquares, weights: &[f64]) -> Vec<(Line, i32)> {
    let weights =
        weights.iter().enumerate().map(|(line, &weight)| (open.line(line), allowed(open, line, weight) as i32));
    weights.filter(|&(_, weight)| weight != 0).collect()
}

/// Only a required line may have a negative weight.
fn allowed(open: &OpenSquares, line: usize, weight: f64) -> f64 {
    if open.is_required[line] { weight } else { weight.max(0.0) }
}
