//! A format that the caller names, and a SAT solver's answer.

use n_queens::format::{InputFormat, Reader};
use n_queens::{Base, Board, Error, Square};

use crate::{assert_all_read, assert_all_refused, assert_refused};

#[test]
fn each_format_reads_its_own_text_and_refuses_the_others() {
    use InputFormat::*;
    let forms = [
        (Json, r#"{"n": 4, "queens": [[0, 1], [1, 3]], "name": "one", "stats": {"nodes": 3}}"#),
        (Json, "[1, 3, null, null]"),
        (Csplib, "language ESSENCE' 1.0\n$ two queens\nletting n be 4\nletting init =\n[\n[0, 1], [1, 3]]"),
        (Grid, "# two queens\n.Q..\n...Q\n....\n...."),
        (Grid, "0,1,0,0\n0,0,0,1\n0,0,0,0\n0,0,0,0"),
        (Columns, "1 3 -1 _"),
        (Columns, "1\n3\n-1\n-1"),
        (Squares, "4\nqueens: b4 d3"),
        (Squares, "n = 4\nQueens:\n0,1\n1 3"),
        (Squares, "n = 4\ncol,row\n1,0\n3,1"),
        (Facts, "size(4). queen(0,1). queen(1,3)."),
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
fn a_solvers_answer_reads_with_its_remarks_and_over_many_lines() {
    let read = |text: &str| -> Result<Vec<_>, Error> {
        Reader::new().model_size(4).placements(text.as_bytes()).map(|placement| Ok(placement?.columns)).collect()
    };
    let forms = [
        "c a log\nc\ns SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7\nc more\nv 8 9 -10 15 17 0\nc exit 10",
        "v -x1 x2 x8 x9 ~x10 x15\ns OPTIMUM FOUND",
        "SAT\n-1 2 8 9 15 0",
        "\x1b[32ms SATISFIABLE\x1b[0m\nv 2 8 9 15 0",
    ];
    assert_all_read(read, &forms, vec![Ok(vec![1, 3, 0, 2])]);
    let refused = [
        ("c a log\ns UNSATISFIABLE", 2, "no solution to check"),
        ("s SATISFIABLE\nc cut short", 1, "none follows"),
        ("s SATISFIABLE\nv 2 8 0 9 15", 2, "closing 0"),
        ("s SATISFIABLE\nv 2 8 9 15 0\ndone", 3, "format `sat`"),
        ("c 8 queens\np cnf 64 100\n1 2 0", 2, "DIMACS"),
        ("* #variable= 64 #constraint= 46", 1, "OPB model"),
        ("=====[ Problem Statistics ]=====\n|  Number of variables: 64 |\nSATISFIABLE", 1, "result file"),
    ];
    assert_all_refused(read, &refused);
}
