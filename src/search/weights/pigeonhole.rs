//! Weights of the plainest form: some needy lines of one kind, whose open squares lie on fewer lines of another.
//!
//! Such lines are starved, so their weights fall the fastest. They are therefore looked for among the prefixes of the
//! needy lines, in the order of their drift.

use crate::board::Line;
use crate::runtime::control::{Control, Stop};
use crate::search::open::OpenSquares;

type Weights = Vec<(Line, i32)>;

/// The fewest such lines, at -1 each, with the lines that they share, at 1.
pub(super) fn find(open: &OpenSquares, drift: &[f64], control: &Control) -> Result<Option<Weights>, Stop> {
    let found = [among(open, drift, 0, control)?, among(open, drift, 1, control)?];
    Ok(found.into_iter().flatten().min_by_key(Vec::len))
}

fn among(open: &OpenSquares, drift: &[f64], kind: usize, control: &Control) -> Result<Option<Weights>, Stop> {
    let mut order: Vec<usize> = open.kinds[kind].clone().filter(|&line| open.is_needy[line]).collect();
    order.sort_by(|&a, &b| drift[a].total_cmp(&drift[b]));
    // For a needy line of this kind, its rank in that order. For another, the first rank with a square on it.
    let mut ranks = vec![order.len() as u32; open.lines()];
    (0..).zip(&order).for_each(|(rank, &line)| ranks[line] = rank);
    let others = [1 - kind, 2, 3];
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
