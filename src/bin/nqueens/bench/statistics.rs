//! The few statistics that the reports use.

use n_queens::support::student_t;

/// The time of one run, up to its answer or its timeout.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub has_answer: bool,
}

/// The value that has `share` of the sample below it, interpolated. The sample is not empty.
pub fn quantile(sample: &[f64], share: f64) -> f64 {
    let mut sorted = sample.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    low + (high - low) * place.fract()
}

/// The interquartile range, as a share of the median.
pub fn spread(sample: &[f64]) -> f64 {
    (quantile(sample, 0.75) - quantile(sample, 0.25)) / quantile(sample, 0.5)
}

pub fn geometric_mean(sample: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = sample.len() as f64;
    (sample.map(f64::ln).sum::<f64>() / count).exp()
}

/// Karp and Flatt's serial fraction: the share of the work that, were it serial, would explain this speed-up. No share
/// explains one that is below 1, or above the threads.
pub fn serial_fraction(speedup: f64, threads: usize) -> Option<f64> {
    let ideal = 1.0 / threads as f64;
    Some((1.0 / speedup - ideal) / (1.0 - ideal)).filter(is_share)
}

/// The serial fraction by Gustafson's law, for work that grows with the threads.
pub fn scaled_serial_fraction(speedup: f64, threads: usize) -> Option<f64> {
    Some((threads as f64 - speedup) / (threads - 1) as f64).filter(is_share)
}

fn is_share(share: &f64) -> bool {
    (0.0..=1.0).contains(share)
}

/// The least value that this share of the sample does not exceed (the nearest-rank quantile), or `None` if that is
/// infinite. It does not interpolate, so the sample may hold infinite values.
pub fn ranked(sample: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut sorted: Vec<f64> = sample.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64 - 1e-9).ceil() as usize;
    sorted.get(rank.max(1) - 1).copied().filter(|value| value.is_finite())
}

/// How much longer the second runs take than the first, and half the width of the 95% confidence interval, both as
/// logarithms. This is Welch's t-test, or the paired t-test. `None` for fewer than three runs.
pub fn difference(first: &[f64], second: &[f64], is_paired: bool) -> Option<(f64, f64)> {
    let mean = if is_paired {
        Mean::of(first.iter().zip(second).map(|(first, second)| (second / first).ln()).collect())?
    } else {
        let a = Mean::of(first.iter().map(|run| run.ln()).collect())?;
        let b = Mean::of(second.iter().map(|run| run.ln()).collect())?;
        let variance = a.variance + b.variance;
        let freedom = variance.powi(2) / (a.variance.powi(2) / a.freedom + b.variance.powi(2) / b.freedom);
        Mean { value: b.value - a.value, variance, freedom }
    };
    Some((mean.value, student_t(mean.freedom) * mean.variance.sqrt()))
}

/// The mean of a sample, with the variance of that mean and its degrees of freedom.
struct Mean {
    value: f64,
    variance: f64,
    freedom: f64,
}

impl Mean {
    fn of(sample: Vec<f64>) -> Option<Mean> {
        let count = sample.len() as f64;
        let value = sample.iter().sum::<f64>() / count;
        let variance = sample.iter().map(|each| (each - value).powi(2)).sum::<f64>() / (count - 1.0) / count;
        (sample.len() >= 3).then_some(Mean { value, variance: variance.max(1e-30), freedom: count - 1.0 })
    }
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
    fn a_rank_among_unfinished_runs_has_no_value() {
        let sample = [4.0, f64::INFINITY, 1.0, 3.0];
        assert_eq!([0.5, 0.75, 0.9].map(|share| ranked(sample, share)), [Some(3.0), Some(4.0), None]);
        assert_eq!(ranked((1..=100).map(f64::from), 0.99), Some(99.0));
    }

    #[test]
    fn differences_have_the_ranges_of_the_tables() {
        for (freedom, published) in [(2.0, 4.303), (4.0, 2.776), (10.0, 2.228), (100.0, 1.984)] {
            assert!((student_t(freedom) / published - 1.0).abs() < 0.01);
        }
        let [first, second] = [[1.0, 2.0, 3.0], [3.0, 4.0, 5.0]].map(|logs| logs.map(f64::exp));
        let (mean, noise) = difference(&first, &second, false).unwrap();
        assert!((mean - 2.0).abs() < 1e-9 && (noise - 2.776 * (2.0f64 / 3.0).sqrt()).abs() < 0.01);
        assert!(difference(&first, &second, true).unwrap().1 < 1e-6);
        assert_eq!(difference(&first[..2], &second, false), None);
    }

    #[test]
    fn the_serial_fraction_inverts_amdahls_law() {
        for (serial, threads) in [(0.0, 2), (0.1, 8), (0.5, 3), (1.0, 64)] {
            let speedup = 1.0 / (serial + (1.0 - serial) / threads as f64);
            assert!((serial_fraction(speedup, threads).unwrap() - serial).abs() < 1e-12);
        }
        for (speedup, threads) in [(1.0, 1), (0.9, 2), (2.1, 2)] {
            assert_eq!([serial_fraction, scaled_serial_fraction].map(|law| law(speedup, threads)), [None; 2]);
        }
    }
}
