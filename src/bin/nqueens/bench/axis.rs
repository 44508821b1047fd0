//! An axis of a plot: its scale, its ends and its ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

#[derive(Clone)]
pub struct Axis {
    pub name: &'static str,
    pub ends: Range<f64>,
    is_logarithmic: bool,
    ticks: Vec<f64>,
}

impl Axis {
    /// From 0 to a little past the values.
    pub fn linear(name: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        let ends = 0.0..1.05 * values.into_iter().fold(1.0, f64::max);
        Axis { name, ticks: RangedCoordf64::from(ends.clone()).key_points(10), ends, is_logarithmic: false }
    }

    /// From 0 to 1, with no name and no ticks.
    pub fn blank() -> Self {
        Axis { name: "", ends: 0.0..1.0, is_logarithmic: false, ticks: Vec::new() }
    }

    /// From a little below the values to a little above them.
    pub fn logarithmic(name: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        let ends = values.into_iter().filter(|value| value.is_normal() && *value > 0.0).map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0));
        let margin = (high / low).powf(0.03).max(1.15);
        let ends = low / margin..high * margin;
        let with = |digits: &[f64]| -> Vec<f64> {
            let powers = (-30..30).map(|power| 10f64.powi(power));
            let ticks = powers.flat_map(|power| digits.iter().map(move |digit| digit * power));
            ticks.filter(|tick| ends.contains(tick)).collect()
        };
        let ticks = [with(&[1.0]), with(&[1.0, 2.0, 5.0])].into_iter().find(|ticks| ticks.len() > 3);
        let ticks = ticks.unwrap_or_else(|| RangedCoordf64::from(ends.clone()).key_points(8));
        Axis { name, ends, is_logarithmic: true, ticks }
    }

    /// Keeps only the ticks at whole numbers.
    pub fn whole(mut self) -> Self {
        self.ticks.retain(|tick| (tick - tick.round()).abs() < 1e-6);
        self
    }

    pub fn label(value: &f64) -> String {
        if *value == 0.0 || (0.001..1e4).contains(value) {
            format!("{}", *value as f32)
        } else {
            format!("{:e}", *value as f32)
        }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let Range { start, end } = self.ends;
        let [start, end, value] =
            [start, end, value.max(start).min(end)].map(|value| if self.is_logarithmic { value.ln() } else { value });
        first + (f64::from(last - first) * (value - start) / (end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.ends.clone()
    }
}
