//! The frame of an SVG picture of a board: its size, its coordinates, its squares and its shapes, and a caption.
//!
//! Each picture has its own white background, so it reads the same on light and dark pages. The queens are drawn as
//! shapes, so only the text needs a font.

use std::io::{self, Write};

use super::labels::Labels;
use crate::board::Board;
use crate::board::square::Square;

/// Found queens are black. Given queens are white on a blue square, and blocked squares grey with a cross, so the
/// three differ without colour too.
const SHAPES: &str = r##"<defs>
<g id="crown"><path d="M.25.72L.13.3.33.53.36.2.5.5.64.2.67.53.87.3.75.72zM.23.76h.54v.1H.23z"/><circle cx=".13" cy=".28" r=".055"/><circle cx=".36" cy=".19" r=".055"/><circle cx=".64" cy=".19" r=".055"/><circle cx=".87" cy=".28" r=".055"/></g>
<g id="found"><use href="#crown" fill="#111"/></g>
<g id="given"><path d="M0 0h1v1H0z" fill="#1f5fbf"/><use href="#crown" fill="#fff"/></g>
<path id="cross" d="M.28.28l.44.44m0-.44l-.44.44" stroke-width=".07"/>
<g id="blocked"><path d="M0 0h1v1H0z" fill="#555"/><use href="#cross" stroke="#ddd"/></g>
</defs>"##;
/// The paint of closed squares. It is grey, so that no shaded light square looks like an open dark one.
pub(super) const SHADE: &str = r##"fill="#6b7785" fill-opacity=".85""##;
/// The colour of whatever has gone wrong.
pub(super) const RED: &str = "#d01c1c";

/// In pixels: the height of the text, the width of a digit, the space round a number, and a line of the caption.
const FONT: f64 = 13.0;
const DIGIT: f64 = 8.0;
const GAP: f64 = 5.0;
pub(super) const LINE: f64 = 19.0;
/// The least width of a picture with a caption, and the width that an average letter of that is given.
const NARROWEST: f64 = 420.0;
const LETTER: f64 = 7.0;

/// Where a board stands in its picture, in pixels.
pub(super) struct Canvas {
    n: u32,
    labels: Labels,
    /// The side of a square. It is a whole number wherever squares can be told apart, so that all are drawn alike.
    pub(super) side: f64,
    /// The room for the coordinates, above the board and to its left.
    pub(super) margin: f64,
    /// The width and the height of the board with its coordinates.
    pub(super) pixels: f64,
}

impl Canvas {
    pub(super) fn new(n: u32, labels: Labels) -> Self {
        Self::with_side(n, labels, f64::from((960 / n).clamp(2, 48)))
    }

    pub(super) fn with_side(n: u32, labels: Labels, side: f64) -> Self {
        let widest = DIGIT * labels.row(0).len().max(labels.row(n - 1).len()) as f64;
        let margin = widest + 2.0 * GAP;
        Canvas { n, labels, side, margin, pixels: margin + side * f64::from(n) + widest / 2.0 }
    }

    /// The width of a picture with a caption.
    pub(super) fn width(&self) -> f64 {
        (self.pixels + GAP).max(NARROWEST).ceil()
    }

    /// Begins a picture that has room for so many `lines` below its board. All that follows is in pixels.
    pub(super) fn begin(&self, out: &mut impl Write, title: &str, lines: usize) -> io::Result<()> {
        let width = if lines == 0 { self.pixels } else { self.width() };
        let height = if lines == 0 { self.pixels } else { (self.pixels + LINE * (lines as f64 + 0.5)).ceil() };
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let text = format!(r##"font-family="sans-serif" font-size="{FONT}" fill="#333""##);
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {text} role="img">"#)?;
        writeln!(out, "<title>{title}</title>\n{SHAPES}")?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.coordinates(out)
    }

    /// Begins a group in which one unit is one square.
    pub(super) fn begin_board(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r#"<g transform="translate({0} {0}) scale({1})">"#, self.margin, self.side)
    }

    /// The numbers along two edges.
    fn coordinates(&self, out: &mut impl Write) -> io::Result<()> {
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.into_iter().find(|&step| step as f64 * self.side >= self.margin - GAP).unwrap_or(1);
        let is_labelled = |&line: &u32| match self.labels {
            Labels::Numbers(base) => line == 0 || base.number(line).is_multiple_of(step) && u64::from(line) + 1 >= step,
            Labels::Chess(_) => true,
        };
        for line in (0..self.n).filter(is_labelled) {
            let middle = self.margin + self.side * (f64::from(line) + 0.5);
            let edge = self.margin - GAP;
            let (column, row) = (self.labels.column(line), self.labels.row(line));
            writeln!(out, r#"<text x="{middle:.1}" y="{edge}" text-anchor="middle">{column}</text>"#)?;
            writeln!(out, r#"<text x="{edge}" y="{:.1}" text-anchor="end">{row}</text>"#, middle + FONT / 3.0)?;
        }
        Ok(())
    }

    /// The light and the dark squares.
    pub(super) fn chequer(&self, out: &mut impl Write) -> io::Result<()> {
        let n = self.n;
        writeln!(out, r##"<rect width="{n}" height="{n}" fill="#f0d9b5"/>"##)?;
        // The dark squares of a row are the dashes of one line. Some viewers would misalign an SVG `<pattern>`.
        let rows: String = (0..n).map(|row| format!("M{} {row}.5H{n}", 1 - row % 2)).collect();
        write!(out, r##"<path d="{rows}" stroke="#b58863" stroke-dasharray="1"/>"##)
    }

    /// The height of the foot of a line below the board, counted from 0.
    pub(super) fn foot(&self, line: usize) -> f64 {
        (self.pixels + LINE * (line as f64 + 0.9)).round()
    }

    /// A line of text below the board. The product's own words need no escaping.
    pub(super) fn text(&self, line: usize, text: &str) -> String {
        format!(r#"<text x="{}" y="{}">{text}</text>"#, self.margin, self.foot(line))
    }

    /// Breaks sentences into lines that fit the picture. Each sentence starts a line.
    pub(super) fn wrap(&self, sentences: &[String]) -> Vec<String> {
        let letters = ((self.width() - self.margin - GAP) / LETTER) as usize;
        sentences.iter().flat_map(|sentence| textwrap::wrap(sentence, letters)).map(String::from).collect()
    }

    /// Writes a caption from this line on, and ends the picture.
    pub(super) fn end(&self, out: &mut impl Write, first_line: usize, caption: &[String]) -> io::Result<()> {
        (first_line..).zip(caption).try_for_each(|(line, text)| writeln!(out, "{}", self.text(line, text)))?;
        writeln!(out, "</svg>")
    }
}

/// One of the [`SHAPES`] on a square, with any further attributes.
pub(super) fn shape(name: &str, square: Square, attributes: &str) -> String {
    format!(r##"<use href="#{name}" x="{}" y="{}"{attributes}/>"##, square.column, square.row)
}

/// The outline of squares that come in row order. Neighbours in a row become one rectangle.
pub(super) fn outline(squares: &[Square]) -> String {
    let runs = squares.chunk_by(|left, right| (left.row, left.column + 1) == (right.row, right.column));
    runs.map(|run| format!("M{} {}h{2}v1h-{2}z", run[0].column, run[0].row, run.len())).collect()
}

/// The blocked squares of a board, and these of its given queens.
pub(super) fn constraints(out: &mut impl Write, board: &Board, given: impl Iterator<Item = Square>) -> io::Result<()> {
    let n = board.n();
    let has_blocks = board.blocked().len() + board.blocked_diagonals().len() > 0;
    for row in 0..if has_blocks { n } else { 0 } {
        let blocked: Vec<Square> =
            (0..n).filter(|&column| board.is_blocked(row, column)).map(|column| Square::new(row, column)).collect();
        // A cross is too small to see on a large board, and would only make the file huge.
        if n > 100 {
            writeln!(out, r##"<path d="{}" fill="#555"/>"##, outline(&blocked))?;
        } else {
            blocked.into_iter().try_for_each(|square| writeln!(out, "{}", shape("blocked", square, "")))?;
        }
    }
    for queen in given {
        writeln!(out, "{}", shape("given", queen, ""))?;
        if board.is_blocked(queen.row, queen.column) {
            writeln!(out, "{}", shape("cross", queen, &format!(r#" stroke="{RED}""#)))?;
        }
    }
    Ok(())
}
