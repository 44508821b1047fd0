//! Proofs, judged by VeriPB.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::time::Duration;

use clap::Parser;
use n_queens::format::{Export, Exporter};
use n_queens::{Board, CancelToken, Diagonal, ErrorKind, Outcome, Solver, Stop, Strategy};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{brute, empty, families, first, random_board};

fn check(board: &Board, proof: &str) -> Result<(), String> {
    assert!(proof.contains("\nconclusion UNSAT"));
    let (folder, mut model) = (tempfile::tempdir().unwrap(), Vec::new());
    Exporter::new(Export::Opb).write(&mut model, board).unwrap();
    let paths = [("model.opb", &model[..]), ("proof.pbp", proof.as_bytes())].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).into_os_string()
    });
    let arguments = ["veripb".into(), "--disable-result-printing".into()].into_iter().chain(paths);
    veripb::run_checker(veripb::args::Args::parse_from(arguments)).map_err(|error| format!("{error:#}"))
}

/// The reason and the accepted proof, unless the board has a solution.
fn proven(solver: &Solver, board: &Board) -> Option<(&'static str, String)> {
    let mut proof = Vec::new();
    let report = solver.clone().seed(1).timeout(Duration::from_secs(100)).solve_with_proof(board, &mut proof).unwrap();
    if matches!(report.outcome, Outcome::Solved(_)) {
        assert!(proof.is_empty());
        return None;
    }
    let proof = String::from_utf8(proof).unwrap();
    check(board, &proof).unwrap_or_else(|error| panic!("{error}\n{board:?}"));
    Some((report.reason.unwrap().name(), proof))
}

fn steps(proof: &str, rule: &str) -> usize {
    proof.lines().filter(|line| line.starts_with(rule)).count()
}

/// About seven open squares a row, where boards stop having solutions.
fn tight(n: u32, seed: u64) -> Board {
    let (mut rng, mut board) = (Xoshiro256PlusPlus::seed_from_u64(seed), empty(n));
    let is_open = |row: u32, column: u32| (row + n - column) % n < 3;
    let shuffled = rand::seq::index::sample(&mut rng, n as usize, n as usize);
    let squares = (0..n * n).map(|at| (at / n, at % n));
    let blocked = squares.filter(|at| !is_open(shuffled.index(at.0 as usize) as u32, at.1) && !rng.random_ratio(4, n));
    board.block_squares(blocked).unwrap();
    board
}

#[test]
fn every_small_board_without_a_solution_gets_a_proof() {
    let (mut reasons, mut proofs) = (BTreeSet::new(), 0);
    for seed in 0..900 {
        let (board, strategy) = (
            random_board(seed, 9),
            [Strategy::Race, Strategy::Domain, Strategy::Dfs, Strategy::Bounded][seed as usize / 2 % 4],
        );
        let proof = proven(&Solver::new().strategy(strategy).threads([1, 3][seed as usize % 2]), &board);
        assert_eq!(proof.is_some(), brute::solutions(&board).is_empty(), "{board:?}");
        proofs += usize::from(proof.is_some());
        reasons.extend(proof.map(|(reason, _)| reason));
    }
    assert!(proofs > 400 && reasons.contains("clash") && reasons.contains("exhausted"), "{proofs}");
}

#[test]
fn each_kind_of_verdict_has_its_kind_of_proof() {
    for threads in [1, 4] {
        let solver = Solver::new().threads(threads);
        let of = |board: &Board| proven(&solver, board).unwrap();
        assert_eq!([of(&empty(2)).0, of(&empty(3)).0], ["exhausted"; 2]);
        let corner = empty(30).with_queen(0, 0).unwrap();
        for clash in [corner.clone().with_queen(7, 7), corner.clone().with_queen(0, 5), corner.with_blocked(0, 0)] {
            assert_eq!(of(&clash.unwrap()).0, "clash");
        }
        for name in ["dark 100 1", "corner 100 52 1", "band 60 33 1", "hall 40 14 1 1", "halld 60 26 1 1"] {
            let (reason, proof) = of(&families::board(name));
            assert_eq!((reason, steps(&proof, "pol"), proof.lines().count()), ("weights", 1, 6), "{name}");
        }
        for name in ["knot 300 3 1", "knot 400 2 1", "knots 120 8 3 1"] {
            assert!(of(&families::board(name)).1.len() < 100_000, "{name}");
        }
    }
}

#[test]
fn a_long_search_is_proven_in_parts_on_any_number_of_threads() {
    let mut long = 0;
    for board in (0..8).map(|seed| tight(46, seed)) {
        let proofs = [1, 5].map(|threads| proven(&Solver::new().strategy(Strategy::Domain).threads(threads), &board));
        let parts = proofs.map(|proof| proof.map_or(0, |(_, proof)| steps(&proof, "@p")));
        assert_eq!(parts[0], parts[1]);
        long += usize::from(parts[0] > 10);
    }
    assert!(long > 1, "{long}");
}

#[test]
fn blocked_diagonals_are_refuted_by_their_sums() {
    let (mut by_bound, mut in_parts, mut by_equations) = (0, 0, 0);
    for seed in 0..40 {
        let (small, threads) = (families::board(&format!("diagonals 19 17 {seed}")), 1 + seed % 3);
        if let Some((_, proof)) = proven(&Solver::new().strategy(Strategy::Domain).threads(threads), &small) {
            by_bound += usize::from(steps(&proof, "pol") > 100);
            in_parts += usize::from(steps(&proof, "pol") > 100 && steps(&proof, "@p") > 0);
        }
        let large = families::board(&format!("diagonals 22 21 {seed}"));
        if let Some((_, proof)) = proven(&Solver::new().threads(threads), &large) {
            // The definitions of the diagonals' variables, and then two steps for each of six equations.
            let after_definitions = proof.lines().skip(2).skip_while(|line| line.contains(" red "));
            let equations = after_definitions.take_while(|line| line.starts_with("pol")).count();
            by_equations += usize::from(proof.contains(" red ") && equations >= 12);
        }
    }
    assert!(by_bound > 1 && in_parts > 0 && by_equations > 3, "{by_bound} {in_parts} {by_equations}");
}

#[test]
fn tight_boards_are_refuted_by_counts_of_queens() {
    for (name, _) in families::TIGHT.into_iter().filter(|&(_, has_solution)| !has_solution) {
        let board = families::board(name);
        for strategy in [Strategy::Bounded, Strategy::Race] {
            let (_, proof) = proven(&Solver::new().strategy(strategy).threads(2), &board).unwrap();
            let without_weights: Vec<&str> = proof.lines().filter(|line| !line.starts_with("pol")).collect();
            assert!(steps(&proof, "pol") < 20 && check(&board, &without_weights.join("\n")).is_err(), "{name}");
        }
    }
}

/// Proves that no solution comes before this one. Returns the number of proofs, and of those that came in parts.
fn prove_first(columns: &[u32], threads: usize) -> (usize, usize) {
    let solver = Solver::new().strategy(Strategy::Bounded).threads(threads);
    let mut board = empty(columns.len() as u32);
    let (mut proofs, mut in_parts) = (0, 0);
    for (row, &column) in (0..).zip(columns) {
        let earlier = (0..column).map(|earlier| board.clone().with_queen(row, earlier).unwrap());
        for earlier in earlier.filter(|earlier| earlier.clash().is_none()) {
            let (_, proof) = proven(&solver, &earlier).expect("an earlier solution");
            proofs += 1;
            in_parts += usize::from(steps(&proof, "@p") > 0);
        }
        board = board.with_queen(row, column).unwrap();
    }
    (proofs, in_parts)
}

#[test]
fn the_first_solutions_of_36_and_of_62_rows_are_proven_to_be_the_first() {
    let [small, large] = [36, 62].map(|n| first::tabled().into_iter().find(|columns| columns.len() == n).unwrap());
    let (proofs, in_parts) = prove_first(&small, 3);
    assert!(proofs > 50 && in_parts > 0, "{proofs}, {in_parts}");
    assert!(prove_first(&large, 1).0 > 100);
}

#[test]
fn a_proof_fails_without_a_step_or_against_another_board() {
    let solver = Solver::new().threads(1);
    let searched = (0..)
        .map(|seed| tight(24, seed))
        .find(|board| proven(&solver, board).is_some_and(|(_, proof)| (30..300).contains(&steps(&proof, "rup"))));
    for board in [empty(3), families::board("dark 40 1"), searched.unwrap()] {
        let proof = proven(&solver, &board).unwrap().1;
        let lines: Vec<&str> = proof.lines().collect();
        let removable = (0..lines.len()).filter(|&at| lines[at].starts_with("rup") || lines[at].starts_with("pol"));
        let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().join("\n");
        // The checker learns from earlier steps, so it can do without a few.
        let rejected: Vec<bool> = removable.map(|at| check(&board, &without(at)).is_err()).collect();
        assert!(rejected[rejected.len() - 1] && 2 * rejected.iter().filter(|&&is| is).count() > rejected.len());

        // This board has a solution, and the proof does not even get to count its constraints.
        let uncounted = without(1);
        assert!(check(&board, &uncounted).is_ok() && check(&empty(board.n().max(4)), &uncounted).is_err());
        assert!(check(&board.clone().with_queen(0, 1).unwrap(), &proof).is_err());
    }
}

/// Takes some bytes, and then fails or cancels. It cannot be sent to another thread.
struct Short(usize, Option<CancelToken>, std::marker::PhantomData<*const ()>);

impl Write for Short {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match (self.0.checked_sub(bytes.len()), &self.1) {
            (Some(left), _) => self.0 = left,
            (None, Some(token)) => token.cancel(),
            (None, None) => return Err(io::ErrorKind::StorageFull.into()),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_proof_that_cannot_be_finished_gives_no_verdict() {
    let length = |board: &Board| {
        let mut proof = Vec::new();
        let _ = Solver::new().strategy(Strategy::Domain).solve_with_proof(board, &mut proof).unwrap();
        proof.len()
    };
    let board = (0..).map(|seed| tight(48, seed)).find(|board| length(board) > 500_000).unwrap();
    for (threads, room) in [1, 2, 9].into_iter().flat_map(|threads| [0, 100, 50_000].map(|room| (threads, room))) {
        let (solver, token) = (Solver::new().strategy(Strategy::Domain).threads(threads), CancelToken::new());
        let full = solver.solve_with_proof(&board, Short(room, None, Default::default()));
        assert!(full.unwrap_err().io_error().unwrap().kind() == io::ErrorKind::StorageFull);
        let cancelled =
            solver.cancel(token.clone()).solve_with_proof(&board, Short(room, Some(token), Default::default()));
        assert_eq!(cancelled.unwrap().outcome, Outcome::GaveUp(Stop::Cancelled));
    }
}

#[test]
fn what_cannot_be_proven_is_refused() {
    let refusal = |strategy, n| Solver::new().strategy(strategy).solve_with_proof(&empty(n), io::sink()).err();
    for &strategy in Strategy::ALL {
        let can_prove = [Strategy::Race, Strategy::Bounded, Strategy::Domain, Strategy::Dfs].contains(&strategy);
        assert_eq!(
            refusal(strategy, 3).map(|error| error.kind()),
            (!can_prove).then_some(ErrorKind::StrategyWithoutProof)
        );
    }
    assert_eq!(refusal(Strategy::Race, 5001).unwrap().kind(), ErrorKind::TooLargeToProve);
}

/// The model must go on numbering its constraints as this proof does.
#[test]
fn a_stored_proof_is_still_accepted() {
    let diagonals = [5, 7, 10].map(Diagonal::Rising).into_iter().chain([6, 13, 14].map(Diagonal::Falling));
    let board = diagonals.fold(empty(10), |board, diagonal| board.with_blocked_diagonal(diagonal).unwrap());
    let board = board.with_queen(0, 1).unwrap().with_blocked(5, 5).unwrap();
    assert_eq!(check(&board, include_str!("../proofs/diagonals.pbp")), Ok(()));
}
