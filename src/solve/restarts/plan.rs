//! Which rows take which columns, on a large board.
//!
//! The columns are cut into wide bands, and a band into groups of 64. A comb takes one column from every group of its
//! band, so each band has 64 combs. A stroke pairs one comb with a run of as many neighbouring rows. Its queens lie
//! near a line of slope 1/64, and so take one in 64 of the diagonals that they cross:
//!
//! ```text
//!   columns  |  group  |  group  |  group  |
//!   row 0    | . Q . . | . . . . | . . . . |      one stroke, drawn with groups of 4
//!   row 1    | . . . . | . . . Q | . . . . |
//!   row 2    | . . . . | . . . . | Q . . . |
//! ```
//!
//! Queens spread evenly over the board would take all of the longest diagonals, and a greedy search would jam. So, with
//! rows and columns scaled to u and v from -1 to 1, strokes fall with density 1 - P(u) P(v), where P is the second
//! Legendre polynomial. That thins out the corners and the middle, and nowhere takes more than about 0.8 of the
//! diagonals.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Below this size a stroke is so short that step 2 alone is quicker.
pub(super) const SMALLEST: u32 = 50_000;
/// Columns in a group, and combs in a band.
pub(super) const COMBS: usize = 64;
/// Fewer bands follow the density too coarsely.
const FEWEST_BANDS: usize = 16;
/// Strokes can run together where they cross different diagonals. With this many bands, most can.
const BANDS_PER_THREAD: usize = 4;

/// More bands keep more threads busy, but their strokes are shorter, and each stroke leaves a few rows over. So bands and
/// strokes both grow with the square root of the size. They do not depend on the threads, so that a seed repeats.
/// On the largest boards the strokes are long enough, and only the bands grow, up to those that 512 threads need.
fn bands(n: usize) -> usize {
    (n.isqrt() / 80).max(n.div_ceil(1 << 21)).max(FEWEST_BANDS)
}

/// The most threads that a board keeps busy.
pub(super) fn most_threads(n: usize) -> usize {
    bands(n) / BANDS_PER_THREAD
}

pub(super) struct Stroke {
    pub(super) first_row: usize,
    /// The groups of its band: one for each of its rows.
    pub(super) groups: Range<usize>,
    pub(super) comb: usize,
}

/// The strokes, from the top. They leave out the rows and columns past the last whole group.
pub(super) fn strokes(n: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Stroke> {
    let bands = bands(n);
    let count = bands * COMBS;
    let offset = rng.random::<f64>();
    // Steps of the golden ratio spread any run of strokes evenly over the columns; random ones would clump.
    let column_of = |stroke: usize| {
        quantile(
            (2 * stroke + 1) as f64 / count as f64 - 1.0,
            (offset + stroke as f64 * 0.618_033_988_749_894_9).fract(),
        )
    };
    let mut from_the_left: Vec<(f64, usize)> = (0..count).map(|stroke| (column_of(stroke), stroke)).collect();
    from_the_left.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![0; count];
    from_the_left.iter().enumerate().for_each(|(rank, &(_, stroke))| ranks[stroke] = rank);

    let first_group = |band: usize| (n / COMBS) as u64 * band as u64 / bands as u64;
    let mut next_row = 0;
    let stroke = |rank: usize| {
        let groups = first_group(rank / COMBS) as usize..first_group(rank / COMBS + 1) as usize;
        next_row += groups.len();
        Stroke { first_row: next_row - groups.len(), groups, comb: rank % COMBS }
    };
    ranks.into_iter().map(stroke).collect()
}

/// The column v that has `share` of row u's density to its left.
fn quantile(u: f64, share: f64) -> f64 {
    let weight = 1.5 * u * u - 0.5;
    // Bisection. It need only be much finer than a band.
    let mut v = 0.0;
    let mut step = 0.5;
    for _ in 0..18 {
        let left = (v + 1.0 - weight * (v * v * v - v) / 2.0) / 2.0;
        v += f64::copysign(step, share - left);
        step /= 2.0;
    }
    v
}
