//! Options and cancellation tokens. Both are opaque, so later releases can add to them.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;
use std::time::Duration;

use n_queens::{Board, CancelToken, Limits, Order, Result, Strategy};

use crate::status::{NqStatus, bad_argument, guard};

/// The settings of a call, and its board's given queens and blocked squares. NULL stands for the defaults. Calls on
/// several threads may share one, while nothing changes it.
#[derive(Debug, Default)]
pub struct NqOptions {
    pub(crate) limits: Limits,
    pub(crate) strategy: Strategy,
    pub(crate) order: Order,
    pub(crate) seed: Option<u64>,
    queens: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
}

/// A flag that stops the calls whose options hold it.
#[derive(Debug)]
pub struct NqToken(CancelToken);

impl NqOptions {
    /// # Safety
    /// `options` is NULL or live.
    pub(crate) unsafe fn or_default<'a>(options: *const Self) -> &'a Self {
        static DEFAULT: LazyLock<NqOptions> = LazyLock::new(NqOptions::default);
        // SAFETY: the caller's promise.
        unsafe { options.as_ref() }.unwrap_or_else(|| &DEFAULT)
    }

    pub(crate) fn board(&self, n: u32) -> Result<Board> {
        let mut board = Board::new(n)?;
        board.add_queens(self.queens.iter().copied())?;
        board.block_squares(self.blocked.iter().copied())?;
        Ok(board)
    }
}

/// Changes the options by a `value` that may have been refused.
fn set<T>(options: Option<&mut NqOptions>, value: Result<T>, change: impl FnOnce(&mut NqOptions, T)) -> NqStatus {
    guard(|| {
        let Some(options) = options else { return bad_argument("options is NULL") };
        change(options, value?);
        Ok(NqStatus::NqOk)
    })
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
    set(options, Ok((row, column)), |options, square| options.queens.push(square))
}

/// Blocks a square.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_add_blocked(options: Option<&mut NqOptions>, row: u32, column: u32) -> NqStatus {
    set(options, Ok((row, column)), |options, square| options.blocked.push(square))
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
    set(options, name.to_string_lossy().parse(), |options, strategy| options.strategy = strategy)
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
    set(options, name.to_string_lossy().parse(), |options, order| options.order = order)
}

/// Seeds the random choices. On one thread, the same seed gives the same answer.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_seed(options: Option<&mut NqOptions>, seed: u64) -> NqStatus {
    set(options, Ok(seed), |options, seed| options.seed = Some(seed))
}

/// Sets the threads. A number outside 1 to 4,096 is refused by the call that uses it.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_threads(options: Option<&mut NqOptions>, threads: usize) -> NqStatus {
    set(options, Ok(threads), |options, threads| options.limits.threads = Some(threads))
}

/// Makes each call give up after this many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_timeout(options: Option<&mut NqOptions>, seconds: f64) -> NqStatus {
    let timeout = Duration::try_from_secs_f64(seconds).or_else(|error| bad_argument(&format!("bad timeout: {error}")));
    set(options, timeout, |options, timeout| options.limits.timeout = Some(timeout))
}

/// Makes calls stop when `token` is cancelled. The options keep what they need, so either may be freed first.
#[unsafe(no_mangle)]
pub extern "C" fn nq_options_set_token(options: Option<&mut NqOptions>, token: Option<&NqToken>) -> NqStatus {
    let token = token.map_or_else(|| bad_argument("token is NULL"), |token| Ok(token.0.clone()));
    set(options, token, |options, token| options.limits.token = Some(token))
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
