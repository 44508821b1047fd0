//! Checkpoints and shards: resuming, merging, damaged files, and the journals of earlier releases.

use std::fs;
use std::path::{Path, PathBuf};

use n_queens::{Board, CountOutcome, Counter, ErrorKind, Kernel, Method, Scheme, Shard, Way};
use tempfile::tempdir;

use crate::{counted, empty, merge, published};

fn subtotal(counter: &Counter, board: &Board, shard: Shard) -> u128 {
    match counter.clone().shard(shard).count(board).unwrap().outcome {
        CountOutcome::Subtotal(subtotal) => subtotal,
        other => panic!("{other:?}"),
    }
}

/// Counts every shard with its own journal, threads and kernel.
fn shards(counter: &Counter, board: &Board, of: u64, folder: &Path) -> (Vec<PathBuf>, u128) {
    let count = |index: u64| {
        let path = folder.join(format!("{index}-of-{of}"));
        let counter = counter
            .clone()
            .checkpoint(&path)
            .threads(1 + index as usize % 3)
            .kernel([Kernel::Auto, Kernel::Scalar][index as usize % 2]);
        (path, subtotal(&counter, board, Shard::new(index, of).unwrap()))
    };
    let (paths, subtotals): (Vec<_>, Vec<_>) = (1..=of).map(count).unzip();
    (paths, subtotals.iter().sum())
}

/// Two squares in five are blocked, so that domain reduction counts it.
pub fn tight(n: u32) -> Board {
    (0..n * n)
        .filter(|at| (at / n * 5 + at % n * 3 + at / 7) % 5 < 2)
        .fold(empty(n), |board, at| board.with_blocked(at / n, at % n).unwrap())
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/journals").join(name)
}

#[test]
fn shards_add_up_and_merge() {
    let centred = empty(13).with_queen(6, 6).unwrap();
    for (board, method, of) in [
        (empty(12), Method::Join, 5),
        (empty(13), Method::Backtrack, 7),
        (empty(12), Method::Colours, 5),
        (empty(13), Method::Colours, 70),
        (centred.clone(), Method::Colours, 3),
        (centred, Method::Join, 3),
        (tight(15), Method::Auto, 4),
        (empty(4), Method::Join, 20),
    ] {
        let folder = tempdir().unwrap();
        let counter = Counter::new().method(method).fundamental(true);
        let whole = counted(&counter, &board);
        let (paths, sum) = shards(&counter, &board, of, folder.path());
        assert_eq!(sum, n_queens::support::count_plainly(&board));
        assert_eq!(merge(paths.iter().rev().chain(&paths)).unwrap().count, Some(whole));
    }
}

#[test]
fn merge_names_what_is_missing_and_gives_no_total() {
    let folder = tempdir().unwrap();
    let (paths, _) = shards(&Counter::new(), &empty(12), 6, folder.path());
    let header = fs::read_to_string(&paths[3]).unwrap().lines().next().unwrap().to_owned();
    fs::write(&paths[3], header + "\n").unwrap();
    let report = merge([&paths[0], &paths[3], &paths[4], &paths[0]]).unwrap();
    let shard = |index| Shard::new(index, report.shards).unwrap();
    assert_eq!(report.missing, [shard(2)..=shard(3), shard(6)..=shard(6)]);
    assert_eq!((report.count, &report.unfinished[..]), (None, &[shard(4)][..]));

    // Another cut of the same job fills the gap.
    let (halves, _) = shards(&Counter::new(), &empty(12), 2, folder.path());
    assert_eq!(merge(paths[..3].iter().chain(&halves[1..])).unwrap().count.unwrap().total, published(12).0);
}

#[test]
fn another_job_and_another_file_are_refused_and_left_untouched() {
    let folder = tempdir().unwrap();
    let [journal, other, notes] = ["journal", "other", "notes"].map(|name| folder.path().join(name));
    let counter = Counter::new().checkpoint(&journal);
    counted(&counter, &empty(12));
    let before = fs::read(&journal).unwrap();
    let jobs = [
        (counter.clone(), empty(13)),
        (counter.clone(), empty(12).with_blocked(0, 0).unwrap()),
        (counter.clone().fundamental(true), empty(12)),
        (counter.clone().method(Method::Backtrack), empty(12)),
    ];
    for (counter, board) in jobs {
        assert!(counter.count(&board).unwrap_err().to_string().contains("another job"));
        let _ = fs::remove_file(&other);
        counted(&counter.checkpoint(&other), &board);
        assert!(merge([&journal, &other]).unwrap_err().to_string().contains("another job"));
    }
    assert!(counter.shard(Shard::new(1, 2).unwrap()).count(&empty(12)).is_err());
    assert_eq!(fs::read(&journal).unwrap(), before);

    fs::write(&notes, "my notes\n").unwrap();
    assert!(Counter::new().checkpoint(&notes).count(&empty(8)).unwrap_err().to_string().contains("not a journal"));
    assert!(merge([&notes]).is_err() && Counter::new().checkpoint(folder.path()).count(&empty(8)).is_err());
    assert_eq!(fs::read(&notes).unwrap(), b"my notes\n");
}

#[test]
fn a_job_begun_under_an_old_scheme_is_finished_under_it() {
    let folder = tempdir().unwrap();
    let [old, new, right] = ["old", "new", "right"].map(|name| folder.path().join(name));
    let [first, second] = [1, 2].map(|half| Shard::new(half, 2).unwrap());
    let begun = Counter::new().scheme(Scheme::Join1).checkpoint(&old).shard(first).timeout(std::time::Duration::ZERO);
    assert!(matches!(begun.count(&empty(17)).unwrap().outcome, CountOutcome::GaveUp(_)));
    assert!(begun.scheme(Scheme::Colours1).count(&empty(17)).unwrap_err().to_string().contains("join-1"));
    subtotal(&Counter::new().checkpoint(&old), &empty(17), first);
    assert_eq!(merge([&old]).unwrap().scheme, Scheme::Join1);

    subtotal(&Counter::new().checkpoint(&new), &empty(17), second);
    assert_eq!(merge([&old, &new]).unwrap_err().kind(), ErrorKind::JournalOfOtherScheme);
    subtotal(&Counter::new().scheme(Scheme::Join1).checkpoint(&right), &empty(17), second);
    assert_eq!(merge([&old, &right]).unwrap().count.unwrap().total, published(17).0);
}

#[test]
fn a_double_check_resumes_whichever_other_method_its_journal_has() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    let counter = Counter::new().fundamental(true);
    let check = path.with_added_extension("check");
    for (method, is_accepted) in [(Method::Backtrack, true), (Method::Colours, true), (Method::Join, false)] {
        counted(&counter.clone().method(method).checkpoint(&check), &empty(13));
        let checked = counter.clone().method(Method::Join).double_check(true).checkpoint(&path).count(&empty(13));
        assert_eq!((checked.is_ok(), merge([&check]).unwrap().method), (is_accepted, method));
        fs::remove_file(&check).unwrap();
    }
}

#[test]
fn a_finished_journal_answers_without_counting() {
    let folder = tempdir().unwrap();
    let counter = Counter::new().checkpoint(folder.path().join("journal"));
    counted(&counter.clone().method(Method::Backtrack), &empty(13));
    let report = counter.timeout(std::time::Duration::ZERO).count(&empty(13)).unwrap();
    assert!(matches!(report.outcome, CountOutcome::Counted(count) if count.total == published(13).0));
    assert_eq!(report.way, Way::Units(Scheme::Border1));
}

#[test]
fn a_cut_or_flipped_journal_gives_the_right_total_or_a_refusal() {
    let folder = tempdir().unwrap();
    let whole = fs::read(fixture("v1-unfinished")).unwrap();
    let path = folder.path().join("journal");
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    let cuts = (0..=whole.len()).map(|at| (at, whole[..at].to_vec()));
    let flips =
        (0..whole.len()).map(|at| (at, [&whole[..at], &[whole[at] ^ 1 << (at % 8)], &whole[at + 1..]].concat()));
    for (at, damaged) in cuts.chain(flips) {
        fs::write(&path, &damaged).unwrap();
        assert!(!merge([&path]).is_ok_and(|report| report.count.is_some()));
        match Counter::new().fundamental(true).checkpoint(&path).count(&empty(10)) {
            Ok(report) => {
                let CountOutcome::Counted(count) = report.outcome else { panic!() };
                assert_eq!((count.total, count.fundamental.unwrap()), published(10));
                assert_eq!(merge([&path]).unwrap().count, Some(count));
            }
            Err(error) => {
                assert!(error.path().is_some() && at <= header && fs::read(&path).unwrap() == damaged, "{at}: {error}")
            }
        }
    }
}

#[test]
fn resuming_after_a_torn_write_loses_only_the_torn_record() {
    let folder = tempdir().unwrap();
    let whole = fs::read(fixture("v1-unfinished")).unwrap();
    let path = folder.path().join("journal");
    let saved = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let progress = n_queens::Progress::new();
        let counter = Counter::new().fundamental(true).checkpoint(&path).progress(progress.clone());
        let _ = counter.timeout(std::time::Duration::ZERO).count(&empty(10)).unwrap();
        (progress.fraction().unwrap() * 252.0).round()
    };
    assert_eq!((saved(&whole), saved(&whole[..whole.len() - 4])), (168.0, 126.0));
}

#[test]
fn a_stopped_count_by_colours_2_is_resumed_with_its_notes() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    fs::copy(fixture("v1-colours2-unfinished"), &path).unwrap();
    let stopped = merge([&path]).unwrap();
    assert!(stopped.scheme == Scheme::Colours2 && (1..stopped.units).contains(&stopped.finished));
    assert_eq!((stopped.work[0].units, stopped.unattributed, stopped.damaged_lines), (stopped.finished, 0, 0));
    let count = counted(&Counter::new().fundamental(true).checkpoint(&path), &empty(17));
    assert_eq!((count.total, count.fundamental.unwrap()), published(17));
    assert_eq!(merge([&path]).unwrap().work.iter().map(|work| work.units).sum::<u64>(), stopped.units);
}

/// Each fixture is a finished shard. It must open, and counting its shard anew must give the same sums: a scheme's
/// units never change.
#[test]
fn journals_of_version_1_keep_their_meaning() {
    let fixtures = [
        ("v1-join-even", empty(14), "2/7"),
        ("v1-join-odd", empty(13), "3/7"),
        ("v1-join-given", empty(14).with_queen(2, 5).unwrap().with_blocked(9, 9).unwrap(), "1/3"),
        ("v1-join-slabs", tight(28), "7/400000000"),
        ("v1-border", empty(13), "4/7"),
        ("v1-border-deep", empty(21), "5/100000"),
        ("v1-prefix", tight(15), "1/3"),
        ("v1-colours-even", empty(16), "2/7"),
        ("v1-colours-odd", empty(19), "3/100"),
        ("v1-colours-given", empty(14).with_queen(2, 5).unwrap().with_blocked(9, 9).unwrap(), "1/3"),
        ("v1-colours-24", empty(24), "7/20000"),
        ("v1-colours-28", empty(28), "3/4882181"),
        ("v1-colours-29", empty(29), "2/52751668"),
        ("v1-colours2-even", empty(18), "2/70"),
        ("v1-colours2-level", empty(20), "5/500"),
        ("v1-colours2-odd", empty(19), "3/100"),
        ("v1-colours2-given", empty(14).with_queen(2, 5).unwrap().with_blocked(9, 9).unwrap(), "1/3"),
        ("v1-colours2-25", empty(25), "7/50000"),
        ("v1-colours2-29", empty(29), "4/14033363"),
        ("v1-colours2-30", empty(30), "4/82598001"),
    ];
    for (name, board, shard) in fixtures {
        let folder = tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        let counter = Counter::new().fundamental(true);
        let shard = shard.parse().unwrap();
        fs::copy(fixture(name), &old).unwrap();
        let stored = subtotal(&counter.clone().checkpoint(&old).timeout(std::time::Duration::ZERO), &board, shard);
        assert!(stored > 0, "{name}");
        assert_eq!(
            subtotal(&counter.scheme(merge([&old]).unwrap().scheme).checkpoint(&new), &board, shard),
            stored,
            "{name}"
        );
        assert!(merge([&old, &new]).is_ok(), "{name}");
    }
}
