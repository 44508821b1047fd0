//! Placements, as programs print them and people type them.

use n_queens::format::Reader;
use n_queens::{Base, Square, Violation};

use crate::{assert_all_read, placements, sample, verdict};

#[test]
fn every_sample_of_the_same_solution_reads_the_same() {
    let names = "list-from-0.txt list-from-1.txt list-one-a-line.txt list-python.txt list-minizinc.txt \
        list-algebraic.txt grid.txt grid-titled.txt grid-symbols.txt matrix-python.txt matrix-spreadsheet.csv \
        grid-spreadsheet.csv rows.json";
    for name in names.split(' ') {
        assert_eq!(placements(sample(name)).unwrap(), [Ok(vec![4, 2, 0, 5, 7, 1, 3, 6])], "{name}");
    }
}

#[test]
fn wrong_lists_are_left_for_the_checker() {
    assert_eq!(placements(sample("attack-all.txt")).unwrap(), [Ok(vec![0, 1, 2, 3])]);
    assert_eq!(placements(sample("attack-column.txt")).unwrap(), [Ok(vec![1, 3, 1, 2])]);
    assert_eq!(placements(sample("attack-diagonal.txt")).unwrap(), [Ok(vec![1, 3, 0, 4, 2])]);
    assert_eq!(placements("1 9 0 2").unwrap(), [Ok(vec![1, 9, 0, 2])]);
    assert_eq!(placements("0 0 0 0").unwrap(), [Ok(vec![0; 4])]);
    let wrong = [
        "0 1 2 3 4 5 6 7",
        "0 0 0 0 0 0 0 0",
        "1 3 0 9",
        "0 1 2 3\n1 3 0 2",
        "1 3 0 2\n2 0 1 3",
        "1 3 0 2\n(0,0) (0,1) (2,0) (3,2)\n2 0 3 1",
        "(0,0) (0,1) (2,0) (3,2)\n1 3 0 2",
        "n = 5\n1 2 4 1 3",
        "n = 4\n0,1\n1,3\n2,0",
        "b4 d3 a2 a1",
    ];
    assert_all_read(verdict, &wrong, false);
}

#[test]
fn each_placement_carries_its_line_and_base() {
    let text = sample("many.txt");
    let many: Vec<_> = Reader::new().placements(&text[..]).map(Result::unwrap).collect();
    assert_eq!(many.iter().map(|placement| placement.line).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!(many[3].columns, Ok(vec![4, 2, 0, 5, 3, 1]));
    assert_eq!(Reader::new().placements(&b"2 4 1 3"[..]).next().unwrap().unwrap().base, Base::One);
}

#[test]
fn a_list_reads_as_people_save_it() {
    let forms = [
        "Solution 1: 1 3 0 2",
        "Solution #1: [1, 3, 0, 2]  # checked",
        "--- Solution 1 of 2 ---\n1 3 0 2",
        "Answer: 1\n1 3 0 2",
        "The final board is:\n1 3 0 2",
        "1. 1 3 0 2",
        "1: 1 3 0 2",
        "#1: 1 3 0 2",
        "# 4 queens, found 2024-01-15\n1,3,0,2 // the first",
        "=== 4-Queens solutions (N=4) ===\n\n1 3 0 2\nTime: 0.002s",
        "Lösung für vier Damen;;;\n;;;\n1;3;0;2;\n;;;",
        "\t1 3 0 2",
        "1\t3\t0\t2",
        "1 , 3 , 0 , 2",
        "| 1 | 3 | 0 | 2 |",
        "1\u{a0}3\u{a0}0\u{a0}2",
        "1.0,3.0,0.0,2.0",
        "01 03 00 02",
        "4\n1 3 0 2",
        "4\n2\n4\n1\n3",
        "n = 4\n4\n1\n3\n0\n2",
        "N = 4\n\"1\";\"3\";\"0\";\"2\"",
        "1\n\n3\n\n0\n\n2\n",
        "columns\n1\n3\n# half\n0\n2",
        "q1,q2,q3,q4\n2,4,1,3",
        ",0,1,2,3\n0,1,3,0,2",
        "   0  1  2  3\n0  1  3  0  2",
        "none\n1 3 0 2\ngave-up\nerror",
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2])]);
}

#[test]
fn a_list_in_brackets_reads_as_each_language_prints_it() {
    let forms = [
        "(1, 3, 0, 2)",
        "[1, 3,\n 0, 2]",
        "[1; 3; 0; 2]",
        "[1. 3. 0. 2.]",
        "['1', '3', '0', '2']",
        "List(1, 3, 0, 2)",
        "array([1, 3,\n       0, 2], dtype=int32)",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "[1] 2 4 1 3",
        "n = 4; q = array1d(1..4, [2, 4, 1, 3]);\n----------\n==========",
        "?- queens(4, Qs).\nN = 4, Qs = [2, 4, 1, 3] ;\nfalse.",
        "S = [1/2, 2/4, 3/1, 4/3]",
        "L = [1-2,2-4,3-1,4-3] ? ;\nno",
        "language ESSENCE' 1.0\n$ Minion SolverNodes: 4\nletting q be [1, 3, 0, 2;int(0..3)]",
        "[(0, 1), (1, 3), (2, 0), (3, 2)]",
        r#"{"n":4,"status":"solved","base":1,"columns":[2,4,1,3],"fallback":false,"seed":"7","seconds":1e-5}"#,
        r#"{"columns": [1, 3, 0, 2], "queens": [[0, 1]], "blocked": [[0, 0]], "stats": {"nodes": [3, 4]}}"#,
        "{\"n\":3,\"status\":\"none\",\"columns\":null}\n{\"status\":\"error\",\"error\":\"\"}\n{\"solution\":[1,3,0,2]}",
        "{\n  \"queens\": [\n    {\"row\": 0, \"col\": 1}, {\"row\": 1, \"col\": 3},\n    [2, 0], [3, 2]\n  ]\n}",
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2])]);
}

#[test]
fn squares_read_in_every_form() {
    let forms = [
        "(1, 2) (2, 4) (3, 1) (4, 3)",
        "(1,2)(2,4)\n(3,1)(4,3)",
        "[0, 1]\n[1, 3]\n[2, 0]\n[3, 2]",
        "0,1 1,3 2,0 3,2",
        "0 1\n\n1 3\n\n2 0\n\n3 2",
        "0;1\n1;3\n2;0\n3;2",
        "Row 1: 2\nRow 2: 4\nRow 3: 1\nRow 4: 3",
        "Queen at row 0, column 1\nQueen at row 1, column 3\nQueen at row 2, column 0\nQueen at row 3, column 2",
        "Queen 1: row 0, col 1\nQueen 2: row 1, col 3\nQueen 3: row 2, col 0\nQueen 4: row 3, col 2",
        "B4\nD3\nA2\nC1",
        "Qb4 Qd3 Qa2 Qc1",
        "b4d3a2c1",
        "row,column\n0,1\n1,3\n2,0\n3,2",
        "col row\n1 0\n3 1\n0 2\n2 3",
        ",col,row\n0,1,0\n1,3,1\n2,0,2\n3,2,3",
        "   row  col\n0    0    1\n1    1    3\n2    2    0\n3    3    2",
        "\"\",\"row\",\"col\"\n\"1\",1,2\n\"2\",2,4\n\"3\",3,1\n\"4\",4,3",
        "sep=,\ncol,row,\n1,0,0\n,,\n3,1,1\n0,2,2\n2,3,3",
        ",0\n0,1\n1,3\n2,0\n3,2",
        ",0,1\n0,0,1\n1,1,3\n2,2,0\n3,3,2",
        "queen(3,1).\nqueen(1,2).\nqueen(4,3).\nqueen(2,4).",
        "Answer: 1\nrow(1) q(1,2) q(2,4) q(3,1) q(4,3)",
        "{queen(1,2), queen(2,4), queen(3,1), queen(4,3)}",
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2])]);
}

#[test]
fn a_grid_reads_with_borders_and_labels() {
    let forms = [
        "0100\n0001\n1000\n0010",
        "4\n0 1 0 0\n\n0 0 0 1\n\n1 0 0 0\n\n0 0 1 0",
        "0.0e0,1.0e0,0e0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
        "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _",
        "False,True,False,False\nFalse,False,False,True\nTrue,False,False,False\nFalse,False,True,False",
        "q =\n[| false, true, false, false\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        "(0, 1, 0, 0)\n(0, 0, 0, 1)\n(1, 0, 0, 0)\n(0, 0, 1, 0)",
        "[['.', 'Q', '.', '.'], ['.', '.', '.', 'Q'], ['Q', '.', '.', '.'], ['.', '.', 'Q', '.']]",
        "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
        r#"{"matrix": ["0100", "0001", "1000", "0010"]}"#,
        r#"{"board": ".Q..\n...Q\nQ...\n..Q.\n"}"#,
        "letting board = [[0, 1, 0, 0;int(1..4)],\n[0, 0, 0, 1;int(1..4)],\n[1, 0, 0, 0],\n[0, 0, 1, 0];int(1..4)]",
        "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d",
        "1 | . | Q | . | . |\n2 | . | . | . | Q |\n3 | Q | . | . | . |\n4 | . | . | Q | . |",
        "4 |.Q..|\n3 |...Q|\n2 |Q...|\n1 |..Q.|",
        "  0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        ",A,B,C,D\n1,,Q,,\n2,,,,Q\n3,Q,,,\n4,,,Q,",
        ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,",
        "Report,,,\n,,,\n,Q,,\n,,,Q\n,,,\nQ,,,\n,,Q,\n,,,\n,,,\n,,,\n,,,",
        ",1,,\n,,,1\n1,,,\n,,1,",
        "+---+\n|   | Q |   |   |\n+---+\n|   |   |   | Q |\n+---+\n| Q |   |   |   |\n+---+\n|   |   | Q |   |",
        "┌────┐\n│·♛··│\n│···♕│\n│♛·×·│\n│··♛·│\n└────┘",
        "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        "# G . .\n. . . Q\nQ . . #\n# # Q .",
        "#Q##\n###Q\nQ###\n##Q#",
        "1Q2/3Q/Q3/2Q1",
        "FEN: 1q2/3q/q3/2q1 b - - 0 1",
        "[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]",
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2])]);
}

#[test]
fn several_solutions_read_with_their_labels_and_sizes() {
    let forms = [
        "1) 1 3 0 2\n2) 2 0 3 1",
        "4\n1 3 0 2\n4\n2 0 3 1",
        "Solutions:\nSolution 1:\n1\n3\n0\n2\nSolution 2:\n2\n0\n3\n1",
        ",q1,q2,q3,q4\n0,2,4,1,3\n1,3,1,4,2",
        "4\n.Q..\n...Q\nQ...\n..Q.\n4\n..Q.\nQ...\n...Q\n.Q..",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n*********\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
        "[[1, 3, 0, 2], [2, 0, 3, 1]]",
        "List(List(1, 3, 0, 2), List(2, 0, 3, 1))",
        r#"[[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]"#,
        r#"{"n": 4, "solutions": [[2, 4, 1, 3], [3, 1, 4, 2]]}"#,
        "b4 d3 a2 c1\nc4a3d2b1",
        "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)",
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2]), Ok(vec![2, 0, 3, 1])]);
    assert!(verdict("4\n1 3 0 2\n0 2 4 1 3").unwrap());
    for label in ["Answer: @\n", "solution number @\n", "Solution #@: ", "@. "] {
        let text: String = (1..=2500).map(|number| label.replace('@', &number.to_string()) + "1 3 0 2\n").collect();
        assert_eq!(placements(text).expect(label), vec![Ok(vec![1, 3, 0, 2]); 2500], "{label}");
    }
}

#[test]
fn the_squares_of_a_board_hold_for_every_solution_below_them() {
    let blocked = Err(Violation::Blocked(Square::new(0, 2)));
    let forms = [
        "blocked: c4\nqueens: b4 d3 a2 c1\nqueens: c4 a3 d2 b1",
        r#"{"solutions": [[1, 3, 0, 2], [2, 0, 3, 1]], "blocked": [[0, 2]]}"#,
    ];
    assert_all_read(|text| placements(text), &forms, vec![Ok(vec![1, 3, 0, 2]), blocked]);
}

#[test]
fn a_board_of_one_square_reads_in_every_form() {
    for form in ["0", "1", "Q", "G", "♛", "a1", "[0]", r#"{"n":1,"columns":[0]}"#, r#"{"n":1,"base":1,"columns":[1]}"#]
    {
        assert_eq!(placements(form).unwrap(), [Ok(vec![0])], "{form}");
    }
}

#[test]
fn a_matrix_without_separators_may_start_like_a_number() {
    assert_eq!(placements("10000\n00100\n00001\n01000\n00010").unwrap(), [Ok(vec![0, 2, 4, 1, 3])]);
}

#[test]
fn a_rising_list_above_a_rule_is_not_a_header() {
    assert_eq!(placements("q = [1, 2, 3, 4];\n----------").unwrap(), [Ok(vec![0, 1, 2, 3])]);
}

#[test]
fn utf16_is_read_by_its_byte_order_mark() {
    let text: Vec<u8> = "\u{feff}1 3 0 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(placements(text).unwrap(), [Ok(vec![1, 3, 0, 2])]);
}

#[test]
fn a_placement_that_is_no_list_of_columns_says_why() {
    let cases = [
        ("QQ..\n...Q\nQ...\n..Q.", Violation::Attack(Square::new(0, 0), Square::new(0, 1))),
        (".Q..\n....\nQ...\n..Q.", Violation::EmptyRow(1)),
        ("1 -1 0 2", Violation::EmptyRow(1)),
        ("n = 4000000000\n(0, 1) (1, 3)", Violation::EmptyRow(2)),
        (r#"{"n":5,"columns":[1,3,0,2]}"#, Violation::WrongSize { rows: 4, n: 5 }),
        (r#"{"columns":[1,3,0,2],"blocked":[[0,1]]}"#, Violation::Blocked(Square::new(0, 1))),
    ];
    for (text, violation) in cases {
        assert_eq!(placements(text).unwrap(), [Err(violation)], "{text}");
    }
}
