//! One tour: a small random tree of partly filled boards, whose leaves add up to an unbiased estimate of the count.
//!
//! Each board has a *weight*: one over the number of times that a tour is expected to meet it. A new queen divides it
//! by her chance (the Rosenbluth weight), and splitting or pruning divides it by the expected number of copies. So
//! whatever the chances and the copies are, each solution adds 1 to a tour on average.
//!
//! A board's *contribution* is its weight times its importance: what it is likely to add to the tour's estimate.
//! Splitting and pruning keep the contributions of a stage's boards nearly equal (a weight window).

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::draw::Drawer;
use super::fit::Fitter;
use super::last_rows::LastRows;
use super::plan::Plan;
use super::scales::Scales;
use crate::runtime::control::{Control, Stop};
use crate::simd::with_simd;

/// Limits on the expected copies of a board. Its importance may be wrong, so no board is pruned for certain.
const FEWEST_COPIES: f64 = 0.05;
const MOST_COPIES: f64 = 32.0;
/// The work between two polls.
const POLL: u64 = 100_000;

/// Makes the tours of one thread, and holds their memory.
pub(crate) struct TourRunner {
    /// The board at the start of each stage but the first.
    boards: Vec<Scales>,
    fitter: Fitter,
    last_rows: LastRows,
    drawer: Drawer,
    /// The free rows, each with its lopsidedness, in the order in which they get their queens.
    order: Vec<(f32, u32)>,
    columns: Vec<u32>,
    /// For each stage, how many boards of this tour have started it.
    populations: Vec<f64>,
    /// For [`Plan::learn`]: the sum over all tours at each stage and at the end, until somebody takes them.
    pub(crate) contributions: Vec<f64>,
    /// In steps of very roughly a nanosecond.
    pub(crate) work: u64,
    next_poll: u64,
}

/// What a tour has found so far.
pub(crate) struct Tour {
    /// As a multiple of the plan's [`unit`](Plan::unit).
    pub(crate) estimate: f64,
    /// The solution with which the estimate has passed its mark.
    pub(crate) marked: Option<Vec<u32>>,
}

/// A tour while it runs.
struct Walk<'a> {
    plan: &'a Plan,
    rng: &'a mut Xoshiro256PlusPlus,
    control: &'a Control,
    mark: f64,
    tour: Tour,
}

impl TourRunner {
    pub(crate) fn new(plan: &Plan) -> Self {
        let stages = plan.stages.len();
        TourRunner {
            boards: vec![plan.root.clone(); stages],
            fitter: Fitter::default(),
            last_rows: LastRows::default(),
            drawer: Drawer::default(),
            order: Vec::new(),
            columns: plan.given.clone(),
            populations: vec![0.0; stages],
            contributions: vec![0.0; stages + 1],
            work: 0,
            next_poll: 0,
        }
    }

    /// Makes a tour. If `mark` is random from 0 to above every estimate, each solution is as likely to be marked.
    pub(crate) fn tour(
        &mut self,
        plan: &Plan,
        mark: f64,
        rng: &mut Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Tour, Stop> {
        self.populations.fill(0.0);
        let mut walk = Walk { plan, rng, control, mark, tour: Tour { estimate: 0.0, marked: None } };
        self.grow(0, 0.0, &mut walk)?;
        Ok(walk.tour)
    }

    /// Fits the board at the start of a stage, and grows as many copies of it as its contribution deserves.
    fn split_or_prune(&mut self, at: usize, log_weight: f64, walk: &mut Walk<'_>) -> Result<(), Stop> {
        let Walk { plan, control, .. } = *walk;
        let stage = &plan.stages[at];
        let board = &mut self.boards[at];
        let mut log_importance = 0.0;
        for _ in 0..plan.tuning.rounds {
            self.work += (board.free_columns.len() * (2 * board.groups.len() + 6) + 2 * board.columns.len()) as u64;
            let fit = with_simd!(plan.backend, |_simd| self.fitter.round(board, &plan.by_column, control))?;
            let Some(fit) = fit else { return Ok(()) };
            log_importance = fit.log_importance;
        }
        let contribution = (log_weight + log_importance - stage.log_mean).min(300.0).exp();
        self.contributions[at] += contribution;
        let thinning = (self.populations[at] / (plan.overpopulation * stage.population)).max(1.0).powi(2);
        let mut copies = (contribution * stage.population).clamp(FEWEST_COPIES, MOST_COPIES) / thinning;
        // At the last stage, the exact count of a copy would be the same.
        if at + 1 == plan.stages.len() || !plan.may_split {
            copies = copies.min(1.0);
        }
        // A fraction of a copy adds noise of its own, so only a board that deserves under half plays Russian roulette.
        if copies > 0.5 {
            copies = copies.round();
        }
        let log_weight = log_weight - copies.ln();
        (0..(copies + walk.rng.random::<f64>()) as usize).try_for_each(|_| self.grow(at, log_weight, walk))
    }

    /// Fills the rows of a stage.
    fn grow(&mut self, at: usize, log_weight: f64, walk: &mut Walk<'_>) -> Result<(), Stop> {
        self.populations[at] += 1.0;
        if self.work >= self.next_poll {
            self.next_poll = self.work + POLL;
            walk.control.check()?;
        }
        if at + 1 == walk.plan.stages.len() {
            self.finish(log_weight, walk);
            return Ok(());
        }
        let log_chance = with_simd!(walk.plan.backend, |_simd| self.place(at, walk));
        log_chance.map_or(Ok(()), |log_chance| self.split_or_prune(at + 1, log_weight - log_chance, walk))
    }

    /// Makes the next stage's board. Returns the logarithm of the chance of its new queens, or `None` at a dead end.
    #[inline(always)]
    fn place(&mut self, at: usize, walk: &mut Walk<'_>) -> Option<f64> {
        let plan = walk.plan;
        let rows = plan.stages[at].rows.len();
        let (earlier, later) = self.boards.split_at_mut(at + 1);
        let (parent, board) = (&earlier[at], &mut later[0]);
        board.copy(parent);
        let row_work = (board.columns.len() / 3).min(3 * board.free_columns.len()) + 40;
        self.work += ((rows + 1) * row_work) as u64;
        self.order.clear();
        if plan.tuning.picks_rows {
            for &row in &parent.free_rows {
                self.order.push((self.drawer.lopsidedness(parent, row as usize, &plan.by_row), row));
            }
            self.order.sort_by(|a, b| b.0.total_cmp(&a.0));
            self.work += (self.order.len() * row_work) as u64;
        } else {
            self.order.extend(plan.stages[at].rows.iter().map(|&row| (0.0, row)));
        }
        let mut logarithm = 0.0;
        let mut product = 1.0;
        for &(_, row) in &self.order[..rows] {
            let (column, chance) = self.drawer.draw(board, row as usize, &walk.plan.by_row, walk.rng.next_u64())?;
            self.columns[row as usize] = column as u32;
            product *= f64::from(chance);
            if product < 1e-200 {
                logarithm += std::mem::replace(&mut product, 1.0).ln();
            }
        }
        board.list_free_lines();
        Some(logarithm + product.ln())
    }

    /// Adds the completions of a board at the last stage to the estimate.
    fn finish(&mut self, log_weight: f64, walk: &mut Walk<'_>) {
        let plan = walk.plan;
        let completions = self.count_last_rows(plan, u64::MAX);
        let each = (log_weight - plan.unit).min(150.0).exp();
        let before = walk.tour.estimate;
        walk.tour.estimate += each * completions as f64;
        self.contributions[plan.stages.len()] += each * completions as f64;
        if (before..walk.tour.estimate).contains(&walk.mark) {
            let passed = ((walk.mark - before) / each) as u64;
            self.count_last_rows(plan, completions.min(passed + 1));
            walk.tour.marked = Some(self.columns.clone());
        }
    }

    fn count_last_rows(&mut self, plan: &Plan, most: u64) -> u64 {
        let board = &self.boards[plan.stages.len() - 1];
        let found = with_simd!(plan.backend, |simd| {
            self.last_rows.count(simd, board, &plan.by_column, most, &mut self.columns)
        });
        self.work += 400 + 15 * std::mem::take(&mut self.last_rows.nodes);
        found
    }
}
