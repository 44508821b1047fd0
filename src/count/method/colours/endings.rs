//! Plans the columns of a colour's last two queens. A list's *ending* is all the pairs of columns that turn its set
//! into one that is wanted.
//!
//! The pairs are gathered into *fans*, which have one column in common. The inner loop is bound by its loads, and reads
//! that column once for the whole fan.

use super::columns::subsets;
use super::split::{Set, members, pairs, two_of};

/// The pairs in a fan.
pub(super) const SPOKES: usize = 3;

pub(super) struct Ending {
    /// The columns that the pairs use.
    pub(super) columns: Set,
    pub(super) fans: Vec<Fan>,
}

#[derive(Clone, Copy)]
pub(super) struct Fan {
    /// The common column.
    pub(super) hub: u8,
    pub(super) spokes: [Spoke; SPOKES],
}

/// The other column of a pair. The default one fills up a fan, and counts nothing since its gap is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Spoke {
    /// The number of the wanted set.
    pub(super) target: u16,
    pub(super) column: u8,
    /// How far it is from the hub.
    pub(super) gap: u8,
}

/// The sets that lack two columns of a wanted set, and the ending of each.
pub(super) fn endings(wanted: &[Set], all: Set) -> (Vec<Set>, Vec<Ending>) {
    let mut numbers = vec![0; usize::from(all) + 1];
    let sets = subsets(wanted, &mut numbers, two_of);
    let mut partners: Vec<[Set; 16]> = vec![[0; 16]; sets.len()];
    for (target, &set) in (0..).zip(wanted) {
        numbers[usize::from(set)] = target;
        for [high, low] in pairs(set) {
            let partners = &mut partners[usize::from(numbers[usize::from(set ^ 1 << high ^ 1 << low)])];
            partners[high as usize] |= 1 << low;
            partners[low as usize] |= 1 << high;
        }
    }
    let endings = sets.iter().zip(partners).map(|(&set, partners)| Ending::new(set, partners, &numbers)).collect();
    (sets, endings)
}

impl Ending {
    /// `partners` has, for each column, those that it forms a pair with. `targets` numbers the wanted sets.
    ///
    /// Each column in turn becomes the hub of its remaining pairs. If those do not fill whole fans, it leaves the odd
    /// ones to later columns where it can.
    fn new(set: Set, mut partners: [Set; 16], targets: &[u16]) -> Self {
        let columns = partners.iter().fold(0, |columns, partners| columns | partners);
        let mut fans = Vec::with_capacity(pairs(columns).count().div_ceil(SPOKES) + 1);
        for hub in members(columns) {
            let mut taken = partners[hub as usize];
            let odd_ones = taken.count_ones() % SPOKES as u32;
            if (taken >> hub).count_ones() >= odd_ones {
                (0..odd_ones).for_each(|_| taken ^= 1 << taken.ilog2());
            }
            let mut fan = Fan { hub: hub as u8, spokes: Default::default() };
            for (nth, column) in members(taken).enumerate() {
                partners[column as usize] &= !(1 << hub);
                let target = targets[usize::from(set | 1 << hub | 1 << column)];
                fan.spokes[nth % SPOKES] = Spoke { target, column: column as u8, gap: column.abs_diff(hub) as u8 };
                if nth % SPOKES == SPOKES - 1 || taken >> column == 1 {
                    fans.push(fan);
                    fan.spokes = Default::default();
                }
            }
        }
        Ending { columns, fans }
    }
}
