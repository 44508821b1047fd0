//! Solves a board of a million rows, or of the size given: `cargo run --release --example solve -- 1000`.

use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(1_000_000), |n| n.parse())?;
    let start = Instant::now();
    match n_queens::solve(n)? {
        Some(solution) => println!("the first queen is in column {} ({:?})", solution.columns()[0], start.elapsed()),
        None => println!("{n} queens have no solution"),
    }
    Ok(())
}
