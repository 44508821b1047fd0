//! `--kernel gpu`. With the feature, these tests need a device, for which Mesa's software device will do.

use tempfile::tempdir;

use crate::{run, run_in};

#[test]
fn what_does_not_suit_a_gpu_is_refused() {
    run("count 14 --kernel gpu --queen 0,0").ends(2, "only boards without given queens");
    run("count 14 --kernel gpu --method join").ends(2, "only by the scheme colours-2, and not by join-1");
    run("count 14 --gpu 0 --scheme colours-1").ends(2, "and not by colours-1");
    run("count 14 --gpu 0 --kernel scalar").ends(2, "--gpu cannot go with --kernel scalar");
    run("count --each --kernel gpu").ends(2, "one board in a call");
    let folder = tempdir().unwrap();
    run_in(folder.path(), "count 12 --checkpoint joined", "").ends(0, "");
    run_in(folder.path(), "audit joined --kernel gpu", "").ends(2, "and not by join-1");
}

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_the_feature_says_so_and_leaves_no_journal() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "count 14 --kernel gpu --checkpoint j", "").ends(2, "lacks the Cargo feature `gpu`");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(feature = "gpu")]
fn whole_boards_get_their_published_counts() {
    for (n, total, classes) in
        [(12, "14200", "1787"), (13, "73712", "9233"), (14, "365596", "45752"), (15, "2279184", "285053")]
    {
        let ran = run(&format!("count {n} --kernel gpu --fundamental --format json")).ends(0, "");
        let report = ran.json();
        assert_eq!([&report["total"], &report["fundamental"], &report["kernel"]], [total, classes, "gpu"]);
        assert!(report["recounted"].as_str().unwrap().parse::<u64>().unwrap() > 0);
        let last = ran.err.lines().last().unwrap();
        assert!(last.starts_with(report["device"].as_str().unwrap()) && last.contains("has confirmed"), "{last}");
    }
    assert_eq!(run("count 4 --kernel gpu").ends(0, "no unit suited").out, "2\n");
}

#[test]
#[cfg(feature = "gpu")]
fn a_count_moves_between_devices_and_each_audits_the_other() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("count 13 --shard 1/2 --checkpoint a.journal --gpu 0").ends(0, "");
    run("count 13 --shard 2/4 --checkpoint b.journal").ends(0, "");
    assert_eq!(run("count 13 --skip . --checkpoint c.journal --kernel gpu").out, "73712\n");
    let merged = run("merge . --format json").ends(0, "").json();
    assert!(merged["total"] == "73712" && merged["kernels"].as_array().unwrap().contains(&"gpu".into()));
    let by_processor = run("audit a.journal --sample 999 --format json").ends(0, "").json();
    let by_gpu = run("audit b.journal --sample 999 --kernel gpu --format json").ends(0, "").json();
    assert!(by_processor["kernel"] != "gpu" && by_gpu["kernel"] == "gpu" && by_gpu["same_kernel"] == false);
    assert_eq!(run("count 13 --estimate --kernel gpu --format json").json()["kernel"], "gpu");
}

#[test]
#[cfg(feature = "gpu")]
fn a_wrong_number_lists_the_devices() {
    run("count 12 --gpu 99").ends(2, "there is no GPU 99. The devices are:\n  0: ");
}

/// With these variables, Vulkan's loader finds no driver, or only Mesa's software device.
#[test]
#[cfg(all(feature = "gpu", target_os = "linux"))]
fn auto_needs_no_driver_and_takes_no_software_device() {
    use crate::shell::{finish, start};

    let folder = tempdir().unwrap();
    let with = |setup, arguments| finish(start(folder.path(), setup, arguments));
    let (none, software) =
        ("export VK_ICD_FILENAMES=/none", "export VK_ICD_FILENAMES=$(ls /usr/share/vulkan/icd.d/lvp*)");
    with(none, "count 12 --kernel gpu").ends(2, "there is no GPU with a driver");
    with(software, "count 12 --kernel gpu").ends(0, "is a software device");
    for setup in [none, software] {
        assert!(!with(setup, "count 26 --timeout 1 --checkpoint j").ends(3, "is saved").err.contains("confirmed"));
    }
    assert!(!std::fs::read_to_string(folder.path().join("j")).unwrap().contains(" gpu "));
}
