//! Counting by domain reduction, for boards that are tightly constrained or wider than 32.
//!
//! A unit gives a square to each of the few rows that have the fewest. That depends on the board alone, so the search
//! below it is free to change its ways from release to release.

use std::sync::Arc;

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::Axis;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::search::tree::{Choice, Walk};

/// Rows are added until there are this many units. More share out better, and prune worse. Frozen: scheme `prefix-1`
/// rests on it, and on the order of the rows and of their squares.
const ENOUGH_UNITS: u64 = 1 << 12;

pub(crate) struct Prefix {
    puzzle: Arc<Puzzle>,
    pub(crate) reduction: Reduction,
    /// The open squares of each row that a unit fixes.
    digits: Vec<Vec<Choice>>,
    /// The turns under which unchanged solutions are counted as well.
    symmetries: Vec<Symmetry>,
}

/// About the number of units, for a board of up to 64 rows, without setting up the search.
pub(crate) fn units_roughly(board: &Board) -> u64 {
    let mut sizes: Vec<u64> = board.open_rows().iter().map(|open| open.count_ones().into()).collect();
    sizes.sort_unstable();
    sizes.iter().fold(1, |units, size| if units < ENOUGH_UNITS { units * size } else { units })
}

impl Prefix {
    pub(crate) fn new(puzzle: Arc<Puzzle>, fundamental: bool, control: &Control) -> Result<Self, Halt> {
        let reduction = Reduction::new(&puzzle, false, control)?;
        let tree = reduction.tree(control)?;
        let mut by_size = Vec::new();
        for row in puzzle.free_lines(Axis::Rows, control)? {
            control.check()?;
            by_size.push((tree.open_in(row).len(), row));
        }
        by_size.sort_unstable();
        let mut digits = Vec::new();
        let mut units = 1;
        for (size, row) in by_size {
            if !(1..ENOUGH_UNITS).contains(&units) {
                break;
            }
            digits.push(tree.open_in(row).into_iter().map(|(_, choice)| choice).collect());
            units *= size as u64;
        }
        let mut symmetries = if fundamental { puzzle.board.symmetries() } else { Vec::new() };
        symmetries.retain(|symmetry| [Symmetry::HALF_TURN, Symmetry::QUARTER_TURN].contains(symmetry));
        Ok(Prefix { puzzle, reduction, digits, symmetries })
    }

    /// `None` if a row has no open square.
    pub(crate) fn path(&self, mut unit: u64) -> Option<Vec<Choice>> {
        let choose = |choices: &Vec<Choice>| {
            let choice = choices[unit.checked_rem(choices.len() as u64)? as usize];
            unit /= choices.len() as u64;
            Some(choice)
        };
        self.digits.iter().map(choose).collect()
    }
}

impl Engine for Prefix {
    fn units(&self) -> u64 {
        self.digits.iter().map(|choices| choices.len() as u64).product::<u64>().max(1)
    }

    fn batch(&self) -> u64 {
        1
    }

    fn bytes(&self, threads: usize) -> u64 {
        threads as u64 * (5 * u64::from(self.puzzle.n()) + (1 << 20))
    }

    fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut tree = self.reduction.tree(control)?;
        let mut walk = Walk::default();
        let mut columns = self.puzzle.given_columns()?;
        Ok(Box::new(move |unit, control| {
            let mut sums = Sums::default();
            let Some(path) = self.path(unit) else { return Ok(sums) };
            walk.restart(&mut *tree, &path, control)?;
            walk.each_solution(&mut *tree, control, |tree, path| {
                if self.symmetries.is_empty() {
                    sums.total += 1;
                } else {
                    tree.write(path, &mut columns);
                    sums += Sums::of_solution(&columns, &self.symmetries);
                }
            })?;
            Ok(sums)
        }))
    }
}
