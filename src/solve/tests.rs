//! Each racer by itself against brute force. On boards this small, the race is over before most have had a turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::belief::{Belief, DEFAULT_SIZES, Sizes};
use super::diagonals_first::DiagonalsFirst;
use super::knots::Knots;
use super::racer::{Racer, Required, Turn};
use super::tight_first::TightFirst;
use super::weights::Weights;
use super::*;
use crate::count::count_plainly;
use crate::search::axes::{Axis, each_line};
use crate::search::domain::Reduction;
use crate::search::domain::sparse::{Incidence, Sparse};
use crate::search::remainder::Remainder;
use crate::search::tree::Walk;
use crate::simd::Backend;
use crate::{Diagonal, Line, Square, Weighting, verify};

type Rng = Xoshiro256PlusPlus;

/// Boards of up to 9 rows without a clash, with scattered blocks, a blocked patch, closed diagonals and given queens.
fn boards(count: u64) -> impl Iterator<Item = (Board, Rng)> {
    let board = |seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let n = rng.random_range(4..=9);
        let density = rng.random_range(0.0..0.5);
        let [top, left] = [(); 2].map(|()| rng.random_range(0..n));
        let side = rng.random_range(0..=n / 2 + 1);
        let is_patch = |row: u32, column: u32| row.wrapping_sub(top) < side && column.wrapping_sub(left) < side;
        let mut board = Board::new(n).unwrap();
        let squares = (0..n * n).map(|at| (at / n, at % n));
        board.block_squares(squares.filter(|at| is_patch(at.0, at.1) || rng.random_bool(density))).unwrap();
        for _ in 0..seed % 4 {
            let index = rng.random_range(0..2 * u64::from(n) - 1);
            board
                .block_diagonal(if rng.random() { Diagonal::Rising(index) } else { Diagonal::Falling(index) })
                .unwrap();
        }
        board.add_queens((0..seed % 5 / 3).map(|_| (rng.random_range(0..n), rng.random_range(0..n)))).unwrap();
        (board, rng)
    };
    (0..).map(board).filter(|(board, _)| board.clash().is_none()).take(count as usize)
}

fn puzzle_of(board: &Board) -> Arc<Puzzle> {
    Puzzle::new(board, Backend::best())
}

/// All the free lines, or a random part of them.
fn some_lines(puzzle: &Puzzle, rng: &mut Rng) -> Required {
    let mut lines = puzzle.free_rows_and_columns(&Control::default()).unwrap();
    lines.iter_mut().for_each(|lines| lines.retain(|_| rng.random_bool(0.6)));
    rng.random_bool(0.5).then_some(lines)
}

fn has_queen_on(board: &Board, (axis, line): (Axis, u32)) -> bool {
    board.queens().any(|queen| axis.line_of(queen) == line)
}

/// Whether queens can be added so that each of these lines has one.
fn can_cover(board: &Board, lines: &[(Axis, u32)]) -> bool {
    let Some(&(axis, line)) = lines.iter().find(|&&line| !has_queen_on(board, line)) else { return true };
    let squares = (0..board.n()).map(|across| axis.square(line, across));
    let mut boards = squares.map(|Square { row, column }| board.clone().with_queen(row, column).unwrap());
    boards.any(|board| board.clash().is_none() && can_cover(&board, lines))
}

fn is_coverable(board: &Board, required: &Required) -> bool {
    let Some(required) = required else { return count_plainly(board) > 0 };
    can_cover(board, &each_line(required).collect::<Vec<_>>())
}

/// The first turn that is not undecided, of at most `turns`.
fn decide<T>(racer: &mut impl Racer<T>, turns: u32) -> Option<Turn<T>> {
    let workers = Workers::new(Some(1)).unwrap();
    let control = Control::default();
    let mut turns = (0..turns).map(|_| racer.turn(&mut Default::default(), &workers, &control).unwrap());
    turns.find(|turn| !matches!(turn, Turn::Undecided))
}

fn refutation(board: &Board, required: &Required) -> Option<Weighting> {
    let mut weights = Weights::new(&puzzle_of(board), required, &Control::default()).unwrap().unwrap();
    match decide::<()>(&mut weights, 2000) {
        Some(Turn::Refuted(Reason::Weights(weighting))) => Some(weighting),
        _ => None,
    }
}

#[test]
fn weights_refute_only_boards_without_a_solution_and_most_of_those() {
    let mut impossible = 0;
    let mut refuted = 0;
    let mut general = 0;
    for (board, mut rng) in boards(4000) {
        let required = some_lines(&puzzle_of(&board), &mut rng);
        let weighting = refutation(&board, &required);
        let is_possible = is_coverable(&board, &required);
        assert!(weighting.is_none() || !is_possible, "{board:?}, {required:?}");
        impossible += u32::from(!is_possible);
        refuted += u32::from(weighting.is_some());
        general += u32::from(weighting.is_some_and(|weighting| weighting.to_string().contains("fractions")));
    }
    assert!(
        impossible > 1000 && 10 * refuted > 7 * impossible && general > 100,
        "{refuted}, {general} of {impossible}"
    );
}

#[test]
fn damaged_weights_are_rejected() {
    let control = Control::default();
    let mut tested = 0;
    let passes =
        |board: &Board, weights: &[(Line, i32)]| Weighting::checked(board, weights.into(), &control).unwrap().is_some();
    for (board, _) in boards(600) {
        let Some(weighting) = refutation(&board, &None) else { continue };
        let (n, weights): (u32, Vec<_>) = (board.n(), weighting.weights().collect());
        let total: i32 = weights.iter().map(|line| i64::from(line.1)).sum::<i64>().clamp(-1 << 30, 0) as i32;
        let with = |line, weight| [&weights[..], &[(line, weight)]].concat();
        assert!(passes(&board, &weights) && !passes(&board, &[]) && !passes(&Board::new(n).unwrap(), &weights));
        assert!(!passes(&board, &with(weights[0].0, weights[0].1)), "a line twice");
        assert!(
            !passes(&board, &with(Line::Row(n), -1)) && !passes(&board, &with(Line::Column(n), -1)),
            "off the board"
        );
        let mut level = weights.clone();
        level[0].1 -= total;
        assert!(total == -1 << 30 || !passes(&board, &level), "a total of 0");
        tested += 1;
    }
    assert!(tested > 100);

    // Neither a diagonal nor a line that has its queen needs one.
    let board = Board::new(8).unwrap().with_queen(0, 0).unwrap();
    for line in [Line::Row(0), Line::Column(0), Line::Diagonal(Diagonal::Rising(14)), Line::Row(1)] {
        assert!(!passes(&board, &[(line, -1)]), "{line:?}");
    }
}

#[test]
fn no_weights_pass_on_a_board_that_has_a_solution() {
    // One square more than the weights allow for is the least that can make them wrong.
    let mut tested = 0;
    for (board, _) in boards(1500) {
        let Some(weighting) = refutation(&board, &None) else { continue };
        for square in board.blocked() {
            let mut opened = board.clone();
            opened.unblock(square.row, square.column);
            if count_plainly(&opened) > 0 {
                assert!(
                    Weighting::checked(&opened, weighting.weights().collect(), &Control::default()).unwrap().is_none()
                );
                tested += 1;
            }
        }
    }
    assert!(tested > 200, "{tested}");
}

#[test]
fn the_searches_of_required_lines_agree_with_brute_force() {
    let control = Control::default();
    let mut verdicts = [[0; 2]; 3];
    for (board, mut rng) in boards(3000) {
        let puzzle = puzzle_of(&board);
        let required = some_lines(&puzzle, &mut rng);
        let is_possible = is_coverable(&board, &required);
        let knots = decide(&mut Knots::new(&puzzle, &required, rng.clone(), &control).unwrap().unwrap(), u32::MAX);
        let [sampling, by_default] = [Sizes { fewest_drawn: 1, last_squares: 12 }, DEFAULT_SIZES].map(|sizes| {
            let mut belief = Belief::new(&puzzle, &required, sizes, rng.clone(), &control).unwrap();
            decide(&mut belief, if is_possible { 1 << 20 } else { 50 })
        });
        for (turn, verdicts) in [knots, sampling, by_default].into_iter().zip(&mut verdicts) {
            if let Some(Turn::Solved(queens)) = &turn {
                let mut covered = board.clone();
                covered.add_queens(queens.iter().copied()).unwrap();
                let lines = required.clone().unwrap_or_else(|| [(); 2].map(|()| (0..board.n()).collect()));
                assert!(covered.clash().is_none() && each_line(&lines).all(|line| has_queen_on(&covered, line)));
            }
            assert_eq!(matches!(turn, Some(Turn::Solved(_))), is_possible, "{board:?}, {required:?}");
            verdicts[usize::from(is_possible)] += u32::from(turn.is_some());
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&boards| boards > 300), "{verdicts:?}");
}

#[test]
fn filling_some_lines_first_solves_every_board_that_has_a_solution() {
    for (board, mut rng) in boards(2000).filter(|(board, _)| count_plainly(board) > 0) {
        let puzzle = puzzle_of(&board);
        let knots = Knots::new(&puzzle, &some_lines(&puzzle, &mut rng), rng.clone(), &Control::default());
        match decide(&mut TightFirst::new(&puzzle, knots.unwrap().unwrap(), rng), 20_000) {
            Some(Turn::Solved(columns)) => verify(&board, &columns).unwrap(),
            _ => panic!("no solution for {board:?}"),
        }
    }
}

#[test]
fn the_search_on_lists_meets_every_solution_once() {
    let control = Control::default();
    for (board, rng) in boards(2000) {
        let open = Remainder::new(&puzzle_of(&board), None, &control).unwrap().all(81, &control);
        let incidence = Arc::new(Incidence::new(open.unwrap().unwrap(), &Control::default()).unwrap());
        for rng in [None, Some(rng)] {
            let mut tree = Sparse::new(incidence.clone(), rng).unwrap();
            let mut found = 0;
            Walk::default().each_solution(&mut tree, &control, |_, _| found += 1).unwrap();
            assert_eq!(found, count_plainly(&board), "{board:?}");
        }
    }
}

#[test]
fn any_order_gives_every_solution_once_on_any_threads() {
    let larger = [10, 11].map(|n| Board::new(n).unwrap().with_blocked(0, 0).unwrap());
    let boards = boards(1000).map(|(board, _)| board).chain(larger.clone()).chain(larger);
    for (at, board) in boards.enumerate() {
        let mut every = Every::new(puzzle_of(&board)).unwrap();
        // With a low lead, the random racers are dropped in the middle of the list.
        if at % 4 < 2 {
            every.lead = 20;
        }
        every.shortest_share = 50_000;
        let workers = Workers::new(Some(1 + at % 3)).unwrap();
        let mut found = BTreeSet::new();
        while every.end.is_none() {
            for columns in every.advance(&workers, &Control::default()).unwrap() {
                assert!(verify(&board, &columns).is_ok() && found.insert(columns.to_vec()), "{board:?}");
            }
        }
        assert_eq!(found.len() as u128, count_plainly(&board), "{board:?}");
    }
}

#[test]
fn the_first_solutions_take_little_more_work_on_many_threads() {
    let work = |threads| {
        let mut every = Every::new(puzzle_of(&Board::new(200).unwrap())).unwrap();
        let (workers, mut found) = (Workers::new(Some(threads)).unwrap(), 0);
        while found < 1000 {
            found += every.advance(&workers, &Control::default()).unwrap().len();
        }
        every.work()
    };
    assert!(work(256) < 2 * work(1), "{} {}", work(256), work(1));
}

#[test]
fn the_search_by_sets_of_diagonals_meets_every_solution_once() {
    let control = Control::default();
    let mut verdicts = [0; 2];
    for seed in 0..12_000 {
        let mut rng = Rng::seed_from_u64(seed);
        let n = 6 + seed as u32 % 7;
        let empty = Board::new(n).unwrap();
        // On every other board, the diagonals of one solution are spared.
        let Outcome::Solved(solution) = Solver::new().seed(seed).solve(&empty).unwrap().outcome else { panic!() };
        let queens = (0..).zip(solution.iter()).map(Square::from).filter(|_| seed % 2 == 0);
        let spared: Vec<_> = queens.flat_map(|queen| empty.diagonals_through(queen)).collect();
        let mut board = empty.clone();
        for _ in 0..if seed % 2 == 0 { 4 * n } else { n } {
            let diagonal = [Diagonal::Rising, Diagonal::Falling][rng.random_range(0..2)](
                rng.random_range(0..2 * u64::from(n) - 1),
            );
            (!spared.contains(&diagonal)).then(|| board.block_diagonal(diagonal).unwrap());
        }
        board.add_queens((seed % 3 == 0).then(|| (2, solution.columns()[2]))).unwrap();
        let puzzle = puzzle_of(&board);
        let reduction = || Reduction::new(&puzzle, false, &control).unwrap();
        let racer = board.clash().is_none().then(|| DiagonalsFirst::new(&puzzle, &reduction()));
        let Some(mut racer) = racer.flatten() else { continue };
        let mut found = 0;
        let end = loop {
            match decide(&mut racer, u32::MAX).unwrap() {
                Turn::Solved(columns) => found += u128::from(verify(&board, &columns).is_ok()),
                end => break end,
            }
        };
        assert_eq!((found, matches!(end, Turn::Refuted(_))), (count_plainly(&board), found == 0), "{board:?}");
        verdicts[usize::from(found > 0)] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 1000), "{verdicts:?}");
}
