//! What an approximate count reports.

use std::f64::consts::LN_10;
use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::json::{as_count, as_seconds};
use crate::runtime::control::Stop;
use crate::solve::Reason;

/// How an approximate count ended.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Approximate {
    /// Counting was quicker than estimating. Only this can be 0.
    Exact(u128),
    /// The precision was reached, unless the report says that the call was [`stopped`](ApproximateReport::stopped).
    Estimated(Approximation),
    /// The samples allow no honest range: they are too few, too few of them have reached a solution, or a few outweigh
    /// all the rest. With [`Stop::OutOfBudget`], more time is unlikely to help.
    GaveUp(Stop),
}

/// An exact count has the fields of an estimate without any error, and its `total`.
impl Serialize for Approximate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            exact: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            total: Option<u128>,
            #[serde(flatten)]
            estimate: Option<Approximation>,
        }
        let without_error = |log10| Approximation { log10, log10_low: log10, log10_high: log10, relative_error: 0.0 };
        let (total, estimate) = match *self {
            Approximate::Exact(total) => (Some(total), Some(without_error((total as f64).log10()))),
            Approximate::Estimated(estimate) => (None, Some(estimate)),
            Approximate::GaveUp(_) => (None, None),
        };
        Fields { exact: total.is_some(), total, estimate }.serialize(serializer)
    }
}

/// An estimate of a count, and a range that holds the count with 95% confidence. It is displayed as in `2.39e117`, with
/// no more digits than its error allows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Approximation {
    /// The logarithm of the estimate, to the base 10. The estimate itself may be too large for any type of number.
    pub log10: f64,
    /// That of the lower end of the range.
    pub log10_low: f64,
    /// That of the upper end.
    pub log10_high: f64,
    /// One standard error, as a share of the estimate.
    pub relative_error: f64,
}

impl Approximation {
    /// From a natural logarithm. The range is widened by the `doubt` about the error.
    pub(super) fn new(logarithm: f64, relative_error: f64, doubt: f64) -> Self {
        let reach = 1.96 * (1.0 + 2.0 * doubt) * relative_error;
        let [log10, log10_low, log10_high] = [0.0, -reach, reach].map(|shift| (logarithm + shift) / LN_10);
        Approximation { log10, log10_low, log10_high, relative_error }
    }

    /// The range, as in `2.35e117 to 2.44e117`.
    pub fn range(&self) -> String {
        format!("{} to {}", self.number(self.log10_low), self.number(self.log10_high))
    }

    /// Its last digit is the first that the standard error reaches.
    fn number(&self, log10: f64) -> String {
        let error = self.relative_error * 10f64.powf(self.log10.rem_euclid(1.0));
        let decimals = (-error.log10().floor()).clamp(0.0, 9.0) as usize;
        // Rounding can carry into the exponent, as from 9.996 to 10.00.
        let rounded = format!("{:.decimals$e}", 10f64.powf(log10.rem_euclid(1.0)));
        let (digits, carry) = rounded.split_once('e').unwrap_or((&rounded, "0"));
        format!("{digits}e{}", log10.floor() as i64 + i64::from(carry != "0"))
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.number(self.log10))
    }
}

/// The outcome of [`Approximator::approximate`](crate::Approximator::approximate), and how it came about.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct ApproximateReport {
    /// The size of the board.
    pub n: u32,
    /// How the count ended.
    #[serde(flatten)]
    pub outcome: Approximate,
    /// Why the call ended before it had reached its precision, if it did.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// Why there is no solution, where that was known before any counting.
    #[serde(skip)]
    pub reason: Option<Reason>,
    /// The independent samples behind the estimate, or all that were made if it gave up. It is 0 for an exact count.
    pub samples: u64,
    /// Those of them that reached a solution.
    #[serde(skip)]
    pub hits: u64,
    /// The seed. Within one release, the same seed gives the same estimate on any number of threads.
    #[serde(serialize_with = "as_count")]
    pub seed: u64,
    /// The threads that the call could use.
    pub threads: usize,
    /// The time of this call.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub elapsed: Duration,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_the_digits_that_its_error_allows() {
        let shown = |count: f64, error| Approximation::new(count.ln(), error, 0.0).to_string();
        assert_eq!(shown(2.3917e117, 0.01), "2.39e117");
        assert_eq!(shown(2.3917e117, 0.1), "2.4e117");
        assert_eq!(shown(8.27e31, 0.2), "8e31");
        assert_eq!(shown(9.9996e20, 0.005), "1.00e21");
        assert_eq!(Approximation::new(1e3f64.ln() + 0.5, 0.01, 0.0).range(), "1.62e3 to 1.68e3");
    }
}
