//! The memory limits of Linux's control groups, versions 1 and 2.
//!
//! Every group from the process's own up to the top can have a limit, and the tightest holds. Slurm, for one, puts it
//! on the job, and runs the process some groups further down.

use std::fs;
use std::path::{Path, PathBuf};

/// The names that a version gives to its limits, and to the memory that cannot be given up on demand, as caches can.
struct Version {
    limits: &'static [&'static str],
    held: [&'static str; 2],
}

const ONE: Version = Version { limits: &["memory.limit_in_bytes"], held: ["total_rss", "total_shmem"] };
/// Past `memory.high` a process is not killed, but slowed down until it all but stands still.
const TWO: Version = Version { limits: &["memory.max", "memory.high"], held: ["anon", "shmem"] };

/// The bytes that the groups of this process still allow it, if any has a limit. `root` is where `proc` is found.
pub(super) fn available(root: &Path) -> Option<u64> {
    let [groups, mounts] = ["cgroup", "mountinfo"].map(|file| fs::read(root.join("proc/self").join(file)));
    let groups = groups.ok()?;
    let mounts = mounts.ok()?;
    let groups = String::from_utf8_lossy(&groups);
    let tightest = |mount: &str| {
        let (top, own, version) = locate(mount, &groups)?;
        own.ancestors().filter_map(|group| version.room(&root.join(&top).join(group))).min()
    };
    String::from_utf8_lossy(&mounts).lines().filter_map(tightest).min()
}

/// If this line of `mountinfo` is a tree of groups with memory: where it is, and the process's group within it.
fn locate(mount: &str, groups: &str) -> Option<(PathBuf, PathBuf, Version)> {
    let (place, kind) = mount.split_once(" - ")?;
    let (controller, version) = match kind.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => ("", TWO),
        ["cgroup", _, options] if options.split(',').any(|option| option == "memory") => ("memory", ONE),
        _ => return None,
    };
    let own = groups.lines().find_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        controllers.split(',').any(|each| each == controller).then_some(path)
    })?;
    // A container may mount only a part of the tree.
    let [_, _, _, part, top, ..] = place.split(' ').collect::<Vec<_>>()[..] else { return None };
    let own = Path::new(own).strip_prefix(unescape(part)).ok()?;
    Some((unescape(top.trim_start_matches('/')).into(), own.into(), version))
}

/// The paths in `mountinfo` have these four characters in octal. Those in the file `cgroup` do not.
fn unescape(path: &str) -> String {
    path.replace(r"\040", " ").replace(r"\011", "\t").replace(r"\012", "\n").replace(r"\134", r"\")
}

impl Version {
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).ok()?.trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(read).min()?;
        let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
        let held =
            statistics.lines().filter_map(|line| line.split_once(' ')).filter(|(name, _)| self.held.contains(name));
        Some(limit.saturating_sub(held.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn available_among(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        available(root.path())
    }

    #[test]
    fn a_limit_on_a_parent_group_is_seen() {
        let mut files = vec![
            ("proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n"),
            (
                "proc/self/mountinfo",
                "1 0 8:1 / / rw - ext4 /dev/a rw\n9 1 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 none rw\n",
            ),
            ("sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/job_8/memory.max", "1\n"),
        ];
        assert_eq!(available_among(&files), None);
        files.push(("sys/fs/cgroup/slurm/job_7/memory.max", "5000\n"));
        files.push(("sys/fs/cgroup/slurm/job_7/memory.stat", "anon 1000\nfile 3900\nshmem 200\nanon_thp 500\n"));
        files.push(("sys/fs/cgroup/slurm/memory.max", "9000\n"));
        assert_eq!(available_among(&files), Some(3800));
        files.push(("sys/fs/cgroup/slurm/memory.stat", "anon 8000\n"));
        assert_eq!(available_among(&files), Some(1000));
        files.push(("sys/fs/cgroup/slurm/memory.high", "8700\n"));
        assert_eq!(available_among(&files), Some(700));
        files.push(("sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.high", "300\n"));
        assert_eq!(available_among(&files), Some(300));
    }

    #[test]
    fn spaces_and_backslashes_in_a_mount_are_understood() {
        let files = [
            ("proc/self/cgroup", r"0::/a\x2db c/step"),
            ("proc/self/mountinfo", r"9 1 0:26 /a\134x2db\040c /my\040groups\134040 rw - cgroup2 none rw"),
            (r"my groups\040/step/memory.max", "5000\n"),
        ];
        assert_eq!(available_among(&files), Some(5000));
    }

    #[test]
    fn version_1_is_seen_where_a_container_mounts_a_part_of_it() {
        let files = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/box/job/step\n0::/\n"),
            ("proc/self/mountinfo", "9 1 0:30 /box /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"),
            ("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_cache 4000\ntotal_rss 2000\n"),
        ];
        assert_eq!((available_among(&files), available_among(&[])), (Some(5000), None));
    }
}
