//! Plans in which order a colour's columns fill up, as in dynamic programming over subsets.
//!
//! The search keeps a list of placements for each subset of a wanted set of columns. A *step* adds one queen, and so
//! leads from the list of one subset to that of a larger one. The steps are worked out once for a unit, so that the
//! inner loops only follow tables.

use super::split::{Set, members, one_of};

/// A queen's column, and the list at the other end of the step that she makes.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) list: u16,
    pub(super) column: u8,
}

/// A column that no board has, so that a step by it leads nowhere.
const NO_COLUMN: u8 = u8::MAX;

/// The steps from the lists of one number of queens to those of the next.
pub(super) struct Steps {
    /// The steps into each later list: as many as it has `queens`.
    pub(super) inward: Vec<Step>,
    pub(super) queens: usize,
    /// The steps out of each earlier list, filled up to one `width`, so that a loop over them is predicted.
    pub(super) outward: Vec<Step>,
    pub(super) width: usize,
    /// How many later lists there are.
    pub(super) lists: usize,
}

impl Steps {
    fn new(inward: Vec<Step>, queens: usize, earlier: usize) -> Self {
        let mut widths = vec![0; earlier];
        inward.iter().for_each(|step| widths[usize::from(step.list)] += 1);
        let width = widths.iter().copied().max().unwrap_or(1);
        let mut outward = vec![Step { list: 0, column: NO_COLUMN }; earlier * width];
        for (list, steps) in (0..).zip(inward.chunks_exact(queens)) {
            for &Step { list: from, column } in steps {
                widths[usize::from(from)] -= 1;
                outward[usize::from(from) * width + widths[usize::from(from)]] = Step { list, column };
            }
        }
        Steps { lists: inward.len() / queens, inward, queens, outward, width }
    }
}

/// For each number of queens from 1, the steps to its lists. The last lists are those of `wanted`, in order.
/// They have one size, and there is at least one.
pub(super) fn steps(wanted: &[Set], all: Set) -> Vec<Steps> {
    let mut levels = Vec::new();
    let mut sets = wanted.to_vec();
    let mut numbers = vec![0; usize::from(all) + 1];
    while sets[0] != 0 {
        let smaller = subsets(&sets, &mut numbers, one_of);
        let step = |set: Set, column: u32| Step { list: numbers[usize::from(set ^ 1 << column)], column: column as u8 };
        let inward = sets.iter().flat_map(|&set| members(set).map(move |column| step(set, column))).collect();
        levels.push(Steps::new(inward, sets[0].count_ones() as usize, smaller.len()));
        sets = smaller;
    }
    levels.reverse();
    levels
}

/// The distinct sets that remain when one of its `parts` is taken from one of `sets`, in order. It writes the place of
/// each into `numbers`, which must hold 0 there.
pub(super) fn subsets<P>(sets: &[Set], numbers: &mut [u16], parts: impl Fn(Set) -> P) -> Vec<Set>
where
    P: Iterator<Item = Set>,
{
    let all = sets.iter().flat_map(|&set| parts(set).map(move |part| set ^ part));
    let mut subsets: Vec<Set> = all.filter(|&set| std::mem::replace(&mut numbers[usize::from(set)], 1) == 0).collect();
    subsets.sort_unstable();
    (0..).zip(&subsets).for_each(|(number, &set)| numbers[usize::from(set)] = number);
    subsets
}
