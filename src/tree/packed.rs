//! Domain reduction on a few vectors that hold only the open squares.
//!
//! Each free row and each free column is a field of bits: one for each of its open squares, then a guard that is set
//! while the line waits for its queen. Fields lie side by side in 64-bit words:
//!
//! ```text
//!   ... | G . 1 1 | G 1 . . . 1 | . . 1 . |      G guard   1 open   . attacked
//!         row 2        row 1       row 0, which has its queen
//! ```
//!
//! Subtracting 1 from every field at once borrows from a guard exactly where the line is empty; doing it twice finds
//! the lines with one square left. A queen is placed by clearing a precomputed mask. A hard board of 56 rows has about
//! 400 open squares, so its whole state is two or three AVX-512 vectors.

use std::sync::Arc;

use super::{Choice, Cursor, Domains, Puzzle, Tree};
use crate::control::Control;
use crate::simd::{Backend, Line, Simd, ones, with_simd};
use crate::square::Square;

/// The most words of a state. One bit for each then fits a word; past that, counting is as fast.
const MOST_WORDS: usize = 64;
/// The most free rows that can fit: a line takes at least two bits.
const MOST_ROWS: usize = MOST_WORDS * 64 / 4;

/// Where each open square has its two bits. A bit's number is 64 times its word, plus its place in the word.
pub(crate) struct Layout {
    /// Words of a state, padded to whole cache lines.
    words: usize,
    squares: Vec<Square>,
    /// For a square's bit, the square. For a guard, the first bit of its field.
    owner: Vec<u16>,
    /// For each square, its bit in its row.
    row_bit: Vec<u16>,
    /// The first state, every guard, the lowest bit of every field, and then the mask of each square.
    masks: Vec<Line>,
}

/// The most lines that are scored at a node.
const MOST_RIVALS: usize = 32;
/// A square in one of the shortest lines counts this much more: closing it forces a queen.
const TIGHT_WEIGHT: u64 = 6;

const FIRST: usize = 0;
const GUARDS: usize = 1;
const LOWEST: usize = 2;
const ATTACKS: usize = 3;

fn words(lines: &[Line]) -> &[u64] {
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
        Some(Layout { words, squares, owner, row_bit: bits.iter().map(|bits| bits[0] as u16).collect(), masks })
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
    fn mask(&self, index: usize) -> &[u64] {
        &words(&self.masks)[index * self.words..][..self.words]
    }

    /// The open squares in the field of `guard`, as bits of its word.
    #[inline(always)]
    fn field(&self, state: &[u64], guard: usize) -> u64 {
        state[guard / 64] & (1u64 << (guard % 64)).wrapping_sub(1 << (self.owner[guard] % 64))
    }
}

pub(super) struct Packed {
    layout: Arc<Layout>,
    backend: Backend,
    /// A state for each level of the walk.
    states: Vec<Line>,
    depth: usize,
}

impl Packed {
    pub(super) fn new(layout: Arc<Layout>, backend: Backend) -> Self {
        let levels = layout.mask(GUARDS).iter().map(|word| word.count_ones() as usize).sum::<usize>() + 2;
        let mut states = vec![Line::default(); levels * layout.words / 8];
        bytemuck::cast_slice_mut(&mut states)[..layout.words].copy_from_slice(layout.mask(FIRST));
        Packed { layout, backend, states, depth: 0 }
    }

    fn state(&self) -> &[u64] {
        &words(&self.states)[self.depth * self.layout.words..][..self.layout.words]
    }
}

/// Clears the mask of `square` from `parent` into `state`, then those of all forced queens. False at a dead end.
#[inline(always)]
fn propagate<S: Simd>(simd: S, layout: &Layout, len: usize, parent: &[u64], state: &mut [u64], square: usize) -> bool {
    let masks = words(&layout.masks);
    let mask = |index: usize| &masks[index * len..][..len];
    let (guards, lowest, state) = (mask(GUARDS), mask(LOWEST), &mut state[..len]);
    let mut forced = [0; MOST_WORDS];
    for at in (0..len).step_by(S::WORDS) {
        let open = simd.without(simd.load64(&parent[..len][at..]), simd.load64(&mask(ATTACKS + square)[at..]));
        simd.store64(&mut state[at..], open);
    }
    loop {
        let (mut empty, mut forced_words) = (simd.splat64(0), 0);
        for at in (0..len).step_by(S::WORDS) {
            let (open, guards, lowest) =
                (simd.load64(&state[at..]), simd.load64(&guards[at..]), simd.load64(&lowest[at..]));
            let less_one = simd.sub64(simd.or(open, guards), lowest);
            let less_two = simd.sub64(simd.or(simd.and(open, less_one), guards), lowest);
            let single = simd.without(simd.and(open, guards), less_two);
            empty = simd.or(empty, simd.without(guards, less_one));
            simd.store64(&mut forced[at..], single);
            forced_words |= u64::from(simd.meet64(single, single)) << at;
        }
        if simd.meet64(empty, empty) != 0 {
            return false;
        }
        if forced_words == 0 {
            return true;
        }
        // A queen keeps her own square open. So two forced queens that attack each other empty each other's lines.
        let (mut squares, mut found) = ([0; MOST_WORDS], 0);
        for word in ones(forced_words).map(|word| word as usize) {
            let below_guard = (forced[word] & forced[word].wrapping_neg()) - 1;
            squares[found] = layout.owner[64 * word + (state[word] & below_guard | 1).ilog2() as usize];
            found += 1;
        }
        for &square in &squares[..found] {
            for at in (0..len).step_by(S::WORDS) {
                let open = simd.without(simd.load64(&state[at..]), simd.load64(&mask(ATTACKS + square as usize)[at..]));
                simd.store64(&mut state[at..], open);
            }
        }
    }
}

/// The guard of the line to branch on: among those with the fewest squares, the one whose every square attacks the
/// most. That makes the tree about a third of the size that the first such line gives.
#[inline(always)]
fn choose<S: Simd>(simd: S, layout: &Layout, len: usize, state: &[u64]) -> Option<usize> {
    let masks = words(&layout.masks);
    let mask = |index: usize| &masks[index * len..][..len];
    let (guards, lowest, state) = (mask(GUARDS), mask(LOWEST), &state[..len]);
    let (mut rest, mut shortest, mut shortest_words) = ([0; MOST_WORDS], [0; MOST_WORDS], 0);
    rest[..len].copy_from_slice(state);
    if state.iter().zip(guards).fold(0, |waiting, (open, guards)| waiting | open & guards) == 0 {
        return None;
    }
    // Each round takes one square from every line, until some line has none to give.
    while shortest_words == 0 {
        for at in (0..len).step_by(S::WORDS) {
            let (open, guards) = (simd.load64(&rest[at..]), simd.load64(&guards[at..]));
            let less_one = simd.sub64(simd.or(open, guards), simd.load64(&lowest[at..]));
            let ran_out = simd.without(simd.and(open, guards), less_one);
            simd.store64(&mut rest[at..], simd.and(open, less_one));
            simd.store64(&mut shortest[at..], ran_out);
            shortest_words |= u64::from(simd.meet64(ran_out, ran_out)) << at;
        }
    }
    let (mut lines, mut found, mut tight) = ([0; MOST_RIVALS], 0, [0; MOST_WORDS]);
    for word in ones(shortest_words).map(|word| word as usize) {
        for guard in ones(shortest[word]).map(|bit| 64 * word + bit as usize) {
            tight[word] |= layout.field(state, guard);
            lines[found % MOST_RIVALS] = guard as u16;
            found += 1;
        }
    }
    let mut best = (-1.0, 0);
    for guard in lines[..found.min(MOST_RIVALS)].iter().map(|&guard| usize::from(guard)) {
        let mut score = 1.0;
        for bit in ones(layout.field(state, guard)) {
            let attacks = mask(ATTACKS + usize::from(layout.owner[guard / 64 * 64 + bit as usize]));
            let (mut closed, mut closed_tight) = (0, 0);
            for part in (0..len).step_by(8 * 4) {
                let (mut all, mut of_tight) = (simd.splat64(0), simd.splat64(0));
                for at in (part..len.min(part + 8 * 4)).step_by(S::WORDS) {
                    let attacks = simd.load64(&attacks[at..]);
                    all = simd.tally(all, simd.and(attacks, simd.load64(&state[at..])));
                    of_tight = simd.tally(of_tight, simd.and(attacks, simd.load64(&tight[at..])));
                }
                (closed, closed_tight) = (closed + simd.total(all), closed_tight + simd.total(of_tight));
            }
            score *= f64::from((closed + TIGHT_WEIGHT * closed_tight) as u32);
        }
        best = if score > best.0 { (score, guard) } else { best };
    }
    Some(best.1)
}

/// Compiles the body once for each common length of a state, so that its loops unroll.
macro_rules! unrolled {
    ($words:expr, |$len:ident| $body:expr) => {
        match $words {
            $len @ 8 => $body,
            $len @ 16 => $body,
            $len @ 24 => $body,
            $len => $body,
        }
    };
}

impl Tree for Packed {
    fn branch(&mut self) -> Option<Cursor> {
        let (layout, state) = (&*self.layout, self.state());
        let guard = with_simd!(self.backend, |simd| unrolled!(layout.words, |len| choose(simd, layout, len, state)))?;
        Some(Cursor { line: (guard / 64) as u64, next: layout.field(state, guard) })
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let bit = ones(cursor.next).next()?;
        cursor.next ^= 1 << bit;
        Some(self.layout.owner[64 * cursor.line as usize + bit as usize].into())
    }

    fn place(&mut self, choice: Choice) -> bool {
        let layout = &*self.layout;
        let states: &mut [u64] = bytemuck::cast_slice_mut(&mut self.states);
        let (parent, state) = states[self.depth * layout.words..].split_at_mut(layout.words);
        let square = choice as usize;
        let alive = with_simd!(self.backend, |simd| unrolled!(layout.words, |len| propagate(
            simd, layout, len, parent, state, square
        )));
        self.depth += usize::from(alive);
        alive
    }

    fn lift(&mut self, _: Choice) {
        self.depth -= 1;
    }

    fn write(&self, _: &[Choice], columns: &mut [u32]) {
        self.open().for_each(|(queen, _)| columns[queen.row as usize] = queen.column);
    }

    fn node_cost(&self) -> u64 {
        16 * self.layout.words as u64
    }
}

impl Packed {
    fn open(&self) -> impl Iterator<Item = (Square, Choice)> + '_ {
        let is_open = |&bit: &u16| self.state()[usize::from(bit) / 64] >> (bit % 64) & 1 == 1;
        self.layout
            .squares
            .iter()
            .copied()
            .zip(0..)
            .filter(move |&(_, choice)| is_open(&self.layout.row_bit[choice as usize]))
    }
}

impl Domains for Packed {
    fn open_in(&self, row: u32) -> Vec<(Square, Choice)> {
        self.open().filter(|(square, _)| square.row == row).collect()
    }
}
