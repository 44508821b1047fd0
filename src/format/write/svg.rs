//! Draws a board, solved or not, as an SVG picture. One unit is one square. The queens are drawn as shapes, so only the
//! coordinates need a font.

use std::io::{self, Write};

use super::drawing::{queens_in, size};
use crate::board::Board;
use crate::board::square::Base;
use crate::verify::Solution;

/// Found queens are black. Given queens are white on a blue square, and blocked squares grey with a cross, so the
/// three differ without colour too.
const SHAPES: &str = r##"<defs>
<g id="crown"><path d="M.25.72L.13.3.33.53.36.2.5.5.64.2.67.53.87.3.75.72zM.23.76h.54v.1H.23z"/><circle cx=".13" cy=".28" r=".055"/><circle cx=".36" cy=".19" r=".055"/><circle cx=".64" cy=".19" r=".055"/><circle cx=".87" cy=".28" r=".055"/></g>
<g id="found"><use href="#crown" fill="#111"/></g>
<g id="given"><path d="M0 0h1v1H0z" fill="#1f5fbf"/><use href="#crown" fill="#fff"/></g>
<path id="cross" d="M.28.28l.44.44m0-.44l-.44.44" stroke-width=".07"/>
<g id="blocked"><path d="M0 0h1v1H0z" fill="#555"/><use href="#cross" stroke="#ddd"/></g>
</defs>"##;

/// In pixels: the height of the coordinates, the width of a digit, and the space round a number.
const FONT: f64 = 13.0;
const DIGIT: f64 = 8.0;
const GAP: f64 = 5.0;

pub(super) fn write(out: &mut impl Write, board: &Board, solution: Option<&Solution>, base: Base) -> io::Result<()> {
    let n = size(board, solution);
    // A square has a whole number of pixels, so all are drawn alike.
    let side = f64::from((960 / n).clamp(2, 48));
    let widest = DIGIT * f64::from(base.number(n - 1).max(1).ilog10() + 1);
    let margin = widest + 2.0 * GAP;
    let pixels = margin + side * f64::from(n) + widest / 2.0;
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
    writeln!(out, r##"<g transform="scale({pixel})" font-family="sans-serif" font-size="{FONT}" fill="#333">"##)?;
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|&step| step as f64 * side >= widest + GAP).unwrap_or(1);
    let is_labelled = |&line: &u32| line == 0 || base.number(line).is_multiple_of(step) && u64::from(line) + 1 >= step;
    for line in (0..n).filter(is_labelled) {
        let number = base.number(line);
        let middle = margin + side * (f64::from(line) + 0.5);
        let edge = margin - GAP;
        writeln!(out, r#"<text x="{middle:.1}" y="{edge}" text-anchor="middle">{number}</text>"#)?;
        writeln!(out, r#"<text x="{edge}" y="{:.1}" text-anchor="end">{number}</text>"#, middle + FONT / 3.0)?;
    }
    writeln!(out, "</g>")?;
    writeln!(out, "<g {place}>")?;
    writeln!(out, r##"<rect width="{n}" height="{n}" fill="#f0d9b5"/>"##)?;
    // The dark squares of a row are the dashes of one line. Some viewers would misalign an SVG `<pattern>`.
    let rows: String = (0..n).map(|row| format!("M{} {row}.5H{n}", 1 - row % 2)).collect();
    writeln!(out, r##"<path d="{rows}" stroke="#b58863" stroke-dasharray="1"/></g>"##)?;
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
