//! Many solutions, each passed to a function of the caller's: all of them, or random ones.

use std::ffi::{c_int, c_void};

use n_queens::sample::Uniformity;
use n_queens::support::Maybe;
use n_queens::{Lister, Result, Sampler, Solution, Stop};

use crate::options::NqOptions;
use crate::status::{NqStatus, bad_argument, guard};

/// Receives a solution's `n` columns, which last until it returns, and the caller's `context`. It runs on the calling
/// thread, and returns 0 to go on or anything else to stop. It must not throw or `longjmp`.
pub type NqVisitor = Option<unsafe extern "C" fn(columns: *const u32, n: u32, context: *mut c_void) -> c_int>;

/// Passes on the solutions until they end or `visit` stops.
///
/// # Safety
/// `visit` may be called with `context`.
unsafe fn pass_on<I: Iterator<Item = Result<Solution>>>(
    solutions: &mut I,
    stopped: impl Fn(&I) -> Option<Stop>,
    visit: NqVisitor,
    context: *mut c_void,
) -> Result<NqStatus> {
    let Some(visit) = visit else { return bad_argument("visit is NULL") };
    let mut status = NqStatus::NqNoSolution;
    for solution in &mut *solutions {
        let solution = solution?;
        status = NqStatus::NqOk;
        // SAFETY: the caller's promise.
        if unsafe { visit(solution.try_columns()?.as_ptr(), solution.n(), context) } != 0 {
            return Ok(status);
        }
    }
    Ok(stopped(solutions).map_or(status, NqStatus::from))
}

/// Passes each solution of `n` rows to `visit`, in the order of `nq_options_set_order`. It searches only a little ahead.
///
/// Returns `NQ_OK` after the last one or when `visit` stops, and `NQ_NO_SOLUTION` if there is none. After any other
/// status, the solutions so far are right, but there may be more.
///
/// # Safety
/// `options` is NULL or live, and `visit` may be called with `context`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_list(
    n: u32,
    options: *const NqOptions,
    visit: NqVisitor,
    context: *mut c_void,
) -> NqStatus {
    // SAFETY: the caller's promise.
    let options = unsafe { NqOptions::or_default(options) };
    guard(|| {
        let lister = Lister::new().order(options.order).limits(options.limits.clone());
        let mut solutions = lister.list(&options.board(n)?)?;
        // SAFETY: the caller's promise.
        unsafe { pass_on(&mut solutions, n_queens::Solutions::stopped, visit, context) }
    })
}

/// Draws `count` independent solutions of `n` rows, with replacement, each as likely as any other, and passes them to
/// `visit`. The same seed gives the same ones on any number of threads. `count` is at least 1.
///
/// The status is as for `nq_list`, and is also `NQ_GAVE_UP` on a board on which the samples cannot get near uniform.
/// With `NQ_OK`, `is_exact` gets 1 if they are exactly uniform, and 0 if they are nearly so.
///
/// # Safety
/// As for `nq_list`, and `is_exact` is NULL or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_sample(
    n: u32,
    options: *const NqOptions,
    count: u64,
    visit: NqVisitor,
    context: *mut c_void,
    is_exact: *mut c_int,
) -> NqStatus {
    // SAFETY: the caller's promise.
    let options = unsafe { NqOptions::or_default(options) };
    guard(|| {
        if count == 0 {
            return bad_argument("count must be at least 1");
        }
        let sampler = Sampler::new().maybe(options.seed, Sampler::seed).limits(options.limits.clone());
        let mut samples = sampler.sample(&options.board(n)?, count)?;
        // SAFETY: the caller's promise.
        let status = unsafe { pass_on(&mut samples, n_queens::sample::Samples::stopped, visit, context) }?;
        if status == NqStatus::NqOk && !is_exact.is_null() {
            // SAFETY: the caller's promise.
            unsafe { is_exact.write((samples.uniformity() != Some(Uniformity::Near)).into()) };
        }
        Ok(status)
    })
}
