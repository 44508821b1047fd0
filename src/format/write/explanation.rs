//! An explanation in words with a marked board, and as a picture.

use std::io::{self, Write};

use super::canvas::{self, Canvas, RED, SHADE, outline, shape};
use super::drawing::{SQUARE_COLOURS, Style};
use super::labels::Labels;
use crate::board::Board;
use crate::board::square::Square;
use crate::explain::{Core, Explanation, Finding, SquareSet, Squares};
use crate::names::plural;

/// The most rows of a board that is drawn in text, and the most items that a sentence names.
const MOST_DRAWN: u32 = 64;
const MOST_NAMED: usize = 24;

/// What a square shows.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Given,
    /// A given queen that the core does without.
    Spared,
    Blocked,
    Forced,
    Impossible,
    Undecided,
    /// An open square on a line of the core.
    InCore,
    /// Any other open square.
    Open,
    Attacked,
}

impl Mark {
    /// Its letter, its symbol, its colour on a terminal, and its meaning.
    fn look(self) -> (char, char, u8, &'static str) {
        match self {
            Mark::Given => ('G', '♕', 20, "given"),
            Mark::Spared => ('g', '♙', 244, "given, but not to blame"),
            Mark::Blocked => ('#', '▒', 240, "blocked"),
            Mark::Forced => ('Q', '♛', 22, "forced"),
            Mark::Impossible => ('x', '×', 160, "impossible"),
            Mark::Undecided => ('?', '?', 90, "undecided"),
            Mark::InCore => ('*', '●', 160, "open, on one of those lines"),
            Mark::Open => ('o', '○', 16, "open"),
            Mark::Attacked => ('.', '·', 137, "attacked"),
        }
    }
}

/// The marks of one row after another.
fn marks(explanation: &Explanation) -> impl Iterator<Item = Vec<Mark>> {
    let board = &explanation.board;
    let n = board.n() as usize;
    let queens = match &explanation.finding {
        Finding::NoSolution(core) => core.queens.clone(),
        _ => board.queens().collect(),
    };
    let lines_of = move |Square { row, column }| {
        let (row, column) = (row as usize, column as usize);
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    };
    let mut is_taken = vec![false; 6 * n];
    queens.iter().flat_map(|&queen| lines_of(queen)).for_each(|line| is_taken[line] = true);
    let mark = move |square: Square| {
        let is_on = |lines: &[u32], line| lines.binary_search(&line).is_ok();
        let is_open = !board.is_blocked(square.row, square.column) && lines_of(square).iter().all(|&at| !is_taken[at]);
        match &explanation.finding {
            _ if queens.binary_search(&square).is_ok() => Mark::Given,
            Finding::NoSolution(core)
                if is_open && (is_on(&core.rows, square.row) || is_on(&core.columns, square.column)) =>
            {
                Mark::InCore
            }
            _ if board.is_given(square.row, square.column) => Mark::Spared,
            _ if board.is_blocked(square.row, square.column) => Mark::Blocked,
            _ if !is_open => Mark::Attacked,
            Finding::Solved(squares) if squares.forced.contains(&square) => Mark::Forced,
            Finding::Solved(squares) if squares.impossible.contains(&square) => Mark::Impossible,
            Finding::Solved(squares) if squares.undecided.contains(&square) => Mark::Undecided,
            _ => Mark::Open,
        }
    };
    (0..board.n()).map(move |row| (0..board.n()).map(|column| mark(Square::new(row, column))).collect())
}

/// As in "a, b and c", for `len` names. A long list is cut short.
fn in_words(names: impl Iterator<Item = String>, len: usize) -> String {
    let mut names: Vec<String> = names.take(MOST_NAMED).collect();
    let last = if len > MOST_NAMED { Some(format!("{} more", len - MOST_NAMED)) } else { names.pop() };
    let last = last.unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// As in "rows 3, 4 and 7".
fn named(noun: &str, preposition: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let names: Vec<String> = names.collect();
    let len = names.len();
    let ending = if len > 1 { "s" } else { "" };
    (len > 0).then(|| format!("{noun}{ending}{preposition} {}", in_words(names.into_iter(), len)))
}

fn cause(core: &Core, board: &Board, labels: Labels) -> String {
    let queens = named("the queen", " on", labels.squares(core.queens.iter().copied()));
    let mut rows: Vec<String> = core.rows.iter().map(|&row| labels.row(row)).collect();
    if matches!(labels, Labels::Chess(_)) {
        rows.reverse();
    }
    let columns = named("column", "", core.columns.iter().map(|&column| labels.column(column)));
    let lines = named("row", "", rows.into_iter()).into_iter().chain(columns).collect::<Vec<_>>().join(", and ");
    let with = queens.as_ref().map_or_else(String::new, |queens| format!("with {queens}, "));
    match (core.rows.len(), core.columns.len(), queens.unwrap_or_default()) {
        (0, 0, queen) if core.queens.len() == 1 => format!("{queen} stands on a blocked square"),
        (0, 0, queens) => format!("{queens} attack each other"),
        (1, 0, _) | (0, 1, _) => format!("{with}{lines} has no open square"),
        _ if core.is_most_of_board(board.n()) => {
            format!("{with}the board fails as a whole, and no small part of it was found to be the cause")
        }
        (1, 1, _) => format!("{with}{} cannot both get a queen", lines.replace(", and", " and")),
        (2, 0, _) | (0, 2, _) => format!("{with}{lines} cannot both get a queen"),
        _ => format!("{with}{lines} cannot all get a queen"),
    }
}

fn sentences(explanation: &Explanation, labels: Labels) -> Vec<String> {
    let stop = explanation.stopped.map_or_else(String::new, |why| why.to_string());
    match &explanation.finding {
        Finding::Solved(Squares { forced, impossible, undecided }) => {
            let board = &explanation.board;
            let is_unique = forced.len() + board.queens().len() == board.n() as usize;
            let list = |what: &str, squares: &SquareSet| match squares.len() {
                0 if undecided.is_empty() => format!("{what}: none."),
                0 => format!("{what}: none found."),
                len => {
                    let names = in_words(labels.squares(squares.iter()), len);
                    format!("{what}, {}: {names}.", plural(len as u64, "square"))
                }
            };
            let mut sentences = vec![
                format!(
                    "The board has {} solution.",
                    if is_unique {
                        "exactly one"
                    } else if undecided.is_empty() {
                        "more than one"
                    } else {
                        "a"
                    }
                ),
                list("Forced (in every solution)", forced),
                list("Impossible (open, but in no solution)", impossible),
            ];
            sentences.extend((!undecided.is_empty()).then(|| list(&format!("Undecided ({stop})"), undecided)));
            sentences
        }
        Finding::NoSolution(core) => {
            let cause = format!("No solution: {}.", cause(core, &explanation.board, labels));
            let caveat = format!("That is proven, but it may not be minimal ({stop}).");
            [cause].into_iter().chain((!core.minimal && explanation.stopped.is_some()).then_some(caveat)).collect()
        }
        Finding::GaveUp(why) => vec![format!("It is not known whether the board has a solution ({why}).")],
    }
}

pub(super) fn text(out: &mut impl Write, explanation: &Explanation, labels: Labels, style: Style) -> io::Result<()> {
    writeln!(out, "{}", sentences(explanation, labels).join("\n"))?;
    let n = explanation.board.n();
    let (rows, columns) = match &explanation.finding {
        _ if n > MOST_DRAWN => return Ok(()),
        Finding::GaveUp(_) => return Ok(()),
        Finding::NoSolution(core) => (&core.rows[..], &core.columns[..]),
        Finding::Solved(_) => (&[][..], &[][..]),
    };
    let character = |mark: Mark| if style == Style::Letters { mark.look().0 } else { mark.look().1 };
    let margin = labels.row(0).len().max(labels.row(n - 1).len());
    // A column's number is written downwards, so that a square takes only two characters.
    let names: Vec<String> = (0..n).map(|column| format!("{:>margin$}", labels.column(column))).collect();
    let digits = (0..margin).map(|at| names.iter().map(|name| format!(" {}", &name[at..=at])).collect::<String>());
    writeln!(out)?;
    for line in digits.filter(|line| !line.trim().is_empty()) {
        writeln!(out, "{:margin$}{line}", "")?;
    }
    let mut seen = Vec::new();
    for (row, marks) in (0..).zip(marks(explanation)) {
        write!(out, "{:>margin$}", labels.row(row))?;
        for (column, mark) in (0u32..).zip(marks) {
            seen.extend(Some(mark).filter(|mark| !seen.contains(mark)));
            if style == Style::Colours {
                let lead = if column == 0 { " " } else { "" };
                let background = SQUARE_COLOURS[(row ^ column) as usize % 2];
                write!(out, "{lead}\x1b[48;5;{background};38;5;{}m{} \x1b[0m", mark.look().2, character(mark))?;
            } else {
                write!(out, " {}", character(mark))?;
            }
        }
        writeln!(out, "{}", if rows.contains(&row) { " <" } else { "" })?;
    }
    if !columns.is_empty() {
        let arrows: String = (0..n).map(|column| if columns.contains(&column) { " ^" } else { "  " }).collect();
        writeln!(out, "{:margin$}{}", "", arrows.trim_end())?;
    }
    seen.sort_by_key(|&mark| mark as u8);
    let legend: Vec<String> = seen.iter().map(|&mark| format!("{} {}", character(mark), mark.look().3)).collect();
    writeln!(out, "\n{}", legend.join("   "))
}

pub(super) fn svg(out: &mut impl Write, explanation: &Explanation, labels: Labels) -> io::Result<()> {
    let board = &explanation.board;
    let n = board.n();
    let canvas = Canvas::new(n, labels);
    let mut sentences = sentences(explanation, labels);
    sentences.push(match explanation.finding {
        Finding::Solved(_) => "Green is forced, a red cross impossible, violet undecided, and grey attacked.".into(),
        _ => "Red marks those lines and their open squares. Grey is attacked, and a pale queen is not to blame.".into(),
    });
    let caption = canvas.wrap(&sentences);
    canvas.begin(out, &sentences[0], caption.len())?;
    canvas.begin_board(out)?;
    canvas.chequer(out)?;
    let mut given = Vec::new();
    for (row, marks) in (0..).zip(marks(explanation)) {
        let with = |wanted: Mark| -> Vec<Square> {
            (0..).zip(&marks).filter(|&(_, &mark)| mark == wanted).map(|(column, _)| Square::new(row, column)).collect()
        };
        let fills = [
            (Mark::Attacked, SHADE),
            (Mark::Forced, r##"fill="#1a7f37""##),
            (Mark::Undecided, r##"fill="#a371f7""##),
            (Mark::Impossible, r##"fill="#ffd7d5""##),
            (Mark::InCore, r##"fill="#ff8182""##),
        ];
        for (path, fill) in fills.map(|(mark, fill)| (outline(&with(mark)), fill)) {
            if !path.is_empty() {
                writeln!(out, r#"<path d="{path}" {fill}/>"#)?;
            }
        }
        let shapes = [
            (Mark::Forced, "crown", r##" fill="#fff""##.into()),
            (Mark::Impossible, "cross", format!(r#" stroke="{RED}""#)),
        ];
        for (mark, name, attributes) in shapes {
            with(mark).into_iter().try_for_each(|square| writeln!(out, "{}", shape(name, square, &attributes)))?;
        }
        given.extend(with(Mark::Given));
    }
    for queen in board.queens().filter(|queen| given.binary_search(queen).is_err()) {
        writeln!(out, "{}", shape("crown", queen, r##" fill="#fff" opacity=".55""##))?;
    }
    canvas::constraints(out, board, given.into_iter())?;
    if let Finding::NoSolution(core) = &explanation.finding {
        let rows = core.rows.iter().map(|row| format!("M0 {row}h{n}v1H0z"));
        let frames: String = rows.chain(core.columns.iter().map(|column| format!("M{column} 0h1v{n}h-1z"))).collect();
        let width = (2.0 / canvas.side).min(0.3);
        writeln!(out, r#"<path d="{frames}" fill="none" stroke="{RED}" stroke-width="{width:.3}"/>"#)?;
    }
    writeln!(out, "</g>")?;
    canvas.end(out, 0, &caption)
}
