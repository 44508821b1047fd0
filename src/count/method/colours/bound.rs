//! Rules out splits that give a colour more queens than it has diagonals for.
//!
//! Take a queen's row `x` and column `y` from the middle of the board. Her diagonals are `x + y` and `x - y`, whose
//! squares add up to `2x² + 2y²`. So a split fixes the sum of the squared diagonals of each colour. But the queens need
//! a diagonal each, in both directions, and even those nearest to the middle make a certain sum.

use super::groups::{Group, sets};
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Set, all, line, members};

/// Tells of a set of odd columns whether any split of a tile with it meets that sum for both colours. `groups` has the
/// light queens' odd rows and the dark queens' even rows.
pub(super) fn has_room(n: u32, even_columns: Set, groups: [&[Group]; 2]) -> impl Fn(&Set) -> bool + use<> {
    // In half squares, so that the middle is a whole number.
    let moment = move |kind: usize, set: Set, is_rest: bool| -> u32 {
        let set = if is_rest { set ^ all(n, kind) } else { set };
        members(set).map(|member| (2 * line(kind, member) + 1).abs_diff(n).pow(2)).sum()
    };
    let light = 2 * even_columns.count_ones() - n % 2;
    let lacking = [(0, light), (1, n - light)].map(|(colour, queens)| {
        let most =
            |own: usize, kind: usize| sets(groups[own]).map(|set| moment(kind, set, own != colour)).max().unwrap_or(0);
        // The diagonals of a colour are two apart, and one of them may run through the middle.
        let least = |parity: u32| (0..queens).map(|nth| (nth + (nth + parity) % 2).pow(2)).sum::<u32>();
        let needed = 2 * (least(colour as u32) + least(colour as u32 + n - 1));
        needed.saturating_sub(moment(EVEN_COLUMNS, even_columns, colour == 1) + most(0, ODD_ROWS) + most(1, EVEN_ROWS))
    });
    move |&set| moment(ODD_COLUMNS, set, false) >= lacking[0] && moment(ODD_COLUMNS, set, true) >= lacking[1]
}
