//! Plans a whole unit: the light colour once, and for each twin the dark colour and the products of the two.

use super::lists::Wanted;
use super::plan::{Dispatch, Plan, Room};
use super::shader::{ABSENT, LARGEST_TALLIES, Stage, Step, ranks};
use crate::count::method::colours::groups::{LANES, sets};
use crate::count::method::colours::split::{Dark, EvenColumns, EvenRows, Light, OddColumns, OddRows, Set, Shade};
use crate::count::method::colours::units::{ColumnSets, Numbering, Unit};

/// The sets of odd columns that a workgroup multiplies.
const COLUMNS_A_WORKGROUP: usize = 64;
/// Each invocation looks for the largest among about so many tallies.
const TALLIES_AN_INVOCATION: u32 = 64;

pub(super) struct Planner {
    pub(super) units: Numbering,
    ranks: Vec<u32>,
}

impl Planner {
    pub(super) fn new(units: Numbering) -> Self {
        Planner { units, ranks: ranks() }
    }

    /// `None` if the unit is too small or too large for the GPU. `appetite` is that of each colour.
    pub(super) fn plan(&self, unit: &Unit, room: Room, appetite: [f64; 2]) -> Option<Plan> {
        let axis = self.units.axis();
        let twins: Vec<ColumnSets> = unit.twins(axis).collect();
        // The shader makes at least one list of the odd columns before it counts the last two queens.
        let has_three_rows = |shade: Shade| sets(&unit.groups[shade]).next().is_some_and(|set| set.count_ones() >= 3);
        if twins.is_empty() || !Shade::BOTH.into_iter().all(has_three_rows) {
            return None;
        }
        let mut plan = Plan::default();
        let count = |plan: &mut Plan, shade: Shade, even: Set, odd: &[Set]| {
            let others = shade.other().rows_on_odd_columns();
            let firsts: Vec<Set> = sets(&unit.groups[shade.other()]).map(|set| set ^ axis.all(others)).collect();
            let wanted = Wanted { axis, shade, even, odd, firsts: &firsts, groups: &unit.groups[shade] };
            let starts = wanted.plan(plan, room, appetite[shade])?;
            let (first, end) = (starts[0], plan.tallies as u32);
            let step = Step { nodes: first, room: end, counter: LARGEST_TALLIES[shade] as u32, ..Step::default() };
            let workgroups = [(end - first).div_ceil(256 * TALLIES_AN_INVOCATION), 1, 1];
            plan.dispatches.push(Dispatch { stage: Stage::Largest, heap: 0, step, workgroups, node_cost: 0.0 });
            Some((starts, wanted.tallies_a_group() / LANES as u32))
        };
        let counted = twins.iter().flat_map(|twin| twin.odd.iter().map(|&set| unit.counted_as(axis, twin.even, set)));
        let (light, wanted) = count(&mut plan, Light, unit.columns[0].even, &Vec::from_iter(counted))?;
        for twin in &twins {
            let odd: Vec<Set> = twin.odd.iter().map(|set| set ^ axis.all(OddColumns)).collect();
            let (dark, _) = count(&mut plan, Dark, twin.even ^ axis.all(EvenColumns), &odd)?;
            self.multiply(&mut plan, unit, twin, [&light, &dark], wanted);
        }
        (plan.words.len() <= room.tallies as usize).then_some(plan)
    }

    /// `first_tallies` has, for each colour, its first tally for each set of rows of the other. A group has tallies for so
    /// many `wanted` sets of odd columns.
    fn multiply(&self, plan: &mut Plan, unit: &Unit, twin: &ColumnSets, first_tallies: [&[u32]; 2], wanted: u32) {
        let orbits = &self.units.orbits;
        let axis = orbits.axis;
        let rank = |set: Set| self.ranks[usize::from(set)];
        // A factor of 0 makes the shader work out the weight of each split.
        let set_and_factor = |shade: Shade, set: Set| match (shade, set ^ axis.all(EvenRows)) {
            (Light, _) => [set.into(), u32::from(!orbits.ties(twin.even, OddRows, set))],
            (Dark, light) if orbits.ties(twin.even, EvenRows, light) => [light.into(), 0],
            (Dark, light) => [light.into(), orbits.untied_weight(twin.even, light)],
        };
        let [light_lanes, dark_lanes] = Shade::BOTH.map(|shade| {
            let mut tallies = first_tallies[shade.other()].iter();
            let lanes = unit.groups[shade].iter().flat_map(|group| (0..LANES).map(|lane| group.sets.get(lane)));
            plan.put(lanes.flat_map(|set| {
                match set.and_then(|&set| Some((set_and_factor(shade, set), *tallies.next()?))) {
                    Some(([set, factor], tally)) => [set, factor, tally],
                    None => [0, 0, ABSENT],
                }
            }))
        });
        let columns = plan.put(twin.odd.iter().flat_map(|&set| {
            let ranks = rank(unit.counted_as(axis, twin.even, set)) | rank(set ^ axis.all(OddColumns)) << 16;
            [u32::from(set) | u32::from(orbits.ties(twin.even, OddColumns, set)) << 16, ranks]
        }));
        let product = plan.put([twin.even.into(), light_lanes, dark_lanes, columns, twin.odd.len() as u32, wanted]);
        plan.put(orbits.images.as_flattened().iter().map(|from| from.kind as u32 + 4 * from.change as u32));
        plan.splits += (twin.odd.len() * first_tallies[Light].len() * first_tallies[Dark].len()) as u128;
        let workgroups =
            [twin.odd.len().div_ceil(COLUMNS_A_WORKGROUP), unit.groups[Light].len(), unit.groups[Dark].len()];
        let (step, workgroups) = (Step { nodes: product, ..Step::default() }, workgroups.map(|count| count as u32));
        plan.dispatches.push(Dispatch { stage: Stage::Multiply, heap: 0, step, workgroups, node_cost: 0.0 });
    }
}
