//! The notes of a journal: who did the work, how fast, and on which board. No total depends on a note.

use serde::Serialize;

use crate::json::as_count;
use crate::simd::Kernel;

/// A board whose text has more bytes than this is left out of the notes.
pub(super) const LONGEST_BOARD: usize = 32 << 10;
/// A board's text is cut into parts of this length, so that each fits on a line.
const PART: usize = 400;
/// A processor's name is cut to this length, for the same reason.
const LONGEST_NAME: usize = 100;

/// What one release has counted, with one kernel, on one kind of processor.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// The version of this library.
    pub version: String,
    /// The name of the [`Kernel`].
    pub kernel: String,
    /// The processor's own name for itself, or that of the GPU.
    pub processor: String,
    /// The units that it finished.
    #[serde(serialize_with = "as_count")]
    pub units: u64,
    /// The processor time of all its threads.
    pub processor_seconds: f64,
}

impl Work {
    /// This process on a processor of this `name`, before it has done anything.
    pub(super) fn on(name: &str, kernel: Kernel) -> Self {
        let printable = |letter: char| if letter.is_ascii_graphic() { letter } else { ' ' };
        let processor = name.chars().map(printable).take(LONGEST_NAME).collect();
        let version = env!("CARGO_PKG_VERSION").into();
        Work { version, kernel: kernel.name().into(), processor, units: 0, processor_seconds: 0.0 }
    }

    /// The entry of `all` for the same release, kernel and processor, which is added if there is none.
    pub(super) fn entry<'a>(&self, all: &'a mut Vec<Work>) -> &'a mut Work {
        let is_alike = |other: &Work| {
            (&other.version, &other.kernel, &other.processor) == (&self.version, &self.kernel, &self.processor)
        };
        let at = all.iter().position(is_alike).unwrap_or_else(|| {
            all.push(Work { units: 0, processor_seconds: 0.0, ..self.clone() });
            all.len() - 1
        });
        &mut all[at]
    }

    pub(super) fn add(&mut self, units: u64, processor_seconds: f64) {
        self.units = self.units.saturating_add(units);
        self.processor_seconds += processor_seconds;
    }

    pub(super) fn text(&self) -> String {
        let Work { version, kernel, processor, units, processor_seconds } = self;
        format!("work {units} {processor_seconds:.6} {version} {kernel} {processor}")
    }
}

/// The mean processor seconds of a unit, or `None` if no unit has been noted.
pub(super) fn seconds_per_unit(work: &[Work]) -> Option<f64> {
    let units: f64 = work.iter().map(|work| work.units as f64).sum();
    (units > 0.0).then(|| work.iter().map(|work| work.processor_seconds).sum::<f64>() / units)
}

/// The progress of the last process that saved units to the journal. This is the `run` note.
#[derive(Debug, Clone, Copy)]
pub(super) struct LatestProcess {
    pub(super) units: u64,
    /// From its start to its last save.
    pub(super) seconds: f64,
    /// In seconds since 1970.
    pub(super) saved_at: u64,
    pub(super) has_stopped: bool,
}

impl LatestProcess {
    pub(super) fn text(&self) -> String {
        let LatestProcess { units, seconds, saved_at, has_stopped } = *self;
        format!("run {units} {seconds:.3} {saved_at} {}", if has_stopped { "stopped" } else { "running" })
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    /// A random number that tells a copy of a journal from a recount. It is 0 if the journal began without notes.
    pub(super) origin: u64,
    pub(super) work: Vec<Work>,
    pub(super) latest_process: Option<LatestProcess>,
    pub(super) constraints: String,
    /// The units of the shard that its last process left to other journals.
    pub(super) skipped: u64,
}

impl Notes {
    pub(super) fn texts(&self) -> impl Iterator<Item = String> {
        let parts = self.constraints.as_bytes().chunks(PART).map(|part| format!("board {}", part.escape_ascii()));
        let origin = format!("origin {:016x}", self.origin);
        [origin]
            .into_iter()
            .chain(parts)
            .chain((self.skipped > 0).then(|| format!("skipped {}", self.skipped)))
            .chain(self.work.iter().map(Work::text))
            .chain(self.latest_process.iter().map(LatestProcess::text))
    }

    /// Takes in the next note, which replaces an earlier one on the same subject. `None` if it is of no known form.
    pub(super) fn read(&mut self, text: &str) -> Option<()> {
        let seconds = |text: &str| text.parse().ok().filter(|seconds| (0.0..1e18).contains(seconds));
        match text.splitn(6, ' ').collect::<Vec<_>>()[..] {
            ["origin", origin] => self.origin = u64::from_str_radix(origin, 16).ok()?,
            ["skipped", units] => self.skipped = units.parse().ok()?,
            ["board", part] if self.constraints.len() < LONGEST_BOARD => self.constraints += part,
            ["work", units, time, version, kernel, processor] if !text.contains(char::is_control) => {
                let [version, kernel, processor] = [version, kernel, processor].map(String::from);
                let work =
                    Work { version, kernel, processor, units: units.parse().ok()?, processor_seconds: seconds(time)? };
                work.entry(&mut self.work).clone_from(&work);
            }
            ["run", units, time, saved_at, state] => {
                let units = units.parse().ok()?;
                let saved_at = saved_at.parse().ok()?;
                self.latest_process =
                    Some(LatestProcess { units, seconds: seconds(time)?, saved_at, has_stopped: state == "stopped" });
            }
            _ => return None,
        }
        Some(())
    }
}
