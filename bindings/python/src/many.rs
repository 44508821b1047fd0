//! `solve_many`, `count_many` and `verify_many`: an array of boards in, and an array of answers out.

use bytemuck::Pod;
use n_queens::support::{Maybe, fresh_seed, seed_at, share_tasks};
use n_queens::{Board, CountOutcome, Counter, Error, ErrorKind, Limits, Outcome, Solver, Stop, Verdict, Verifier};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use crate::arguments::{Timeout, Whole, whole};
use crate::array::{self, Array};
use crate::calls::{gave_up, interruptibly, raise};
use crate::cancel::{Cancel, Token};

/// The boards are cut into about so many tasks, so that a hard one holds up few others. A task has at most so many.
const TASKS: usize = 4096;
const MOST_IN_A_TASK: usize = 1024;

/// Whether a board has got its answer.
type Answered = n_queens::Result<Result<(), Stop>>;

/// One call.
struct Many {
    boards: Array,
    token: Token,
    limits: Limits,
}

impl Many {
    fn new(
        boards: &Bound<'_, PyAny>,
        threads: Option<Whole<usize>>,
        timeout: Option<Timeout>,
        cancel: Cancel<'_>,
    ) -> PyResult<Self> {
        let expected = || PyTypeError::new_err("give an array of numbers, with K rows of N columns for K boards");
        let boards = Array::of_many(boards)?.filter(|boards| boards.width() > 0).ok_or_else(expected)?;
        let token = Token::new(cancel)?;
        Ok(Many { boards, limits: token.limits(threads, timeout), token })
    }

    /// So many items for each board. Each task calls `make`, and the result with each board's place, columns and items.
    fn answers<T: Pod + Send, Answer: FnMut(usize, &[u32], &mut [T]) -> Answered>(
        &self,
        py: Python<'_>,
        each: usize,
        make: impl Fn(Limits) -> Answer + Sync,
    ) -> PyResult<Vec<T>> {
        let Many { boards, token, limits } = self;
        let mut answers = array::zeros(boards.lines() * each)?;
        let size = (boards.lines() / TASKS).clamp(1, MOST_IN_A_TASK);
        let work = |(task, answers): (usize, &mut [T]), limits| {
            let mut answer = make(limits);
            let mut columns = vec![0; boards.width()];
            for (place, items) in (task * size..).zip(answers.chunks_mut(each)) {
                boards.read(place, &mut columns);
                let at_board = |error: Error| Error::new(error.kind(), format!("board {place}: {error}"));
                if let Err(why) = answer(place, &columns, items).map_err(at_board)? {
                    return Ok(Err(why));
                }
            }
            Ok(Ok(()))
        };
        let tasks = answers.chunks_mut(size * each).enumerate();
        interruptibly(py, token, || share_tasks(tasks, limits, work))?.map_err(raise)?.map_err(gave_up)?;
        Ok(answers)
    }
}

fn unknown(outcome: impl std::fmt::Debug) -> Error {
    Error::new(ErrorKind::Internal, format!("an unknown outcome: {outcome:?}"))
}

/// Solves K boards, which are the rows of a K x N array, with -1 for a row of the board that has no queen.
///
/// Returns the solutions as K x N int32, with a row of -1 where there is none. With a `seed`, they are those of
/// `solve_each`. `timeout` is for the whole call, which raises TimeoutError if it runs out.
#[pyfunction]
#[pyo3(signature = (boards, *, seed=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn solve_many<'py>(
    boards: &Bound<'py, PyAny>,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = boards.py();
    let many = Many::new(boards, threads, timeout, cancel)?;
    let seed = whole(seed).map_or_else(fresh_seed, Ok).map_err(raise)?;
    let n = many.boards.width();
    let solutions = many.answers(py, n, |limits| {
        let mut solver = Solver::new().without_fallback().limits(limits);
        move |place, given: &[u32], columns: &mut [u32]| {
            solver = std::mem::take(&mut solver).seed(seed_at(seed, place as u64));
            match solver.solve(&array::board(given)?)?.outcome {
                Outcome::Solved(solution) => columns.copy_from_slice(solution.columns()),
                Outcome::NoSolution => columns.fill((-1i32).cast_unsigned()),
                Outcome::GaveUp(why) => return Ok(Err(why)),
                other => return Err(unknown(other)),
            }
            Ok(Ok(()))
        }
    })?;
    array::result(py, solutions, "i", &[many.boards.lines(), n])
}

/// Counts the solutions of each board of an array, as `solve_many` takes it, up to a `limit`. Returns K uint64.
#[pyfunction]
#[pyo3(signature = (boards, limit=None, *, threads=None, timeout=None, cancel=None))]
pub(crate) fn count_many<'py>(
    boards: &Bound<'py, PyAny>,
    limit: Option<Whole<u128>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = boards.py();
    let many = Many::new(boards, threads, timeout, cancel)?;
    let counts = many.answers(py, 1, |limits| {
        let counter = Counter::new().maybe(whole(limit), Counter::limit).limits(limits);
        move |_, given: &[u32], count: &mut [u128]| {
            count[0] = match counter.count(&array::board(given)?)?.outcome {
                CountOutcome::Counted(count) => count.total,
                CountOutcome::AtLeast(limit) => limit,
                CountOutcome::GaveUp(why) => return Ok(Err(why)),
                other => return Err(unknown(other)),
            };
            Ok(Ok(()))
        }
    })?;
    let mut narrow = array::zeros::<u64>(counts.len())?;
    for (place, &count) in counts.iter().enumerate() {
        let too_large = |_| PyOverflowError::new_err(format!("board {place}: its count, {count}, does not fit uint64"));
        narrow[place] = count.try_into().map_err(too_large)?;
    }
    array::result(py, narrow, "Q", &[counts.len()])
}

/// Tells for each row of a K x N array whether it is a solution. Returns K bool.
#[pyfunction]
#[pyo3(signature = (placements, *, threads=None, timeout=None, cancel=None))]
pub(crate) fn verify_many<'py>(
    placements: &Bound<'py, PyAny>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = placements.py();
    let many = Many::new(placements, threads, timeout, cancel)?;
    let board = &Board::new(many.boards.width().try_into().unwrap_or(u32::MAX)).map_err(raise)?;
    let verdicts = many.answers(py, 1, |limits| {
        let verifier = Verifier::new().limits(limits);
        move |_, columns: &[u32], is_valid: &mut [u8]| {
            is_valid[0] = match verifier.check(board, columns)? {
                Verdict::Valid => 1,
                Verdict::Invalid(_) => 0,
                Verdict::GaveUp(why) => return Ok(Err(why)),
                other => return Err(unknown(other)),
            };
            Ok(Ok(()))
        }
    })?;
    array::result(py, verdicts, "?", &[many.boards.lines()])
}
