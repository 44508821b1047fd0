//! Which method counts a board, and which checks it.

use std::time::Duration;

use n_queens::{CountOutcome, Counter, Method, Scheme, SecondOpinion, Shard, Way};

use crate::{brute, counted, empty, families, random_board};

#[test]
fn auto_takes_the_method_that_is_several_times_faster_than_the_others() {
    let cases = [
        ("scatter 18 72 1", Scheme::Join1),
        ("scatter 18 73 1", Scheme::Join1),
        ("scatter 22 89 1", Scheme::Colours2),
        ("corners 24 20 1", Scheme::Colours2),
        ("centre 20 50 1", Scheme::Prefix1),
        ("hall 22 11 0 1", Scheme::Prefix1),
        ("keep 30 60 1", Scheme::Prefix1),
    ];
    // A shard keeps the race out, and a count that stops at once still names its scheme.
    let counter = Counter::new().shard(Shard::new(1, 2).unwrap()).timeout(Duration::ZERO);
    for (name, scheme) in cases {
        assert_eq!(counter.count(&families::board(name)).unwrap().way, Way::Units(scheme), "{name}");
    }
}

#[test]
fn a_limit_goes_to_the_race_only_where_that_reaches_it_first() {
    for (name, limit, by_race) in
        [("scatter 20 100 1", 1_000_000, false), ("scatter 20 100 1", 2, true), ("scatter 32 9 1", 100_000, true)]
    {
        let report = Counter::new().limit(limit).count(&families::board(name)).unwrap();
        assert_eq!((report.outcome, report.way == Way::Race), (CountOutcome::AtLeast(limit), by_race), "{name}");
    }
}

#[test]
fn a_tight_board_gets_a_second_opinion_that_ends() {
    let cases = [
        ("knot 24 3 1", SecondOpinion::Method),
        ("knot 300 3 1", SecondOpinion::Method),
        ("planted 30 5 1", SecondOpinion::Method),
        ("hall 24 14 1 1", SecondOpinion::Weights),
        (families::TIGHT[3].0, SecondOpinion::Transposed),
    ];
    for (name, opinion) in cases {
        let board = families::board(name);
        let report = Counter::new().double_check(true).count(&board).unwrap();
        assert_eq!(report.outcome, CountOutcome::Counted(counted(&Counter::new(), &board)), "{name}");
        assert_eq!(report.second_opinion, Some(opinion), "{name}");
    }
    assert_eq!(Counter::new().count(&empty(8)).unwrap().second_opinion, None);
}

#[test]
fn every_way_to_count_gives_the_solutions_that_a_turn_leaves_unchanged() {
    let pinwheel =
        [(0, 0), (0, 4), (4, 0), (4, 4)].iter().fold(empty(5), |board, at| board.with_blocked(at.0, at.1).unwrap());
    let crossed = empty(9).with_blocked(0, 0).unwrap().with_blocked(8, 8).unwrap();
    let mut found = [0; 2];
    for board in (1..=9).map(empty).chain([pinwheel, crossed]).chain((0..40).map(|seed| random_board(seed, 7))) {
        let n = board.n();
        let quarter = |(row, column): (u32, u32)| (column, n - 1 - row);
        let all = brute::solutions(&board);
        let expected = [2, 1].map(|quarters| {
            let turn = |square| (0..quarters).fold(square, |square, _| quarter(square));
            let state = |(row, column)| (board.is_given(row, column), board.is_blocked(row, column));
            let keeps_the_board =
                (0..n * n).map(|at| (at / n, at % n)).all(|square| state(turn(square)) == state(square));
            let keeps = |columns: &&Vec<u32>| {
                (0..).zip(columns.iter().copied()).map(turn).all(|(row, column)| columns[row as usize] == column)
            };
            Some(if keeps_the_board { all.iter().filter(keeps).count() as u128 } else { 0 })
        });
        let counters =
            Method::ALL.iter().map(|&method| Counter::new().method(method)).chain([Counter::new().limit(1000)]);
        for counter in counters {
            let count = counted(&counter.clone().fundamental(true), &board);
            assert_eq!([count.half_turn, count.quarter_turn], expected, "{board:?}, {counter:?}");
            assert_eq!(counted(&counter, &board).half_turn, None);
        }
        found = [0, 1].map(|turn| found[turn] + expected[turn].unwrap());
    }
    assert!(found[0] > 40 && found[1] > 4, "{found:?}");
}
