//! Counting by joining half boards: a meet in the middle.
//!
//! A unit is the set of columns that the top half uses, with the middle row's queen if N is odd. Every top half on
//! those columns is listed, and every bottom half on the others, each as one word of the diagonals that it sends across
//! the middle. A pair is a solution exactly when its words share no bit.
//!
//! ```text
//!   . Q . | . . .
//!   . . . | Q . .      top half on columns 1, 3, 5
//!   . . . | . . Q
//!   ------+------      one word: where each diagonal crosses this line
//!   Q . . | . . .
//!   . . Q | . . .      bottom half on columns 0, 2, 4
//!   . . . | . Q .
//! ```
//!
//! Mirroring the board, or turning it upside down, maps a unit to another with just as many solutions. So of the units
//! that map to each other (an *orbit*), only one is counted. Transposing the board does not map units to units, so it
//! is used within a unit: of a solution and its transpose, only one is listed. See [`Rule`].
//!
//! [`halves`] makes the lists out of the placements in each [`quadrant`], and [`disjoint`] counts the pairs.

mod disjoint;
mod halves;
mod leaf;
mod lists;
mod partition;
mod quadrant;
mod rule;

use num_integer::binomial;

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::runtime::control::{Control, Halt};
use crate::simd::{Backend, ones};

use disjoint::Disjoint;
use halves::{Capacity, Half, Halves, Slab};
use lists::Lists;
use rule::Rule;

pub(crate) struct Join {
    n: u32,
    backend: Backend,
    halves: Halves,
    /// The board's symmetries that keep rows as rows.
    flips: Vec<Symmetry>,
    has_all_symmetries: bool,
    /// For odd N, the bit of each column that the middle row's queen may take. For even N, one 0.
    middles: Vec<u32>,
    /// The columns of the given queens above the middle, and the columns without a given queen.
    given_top: u32,
    free: u32,
    /// How many of the free columns go to the top half.
    picks: u32,
    /// The number of ways to pick them.
    sets: u64,
    /// On a large board, one set of columns is too much for a unit. Its top halves and its bottom halves are then cut
    /// into this many shares, called slabs, and a unit joins one slab of each.
    slabs: [u32; 2],
}

impl Join {
    pub(crate) fn new(board: &Board, backend: Backend) -> Self {
        Self::with_capacity(board, backend, Capacity::DEFAULT)
    }

    fn with_capacity(board: &Board, backend: Backend, capacity: Capacity) -> Self {
        let n = board.n();
        let half = board.n() / 2;
        let symmetries = board.symmetries();
        let open: Vec<u32> = board.open_rows().into_iter().map(|row| row as u32).collect();
        let columns_above =
            |end: u32| board.queens().filter(|queen| queen.row < end).fold(0u32, |all, queen| all | 1 << queen.column);
        let given_top = columns_above(half);
        let free = u32::MAX >> (32 - n) & !columns_above(n);
        let middles: Vec<u32> = if n.is_multiple_of(2) {
            vec![0]
        } else {
            ones(open[half as usize].into()).map(|column| 1 << column).collect()
        };
        let picks = half - given_top.count_ones();
        let sets = binomial((free & !middles.first().unwrap_or(&0)).count_ones().into(), picks.into());
        // The lists grow 6.5 times with every two rows, and these numbers keep a unit to a few seconds.
        // Frozen: scheme `join-1` depends on them.
        let slabs = match free.count_ones() / 2 {
            ..=12 => [1, 1],
            13 => [1, 16],
            14 => [8, 64],
            15 => [64, 256],
            _ => [512, 1024],
        };
        Join {
            n,
            backend,
            halves: Halves::new(&open, symmetries.contains(&Symmetry::FLIP), capacity),
            has_all_symmetries: symmetries.len() == 8,
            flips: symmetries.into_iter().filter(|symmetry| !symmetry.transposes).collect(),
            middles,
            given_top,
            free,
            picks,
            sets,
            slabs,
        }
    }

    fn mirror(&self, columns: u32) -> u32 {
        columns.reverse_bits() >> (32 - self.n)
    }

    /// The two halves of unit number `unit`, and the size of its orbit; `None` unless it is the first of that orbit.
    /// Frozen, as is the order of the digits.
    fn unit(&self, mut unit: u64) -> Option<([Half; 2], u64)> {
        let mut digit = |radix: u64| {
            let digit = unit % radix;
            unit /= radix;
            digit
        };
        let [top_slab, bottom_slab] = self.slabs.map(|of| Slab { index: digit(of.into()) as u32, of });
        let middle = *self.middles.get(digit(self.middles.len().max(1) as u64) as usize)?;
        let top = self.given_top | subset(self.free & !middle, self.picks, self.sets, unit);
        let bottom = u32::MAX >> (32 - self.n) ^ top ^ middle;

        let mut fixed_by = 0;
        for flip in &self.flips {
            let image = (middle, if flip.reverses_rows { bottom } else { top });
            let image = if flip.reverses_columns { (self.mirror(image.0), self.mirror(image.1)) } else { image };
            if image < (middle, top) {
                return None;
            }
            fixed_by += u64::from(image == (middle, top));
        }
        let rule = if self.has_all_symmetries { Rule::of(self.n, middle, [top, self.mirror(top)]) } else { Rule::All };
        let top = Half { is_bottom: false, columns: top, middle, rule, slab: top_slab };
        let bottom = Half { is_bottom: true, columns: bottom, middle, rule, slab: bottom_slab };
        Some(([top, bottom], self.flips.len() as u64 / fixed_by))
    }
}

impl Engine for Join {
    fn units(&self) -> u64 {
        (self.sets * self.middles.len() as u64 * u64::from(self.slabs[0] * self.slabs[1])).max(1)
    }

    fn batch(&self) -> u64 {
        if self.free.count_ones() <= 21 { 16 } else { 1 }
    }

    fn bytes(&self, threads: usize) -> u64 {
        // The longest list has 114,000 words at N = 20.
        let longest = 114_000.0 * 2.55f64.powi(self.free.count_ones() as i32 - 20);
        let Capacity { tops, bottoms, .. } = self.halves.capacity;
        let [keys, queries] = [tops, bottoms].map(|most| longest.min(most as f64) as u64);
        self.halves.bytes() + threads as u64 * (8 * (2 * keys + 5 * queries) + (1 << 20))
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut tops = Lists::default();
        let mut bottoms = Lists::default();
        let mut disjoint = Disjoint::new(self.backend);
        Ok(Box::new(move |unit, control| {
            let Some(([top, bottom], orbit)) = self.unit(unit) else { return Ok(Sums::default()) };
            let mut total = 0;
            self.halves.list(self.backend, &top, &mut tops, control, &mut |tops| {
                self.halves.list(self.backend, &bottom, &mut bottoms, control, &mut |bottoms| {
                    total += u128::from(weighted_pairs(&mut disjoint, tops, bottoms, top.rule, control)?);
                    Ok(())
                })
            })?;
            Ok(Sums { total: total * u128::from(orbit), ..Sums::default() })
        }))
    }
}

/// The solutions that these halves make. One whose transpose is not listed counts twice.
fn weighted_pairs(
    disjoint: &mut Disjoint,
    a: &mut Lists,
    b: &mut Lists,
    rule: Rule,
    control: &Control,
) -> Result<u64, Halt> {
    // The work grows less than linearly with the keys, so they are the longer list.
    let (keys, queries) = if a.twice.len >= b.twice.len { (a, b) } else { (b, a) };
    let pairs = disjoint.pairs(
        [keys.twice.words_mut(), keys.once.words_mut()],
        [queries.twice.words(), queries.once.words()],
        control,
    )?;
    Ok(if rule == Rule::All { pairs.all } else { pairs.all + pairs.twice })
}

/// The `rank`-th smallest of the `ways` to pick `picks` of the bits of `from`, by the combinatorial number system.
fn subset(mut from: u32, mut picks: u32, mut ways: u64, mut rank: u64) -> u32 {
    let mut subset = 0;
    while picks > 0 {
        let highest = 1 << from.ilog2();
        let left = u64::from(from.count_ones());
        let without_highest = ways * (left - u64::from(picks)) / left;
        if rank < without_highest {
            ways = without_highest;
        } else {
            subset |= highest;
            picks -= 1;
            rank -= without_highest;
            ways -= without_highest;
        }
        from ^= highest;
    }
    subset
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::count_plainly;

    /// So small that a board of 12 rows makes its placements on demand, and fills its lists.
    const SMALL: Capacity = Capacity { widest_kept: 5, tops: 700, bottoms: 200 };

    fn total(join: &Join) -> u128 {
        let control = Control::default();
        let mut count = join.counter(&control).unwrap();
        (0..join.units()).map(|unit| count(unit, &control).unwrap().total).sum()
    }

    #[test]
    fn neither_capacity_nor_slabs_change_a_count() {
        let empty = |n| Board::new(n).unwrap();
        let lopsided = empty(14).with_queen(2, 5).unwrap().with_blocked(9, 9).unwrap();
        for board in [empty(11), empty(12), empty(13), lopsided] {
            let expected = count_plainly(&board);
            for backend in Backend::all() {
                for capacity in [SMALL, Capacity::DEFAULT] {
                    let join = Join::with_capacity(&board, backend, capacity);
                    assert_eq!(total(&join), expected, "{board:?}, {backend:?}");
                    assert_eq!(total(&Join { slabs: [3, 4], ..join }), expected, "{board:?}, {backend:?}, in slabs");
                }
            }
        }
    }

    #[test]
    fn lists_that_outgrow_the_default_capacity_lose_no_half() {
        let board = Board::new(26).unwrap();
        for is_bottom in [false, true] {
            let half =
                Half { is_bottom, columns: 0x155_5555, middle: 0, rule: Rule::All, slab: Slab { index: 0, of: 1 } };
            let unlimited = Capacity { tops: usize::MAX, bottoms: usize::MAX, ..Capacity::DEFAULT };
            let [in_parts, whole] = [Capacity::DEFAULT, unlimited].map(|capacity| {
                let join = Join::with_capacity(&board, Backend::best(), capacity);
                let mut parts = 0;
                let mut checksum = 0u64;
                let mut take = |lists: &mut Lists| {
                    parts += 1;
                    checksum = lists.twice.words().iter().fold(checksum, |sum, &word| sum.wrapping_add(word));
                    Ok(())
                };
                join.halves.list(join.backend, &half, &mut Lists::default(), &Control::default(), &mut take).unwrap();
                (parts, checksum)
            });
            assert!(in_parts.0 > 1 && whole.0 == 1, "{in_parts:?}, {whole:?}");
            assert_eq!(in_parts.1, whole.1);
        }
    }
}
