use n_queens::{Diagonal, Square};

use crate::empty;

#[test]
fn setters_build_the_board_that_the_builders_do() {
    let mut board = empty(8);
    board.add_queen(4, 1).unwrap();
    board.add_queens([(0, 0), (1, 5), (4, 1)]).unwrap();
    board.block_squares([Square::new(2, 2), Square::new(3, 3)]).unwrap();
    board.block_squares([(7, 1)]).unwrap();
    board.block(6, 0).unwrap();
    board.block_diagonal(Diagonal::Rising(3)).unwrap();
    assert!(board.remove_queen(0, 0) && board.unblock(3, 3) && !board.remove_queen(0, 0) && !board.unblock(0, 3));

    let built = empty(8).with_queen(1, 5).and_then(|board| board.with_queen(4, 1)).unwrap();
    let built = [(2, 2), (6, 0), (7, 1)].into_iter().fold(built, |board, at| board.with_blocked(at.0, at.1).unwrap());
    assert_eq!(board, built.with_blocked_diagonal(Diagonal::Rising(3)).unwrap());
}

#[test]
fn a_refused_change_leaves_the_board_as_it_was() {
    let mut board = empty(8);
    assert!(board.add_queens([(0, 0), (0, 8)]).is_err() && board.block_squares([(1, 1), (8, 1)]).is_err());
    assert!(board.add_queen(8, 8).is_err() && board.block_diagonal(Diagonal::Falling(15)).is_err());
    assert_eq!(board, empty(8));
}
