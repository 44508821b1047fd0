//! One call of the solver on one thread, for every small size and many larger ones.

use std::hint::black_box;
use std::time::Instant;

use n_queens::{Board, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;

use crate::Options;
use crate::measure::{quantile, row};

/// The mean, the median and the 99th percentile of a call, in microseconds. Each call has another seed.
fn times(calls: u64, board: impl Fn(u64) -> Board) -> [f64; 3] {
    let time = |seed| {
        let board = board(seed);
        let start = Instant::now();
        assert!(black_box(Solver::new().seed(seed).threads(1).solve(&board)).unwrap().solution().is_some());
        start.elapsed().as_secs_f64() * 1e6
    };
    let times: Vec<f64> = (0..calls).map(time).collect();
    [times.iter().sum::<f64>() / calls as f64, quantile(times.clone(), 0.5), quantile(times, 0.99)]
}

fn show([mean, median, tail]: [f64; 3]) -> String {
    format!("mean {mean:.2} µs, median {median:.2} µs, 99th percentile {tail:.2} µs")
}

pub fn run(_: &Options) {
    for n in 4..=64 {
        row(format!("N = {n}"), show(times(20_000, |_| Board::new(n).unwrap())), "a plain search on words, plus 1 µs");
    }
    let larger = (65..80).chain(std::iter::successors(Some(80), |n| Some(n + n / 5)).take_while(|&n| n < 600_000));
    let mut slowest_so_far = 0.0f64;
    for n in larger {
        let times @ [mean, median, _] = times((3_000_000 / u64::from(n)).clamp(20, 20_000), |_| Board::new(n).unwrap());
        slowest_so_far = slowest_so_far.max(mean);
        let ratios =
            format!("mean to median {:.2}, a smaller size to this {:.2}", mean / median, slowest_so_far / mean);
        let a_queen = 1e3 * mean / f64::from(n);
        row(
            format!("N = {n}"),
            format!("{}; {ratios}; {a_queen:.1} ns a queen", show(times)),
            "1.5; 1.2; 25 ns from 1,000",
        );
    }
    for (n, part) in [12, 16, 20, 24, 28, 32].into_iter().flat_map(|n| [(n, 4), (n, 2)]) {
        let puzzle = |seed: u64| {
            let mut board = Board::new(n).unwrap();
            let report = Solver::new().seed(!seed).threads(1).solve(&board).unwrap();
            let rows = sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), n as usize, n as usize / part);
            board.add_queens(rows.iter().map(|row| (row as u32, report.solution().unwrap().columns()[row]))).unwrap();
            board
        };
        row(format!("N = {n}, with 1/{part} of a solution given"), show(times(3000, puzzle)), "none");
    }
}
