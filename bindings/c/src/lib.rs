//! The C interface: solve, count, list, sample, verify and cancel. cbindgen turns these comments into the header's.

mod many;
mod options;
mod status;

use std::ffi::c_char;

use n_queens::support::Maybe;
use n_queens::{CountOutcome, Counter, Outcome, Solver};

use options::NqOptions;
use status::{NqStatus, bad_argument, guard, unknown};

/// A count of 128 bits: `high` times 2^64, plus `low`. `high` is 0 for every N up to 28.
#[derive(Debug)]
#[repr(C)]
pub struct NqCount {
    /// The lower 64 bits.
    pub low: u64,
    /// The upper 64 bits.
    pub high: u64,
}

/// The version of the library, as static text.
#[unsafe(no_mangle)]
pub extern "C" fn nq_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Finds a solution of `n` rows, and writes each row's column, from 0, to `columns`. That is left as it was unless the
/// status is `NQ_OK`. The search never falls back on the construction: for that, set the strategy "construct".
///
/// # Safety
/// `options` is NULL or live, and `columns` has room for `capacity` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_solve(n: u32, options: *const NqOptions, columns: *mut u32, capacity: usize) -> NqStatus {
    // SAFETY: the caller's promise.
    let options = unsafe { NqOptions::or_default(options) };
    guard(|| {
        if columns.is_null() || capacity < n as usize {
            return bad_argument("the buffer must have room for n columns");
        }
        let solver = Solver::new().strategy(options.strategy).without_fallback().limits(options.limits.clone());
        match solver.maybe(options.seed, Solver::seed).solve(&options.board(n)?)?.outcome {
            Outcome::Solved(solution) => {
                // SAFETY: the buffer has room for `n` values, which are written without being read.
                solution.iter().enumerate().for_each(|(row, column)| unsafe { columns.add(row).write(column) });
                Ok(NqStatus::NqOk)
            }
            Outcome::NoSolution => Ok(NqStatus::NqNoSolution),
            Outcome::GaveUp(why) => Ok(why.into()),
            other => unknown(other),
        }
    })
}

/// Counts the solutions of `n` rows. `total` is left as it was unless the status is `NQ_OK`.
///
/// # Safety
/// `options` is NULL or live, and `total` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_count(n: u32, options: *const NqOptions, total: *mut NqCount) -> NqStatus {
    // SAFETY: the caller's promise.
    unsafe { count(n, options, None, total) }
}

/// Counts until `limit` solutions are found, and writes the smaller of `limit` and the count to `total`. The board may
/// have any size. A limit of 2 tells whether a puzzle has exactly one solution.
///
/// # Safety
/// As for `nq_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_count_up_to(
    n: u32,
    options: *const NqOptions,
    limit: u64,
    total: *mut NqCount,
) -> NqStatus {
    // SAFETY: the caller's promise.
    unsafe { count(n, options, Some(limit), total) }
}

/// # Safety
/// As for `nq_count`.
unsafe fn count(n: u32, options: *const NqOptions, limit: Option<u64>, total: *mut NqCount) -> NqStatus {
    // SAFETY: the caller's promise.
    let options = unsafe { NqOptions::or_default(options) };
    guard(|| {
        if total.is_null() {
            return bad_argument("total is NULL");
        }
        let counter = Counter::new().limits(options.limits.clone());
        let count = match counter.maybe(limit.map(u128::from), Counter::limit).count(&options.board(n)?)?.outcome {
            CountOutcome::Counted(count) => count.total,
            CountOutcome::AtLeast(limit) => limit,
            CountOutcome::GaveUp(why) => return Ok(why.into()),
            other => return unknown(other),
        };
        // SAFETY: the caller's promise.
        unsafe { total.write(NqCount { low: count as u64, high: (count >> 64) as u64 }) };
        Ok(NqStatus::NqOk)
    })
}

/// Checks `n` columns against the rules, and against the given queens and blocked squares of `options`. After
/// `NQ_INVALID`, `nq_last_error` names the queens at fault.
///
/// # Safety
/// `options` is NULL or live, and `columns` holds `n` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_verify(n: u32, options: *const NqOptions, columns: *const u32) -> NqStatus {
    guard(|| {
        if columns.is_null() {
            return bad_argument("columns is NULL");
        }
        // SAFETY: the caller's promise.
        let (options, columns) =
            unsafe { (NqOptions::or_default(options), std::slice::from_raw_parts(columns, n as usize)) };
        n_queens::verify(&options.board(n)?, columns).map(|()| NqStatus::NqOk)
    })
}
