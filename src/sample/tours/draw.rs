//! Gives a row a random queen, by the shares of its squares. This is the proposal distribution of a tour.
//!
//! A line that misses its chance in that row needs its other squares more. So its scale is raised by the share that it
//! has lost, which keeps the scales nearly fitted from one row to the next.

use super::mask::Mask;
use super::scales::Scales;
use super::vector::{LANES, Vector, ZEROS, each, total};

/// Once under one column in so many is free, looking at each of those beats vectors over all.
const SPARSE: usize = 8;

/// The scratch memory of one thread.
#[derive(Default)]
pub(super) struct Drawer {
    weights: Vec<Vector>,
    /// In each lane, the sum of the weights up to each vector.
    running_sums: Vec<Vector>,
    /// Where few columns are free: the weight of each, and the sum up to it.
    few: Vec<(f32, f32)>,
}

impl Drawer {
    /// Works out the weights of a row's squares. They are its shares, but for a common factor.
    #[inline(always)]
    fn weigh(&mut self, scales: &Scales, row: usize, mask: &Mask) {
        let width = scales.columns.len();
        self.weights.resize(width / LANES, ZEROS);
        self.running_sums.resize(width / LANES, ZEROS);
        let weights = &mut self.weights[..width / LANES];
        let running_sums = &mut self.running_sums[..width / LANES];
        let columns = scales.columns.as_chunks::<LANES>().0;
        let rising = scales.rising[row..][..width].as_chunks::<LANES>().0;
        let falling = scales.falling[row..][..width].as_chunks::<LANES>().0;
        let mask = mask.line(row);
        let mut sums = ZEROS;
        for (at, ((column, rising), falling)) in columns.iter().zip(rising).zip(falling.iter().rev()).enumerate() {
            let own = mask.apply(at * LANES, each(|lane| column[lane] * rising[lane] * falling[LANES - 1 - lane]));
            sums = each(|lane| sums[lane] + own[lane]);
            weights[at] = own;
            running_sums[at] = sums;
        }
    }

    /// The chance that two draws in this row would agree (collision probability). It is 1 if only one square is open.
    #[inline(always)]
    pub(super) fn lopsidedness(&mut self, scales: &Scales, row: usize, mask: &Mask) -> f32 {
        self.weigh(scales, row, mask);
        let inverse = 1.0 / total(self.running_sums[self.running_sums.len() - 1]);
        let mut squares = ZEROS;
        for weights in &self.weights {
            squares = each(|lane| squares[lane] + (weights[lane] * inverse).powi(2));
        }
        total(squares)
    }

    /// Returns the queen's column and the chance of that choice, or `None` if the row has no open square.
    #[inline(always)]
    pub(super) fn draw(&mut self, scales: &mut Scales, row: usize, mask: &Mask, random: u64) -> Option<(usize, f32)> {
        if SPARSE * scales.free_columns.len() < scales.columns.len() {
            return self.draw_from_few(scales, row, mask, random);
        }
        self.weigh(scales, row, mask);
        let running_sums = &self.running_sums;
        let len = running_sums.len();
        let mut total = 0.0;
        let up_to_lane = each(|lane| {
            total += running_sums[len - 1][lane];
            total
        });
        let inverse = 1.0 / total;
        if !inverse.is_normal() {
            return None;
        }

        let mark = total * fraction(random);
        let lane = up_to_lane.iter().filter(|&&sum| sum <= mark).count() % LANES;
        let mark = running_sums[len - 1][lane] * fraction(random >> 32);
        let column = running_sums.partition_point(|sums| sums[lane] <= mark) * LANES + lane;

        let weights = self.weights.as_flattened();
        raise(&mut scales.columns, &mut scales.rising[row..], &mut scales.falling[row..], weights, inverse);
        scales.put(row, column);
        Some((column, weights[column] * inverse))
    }

    /// The same, by a look at each free column. Those that this stage has taken are among them, with the scale 0.
    #[inline(always)]
    fn draw_from_few(&mut self, scales: &mut Scales, row: usize, mask: &Mask, random: u64) -> Option<(usize, f32)> {
        let mask = mask.line(row);
        let mut total = 0.0;
        self.few.resize(scales.free_columns.len(), (0.0, 0.0));
        for (own, &column) in self.few.iter_mut().zip(&scales.free_columns) {
            let column = column as usize;
            let [rising, falling] = scales.diagonals(row, column);
            let weight = mask.factor(column) * scales.columns[column] * scales.rising[rising] * scales.falling[falling];
            total += weight;
            *own = (weight, total);
        }
        let inverse = 1.0 / total;
        if !inverse.is_normal() {
            return None;
        }
        for (&(weight, _), &column) in self.few.iter().zip(&scales.free_columns) {
            let [rising, falling] = scales.diagonals(row, column as usize);
            let factor = 1.0 + weight * inverse;
            scales.columns[column as usize] *= factor;
            scales.rising[rising] *= factor;
            scales.falling[falling] *= factor;
        }
        let mark = total * fraction(random);
        let at = self.few.partition_point(|&(_, sum)| sum <= mark);
        let column = scales.free_columns[at] as usize;
        scales.put(row, column);
        Some((column, self.few[at].0 * inverse))
    }
}

#[inline(always)]
fn raise(columns: &mut [f32], rising: &mut [f32], falling: &mut [f32], weights: &[f32], inverse: f32) {
    let len = weights.len() / LANES * LANES;
    let (columns, rising, falling) = (&mut columns[..len], &mut rising[..len], &mut falling[..len]);
    for at in 0..len {
        let factor = 1.0 + weights[at] * inverse;
        columns[at] *= factor;
        rising[at] *= factor;
        falling[len - 1 - at] *= factor;
    }
}

/// Such a fraction of a sum is below that sum, even after rounding. So no closed square is drawn.
#[inline(always)]
fn fraction(bits: u64) -> f32 {
    (bits % (1 << 24)) as f32 / (1 << 24) as f32
}
