//! Counts the placements of one colour, for many splits at once, by a breadth-first search over its rows.
//!
//! | word | meaning |
//! | --- | --- |
//! | split | The rows and columns that the light queens take. The dark queens take the others. |
//! | [set](Set) | Some of the even rows, the odd rows, the even columns or the odd columns, as bits. |
//! | placement | Queens of this colour that do not attack each other, as a [word] with a bit for each diagonal. |
//! | list | Placements that fill the same rows and the same columns. It is stored in *blocks* of 16 words. |
//! | [level](Level) | The lists that fill the same rows: one for each set of columns. |
//! | [step](Steps) | A column for one more queen. It leads from a list of one level to a list of the next. |
//! | wanted set | A set of odd columns for which the caller asks a count. |
//! | [group](Group) | Up to 16 sets of rows that share all but two rows. Each has one *lane* of a vector. |
//! | [ending](Ending) | The pairs of columns with which two last queens turn the set of a list into a wanted one. |
//! | [slices](Slices) | A block, transposed: for each diagonal, a bit for each word that takes it. |
//! | tally | The number of placements for one set of rows and one wanted set, in 16 bits. |
//!
//! The queens on the even columns are placed first, on one fixed set of rows. Those on the odd columns come next. Their
//! rows follow a prefix [tree](Branch), so that sets of rows that start alike share their levels. A leaf of that tree
//! has the shared rows of a group. There the last two queens are counted on slices, without being listed.
//!
//! A level that grows too long is made and used in *pieces*. That bounds the memory, and the counts of the pieces
//! simply add up.

use super::columns::{self, Steps};
use super::endings::{Ending, endings};
use super::groups::{Branch, Group};
use super::last_rows::{Free, LastRows};
use super::lists::{Bins, Level};
use super::split::{Axis, EvenColumns, LineClass, OddColumns, Set, Shade, members};
use super::tree::tree;
use super::word::{self, Row, Slices};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::grow;
use crate::search::axes::index_by;
use crate::simd::{Backend, Lanes, Sixteen, with_simd};

/// The blocks of a piece at a leaf of the tree, where it and its transposed copy should stay in the first-level cache.
const LEAF_PIECE: usize = 128;
/// The limits are polled after this many blocks: about a millisecond.
const POLL_EVERY: usize = 1 << 13;

/// The even columns or the odd columns.
#[derive(Clone, Copy, PartialEq)]
enum Parity {
    Even,
    Odd,
}

index_by!(Parity, 2);

/// The squares of one colour.
pub(super) struct Colour {
    backend: Backend,
    axis: Axis,
    /// The blocks of a piece, above the leaves.
    piece: usize,
    /// The kind of its rows that meet the even columns, and of those that meet the odd columns.
    rows: [LineClass; 2],
    /// The words of its squares on the even columns and on the odd, by row and column.
    squares: [[Row; 16]; 2],
    /// For each odd column, all bits in the lanes of the rows where its square is open.
    open: [Lanes; 16],
}

/// The columns that a colour is to fill.
pub(super) struct Columns {
    /// The steps that fill its even columns, and then those that fill the odd ones.
    steps: [Vec<Steps>; 2],
    /// How the last two odd columns are filled. Empty if the steps fill them all.
    endings: Vec<Ending>,
    /// The number of sets of odd columns.
    pub(super) wanted: usize,
}

/// The sets of rows that a colour is to fill on the odd columns.
pub(super) struct Rows {
    tree: Branch,
    pub(super) groups: Vec<LastRows>,
}

/// One worker's memory.
#[derive(Default)]
pub(super) struct Scratch {
    stack: Stack,
    slices: Vec<Slices>,
    free: Free,
}

/// A level for each number of queens.
#[derive(Default)]
struct Stack {
    levels: Vec<Level>,
    bins: Bins,
    unpolled: usize,
}

impl Colour {
    pub(super) fn both(axis: Axis, open: &[u64], piece: usize, backend: Backend) -> [Self; 2] {
        Shade::BOTH.map(|shade| {
            let rows = [shade.other().rows_on_odd_columns(), shade.rows_on_odd_columns()];
            let squares = [(rows[Parity::Even], EvenColumns), (rows[Parity::Odd], OddColumns)]
                .map(|(these, columns)| word::squares(axis, open, these, columns, rows[Parity::Odd]));
            let lane =
                |row: usize, column: usize| if squares[Parity::Odd][row][column] == word::EMPTY { 0 } else { u16::MAX };
            let by_column = std::array::from_fn(|column| Lanes(std::array::from_fn(|row| lane(row, column))));
            Colour { backend, axis, piece, rows, squares, open: by_column }
        })
    }

    /// For [`tally`](Self::tally). Each of `odd` has two columns or more.
    pub(super) fn columns(&self, even: Set, odd: &[Set]) -> Columns {
        let (but_two, endings) = endings(odd, self.axis.all(OddColumns));
        Columns { endings, wanted: odd.len(), ..self.whole_columns(even, &but_two) }
    }

    /// For [`count`](Self::count).
    pub(super) fn whole_columns(&self, even: Set, odd: &[Set]) -> Columns {
        let steps =
            [columns::steps(&[even], self.axis.all(EvenColumns)), columns::steps(odd, self.axis.all(OddColumns))];
        Columns { steps, endings: Vec::new(), wanted: odd.len() }
    }

    pub(super) fn rows(&self, groups: &[Group]) -> Rows {
        let tree = tree(groups, self.axis.all(self.rows[Parity::Odd]));
        Rows { tree, groups: groups.iter().map(LastRows::new).collect() }
    }

    /// Counts the placements whose queens on the even columns fill `first_rows`. `tally` gets them by group and set of
    /// odd columns, with a lane for each set of rows. `u16::MAX` stands for that many or more.
    pub(super) fn tally(
        &self,
        first_rows: Set,
        rows: &Rows,
        columns: &Columns,
        tally: &mut [Lanes],
        scratch: &mut Scratch,
        control: &Control,
    ) -> Result<(), Halt> {
        tally.fill(Lanes::default());
        let Scratch { stack, slices, free } = scratch;
        self.walk(first_rows, &rows.tree, columns, stack, control, &mut |shared, level| {
            grow(slices, level.blocks().len())?;
            with_simd!(self.backend, |simd| {
                for (slices, block) in slices.iter_mut().zip(level.blocks()) {
                    *slices = Slices(simd.transpose(&block.0));
                }
                let groups = rows.groups.iter().zip(tally.chunks_exact_mut(columns.wanted));
                for (group, tally) in groups.filter(|(group, _)| group.shared == shared) {
                    group.count(simd, (level, slices), &columns.endings, &self.open, free, tally);
                }
            });
            Ok(())
        })
    }

    /// The same for one set of rows on the odd columns, by listing every placement: slower, but with no limit.
    pub(super) fn count(
        &self,
        first_rows: Set,
        rows: Set,
        columns: &Columns,
        scratch: &mut Scratch,
        control: &Control,
    ) -> Result<Vec<u64>, Halt> {
        let tree = tree(&[Group { shared: rows, sets: Vec::new() }], self.axis.all(self.rows[Parity::Odd]));
        let mut counts = vec![0; columns.wanted];
        self.walk(first_rows, &tree, columns, &mut scratch.stack, control, &mut |_, level| {
            level.lists().iter().for_each(|list| counts[list.number as usize] += u64::from(list.len));
            Ok(())
        })?;
        Ok(counts)
    }

    fn walk(
        &self,
        first_rows: Set,
        tree: &Branch,
        columns: &Columns,
        Stack { levels, bins, unpolled }: &mut Stack,
        control: &Control,
        visit: &mut Visit<'_>,
    ) -> Result<(), Halt> {
        let mut first_rows: Vec<u32> = members(first_rows).collect();
        let middle = self.axis.lines(self.rows[Parity::Even]);
        first_rows.sort_unstable_by_key(|row| (2 * row + 1).abs_diff(middle));
        levels.resize_with(levels.len().max(1 + first_rows.len() + columns.steps[Parity::Odd].len()), Level::root);
        Walk { colour: self, first_rows, columns, control, bins, unpolled, visit }.descend(levels, 0, tree)
    }
}

/// Is called at a leaf of the tree, with its rows and a piece of the placements on them.
type Visit<'a> = dyn FnMut(Set, &Level) -> Result<(), Halt> + 'a;

struct Walk<'a, 'v> {
    colour: &'a Colour,
    /// From the middle outwards, which keeps the lists short.
    first_rows: Vec<u32>,
    columns: &'a Columns,
    control: &'a Control,
    bins: &'a mut Bins,
    unpolled: &'a mut usize,
    visit: &'a mut Visit<'v>,
}

impl Walk<'_, '_> {
    /// Goes on from `levels[0]`, which has `depth` queens, and has reached `branch` on the odd columns.
    fn descend(&mut self, levels: &mut [Level], depth: usize, branch: &Branch) -> Result<(), Halt> {
        *self.unpolled += levels[0].blocks().len();
        if *self.unpolled >= POLL_EVERY {
            *self.unpolled = 0;
            self.control.check()?;
        }
        if levels[0].blocks().is_empty() {
            Ok(())
        } else if let Some(&row) = self.first_rows.get(depth) {
            self.place(levels, depth, Parity::Even, row, depth + 1, branch)
        } else if branch.branches.is_empty() {
            (self.visit)(branch.rows, &levels[0])
        } else {
            branch.branches.iter().try_for_each(|next| {
                let row = (next.rows ^ branch.rows).trailing_zeros();
                self.place(levels, depth, Parity::Odd, row, next.rows.count_ones() as usize, next)
            })
        }
    }

    /// Adds a queen in `row`, on the columns of one parity, which then have this many `queens`.
    fn place(
        &mut self,
        levels: &mut [Level],
        depth: usize,
        parity: Parity,
        row: u32,
        queens: usize,
        branch: &Branch,
    ) -> Result<(), Halt> {
        let (before, levels) = levels.split_first_mut().expect("there is a level for each queen");
        let steps = &self.columns.steps[parity][queens - 1];
        let row = &self.colour.squares[parity][row as usize];
        let backend = self.colour.backend;
        *self.unpolled += before.blocks().len();
        if before.is_short() && with_simd!(backend, |simd| levels[0].push(simd, (before, steps, row), self.bins))? {
            return self.descend(levels, depth + 1, branch);
        }
        before.index(steps);
        let enough = if parity == Parity::Odd && branch.branches.is_empty() { LEAF_PIECE } else { self.colour.piece };
        let mut next = 0;
        while next < steps.lists {
            next = with_simd!(backend, |simd| levels[0].pull(simd, (before, steps, row), next, enough))?;
            self.descend(levels, depth + 1, branch)?;
        }
        Ok(())
    }
}
