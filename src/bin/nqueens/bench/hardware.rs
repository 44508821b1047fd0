//! The parts of a machine that explain its speed, and the order in which threads are pinned to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{fmt, fs};

use n_queens::support::{plural, processor_name};
use serde::Serialize;
use sysinfo::System;

use crate::options::cores;

/// A part is `None` or empty where the system does not tell it.
#[derive(Default, Serialize)]
pub struct Hardware {
    processor: String,
    family: Option<u8>,
    model: Option<u8>,
    sockets: Option<usize>,
    /// Physical cores, of the whole machine.
    cores: Option<usize>,
    /// Hardware threads, of the whole machine.
    threads: Option<usize>,
    /// The bytes of one cache of each level, from `L1` for data.
    caches: BTreeMap<String, usize>,
    memory_nodes: Option<usize>,
    /// The whole cores that the control group allows, if that is fewer than the process could otherwise use.
    quota: Option<usize>,
}

/// A logical processor, which runs one thread at a time.
#[derive(Clone, Copy)]
pub struct HardwareThread {
    /// The system's number for it.
    number: usize,
    socket: Option<usize>,
    core: usize,
    /// Whether the process may run on it.
    is_allowed: bool,
}

impl Hardware {
    pub fn detect() -> Self {
        let threads = hardware_threads();
        let known = |count: usize| Some(count).filter(|&count| count > 0);
        let sockets: BTreeSet<usize> = threads.iter().filter_map(|thread| thread.socket).collect();
        let nodes = fs::read_dir("/sys/devices/system/node").into_iter().flatten().flatten();
        Hardware {
            processor: processor_name(),
            sockets: known(sockets.len()),
            cores: System::physical_core_count(),
            threads: known(threads.len()),
            memory_nodes: known(nodes.filter(|node| node.file_name().to_string_lossy().starts_with("node")).count()),
            // The standard library takes the lower of the quota and the allowed threads.
            quota: Some(cores()).filter(|&cores| cores < threads.iter().filter(|thread| thread.is_allowed).count()),
            ..Self::from_cpuid()
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn from_cpuid() -> Self {
        use raw_cpuid::{CacheParameter, CacheType, CpuId};

        let cpuid = CpuId::new();
        let (family, model) = cpuid.get_feature_info().map(|info| (info.family_id(), info.model_id())).unzip();
        let caches = cpuid.get_cache_parameters().into_iter().flatten();
        let size = |cache: CacheParameter| {
            let lines = cache.sets() * cache.associativity() * cache.physical_line_partitions();
            (format!("L{}", cache.level()), lines * cache.coherency_line_size())
        };
        let caches = caches.filter(|cache| cache.cache_type() != CacheType::Instruction).map(size).collect();
        Hardware { family, model, caches, ..Self::default() }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn from_cpuid() -> Self {
        Self::default()
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: Option<usize>, noun| count.map(|count| plural(count, noun));
        let mut parts = vec![
            self.family.zip(self.model).map(|(family, model)| format!("family {family}, model {model}")),
            counted(self.sockets, "socket"),
            counted(self.cores, "core"),
            counted(self.threads, "thread"),
        ];
        parts.extend(self.caches.iter().map(|(level, bytes)| Some(format!("{level} {} KiB", bytes >> 10))));
        parts.push(counted(self.memory_nodes, "memory node"));
        parts.push(counted(self.quota, "core").map(|cores| format!("a quota of {cores}")));
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// The numbers of the allowed `threads`: first one of each core, socket by socket, and then the cores' second threads.
pub fn pinning_order(threads: &[HardwareThread]) -> Vec<usize> {
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut order = Vec::new();
    for &HardwareThread { number, socket, core, .. } in threads.iter().filter(|thread| thread.is_allowed) {
        let rank_in_core = seen.entry((socket, core)).or_default();
        order.push((*rank_in_core, socket, number));
        *rank_in_core += 1;
    }
    order.sort_unstable();
    order.into_iter().map(|(.., number)| number).collect()
}

#[cfg(target_os = "linux")]
pub fn hardware_threads() -> Vec<HardwareThread> {
    use procfs_core::{CpuInfo, FromRead};
    use rustix::thread::{CpuSet, sched_getaffinity};

    let (Ok(info), Ok(allowed)) = (CpuInfo::from_file("/proc/cpuinfo"), sched_getaffinity(None)) else {
        return Vec::new();
    };
    let thread = |at: usize| {
        let field = |name| info.get_field(at, name)?.parse::<usize>().ok();
        let number = field("processor")?;
        let is_allowed = number < CpuSet::MAX_CPU && allowed.is_set(number);
        // ARM names no cores, and nearly all of its cores have one thread.
        Some(HardwareThread {
            number,
            socket: field("physical id"),
            core: field("core id").unwrap_or(number),
            is_allowed,
        })
    };
    (0..info.num_cores()).filter_map(thread).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn hardware_threads() -> Vec<HardwareThread> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_gets_a_thread_before_any_gets_two() {
        let order = |places: &[(usize, usize)], forbidden: usize| {
            let thread = |(number, &(socket, core))| HardwareThread {
                number,
                socket: Some(socket),
                core,
                is_allowed: number != forbidden,
            };
            pinning_order(&places.iter().enumerate().map(thread).collect::<Vec<_>>())
        };
        let neighbours = [(0, 0), (0, 0), (0, 1), (0, 1), (1, 0), (1, 0)];
        assert_eq!(order(&neighbours, 9), [0, 2, 4, 1, 3, 5]);
        assert_eq!(order(&neighbours, 0), [1, 2, 4, 3, 5]);
        let alternating = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 0), (1, 0)];
        assert_eq!(order(&alternating, 9), [0, 2, 1, 3, 4, 5]);
    }
}
