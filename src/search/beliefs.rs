//! Belief propagation (the sum-product algorithm): an estimate of the share of all solutions that have a queen on each
//! open square.
//!
//! The odds of a queen on a square are the product of four factors, one from each of its lines. A line's factor is
//! small if its other squares are likely to have the queen. A required line holds exactly one queen, so its factor is 1
//! / S, where S adds up the odds that its other squares have from their other lines. Any other line may stay empty, so
//! its factor is 1 / (1 + S). A round updates the factors, one kind of line after another.
//!
//! The squares are kept as one array for each field, so the arithmetic runs on vectors. The open ones come first.
//! Closed ones are swapped behind them with their factors, so going back to an earlier state only restores a length.

use std::ops::Range;

use crate::runtime::control::{Control, Halt, STRETCH, Stop};
use crate::runtime::memory;
use crate::search::open::{Lines, OpenSquares};
use crate::simd::{Backend, with_simd};

/// The most that a factor changes in one round. More lets near ties swing back and forth.
const STEP: f32 = 32.0;
/// Factors stay within this and its inverse, so that four of them multiply without overflow.
const LARGEST: f32 = 1e8;

pub(crate) struct Beliefs {
    pub(crate) backend: Backend,
    /// How many squares are open.
    pub(crate) len: usize,
    /// For each place in the arrays: the number of its square, its lines, and their factors.
    pub(crate) squares: Vec<u32>,
    lines: [Vec<u32>; 4],
    factors: [Vec<f32>; 4],
    /// For each place, the odds without one kind of line; and for one stretch of places, their sum over that line.
    odds: Vec<f32>,
    totals: Vec<f32>,
    /// For each line, 1 if it may stay empty, and its sum.
    empty: Vec<f32>,
    sums: Vec<f32>,
}

impl Beliefs {
    pub(crate) fn new(
        open: &OpenSquares,
        squares: &[Lines],
        backend: Backend,
        control: &Control,
    ) -> Result<Self, Halt> {
        let ones = || control.collect(squares.len(), squares.iter().map(|_| 1.0));
        let lines = |kind: usize| control.collect(squares.len(), squares.iter().map(|lines| lines[kind]));
        let empty = || memory::collect(open.is_required.iter().map(|&is_required| f32::from(!is_required)));
        Ok(Beliefs {
            backend,
            len: squares.len(),
            squares: control.collect(squares.len(), 0..squares.len() as u32)?,
            lines: [lines(0)?, lines(1)?, lines(2)?, lines(3)?],
            factors: [ones()?, ones()?, ones()?, ones()?],
            odds: ones()?,
            totals: memory::zeroed_vec(squares.len().min(STRETCH))?,
            empty: empty()?,
            sums: empty()?,
        })
    }

    /// Drops the squares that have been closed.
    pub(crate) fn keep(&mut self, is_open: &[bool]) {
        for at in (0..self.len).rev() {
            if !is_open[self.squares[at] as usize] {
                self.len -= 1;
                self.squares.swap(at, self.len);
                self.lines.iter_mut().for_each(|lines| lines.swap(at, self.len));
                self.factors.iter_mut().for_each(|factors| factors.swap(at, self.len));
            }
        }
    }

    pub(crate) fn round(&mut self, control: &Control) -> Result<(), Stop> {
        self.sums.copy_from_slice(&self.empty);
        let len = self.len;
        let stretches = || (0..len).step_by(STRETCH).map(|first| first..len.min(first + STRETCH));
        for kind in 0..4 {
            for places in stretches() {
                // A short list is polled once a round.
                if kind == 0 || len > STRETCH {
                    control.check()?;
                }
                with_simd!(self.backend, |_simd| self.add_up(kind, places));
            }
            for places in stretches() {
                if len > STRETCH {
                    control.check()?;
                }
                with_simd!(self.backend, |_simd| self.update(kind, places));
            }
        }
        Ok(())
    }

    /// After a round: the number of each open square, and the odds of a queen there.
    pub(crate) fn odds(&self) -> impl Iterator<Item = (u32, f32)> {
        let odds = self.odds.iter().zip(&self.factors[3]).map(|(others, last)| others * last);
        self.squares[..self.len].iter().copied().zip(odds)
    }

    #[inline(always)]
    fn add_up(&mut self, kind: usize, places: Range<usize>) {
        let lines = &self.lines[kind][places.clone()];
        let odds = &mut self.odds[places.clone()];
        let [a, b, c] = [1, 2, 3].map(|step| &self.factors[(kind + step) % 4][places.start..][..odds.len()]);
        for at in 0..odds.len() {
            odds[at] = a[at] * b[at] * c[at];
        }
        let sums = &mut self.sums[..];
        for (&line, odds) in lines.iter().zip(&*odds) {
            sums[line as usize] += odds;
        }
    }

    #[inline(always)]
    fn update(&mut self, kind: usize, places: Range<usize>) {
        let lines = &self.lines[kind][places.clone()];
        let sums = &self.sums[..];
        let odds = &self.odds[places.clone()];
        let totals = &mut self.totals[..places.len()];
        for (total, &line) in totals.iter_mut().zip(lines) {
            *total = sums[line as usize];
        }
        let (larger, lesser) = (|a: f32, b: f32| if a > b { a } else { b }, |a: f32, b: f32| if a < b { a } else { b });
        for ((factor, total), odds) in self.factors[kind][places].iter_mut().zip(&*totals).zip(odds) {
            let fresh = 1.0 / lesser(larger(total - odds, 1.0 / LARGEST), LARGEST);
            *factor = lesser(larger(fresh, *factor * (1.0 / STEP)), *factor * STEP);
        }
    }
}
