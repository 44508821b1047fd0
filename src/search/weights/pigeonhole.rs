//! Weights of the plainest form, by the pigeonhole principle (Hall's condition): for instance, five required rows whose
//! open squares all lie in four columns.
//!
//! Such lines are short of squares, so their weights fall the fastest. The search therefore sorts the required lines by
//! their drift, and tries the first of them, the first two, and so on.

use crate::board::Line;
use crate::runtime::control::{Control, Stop};
use crate::search::axes::Axis;
use crate::search::open::{FALLING, OpenSquares, RISING};

type Weights = Vec<(Line, i32)>;

/// The fewest such lines, at -1 each, with the lines that they share, at 1.
pub(crate) fn find(open: &OpenSquares, drift: &[f64], control: &Control) -> Result<Option<Weights>, Stop> {
    let found = [among(open, drift, Axis::Rows, control)?, among(open, drift, Axis::Columns, control)?];
    Ok(found.into_iter().flatten().min_by_key(Vec::len))
}

fn among(open: &OpenSquares, drift: &[f64], axis: Axis, control: &Control) -> Result<Option<Weights>, Stop> {
    let kind = axis as usize;
    let mut order: Vec<usize> = open.kinds[kind].clone().filter(|&line| open.is_required[line]).collect();
    order.sort_by(|&a, &b| drift[a].total_cmp(&drift[b]));
    // For a required line of this kind, its rank in that order. For another, the first rank with a square on it.
    let mut ranks = vec![order.len() as u32; open.lines()];
    (0..).zip(&order).for_each(|(rank, &line)| ranks[line] = rank);
    let others = [axis.other() as usize, RISING, FALLING];
    for (step, lines) in open.squares().enumerate() {
        control.check_at(step)?;
        let rank = ranks[lines[kind] as usize];
        others.map(|other| lines[other] as usize).into_iter().for_each(|line| ranks[line] = ranks[line].min(rank));
    }

    let shortest = |other: usize| {
        let mut new_at = vec![0; order.len() + 1];
        ranks[open.kinds[other].clone()].iter().for_each(|&rank| new_at[rank as usize] += 1);
        let mut reached = 0;
        let last = (0..order.len()).find(|&rank| {
            reached += new_at[rank];
            reached <= rank
        });
        last.map(|last| (last, other))
    };
    let Some((last, other)) = others.into_iter().filter_map(shortest).min() else { return Ok(None) };
    order[..=last].sort_unstable();
    let shared =
        open.kinds[other].clone().filter(|&line| ranks[line] as usize <= last).map(|line| (open.line(line), 1));
    Ok(Some(order[..=last].iter().map(|&line| (open.line(line), -1)).chain(shared).collect()))
}
