//! The sets of diagonals that a solution could take, found without placing a queen.
//!
//! The [`Ranking`] knows four sums of every solution exactly: the places of its rising diagonals, those of its falling
//! ones, their weights together, and whether the dark ones are odd in number. The bound only keeps a search near these.
//! On a tight board very few sets meet them all, and often there is none.

use super::ranking::Ranking;

/// A bit for each rank, for the rising diagonals and for the falling ones.
pub(crate) type DiagonalSets = [u64; 2];

/// A set of one side, after its number of dark diagonals and its weight.
type Set = (u32, i64, u64);

/// Every pair of sets that has the right sums; `None` if finding them takes more than `steps`.
pub(super) fn pairs(ranking: &Ranking, mut steps: u64) -> Option<Vec<DiagonalSets>> {
    let lightest =
        |side: usize| ranking.weights[side].iter().take(ranking.queens.min(ranking.places[side].len())).sum::<i64>();
    let mut sets = [Vec::new(), Vec::new()];
    for (side, found) in sets.iter_mut().enumerate() {
        let weights = &ranking.weights[side][..ranking.places[side].len()];
        let sums = weights.iter().scan(0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let (below, heaviest) = ([0].into_iter().chain(sums).collect(), ranking.total - lightest(1 - side));
        Side { ranking, side, below, heaviest, found, steps: &mut steps }.extend(0, ranking.queens, 0, 0, 0)?;
    }
    let [rising, mut falling] = sets;
    falling.sort_unstable();
    let mut pairs = Vec::new();
    for (dark, weight, set) in rising {
        let wanted = (dark, ranking.total - weight);
        let first = falling.partition_point(|other| (other.0, other.1) < wanted);
        for other in falling[first..].iter().take_while(|other| (other.0, other.1) == wanted) {
            // So the memory of the pairs stays a small part of the steps.
            steps = steps.checked_sub(100)?;
            pairs.push([set, other.2]);
        }
    }
    Some(pairs)
}

struct Side<'a> {
    ranking: &'a Ranking,
    side: usize,
    /// For each rank and one more, the weight of all the ranks below it.
    below: Vec<i64>,
    /// The most that a set can weigh beside the lightest of the other side.
    heaviest: i64,
    found: &'a mut Vec<Set>,
    steps: &'a mut u64,
}

impl Side<'_> {
    /// Adds `left` more diagonals, of rank `first` and above, to a set of this weight and this sum of places.
    fn extend(&mut self, first: usize, left: usize, weight: i64, places: i64, set: u64) -> Option<()> {
        let (ranking, side) = (self.ranking, self.side);
        *self.steps = self.steps.checked_sub(1)?;
        if left == 0 {
            let dark = (set & ranking.dark[side]).count_ones();
            let fits = places == ranking.sum_of_places[side] && dark % 2 == ranking.dark_parity;
            self.found.extend(fits.then_some((dark, weight, set)));
            return Some(());
        }
        for rank in first..self.below.len().saturating_sub(left) {
            // With the lightest that can follow this rank. A later rank is only heavier.
            if weight + self.below[rank + left] - self.below[rank] > self.heaviest {
                break;
            }
            let (weight, places) = (weight + ranking.weights[side][rank], places + ranking.places[side][rank]);
            self.extend(rank + 1, left - 1, weight, places, set | 1 << rank)?;
        }
        Some(())
    }
}
