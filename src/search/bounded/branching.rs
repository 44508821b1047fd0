//! Picks the question at a node from the shares of its fit, and the answer to try first.

use super::probing::gaps;
use super::subproblem::{AtLeast, Question, State, Subproblem};
use crate::search::axes::Slope;
use crate::search::open::{COLUMN, OpenSquares, ROW};

/// A count is decided before any square, if so many places or more lie between its diagonal and the next optional one.
const WIDE_GAP: u64 = 3;
/// A branch with the share p of the solutions is taken to have a subtree of about p to this power.
const POWER: f32 = 0.22;
/// An optional diagonal with a higher load counts as a line to branch on, with one more branch in which it is empty.
const NEARLY_SURE: f32 = 0.9;

/// The subproblem has open squares, and has been fitted.
pub(super) fn pick(subproblem: &Subproblem, open: &OpenSquares) -> (Question, bool) {
    count_at_wide_gap(subproblem, open).unwrap_or_else(|| (likeliest_square(subproblem), true))
}

fn count_at_wide_gap(subproblem: &Subproblem, open: &OpenSquares) -> Option<(Question, bool)> {
    let inner_gaps = Slope::BOTH.into_iter().flat_map(|slope| gaps(subproblem, open, slope).skip(1));
    let undecided = inner_gaps
        .filter(|&(line, gap)| gap >= WIDE_GAP && subproblem.least[line].queens < subproblem.most[line].queens);
    let (line, _) = undecided.max_by_key(|&(_, gap)| gap)?;
    let (least, most) = (subproblem.least[line].queens, subproblem.most[line].queens);
    let count = subproblem.fitted_counts(open)[line];
    let nearest = (count.round() as i16).clamp(least, most);
    // The first answer moves the count to the nearest whole number.
    let raises = nearest == most || nearest > least && count < f32::from(nearest);
    Some((Question::Count(AtLeast { diagonal: line as u16, queens: nearest + i16::from(!raises) }), raises))
}

/// The likeliest square of the line whose squares promise the smallest tree: few, and with lopsided shares.
fn likeliest_square(subproblem: &Subproblem) -> Question {
    let mut sizes = vec![[0.0; 2]; subproblem.states.len()];
    for (lines, &share) in subproblem.squares.iter().zip(&subproblem.shares) {
        let own_size = subtree(share);
        for &line in lines {
            let [size, load] = &mut sizes[usize::from(line)];
            *size += own_size;
            *load += share;
        }
    }
    let candidates = (0..).zip(&subproblem.states).zip(sizes).filter_map(|((line, state), [size, load])| match state {
        State::Required => Some((line, size)),
        State::Optional if load > NEARLY_SURE => Some((line, size + subtree(1.0 - load))),
        _ => None,
    });
    let line: u16 = candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(line, _)| line);
    let on_line = subproblem.squares.iter().zip(&subproblem.shares).filter(|(lines, _)| lines.contains(&line));
    let lines = on_line.max_by(|a, b| a.1.total_cmp(b.1)).map_or(subproblem.squares[0], |(&lines, _)| lines);
    Question::Square([lines[ROW], lines[COLUMN]])
}

/// Roughly `share` to the [`POWER`]. The bits of a positive number are nearly a linear function of its logarithm.
fn subtree(share: f32) -> f32 {
    let one = 1f32.to_bits() as f32;
    f32::from_bits((one + POWER * (share.max(1e-20).to_bits() as i32 as f32 - one)) as u32)
}
