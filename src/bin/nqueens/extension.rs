//! Warns if a file's extension promises another format than the one that is written to it.

use std::path::Path;

use crate::exit;

/// Extensions, and the `--format` that each promises.
const PROMISES: [(&str, &str); 8] = [
    ("svg", "svg"),
    ("json", "json"),
    ("jsonl", "json"),
    ("ndjson", "json"),
    ("csv", "csv"),
    ("cnf", "dimacs"),
    ("dimacs", "dimacs"),
    ("opb", "opb"),
];
const PICTURES: [&str; 10] = ["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pdf", "eps"];
const OTHERS: [&str; 10] = ["tsv", "xlsx", "html", "md", "npy", "gz", "xz", "zst", "bz2", "zip"];

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_lowercase())
}

fn promise(extension: &str) -> Option<&'static str> {
    PROMISES.iter().find(|(known, _)| *known == extension).map(|&(_, format)| format)
}

/// Checks the file of `-o`, which is written in `format`. `formats` are all that the subcommand has.
pub fn check_output(path: Option<&Path>, format: &str, formats: &[&str]) {
    let Some((path, extension)) = path.zip(path.and_then(extension)) else { return };
    let promised = promise(&extension);
    let is_picture = PICTURES.contains(&&*extension);
    let remedy = match promised {
        Some(promised) if promised == format => return,
        Some(promised) if formats.contains(&promised) => format!("give --format {promised}"),
        Some("dimacs" | "opb") => "`nqueens export` writes models".into(),
        None if is_picture && formats.contains(&"svg") => {
            "write a .svg file with --format svg, and convert that".into()
        }
        None if !is_picture && !OTHERS.contains(&&*extension) => return,
        _ => format!("name it .{}", PROMISES.iter().find(|(_, own)| *own == format).map_or("txt", |&(usual, _)| usual)),
    };
    exit::say(&format!(
        "warning: {} gets the {format} format, not {}: {remedy}",
        path.display(),
        extension.to_uppercase()
    ));
}

/// Checks the file of a picture that is always SVG, such as a `plot`.
pub fn check_svg(path: &Path, picture: &str) {
    let is_other = |extension: &String| {
        PICTURES.iter().chain(&OTHERS).any(|other| other == extension)
            || promise(extension).is_some_and(|format| format != "svg")
    };
    if let Some(extension) = extension(path).filter(is_other) {
        let path = path.display();
        let promised = extension.to_uppercase();
        exit::say(&format!("warning: {path} gets an SVG {picture}, not {promised}: name it .svg, and convert that"));
    }
}
