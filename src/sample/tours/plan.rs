//! What all tours of one board share: its fitted scales, and the stages in which its rows are filled.

use super::draw::Drawer;
use super::fit::Fitter;
use super::last_rows::MOST_ROWS;
use super::mask::Mask;
use super::scales::Scales;
use crate::runtime::control::{Control, Halt};
use crate::search::puzzle::Puzzle;
use crate::simd::{Backend, with_simd};

/// The board itself is fitted until its errors add about this much to a tour's variance, for up to so many rounds.
const FIRST_ERROR: f32 = 1e-3;
const MOST_FIRST_ROUNDS: usize = 1000;
/// With more squares than these in a round, there are fewer rounds, but never under a tenth as many.
const MOST_FIRST_SQUARES: usize = 1 << 20;
/// The exact count has no noise of its own, so the last stage is worth this many times the population.
const LAST_POPULATION: f64 = 2.0;
/// A row goes first if its shares are more than this many times as lopsided as the median.
const LOPSIDED: f32 = 2.0;
/// On a larger board, tours do not split until the plan has learned the mean contributions. They would make far too
/// many copies.
const MOST_ROWS_TO_SPLIT_AT_ONCE: usize = 64;
/// Population control: the copies are thinned out once a stage has had this many times its target population.
pub(crate) const OVERPOPULATION: f64 = 100.0;

/// The settings that trade the work of a tour against its variance.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// The share of the free rows that a stage fills.
    pub(super) stride: f64,
    /// The rounds of each fit.
    pub(super) rounds: usize,
    /// Whether a stage takes the rows with the most lopsided shares. Otherwise it takes the rows that the plan names.
    pub(super) picks_rows: bool,
    /// The rows that are counted exactly: from 1 to [`MOST_ROWS`].
    pub(crate) last_rows: usize,
}

impl Tuning {
    /// For a board that is mostly open. The smaller it is, the more completions its last rows have.
    pub(crate) fn quick(free_rows: usize) -> Self {
        let last_rows = match free_rows {
            ..=33 => 10,
            34..=63 => 11,
            _ => 12,
        };
        Tuning { stride: 0.2, rounds: 1, picks_rows: false, last_rows }
    }

    /// For a board on which most random choices lead nowhere.
    pub(crate) const THOROUGH: Tuning = Tuning { stride: 0.05, rounds: 2, picks_rows: true, last_rows: 13 };
}

pub(crate) struct Plan {
    pub(super) backend: Backend,
    pub(super) tuning: Tuning,
    pub(super) by_row: Mask,
    pub(super) by_column: Mask,
    pub(super) root: Scales,
    /// A column for each row, with those of the given queens filled in.
    pub(super) given: Vec<u32>,
    /// The last is counted exactly.
    pub(super) stages: Vec<Stage>,
    /// The logarithm of the count that a tour with the estimate 1 stands for.
    pub(crate) unit: f64,
    /// False while tours only prune.
    pub(super) may_split: bool,
    /// [`OVERPOPULATION`], or less in a pilot's first rounds.
    pub(crate) overpopulation: f64,
}

pub(super) struct Stage {
    /// The rows that it fills, or as many others if it picks its own.
    pub(super) rows: Vec<u32>,
    /// The target population: how many boards of a tour should start it. Later stages are cheaper, and can afford more.
    pub(super) population: f64,
    /// The logarithm of the sum of the boards' [contributions](super::tour) at its start, in an average tour. Each
    /// board of the target population should have an equal part of that sum.
    pub(super) log_mean: f64,
}

impl Plan {
    /// The board has a free row, and its given queens do not clash.
    pub(crate) fn new(puzzle: &Puzzle, tuning: Tuning, control: &Control) -> Result<Self, Halt> {
        let Puzzle { ref board, backend, .. } = *puzzle;
        let n = board.n() as usize;
        let by_row = Mask::new(n, board.blocked().map(|square| (square.row, square.column)))?;
        let by_column = Mask::new(n, board.blocked().map(|square| (square.column, square.row)))?;

        let mut root = Scales::new(board);
        let free = root.free_rows.len();
        let mut fitter = Fitter::default();
        let mut log_importance = 0.0;
        for _ in 0..MOST_FIRST_ROUNDS / (free * n / MOST_FIRST_SQUARES).clamp(1, 10) {
            control.check()?;
            let fit = with_simd!(backend, |_simd| fitter.round(&mut root, &by_column, control))?;
            // If a line has no open square, each tour finds that out again, and estimates 0.
            let Some(fit) = fit else { break };
            log_importance = fit.log_importance;
            if fit.error.powi(2) * (free as f32) < FIRST_ERROR {
                break;
            }
        }
        let stages = stages(&in_order(&root, &by_row, control)?, tuning, log_importance);
        Ok(Plan {
            backend,
            tuning,
            by_row,
            by_column,
            root,
            given: puzzle.given_columns()?.to_vec(),
            stages,
            unit: log_importance,
            may_split: free <= MOST_ROWS_TO_SPLIT_AT_ONCE,
            overpopulation: OVERPOPULATION,
        })
    }

    /// The memory of one thread's tours.
    pub(crate) fn bytes(&self) -> u64 {
        (self.given.len() * (32 * self.stages.len() + 200)) as u64
    }

    /// Corrects the stages' means and the unit. `contributions` has what a pilot measured for each, as a multiple of
    /// the value in this plan.
    pub(crate) fn learn(&mut self, contributions: impl Iterator<Item = f64>) {
        // A stage that no board has reached moves with the one before it.
        let mut shift = 0.0;
        let log_means = self.stages.iter_mut().map(|stage| &mut stage.log_mean).chain([&mut self.unit]);
        for (log_mean, contribution) in log_means.zip(contributions) {
            shift = if contribution > 0.0 { contribution.ln() } else { shift };
            *log_mean += shift;
            self.may_split = true;
        }
    }
}

/// The free rows. The [`LOPSIDED`] ones come first, before other queens attack their few good squares. The rest come
/// from the top, so that the free rows stay neighbours.
fn in_order(root: &Scales, mask: &Mask, control: &Control) -> Result<Vec<u32>, Halt> {
    let mut drawer = Drawer::default();
    let mut rows = Vec::new();
    for &row in &root.free_rows {
        control.check()?;
        rows.push((drawer.lopsidedness(root, row as usize, mask), row));
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let limit = LOPSIDED * rows[rows.len() / 2].0;
    let lopsided = rows.iter().take_while(|&&(own, _)| own > limit).count();
    rows[lopsided..].sort_by_key(|&(_, row)| row);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

fn stages(order: &[u32], tuning: Tuning, log_importance: f64) -> Vec<Stage> {
    let last_rows = tuning.last_rows.clamp(1, MOST_ROWS);
    let mut stages = Vec::new();
    let mut free = order;
    while !free.is_empty() {
        let stride = ((free.len() as f64 * tuning.stride).round() as usize).max(1);
        let is_last = free.len() <= last_rows;
        let (rows, rest) = free.split_at(if is_last { free.len() } else { stride.min(free.len() - last_rows) });
        let population = order.len() as f64 / free.len() as f64 * if is_last { LAST_POPULATION } else { 1.0 };
        stages.push(Stage { rows: rows.to_vec(), population, log_mean: log_importance });
        free = rest;
    }
    stages
}
