//! A heat map as a table, as CSV and as a picture.

use std::io::{self, Write};
use std::ops::Range;

use colorous::{Color, VIRIDIS};

use super::canvas::{self, Canvas, LINE};
use super::labels::Labels;
use crate::names::plural;
use crate::sample::{Heatmap, Sampling, Uniformity};

/// The most rows of a table, which then has about 100 characters a line.
const MOST_IN_TABLE: u32 = 20;
/// The most rows that a picture shows square by square, and its most blocks a side beyond that.
const MOST_SQUARES: u32 = 128;
const MOST_BLOCKS: u32 = 40;
/// The steps of colour in a picture's scale.
const SHADES: u32 = 64;

/// The mean shares of blocks of squares, which may be single squares.
struct Blocks {
    /// The lines of each row of blocks, and of each column. Their lengths differ by at most one.
    spans: Vec<Range<u32>>,
    /// In row order.
    means: Vec<f64>,
    /// The largest mean. A given queen's square would outshine all others, so it does not count.
    top: f64,
}

impl Blocks {
    fn new(map: &Heatmap, most: u32) -> Self {
        let n = map.board().n();
        let len = n.div_ceil(n.div_ceil(most));
        let spans: Vec<Range<u32>> = (0..len).map(|at| at * n / len..(at + 1) * n / len).collect();
        let mut means = Vec::new();
        let mut top = f64::MIN_POSITIVE;
        for (rows, columns) in spans.iter().flat_map(|rows| spans.iter().map(move |columns| (rows, columns))) {
            let shares = rows.clone().flat_map(|row| columns.clone().map(move |column| map.share(row, column)));
            let mean = shares.sum::<f64>() / (rows.len() * columns.len()) as f64;
            if len < n || !map.board().is_given(rows.start, columns.start) {
                top = top.max(mean);
            }
            means.push(mean);
        }
        Blocks { spans, means, top }
    }

    fn rows(&self) -> impl Iterator<Item = (&Range<u32>, impl Iterator<Item = (&Range<u32>, f64)>)> {
        let rows = self.means.chunks(self.spans.len()).map(|row| self.spans.iter().zip(row.iter().copied()));
        self.spans.iter().zip(rows)
    }

    fn are_squares(&self) -> bool {
        self.spans.iter().all(|span| span.len() == 1)
    }

    /// The colour of a share, and whether text on it has to be dark.
    fn colour(&self, share: f64) -> (Color, bool) {
        let height = (share / self.top).min(1.0);
        (VIRIDIS.eval_continuous(height), height > 0.55)
    }

    /// A share in percent, with the digits that suit the largest. It is never rounded to 0 or to 100.
    fn percent(&self, share: f64) -> String {
        let decimals = (1.0 - (100.0 * self.top.max(1e-4)).log10().floor()).max(1.0) as usize;
        let unit = 0.1f64.powi(decimals as i32);
        match share {
            0.0 => "0".into(),
            1.0 => "100".into(),
            _ => format!("{:.decimals$}", (100.0 * share).clamp(unit, 100.0 - unit)),
        }
    }

    /// What the numbers are, and how sure.
    fn caption(&self, map: &Heatmap) -> Vec<String> {
        let side = f64::from(map.board().n()) / self.spans.len() as f64;
        let about = if side.fract() == 0.0 { "" } else { "about " };
        let mut sentences = vec![match map.total() {
            Some(total) => format!("Each square's exact share of the {}, in percent.", plural(total, "solution")),
            None => "Each square's share of the solutions, in percent.".into(),
        }];
        if !self.are_squares() {
            sentences.push(format!("It shows the means of blocks of {about}{side:.0} x {side:.0} squares."));
        }
        if let Some(Sampling { samples, uniformity, .. }) = map.sampling() {
            let samples = plural(
                samples,
                if uniformity == Uniformity::Exact { "uniform sample" } else { "nearly uniform sample" },
            );
            // The squares of a block are nearly independent.
            let error = 100.0 * map.standard_error() / side;
            let decimals = (1.0 - error.log10().floor()).max(0.0) as usize;
            sentences.push(format!("From {samples}, with a standard error of up to about {error:.decimals$}."));
        }
        sentences
    }
}

pub(super) fn table(out: &mut impl Write, map: &Heatmap, labels: Labels, is_coloured: bool) -> io::Result<()> {
    let blocks = Blocks::new(map, MOST_IN_TABLE);
    let board = map.board();
    let margin = labels.row(0).len().max(labels.row(board.n() - 1).len());
    let width = 1 + blocks.percent(blocks.top.min(0.999)).len().max(margin).max(3);
    let heading: String = blocks.spans.iter().map(|span| format!("{:>width$}", labels.column(span.start))).collect();
    writeln!(out, "{:margin$}{heading}", "")?;
    for (rows, means) in blocks.rows() {
        write!(out, "{:>margin$}", labels.row(rows.start))?;
        for (columns, mean) in means {
            let text = match blocks.are_squares() {
                true if board.is_given(rows.start, columns.start) => "G".into(),
                true if board.is_blocked(rows.start, columns.start) => "#".into(),
                _ => blocks.percent(mean),
            };
            if is_coloured {
                let (colour, is_light) = blocks.colour(mean);
                // A terminal's palette of 256 has a cube of six levels: 0, and then 95 to 255 in steps of 40.
                let [red, green, blue] = colour.into_array().map(|part| part.saturating_sub(35) / 40);
                let background = 16 + 36 * red + 6 * green + blue;
                write!(out, "\x1b[48;5;{background};38;5;{}m", if is_light { 16 } else { 231 })?;
            }
            write!(out, "{text:>width$}")?;
        }
        writeln!(out, "{}", if is_coloured { "\x1b[0m" } else { "" })?;
    }
    writeln!(out, "\n{}", blocks.caption(map).join("\n"))
}

pub(super) fn csv(out: &mut impl Write, map: &Heatmap) -> io::Result<()> {
    let n = map.board().n();
    for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
        write!(out, "{}{}", map.share(row, column), if column + 1 < n { ',' } else { '\n' })?;
    }
    Ok(())
}

pub(super) fn svg(out: &mut impl Write, map: &Heatmap, labels: Labels) -> io::Result<()> {
    let board = map.board();
    let n = board.n();
    let blocks = Blocks::new(map, if n <= MOST_SQUARES { n } else { MOST_BLOCKS });
    let canvas =
        if blocks.are_squares() { Canvas::new(n, labels) } else { Canvas::with_side(n, labels, 720.0 / f64::from(n)) };
    let caption = canvas.wrap(&blocks.caption(map));
    canvas.begin(out, &format!("Where the queens stand, on a board of {n} rows"), 2 + caption.len())?;

    canvas.begin_board(out)?;
    writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
    for (rows, means) in blocks.rows() {
        for (columns, mean) in means {
            let place = format!(
                r#"x="{}" y="{}" width="{}" height="{}""#,
                columns.start,
                rows.start,
                columns.len(),
                rows.len()
            );
            writeln!(out, r##"<rect {place} fill="#{:x}"/>"##, blocks.colour(mean).0)?;
        }
    }
    writeln!(out, "</g>")?;
    if blocks.are_squares() {
        canvas::constraints(out, board, board.queens())?;
    }
    writeln!(out, "</g>")?;
    if n <= MOST_IN_TABLE {
        numbers(out, map, &blocks, &canvas)?;
    }
    scale(out, &blocks, &canvas)?;
    canvas.end(out, 2, &caption)
}

/// The percentage on each square that is neither given nor blocked.
fn numbers(out: &mut impl Write, map: &Heatmap, blocks: &Blocks, canvas: &Canvas) -> io::Result<()> {
    let board = map.board();
    let middle = |line: u32| canvas.margin + canvas.side * (f64::from(line) + 0.5);
    for (row, column) in (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| (row, column))) {
        if !board.is_given(row, column) && !board.is_blocked(row, column) {
            let share = map.share(row, column);
            let colour = if blocks.colour(share).1 { "#000" } else { "#fff" };
            let place = format!(r#"x="{}" y="{}" text-anchor="middle""#, middle(column), middle(row) + 5.0);
            writeln!(out, r#"<text {place} fill="{colour}">{}</text>"#, blocks.percent(share))?;
        }
    }
    Ok(())
}

/// A bar of all the colours, and below it the shares of its ends and its middle. It takes two lines.
fn scale(out: &mut impl Write, blocks: &Blocks, canvas: &Canvas) -> io::Result<()> {
    const SHADE: f64 = 5.0;
    let top = canvas.foot(0) - 0.6 * LINE;
    for shade in 0..SHADES {
        let colour = VIRIDIS.eval_rational(shade as usize, SHADES as usize);
        let left = canvas.margin + SHADE * f64::from(shade);
        let place = format!(r#"x="{left}" y="{top}" width="{SHADE}" height="14" shape-rendering="crispEdges""#);
        writeln!(out, r##"<rect {place} fill="#{colour:x}"/>"##)?;
    }
    for (height, anchor) in [(0.0, "start"), (0.5, "middle"), (1.0, "end")] {
        let left = canvas.margin + SHADE * f64::from(SHADES) * height;
        let place = format!(r#"x="{left}" y="{}" text-anchor="{anchor}""#, canvas.foot(1) - 3.0);
        writeln!(out, "<text {place}>{}%</text>", blocks.percent(height * blocks.top))?;
    }
    Ok(())
}
