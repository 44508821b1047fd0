//! The format that a file's extension promises.

use std::fmt::Display;
use std::path::Path;

/// Extensions, and the format that each promises.
const PROMISES: [(&str, &str); 9] = [
    ("svg", "svg"),
    ("json", "json"),
    ("jsonl", "json"),
    ("ndjson", "json"),
    ("csv", "csv"),
    ("md", "markdown"),
    ("cnf", "dimacs"),
    ("dimacs", "dimacs"),
    ("opb", "opb"),
];
const PICTURES: [&str; 10] = ["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pdf", "eps"];
const OTHERS: [&str; 9] = ["tsv", "xlsx", "html", "npy", "gz", "xz", "zst", "bz2", "zip"];

/// The one of `formats` that the extension of `path` names, if any.
pub fn format_by_extension<F: Display + Copy>(path: &Path, formats: &[F]) -> Option<F> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let name = promise(&extension).unwrap_or(&extension);
    formats.iter().copied().find(|format| format.to_string() == name)
}

fn promise(extension: &str) -> Option<&'static str> {
    PROMISES.iter().find(|(known, _)| *known == extension).map(|&(_, format)| format)
}

/// A warning with a remedy, if `path` is to get `format` but is named as another.
///
/// `formats` are all that the user could choose, and `choose` words the choice of one, such as `--format svg`.
pub fn extension_warning<F: Display>(
    path: &Path,
    format: F,
    formats: &[F],
    choose: impl Fn(&str) -> String,
) -> Option<String> {
    let format = format.to_string();
    let has = |name: &str| formats.iter().any(|format| format.to_string() == name);
    let extension = path.extension()?.to_str()?.to_lowercase();
    let is_picture = PICTURES.contains(&&*extension);
    let remedy = match promise(&extension) {
        Some(promised) if promised == format => return None,
        Some(promised) if has(promised) => format!("give {}", choose(promised)),
        None if !is_picture && !OTHERS.contains(&&*extension) => return None,
        _ if formats.len() == 1 && has("svg") => "name it .svg, and convert that".into(),
        Some("dimacs" | "opb") => "`nqueens export` writes models".into(),
        None if is_picture && has("svg") => {
            format!("write a .svg file with {}, and convert that", choose("svg"))
        }
        _ => format!("name it .{}", PROMISES.iter().find(|(_, own)| *own == format).map_or("txt", |&(usual, _)| usual)),
    };
    Some(format!("{} gets the {format} format, not {}: {remedy}", path.display(), extension.to_uppercase()))
}
