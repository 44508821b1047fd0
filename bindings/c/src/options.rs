//! Options and cancellation tokens. Both are opaque, so later releases can add to them.

use std::ffi::{CStr, c_char};
use std::time::Duration;

use n_queens::{Board, CancelToken, Counter, Lister, Result, Sampler, Solver};

use crate::status::{NqStatus, bad_argument, guard};

/// The settings of a call, and its board's given queens and blocked squares. NULL stands for the defaults. Calls on
/// several threads may share one, while nothing changes it.
#[derive(Debug, Default)]
pub struct NqOptions {
    pub(crate) solver: Solver,
    pub(crate) counter: Counter,
    pub(crate) lister: Lister,
    pub(crate) sampler: Sampler,
    queens: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
}

/// A flag that stops the calls whose options hold it.
#[derive(Debug)]
pub struct NqToken(CancelToken);

pub(crate) fn board(n: u32, options: Option<&NqOptions>) -> Result<Board> {
    let mut board = Board::new(n)?;
    if let Some(options) = options {
        board.add_queens(options.queens.iter().copied())?;
        board.block_squares(options.blocked.iter().copied())?;
    }
    Ok(board)
}

fn change(options: Option<&mut NqOptions>, change: impl FnOnce(&mut NqOptions) -> Result<()>) -> NqStatus {
    guard(|| {
        options.map_or_else(|| bad_argument("options is NULL"), |options| change(options).map(|()| NqStatus::NqOk))
    })
}

/// Sets the same thing for every kind of call.
macro_rules! set_all {
    ($options:ident, $setter:ident($value:expr)) => {{
        $options.solver = $options.solver.clone().$setter($value);
        $options.counter = $options.counter.clone().$setter($value);
        $options.lister = $options.lister.clone().$setter($value);
        $options.sampler = $options.sampler.clone().$setter($value);
        Ok(())
    }};
}

/// New options: an empty board, the race, all cores, no limit. Free them with `nq_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_new() -> Box<NqOptions> {
    Box::default()
}

/// Frees options. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_free(options: Option<Box<NqOptions>>) {
    drop(options);
}

/// Gives a queen. Rows and columns count from 0. A square off the board is refused by the call that uses it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_add_queen(options: Option<&mut NqOptions>, row: u32, column: u32) -> NqStatus {
    change(options, |options| {
        options.queens.push((row, column));
        Ok(())
    })
}

/// Blocks a square.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_add_blocked(options: Option<&mut NqOptions>, row: u32, column: u32) -> NqStatus {
    change(options, |options| {
        options.blocked.push((row, column));
        Ok(())
    })
}

/// Sets the strategy: "race", "restarts", "belief", "local", "domain", "bounded", "dfs", "genetic", "naive" or
/// "construct".
///
/// # Safety
/// `name` is NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_options_set_strategy(options: Option<&mut NqOptions>, name: *const c_char) -> NqStatus {
    // SAFETY: the caller's promise.
    let name = if name.is_null() { c"" } else { unsafe { CStr::from_ptr(name) } };
    change(options, |options| {
        name.to_string_lossy().parse().map(|strategy| options.solver = options.solver.clone().strategy(strategy))
    })
}

/// Sets the order of `nq_list`: "lexicographic", which is the default, or "any", which is far quicker on a large or
/// tight board.
///
/// # Safety
/// `name` is NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_options_set_order(options: Option<&mut NqOptions>, name: *const c_char) -> NqStatus {
    // SAFETY: the caller's promise.
    let name = if name.is_null() { c"" } else { unsafe { CStr::from_ptr(name) } };
    change(options, |options| {
        name.to_string_lossy().parse().map(|order| options.lister = options.lister.clone().order(order))
    })
}

/// Seeds the random choices. On one thread, the same seed gives the same answer.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_seed(options: Option<&mut NqOptions>, seed: u64) -> NqStatus {
    change(options, |options| {
        options.solver = options.solver.clone().seed(seed);
        options.sampler = options.sampler.clone().seed(seed);
        Ok(())
    })
}

/// Sets the threads. A number outside 1 to 4,096 is refused by the call that uses it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_threads(options: Option<&mut NqOptions>, threads: usize) -> NqStatus {
    change(options, |options| set_all!(options, threads(threads)))
}

/// Makes each call give up after this many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_timeout(options: Option<&mut NqOptions>, seconds: f64) -> NqStatus {
    change(options, |options| {
        let timeout =
            Duration::try_from_secs_f64(seconds).or_else(|error| bad_argument(&format!("bad timeout: {error}")))?;
        set_all!(options, timeout(timeout))
    })
}

/// Makes calls stop when `token` is cancelled. The options keep what they need, so either may be freed first.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_token(options: Option<&mut NqOptions>, token: Option<&NqToken>) -> NqStatus {
    change(options, |options| {
        let Some(NqToken(token)) = token else { return bad_argument("token is NULL") };
        set_all!(options, cancel(token.clone()))
    })
}

/// A new token. Free it with `nq_token_free`.
#[unsafe(no_mangle)]
pub extern "C" fn nq_token_new() -> Box<NqToken> {
    Box::new(NqToken(CancelToken::new()))
}

/// Cancels a token for good. It is one atomic store, so any thread or signal handler may call it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nq_token_cancel(token: Option<&NqToken>) {
    token.inspect(|token| token.0.cancel());
}

/// Frees a token. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nq_token_free(token: Option<Box<NqToken>>) {
    drop(token);
}
