//! Many boards that are all at hand, as in an array. They need no crew: the caller cuts them into tasks.

use crate::error::Result;
use crate::runtime::control::{CancelToken, Halt, Limits, Stop};
use crate::runtime::workers::Workers;

/// Does all `tasks` within these `limits`, or ends at the first error or stop. `work` gets the limits for one thread.
///
/// # Errors
/// Those of `work`; `Argument` for a bad number of threads.
pub fn share_tasks<T: Send>(
    tasks: impl ExactSizeIterator<Item = T>,
    limits: &Limits,
    work: impl Fn(T, Limits) -> Result<Result<(), Stop>> + Sync,
) -> Result<Result<(), Stop>> {
    Halt::split(Workers::new(limits.threads)?.share(tasks, &limits.start(), |task, control| {
        let [token, flag] = [&control.token, &control.flag].map(|token| token.as_ref().map(CancelToken::relayed));
        Ok::<_, Halt>(work(task, Limits { token, flag, ..control.for_one_thread() })??)
    }))
}
