//! Predicts a sum from a sample of its terms, with a 95% prediction interval.
//!
//! The terms are never negative, and a few are far larger than the rest. A sample that misses those underestimates both
//! the mean and the variance, so the usual Student's t interval would be too narrow. Two changes make up for that. The
//! interval is taken on a log scale, so it reaches further up than down. And its degrees of freedom come from Kish's
//! effective sample size, which counts only the terms that are large enough to matter.

#[derive(Default)]
pub(crate) struct Sample {
    len: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    pub(crate) fn add(&mut self, amount: f64) {
        self.len += 1.0;
        self.sum += amount;
        self.squares += amount * amount;
    }

    pub(crate) fn len(&self) -> f64 {
        self.len
    }

    pub(crate) fn sum(&self) -> f64 {
        self.sum
    }

    /// The factor by which the true mean may differ. Infinite until two amounts are above 0.
    pub(crate) fn margin(&self) -> f64 {
        // Kish's effective size: how many equal amounts would have this sum and these squares.
        let carrying = self.sum * self.sum / self.squares;
        if self.sum == 0.0 || carrying <= 1.0 {
            return f64::INFINITY;
        }
        let relative_error = ((self.len / carrying - 1.0).max(0.0) / (self.len - 1.0)).sqrt();
        (student_t((carrying - 1.0).max(1.0)) * relative_error).exp()
    }

    /// The sum of this many more amounts, and the ends of its prediction interval. Beside the error of the mean, that
    /// allows for the scatter of the new amounts, which matters when they are few.
    pub(crate) fn predict(&self, more: f64) -> [f64; 3] {
        let margin = self.margin().powf((1.0 + self.len / more.max(1.0)).sqrt());
        let sum = more * self.sum / self.len.max(1.0);
        if more == 0.0 {
            [0.0; 3]
        } else if margin.is_finite() {
            [sum, sum / margin, sum * margin]
        } else {
            [sum, 0.0, f64::INFINITY]
        }
    }
}

/// The 97.5% point of Student's t, by Cornish and Fisher's series: within 1% from two degrees of freedom.
pub fn student_t(freedom: f64) -> f64 {
    [1.5895, 2.5558, 2.8225, 2.3723, 1.96].into_iter().fold(0.0, |sum, term| sum / freedom + term)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_range_holds_the_sum_of_the_rest_19_times_in_20() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        // The amounts are exponential, and all but one in `sparsity` are 0. In the last two, most of the job is
        // sampled.
        for (len, more, sparsity) in
            [(10, 300, 1), (40, 300, 1), (40, 1000, 4), (1000, 2000, 8), (100, 30, 1), (400, 60, 2)]
        {
            let mut draw = || -rng.random::<f64>().ln() * f64::from(rng.random_ratio(1, sparsity));
            let is_covered = |_: &u32| {
                let mut sample = Sample::default();
                (0..len).for_each(|_| sample.add(draw()));
                let [_, low, high] = sample.predict(more.into());
                (low..=high).contains(&(0..more).map(|_| draw()).sum())
            };
            let covered = (0..2000).filter(is_covered).count();
            assert!((1850..1990).contains(&covered), "{covered} of 2,000 samples of {len}, 1 in {sparsity}");
        }
    }
}
