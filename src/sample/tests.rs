//! The methods for large boards, forced on small ones whose solutions are all known.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::method::SamplingMethod;
use super::method::rejection::TourRejection;
use super::method::swaps::Swaps;
use super::moments::Moments;
use super::pilot::Pilot;
use super::tours::plan::{Plan, Tuning};
use super::tours::tour::TourRunner;
use super::{Approximate, Approximator, Sampler};
use crate::count::count_plainly;
use crate::runtime::control::{Control, Stop};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;
use crate::{Board, CountOutcome, Counter, Diagonal, Lister, Outcome, Solver, verify};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn blocking(n: u32, mut is_blocked: impl FnMut(u32, u32) -> bool) -> Board {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    let mut board = Board::new(n).unwrap();
    board.block_squares(squares.filter(|&(row, column)| is_blocked(row, column))).unwrap();
    board
}

fn empty(n: u32) -> Board {
    Board::new(n).unwrap()
}

/// The `side` rows from 3 are open only in as many columns from 2.
fn knot(n: u32, side: u32) -> Board {
    blocking(n, |row, column| (3..3 + side).contains(&row) && !(2..2 + side).contains(&column))
}

fn corner(n: u32, side: u32) -> Board {
    blocking(n, |row, column| row.max(column) < side)
}

/// It has some of every kind of constraint, and its given queens do not clash.
fn mixed(n: u32, seed: u64) -> Board {
    let mut rng = rng(seed);
    let board = blocking(n, |_, _| rng.random_ratio(1, 10));
    let board = board.with_blocked_diagonal(Diagonal::Falling(rng.random_range(0..2 * n - 1).into())).unwrap();
    let board = board.with_blocked_diagonal(Diagonal::Rising(rng.random_range(0..2 * n - 1).into())).unwrap();
    let given = board.clone().with_queen(rng.random_range(0..n), rng.random_range(0..n)).unwrap();
    if given.clash().is_none() { given } else { board }
}

fn puzzle(board: &Board) -> Arc<Puzzle> {
    Puzzle::new(board, Backend::best())
}

fn all(board: &Board) -> Vec<Vec<u32>> {
    Lister::new().list(board).unwrap().map(|solution| solution.unwrap().into()).collect()
}

fn with_last_rows(mut tuning: Tuning, last_rows: usize) -> Tuning {
    tuning.last_rows = last_rows;
    tuning
}

/// By how many standard deviations the χ² of so many samples for each of `solutions` exceeds its mean.
fn chi_squared(board: &Board, method: SamplingMethod, solutions: &[Vec<u32>], each: usize) -> f64 {
    let mut samples = Sampler::new().seed(5).threads(2).sample(board, (each * solutions.len()) as u64).unwrap();
    samples.method = Some(method);
    let mut seen: HashMap<&[u32], f64> = solutions.iter().map(|columns| (&columns[..], 0.0)).collect();
    samples.by_ref().for_each(|solution| *seen.get_mut(solution.unwrap().columns()).unwrap() += 1.0);
    assert_eq!(samples.stopped(), None);
    let sum: f64 = seen.values().map(|times| (times - each as f64).powi(2) / each as f64).sum();
    let freedom = solutions.len() as f64 - 1.0;
    (sum - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn the_last_rows_are_counted_exactly_by_every_kernel() {
    let control = Control::default();
    for (backend, seed) in Backend::all().into_iter().flat_map(|backend| (0..60).map(move |seed| (backend, seed))) {
        let board = mixed(2 + seed as u32 % 11, seed);
        let plan = Plan::new(&Puzzle::new(&board, backend), with_last_rows(Tuning::THOROUGH, 16), &control).unwrap();
        let tour = TourRunner::new(&plan).tour(&plan, f64::INFINITY, &mut rng(0), &control).unwrap();
        assert_eq!((tour.estimate * plan.unit.exp()).round(), count_plainly(&board) as f64, "{board:?}");
    }
}

#[test]
fn tours_have_the_count_as_their_mean_even_from_a_plan_that_has_learned_nothing() {
    let control = Control::default();
    let backends = Backend::all();
    let mut solvable = 0;
    for seed in 0..24 {
        let board = if seed % 4 == 0 { empty(7 + seed as u32 / 4) } else { mixed(8 + seed as u32 % 5, seed) };
        let tuning =
            with_last_rows([Tuning::quick(12), Tuning::THOROUGH][seed as usize / 2 % 2], 1 + seed as usize % 5);
        let backend = backends[seed as usize % backends.len()];
        let plan = Plan::new(&Puzzle::new(&board, backend), tuning, &control).unwrap();
        let tours = Moments::of_tours(20_000, &mut TourRunner::new(&plan), &plan, rng(seed), &control).unwrap();
        let count = count_plainly(&board) as f64;
        if count > 0.0 {
            let ratio = tours.mean() * plan.unit.exp() / count;
            assert!(tours.error() < 0.1 && (ratio - 1.0).abs() < 4.0 * tours.error(), "{ratio} on {board:?}");
            solvable += 1;
        } else {
            assert_eq!(tours.hits, 0);
        }
    }
    assert!(solvable >= 18, "{solvable}");
}

/// How many of so many seeds give a range that holds the count, and the mean of their estimates over the count.
fn coverage(board: &Board, count: f64, precision: f64, seeds: u64) -> (u64, f64) {
    let mut held = 0;
    let mut mean = 0.0;
    for seed in 0..seeds {
        let mut approximator = Approximator::new().precision(precision).seed(seed);
        approximator.may_count = false;
        let report = approximator.approximate(board).unwrap();
        let Approximate::Estimated(estimate) = report.outcome else { panic!("{report:?}") };
        assert!(estimate.relative_error <= precision && report.stopped.is_none());
        held += u64::from((estimate.log10_low..=estimate.log10_high).contains(&count.log10()));
        mean += 10f64.powf(estimate.log10) / count / seeds as f64;
    }
    (held, mean)
}

fn counted(board: &Board) -> f64 {
    let CountOutcome::Counted(count) = Counter::new().count(board).unwrap().outcome else { panic!() };
    count.total as f64
}

fn published(n: usize) -> f64 {
    include_str!("../../tests/counts.tsv").lines().nth(n).unwrap().split('\t').nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_range_holds_the_count_nine_times_in_ten() {
    let [knotted, cornered] = [knot(20, 5), corner(18, 7)];
    for (board, count) in [(&empty(29), published(29)), (&knotted, counted(&knotted)), (&cornered, counted(&cornered))]
    {
        let (held, _) = coverage(board, count, 0.1, 50);
        assert!(held >= 45, "{held} of 50 on {board:?}");
    }
}

#[test]
#[ignore = "takes a quarter of an hour on two cores"]
fn the_range_holds_the_count_for_200_seeds_on_boards_of_every_kind() {
    let mut first = empty(25);
    first.add_queens((0..).zip([0, 2, 4, 1, 3, 8, 10])).unwrap();
    let mut sparse = rng(1);
    let constrained = [
        ("loose", mixed(18, 1)),
        ("knot", knot(19, 4)),
        ("wide knot", knot(22, 7)),
        ("corner", corner(18, 7)),
        ("tight corner", corner(19, 8)),
        ("first rows", first),
        ("sparse", blocking(21, |_, _| sparse.random_ratio(6, 10))),
    ];
    let constrained = constrained.map(|(name, board)| (name, counted(&board), board));
    let boards = [16, 20, 24, 27, 29].map(|n| ("empty", published(n), empty(n as u32))).into_iter().chain(constrained);
    for (name, count, board) in boards {
        // Tours so seldom reach one of the sparse board's solutions that 1% would take an hour.
        for &precision in if name == "sparse" { &[0.05][..] } else { &[0.05, 0.01] } {
            let (held, mean) = coverage(&board, count, precision, 200);
            println!("{name}, N = {}, {count:e} solutions, {precision}: {held} of 200, mean {mean:.4}", board.n());
            assert!(held >= 180 && (mean - 1.0).abs() < 4.0 * precision / 200f64.sqrt());
        }
    }
}

fn rejection(board: &Board, tuning: Tuning) -> TourRejection {
    let workers = Workers::new(Some(1)).unwrap();
    let mut pilot = Pilot::new(&puzzle(board), tuning, &workers, &Control::default()).unwrap();
    for round in 0..30 {
        if !TourRejection::can_start(&pilot.latest) {
            pilot.round(1, round, &workers, &Control::default()).unwrap();
        }
    }
    TourRejection::new(pilot)
}

#[test]
fn tours_pass_a_chi_squared_test() {
    for (at, board) in [empty(9), empty(10), mixed(12, 3), corner(11, 4)].into_iter().enumerate() {
        let solutions = all(&board);
        assert!(solutions.len() > 20, "{at}");
        let tours = rejection(&board, with_last_rows([Tuning::quick(12), Tuning::THOROUGH][at % 2], 4));
        let excess =
            chi_squared(&board, SamplingMethod::Tours(Box::new(tours)), &solutions, (5000 / solutions.len()).max(5));
        assert!(excess.abs() < 4.0, "{excess} on board {at}");
    }
    // The solutions of a knot fall into clusters, one for each way to fill it.
    let board = knot(16, 4);
    let tours = SamplingMethod::Tours(Box::new(rejection(&board, Tuning::quick(16))));
    assert!(chi_squared(&board, tours, &all(&board), 5).abs() < 4.0);
}

#[test]
fn tours_that_reach_past_their_ceiling_end_the_samples() {
    let mut tours = rejection(&empty(20), Tuning::quick(20));
    tours.ceiling /= 20.0;
    let mut samples = Sampler::new().sample(&empty(20), 1 << 40).unwrap();
    samples.method = Some(SamplingMethod::Tours(Box::new(tours)));
    assert!(samples.by_ref().count() < 1000);
    assert_eq!(samples.stopped(), Some(Stop::OutOfBudget));
}

fn solved(board: &Board) -> Vec<u32> {
    let Outcome::Solved(solution) = Solver::new().seed(1).threads(1).solve(board).unwrap().outcome else { panic!() };
    solution.into()
}

#[test]
fn swaps_pass_a_chi_squared_test_on_the_solutions_that_they_can_reach() {
    // Swaps reach little on a small board. So this takes the first one with 16 free rows on which they reach enough.
    let whole = solved(&empty(70));
    let reach = |board: &Board| {
        let free: Vec<usize> = (0..70).filter(|&row| !board.is_given(row as u32, whole[row])).collect();
        let mut reached = vec![whole.clone()];
        let mut seen = HashSet::from([whole.clone()]);
        for at in 0..60 {
            let Some(from) = reached.get(at).cloned() else { break };
            for (&a, &b) in free.iter().flat_map(|a| free.iter().map(move |b| (a, b))) {
                let mut next = from.clone();
                next.swap(a, b);
                if a < b && verify(board, &next).is_ok() && seen.insert(next.clone()) {
                    reached.push(next);
                }
            }
        }
        reached
    };
    let boards = (0..).map(|seed| {
        let mut rng = rng(seed);
        let mut board = blocking(70, |row, column| whole[row as usize] != column && rng.random_ratio(1, 20));
        let given = rand::seq::index::sample(&mut rng, 70, 70 - 16);
        board.add_queens(given.iter().map(|row| (row as u32, whole[row]))).unwrap();
        (reach(&board), board)
    });
    let (solutions, board) = boards.take(1000).find(|(reached, _)| (20..60).contains(&reached.len())).unwrap();
    let mut swaps = Swaps::new(&puzzle(&board), Buffer::Heap(whole.clone()), &Control::default()).unwrap();
    swaps.steps = 50_000;
    let excess = chi_squared(&board, SamplingMethod::Swaps(swaps), &solutions, 40);
    assert!(excess.abs() < 4.0, "{excess} on {} solutions", solutions.len());
}

#[test]
fn swaps_refuse_a_board_on_which_they_are_rare_or_some_queens_cannot_move() {
    for (board, mixes) in [(empty(200), true), (knot(200, 4), false), (empty(36), false)] {
        let mut swaps = Swaps::new(&puzzle(&board), Buffer::Heap(solved(&board)), &Control::default()).unwrap();
        assert_eq!(swaps.burn_in(&mut rng(1), &Control::default()).unwrap(), mixes);
    }
}

#[test]
fn swaps_forget_their_start_on_the_smallest_board_that_they_take() {
    let (board, control) = (empty(56), Control::default());
    let mut swaps = Swaps::new(&puzzle(&board), Buffer::Heap(solved(&board)), &control).unwrap();
    assert!(swaps.burn_in(&mut rng(1), &control).unwrap());
    // In uniform samples, each queen is as often on the left as on the right. Near one start, she would not be.
    let mut on_the_left = [0.0; 56];
    for seed in 0..4000 {
        let columns = swaps.draw(&mut rng(seed), &control).unwrap();
        on_the_left.iter_mut().zip(columns.iter()).for_each(|(sum, &column)| *sum += f64::from(column < 28));
    }
    let chi_squared: f64 = on_the_left.iter().map(|sum| (sum - 2000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 56.0 + 4.0 * 112f64.sqrt(), "{chi_squared}");
}

#[test]
fn the_first_tours_of_a_pilot_stay_short_where_the_plan_is_far_off() {
    let (workers, control) = (Workers::new(Some(1)).unwrap(), Control::default());
    let board = puzzle(&mixed(60, 1));
    let mut pilot = Pilot::new(&board, Tuning::THOROUGH, &workers, &control).unwrap();
    // Every board then seems to deserve as many copies as it can get.
    pilot.plan.learn(std::iter::repeat(1e-30));
    pilot.round(1, 0, &workers, &control).unwrap();
    assert!(pilot.latest.hits == 2 && pilot.latest.work < 100_000_000, "{:?}", pilot.latest);
}

#[test]
fn tours_are_unbiased_where_few_of_many_columns_are_free() {
    let whole = solved(&empty(200));
    let mut rng = rng(1);
    let mut board = blocking(200, |row, column| whole[row as usize] != column && rng.random_ratio(1, 20));
    board.add_queens((0..).zip(whole).filter(|(row, _)| row % 8 != 4)).unwrap();
    let count = counted(&board);
    let (held, mean) = coverage(&board, count, 0.1, 10);
    assert!(count > 100.0 && held >= 8 && (mean - 1.0).abs() < 0.1, "{held} and {mean} for {count}");
}

#[test]
fn a_tour_does_not_depend_on_the_tours_before_it() {
    let control = Control::default();
    for tuning in [Tuning::quick(50), Tuning::THOROUGH] {
        let plan = Plan::new(&puzzle(&mixed(50, 1)), tuning, &control).unwrap();
        let mut used = TourRunner::new(&plan);
        for seed in 0..200 {
            let estimate =
                |runner: &mut TourRunner| runner.tour(&plan, 0.0, &mut rng(seed), &control).unwrap().estimate;
            assert_eq!(estimate(&mut used), estimate(&mut TourRunner::new(&plan)));
        }
    }
}
