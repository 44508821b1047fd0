//! Text that invites a misreading gets a refusal, with its line and its cause.

use std::io::{self, Read};

use n_queens::Base;
use n_queens::format::Reader;

use crate::{assert_all_refused, assert_refused, placements, read_board, sample, verdict};

#[test]
fn a_later_line_is_in_the_format_of_the_first_or_is_refused() {
    let strangers = [
        "try 0 1 2 3 next",
        "one on a1",
        "row three is blocked",
        "see Q3/1Q2/2Q1/3Q there",
        "wrong: 0 1 2 3",
        "time: 3, best: 0,1,2,3",
        "Solution 2 is 1234",
        "Solution 2: 1234",
        "2 solutions",
        "#DIV/0!,3,0,2",
    ];
    let solutions = ["1 3 0 2", "[1, 3, 0, 2]", "b4 d3 a2 c1", "1Q2/3Q/Q3/2Q1", "q(1,2) q(2,4) q(3,1) q(4,3)"];
    for stranger in strangers {
        for first in solutions {
            assert_refused(verdict(&format!("{first}\n{stranger}")), 2, "");
        }
        assert_refused(verdict(&format!(".Q..\n...Q\nQ...\n..Q.\n\n{stranger}")), 6, "");
        assert_refused(read_board(&format!("n = 4\n{stranger}")), 2, "");
    }
    for (first, second) in solutions.iter().flat_map(|first| solutions.map(|second| (*first, second))) {
        assert_eq!(verdict(&format!("{first}\n{second}")).is_ok(), first == second, "{first}\n{second}");
    }
    assert_refused(verdict("1 3 0 2\nb4 d3 a2 c1"), 2, "not in the format `columns`");
    assert_refused(verdict("Two lines\nof words\n1 3 0 2"), 2, "json, csplib, grid, columns, squares");
}

#[test]
fn what_may_be_no_list_of_columns_gets_no_verdict() {
    let cases = [
        ("Solution: 15863724\nSolution: 15863722", 1, "not in any"),
        ("15863724\n16837425", 1, "far off the board"),
        ("14200\n0 2 4 7 9 11 5 10 1 6 8 3", 1, "14200 stands alone"),
        ("1 3 0 2\n2 0 3 1\n2", 3, "2 stands alone"),
        ("[[1] [3] [0] [2]]\n[[2] [0] [3] [1]]", 1, "square"),
        ("0 4 7 5\n2 6 1 3", 1, "a part of a list"),
        ("1\n0\n0\n2\n10\n4\n40\n92", 1, "far off the board"),
        ("1 2 2 4 3 1 4 3", 1, "pairs"),
        ("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", 1, "matrix"),
        ("1 2 4 1 3\n2 3 1 4 2", 1, "its first or its last number"),
        ("8 0 4 7 5 2 6 1 3", 1, "its first or its last number"),
        ("0,1,2,3\n1,3,0,2", 1, "a header or a list"),
        ("0\n0\n0", 1, "boards of one square"),
        (",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,\n,,,,", 1, "not square"),
        ("| |Q| | | |\n| | | |Q| |\n|Q| | | | |\n| | |Q| | |", 1, "not square"),
        ("1,3,,2", 1, "empty cell"),
        ("4 4\n1 2\n2 4\n3 1\n4 3", 1, "no single placement"),
        ("4 4\nb4\nd3\na2\nc1", 1, "mix pairs"),
        ("(0,1) (1,3) (2,0) (3,2)(0,2) (1,0) (2,3) (3,1)", 1, "no single placement"),
        ("Queens (column, row)\n1,0\n3,1\n0,2\n2,3", 1, "`row,col`"),
        ("Before the search\n0 1 2 3\nAfter 9 moves\n1 3 0 2", 3, "not in the format"),
        ("Start:\n0 1 2 3\nResult:\n1 3 0 2", 2, "describes a board"),
        ("x = [1, 2, 3, 4];\ny = [2, 4, 1, 3];", 2, "`y` is not a known name"),
        ("Solution 1:\n1 3 0 2\nSolution 2:", 3, "none follows"),
        (".Q..\n...Q\nQ...\n..Q.\n..Q.", 5, "already has its 4 rows"),
    ];
    assert_all_refused(verdict, &cases);
}

#[test]
fn a_report_of_no_solution_is_not_a_solution_of_one_square() {
    for text in ["", "False", "false.", "True", "None", "-1", "[-1]", "[False]", "[]", "null", "unsat", "No solution"] {
        assert_refused(placements(text), 1, "");
    }
    let cases = [
        ("No solution\n0", 2, ""),
        ("none\nnone", 1, "nothing to check"),
        ("=====UNSATISFIABLE=====", 1, "no placement"),
        (r#"{"n":3,"status":"none","columns":null}"#, 1, "no solution"),
    ];
    assert_all_refused(verdict, &cases);
}

#[test]
fn broken_text_is_refused_at_its_line() {
    assert_refused(placements(sample("grid-ragged.txt")), 3, "3 squares");
    let cases = [
        ("1 3 0 2\n2 0 3 oops", 2, "`oops`"),
        ("\n[1, 3, 0", 2, "closing"),
        ("[1, 3, ..., 2]", 1, "not a column"),
        ("[1, 3,, 2]", 1, "missing"),
        ("1 3 0 -4", 1, "`-4`"),
        (".Q..\n...Q\nQ...", 1, "not square"),
        ("1Q2/3Q/Q3/2Q", 1, "`2Q`"),
        ("1Q2/3Q/K3/2Q1", 1, "`K3`"),
        (",row,col\n0,0,1\n1,1,\n2,2,0", 3, "its head"),
        ("row,col\n0,1\n1,3,2", 3, "more cells"),
        ("a,b,c,d\n1,3,0,2,4", 2, "its header"),
        (&"[".repeat(100_000), 1, "nested"),
    ];
    assert_all_refused(verdict, &cases);
}

#[test]
fn a_name_that_is_not_in_the_list_is_refused_by_name() {
    let cases = [
        (r#"{"n": 8, "blocked_row": 3}"#, 1, "`blocked_row`"),
        (r#"{"n": 8, "blokced": "b4"}"#, 1, "`blokced`"),
        (r#"{"n": 6, "old": {"queens": [[0, 1]]}}"#, 1, "`old`"),
        ("rocks = 3\nn = 6", 1, "`rocks`"),
        ("n = 6\nrocks = [0, 5]", 2, "`rocks`"),
        ("n = 6\nqueens forbidden: b1", 2, "`queens forbidden`"),
        ("letting n = 8\nletting sumdiags = [0, 7]", 2, "`sumdiags`"),
        ("n = 6\nrow,col,flag\n0,1,0", 2, "`flag`"),
        ("size(6).\nrock(1,2).", 2, "`rock`"),
    ];
    assert_all_refused(read_board, &cases);
}

#[test]
fn a_known_name_takes_only_its_own_kind_of_value() {
    for line in
        ["queen: 4b", "queen: b 4", "queens: 8", "blocked row 3", "blocked: 3", "blocked: 1 -1 0 2", "x = [[0, 1]]"]
    {
        assert_refused(read_board(&format!("n = 4\n{line}")), 2, "");
    }
    let fields = [
        r#""blocked": 12"#,
        r#""queens": "4b""#,
        r#""queens": ["bx"]"#,
        r#""given": true"#,
        r#""base": 2"#,
        r#""columns": null"#,
        r#""queens": [{"row": 0, "col": 1, "kind": "rock"}]"#,
        r#""blocked": [[0, 1, 0], [0, 0, 0], [0, 0, 0]]"#,
    ];
    fields.into_iter().for_each(|field| assert_refused(read_board(&format!(r#"{{"n": 3, {field}}}"#)), 1, ""));
    assert_refused(read_board("n = 6\nrow,col,kind\n0,1,rock"), 3, "`rock`");
    assert_refused(Reader::new().size(8).board("Blocked:\n8".as_bytes()), 2, "");
}

#[test]
fn on_a_board_words_never_turn_blocked_squares_into_queens() {
    let cases = [
        ("Obstacle map\n0 1 0\n0 0 0\n0 0 0", 2, "queens or blocked"),
        ("Title: Felsen\n0 1 0\n0 0 0\n0 0 0", 2, "queens or blocked"),
        ("Rocks\nBoard:\n0 1 0\n0 0 0\n0 0 0", 3, "queens or blocked"),
        ("Karte\n[[0, 1, 0], [0, 0, 0], [0, 0, 0]]", 2, "queens or blocked"),
        ("Gesperrte Felder\nn = 6\nb6", 3, "queens or blocked"),
        ("Bad ones\nn = 6\nrow,col\n0,1", 4, "queens or blocked"),
        ("n = 6\n# walls\nb1", 3, "queens or blocked"),
        ("n = 6\nblocked: a1\nb1", 3, "queens or blocked"),
        ("n = 6\nBad squares:\n0,1", 2, "`Bad squares:`"),
        ("row three is blocked\nn = 8", 1, "speaks of blocked"),
        ("Forbidden column of each row\n0 -1 -1 2", 1, "speaks of blocked"),
        ("#Q##\n####\n####\n####", 1, "no open square"),
    ];
    assert_all_refused(read_board, &cases);
}

#[test]
fn what_could_mean_two_boards_or_none_is_refused() {
    let cases = [
        ("n = 8\n4,1\n3,3", 2, "from 0 or from 1"),
        ("0 0 3 0", 1, "from 0 or from 1"),
        ("b4 d5", 1, "give N"),
        ("a title", 1, "no board"),
        ("n = 8\nb4\ni9", 3, "i9 is off"),
        ("n = 4\nblocks = [[1, 1],\n[0, 2]]", 3, "off the"),
        ("4\n0\n-1\n-1\n-1", 1, "size or the first column"),
        ("n = 5\n.Q..\n....\n....\n....", 2, "N is given as 5"),
        ("1 3 0 2\n2 0 3 1", 2, "second board"),
        ("[{\"n\": 8, \"queens\": [[0, 0]]},\n{\"n\": 8, \"queens\": [[1, 4]]}]", 2, "second board"),
        ("{\"n\": 8, \"queens\": [[0, 0]]}\n{\"blocked\": [[1, 4]]}", 2, "second board"),
        ("n = 8\nqueens: a1\nn = 8\nblocked: b5", 3, "second board"),
        ("n = 8\nqueens = [[0, 0]]\nqueens = [[1, 4]]", 3, "second board"),
        ("n = 8\nBoard 1\nblocked: a1\nBoard 2\nblocked: b5", 5, "second board"),
        ("n = 8\na1 b3\n\na2 b5", 4, "second board"),
        ("Q3/4/4/4\n4/2Q1/4/4", 2, "second board"),
    ];
    assert_all_refused(read_board, &cases);
    assert_refused(Reader::new().size(9).board(&sample("nauck.txt")[..]), 1, "N is given as 9");
}

#[test]
fn one_input_has_one_base_and_the_caller_cannot_contradict_it() {
    let cases = [
        ("1 3 0 2\n2 4 1 3", 2, "one input has one base"),
        ("2 4 1 3\n1 3 0 2", 2, "one input has one base"),
        ("{\"columns\": [1, 3, 0, 2]}\n{\"base\": 1, \"columns\": [2, 4, 1, 3]}", 2, "one input has one base"),
    ];
    assert_all_refused(verdict, &cases);
    let from_one = [
        ("n = 6\nblocks: 3,4", 2, "counts from 1"),
        ("letting n = 6\nletting blocks = [[3, 4]]", 2, "counts from 1"),
        (r#"{"n": 6, "base": 1, "queens": [[3, 4]]}"#, 1, "counts from 1"),
        ("base = 1\n2 -1 -1 -1", 2, "counts from 1"),
        ("base = 0\nbase = 1", 2, "both bases"),
    ];
    assert_all_refused(|text| Reader::new().base(Base::Zero).board(text.as_bytes()), &from_one);
    let stated = Reader::new().base(Base::Zero).placements(&br#"{"base": 1, "columns": [2, 4, 1, 3]}"#[..]).next();
    assert_refused(stated.unwrap(), 1, "counts from 1");
}

#[test]
fn an_endless_token_or_row_is_refused_at_its_limit() {
    for byte in *b".7Q, x" {
        assert_refused(Reader::new().board(io::repeat(byte)), 1, "");
        assert_refused(Reader::new().board(b"[\"".chain(io::repeat(byte))), 1, "at most");
    }
    assert_refused(read_board(&".".repeat(70_000)), 1, "65,536");
}
