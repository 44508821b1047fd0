//! Where each open square has its bits, and the mask that each clears.

use crate::board::square::Square;
use crate::search::axes::RowsAndColumns;
use crate::simd::CacheLine;

/// The most words of a state. One bit for each then fits a word; past that, counting is as fast.
pub(super) const MOST_WORDS: usize = 64;

/// Where each open square has its two bits. A bit's number is 64 times its word, plus its place in the word.
pub(crate) struct Layout {
    /// Words of a state, padded to whole cache lines.
    pub(super) words: usize,
    pub(crate) squares: Vec<Square>,
    /// For a square's bit, the square. For a guard, the first bit of its field.
    pub(crate) owner: Vec<u16>,
    /// For each square, its bit in its row and its bit in its column.
    bits: Vec<[usize; 2]>,
    /// The guards of the rows.
    pub(crate) rows: Vec<usize>,
    /// The first state, every guard, the lowest bit of every field, and then the mask of each square.
    pub(super) masks: Vec<CacheLine>,
}

pub(super) const FIRST: usize = 0;
pub(super) const GUARDS: usize = 1;
pub(super) const LOWEST: usize = 2;
pub(crate) const ATTACKS: usize = 3;

pub(super) fn words(lines: &[CacheLine]) -> &[u64] {
    bytemuck::cast_slice(lines)
}

fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

impl Layout {
    /// A field for each of the required rows and columns, which are in order, as the squares are. Every square is on
    /// one of them. `None` if they do not fit.
    pub(super) fn new(squares: Vec<Square>, [required_rows, required_columns]: &RowsAndColumns) -> Option<Self> {
        let mut lines = vec![Vec::new(); required_rows.len() + required_columns.len()];
        for (number, square) in squares.iter().enumerate() {
            let row = required_rows.binary_search(&square.row);
            let column = required_columns.binary_search(&square.column).map(|at| required_rows.len() + at);
            row.into_iter().chain(column).for_each(|line| lines[line].push(number));
        }
        let starts = Self::fit(&lines)?;
        let words = starts.iter().max().map_or(1, |start| start / 64 + 1).next_multiple_of(8);
        let mut masks = vec![CacheLine::default(); (ATTACKS + squares.len()) * words / 8];
        let mut rows: Vec<&mut [u64]> = bytemuck::cast_slice_mut(&mut masks).chunks_mut(words).collect();
        let mut owner = vec![0; 64 * words];
        let mut bits = vec![[0; 2]; squares.len()];
        for (index, (line, &start)) in lines.iter().zip(&starts).enumerate() {
            let guard = start + line.len();
            (start..=guard).for_each(|bit| set(rows[FIRST], bit));
            set(rows[GUARDS], guard);
            set(rows[LOWEST], start);
            owner[guard] = start as u16;
            for (bit, &square) in (start..).zip(line) {
                owner[bit] = square as u16;
                // A square on only one required line has its one bit twice.
                let is_first =
                    index < required_rows.len() || required_rows.binary_search(&squares[square].row).is_err();
                bits[square] = [if is_first { bit } else { bits[square][0] }, bit];
                set(rows[ATTACKS + square], guard);
            }
        }
        let mut order: Vec<usize> = (0..squares.len()).collect();
        for [per_row, per_column] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
            let line = |&at: &usize| per_row * i64::from(squares[at].row) + per_column * i64::from(squares[at].column);
            order.sort_unstable_by_key(line);
            for on_one_line in order.chunk_by(|a, b| line(a) == line(b)) {
                for (&queen, &other) in on_one_line.iter().flat_map(|a| on_one_line.iter().map(move |b| (a, b))) {
                    bits[other].iter().filter(|_| other != queen).for_each(|&bit| set(rows[ATTACKS + queen], bit));
                }
            }
        }
        let rows = (0..required_rows.len()).map(|row| starts[row] + lines[row].len()).collect();
        Some(Layout { words, squares, owner, bits, rows, masks })
    }

    /// The first bit of each line's field: the longest lines first, each in the first word with room.
    fn fit(lines: &[Vec<usize>]) -> Option<Vec<usize>> {
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&line| std::cmp::Reverse(lines[line].len()));
        let mut used = [0; MOST_WORDS];
        let mut starts = vec![0; lines.len()];
        for line in order {
            let width = lines[line].len() + 1;
            let word = used.iter().position(|used| used + width <= 64)?;
            starts[line] = 64 * word + used[word];
            used[word] += width;
        }
        Some(starts)
    }

    #[inline(always)]
    pub(crate) fn mask(&self, index: usize) -> &[u64] {
        &words(&self.masks)[index * self.words..][..self.words]
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, state: &[u64], square: usize) -> bool {
        state[self.bits[square][0] / 64] >> (self.bits[square][0] % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn close(&self, state: &mut [u64], square: usize) {
        self.bits[square].iter().for_each(|bit| state[bit / 64] &= !(1 << (bit % 64)));
    }

    /// The open squares in the field of `guard`, as bits of its word.
    #[inline(always)]
    pub(crate) fn field(&self, state: &[u64], guard: usize) -> u64 {
        state[guard / 64] & (1u64 << (guard % 64)).wrapping_sub(1 << (self.owner[guard] % 64))
    }
}
