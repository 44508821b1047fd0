//! The recorded steps of a search.

use n_queens::animation::{Action, Animation, Shortcut};
use n_queens::{Board, Outcome, Solver, Square, Strategy};

use crate::{brute, empty, families, random_board};

fn animated(strategy: Strategy, board: &Board, seed: u64, steps: usize) -> Animation {
    Solver::new().strategy(strategy).seed(seed).animate(board, steps).unwrap()
}

/// Small boards of all kinds, and larger ones that reach each form of domain reduction, restarts and beliefs.
fn cases() -> Vec<(Strategy, Board)> {
    use Strategy::*;
    let small =
        |strategy| (0..150).map(move |seed| (strategy, random_board(seed, if strategy == Naive { 5 } else { 8 })));
    let large = ["scatter 13 30 1", "keep 40 50 1", "scatter 64 100 1", "planted 50 7 1", "keep 64 20 2"];
    let large = |strategy| large.map(|name| (strategy, families::board(name)));
    let small = [Naive, Dfs, Domain, Restarts, Local, Genetic, Belief, Race].into_iter().flat_map(small);
    let searches = [Domain, Restarts, Belief, Race].into_iter().flat_map(large);
    let is_quick = |(strategy, board): &(Strategy, Board)| {
        !matches!(strategy, Local | Genetic) || board.n() < 6 || !brute::solutions(board).is_empty()
    };
    small.filter(is_quick).chain(searches).chain([(Local, empty(64)), (Genetic, empty(30))]).collect()
}

#[test]
fn the_steps_are_those_of_the_search_that_solve_runs() {
    let mut restarts = 0;
    for (seed, (strategy, board)) in (0..).zip(cases()) {
        let Animation { frames, is_whole, report, .. } = animated(strategy, &board, seed, 3000);
        let plain = Solver::new().strategy(strategy).seed(seed).threads(1).solve(&board).unwrap();
        if plain.stats.shortcut.is_none() && !plain.stats.racers.contains_key("belief") {
            assert_eq!((&report.outcome, &report.stats), (&plain.outcome, &plain.stats), "{strategy} on {board:?}");
        }
        let has_solution = plain.solution().is_some();
        assert!(
            report.solution().is_some() == has_solution && (report.outcome != Outcome::NoSolution || !has_solution)
        );
        assert!(strategy == Strategy::Race || frames.iter().all(|frame| !matches!(frame.action, Action::Unseen(_))));
        let Some(last) = frames.last() else { continue };
        assert_eq!(is_whole, last.effort == report.stats.total, "{strategy} on {board:?}");
        assert!(is_whole || frames.len() == 3000);
        if let (Outcome::Solved(solution), true, false) = (&report.outcome, is_whole, strategy == Strategy::Race) {
            assert!(last.queens.iter().map(|queen| queen.column).eq(solution.iter()), "{strategy} on {board:?}");
        }
        restarts += last.effort.restarts;
    }
    assert!(restarts > 0);
}

#[test]
fn domain_reduction_closes_what_the_queens_attack_and_no_queen_attacks_another() {
    let prunes = |case: &(Strategy, Board)| matches!(case.0, Strategy::Domain | Strategy::Restarts | Strategy::Belief);
    let mut with_domains = 0;
    for (strategy, board) in cases().into_iter().filter(prunes) {
        for frame in animated(strategy, &board, 1, 100).frames {
            let Action::Place(placed) = frame.action else { continue };
            assert!(frame.queens.contains(&placed) && brute::can_fill(&board, &frame.queens, &[], &[]));
            let squares = (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| Square::new(row, column)));
            let (closed, open): (Vec<_>, Vec<_>) = squares.partition(|&square| frame.is_closed(square));
            let allowed = [brute::open_squares(&board, &frame.queens), frame.queens].concat();
            assert!(closed.is_empty() || open.iter().all(|square| allowed.contains(square)), "{strategy} on {board:?}");
            with_domains += usize::from(!closed.is_empty());
        }
    }
    assert!(with_domains > 1000);
}

#[test]
fn dfs_tries_the_squares_in_the_order_of_the_textbook() {
    let actions = Vec::from_iter(animated(Strategy::Dfs, &empty(4), 0, 7).frames.iter().map(|frame| frame.action));
    let [place, fail, back] =
        [Action::Place, Action::Fail, Action::TakeBack].map(|it| move |r, c| it(Square::new(r, c)));
    assert_eq!(actions, [place(0, 0), fail(1, 2), place(1, 3), fail(2, 1), back(1, 3), back(0, 0), place(0, 1)]);
}

#[test]
fn an_animation_takes_no_shortcut() {
    use Strategy::*;
    for strategy in [Naive, Dfs, Domain, Restarts, Local, Genetic, Belief, Race] {
        for n in [3, 8] {
            let Animation { frames, report, .. } = Solver::new().strategy(strategy).animate(&empty(n), 50).unwrap();
            assert!(!frames.is_empty() && report.stats.shortcut.is_none() && report.seed < 1000, "{strategy} at {n}");
        }
    }
    assert_eq!(animated(Dfs, &empty(3), 1, 50).report.outcome, Outcome::NoSolution);
    let shortcut = |strategy, board: &Board| Solver::new().strategy(strategy).solve(board).unwrap().stats.shortcut;
    assert_eq!([shortcut(Belief, &empty(8)), shortcut(Belief, &empty(40))], [Some(Shortcut::Domain), None]);
    let clashing = empty(8).with_queen(0, 0).unwrap().with_queen(0, 1).unwrap();
    let of_dfs = [clashing, empty(3), empty(8)].map(|board| shortcut(Dfs, &board));
    assert_eq!(of_dfs, [Some(Shortcut::Clash), Some(Shortcut::Size), None]);
}
