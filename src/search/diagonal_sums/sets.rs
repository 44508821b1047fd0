//! The sets of diagonals that a solution could take, found without placing a queen.
//!
//! The [`Ranking`] knows four sums of every solution exactly: the places of its rising diagonals, those of its falling
//! ones, their weights together, and whether the dark ones are odd in number. On a tight board very few sets meet them
//! all, and often there is none. This lists the sets of each slope apart, and then pairs those whose sums fit together
//! (meet in the middle).

use super::ranking::{DiagonalSets, Ranking};
use crate::search::axes::Slope::{self, Falling, Rising};

/// Some diagonals of one slope.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    dark: u32,
    weight: i64,
    ranks: u64,
}

/// Every pair of sets that has the right sums; `None` if finding them takes more than `steps`.
pub(crate) fn pairs(ranking: &Ranking, mut steps: u64) -> Option<Vec<DiagonalSets>> {
    let lightest =
        |slope: Slope| ranking.weights[slope].iter().take(ranking.queens.min(ranking.places[slope].len())).sum::<i64>();
    let mut sets = [Vec::new(), Vec::new()];
    for (slope, other) in [(Rising, Falling), (Falling, Rising)] {
        let weights = &ranking.weights[slope][..ranking.places[slope].len()];
        let sums = weights.iter().scan(0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let below = [0].into_iter().chain(sums).collect();
        let heaviest = ranking.total - lightest(other);
        let mut listing = Listing { ranking, slope, below, heaviest, found: &mut sets[slope], steps: &mut steps };
        listing.extend(0, ranking.queens, 0, 0, 0)?;
    }
    let [rising, mut falling] = sets;
    falling.sort_unstable();
    let mut pairs = Vec::new();
    for Set { dark, weight, ranks } in rising {
        let wanted = (dark, ranking.total - weight);
        let first = falling.partition_point(|other| (other.dark, other.weight) < wanted);
        for other in falling[first..].iter().take_while(|other| (other.dark, other.weight) == wanted) {
            // So the memory of the pairs stays a small part of the steps.
            steps = steps.checked_sub(100)?;
            pairs.push([ranks, other.ranks]);
        }
    }
    Some(pairs)
}

struct Listing<'a> {
    ranking: &'a Ranking,
    slope: Slope,
    /// For each rank and one more, the weight of all the ranks below it.
    below: Vec<i64>,
    /// The most that a set can weigh beside the lightest of the other slope.
    heaviest: i64,
    found: &'a mut Vec<Set>,
    steps: &'a mut u64,
}

impl Listing<'_> {
    /// Adds `left` more diagonals, of rank `first` and above, to a set of this weight and this sum of places.
    fn extend(&mut self, first: usize, left: usize, weight: i64, places: i64, set: u64) -> Option<()> {
        let ranking = self.ranking;
        let slope = self.slope;
        *self.steps = self.steps.checked_sub(1)?;
        if left == 0 {
            let dark = (set & ranking.dark[slope]).count_ones();
            let fits = places == ranking.sum_of_places[slope] && dark % 2 == ranking.dark_parity;
            self.found.extend(fits.then_some(Set { dark, weight, ranks: set }));
            return Some(());
        }
        for rank in first..self.below.len().saturating_sub(left) {
            // With the lightest that can follow this rank. A later rank is only heavier.
            if weight + self.below[rank + left] - self.below[rank] > self.heaviest {
                break;
            }
            let weight = weight + ranking.weights[slope][rank];
            let places = places + ranking.places[slope][rank];
            self.extend(rank + 1, left - 1, weight, places, set | 1 << rank)?;
        }
        Some(())
    }
}
