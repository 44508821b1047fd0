//! The passes over all squares. Along a segment of a row, the numbers of the other lines go up by one at each step, so
//! the compiler puts these loops on vectors.

use crate::search::open::{COLUMN, FALLING, RISING, ROW, Segment};

/// No share falls below this, so none becomes a slow subnormal number, or a zero that can never come back.
const SMALLEST: f64 = 1e-150;
/// Sums and minima of a row are kept in this many lanes, since floating point may not be reordered.
const LANES: usize = 8;

/// Each segment's lines, and its part of `shares`.
#[inline(always)]
fn each_segment<'a>(
    segments: &[Segment],
    mut shares: &'a mut [f64],
) -> impl Iterator<Item = ([usize; 4], &'a mut [f64])> {
    segments.iter().map_while(move |Segment { lines, len }| {
        Some((lines.map(|line| line as usize), shares.split_off_mut(..*len as usize)?))
    })
}

/// Multiplies the shares by the factors that they lack, and adds them up by the lines of `kind`. Before the rows they
/// lack those of all kinds, and else those of the kind before.
#[inline(always)]
pub(super) fn scale_and_add(segments: &[Segment], shares: &mut [f64], factors: &[f64], kind: usize, sums: &mut [f64]) {
    for (lines, shares) in each_segment(segments, shares) {
        let row = factors[lines[ROW]];
        let len = shares.len();
        let along = |kind: usize| &factors[lines[kind]..][..len];
        if kind == ROW {
            let (columns, rising, falling) = (along(COLUMN), along(RISING), along(FALLING));
            (0..len).for_each(|at| shares[at] *= row * columns[at] * rising[at] * falling[at]);
            sums[lines[ROW]] += fold(len, 0.0, |at| shares[at], |a, b| a + b);
            continue;
        }
        let sums = &mut sums[lines[kind]..][..len];
        if kind == COLUMN {
            shares.iter_mut().for_each(|share| *share *= row);
        } else {
            shares.iter_mut().zip(along(kind - 1)).for_each(|(share, factor)| *share *= factor);
        }
        sums.iter_mut().zip(&*shares).for_each(|(sum, share)| *sum += share);
    }
}

/// Multiplies the shares by the factors of the falling diagonals.
#[inline(always)]
pub(super) fn scale_last(segments: &[Segment], shares: &mut [f64], factors: &[f64]) {
    for (lines, shares) in each_segment(segments, shares) {
        for (share, factor) in shares.iter_mut().zip(&factors[lines[FALLING]..]) {
            *share = (*share * factor).max(SMALLEST);
        }
    }
}

/// Raises each row's weight until none of its squares weighs less than 0. `others` starts at the first column.
#[inline(always)]
pub(super) fn balance_rows(segments: &[Segment], others: &[f64], rows: &mut [f64]) {
    for segment in segments {
        let len = segment.len as usize;
        let first = rows.len();
        let [columns, rising, falling] =
            [COLUMN, RISING, FALLING].map(|kind| &others[segment.lines[kind] as usize - first..][..len]);
        let lesser = |a: f64, b: f64| if b < a { b } else { a };
        let lightest = fold(len, f64::INFINITY, |at| columns[at] + rising[at] + falling[at], lesser);
        rows[segment.lines[ROW] as usize] = rows[segment.lines[ROW] as usize].max(-lightest);
    }
}

#[inline(always)]
fn fold(len: usize, neutral: f64, term: impl Fn(usize) -> f64, join: impl Fn(f64, f64) -> f64) -> f64 {
    let whole = len / LANES * LANES;
    let mut result = neutral;
    if whole > 0 {
        let mut lanes = [neutral; LANES];
        for first in (0..whole).step_by(LANES) {
            (0..LANES).for_each(|lane| lanes[lane] = join(lanes[lane], term(first + lane)));
        }
        result = lanes.into_iter().fold(result, &join);
    }
    (whole..len).fold(result, |result, at| join(result, term(at)))
}
