//! Listing on a board that is tight, or wider than 32.
//!
//! Domain reduction finds solutions in its own order, which is far quicker on such a board than row order. So all the
//! solutions below a prefix of rows are found and then sorted. Where they are too many to hold, the prefix is replaced
//! by those that are one row longer.

use std::collections::VecDeque;
use std::sync::Arc;

use super::source::{Listing, Source};
use crate::runtime::control::{Control, Halt};
use crate::search::axes::Axis;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::search::tree::{Choice, Walk};

/// The columns that one prefix may yield. More repeat less work, and delay the first solution longer.
const MOST_COLUMNS: usize = 1 << 15;

enum Part {
    Unsearched(Vec<Choice>),
    /// The squares of the next row, after this prefix.
    Crowded(Vec<Choice>, VecDeque<Choice>),
    Sorted(Vec<u32>),
}

pub(super) struct ByDomains {
    puzzle: Arc<Puzzle>,
    reduction: Reduction,
    /// All that is still to be listed, in order.
    parts: VecDeque<Part>,
}

impl ByDomains {
    pub(super) fn new(puzzle: Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        Ok(ByDomains {
            reduction: Reduction::new(&puzzle, false, control)?,
            puzzle,
            parts: [Part::Unsearched(Vec::new())].into(),
        })
    }
}

fn explore(
    puzzle: &Puzzle,
    reduction: &Reduction,
    prefix: &[Choice],
    listing: &Listing,
    control: &Control,
) -> Result<Part, Halt> {
    let mut tree = reduction.tree(control)?;
    let mut walk = Walk::default();
    let mut columns = puzzle.given_columns()?;
    let most = (MOST_COLUMNS / columns.len()).max(1);
    let mut found = Vec::new();
    walk.restart(&mut *tree, prefix, control)?;
    let is_all = walk.each_solution(&mut *tree, control, |tree, path| {
        tree.write(path, &mut columns);
        found.push(columns.to_vec());
        found.len() <= most
    })?;
    if is_all {
        let mut image = Vec::new();
        found.retain(|columns| listing.is_wanted(columns, &mut image));
        found.sort_unstable();
        return Ok(Part::Sorted(found.concat()));
    }
    walk.restart(&mut *tree, prefix, control)?;
    let squares = tree.open_in(puzzle.free_line(Axis::Rows, prefix.len() as u32));
    Ok(Part::Crowded(prefix.to_vec(), squares.into_iter().map(|(_, choice)| choice).collect()))
}

impl Source for ByDomains {
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt> {
        // The first crowded prefix hands out one longer prefix for each worker.
        if let Some(Part::Crowded(prefix, squares)) = self.parts.front_mut() {
            let taken = squares.drain(..squares.len().min(listing.workers.threads()));
            let longer: Vec<_> = taken.map(|choice| Part::Unsearched([&prefix[..], &[choice]].concat())).collect();
            if squares.is_empty() {
                self.parts.pop_front();
            }
            longer.into_iter().rev().for_each(|part| self.parts.push_front(part));
        }
        let unsearched = self.parts.iter().take_while(|part| matches!(part, Part::Unsearched(_))).count();
        listing.workers.share(self.parts.range_mut(..unsearched), control, |part, control| {
            if let Part::Unsearched(prefix) = part {
                *part = explore(&self.puzzle, &self.reduction, prefix, listing, control)?;
            }
            Ok(())
        })?;
        while let Some(Part::Sorted(run)) = self.parts.pop_front_if(|part| matches!(part, Part::Sorted(_))) {
            ready.push_back(run);
        }
        Ok(!self.parts.is_empty())
    }
}
