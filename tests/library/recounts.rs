//! What the journals of a job tell together: recounts, provenance, status and audits.

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use n_queens::{Auditor, Board, Counter, ErrorKind, Journals, Kernel, Method, Scheme, Shard, ShardState, Stop};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

use crate::journal::{fixture, tight};
use crate::{empty, families, forge, merge, published};

fn journal(counter: &Counter, board: &Board, shard: &str, path: PathBuf) -> PathBuf {
    let _ = counter.clone().shard(shard.parse().unwrap()).checkpoint(&path).count(board).unwrap();
    path
}

fn read(path: &Path) -> Journals {
    Journals::read([path]).unwrap()
}

#[test]
fn a_wrong_record_with_a_right_checksum_is_caught_by_an_audit_and_by_a_recount() {
    for (&scheme, sum) in Scheme::ALL.iter().zip([0, 1, 2, 0]) {
        let folder = tempdir().unwrap();
        let board = empty(13);
        let counter = Counter::new().scheme(scheme).fundamental(true);
        let [whole, first, last] = [("1/1", "whole"), ("1/4", "first"), ("4/4", "last")]
            .map(|(shard, name)| journal(&counter, &board, shard, folder.path().join(name)));
        let all = Auditor::new().sample(usize::MAX);
        let audit = all.audit(&read(&whole)).unwrap();
        let merged = merge([&whole, &first]).unwrap();
        assert!(audit.wrong.is_empty() && audit.audited >= 8 && audit.confirmed == audit.units, "{audit:?}");
        assert_eq!((merged.confirmed, merged.uncompared), (merged.units / 4, 0));

        let positions = forge::falsify(&whole, 2, sum);
        let audit = all.audit(&read(&whole)).unwrap();
        let [wrong] = &audit.wrong[..] else { panic!("{audit:?}") };
        assert_eq!(
            (&wrong.path, &(wrong.start..wrong.end), wrong.recorded[sum]),
            (&whole, &positions, wrong.counted[sum] + 8)
        );
        assert_eq!(audit.confirmed, audit.units - (positions.end - positions.start));
        for order in [[&whole, &last, &first], [&first, &last, &whole]] {
            let error = merge(order).unwrap_err();
            let names = ["whole", "first", "last"].map(|name| error.to_string().contains(&format!("/{name}")));
            assert_eq!((error.kind(), names), (ErrorKind::JournalsConflict, [true, true, false]), "{error}");
        }
    }
}

#[test]
fn a_copy_confirms_nothing_and_adds_no_work() {
    let folder = tempdir().unwrap();
    let counter = Counter::new().kernel(Kernel::Scalar);
    let [first, again] = ["first", "again"].map(|name| journal(&counter, &empty(13), "1/1", folder.path().join(name)));
    let copy = folder.path().join("copy");
    fs::copy(&first, &copy).unwrap();
    for (journals, times) in [(vec![&first, &first, &copy], 1), (vec![&copy, &again, &first], 2)] {
        let report = merge(journals).unwrap();
        let [work] = &report.work[..] else { panic!("{report:?}") };
        assert_eq!((report.confirmed, work.units), ((times - 1) * report.units, times * report.units));
        assert_eq!((&*work.version, &*work.kernel, report.unattributed), (env!("CARGO_PKG_VERSION"), "scalar", 0));
        assert!(work.processor_seconds > 0.0 && !work.processor.is_empty());
    }
}

#[test]
fn a_part_that_is_larger_than_the_whole_is_refused() {
    let folder = tempdir().unwrap();
    let [whole, first, second] = ["whole", "first", "second"].map(|name| folder.path().join(name));
    forge::write(&whole, "1/1", &[(0..70, 92)]);
    forge::write(&first, "1/7", &[(0..10, 50)]);
    forge::write(&second, "3/7", &[(20..30, 42)]);
    let report = merge([&whole, &first, &second]).unwrap();
    assert_eq!((report.confirmed, report.uncompared), (0, 20));
    forge::write(&second, "3/7", &[(20..30, 43)]);
    assert_eq!(merge([&whole, &first, &second]).unwrap_err().kind(), ErrorKind::JournalsConflict);
}

/// Whether the ranges lead from `ends.start` to `ends.end`, each taken forwards or backwards.
fn are_joined(ranges: &[Range<u64>], ends: &Range<u64>) -> bool {
    let mut reached = [false; 71];
    reached[ends.start as usize] = true;
    for range in ranges.iter().cycle().take(ranges.len().pow(2)) {
        let either = reached[range.start as usize] || reached[range.end as usize];
        reached[range.start as usize] = either;
        reached[range.end as usize] = either;
    }
    reached[ends.end as usize]
}

#[test]
fn overlapping_journals_are_compared_as_brute_force_compares_them() {
    let folder = tempdir().unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut seen = [0; 3];
    let total_of = |range: &Range<u64>| range.clone().map(|at| u128::from(at * at % 11)).sum::<u128>();
    for _ in 0..400 {
        let mut journals = Vec::new();
        for (shard, all) in [("1/1", 0..70), ("1/2", 0..35), ("2/2", 35..70), ("2/5", 14..28), ("3/5", 28..42)] {
            let cuts = (all.start..=all.end).step_by(7).filter(|&at| at == all.end || rng.random_ratio(2, 3));
            let cuts: Vec<u64> = cuts.collect();
            let ranges = cuts.windows(2).map(|pair| pair[0]..pair[1]).filter(|_| rng.random_ratio(2, 3));
            let records: Vec<_> = ranges.map(|range| (range.clone(), total_of(&range))).collect();
            let path = folder.path().join(shard.replace('/', "-"));
            forge::write(&path, shard, &records);
            journals.push((path, shard, records));
        }
        let paths: Vec<_> = journals.iter().map(|journal| journal.0.clone()).collect();
        let ranges: Vec<_> = journals.iter().flat_map(|journal| &journal.2).map(|record| record.0.clone()).collect();
        let is_checked = |at: usize| are_joined(&[&ranges[..at], &ranges[at + 1..]].concat(), &ranges[at]);
        let checked: Vec<bool> = (0..ranges.len()).map(is_checked).collect();
        let holders = |position| (0..ranges.len()).filter(|&at| ranges[at].contains(&position)).collect::<Vec<_>>();
        let units =
            |is_so: &dyn Fn(Vec<usize>) -> bool| (0..70).map(holders).filter(|all| is_so(all.clone())).count() as u64;
        let confirmed = units(&|all| all.iter().any(|&at| checked[at]));

        let report = merge(&paths).unwrap();
        assert_eq!(report.count.map(|count| count.total), are_joined(&ranges, &(0..70)).then(|| total_of(&(0..70))));
        assert_eq!((report.finished, report.confirmed), (units(&|all| !all.is_empty()), confirmed));
        assert_eq!(report.uncompared, units(&|all| all.len() > 1) - confirmed);
        let (path, shard, records) = &mut journals[0];
        if !records.is_empty() && checked[0] {
            records[0].1 += 1;
            forge::write(path, shard, records);
            assert!(merge(&paths).unwrap_err().to_string().contains("/1-1"));
            seen[0] += 1;
        }
        seen[1 + usize::from(report.count.is_some())] += 1;
    }
    assert!(seen.iter().all(|&times| times > 40), "{seen:?}");
}

#[test]
fn journals_must_be_those_of_the_expected_job() {
    let journals = read(&fixture("v1-colours-even"));
    assert!(journals.expect_board(&empty(16)).and(journals.expect_fundamental(true)).is_ok());
    assert!(journals.expect_scheme(Scheme::Colours1).is_ok());
    let refusals = [
        (journals.expect_board(&empty(17)), ErrorKind::JournalOfOtherJob),
        (journals.expect_board(&empty(16).with_blocked(0, 0).unwrap()), ErrorKind::JournalOfOtherJob),
        (journals.expect_fundamental(false), ErrorKind::JournalOfOtherClasses),
        (journals.expect_scheme(Scheme::Join1), ErrorKind::JournalOfOtherScheme),
    ];
    refusals.into_iter().for_each(|(checked, kind)| assert_eq!(checked.unwrap_err().kind(), kind));
}

#[test]
fn stored_journals_are_audited_with_and_without_notes() {
    for name in ["v1-join-even", "v1-border", "v1-colours-odd", "v1-unfinished", "v1-notes"] {
        let report = Auditor::new().audit(&read(&fixture(name))).unwrap();
        assert!(report.audited == report.records.min(10) && report.confirmed > 0 && report.wrong.is_empty(), "{name}");
    }
    let old = read(&fixture("v1-prefix"));
    assert_eq!(Auditor::new().audit(&old).unwrap_err().kind(), ErrorKind::JournalWithoutBoard);
    assert_eq!(Auditor::new().board(empty(15)).audit(&old).unwrap_err().kind(), ErrorKind::JournalOfOtherJob);
    assert!(Auditor::new().board(tight(15)).audit(&old).unwrap().confirmed > 0);
    let old = old.merge().unwrap();
    let new = merge([fixture("v1-notes")]).unwrap();
    assert_eq!((old.work.len(), old.unattributed), (0, old.finished));
    assert_eq!((&*new.work[0].kernel, new.work[0].units, new.unattributed), ("scalar", new.finished, 0));
}

#[test]
fn an_audit_takes_the_board_from_the_notes_and_another_kernel_where_there_is_one() {
    let folder = tempdir().unwrap();
    let mixed = empty(12).with_queen(1, 3).unwrap().with_blocked_diagonal(n_queens::Diagonal::Rising(9)).unwrap();
    for (at, board) in [mixed, tight(15), families::board("dark 24 1")].iter().enumerate() {
        let counter = Counter::new().method(Method::Backtrack);
        let journals = read(&journal(&counter, board, "1/1", folder.path().join(at.to_string())));
        let report = Auditor::new().sample(5).seed(1).audit(&journals).unwrap();
        assert_eq!((report.audited, report.wrong.len()), (5, 0));
        let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_available()).count() - 1;
        assert_eq!(report.same_kernel, kernels == 1);
        let late = Auditor::new().timeout(Duration::ZERO).audit(&journals).unwrap();
        assert_eq!((late.stopped, late.confirmed), (Some(Stop::TimedOut), 0));
    }
}

#[test]
fn the_status_tells_shards_apart_and_brackets_the_total() {
    let folder = tempdir().unwrap();
    let board = empty(17);
    let counter = Counter::new();
    let path = |index: u32| folder.path().join(format!("{index}.journal"));
    let finished = journal(&counter, &board, "1/6", path(1));
    assert!(forge::records(&finished).len() >= 8);
    let [_, silent] =
        [2, 3].map(|at| journal(&counter.clone().timeout(Duration::ZERO), &board, &format!("{at}/6"), path(at)));
    File::open(silent).unwrap().set_modified(SystemTime::now() - Duration::from_secs(900)).unwrap();
    // A finished journal with one record removed looks like that of a process that stopped early.
    let text = fs::read_to_string(journal(&counter, &board, "5/6", path(5))).unwrap();
    fs::write(path(5), text.replace(text.lines().nth(1).unwrap(), "")).unwrap();

    let status = read(folder.path()).status().unwrap();
    let states: Vec<_> = status.shards.iter().map(|shard| (shard.shard.index(), shard.state)).collect();
    use ShardState::{Finished, Running, Stalled, Stopped};
    assert_eq!(states, [(1, Finished), (2, Running), (3, Stalled), (5, Stopped)]);
    assert_eq!(
        (status.complete, Shard::names(&status.missing).join(" "), status.rate),
        (false, "4/6 6/6".into(), None)
    );
    assert!((0.3..0.334).contains(&status.fraction), "{status:?}");
    let total = published(17).0 as f64;
    assert!(total / 2.0 < status.total_low && status.total_low < total && total < status.total_high, "{status:?}");
    assert!(status.total_high < 2.0 * total);
}
