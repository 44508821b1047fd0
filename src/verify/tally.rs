//! Confirms a large solution on any number of threads, by counting the lines that hold a queen.
//!
//! Each column and each diagonal has a bit, which is only ever set for a line that holds a queen. So if N bits end up
//! set in each direction, no two queens share a line. Only that has to be trusted. The rest of this file decides which
//! thread sets which bit: a fault there could leave the count short, but could never make a wrong placement pass.
//!
//! The bits do not fit the cache, so they are set one *stripe* at a time (cache blocking). A stripe is a range of lines
//! whose bits fit the first-level cache. There are two passes:
//!
//! 1. The rows are taken in *bands* of neighbours, whose columns are mostly close together. Each band is added to the
//!    list of each stripe that it touches. A *stray* is a queen far from the others of its band, and its bits are set
//!    at once, with atomic instructions.
//! 2. Each stripe goes to one thread, which sets the bits of the rows on the stripe's list, and counts them.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::columns::Columns;
use super::direction::Direction;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::{Workers, lock};

/// The 64-bit words of a stripe: 32 KiB, which fit the first-level cache.
const STRIPE_WORDS: usize = 1 << 12;
/// The rows of a band. Longer bands make shorter lists, but touch more stripes.
const BAND_ROWS: usize = 128;
/// The bands that a thread takes at a time in the first pass.
const BANDS_IN_A_TASK: usize = 128;

/// The stripes of one direction.
struct Stripes {
    direction: Direction,
    bits: Buffer<u64>,
    rows: RowLists,
}

/// For each stripe, the rows that may have a queen in it.
type RowLists = Vec<Mutex<Vec<Range<u32>>>>;

/// Whether the columns are a solution of an empty board.
pub(super) fn confirms(columns: Columns<'_>, workers: &Workers, control: &Control) -> Result<bool, Halt> {
    confirms_with::<STRIPE_WORDS, BAND_ROWS>(columns, workers, control)
}

/// The same, with stripes of `WORDS` words and bands of `ROWS` rows.
fn confirms_with<const WORDS: usize, const ROWS: usize>(
    columns: Columns<'_>,
    workers: &Workers,
    control: &Control,
) -> Result<bool, Halt> {
    let n = columns.len() as u32;
    let stripe_lines = 64 * WORDS as u64;
    let task_rows = BANDS_IN_A_TASK * ROWS;
    let mut all = Vec::new();
    for direction in Direction::ALL {
        let bits = Buffer::zeroed(direction.words(n).next_multiple_of(WORDS))?;
        let rows = bits.chunks(WORDS).map(|_| Mutex::default()).collect();
        all.push(Stripes { direction, bits, rows });
    }

    let shared: Vec<_> =
        all.iter_mut().map(|stripes| (stripes.direction, stripes.bits.as_atomic(), &stripes.rows)).collect();
    let is_off_board = AtomicBool::new(false);
    let is_alone = workers.threads() == 1;
    workers.share((0..columns.len()).step_by(task_rows), control, |first, _| {
        let mut scratch = Vec::new();
        let block = columns.block(first as u32, task_rows, &mut scratch);
        let mut strays = Vec::new();
        let tops = (first as u32..n).step_by(ROWS);
        let bands: Vec<Band> =
            tops.zip(block.chunks(ROWS)).filter_map(|(top, band)| Band::of::<WORDS>(top, band, &mut strays)).collect();
        if bands.iter().map(|band| band.most).chain(strays.iter().map(|stray| stray.column)).any(|column| column >= n) {
            is_off_board.store(true, Relaxed);
            return Ok(());
        }
        shared.iter().try_for_each(|&(direction, bits, lists)| {
            for few in strays.chunks(32) {
                set_shared(bits, few.iter().map(|stray| direction.line(n, stray.row, stray.column)), is_alone);
            }
            add_to_lists::<WORDS>(direction, n, &bands, lists)
        })
    })?;
    if is_off_board.into_inner() {
        return Ok(false);
    }

    let counts = [(); 3].map(|()| AtomicU64::new(0));
    let mut tasks = Vec::new();
    for (Stripes { direction, bits, rows }, count) in all.iter_mut().zip(&counts) {
        let stripes = (0..).zip(bits.as_chunks_mut::<WORDS>().0).zip(rows.iter());
        tasks.extend(stripes.map(|((stripe, bits), rows)| (*direction, stripe * stripe_lines, bits, rows, count)));
    }
    workers.share(tasks.into_iter(), control, |(direction, first_line, bits, rows, count), control| {
        let mut scratch = Vec::new();
        for rows in lock(rows).iter() {
            let origin = direction.line(n, rows.start, 0).wrapping_sub(first_line);
            let block = columns.block(rows.start, rows.len(), &mut scratch);
            // The loop is compiled for each slope.
            match direction {
                Direction::Rising => set_within(bits, origin, 1, block),
                Direction::Falling => set_within(bits, origin, -1, block),
                Direction::Column => set_within(bits, origin, 0, block),
            }
        }
        let lines = bits.iter().map(|word| u64::from(word.count_ones())).sum();
        count.fetch_add(lines, Relaxed);
        control.progress.advance(lines);
        Ok(())
    })?;
    Ok(counts.into_iter().all(|count| count.into_inner() == u64::from(n)))
}

/// Neighbouring rows, with the least and the greatest column of their queens. Strays are left out of both.
struct Band {
    rows: Range<u32>,
    least: u32,
    most: u32,
}

impl Band {
    /// The band of `columns`, which start at row `top`. Its strays are added to `strays`; `None` if all are strays.
    fn of<const WORDS: usize>(top: u32, columns: &[u32], strays: &mut Vec<Square>) -> Option<Band> {
        // A queen is a stray if its column is more than an eighth of a stripe from the middle of its band.
        let near = 64 * WORDS as u32 / 8;
        let wider = |(least, most): (u32, u32), &column: &u32| (least.min(column), most.max(column));
        let rows = top..top + columns.len() as u32;
        let (least, most) = columns.iter().fold((u32::MAX, 0), wider);
        if most - least <= 2 * near {
            return Some(Band { rows, least, most });
        }
        // The middle is the median of three columns, provided that one of the other two is near it.
        let mut samples = [0, columns.len() / 2, columns.len() - 1].map(|at| columns[at]);
        samples.sort_unstable();
        let has_middle = samples.windows(2).any(|pair| pair[1] - pair[0] <= near);
        let is_near = |column: u32| has_middle && column.abs_diff(samples[1]) <= near;
        strays.extend(rows.clone().zip(columns.iter().copied()).filter(|at| !is_near(at.1)).map(Square::from));
        let (least, most) = columns.iter().filter(|&&column| is_near(column)).fold((u32::MAX, 0), wider);
        has_middle.then_some(Band { rows, least, most })
    }
}

/// Adds the rows of each band to the lists of the one or two stripes that it touches.
fn add_to_lists<const WORDS: usize>(
    direction: Direction,
    n: u32,
    bands: &[Band],
    lists: &RowLists,
) -> Result<(), Halt> {
    let stripe_lines = 64 * WORDS as u64;
    // Neighbouring bands in one stripe are joined into one range. One range stays open for an even stripe, and one
    // for an odd stripe.
    let mut open = [(0, 0..0), (0, 0..0)];
    let close = |(stripe, rows): (usize, Range<u32>)| match rows.is_empty() {
        true => Ok(()),
        false => memory::push(&mut lock(&lists[stripe]), rows),
    };
    for Band { rows, least, most } in bands {
        let ends = [rows.start, rows.end - 1];
        let [low, high] = [least, most].map(|&column| ends.map(|row| direction.line(n, row, column)));
        let first_stripe = (low[0].min(low[1]) / stripe_lines) as usize;
        let last_stripe = (high[0].max(high[1]) / stripe_lines) as usize;
        for stripe in first_stripe..last_stripe + 1 {
            match &mut open[stripe % 2] {
                (same, above) if *same == stripe && above.end == rows.start => above.end = rows.end,
                other => close(std::mem::replace(other, (stripe, rows.clone())))?,
            }
        }
    }
    Ok(open.into_iter().try_for_each(close)?)
}

/// Sets the bits of `lines`, which other threads may be setting too, unless this one `is_alone`.
fn set_shared(bits: &[AtomicU64], lines: impl Iterator<Item = u64> + Clone, is_alone: bool) {
    let places = lines.map(|line| (&bits[(line / 64) as usize], 1 << (line % 64)));
    if is_alone {
        return places.for_each(|(word, bit)| word.store(word.load(Relaxed) | bit, Relaxed));
    }
    // These plain reads prefetch the words side by side. Each atomic instruction would wait for memory by itself.
    places.clone().for_each(|(word, _)| _ = std::hint::black_box(word.load(Relaxed)));
    places.for_each(|(word, bit)| _ = word.fetch_or(bit, Relaxed));
}

/// Sets the bits of those queens whose line is in the stripe. `origin` is the line through column 0 of the first row,
/// counted from the start of the stripe.
#[inline(always)]
fn set_within<const WORDS: usize>(bits: &mut [u64; WORDS], origin: u64, slope: i64, columns: &[u32]) {
    let mut set = |row: usize| {
        let line = origin.wrapping_add_signed(slope * row as i64).wrapping_add(columns[row].into());
        if line < 64 * WORDS as u64 {
            bits[(line / 64) as usize] |= 1 << (line % 64);
        }
    };
    // Neighbouring rows often share a word. Taking turns among four quarters keeps a load from waiting for a store.
    let part = columns.len() / 4;
    (0..part).for_each(|row| (0..4).for_each(|quarter| set(quarter * part + row)));
    (4 * part..columns.len()).for_each(set);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn is_solution(columns: &[u32]) -> bool {
        let lines =
            |slope: i64| HashSet::<i64>::from_iter((0..).zip(columns).map(|(row, &at)| slope * row + i64::from(at)));
        columns.iter().all(|&at| (at as usize) < columns.len())
            && (-1..=1).all(|slope| lines(slope).len() == columns.len())
    }

    /// Checks solutions, and solutions with one fault, whose columns are close together or scattered. Returns how many
    /// were confirmed.
    fn compare_with_sets<const WORDS: usize, const ROWS: usize>(sizes: Range<u32>, rounds: usize) -> usize {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut confirmed = 0;
        for round in 0..rounds {
            let n = rng.random_range(sizes.clone());
            let mut columns: Vec<u32> = match round % 2 {
                0 => crate::support::construct(n).unwrap().collect(),
                _ => crate::solve(n).unwrap().unwrap().into(),
            };
            let [a, b] = [0; 2].map(|_| rng.random_range(0..n as usize));
            match round / 2 % 4 {
                0 => {}
                1 => columns.swap(a, b),
                2 => columns[a] = columns[b],
                _ => columns[a] = [n, u32::MAX][round / 8 % 2],
            }
            let workers = Workers::new(Some([1, 2, 7][round % 3])).unwrap();
            let verdict =
                confirms_with::<WORDS, ROWS>(Columns::Stored(&columns), &workers, &Control::default()).unwrap();
            assert_eq!(verdict, is_solution(&columns), "round {round}");
            confirmed += usize::from(verdict);
        }
        confirmed
    }

    #[test]
    fn tiny_stripes_agree_with_sets_of_lines_on_near_and_scattered_columns() {
        assert!((151..300).contains(&compare_with_sets::<4, 4>(4..6000, 600)));
    }

    #[test]
    fn the_default_stripes_agree_with_sets_of_lines() {
        assert!((4..8).contains(&compare_with_sets::<STRIPE_WORDS, BAND_ROWS>(550_000..700_000, 16)));
    }
}
