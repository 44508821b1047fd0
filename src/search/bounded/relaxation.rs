//! The fractions of queens at one node, as a smooth function of weights that is to be minimised.
//!
//! Each column and each live diagonal has a weight. A row shares out its queen among its open squares, each in
//! proportion to 2 to the power of its three weights. A count that bounds have narrowed has a weight too. The *load* of
//! a line or a count is the queens that it gets this way, and its *target* is what its weight says that it should get:
//!
//! | variable | target |
//! | --- | --- |
//! | a required line | 1 |
//! | an optional diagonal | 1 − 2^w, where w is its weight less those of the counts that it is in |
//! | a count | its least for a high weight, its most for a low one, and between them in between |
//!
//! Load less target is the gradient of a convex function: the dual of finding the fractions with the greatest entropy.
//! If fractions fit, they are found at its minimum. If not, it falls for ever, and weights far enough down refute the
//! node.

use std::f32::consts::{LN_2, LOG2_E};
use std::ops::Range;

use super::certificate::Certificate;
use super::lbfgs::{LANES, sum};
use super::subproblem::{State, Subproblem, diagonals};
use crate::search::axes::Slope;
use crate::search::open::{COLUMN, OpenSquares, ROW};

/// The most lines of a board. Each is at most two variables, and an index modulo a power of two needs no check.
pub(super) const MOST_LINES: usize = 2048;
const MOST_VARIABLES: usize = 2 * MOST_LINES;
/// Added to each curvature, so that a line with hardly any load does not take a huge step.
const LEAST_CURVATURE: f32 = 0.05;
/// Past this weight, an optional diagonal's target falls only linearly, so that nothing overflows.
const HIGHEST: f32 = 3.0;
/// A weight of 1 in whole numbers. Rounding to these changes a total by far less than [`super::fit`] allows for.
const UNIT: f32 = 65536.0;

/// A count that is a variable.
struct Counted {
    /// The variables of the optional diagonals that it has beyond the count before it.
    diagonals: Range<usize>,
    variable: usize,
    /// The limits of its queens on optional diagonals: the least, and by how much the most exceeds that.
    least: f32,
    range: f32,
}

/// The variables are the required lines, then the optional diagonals, then the counts, and then some padding.
pub(super) struct Relaxation {
    /// The variables of each open square's column and diagonals, and the end of each row among the squares.
    squares: Vec<[u16; 3]>,
    row_ends: Vec<usize>,
    /// For each variable, its line. For a count, that is its last diagonal.
    lines: Vec<u16>,
    optional: Range<usize>,
    counts: [Vec<Counted>; 2],
    /// The number of each live line among the variables.
    variables: Vec<u16>,
    /// The next are those of the weights that were last looked at.
    shares: Vec<f32>,
    weights: Box<[f32; MOST_VARIABLES]>,
    loads: Box<[f32; MOST_VARIABLES]>,
    /// Each variable's weight, less those of the counts that it is in.
    own: Vec<f32>,
    targets: Vec<f32>,
    /// How fast each target changes with its weight.
    slopes: Vec<f32>,
    terms: Vec<f32>,
}

/// The function at some weights.
#[derive(Clone, Copy)]
pub(super) struct Height {
    pub(super) smooth: f32,
    /// As [`Relaxation::margin`].
    pub(super) margin: f32,
}

impl Relaxation {
    pub(super) fn new() -> Self {
        Relaxation {
            squares: Vec::new(),
            row_ends: Vec::new(),
            lines: Vec::new(),
            optional: 0..0,
            counts: Default::default(),
            variables: Vec::new(),
            shares: Vec::new(),
            weights: Box::new([0.0; MOST_VARIABLES]),
            loads: Box::new([0.0; MOST_VARIABLES]),
            own: Vec::new(),
            targets: Vec::new(),
            slopes: Vec::new(),
            terms: Vec::new(),
        }
    }

    /// Takes on a settled subproblem that has open squares, and puts the weights of its last fit in `weights`.
    pub(super) fn load(&mut self, subproblem: &mut Subproblem, open: &OpenSquares, weights: &mut Vec<f32>) {
        let with_state = |state| {
            let lines = (open.kinds[COLUMN].start as u16..).zip(&subproblem.states[open.kinds[COLUMN].start..]);
            lines.filter(move |&(_, &own)| own == state).map(|(line, _)| line)
        };
        self.lines.clear();
        self.lines.extend(with_state(State::Required));
        self.optional.start = self.lines.len();
        self.lines.extend(with_state(State::Optional));
        self.optional.end = self.lines.len();
        self.variables.resize(open.lines(), 0);
        (0..).zip(&self.lines).for_each(|(variable, &line)| self.variables[usize::from(line)] = variable);
        Slope::BOTH.into_iter().for_each(|slope| self.add_counts(subproblem, open, slope));

        let (lines, counts) = self.lines.split_at(self.optional.end);
        weights.clear();
        weights.extend(lines.iter().map(|&line| subproblem.weights[usize::from(line)]));
        weights.extend(counts.iter().map(|&line| subproblem.count_weights[usize::from(line)]));
        weights.resize(weights.len().next_multiple_of(LANES), 0.0);
        for list in [&mut self.own, &mut self.targets, &mut self.slopes, &mut self.terms] {
            list.clear();
            list.resize(weights.len(), 0.0);
        }
        self.targets[..self.optional.start].fill(1.0);

        let variable = |line: u16| self.variables[usize::from(line)];
        let squares = &subproblem.squares;
        self.squares.clear();
        self.squares
            .extend(squares.iter().map(|&[_, column, rising, falling]| [column, rising, falling].map(variable)));
        self.row_ends.clear();
        self.row_ends.extend((1..squares.len()).filter(|&at| squares[at][ROW] != squares[at - 1][ROW]));
        self.row_ends.push(squares.len());
        self.shares.resize(squares.len(), 0.0);
    }

    /// Makes a variable of each count whose limits do not follow from those of its neighbours.
    fn add_counts(&mut self, subproblem: &mut Subproblem, open: &OpenSquares, slope: Slope) {
        // For each optional diagonal, the limits of the queens on it and on the optional ones to its left.
        let mut chain: Vec<(usize, i16, i16)> = Vec::with_capacity(self.optional.len());
        let mut settled = 0;
        for line in diagonals(open, slope) {
            if subproblem.states[line] == State::Optional {
                chain.push((line, subproblem.least[line].queens - settled, subproblem.most[line].queens - settled));
                continue;
            }
            settled += subproblem.states[line].queens().0;
            // A settled diagonal's count is in effect that of the last optional one.
            let weight = std::mem::take(&mut subproblem.count_weights[line]);
            chain.last().into_iter().for_each(|&(last, ..)| subproblem.count_weights[last] += weight);
        }
        let total = open.kinds[ROW].len() as i16 - settled;
        self.counts[slope].clear();
        let mut first = chain.first().map_or(0, |&(line, ..)| usize::from(self.variables[line]));
        let mut before = (0, 0);
        for (at, &(line, least, most)) in chain.iter().enumerate() {
            let adds_something = match chain.get(at + 1) {
                Some(&(_, next_least, next_most)) => {
                    before.0 < least && least == next_least || before.1 == most && most < next_most
                }
                // The rows already fix the last count.
                None => !(least..=most).contains(&total),
            };
            before = (least, most);
            if !adds_something {
                subproblem.count_weights[line] = 0.0;
                continue;
            }
            let diagonals = first..usize::from(self.variables[line]) + 1;
            first = diagonals.end;
            let range = (most - least).into();
            self.counts[slope].push(Counted { diagonals, variable: self.lines.len(), least: least.into(), range });
            self.lines.push(line as u16);
        }
    }

    /// Keeps these weights in the subproblem, with the shares that were last worked out.
    pub(super) fn store(&self, weights: &[f32], subproblem: &mut Subproblem) {
        for (variable, (&line, &weight)) in self.lines.iter().zip(weights).enumerate() {
            let list =
                if variable < self.optional.end { &mut subproblem.weights } else { &mut subproblem.count_weights };
            list[usize::from(line)] = weight;
        }
        subproblem.shares.clone_from(&self.shares);
    }

    /// Rounds weights to whole numbers.
    pub(super) fn propose(&self, weights: &[f32], subproblem: &Subproblem, certificate: &mut Certificate) {
        certificate.weights.clear();
        certificate.weights.resize(subproblem.states.len(), 0);
        certificate.bounds.clear();
        for (variable, (&line, weight)) in self.lines.iter().zip(weights).enumerate() {
            let (line, whole) = (usize::from(line), (weight * UNIT) as i32);
            if variable < self.optional.end {
                certificate.weights[line] = -i64::from(whole);
            } else {
                let limit = if whole > 0 { subproblem.least[line] } else { subproblem.most[line] };
                certificate.bounds.extend(limit.origin.map(|bound| (bound, whole.unsigned_abs())));
            }
        }
    }

    /// The work of one look at some weights, in steps of very roughly a nanosecond.
    pub(super) fn cost(&self) -> u64 {
        (5 * self.squares.len() + 15 * self.row_ends.len() + 6 * self.lines.len() + 200) as u64
    }

    /// What the rows' heaviest squares weigh, less the least that the lines of any solution weigh. Weights with a
    /// negative margin refute the node. This leaves each square's weight, less the most of its row, in `shares`.
    #[inline(always)]
    pub(super) fn margin(&mut self, weights: &[f32]) -> f32 {
        self.weights[..weights.len()].copy_from_slice(weights);
        let weight = |variable: u16| self.weights[usize::from(variable) % MOST_VARIABLES];
        let mut margin = 0.0;
        let mut start = 0;
        for &end in &self.row_ends {
            let row = &mut self.shares[start..end];
            let mut heaviest = f32::MIN;
            for (own, &[column, rising, falling]) in row.iter_mut().zip(&self.squares[start..end]) {
                *own = weight(column) + weight(rising) + weight(falling);
                heaviest = if *own > heaviest { *own } else { heaviest };
            }
            row.iter_mut().for_each(|own| *own -= heaviest);
            margin += heaviest;
            start = end;
        }

        self.own.copy_from_slice(weights);
        for counts in &self.counts {
            let mut of_counts = 0.0;
            for count in counts.iter().rev() {
                let weight = weights[count.variable];
                of_counts += weight;
                self.own[count.diagonals.clone()].iter_mut().for_each(|own| *own -= of_counts);
                margin -= weight * count.least + (weight * count.range).min(0.0);
            }
        }
        self.terms[..self.optional.start].copy_from_slice(&weights[..self.optional.start]);
        for (term, &own) in self.terms[self.optional.clone()].iter_mut().zip(&self.own[self.optional.clone()]) {
            *term = if own < 0.0 { own } else { 0.0 };
        }
        margin - sum(&self.terms)
    }

    /// The function at `weights`. Its gradient goes into `gradient`.
    #[inline(always)]
    pub(super) fn height(&mut self, weights: &[f32], gradient: &mut [f32]) -> Height {
        let margin = self.margin(weights);
        self.shares.iter_mut().for_each(|share| *share = exp2(*share));
        self.loads[..weights.len()].fill(0.0);
        // The smooth function exceeds the margin by the logarithm of this, and by a term for each optional diagonal.
        let mut product = 1.0;
        let mut logarithm = 0.0;
        let mut start = 0;
        for &end in &self.row_ends {
            let row = &mut self.shares[start..end];
            let total: f32 = row.iter().sum();
            let factor = 1.0 / total;
            for (share, variables) in row.iter_mut().zip(&self.squares[start..end]) {
                *share *= factor;
                variables.iter().for_each(|&variable| self.loads[usize::from(variable) % MOST_VARIABLES] += *share);
            }
            product *= f64::from(total);
            if product > 1e250 {
                logarithm += std::mem::replace(&mut product, 1.0).log2();
            }
            start = end;
        }

        let optional = self.optional.clone();
        self.terms[..optional.start].fill(0.0);
        let outputs = self.targets[optional.clone()].iter_mut().zip(&mut self.slopes[optional.clone()]);
        for (((target, slope), term), &own) in outputs.zip(&mut self.terms[optional.clone()]).zip(&self.own[optional]) {
            let excess = if own > HIGHEST { own - HIGHEST } else { 0.0 };
            *slope = exp2(own - excess);
            *target = 1.0 - *slope * (1.0 + LN_2 * excess);
            *term += *slope * (LOG2_E + excess + LN_2 / 2.0 * excess * excess) - own;
        }
        for counts in &self.counts {
            let mut load = 0.0;
            for count in counts {
                load += self.targets[count.diagonals.clone()].iter().sum::<f32>();
                self.loads[count.variable] = load;
                let tilt = weights[count.variable] * count.range;
                let odds = exp2(-tilt.abs());
                let rarer = odds / (1.0 + odds);
                self.targets[count.variable] = count.least + count.range * if tilt > 0.0 { rarer } else { 1.0 - rarer };
                self.slopes[count.variable] = count.range * count.range * rarer * (1.0 - rarer);
                product *= f64::from(1.0 + odds);
            }
        }
        for ((gradient, load), target) in gradient.iter_mut().zip(self.loads.iter()).zip(&self.targets) {
            *gradient = load - target;
        }
        Height { smooth: margin + sum(&self.terms) + (logarithm + product.log2()) as f32, margin }
    }

    /// After [`height`](Self::height): roughly the inverse of each variable's own curvature.
    #[inline(always)]
    pub(super) fn scales(&self, scales: &mut [f32]) {
        for (((scale, &load), &target), slope) in
            scales.iter_mut().zip(self.loads.iter()).zip(&self.targets).zip(&self.slopes)
        {
            *scale = 1.0 / (if load > target { load } else { target } + slope + LEAST_CURVATURE);
        }
        for counts in &self.counts {
            let mut curvature = 0.0;
            for count in counts {
                curvature = curvature / 2.0 + self.slopes[count.diagonals.clone()].iter().sum::<f32>();
                scales[count.variable] = 1.0 / (curvature + self.slopes[count.variable] + LEAST_CURVATURE);
            }
        }
    }
}

/// 2 to the power of `x`, to about six digits, in a form that compiles to vectors. It never falls below 2^-60, so no
/// share becomes a slow subnormal number.
#[inline(always)]
fn exp2(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    const SERIES: [f32; 5] = [0.001_327_65, 0.009_675_54, 0.055_507_13, 0.240_221_2, LN_2];
    let x = if x > -60.0 { x } else { -60.0 };
    let rounded = x + ROUNDER;
    let fraction = x - (rounded - ROUNDER);
    let power = 1.0 + SERIES.iter().fold(0.0, |sum, factor| (sum + factor) * fraction);
    f32::from_bits(power.to_bits().wrapping_add(rounded.to_bits() << 23))
}
