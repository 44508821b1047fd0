//! Each call here would run for hours if it missed its token or its deadline.

use std::thread;
use std::time::{Duration, Instant};

use n_queens::{
    Board, CancelToken, CountOutcome, Counter, Limits, Lister, Method, Order, Outcome, Progress, Solver, Stop, Strategy,
};

use crate::{Sampled, empty};

const MOMENT: Duration = Duration::from_millis(60);

fn cancelled_soon() -> CancelToken {
    let token = CancelToken::new();
    let copy = token.clone();
    thread::spawn(move || {
        thread::sleep(MOMENT);
        copy.cancel();
    });
    token
}

/// A board on the way to the first solution of 120 rows, on which fractions of queens only just fit. No search decides
/// it.
fn hopeless() -> Board {
    crate::families::board(
        "first 120 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 28 30 11 13 34 36 38 40 15 17 44 16 47 19 50 52 20 55 57 59 22 62 23 65 27 0",
    )
}

#[test]
fn a_search_that_is_stopped_gives_up_and_never_says_no_solution() {
    for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Construct) {
        for threads in [1, 3] {
            let (solver, board) = (Solver::new().strategy(strategy).threads(threads), hopeless());
            assert_eq!(
                solver.clone().timeout(MOMENT).solve(&board).unwrap().outcome,
                Outcome::GaveUp(Stop::TimedOut),
                "{strategy}"
            );
            assert_eq!(
                solver.cancel(cancelled_soon()).solve(&board).unwrap().outcome,
                Outcome::GaveUp(Stop::Cancelled),
                "{strategy}"
            );
        }
    }
}

#[test]
fn cancelling_never_falls_back_and_a_past_deadline_gives_up() {
    let token = CancelToken::new();
    token.cancel();
    let mut overdue = Limits::default();
    overdue.deadline = Some(Instant::now());
    for &strategy in Strategy::ALL {
        let solver = Solver::new().strategy(strategy);
        let report = solver.clone().cancel(token.clone()).solve(&empty(1000)).unwrap();
        assert_eq!((report.outcome, report.fallback), (Outcome::GaveUp(Stop::Cancelled), false));
        assert_eq!(
            solver.limits(overdue.clone()).solve(&empty(1000)).unwrap().outcome,
            Outcome::GaveUp(Stop::TimedOut)
        );
    }
}

#[test]
fn the_race_leaves_the_callers_token_alone() {
    let token = CancelToken::new();
    let solver = Solver::new().strategy(Strategy::Dfs).threads(3).cancel(token.clone());
    assert!(matches!(solver.solve(&empty(20)).unwrap().outcome, Outcome::Solved(_)));
    assert!(!token.is_cancelled());
}

#[test]
fn a_stopped_count_has_no_total() {
    for (n, method) in [22, 27, 32]
        .into_iter()
        .flat_map(|n| [Method::Join, Method::Backtrack, Method::Colours].map(|method| (n, method)))
    {
        let counter = Counter::new().method(method).fundamental(true);
        assert_eq!(
            counter.clone().timeout(MOMENT).count(&empty(n)).unwrap().outcome,
            CountOutcome::GaveUp(Stop::TimedOut)
        );
        assert_eq!(
            counter.cancel(cancelled_soon()).count(&empty(n)).unwrap().outcome,
            CountOutcome::GaveUp(Stop::Cancelled)
        );
    }
    assert_eq!(
        Counter::new().timeout(MOMENT).count(&hopeless()).unwrap().outcome,
        CountOutcome::GaveUp(Stop::TimedOut)
    );
    assert_eq!(
        Counter::new().cancel(cancelled_soon()).estimate(&empty(28)).unwrap().sampled().unwrap_err(),
        Stop::Cancelled
    );
}

#[test]
fn a_stopped_list_says_so() {
    for board in [empty(24), empty(32), empty(200), hopeless()] {
        let mut solutions = Lister::new().cancel(cancelled_soon()).list(&board).unwrap();
        solutions.by_ref().for_each(drop);
        assert_eq!(solutions.stopped(), Some(Stop::Cancelled));
    }
    for board in [empty(32), empty(20_000), hopeless()] {
        let mut solutions = Lister::new().order(Order::Any).cancel(cancelled_soon()).list(&board).unwrap();
        solutions.by_ref().for_each(drop);
        assert_eq!((solutions.stopped(), solutions.reason()), (Some(Stop::Cancelled), None));
        let outcome = Counter::new().limit(1 << 100).timeout(MOMENT).count(&board).unwrap().outcome;
        assert_eq!(outcome, CountOutcome::GaveUp(Stop::TimedOut));
    }
    let mut finished = Lister::new().list(&empty(6)).unwrap();
    assert_eq!((finished.by_ref().count(), finished.stopped()), (4, None));
}

#[test]
fn progress_ends_at_the_whole() {
    let progress = Progress::new();
    assert_eq!(progress.fraction(), None);
    crate::counted(&Counter::new().progress(progress.clone()), &empty(13));
    assert_eq!(progress.fraction(), Some(1.0));
}

#[test]
fn no_threads_is_an_error() {
    assert!(Solver::new().threads(0).solve(&empty(8)).is_err());
    assert!(Counter::new().threads(4097).count(&empty(8)).is_err());
}
