use n_queens::{
    Board, Counter, Diagonal, ErrorKind, Lister, Method, Outcome, Solver, Square, Stop, Strategy, Violation,
};
use proptest::prelude::{Just, ProptestConfig, Strategy as _, prop, proptest};
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{brute, counted, empty, solved};

/// Small boards of every density, many of them with a symmetry.
fn boards() -> impl proptest::strategy::Strategy<Value = Board> {
    let groups: [&[usize]; 9] =
        [&[0], &[0], &[0, 1], &[0, 2], &[0, 3], &[0, 4], &[0, 3, 5, 6], &[0, 1, 2, 3], &[0, 1, 2, 3, 4, 5, 6, 7]];
    (1..=9u32, prop::sample::select(groups.to_vec()), 0..4usize)
        .prop_flat_map(|(n, group, density)| {
            let squares = |most: usize| prop::collection::vec((0..n, 0..n), 0..=most);
            let diagonals = prop::collection::vec((0..2 * u64::from(n) - 1, prop::bool::ANY), 0..=density / 2 * 2);
            (Just((n, group)), squares(density % 3), squares(density * density * n as usize / group.len()), diagonals)
        })
        .prop_map(|((n, group), queens, blocked, diagonals)| {
            let orbit = |(row, column)| group.iter().map(move |&which| brute::images(n, row, column)[which]);
            let board =
                queens.into_iter().flat_map(orbit).fold(empty(n), |board, (r, c)| board.with_queen(r, c).unwrap());
            let board =
                blocked.into_iter().flat_map(orbit).fold(board, |board, (r, c)| board.with_blocked(r, c).unwrap());
            let diagonal = |(index, rises)| if rises { Diagonal::Rising(index) } else { Diagonal::Falling(index) };
            diagonals
                .into_iter()
                .map(diagonal)
                .fold(board, |board, diagonal| board.with_blocked_diagonal(diagonal).unwrap())
        })
}

fn listed(lister: &Lister, board: &Board) -> Vec<Vec<u32>> {
    lister.list(board).unwrap().map(|solution| solution.unwrap().into()).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_and_lists_agree_with_brute_force(board in boards(), threads in 1..4usize) {
        let all = brute::solutions(&board);
        let classes = brute::fundamental(&board, &all);
        assert_eq!(n_queens::support::count_plainly(&board), all.len() as u128);
        for method in [Method::Backtrack, Method::Join, Method::Colours] {
            let count = counted(&Counter::new().method(method).fundamental(true), &board);
            assert_eq!((count.total, count.fundamental), (all.len() as u128, Some(classes.len() as u128)), "{method}");
        }
        assert_eq!(listed(&Lister::new().threads(threads), &board), all);
        assert_eq!(listed(&Lister::new().threads(threads).fundamental(true), &board), classes);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_strategy_contradicts_brute_force(board in boards(), threads in 1..4usize, seed: u64) {
        let all = brute::solutions(&board);
        for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Construct) {
            let is_incomplete = [Strategy::Local, Strategy::Genetic].contains(&strategy);
            if board.n() > 6 && (strategy == Strategy::Naive || is_incomplete && all.is_empty()) {
                continue;
            }
            match Solver::new().strategy(strategy).seed(seed).threads(threads).solve(&board).unwrap().outcome {
                Outcome::Solved(solution) => assert!(all.contains(&solution.into()), "{strategy}"),
                Outcome::NoSolution => assert!(all.is_empty(), "{strategy}"),
                other => assert!(is_incomplete && other == Outcome::GaveUp(Stop::OutOfBudget), "{strategy}"),
            }
        }
    }

    #[cfg(feature = "read")]
    #[test]
    fn whatever_is_written_reads_back_the_same(board in boards(), from_one: bool) {
        use n_queens::format::{Format, Reader, Style, Writer};
        let base = if from_one { n_queens::Base::One } else { n_queens::Base::Zero };
        for solution in Lister::new().list(&board).unwrap().take(3).map(Result::unwrap) {
            let plain = [Format::List, Format::Board, Format::Matrix, Format::Json].map(Writer::new);
            for writer in plain.into_iter().chain([Writer::new(Format::Board).style(Style::Symbols)]) {
                let mut text = Vec::new();
                writer.base(base).write(&mut text, &board, &solution).unwrap();
                let read: Vec<_> = Reader::new().placements(&text[..]).map(|placement| placement.unwrap().columns.unwrap()).collect();
                assert_eq!(read, [solution.columns()], "{}", String::from_utf8_lossy(&text));
            }
        }
    }
}

/// A board with about `open` open squares in each row, as in the blocked-queens benchmarks.
fn sparse(n: u32, open: f64, seed: u64) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..n * n)
        .filter(|_| !rng.random_bool(open / f64::from(n)))
        .fold(empty(n), |board, at| board.with_blocked(at / n, at % n).unwrap())
}

#[test]
fn searches_on_any_threads_agree_with_the_list_on_sparse_boards() {
    let mut verdicts = [0, 0];
    for seed in 0..30 {
        let board = sparse(38, 7.0, seed);
        let all = listed(&Lister::new().threads(2), &board);
        assert_eq!(counted(&Counter::new(), &board).total, all.len() as u128);
        verdicts[usize::from(all.is_empty())] += 1;
        for (strategy, threads) in
            [(Strategy::Domain, 1), (Strategy::Domain, 4), (Strategy::Race, 1), (Strategy::Race, 3)]
        {
            match Solver::new().strategy(strategy).threads(threads).solve(&board).unwrap().outcome {
                Outcome::Solved(solution) => assert!(all.contains(&solution.into())),
                other => assert!(other == Outcome::NoSolution && all.is_empty()),
            }
        }
    }
    assert!(verdicts.iter().all(|&boards| boards >= 3), "{verdicts:?}");
}

#[test]
fn tight_and_wide_boards_are_counted_and_listed() {
    let whole = solved(&Solver::new().seed(1), &empty(100));
    let wide = (0..100)
        .filter(|row| row % 7 > 0)
        .fold(empty(100), |board, row| board.with_queen(row, whole[row as usize]).unwrap());
    for board in [wide, sparse(16, 11.0, 1), sparse(20, 8.0, 2), sparse(24, 7.5, 3)] {
        let all = listed(&Lister::new().threads(3), &board);
        assert!(
            !all.is_empty()
                && all.is_sorted_by(|a, b| a < b)
                && all.iter().all(|columns| brute::solves(&board, columns))
        );
        assert_eq!(counted(&Counter::new().double_check(true), &board).total, all.len() as u128);
    }
}

#[test]
fn large_boards_keep_their_given_queens_and_avoid_their_blocks() {
    for (n, given) in [(300, 150u32), (5000, 4000), (100_000, 1000), (100_000, 99_000), (700_000, 1000)] {
        let (whole, unconstrained) =
            (solved(&Solver::new().seed(1), &empty(n)), solved(&Solver::new().seed(2).threads(1), &empty(n)));
        let rows = (0..given).map(|at| (u64::from(at) * u64::from(n) / u64::from(given)) as u32);
        let mut board = rows.fold(empty(n), |board, row| board.with_queen(row, whole[row as usize]).unwrap());
        // Where the same seed would put its queens.
        for row in (0..n).step_by(97).filter(|&row| unconstrained[row as usize] != whole[row as usize]) {
            board = board.with_blocked(row, unconstrained[row as usize]).unwrap();
        }
        assert!(brute::solves(&board, &solved(&Solver::new().seed(2).threads(1), &board)), "N = {n}");
    }
}

#[test]
fn a_nearly_closed_line_on_a_large_board_gets_its_one_square() {
    let n = 70_000;
    let mut board = empty(n);
    for other in (0..n).filter(|&other| other != 30_000) {
        board = board.with_blocked(35_000, other).unwrap().with_blocked(other, 123).unwrap();
    }
    let columns = solved(&Solver::new().seed(1), &board);
    assert_eq!((columns[35_000], columns[30_000]), (30_000, 123));
    assert_eq!(Solver::new().solve(&board.with_blocked(35_000, 30_000).unwrap()).unwrap().outcome, Outcome::NoSolution);
}

#[test]
fn given_queens_that_clash_are_named_and_mean_no_solution() {
    let board = empty(u32::MAX).with_queen(0, 7).unwrap().with_queen(7, 0).unwrap();
    assert_eq!(board.clash(), Some(Violation::Attack(Square::new(0, 7), Square::new(7, 0))));
    let blocked = empty(8).with_queen(1, 2).unwrap().with_blocked_diagonal(Diagonal::Rising(3)).unwrap();
    assert_eq!(blocked.clash(), Some(Violation::Blocked(Square::new(1, 2))));
    for &strategy in Strategy::ALL {
        assert_eq!(Solver::new().strategy(strategy).solve(&board).unwrap().outcome, Outcome::NoSolution);
    }
}

#[test]
fn what_a_board_cannot_have_is_refused() {
    assert!(matches!(empty(8).with_queen(8, 0), Err(error) if error.kind() == ErrorKind::OffBoard));
    assert!(matches!(empty(8).with_blocked(0, 8), Err(error) if error.kind() == ErrorKind::OffBoard));
    assert!(empty(8).with_blocked_diagonal(Diagonal::Falling(15)).is_err() && Board::new(0).is_err());
    let constructed = Solver::new().strategy(Strategy::Construct).solve(&empty(8).with_blocked(0, 0).unwrap());
    assert!(constructed.unwrap_err().to_string().contains("cannot honour"));
}

/// The search on words takes up to 64 rows, and has a quicker form for up to 32.
#[test]
fn the_search_on_words_agrees_with_domain_reduction_at_every_width() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut seen = [0; 3];
    for (seed, n) in (0..).zip([17, 31, 32, 33, 63, 64].repeat(60)) {
        let mut board = Board::new(n).unwrap();
        let whole = crate::solved(&Solver::new().seed(seed), &board);
        let free = rng.random_range(0..16);
        board.add_queens((0..).zip(whole).filter(|_| !rng.random_ratio(free, n))).unwrap();
        for slope in [Diagonal::Rising, Diagonal::Falling] {
            let blocked = board.clone().with_blocked_diagonal(slope(rng.random_range(0..2 * n - 1).into())).unwrap();
            let blocked = blocked.with_blocked(rng.random_range(0..n), rng.random_range(0..n)).unwrap();
            board = if blocked.clash().is_none() { blocked } else { board };
        }
        let total = crate::counted(&Counter::new().scheme(n_queens::Scheme::Prefix1), &board).total;
        seen[total.min(2) as usize] += 1;
        assert_eq!(Solver::new().seed(seed).solve(&board).unwrap().solution().is_some(), total > 0, "{board:?}");
        if total < 64 {
            assert_eq!(crate::counted(&Counter::new().limit(64), &board).total, total, "{board:?}");
        }
    }
    assert!(seen.iter().all(|&boards| boards > 20), "{seen:?}");
}
