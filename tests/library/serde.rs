use n_queens::{Board, Counter, Diagonal, Solution, Solver};
use serde_json::{from_str, from_value, json, to_string, to_value};

use crate::empty;

#[test]
fn a_board_is_serialized_as_a_board_file() {
    let board = empty(8).with_queen(4, 1).unwrap().with_blocked(7, 3).unwrap();
    let board = board.with_blocked_diagonal(Diagonal::Rising(2)).unwrap();
    let text = to_string(&board).unwrap();
    assert_eq!(text, r#"{"n":8,"base":0,"given":[[4,1]],"blocked":[[7,3]],"diags":[[2,1]]}"#);
    assert_eq!(from_str::<Board>(&text).unwrap(), board);
    #[cfg(feature = "read")]
    assert_eq!(n_queens::format::Reader::new().board(text.as_bytes()).unwrap(), board);
}

#[test]
fn what_a_type_promises_holds_for_what_is_deserialized() {
    for board in [
        json!({ "n": 0 }),
        json!({ "n": 4, "given": [[4, 0]] }),
        json!({ "n": 4, "base": 1 }),
        json!({ "n": 4, "queens": [[0, 0]] }),
        json!({ "n": 4, "diags": [[0, 2]] }),
    ] {
        assert!(from_value::<Board>(board.clone()).is_err(), "{board}");
    }
    assert!(from_str::<Solution>("[0, 1, 2, 3]").unwrap_err().to_string().contains("attack"));
}

#[test]
fn a_report_has_the_fields_of_the_command() {
    let solved = to_value(Solver::new().seed(7).solve(&empty(4).with_queen(0, 1).unwrap()).unwrap()).unwrap();
    assert!(
        solved["status"] == "solved" && solved["seed"] == 7 && solved["columns"] == json!([1, 3, 0, 2]),
        "{solved}"
    );
    let counted = to_value(Counter::new().fundamental(true).count(&empty(8)).unwrap()).unwrap();
    assert!(counted["n"] == 8 && counted["total"] == 92 && counted["fundamental"] == 12, "{counted}");
}
