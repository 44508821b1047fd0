//! Picks one of the system's devices.

use wgpu::{Adapter, Backends, DeviceType, Features, Instance, InstanceDescriptor};

use crate::error::{Error, ErrorKind, Result};

/// What the shader needs beyond the WebGPU standard.
pub(super) const FEATURES: Features = Features::IMMEDIATES.union(Features::SHADER_INT64);
/// A buffer is refused once this percentage of the device's memory is in use. Past that, some systems would move
/// buffers to the host's memory, and the count would crawl.
const MOST_MEMORY: u8 = 90;

/// The device with this `number`, or else the first that has the features. The likeliest to be fast come first.
pub(super) fn pick(number: Option<usize>) -> Result<Adapter> {
    let mut options = InstanceDescriptor::new_without_display_handle();
    options.memory_budget_thresholds.for_resource_creation = Some(MOST_MEMORY);
    let mut all = pollster::block_on(Instance::new(options).enumerate_adapters(Backends::PRIMARY));
    all.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => 1,
        DeviceType::Cpu => 2,
    });
    let suits = |adapter: &Adapter| adapter.features().contains(FEATURES);
    let picked = number.map_or_else(|| all.iter().find(|adapter| suits(adapter)), |number| all.get(number));
    let why = match (picked, number) {
        (Some(adapter), _) if suits(adapter) => return Ok(adapter.clone()),
        _ if all.is_empty() => {
            return Err(Error::new(ErrorKind::Gpu, "there is no GPU with a driver for Vulkan, Metal or DirectX 12"));
        }
        (None, Some(number)) => format!("there is no GPU {number}"),
        (_, Some(number)) => format!("GPU {number} lacks 64-bit integers or immediates"),
        (_, None) => "no GPU has 64-bit integers and immediates".into(),
    };
    let line = |(number, adapter): (usize, &Adapter)| {
        let info = adapter.get_info();
        format!("\n  {number}: {} ({})", info.name, info.backend)
    };
    let list: String = all.iter().enumerate().map(line).collect();
    Err(Error::new(ErrorKind::Gpu, format!("{why}. The devices are:{list}")))
}
