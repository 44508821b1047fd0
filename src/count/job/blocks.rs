//! Cuts a shard into equal *blocks*. A journal keeps one record for each, short enough for an audit to count it again.
//!
//! The blocks of shard K/M are themselves shards, of a cut into a multiple of M. So the journals of one count share
//! many block edges even if their M differ, and `merge` can compare them block by block.

use std::ops::Range;

use super::shard::Shard;

/// The fewest blocks in a shard. 120 has many divisors, so 2, 3, 4, 5, 6, 8 or 10 finer shards end on block edges.
const FEWEST: u128 = 120;
/// A long shard doubles its number of blocks, at most this often, until a block takes at most `LONGEST_SECONDS`.
const DOUBLINGS: u32 = 5;
/// In processor time. Shorter blocks make an audit quicker, and the journal larger.
const LONGEST_SECONDS: f64 = 90.0;

/// The edges of the finest blocks, from the shard's start to its end.
pub(crate) struct Blocks(Vec<u64>);

impl Blocks {
    pub(crate) fn new(shard: Shard, units: u64) -> Self {
        let blocks = FEWEST << DOUBLINGS;
        let units = u128::from(units);
        let of = u128::from(shard.of());
        let before = units * u128::from(shard.index() - 1);
        Blocks(
            (0..=blocks).map(|at| (before / of + (before % of * blocks + units * at) / (of * blocks)) as u64).collect(),
        )
    }

    /// Cuts `range` at the edges of the finest blocks.
    pub(super) fn cut(&self, range: Range<u64>) -> Vec<Range<u64>> {
        let inside = self.0[self.0.partition_point(|&edge| edge <= range.start)..].iter().copied();
        let ends = inside.take_while(|&edge| edge < range.end).chain([range.end]);
        let mut start = range.start;
        ends.map(|end| std::mem::replace(&mut start, end)..end).filter(|part| !part.is_empty()).collect()
    }

    /// A function from a position to the number of its block. The processor time of a unit decides how fine the blocks
    /// are. While that is unknown, they are the finest.
    pub(super) fn numbering(&self, seconds_per_unit: Option<f64>) -> impl Fn(u64) -> usize {
        let units = self.0[self.0.len() - 1] - self.0[0];
        let seconds = seconds_per_unit.map_or(f64::INFINITY, |seconds| seconds * units as f64);
        let doublings =
            (0..DOUBLINGS).take_while(|&times| seconds > LONGEST_SECONDS * (FEWEST << times) as f64).count() as u32;
        move |position| (self.0.partition_point(|&edge| edge <= position) - 1) >> (DOUBLINGS - doublings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_the_shards_of_a_finer_cut() {
        for (units, index, of) in [(1_000_003, 3, 7), (u64::MAX, 1 << 40, 1 << 41), (50, 2, 2)] {
            let shard = Shard::new(index, of).unwrap();
            let finer = (1..=3840).map(|at| Shard::new((index - 1) * 3840 + at, of * 3840).unwrap().positions(units));
            let expected: Vec<_> = finer.filter(|range| !range.is_empty()).collect();
            assert_eq!(Blocks::new(shard, units).cut(shard.positions(units)), expected);
        }
    }

    #[test]
    fn a_block_of_a_long_shard_takes_about_a_minute() {
        let blocks = Blocks::new(Shard::WHOLE, 1_000_000);
        let count = |seconds: f64| blocks.numbering(Some(seconds / 1e6))(999_999) + 1;
        assert_eq!([1.0, 10_000.0, 12_000.0, 100_000.0, 1e9].map(count), [120, 120, 240, 1920, 3840]);
    }
}
