//! A genetic search over permutations, scored by attacking pairs.
//!
//! Each step breeds one child from two tournament winners, and the child replaces a tournament loser that is no
//! better. Two things keep it from stalling a few conflicts short: mutation moves a queen that is under attack, not
//! any queen, and a population that has stopped improving is replaced.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::loads::Loads;
use super::racer::{Racer, Spent, Turn};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::search::recorder::Action;
use crate::search::tree::View;

/// More members explore more widely, and each improvement takes longer to spread.
pub(super) const POPULATION: usize = 32;
/// The most neighbouring rows that a child takes from its second parent. Longer runs break more than they mend.
const CROSSOVER: usize = 8;

struct Member {
    /// For each free row, the rank of its column among the free columns.
    genes: Vec<u32>,
    conflicts: u64,
}

pub(super) struct Genetic {
    rng: Xoshiro256PlusPlus,
    loads: Loads,
    free_columns: Vec<u32>,
    members: Vec<Member>,
    best: u64,
    /// Children bred since the best score fell.
    barren: usize,
}

impl Genetic {
    pub(super) fn new(puzzle: Arc<Puzzle>, rng: Xoshiro256PlusPlus, control: &Control) -> Result<Self, Halt> {
        let free_columns = puzzle.free_lines(Axis::Columns, control)?;
        let loads = Loads::new(puzzle, control)?;
        Ok(Genetic { rng, loads, free_columns, members: Vec::new(), best: u64::MAX, barren: 0 })
    }

    fn founder(&mut self, control: &Control) -> Result<Vec<u32>, Halt> {
        let mut genes = Vec::with_capacity(self.free_columns.len());
        for gene in 0..self.free_columns.len() {
            control.check_at(gene)?;
            genes.push(gene as u32);
            genes.swap(gene, self.rng.random_range(0..=gene));
        }
        Ok(genes)
    }

    /// The better and the worse of two random members.
    fn tournament(&mut self) -> (usize, usize) {
        let [a, b] = [(); 2].map(|()| self.rng.random_range(0..POPULATION));
        if self.members[a].conflicts <= self.members[b].conflicts { (a, b) } else { (b, a) }
    }

    /// Partially matched crossover: a run of rows takes the father's columns, by swaps, so it stays a permutation.
    fn cross(&mut self, control: &Control) -> Result<Vec<u32>, Halt> {
        let (mother, father) = (self.tournament().0, self.tournament().0);
        let mut genes = self.members[mother].genes.clone();
        let first = self.rng.random_range(0..genes.len());
        for row in first..genes.len().min(first + self.rng.random_range(1..=CROSSOVER)) {
            control.check()?;
            let holder = genes.iter().position(|&gene| gene == self.members[father].genes[row]).unwrap_or(row);
            genes.swap(row, holder);
        }
        Ok(genes)
    }

    /// Mutates `genes` by one swap of an attacked queen, unless none is attacked, and scores the result.
    fn develop(&mut self, mut genes: Vec<u32>, control: &Control) -> Result<(Member, Vec<u32>), Halt> {
        let len = genes.len();
        let mut conflicts = 0;
        let mut columns = Vec::with_capacity(len);
        for (queen, &gene) in genes.iter().enumerate() {
            control.check_at(queen)?;
            columns.push(self.free_columns[gene as usize]);
            conflicts += self.loads.add(queen, columns[queen]);
        }
        if conflicts > 0 {
            let [start, other] = [(); 2].map(|()| self.rng.random_range(0..len));
            let attacked = (start..len).chain(0..start).find(|&queen| self.loads.is_attacked(queen, columns[queen]));
            if let Some(queen) = attacked.filter(|&queen| queen != other) {
                conflicts = conflicts.saturating_add_signed(self.loads.swap(&mut columns, queen, other));
                genes.swap(queen, other);
            }
        }
        self.loads.clear(&columns, control)?;
        Ok((Member { genes, conflicts }, columns))
    }
}

impl Racer for Genetic {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn, Halt> {
        let len = self.free_columns.len();
        spent.work += 8 * len as u64 + 100;
        let is_founding = self.members.len() < POPULATION;
        let genes = if is_founding { self.founder(control)? } else { self.cross(control)? };
        let (child, columns) = self.develop(genes, control)?;
        let mut count = |loads: &Loads, is_kept| spent.count(Action::Breed { is_kept }, || loads.view(&columns));
        if child.conflicts == 0 {
            count(&self.loads, true);
            return Ok(Turn::Solved(self.loads.with_given(&columns, control)?));
        }
        (self.best, self.barren) =
            if child.conflicts < self.best { (child.conflicts, 0) } else { (self.best, self.barren + 1) };
        if is_founding {
            count(&self.loads, true);
            self.members.push(child);
        } else if self.barren > 20 * POPULATION * len {
            count(&self.loads, true);
            self.members.clear();
            self.best = u64::MAX;
            spent.count(Action::Restart, View::default);
        } else {
            let loser = self.tournament().1;
            let is_kept = child.conflicts <= self.members[loser].conflicts;
            count(&self.loads, is_kept);
            if is_kept {
                self.members[loser] = child;
            }
        }
        Ok(Turn::Undecided)
    }
}
