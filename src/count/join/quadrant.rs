//! The placements of queens in one quadrant of the board, on given rows and columns.
//!
//! Rows count from the board's edge, so a bottom quadrant is held upside down. A placement is a word of the diagonals
//! that reach the middle line: the rising ones in the low half, by the column where they cross it, and the falling ones
//! in the high half. These include every diagonal that two quadrants share.

use std::sync::OnceLock;

use crate::control::{Control, Stop};
use crate::simd::{SLACK, ones};

/// The widest quadrant whose placements are all kept: 6.5 million words, where the next has 54 million.
const WIDEST_KEPT: usize = 10;
/// Placements handed over at a time, where they are not kept.
const CHUNK: usize = 4096;

/// The word of one queen above the middle line of a board of `n`.
pub(super) fn crossing(n: u32, row: u32, column: u32) -> u64 {
    let (half, queen) = (n / 2, 1u32 << column);
    let crossings = u32::MAX.unbounded_shr(32 - (2 * (n - half) - 1));
    u64::from(queen >> (half - row) & crossings) | u64::from(queen << (n - 1 - half - row) & crossings) << 32
}

/// All placements on one set of columns, in the order of their sets of rows.
pub(super) struct Cells {
    starts: Vec<u32>,
    words: Vec<u64>,
}

impl Cells {
    /// The placements on the `rank`-th set of rows, followed by at least a vector of other words, and their number.
    #[inline(always)]
    pub(super) fn get(&self, rank: usize) -> (&[u64], usize) {
        (&self.words[self.starts[rank] as usize..], (self.starts[rank + 1] - self.starts[rank]) as usize)
    }
}

pub(super) struct Quadrant {
    /// For each row, its open squares, and the word of each.
    rows: Vec<(u32, [u64; 16])>,
    /// For each set of columns; empty if the quadrant is too wide.
    kept: Vec<OnceLock<Cells>>,
}

impl Quadrant {
    /// The quadrant whose rows have these open squares, from `first_column` on.
    pub(super) fn new(n: u32, open: &[u32], first_column: u32) -> Self {
        let half = open.len();
        let row = |(row, open): (u32, &u32)| {
            let word = |column: usize| if column < half { crossing(n, row, first_column + column as u32) } else { 0 };
            (open >> first_column & ((1 << half) - 1), std::array::from_fn(word))
        };
        let kept = (0..if half <= WIDEST_KEPT { 1 << half } else { 0 }).map(|_| OnceLock::new()).collect();
        Quadrant { rows: (0..).zip(open).map(row).collect(), kept }
    }

    /// An upper estimate of the memory of the kept placements, which grow about 7.5 times with each row.
    pub(super) fn bytes(&self) -> u64 {
        if self.kept.is_empty() { 0 } else { (55e6 / 7.5f64.powi((WIDEST_KEPT - self.rows.len()) as i32)) as u64 }
    }

    /// The kept placements on `columns`, for each of `row_sets`; `None` if the quadrant is too wide to keep them.
    pub(super) fn cells(&self, columns: u32, row_sets: &[u16]) -> Option<&Cells> {
        Some(self.kept.get(columns as usize)?.get_or_init(|| {
            let (mut starts, mut words) = (vec![0], Vec::new());
            for &rows in row_sets {
                self.complete(rows.into(), columns, Attacks::default(), &mut words);
                starts.push(words.len() as u32);
            }
            words.extend([0; SLACK]);
            words.shrink_to_fit();
            Cells { starts, words }
        }))
    }

    /// Appends every placement on these rows and as many columns. That is at most 8! words for up to 8 rows.
    pub(super) fn place_few(&self, rows: u32, columns: u32, words: &mut Vec<u64>) {
        self.complete(rows, columns, Attacks::default(), words);
    }

    /// Hands every placement on these rows and as many columns to `take`, in chunks that it must empty.
    pub(super) fn stream(
        &self,
        rows: u32,
        columns: u32,
        words: &mut Vec<u64>,
        control: &Control,
        take: &mut dyn FnMut(&mut Vec<u64>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut waiting = vec![(rows, columns, Attacks::default())];
        while let Some((rows, columns, attacks)) = waiting.pop() {
            if rows.count_ones() > 8 {
                control.check()?;
                waiting.extend(self.children(rows, columns, attacks));
                continue;
            }
            self.complete(rows, columns, attacks, words);
            if words.len() >= CHUNK {
                take(words)?;
            }
        }
        take(words)
    }

    fn complete(&self, rows: u32, columns: u32, attacks: Attacks, words: &mut Vec<u64>) {
        if rows == 0 {
            return words.push(attacks.word);
        }
        for (rows, columns, attacks) in self.children(rows, columns, attacks) {
            if rows & rows.wrapping_sub(1) == 0 && rows != 0 {
                words.extend(self.children(rows, columns, attacks).next().map(|(_, _, attacks)| attacks.word));
            } else {
                self.complete(rows, columns, attacks, words);
            }
        }
    }

    /// What is left after each way to put a queen in the first of `rows`.
    #[inline(always)]
    fn children(&self, rows: u32, columns: u32, attacks: Attacks) -> impl Iterator<Item = (u32, u32, Attacks)> {
        let row = rows.trailing_zeros();
        let (open, words) = &self.rows[row as usize];
        let attacked = attacks.rising >> row | attacks.falling >> (15 - row);
        ones((open & columns & !attacked).into()).map(move |column| {
            let attacks = Attacks {
                rising: attacks.rising | 1 << (column + row),
                falling: attacks.falling | 1 << (column + 15 - row),
                word: attacks.word | words[column as usize % 16],
            };
            (rows & (rows - 1), columns ^ 1 << column, attacks)
        })
    }
}

/// The diagonals of the queens so far: all of them within the quadrant, and the word.
#[derive(Clone, Copy, Default)]
struct Attacks {
    rising: u32,
    falling: u32,
    word: u64,
}
