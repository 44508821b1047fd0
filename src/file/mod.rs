//! Writing a result to a path that a user has named, as the command and the Python module do.
//!
//! A stream is written directly, and a file is replaced atomically. The new file gets its name only when it is complete
//! and on the disk. So a run that fails, a signal and a loss of power all leave either the old file or the new one.
//!
//! ```
//! use std::io::Write;
//! use n_queens::file::{Destination, Replacement};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("solution.txt");
//! match Destination::open(&path)? {
//!     Destination::Stream(mut stream) => stream.write_all(b"1 3 0 2\n")?,
//!     Destination::File(target) => {
//!         let (replacement, mut file) = Replacement::start(target)?;
//!         file.write_all(b"1 3 0 2\n")?;
//!         replacement.commit()?;
//!     }
//! }
//! assert_eq!(std::fs::read_to_string(path)?, "1 3 0 2\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod destination;
pub(crate) mod extension;
mod replacement;

pub use destination::Destination;
pub use replacement::Replacement;
