//! The way in to the writers of heat maps, explanations and animations.

use std::io::Write;

use super::drawing::Style;
use super::labels::Labels;
use super::{animation, explanation, heatmap};
use crate::board::Board;
use crate::board::square::Base;
use crate::error::{Error, Result};
use crate::explain::{Explanation, Numbered};
use crate::json::write_json;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::sample::Heatmap;
use crate::solve::Animation;

/// A way to write a [`Heatmap`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum HeatmapFormat {
    /// Percentages for people. Past 20 rows, each is the mean of a block of squares.
    #[default]
    Table,
    /// N lines of N shares from 0 to 1, without a heading.
    Csv,
    /// One line with an object of `n`, `exact`, `shares`, `samples`, and more.
    Json,
    /// A picture with a scale. Past 128 rows, it shows blocks of squares.
    Svg,
}

name_methods!(HeatmapFormat, "format");

/// A way to write an [`Explanation`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum ExplanationFormat {
    /// Sentences, and up to 64 rows a marked board.
    #[default]
    Text,
    /// One line with an object of `n`, `status`, and the squares or the `core`.
    Json,
    /// A marked board, with the sentences below it.
    Svg,
}

name_methods!(ExplanationFormat, "format");

/// Writes heat maps, explanations and animations. It makes many small writes, so give it a buffer.
///
/// ```
/// use n_queens::format::{ExplanationFormat, Illustrator};
/// use n_queens::{Board, Explainer};
///
/// let explanation = Explainer::new().explain(&Board::new(4)?.with_queen(3, 0)?)?;
/// let mut text = Vec::new();
/// Illustrator::new().chess(true).explanation(&mut text, &explanation, ExplanationFormat::Text)?;
/// assert!(text.starts_with(b"No solution: with the queen on a1, "));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Illustrator {
    base: Base,
    style: Style,
    is_chess: bool,
}

impl Illustrator {
    /// An illustrator that numbers rows and columns from 0, and writes text without colours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Numbers rows and columns from `base`.
    pub fn base(self, base: Base) -> Self {
        Illustrator { base, ..self }
    }

    /// Draws tables and grids in this style.
    pub fn style(self, style: Style) -> Self {
        Illustrator { style, ..self }
    }

    /// On a board of up to 26 rows, names the squares as in chess: rows from 1 at the bottom, and columns from `a`.
    /// JSON keeps its numbers.
    pub fn chess(self, chess: bool) -> Self {
        Illustrator { is_chess: chess, ..self }
    }

    /// Writes a heat map.
    ///
    /// # Errors
    /// `Io`.
    pub fn heatmap(&self, mut out: impl Write, map: &Heatmap, format: HeatmapFormat) -> Result<()> {
        let labels = self.labels(map.board());
        Ok(match format {
            HeatmapFormat::Table => heatmap::table(&mut out, map, labels, self.style == Style::Colours),
            HeatmapFormat::Csv => heatmap::csv(&mut out, map),
            HeatmapFormat::Json => write_json(out, map),
            HeatmapFormat::Svg => heatmap::svg(&mut out, map, labels),
        }?)
    }

    /// Writes an explanation.
    ///
    /// # Errors
    /// `Io`.
    pub fn explanation(&self, mut out: impl Write, explanation: &Explanation, format: ExplanationFormat) -> Result<()> {
        let labels = self.labels(&explanation.board);
        Ok(match format {
            ExplanationFormat::Text => explanation::text(&mut out, explanation, labels, self.style),
            ExplanationFormat::Json => write_json(out, &Numbered(explanation, self.base)),
            ExplanationFormat::Svg => explanation::svg(&mut out, explanation, labels),
        }?)
    }

    /// Writes an SVG that plays an animation over and over, without scripts. A viewer that cannot play it shows its end.
    ///
    /// # Errors
    /// `Io`.
    pub fn animation(&self, mut out: impl Write, animation: &Animation) -> Result<()> {
        Ok(animation::svg(&mut out, animation, self.labels(&animation.board))?)
    }

    fn labels(&self, board: &Board) -> Labels {
        if self.is_chess && board.n() <= 26 { Labels::Chess(board.n()) } else { Labels::Numbers(self.base) }
    }
}
