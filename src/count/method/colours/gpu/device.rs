//! Runs plans on a device. Any number of threads may do so at once.
//!
//! All plans share the heaps, so they take turns. A plan goes to the device in submissions of some tens of milliseconds,
//! of which at most two are under way. So the device never idles, never comes near the two seconds after which a desktop
//! resets it, and is free soon after a stop.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, Instant};

use wgpu::{Adapter, BindGroupLayout, Buffer, BufferUsages, CommandBuffer, ComputePipeline, PollError, PollType};

use super::adapter::FEATURES;
use super::buffers::{self, Buffers};
use super::plan::{Dispatch, Plan};
use super::shader::{Stage, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::lock;

/// The cost of the first submissions, which even a weak device gets through at once.
const FIRST_COST: f64 = 4e6;
/// Submissions grow while they take less than the first time, and shrink if they take more than the second.
const SHORT: Duration = Duration::from_millis(20);
const LONG: Duration = Duration::from_millis(60);
/// How often a thread that waits for the device looks at its limits.
const POLL: Duration = Duration::from_millis(10);

pub(super) struct Device {
    pub(super) name: String,
    pub(super) device: wgpu::Device,
    queue: wgpu::Queue,
    layout: BindGroupLayout,
    tables: Buffer,
    pub(super) buffers: Buffers,
    /// Each is compiled when it is first needed.
    pipelines: Mutex<HashMap<Stage, ComputePipeline>>,
    /// The latest submission. Its lock is a plan's turn.
    latest: Mutex<Option<wgpu::SubmissionIndex>>,
    pub(super) cost_a_submission: Mutex<f64>,
    /// The first thing that went wrong. No result counts after it.
    failure: Arc<OnceLock<String>>,
}

fn failed(name: &str, why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Gpu, format!("the GPU {name} has failed: {why}"))
}

impl Device {
    pub(super) fn open(adapter: &Adapter, tables: &[u32], placements: u32) -> Result<Self> {
        let name = adapter.get_info().name;
        let wishes = wgpu::DeviceDescriptor {
            required_features: FEATURES,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wishes)).map_err(|error| failed(&name, error))?;
        let failure = Arc::new(OnceLock::new());
        let (at_error, at_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(at_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, why| {
            drop(at_loss.set(format!("the device is lost. {why}").trim_end().into()))
        });
        let layout = buffers::layout(&device);
        let tables = buffers::filled(&device, tables);
        let buffers = Buffers::new(&device, &queue, &layout, placements);
        let buffers = buffers.ok_or_else(|| failed(&name, "too little of its memory is free"))?;
        let (pipelines, latest) = Default::default();
        Ok(Device {
            name,
            device,
            queue,
            layout,
            tables,
            buffers,
            pipelines,
            latest,
            cost_a_submission: FIRST_COST.into(),
            failure,
        })
    }

    /// The counters after the last dispatch of `plan`.
    pub(super) fn run(&self, plan: &Plan, control: &Control) -> Result<Vec<u32>, Halt> {
        // wgpu panics if it waits for a device that is lost.
        let counters = catch_unwind(AssertUnwindSafe(|| self.run_unguarded(plan, control)));
        self.check()?;
        counters.unwrap_or_else(|_| Err(failed(&self.name, "the device is lost").into()))
    }

    fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |why| Err(failed(&self.name, why)))
    }

    fn run_unguarded(&self, plan: &Plan, control: &Control) -> Result<Vec<u32>, Halt> {
        let result =
            buffers::empty(&self.device, 4 * plan.counters() as u64, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let cost = *lock(&self.cost_a_submission);
        let submissions = self.encode(plan, cost, &result, control)?;
        let is_cut = submissions.len() > 1;
        let mut slowest = Duration::ZERO;
        let mut latest = lock(&self.latest);
        for commands in submissions {
            control.check()?;
            let Some(submitted) = self.queue.submit([commands]) else {
                return Err(failed(&self.name, "it has refused its work").into());
            };
            let before = latest.replace(submitted);
            slowest = slowest.max(self.wait(before, control)?);
        }
        let last = latest.clone();
        drop(latest);
        let (sender, mapped) = mpsc::channel();
        result.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        slowest = slowest.max(self.wait(last.clone(), control)?);
        if slowest > LONG || slowest < SHORT && is_cut {
            *lock(&self.cost_a_submission) = cost * (2 * SHORT).div_duration_f64(slowest).min(2.0);
        }
        // The thread that notices the end of a submission calls back, and that may be another one.
        while mapped.try_recv().is_err_and(|error| error == mpsc::TryRecvError::Empty) {
            std::thread::yield_now();
            self.wait(last.clone(), control)?;
        }
        let bytes = result.get_mapped_range(..).map_err(|error| failed(&self.name, error))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    /// Waits for the end of a submission, if there is one, and tells for how long.
    fn wait(&self, submission: Option<wgpu::SubmissionIndex>, control: &Control) -> Result<Duration, Halt> {
        let start = Instant::now();
        while submission.is_some() {
            self.check()?;
            control.check()?;
            match self.device.poll(PollType::Wait { submission_index: submission.clone(), timeout: Some(POLL) }) {
                Ok(_) => break,
                Err(PollError::Timeout) => {}
                Err(error) => return Err(failed(&self.name, error).into()),
            }
        }
        Ok(start.elapsed())
    }

    /// The commands of each submission. The last copies the counters into `result`.
    fn encode(&self, plan: &Plan, cost: f64, result: &Buffer, control: &Control) -> Result<Vec<CommandBuffer>, Halt> {
        let Device { device, buffers: Buffers { tallies, heaps, .. }, .. } = self;
        let counters = buffers::empty(device, result.size(), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let own = buffers::bind(
            device,
            &self.layout,
            [&self.tables, &buffers::filled(device, &plan.words), &counters, tallies],
        );
        let submissions = plan.submissions(cost);
        let encode = |(nth, dispatches): (usize, &Vec<Dispatch>)| {
            let mut encoder = device.create_command_encoder(&Default::default());
            if nth == 0 {
                encoder.clear_buffer(tallies, 0, Some(4 * plan.tallies));
            }
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_bind_group(0, &own, &[]);
            for &Dispatch { stage, heap, step, workgroups: [x, y, z], .. } in dispatches {
                control.check()?;
                pass.set_pipeline(lock(&self.pipelines).entry(stage).or_insert_with(|| self.compile(stage)));
                pass.set_bind_group(1, &heaps[heap], &[]);
                pass.set_immediates(0, bytemuck::bytes_of(&step));
                pass.dispatch_workgroups(x, y, z);
            }
            drop(pass);
            if nth + 1 == submissions.len() {
                encoder.copy_buffer_to_buffer(&counters, 0, result, 0, result.size());
            }
            Ok(encoder.finish())
        };
        submissions.iter().enumerate().map(encode).collect()
    }

    fn compile(&self, stage: Stage) -> ComputePipeline {
        let source = wgpu::ShaderSource::Wgsl(stage.source().into());
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&self.layout); 2],
            immediate_size: size_of::<Step>() as u32,
        });
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: Some(stage.entry_point()),
            // The shader writes its workgroup memory before it reads it.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}
