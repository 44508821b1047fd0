//! What a heat map holds.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::method::Uniformity;
use crate::board::Board;
use crate::runtime::control::Stop;
use crate::solve::Reason;

/// Each square's share of the solutions of a board. An [`Illustrator`](crate::format::Illustrator) draws it.
///
/// The shares of any row or column add up to 1. A given queen's is 1, and a blocked square's 0.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Heatmap {
    pub(super) board: Board,
    /// For each square, in row order, how many of the `total` solutions have a queen there.
    pub(super) counts: Vec<u64>,
    pub(super) total: u64,
    /// `None` if those are all the solutions of the board. Else they are the samples and their images.
    pub(super) sampling: Option<Sampling>,
}

/// The samples behind a heat map that is not exact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many independent solutions were drawn.
    pub samples: u64,
    /// How near they are to uniform.
    pub uniformity: Uniformity,
    /// The seed. Within one release, the same seed gives the same map on any number of threads.
    pub seed: u64,
}

impl Heatmap {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The samples that the shares rest on. `None` if they are exact.
    pub fn sampling(&self) -> Option<Sampling> {
        self.sampling
    }

    /// The share of the solutions that have a queen on this square, from 0 to 1. It is 0 beyond the edge.
    pub fn share(&self, row: u32, column: u32) -> f64 {
        self.hits(row, column) as f64 / self.total as f64
    }

    /// The number of solutions that have a queen on this square, if the map is exact.
    pub fn count(&self, row: u32, column: u32) -> Option<u128> {
        self.sampling.is_none().then(|| self.hits(row, column).into())
    }

    /// The number of all solutions, if the map is exact.
    pub fn total(&self) -> Option<u128> {
        self.sampling.is_none().then_some(self.total.into())
    }

    /// The largest standard error of a share, or 0 if the map is exact.
    ///
    /// For a share p from K samples, it is the root of p (1 - p) / K. That is an upper estimate on a board with
    /// symmetries, since each share is then the mean of several squares.
    pub fn standard_error(&self) -> f64 {
        let Some(Sampling { samples, .. }) = self.sampling else { return 0.0 };
        // One more hit and one more miss (Laplace's rule) keep a few samples that agree from claiming no error.
        let samples = samples as f64;
        let variance = |&hits: &u64| {
            let share = (hits as f64 / self.total as f64 * samples + 1.0) / (samples + 2.0);
            share * (1.0 - share) / samples
        };
        self.counts.iter().map(variance).fold(0.0, f64::max).sqrt()
    }

    pub(super) fn hits(&self, row: u32, column: u32) -> u64 {
        let n = self.board.n();
        if row.max(column) < n { self.counts[(row * n + column) as usize] } else { 0 }
    }
}

impl Serialize for Heatmap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("n", &self.board.n())?;
        fields.serialize_entry("exact", &self.sampling.is_none())?;
        fields.serialize_entry("shares", &Matrix(self, Heatmap::share))?;
        fields.serialize_entry("samples", &self.sampling.map_or(0, |sampling| sampling.samples))?;
        fields.serialize_entry("standard_error", &self.standard_error())?;
        match self.sampling {
            Some(sampling) => fields.serialize_entry("seed", &u128::from(sampling.seed))?,
            None => {
                fields.serialize_entry("counts", &Matrix(self, Heatmap::count))?;
                fields.serialize_entry("total", &self.total())?;
            }
        }
        fields.end()
    }
}

/// A value of each square, which is serialized one row at a time.
struct Matrix<'a, T>(&'a Heatmap, fn(&Heatmap, u32, u32) -> T);

impl<T: Serialize> Serialize for Matrix<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Matrix(map, value) = self;
        let lines = || 0..map.board.n();
        serializer.collect_seq(lines().map(|row| lines().map(|column| value(map, row, column)).collect::<Vec<T>>()))
    }
}

/// How the making of a heat map ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Mapped {
    /// The map. It has fewer samples than were planned if the report says that the call was stopped.
    Heatmap(Heatmap),
    /// It is proven that the board has no solution.
    NoSolution(Reason),
    /// The call stopped before it had a map. [`Stop::OutOfBudget`] means that no samples get near uniform.
    GaveUp(Stop),
}

/// The outcome of [`HeatMapper::map`](crate::HeatMapper::map), and how it came about.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct HeatmapReport {
    /// How it ended.
    pub outcome: Mapped,
    /// Why the call ended early, if it did.
    pub stopped: Option<Stop>,
    /// The time of the call.
    pub elapsed: Duration,
}
