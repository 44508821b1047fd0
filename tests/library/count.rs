use n_queens::{Counter, Error, Kernel, Lister, Method, count, count_plainly};

use crate::{brute, counted, empty, published};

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
    assert!((1..=10).all(|n| count_plainly(&empty(n)) == published(n).0));
}

#[test]
#[ignore = "takes minutes"]
fn totals_past_32_bits_are_right() {
    agrees_with_the_published_counts(Counter::new().double_check(true), 17..=19);
    agrees_with_the_published_counts(Counter::new(), 20..=20);
}

#[test]
fn sizes_and_kernels_out_of_reach_are_refused() {
    assert!([0, 33, u32::MAX].into_iter().all(|n| matches!(count(n), Err(Error::Argument(_)))));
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
            let (all, classes) = (list(false), list(true));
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
fn an_estimate_has_a_range_around_it() {
    let limited = Counter::new().timeout(std::time::Duration::from_secs(3));
    let [small, large] = [10, 21].map(|n| limited.estimate(&empty(n)).unwrap().unwrap());
    for estimate in [&small, &large] {
        assert!(
            0.0 < estimate.seconds_low
                && estimate.seconds_low < estimate.seconds
                && estimate.seconds < estimate.seconds_high
        );
    }
    assert!(small.bytes < large.bytes && large.bytes < large.threads as u64 * (256 << 20));
}
