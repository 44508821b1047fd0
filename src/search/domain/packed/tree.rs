//! The search of a packed board.

use std::sync::Arc;

use super::kernels::{choose, settle};
use super::layout::{ATTACKS, FIRST, GUARDS, words};
use super::packing::Packing;
use crate::board::square::Square;
use crate::search::diagonal_sums::bound::Narrowing;
use crate::search::tree::{Choice, Cursor, DomainTree, Notes, Subject, Sum, Traceable, Tree, View};
use crate::simd::{CacheLine, ones, with_simd};

pub(crate) struct Packed {
    packing: Arc<Packing>,
    /// A state for each level of the walk.
    states: Vec<CacheLine>,
    depth: usize,
    /// After a placement: of the diagonals that must get a queen, the one with the fewest squares.
    needed: Option<Cursor>,
}

impl Packed {
    pub(crate) fn new(packing: impl Into<Arc<Packing>>) -> Self {
        let packing = packing.into();
        let layout = &packing.layout;
        let levels = layout.mask(GUARDS).iter().map(|word| word.count_ones() as usize).sum::<usize>() + 2;
        let mut states = vec![CacheLine::default(); levels * layout.words / 8];
        bytemuck::cast_slice_mut(&mut states)[..layout.words].copy_from_slice(layout.mask(FIRST));
        Packed { packing, states, depth: 0, needed: None }
    }

    fn state(&self) -> &[u64] {
        &words(&self.states)[self.depth * self.packing.layout.words..][..self.packing.layout.words]
    }
}

/// Compiles the body once for each common length of a state, so that its loops unroll.
macro_rules! unrolled {
    ($words:expr, |$len:ident| $body:expr) => {
        match $words {
            $len @ 8 => $body,
            $len @ 16 => $body,
            $len @ 24 => $body,
            $len => $body,
        }
    };
}

/// A cursor's line is a word of the state, or this plus the number of a diagonal.
const DIAGONAL: u64 = 1 << 32;

impl Tree for Packed {
    fn branch(&mut self) -> Option<Cursor> {
        let Packing { layout, backend, .. } = &*self.packing;
        let state = self.state();
        let guard = with_simd!(*backend, |simd| unrolled!(layout.words, |len| choose(simd, layout, len, state)))?;
        let line = Cursor { line: (guard / 64) as u64, next: layout.field(state, guard) };
        Some(self.needed.filter(|diagonal| diagonal.next.count_ones() < line.next.count_ones()).unwrap_or(line))
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let bit = ones(cursor.next).next()? as usize;
        cursor.next ^= 1 << bit;
        Some(Choice::from(match &self.packing.bound {
            Some(bound) if cursor.line >= DIAGONAL => bound.squares_on((cursor.line - DIAGONAL) as usize)[bit],
            _ => self.packing.layout.owner[64 * cursor.line as usize + bit],
        }))
    }

    fn place(&mut self, choice: Choice) -> bool {
        self.place_with(choice, &mut ())
    }

    fn lift(&mut self, _: Choice) {
        self.depth -= 1;
        self.needed = None;
    }

    fn write(&self, _: &[Choice], columns: &mut [u32]) {
        self.open().for_each(|(queen, _)| columns[queen.row as usize] = queen.column);
    }

    fn node_cost(&self) -> u64 {
        self.packing.layout.words as u64 * if self.packing.bound.is_some() { 48 } else { 16 }
    }

    fn view(&self, _: &[Choice]) -> Option<View> {
        // A queen, chosen or forced, is the one open square of her row.
        let open: Vec<Square> = self.open().map(|(square, _)| square).collect();
        let alone = open.chunk_by(|a, b| a.row == b.row).filter(|row| row.len() == 1);
        Some(View { queens: alone.map(|row| row[0]).collect(), open: Some(open) })
    }

    fn subject(&self, choice: Choice) -> Subject {
        Subject::Square(self.packing.layout.squares[choice as usize])
    }
}

impl Packed {
    #[inline(always)]
    fn place_with(&mut self, choice: Choice, notes: &mut impl Notes) -> bool {
        let Packing { layout, backend, .. } = &*self.packing;
        let states: &mut [u64] = bytemuck::cast_slice_mut(&mut self.states);
        let (parent, state) = states[self.depth * layout.words..].split_at_mut(layout.words);
        let attacks = layout.mask(ATTACKS + choice as usize);
        self.needed = None;
        let mut alive = with_simd!(*backend, |simd| unrolled!(layout.words, |len| {
            state[..len]
                .iter_mut()
                .zip(&parent[..len])
                .zip(&attacks[..len])
                .for_each(|((open, before), attacks)| *open = before & !attacks);
            settle(simd, layout, len, state)
        }));
        while let Some(bound) = self.packing.bound.as_ref().filter(|_| alive) {
            alive = match with_simd!(*backend, |_simd| bound.narrow(layout, state, notes)) {
                Narrowing::Impossible => false,
                Narrowing::Narrowed => with_simd!(*backend, |simd| settle(simd, layout, layout.words, state)),
                Narrowing::Stands { needed } => {
                    self.needed =
                        needed.map(|(diagonal, squares)| Cursor { line: DIAGONAL + diagonal as u64, next: squares });
                    break;
                }
            };
        }
        self.depth += usize::from(alive);
        alive
    }

    /// At a solution, these are the queens.
    pub(crate) fn open(&self) -> impl Iterator<Item = (Square, Choice)> + '_ {
        let layout = &self.packing.layout;
        layout.squares.iter().copied().zip(0..).filter(|&(_, square)| layout.is_open(self.state(), square as usize))
    }
}

impl Traceable for Packed {
    fn place_noting(&mut self, choice: Choice, sums: &mut Vec<Sum>) -> bool {
        self.place_with(choice, sums)
    }
}

impl DomainTree for Packed {
    fn open_in(&self, row: u32) -> Vec<(Square, Choice)> {
        self.open().filter(|(square, _)| square.row == row).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::count::count_plainly;
    use crate::runtime::control::Control;
    use crate::search::domain::Reduction;
    use crate::search::puzzle::Puzzle;
    use crate::search::tree::{Step, Walk};
    use crate::simd::Backend;
    use crate::{Board, Diagonal, Outcome, Solver};

    /// The solutions of the whole tree, and the steps of its walk.
    fn walk(packing: Packing) -> (u128, u64) {
        let mut tree = Packed::new(packing);
        let mut walk = Walk::default();
        let mut work = u64::MAX;
        let found = (0..).take_while(|_| tree.advance(&mut walk, &mut work) == Step::Found).count();
        (found as u128, (u64::MAX - work) / tree.node_cost())
    }

    #[test]
    fn the_bound_on_the_diagonals_cuts_the_tree_and_no_solution() {
        let mut boards = 0;
        let mut bounded = 0;
        let mut whole = 0;
        // Blocking the central diagonals that a solution leaves free makes the bound tight, with a solution inside it.
        for (n, seed) in (8..=13).flat_map(|n| (0..60).map(move |seed| (n, seed))) {
            let empty = Board::new(n).unwrap();
            let Outcome::Solved(solution) = Solver::new().seed(seed).solve(&empty).unwrap().outcome else { panic!() };
            let used: Vec<_> = (0..)
                .zip(solution.iter())
                .flat_map(|(row, column)| empty.diagonals_through(Square::new(row, column)))
                .collect();
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let middle = u64::from(n - 1);
            let central = (middle / 3..=2 * middle - middle / 3)
                .flat_map(|index| [Diagonal::Rising(index), Diagonal::Falling(index)]);
            let blocked = central.filter(|diagonal| !used.contains(diagonal) && rng.random_bool(0.8));
            let board = blocked.fold(empty, |board, diagonal| board.with_blocked_diagonal(diagonal).unwrap());
            let board = if seed % 3 == 0 { board.with_queen(2, solution.columns()[2]).unwrap() } else { board };
            let packing = || match Reduction::new(&Puzzle::new(&board, Backend::best()), false, &Control::default()) {
                Ok(Reduction::Packed(packing)) => Arc::into_inner(packing).unwrap(),
                _ => panic!(),
            };
            if packing().bound.is_some() {
                let [with, without] = [packing(), Packing { bound: None, ..packing() }].map(walk);
                assert_eq!([with.0, without.0], [count_plainly(&board); 2], "{board:?}");
                boards += 1;
                bounded += with.1;
                whole += without.1;
            }
        }
        assert!(boards > 50 && 2 * bounded < whole, "{boards} boards: {bounded} steps with the bound, {whole} without");
    }
}
