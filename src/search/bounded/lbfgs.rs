//! The direction of the next step in minimising a smooth function, by limited-memory BFGS.
//!
//! The method remembers its last few steps, and how each changed the gradient. From those it estimates the curvature,
//! and so takes long steps along a flat valley, where plain scaling would creep. All slices have one length, which is
//! a multiple of [`LANES`].

/// Sums are kept in this many lanes, since the compiler may not reorder floating point.
pub(super) const LANES: usize = 16;
/// The steps that are remembered. More save a few iterations, and make each dearer.
const MEMORY: usize = 6;

#[derive(Default)]
pub(super) struct Lbfgs {
    /// A ring, in which step number `i` has place `i % MEMORY`.
    past: [Past; MEMORY],
    steps: usize,
}

#[derive(Default)]
struct Past {
    step: Vec<f32>,
    gradient_change: Vec<f32>,
    /// The product of those two.
    curvature: f32,
}

impl Lbfgs {
    pub(super) fn forget(&mut self) {
        self.steps = 0;
    }

    /// Remembers a step of `length` times `direction`, which took the gradient from `before` to `after`.
    #[inline(always)]
    pub(super) fn remember(&mut self, direction: &[f32], length: f32, before: &[f32], after: &[f32]) {
        let curvature = length * (dot(direction, after) - dot(direction, before));
        if curvature > 1e-10 {
            let past = &mut self.past[self.steps % MEMORY];
            past.curvature = curvature;
            past.step.resize(direction.len(), 0.0);
            past.gradient_change.resize(direction.len(), 0.0);
            past.step.iter_mut().zip(direction).for_each(|(step, direction)| *step = length * direction);
            for ((change, after), before) in past.gradient_change.iter_mut().zip(after).zip(before) {
                *change = after - before;
            }
            self.steps += 1;
        }
    }

    /// The two-loop recursion. `scales` is a first guess at the inverse of each variable's own curvature.
    #[inline(always)]
    pub(super) fn direction(&self, gradient: &[f32], scales: &[f32], direction: &mut [f32]) {
        let remembered = self.steps.saturating_sub(MEMORY)..self.steps;
        let mut amounts = [0.0; MEMORY];
        let mut overall = 0.6;
        if let Some(last) = remembered.clone().next_back().map(|step| &self.past[step % MEMORY]) {
            for ((scaled, change), scale) in direction.iter_mut().zip(&last.gradient_change).zip(scales) {
                *scaled = change * scale;
            }
            overall = last.curvature / dot(direction, &last.gradient_change);
        }
        direction.iter_mut().zip(gradient).for_each(|(direction, gradient)| *direction = -gradient);
        for at in remembered.clone().rev().map(|step| step % MEMORY) {
            amounts[at] = dot(&self.past[at].step, direction) / self.past[at].curvature;
            add(direction, -amounts[at], &self.past[at].gradient_change);
        }
        direction.iter_mut().zip(scales).for_each(|(direction, scale)| *direction *= overall * scale);
        for at in remembered.map(|step| step % MEMORY) {
            let excess = dot(&self.past[at].gradient_change, direction) / self.past[at].curvature;
            add(direction, amounts[at] - excess, &self.past[at].step);
        }
    }
}

#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    total(lanes)
}

#[inline(always)]
pub(super) fn sum(terms: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for terms in terms.as_chunks::<LANES>().0 {
        (0..LANES).for_each(|lane| lanes[lane] += terms[lane]);
    }
    total(lanes)
}

#[inline(always)]
fn total(lanes: [f32; LANES]) -> f32 {
    let four: [f32; 4] = std::array::from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 4] + lanes[at + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], times: f32, terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += times * term);
}
