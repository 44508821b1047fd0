//! The buffers that all units share, as large as the device allows.

use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device, ErrorFilter, Queue};

use super::plan::{LEAST_PLACEMENTS, Room};
use super::shader::EMPTY;

/// The placements of a heap: 2 GiB where that fits, since a quarter of it takes a third longer.
pub(super) const MOST_PLACEMENTS: u32 = (1 << 28) - (1 << 17);
/// The bytes that have to stay free for the plans.
const HEADROOM: u64 = 64 << 20;

pub(super) struct Buffers {
    pub(super) room: Room,
    pub(super) tallies: Buffer,
    /// For each heap: the bindings that write it, and read the other.
    pub(super) heaps: [BindGroup; 2],
}

impl Buffers {
    /// With heaps for at most so many `placements`, and half as many whenever the memory is refused.
    pub(super) fn new(device: &Device, queue: &Queue, layout: &BindGroupLayout, placements: u32) -> Option<Self> {
        let limits = device.limits();
        let most_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let mut placements = u64::from(placements).min(most_bytes / 8) as u32;
        loop {
            let room = Room::with_heaps_of(placements);
            let scope = device.push_error_scope(ErrorFilter::OutOfMemory);
            let buffer = |bytes: u64| empty(device, bytes, BufferUsages::STORAGE | BufferUsages::COPY_DST);
            let tallies = buffer(4 * u64::from(room.tallies));
            let [first, second] = [(); 2].map(|()| [room.lists, room.placements].map(|len| buffer(8 * u64::from(len))));
            let _headroom = buffer(HEADROOM);
            if pollster::block_on(scope.pop()).is_none() {
                // The first level is made from list 0 of the second heap, which holds the placement of no queens.
                queue.write_buffer(&second[0], 0, bytemuck::cast_slice(&[0u32, 1]));
                queue.write_buffer(&second[1], 0, bytemuck::cast_slice(&EMPTY));
                let writing = |own: &[Buffer; 2], other: &[Buffer; 2]| {
                    bind(device, layout, [&other[0], &other[1], &own[0], &own[1]])
                };
                return Some(Buffers { room, tallies, heaps: [writing(&first, &second), writing(&second, &first)] });
            }
            placements = Some(placements / 2).filter(|&half| half >= LEAST_PLACEMENTS)?;
        }
    }
}

pub(super) fn empty(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

pub(super) fn filled(device: &Device, words: &[u32]) -> Buffer {
    let contents = bytemuck::cast_slice(words);
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage: BufferUsages::STORAGE })
}

/// Both groups of the shader have two buffers that it reads, and then two that it writes.
pub(super) fn layout(device: &Device) -> BindGroupLayout {
    let entries = [0, 1, 2, 3].map(|binding| {
        let access = wgpu::BufferBindingType::Storage { read_only: binding < 2 };
        let ty = wgpu::BindingType::Buffer { ty: access, has_dynamic_offset: false, min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(super) fn bind(device: &Device, layout: &BindGroupLayout, buffers: [&Buffer; 4]) -> BindGroup {
    let entry =
        |(binding, buffer): (u32, _)| wgpu::BindGroupEntry { binding, resource: Buffer::as_entire_binding(buffer) };
    let entries: Vec<_> = (0..).zip(buffers).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
