//! The few statistics that the reports use.

/// The value that has `share` of the sample below it, interpolated. The sample is not empty.
pub(super) fn quantile(sample: &[f64], share: f64) -> f64 {
    let mut sorted = sample.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    low + (high - low) * place.fract()
}

/// The distance between the quartiles, as a share of the median.
pub(super) fn spread(sample: &[f64]) -> f64 {
    (quantile(sample, 0.75) - quantile(sample, 0.25)) / quantile(sample, 0.5)
}

/// Karp and Flatt's serial fraction: the share of the work that, were it serial, would explain this speed-up.
pub(super) fn serial_fraction(speedup: f64, threads: usize) -> Option<f64> {
    let ideal = 1.0 / threads as f64;
    (threads > 1).then(|| (1.0 / speedup - ideal) / (1.0 - ideal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_of_fixed_samples() {
        assert_eq!(quantile(&[7.0], 0.5), 7.0);
        assert_eq!(quantile(&[9.0, 1.0, 100.0], 0.5), 9.0);
        assert_eq!(quantile(&[4.0, 1.0, 3.0, 2.0], 0.5), 2.5);
        assert_eq!(quantile(&[4.0, 1.0, 3.0, 2.0], 0.25), 1.75);
        assert_eq!(spread(&[1.0, 9.0, 10.0, 11.0, 500.0]), 0.2);
    }

    #[test]
    fn the_serial_fraction_inverts_amdahls_law() {
        for (serial, threads) in [(0.0, 2), (0.1, 8), (0.5, 3), (1.0, 64)] {
            let speedup = 1.0 / (serial + (1.0 - serial) / threads as f64);
            assert!((serial_fraction(speedup, threads).unwrap() - serial).abs() < 1e-12);
        }
        assert_eq!(serial_fraction(1.0, 1), None);
    }
}
