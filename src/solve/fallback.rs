//! The race's safety net on an empty board: the construction answers when the search lacks the time or the memory.
//!
//! The construction has to be checked by the deadline too. Where time is plentiful, the search stops early enough for
//! that, by a prediction. Where it is short, the construction is checked first, and the search gets all that is left.

use std::time::{Duration, Instant};

use super::job::{Answer, Job};
use crate::board::Board;
use crate::error::ErrorKind;
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::workers::Workers;

/// Rows of the construction whose check is timed, to predict the time of the real one.
const SAMPLE: u32 = 1 << 15;
/// The prediction is stretched by this, for page faults and a busy machine.
const MARGIN: f64 = 2.0;
/// Time is plentiful from this many times the stretched prediction: the search then has room to finish.
const PLENTY: u32 = 3;

impl Job<'_> {
    pub(super) fn with_fallback(
        &self,
        control: &Control,
        search: impl FnOnce(&Control) -> Result<Answer, Halt>,
    ) -> Result<Answer, Halt> {
        let mut searching = control.clone();
        let mut constructed = None;
        if let Some(deadline) = control.deadline {
            let reserve = self.time_to_construct()?;
            if deadline.saturating_duration_since(Instant::now()) > PLENTY * reserve {
                searching.deadline = Some(deadline - reserve);
            } else {
                constructed = Some(self.construct(control)?);
            }
        }
        match search(&searching) {
            Err(Halt::Stop(Stop::TimedOut | Stop::OutOfBudget)) => {}
            Err(Halt::Error(error)) if error.kind() == ErrorKind::Memory => {}
            answer => return answer,
        }
        constructed.map_or_else(|| self.construct(control), Ok)
    }

    fn time_to_construct(&self) -> Result<Duration, Halt> {
        // The scheduler can take this long to give a thread its turn.
        let start = Instant::now();
        let n = self.board.n();
        let latency = Duration::from_millis(20);
        if n <= SAMPLE {
            return Ok(latency);
        }
        Job::new(&Board::new(SAMPLE)?, 0, &Workers::new(Some(1))?).construct(&Control::default())?;
        // Memory may not keep up with more threads than these.
        let threads = self.workers.within_cores().threads().min(4) as f64;
        Ok(latency + start.elapsed().mul_f64(MARGIN * f64::from(n) / f64::from(SAMPLE) / threads))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Strategy;
    use crate::error::Error;

    #[test]
    fn only_a_lack_of_time_or_memory_falls_back() {
        let board = Board::new(100_000).unwrap();
        let workers = Workers::new(Some(1)).unwrap();
        let job = Job::new(&board, 0, &workers);
        let deadline = Instant::now() + Duration::from_secs(3600);
        let control = Control { deadline: Some(deadline), ..Control::default() };
        let ending_in = |halt: Halt| {
            job.with_fallback(&control, |searching| {
                assert!(searching.deadline.unwrap() < deadline);
                Err(halt)
            })
        };
        for halt in [Stop::TimedOut.into(), Error::out_of_memory().into()] {
            let answer = ending_in(halt).ok().unwrap();
            assert!(
                answer.strategy == Strategy::Construct
                    && answer.solution.unwrap().iter().eq(crate::support::construct(100_000).unwrap())
            );
        }
        assert!(matches!(ending_in(Stop::Cancelled.into()), Err(Halt::Stop(Stop::Cancelled))));
        assert!(
            matches!(ending_in(Error::internal("a fault").into()), Err(Halt::Error(error)) if error.kind() == ErrorKind::Internal)
        );
    }
}
