//! Lets a file's extension pick its format, and warns if it promises another than the one that is written.

use std::fmt::Display;
use std::path::Path;

use n_queens::support::{extension_warning, format_by_extension};

use crate::exit;

/// The format that `--format` has `named`, or else the one that the extension of the output names, or else the default.
pub fn choose<F: Display + Copy + Default>(named: Option<F>, output: Option<&Path>, formats: &[F]) -> F {
    let format = named.or_else(|| format_by_extension(output?, formats)).unwrap_or_default();
    check_output(output, format, formats);
    format
}

/// Checks a file that is written in `format`. `formats` are all that it could have.
pub fn check_output<F: Display>(path: Option<&Path>, format: F, formats: &[F]) {
    let choose = |format: &str| format!("--format {format}");
    if let Some(warning) = path.and_then(|path| extension_warning(path, format, formats, choose)) {
        exit::say(&format!("warning: {warning}"));
    }
}
