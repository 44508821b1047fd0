//! Boards and solutions, to and from text.

#[cfg(feature = "read")]
mod read;

#[cfg(feature = "read")]
pub use read::*;
