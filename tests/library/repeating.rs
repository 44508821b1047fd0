//! A seed gives the same answer again.

use n_queens::{Outcome, Solver, Strategy};

use crate::{brute, empty, families, random_board, solved};

#[test]
fn restarts_give_one_solution_on_any_number_of_threads() {
    let mut given = empty(600_000).with_blocked(5, 5).unwrap();
    given.add_queens((0..).zip(solved(&Solver::new().seed(2), &empty(600_000))).skip(9).step_by(30)).unwrap();
    for board in [8, 30, 500, 70_000, 1_000_000, 9_000_000].map(empty).into_iter().chain([given]) {
        let on = |threads| solved(&Solver::new().seed(1).threads(threads), &board);
        let first = on(1);
        assert!([2, 3, 16].into_iter().all(|threads| on(threads) == first), "N = {}", board.n());
    }
}

#[test]
fn a_race_repeats_on_the_same_number_of_threads() {
    use Strategy::*;
    let cases = [
        (Race, "planted 70 7 1"),
        (Race, "sparse 34 55 1"),
        (Race, "corner 200 45 0"),
        (Race, families::TIGHT[0].0),
        (Race, families::TIGHT[2].0),
        (Bounded, families::TIGHT[2].0),
        (Domain, "planted 40 7 1"),
        (Dfs, "scatter 26 1 1"),
        (Belief, "planted 150 9 1"),
        (Local, "scatter 300 1 1"),
    ];
    for (strategy, name) in cases {
        let board = families::board(name);
        let is_solvable = Solver::new().solve(&board).unwrap().solution().is_some();
        for threads in [2, 5] {
            let solver = Solver::new().strategy(strategy).seed(3).threads(threads);
            let [first, second] = [(); 2].map(|()| solver.solve(&board).unwrap());
            assert_eq!(first.solution().is_some(), is_solvable, "{strategy} on {name}");
            assert_eq!((first.outcome, first.stats), (second.outcome, second.stats), "{strategy} on {name}");
        }
    }
}

/// A branch that is lost between two rounds would give a false "no solution", and one that is dealt twice more nodes.
#[test]
fn rounds_walk_the_whole_tree_once() {
    let dead_end = empty(12).with_queen(11, 0).unwrap();
    let dead_end = (2..12).fold(dead_end, |board, column| board.with_blocked(10, column).unwrap());
    let solver = |strategy, threads| Solver::new().strategy(strategy).seed(1).threads(threads);
    for (strategy, board) in [(Strategy::Dfs, dead_end), (Strategy::Domain, families::board("sparse 34 55 1"))] {
        let [alone, dealt] = [1, 7].map(|threads| solver(strategy, threads).solve(&board).unwrap());
        assert_eq!([&alone.outcome, &dealt.outcome], [&Outcome::NoSolution; 2]);
        assert_eq!(alone.stats.total.nodes, dealt.stats.total.nodes, "{strategy}");
    }
    for board in (0..300).map(|seed| random_board(seed, 11)) {
        let report = solver(Strategy::Dfs, 3).solve(&board).unwrap();
        assert_eq!(report.outcome == Outcome::NoSolution, brute::solutions(&board).is_empty());
    }
}
