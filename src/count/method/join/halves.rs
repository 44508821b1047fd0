//! Lists the halves of a unit, each as a left quadrant and a right one that share no diagonal.
//!
//! The unit gives each quadrant its columns. For every way to deal the half's rows between the two, all their
//! placements are paired, a vector at a time. On an odd board, a queen on the middle column is a third part.

use super::quadrant::{Quadrant, RowSets, crossing_bits, word};
use crate::runtime::control::{Control, Stop};
use crate::simd::{Backend, SLACK, Simd, first_lanes, ones, with_simd};

/// The most top halves and bottom halves that are listed before they are joined. With the join's own room for twice
/// the first and five times the second, a thread stays below 256 MiB. Unit tests fill them sooner.
pub(super) const MOST_TOPS: usize = if cfg!(test) { 700 } else { 8 << 20 };
pub(super) const MOST_BOTTOMS: usize = if cfg!(test) { 200 } else { 2 << 20 };

/// Which halves a unit lists, so that of a solution and its transpose only one is found. Frozen, with [`pattern`] and
/// the way that slabs take their sets: scheme `join-1` rests on them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    All,
    /// Even N. Along each side of the board, the lines that end there fall into two classes, by the half of the board
    /// that holds their queen. The unit knows this pattern for the left and the right columns; a half knows it for its
    /// own rows. Transposition swaps the two, so a half's pattern may rank at most as high as the unit's higher one.
    PatternUpTo(u32),
    /// Odd N. Transposition swaps the queens of the middle row and the middle column. They are at different distances
    /// from the centre, or they would attack each other, so the second is kept to these rows.
    MiddleColumnIn(u32),
}

impl Rule {
    /// The rule of the unit with this middle queen, whose top half has these columns, seen from the left and the right.
    pub(super) fn of(n: u32, middle: u32, sides: [u32; 2]) -> Self {
        let half = n / 2;
        if middle == 0 {
            return Rule::PatternUpTo(pattern(half, sides[0]).max(pattern(half, sides[1])));
        }
        match middle.ilog2().abs_diff(half) {
            0 => Rule::All,
            distance => Rule::MiddleColumnIn((1 << (half - distance)) - 1),
        }
    }
}

/// The rank of a set of the first `half` lines: where neighbours differ. A set and its complement rank the same.
#[inline(always)]
fn pattern(half: u32, lines: u32) -> u32 {
    (lines ^ lines >> 1) & ((1 << half) - 1) >> 1
}

/// One half of a unit.
pub(super) struct Half {
    pub(super) is_bottom: bool,
    pub(super) columns: u32,
    /// The bit of the middle row's queen, or 0.
    pub(super) middle: u32,
    pub(super) rule: Rule,
    /// Which of how many slabs.
    pub(super) slab: (u32, u32),
}

/// Words, with room after them for whole vectors.
#[derive(Default)]
pub(super) struct List {
    room: Vec<u64>,
    len: usize,
}

impl List {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.room[..self.len]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.room[..self.len]
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.room.len() < self.len + more + SLACK {
            self.room.resize(self.len + more + SLACK + 1024, 0);
        }
    }
}

/// The halves that rank below their unit, and those that tie with it.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) below: List,
    pub(super) tied: List,
}

impl Lists {
    fn len(&self) -> usize {
        self.below.len + self.tied.len
    }

    fn clear(&mut self) {
        (self.below.len, self.tied.len) = (0, 0);
    }
}

/// One way to deal the rows of a half.
struct Deal {
    rows: [u32; 2],
    /// The word of the queen on the middle column, if the half has her.
    third: u64,
    is_tied: bool,
}

pub(super) struct Halves {
    n: u32,
    /// Left and right, for the top and then the bottom, unless the bottom is the same.
    quadrants: Vec<[Quadrant; 2]>,
    /// For the top and the bottom, the rows in which the middle column is open.
    middle_rows: [u32; 2],
    row_sets: RowSets,
}

impl Halves {
    pub(super) fn new(open: &[u32], is_same_flipped: bool) -> Self {
        let (n, half) = (open.len() as u32, open.len() / 2);
        let sides: [Vec<u32>; 2] = [open[..half].to_vec(), open.iter().rev().take(half).copied().collect()];
        let both = |open: &Vec<u32>| [0, n - n / 2].map(|first_column| Quadrant::new(n, open, first_column));
        let middle_rows = |open: &Vec<u32>| (0..half).fold(0, |rows, row| rows | (open[row] >> half & 1) << row);
        Halves {
            n,
            quadrants: sides[..if is_same_flipped { 1 } else { 2 }].iter().map(both).collect(),
            middle_rows: sides.each_ref().map(middle_rows),
            row_sets: RowSets::new(half),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.quadrants.iter().flatten().map(Quadrant::bytes).sum()
    }

    /// Lists the halves into `lists`, and calls `join` whenever these are full, and at the end unless they are empty.
    pub(super) fn list(
        &self,
        backend: Backend,
        half: &Half,
        lists: &mut Lists,
        control: &Control,
        join: &mut dyn FnMut(&mut Lists) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let width = self.n / 2;
        let quadrants = &self.quadrants[usize::from(half.is_bottom) % self.quadrants.len()];
        let columns = [half.columns & ((1 << width) - 1), half.columns >> (self.n - width)];
        // The side with more queens has the longer lists, and goes in the vectors.
        let long = usize::from(columns[1].count_ones() > columns[0].count_ones());
        let pairing = Pairing {
            attacked: u64::from(half.middle) * (1 << 32 | 1),
            crossing: crossing_bits(self.n),
            is_bottom: half.is_bottom,
        };
        let placements = [0, 1].map(|side| quadrants[side].placements(columns[side], &self.row_sets));
        lists.clear();
        if let (Some(short_placements), Some(long_placements)) = (placements[1 - long], placements[long]) {
            short_placements.fetch();
            long_placements.fetch();
            with_simd!(backend, |simd| self.each_deal(
                half,
                columns[0],
                #[inline(always)]
                |deal| {
                    let (short, len) = short_placements.get(deal.rows[1 - long], &self.row_sets);
                    let long = long_placements.get(deal.rows[long], &self.row_sets);
                    pairing.pair(simd, &deal, &short[..len], long, lists);
                    Ok(())
                }
            ))?;
        } else {
            let most = if half.is_bottom { MOST_BOTTOMS } else { MOST_TOPS };
            let (mut short, mut chunk) = (Vec::new(), Vec::new());
            self.each_deal(half, columns[0], |deal| {
                short.clear();
                quadrants[1 - long].place_few(deal.rows[1 - long], columns[1 - long], &mut short);
                if short.is_empty() {
                    return Ok(());
                }
                quadrants[long].stream(deal.rows[long], columns[long], &mut chunk, control, &mut |chunk| {
                    let (len, piece) = (chunk.len(), ((1 << 18) / short.len()).next_multiple_of(SLACK));
                    chunk.extend([0; SLACK]);
                    for at in (0..len).step_by(piece) {
                        control.check()?;
                        with_simd!(backend, |simd| pairing.pair(
                            simd,
                            &deal,
                            &short,
                            (&chunk[at..], piece.min(len - at)),
                            lists
                        ));
                        if lists.len() >= most {
                            join(lists)?;
                            lists.clear();
                        }
                    }
                    chunk.clear();
                    Ok(())
                })
            })?;
        }
        if lists.len() > 0 { join(lists) } else { Ok(()) }
    }

    #[inline(always)]
    fn each_deal(
        &self,
        half: &Half,
        left_columns: u32,
        mut visit: impl FnMut(Deal) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let width = self.n / 2;
        let (all, has_third) = ((1 << width) - 1, self.n % 2 == 1 && half.columns >> width & 1 == 1);
        let allowed = if let Rule::MiddleColumnIn(rows) = half.rule { rows } else { all };
        // Without a third queen there is one round, for a row past the last.
        let third_rows = if has_third { allowed & self.middle_rows[usize::from(half.is_bottom)] } else { 1 << width };
        let sets = self.row_sets.to_match(left_columns);
        for third_row in ones(third_rows.into()) {
            let third = if has_third { word(self.n, third_row, width) } else { 0 };
            if third & (u64::from(half.middle) * (1 << 32 | 1)) != 0 {
                continue;
            }
            let shared_out = all & !(1 << third_row);
            for left in
                sets.iter().skip(half.slab.0 as usize).step_by(half.slab.1 as usize).map(|&rows| u32::from(rows))
            {
                let (is_listed, is_tied) = match half.rule {
                    Rule::PatternUpTo(most) => (pattern(width, left) <= most, pattern(width, left) == most),
                    _ => (left & !shared_out == 0, false),
                };
                if is_listed {
                    visit(Deal { rows: [left, shared_out ^ left], third, is_tied })?;
                }
            }
        }
        Ok(())
    }
}

struct Pairing {
    /// The diagonals of the middle row's queen.
    attacked: u64,
    crossing: u64,
    is_bottom: bool,
}

impl Pairing {
    /// Appends each union of a word of `short` and one of the first `len` of `long` that share no diagonal.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, deal: &Deal, short: &[u64], (long, len): (&[u64], usize), lists: &mut Lists) {
        let list = if deal.is_tied { &mut lists.tied } else { &mut lists.below };
        list.reserve(short.len() * len);
        let (room, mut end) = (&mut list.room[..], list.len);
        let (attacked, crossing) = (self.attacked | deal.third, self.crossing);
        // Upside down, rising and falling diagonals change places.
        let turn = if self.is_bottom { 32 } else { 0 };
        for at in (0..len).step_by(S::WORDS) {
            let words = simd.load64(&long[at..]);
            let usable = first_lanes(len - at, S::WORDS) & !simd.meet64(words, simd.splat64(attacked));
            let with_third = simd.and(simd.or(words, simd.splat64(deal.third)), simd.splat64(crossing));
            let turned = simd.or(simd.shl64(with_third, turn), simd.shr64(with_third, turn));
            for &word in short {
                let fits = usable & !simd.meet64(words, simd.splat64(word));
                simd.pack64(&mut room[end..], simd.or(turned, simd.splat64((word & crossing).rotate_left(turn))), fits);
                end += if word & attacked == 0 { fits.count_ones() as usize } else { 0 };
            }
        }
        list.len = end;
    }
}
