//! Warns if a file's extension promises another format than the one that is written to it.

use std::fmt::Display;
use std::path::Path;

use n_queens::support::extension_warning;

use crate::exit;

/// Checks a file that is written in `format`. `formats` are all that it could have.
pub fn check_output<F: Display>(path: Option<&Path>, format: F, formats: &[F]) {
    let choose = |format: &str| format!("--format {format}");
    if let Some(warning) = path.and_then(|path| extension_warning(path, format, formats, choose)) {
        exit::say(&format!("warning: {warning}"));
    }
}
