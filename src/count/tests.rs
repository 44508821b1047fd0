//! Every scheme on every back end, including those that `auto` would not pick for the board.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::check::check;
use super::job::run;
use super::job::units::Units;
use super::method::engine::Sums;
use super::method::turns::{TurnSearch, Turns};
use super::*;
use crate::runtime::control::Control;
use crate::runtime::workers::Workers;
use crate::simd::Backend;
use crate::{Diagonal, Outcome, Solver};

fn sums(board: &Board, scheme: Scheme, backend: Backend) -> Sums {
    let control = Control::default();
    let units =
        Units::new(&crate::search::puzzle::Puzzle::new(board, backend), scheme, Some(TurnSearch::First), &control)
            .unwrap();
    run::run(&units, 0..units.len, run::Keeping::Nowhere, run::Goal::All, &Workers::new(Some(2)).unwrap(), &control)
        .unwrap()
}

#[test]
fn every_scheme_and_back_end_gives_the_published_sums() {
    // OEIS A000170, A032522 and A033148.
    let totals = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712];
    let half_turns = [1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136];
    let quarter_turns = [1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8];
    for (at, n) in (1..=13).enumerate() {
        let expected = Sums { total: totals[at], half_turn: half_turns[at], quarter_turn: quarter_turns[at] };
        for (scheme, backend) in Scheme::ALL
            .iter()
            .copied()
            .flat_map(|scheme| Backend::all().into_iter().map(move |backend| (scheme, backend)))
        {
            assert_eq!(sums(&Board::new(n).unwrap(), scheme, backend), expected, "N = {n}, {scheme:?}, {backend:?}");
        }
    }
}

#[test]
fn wide_boards_with_most_rows_given_agree_with_the_plain_counter() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut all = 0;
    // The join keeps its placements up to N = 21, and makes them on demand from 22.
    for n in (22..=32).chain([20, 21]) {
        let empty = Board::new(n).unwrap();
        let solver = Solver::new().seed(rng.random()).threads(1);
        let Outcome::Solved(solution) = solver.solve(&empty).unwrap().outcome else { panic!() };
        // The free rows are scattered, or all in the top half, which makes the longest lists.
        let mut rows: Vec<u32> = (0..n).collect();
        if n % 3 > 0 {
            rows.shuffle(&mut rng);
        }
        let board = rows[14..]
            .iter()
            .fold(empty, |board, &row| board.with_queen(row, solution.columns()[row as usize]).unwrap());
        let expected = count_plainly(&board);
        all += expected;
        let backends = Backend::all();
        for (scheme, turn) in Scheme::ALL.iter().copied().flat_map(|scheme| [(scheme, 0), (scheme, 1)]) {
            let backend = backends[(n as usize + 2 * turn) % backends.len()];
            assert_eq!(sums(&board, scheme, backend).total, expected, "N = {n}, {scheme:?}, {backend:?}");
        }
    }
    assert!(all > 100, "the boards have only {all} solutions, too few to show a fault");
}

#[test]
fn a_double_check_fails_loudly_when_the_methods_differ() {
    for n in [8, 40] {
        let given = crate::support::construct(n).unwrap().zip(0..).skip(8);
        let board = given.fold(Board::new(n).unwrap(), |board, (column, row)| board.with_queen(row, column).unwrap());
        let wrong = Sums { total: count_plainly(&board) + 1, ..Sums::default() };
        let checked = check(&Counter::new().call(&board).unwrap(), wrong, Way::Units(Scheme::Join1));
        assert!(matches!(checked, Err(Halt::Error(error)) if error.message().contains("disagree")));
    }
}

#[test]
fn a_double_check_fails_loudly_when_only_the_symmetric_solutions_differ() {
    // A wide board, a tight one and a loose one. The construction is unchanged by a half turn at these sizes.
    for (n, free) in [(40, 8), (28, 24), (10, 10)] {
        let solution: Vec<u32> = crate::support::construct(n).unwrap().collect();
        let is_given = |row: &u32| (free / 2..n - free / 2).contains(row);
        let mut board = (0..n)
            .filter(is_given)
            .fold(Board::new(n).unwrap(), |board, row| board.with_queen(row, solution[row as usize]).unwrap());
        for (row, column) in (0..n * n).map(|at| (at / n, at % n)) {
            if n == 28 && solution[row as usize] != column && row.abs_diff(column) % 3 > 0 {
                board = board.with_blocked(row, column).unwrap();
            }
        }
        let right = sums(&board, Scheme::Prefix1, Backend::best());
        let counter = Counter::new().fundamental(true);
        let call = counter.call(&board).unwrap();
        assert!(right.half_turn > 0 && check(&call, right, Way::Race).is_ok(), "N = {n}");
        for wrong in [Sums { half_turn: right.half_turn + 8, ..right }, Sums { quarter_turn: 4, ..right }] {
            assert!(check(&call, wrong, Way::Race).is_err(), "N = {n}");
        }
    }
}

#[test]
fn both_searches_for_turns_give_each_unit_the_same_sums() {
    let control = Control::default();
    let mut found = Sums::default();
    let pinwheel = [(0, 4), (4, 11), (11, 7), (7, 0)];
    let given = pinwheel.iter().fold(Board::new(12).unwrap(), |board, at| board.with_queen(at.0, at.1).unwrap());
    let blocked = Board::new(13).unwrap().with_blocked(1, 3).unwrap().with_blocked(11, 9).unwrap();
    for board in (1..=17).map(|n| Board::new(n).unwrap()).chain([given, blocked]) {
        let [first, second] = [TurnSearch::First, TurnSearch::Second].map(|by| Turns::new(&board, 300, by).unwrap());
        for unit in 0..300 {
            let sums = first.count(unit, &control).unwrap();
            assert_eq!(second.count(unit, &control).unwrap(), sums, "unit {unit} of {board:?}");
            found += sums;
        }
    }
    assert!(found.half_turn > 10_000 && found.quarter_turn > 200, "{found:?}");
}

/// Some of a solution's queens, some blocked squares, and some blocked diagonals.
fn drawn_board(rng: &mut Xoshiro256PlusPlus) -> Board {
    let n = rng.random_range(1..=10);
    let mut board = Board::new(n).unwrap();
    for _ in 0..rng.random_range(0..3) {
        board.add_queen(rng.random_range(0..n), rng.random_range(0..n)).unwrap();
    }
    for _ in 0..rng.random_range(0..2 * n) {
        board.block(rng.random_range(0..n), rng.random_range(0..n)).unwrap();
    }
    let diagonal = [Diagonal::Rising, Diagonal::Falling][rng.random_range(0..2)];
    board.with_blocked_diagonal(diagonal(rng.random_range(0..2 * u64::from(n) - 1))).unwrap()
}

#[test]
fn the_second_opinions_agree_with_the_plain_counter() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut solvable = 0;
    for board in (0..1000).map(|_| drawn_board(&mut rng)) {
        let expected = count_plainly(&board);
        solvable += u32::from(expected > 0);
        assert_eq!(method::plain::count_by_fewest(&board, &Control::default()).unwrap(), expected, "{board:?}");
        let transposed = board.transposed().unwrap();
        let mut squares = (0..board.n().pow(2)).map(|at| (at / board.n(), at % board.n()));
        assert!(squares.all(|(row, column)| transposed.is_blocked(column, row) == board.is_blocked(row, column)));
        assert_eq!(count_plainly(&transposed), expected, "{board:?}");
        // A forecast of any board is a number.
        let times = forecast::Forecast::new(&board).map(|forecast| forecast.by_speed(Some(5)));
        assert!(times.into_iter().flatten().all(|(_, time)| time.is_finite()), "{board:?}");
    }
    assert!(solvable > 150, "{solvable}");
}
