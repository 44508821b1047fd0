//! Leaves a node with few open squares to the packed search, whose nodes are some hundred times as cheap.
//!
//! That search sees no fractions, so now and then its tree is enormous. It is therefore tried first, for a limited
//! amount of work, and gets the node only if it ends within that.

use super::root::Root;
use super::subproblem::{State, Subproblem, diagonals};
use crate::search::axes::Slope;
use crate::search::domain::packed::packing::Packing;
use crate::search::domain::packed::tree::Packed;
use crate::search::effort::Effort;
use crate::search::open::{COLUMN, OpenSquares, RISING};
use crate::search::tree::{Step, Tree, Walk};

/// The work that a trial gets: about what twenty fits take.
const TRIAL: u64 = 1_000_000;
/// The work of packing one square.
const PACKING: u64 = 300;

pub(super) enum Trial {
    /// The tree is back at its root.
    Ended {
        tree: Packed,
        has_solution: bool,
    },
    TooLong,
}

/// Adds what it takes to `work` and `effort`.
pub(super) fn try_packed(subproblem: &Subproblem, root: &Root, work: &mut u64, effort: &mut Effort) -> Trial {
    let is_required = |&line: &usize| subproblem.states[line] == State::Required;
    let required = root.open.rows_and_columns((0..root.open.kinds[COLUMN].end).filter(is_required));
    let squares = subproblem.squares.iter().map(|&lines| root.square(lines)).collect();
    *work += PACKING * subproblem.squares.len() as u64;
    let Some(packing) = Packing::of_part(squares, &required, root.backend) else { return Trial::TooLong };
    let mut tree = Packed::new(packing);
    let mut walk = Walk::default();
    let mut left = TRIAL;
    let mut has_solution = false;
    let step = loop {
        match tree.advance(&mut walk, &mut left) {
            Step::Found => has_solution = true,
            step => break step,
        }
    };
    *work += TRIAL - left;
    *effort += walk.effort;
    if step == Step::Exhausted { Trial::Ended { tree, has_solution } } else { Trial::TooLong }
}

/// The packed search knows no bounds. A solution of it that breaks one belongs to another branch, and is met there.
pub(super) fn keeps_bounds(solved: &Packed, subproblem: &Subproblem, open: &OpenSquares) -> bool {
    let mut has_queen: Vec<bool> = subproblem.states.iter().map(|&state| state == State::Taken).collect();
    for (_, square) in solved.open() {
        subproblem.squares[square as usize][RISING..].iter().for_each(|&line| has_queen[usize::from(line)] = true);
    }
    Slope::BOTH.into_iter().all(|slope| {
        let mut count = 0;
        diagonals(open, slope).all(|line| {
            count += i16::from(has_queen[line]);
            (subproblem.least[line].queens..=subproblem.most[line].queens).contains(&count)
        })
    })
}
