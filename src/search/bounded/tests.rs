//! The bounded search against the plain counter. Small boards would go straight to the packed search, so most of these
//! tests hold that back.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::certificate::Certificate;
use super::root::Root;
use super::subproblem::{AtLeast, Question, State, Subproblem};
use super::tree::Bounded;
use crate::count::count_plainly;
use crate::runtime::control::Control;
use crate::search::open::RISING;
use crate::search::puzzle::Puzzle;
use crate::search::remainder::Remainder;
use crate::search::shared::{SharedTree, Walker};
use crate::search::tree::Step;
use crate::simd::Backend;
use crate::{Board, Diagonal, verify};

/// Its first queens stand as far left as they can, or nearly. Some squares and diagonals are blocked.
fn board(seed: u64) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let n = rng.random_range(4..=17);
    let mut board = Board::new(n).unwrap();
    for row in 0..n.saturating_sub(rng.random_range(8..=11)) {
        let mut boards = (0..n).map(|column| board.clone().with_queen(row, column).unwrap());
        board = boards.find(|board| board.clash().is_none() && rng.random_bool(0.9)).unwrap_or(board);
    }
    for _ in 0..seed % 3 * u64::from(n) / 2 {
        let diagonal = [Diagonal::Rising, Diagonal::Falling][rng.random_range(0..2)];
        let blocked = match rng.random_bool(0.3) {
            true => board.clone().with_blocked_diagonal(diagonal(rng.random_range(0..2 * u64::from(n) - 1))),
            false => board.clone().with_blocked(rng.random_range(0..n), rng.random_range(0..n)),
        };
        board = blocked.ok().filter(|board| board.clash().is_none()).unwrap_or(board);
    }
    board
}

/// How many solutions each of so many walkers meets in one shared tree, and whether probing settled diagonals.
fn search(board: &Board, backend: Backend, last_squares: usize, walkers: usize) -> (Vec<u128>, bool) {
    let control = Control::default();
    let puzzle = Puzzle::new(board, backend);
    let mut root = Root::new(&puzzle, &control).unwrap().unwrap();
    root.last_squares = last_squares.min(root.last_squares);
    let root = Arc::new(root);
    let mut met = vec![0; walkers];
    let tree = Arc::new(SharedTree::new());
    let walker = |_| Walker::new(&puzzle, &tree, Box::new(Bounded::new(root.clone())));
    let mut walkers: Vec<Walker> = (0..walkers).map(walker).collect();
    let mut found = BTreeSet::new();
    // The walkers take short turns on one thread, so the splits are the same in every run.
    for turn in (0..walkers.len()).cycle() {
        match walkers[turn].advance(&mut 20_000, None, &control).unwrap() {
            Step::Found => {
                let columns = walkers[turn].solution().unwrap();
                met[turn] += 1;
                assert!(verify(board, &columns).is_ok() && found.insert(columns.to_vec()), "{board:?}");
            }
            Step::Paused => {}
            Step::Exhausted => break,
        }
    }
    (met, root.is_tight())
}

#[test]
fn every_solution_is_met_once_on_any_kernel_and_by_any_number_of_walkers() {
    let mut unsolvable = 0;
    let mut tight = 0;
    for (seed, &backend) in (0..500).zip(Backend::all().iter().cycle()) {
        let board = board(seed);
        let last_squares = [0, 0, 20, 40, usize::MAX][seed as usize % 5];
        let (met, is_tight) = search(&board, backend, last_squares, 1 + seed as usize / 5 % 3);
        let solutions: u128 = met.iter().sum();
        assert_eq!(solutions, count_plainly(&board), "{board:?}");
        unsolvable += u32::from(solutions == 0);
        tight += u32::from(is_tight && solutions > 0);
    }
    assert!(unsolvable > 30 && tight > 30, "{unsolvable} without a solution, {tight} tight with one");
}

#[test]
fn a_shared_tree_gives_work_to_every_walker() {
    let (met, _) = search(&Board::new(11).unwrap(), Backend::best(), usize::MAX, 5);
    assert!(met.iter().sum::<u128>() == 2680 && met.iter().all(|&solutions| solutions > 200), "{met:?}");
}

#[test]
fn no_weights_refute_a_subproblem_that_has_a_solution() {
    let control = Control::default();
    let mut tested = 0;
    for seed in 0..200 {
        let board = board(seed);
        let Some(solution) = crate::Lister::new().list(&board).unwrap().next() else { continue };
        let solution = solution.unwrap();
        let remainder = Remainder::new(&Puzzle::new(&board, Backend::best()), None, &control).unwrap();
        let open = remainder.all(usize::MAX, &control).unwrap().unwrap();
        let mut subproblem = Subproblem::root(&open);
        let is_queen = |lines| solution.column(open.square(lines).row) == Some(open.square(lines).column);
        let queens: Vec<_> = open.squares().filter(|&lines| is_queen(lines)).collect();

        // Bounds that this solution only just keeps.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut bounds = Vec::new();
        for kind in [RISING, RISING + 1].repeat(4) {
            let diagonal = rng.random_range(open.kinds[kind].clone()) as u16;
            let count = queens.iter().filter(|lines| lines[kind] <= diagonal.into()).count() as i16;
            let holds = rng.random_bool(0.5);
            bounds.push((AtLeast { diagonal, queens: count + i16::from(!holds) }, holds));
        }
        bounds.iter().for_each(|&(at_least, holds)| subproblem.answer(Question::Count(at_least), holds));
        assert!(subproblem.settle(&open, &mut Vec::new(), &mut ()), "{board:?}");

        for _ in 0..300 {
            // Few and small weights come nearest to a refutation.
            let weight = |_: &State| if rng.random_bool(0.03) { rng.random_range(-1..=1) } else { 0 };
            let weights = subproblem.states.iter().map(weight).collect();
            let bounds = bounds.iter().map(|&bound| (bound, u32::from(rng.random_bool(0.3)))).collect();
            assert!(!Certificate { weights, bounds }.refutes(&subproblem, &open), "{board:?}");
        }
        tested += 1;
    }
    assert!(tested > 100);
}
