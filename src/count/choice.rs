//! Chooses how to count a board: one solution at a time, or by the units of which scheme.

use super::forecast::Forecast;
use super::job::units::{GpuWish, check_for_gpu};
use super::report::Way;
use super::scheme::{Method, Scheme};
use super::settings::Settings;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::search::reach::is_loose;
use crate::search::tiny::Tiny;
use crate::simd::Kernel;

/// The race finds this many solutions in less time than a forecast and the start of a method take.
const FEW_SOLUTIONS: u128 = 64;
/// Comparing the methods and starting one takes about this many nanoseconds, so a race that is quicker goes ahead.
const WORTH_A_CHOICE: f64 = 2e6;
/// The look for tightness can take a tenth of a second, so it is left out before a count of fewer nanoseconds than
/// this.
const WORTH_A_LOOK: f64 = 1e9;
/// Starting a GPU and trying it out takes seconds, so the processor does a count of fewer nanoseconds than this itself.
const WORTH_A_GPU: f64 = 60e9;

/// The solutions are taken one at a time where that is quicker. It is on a tiny board, up to a low limit, and on a
/// tight board, whose few solutions only the race's bounded search can find.
pub(super) fn way(settings: &Settings, board: &Board, is_tight: impl FnOnce() -> Result<bool>) -> Result<Way> {
    let needs_units =
        settings.checkpoint.is_some() || settings.shard.is_some() || board.is_empty() && settings.limit.is_none();
    if settings.method != Method::Auto || settings.scheme.is_some() || settings.kernel == Kernel::Gpu || needs_units {
        return scheme(settings, board).map(Way::Units);
    }
    if Tiny::counts_at_once(board) || settings.limit.is_some_and(|limit| limit <= FEW_SOLUTIONS) {
        return Ok(Way::Race);
    }
    let enough = settings.enough(board);
    let forecast = Forecast::new(board);
    let race = forecast.as_ref().map(|forecast| forecast.race(enough.unwrap_or(u128::MAX)));
    if race.is_some_and(|race| race < WORTH_A_CHOICE) {
        return Ok(Way::Race);
    }
    let (fastest, time) =
        forecast.as_ref().map_or((Scheme::Prefix1, f64::INFINITY), |forecast| forecast.by_speed(enough)[0]);
    let is_race_faster = enough.is_some() && race.is_none_or(|race| race < time);
    if is_race_faster || time > WORTH_A_LOOK && !is_loose(board) && board.clash().is_none() && is_tight()? {
        return Ok(Way::Race);
    }
    fastest.check(board).map(|()| Way::Units(fastest))
}

/// The scheme of a new count by units.
pub(super) fn scheme(settings: &Settings, board: &Board) -> Result<Scheme> {
    let scheme = match (settings.scheme, settings.method) {
        (Some(scheme), _) => scheme,
        (None, Method::Colours) => Scheme::Colours2,
        (None, Method::Auto) if settings.kernel == Kernel::Gpu => Scheme::Colours2,
        (None, Method::Join) => Scheme::Join1,
        // These are too common and too quick for a forecast. The join is several times slower for odd N.
        (None, method) if board.is_empty() => match board.n() {
            _ if method == Method::Backtrack => Scheme::Border1,
            ..=10 | 12 | 14 | 16 => Scheme::Join1,
            _ => Scheme::Colours2,
        },
        (None, _) => {
            let by_speed = Forecast::new(board).map(|forecast| forecast.by_speed(settings.enough(board)));
            let mut schemes = by_speed.into_iter().flatten().map(|(scheme, _)| scheme);
            schemes.find(|&scheme| settings.allows(scheme)).unwrap_or(Scheme::Prefix1)
        }
    };
    if settings.kernel == Kernel::Gpu {
        check_for_gpu(board, scheme)?;
    }
    if !settings.allows(scheme) {
        let own = scheme.method();
        let named = settings.method;
        return Err(Error::argument(format!("scheme {scheme} belongs to method {own}, not {named}")));
    }
    scheme.check(board).map(|()| scheme)
}

/// Whether to ask for a GPU, if each thread of the processor would have this `share` of the whole count to do.
pub(super) fn gpu(settings: &Settings, board: &Board, scheme: Scheme, share: impl FnOnce() -> f64) -> GpuWish {
    // No smaller board takes a minute on one core.
    let may_suit =
        cfg!(feature = "gpu") && settings.limit.is_none() && board.n() >= 21 && check_for_gpu(board, scheme).is_ok();
    let is_long = || Forecast::new(board).is_some_and(|forecast| forecast.by_speed(None)[0].1 * share() > WORTH_A_GPU);
    match settings.kernel {
        Kernel::Gpu if scheme == Scheme::Colours2 => GpuWish::Always(settings.gpu),
        Kernel::Auto if may_suit && is_long() => GpuWish::IfFaster,
        _ => GpuWish::Never,
    }
}
