//! Finds a core of a board without a solution: first its fewest given queens, and then its fewest rows and columns.
//!
//! Each test has a budget of work, which grows from round to round, and each round shrinks both the queens and the
//! lines. So a few hard tests hold up nothing else, and a time limit finds a core that is nearly as small as the last.
//!
//! Where the lines are still most of the board after tests with enough work to refute the whole board, they are
//! left as they are. Dropping the last few would take far longer, and explain nothing.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::report::Core;
use super::shrinking::{Shrinking, Verdict};
use crate::board::square::Square;
use crate::board::violation::Violation;
use crate::board::{Board, Line};
use crate::error::Result;
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::workers::Workers;
use crate::search::axes::{Axis, by_axis, each_line};
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;
use crate::solve::{Reason, attempt, cover};

/// The work of a test in the first round, without the part that grows with the board, and its growth in a round.
const FIRST_WORK: u64 = 3_000_000;
const GROWTH: u64 = 4;

/// A row or a column.
type Straight = (Axis, u32);

/// The board has no solution, for this `reason`. A stop leaves a core that is not minimal.
pub(super) fn find(
    board: &Board,
    reason: &Reason,
    workers: &Workers,
    control: &Control,
) -> Result<(Core, Option<Stop>)> {
    let queens = match *reason {
        Reason::Clash(Violation::Attack(first, second)) => vec![first, second],
        Reason::Clash(Violation::Blocked(queen)) => vec![queen],
        _ => board.queens().collect(),
    };
    let mut blocks = board.clone();
    board.queens().for_each(|queen| _ = blocks.remove_queen(queen.row, queen.column));
    let blocks = Puzzle::new(&blocks, Backend::best());
    let mut lines = Halt::unlimited(Lines::new(&blocks, queens.clone(), Some(reason), &Control::default()))?;
    let mut queens = Shrinking::new(queens);

    let mut shrink = || {
        let mut work = FIRST_WORK + 100 * u64::from(board.n()).pow(2);
        while !(queens.is_minimal() && (lines.shrinking.is_minimal() || lines.is_whole_board)) {
            queens.pass(|queens, _, control| test_queens(&blocks, queens, work, control), workers, control)?;
            if queens.items() != lines.queens {
                lines = Lines::new(&blocks, queens.items(), None, control)?;
            }
            lines.pass(work, workers, control)?;
            work = work.saturating_mul(GROWTH);
        }
        Ok(())
    };
    let stopped = Halt::split(shrink())?.err();
    Ok((lines.core(stopped.is_none() && lines.shrinking.is_minimal()), stopped))
}

/// The board with these given queens, unless they clash.
fn with_queens(blocks: &Puzzle, queens: &[Square]) -> Result<Option<Arc<Puzzle>>> {
    Ok(Some(blocks.with_queens(queens)?).filter(|puzzle| puzzle.board.clash().is_none()))
}

fn test_queens(blocks: &Puzzle, queens: Vec<Square>, work: u64, control: &Control) -> Result<Verdict<Square>, Halt> {
    let Some(puzzle) = with_queens(blocks, &queens)? else { return Ok(Verdict::Refuted(queens)) };
    Ok(match attempt(puzzle, work, work, control)? {
        Some(Ok(_)) => Verdict::Solved(Vec::new()),
        Some(Err(_)) => Verdict::Refuted(queens),
        None => Verdict::Unknown,
    })
}

/// Rows and columns that cannot all get a queen, beside some given queens.
struct Lines {
    queens: Vec<Square>,
    /// `None` if those queens clash, which takes no line.
    puzzle: Option<Arc<Puzzle>>,
    shrinking: Shrinking<Straight>,
    /// Whether shrinking has ended early, since the board fails as a whole.
    is_whole_board: bool,
}

impl Lines {
    /// It starts with the lines that the `reason` blames, or else with all free lines. Those with few open squares are
    /// the likeliest to be needed.
    fn new(blocks: &Puzzle, queens: Vec<Square>, reason: Option<&Reason>, control: &Control) -> Result<Self, Halt> {
        let puzzle = with_queens(blocks, &queens)?;
        let mut lines = Vec::new();
        if let Some(puzzle) = &puzzle {
            let free = puzzle.free_rows_and_columns(control)?;
            let mut open = [(); 2].map(|()| vec![0; puzzle.n() as usize]);
            for &row in &free[Axis::Rows] {
                control.check()?;
                for &column in free[Axis::Columns].iter().filter(|&&column| puzzle.is_open(Square::new(row, column))) {
                    open[Axis::Rows][row as usize] += 1;
                    open[Axis::Columns][column as usize] += 1;
                }
            }
            lines = reason.and_then(blamed).unwrap_or_else(|| each_line(&free).collect());
            lines.sort_by_key(|&(axis, line)| open[axis][line as usize]);
        }
        Ok(Lines { queens, puzzle, shrinking: Shrinking::new(lines), is_whole_board: false })
    }

    fn core(&self, minimal: bool) -> Core {
        let [rows, columns] = by_axis(self.shrinking.items());
        Core { queens: self.queens.clone(), rows, columns, minimal }
    }

    fn pass(&mut self, work: u64, workers: &Workers, control: &Control) -> Result<(), Halt> {
        let (Some(puzzle), false) = (&self.puzzle, self.is_whole_board) else { return Ok(()) };
        let test = |lines, dropped: &[Straight], control: &Control| test_lines(puzzle, lines, dropped, work, control);
        self.shrinking.pass(test, workers, control)?;
        self.is_whole_board =
            self.core(false).is_most_of_board(puzzle.n()) && attempt(puzzle.clone(), work, work, control)?.is_some();
        Ok(())
    }
}

/// Weights need a queen only on their negative lines. They are in order.
fn blamed(reason: &Reason) -> Option<Vec<Straight>> {
    let Reason::Weights(weighting) = reason else { return None };
    let negative = weighting.weights().filter_map(|(line, weight)| match line {
        Line::Row(row) if weight < 0 => Some((Axis::Rows, row)),
        Line::Column(column) if weight < 0 => Some((Axis::Columns, column)),
        _ => None,
    });
    let mut lines: Vec<Straight> = negative.collect();
    lines.sort_unstable();
    Some(lines)
}

fn test_lines(
    puzzle: &Arc<Puzzle>,
    lines: Vec<Straight>,
    dropped: &[Straight],
    work: u64,
    control: &Control,
) -> Result<Verdict<Straight>, Halt> {
    let required = by_axis(lines.iter().copied());
    // A queen in every row is a queen in every column, and the whole board is known to have no solution.
    if let Some(axis) = Axis::BOTH.into_iter().find(|&axis| required[axis].len() == puzzle.free()) {
        return Ok(Verdict::Refuted(required[axis].iter().map(|&line| (axis, line)).collect()));
    }
    if lines.is_empty() {
        return Ok(Verdict::Solved(Vec::new()));
    }
    Ok(match (cover(puzzle, required, work, control)?, dropped) {
        (Some(Ok(queens)), &[line]) => Verdict::Solved(rotate(puzzle, &lines, line, queens, control)?),
        (Some(Ok(_)), _) => Verdict::Solved(Vec::new()),
        (Some(Err(reason)), _) => Verdict::Refuted(blamed(&reason).unwrap_or(lines)),
        (None, _) => Verdict::Unknown,
    })
}

/// Finds more needed lines without a search (recursive model rotation).
///
/// The `queens` fill all `others`, but not the line that they leave `empty`. A queen put on that line may attack just
/// one of them. If taking that one away empties a single line, this line is needed too, and the same step can follow.
fn rotate(
    puzzle: &Puzzle,
    others: &[Straight],
    empty: Straight,
    queens: Vec<Square>,
    control: &Control,
) -> Result<Vec<Straight>, Halt> {
    let free = puzzle.free_rows_and_columns(control)?;
    let lines_of = |square| puzzle.board.lines_through(square);
    let is_required = |line: &Straight| *line == empty || others.binary_search(line).is_ok();
    let mut needed = BTreeSet::from([empty]);
    let mut placements = vec![(empty, queens)];
    while let Some(((axis, line), queens)) = placements.pop() {
        control.check()?;
        let holders: HashMap<Line, usize> =
            queens.iter().enumerate().flat_map(|(at, &queen)| lines_of(queen).map(|line| (line, at))).collect();
        let squares = free[axis.other()].iter().map(|&across| axis.square(line, across));
        for square in squares.filter(|&square| puzzle.is_open(square)) {
            let attackers: Vec<usize> = lines_of(square).iter().filter_map(|line| holders.get(line).copied()).collect();
            let [attacker] = attackers[..] else { continue };
            let left = Axis::BOTH.map(|axis| (axis, axis.line_of(queens[attacker])));
            let mut emptied = left.into_iter().filter(|&(axis, line)| axis.line_of(square) != line).filter(is_required);
            if let (Some(emptied), None) = (emptied.next(), emptied.next())
                && needed.insert(emptied)
            {
                let mut moved = queens.clone();
                moved[attacker] = square;
                placements.push((emptied, moved));
            }
        }
    }
    Ok(needed.into_iter().collect())
}
