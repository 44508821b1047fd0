use std::collections::HashSet;

use n_queens::support::construct;
use n_queens::{Outcome, Solver, Strategy};
use rayon::prelude::*;

use crate::{brute, empty, solved};

#[test]
fn every_strategy_settles_the_smallest_boards() {
    for &strategy in Strategy::ALL {
        for threads in [1, 3] {
            let solver = Solver::new().strategy(strategy).seed(1).threads(threads);
            for n in [2, 3] {
                assert_eq!(solver.solve(&empty(n)).unwrap().outcome, Outcome::NoSolution);
            }
            for n in [1, 4, 5, 6, 7, 8] {
                assert!(brute::solves(&empty(n), &solved(&solver, &empty(n))), "{strategy} at {n}");
            }
        }
    }
}

#[test]
fn the_race_and_the_construction_solve_every_size_to_2000() {
    (4..=2000).into_par_iter().for_each(|n| {
        assert!(brute::solves(&empty(n), &solved(&Solver::new().seed(n.into()), &empty(n))));
        assert_eq!(
            solved(&Solver::new().strategy(Strategy::Construct), &empty(n)),
            construct(n).unwrap().collect::<Vec<_>>()
        );
    });
}

#[test]
fn sizes_around_the_width_of_a_word_are_solved() {
    for strategy in [Strategy::Domain, Strategy::Restarts, Strategy::Local, Strategy::Genetic] {
        for n in [31, 32, 33, 63, 64, 65, 127, 128, 129] {
            assert!(brute::solves(&empty(n), &solved(&Solver::new().strategy(strategy).seed(2).threads(1), &empty(n))));
        }
    }
}

#[test]
fn dfs_has_masks_as_wide_as_the_board() {
    for n in [31, 32, 33, 63, 64, 65, 127, 128, 129, 200] {
        let whole = solved(&Solver::new().seed(1), &empty(n));
        let is_given = |row: &u32| !row.is_multiple_of(n / 12);
        let board =
            (0..n).filter(is_given).fold(empty(n), |board, row| board.with_queen(row, whole[row as usize]).unwrap());
        let first = n_queens::Lister::new().list(&board).unwrap().next().unwrap().unwrap();
        assert_eq!(solved(&Solver::new().strategy(Strategy::Dfs).threads(1), &board), first.columns());
    }
}

#[test]
fn dfs_on_one_thread_finds_the_lexicographically_first_solution() {
    let dfs = Solver::new().strategy(Strategy::Dfs).threads(1);
    for n in 4..=10 {
        assert_eq!(solved(&dfs, &empty(n)), brute::solutions(&empty(n))[0]);
    }
    // OEIS A141843, from 0.
    assert_eq!(solved(&dfs, &empty(20)), [0, 2, 4, 1, 3, 12, 14, 11, 17, 19, 16, 8, 15, 18, 7, 9, 6, 13, 5, 10]);
}

#[test]
fn domain_solves_every_size_to_100() {
    for n in 4..=100 {
        solved(
            &Solver::new().strategy(Strategy::Domain).threads(1).timeout(std::time::Duration::from_secs(60)),
            &empty(n),
        );
    }
}

#[test]
fn genetic_solves_100_queens_within_its_budget_of_work() {
    for seed in 0..20 {
        solved(&Solver::new().strategy(Strategy::Genetic).seed(seed).threads(1), &empty(100));
    }
}

#[test]
fn large_boards_are_solved_on_any_number_of_threads() {
    for (n, threads) in [(65_535, 1), (65_536, 1), (65_599, 2), (524_288, 2), (600_001, 7), (3_000_017, 64)] {
        let columns = solved(&Solver::new().seed(4).threads(threads), &empty(n));
        assert!(n > 1_000_000 || brute::solves(&empty(n), &columns));
    }
    assert!(brute::solves(&empty(100_000), &solved(&Solver::new().strategy(Strategy::Local).seed(1), &empty(100_000))));
}

#[test]
fn seeds_reach_every_solution() {
    for strategy in [Strategy::Restarts, Strategy::Race] {
        let solve = |n, seed| solved(&Solver::new().strategy(strategy).seed(seed), &empty(n));
        assert_eq!((0..10_000).map(|seed| solve(8, seed)).collect::<HashSet<_>>().len(), 92);
        assert_eq!((0..1000).map(|seed| solve(6, seed)).collect::<HashSet<_>>().len(), 4);
    }
}

#[test]
fn one_seed_on_one_thread_gives_one_answer() {
    for (strategy, n) in [
        (Strategy::Race, 20),
        (Strategy::Race, 700_000),
        (Strategy::Restarts, 320),
        (Strategy::Local, 500),
        (Strategy::Genetic, 30),
    ] {
        let solver = Solver::new().strategy(strategy).threads(1);
        let drawn = solver.solve(&empty(n)).unwrap();
        let Outcome::Solved(first) = drawn.outcome else { panic!() };
        assert_eq!(solved(&solver.clone().seed(drawn.seed), &empty(n)), first.columns());
        assert_ne!(solved(&solver.clone().seed(1), &empty(n)), solved(&solver.seed(2), &empty(n)));
    }
}

#[test]
fn a_small_board_needs_no_second_thread() {
    assert!((0..1000).all(|seed| Solver::new().seed(seed).solve(&empty(8)).unwrap().threads == 1));
}

#[test]
fn the_construction_gives_the_published_boards() {
    let from_one = |n| construct(n).unwrap().map(|column| column + 1).collect::<Vec<_>>();
    assert_eq!(from_one(9), [4, 6, 8, 2, 7, 1, 3, 5, 9]);
    assert_eq!(from_one(12), [2, 4, 6, 8, 10, 12, 1, 3, 5, 7, 9, 11]);
    assert_eq!(from_one(14), [7, 9, 11, 13, 1, 3, 5, 10, 12, 14, 2, 4, 6, 8]);
    assert!([0, 2, 3].into_iter().all(|n| construct(n).is_none()));
}

#[test]
fn the_construction_does_not_overflow_near_the_largest_board() {
    for n in u32::MAX - 6..=u32::MAX {
        let (even, m) = (u64::from(n & !1), u64::from(n / 2));
        let upper = |i: u64| 1 + (2 * i + m - 3) % even;
        let from_one = |i: u64| match (i > even, m % 3 == 1, i <= m) {
            (true, _, _) => i,
            (_, false, true) => 2 * i,
            (_, false, false) => 2 * (i - m) - 1,
            (_, true, true) => upper(i),
            (_, true, false) => even + 1 - upper(even + 1 - i),
        };
        for row in
            (0..=4).flat_map(|quarter| (quarter * m / 2).saturating_sub(4)..u64::from(n).min(quarter * m / 2 + 5))
        {
            assert_eq!(
                u64::from(construct(n).unwrap().nth(row as usize).unwrap()) + 1,
                from_one(row + 1),
                "row {row} of {n}"
            );
        }
    }
}

#[test]
fn calls_at_once_and_inside_a_pool_share_nothing() {
    let work = |seed: u64| {
        assert_eq!(n_queens::count(11 + seed as u32 % 2).unwrap(), [2680, 14_200][seed as usize % 2]);
        assert_eq!(n_queens::solutions(13).unwrap().take(5000).count(), 5000);
        solved(&Solver::new().seed(seed), &empty(600_000));
        solved(&Solver::new().strategy(Strategy::Dfs), &empty(18));
        solved(&Solver::new().seed(seed).threads(1), &empty(1000))
    };
    let in_turn: Vec<_> = (0..4).map(work).collect();
    let at_once: Vec<_> = std::thread::scope(|scope| {
        [0, 1, 2, 3].map(|seed| scope.spawn(move || work(seed))).map(|call| call.join().unwrap()).into()
    });
    assert_eq!(at_once, in_turn);
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| (0..4).into_par_iter().map(work).collect::<Vec<_>>()), in_turn);
        assert_eq!(pool.install(|| Solver::new().solve(&empty(8))).unwrap().threads, threads);
    }
}
