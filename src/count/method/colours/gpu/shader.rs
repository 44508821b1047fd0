//! The host's side of the shader: its entry points, what a dispatch tells them, and the tables that they read.

use num_integer::binomial;

use crate::count::method::colours::orbits::Orbits;
use crate::count::method::colours::split::Set;

/// The counters that every unit has, after the two halves of its total. Then comes one for each level of lists.
pub(super) const HAS_OVERFLOWED: usize = 2;
pub(super) const LARGEST_TALLIES: [usize; 2] = [3, 4];
pub(super) const FIXED_COUNTERS: usize = 5;
/// The words of a node.
pub(super) const NODE: u32 = 4;
/// In the place of the first tally, for a lane without a set.
pub(super) const ABSENT: u32 = u32::MAX;
/// The placement of no queens. Every placement has its bit, so it is also the word of a square that none can take.
pub(super) const EMPTY: [u32; 2] = [1 << 31, 0];

/// An entry point, with the number that it is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Stage {
    Extend { width: u32 },
    Finish { free: u32 },
    Largest,
    Multiply,
}

/// As in the shader.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Step {
    pub(super) nodes: u32,
    pub(super) subsets: u32,
    pub(super) needed: u32,
    pub(super) counter: u32,
    pub(super) room: u32,
    pub(super) guess: u32,
}

impl Stage {
    pub(super) fn entry_point(self) -> &'static str {
        match self {
            Stage::Extend { .. } => "extend",
            Stage::Finish { .. } => "finish",
            Stage::Largest => "largest",
            Stage::Multiply => "multiply",
        }
    }

    /// The shader with its repeated lines written out. In a loop over an array, their values would leave the registers.
    pub(super) fn source(self) -> String {
        let width = if let Stage::Extend { width } = self { width } else { 32 };
        let free = if let Stage::Finish { free } = self { free } else { 2 };
        let mut source = format!("const FREE = {free}u;\nconst WIDTH = {width}u;\n");
        for line in include_str!("shader.wgsl").lines() {
            let (line, indexes): (&str, Vec<[u32; 2]>) = match line.trim_start().split_once(' ') {
                Some(("@four", rest)) => (rest, (0..4).map(|i| [i, 0]).collect()),
                Some(("@each", rest)) => (rest, (0..free).map(|i| [i, 0]).collect()),
                Some(("@pairs", rest)) => (rest, (0..free).flat_map(|j| (0..j).map(move |i| [i, j])).collect()),
                _ => (line, vec![[0, 0]]),
            };
            for (k, [i, j]) in indexes.into_iter().enumerate() {
                source +=
                    &line.replace("$i", &i.to_string()).replace("$j", &j.to_string()).replace("$k", &k.to_string());
                source.push('\n');
            }
        }
        source
    }
}

/// The place of each set among those of its size, in colexicographic order.
pub(super) fn ranks() -> Vec<u32> {
    let mut seen = [0; 17];
    let next = |set: Set| {
        seen[set.count_ones() as usize] += 1;
        seen[set.count_ones() as usize] - 1
    };
    (0..=Set::MAX).map(next).collect()
}

/// Where the tables have the sets of this size.
pub(super) fn subsets(size: u32) -> u32 {
    (1 << 16) + (0..size).map(|smaller| binomial(16, smaller)).sum::<u32>()
}

/// The shader's `tables`.
pub(super) fn tables(orbits: &Orbits) -> Vec<u32> {
    let mut by_rank: Vec<u32> = (0..=Set::MAX).map(u32::from).collect();
    by_rank.sort_by_key(|set| set.count_ones());
    [&ranks(), &by_rank, orbits.ranks.as_flattened()].concat()
}
