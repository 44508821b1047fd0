//! How the splits are cut into units. Frozen: this is scheme `colours-1`.
//!
//! Take one set of even columns. The sets of odd rows that may go with it are sorted into groups, and the list of those
//! groups is cut into stretches, called *runs*. The same is done with the sets of even rows. A unit is that set of even
//! columns, one run of odd rows, one run of even rows, and all sets of odd columns.

use super::groups::{Group, LANES, groups};
use super::orbits::Orbits;
use super::split::{Dark, EvenColumns, Kind, Light, OddColumns, Set, Shade, all, line, lines, members};
use crate::board::Board;

/// All the units of a board, by number.
pub(super) struct Numbering {
    n: u32,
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
    pub(super) even_columns: Set,
    /// The light queens' odd rows, and the dark queens' even rows.
    pub(super) groups: [Vec<Group>; 2],
    pub(super) odd_columns: Vec<Set>,
}

impl Numbering {
    pub(super) fn new(board: &Board) -> Self {
        let n = board.n();
        let open = board.open_rows();
        let mut units = Numbering {
            n,
            orbits: Orbits::new(n, &board.symmetries()),
            sets: Kind::ALL.map(|kind| possible_sets(&open, kind)),
            free_rows: n - board.queens().len() as u32,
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
            even_columns.retain(|&set| units.orbits.allows(set, EvenColumns, set));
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

    /// `None` on a board without units.
    pub(super) fn unit(&self, number: u64) -> Option<Unit> {
        let cut = &self.by_columns[self.by_columns.partition_point(|cut| cut.first_unit <= number).checked_sub(1)?];
        let even_columns = cut.even_columns;
        let queens = cut.even_columns.count_ones();
        let allowed = |kind: Kind| {
            let sets = self.sets[kind][queens as usize].iter().copied();
            sets.filter(move |&set| self.orbits.allows(even_columns, kind, set))
        };
        let runs = [(number - cut.first_unit) % cut.runs[Light], (number - cut.first_unit) / cut.runs[Light]];
        let groups = Shade::BOTH.map(|shade| {
            let rows = shade.rows_on_odd_columns();
            let all = all(self.n, rows);
            let sets: Vec<Set> = allowed(rows).map(|set| shade.share(set, all)).collect();
            let mut groups = groups(&sets, all, self.run_sizes(queens)[shade].min(LANES));
            // A group belongs to the run in which its middle falls.
            let mut before = 0;
            groups.retain(|group| {
                before += group.sets.len();
                (2 * before - group.sets.len()) as u64 * cut.runs[shade] / (2 * sets.len()) as u64 == runs[shade]
            });
            groups
        });
        Some(Unit { even_columns, groups, odd_columns: allowed(OddColumns).collect() })
    }

    /// About how many sets a run of each colour has, with this many light queens on the even columns. Longer runs
    /// share more work, above all for the colour with more queens. But a small board needs units for many threads, and
    /// a unit of a large one should end in a few seconds.
    fn run_sizes(&self, queens: u32) -> [usize; 2] {
        let light = (2 * queens).saturating_sub(self.n % 2);
        let is_level = (2 * light).abs_diff(self.n) < 4;
        let [more, fewer] = match self.free_rows {
            ..=18 => [512, 12],
            19..=22 => [512, 24],
            23..=28 if is_level => [128, 32],
            23..=28 => [256, 16],
            29 => [64, 16],
            30 => [32, 12],
            31 => [16, 8],
            _ if is_level => [4, 4],
            _ => [8, 2],
        };
        if 2 * light >= self.n { [more, fewer] } else { [fewer, more] }
    }
}

/// The sets of one kind in which each line has an open square of its colour, by the light queens on the even columns.
/// On an odd board the light queens take one odd line fewer than even lines.
fn possible_sets(open: &[u64], kind: Kind) -> Vec<Vec<Set>> {
    let n = open.len() as u32;
    let has = |shade: Shade, line: u32| {
        let is_open = |other: u32| {
            let (row, column) = if kind.is_rows() { (line, other) } else { (other, line) };
            open[row as usize] >> column & 1 == 1
        };
        ((line + shade as u32) % 2..n).step_by(2).any(is_open)
    };
    let [light, dark]: [Set; 2] =
        Shade::BOTH.map(|shade| members(all(n, kind)).filter(|&at| has(shade, line(kind, at))).map(|at| 1 << at).sum());
    let mut sets = vec![Vec::new(); lines(n, EvenColumns) as usize + 1];
    for set in (0..=all(n, kind)).filter(|set| set & !light == 0 && set | dark == all(n, kind)) {
        sets[(set.count_ones() + lines(n, EvenColumns) - lines(n, kind)) as usize].push(set);
    }
    sets
}
