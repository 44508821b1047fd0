//! Completes Nauck's puzzle of 1850, with queens on b4 and d5, and draws the board.

use n_queens::format::{Format, Writer};
use n_queens::{Board, Outcome, Solver};

fn main() -> n_queens::Result<()> {
    let board = Board::new(8)?.with_queen(4, 1)?.with_queen(3, 3)?;
    match Solver::new().solve(&board)?.outcome {
        Outcome::Solved(solution) => Writer::new(Format::Board).write(std::io::stdout(), &board, &solution)?,
        other => println!("{other:?}"),
    }
    Ok(())
}
