//! Counts the solutions of 18 queens on another thread, and shows its progress.

use std::thread;
use std::time::Duration;

use n_queens::{Board, CountOutcome, Counter, Progress};

fn main() -> n_queens::Result<()> {
    let (board, progress) = (Board::new(18)?, Progress::new());
    let counter = Counter::new().progress(progress.clone());
    let counting = thread::spawn(move || counter.count(&board));
    while !counting.is_finished() {
        eprintln!("{:3.0}%", 100.0 * progress.fraction().unwrap_or(0.0));
        thread::sleep(Duration::from_millis(100));
    }
    match counting.join().expect("the count panicked")?.outcome {
        CountOutcome::Counted(count) => println!("{} solutions", count.total),
        other => println!("{other:?}"),
    }
    Ok(())
}
