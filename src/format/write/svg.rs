//! Draws a board, solved or not, as an SVG picture.

use std::io::{self, Write};

use super::canvas::{self, Canvas, shape};
use super::labels::Labels;
use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::verify::Solution;

pub(super) fn write(out: &mut impl Write, board: &Board, solution: Option<&Solution>, base: Base) -> io::Result<()> {
    let canvas = Canvas::new(board.n(), Labels::Numbers(base));
    canvas.begin(out, &format!("{} queens", board.n()), 0)?;
    canvas.begin_board(out)?;
    canvas.chequer(out)?;
    canvas::constraints(out, board, board.queens())?;
    for (row, column) in (0..).zip(solution.into_iter().flat_map(Solution::iter)) {
        if !board.is_given(row, column) {
            writeln!(out, "{}", shape("found", Square::new(row, column), ""))?;
        }
    }
    writeln!(out, "</g>\n</svg>")
}
