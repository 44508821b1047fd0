//! Counts that leave out the units of other journals, and journals that are damaged or joined.

use std::fs;
use std::path::{Path, PathBuf};

use n_queens::{CountOutcome, Counter, ErrorKind, Journals, Scheme, Shard, ShardState};
use tempfile::tempdir;

use crate::{counted, empty, forge, merge, published};

/// The journal of a finished shard of N = 13, by the join.
fn shard(folder: &Path, shard: &str) -> (PathBuf, CountOutcome) {
    let path = folder.join(shard.replace('/', "-") + ".journal");
    let counter = Counter::new().scheme(Scheme::Join1).fundamental(true).shard(shard.parse().unwrap());
    (path.clone(), counter.checkpoint(path).count(&empty(13)).unwrap().outcome)
}

#[test]
fn the_rest_of_a_job_is_counted_once_and_under_its_scheme() {
    let folder = tempdir().unwrap();
    let lost = ["1/3", "5/6", "2/12"].map(|name| shard(folder.path(), name).0);
    let before = lost.each_ref().map(|path| fs::read(path).unwrap());
    let rest = folder.path().join("rest.journal");
    let counter = Counter::new().fundamental(true).checkpoint(&rest).skip(folder.path());
    // The second time, the folder holds the count's own journal too.
    for _ in 0..2 {
        let count = counted(&counter, &empty(13));
        assert_eq!((count.total, count.fundamental.unwrap()), published(13));
        let [own, all] = [&rest, folder.path()].map(|path| merge([path]).unwrap());
        assert_eq!((own.count, 2 * own.finished, all.count), (None, own.units, Some(count)));
        assert_eq!(Journals::read([&rest]).unwrap().status().unwrap().shards[0].state, ShardState::Finished);
    }
    assert_eq!(lost.each_ref().map(|path| fs::read(path).unwrap()), before);
    // Without the others, the same journal goes on to the whole count.
    assert_eq!(counted(&Counter::new().fundamental(true).checkpoint(&rest), &empty(13)).total, published(13).0);
    assert!(merge([&rest]).unwrap().count.is_some());
}

#[test]
fn a_shard_of_another_cut_has_its_true_subtotal() {
    let [old, plain] = [(); 2].map(|()| tempdir().unwrap());
    for name in ["1/3", "2/5", "7/11"] {
        shard(old.path(), name);
    }
    let skipped = merge([old.path()]).unwrap();
    let new = (1..=7).map(|index| {
        let path = plain.path().join(format!("new-{index}"));
        let counter = Counter::new().fundamental(true).shard(Shard::new(index, 7).unwrap()).skip(old.path());
        let outcome = counter.checkpoint(&path).count(&empty(13)).unwrap().outcome;
        assert_eq!(outcome, shard(plain.path(), &format!("{index}/7")).1);
        path
    });
    let new: Vec<PathBuf> = new.collect();
    // Only a few records, at the edges, are counted again.
    let twice = merge(&new).unwrap().finished + skipped.finished - skipped.units;
    assert!(twice < skipped.units / 50, "{twice} of {}", skipped.units);
    assert_eq!(merge(new.iter().chain([&old.path().into()])).unwrap().count.unwrap().total, published(13).0);
}

#[test]
fn journals_of_another_job_or_in_conflict_are_not_skipped() {
    let folder = tempdir().unwrap();
    let (half, _) = shard(folder.path(), "1/2");
    let counter = Counter::new().fundamental(true).checkpoint(folder.path().join("new")).skip(&half);
    let kind = |counter: Counter, n: u32| counter.count(&empty(n)).unwrap_err().kind();
    assert_eq!(kind(counter.clone(), 12), ErrorKind::JournalOfOtherJob);
    assert_eq!(kind(counter.clone().fundamental(false), 13), ErrorKind::JournalOfOtherClasses);
    assert_eq!(kind(counter.clone().scheme(Scheme::Colours2), 13), ErrorKind::JournalOfOtherScheme);
    assert_eq!(kind(counter.clone().skip(folder.path().join("none")), 13), ErrorKind::JournalInaccessible);
    assert_eq!(kind(Counter::new().skip(&half), 13), ErrorKind::Argument);
    let (quarter, _) = shard(folder.path(), "1/4");
    forge::falsify(&quarter, 3, 0);
    assert_eq!(kind(counter.skip(quarter), 13), ErrorKind::JournalsConflict);
}

#[test]
fn joined_journals_are_read_whole_and_never_rewritten() {
    let folder = tempdir().unwrap();
    let [first, second] = ["1/2", "2/2"].map(|name| fs::read(shard(folder.path(), name).0).unwrap());
    let joined = folder.path().join("joined");
    let damage = || Journals::read([&joined]).unwrap().damaged_lines().map(|(_, lines)| lines).sum::<u64>();
    // The last line of a journal is a note. In the last case it is torn, so the next header starts within a line.
    for (parts, damaged) in [
        ([&first[..], b"", &second], 0),
        ([&second, b"\r\n\n", &first], 0),
        ([&first[..first.len() - 5], b"", &second], 1),
    ] {
        fs::write(&joined, parts.concat()).unwrap();
        assert_eq!((merge([&joined]).unwrap().count.unwrap().total, damage()), (published(13).0, damaged));
        let resumed = Counter::new().fundamental(true).shard(Shard::new(1, 2).unwrap()).checkpoint(&joined);
        assert_eq!(resumed.count(&empty(13)).unwrap_err().kind(), ErrorKind::JournalsJoined);
        assert_eq!(fs::read(&joined).unwrap(), parts.concat());
    }
    let other = folder.path().join("other");
    counted(&Counter::new().checkpoint(&other), &empty(8));
    fs::write(&joined, [first, fs::read(other).unwrap()].concat()).unwrap();
    assert_eq!(merge([&joined]).unwrap_err().kind(), ErrorKind::JournalOfOtherJob);
}
