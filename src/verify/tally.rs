//! Confirms a large solution, on any number of threads, by counting the lines that have a queen.
//!
//! A bit is only ever set for the line of a queen. So if N bits are set in each direction, no two queens share a line.
//! That is all that has to be trusted: the rest only decides who sets which bit, and a fault in it could leave the
//! count short, but never make a wrong placement pass.
//!
//! The lines are cut into stripes, whose bits fit the first-level cache.
//!
//! 1. Each run of rows is filed under the stripes that its queens lie in. Neighbouring rows mostly have near columns.
//!    The bits of a stray queen, who is far from her neighbours, are set at once, with locked instructions.
//! 2. One thread takes a stripe, sets the bits of the rows filed under it, and counts.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::columns::Columns;
use super::direction::Direction;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::{Workers, lock};

/// Lines in a stripe. Unit tests lower the sizes, to reach every case on small boards.
const STRIPE: u64 = if cfg!(test) { 256 } else { 1 << 18 };
const WORDS: usize = STRIPE as usize / 64;
/// A queen is a stray if her column is further than this from those of her neighbours.
const NEAR: u32 = STRIPE as u32 / 8;
/// Rows that are filed together, and rows in a task of the first pass.
const RUN: usize = if cfg!(test) { 4 } else { 128 };
const TASK: usize = 128 * RUN;

/// The stripes of one direction.
struct Stripes {
    direction: Direction,
    bits: Buffer<u64>,
    rows: Files,
}

/// For each stripe, the rows that may have a queen in it.
type Files = Vec<Mutex<Vec<Range<u32>>>>;

/// False if the columns are no solution of an empty board.
pub(super) fn confirms(columns: Columns<'_>, workers: &Workers, control: &Control) -> Result<bool, Halt> {
    let (n, mut all) = (columns.len() as u32, Vec::new());
    for direction in Direction::ALL {
        let bits = Buffer::zeroed(direction.words(n).next_multiple_of(WORDS))?;
        let rows = bits.chunks(WORDS).map(|_| Mutex::default()).collect();
        all.push(Stripes { direction, bits, rows });
    }

    let shared: Vec<_> =
        all.iter_mut().map(|stripes| (stripes.direction, stripes.bits.as_atomic(), &stripes.rows)).collect();
    let (is_off_board, is_alone) = (AtomicBool::new(false), workers.threads() == 1);
    workers.share((0..columns.len()).step_by(TASK), control, |first, _| {
        let mut scratch = Vec::new();
        let block = columns.block(first as u32, TASK, &mut scratch);
        let (mut strays, tops) = (Vec::new(), (first as u32..n).step_by(RUN));
        let runs: Vec<Run> =
            tops.zip(block.chunks(RUN)).filter_map(|(top, run)| Run::of(top, run, &mut strays)).collect();
        if runs.iter().map(|run| run.most).chain(strays.iter().map(|stray| stray.column)).any(|column| column >= n) {
            is_off_board.store(true, Relaxed);
            return Ok(());
        }
        shared.iter().try_for_each(|&(direction, bits, files)| {
            strays
                .chunks(32)
                .for_each(|few| set(bits, few.iter().map(|at| direction.line(n, at.row, at.column)), is_alone));
            file(direction, n, &runs, files)
        })
    })?;
    if is_off_board.into_inner() {
        return Ok(false);
    }

    let (counts, mut tasks) = ([(); 3].map(|()| AtomicU64::new(0)), Vec::new());
    for (Stripes { direction, bits, rows }, count) in all.iter_mut().zip(&counts) {
        let stripes = (0..).zip(bits.as_chunks_mut::<WORDS>().0).zip(rows.iter());
        tasks.extend(stripes.map(|((stripe, bits), rows)| (*direction, stripe * STRIPE, bits, rows, count)));
    }
    workers.share(tasks.into_iter(), control, |(direction, first_line, bits, rows, count), control| {
        let mut scratch = Vec::new();
        for rows in lock(rows).iter() {
            let origin = direction.line(n, rows.start, 0).wrapping_sub(first_line);
            let block = columns.block(rows.start, rows.len(), &mut scratch);
            // The loop is compiled for each slope.
            match direction.0 {
                1 => set_within(bits, origin, 1, block),
                -1 => set_within(bits, origin, -1, block),
                _ => set_within(bits, origin, 0, block),
            }
        }
        let lines = bits.iter().map(|word| u64::from(word.count_ones())).sum();
        count.fetch_add(lines, Relaxed);
        control.progress.advance(lines);
        Ok(())
    })?;
    Ok(counts.into_iter().all(|count| count.into_inner() == u64::from(n)))
}

/// Neighbouring rows, and the least and the greatest of their columns that are no strays.
struct Run {
    rows: Range<u32>,
    least: u32,
    most: u32,
}

impl Run {
    /// `None` if all are strays.
    fn of(top: u32, columns: &[u32], strays: &mut Vec<Square>) -> Option<Run> {
        let wider = |(least, most): (u32, u32), &column: &u32| (least.min(column), most.max(column));
        let (rows, (least, most)) = (top..top + columns.len() as u32, columns.iter().fold((u32::MAX, 0), wider));
        if most - least <= 2 * NEAR {
            return Some(Run { rows, least, most });
        }
        let mut samples = [0, columns.len() / 2, columns.len() - 1].map(|at| columns[at]);
        samples.sort_unstable();
        let is_filed = samples.windows(2).any(|pair| pair[1] - pair[0] <= NEAR);
        let is_near = |column: u32| is_filed && column.abs_diff(samples[1]) <= NEAR;
        strays.extend(rows.clone().zip(columns.iter().copied()).filter(|at| !is_near(at.1)).map(Square::from));
        let (least, most) = columns.iter().filter(|&&column| is_near(column)).fold((u32::MAX, 0), wider);
        is_filed.then_some(Run { rows, least, most })
    }
}

/// Files each run under its one or two stripes.
fn file(direction: Direction, n: u32, runs: &[Run], files: &Files) -> Result<(), Halt> {
    // Neighbouring runs in one stripe are filed as one. Two stripes can be open at a time: an even and an odd one.
    let mut open = [(0, 0..0), (0, 0..0)];
    let close = |(stripe, rows): (usize, Range<u32>)| match rows.is_empty() {
        true => Ok(()),
        false => memory::push(&mut lock(&files[stripe]), rows),
    };
    for Run { rows, least, most } in runs {
        let ends = [rows.start, rows.end - 1];
        let [low, high] = [least, most].map(|&column| ends.map(|row| direction.line(n, row, column)));
        let (low, high) = (low[0].min(low[1]), high[0].max(high[1]));
        for stripe in (low / STRIPE) as usize..(high / STRIPE) as usize + 1 {
            match &mut open[stripe % 2] {
                (same, above) if *same == stripe && above.end == rows.start => above.end = rows.end,
                other => close(std::mem::replace(other, (stripe, rows.clone())))?,
            }
        }
    }
    Ok(open.into_iter().try_for_each(close)?)
}

fn set(bits: &[AtomicU64], lines: impl Iterator<Item = u64> + Clone, is_alone: bool) {
    let places = lines.map(|line| (&bits[(line / 64) as usize], 1 << (line % 64)));
    if is_alone {
        return places.for_each(|(word, bit)| word.store(word.load(Relaxed) | bit, Relaxed));
    }
    // These reads overlap, where each locked instruction would wait for memory by itself.
    places.clone().for_each(|(word, _)| _ = std::hint::black_box(word.load(Relaxed)));
    places.for_each(|(word, bit)| _ = word.fetch_or(bit, Relaxed));
}

/// Sets the bits of those rows whose line is in the stripe. The first row has its column 0 on line `origin` of it.
#[inline(always)]
fn set_within(bits: &mut [u64; WORDS], origin: u64, slope: i64, columns: &[u32]) {
    let mut set = |row: usize| {
        let line = origin.wrapping_add_signed(slope * row as i64).wrapping_add(columns[row].into());
        if line < STRIPE {
            bits[(line / 64) as usize] |= 1 << (line % 64);
        }
    };
    // Neighbouring rows can share a word, so four parts take turns and none waits for its last store.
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

    #[test]
    fn the_tally_agrees_with_sets_of_lines_on_near_and_scattered_columns() {
        let (mut rng, mut verdicts) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 2]);
        for round in 0..600 {
            let n = rng.random_range(4..6000);
            let mut columns: Vec<u32> = match round % 2 {
                0 => crate::construct(n).unwrap().collect(),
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
            let verdict = confirms(Columns::Stored(&columns), &workers, &Control::default()).unwrap();
            assert_eq!(verdict, is_solution(&columns), "round {round}");
            verdicts[usize::from(verdict)] += 1;
        }
        assert!(verdicts[0] > 300 && verdicts[1] > 150);
    }
}
