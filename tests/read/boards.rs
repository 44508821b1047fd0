//! Boards with given queens and blocked squares.

use n_queens::format::Reader;
use n_queens::{Base, Board, Diagonal, Error};

use crate::{assert_refused, sample};

fn board(n: u32, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Board {
    let board = queens.iter().fold(Board::new(n).unwrap(), |board, at| board.with_queen(at.0, at.1).unwrap());
    blocked.iter().fold(board, |board, at| board.with_blocked(at.0, at.1).unwrap())
}

fn read(reader: Reader, text: impl AsRef<[u8]>) -> Result<Board, Error> {
    reader.board(text.as_ref())
}

#[test]
fn naucks_puzzle_reads_in_every_form() {
    let nauck = board(8, &[(4, 1), (3, 3)], &[]);
    for name in ["nauck.txt", "nauck.param"] {
        assert_eq!(read(Reader::new(), sample(name)).unwrap(), nauck, "{name}");
    }
    let forms = [
        "8\nb4 d5",
        "n = 8\nqueens: b4, d5",
        "8 x 8\n4 1\n3 3",
        "-1 -1 -1 3 1 -1 -1 -1",
        "_ _ _ 3 1 _ _ _",
        ",,,3,1,,,",
        "[null, null, null, 3, 1, null, null, null]",
        r#"{"queens": [[4, 1], [3, 3]], "n": 8}"#,
        r#"{"n": 8, "base": 1, "queens": [[5, 2], [4, 4]], "blocked": []}"#,
        "language ESSENCE' 1.0\n$ Nauck\nletting n be 8\nletting init be\n[[4, 1], $ b4\n [3, 3],\n]",
    ];
    for form in forms {
        assert_eq!(read(Reader::new().base(Base::Zero), form).expect(form), nauck, "{form}");
    }
    assert_eq!(read(Reader::new().base(Base::One), "[0, 0, 0, 4, 2, 0, 0, 0]").unwrap(), nauck);
}

#[test]
fn blocked_squares_read_in_every_form() {
    let holes = board(8, &[], &[(0, 3), (5, 4), (3, 7)]);
    assert_eq!(read(Reader::new(), sample("holes.txt")).unwrap(), holes);
    for form in ["letting n = 8\nletting blocks = [[1,4],\n[6,5],\n[4,8],\n]", "8\nBlocked:\n0,3\n5,4\n3,7"] {
        assert_eq!(read(Reader::new(), form).expect(form), holes, "{form}");
    }
}

#[test]
fn empty_cells_round_a_list_are_rows_without_a_queen() {
    assert_eq!(read(Reader::new(), ",2,0,3,").unwrap(), board(5, &[(1, 2), (2, 0), (3, 3)], &[]));
}

#[test]
fn a_star_needs_an_option() {
    assert_refused(read(Reader::new(), sample("stars-blocked.txt")), 3, "`*` could be a queen");
    let stars = board(8, &[], &[(2, 2), (5, 5), (5, 6), (6, 3)]);
    assert_eq!(read(Reader::new().blocked_mark('*'), sample("stars-blocked.txt")).unwrap(), stars);
    let reader = Reader::new().open_mark('*').blocked_mark('.');
    assert_eq!(read(reader, sample("stars-open.txt")).unwrap(), board(4, &[], &[(0, 2)]));
    assert!(matches!(read(Reader::new().open_mark('*').queen_mark('*'), "*"), Err(Error::Argument(_))));
}

#[test]
fn rows_that_look_like_spacers_or_comments_count_inside_a_grid() {
    let expected = board(4, &[(1, 0)], &[]);
    for form in [",,,\nQ,,,\n,,,\n,,,", "\t\t\t\nQ\t\t\t\n\t\t\t\n\t\t\t", "----\nQ---\n----\n----"] {
        assert_eq!(read(Reader::new(), form).expect(form), expected, "{form}");
    }
    assert_eq!(read(Reader::new(), "# note\n# #\n# Q").unwrap(), board(2, &[(1, 1)], &[(0, 0), (0, 1), (1, 0)]));
}

#[test]
fn first_diagonals_takes_the_start_of_the_list() {
    let text = "n =  4\nnumdiags =  3\ndiags =  [[0, 0], [4, 1], [2, 1]]";
    let diagonals = |reader| read(reader, text).unwrap().blocked_diagonals().collect::<Vec<_>>();
    assert_eq!(diagonals(Reader::new()), [Diagonal::Rising(2), Diagonal::Rising(4), Diagonal::Falling(0)]);
    assert_eq!(diagonals(Reader::new().first_diagonals(1)), [Diagonal::Falling(0)]);
    assert_refused(read(Reader::new().first_diagonals(4), text), 1, "3, not 4");
}

#[test]
fn a_huge_size_takes_no_memory() {
    let read = read(Reader::new(), "n = 4e9\ninit = [[0, 3999999999]]").unwrap();
    assert_eq!(read, board(4_000_000_000, &[(0, 3_999_999_999)], &[]));
}

#[test]
fn what_could_mean_two_boards_or_none_is_refused() {
    let plain = |text| read(Reader::new(), text);
    assert_refused(plain("n = 8\n4,1\n3,3"), 2, "from 0 or from 1");
    assert_refused(plain("0 0 3 0"), 1, "from 0 or from 1");
    assert_refused(plain("b4 d5"), 1, "give N");
    assert_refused(plain("n = 8\nb4\ni9"), 3, "i9 is off");
    assert_refused(plain("n = 4\nblocks = [[1, 1],\n[0, 2]]"), 2, "off the");
    assert_refused(plain("n = 4\nwalls = [[0, 1]]"), 2, "queens or blocked");
    assert_refused(plain("n = 4\nwalls: a1"), 2, "blocked");
    assert_refused(plain("1 3 0 2\n2 0 3 1"), 2, "second board");
    assert_refused(plain("n = 8\nthere are queens on b4 and d5"), 2, "looks like data");
    assert_refused(plain("a title"), 1, "no board");
    assert_refused(read(Reader::new().size(9), sample("nauck.txt")), 1, "N is given as 9");
}
