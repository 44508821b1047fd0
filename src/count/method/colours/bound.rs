//! Rules out splits whose queens cannot all get diagonals of their own, by comparing sums of squares (second moments).
//!
//! Measure a queen's row `x` and column `y` from the middle of the board. Her diagonals are `x + y` and `x - y`, and
//! their squares add up to `2x² + 2y²`. So the rows and columns of a split fix the sum of each colour's squared
//! diagonals. But no two queens share a diagonal, so that sum is at least what the diagonals nearest to the middle
//! give. A split with a smaller sum has no solution.

use super::groups::{Group, sets};
use super::split::{Axis, Dark, EvenColumns, Light, LineClass, OddColumns, Set, Shade};

/// A test for the light queens' odd columns: can any split of the unit with those columns reach that sum in both
/// colours? `groups` has the light queens' odd rows and the dark queens' even rows.
pub(super) fn has_room(axis: Axis, even_columns: Set, groups: [&[Group]; 2]) -> impl Fn(&Set) -> bool + use<> {
    let n = axis.n;
    let moment = move |kind: LineClass, set: Set, is_rest: bool| {
        axis.moment(kind, if is_rest { set ^ axis.all(kind) } else { set })
    };
    let light = axis.light_queens(even_columns.count_ones());
    // What the odd columns must add, even if the rows give the most that they can.
    let lacking = [(Light, light), (Dark, n - light)].map(|(shade, queens)| {
        let most = |owner: Shade| {
            let moments = sets(groups[owner]).map(|set| moment(owner.rows_on_odd_columns(), set, owner != shade));
            moments.max().unwrap_or(0)
        };
        // The diagonals of a colour are two apart, and one of them may run through the middle.
        let least = |parity: u32| (0..queens).map(|nth| (nth + (nth + parity) % 2).pow(2)).sum::<u32>();
        let needed = 2 * (least(shade as u32) + least(shade as u32 + n - 1));
        needed.saturating_sub(moment(EvenColumns, even_columns, shade == Dark) + most(Light) + most(Dark))
    });
    move |&set| moment(OddColumns, set, false) >= lacking[Light] && moment(OddColumns, set, true) >= lacking[Dark]
}
