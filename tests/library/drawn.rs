//! Boards on which a plain search would run for hours. The timeout only turns that into a failure.

use std::collections::HashSet;
use std::time::Duration;

use n_queens::{
    Board, CountOutcome, Counter, Diagonal, Line, Lister, Method, Order, Outcome, Reason, Shard, Solver, Strategy,
    Weighting,
};

use crate::families::board;
use crate::{Sampled, brute, counted, empty, merge, published, solved};

const HOURS: Duration = Duration::from_secs(120);

fn reason(board: &Board, threads: usize) -> Reason {
    let report = Solver::new().seed(1).threads(threads).timeout(HOURS).solve(board).unwrap();
    assert_eq!(report.outcome, Outcome::NoSolution);
    report.reason.unwrap()
}

/// The argument in its plainest form: the lightest square of each row, against the total.
fn contradicts(board: &Board, weighting: &Weighting) -> bool {
    let (n, weights) = (board.n(), std::collections::HashMap::<Line, i32>::from_iter(weighting.weights()));
    let weight = |line| i64::from(weights.get(&line).copied().unwrap_or(0));
    let square = |row: u32, column: u32| {
        let diagonals = [Diagonal::Rising((row + column).into()), Diagonal::Falling((row + n - 1 - column).into())];
        diagonals.map(Line::Diagonal).into_iter().chain([Line::Row(row), Line::Column(column)]).map(weight).sum::<i64>()
    };
    let lightest =
        |row| (0..n).filter(|&column| !board.is_blocked(row, column)).map(|column| square(row, column)).min();
    weights.iter().all(|(line, &weight)| weight >= 0 || !matches!(line, Line::Diagonal(_)))
        && (0..n).map(|row| lightest(row).unwrap()).sum::<i64>() > weights.keys().copied().map(weight).sum::<i64>()
}

#[test]
fn boards_that_not_even_fractions_fit_are_refuted_by_weights() {
    let names = "corner 40 52 1, corner 160 48 1, centre 120 52 1, strip 96 40 1, band 60 33 1, band 240 25 1, \
                 dark 100 1, hall 30 14 1 1, hall 400 200 1 1, halld 120 16 1 1";
    for (name, threads) in names.split(", ").zip([1, 3].into_iter().cycle()) {
        let board = board(name);
        assert!(matches!(reason(&board, threads), Reason::Weights(weights) if contradicts(&board, &weights)), "{name}");
    }
    let says = |name, words| assert!(reason(&board(name), 1).to_string().starts_with(words), "{name}");
    says("hall 30 14 1 1", "these 14 rows have open squares in only 13 columns: rows ");
    says("hall 20000 14 1 1", "these 14 rows have open squares in only 13 columns");
    says("halld 30 16 1 1", "these 16 rows have open squares in only 15 falling diagonals: rows 7, 8, ");
}

#[test]
fn tight_boards_with_a_solution_are_solved() {
    for name in ["planted 200 16 1", "planted 500 10 2", "corner 60 45 1", "corner 300 45 1", "band 120 18 1"] {
        let board = board(name);
        for (strategy, threads) in [(Strategy::Race, 1), (Strategy::Race, 3), (Strategy::Belief, 1)] {
            let solver = Solver::new().strategy(strategy).seed(1).threads(threads).timeout(HOURS);
            let columns = solved(&solver, &board);
            assert!(brute::solves(&board, &columns) && (threads > 1 || solved(&solver, &board) == columns), "{name}");
        }
    }
}

#[test]
fn a_hard_spot_of_a_large_board_is_settled_first() {
    let transposed = |board: Board| {
        let mut turned = empty(board.n());
        turned.block_squares(board.blocked().map(|square| (square.column, square.row))).unwrap();
        turned
    };
    for name in ["knot 3000 6 1", "knot 70000 4 1", "knot 2000 60 1", "knots 8000 10 7 1"] {
        for (board, strategy) in [(board(name), Strategy::Race), (transposed(board(name)), Strategy::Restarts)] {
            let solver = Solver::new().strategy(strategy).seed(1).timeout(HOURS);
            assert!(brute::solves(&board, &solved(&solver, &board)), "{name}");
        }
    }
    for name in ["knot 20000 3 1", "knots 20000 25 3 1", "knots 400 25 3 1"] {
        assert!(
            [board(name), transposed(board(name))].iter().all(|board| !matches!(reason(board, 1), Reason::Clash(_)))
        );
    }
}

#[test]
fn a_board_without_a_solution_counts_0_and_lists_nothing() {
    for name in ["band 60 33 1", "hall 30 14 1 1", "knot 3000 3 1"] {
        let (board, folder, counter) = (board(name), tempfile::tempdir().unwrap(), Counter::new().timeout(HOURS));
        assert_eq!(counted(&counter.clone().fundamental(true), &board).fundamental, Some(0), "{name}");
        assert_eq!(counter.estimate(&board).unwrap().sampled().unwrap().total_high, 0.0);
        let journals = [1, 2].map(|half| {
            let path = folder.path().join(half.to_string());
            let report = counter.clone().shard(Shard::new(half, 2).unwrap()).checkpoint(&path).count(&board).unwrap();
            assert!(report.outcome == CountOutcome::Subtotal(0) && report.reason.is_some());
            path
        });
        assert_eq!(merge(journals).unwrap().count.unwrap().total, 0);
        for &order in Order::ALL {
            let mut solutions = Lister::new().order(order).timeout(HOURS).list(&board).unwrap();
            assert!(solutions.next().is_none() && solutions.reason().is_some(), "{name}");
        }
    }
}

#[test]
fn any_order_starts_at_once_on_any_board_and_never_repeats() {
    for (name, threads) in [("keep 50 10 1", 1), ("keep 1000 0 1", 3), ("planted 200 16 1", 2), ("keep 20000 1 1", 2)] {
        let (board, lister) = (board(name), Lister::new().order(Order::Any).threads(threads).timeout(HOURS));
        let listed: HashSet<Vec<u32>> = lister.list(&board).unwrap().take(200).map(|one| one.unwrap().into()).collect();
        assert_eq!(listed.len(), 200, "{name}");
        let outcome = Counter::new().limit(2).threads(threads).timeout(HOURS).count(&board).unwrap().outcome;
        assert_eq!(outcome, CountOutcome::AtLeast(2));
    }
}

#[test]
fn any_order_is_complete() {
    for (name, threads) in [("keep 100 80 1", 1), ("planted 30 8 1", 3), ("planted 90 3 1", 2), ("keep 300 92 1", 2)] {
        let (board, lister) = (board(name), Lister::new().threads(threads));
        let list = |order| lister.clone().order(order).list(&board).unwrap().map(|solution| solution.unwrap().into());
        let mut any: Vec<Vec<u32>> = list(Order::Any).collect();
        any.sort_unstable();
        assert!(!any.is_empty() && list(Order::Lexicographic).eq(any), "{name}");
    }
}

#[test]
fn a_limit_gives_the_smaller_of_itself_and_the_count() {
    for (n, method) in [1, 3, 8, 11].into_iter().flat_map(|n| Method::ALL.iter().map(move |&method| (n, method))) {
        let (total, classes) = published(n);
        for (fundamental, count) in [(false, total), (true, classes)] {
            for limit in [0, 1, count / 2, count, count + 1, 1 << 100] {
                let counter = Counter::new().method(method).fundamental(fundamental).limit(limit);
                match counter.count(&empty(n)).unwrap().outcome {
                    CountOutcome::AtLeast(reached) => assert!(reached == limit && limit <= count),
                    CountOutcome::Counted(whole) => {
                        assert!(
                            limit > count
                                && (whole.total, whole.fundamental) == (total, fundamental.then_some(classes))
                        );
                    }
                    other => panic!("{other:?}"),
                }
            }
        }
    }
    let far = Counter::new().limit(1 << 24).timeout(HOURS);
    assert_eq!(far.count(&empty(24)).unwrap().outcome, CountOutcome::AtLeast(1 << 24));
    assert!(far.clone().double_check(true).count(&empty(8)).is_err() && far.estimate(&empty(8)).is_err());
}
