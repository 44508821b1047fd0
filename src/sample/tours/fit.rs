//! Fits the [`Scales`] to a board by Sinkhorn scaling, and estimates the number of its completions. That estimate is
//! the importance function by which a tour splits and prunes.
//!
//! A round gives each free column exactly one queen, and adds up the *load* that this puts on the rows and diagonals.
//! It then moves their scales most of the way to where those loads would be right.
//!
//! The free rows are mostly neighbours, and down a column both diagonals' numbers grow by one from row to row. So a
//! round works on vectors of eight rows, and its cost is the square of the free rows, whatever N is.
//!
//! Nothing here has to be exact. A poor fit makes a tour noisier, but never biases it.

use super::mask::Mask;
use super::scales::Scales;
use super::vector::{LANES, Vector, ZEROS, add_to, each, load, rough_ln, total};
use crate::runtime::control::{Control, Stop};

/// Scales stay within this and its inverse, so that no share overflows, or becomes 0.
const LARGEST: f32 = 1e7;
/// A round moves three scales of each square at once, so it would overshoot if each went all the way.
const DAMPING: f32 = 0.7;
/// The logarithm of the importance gains this much for the square of each share. The theory has 1.5, and higher orders
/// add a little.
const BETHE: f64 = 1.8;

/// What a round has found.
pub(super) struct Fit {
    /// The entropy of the shares, with Bethe's correction to the second order.
    pub(super) log_importance: f64,
    /// The largest error in a load, before the round.
    pub(super) error: f32,
}

/// The scratch memory of one thread.
#[derive(Default)]
pub(super) struct Fitter {
    /// For each group of rows: their scales, the weights of their squares in one column, and their loads.
    rows: Vec<Vector>,
    weights: Vec<Vector>,
    row_loads: Vec<Vector>,
    rising_loads: Vec<f32>,
    falling_loads: Vec<f32>,
    /// For each free column, the sum of its squares' weights.
    totals: Vec<f32>,
}

impl Fitter {
    /// One round. `None` if a free row or column has no open square.
    #[inline(always)]
    pub(super) fn round(&mut self, scales: &mut Scales, mask: &Mask, control: &Control) -> Result<Option<Fit>, Stop> {
        let groups = &scales.groups;
        self.rows.resize(groups.len(), ZEROS);
        self.weights.resize(groups.len(), ZEROS);
        self.row_loads.resize(groups.len(), ZEROS);
        self.rising_loads.resize(scales.rising.len(), 0.0);
        self.falling_loads.resize(scales.falling.len(), 0.0);
        self.totals.resize(scales.free_columns.len(), 0.0);
        for (own, &first) in self.rows.iter_mut().zip(groups) {
            *own = load(&scales.rows, first as usize);
        }
        let squares = self.fill_columns(scales, mask, control)?;

        let mut tally = Tally::default();
        let mut columns = RoughSum::default();
        for &total in &self.totals {
            columns.add(rough_ln(total) - 1.0);
            tally.is_dead |= total == 0.0;
        }
        tally.step::<true>(self.rows.as_flattened_mut(), self.row_loads.as_flattened_mut());
        let reach = scales.reach();
        for (own, loads) in
            [(&mut scales.rising, &mut self.rising_loads), (&mut scales.falling, &mut self.falling_loads)]
        {
            tally.step::<false>(&mut own[reach.clone()], &mut loads[reach.clone()]);
        }
        for (own, &first) in self.rows.iter().zip(&scales.groups) {
            scales.rows[first as usize..][..LANES].copy_from_slice(own);
        }
        let log_importance = columns.value() - tally.logarithms.value() + BETHE * f64::from(squares);
        Ok((!tally.is_dead).then_some(Fit { log_importance, error: f32::from_bits(tally.error) }))
    }

    /// Gives each column one queen. Returns the sum of the squares of all shares.
    #[inline(always)]
    fn fill_columns(&mut self, scales: &mut Scales, mask: &Mask, control: &Control) -> Result<f32, Stop> {
        let groups = &scales.groups[..];
        let rows = &self.rows[..groups.len()];
        let weights = &mut self.weights[..groups.len()];
        let row_loads = &mut self.row_loads[..groups.len()];
        let len = scales.rows.len();
        let mut squares = ZEROS;
        for (at, (&column, own_total)) in scales.free_columns.iter().zip(&mut self.totals).enumerate() {
            if at % 1024 == 1023 {
                control.check()?;
            }
            let [first_rising, first_falling] = scales.diagonals(0, column as usize);
            let rising = &scales.rising[first_rising..][..len];
            let falling = &scales.falling[first_falling..][..len];
            let mask = mask.line(column as usize);
            let mut sums = ZEROS;
            for group in 0..groups.len() {
                let first = groups[group] as usize;
                let (rows, rising, falling) = (rows[group], load(rising, first), load(falling, first));
                let own = mask.apply(first, each(|lane| rows[lane] * rising[lane] * falling[lane]));
                weights[group] = own;
                sums = each(|lane| sums[lane] + own[lane]);
            }
            *own_total = total(sums);
            let scale = 1.0 / (*own_total + 1e-30);
            scales.columns[column as usize] = scale;

            let rising_loads = &mut self.rising_loads[first_rising..][..len];
            let falling_loads = &mut self.falling_loads[first_falling..][..len];
            for group in 0..groups.len() {
                let first = groups[group] as usize;
                let shares = each(|lane| weights[group][lane] * scale);
                row_loads[group] = each(|lane| row_loads[group][lane] + shares[lane]);
                squares = each(|lane| squares[lane] + shares[lane] * shares[lane]);
                add_to(rising_loads, first, shares);
                add_to(falling_loads, first, shares);
            }
        }
        Ok(total(squares))
    }
}

/// What is added up over the rows and the diagonals. It has no floating point, which the compiler may not reorder.
#[derive(Default)]
struct Tally {
    logarithms: RoughSum,
    /// The bits of positive numbers are in the order of their values.
    error: u32,
    is_dead: bool,
}

impl Tally {
    /// Moves the scales of some lines, and clears their loads.
    #[inline(always)]
    fn step<const ARE_ROWS: bool>(&mut self, scales: &mut [f32], loads: &mut [f32]) {
        let mut is_dead = 0u32;
        for (scale, load) in scales.iter_mut().zip(loads) {
            let is_free = f32::from(*scale > 0.0);
            // A diagonal's scale is also its chance of staying empty.
            let empty = if ARE_ROWS { 0.0 } else { *scale };
            let term = if ARE_ROWS { rough_ln(*scale) } else { rough_ln(*scale) + (1.0 - empty) };
            let excess = is_free * (*load + empty - 1.0);
            self.logarithms.add(is_free * term);
            self.error = self.error.max(excess.abs().to_bits());
            is_dead |= u32::from(ARE_ROWS & (*scale > 0.0) & (*load == 0.0));
            let moved = *scale / (1.0 + DAMPING * excess);
            let moved = if moved > 1.0 / LARGEST { moved } else { 1.0 / LARGEST };
            *scale = is_free * if moved < LARGEST { moved } else { LARGEST };
            *load = 0.0;
        }
        self.is_dead |= is_dead != 0;
    }
}

/// A sum of small numbers in fixed point.
#[derive(Default)]
struct RoughSum(u32);

impl RoughSum {
    /// Adding this leaves a number in the lowest bits, in steps of 1 / [`UNIT`](Self::UNIT).
    const ROUNDER: f32 = 6144.0;
    const UNIT: f64 = 2048.0;

    #[inline(always)]
    fn add(&mut self, term: f32) {
        self.0 = self.0.wrapping_add((term + Self::ROUNDER).to_bits().wrapping_sub(Self::ROUNDER.to_bits()));
    }

    fn value(&self) -> f64 {
        f64::from(self.0 as i32) / Self::UNIT
    }
}
