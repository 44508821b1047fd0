//! Placements, as programs print them and people type them.

use n_queens::format::Reader;
use n_queens::{Base, Square, Violation};

use crate::{assert_refused, placements, sample};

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
    assert_eq!(placements("0 1").unwrap(), [Ok(vec![0, 1])]);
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
fn the_ways_people_write_a_solution_agree() {
    let forms = [
        "Solution 1: 1 3 0 2",
        "Solution #1: [1, 3, 0, 2]  # checked",
        "1. 1 3 0 2",
        "1: 1 3 0 2",
        "2024-01-15\n1-3-0-2",
        "# 4 queens, found 2024-01-15\n1,3,0,2 // the first",
        "4\n1 3 0 2",
        "4\n2\n4\n1\n3",
        "N = 4\n\"1\";\"3\";\"0\";\"2\"",
        "q1,q2,q3,q4\n2,4,1,3",
        "1\n\n3\n\n0\n\n2\n",
        "(1, 3, 0, 2)",
        "array([1, 3,\n       0, 2], dtype=int32)",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "[1. 3. 0. 2.]",
        "n = 4; q = array1d(1..4, [2, 4, 1, 3]);\n----------\n==========",
        "q = [| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0 |];",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        "[['.', 'Q', '.', '.'], ['.', '.', '.', 'Q'], ['Q', '.', '.', '.'], ['.', '.', 'Q', '.']]",
        "0100\n0001\n1000\n0010",
        "[(0, 1), (1, 3), (2, 0), (3, 2)]",
        "(1, 2) (2, 4) (3, 1) (4, 3)",
        "0,1 1,3 2,0 3,2",
        "{0: 1, 1: 3, 2: 0, 3: 2}",
        "row,column\n0,1\n1,3\n2,0\n3,2",
        "col row\n1 0\n3 1\n0 2\n2 3",
        "Queen at row 0, column 1\nQueen at row 1, column 3\nQueen at row 2, column 0\nQueen at row 3, column 2",
        "B4\nD3\nA2\nC1",
        "Qb4 Qd3 Qa2 Qc1",
        "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d",
        "  0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
        ",A,B,C,D\n1,,Q,,\n2,,,,Q\n3,Q,,,\n4,,,Q,",
        ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,",
        ",1,,\n,,,1\n1,,,\n,,1,",
        "+---+\n|   | Q |   |   |\n+---+\n|   |   |   | Q |\n+---+\n| Q |   |   |   |\n+---+\n|   |   | Q |   |",
        "┌────┐\n│·♛··│\n│···♕│\n│♛·×·│\n│··♛·│\n└────┘",
        "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        "# G . .\n. . . Q\nQ . . #\n# # Q .",
        r#"{"n":4,"status":"solved","base":1,"columns":[2,4,1,3],"fallback":false,"seed":"7","seconds":1e-5}"#,
        "{\n  \"queens\": [\n    {\"row\": 0, \"col\": 1}, {\"row\": 1, \"col\": 3},\n    [2, 0], [3, 2]\n  ]\n}",
    ];
    let is_right = |form: &&str| placements(form).is_ok_and(|read| read == [Ok(vec![1, 3, 0, 2])]);
    let wrong: Vec<_> = forms.iter().filter(|form| !is_right(form)).map(|form| (form, placements(form))).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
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
        (",Q,,\n,,,\nQ,,,\n,,Q,", Violation::EmptyRow(1)),
        ("1 -1 0 2", Violation::EmptyRow(1)),
        ("n = 4000000000\n(0, 1) (1, 3)", Violation::EmptyRow(2)),
        (r#"{"n":5,"columns":[1,3,0,2]}"#, Violation::WrongSize { rows: 4, n: 5 }),
        (r#"{"columns":[1,3,0,2],"blocked":[[0,1]]}"#, Violation::Blocked(Square::new(0, 1))),
    ];
    for (text, violation) in cases {
        assert_eq!(placements(text).unwrap(), [Err(violation)], "{text}");
    }
}

#[test]
fn unreadable_text_is_refused_at_its_line() {
    assert_refused(placements(sample("grid-ragged.txt")), 3, "3 squares");
    assert_refused(placements(""), 1, "no placement");
    assert_refused(placements("=====UNSATISFIABLE====="), 1, "no placement");
    assert_refused(placements(r#"{"n":3,"status":"none","columns":null}"#), 1, "no solution");
    assert_refused(placements("1 3 0 2\n2 0 oops 1"), 2, "looks like data");
    assert_refused(placements("\n[1, 3, 0"), 2, "closing");
    assert_refused(placements("[1, 3, ..., 2]"), 1, "not a column");
    assert_refused(placements("1 3 -4 2"), 1, "out of range");
    assert_refused(placements(".Q..\n...Q\nQ..."), 1, "square");
    assert_refused(placements("4\n3\n1\n0\n2"), 1, "size or the first column");
    assert_refused(placements("[".repeat(100_000)), 1, "nested");
}
