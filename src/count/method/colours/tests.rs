//! The engine against plain searches that share no code with it, and its weights against orbits found square by square.

use std::collections::{BTreeSet, HashMap};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::groups::Group;
use super::orbits::Orbits;
use super::ranks::Ranking;
use super::split::{Axis, LineClass, Set, Split};
use super::units::ColumnSets;
use super::*;
use crate::Square;
use crate::count::count_plainly;

const VERSIONS: [Version; 2] = [Version::First, Version::Second];

fn total(engine: &Colours) -> u128 {
    let control = Control::default();
    let mut count = engine.counter(&control).unwrap();
    (0..engine.units()).map(|unit| count(unit, &control).unwrap().total).sum()
}

fn sets(of: u32, size: u32) -> Vec<Set> {
    (0..1u32 << of).filter(|set| set.count_ones() == size).map(|set| set as Set).collect()
}

fn lines_in(set: Set, parity: u32) -> impl Iterator<Item = u32> + Clone {
    (0..16).filter(move |at| set >> at & 1 == 1).map(move |at| 2 * at + parity)
}

/// Counts the placements of one colour on `rows`, by the columns that they take.
fn plain_tally(rows: &[u32], open: [u64; 2], taken: [u64; 3], tally: &mut HashMap<u64, u128>) {
    let Some((&row, later)) = rows.split_first() else { return *tally.entry(taken[0]).or_default() += 1 };
    let mut free = open[row as usize % 2] & !(taken[0] | taken[1] >> row | taken[2] >> (31 - row));
    while free != 0 {
        let queen = 1 << free.ilog2();
        free ^= queen;
        plain_tally(later, open, [taken[0] | queen, taken[1] | queen << row, taken[2] | queen << (31 - row)], tally);
    }
}

/// The solutions whose light queens take these even columns, even rows and odd rows, and `only` these odd columns if
/// there are any. Also the largest factor in them.
fn plain_cell(n: u32, [even_columns, even_rows, odd_rows]: [Set; 3], only: Option<Set>) -> (u128, u128) {
    let columns = (1u64 << n) - 1;
    let odd = columns & (u64::MAX / 3) << 1;
    let light_even = lines_in(even_columns, 0).map(|at| 1 << at).sum::<u64>();
    let light_rows: Vec<u32> = lines_in(even_rows, 0).chain(lines_in(odd_rows, 1)).collect();
    let dark_rows: Vec<u32> = lines_in(!odd_rows, 1).chain(lines_in(!even_rows, 0)).filter(|&row| row < n).collect();
    let [mut light, mut dark] = [HashMap::new(), HashMap::new()];
    let light_odd = only.map(|set| lines_in(set, 1).map(|at| 1 << at).sum::<u64>());
    plain_tally(&light_rows, [light_even, light_odd.unwrap_or(odd)], [0; 3], &mut light);
    plain_tally(&dark_rows, [odd ^ light_odd.unwrap_or(0), columns ^ odd ^ light_even], [0; 3], &mut dark);
    let factors = light.iter().filter_map(|(taken, &light)| Some((light, *dark.get(&(columns ^ taken))?)));
    factors.fold((0, 0), |(sum, largest), (light, dark)| (sum + light * dark, largest.max(light).max(dark)))
}

/// Counts a cell without symmetries, by the engine and plainly. Also tells whether a tally overflowed 16 bits.
fn check_cell(
    n: u32,
    cell: [Set; 3],
    only: Option<Set>,
    backend: Backend,
    rng: &mut Xoshiro256PlusPlus,
) -> (u128, bool) {
    let [even_columns, even_rows, odd_rows] = cell;
    let alone = |set: Set| {
        let members: Vec<u32> = (0..16).filter(|at| set >> at & 1 == 1).collect();
        vec![Group { shared: members.sample(rng, 2).fold(set, |shared, row| shared ^ 1 << row), sets: vec![set] }]
    };
    let groups = [odd_rows, even_rows ^ ((1u32 << n.div_ceil(2)) - 1) as Set].map(alone);
    let board = Board::new(n).unwrap();
    let mut engine = Colours::new(&board, Version::First, backend);
    engine.units.orbits = Orbits::new(&Ranking::first(engine.units.axis()), &board.symmetries()[..1]);
    let odd = only.map_or_else(|| sets(n / 2, odd_rows.count_ones()), |set| vec![set]);
    let unit = Unit { groups, columns: vec![ColumnSets { even: even_columns, odd }] };
    let counted = engine.count(&unit, &mut Workspace::default(), &Control::default()).unwrap();
    let (expected, largest) = plain_cell(n, cell, only);
    assert_eq!(counted, expected, "N = {n}, {cell:?}, {backend:?}");
    (counted, largest > u16::MAX.into())
}

/// The same for a random cell with this many light queens on the even columns.
fn check_a_cell(n: u32, queens: u32, backend: Backend, rng: &mut Xoshiro256PlusPlus) -> u128 {
    let [even_columns, even_rows] = [(); 2].map(|()| *sets(n.div_ceil(2), queens).choose(rng).unwrap());
    let odd_rows = *sets(n / 2, queens - n % 2).choose(rng).unwrap();
    check_cell(n, [even_columns, even_rows, odd_rows], None, backend, rng).0
}

#[test]
fn a_random_cell_of_each_large_board_agrees_with_a_plain_count() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let backends = Backend::all();
    for n in 19..=32 {
        assert!(check_a_cell(n, n.div_ceil(4), backends[n as usize % backends.len()], &mut rng) > 0, "N = {n}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_random_cells_of_large_boards_agree_with_a_plain_count() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let backends = Backend::all();
    for n in 24..=32 {
        let cells = (-1..=2).flat_map(|more| (0..36 - n).map(move |_| ((n + 1) as i32 / 4 + more) as u32));
        let found: Vec<u128> =
            cells.map(|queens| check_a_cell(n, queens, *backends.choose(&mut rng).unwrap(), &mut rng)).collect();
        println!("N = {n}: {} cells, with {} solutions", found.len(), found.iter().sum::<u128>());
        assert!(found.iter().filter(|&&found| found > 0).count() > found.len() / 2, "N = {n}");
    }
}

/// A board with the squares that `symmetries` make of (0, 1) blocked, which then are its symmetries.
fn boards_of_each_symmetry(n: u32) -> Vec<Board> {
    let all = Board::new(n).unwrap().symmetries();
    let with_images = |chosen: u32| {
        let images = all.iter().zip(0..).filter(|(_, at)| chosen >> at & 1 == 1);
        let images = images.map(|(symmetry, _)| symmetry.apply(n, Square::new(0, 1)));
        images.fold(Board::new(n).unwrap(), |board, square| board.with_blocked(square.row, square.column).unwrap())
    };
    let mut boards: Vec<Board> = Vec::new();
    for board in (0..256).map(with_images) {
        if boards.iter().all(|other| other.symmetries() != board.symmetries()) {
            boards.push(board);
        }
    }
    assert_eq!(boards.len(), 10, "the square's symmetries have ten subgroups");
    boards
}

/// The split of a placement of rooks.
fn split_of(rooks: impl Iterator<Item = Square>) -> Split {
    let mut split = [0; 4];
    for Square { row, column } in rooks.filter(|rook| (rook.row + rook.column) % 2 == 0) {
        split[2 * (column as usize % 2)] |= 1 << (column / 2);
        split[2 * (row as usize % 2) + 1] |= 1 << (row / 2);
    }
    split
}

#[test]
fn the_weights_of_each_orbit_add_up_to_its_size() {
    let boards = (4..=10).flat_map(boards_of_each_symmetry);
    for (board, version) in boards.flat_map(|board| VERSIONS.map(|version| (board.clone(), version))) {
        let n = board.n();
        let symmetries = board.symmetries();
        let [evens, odds] = [n.div_ceil(2), n / 2];
        let orbits = Numbering::new(&board, version).orbits;
        for queens in n % 2..=evens {
            let even = sets(evens, queens);
            let odd = sets(odds, queens - n % 2);
            let halves =
                |sets: &[Set]| sets.iter().flat_map(|&a| sets.iter().map(move |&b| [a, b])).collect::<Vec<_>>();
            let even = halves(&even);
            let odd = halves(&odd);
            for split in even.iter().flat_map(|even| odd.iter().map(|odd| [even[0], even[1], odd[0], odd[1]])) {
                let [columns, rows, odd_columns, odd_rows] = split;
                let quarters = [
                    lines_in(rows, 0).zip(lines_in(columns, 0)),
                    lines_in(odd_rows, 1).zip(lines_in(odd_columns, 1)),
                    lines_in(!rows, 0).zip(lines_in(!odd_columns, 1)),
                    lines_in(!odd_rows, 1).zip(lines_in(!columns, 0)),
                ];
                let rooks = quarters.into_iter().flatten().filter(|at| at.0 < n).map(|at| Square::new(at.0, at.1));
                let orbit: BTreeSet<Split> =
                    symmetries.iter().map(|each| split_of(rooks.clone().map(|rook| each.apply(n, rook)))).collect();
                assert!(orbit.contains(&split));
                let weights: u32 = orbit.iter().map(|&image| orbits.weight(image)).sum();
                assert_eq!(weights as usize, orbit.len(), "N = {n}, {split:?}, {symmetries:?}");

                // What a tile assumes, so that it need not weigh each split.
                let is_allowed = LineClass::ALL.into_iter().all(|kind| orbits.allows(columns, kind, split[kind]));
                let is_tied = LineClass::ALL[1..].iter().any(|&kind| orbits.ties(columns, kind, split[kind]));
                assert!(is_allowed || orbits.weight(split) == 0);
                assert!(!is_allowed || is_tied || orbits.weight(split) == orbits.untied_weight(columns, rows));
            }
        }
    }
}

#[test]
fn boards_of_every_symmetry_agree_with_the_plain_counter() {
    for board in (8..=11).flat_map(boards_of_each_symmetry) {
        let expected = count_plainly(&board);
        for version in VERSIONS {
            assert_eq!(total(&Colours::new(&board, version, Backend::best())), expected, "{board:?}");
        }
        assert_eq!(total(&as_if_large(&board, 29, TINY, Backend::best())), expected, "{board:?}");
    }
}

/// So small that a board of 13 rows reaches each limit.
const TINY: Capacity = Capacity { piece: 2, tallies: 300, suspect_tally: 4 };

/// An engine that counts `board` in the way of one with `n` rows.
fn as_if_large(board: &Board, n: u32, capacity: Capacity, backend: Backend) -> Colours {
    Colours::with(board, Numbering::cut_as_for(n, board, Version::Second), capacity, backend)
}

#[test]
fn the_ways_of_the_largest_boards_give_the_published_counts() {
    let published = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184];
    for (n, expected) in (1..).zip(published) {
        for (large, backend) in (27..=32).zip(Backend::all().into_iter().cycle()) {
            let engine = as_if_large(&Board::new(n).unwrap(), large, TINY, backend);
            assert_eq!(total(&engine), expected, "N = {n} as {large}, {backend:?}");
        }
    }
}

#[test]
#[ignore = "takes half an hour of one core"]
fn the_ways_of_30_and_29_give_the_published_counts_of_22_and_23() {
    use rayon::prelude::*;
    for (n, large, suspect_tally, expected) in
        [(22, 30, 1 << 7, 2_691_008_701_644), (23, 29, 1 << 8, 24_233_937_684_440)]
    {
        // About one cell in a thousand is counted again, and most tiles are counted in parts.
        let capacity = Capacity { piece: 1 << 9, tallies: 1 << 15, suspect_tally };
        let engine = as_if_large(&Board::new(n).unwrap(), large, capacity, Backend::best());
        let control = Control::default();
        let units = (0..engine.units()).into_par_iter();
        let sums =
            units.map_init(|| engine.counter(&control).unwrap(), |count, unit| count(unit, &control).unwrap().total);
        assert_eq!(sums.sum::<u128>(), expected, "N = {n}");
    }
}

#[test]
fn a_unit_of_a_large_board_has_the_same_sum_with_its_twins_apart() {
    let engine = Colours::new(&Board::new(30).unwrap(), Version::Second, Backend::best());
    let count = |unit: &Unit| engine.count(unit, &mut Workspace::default(), &Control::default()).unwrap();
    let units = (1..).map(|tenth| engine.units.unit(engine.units() / 10 * tenth).unwrap());
    let mut unit = units.into_iter().find(|unit| unit.columns.len() == 2 && !unit.groups[1].is_empty()).unwrap();
    for groups in &mut unit.groups {
        groups.truncate(1);
        groups[0].sets.truncate(3);
    }
    let apart =
        unit.columns.iter().map(|twin| count(&Unit { groups: unit.groups.clone(), columns: vec![twin.clone()] }));
    let apart: Vec<u128> = apart.collect();
    assert!(apart[0] > 0 && apart[1] > 0 && apart[0] != apart[1], "{apart:?}");
    assert_eq!(count(&unit), apart[0] + apart[1]);
}

#[test]
fn a_cell_with_a_tally_past_16_bits_is_counted_again() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for backend in Backend::all() {
        assert_eq!(check_cell(32, [0xf807, 0xd5a1, 0xd147], Some(0xc82f), backend, &mut rng), (68_767, true));
    }
}

#[test]
fn the_bound_rules_out_splits_and_none_that_has_a_solution() {
    let n = 12;
    let mut ruled_out = 0;
    for (queens, each) in (3..=5).map(|queens| (queens, sets(6, queens))) {
        for cell in each.iter().flat_map(|&a| each.iter().map(move |&b| [a, b])) {
            for &odd_rows in &each {
                let [light, dark] = [odd_rows, cell[1] ^ 0b11_1111].map(|set| [Group { shared: 0, sets: vec![set] }]);
                if !each.iter().any(bound::has_room(Axis { n, first_number: 0 }, cell[0], [&light, &dark])) {
                    assert_eq!(plain_cell(n, [cell[0], cell[1], odd_rows], None).0, 0, "{queens} queens");
                    ruled_out += 1;
                }
            }
        }
    }
    assert!(ruled_out > 200, "{ruled_out}");
}

#[test]
fn the_sets_of_a_group_share_all_but_two_rows_and_no_set_is_lost() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for (of, size) in [(2, 2), (9, 4), (10, 6), (14, 7), (16, 3), (16, 13)] {
        let some: Vec<Set> = sets(of, size).into_iter().filter(|_| of == 2 || rng.random_bool(0.8)).collect();
        let groups = groups::groups(&some, ((1u32 << of) - 1) as Set, groups::LANES);
        let mut found: Vec<Set> = groups.iter().flat_map(|group| group.sets.clone()).collect();
        found.sort_unstable();
        assert_eq!(found, some);
        for Group { shared, sets } in groups {
            assert!(
                sets.len() <= 16 && shared.count_ones() == size - 2 && sets.iter().all(|set| set & shared == shared)
            );
        }
    }
}
