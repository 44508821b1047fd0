//! The system's random numbers.

use std::io;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::error::Result;

/// A seed that no other call has.
///
/// # Errors
/// `Io` if the system has none.
pub fn draw() -> Result<u64> {
    Ok(SysRng.try_next_u64().map_err(|error| io::Error::other(error.to_string()))?)
}
