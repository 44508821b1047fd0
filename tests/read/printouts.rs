//! What other programs print, and boards that invite a misreading.

use std::io::{self, Read};

use n_queens::format::Reader;
use n_queens::{Base, Board, Error, Square};

use crate::{assert_refused, placements};

fn board(text: &str) -> Result<Board, Error> {
    Reader::new().board(text.as_bytes())
}

#[track_caller]
fn assert_all_read(forms: &[&str], expected: &[&[u32]]) {
    let expected: Vec<_> = expected.iter().map(|columns| Ok(columns.to_vec())).collect();
    let wrong =
        forms.iter().map(|form| (form, placements(form))).filter(|(_, read)| read.as_ref().ok() != Some(&expected));
    let wrong: Vec<_> = wrong.map(|wrong| format!("{wrong:?}\n")).collect();
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn one_solution_reads_as_each_language_prints_it() {
    let forms = [
        "List(1, 3, 0, 2)",
        "res0: List[Int] = List(1, 3, 0, 2)",
        "ArrayBuffer(1, 3, 0, 2)",
        "SmallVec([1, 3, 0, 2])",
        "Some(Vector(1, 3, 0, 2))",
        "Just [1,3,0,2]",
        "vec![1, 3, 0, 2]",
        "[]int{1, 3, 0, 2}",
        "int[4] { 1, 3, 0, 2 }",
        "#(1 3 0 2)",
        "=> [1, 3, 0, 2]",
        "- : int list = [1; 3; 0; 2]",
        "val it = [1,3,0,2] : int list",
        "Out[1]= {2, 4, 1, 3}",
        "array('i', [1, 3, 0, 2])",
        "tensor([1, 3, 0, 2])",
        "Solution(columns=[1, 3, 0, 2], n=4)",
        "[1] 2 4 1 3",
        "[1] 2 4\n[3] 1 3",
        "[[1]]\n[1] 2 4 1 3",
        "     [,1] [,2] [,3] [,4]\n[1,]    0    1    0    0\n[2,]    0    0    0    1\n[3,]    1    0    0    0\n[4,]    0    0    1    0",
        "Mon Jan 15 10:30:00 UTC 2024\nTest 1:\n--- 1 ---\n1 3 0 2",
        r#"{"best_solution": [1, 3, 0, 2], "conflicts_per_row": [0, 0, 0, 0], "free_columns": [1, 2, 3]}"#,
        "2413",
        "1302",
        "Solution 1: 2413",
        "The queens are placed as follows:\n1 3 0 2",
        "1. 2413",
        "#1: 1 3 0 2",
        "0100000110000010",
        "0,1,0,0,0,0,0,1,1,0,0,0,0,0,1,0",
        ".Q.....QQ.....Q.",
        "x = array2d(1..4, 1..4, [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);",
        "q[2] = 0\nq[0] = 1\nq[3] = 2\nq[1] = 3",
        "Q_0 = 2, Q_1 = 4, Q_3 = 3, Q_2 = 1",
        "x1=1; x2=3; x3=0; x4=2;",
        "q1 -> 2\nq2 -> 4\nq4 -> 3\nq3 -> 1",
        "{'Q3': 1, 'Q1': 2, 'Q2': 4, 'Q4': 3}",
        "sat\n(model\n  (define-fun q3 () Int\n    1)\n  (define-fun q1 () Int\n    2)\n  (define-fun q2 () Int 4)\n  (define-fun q4 () Int 3)\n)",
        "((q1 2) (q2 4) (q3 1) (q4 3))",
        "x[1,2] = 1\nx[1,3] = 0\nx[2,4] = 1\nx[3,1] = 1\nx[4,3] = 1",
        "x_0_1 = 1, x_1_3 = 1, x_2_0 = 1, x_3_2 = 1",
        "0:1 1:3 2:0 3:2",
        "letting q be function(1 --> 2, 2 --> 4, 3 --> 1, 4 --> 3)",
        "N = 4, Qs = [2, 4, 1, 3] (4 queens)\n********",
        "Row 1: 2\nRow 2: 4\nRow 3: 1\nRow 4: 3",
        "Queen 1: row 0, col 1\nQueen 2: row 1, col 3\nQueen 3: row 2, col 0\nQueen 4: row 3, col 2",
        "queen(3,1).\nqueen(1,2).\nqueen(4,3).\nqueen(2,4).",
        "clingo version 5.6.2\nReading from queens.lp\nSolving...\nAnswer: 1 (Time: 0.001s)\nrow(1) q(1,2) q(2,4) q(3,1) q(4,3)\nSATISFIABLE\n\nModels       : 1+\nCalls        : 1\nTime         : 0.002s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\nCPU Time     : 0.002s",
        "{queen(1,2), queen(2,4), queen(3,1), queen(4,3)}",
        "?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nfalse.",
        "S = [1/2, 2/4, 3/1, 4/3]",
        "L = [1-2,2-4,3-1,4-3] ? ;\nno",
        "language ESSENCE' 1.0\n$ Minion SolverNodes: 4\nletting q be [1, 3, 0, 2;int(0..3)]",
        "letting board = [[0, 1, 0, 0;int(1..4)],\n[0, 0, 0, 1;int(1..4)],\n[1, 0, 0, 0;int(1..4)],\n[0, 0, 1, 0;int(1..4)];int(1..4)]",
        "col = [4, 2, 1, 3];\nrow = [2, 1, 3, 4];\n----------",
        "q = [1: 2, 2: 4, 3: 1, 4: 3];",
        ",col,row\n0,1,0\n1,3,1\n2,0,2\n3,2,3",
        "   row  col\n0    0    1\n1    1    3\n2    2    0\n3    3    2",
        "\"\",\"row\",\"col\"\n\"1\",1,2\n\"2\",2,4\n\"3\",3,1\n\"4\",4,3",
        "sep=,\ncol,row,\n1,0,0\n,,\n3,1,1\n0,2,2\n2,3,3",
        ",0\n0,1\n1,3\n2,0\n3,2",
        ",0,1\n0,0,1\n1,1,3\n2,2,0\n3,3,2",
        "1Q2/3Q/Q3/2Q1",
        "FEN: 1q2/3q/q3/2q1 b - - 0 1",
        "[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]",
        r#"{"n": 4, "fen": "1Q2/3Q/Q3/2Q1"}"#,
        r#"{"columns": [1, 3, 0, 2], "times": [5, 1, 9], "stats": {"nodes": [3, 4]}}"#,
        "8 queens\nSolution 3:\n1 3 0 2\nTime: 0.002s\nTrue",
        "Run on 2024-01-15 12:30:45, 14,200 nodes\nThe best solution found is: 1 3 0 2\n1",
    ];
    assert_all_read(&forms, &[&[1, 3, 0, 2]]);
}

#[test]
fn several_solutions_read_with_their_numbers_and_their_count() {
    let forms = [
        "1 2 4 1 3\n2 3 1 4 2",
        "0 1 3 0 2\n1 2 0 3 1",
        "No. 1 2 3 4\n7 2 4 1 3\n8 3 1 4 2",
        "1) 1 3 0 2\n2) 2 0 3 1\n2 solutions",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        ",q1,q2,q3,q4\n0,2,4,1,3\n1,3,1,4,2",
        "2413\n3142\n2",
        "1 2413\n2 3142",
        "1 3 0 2\n2 0 3 1\nTotal:\n2",
        ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n\n2",
        "0100000110000010\n0010100000010100",
        "1\n#@##\n###@\n@###\n##@#\n2\n##@#\n@###\n###@\n#@##",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n*********\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
        "List(List(1, 3, 0, 2), List(2, 0, 3, 1))",
        "q1 = 2\nq2 = 4\nq3 = 1\nq4 = 3\nq1 = 3\nq2 = 1\nq3 = 4\nq4 = 2",
        "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)",
    ];
    assert_all_read(&forms, &[&[1, 3, 0, 2], &[2, 0, 3, 1]]);
}

#[test]
fn an_ordinal_or_an_amount_is_no_solution_whatever_its_digits() {
    for number in [1000, 1023, 1234, 2024, 2413, 10_234, 13_024, 1_023_456, 10_234_567] {
        let forms = ["Solution @: ", "Solution @:\n", "Solution #@\n", "@. ", "Nodes: @\n", "Found in @ steps\n"];
        let forms = forms.map(|form| form.replace('@', &number.to_string()) + "1 3 0 2");
        assert_all_read(&forms.each_ref().map(String::as_str), &[&[1, 3, 0, 2]]);
    }
}

#[test]
fn a_long_series_of_numbered_solutions_reads_whole() {
    for form in ["Answer: @\n", "Answer: @ (Time: 0.01s)\n", "Solution @\n", "[@] ", "@ "] {
        let text: String = (1..=2500).map(|number| form.replace('@', &number.to_string()) + "1 3 0 2\n").collect();
        assert_eq!(placements(text).expect(form), vec![Ok(vec![1, 3, 0, 2]); 2500], "{form}");
    }
}

#[test]
fn a_report_of_no_solution_is_not_a_solution_of_one_square() {
    for text in ["False", "false.", "True", "None", "-1", "[-1]", "[None]", "[False]", "null", "unsat", "No solution"] {
        assert_refused(placements(text), 1, text.trim_matches(['[', ']']));
    }
    assert!(placements("No solution\n0").is_err());
}

#[test]
fn data_among_words_is_never_passed_over() {
    let lines = [
        "try 0 1 2 3 next",
        "also (0, 0)",
        "one on a1",
        "see Q3/1Q2/2Q1/3Q there",
        "the top is .Q.. here",
        "walls at 1,2",
        "wrong: 0 1 2 3",
        "times = [0, 1, 2, 3]",
        "foo(1,2)",
        "y_1 = 2",
        "put it in row 1 and column 2",
        "pieces a1b5",
        "order 0-1-2-3",
        "Solution 2 is 1234",
        r#"{"n": 4, "times": [0, 1, 2, 3]}"#,
    ];
    for line in lines {
        assert_refused(placements(format!("1 3 0 2\n{line}")), 2, "");
        assert_refused(board(&format!("n = 4\n{line}")), 2, "");
    }
}

#[test]
fn known_words_for_blocked_squares_block_them() {
    let expected = Board::with_squares(6, vec![], vec![Square::new(5, 1)]).unwrap();
    for form in [
        "Walls:\nb1",
        "OBSTACLES\nb1",
        "Forbidden squares:\n6,2",
        "holes: b1",
        "blocked_cells = [(6, 2)]",
        "Walls:\nList((6, 2))",
        "wall(6,2).",
        "blocked_row = [6];\nblocked_col = [2];",
        "Blocked:\nrow,col\n6,2",
        "b1 blocked",
        "Blocked squares (0-based):\n5,1",
        "base = 0\nblocks = [[5, 1]]",
    ] {
        assert_eq!(board(&format!("n = 6\n{form}")).expect(form), expected, "{form}");
    }
}

#[test]
fn a_name_that_is_not_known_never_means_queens() {
    for form in [
        "Bad squares:\n0,1",
        "Rocks\nb1",
        "Squares attacked by queens:\nb1",
        "Removed queens:\nb1",
        "No queens:\nb1",
        "# walls\nb1",
        "blocked: a1\nb1",
        "Mask:\n1 -1 -1 -1 -1 0",
        "queens forbidden: b1",
        "rocks = [0, 5]",
        "b = [[0, 1]]",
        "X: b1",
        "cells = [[0, 1]]",
        "Blocked:\na1\n8 queens\nb1",
        "Rocks(0, 1)",
    ] {
        assert_refused(board(&format!("n = 6\n{form}")), 1 + form.lines().count() as u64, "`blocked`");
    }
    for field in [
        r#""rocks": [[0, 1]]"#,
        r#""rocks": "b1""#,
        r#""rock": {"row": 0, "col": 1}"#,
        r#""old": {"queens": [[0, 1]]}"#,
    ] {
        assert_refused(board(&format!(r#"{{"n": 6, {field}}}"#)), 1, "not a known name");
    }
    assert_refused(board(r#"{"n": 6, "queens": [{"row": 0, "col": 1, "kind": "rock"}]}"#), 1, "no other field");
    assert_refused(placements("Times:\n1 3 0 2"), 2, "not a known name");
}

#[test]
fn several_boards_are_never_merged() {
    for text in [
        "[{\"n\": 8, \"queens\": [[0, 0]]},\n{\"n\": 8, \"queens\": [[1, 4]]}]",
        "{\"n\": 8, \"queens\": [[0, 0]]}\n{\"blocked\": [[1, 4]]}",
        "n = 8\nqueens: a1\nn = 8\nblocked: b5",
        "n = 8\nqueens = [[0, 0]]\nqueens = [[1, 4]]",
        "n = 8\nBoard 1\nblocked: a1\nBoard 2\nblocked: b5",
        "n = 8\na1 b3\n\na2 b5",
        "Q3/4/4/4\n4/2Q1/4/4",
    ] {
        assert!(board(text).expect_err(text).to_string().contains("second board"), "{text}");
    }
}

#[test]
fn two_readings_with_different_verdicts_are_refused() {
    assert_refused(placements("1 2 4 1 3"), 1, "`n = 5`");
    assert_refused(placements("0 4 7 5\n2 6 1 3"), 1, "one line");
    assert_refused(placements("0,1\n1,3\nmore below\n2,0\n3,2"), 1, "one piece");
    assert_refused(placements("1 3 0 2\n2 0 3 1\n1"), 3, "stands alone");
    assert_refused(placements(",row,col\n0,0,1\n1,1,\n2,2,0"), 3, "three numbers");
    assert_refused(placements(",row,col\n#DIV/0!,0,1\n1,1,3\n2,2,0\n3,3,2"), 2, "spreadsheet's error");
    assert_refused(board("15863724"), 1, "give N");
    assert_refused(placements("x = [1, 2, 3, 4];\ny = [2, 4, 1, 3];"), 1, "`row` and `col`");
    assert_refused(Reader::new().size(6).board("Invalid placements\nb6".as_bytes()), 2, "not a known name");
}

#[test]
fn a_decorated_grid_is_the_places_of_its_queens() {
    let drawn = |open: [&str; 3], queen: [&str; 3], border: &str, rule: &str| {
        let cell = |line: usize, is_queen| if is_queen { queen[line] } else { open[line] };
        let line = |at, own| (0..4).map(|column| format!("{border}{}", cell(at, column == own))).collect::<String>();
        let row = |own| (0..3).filter(|&at| !open[at].is_empty()).map(move |at| format!("{}{border}\n", line(at, own)));
        [1, 3, 0, 2].map(|own| String::from(rule) + &row(own).collect::<String>()).concat() + rule
    };
    let forms = [
        drawn([":::::"; 3], [":::::", ": ♛ :", ":::::"], "│", "┼─────┼─────┼─────┼─────┼\n"),
        drawn(["___", "", ""], ["_Q_", "", ""], "|", ""),
        drawn([" - ", "", ""], [" X ", "", ""], "", ""),
        format!(" _ _ _ _\n{}", drawn([" ", "", ""], ["q", "", ""], "|", "")),
    ];
    for form in &forms {
        assert_all_read(&[form, &format!("Solution 1:\n{form}\n1 solution")], &[&[1, 3, 0, 2]]);
        assert_all_read(&[&form.repeat(2)], &[&[1, 3, 0, 2], &[1, 3, 0, 2]]);
    }
    // The queens of these fill only four of five rows and columns.
    for text in [
        "| |Q| | | |\n| | | |Q| |\n|Q| | | | |\n| | |Q| | |\n| | | | | |",
        "x Q x x x\nx x x Q x\nQ x x x x\nx x Q x x\nx x x x x",
    ] {
        assert!(!placements(text).is_ok_and(|read| read[0].is_ok()), "{text}");
    }
}

#[test]
fn a_placement_that_is_a_solution_only_in_another_reading_is_refused() {
    assert_refused(placements("1 2 2 4 3 1 4 3"), 1, "as 8 columns this is no solution, but it is one as pairs");
    assert_refused(placements("8 0 4 7 5 2 6 1 3"), 1, "leave the first number out");
    assert_refused(placements("4 4\n0 1\n1 3\n2 0\n3 2"), 1, "if that is the size");
    assert_refused(placements("Start:\n0 1 2 3\nResult:\n1 3 0 2"), 2, "keep only the answer");
    assert_refused(placements("3\n1 3 0 2\n2 0 3 1"), 1, "neither the size nor the number");
    assert_refused(placements("one is at a1 here\nand one at b2 too\n1 3 0 2"), 2, "looks like data");
    assert_all_read(&["n = 8\n1 2 2 4 3 1 4 3"], &[&[1, 2, 2, 4, 3, 1, 4, 3]]);
    assert_all_read(&["2\n1 3 0 2\n2 0 3 1", "4 4\nb4 d3 a2 c1\n4 4\nc4a3d2b1"], &[&[1, 3, 0, 2], &[2, 0, 3, 1]]);
}

#[test]
fn a_reading_tells_its_base_and_the_lines_passed_over() {
    let reading = Reader::new().reading("My puzzle\n# by hand\nn = 8\nqueens: 8,1".as_bytes()).unwrap();
    assert_eq!((reading.base, reading.passed_over, reading.board.is_given(7, 0)), (Some(Base::One), 2, true));
}

#[test]
fn an_endless_token_or_row_is_refused_at_its_limit() {
    for byte in *b".7Q, " {
        assert_refused(Reader::new().board(io::repeat(byte)), 1, "at most");
        assert_refused(Reader::new().board(b"[\"".chain(io::repeat(byte))), 1, "at most");
    }
    assert_refused(board(&".".repeat(70_000)), 1, "65,536");
}
