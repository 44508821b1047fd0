//! The placements of queens in one quadrant of the board, on given rows and columns.
//!
//! Rows count from the board's edge, so a bottom quadrant is held upside down. A placement is a word of the diagonals
//! that reach the middle line: the rising ones in the low half, by the column where they cross it, and the falling ones
//! in the high half. These include every diagonal that two quadrants share.

use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::simd::{SLACK, ones};

/// The widest quadrant that can keep all its placements. It has 6.5 million, and the next size has 54 million.
pub(super) const WIDEST_KEPT: usize = 10;
/// Placements handed over at a time, where they are not kept.
const CHUNK: usize = 4096;

/// The bits of a word that stand for diagonals which cross the middle line within a board of `n`.
pub(super) fn crossing_bits(n: u32) -> u64 {
    u64::from(u32::MAX >> (33 - 2 * (n - n / 2))) * (1 << 32 | 1)
}

/// The word of one queen above the middle line. If the quadrant's placements are kept, the word also has the diagonals
/// that leave the board before that line, in bits outside [`crossing_bits`]. It then shows every attack in a quadrant.
pub(super) fn word(n: u32, row: u32, column: u32, is_kept: bool) -> u64 {
    let half = n / 2;
    let queen = 1u32 << column;
    let [rising, falling] = [half - row, n - 1 - half - row];
    if is_kept {
        u64::from(queen.rotate_right(rising)) | u64::from(queen << falling) << 32
    } else {
        (u64::from(queen >> rising) | u64::from(queen << falling) << 32) & crossing_bits(n)
    }
}

/// The sets of a quadrant's rows of each size, in rising order, and each set's rank there.
pub(super) struct RowSets {
    by_size: Vec<Vec<u16>>,
    rank: Vec<u16>,
}

impl RowSets {
    pub(super) fn new(rows: usize) -> Self {
        let mut by_size = vec![Vec::new(); rows + 1];
        let mut rank = Vec::new();
        for set in 0..1u32 << rows {
            let sets = &mut by_size[set.count_ones() as usize];
            rank.push(sets.len() as u16);
            sets.push(set as u16);
        }
        RowSets { by_size, rank }
    }

    /// The sets with as many rows as there are `columns`.
    #[inline(always)]
    pub(super) fn to_match(&self, columns: u32) -> &[u16] {
        &self.by_size[columns.count_ones() as usize]
    }
}

/// All placements on one set of columns, in the order of their sets of rows.
pub(super) struct Placements {
    starts: Vec<u32>,
    words: Vec<u64>,
}

impl Placements {
    /// Prefetches the words, by reading one in each cache line. These reads overlap, while later ones would each wait.
    pub(super) fn fetch(&self) {
        std::hint::black_box(self.words.iter().step_by(8).fold(0, |all, word| all | word));
    }

    /// A slice that starts with the placements on these rows, and their number. At least one more vector follows.
    #[inline(always)]
    pub(super) fn get(&self, rows: u32, sets: &RowSets) -> (&[u64], usize) {
        let rank = usize::from(sets.rank[rows as usize]);
        (&self.words[self.starts[rank] as usize..], (self.starts[rank + 1] - self.starts[rank]) as usize)
    }
}

pub(super) struct Quadrant {
    /// For each row, its open squares, and the word of each.
    rows: Vec<(u32, [u64; 16])>,
    /// For each set of columns, with `None` where memory ran out. Empty if the quadrant is too wide.
    kept: Vec<OnceLock<Option<Placements>>>,
}

impl Quadrant {
    /// The quadrant whose rows have these open squares, from `first_column` on.
    pub(super) fn new(n: u32, open: &[u32], first_column: u32, is_kept: bool) -> Self {
        let half = open.len();
        let row = |(row, open): (u32, &u32)| {
            let word =
                |column: usize| if column < half { word(n, row, first_column + column as u32, is_kept) } else { 0 };
            (open >> first_column & ((1 << half) - 1), std::array::from_fn(word))
        };
        let kept = (0..if is_kept { 1 << half } else { 0 }).map(|_| OnceLock::new()).collect();
        Quadrant { rows: (0..).zip(open).map(row).collect(), kept }
    }

    /// An upper estimate of the memory of the kept placements, which grow about 7.5 times with each row.
    pub(super) fn bytes(&self) -> u64 {
        if self.kept.is_empty() { 0 } else { (55e6 / 7.5f64.powi((WIDEST_KEPT - self.rows.len()) as i32)) as u64 }
    }

    /// The kept placements on `columns`; `None` if the quadrant is too wide to keep them.
    pub(super) fn placements(&self, columns: u32, sets: &RowSets) -> Result<Option<&Placements>> {
        let Some(kept) = self.kept.get(columns as usize) else { return Ok(None) };
        let built = kept.get_or_init(|| self.extend_smaller(columns, sets).ok());
        built.as_ref().map(Some).ok_or_else(Error::out_of_memory)
    }

    /// Builds the placements by dynamic programming: each is a queen in its first row, plus a kept placement on the
    /// other rows and columns.
    fn extend_smaller(&self, columns: u32, sets: &RowSets) -> Result<Placements> {
        let mut smaller = Vec::new();
        for column in ones(columns.into()) {
            smaller.extend(self.placements(columns ^ 1 << column, sets)?.map(|placements| (column, placements)));
        }
        let mut starts = vec![0];
        let mut words = vec![0];
        let mut end = usize::from(columns == 0);
        for rows in sets.to_match(columns).iter().map(|&rows| u32::from(rows)) {
            for &(column, placements) in &smaller {
                let (open, queens) = &self.rows[rows.trailing_zeros() as usize];
                let (rest, len) = placements.get(rows & (rows - 1), sets);
                let queen = queens[column as usize];
                memory::lengthen(&mut words, end + len + SLACK)?;
                for &rest in &rest[..len * (open >> column & 1) as usize] {
                    words[end] = rest | queen;
                    end += usize::from(rest & queen == 0);
                }
            }
            starts.push(end as u32);
        }
        words.resize(end + SLACK, 0);
        words.shrink_to_fit();
        Ok(Placements { starts, words })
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
        take: &mut dyn FnMut(&mut Vec<u64>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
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
