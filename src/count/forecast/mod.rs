//! Forecasts the time of each way to count a board, so that `auto` can take the fastest.
//!
//! [`probe`] estimates the sizes of the [`trees`] that the methods walk. A method's time is a sum of such sizes, each
//! times its nanoseconds on one core. Those were fitted to the times of 300 boards of 33 shapes, with N from 14 to 24.
//!
//! Every machine must choose alike, or the shards of a count would not add up. So the probes have a fixed seed, no
//! clock is read, and the arithmetic has only the operations that IEEE 754 defines exactly: no powers or logarithms.

mod probe;
mod trees;

use num_integer::binomial;

use super::method::{border, prefix};
use super::scheme::Scheme;
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::search::reach::WIDEST;

use probe::Size;
use trees::Trees;

/// The nanoseconds of a node of domain reduction, and of one of the plain search that checks it.
const REDUCING: f64 = 44.0;
const CHECKING: f64 = 150.0;

pub(super) struct Forecast<'a> {
    board: &'a Board,
    trees: Trees,
    /// The tree of domain reduction, whose leaves are the solutions.
    reduction: Size,
    splits: Splits,
    symmetries: Vec<Symmetry>,
}

/// The nanoseconds of a count on one thread.
#[derive(Clone, Copy)]
struct Cost {
    start: f64,
    work: f64,
    /// The work, as a multiple of that of a long unit. Most units are shorter, and many hold no solution.
    long_units: f64,
}

/// What a whole count is likely to take on one thread, and to give.
pub(crate) struct Prediction {
    pub(crate) nanoseconds: f64,
    pub(crate) solutions: f64,
}

/// `None` where there is no [`Forecast`].
pub(crate) fn predict(board: &Board) -> Option<Prediction> {
    let forecast = Forecast::new(board)?;
    Some(Prediction { nanoseconds: forecast.by_speed(None)[0].1, solutions: forecast.reduction.leaves })
}

impl<'a> Forecast<'a> {
    /// `None` if only domain reduction can take the board, or if its given queens clash.
    pub(super) fn new(board: &'a Board) -> Option<Self> {
        if board.n() > WIDEST || board.clash().is_some() {
            return None;
        }
        // The forecast takes about 10 µs for each node of its population, which must stay small beside the count.
        let population = match board.n() as usize - board.queens().len() {
            ..=13 => 8,
            14..=16 => 32,
            _ => 128,
        };
        let trees = Trees::new(board, population);
        let reduction = trees.fewest_first();
        Some(Forecast { board, trees, reduction, splits: Splits::new(board), symmetries: board.symmetries() })
    }

    /// The schemes and their nanoseconds, the fastest first. With a limit, these are the times to find so many
    /// solutions.
    pub(super) fn by_speed(&self, limit: Option<u128>) -> [(Scheme, f64); 4] {
        let costs = [
            (Scheme::Colours2, self.colours()),
            (Scheme::Join1, self.join()),
            (Scheme::Border1, self.border()),
            (Scheme::Prefix1, self.prefix()),
        ];
        let share = self.share(limit);
        // A count stops only between units.
        let time = |Cost { start, work, long_units }| start + work * (share + 1.0 / long_units.max(1.0)).min(1.0);
        let mut times = costs.map(|(scheme, cost)| (scheme, time(cost)));
        times.sort_by(|a, b| a.1.total_cmp(&b.1));
        times
    }

    /// The nanoseconds in which the race reaches a limit.
    pub(super) fn race(&self, limit: u128) -> f64 {
        let Size { nodes, leaves } = self.reduction;
        let one_by_one = self.share(Some(limit)) * (2.0 * REDUCING * nodes + 3000.0 * leaves);
        // A split with many solutions gives them all for about the price of their square root.
        let in_a_split = 10.0 * leaves / self.splits.all.max(1.0);
        let by_products = (1.0 + limit as f64 / in_a_split) * (2e5 + 8000.0 * in_a_split.sqrt());
        // The first thousand solutions are the dearest.
        4e5 + 5000.0 * leaves.min(limit.min(1000) as f64) + one_by_one.min(by_products)
    }

    /// The nanoseconds of the plain search that takes the line with the fewest open squares.
    pub(super) fn plain(&self) -> f64 {
        CHECKING * self.reduction.nodes
    }

    /// The share of all solutions that a limit asks for.
    fn share(&self, limit: Option<u128>) -> f64 {
        limit.map_or(1.0, |limit| (limit as f64 / self.reduction.leaves).min(1.0))
    }

    /// The half boards have `2^(N/2)` sets of rows, and so have the colours' grids.
    fn sets_of_rows(&self) -> f64 {
        f64::from(1u32 << (self.board.n() / 2))
    }

    /// The time of colours lies between the number of splits and that of the placements in them.
    fn colours(&self) -> Cost {
        let splits = &self.splits;
        let placements: f64 = self.trees.colours().iter().sum();
        let between = (splits.all * placements).sqrt();
        let listing = 0.96 * between + 2.06 * (splits.all * between).sqrt() + 9.1 * (splits.cells * placements).sqrt();
        // Given queens leave gaps in the groups of rows.
        let cells = (67.0 + 35.0 * self.board.queens().len() as f64) * splits.cells;
        let work = listing + cells + 19.0 * splits.even_columns * self.sets_of_rows() + 0.2 * self.reduction.leaves;
        let symmetries = self.symmetries.len() as f64;
        let long_units = (splits.cells / 10_000.0).max(splits.even_columns / 4.0) / symmetries;
        Cost { start: 1.1e6, work: work / symmetries, long_units }
    }

    /// The join lists the halves for each set of columns and each way to split their rows, and then pairs them.
    fn join(&self) -> Cost {
        let n = self.board.n();
        let half = f64::from(n.max(2) / 2);
        let free = u64::from(n) - self.board.queens().len() as u64;
        let picks = u64::from(n / 2) - self.board.queens().filter(|queen| queen.row < n / 2).count() as u64;
        let has_free_middle = n % 2 == 1 && self.board.queens().all(|queen| queen.row != n / 2);
        let units = binomial(free, picks) as f64 * if has_free_middle { (free - picks) as f64 } else { 1.0 };
        let row_splits = self.sets_of_rows() * if n % 2 == 1 { half / 2.0 } else { 1.0 } / half.sqrt();
        let [tops, bottoms] = self.trees.halves();
        // Past N = 21 the quadrants' placements are not kept.
        let listing = if n > 21 { 420.0 } else { 21.0 } * ((tops + bottoms) * units * row_splits).sqrt();
        let pairs = (tops * bottoms).sqrt() / units;
        let joining = 0.21 * units * pairs * pairs.sqrt() + 2.1 * self.reduction.leaves;
        let flips = self.symmetries.iter().filter(|symmetry| !symmetry.transposes).count();
        let symmetries = if self.symmetries.len() == 8 { 8.0 } else { flips as f64 };
        let start = 3.5e5 + 6.0 * self.sets_of_rows() * self.sets_of_rows();
        // The first units also fill the tables of placements, where those are kept.
        let long_units = (units / symmetries).min(if n > 21 { f64::INFINITY } else { 500.0 });
        // Its formula is the least sure, so it must win by a tenth.
        Cost { start, work: 1.1 * (825.0 * units + (listing + joining) / symmetries), long_units }
    }

    /// Its units are very uneven.
    fn prefix(&self) -> Cost {
        let work = 2300.0 * prefix::units_roughly(self.board) as f64 + REDUCING * self.reduction.nodes;
        Cost { start: 1.6e5, work, long_units: 100.0 }
    }

    /// Most units of the border are impossible, but each takes its time.
    fn border(&self) -> Cost {
        let units = border::units(self.board) as f64;
        let symmetries = self.symmetries.len() as f64;
        let nodes = self.trees.border_first(None).nodes / symmetries;
        let possible = self.trees.border_first(Some(border::queens_in_a_unit(self.board))).leaves / symmetries;
        let work = 214.0 * units + 0.84 * nodes + 6.0 * (units * nodes).sqrt();
        Cost { start: 0.0, work, long_units: possible / 4.0 }
    }
}

/// How many ways there are to share the lines between the colours, so that each has an open square in all its lines.
struct Splits {
    all: f64,
    /// The ways to share only the rows and the even columns, and only the even columns.
    cells: f64,
    even_columns: f64,
}

impl Splits {
    fn new(board: &Board) -> Self {
        let n = board.n();
        let open = board.open_rows();
        let is_open = |row: u32, column: u32| open[row as usize] >> column & 1 == 1;
        // For one kind of lines, and each number of dark queens on them: the ways to choose their lines.
        let ways = |parity: u32, is_open: &dyn Fn(u32, u32) -> bool| -> [f64; 17] {
            let has = |line: u32, shade: u32| ((line + shade) % 2..n).step_by(2).any(|other| is_open(line, other));
            let dark = (parity..n).step_by(2).filter(|&line| has(line, 1));
            let optional = dark.clone().filter(|&line| has(line, 0)).count();
            let forced = dark.count() - optional;
            std::array::from_fn(|queens| queens.checked_sub(forced).map_or(0, |more| binomial(optional, more)) as f64)
        };
        let [even_rows, odd_rows] = [0, 1].map(|parity| ways(parity, &is_open));
        let [even_columns, odd_columns] = [0, 1].map(|parity| ways(parity, &|column, row| is_open(row, column)));
        let cells = |queens: usize| even_columns[queens] * even_rows[queens] * odd_rows[queens];
        Splits {
            all: (0..17).map(|queens| cells(queens) * odd_columns[queens]).sum(),
            cells: (0..17).map(cells).sum(),
            even_columns: even_columns.iter().sum(),
        }
    }
}
