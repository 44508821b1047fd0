//! Where each open square has its bits, and the mask that each clears.

use crate::board::square::Square;
use crate::runtime::control::Control;
use crate::search::puzzle::Puzzle;
use crate::simd::Line;

/// The most words of a state. One bit for each then fits a word; past that, counting is as fast.
pub(super) const MOST_WORDS: usize = 64;
/// The most free rows that can fit: a line takes at least two bits.
const MOST_ROWS: usize = MOST_WORDS * 64 / 4;

/// Where each open square has its two bits. A bit's number is 64 times its word, plus its place in the word.
pub(super) struct Layout {
    /// Words of a state, padded to whole cache lines.
    pub(super) words: usize,
    pub(super) squares: Vec<Square>,
    /// For a square's bit, the square. For a guard, the first bit of its field.
    pub(super) owner: Vec<u16>,
    /// For each square, its bit in its row and its bit in its column.
    bits: Vec<[usize; 2]>,
    /// The guards of the rows.
    pub(super) rows: Vec<usize>,
    /// The first state, every guard, the lowest bit of every field, and then the mask of each square.
    pub(super) masks: Vec<Line>,
}

pub(super) const FIRST: usize = 0;
pub(super) const GUARDS: usize = 1;
pub(super) const LOWEST: usize = 2;
pub(super) const ATTACKS: usize = 3;

pub(super) fn words(lines: &[Line]) -> &[u64] {
    bytemuck::cast_slice(lines)
}

fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

impl Layout {
    /// `None` if the open squares do not fit.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let free = puzzle.free();
        if free > MOST_ROWS {
            return None;
        }
        let (mut squares, mut lines) = (Vec::new(), vec![Vec::new(); 2 * free]);
        let [rows, columns] = [0, 1].map(|side| puzzle.free_lines(side, &Control::default()).ok());
        let columns = columns?;
        for (r, &row) in rows?.iter().enumerate() {
            for (c, &column) in
                columns.iter().enumerate().filter(|&(_, &column)| puzzle.is_open(Square::new(row, column)))
            {
                lines[r].push(squares.len());
                lines[free + c].push(squares.len());
                squares.push(Square::new(row, column));
            }
            if 2 * squares.len() > 64 * MOST_WORDS {
                return None;
            }
        }
        let starts = Self::fit(&lines)?;
        let words = starts.iter().max().map_or(1, |start| start / 64 + 1).next_multiple_of(8);
        let mut masks = vec![Line::default(); (ATTACKS + squares.len()) * words / 8];
        let mut rows: Vec<&mut [u64]> = bytemuck::cast_slice_mut(&mut masks).chunks_mut(words).collect();
        let (mut owner, mut bits) = (vec![0; 64 * words], vec![[0; 2]; squares.len()]);
        for (index, (line, &start)) in lines.iter().zip(&starts).enumerate() {
            let guard = start + line.len();
            (start..=guard).for_each(|bit| set(rows[FIRST], bit));
            set(rows[GUARDS], guard);
            set(rows[LOWEST], start);
            owner[guard] = start as u16;
            for (bit, &square) in (start..).zip(line) {
                (owner[bit], bits[square][index / free]) = (square as u16, bit);
                set(rows[ATTACKS + square], guard);
            }
        }
        for (a, queen) in squares.iter().enumerate() {
            for (b, other) in squares.iter().enumerate() {
                let (rows_away, columns_away) = (queen.row.abs_diff(other.row), queen.column.abs_diff(other.column));
                if a != b && (rows_away == 0 || columns_away == 0 || rows_away == columns_away) {
                    bits[b].iter().for_each(|&bit| set(rows[ATTACKS + a], bit));
                }
            }
        }
        let rows = (0..free).map(|row| starts[row] + lines[row].len()).collect();
        Some(Layout { words, squares, owner, bits, rows, masks })
    }

    /// The first bit of each line's field: the longest lines first, each in the first word with room.
    fn fit(lines: &[Vec<usize>]) -> Option<Vec<usize>> {
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&line| std::cmp::Reverse(lines[line].len()));
        let (mut used, mut starts) = ([0; MOST_WORDS], vec![0; lines.len()]);
        for line in order {
            let width = lines[line].len() + 1;
            let word = used.iter().position(|used| used + width <= 64)?;
            starts[line] = 64 * word + used[word];
            used[word] += width;
        }
        Some(starts)
    }

    #[inline(always)]
    pub(super) fn mask(&self, index: usize) -> &[u64] {
        &words(&self.masks)[index * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn is_open(&self, state: &[u64], square: usize) -> bool {
        state[self.bits[square][0] / 64] >> (self.bits[square][0] % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn close(&self, state: &mut [u64], square: usize) {
        self.bits[square].iter().for_each(|bit| state[bit / 64] &= !(1 << (bit % 64)));
    }

    /// The open squares in the field of `guard`, as bits of its word.
    #[inline(always)]
    pub(super) fn field(&self, state: &[u64], guard: usize) -> u64 {
        state[guard / 64] & (1u64 << (guard % 64)).wrapping_sub(1 << (self.owner[guard] % 64))
    }
}
