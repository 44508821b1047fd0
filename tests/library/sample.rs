//! Approximate counts and samples. The unit tests force their methods on boards whose solutions are all known.

use std::collections::HashMap;
use std::time::Duration;

use n_queens::sample::{Approximate, Approximation, Uniformity};
use n_queens::{Approximator, Board, CancelToken, Counter, ErrorKind, Progress, Sampler, Solver, Stop, verify};

use crate::{brute, counted, empty, families, published, random_board, solved};

fn estimated(approximator: Approximator, board: &Board) -> Approximation {
    match approximator.approximate(board).unwrap().outcome {
        Approximate::Estimated(estimate) => estimate,
        other => panic!("{other:?}"),
    }
}

fn drawn(sampler: Sampler, board: &Board, count: u64) -> (Vec<Vec<u32>>, Uniformity) {
    let mut samples = sampler.sample(board, count).unwrap();
    let all: Vec<Vec<u32>> = samples.by_ref().map(|solution| solution.unwrap().into()).collect();
    assert_eq!(all.len() as u64, count, "{:?}", samples.stopped());
    all.iter().for_each(|columns| verify(board, columns).unwrap());
    (all, samples.uniformity().unwrap())
}

/// By how many standard deviations the χ² of these samples exceeds its mean, if they are from so many solutions.
fn chi_squared(samples: &[Vec<u32>], solutions: usize) -> f64 {
    let mut seen = HashMap::new();
    samples.iter().for_each(|columns| *seen.entry(columns).or_insert(0.0) += 1.0);
    let each = samples.len() as f64 / solutions as f64;
    let sum = seen.values().map(|times: &f64| times * times / each).sum::<f64>() - samples.len() as f64;
    (sum - (solutions - 1) as f64) / (2.0 * (solutions - 1) as f64).sqrt()
}

#[test]
fn estimates_agree_with_the_published_counts_and_estimates() {
    // The last three are the estimates of Zhang and Ma, Physical Review E 79 (2009), as others quote them.
    let known = [(27, published(27).0 as f64), (30, 3.3731e20), (50, 2.456e44), (100, 2.392e117)];
    for (n, count) in known {
        let estimate = estimated(Approximator::new().precision(0.02).seed(1), &empty(n));
        assert!(estimate.relative_error <= 0.02 && (10f64.powf(estimate.log10) / count - 1.0).abs() < 0.07, "{n}");
    }
}

#[test]
fn a_quick_count_is_exact_and_only_a_refuted_board_gets_0() {
    for seed in 0..300 {
        let board = random_board(seed, 9);
        let outcome = Approximator::new().approximate(&board).unwrap().outcome;
        assert_eq!(outcome, Approximate::Exact(brute::solutions(&board).len() as u128));
    }
    let fine = Approximator::new().precision(0.0002).approximate(&empty(15)).unwrap();
    assert_eq!(fine.outcome, Approximate::Exact(published(15).0));
    let refuted = Approximator::new().approximate(&families::board("corner 80 52 1")).unwrap();
    assert!(refuted.outcome == Approximate::Exact(0) && refuted.reason.is_some());
}

#[test]
fn a_count_that_is_quicker_than_tours_is_exact_for_every_seed_and_on_any_threads() {
    let tight = "first 45 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 28 30 0";
    for board in ["planted 26 8 1", "planted 40 7 1", "keep 800 97 1", tight].map(families::board) {
        let exact = Approximate::Exact(counted(&Counter::new(), &board).total);
        for seed in 0..3 {
            let approximator = Approximator::new().precision(0.05).seed(seed).threads(1 + 2 * seed as usize);
            assert_eq!(approximator.approximate(&board).unwrap().outcome, exact, "{board:?}");
        }
    }
}

#[test]
fn tours_give_up_long_before_their_budget_where_they_reach_no_solution() {
    let report = Approximator::new().seed(1).approximate(&families::board("planted 100 10 1")).unwrap();
    assert_eq!(report.outcome, Approximate::GaveUp(Stop::OutOfBudget));
    // The whole budget is over a million tours.
    assert!(report.samples < 300_000, "{report:?}");
}

#[test]
fn one_seed_gives_one_estimate_and_one_list_of_samples_on_any_number_of_threads() {
    let approximator = Approximator::new().precision(0.05).seed(3);
    let on = |threads| estimated(approximator.clone().threads(threads), &empty(60));
    assert!(on(1) == on(5) && on(1) != estimated(approximator.clone().seed(4), &empty(60)));

    let few = families::board("planted 30 7 1");
    let boards = [(empty(9), 30_000), (few, 50), (empty(15), 20), (empty(25), 100), (empty(300), 30)];
    for (at, (board, count)) in boards.into_iter().enumerate() {
        let on = |seed, threads, count| drawn(Sampler::new().seed(seed).threads(threads), &board, count);
        let (samples, uniformity) = on(1, 1, count);
        assert_eq!(uniformity, if at < 2 { Uniformity::Exact } else { Uniformity::Near }, "{at}");
        assert!(on(1, 5, count - 3).0 == samples[..count as usize - 3] && on(2, 2, count).0 != samples, "{at}");
    }
}

#[test]
fn samples_pass_a_chi_squared_test_that_the_answers_of_solve_fail() {
    let (samples, _) = drawn(Sampler::new().seed(1), &empty(10), 20_000);
    assert!(chi_squared(&samples, 724).abs() < 4.0);
    let pairs: Vec<_> = drawn(Sampler::new().seed(1), &empty(7), 40_000).0.chunks(2).map(<[_]>::concat).collect();
    assert!(chi_squared(&pairs, 40 * 40).abs() < 4.0);
    let answers: Vec<_> = (0..20_000).map(|seed| solved(&Solver::new().seed(seed), &empty(10))).collect();
    assert!(chi_squared(&answers, 724) > 20.0);

    for seed in 0..400 {
        let board = random_board(seed, 9);
        match brute::solutions(&board).len() {
            0 => {
                let mut samples = Sampler::new().sample(&board, 1).unwrap();
                assert!(samples.next().is_none() && samples.reason().is_some() && samples.stopped().is_none());
            }
            all @ 20.. => assert!(chi_squared(&drawn(Sampler::new().seed(seed), &board, 5000).0, all).abs() < 5.0),
            _ => assert_eq!(drawn(Sampler::new(), &board, 3).1, Uniformity::Exact),
        }
    }
}

#[test]
fn swaps_and_tours_agree_on_how_many_queens_stand_in_the_corners() {
    for (n, samples) in [(60, 2000), (130, 500)] {
        // A row with nine blocked squares leaves the board to tours.
        let mut blocked = empty(n);
        blocked.block_squares((n / 2 - 4..n / 2 + 5).map(|column| (n / 2, column))).unwrap();
        let share = |board: &Board| {
            let is_near_edge = |line: u32| !(n / 5..n - n / 5).contains(&line);
            let (samples, _) = drawn(Sampler::new().seed(2), board, samples);
            let queens = samples.iter().flat_map(|columns| (0..).zip(columns));
            let in_corners = queens.filter(|&(row, &column)| is_near_edge(row) && is_near_edge(column)).count();
            in_corners as f64 / (samples.len() as f64 * f64::from(n))
        };
        let (by_swaps, by_tours) = (share(&empty(n)), share(&blocked));
        assert!((by_swaps - by_tours).abs() < 0.004 && (by_swaps - 0.129).abs() < 0.004, "{by_swaps} {by_tours}");
    }
}

#[test]
fn both_solutions_of_a_knot_are_drawn_as_often() {
    let board = families::board("knot 40 4 1");
    let row = board.blocked().next().unwrap().row as usize;
    let (samples, _) = drawn(Sampler::new().seed(1), &board, 100);
    let like_the_first = samples.iter().filter(|columns| columns[row] == samples[0][row]).count();
    assert!((30..=70).contains(&like_the_first), "{like_the_first}");
}

#[test]
fn an_estimate_that_is_stopped_has_a_wider_range_or_none() {
    let token = CancelToken::new();
    let progress = Progress::new();
    let approximator = Approximator::new().precision(1e-5).cancel(token.clone()).progress(progress.clone());
    let report = approximator.approximate_with(&empty(60), |_| token.cancel()).unwrap();
    let Approximate::Estimated(estimate) = report.outcome else { panic!("{report:?}") };
    assert!(report.stopped == Some(Stop::Cancelled) && estimate.relative_error > 1e-3);
    assert!(progress.fraction().unwrap() < 0.01);

    // Tours hardly ever reach a solution of this board, and its count is out of reach.
    let hopeless = families::board("band 120 22 1");
    let moment = Duration::from_millis(300);
    let report = Approximator::new().timeout(moment).approximate(&hopeless).unwrap();
    assert_eq!(report.outcome, Approximate::GaveUp(Stop::TimedOut));
    let mut samples = Sampler::new().timeout(moment).sample(&hopeless, 1).unwrap();
    assert!(samples.next().is_none() && samples.stopped() == Some(Stop::TimedOut) && samples.reason().is_none());
}

#[test]
fn sizes_and_precisions_past_the_limits_are_refused() {
    for precision in [0.0, 1.0, -0.1, f64::NAN] {
        assert_eq!(
            Approximator::new().precision(precision).approximate(&empty(8)).unwrap_err().kind(),
            ErrorKind::Argument
        );
    }
    assert_eq!(Approximator::new().approximate(&empty(20_001)).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(Sampler::new().sample(&empty(10_000_001), 1).unwrap_err().kind(), ErrorKind::Argument);
}
