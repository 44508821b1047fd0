//! The real shader against the processor, on whatever device there is. Mesa's software device will do.

use super::plan::Room;
use super::shader::Stage;
use super::*;
use crate::count::method::colours::Colours;
use crate::count::method::colours::capacity::Capacity;
use crate::count::method::colours::split::{Dark, EvenRows, Light, OddColumns, OddRows};
use crate::count::method::colours::tile::Workspace;
use crate::count::method::colours::{Backend, groups::sets};
use crate::error::ErrorKind;
use crate::runtime::control::{CancelToken, Stop};

const SMALL_HEAP: u32 = 1 << 22;

/// Both count the empty board of `n` rows, cut into units as one of `manner` rows is.
fn both(n: u32, manner: u32, placements: u32) -> (Gpu, Colours) {
    let board = Board::new(n).unwrap();
    let units = || Numbering::cut_as_for(manner, &board, Version::Second);
    (Gpu::new(units(), None, placements).unwrap(), Colours::with(&board, units(), Capacity::DEFAULT, Backend::best()))
}

fn by_processor(processor: &Colours, unit: &Unit) -> u128 {
    processor.count(unit, &mut Workspace::default(), &Control::default()).unwrap()
}

/// Units from all over the count.
fn spread(units: &Numbering, count: u64) -> impl Iterator<Item = Unit> {
    (0..count.min(units.len))
        .map(move |nth| units.unit((2 * nth + 1) * units.len / (2 * count.min(units.len))).unwrap())
}

/// Compares these units, and returns those that the GPU took and that have solutions.
fn compare((gpu, processor): &(Gpu, Colours), units: impl Iterator<Item = Unit>) -> Vec<Unit> {
    let agrees = |unit: &Unit| {
        let total = gpu.count_unit(unit, &Control::default()).unwrap();
        total.inspect(|&total| assert_eq!(total, by_processor(processor, unit))).is_some_and(|total| total > 0)
    };
    units.filter(agrees).collect()
}

fn plan_of(gpu: &Gpu, unit: &Unit, appetite: f64) -> Plan {
    gpu.planner.plan(unit, gpu.device.buffers.room, [appetite; 2]).unwrap()
}

/// One of the middling units of N = 18, whose lists have up to some hundred placements.
fn middling(placements: u32) -> (Gpu, Unit, u128) {
    let (gpu, processor) = both(18, 18, placements);
    let is_level = |unit: &Unit| unit.columns[0].even.count_ones() == 5 && by_processor(&processor, unit) > 0;
    let unit = spread(&gpu.planner.units, 40).find(is_level).unwrap();
    let total = by_processor(&processor, &unit);
    (gpu, unit, total)
}

#[test]
fn every_unit_of_small_boards_agrees_with_twins_and_ties() {
    for n in [12, 13, 14] {
        let pair = both(n, n, SMALL_HEAP);
        let taken = compare(&pair, spread(&pair.0.planner.units, u64::MAX));
        let ties = |kind, sets: Vec<u16>, unit: &Unit| {
            sets.into_iter().any(|set| pair.0.planner.units.orbits.ties(unit.columns[0].even, kind, set))
        };
        let all = pair.0.planner.units.axis().all(EvenRows);
        let seen = [
            taken.iter().any(|unit| unit.twins(pair.0.planner.units.axis()).count() == 2),
            taken.iter().any(|unit| ties(OddRows, sets(&unit.groups[Light]).collect(), unit)),
            taken.iter().any(|unit| ties(EvenRows, sets(&unit.groups[Dark]).map(|set| set ^ all).collect(), unit)),
            taken.iter().any(|unit| ties(OddColumns, unit.columns[0].odd.clone(), unit)),
        ];
        assert!(taken.len() > 3 && seen == [n % 2 == 0; 4], "N = {n}: {} units, {seen:?}", taken.len());
    }
}

#[test]
fn the_manners_of_the_largest_boards_agree() {
    for (n, manner) in [(15, 27), (17, 29), (16, 30), (17, 31), (18, 32), (20, 20), (21, 27)] {
        let pair = both(n, manner, SMALL_HEAP);
        assert_eq!(pair.0.planner.units.axis().first_number, u32::from(n % 2 == 1));
        assert!(
            !compare(&pair, spread(&pair.0.planner.units, if n < 20 { 12 } else { 3 })).is_empty(),
            "{n} as {manner}"
        );
    }
}

/// All 16 columns of a kind and all 31 diagonals come into play only here. The units are cut down to one split of rows.
#[test]
fn a_sliver_of_a_unit_of_the_largest_boards_agrees() {
    for n in [27, 31, 32] {
        let pair = both(n, n, 1 << 24);
        let sliver = |mut unit: Unit| {
            unit.groups.iter_mut().for_each(|groups| groups.truncate(1));
            let twins = unit.twins(pair.0.planner.units.axis()).collect::<Vec<_>>();
            unit.columns = twins.into_iter().take(1).collect();
            unit.columns.iter_mut().for_each(|twin| twin.odd = twin.odd.iter().rev().step_by(2500).copied().collect());
            unit.groups.iter_mut().flatten().for_each(|group| group.sets.truncate(2));
            unit
        };
        let is_level = |unit: &Unit| !unit.columns.is_empty() && unit.columns[0].even.count_ones() == n.div_ceil(4);
        let units = spread(&pair.0.planner.units, 60).map(sliver).filter(is_level).take(2);
        assert!(!compare(&pair, units).is_empty(), "N = {n}");
    }
}

#[test]
fn a_heap_that_overflows_leads_to_smaller_batches_then_to_parts_and_then_to_the_processor() {
    let (roomy, unit, total) = middling(SMALL_HEAP);
    roomy.count_unit(&unit, &Control::default()).unwrap();
    let one_first = plan_of(&roomy, &unit, f64::from(SMALL_HEAP));
    let most = *roomy.device.run(&one_first, &Control::default()).unwrap()[FIXED_COUNTERS..].iter().max().unwrap();
    for (placements, firsts) in [(2 * most, 1.0..3.0), (most * 2 / 3, 0.0..1.0)] {
        let (gpu, ..) = middling(placements);
        *lock(&gpu.appetites) = [[1.0; 2]; 17];
        assert_ne!(gpu.device.run(&plan_of(&gpu, &unit, 1.0), &Control::default()).unwrap()[HAS_OVERFLOWED], 0);
        assert_eq!(gpu.count_unit(&unit, &Control::default()).unwrap(), Some(total));
        let learned = gpu.planner.plan(&unit, gpu.device.buffers.room, lock(&gpu.appetites)[5]).unwrap();
        assert!(learned.levels.iter().any(|level| firsts.contains(&level.firsts)));
    }
    assert_eq!(middling(most / 20).0.count_unit(&unit, &Control::default()).unwrap(), None);
}

#[test]
fn a_list_that_outgrows_its_guess_is_made_again() {
    let (gpu, unit, expected) = middling(SMALL_HEAP);
    let mut plan = plan_of(&gpu, &unit, 1e4);
    plan.dispatches.iter_mut().for_each(|dispatch| dispatch.step.guess = 0);
    let counters = gpu.device.run(&plan, &Control::default()).unwrap();
    assert_eq!((counters[HAS_OVERFLOWED], total(&plan, &counters)), (0, Some(expected)));
    // A first try has room for at most 32.
    let was_remade = |dispatch: &plan::Dispatch| {
        let [lists, nodes, _] = dispatch.workgroups;
        matches!(dispatch.stage, Stage::Extend { .. }) && counters[dispatch.step.counter as usize] > 32 * lists * nodes
    };
    assert!(plan.dispatches.iter().any(was_remade));
}

#[test]
fn a_unit_may_be_cut_between_any_two_nodes() {
    let (gpu, unit, expected) = middling(SMALL_HEAP);
    let plan = plan_of(&gpu, &unit, 1e4);
    assert_eq!(plan.submissions(f64::INFINITY).len(), 1);
    assert!(plan.submissions(1.0).concat().iter().all(|part| part.node_cost == 0.0 || part.workgroups[1] == 1));
    for cost in [1.0, 7e4] {
        *lock(&gpu.device.cost_a_submission) = cost;
        assert_eq!(total(&plan, &gpu.device.run(&plan, &Control::default()).unwrap()), Some(expected));
    }
}

#[test]
fn a_total_that_might_pass_64_bits_is_left_to_the_processor() {
    let (gpu, unit, expected) = middling(SMALL_HEAP);
    let mut plan = plan_of(&gpu, &unit, 1e4);
    let counters = gpu.device.run(&plan, &Control::default()).unwrap();
    let most_a_split = SYMMETRIES * u128::from(counters[LARGEST_TALLIES[0]]) * u128::from(counters[LARGEST_TALLIES[1]]);
    assert!(most_a_split * plan.splits >= expected);
    plan.splits = u128::from(u64::MAX) / most_a_split;
    assert_eq!(total(&plan, &counters), Some(expected));
    plan.splits += 1;
    assert_eq!(total(&plan, &counters), None);
}

/// With the buffers of a large card and of one with 4 GB. This needs no device.
#[test]
fn plans_keep_within_their_limits_up_to_32_rows() {
    for (n, placements) in (22..=32).flat_map(|n| [(n, buffers::MOST_PLACEMENTS), (n, buffers::MOST_PLACEMENTS / 2)]) {
        let planner = Planner::new(Numbering::new(&Board::new(n).unwrap(), Version::Second));
        let units = &planner.units;
        let room = Room::with_heaps_of(placements);
        let (mut wanted, mut planned) = (0, 0);
        for (unit, appetite) in spread(units, 18).zip([1.0, 1e6, 1e12].into_iter().cycle()) {
            wanted +=
                usize::from(unit.twins(units.axis()).count() > 0 && unit.groups.iter().all(|all| !all.is_empty()));
            let Some(plan) = planner.plan(&unit, room, [appetite; 2]) else { continue };
            planned += 1;
            assert!(plan.tallies <= room.tallies.into());
            assert!(
                plan.levels.iter().all(|level| 6.0 * f64::from(placements) / level.firsts.min(1.0) < u32::MAX.into())
            );
            for plan::Dispatch { stage, step, workgroups, .. } in plan.submissions(f64::INFINITY).concat() {
                assert!(workgroups.iter().all(|count| (1..=65_535).contains(count)));
                let last_node = (step.nodes + shader::NODE * (workgroups[1] - 1)) as usize;
                assert!(
                    !matches!(stage, Stage::Extend { .. }) || plan.words[last_node + 1] + workgroups[0] <= room.lists
                );
            }
        }
        assert!(planned >= wanted * 4 / 5, "N = {n}: {planned} of {wanted}");
    }
}

#[test]
fn a_stop_and_a_lost_device_give_no_result() {
    let (gpu, unit, total) = middling(SMALL_HEAP);
    let token = CancelToken::new();
    token.cancel();
    let stopped = gpu.count_unit(&unit, &Control { token: Some(token), ..Control::default() });
    assert!(matches!(stopped, Err(Halt::Stop(Stop::Cancelled))));
    assert_eq!(gpu.count_unit(&unit, &Control::default()).unwrap(), Some(total));
    gpu.device.device.destroy();
    let lost = gpu.count_unit(&unit, &Control::default());
    assert!(matches!(&lost, Err(Halt::Error(error)) if error.kind() == ErrorKind::Gpu), "{lost:?}");
}
