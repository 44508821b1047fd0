//! The supervision of a GPU, with a stand-in that counts on the processor and goes wrong when it is told to.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::journal_format::Header;
use super::journal_writer::Locked;
use super::run::{Goal, Keeping, run};
use super::shard::Shard;
use super::snapshot::Journals;
use super::units::Units;
use crate::board::Board;
use crate::count::method::engine::Accelerator;
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::simd::{Backend, Kernel};

const N: u32 = 15;
const SOLUTIONS: u128 = 2_279_184;
/// The trial has these positions, and calls the device once for each, or twice if it is optional.
const TRIED: u64 = 8;

/// What the device makes of the right total, at its call with this number.
type Fault = fn(u64, u128) -> Result<Option<u128>, Halt>;

struct StandIn {
    totals: Vec<u128>,
    calls: AtomicU64,
    fault: Fault,
}

impl Accelerator for StandIn {
    fn name(&self) -> &str {
        "Stand-in"
    }

    fn count(&self, unit: u64, _: &Control) -> Result<Option<u128>, Halt> {
        (self.fault)(self.calls.fetch_add(1, SeqCst), self.totals[unit as usize])
    }
}

fn supervised(fault: Fault, is_optional: bool, workers: &Workers) -> Result<Units, Error> {
    use crate::count::method::colours::{Colours, Version};
    use crate::count::method::engine::Engine;

    let (board, control) = (Board::new(N).unwrap(), Control::default());
    let engine = Colours::new(&board, Version::Second, Backend::best());
    let mut count = engine.counter(&control).unwrap();
    let totals = (0..engine.units()).map(|unit| count(unit, &control).unwrap().total).collect();
    let mut units = Units::new(&Puzzle::new(&board, Backend::best()), Scheme::Colours2, None, &control).unwrap();
    let gpu = Box::new(StandIn { totals, calls: 0.into(), fault });
    units.try_out(Ok(gpu), is_optional, 0..TRIED, workers, &control).map(|()| units)
}

/// The total or the error, and the units in the journal by their kernels.
fn counted(units: &Units, workers: &Workers) -> (Result<u128, Error>, [u64; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(N).unwrap(), folder.path().join("journal"));
    let header = Header::new(&board, Scheme::Colours2, false, units.len, Shard::WHOLE);
    let journal = Locked::open(&path).unwrap().resume(header, &board, (Kernel::Scalar, units.gpu.clone()), None);
    let keeping = Keeping::Journal(journal.unwrap().into());
    let sums = Halt::unlimited(run(units, 0..units.len, keeping, Goal::All, workers, &Control::default()));
    let (work, _) = Journals::read([path]).unwrap().work();
    assert!(work.iter().all(|work| (work.kernel == "gpu") == (work.processor == "Stand-in")));
    let by = |kernel| work.iter().filter(|work| work.kernel == kernel).map(|work| work.units).sum();
    (sums.map(|sums| sums.total), ["gpu", "scalar"].map(by))
}

fn lost() -> Result<Option<u128>, Halt> {
    Err(Error::new(ErrorKind::Gpu, "it is lost").into())
}

#[test]
fn a_wrong_sum_is_caught_in_the_trial_or_by_a_recount() {
    let workers = Workers::new(Some(6)).unwrap();
    for is_optional in [false, true] {
        let error = supervised(|_, total| Ok(Some(total + 1)), is_optional, &workers).err().unwrap();
        assert!(error.kind() == ErrorKind::Internal && error.to_string().contains("the GPU Stand-in counts"));
    }
    let units = supervised(|call, total| Ok(Some(total + u128::from(call >= TRIED))), false, &workers).unwrap();
    let error = counted(&units, &workers).0.unwrap_err();
    assert!(error.kind() == ErrorKind::Internal && error.to_string().contains("for unit "), "{error}");
}

#[test]
fn the_journal_says_how_many_units_each_device_has_counted() {
    let workers = Workers::new(Some(3)).unwrap();
    let units = supervised(|call, total| Ok((call % 3 > 0).then_some(total)), false, &workers).unwrap();
    let (total, [on_gpu, on_processor]) = counted(&units, &workers);
    let usage = units.gpu.as_ref().unwrap().usage();
    assert_eq!((total.unwrap(), on_gpu, on_gpu + on_processor), (SOLUTIONS, usage.units, units.len));
    assert!(on_gpu.abs_diff(2 * on_processor) < 4 && (1..=on_gpu).contains(&usage.recounted));
}

#[test]
fn a_lost_device_loses_no_unit_and_an_optional_one_is_replaced() {
    let workers = Workers::new(Some(1)).unwrap();
    let fault: Fault = |call, total| if call < 2 * TRIED + 10 { Ok(Some(total)) } else { lost() };
    let (total, noted) = counted(&supervised(fault, false, &workers).unwrap(), &workers);
    assert_eq!((total.unwrap_err().kind(), noted), (ErrorKind::Gpu, [TRIED + 10, 0]));

    // The stand-in only looks its totals up, so it wins the trial unless its thread is held up.
    let units = std::iter::repeat_with(|| supervised(fault, true, &workers).unwrap())
        .take(20)
        .find(|units| units.gpu.is_some());
    let units = units.unwrap();
    let (total, noted) = counted(&units, &workers);
    assert_eq!((total.unwrap(), noted), (SOLUTIONS, [10, units.len - 10]));
    assert_eq!(units.gpu.unwrap().usage().failure.as_deref(), Some("it is lost"));
}

#[test]
fn an_optional_device_that_is_slow_or_broken_is_left_out() {
    let workers = Workers::new(Some(2)).unwrap();
    let slow: Fault = |_, total| {
        std::thread::sleep(Duration::from_millis(100));
        Ok(Some(total))
    };
    for fault in [slow, |_, _| lost(), |_, _| Ok(None)] {
        assert!(supervised(fault, true, &workers).unwrap().gpu.is_none());
    }
    assert_eq!(supervised(|_, _| lost(), false, &workers).err().unwrap().kind(), ErrorKind::Gpu);
}
