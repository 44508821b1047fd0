//! Lists the halves of a unit, each as a left quadrant and a right one that share no diagonal.
//!
//! The unit says which columns the half takes, so each quadrant knows its own. What is left to choose is a *row split*:
//! which of the half's rows have their queen on the left. On an odd board, one row may have hers on the middle column.
//!
//! ```text
//!   . . Q . | . | . . . .      left:          rows 0 and 3
//!   . . . . | Q | . . . .      middle column: row 1
//!   . . . . | . | . Q . .      right:         row 2
//!   Q . . . | . | . . . .
//! ```
//!
//! Within a row split the quadrants share no row and no column. Every diagonal that they share goes on to the middle
//! line, so it is in their words: a left and a right placement fit exactly when their words share no bit. All pairs
//! are tested, with the longer list in vectors, and the unions that fit are the halves.

use super::lists::Lists;
use super::quadrant::{Placements, Quadrant, RowSets, WIDEST_KEPT, crossing_bits, word};
use super::rule::{Rule, pattern};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::index_by;
use crate::simd::{Backend, SLACK, Simd, first_lanes, ones, with_simd};

/// How much the join keeps in memory. It changes the speed, and never a count.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    /// The widest quadrant whose placements are all kept. A wider one makes them on demand.
    pub(super) widest_kept: usize,
    /// How many top halves, and how many bottom halves, are listed before they are joined.
    pub(super) tops: usize,
    pub(super) bottoms: usize,
}

impl Capacity {
    /// The join needs room for twice the tops and five times the bottoms, so this keeps a thread below 256 MiB.
    pub(super) const DEFAULT: Self = Capacity { widest_kept: WIDEST_KEPT, tops: 8 << 20, bottoms: 2 << 20 };
}

/// How many pairs of placements are tested between two checks for a stop, and for full lists.
const STRETCH: usize = 1 << 18;

/// Takes the halves that have been listed.
type Sink<'a> = &'a mut dyn FnMut(&mut Lists) -> Result<(), Halt>;

/// One half of a unit.
pub(super) struct Half {
    pub(super) is_bottom: bool,
    pub(super) columns: u32,
    /// The bit of the middle row's queen, or 0.
    pub(super) middle: u32,
    pub(super) rule: Rule,
    pub(super) slab: Slab,
}

/// A share of the halves: it takes every `of`-th set of rows of the left quadrant, starting with number `index`.
pub(super) struct Slab {
    pub(super) index: u32,
    pub(super) of: u32,
}

/// One of the two quadrants of a half.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

index_by!(Side, 2);

impl Half {
    /// The word of the middle row's queen, who stands on the middle line itself.
    fn attacked(&self) -> u64 {
        u64::from(self.middle) * (1 << 32 | 1)
    }
}

struct RowSplit {
    /// The rows of the left quadrant, and of the right one.
    rows: [u32; 2],
    /// The word of the queen on the middle column, or 0 if the half has none.
    on_middle_column: u64,
    counts_once: bool,
}

/// What all the units of a board share.
pub(super) struct Halves {
    n: u32,
    pub(super) capacity: Capacity,
    /// Left and right, for the top and then the bottom, unless the bottom is the same.
    quadrants: Vec<[Quadrant; 2]>,
    /// For the top and the bottom, the rows in which the middle column is open.
    middle_rows: [u32; 2],
    row_sets: RowSets,
}

impl Halves {
    pub(super) fn new(open: &[u32], is_same_flipped: bool, capacity: Capacity) -> Self {
        let n = open.len() as u32;
        let half = open.len() / 2;
        let is_kept = half <= capacity.widest_kept;
        let top_and_bottom: [Vec<u32>; 2] = [open[..half].to_vec(), open.iter().rev().take(half).copied().collect()];
        let both = |open: &Vec<u32>| [0, n - n / 2].map(|first_column| Quadrant::new(n, open, first_column, is_kept));
        let middle_rows = |open: &Vec<u32>| (0..half).fold(0, |rows, row| rows | (open[row] >> half & 1) << row);
        Halves {
            n,
            capacity,
            quadrants: top_and_bottom[..if is_same_flipped { 1 } else { 2 }].iter().map(both).collect(),
            middle_rows: top_and_bottom.each_ref().map(middle_rows),
            row_sets: RowSets::new(half),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.quadrants.iter().flatten().map(Quadrant::bytes).sum()
    }

    /// Lists the halves into `lists`, and calls `sink` whenever these are full, and at the end unless they are empty.
    pub(super) fn list(
        &self,
        backend: Backend,
        half: &Half,
        lists: &mut Lists,
        control: &Control,
        sink: Sink<'_>,
    ) -> Result<(), Halt> {
        let width = self.n / 2;
        let columns = [half.columns & ((1 << width) - 1), half.columns >> (self.n - width)];
        let has_more_on_the_right = columns[Side::Right].count_ones() > columns[Side::Left].count_ones();
        let (short, long) = if has_more_on_the_right { (Side::Left, Side::Right) } else { (Side::Right, Side::Left) };
        let quadrants = &self.quadrants[usize::from(half.is_bottom) % self.quadrants.len()];
        let pairing = Pairing { halves: self, half, backend, columns, short, long };
        let kept = |side: Side| quadrants[side].placements(columns[side], &self.row_sets);
        lists.clear();
        match (kept(short)?, kept(long)?) {
            (Some(short), Some(long)) => pairing.of_kept(short, long, lists)?,
            _ => pairing.of_streamed(quadrants, lists, control, sink)?,
        }
        if lists.len() > 0 { sink(lists) } else { Ok(()) }
    }
}

/// The listing of one half.
struct Pairing<'a> {
    halves: &'a Halves,
    half: &'a Half,
    backend: Backend,
    /// The columns of the left quadrant and of the right one, each counted from its own first.
    columns: [u32; 2],
    /// The side with fewer queens, and so with fewer placements, and the other side.
    short: Side,
    long: Side,
}

impl Pairing<'_> {
    /// Lists the halves from kept placements. A board that keeps them is too small to fill the lists.
    fn of_kept(&self, short: &Placements, long: &Placements, lists: &mut Lists) -> Result<(), Halt> {
        let sets = &self.halves.row_sets;
        short.fetch();
        long.fetch();
        with_simd!(self.backend, |simd| self.each_row_split(
            #[inline(always)]
            |split| {
                let (words, len) = short.get(split.rows[self.short], sets);
                Ok(self.pair(simd, &split, &words[..len], long.get(split.rows[self.long], sets), lists)?)
            }
        ))
    }

    /// Lists the halves from placements made on demand: the short side's all at once, and the long side's in chunks.
    fn of_streamed(
        &self,
        quadrants: &[Quadrant; 2],
        lists: &mut Lists,
        control: &Control,
        sink: Sink<'_>,
    ) -> Result<(), Halt> {
        let most = if self.half.is_bottom { self.halves.capacity.bottoms } else { self.halves.capacity.tops };
        let mut short = Vec::new();
        let mut chunk = Vec::new();
        self.each_row_split(|split| {
            short.clear();
            quadrants[self.short].place_few(split.rows[self.short], self.columns[self.short], &mut short);
            if short.is_empty() {
                return Ok(());
            }
            let piece = (STRETCH / short.len()).next_multiple_of(SLACK);
            let mut take = |chunk: &mut Vec<u64>| {
                let len = chunk.len();
                chunk.extend([0; SLACK]);
                for at in (0..len).step_by(piece) {
                    control.check()?;
                    let long = (&chunk[at..], piece.min(len - at));
                    with_simd!(self.backend, |simd| self.pair(simd, &split, &short, long, lists))?;
                    if lists.len() >= most {
                        sink(lists)?;
                        lists.clear();
                    }
                }
                chunk.clear();
                Ok(())
            };
            quadrants[self.long].stream(split.rows[self.long], self.columns[self.long], &mut chunk, control, &mut take)
        })
    }

    /// Visits the row splits that are in the half's slab, and that its rule lists.
    #[inline(always)]
    fn each_row_split(&self, mut visit: impl FnMut(RowSplit) -> Result<(), Halt>) -> Result<(), Halt> {
        let half = self.half;
        let n = self.halves.n;
        let width = self.halves.n / 2;
        let all = (1 << width) - 1;
        let has_middle_column = n % 2 == 1 && half.columns >> width & 1 == 1;
        let allowed = if let Rule::MiddleColumnIn(rows) = half.rule { rows } else { all };
        let open = allowed & self.halves.middle_rows[usize::from(half.is_bottom)];
        let sets = self.halves.row_sets.to_match(self.columns[Side::Left]);
        let is_kept = width as usize <= self.halves.capacity.widest_kept;
        // `aside` is the row of the queen on the middle column. Without such a queen, it is a row past the last.
        for aside in ones(if has_middle_column { open.into() } else { 1 << width }) {
            let on_middle_column = if has_middle_column { word(n, aside, width, is_kept) } else { 0 };
            if on_middle_column & half.attacked() != 0 {
                continue;
            }
            let rows = all & !(1 << aside);
            for left in sets.iter().skip(half.slab.index as usize).step_by(half.slab.of as usize).map(|&set| set.into())
            {
                let (is_listed, counts_once) = match half.rule {
                    Rule::PatternUpTo(most) => (pattern(width, left) <= most, pattern(width, left) == most),
                    _ => (left & !rows == 0, false),
                };
                if is_listed {
                    visit(RowSplit { rows: [left, rows ^ left], on_middle_column, counts_once })?;
                }
            }
        }
        Ok(())
    }

    /// Tests every word of `short` against each of the first `len` words of `long`. It appends their union to the lists
    /// if they share no diagonal with each other, nor with the queens of the middle row and column.
    #[inline(always)]
    fn pair<S: Simd>(
        &self,
        simd: S,
        split: &RowSplit,
        short: &[u64],
        (long, len): (&[u64], usize),
        lists: &mut Lists,
    ) -> Result<()> {
        let list = if split.counts_once { &mut lists.once } else { &mut lists.twice };
        list.reserve(short.len() * len)?;
        let room = &mut list.room[..];
        let mut end = list.len;
        let attacked = self.half.attacked() | split.on_middle_column;
        let crossing = crossing_bits(self.halves.n);
        // A bottom half is held upside down, so its rising and falling diagonals change places.
        let turn = if self.half.is_bottom { 32 } else { 0 };
        for at in (0..len).step_by(S::WORDS) {
            let words = simd.load64(&long[at..]);
            let usable = first_lanes(len - at, S::WORDS) & !simd.meet64(words, simd.splat64(attacked));
            let sent = simd.and(simd.or(words, simd.splat64(split.on_middle_column)), simd.splat64(crossing));
            let turned = simd.or(simd.shl64(sent, turn), simd.shr64(sent, turn));
            for &word in short {
                let fits = usable & !simd.meet64(words, simd.splat64(word));
                simd.pack64(&mut room[end..], simd.or(turned, simd.splat64((word & crossing).rotate_left(turn))), fits);
                end += if word & attacked == 0 { fits.count_ones() as usize } else { 0 };
            }
        }
        list.len = end;
        Ok(())
    }
}
