//! Heat maps, against tallies of all solutions.

use std::time::Duration;

use n_queens::sample::{Heatmap, Mapped};
use n_queens::{Board, Diagonal, HeatMapper, Lister, Stop};

use crate::{brute, empty, published, random_board};

fn mapped(mapper: HeatMapper, board: &Board) -> Heatmap {
    match mapper.map(board).unwrap().outcome {
        Mapped::Heatmap(map) => map,
        other => panic!("{other:?}"),
    }
}

fn squares(n: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..n).flat_map(move |row| (0..n).map(move |column| (row, column)))
}

fn check(map: &Heatmap, solutions: impl Iterator<Item = Vec<u32>>) {
    let n = map.board().n();
    let mut counts = vec![vec![0; n as usize]; n as usize];
    solutions.for_each(|columns| counts.iter_mut().zip(columns).for_each(|(row, column)| row[column as usize] += 1));
    let total: u128 = counts[0].iter().sum();
    assert_eq!(map.total(), Some(total));
    for (row, column) in squares(n) {
        let count = counts[row as usize][column as usize];
        assert_eq!((map.count(row, column), map.share(row, column)), (Some(count), count as f64 / total as f64));
    }
}

#[test]
fn small_boards_are_mapped_as_brute_force_tallies_them() {
    for board in (0..2000).map(|seed| random_board(seed, 8)) {
        let solutions = brute::solutions(&board);
        match HeatMapper::new().map(&board).unwrap().outcome {
            Mapped::Heatmap(map) => check(&map, solutions.into_iter()),
            Mapped::NoSolution(_) => assert!(solutions.is_empty(), "{board:?}"),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn counts_for_each_square_agree_with_a_list_under_any_symmetry() {
    let mirrored = empty(14).with_blocked(0, 6).unwrap().with_blocked(0, 7).unwrap();
    let transposed = empty(14).with_blocked_diagonal(Diagonal::Rising(2)).unwrap();
    let lopsided = empty(15).with_queen(0, 6).unwrap();
    for board in [empty(14), mirrored, transposed, lopsided] {
        let solutions = Lister::new().list(&board).unwrap().map(|solution| solution.unwrap().into());
        check(&mapped(HeatMapper::new(), &board), solutions);
    }
    assert_eq!(mapped(HeatMapper::new(), &empty(16)).total(), Some(published(16).0));
}

#[test]
fn sampled_shares_lie_within_their_error_and_repeat_on_any_threads() {
    for board in [empty(10), empty(15).with_blocked(0, 3).unwrap()] {
        let exact = mapped(HeatMapper::new(), &board);
        let [one, many] =
            [1, 5].map(|threads| mapped(HeatMapper::new().samples(4000).seed(1).threads(threads), &board));
        assert!(one == many && one.sampling().unwrap().samples == 4000 && one.count(0, 0).is_none());
        let misses = squares(board.n()).map(|(row, column)| (one.share(row, column) - exact.share(row, column)).abs());
        let worst = misses.fold(0.0, f64::max) / one.standard_error();
        assert!((0.2..4.0).contains(&worst), "{worst} standard errors");
    }
}

#[test]
fn a_large_board_is_thin_in_the_corners_and_the_centre_and_dense_at_the_edges() {
    let map = mapped(HeatMapper::new().samples(300).seed(1), &empty(200));
    let density = |top: u32, left: u32| squares(20).map(|(row, at)| map.share(top + row, left + at)).sum::<f64>() / 2.0;
    let [corner, centre, edge] = [density(0, 0), density(90, 90), density(0, 90)];
    assert!(corner < 0.7 && centre < 0.9 && edge > 1.2, "{corner} {centre} {edge}");
}

#[test]
fn a_time_limit_leaves_a_map_of_fewer_samples() {
    let report = HeatMapper::new().samples(u64::MAX).timeout(Duration::from_secs(1)).map(&empty(8)).unwrap();
    assert!(matches!(report.outcome, Mapped::Heatmap(map) if map.sampling().unwrap().samples > 0));
    assert_eq!(report.stopped, Some(Stop::TimedOut));
}
