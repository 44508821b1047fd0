//! A solution as a picture. One unit is one square. Shapes stand in for glyphs, so it needs no font.

use std::io::{self, Write};

use crate::board::Board;
use crate::verify::Solution;

/// Found queens are black. Given queens are white on a blue square, and blocked squares grey with a cross, so the
/// three differ without colour too.
const SHAPES: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/></pattern>
<g id="crown"><path d="M.25.72L.13.3.33.53.36.2.5.5.64.2.67.53.87.3.75.72zM.23.76h.54v.1H.23z"/><circle cx=".13" cy=".28" r=".055"/><circle cx=".36" cy=".19" r=".055"/><circle cx=".64" cy=".19" r=".055"/><circle cx=".87" cy=".28" r=".055"/></g>
<g id="found"><use href="#crown" fill="#111"/></g>
<g id="given"><path d="M0 0h1v1H0z" fill="#1f5fbf"/><use href="#crown" fill="#fff"/></g>
<g id="blocked"><path d="M0 0h1v1H0z" fill="#555"/><path d="M.28.28l.44.44m0-.44l-.44.44" stroke="#ddd" stroke-width=".07"/></g>
</defs>"##;

pub(super) fn write(out: &mut impl Write, board: &Board, solution: &Solution) -> io::Result<()> {
    let n = solution.n();
    let pixels = (48 * n).min(960).max(2 * n);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="0 0 {n} {n}" role="img">"#
    )?;
    writeln!(out, "<title>{n} queens</title>\n{SHAPES}")?;
    writeln!(out, r##"<rect width="{n}" height="{n}" fill="url(#squares)"/>"##)?;
    let has_blocks = board.blocked().len() + board.blocked_diagonals().len() > 0;
    for (row, queen) in (0..).zip(solution.iter()) {
        let blocked = (0..if has_blocks { n } else { 0 }).filter(|&column| board.is_blocked(row, column));
        let crown = if board.is_given(row, queen) { "given" } else { "found" };
        for (shape, column) in blocked.map(|column| ("blocked", column)).chain([(crown, queen)]) {
            writeln!(out, r##"<use href="#{shape}" x="{column}" y="{row}"/>"##)?;
        }
    }
    writeln!(out, "</svg>")
}
