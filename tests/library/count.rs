//! Counts, lists and estimates of empty boards, against the published counts.

use std::time::Duration;

use n_queens::support::count_plainly;
use n_queens::{Counter, Kernel, Lister, Method, Scheme, Shard, Stop, Way, count};

use crate::{Sampled, brute, counted, empty, published};

fn agrees_with_the_published_counts(counter: Counter, sizes: std::ops::RangeInclusive<u32>) {
    for n in sizes {
        let count = counted(&counter.clone().fundamental(true), &empty(n));
        assert_eq!((count.total, count.fundamental.unwrap()), published(n), "N = {n}, {counter:?}");
    }
}

#[test]
fn every_method_kernel_and_thread_count_gives_the_published_counts() {
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        for (&method, threads) in Method::ALL.iter().flat_map(|method| [(method, 1), (method, 2), (method, 5)]) {
            agrees_with_the_published_counts(Counter::new().method(method).kernel(kernel).threads(threads), 1..=14);
        }
        agrees_with_the_published_counts(Counter::new().kernel(kernel), 15..=16);
    }
    agrees_with_the_published_counts(Counter::new().double_check(true), 15..=15);
    agrees_with_the_published_counts(Counter::new(), 17..=18);
    agrees_with_the_published_counts(Counter::new().method(Method::Join), 17..=17);
    assert!((1..=10).all(|n| count_plainly(&empty(n)) == published(n).0));
}

#[test]
#[ignore = "takes minutes"]
fn totals_past_32_bits_are_right() {
    agrees_with_the_published_counts(Counter::new().double_check(true), 17..=19);
    agrees_with_the_published_counts(Counter::new(), 20..=21);
}

#[test]
fn sizes_and_kernels_out_of_reach_are_refused() {
    assert!([0, 33, u32::MAX].into_iter().all(|n| count(n).is_err()));
    let lacking = *Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap();
    assert!(Counter::new().kernel(lacking).count(&empty(8)).unwrap_err().to_string().contains("cannot run"));
    assert!(Lister::new().list(&empty(u32::MAX)).is_err());
    assert!(Counter::new().count(&empty(u32::MAX).with_queen(0, 0).unwrap()).is_err());
}

#[test]
fn the_list_has_every_solution_once_and_in_order() {
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        for (n, threads) in (1..=13).zip([1, 2, 5].into_iter().cycle()) {
            let list = |fundamental| -> Vec<Vec<u32>> {
                let lister = Lister::new().kernel(kernel).threads(threads).fundamental(fundamental);
                lister.list(&empty(n)).unwrap().map(|solution| solution.unwrap().into()).collect()
            };
            let all = list(false);
            let classes = list(true);
            assert_eq!((all.len() as u128, classes.len() as u128), published(n));
            assert!(all.is_sorted_by(|a, b| a < b));
            if n <= 10 {
                assert_eq!(all, brute::solutions(&empty(n)));
                assert_eq!(classes, brute::fundamental(&empty(n), &all));
            }
        }
    }
    let all: Vec<Vec<u32>> =
        Lister::new().threads(3).list(&empty(14)).unwrap().map(|solution| solution.unwrap().into()).collect();
    assert!(all.is_sorted_by(|a, b| a < b) && all.len() as u128 == published(14).0);
}

#[test]
fn a_scheme_implies_its_method_and_refuses_another() {
    for &scheme in Scheme::ALL {
        let counter = Counter::new().scheme(scheme.name().to_uppercase().parse().unwrap());
        let report = counter.count(&empty(9)).unwrap();
        assert_eq!((report.way, counted(&counter, &empty(9)).total), (Way::Units(scheme), 352));
        let wide = (0..25).zip(n_queens::support::construct(33).unwrap());
        let wide = wide.fold(empty(33), |board, (row, column)| board.with_queen(row, column).unwrap());
        assert_eq!(counter.count(&wide).is_ok(), scheme == Scheme::Prefix1);
    }
    let refusal = Counter::new().scheme(Scheme::Join1).method("colors".parse().unwrap()).count(&empty(8)).unwrap_err();
    assert_eq!(refusal.to_string(), "scheme join-1 belongs to method join, not colours");
}

#[test]
fn an_estimate_that_counts_everything_is_exact() {
    for &method in Method::ALL {
        let counter = Counter::new().method(method);
        let estimates = [1, 2].map(|half| counter.clone().shard(Shard::new(half, 2).unwrap()).estimate(&empty(11)));
        let [first, second] = estimates.map(|estimate| estimate.unwrap().sampled().unwrap());
        assert_eq!(first.total_estimate + second.total_estimate, published(11).0 as f64);
        assert_eq!((first.total_low, first.total_high), (first.total_estimate, first.total_estimate));
    }
}

#[test]
fn an_estimate_from_a_sample_is_near_the_published_count_and_counts_processor_time() {
    let estimate = Counter::new().threads(4096).estimate(&empty(21)).unwrap().sampled().unwrap();
    // How many units were sampled depends on the machine, so the 95% range is taken twice over.
    let published = published(21).0 as f64;
    let margin = estimate.total_high / estimate.total_estimate;
    assert!(estimate.total_low <= estimate.total_estimate && (1.0..1.5).contains(&margin), "{estimate:?}");
    assert!((estimate.total_estimate / published).ln().abs() <= 2.0 * margin.ln(), "{estimate:?}");
    assert!(estimate.seconds_low < estimate.seconds && estimate.seconds < estimate.seconds_high);
    let cores = std::thread::available_parallelism().unwrap().get() as f64;
    assert!(0.0 < estimate.processor_seconds && estimate.processor_seconds < 1.1 * cores * estimate.seconds);
    assert!(estimate.bytes < 4096 * (256 << 20));
}

/// The totals of 28 and 29 have no published number of classes beside them.
fn published_total(n: u32) -> f64 {
    include_str!("../counts.tsv").lines().nth(n as usize).unwrap().split('\t').nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_fixed_sample_of_the_largest_counted_boards_is_near_their_published_totals() {
    // Each shard has just two units, so the estimate samples all of it, and gives the same on every machine. That is
    // enough to catch a wrong weight or a wrong number of units. The next test takes a real sample.
    for (n, shards) in [(28, 2_441_090), (29, 26_375_834)] {
        let counter = Counter::new().scheme(Scheme::Colours1).shard(Shard::new(3, shards).unwrap());
        let estimate = counter.estimate(&empty(n)).unwrap().sampled().unwrap();
        let ratio = estimate.total_estimate * shards as f64 / published_total(n);
        assert!((0.6..1.4).contains(&ratio), "N = {n}: {ratio} of the published total, from {estimate:?}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn a_full_estimate_of_the_largest_counted_boards_brackets_their_published_totals() {
    for n in [28, 29] {
        let estimate = Counter::new().estimate(&empty(n)).unwrap().sampled().unwrap();
        // How many units were sampled depends on the machine, so the 95% range is taken twice over.
        let margin = estimate.total_high / estimate.total_estimate;
        let error = (estimate.total_estimate / published_total(n)).ln().abs();
        assert!(margin < 2.0 && error <= 2.0 * margin.ln(), "N = {n}: {estimate:?}");
    }
}

#[test]
fn an_estimate_of_processor_time_is_near_that_of_the_real_count() {
    // Processor time does not grow on a busy machine, and on one thread all of it is this thread's.
    let counter = Counter::new().method(Method::Backtrack).threads(1);
    let clock = cpu_time::ThreadTime::now();
    counted(&counter, &empty(17));
    let real = clock.elapsed();
    let estimate = counter.timeout(real / 2).estimate(&empty(17)).unwrap().sampled().unwrap();
    assert!(estimate.total_low < estimate.total_high, "the sample was the whole count");
    assert!((0.4..2.5).contains(&(estimate.processor_seconds / real.as_secs_f64())), "{real:?}, {estimate:?}");
}

#[test]
fn an_estimate_without_a_sample_gives_up() {
    for &method in Method::ALL {
        let counter = Counter::new().method(method).timeout(Duration::ZERO);
        assert_eq!(counter.estimate(&empty(24)).unwrap().sampled().unwrap_err(), Stop::TimedOut);
    }
}
