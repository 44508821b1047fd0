//! Cancels a hopeless search from another thread.

use std::thread;
use std::time::Duration;

use n_queens::{Board, CancelToken, Outcome, Solver, Strategy};

fn main() -> n_queens::Result<()> {
    let token = CancelToken::new();
    let solver = Solver::new().strategy(Strategy::Dfs).cancel(token.clone());
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        token.cancel();
    });
    match solver.solve(&Board::new(200)?)?.outcome {
        Outcome::GaveUp(why) => println!("gave up: {why}"),
        finished => println!("{finished:?}"),
    }
    Ok(())
}
