//! Draws a board, solved or not, as an SVG picture. One unit is one square.

use std::io::{self, Write};

use super::canvas::{Canvas, SHAPES};
use super::drawing::{queens_in, size};
use super::labels::Labels;
use crate::board::Board;
use crate::board::square::Base;
use crate::verify::Solution;

pub(super) fn write(out: &mut impl Write, board: &Board, solution: Option<&Solution>, base: Base) -> io::Result<()> {
    let n = size(board, solution);
    let canvas = Canvas::new(n, Labels::Numbers(base));
    let Canvas { side, margin, pixels, .. } = canvas;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="0 0 {n} {n}" role="img">"#
    )?;
    writeln!(out, "<title>{n} queens</title>\n{SHAPES}")?;
    writeln!(out, r##"<path d="M0 0h{n}v{n}H0z" fill="#fff"/>"##)?;
    // Programs may read N from the view box, and the squares from the root's direct children. So the view box is N by
    // N, and the coordinates, the board and each of those children are scaled to fit inside it.
    let pixel = f64::from(n) / pixels;
    let place = format!(r#"transform="translate({0:.3} {0:.3}) scale({1:.6})""#, margin * pixel, side * pixel);
    canvas.coordinates(out, pixel)?;
    writeln!(out, "<g {place}>")?;
    canvas.chequer(out)?;
    writeln!(out, "</g>")?;
    let has_blocks = board.blocked().len() + board.blocked_diagonals().len() > 0;
    for row in 0..n {
        let crown = |column| (if board.is_given(row, column) { "given" } else { "found" }, column);
        let blocked = (0..if has_blocks { n } else { 0 }).filter(|&column| board.is_blocked(row, column));
        for (shape, column) in
            blocked.map(|column| ("blocked", column)).chain(queens_in(row, board, solution).map(crown))
        {
            writeln!(out, r##"<use href="#{shape}" x="{column}" y="{row}" {place}/>"##)?;
            if shape == "given" && board.is_blocked(row, column) {
                writeln!(out, r##"<use href="#cross" x="{column}" y="{row}" stroke="#e00" {place}/>"##)?;
            }
        }
    }
    writeln!(out, "</svg>")
}
