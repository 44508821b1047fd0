//! Writes solutions as text. `export` writes unsolved boards, and `illustrator` heat maps, explanations and animations.

mod animation;
mod canvas;
mod digits;
mod dimacs;
mod drawing;
mod explanation;
mod export;
mod heatmap;
mod illustrator;
mod labels;
mod opb;
mod svg;

use std::io::Write;

use crate::board::Board;
use crate::board::square::Base;
use crate::board::violation::Violation;
use crate::error::{Error, ErrorKind, Result};
use crate::json::write_json;
use crate::list::Solutions;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::runtime::workers::MAX_THREADS;
use crate::sample::Samples;
use crate::solve::SolveReport;
use crate::verify::Solution;

pub use drawing::Style;
pub use export::{Export, Exporter};
pub use illustrator::{ExplanationFormat, HeatmapFormat, Illustrator};

/// The most rows that are drawn square by square.
const LARGEST_DRAWN: u32 = 5000;

/// A way to write a solution.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Format {
    /// One line of columns, separated by spaces.
    #[default]
    List,
    /// A grid that tells found queens, given queens and blocked squares apart.
    Board,
    /// Rows of 0 and 1.
    Matrix,
    /// One line with an object of `n` and `columns`.
    Json,
    /// A picture.
    Svg,
}

name_methods!(Format, "format");

impl Format {
    /// Checks that a board of `n` rows can be written this way.
    ///
    /// # Errors
    /// [`ErrorKind::TooLargeToDraw`] for a grid or a picture of more than 5,000 rows.
    pub fn check_size(self, n: u32) -> Result<()> {
        if n > LARGEST_DRAWN && !matches!(self, Format::List | Format::Json) {
            let message = format!("the {self} format takes up to {LARGEST_DRAWN} rows, not {n}");
            return Err(Error::new(ErrorKind::TooLargeToDraw, message));
        }
        Ok(())
    }
}

/// Writes solutions as text. It makes many small writes, so give it a buffer.
///
/// ```
/// use n_queens::format::{Format, Writer};
/// use n_queens::{Board, Solution};
///
/// let board = Board::new(4)?.with_queen(0, 1)?;
/// let mut text = Vec::new();
/// Writer::new(Format::Board).write(&mut text, &board, &Solution::new(&board, vec![1, 3, 0, 2])?)?;
/// assert_eq!(text, b". G . .\n. . . Q\nQ . . .\n. . Q .\n");
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Writer {
    format: Format,
    base: Base,
    style: Style,
    /// The threads besides the calling one, so that the default of 0 means one thread.
    more_threads: usize,
    has_stats: bool,
}

impl Writer {
    /// A writer of this format, with columns from 0.
    pub fn new(format: Format) -> Self {
        Writer { format, ..Self::default() }
    }

    /// Numbers the columns from `base`.
    pub fn base(self, base: Base) -> Self {
        Writer { base, ..self }
    }

    /// Draws boards in this style.
    pub fn style(self, style: Style) -> Self {
        Writer { style, ..self }
    }

    /// Formats a huge solution on this many threads. Only the calling thread writes. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Writer { more_threads: threads.clamp(1, MAX_THREADS) - 1, ..self }
    }

    /// Adds the [`Stats`](crate::Stats) to a report in JSON.
    pub fn stats(self, stats: bool) -> Self {
        Writer { has_stats: stats, ..self }
    }

    /// Writes a solution of `board`, and ends the line.
    ///
    /// # Errors
    /// As [`Format::check_size`]; `Invalid` for a solution of another size; `Io`.
    pub fn write(&self, mut out: impl Write, board: &Board, solution: &Solution) -> Result<()> {
        self.format.check_size(solution.n())?;
        if solution.n() != board.n() {
            return Err(Violation::WrongSize { rows: solution.n().into(), n: board.n() }.into());
        }
        let out = &mut out;
        match self.format {
            Format::List => self.columns(out, solution, b' ').and_then(|()| Ok(out.write_all(b"\n")?))?,
            Format::Board => {
                drawing::write(out, board, Some(solution), self.style.marks(), self.style == Style::Colours)?
            }
            Format::Matrix => drawing::write(out, board, Some(solution), drawing::MATRIX, false)?,
            Format::Svg => svg::write(out, board, Some(solution), self.base)?,
            Format::Json => {
                out.write_all(br#"{"n":"#)?;
                out.write_all(itoa::Buffer::new().format(solution.n()).as_bytes())?;
                self.end_with_columns(out, Some(solution))?
            }
        }
        Ok(())
    }

    /// Writes the rest of a list, or up to `limit` more solutions, with a blank line between two grids. Returns how
    /// many it wrote; ask the list whether it [`stopped`](Solutions::stopped). The list is used up afterwards.
    ///
    /// This is much quicker than writing what the iterator gives, since the list's own threads check and format the
    /// solutions. `out` is flushed whenever the search has to go on.
    ///
    /// ```
    /// use n_queens::format::{Format, Writer};
    ///
    /// let mut text = Vec::new();
    /// assert_eq!(Writer::new(Format::List).write_list(&mut text, &mut n_queens::solutions(4)?, None)?, 2);
    /// assert_eq!(text, b"1 3 0 2\n2 0 3 1\n");
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`write`](Self::write), and whatever the list gives.
    pub fn write_list(&self, mut out: impl Write, solutions: &mut Solutions, limit: Option<u64>) -> Result<u64> {
        let board = solutions.board().clone();
        let limit = limit.unwrap_or(u64::MAX);
        self.format.check_size(board.n())?;
        let mut written = 0;
        // The list's threads format many solutions into one buffer. Grids and pictures are too large for that.
        if matches!(self.format, Format::List | Format::Json) {
            let render = |text: &mut &mut [u8], solution: &Solution| self.write(text, &board, solution);
            written = solutions.render(limit, render, |text| out.write_all(text).and_then(|()| out.flush()))?;
        }
        while written < limit
            && let Some(solution) = solutions.next().transpose()?
        {
            self.write_one_of_many(&mut out, &board, &solution, written, solutions.is_ready())?;
            written += 1;
        }
        if written == limit {
            solutions.abandon();
        }
        Ok(written)
    }

    /// Writes the rest of the samples as [`write_list`](Self::write_list) would, and returns how many that were.
    ///
    /// # Errors
    /// As [`write`](Self::write), and whatever the samples give.
    pub fn write_samples(&self, mut out: impl Write, samples: &mut Samples) -> Result<u64> {
        let mut written = 0;
        while let Some(solution) = samples.next().transpose()? {
            self.write_one_of_many(&mut out, samples.board(), &solution, written, samples.is_ready())?;
            written += 1;
        }
        Ok(written)
    }

    /// Writes a solution that comes after so many `earlier` ones, and flushes unless the next is in hand.
    fn write_one_of_many(
        &self,
        mut out: impl Write,
        board: &Board,
        solution: &Solution,
        earlier: u64,
        has_next: bool,
    ) -> Result<()> {
        if earlier > 0 && matches!(self.format, Format::Board | Format::Matrix) {
            out.write_all(b"\n")?;
        }
        self.write(&mut out, board, solution)?;
        if !has_next {
            out.flush()?;
        }
        Ok(())
    }

    /// Writes the report's solution, if it has one. As JSON it writes the whole report, whatever its outcome.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn write_report(&self, mut out: impl Write, board: &Board, report: &SolveReport) -> Result<()> {
        if self.format != Format::Json {
            return report.solution().map_or(Ok(()), |solution| self.write(out, board, solution));
        }
        // The columns have a writer of their own, so they take the place of the object's end.
        let mut summary = Vec::with_capacity(256);
        write_json(&mut summary, &report.summary(self.has_stats))?;
        out.write_all(&summary[..summary.len() - "}\n".len()])?;
        self.end_with_columns(&mut out, report.solution())
    }

    fn columns(&self, out: &mut impl Write, solution: &Solution, separator: u8) -> Result<()> {
        digits::write(out, solution.source(), self.base, separator, self.more_threads + 1)
    }

    /// Writes the last fields of a JSON object, and ends its line.
    fn end_with_columns(&self, out: &mut impl Write, solution: Option<&Solution>) -> Result<()> {
        let Some(solution) = solution else { return Ok(out.write_all(b",\"columns\":null}\n")?) };
        out.write_all(if self.base == Base::One { br#","base":1,"columns":["# } else { br#","columns":["# })?;
        self.columns(out, solution, b',')?;
        Ok(out.write_all(b"]}\n")?)
    }
}
