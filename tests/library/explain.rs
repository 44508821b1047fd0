//! Explanations, against brute force.

use std::time::Duration;

use n_queens::explain::{Core, Finding, Squares, pigeonhole};
use n_queens::format::{ExplanationFormat, Illustrator};
use n_queens::{Board, CancelToken, Explainer, Outcome, Solver, Square, Stop};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{brute, empty, families, random_board};

/// A board whose given queens do not clash, so that its verdict takes a search.
fn puzzle(seed: u64) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let n = rng.random_range(4..=9);
    let mut board = empty(n);
    let blocks = rng.random_range(0..n * n / 2) * rng.random_range(0..2);
    board.block_squares((0..blocks).map(|_| (rng.random_range(0..n), rng.random_range(0..n)))).unwrap();
    for _ in 0..rng.random_range(0..=n / 2) {
        let open = brute::open_squares(&board, &Vec::from_iter(board.queens()));
        board.add_queens(open.choose(&mut rng).copied()).unwrap();
    }
    board
}

fn without<T: Copy + PartialEq>(items: &[T], spared: T) -> Vec<T> {
    items.iter().copied().filter(|&item| item != spared).collect()
}

fn check_squares(board: &Board, solutions: &[Vec<u32>], found: &Squares) {
    let uses = |at: &Square| solutions.iter().filter(|columns| columns[at.row as usize] == at.column).count();
    let open = brute::open_squares(board, &Vec::from_iter(board.queens()));
    let used_by = |count: usize| Vec::from_iter(open.iter().copied().filter(|at| uses(at) == count));
    let listed = [&found.forced, &found.impossible].map(|squares| Vec::from_iter(squares.iter()));
    assert_eq!(listed, [used_by(solutions.len()), used_by(0)], "{board:?}");
    assert!(found.undecided.is_empty());
}

fn check_core(board: &Board, core: &Core) {
    let Core { queens, rows, columns, minimal, .. } = core;
    let context = format!("{board:?}: {core:?}");
    assert!(*minimal && queens.iter().all(|queen| board.is_given(queen.row, queen.column)), "{context}");
    assert!(queens.iter().all(|queen| !rows.contains(&queen.row) && !columns.contains(&queen.column)), "{context}");
    assert!(!brute::can_fill(board, queens, rows, columns), "{context}");
    for &queen in queens {
        let others = without(queens, queen);
        let free = Vec::from_iter((0..board.n()).filter(|&row| others.iter().all(|other| other.row != row)));
        assert!(brute::can_fill(board, &others, &free, &[]), "{context} can spare {queen}");
    }
    assert!(rows.iter().all(|&row| brute::can_fill(board, queens, &without(rows, row), columns)), "{context}");
    assert!(columns.iter().all(|&at| brute::can_fill(board, queens, rows, &without(columns, at))), "{context}");
}

#[test]
fn squares_and_minimal_cores_agree_with_brute_force() {
    let mut cores = 0;
    for (at, board) in (0..3000).map(puzzle).chain((0..1500).map(|seed| random_board(seed, 8))).enumerate() {
        let solutions = brute::solutions(&board);
        match Explainer::new().threads([1, 1, 1, 3][at % 4]).explain(&board).unwrap().finding {
            Finding::Solved(squares) if !solutions.is_empty() => check_squares(&board, &solutions, &squares),
            Finding::NoSolution(core) if solutions.is_empty() => {
                check_core(&board, &core);
                cores += usize::from(core.rows.len() + core.columns.len() > 1);
            }
            other => panic!("{other:?} for {board:?}"),
        }
    }
    assert!(cores > 1000, "only {cores} cores had several lines");
}

/// These have too many solutions for the list to end, so each square has to be tried.
#[test]
fn the_squares_of_larger_boards_agree_with_a_search_for_each() {
    for name in ["keep 40 50 1", "knot 30 4 1", "hall 30 5 0 1", "planted 40 8 1"] {
        let board = families::board(name);
        let Finding::Solved(squares) = Explainer::new().explain(&board).unwrap().finding else { panic!("{name}") };
        let fails = |board: Board| Solver::new().threads(1).solve(&board).unwrap().outcome == Outcome::NoSolution;
        for at in brute::open_squares(&board, &Vec::from_iter(board.queens())) {
            assert_eq!(squares.impossible.contains(&at), fails(board.clone().with_queen(at.row, at.column).unwrap()));
            assert_eq!(squares.forced.contains(&at), fails(board.clone().with_blocked(at.row, at.column).unwrap()));
        }
    }
}

#[test]
fn a_small_cause_is_found_on_a_large_board() {
    let lines = |name: &str| match Explainer::new().explain(&families::board(name)).unwrap().finding {
        Finding::NoSolution(Core { rows, columns, minimal: true, .. }) => rows.len() + columns.len(),
        other => panic!("{other:?} for {name}"),
    };
    assert_eq!([lines("knot 300 3 1"), lines("hall 300 40 1 1")], [3, 40]);
}

#[test]
fn a_board_that_fails_as_a_whole_is_said_to() {
    let explanation = Explainer::new().explain(&families::board("sparse 50 72 3")).unwrap();
    let Finding::NoSolution(core) = &explanation.finding else { panic!("{explanation:?}") };
    assert!(!core.minimal && explanation.stopped.is_none() && core.rows.len().max(core.columns.len()) > 40);
    let mut text = Vec::new();
    Illustrator::new().explanation(&mut text, &explanation, ExplanationFormat::Text).unwrap();
    assert!(text.starts_with(
        b"No solution: the board fails as a whole, and no small part of it was found to be the cause.\n\n"
    ));
}

#[test]
fn what_is_reported_at_a_stop_is_still_true() {
    let board = families::board("keep 300 30 1");
    let mut seen = [false; 2];
    for timeout in (0..20).map(|doublings| Duration::from_micros(100 << doublings)) {
        let explanation = Explainer::new().timeout(timeout).explain(&board).unwrap();
        match explanation.finding {
            Finding::GaveUp(Stop::TimedOut) => {}
            Finding::Solved(squares) => {
                assert!(squares.forced.is_empty() && squares.impossible.is_empty());
                assert_eq!(squares.undecided.is_empty(), explanation.stopped.is_none());
                seen[usize::from(explanation.stopped.is_none())] = true;
            }
            other => panic!("{other:?}"),
        }
        if seen[1] {
            break;
        }
    }
    assert_eq!(seen, [true; 2]);

    let token = CancelToken::new();
    token.cancel();
    let clashing = empty(4).with_queen(0, 0).unwrap().with_queen(1, 1).unwrap().with_queen(3, 2).unwrap();
    let Finding::NoSolution(core) = Explainer::new().cancel(token).explain(&clashing).unwrap().finding else {
        panic!()
    };
    assert!(!core.minimal && !brute::can_fill(&clashing, &core.queens, &core.rows, &core.columns));
}

#[test]
fn a_pigeonhole_is_found_wherever_some_lines_are_open_in_fewer_others() {
    let mut with_pigeonholes = 0;
    for board in
        (0..3000).map(puzzle).chain((0..3000).map(|seed| random_board(seed, 9))).filter(|it| it.clash().is_none())
    {
        let open = brute::open_squares(&board, &Vec::from_iter(board.queens()));
        let free = (0..board.n())
            .filter(|&row| board.queens().all(|queen| queen.row != row))
            .fold(0, |set, row| set | 1 << row);
        let columns_of =
            |rows: u32| open.iter().filter(|at| rows >> at.row & 1 == 1).fold(0u32, |set, at| set | 1 << at.column);
        let is_short = (0..=free).any(|rows| rows & !free == 0 && columns_of(rows).count_ones() < rows.count_ones());
        let found = pigeonhole(&board).unwrap();
        assert!(found.is_some() || !is_short, "{board:?}");
        assert!(found.is_none() || brute::solutions(&board).is_empty(), "{board:?}");
        with_pigeonholes += usize::from(is_short);
    }
    assert!(with_pigeonholes > 200, "{with_pigeonholes}");
}
