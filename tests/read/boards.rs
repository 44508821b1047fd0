//! Boards with given queens and blocked squares.

use n_queens::format::Reader;
use n_queens::{Base, Board, Diagonal, Error, Square};

use crate::{assert_all_read, assert_refused, read_board, sample};

fn board(n: u32, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Board {
    let [queens, blocked] = [queens, blocked].map(|squares| squares.iter().copied().map(Square::from).collect());
    Board::with_squares(n, queens, blocked).unwrap()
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
    let from_zero = [
        "8\nb4 d5",
        "8\n\nB4\n\nD5\n",
        "n = 8\nqueens: b4, d5",
        "Nauck's puzzle of 1850\nN: 8\nGiven queens:\n(4, 1)\n(3, 3)",
        "Exported on 2024-01-15 10:30\nid: 17\nsize 8\nqueen: b4\nqueen: d5 # the second",
        "8 x 8\n4 1\n3 3",
        "n,8\nrow,col\n4,1\n3,3",
        "n = 8\n| col | row |\n| --- | --- |\n| 1 | 4 |\n| 3 | 3 |",
        "n = 8\nx;y;note\n1;4;\"one; and first\"\n;;\n3;3;",
        "n = 8\nQueen at row 4, column 1\nQueen 2: x=3, y=3",
        "-1 -1 -1 3 1 -1 -1 -1",
        "-1,-1,-1,3,1,-1,-1,-1,",
        "_ _ _ 3 1 _ _ _",
        "-1.00E+00,-1.0,-1,3.00E+00,1,-1,-1,-1",
        "-1\n-1\n-1\n3\n1\n-1\n-1\n-1",
        ",,,3,1,,,",
        "\t\t\t3\t1\t\t\t",
        "[null, null, null, 3, 1, null, null, null]",
        "8/8/8/3Q4/1Q6/8/8/8 w - - 0 1",
        "size(8).\nqueen(4,1). queen(3,3).",
        r#"{"queens": [[4, 1], [3, 3]], "n": 8}"#,
        r#"{"N": "8", "Queens": ["b4", "d5"], "title": "Nauck", "id": [1, 2]}"#,
        r#"{"n": 8.0, "given": [{"row": 4, "col": 1}, {"col": 3, "row": 3}],}"#,
        r#"{"board": {"n": 8, "queens": "b4 d5"}}"#,
        "{'fen': '8/8/8/3Q4/1Q6/8/8/8'}",
        "language ESSENCE' 1.0\n$ Nauck\nletting n be 8\nletting init be\n[[4, 1], $ b4\n [3, 3],\n]",
        "LETTING N BE 8\nLETTING INIT = [[4, 1], [3, 3]]",
        "n = 8;\nqueens = [| 4, 1 | 3, 3 |];",
        r#"{"n": 8, "queens": ["b4", "d5"], "blocked": null}"#,
        "```\nn = 8; queens = [(4, 1), (3, 3)];\n```",
    ];
    assert_all_read(|text| read(Reader::new().base(Base::Zero), text), &from_zero, nauck.clone());
    let from_one = [
        "[0, 0, 0, 4, 2, 0, 0, 0]",
        "0 0 0 4 2 0 0 0",
        r#"{"n": 8, "base": 1, "queens": [[5, 2], [4, 4]], "blocked": []}"#,
        "num(1..8). q(5,2). q(4,4).",
    ];
    assert_all_read(|text| read(Reader::new().base(Base::One), text), &from_one, nauck);
}

#[test]
fn blocked_squares_read_in_every_form() {
    let holes = board(8, &[], &[(0, 3), (5, 4), (3, 7)]);
    assert_eq!(read(Reader::new(), sample("holes.txt")).unwrap(), holes);
    let forms = [
        "letting n = 8\nletting blocks = [[1,4],\n[6,5],\n[4,8],\n]",
        "8\nBlocked:\n0,3\n\n5,4\n3,7",
        "Blocked queens, number 12\nn = 8\nOBSTACLES\nd8 e3\nh5",
        "n = 8\nholes: d8\nThe forbidden squares are: e3\nblocked_cells = [(4, 8)]",
        "n = 8\nWalls:\nrow,col\n1,4\n6,5\n4,8",
        "n = 8\nrow,col,kind\n0,3,blocked\n5,4,blocked\n3,7,blocked",
        "n = 8\nblocks: 1,4 6,5 4,8",
        "base = 0\nn = 8\nblocks = [[0, 3], [5, 4], [3, 7]]",
        r#"{"n": 8, "blocks": [[0, 3], [5, 4], [3, 7]]}"#,
        "num(1). num(8).\nblock(1,4). block(6,5).\nblock(4,8).",
    ];
    assert_all_read(read_board, &forms, holes);
}

#[test]
fn empty_cells_round_a_list_are_rows_without_a_queen() {
    assert_eq!(read_board(",2,0,3,").unwrap(), board(5, &[(1, 2), (2, 0), (3, 3)], &[]));
    assert_all_read(read_board, &["0,,,", "a,b,c,d\n0,,,"], board(4, &[(0, 0)], &[]));
    assert_all_read(|text| read(Reader::new().base(Base::Zero), text), &[",1,,", "_ 1 _ _"], board(4, &[(1, 1)], &[]));
}

#[test]
fn a_star_needs_an_option() {
    assert_refused(read(Reader::new(), sample("stars-blocked.txt")), 3, "`*` could be a queen");
    let stars = board(8, &[], &[(2, 2), (5, 5), (5, 6), (6, 3)]);
    assert_eq!(read(Reader::new().blocked_mark('*'), sample("stars-blocked.txt")).unwrap(), stars);
    let reader = Reader::new().open_mark('*').blocked_mark('.');
    assert_eq!(read(reader, sample("stars-open.txt")).unwrap(), board(4, &[], &[(0, 2)]));
    assert!(
        matches!(read(Reader::new().open_mark('*').queen_mark('*'), "*"), Err(error) if error.kind() == n_queens::ErrorKind::SameMarks)
    );
    assert_eq!(read(Reader::new().blocked_mark('2'), "200\n001\n020").unwrap(), board(3, &[(1, 2)], &[(0, 0), (2, 1)]));
    let obstacles = "Obstacle map\n0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0";
    assert_eq!(read(Reader::new().blocked_mark('1'), obstacles).unwrap(), board(4, &[], &[(0, 1)]));
}

#[test]
fn rows_that_look_like_rules_or_comments_count_inside_a_grid() {
    let forms = [
        ",,,\nQ,,,\n,,,\n,,,",
        "\t\t\t\nQ\t\t\t\n\t\t\t\n\t\t\t",
        "----\nQ---\n----\n----",
        "My puzzle\n---------\n- - - -\nQ - - -\n\n- - - -\n- - - -",
        "+-+-+-+-+\n| | | | |\n+-+-+-+-+\n|Q| | | |\n| | | | |\n| | | | |\n+-+-+-+-+",
        "4\n____\nQ___\n____\n____",
        "0,0,0,0\n,,,\n1,0,0,0\n0,0,0,0\n0,0,0,0\n,,,\n,,,",
        "  a b c d\n4 . . . .\n3 Q . . .\n2 . . . .\n1 . . . .",
    ];
    assert_all_read(read_board, &forms, board(4, &[(1, 0)], &[]));
    assert_all_read(read_board, &["----\n----\n----\n----", ",,,\n,,,\n,,,\n,,,", "4", "n = 4"], board(4, &[], &[]));
    assert_eq!(read_board("# note\n# #\n# Q").unwrap(), board(2, &[(1, 1)], &[(0, 0), (0, 1), (1, 0)]));
    assert_eq!(read_board("###\n...\n###").unwrap().blocked().len(), 6);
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
fn a_fact_that_numbers_row_n_shows_that_rows_count_from_1() {
    let forms = ["num(1..5). block(1,2).", "num(1). num(5).\nblock(1,2).", "size(5). block(1,2). row(1..5)."];
    assert_all_read(read_board, &forms, board(5, &[], &[(0, 1)]));
    assert_eq!(read(Reader::new().base(Base::Zero), forms[0]).unwrap(), board(5, &[], &[(1, 2)]));
    assert_refused(read_board("size(5). num(1..3). block(1,2)."), 1, "from 0 or from 1");
}

#[test]
fn a_huge_size_takes_no_memory() {
    let read = read_board("n = 4e9\ninit = [[0, 3999999999]]").unwrap();
    assert_eq!(read, board(4_000_000_000, &[(0, 3_999_999_999)], &[]));
}

#[test]
fn a_reading_tells_its_base_and_the_lines_passed_over() {
    let reading = Reader::new().reading("My puzzle\n# by hand\nn = 8\nqueens: 8,1".as_bytes()).unwrap();
    assert_eq!((reading.base, reading.passed_over, reading.board.is_given(7, 0)), (Some(Base::One), 2, true));
}
