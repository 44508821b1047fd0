//! How the splits are cut into units. Frozen: these are the schemes `colours-1` and `colours-2`.
//!
//! Take one set of even columns. The sets of odd rows that may go with it are sorted into groups, and the list of those
//! groups is cut into stretches, called *runs*. The same is done with the sets of even rows. A unit is that set of even
//! columns and its [twin](super::ranks), one run of odd rows, one run of even rows, and all sets of odd columns.

use std::cmp::Reverse;

use super::bound;
use super::groups::{Group, LANES, groups};
use super::orbits::Orbits;
use super::ranks::Ranking;
use super::split::{Axis, Dark, EvenColumns, Light, LineClass, OddColumns, Set, Shade, members};
use crate::board::Board;

/// Which scheme it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Version {
    First,
    Second,
}

/// All the units of a board, by number.
pub(super) struct Numbering {
    version: Version,
    ranking: Ranking,
    pub(super) orbits: Orbits,
    /// By kind, then by the light queens on the even columns: the sets that the open squares allow, in rising order.
    sets: [Vec<Vec<Set>>; 4],
    free_rows: u32,
    by_columns: Vec<Cut>,
    pub(super) len: u64,
}

/// The units of one set of even columns.
struct Cut {
    first_unit: u64,
    even_columns: Set,
    /// Into how many runs each colour's rows are cut.
    runs: [u64; 2],
}

pub(super) struct Unit {
    /// The light queens' odd rows, and the dark queens' even rows.
    pub(super) groups: [Vec<Group>; 2],
    /// The light queens' columns: those of one set of even columns, and then those of its twin, if it has one.
    pub(super) columns: Vec<ColumnSets>,
}

/// A set of even columns, and the sets of odd columns that go with it.
#[derive(Clone)]
pub(super) struct ColumnSets {
    pub(super) even: Set,
    pub(super) odd: Vec<Set>,
}

impl Unit {
    /// Its sets of even columns, each with the sets of odd columns that pass the [`bound`], if there are any.
    pub(super) fn twins(&self, axis: Axis) -> impl Iterator<Item = ColumnSets> {
        self.columns.iter().cloned().filter_map(move |mut twin| {
            twin.odd.retain(bound::has_room(axis, twin.even, self.groups.each_ref().map(Vec::as_slice)));
            (!twin.odd.is_empty()).then_some(twin)
        })
    }

    /// The light queens are counted only on the first set of even columns. These are the odd columns that stand there
    /// for the `odd` ones of the twin with these `even` ones.
    pub(super) fn counted_as(&self, axis: Axis, even: Set, odd: Set) -> Set {
        if even == self.columns[0].even { odd } else { axis.reversed(OddColumns, odd) }
    }
}

impl Numbering {
    pub(super) fn new(board: &Board, version: Version) -> Self {
        Self::cut_as_for(board.n() - board.queens().len() as u32, board, version)
    }

    /// Cuts the board in the manner of one that has this many free rows.
    pub(super) fn cut_as_for(free_rows: u32, board: &Board, version: Version) -> Self {
        let n = board.n();
        let is_odd = n % 2 == 1;
        // Numbering from 1 makes more lists, and shorter ones. That pays only where lists are long.
        let axis = Axis { n, first_number: u32::from(version == Version::Second && is_odd && free_rows >= 27) };
        let ranking = match version {
            Version::First => Ranking::first(axis),
            Version::Second if is_odd => Ranking::for_full_groups(axis),
            Version::Second => Ranking::for_twins(axis, board.is_empty()),
        };
        let open = board.open_rows();
        let mut units = Numbering {
            version,
            orbits: Orbits::new(&ranking, &board.symmetries()),
            sets: LineClass::ALL.map(|kind| possible_sets(axis, &open, kind)),
            ranking,
            free_rows,
            by_columns: Vec::new(),
            len: 0,
        };
        for (queens, even_columns) in units.sets[EvenColumns].iter().enumerate() {
            let rivals = Shade::BOTH.map(Shade::rows_on_odd_columns).map(|kind| {
                let mut rivals: Vec<_> =
                    units.sets[kind][queens].iter().map(|&set| units.orbits.rival(kind, set)).collect();
                rivals.sort_unstable();
                rivals
            });
            let sizes = units.run_sizes(queens as u32);
            let mut even_columns = even_columns.clone();
            even_columns.retain(|&set| units.with_twin(set).next() == Some(set));
            // The cost of a unit follows its rank. Where neighbours cost the same, shards come out even.
            even_columns.sort_unstable_by_key(|&set| units.orbits.rank(set));
            for even_columns in even_columns {
                // An estimate of how many sets of rows are allowed. Counting them exactly would take too long.
                let allowed = Shade::BOTH.map(|shade| {
                    let below = rivals[shade].partition_point(|&rival| rival <= Some(units.orbits.rank(even_columns)));
                    if shade == Light { below } else { below.div_ceil(units.orbits.keeping_columns()) }
                });
                let runs = Shade::BOTH.map(|shade| allowed[shade].div_ceil(sizes[shade]) as u64);
                if runs[Light] * runs[Dark] > 0 {
                    units.by_columns.push(Cut { first_unit: units.len, even_columns, runs });
                    units.len += runs[Light] * runs[Dark];
                }
            }
        }
        units
    }

    pub(super) fn axis(&self) -> Axis {
        self.ranking.axis
    }

    /// A set of even columns and its twin, the higher first, but without one that a symmetry rules out.
    fn with_twin(&self, set: Set) -> impl Iterator<Item = Set> {
        let mut both: Vec<Set> = [set].into_iter().chain(self.ranking.twin(set)).collect();
        both.sort_by_key(|&set| Reverse(self.orbits.rank(set)));
        both.into_iter().filter(|&set| self.orbits.allows(set, EvenColumns, set))
    }

    /// `None` on a board without units.
    pub(super) fn unit(&self, number: u64) -> Option<Unit> {
        let cut = &self.by_columns[self.by_columns.partition_point(|cut| cut.first_unit <= number).checked_sub(1)?];
        let queens = cut.even_columns.count_ones();
        let allowed = |even_columns: Set, kind: LineClass| {
            let sets = self.sets[kind][queens as usize].iter().copied();
            sets.filter(move |&set| self.orbits.allows(even_columns, kind, set))
        };
        let runs = [(number - cut.first_unit) % cut.runs[Light], (number - cut.first_unit) / cut.runs[Light]];
        let groups = Shade::BOTH.map(|shade| {
            let rows = shade.rows_on_odd_columns();
            let all = self.axis().all(rows);
            let sets: Vec<Set> = allowed(cut.even_columns, rows).map(|set| shade.share(set, all)).collect();
            let mut groups = groups(&sets, all, self.run_sizes(queens)[shade].min(LANES));
            // A group belongs to the run in which its middle falls.
            let mut before = 0;
            groups.retain(|group| {
                before += group.sets.len();
                (2 * before - group.sets.len()) as u64 * cut.runs[shade] / (2 * sets.len()) as u64 == runs[shade]
            });
            groups
        });
        let columns = |even: Set| ColumnSets { even, odd: allowed(even, OddColumns).collect() };
        Some(Unit { groups, columns: self.with_twin(cut.even_columns).map(columns).collect() })
    }

    /// About how many sets a run of each colour has, with this many light queens on the even columns. Longer runs
    /// share the setting up of a unit, and a little of its listing. But a small board needs units for many threads, and
    /// a unit of a large one should end in a few seconds.
    fn run_sizes(&self, queens: u32) -> [usize; 2] {
        let n = self.axis().n;
        let light = self.axis().light_queens(queens);
        let is_level = (2 * light).abs_diff(n) < 4;
        let [more, fewer] = match (self.free_rows, self.version) {
            (..=18, _) => [512, 12],
            (19..=22, _) => [512, 24],
            (23..=28, _) if is_level => [128, 32],
            (23..=28, _) => [256, 16],
            (29, Version::First) => [64, 16],
            (30, Version::First) => [32, 12],
            (31, Version::First) => [16, 8],
            (_, Version::First) if is_level => [4, 4],
            (_, Version::First) => [8, 2],
            (29, Version::Second) => [128, 16],
            (30, Version::Second) => [64, 16],
            (_, Version::Second) => [16, 16],
        };
        if 2 * light >= n { [more, fewer] } else { [fewer, more] }
    }
}

/// The sets of one kind in which each line has an open square of its colour, by the light queens on the even columns.
fn possible_sets(axis: Axis, open: &[u64], kind: LineClass) -> Vec<Vec<Set>> {
    let all = axis.all(kind);
    let has = |shade: Shade, line: u32| {
        let is_open = |other: u32| {
            let (row, column) = if kind.is_rows() { (line, other) } else { (other, line) };
            open[row as usize] >> column & 1 == 1
        };
        ((line + shade as u32) % 2..axis.n).step_by(2).any(is_open)
    };
    let [light, dark]: [Set; 2] =
        Shade::BOTH.map(|shade| members(all).filter(|&at| has(shade, axis.line(kind, at))).map(|at| 1 << at).sum());
    let mut sets = vec![Vec::new(); axis.lines(EvenColumns) as usize + 1];
    for set in (0..=all).filter(|set| set & !light == 0 && set | dark == all) {
        // The dark queens take equally many lines of each kind.
        if let Some(queens) = axis.lines(EvenColumns).checked_sub((set ^ all).count_ones()) {
            sets[queens as usize].push(set);
        }
    }
    sets
}
