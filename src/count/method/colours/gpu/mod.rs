//! Counts the units of `colours-2` on a GPU, through wgpu. It takes empty boards only.
//!
//! The steps are those of the processor. The shader `extend`s lists of placements by one row at a time, `finish`es each
//! colour by counting its last two queens, and `multiply`s the tallies of the two colours.
//!
//! | file | job |
//! | --- | --- |
//! | `shader.wgsl`, [`shader`] | The code that runs on the device, and what the host has to know of it. |
//! | [`plan`], [`lists`], [`products`] | Turn a unit into dispatches. |
//! | [`adapter`], [`buffers`], [`device`] | Pick a device, take its memory, and run the dispatches. |
//!
//! Nothing here checks the device's results. The [supervisor](crate::count::job::supervisor) does.

mod adapter;
mod buffers;
mod device;
mod lists;
mod plan;
mod products;
mod shader;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use super::units::{Numbering, Unit, Version};
use crate::board::Board;
use crate::count::method::engine::{Accelerator, GpuDevice};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::lock;

use device::Device;
use plan::Plan;
use products::Planner;
use shader::{FIXED_COUNTERS, HAS_OVERFLOWED, LARGEST_TALLIES};

/// The placements that a set of first rows is expected to take in a heap, before any has been seen.
const FIRST_APPETITE: f64 = 1e6;
/// The largest weight of a split.
const SYMMETRIES: u128 = 8;

/// The device with this number, or else the best.
pub(crate) fn find(number: Option<usize>) -> Result<GpuDevice> {
    let info = adapter::pick(number)?.get_info();
    Ok(GpuDevice { name: info.name, is_software: info.device_type == wgpu::DeviceType::Cpu })
}

/// Prepares that device for the units of an empty board.
pub(crate) fn open(board: &Board, number: Option<usize>) -> Result<Box<dyn Accelerator>> {
    Ok(Box::new(Gpu::new(Numbering::new(board, Version::Second), number, buffers::MOST_PLACEMENTS)?))
}

struct Gpu {
    planner: Planner,
    device: Device,
    /// By the light queens on the even columns, and by colour: the heap that recent sets of first rows have taken.
    appetites: Mutex<[[f64; 2]; 17]>,
}

impl Gpu {
    fn new(units: Numbering, number: Option<usize>, placements: u32) -> Result<Self> {
        let device = Device::open(&adapter::pick(number)?, &shader::tables(&units.orbits), placements)?;
        Ok(Gpu { planner: Planner::new(units), device, appetites: Mutex::new([[FIRST_APPETITE; 2]; 17]) })
    }

    /// If a heap overflows, the unit is planned again with smaller batches.
    fn count_unit(&self, unit: &Unit, control: &Control) -> Result<Option<u128>, Halt> {
        let room = self.device.buffers.room;
        let kind = unit.columns[0].even.count_ones() as usize;
        let mut appetite = lock(&self.appetites)[kind];
        while let Some(plan) = self.planner.plan(unit, room, appetite) {
            let counters = self.device.run(&plan, control)?;
            let levels = plan.levels.iter().zip(&counters[FIXED_COUNTERS..]);
            let mut seen = [1.0f64; 2];
            levels
                .clone()
                .for_each(|(level, &used)| seen[level.shade] = seen[level.shade].max(f64::from(used) / level.firsts));
            if counters[HAS_OVERFLOWED] == 0 {
                let known = &mut lock(&self.appetites)[kind];
                known.iter_mut().zip(seen).for_each(|(known, seen)| *known = (0.98 * *known).max(1.2 * seen));
                return Ok(total(&plan, &counters));
            }
            let is_too_large = levels.clone().any(|(level, &used)| level.is_finest && used >= room.placements - 1);
            if is_too_large || plan.levels.iter().all(|level| level.is_finest) {
                break;
            }
            appetite.iter_mut().zip(seen).for_each(|(appetite, seen)| *appetite = (1.5 * *appetite).max(1.3 * seen));
        }
        Ok(None)
    }
}

/// `None` unless the largest tallies rule out that any sum has passed 64 bits.
fn total(plan: &Plan, counters: &[u32]) -> Option<u128> {
    let [light, dark] = LARGEST_TALLIES.map(|at| u128::from(counters[at]));
    (light * dark * SYMMETRIES * plan.splits <= u64::MAX.into())
        .then(|| u128::from(counters[0]) | u128::from(counters[1]) << 32)
}

impl Accelerator for Gpu {
    fn name(&self) -> &str {
        &self.device.name
    }

    fn count(&self, unit: u64, control: &Control) -> Result<Option<u128>, Halt> {
        self.planner.units.unit(unit).map_or(Ok(None), |unit| self.count_unit(&unit, control))
    }
}
