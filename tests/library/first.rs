//! The first solutions in lexicographic order, and lists that start or stop in the middle.

use std::time::Duration;

use n_queens::support::construct;
use n_queens::{
    Board, CancelToken, CountOutcome, Counter, ErrorKind, Lister, Method, Order, Outcome, Solver, Strategy, Way, verify,
};
use sha2::{Digest, Sha256};

use crate::{brute, counted, empty, families, random_board, solved};

fn listed(lister: &Lister, board: &Board, limit: usize) -> Vec<Vec<u32>> {
    lister.list(board).unwrap().take(limit).map(|solution| solution.unwrap().into()).collect()
}

/// Without a start, a board of up to 28 rows is searched in row order.
fn by_prefixes() -> Lister {
    Lister::new().start_at([0])
}

/// The solutions in the manual's data file.
pub fn tabled() -> Vec<Vec<u32>> {
    let solution = |row: &str| {
        let [n, _new, _proved, columns] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let columns: Vec<u32> = columns.split(' ').map(|column| column.parse().unwrap()).collect();
        assert_eq!(n.parse(), Ok(columns.len()));
        columns
    };
    include_str!("../../docs/first-solutions.tsv").lines().skip(1).map(solution).collect()
}

#[test]
fn the_first_solution_is_that_of_the_plain_search() {
    let dfs = Solver::new().strategy(Strategy::Dfs).threads(1);
    for n in (4..=29).chain([31]) {
        assert_eq!(listed(&by_prefixes().threads(1 + n as usize % 3), &empty(n), 1), [solved(&dfs, &empty(n))]);
    }
    // From Knuth, The Art of Computer Programming, section 7.2.2.
    let knuth = "0 2 4 1 3 8 10 12 14 5 17 23 25 29 24 30 27 31 26 28 15 18 9 7 16 11 20 6 13 22 19 21";
    assert!(listed(&Lister::new(), &empty(32), 1)[0].iter().map(u32::to_string).eq(knuth.split(' ')));
}

#[test]
fn the_table_of_first_solutions_has_solutions_and_the_smaller_ones_are_found_again() {
    let table = tabled();
    assert!(table.len() > 30);
    for columns in table {
        let board = empty(columns.len() as u32);
        verify(&board, &columns).unwrap();
        if board.n() <= 41 {
            assert_eq!(listed(&Lister::new(), &board, 1), [columns]);
        }
    }
}

#[test]
fn the_first_solutions_up_to_61_rows_are_those_of_the_published_record() {
    // The SHA-256 of https://oeis.org/A141843/b141843.txt, which counts from 1, and has zeros for N = 2 and 3.
    let published = "883c716b48815b2f8f9edcd10d033d7d4800267083f60bffd3b837be03fe4d2c";
    let small = (1..32).map(|n| match listed(&Lister::new(), &empty(n), 1).pop() {
        Some(columns) => columns.iter().map(|column| column + 1).collect(),
        None => vec![0; n as usize],
    });
    let large = tabled().into_iter().filter(|columns| columns.len() <= 61).flatten().map(|column| column + 1);
    let text: String =
        (1..).zip(small.flatten().chain(large)).map(|(index, column)| format!("{index} {column}\n")).collect();
    assert_eq!((text.lines().count(), text.len()), (1891, 13_508));
    assert_eq!(Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>(), published);
}

#[test]
fn the_next_solutions_are_those_of_the_search_in_row_order() {
    for board in [empty(26), empty(27).with_blocked(9, 5).unwrap().with_queen(26, 12).unwrap()] {
        assert_eq!(listed(&by_prefixes().threads(3), &board, 1500), listed(&Lister::new(), &board, 1500));
    }
}

#[test]
fn a_list_from_any_start_has_exactly_the_later_solutions() {
    let mut shortened = 0;
    for seed in 0..3000 {
        let board = random_board(seed, 9);
        let all = brute::solutions(&board);
        // The first rows of a solution, with the last of them moved on every other board.
        let mut start = all.get(all.len() / 2).cloned().unwrap_or_else(|| vec![0; board.n() as usize]);
        start.truncate(1 + seed as usize / 2 % start.len());
        start.last_mut().into_iter().for_each(|column| *column = (*column + seed as u32 % 2) % board.n());
        let later: Vec<_> = all.iter().filter(|&columns| *columns >= start).cloned().collect();
        assert_eq!(listed(&Lister::new().start_at(start).threads(2), &board, usize::MAX), later, "{board:?}");
        shortened += u32::from(!later.is_empty() && later.len() < all.len());
    }
    assert!(shortened > 100, "{shortened}");
    for lister in [Lister::new().start_at([8]), Lister::new().start_at([0; 9]), by_prefixes().order(Order::Any)] {
        assert_eq!(lister.list(&empty(8)).unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn a_list_that_stops_goes_on_from_its_position_without_a_gap_or_a_repeat() {
    let board = empty(33);
    let whole = listed(&Lister::new(), &board, 150);
    let mut resumed: Vec<Vec<u32>> = Vec::new();
    let mut start = Vec::new();
    // It stops by the clock at first, and later when it has solutions in hand.
    for round in 1.. {
        let token = CancelToken::new();
        let lister = Lister::new().start_at(start.clone()).timeout(Duration::from_millis(20 * round));
        let mut solutions = lister.cancel(token.clone()).list(&board).unwrap();
        for solution in solutions.by_ref() {
            resumed.push(solution.unwrap().into());
            token.cancel();
        }
        let Some(next) = whole.get(resumed.len()) else { break };
        if let Some(position) = solutions.position() {
            assert!(position.columns >= start && next.starts_with(&position.columns[..position.settled_rows]));
            start = position.columns.clone();
        }
    }
    assert_eq!(resumed[..150], whole);
}

#[test]
fn boards_at_the_edge_of_having_a_solution_are_decided() {
    for (name, has_solution) in families::TIGHT {
        let board = families::board(name);
        for (strategy, threads) in [(Strategy::Bounded, 1), (Strategy::Bounded, 3), (Strategy::Race, 2)] {
            let report = Solver::new().strategy(strategy).threads(threads).solve(&board).unwrap();
            assert_eq!(matches!(report.outcome, Outcome::Solved(_)), has_solution, "{name}");
            assert!(has_solution || report.outcome == Outcome::NoSolution);
            assert!(report.stats.racers["bounded"].nodes > 0, "{name}");
        }
        assert!(has_solution || Counter::new().count(&board).unwrap().reason.is_some(), "{name}");
    }
}

#[test]
fn a_tight_board_is_counted_by_the_race_as_domain_reduction_counts_it() {
    let board = families::board("first 45 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 28 30 0");
    let report = Counter::new().threads(2).count(&board).unwrap();
    let CountOutcome::Counted(count) = report.outcome else { panic!("{report:?}") };
    assert!(report.way == Way::Race && count.total > 0);
    assert_eq!(count, counted(&Counter::new().method(Method::Backtrack), &board));
}

#[test]
fn a_limit_of_millions_is_met_on_a_large_board_and_never_on_one_with_too_few_solutions() {
    for fundamental in [false, true] {
        let counter = Counter::new().fundamental(fundamental).threads(2);
        let report = counter.clone().limit(20_000_000).count(&empty(40)).unwrap();
        assert_eq!(report.outcome, CountOutcome::AtLeast(20_000_000));
        let all = counted(&counter, &empty(12));
        let wanted = all.fundamental.unwrap_or(all.total);
        assert_eq!(counted(&counter.limit(wanted + 1), &empty(12)), all);
    }
}

#[test]
fn a_part_of_the_construction_is_completed_in_every_orientation() {
    for (n, flips) in [30_000, 40_001, 40_004].into_iter().flat_map(|n| (0..8).map(move |flips| (n, flips))) {
        let mirror = |line: u32, bit: u32| if flips & bit == 0 { line } else { n - 1 - line };
        let queens = (0..n / 2).zip(construct(n).unwrap()).map(|(row, column)| (mirror(row, 1), mirror(column, 2)));
        let mut board = empty(n);
        board
            .add_queens(queens.map(|(row, column)| if flips & 4 == 0 { (row, column) } else { (column, row) }))
            .unwrap();
        verify(&board, &solved(&Solver::new(), &board)).unwrap();
    }
    // With a square of the construction blocked, the searches have to find another way.
    let mut board = empty(400);
    board.add_queens((0..40).zip(construct(400).unwrap())).unwrap();
    assert_eq!(Solver::new().solve(&board).unwrap().strategy, Strategy::Construct);
    board.block(399, construct(400).unwrap().next_back().unwrap()).unwrap();
    verify(&board, &solved(&Solver::new(), &board)).unwrap();
}
