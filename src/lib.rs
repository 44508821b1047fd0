//! A parallel N-Queens search engine.

mod board;
mod error;
pub mod format;
mod square;
mod violation;

pub use board::{Board, Diagonal};
pub use error::{Error, Result};
pub use square::{Base, Square};
pub use violation::Violation;
