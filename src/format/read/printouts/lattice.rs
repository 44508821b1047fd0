//! Reads a decorated solution from the places of its queens in the text.
//!
//! If N marks stand on N evenly spaced lines, in N evenly spaced columns that fill the frame, they are the queens of a
//! board of N rows. Borders, shading and tall cells then do not matter, and neither does the mark.

use std::io::Read;

use crate::board::square::Square;
use crate::error::Result;
use crate::format::read::item::{Entry, Grid, Item};
use crate::format::read::options::{Mark, Options};
use crate::format::read::source::Source;
use crate::format::read::token::plain;
use crate::runtime::memory::push;

const BORDERS: &str = "|[]=+";
/// No drawing has these.
const OF_LISTS: &[u8] = b",;\t({";

/// Reads a solution if its drawing starts on the next line, and tells whether it did. It does not try before the line
/// `next_try`, which it moves past a drawing that has none.
pub fn read<R: Read>(
    options: &Options,
    source: &mut Source<R>,
    next_try: &mut u64,
    out: &mut Vec<Entry>,
) -> Result<bool> {
    let at = source.line;
    if options.is_board || at < *next_try {
        return Ok(false);
    }
    let lines = source.window()?.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n"));
    let lines = lines.take_while(|line| !line.iter().any(|byte| OF_LISTS.contains(byte)));
    let drawn = lines.map(|line| (line.len(), plain(options, &String::from_utf8_lossy(line))));
    let (lengths, drawing): (Vec<usize>, Vec<Vec<char>>) =
        drawn.take_while(|(_, line)| is_drawn(line)).map(|(length, line)| (length, line.chars().collect())).unzip();
    *next_try = at + drawing.len() as u64;

    let is_queen = |&c: &char| options.mark(c) == Some(Mark::Queen) && !c.is_ascii_digit();
    let mut others: Vec<char> = drawing.iter().flatten().copied().filter(|&c| options.mark(c).is_none()).collect();
    others.sort_unstable();
    others.dedup();
    others.retain(|&c| !c.is_ascii_digit() && c != ' ' && !BORDERS.contains(c));
    let found = match drawing.iter().flatten().any(is_queen) {
        true => solution(&drawing, options, is_queen),
        false => others.iter().find_map(|mark| solution(&drawing, options, |c| c == mark)),
    };
    let Some((grid, lines)) = found else { return Ok(false) };
    source.skip(lengths[..lines].iter().sum());
    *next_try = 0;
    push(out, Entry::new(at, Item::Grid(grid))).map(|()| true)
}

/// Whether a line can be a part of a drawing. It has no word, but a row may have labels.
fn is_drawn(line: &str) -> bool {
    let mut letters: Vec<char> = line.chars().filter(|c| c.is_alphabetic()).take(1000).collect();
    letters.sort_unstable();
    letters.dedup();
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    let has_marks = line.contains(|c: char| !c.is_ascii_digit() && c != ' ');
    has_marks && letters.len() <= 2 && numbers <= 2
}

/// The first solution in a drawing, and the lines that it takes.
fn solution(drawing: &[Vec<char>], options: &Options, is_queen: impl Fn(&char) -> bool) -> Option<(Grid, usize)> {
    let marks = drawing.iter().enumerate().flat_map(|(y, line)| line.iter().enumerate().map(move |(x, c)| (y, x, c)));
    let places: Vec<(usize, usize)> = marks.filter(|mark| is_queen(mark.2)).map(|(y, x, _)| (y, x)).collect();
    let (top, height) = (places.first()?.0, places.get(1)?.0 - places[0].0);
    // Without decoration, each mark is a square.
    if height == 1 && drawing.iter().flatten().all(|&c| c == ' ' || options.mark(c).is_some()) {
        return None;
    }
    let evenly_spaced = (0..).zip(&places).take_while(|&(row, place)| height > 0 && place.0 == top + row * height);
    // A few rows of a large board may look like a small one with wide cells, so the largest lattice goes first.
    (4..=evenly_spaced.count()).rev().find_map(|n| {
        let mut columns: Vec<usize> = places[..n].iter().map(|place| place.1).collect();
        columns.sort_unstable();
        let (left, right, width) = (columns[0], columns[n - 1], columns[1] - columns[0]);
        // Beside the lattice there is room for a border and a label, but not for another square.
        let is_inside = |(x, c): (usize, &char)| {
            let distance = left.saturating_sub(x).max(x.saturating_sub(right));
            2 * distance <= width || distance <= width && BORDERS.contains(*c) || *c == ' ' || c.is_ascii_digit()
        };
        let is_even = width > 0 && columns.windows(2).all(|pair| pair[1] - pair[0] == width);
        if !is_even || !places[..n].iter().all(|&(y, _)| drawing[y].iter().enumerate().all(is_inside)) {
            return None;
        }
        let mut grid = Grid { n: n as u32, ..Grid::default() };
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            match drawing[top + row * height].get(left + column * width) {
                Some(c) if is_queen(c) => grid.queens.push(Square::new(row as u32, column as u32)),
                Some(&c) if options.mark(c) == Some(Mark::Blocked) => {
                    grid.blocked.push(Square::new(row as u32, column as u32))
                }
                _ => {}
            }
        }
        // A line with a number, but without a queen, is data of its own.
        let is_plain = |y: &usize| !drawing[*y].iter().any(|c| c.is_ascii_digit() || is_queen(c));
        let last = places[n - 1].0;
        let end =
            if places.len() > n { last + 1 } else { last + 1 + (last + 1..drawing.len()).take_while(is_plain).count() };
        (grid.queens.len() == n && places.get(n).is_none_or(|next| next.0 > last) && (0..top).all(|y| is_plain(&y)))
            .then_some((grid, end))
    })
}
