//! Draws the steps of a search as an SVG that plays by itself, through SMIL, and so also as an image on a web page.
//!
//! Each thing on the board lasts for a run of scenes. Things with the same run are drawn once, as one group that a
//! `<set>` shows for that time. So the size of the file follows what changes, not what stays.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::Range;

use super::canvas::{self, Canvas, RED, SHADE, outline, shape};
use super::labels::Labels;
use crate::board::Board;
use crate::board::square::Square;
use crate::names::plural;
use crate::search::effort::Effort;
use crate::search::recorder::{Action, Frame};
use crate::solve::{Animation, Outcome, Strategy};

/// In milliseconds. All animations have the same pace, so that two of them can be compared side by side.
const STEP: usize = 350;
const FIRST_SCENE: usize = 1500;
const LAST_SCENE: usize = 5000;

/// Something on the board. They are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Closed(Square),
    /// A square that the step has changed.
    Latest(Square),
    Queen(Square),
    /// A queen who is taken back at once, or stands on a blocked square.
    Wrong(Square),
    /// The place of a queen who has just been taken back.
    Gone(Square),
    /// A line between two queens who attack each other, and have no other between them.
    Attack(Square, Square),
}

struct Scene {
    things: BTreeSet<Thing>,
    caption: Vec<String>,
}

pub(super) fn svg(out: &mut impl Write, animation: &Animation, labels: Labels) -> io::Result<()> {
    let board = &animation.board;
    let canvas = Canvas::new(board.n(), labels);
    let heading = canvas.wrap(&heading(animation));
    let first = Scene { things: queens(board, board.queens()).0, caption: vec!["The start".into()] };
    let last = ending(animation, &canvas);
    let lines = heading.len() + last.caption.len().max(2);
    let steps = (1..).zip(&animation.frames).map(|(step, frame)| scene(animation, step, frame, labels));

    let mut since = BTreeMap::<Thing, usize>::new();
    let mut runs = BTreeMap::<(usize, usize), Vec<Thing>>::new();
    let mut captions = Vec::new();
    let after_all = Scene { things: BTreeSet::new(), caption: Vec::new() };
    for (at, Scene { things, caption }) in [first].into_iter().chain(steps).chain([last, after_all]).enumerate() {
        for (thing, start) in since.extract_if(.., |thing, _| !things.contains(thing)) {
            runs.entry((start, at)).or_default().push(thing);
        }
        things.into_iter().for_each(|thing| _ = since.entry(thing).or_insert(at));
        captions.push(caption);
    }

    // Pictures in one page share their ids, so each clock is named after its captions.
    let name = crc32fast::hash(captions.concat().concat().as_bytes());
    let clock = Clock { id: format!("t{name:x}"), scenes: animation.frames.len() + 2 };
    canvas.begin(out, &heading[0], lines)?;
    writeln!(out, "{}", clock.element())?;
    canvas.begin_board(out)?;
    canvas.chequer(out)?;
    let in_layer = |out: &mut dyn Write, is_shade: bool| {
        for (&(start, end), things) in &runs {
            let shapes = draw(things.iter().filter(|thing| matches!(thing, Thing::Closed(_)) == is_shade));
            if !shapes.is_empty() {
                writeln!(out, "{}", clock.during(start..end, &shapes))?;
            }
        }
        io::Result::Ok(())
    };
    writeln!(out, "<g {SHADE}>")?;
    in_layer(out, true)?;
    writeln!(out, "</g>")?;
    canvas::constraints(out, board, board.queens())?;
    writeln!(out, r#"<g stroke-width="{:.3}" stroke-linecap="round">"#, (1.5 / canvas.side).max(0.06))?;
    in_layer(out, false)?;
    writeln!(out, "</g></g>")?;
    for (at, caption) in captions.iter().enumerate().take(clock.scenes) {
        let texts: String = (heading.len()..).zip(caption).map(|(line, text)| canvas.text(line, text)).collect();
        writeln!(out, "{}", clock.during(at..at + 1, &texts))?;
    }
    writeln!(out, r#"<g font-weight="bold">{}</g>"#, canvas.text(0, &heading[0]))?;
    canvas.end(out, 1, &heading[1..])
}

/// An element that starts again whenever it ends. All others take their times from it.
struct Clock {
    id: String,
    scenes: usize,
}

impl Clock {
    /// The milliseconds before a scene.
    fn start(&self, scene: usize) -> usize {
        match scene {
            0 => 0,
            _ if scene == self.scenes => self.start(scene - 1) + LAST_SCENE,
            _ => FIRST_SCENE + STEP * (scene - 1),
        }
    }

    fn element(&self) -> String {
        let Clock { id, scenes } = self;
        format!(
            r#"<g><set id="{id}" attributeName="opacity" to="1" begin="0s;{id}.end" dur="{}ms"/></g>"#,
            self.start(*scenes)
        )
    }

    /// A group that is seen only in these scenes. The last scene is what the picture shows when nothing is played.
    fn during(&self, scenes: Range<usize>, content: &str) -> String {
        let set = |to: &str, scenes: Range<usize>| {
            let begin = self.start(scenes.start);
            let time = format!(r#"begin="{}.begin+{begin}ms" dur="{}ms""#, self.id, self.start(scenes.end) - begin);
            format!(r#"<set attributeName="display" to="{to}" {time}/>"#)
        };
        match scenes {
            Range { start: 0, end } if end == self.scenes => content.into(),
            Range { start, end } if end == self.scenes => format!("<g>{content}{}</g>", set("none", 0..start)),
            _ => format!(r#"<g display="none">{content}{}</g>"#, set("inline", scenes)),
        }
    }
}

fn draw<'a>(things: impl Iterator<Item = &'a Thing>) -> String {
    let mut closed = Vec::new();
    let mut shapes = String::new();
    for &thing in things {
        shapes += &match thing {
            Thing::Closed(square) => {
                closed.push(square);
                continue;
            }
            Thing::Latest(square) => format!(r##"<path d="{}" fill="#ffe94d" opacity=".8"/>"##, outline(&[square])),
            Thing::Queen(square) => shape("found", square, ""),
            Thing::Wrong(square) => shape("crown", square, &format!(r#" fill="{RED}""#)),
            Thing::Gone(square) => shape("crown", square, r#" opacity=".3""#),
            Thing::Attack(from, to) => {
                let path = format!("M{}.5 {}.5L{}.5 {}.5", from.column, from.row, to.column, to.row);
                format!(r#"<path d="{path}" stroke="{RED}"/>"#)
            }
        };
    }
    if closed.is_empty() { shapes } else { format!(r#"<path d="{}"/>{shapes}"#, outline(&closed)) }
}

/// The queens that are not given, and the attacks among all of them. Also the number of attacking pairs.
fn queens(board: &Board, queens: impl Iterator<Item = Square>) -> (BTreeSet<Thing>, u64) {
    let mut queens: Vec<Square> = queens.collect();
    let placed = queens.iter().filter(|queen| !board.is_given(queen.row, queen.column));
    let mut things: BTreeSet<Thing> = placed
        .map(|&queen| if board.is_blocked(queen.row, queen.column) { Thing::Wrong(queen) } else { Thing::Queen(queen) })
        .collect();
    let mut pairs = 0;
    for [per_row, per_column] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
        let line = |queen: &Square| per_row * i64::from(queen.row) + per_column * i64::from(queen.column);
        queens.sort_unstable_by_key(|queen| (line(queen), *queen));
        for on_one_line in queens.chunk_by(|a, b| line(a) == line(b)) {
            things.extend(on_one_line.windows(2).map(|pair| Thing::Attack(pair[0], pair[1])));
            pairs += (on_one_line.len() * (on_one_line.len() - 1) / 2) as u64;
        }
    }
    (things, pairs)
}

fn scene(animation: &Animation, step: usize, frame: &Frame, labels: Labels) -> Scene {
    let board = &animation.board;
    let (mut things, pairs) = queens(board, frame.queens.iter().copied());
    let squares = (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| Square::new(row, column)));
    things.extend(squares.filter(|&square| frame.is_closed(square)).map(Thing::Closed));
    let fate = |is_kept| if is_kept { "kept" } else { "dropped" };
    let deed = match frame.action {
        Action::Place(square) => {
            things.insert(Thing::Latest(square));
            format!("place {}", labels.square(square))
        }
        Action::Fail(square) => {
            things.remove(&Thing::Queen(square));
            things.extend([Thing::Latest(square), Thing::Wrong(square)]);
            format!("{} is a dead end", labels.square(square))
        }
        Action::TakeBack(square) => {
            things.insert(Thing::Gone(square));
            format!("take {} back", labels.square(square))
        }
        Action::Swap { rows, is_kept } => {
            things.extend(frame.queens.iter().filter(|queen| rows.contains(&queen.row)).copied().map(Thing::Latest));
            format!("swap rows {} and {}, {}", labels.row(rows[0]), labels.row(rows[1]), fate(is_kept))
        }
        Action::Breed { is_kept } => format!("a new placement, {}", fate(is_kept)),
        Action::Lift => "lift queens to make room".into(),
        Action::Restart => "restart".into(),
        Action::Unseen(_) => "work that has no picture".into(),
    };
    let racer = if animation.strategy.name() == frame.racer { String::new() } else { format!(", by {}", frame.racer) };
    let has_pairs = pairs > 0 || matches!(frame.action, Action::Swap { .. } | Action::Breed { .. });
    let pairs = if has_pairs { format!("; {}", plural(pairs, "attacking pair")) } else { String::new() };
    Scene { things, caption: vec![format!("Step {step}{racer}: {deed}{pairs}"), work(frame.effort)] }
}

fn work(Effort { nodes, backtracks, restarts }: Effort) -> String {
    format!("{}, {}, {}", plural(nodes, "node"), plural(backtracks, "backtrack"), plural(restarts, "restart"))
}

/// The sentences that stay throughout.
fn heading(animation: &Animation) -> Vec<String> {
    let Animation { strategy, board, report, .. } = animation;
    let is_random = !matches!(strategy, Strategy::Naive | Strategy::Dfs | Strategy::Domain);
    let seed = if is_random { format!(", seed {}", report.seed) } else { String::new() };
    let shortcut = report.stats.shortcut.map(|why| format!("There is nothing to search: {why}."));
    [format!("{strategy}, N = {}{seed}", board.n())].into_iter().chain(shortcut).collect()
}

/// The last scene: how the whole search ended.
fn ending(animation: &Animation, canvas: &Canvas) -> Scene {
    let Animation { board, report, frames, is_whole, .. } = animation;
    let (verdict, things) = match &report.outcome {
        Outcome::Solved(solution) => ("Solved".into(), queens(board, (0..).zip(solution.iter()).map(Square::from)).0),
        Outcome::NoSolution => ("No solution".into(), queens(board, board.queens()).0),
        Outcome::GaveUp(why) => (format!("Gave up ({why})"), BTreeSet::new()),
    };
    let steps = plural(frames.len() as u64, "step");
    let verdict = if *is_whole {
        format!("{verdict}, after {steps}")
    } else {
        format!("{verdict}, after more than the {steps} shown")
    };
    Scene { things, caption: canvas.wrap(&[verdict, work(report.stats.total)]) }
}
