//! The sets of columns that a colour's queens pass through on their way to the sets that are wanted.
//!
//! There is one list of placements for each such set. This is worked out once for a unit, so that the inner loops only
//! follow tables.

use super::split::{Set, members, pairs};

/// A way to a set of columns: from the list with this number, of one queen fewer, by a queen in this column.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) list: u16,
    pub(super) column: u8,
}

/// Two more columns that make a list's set one that is wanted.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// The number of the wanted set.
    pub(super) target: u16,
    /// The columns, and how far apart they are. Each is times 16: the place of its first lane in a table.
    pub(super) columns: [u8; 2],
    pub(super) gap: u8,
}

/// All the pairs of one list.
pub(super) struct Ending {
    /// The columns that they use.
    pub(super) columns: Set,
    pub(super) pairs: Vec<Pair>,
}

/// For each number of queens from 1, the steps to each list: as many for a list as it has queens. The last lists
/// are those of `wanted`, in order. They have one size, and there is at least one.
pub(super) fn steps(wanted: &[Set], all: Set) -> Vec<Vec<Step>> {
    let (mut levels, mut sets, mut numbers) = (Vec::new(), wanted.to_vec(), vec![0; usize::from(all) + 1]);
    while sets[0] != 0 {
        let smaller = subsets(&sets, &mut numbers, |set| members(set).map(|column| 1 << column));
        let step = |set: Set, column: u32| Step { list: numbers[usize::from(set ^ 1 << column)], column: column as u8 };
        levels.push(sets.iter().flat_map(|&set| members(set).map(move |column| step(set, column))).collect());
        sets = smaller;
    }
    levels.reverse();
    levels
}

/// The sets that lack two columns of a wanted set, and the ending of each.
pub(super) fn endings(wanted: &[Set], all: Set) -> (Vec<Set>, Vec<Ending>) {
    let mut numbers = vec![0; usize::from(all) + 1];
    let sets = subsets(wanted, &mut numbers, |set| pairs(set).map(|[high, low]| 1 << high | 1 << low));
    let most = pairs(all ^ sets[0]).count();
    let mut endings: Vec<Ending> =
        sets.iter().map(|_| Ending { columns: 0, pairs: Vec::with_capacity(most) }).collect();
    for (target, &set) in (0..).zip(wanted) {
        for [high, low] in pairs(set) {
            let ending = &mut endings[usize::from(numbers[usize::from(set ^ 1 << high ^ 1 << low)])];
            ending.columns |= 1 << high | 1 << low;
            let [high, low] = [16 * high as u8, 16 * low as u8];
            ending.pairs.push(Pair { target, columns: [high, low], gap: high - low });
        }
    }
    (sets, endings)
}

/// Each set without each of its `parts`, once and in order. Their places go to `numbers`, which has 0 for them all.
fn subsets<P: Iterator<Item = Set>>(sets: &[Set], numbers: &mut [u16], parts: impl Fn(Set) -> P) -> Vec<Set> {
    let all = sets.iter().flat_map(|&set| parts(set).map(move |part| set ^ part));
    let mut subsets: Vec<Set> = all.filter(|&set| std::mem::replace(&mut numbers[usize::from(set)], 1) == 0).collect();
    subsets.sort_unstable();
    (0..).zip(&subsets).for_each(|(number, &set)| numbers[usize::from(set)] = number);
    subsets
}
