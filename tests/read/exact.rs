//! The exact parsers, and what a known name commits to.

use n_queens::format::{InputFormat, Reader};
use n_queens::{Base, Board, Error, Square};

use crate::assert_refused;

fn board(text: &str) -> Result<Board, Error> {
    Reader::new().board(text.as_bytes())
}

fn blocked(text: &str) -> Vec<(u32, u32)> {
    board(text).expect(text).blocked().map(Square::into).collect()
}

#[test]
fn each_exact_parser_reads_its_own_format_and_refuses_the_others() {
    use InputFormat::*;
    let forms = [
        (Json, r#"{"n": 4, "queens": [[0, 1], [1, 3]], "name": "one", "stats": {"nodes": 3}}"#),
        (Json, "[1, 3, null, null]"),
        (Csplib, "language ESSENCE' 1.0\n$ two queens\nletting n be 4\nletting init =\n[[0, 1], [1, 3]]"),
        (Grid, "# two queens\n.Q..\n...Q\n....\n...."),
        (Grid, "0,1,0,0\n0,0,0,1\n0,0,0,0\n0,0,0,0"),
        (Columns, "1 3 -1 _"),
        (Columns, "1\n3\n-1\n-1"),
        (Squares, "4\nqueens: b4 d3"),
        (Squares, "n = 4\nQueens:\n0,1\n1 3"),
        (Squares, "n = 4\ncol,row\n1,0\n3,1"),
        (Fen, "1Q2/3Q/4/4 w - - 0 1"),
    ];
    let expected = Board::with_squares(4, vec![Square::new(0, 1), Square::new(1, 3)], vec![]).unwrap();
    for (own, text) in forms {
        for &format in InputFormat::ALL {
            let read = Reader::new().format(format).base(Base::Zero).board(text.as_bytes()).ok();
            assert_eq!(read.as_ref(), [own, Auto].contains(&format).then_some(&expected), "{format}: {text}");
        }
    }
}

#[test]
fn a_named_format_guesses_nothing() {
    let read =
        |format, text: &str| Reader::new().format(format).model_size(1).placements(text.as_bytes()).next().unwrap();
    assert_eq!(read(InputFormat::Columns, "1 2 4 1 3").unwrap().columns, Ok(vec![1, 2, 4, 1, 3]));
    assert_eq!(read(InputFormat::Columns, "0 1 0 0").unwrap().columns, Ok(vec![0, 1, 0, 0]));
    assert_eq!(read(InputFormat::Sat, "c a remark\nv 1 0").unwrap().columns, Ok(vec![0]));
    assert_refused(read(InputFormat::Columns, "Solution 1:\n1 3 0 2"), 1, "not in the format `columns`");
    assert_refused(read(InputFormat::Json, r#"{"columns": [1, 3, 0, 2], "times": [4]}"#), 1, "`times`");
}

#[test]
fn a_line_that_speaks_of_squares_and_holds_a_number_is_never_dropped() {
    let lines = [
        "queen: 4b",
        "queen: b 4",
        "queens: 8",
        "blocked row 3",
        "blocked row 8",
        "queen on b 8",
        "3 holes",
        "wall 5x",
    ];
    lines.into_iter().for_each(|line| assert_refused(board(&format!("n = 8\n{line}")), 2, ""));
    for field in [r#""blocked": 12"#, r#""blocked": 8"#, r#""queens": "4b""#, r#""queens": ["bx"]"#, r#""given": true"#]
    {
        assert_refused(board(&format!(r#"{{"n": 8, {field}}}"#)), 1, "");
    }
    for title in ["8 queens", "8-Queens puzzle #12", "Queens: 1", "2 blocked squares", "Made by z3", "Made by z4"] {
        assert_eq!(blocked(&format!("{title}\nn = 8\nqueens: a1\nblocked: b8 c8")), [(0, 1), (0, 2)], "{title}");
    }
    assert_refused(board("n = 30\nalso z3"), 2, "may speak of a square");
}

#[test]
fn a_name_has_one_base_and_one_axis_in_every_shape() {
    let with_blocks = ["blocks: 3,4", "blocks = [[3,4]]", "Blocks:\n3 4", "blocks(3,4).", r#"{"blocks": [[3, 4]]}"#];
    with_blocks.into_iter().for_each(|form| assert_eq!(blocked(&format!("n = 6\n{form}")), [(2, 3)], "{form}"));
    let with_a_zero = ["blocks: 0,3", "Blocks:\n0 3", r#"{"blocks": [[0, 3]]}"#];
    let with_axes =
        ["x,y\n3,0", "y,x\n0,3", "x=3, y=0", "y=0, x=3", r#"[{"x": 3, "y": 0}]"#].map(|it| format!("Blocked:\n{it}"));
    for form in with_a_zero.into_iter().chain(with_axes.iter().map(String::as_str)) {
        assert_eq!(blocked(&format!("n = 6\n{form}")), [(0, 3)], "{form}");
    }
    let overruling = |base| Reader::new().base(base).reading("n = 6\nblocks: 3,4".as_bytes()).unwrap().overruling;
    assert_eq!([Base::Zero, Base::One].map(overruling), [Some(Base::One), None]);
}

#[test]
fn a_table_may_have_more_columns_than_its_squares() {
    let forms = [
        "row,col,\n0,1,\n2,3,",
        "row,col\n0,1,\n2,3,",
        "row;col;note\n0;1;first one\n2;3;",
        "name,col,row\n\"Smith, J.\",1,0\nJones,3,2",
    ];
    forms
        .into_iter()
        .for_each(|form| assert_eq!(blocked(&format!("n = 6\nBlocked:\n{form}")), [(0, 1), (2, 3)], "{form}"));
    assert_eq!(blocked("n = 6\nrow,col,kind\n0,1,queen\n2,3,blocked"), [(2, 3)]);
    assert_refused(board("n = 6\nrow,col,kind\n0,1,rock"), 3, "`rock`");
    for row in ["inf,1", "n/a,1", "1,"] {
        assert_refused(board(&format!("n = 6\nrow,col\n2,3\n{row}")), 4, "lacks its row");
    }
    assert_refused(board("n = 6\nrow,col,flag\n0,1,0"), 3, "leave it out");
}

#[test]
fn a_model_and_a_log_are_named_for_what_they_are() {
    assert_refused(board("c 8 queens\np cnf 64 100\n1 2 0"), 2, "DIMACS model");
    assert_refused(board("* #variable= 64 #constraint= 46"), 1, "OPB model");
    let log = "=====[ Problem Statistics ]=====\n|          |\n|  Number of variables: 64 |\nSATISFIABLE";
    assert_refused(crate::placements(log), 1, "result file");
    let result = Reader::new().model_size(1).placements("SAT\n1 0\n".as_bytes()).next().unwrap();
    assert_eq!(result.unwrap().columns, Ok(vec![0]));
    assert!(!board("-1 -1 4 -1 -1 2 -1").unwrap_err().to_string().contains("a 0"));
}
