//! Counts again in another way, for a double check.

use std::time::{Duration, Instant};

use super::forecast::Forecast;
use super::job::late_journal::LateCheckpoint;
use super::job::run::Goal;
use super::limit::OneByOne;
use super::method::engine::Sums;
use super::method::plain;
use super::method::turns::{TurnSearch, Turns};
use super::report::{CountOutcome, SecondOpinion, Way};
use super::scheme::Scheme;
use super::setup::{Call, Job};
use crate::error::Error;
use crate::runtime::control::{Control, Halt, Stop};
use crate::search::puzzle::Puzzle;

/// After the race, another method gets this many times the time of the race, and one second more.
const PATIENCE: u32 = 100;

/// Fails unless a second count gives the same sums.
///
/// The race can decide a tight board that no other search here would finish. So if those take too long, the race runs
/// again, on the transposed board.
pub(super) fn check(call: &Call<'_>, sums: Sums, first: Way) -> Result<SecondOpinion, Halt> {
    call.control.progress.start(0, 0);
    let patience = (first == Way::Race).then(|| PATIENCE * call.start.elapsed() + Duration::from_secs(1));
    let deadline = patience.map(|patience| Instant::now() + patience).into_iter().chain(call.control.deadline).min();
    let control = Control { deadline, ..call.control.clone() };
    let (opinion, (name, second)) = match by_another_method(call, first, &control) {
        Err(Halt::Stop(Stop::TimedOut)) if deadline != call.control.deadline => {
            (SecondOpinion::Transposed, ("the race on the transposed board", transposed(call)?))
        }
        counted => (SecondOpinion::Method, counted?),
    };
    if sums != second {
        let show = |sums: Sums| format!("{} ({} and {} symmetric)", sums.total, sums.half_turn, sums.quarter_turn);
        let message = format!("the methods disagree: {first} counts {}, and {name} {}", show(sums), show(second));
        return Err(Error::internal(message).into());
    }
    Ok(opinion)
}

/// The name of the fastest other method, and its sums. That may be a plain search, on one thread.
fn by_another_method(call: &Call<'_>, first: Way, control: &Control) -> Result<(&'static str, Sums), Halt> {
    let is_other = |scheme: Scheme| !matches!(first, Way::Units(used) if used.method() == scheme.method());
    let shares_code = |scheme: Scheme| first == Way::Race && scheme == Scheme::Prefix1;
    let checkpoint = call.settings.checkpoint.as_ref().map(|path| path.with_added_extension("check"));
    let is_begun = checkpoint.as_ref().is_some_and(|path| path.exists());
    let fastest = Forecast::new(call.board).and_then(|forecast| {
        let (scheme, time) =
            forecast.by_speed(None).into_iter().find(|&(scheme, _)| is_other(scheme) && !shares_code(scheme))?;
        (is_begun || time < forecast.plain() * call.workers.threads() as f64).then_some(scheme)
    });
    let Some(mut scheme) = fastest else {
        let total = plain::count_by_fewest(call.board, control)?;
        let turns = (call.settings.fundamental && total > 0).then(|| Turns::new(call.board, 1, TurnSearch::Second));
        let sums = turns.flatten().map_or(Ok(Sums::default()), |turns| turns.count(0, control))?;
        return Ok(("the plain search", Sums { total, ..sums }));
    };
    // A count with a checkpoint does not start with the race, and so could not resume the check of one.
    let late = call.settings.late_checkpoint.clone().filter(|_| first != Way::Race);
    let late_checkpoint = late.map(|late| LateCheckpoint { path: late.path.with_added_extension("check"), ..late });
    let job = Job {
        checkpoint: checkpoint.as_deref(),
        late_checkpoint,
        skipped: None,
        turns: TurnSearch::Second,
        goal: Goal::All,
    };
    let sums = call.sums(&mut scheme, is_other, job, control)?;
    Ok((scheme.method().name(), sums))
}

fn transposed(call: &Call<'_>) -> Result<Sums, Halt> {
    let board = call.board.transposed()?;
    match OneByOne::new(&board, call).count(|| Puzzle::new(&board, call.backend), &mut None)? {
        CountOutcome::Counted(count) => Ok(count.sums()),
        other => Err(Error::internal(format!("a count without a limit ended as {other:?}")).into()),
    }
}
