//! The race's safety net on an empty board: the construction answers when the search lacks the time or the memory.

use std::time::{Duration, Instant};

use super::{Answer, Job, Strategy};
use crate::board::Board;
use crate::control::{Control, Halt, Stop};
use crate::error::Error;
use crate::workers::Workers;

/// Rows of the construction whose check is timed, to predict the time of the real one.
const SAMPLE: u32 = 1 << 15;
/// The prediction is stretched by this, for page faults and a busy machine.
const MARGIN: f64 = 2.0;

impl Job<'_> {
    pub(super) fn race_with_fallback(&self, control: &Control) -> Result<Answer, Halt> {
        let deadline = match control.deadline {
            Some(deadline) => Some(self.search_deadline(deadline)?),
            None => None,
        };
        match self.search(Strategy::Race, &Control { deadline, ..control.clone() }) {
            Err(Halt::Stop(Stop::TimedOut | Stop::OutOfBudget) | Halt::Error(Error::Memory { .. })) => {
                self.construct(control)
            }
            answer => answer,
        }
    }

    /// The last moment from which the construction can still be checked by `deadline`.
    fn search_deadline(&self, deadline: Instant) -> Result<Instant, Halt> {
        let (start, n) = (Instant::now(), self.board.n());
        let mut reserve = Duration::from_micros(100);
        if n > SAMPLE {
            let sample = Job { board: &Board::new(SAMPLE)?, seed: 0, workers: &Workers::new(Some(1))? };
            sample.construct(&Control::default())?;
            // The check has three tasks.
            let rounds = 3usize.div_ceil(self.workers.threads()) as f64;
            reserve += start.elapsed().mul_f64(MARGIN * f64::from(n) / f64::from(SAMPLE) * rounds / 3.0);
        } else {
            reserve += Duration::from_nanos(20) * n;
        }
        Ok(deadline.checked_sub(reserve).unwrap_or(start))
    }
}
