//! The look for cliffs: the processor time of each command on boards that differ little, and on 1, 2 and 64 threads.
//!
//! It prints all the times, and then each place where one is over three times its neighbour's.

use crate::measure::{capped, nqueens};
use crate::{Options, drawn};

/// The first two are a count and its estimate, which should take at most three times as long.
const COMMANDS: [&str; 8] = [
    "count",
    "count --approximate --precision 5% --seed 1",
    "count --limit 1e6",
    "list --limit 1e4",
    "list --limit 1e4 --order any",
    "sample --count 1000 --seed 1",
    "heatmap --seed 1",
    "explain",
];
const MOST_SECONDS: u32 = 6;
/// The system counts in hundredths of a second, so shorter times are taken to be this long.
const LEAST_SECONDS: f64 = 0.03;
const JUMP: f64 = 3.0;

/// The families of [`crate::families::board`], each with its numbers.
const FAMILIES: [(&str, &str); 16] = [
    ("keep", "25"),
    ("keep", "60"),
    ("corner", "30"),
    ("corners", "20"),
    ("centre", "30"),
    ("scatter", "50"),
    ("band", "10"),
    ("strip", "45"),
    ("dark", "0"),
    ("hall", "10 0"),
    ("halld", "10 0"),
    ("knot", "5"),
    ("diagonals", "10"),
    ("planted", "6"),
    ("planted", "10"),
    ("sparse", "60"),
];

#[derive(Default)]
struct Sweep {
    cliffs: Vec<String>,
}

/// For each command, its seconds, unless the board is past its limits.
type Times = [Option<f64>; COMMANDS.len()];

impl Sweep {
    /// Times the commands that are `wanted`, and prints them as a row.
    fn times(name: &str, board: &str, threads: u32, wanted: impl Fn(usize) -> bool) -> Times {
        let mut cells = Vec::new();
        let times = std::array::from_fn(|at| {
            let line = nqueens(format!("{} {board} --threads {threads}", COMMANDS[at]));
            let (seconds, status) = if wanted(at) { capped(&line, MOST_SECONDS) } else { (0.0, Some(2)) };
            cells.push(match status {
                Some(0 | 1) => format!("{seconds:.2}"),
                Some(2) => String::new(),
                Some(3) => format!("gave up in {seconds:.2}"),
                Some(other) => panic!("{line} ended with status {other}"),
                None => format!("over {MOST_SECONDS}"),
            });
            (status != Some(2)).then_some(seconds.max(LEAST_SECONDS))
        });
        println!("| {name} | {threads} | {} |", cells.join(" | "));
        times
    }

    /// Notes each command for which one of the two times is too many times the other.
    fn compare(&mut self, place: &str, [first, second]: [Times; 2]) {
        for (command, times) in COMMANDS.iter().zip(first.into_iter().zip(second)) {
            if let (Some(first), Some(second)) = times
                && first.max(second) > JUMP * first.min(second)
            {
                self.cliffs.push(format!("`{command}`, {place}: {first:.2} s and {second:.2} s"));
            }
        }
    }

    /// Boards that follow each other are neighbours if their sizes do. Each size that `is_for_threads` runs on more.
    fn run(&mut self, boards: impl Iterator<Item = (u32, String, String)>, is_for_threads: fn(u32) -> bool) {
        println!("| board | threads | {} |", COMMANDS.join(" | "));
        let mut before = None;
        for (n, name, board) in boards {
            // No empty board past this size is counted within the time.
            let is_countable = n < 20 || board.starts_with("--input");
            let times = Self::times(&name, &board, 1, |at| at > 0 || is_countable);
            if let Some((_, earlier)) = before.replace((n, times)).filter(|&(size, _)| size + 1 == n) {
                self.compare(&format!("from N = {} to {name}", n - 1), [earlier, times]);
            }
            if let [Some(count), Some(estimate), ..] = times
                && estimate > JUMP * count + 0.02
            {
                self.cliffs.push(format!("an estimate of {name}: {estimate:.2} s, and its count {count:.2} s"));
            }
            for threads in [2, 64].into_iter().filter(|_| is_for_threads(n)) {
                let has_ended = |at: usize| times[at].is_some_and(|seconds| seconds < f64::from(MOST_SECONDS) - 0.5);
                let on_more = Self::times(&name, &board, threads, has_ended);
                self.compare(&format!("{name} on 1 and {threads} threads"), [times, on_more]);
            }
        }
        self.cliffs.iter().for_each(|cliff| println!("- {cliff}"));
    }
}

pub fn sizes(_: &Options) {
    let sizes = (1..=130).chain([200, 500, 1000, 4000]);
    Sweep::default().run(sizes.map(|n| (n, format!("N = {n}"), n.to_string())), |n| n % 10 == 0 || n == 16);
}

/// The pairs of sizes are those between which a method changes.
pub fn drawn(_: &Options) {
    let board = |(family, numbers): (&str, &str), n: u32| {
        let name = format!("{family} {n} {numbers} 1");
        (n, format!("`{name}`"), format!("--input {}", drawn::file(&name)))
    };
    let boards = FAMILIES.into_iter().flat_map(|family| [32, 33, 55, 56, 128].map(|n| (family, n)));
    Sweep::default().run(boards.map(|(family, n)| board(family, n)), |n| n == 56);
}
