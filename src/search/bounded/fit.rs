//! Walks down the [`Relaxation`] of a subproblem, from its parent's weights, until fractions fit or weights refute it.
//!
//! Floating point only proposes. A node is dropped only if its [`Certificate`] passes, so an error here can cost time,
//! but never a solution.

use super::certificate::Certificate;
use super::lbfgs::{Lbfgs, add, dot};
use super::relaxation::Relaxation;
use super::subproblem::Subproblem;
use crate::search::open::OpenSquares;
use crate::simd::{Backend, with_simd};

/// Weights are proposed once their margin is below this, which leaves room for rounding.
const REFUTING: f32 = -0.02;
/// The most that one step changes a weight.
const LONGEST_STEP: f32 = 30.0;
/// A step that overshoots is shortened up to this many times.
const MOST_TRIES: u32 = 4;
/// After every so many steps, the drift of the weights is tried too. It often refutes before they do themselves.
const DRIFT_EVERY: u32 = 3;

/// How hard a fit tries.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// Fractions fit once the squares of all errors in the loads add up to less than this.
    error: f32,
    most_steps: u32,
}

/// For the many ordinary nodes. One that is kept by mistake soon fails in its children.
pub(super) const QUICK: Tolerance = Tolerance { error: 0.02, most_steps: 100 };
/// For probes, each of which can shrink the whole tree.
pub(super) const THOROUGH: Tolerance = Tolerance { error: 0.0005, most_steps: 1000 };

pub(super) struct Fitter {
    backend: Backend,
    relaxation: Relaxation,
    lbfgs: Lbfgs,
    weights: Vec<f32>,
    scratch: [Vec<f32>; 6],
    /// After a fit that fails: the reason.
    pub(super) certificate: Certificate,
    /// In steps of very roughly a nanosecond, until somebody takes it.
    pub(super) work: u64,
}

impl Fitter {
    pub(super) fn new(backend: Backend) -> Self {
        Fitter {
            backend,
            relaxation: Relaxation::new(),
            lbfgs: Lbfgs::default(),
            weights: Vec::new(),
            scratch: Default::default(),
            certificate: Certificate::default(),
            work: 0,
        }
    }

    /// False if checked weights refute the subproblem. Else it keeps its new weights and shares.
    pub(super) fn fit(&mut self, subproblem: &mut Subproblem, open: &OpenSquares, tolerance: Tolerance) -> bool {
        self.relaxation.load(subproblem, open, &mut self.weights);
        self.scratch.iter_mut().for_each(|list| list.resize(self.weights.len(), 0.0));
        self.lbfgs.forget();
        self.work += 3 * self.relaxation.cost();
        let stands = with_simd!(self.backend, |_simd| self.descend(subproblem, open, tolerance));
        if stands {
            self.relaxation.store(&self.weights, subproblem);
        }
        stands
    }

    #[inline(always)]
    fn descend(&mut self, subproblem: &Subproblem, open: &OpenSquares, tolerance: Tolerance) -> bool {
        let Fitter { relaxation, lbfgs, weights, certificate, work, .. } = self;
        let [start, tried, gradient, next_gradient, direction, scales] = &mut self.scratch;
        let mut refutes = |relaxation: &Relaxation, weights: &[f32]| {
            relaxation.propose(weights, subproblem, certificate);
            certificate.refutes(subproblem, open)
        };
        start.copy_from_slice(weights);
        let mut height = relaxation.height(weights, gradient);
        for step in 1..=tolerance.most_steps {
            if height.margin < REFUTING && refutes(relaxation, weights) {
                return false;
            }
            if dot(gradient, gradient) < tolerance.error {
                break;
            }
            relaxation.scales(scales);
            lbfgs.direction(gradient, scales, direction);
            if step % DRIFT_EVERY == 0 {
                tried.copy_from_slice(weights);
                add(tried, -1.0, start);
                if relaxation.margin(tried) < REFUTING && refutes(relaxation, tried) {
                    return false;
                }
            }

            // A backtracking line search. The bits of positive numbers are in the order of their values.
            let largest = f32::from_bits(direction.iter().fold(0, |most, change| most.max(change.abs().to_bits())));
            let mut length = (LONGEST_STEP / largest).min(1.0);
            let slope = dot(direction, gradient);
            for tries in 0..=MOST_TRIES {
                tried.copy_from_slice(weights);
                add(tried, length, direction);
                let next = relaxation.height(tried, next_gradient);
                *work += relaxation.cost();
                let next_slope = dot(direction, next_gradient);
                if next_slope <= 0.0 || next.smooth <= height.smooth || next.margin < REFUTING || tries == MOST_TRIES {
                    height = next;
                    break;
                }
                length *= (slope / (slope - next_slope)).clamp(0.1, 0.6);
            }
            if !height.smooth.is_finite() {
                // The children start from these weights, so they must be numbers.
                relaxation.height(weights, gradient);
                break;
            }
            lbfgs.remember(direction, length, gradient, next_gradient);
            std::mem::swap(weights, tried);
            std::mem::swap(gradient, next_gradient);
        }
        true
    }
}
