//! What every way to count provides: numbered units, and the sums of each.

use std::ops::AddAssign;

use serde::{Serialize, Serializer};

use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt};

/// The separate sums of a count: all solutions, and those that a half turn or a quarter turn leaves unchanged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) total: u128,
    pub(crate) half_turn: u128,
    pub(crate) quarter_turn: u128,
}

impl Sums {
    /// The classes under a group of `symmetries`, by Burnside's lemma. Past N = 1, no solution is its own mirror image.
    pub(crate) fn fundamental(self, n: u32, symmetries: u32) -> Result<u128> {
        let fixed = self.total.wrapping_add(self.half_turn).wrapping_add(self.quarter_turn.wrapping_mul(2));
        match (n, fixed.checked_rem(symmetries.into())) {
            (1, _) => Ok(self.total),
            (_, Some(0)) => Ok(fixed / u128::from(symmetries)),
            _ => Err(Error::internal(format!("{} solutions do not divide into classes of {symmetries}", self.total))),
        }
    }

    /// The sums of one solution, on a board with these `symmetries`.
    pub(crate) fn of_solution(columns: &[u32], symmetries: &[Symmetry]) -> Self {
        let keeps = |turn: Symmetry| {
            let mut images =
                (0..).zip(columns).map(|(row, &column)| turn.apply(columns.len() as u32, Square::new(row, column)));
            u128::from(symmetries.contains(&turn) && images.all(|image| columns[image.row as usize] == image.column))
        };
        Sums { total: 1, half_turn: keeps(Symmetry::HALF_TURN), quarter_turn: keeps(Symmetry::QUARTER_TURN) }
    }

    pub(crate) fn each(self) -> [u128; 3] {
        [self.total, self.half_turn, self.quarter_turn]
    }

    pub(crate) fn negated(self) -> Self {
        let [total, half_turn, quarter_turn] = self.each().map(u128::wrapping_neg);
        Sums { total, half_turn, quarter_turn }
    }
}

/// Wraps, since differences of sums are sums too. No true count comes near 2^128.
impl AddAssign for Sums {
    fn add_assign(&mut self, other: Sums) {
        self.total = self.total.wrapping_add(other.total);
        self.half_turn = self.half_turn.wrapping_add(other.half_turn);
        self.quarter_turn = self.quarter_turn.wrapping_add(other.quarter_turn);
    }
}

/// The number of solutions of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// All solutions.
    pub total: u128,
    /// If asked for: the classes of solutions under the rotations and reflections that leave the board unchanged.
    pub fundamental: Option<u128>,
    /// With the classes: the solutions that a half turn leaves unchanged. It is 0 if that turn changes the board
    /// itself.
    pub half_turn: Option<u128>,
    /// The same for a quarter turn.
    pub quarter_turn: Option<u128>,
}

impl Count {
    /// `symmetries` is 0 where classes are not asked for.
    pub(crate) fn new(sums: Sums, n: u32, symmetries: u32) -> Result<Self> {
        Ok(Self::with_classes(sums, (symmetries > 0).then(|| sums.fundamental(n, symmetries)).transpose()?))
    }

    pub(crate) fn sums(self) -> Sums {
        Sums { total: self.total, half_turn: self.half_turn.unwrap_or(0), quarter_turn: self.quarter_turn.unwrap_or(0) }
    }

    pub(crate) fn with_classes(sums: Sums, fundamental: Option<u128>) -> Self {
        let half_turn = fundamental.map(|_| sums.half_turn);
        let quarter_turn = fundamental.map(|_| sums.quarter_turn);
        Count { total: sums.total, fundamental, half_turn, quarter_turn }
    }

    /// The numbers that it has, by their names in reports.
    pub(crate) fn numbers(self) -> impl Iterator<Item = (&'static str, u128)> {
        let numbers = [Some(self.total), self.fundamental, self.half_turn, self.quarter_turn];
        ["total", "fundamental", "half_turn", "quarter_turn"]
            .into_iter()
            .zip(numbers)
            .filter_map(|(name, number)| Some((name, number?)))
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.numbers())
    }
}

/// Counts the unit with a given number. Each worker has its own, which holds that worker's memory.
pub(crate) type UnitCounter<'a> = Box<dyn FnMut(u64, &Control) -> Result<Sums, Halt> + 'a>;

/// One method, set up for one board.
pub(crate) trait Engine: Sync {
    /// How many units there are: at least 1. A unit counts 0 if it is impossible, or if a symmetric one includes it.
    fn units(&self) -> u64;
    /// How many units a worker draws at a time, at least.
    fn batch(&self) -> u64;
    /// An upper estimate of the memory.
    fn bytes(&self, threads: usize) -> u64;
    fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt>;
}

/// A GPU, set up for the units of one engine.
pub(crate) trait Accelerator: Send + Sync {
    fn name(&self) -> &str;
    /// The solutions of a unit. `None` if that is too small or too large for it.
    fn count(&self, unit: u64, control: &Control) -> Result<Option<u128>, Halt>;
}

/// A device that can count.
#[derive(Debug, Clone)]
pub struct GpuDevice {
    /// Its own name for itself.
    pub name: String,
    /// Whether it is only a program on the processor.
    pub is_software: bool,
}
