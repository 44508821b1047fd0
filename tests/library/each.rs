//! Many boards in one call, and the work that a search reports.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use n_queens::support::count_plainly;
use n_queens::{Board, CancelToken, CountOutcome, Counter, Effort, ErrorKind, Outcome, Solver, Stop, Strategy};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Small boards, and wide ones with few free rows.
fn boards(count: usize) -> Vec<Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(17);
    let board = |at: usize| {
        let n = if at % 10 == 9 { rng.random_range(60..68) } else { rng.random_range(1..10) };
        let mut board = Board::new(n).unwrap();
        let given = if n < 10 { rng.random_range(0..3) } else { n - rng.random_range(0..13) };
        match n_queens::support::construct(n).filter(|_| !at.is_multiple_of(4)) {
            Some(columns) => board.add_queens((0..given).zip(columns)).unwrap(),
            None => board.add_queens((0..given).map(|_| (rng.random_range(0..n), rng.random_range(0..n)))).unwrap(),
        }
        board
            .block_squares((0..rng.random_range(0..n)).map(|_| (rng.random_range(0..n), rng.random_range(0..n))))
            .unwrap();
        board
    };
    (0..count).map(board).collect()
}

#[test]
fn results_keep_their_order_and_agree_with_the_plain_counter() {
    let boards = boards(1500);
    let totals: Vec<u128> = boards.iter().map(count_plainly).collect();
    assert!([0, 1, 2].iter().all(|total| totals.contains(total)));
    for threads in [1, 2, 40] {
        let solved = Solver::new().threads(threads).solve_each(boards.clone()).unwrap();
        assert!(
            solved
                .map(|report| report.unwrap().outcome == Outcome::NoSolution)
                .eq(totals.iter().map(|&total| total == 0))
        );
        for limit in [None, Some(2)] {
            let counter = limit.into_iter().fold(Counter::new().threads(threads), Counter::limit);
            let counted = counter.count_each(boards.clone()).unwrap().map(|report| match report.unwrap().outcome {
                CountOutcome::Counted(count) => count.total,
                CountOutcome::AtLeast(limit) => limit,
                other => panic!("{other:?}"),
            });
            assert!(counted.eq(totals.iter().map(|&total| total.min(limit.unwrap_or(total)))));
        }
    }
}

#[test]
fn each_board_has_a_seed_of_its_own_that_repeats_it_alone() {
    let boards = (4..200).chain([30; 100]).map(|n| Board::new(n).unwrap());
    let reports = |seed| Vec::from_iter(Solver::new().seed(seed).threads(3).solve_each(boards.clone()).unwrap());
    let [first, second] = [5, 6].map(|seed| Vec::from_iter(reports(seed).into_iter().map(Result::unwrap)));
    for (board, report) in boards.clone().zip(&first) {
        let single = Solver::new().seed(report.seed).threads(1).solve(&board).unwrap();
        assert_eq!((&single.outcome, &single.stats), (&report.outcome, &report.stats));
    }
    assert_eq!(first[0].seed, 5);
    let of_30 = first[196..].iter().chain(&second[196..]).map(|report| report.solution().unwrap().columns());
    assert_eq!(std::collections::HashSet::<&[u32]>::from_iter(of_30).len(), 200);
}

#[test]
fn a_bad_board_and_a_timeout_hold_for_that_board_alone() {
    let boards = [8, 0, 300, 9].map(Board::new);
    let solver = Solver::new().strategy(Strategy::Dfs).timeout(Duration::from_secs(1));
    for threads in [1, 2] {
        let reports = solver.clone().threads(threads).solve_each([8, 0, 300, 9].map(Board::new)).unwrap();
        let outcomes: Vec<_> =
            reports.map(|report| report.map(|report| report.outcome).map_err(|error| error.kind())).collect();
        assert!(matches!(
            outcomes[..],
            [
                Ok(Outcome::Solved(_)),
                Err(ErrorKind::Argument),
                Ok(Outcome::GaveUp(Stop::TimedOut)),
                Ok(Outcome::Solved(_))
            ]
        ));
    }
    assert!(Counter::new().checkpoint("journal").count_each(boards).is_err());
}

#[test]
fn an_endless_stream_is_read_only_so_far_ahead() {
    let drawn = AtomicUsize::new(0);
    let boards = std::iter::repeat_with(|| Board::new(8)).inspect(|_| _ = drawn.fetch_add(1, SeqCst));
    assert_eq!(Solver::new().threads(3).solve_each(boards).unwrap().take(10_000).flatten().count(), 10_000);
    assert!(drawn.into_inner() <= 10_000 + 3 * 1024);
}

#[test]
fn dropping_or_cancelling_ends_boards_that_would_take_for_ever() {
    let (token, boards) = (CancelToken::new(), || [8, 300, 300, 300].map(Board::new));
    let solver = Solver::new().strategy(Strategy::Dfs).threads(2).cancel(token.clone());
    for _ in 0..200 {
        assert!(solver.solve_each(boards()).unwrap().next().unwrap().is_ok());
    }
    let mut reports = solver.solve_each(boards()).unwrap();
    assert!(reports.next().is_some() && !reports.wait(Duration::from_millis(5)));
    token.cancel();
    assert_eq!(
        reports.filter(|report| report.as_ref().unwrap().outcome == Outcome::GaveUp(Stop::Cancelled)).count(),
        3
    );
}

#[test]
fn large_results_wait_for_a_slow_reader_without_a_deadlock() {
    let sizes = (0..40).map(|at| if at % 3 == 0 { 8 } else { 1_500_000 });
    let reports =
        Solver::new().strategy(Strategy::Construct).threads(2).solve_each(sizes.clone().map(Board::new)).unwrap();
    let rows = reports.map(|report| match report.unwrap().outcome {
        Outcome::Solved(solution) => solution.n(),
        other => panic!("{other:?}"),
    });
    assert!(rows.eq(sizes));
}

#[test]
fn the_work_repeats_with_the_seed_and_adds_up() {
    use Strategy::{Belief, Dfs, Domain, Genetic, Local, Race, Restarts};
    let board = Board::new(20).unwrap().with_queen(0, 0).unwrap().with_blocked(5, 9).unwrap();
    for strategy in [Race, Restarts, Belief, Local, Domain, Dfs, Genetic] {
        let stats = |seed| Solver::new().strategy(strategy).seed(seed).threads(1).solve(&board).unwrap().stats;
        let (stats, mut sum) = ([1, 1, 2, 3, 4].map(stats), Effort::default());
        stats[0].racers.values().for_each(|&effort| sum += effort);
        assert!(stats[0] == stats[1] && stats[0].total == sum && sum.nodes > 0, "{strategy}: {stats:?}");
        assert!(strategy == Race || stats[0].racers.contains_key(strategy.name()), "{strategy}: {stats:?}");
        if matches!(strategy, Domain | Dfs) {
            assert_eq!((sum.restarts, &stats[0]), (0, &stats[4]));
        }
    }
}

/// Textbook backtracking finds its first solution of eight rows with its 113th queen.
#[test]
fn the_work_of_backtracking_is_the_known_one() {
    let effort = |board: Board, threads| {
        Solver::new().strategy(Strategy::Dfs).threads(threads).solve(&board).unwrap().stats.total
    };
    let first = effort(Board::new(8).unwrap(), 1);
    assert_eq!((first.nodes, first.backtracks), (113, 105));
    let last_row_blocked =
        || Board::with_squares(12, vec![], (0..12).map(|column| (11, column).into()).collect()).unwrap();
    let whole = effort(last_row_blocked(), 1);
    assert!(whole.nodes > 100_000 && whole.nodes == whole.backtracks, "{whole:?}");
    assert_eq!(effort(last_row_blocked(), 4).nodes, whole.nodes);
}
