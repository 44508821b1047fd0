//! Finding one solution: the [`Solver`], its strategies, and the race.
//!
//! Every search is a `racer`: it runs for a short turn, and can then go on where it stopped. The `table` lists the
//! racers. Each worker gives turns to a `team` of them, and the first answer ends the `race`. A strategy such as `dfs`
//! is a race with a single racer. Most other files hold one racer each.

mod animation;
mod belief;
mod bounded;
mod dfs;
mod diagonals_first;
mod every;
mod fallback;
mod first_try;
mod genetic;
mod job;
mod knots;
mod lines;
mod loads;
mod local;
mod naive;
mod proving;
mod race;
mod racer;
mod reason;
mod report;
mod restarts;
mod screen;
mod setup;
mod shared_search;
mod staircase;
mod stats;
mod strategy;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod tight_first;
mod weights;

use std::io::Write;
use std::time::Instant;

use crate::board::Board;
use crate::board::construction::construct;
use crate::each::{Each, IntoBoard};
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, limit_setters};
use crate::runtime::workers::{Workers, lock};
use crate::runtime::{entropy, memory};
use crate::search::puzzle::Puzzle;
use crate::search::recorder::Recorder;
use crate::verify::Solution;

pub use animation::Animation;
pub(crate) use every::Every;
use job::{Answer, Job};
pub(crate) use lines::{cover, pigeonhole};
use race::Finish;
pub(crate) use race::attempt;
pub use reason::Reason;
pub use report::{Outcome, SolveReport};
pub(crate) use screen::{is_tight, refute};
pub use stats::{Shortcut, Stats};
pub use strategy::Strategy;

/// Finds a solution of `n` rows by search, on all cores if the board repays it. `None` for 2 and 3, which have none.
///
/// ```
/// let solution = n_queens::solve(1_000_000)?.unwrap();
/// assert_eq!(solution.columns().len(), 1_000_000);
/// assert!(n_queens::solve(3)?.is_none());
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// `Argument` if `n` is 0; `Memory`.
pub fn solve(n: u32) -> Result<Option<Solution>> {
    match Solver::new().solve(&Board::new(n)?)?.outcome {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp(why) => Err(Error::internal(format!("a call without limits gave up: {why}"))),
    }
}

/// Finds one solution of a [`Board`], with a choice of strategy, seed, threads and limits.
///
/// ```
/// use std::time::Duration;
/// use n_queens::{Board, Outcome, Solver, Strategy};
///
/// let board = Board::new(8)?.with_queen(4, 1)?.with_blocked(0, 3)?;
/// let solver = Solver::new().strategy(Strategy::Restarts).seed(7).threads(4).timeout(Duration::from_secs(60));
/// match solver.solve(&board)?.outcome {
///     Outcome::Solved(solution) => assert_eq!(solution.column(4), Some(1)),
///     other => panic!("{other:?}"),
/// }
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Solver {
    strategy: Strategy,
    seed: Option<u64>,
    forgoes_fallback: bool,
    limits: Limits,
}

impl Solver {
    /// A solver that races on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this strategy.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Seeds the random choices, so that the answer repeats on the same number of threads. The race and restarts give
    /// an empty board the same solution on any number. Without a seed, each call draws one and reports it.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Lets the race search until the time or the memory runs out, where it would hand over to the construction.
    pub fn without_fallback(mut self) -> Self {
        self.forgoes_fallback = true;
        self
    }

    limit_setters!();

    /// Solves `board`.
    ///
    /// # Errors
    /// `Argument` for a bad number of threads, or [`Strategy::Construct`] on a board with constraints;
    /// `Memory`, before the work starts.
    pub fn solve(&self, board: &Board) -> Result<SolveReport> {
        self.run(board, self.seed, None, &mut None)
    }

    /// Solves `board`, and where it has no solution, writes a proof of that to `proof`.
    ///
    /// The proof is in VeriPB's format 3, against the model of [`Export::Opb`](crate::format::Export::Opb). It is
    /// streamed, in blocks, from the calling thread. It is whole exactly if the outcome is [`Outcome::NoSolution`]: a
    /// solved board writes nothing, and a call that gives up or fails may have written a beginning.
    ///
    /// ```
    /// use n_queens::{Board, Outcome, Solver};
    ///
    /// let mut proof = Vec::new();
    /// assert_eq!(Solver::new().solve_with_proof(&Board::new(3)?, &mut proof)?.outcome, Outcome::NoSolution);
    /// assert!(proof.ends_with(b"end pseudo-Boolean proof;\n"));
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve); also for more than 5,000 rows, or a strategy other than `Race`,
    /// `Bounded`, `Domain` and `Dfs`; `Io`.
    pub fn solve_with_proof(&self, board: &Board, mut proof: impl Write) -> Result<SolveReport> {
        proving::check(self.strategy, board)?;
        self.run(board, self.seed, Some(&mut proof), &mut None)
    }

    /// Solves `board` on one thread, and records the first `steps` of the search. The search itself goes on to its end,
    /// or to its time limit. It takes no [`Shortcut`] past the strategy's own method. Without a seed, it draws a short
    /// one.
    ///
    /// ```
    /// use n_queens::{Board, Solver, Strategy};
    ///
    /// let animation = Solver::new().strategy(Strategy::Dfs).animate(&Board::new(6)?, 500)?;
    /// assert_eq!(animation.frames.last().unwrap().effort, animation.report.stats.total);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve); `Argument` for more than 64 rows, 20,000 steps or one thread, and for the
    /// strategies `Construct` and `Bounded`.
    pub fn animate(&self, board: &Board, steps: usize) -> Result<Animation> {
        let mut recorder = Some(animation::recorder(board, self.strategy, self.limits.threads, steps)?.into());
        let seed = self.seed.unwrap_or(entropy::draw()? % 1000);
        let report = self.clone().threads(1).run(board, Some(seed), None, &mut recorder)?;
        let (frames, is_whole) = recorder.map(|recorder| (recorder.frames, !recorder.is_full)).unwrap_or_default();
        Ok(Animation { board: board.clone(), strategy: self.strategy, frames, is_whole, report })
    }

    /// Solves each of `boards`, and gives the reports in their order. See [`Each`].
    ///
    /// A board's result is that of [`solve`](Self::solve) on one thread, with the seed in its report. The first
    /// board has the solver's seed, and each further one has another, so that equal boards get different solutions.
    ///
    /// ```
    /// use n_queens::{Board, Outcome, Solver};
    ///
    /// let corners = (4..).map(|n| Board::new(n)?.with_queen(0, 0));
    /// let reports = Solver::new().solve_each(corners)?.take(4).collect::<Result<Vec<_>, _>>()?;
    /// let refuted = reports.iter().map(|report| report.outcome == Outcome::NoSolution);
    /// assert!(refuted.eq([true, false, true, false]));
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Argument` for a bad number of threads. What goes wrong with a board is that board's item.
    pub fn solve_each<I>(&self, boards: I) -> Result<Each<I::IntoIter, Result<SolveReport>>>
    where
        I: IntoIterator<Item: IntoBoard>,
    {
        self.solve_each_with(boards, |solved| solved.map(|(_, report)| report))
    }

    /// The same, but each board and its report go through `finish`, on the thread that solved it.
    ///
    /// # Errors
    /// As [`solve_each`](Self::solve_each).
    pub fn solve_each_with<I, R>(
        &self,
        boards: I,
        finish: impl Fn(Result<(Board, SolveReport)>) -> R + Send + Sync + 'static,
    ) -> Result<Each<I::IntoIter, R>>
    where
        I: IntoIterator<Item: IntoBoard>,
        R: Send + 'static,
    {
        let first_seed = self.seed.map_or_else(entropy::draw, Ok)?;
        let model = self.clone();
        Each::new(boards.into_iter(), &self.limits, finish, move |limits| {
            let solver = Solver { limits, ..model.clone() };
            move |board, place| solver.run(board, Some(seed_at(first_seed, place)), None, &mut None)
        })
    }

    fn run(
        &self,
        board: &Board,
        seed: Option<u64>,
        proof: Option<&mut dyn Write>,
        recorder: &mut Option<Box<Recorder>>,
    ) -> Result<SolveReport> {
        let start = Instant::now();
        let control = self.limits.start();
        let workers = Workers::new(self.limits.threads)?;
        let seed = seed.map_or_else(entropy::draw, Ok)?;
        let job = Job {
            must_repeat: self.seed.is_some(),
            needs_proof: proof.is_some(),
            recorder: recorder.take().into(),
            ..Job::new(board, seed, &workers)
        };
        let proven = |answer: Answer| proof.map_or(Ok(()), |out| job.prove(&answer, out, &control)).map(|()| answer);
        let answer = Halt::split(job.answer(self, &control).and_then(proven))?;
        *recorder = lock(&job.recorder).take();
        let (outcome, reason, strategy) = match answer {
            Ok(Answer { solution: Ok(solution), strategy, .. }) => (Outcome::Solved(solution), None, strategy),
            Ok(Answer { solution: Err(reason), strategy, .. }) => (Outcome::NoSolution, Some(reason), strategy),
            Err(why) => (Outcome::GaveUp(why), None, self.strategy),
        };
        let fallback = strategy == Strategy::Construct && self.strategy != Strategy::Construct && board.is_empty();
        Ok(SolveReport {
            n: board.n(),
            outcome,
            reason,
            strategy,
            fallback,
            seed,
            threads: workers.threads_so_far(),
            elapsed: start.elapsed(),
            stats: std::mem::take(&mut *lock(&job.stats)),
        })
    }
}

/// The seed of the board at `place` among many. The step is odd and large, so that the seeds 1, 2 and 3 share no board's.
pub fn seed_at(first_seed: u64, place: u64) -> u64 {
    first_seed.wrapping_add(place.wrapping_mul(0xda94_2042_e4dd_58b5))
}

impl Job<'_> {
    fn answer(&self, solver: &Solver, control: &Control) -> Result<Answer, Halt> {
        let strategy = solver.strategy;
        memory::require(Puzzle::bytes(self.board))?;
        let by_clash = self.board.clash().map(|clash| (Reason::Clash(clash), Shortcut::Clash));
        let is_known = || construct(self.board.n()).is_none() && lock(&self.recorder).is_none();
        let by_size = || is_known().then_some((Reason::Exhausted, Shortcut::Size));
        if let Some((reason, shortcut)) = by_clash.or_else(by_size) {
            lock(&self.stats).shortcut = Some(shortcut);
            return Ok(Answer { solution: Err(reason), strategy, retrace: None });
        }
        control.check()?;
        match strategy {
            Strategy::Construct => self.construct(control),
            Strategy::Race if self.board.is_empty() && !solver.forgoes_fallback => {
                self.with_fallback(control, |control| self.search(strategy, control))
            }
            _ => self.search(strategy, control),
        }
    }

    fn search(&self, strategy: Strategy, control: &Control) -> Result<Answer, Halt> {
        let Finish { columns, strategy, retrace, shortcut } = race::run(self, strategy, control)?;
        lock(&self.stats).shortcut = shortcut;
        if columns.is_err() && self.board.is_empty() && construct(self.board.n()).is_some() {
            let message = format!("{strategy} claims that there is no solution, but the construction gives one");
            return Err(Error::internal(message).into());
        }
        let solution = match columns {
            Ok(columns) => Ok(Solution::found(self.board, columns, self.workers, control)?),
            Err(reason) => Err(reason),
        };
        Ok(Answer { solution, strategy, retrace })
    }
}
