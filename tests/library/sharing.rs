//! Many threads on small boards, cancelled at random moments. A call gives its right answer, or gives up.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use n_queens::format::{Format, Writer};
use n_queens::{
    CancelToken, CountOutcome, Counter, Lister, Method, Outcome, Solver, Stop, Strategy, Verdict, Verifier,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{empty, published, random_board};

/// Calls `call` this many times with a seed, a number of threads, and a token that is cancelled at a random moment.
/// `call` returns whether it finished. Some calls must finish, and some must not.
fn cancel_at_random(rounds: u64, call: impl Fn(u64, usize, CancelToken) -> bool) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(rounds);
    let mut finished = 0;
    for seed in 0..rounds {
        let token = CancelToken::new();
        let threads = rng.random_range(2..40);
        let delay = Duration::from_micros(rng.random_range(0..1000) * rng.random_range(0..4));
        finished += u64::from(thread::scope(|scope| {
            match seed % 8 {
                0 => {}
                1 => token.cancel(),
                _ => drop(scope.spawn(|| {
                    thread::sleep(delay);
                    token.cancel();
                })),
            }
            call(seed, threads, token.clone())
        }));
    }
    assert!((rounds / 8..rounds).contains(&finished), "{finished} of {rounds} finished");
}

#[test]
fn a_shared_refutation_is_never_cut_short() {
    cancel_at_random(2000, |seed, threads, token| {
        let board = random_board(seed, 11);
        let strategy = [Strategy::Domain, Strategy::Dfs, Strategy::Race][seed as usize % 3];
        let solver = Solver::new().strategy(strategy).seed(seed).threads(threads).cancel(token);
        let outcome = solver.solve(&board).unwrap().outcome;
        let has_answer = outcome != Outcome::GaveUp(Stop::Cancelled);
        assert!(
            !has_answer || (outcome == Outcome::NoSolution) == (n_queens::support::count_plainly(&board) == 0),
            "{board:?}"
        );
        has_answer
    });
}

#[test]
fn a_shared_count_is_whole_or_has_no_total() {
    cancel_at_random(1500, |seed, threads, token| {
        let counter = Counter::new().method(Method::ALL[seed as usize % 3 + 1]).threads(threads).cancel(token);
        match counter.count(&empty(11)).unwrap().outcome {
            CountOutcome::Counted(count) => assert_eq!(count.total, published(11).0),
            other => return other != CountOutcome::GaveUp(Stop::Cancelled),
        }
        true
    });
}

#[test]
fn a_shared_board_is_solved_or_given_up() {
    cancel_at_random(80, |seed, threads, token| {
        let board = empty(600_000 + 4099 * seed as u32);
        let solver = Solver::new().strategy(Strategy::Restarts).seed(seed).threads(threads).cancel(token);
        let Outcome::Solved(solution) = solver.solve(&board).unwrap().outcome else { return false };
        let mut columns = Vec::from(solution);
        assert_eq!(n_queens::support::attacking_pairs(&columns).unwrap(), 0);
        columns.swap(seed as usize, 500_000);
        columns[400_000] = columns[300_000];
        let [alone, shared] = [1, threads].map(|threads| Verifier::new().threads(threads).check(&board, &columns));
        assert!(matches!((alone.unwrap(), shared.unwrap()), (Verdict::Invalid(a), Verdict::Invalid(b)) if a == b));
        true
    });
}

/// A reader at the other end of a pipe, which holds up some writes.
struct SlowReader(Vec<u8>);

impl Write for SlowReader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        thread::sleep(Duration::from_micros(if bytes.len().is_multiple_of(7) { 500 } else { 0 }));
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_shared_list_is_a_beginning_of_the_whole_in_whole_lines() {
    let board = empty(14).with_queen(13, 2).unwrap();
    let line = |solution: n_queens::Result<n_queens::Solution>| format!("{}\n", solution.unwrap());
    let lines: Vec<String> = Lister::new().threads(1).list(&board).unwrap().map(line).collect();
    assert_eq!(lines.len() as u128, n_queens::support::count_plainly(&board));
    cancel_at_random(400, |seed, threads, token| {
        let limit = (seed % 3 > 0).then_some(seed * seed / 4);
        let mut out = SlowReader(Vec::new());
        let mut solutions = Lister::new().threads(threads).cancel(token).list(&board).unwrap();
        let written = Writer::new(Format::List).write_list(&mut out, &mut solutions, limit).unwrap();
        assert!(out.0 == lines[..written as usize].concat().as_bytes());
        let is_whole = written == limit.unwrap_or(u64::MAX).min(lines.len() as u64);
        assert!(is_whole || solutions.stopped().is_some());
        is_whole
    });
}
