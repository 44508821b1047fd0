//! Boards and solutions, to and from text.

mod digits;
mod drawing;
#[cfg(feature = "read")]
mod read;
mod svg;
mod write;

#[cfg(feature = "read")]
pub use read::{Placement, Placements, Reader, Reading, parse_size, parse_square};
pub use write::{Format, Style, Writer};
