//! Weights on the diagonals that add up to the same total in every solution.
//!
//! Number a square's rising diagonal u and its falling diagonal v, both from the centre of the board. Each of u, v and
//! u² + v² is a term in the row plus a term in the column, so each has the same sum over the queens of every solution.
//! Also, the squares of a diagonal all have one colour, and a queen's two diagonals have the same. So with the weights
//!
//! ```text
//!   rising: u² + a u + c [if dark]        falling: v² + b v - c [if dark]
//! ```
//!
//! the diagonals of a solution weigh a known total, whatever the factors a, b and c are. The factors (Lagrange
//! multipliers) are chosen so that the lightest open diagonals come as near to that total as they can. A diagonal's
//! rank is its place in the order of weight, among those of its slope.

use crate::board::square::Square;
use crate::board::{Diagonal, Line};
use crate::search::axes::Slope::{self, Falling, Rising};
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::tree::{Sum, Term};
use crate::simd::ones;

/// The most diagonals with an open square in each direction: a bit for each in one word.
pub(super) const MOST: usize = 64;

/// For each slope, a bit for each rank.
pub(crate) type DiagonalSets = [u64; 2];

/// The slope and the rank of each diagonal in these sets.
pub(super) fn each(sets: DiagonalSets) -> impl Iterator<Item = (Slope, usize)> {
    let of = |slope: Slope| ones(sets[slope]).map(move |rank| (slope, rank as usize));
    of(Rising).chain(of(Falling))
}

/// One number for a diagonal: its rank, counted from [`MOST`] if it is falling.
pub(super) fn number(slope: Slope, rank: usize) -> usize {
    slope as usize * MOST + rank
}

pub(super) fn slope_and_rank(number: usize) -> (Slope, usize) {
    (Slope::BOTH[number / MOST], number % MOST)
}

/// The diagonals that have an open square, lightest first.
pub(crate) struct Ranking {
    /// What the diagonals of the free rows' queens weigh together.
    pub(super) total: i64,
    /// By slope and rank. Past the last diagonal stands one that is too heavy for any solution.
    pub(super) weights: [[i64; MOST + 1]; 2],
    /// By slope and rank, the numbers of a diagonal's open squares.
    pub(super) squares: [Vec<Vec<u16>>; 2],
    /// For each square, the ranks of its two diagonals.
    pub(crate) ranks: Vec<[u8; 2]>,
    /// By slope, a bit for each rank whose squares are dark.
    pub(super) dark: DiagonalSets,
    /// The free rows' queens on dark squares are an odd number in every solution, or an even one in every solution.
    pub(super) dark_parity: u32,
    /// By slope and rank, a diagonal's row + column or row - column, and by slope what these add up to in every
    /// solution.
    pub(super) places: [Vec<i64>; 2],
    pub(super) sum_of_places: [i64; 2],
    /// The hundredths of the total that the lightest diagonals take: 50 on an empty board.
    pub(crate) tightness: i64,
    /// The rows and the columns without a given queen, and the number of queens that they need.
    pub(crate) free: RowsAndColumns,
    pub(super) queens: usize,
    pub(crate) n: u32,
    factors: Factors,
}

type Factors = [i64; 3];

impl Ranking {
    /// For the free rows and columns of a board of `n`, and their open squares.
    /// `None` if the diagonals are too many.
    pub(crate) fn new(n: u32, free_lines @ [rows, columns]: &RowsAndColumns, squares: &[Square]) -> Option<Self> {
        // Attacks or not, the sums of these queens are those of a solution.
        let any_placement: Vec<Square> =
            rows.iter().zip(columns).map(|(&row, &column)| Square::new(row, column)).collect();
        let total = |factors| any_placement.iter().flat_map(|&queen| weigh(n, queen, factors)).sum::<i64>();
        let free = any_placement.len();
        let mut lines = Slope::BOTH.map(|slope| {
            let diagonal = |&square: &u16| place(slope, squares[usize::from(square)]);
            let mut all: Vec<u16> = (0..squares.len() as u16).collect();
            all.sort_by_key(diagonal);
            all.chunk_by(|a, b| diagonal(a) == diagonal(b)).map(<[u16]>::to_vec).collect::<Vec<_>>()
        });
        if n > 1 << 16 || free > MOST || lines.iter().any(|lines| lines.len() > MOST) {
            return None;
        }
        let weight = |slope: Slope, line: &[u16], factors| weigh(n, squares[usize::from(line[0])], factors)[slope];
        let lightest = |slope: Slope, factors| -> i64 {
            let mut weights: Vec<i64> = lines[slope].iter().map(|line| weight(slope, line, factors)).collect();
            weights.sort_unstable();
            weights.iter().take(free).sum()
        };
        let slack = |factors| total(factors) - lightest(Rising, factors) - lightest(Falling, factors);
        let factors = descend(slack);
        let tightness = 100 - (100 * slack(factors) + total([0; 3]) - 1) / total([0; 3]).max(1);

        let mut weights = [[i64::MAX / 4; MOST + 1]; 2];
        let mut ranks = vec![[0; 2]; squares.len()];
        let mut dark = [0; 2];
        for (slope, lines) in Slope::BOTH.into_iter().zip(&mut lines) {
            lines.sort_by_key(|line| weight(slope, line, factors));
            for (rank, line) in lines.iter().enumerate() {
                weights[slope][rank] = weight(slope, line, factors);
                dark[slope] |= u64::from(is_dark(squares[usize::from(line[0])])) << rank;
                line.iter().for_each(|&square| ranks[usize::from(square)][slope] = rank as u8);
            }
        }
        let dark_parity = any_placement.iter().filter(|&&queen| is_dark(queen)).count() as u32 % 2;
        let places = Slope::BOTH
            .map(|slope| lines[slope].iter().map(|line| place(slope, squares[usize::from(line[0])])).collect());
        let sum_of_places = Slope::BOTH.map(|slope| any_placement.iter().map(|&queen| place(slope, queen)).sum());
        Some(Ranking {
            total: total(factors),
            weights,
            squares: lines,
            ranks,
            dark,
            dark_parity,
            places,
            sum_of_places,
            tightness,
            free: free_lines.clone(),
            queens: free,
            n,
            factors,
        })
    }

    /// The sum in which a square weighs what its two diagonals have over their `levels`, with nothing for a diagonal
    /// among the `lighter` ones.
    pub(super) fn excess(&self, lighter: DiagonalSets, levels: [i64; 2]) -> Sum {
        let lines = self
            .by_rows_and_columns(|square| self.weigh(square).iter().sum::<i64>() - levels[Rising] - levels[Falling]);
        let raised =
            each(lighter).map(|(slope, rank)| (self.term(slope, rank), levels[slope] - self.weights[slope][rank]));
        lines.chain(raised).collect()
    }

    /// The sum which says that these diagonals of one slope take one queen each, and the others all the rest.
    pub(super) fn pigeonhole(&self, slope: Slope, ranks: u64) -> Sum {
        let rows = self.free[Axis::Rows].iter().map(|&row| (Term::Line(Line::Row(row)), -1));
        rows.chain(ones(ranks).map(|rank| (self.term(slope, rank as usize), 1))).collect()
    }

    /// The weights of the free rows and columns that add up to `weight`, which is a term in the row plus one in the
    /// column.
    pub(super) fn by_rows_and_columns(&self, weight: impl Fn(Square) -> i64) -> impl Iterator<Item = (Term, i64)> {
        self.free[Axis::Rows].iter().zip(&self.free[Axis::Columns]).flat_map(move |(&row, &column)| {
            let [of_row, of_column, corner] = [(row, 0), (0, column), (0, 0)].map(|square| weight(square.into()));
            [(Term::Line(Line::Row(row)), of_row), (Term::Line(Line::Column(column)), of_column - corner)]
        })
    }

    pub(super) fn weigh(&self, square: Square) -> [i64; 2] {
        weigh(self.n, square, self.factors)
    }

    fn term(&self, slope: Slope, rank: usize) -> Term {
        Term::Line(Line::Diagonal(self.diagonal(slope, rank)))
    }

    pub(super) fn diagonal(&self, slope: Slope, rank: usize) -> Diagonal {
        let place = self.places[slope][rank];
        match slope {
            Rising => Diagonal::Rising(place as u64),
            Falling => Diagonal::Falling((place + i64::from(self.n - 1)) as u64),
        }
    }
}

/// The weights of a square's two diagonals.
fn weigh(n: u32, square: Square, [a, b, c]: Factors) -> [i64; 2] {
    let (row, column) = (i64::from(square.row), i64::from(square.column));
    let u = row + column - i64::from(n - 1);
    let v = row - column;
    let dark = c * i64::from(is_dark(square));
    [u * u + a * u + dark, v * v + b * v - dark]
}

pub(super) fn place(slope: Slope, square: Square) -> i64 {
    i64::from(square.row) + [1, -1][slope] * i64::from(square.column)
}

pub(super) fn is_dark(square: Square) -> bool {
    (square.row ^ square.column) % 2 == 1
}

/// Factors with little slack. It is convex in them, so this walks down it, one factor at a time, in shrinking steps.
fn descend(slack: impl Fn(Factors) -> i64) -> Factors {
    let steps = [32, 16, 8, 4, 2, 1, 1].into_iter().flat_map(|step| [(step, 0), (step, 1), (4 * step, 2)]);
    steps.fold([0; 3], |factors, (step, which)| {
        let moved = |by: i64| std::array::from_fn(|at| factors[at] + if at == which { by } else { 0 });
        [0, step, -step].map(moved).into_iter().min_by_key(|&factors| slack(factors)).unwrap_or(factors)
    })
}
