//! Boards and solutions, to and from text; and heat maps, explanations and animations, as text and pictures.

#[cfg(feature = "read")]
pub(crate) mod read;
mod write;

#[cfg(feature = "read")]
pub use read::{BoardText, Boards, Extractor, InputFormat, Placement, Placements, Reader, Reading, Shape};
pub use write::{ExplanationFormat, Export, Exporter, Format, HeatmapFormat, Illustrator, Style, Writer};
