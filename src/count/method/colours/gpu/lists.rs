//! Plans the lists of one colour, level by level, up to its tallies.
//!
//! The queens on the even columns come first, on one set of *first rows*. As many such sets as fit the heaps form a
//! *batch*, and each level of a batch is one dispatch. If not even one fits, the columns of its first queen are dealt
//! out to several *parts*, whose tallies add up.

use num_integer::binomial;

use super::plan::{Dispatch, Level, Plan, Room};
use super::shader::{self, EMPTY, Stage, Step};
use crate::count::method::colours::groups::{Branch, Group, LANES};
use crate::count::method::colours::split::{Axis, EvenColumns, LineClass, OddColumns, Set, Shade, members};
use crate::count::method::colours::tree::tree;
use crate::count::method::colours::word::diagonals;

/// A dispatch with fewer lists gets wide workgroups, since narrow ones would not fill the GPU.
const FEW_LISTS: u32 = 20_000;
/// A tally counts placements that each come from one of a heap, by three more queens on rows and columns that are
/// known. Those can stand in at most so many ways. So a tally fits 32 bits if this times the heap and the parts does.
const LAST_WAYS: u32 = 6;

/// What one colour has to count: a tally for each of `firsts`, each set of rows in `groups`, and each of `odd`.
pub(super) struct Wanted<'a> {
    pub(super) axis: Axis,
    pub(super) shade: Shade,
    pub(super) even: Set,
    /// These have at least three columns.
    pub(super) odd: &'a [Set],
    pub(super) firsts: &'a [Set],
    pub(super) groups: &'a [Group],
}

/// A node of the tree of rows on the odd columns.
struct Node {
    /// Its parent's place in the level above.
    parent: u32,
    /// Where the plan has the squares of its newest row.
    squares: u32,
    /// At a leaf: the number of its group, and where the plan has that group's pairs of last rows.
    group: Option<[u32; 2]>,
}

/// One set of first rows, or one part of it.
struct Piece {
    /// Where the plan has the squares of each of its rows, in the order in which they are filled.
    rows: Vec<u32>,
    first_tally: u32,
}

impl Wanted<'_> {
    /// The tallies of one group, for one set of first rows.
    pub(super) fn tallies_a_group(&self) -> u32 {
        LANES as u32 * binomial(self.axis.lines(OddColumns), self.odd[0].count_ones())
    }

    /// Adds the dispatches, and returns the first tally of each set of first rows. `appetite` is the heap that one of
    /// those is expected to take. `None` if the colour has no first rows, or its tallies or its lists cannot fit.
    pub(super) fn plan(&self, plan: &mut Plan, room: Room, appetite: f64) -> Option<Vec<u32>> {
        let first_queens = self.even.count_ones();
        let width = self.axis.lines(OddColumns);
        let tallies_a_group = self.tallies_a_group();
        let each = self.groups.len() as u64 * u64::from(tallies_a_group);
        let starts: Vec<u32> = (0..self.firsts.len() as u64).map(|nth| (plan.tallies + nth * each) as u32).collect();
        plan.tallies += self.firsts.len() as u64 * each;
        let most_parts = first_queens.min(u32::MAX / LAST_WAYS / room.placements);
        let levels = self.levels(plan);
        let stored =
            (1..).zip(&levels[..levels.len() - 1]).map(|(size, nodes)| nodes.len() as u32 * binomial(width, size));
        // List 0 is that of no queens.
        let most_pieces = (room.lists - 1) / stored.fold(binomial(first_queens, first_queens / 2), u32::max);
        if most_parts == 0 || most_pieces == 0 || plan.tallies > room.tallies.into() {
            return None;
        }

        let fitting = f64::from(room.placements) / appetite;
        let parts = ((1.0 / fitting).ceil() as u32).clamp(1, most_parts);
        let pieces = self.pieces(plan, &starts, parts);
        let batches = pieces.len().div_ceil(((fitting * f64::from(parts)) as u32).clamp(1, most_pieces) as usize);
        let all_needed = plan.put(vec![u32::MAX; (1usize << first_queens).div_ceil(32)]);
        let needed = plan.put(subsets_of(self.odd, width));
        for batch in pieces.chunks(pieces.len().div_ceil(batches)) {
            let firsts = batch.len() as f64 / f64::from(parts);
            let level = Level { shade: self.shade, firsts, is_finest: batch.len() == 1 && parts == most_parts };
            let mut dispatch = |queens: u32, size: u32, lists: u32, nodes: Vec<[u32; 4]>| {
                let is_first = queens <= first_queens;
                let count = nodes.len() as u32;
                let stage = match queens - first_queens.min(queens) == levels.len() as u32 {
                    true => Stage::Finish { free: width - size },
                    false => Stage::Extend { width: if lists.saturating_mul(count) < FEW_LISTS { 256 } else { 64 } },
                };
                let step = Step {
                    nodes: plan.put(nodes.into_flattened()),
                    subsets: shader::subsets(size),
                    needed: if is_first { all_needed } else { needed },
                    counter: plan.counters() as u32,
                    room: room.placements,
                    guess: if is_first { 16 } else { self.guess(queens - 1) },
                };
                let heap = (queens as usize - 1) % 2;
                let node_cost = appetite / f64::from(parts);
                plan.dispatches.push(Dispatch { stage, heap, step, workgroups: [lists, count, 1], node_cost });
                plan.levels.push(level);
            };
            for size in 1..=first_queens {
                let [above, lists] = [size - 1, size].map(|size| binomial(first_queens, size));
                let node = |(nth, piece): (u32, &Piece)| {
                    [if size == 1 { 0 } else { 1 + nth * above }, 1 + nth * lists, piece.rows[size as usize - 1], 0]
                };
                dispatch(size, size, lists, (0..).zip(batch).map(node).collect());
            }
            let mut parents = 1;
            for (size, nodes) in (1..).zip(&levels) {
                let [above, lists] = [size - 1, size].map(|size| binomial(width, size));
                let mut words = Vec::new();
                for ((nth, piece), node) in
                    (0..).zip(batch).flat_map(|piece| nodes.iter().map(move |node| (piece, node)))
                {
                    let [own, pairs] = match node.group {
                        Some([group, pairs]) => [piece.first_tally + group * tallies_a_group, pairs],
                        None => [1 + words.len() as u32 * lists, 0],
                    };
                    words.push([1 + (nth * parents + node.parent) * above, own, node.squares, pairs]);
                }
                dispatch(first_queens + size, size, lists, words);
                parents = nodes.len() as u32;
            }
        }
        Some(starts)
    }

    /// The sixteenths of their parents for which lists get room, beside so many queens. A diagonal is then about this
    /// likely to be `free`, and a list gets more than twice what that predicts.
    fn guess(&self, queens: u32) -> u32 {
        let free = 1.0 - f64::from(queens) / (0.72 * f64::from(self.axis.n));
        (36.0 * free.max(0.25).powi(2)).ceil().min(16.0) as u32
    }

    /// The two words of a square.
    fn square(&self, row: (LineClass, u32), column: (LineClass, u32)) -> [u32; 2] {
        diagonals(self.axis, row, column, self.shade.rows_on_odd_columns())
            .map(|place| place.map_or(0, |place| 1 << place))
    }

    /// The nodes of the tree of rows, by level. The last level has one for each group.
    fn levels(&self, plan: &mut Plan) -> Vec<Vec<Node>> {
        let kind = self.shade.rows_on_odd_columns();
        let row = |row| {
            plan.put(members(self.axis.all(OddColumns)).flat_map(|at| self.square((kind, row), (OddColumns, at))))
        };
        let rows: Vec<u32> = members(self.axis.all(kind)).map(row).collect();
        let root = tree(self.groups, self.axis.all(kind));
        let mut branches: Vec<&Branch> = vec![&root];
        let mut levels = Vec::new();
        while !branches[0].branches.is_empty() {
            let mut nodes = Vec::new();
            for (parent, branch) in (0..).zip(&branches) {
                for child in &branch.branches {
                    let squares = rows[(child.rows ^ branch.rows).trailing_zeros() as usize];
                    nodes.extend((!child.branches.is_empty()).then_some(Node { parent, squares, group: None }));
                    for (number, group) in (0..).zip(self.groups).filter(|(_, group)| group.shared == child.rows) {
                        let pair = |set: &Set| members(set ^ group.shared).zip([0, 4]).map(|(row, by)| row << by).sum();
                        let pairs = plan.put((0..LANES).map(|lane| group.sets.get(lane).map_or(0, pair)));
                        nodes.push(Node { parent, squares, group: Some([number, pairs]) });
                    }
                }
            }
            levels.push(nodes);
            branches = branches.into_iter().flat_map(|branch| &branch.branches).collect();
        }
        levels
    }

    fn pieces(&self, plan: &mut Plan, first_tallies: &[u32], parts: u32) -> Vec<Piece> {
        let kind = self.shade.other().rows_on_odd_columns();
        // The squares of each row, with only those open that are `part` of so many.
        let mut rows_of = |part: u32, parts: u32| -> Vec<u32> {
            let word = |row, (nth, at): (u32, u32)| {
                if nth % parts == part { self.square((kind, row), (EvenColumns, at)) } else { EMPTY }
            };
            let row = |row| plan.put((0..).zip(members(self.even)).flat_map(|column| word(row, column)));
            members(self.axis.all(kind)).map(row).collect()
        };
        let whole = rows_of(0, 1);
        let in_parts: Vec<Vec<u32>> = (0..parts).map(|part| rows_of(part, parts)).collect();
        let mut pieces = Vec::new();
        for (&first, &first_tally) in self.firsts.iter().zip(first_tallies) {
            // The middle rows have the fewest free squares, and so keep the lists short.
            let mut order: Vec<usize> = members(first).map(|row| row as usize).collect();
            order.sort_unstable_by_key(|row| (2 * row + 1).abs_diff(whole.len()));
            for part in &in_parts {
                let rows = [part[order[0]]].into_iter().chain(order[1..].iter().map(|&row| whole[row])).collect();
                pieces.push(Piece { rows, first_tally });
            }
        }
        pieces
    }
}

/// A bit for each set of `width` columns that lies within one of `sets`.
fn subsets_of(sets: &[Set], width: u32) -> Vec<u32> {
    /// The places in a word of the sets that lack each of the first five columns.
    const LACKING: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
    let mut bits = vec![0u32; (1usize << width).div_ceil(32)];
    sets.iter().for_each(|&set| bits[usize::from(set) / 32] |= 1 << (set % 32));
    for column in 0..width as usize {
        for at in 0..bits.len() {
            bits[at] |= match LACKING.get(column) {
                Some(lacking) => bits[at] >> (1 << column) & lacking,
                None => bits[at | 1 << (column - 5)],
            };
        }
    }
    bits
}
