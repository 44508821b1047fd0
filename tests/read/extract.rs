//! Finding placements in other programs' printouts.

use std::io::{self, Read};

use n_queens::format::{Extractor, Shape};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::{is_solution, joined, verdict};

fn found(extractor: Extractor, text: impl AsRef<[u8]>) -> String {
    joined(extractor.matches(text.as_ref()).flat_map(Result::unwrap), "; ")
}

#[track_caller]
fn check(shape: Shape, cases: &[(&str, &str)]) {
    let found = |text| found(Extractor::new(4, shape), text);
    let wrong = cases.iter().filter(|(text, expected)| found(text) != *expected);
    let wrong = joined(wrong.map(|(text, _)| format!("{text:?}: {:?}", found(text))), "\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_list_is_exactly_n_numbers_in_a_row() {
    let cases = [
        ("size: 4, took: 0.02s, best: 1,3,0,2", "1 3 0 2"),
        ("Solution 12: [2, 4, 1, 3] in 17 steps", "2 4 1 3"),
        ("3. 1 3 0 2", "1 3 0 2"),
        ("[[1] [3] [0] [2]]", "1 3 0 2"),
        ("[[1, 3, 0, 2], [2, 0, 3, 1]]", "1 3 0 2; 2 0 3 1"),
        ("4x4: 1-3-0-2 | nodes 31", "1 3 0 2"),
        ("1, 3; 0, 2.", "1 3 0 2"),
        ("-1 3 0 2", "-1 3 0 2"),
        ("0 2 4 1 3\n1 3 0\n1 3 0 2.5\nx1 x3 x0 x2\nSolution 1: 3 0 2", ""),
    ];
    check(Shape::List, &cases);
}

#[test]
fn pairs_and_squares_come_n_to_a_line() {
    let pairs = [
        ("found (0, 1) (1, 3) (2, 0) (3, 2) at 12:30", "1 3 0 2"),
        ("row(1) queen(4,3) queen(1,2) queen(2,4) queen(3,1)", "2 4 1 3"),
        ("{0: 1, 1: 3, 2: 0, 3: 2}", "1 3 0 2"),
        ("S = [1/2, 2/4, 3/1, 4/3]", "2 4 1 3"),
        ("[0, 1][1, 3][2, 0][3, 2][0, 2][1, 0][2, 3][3, 1]", "1 3 0 2; 2 0 3 1"),
        ("(0,1) (0,3) (2,0) (3,2)", "(0,1) (0,3) (2,0) (3,2)"),
        ("(0,1) (1,3) (2,0) (7,2)", "(0,1) (1,3) (2,0) (7,2)"),
        ("(0,1) (1,3) (2,0)\n(0,1) (1,3) (2,0) (3,2) (4,4)", ""),
        ("(0,0) (1,4) (2,7) (3,5) (4,2) (5,6) (6,1) (7,3)", ""),
    ];
    check(Shape::Pairs, &pairs);
    check(Shape::Chess, &[("v2 on x86: Qb4, Qd3, Qa2, Qc1", "1 3 0 2"), ("a2b4c1d3 A3 B1 C4 D2", "1 3 0 2; 2 0 3 1")]);
}

#[test]
fn a_grid_is_the_places_of_its_marks() {
    let cases = [
        ("Queens:\n|___|_Q_|___|___|\n\n|___|___|___|_Q_|\n\n|_Q_|___|___|___|\n\n|___|___|_Q_|___|", "1 3 0 2"),
        ("q to quit\n\n.Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", "1 3 0 2; 2 0 3 1"),
        ("· \x1b[31m♛\x1b[0m · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·", "1 3 0 2"),
        ("QQ..\n...Q\nQ...\n..Q.", "(0,0) (0,1) (1,3) (2,0) (3,2)"),
        (".Q..\n...Q\n\nQ...\n..Q.", ""),
        ("Q....\n..Q..\n....Q\n.Q...\n...Q.", ""),
    ];
    check(Shape::Grid, &cases);
    let ones = Extractor::new(4, Shape::Grid).queen_mark('1');
    assert_eq!(found(ones, "Solution 1:\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"), "1 3 0 2");
    let boxed =
        b"\xb3 \xb3Q\xb3 \xb3 \xb3\n\xb3 \xb3 \xb3 \xb3Q\xb3\n\xb3Q\xb3 \xb3 \xb3 \xb3\n\xb3 \xb3 \xb3Q\xb3 \xb3";
    assert_eq!(found(Extractor::new(4, Shape::Grid), boxed), "1 3 0 2");
}

#[test]
fn a_match_comes_before_the_input_ends() {
    let broken = "best: 1 3 0 2\n".as_bytes().chain(Failing);
    let mut matches = Extractor::new(4, Shape::List).matches(broken);
    assert_eq!(matches.next().unwrap().unwrap(), ["1 3 0 2"]);
    assert!(matches.next().unwrap().is_err());
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn extracting_never_makes_a_wrong_placement_right_or_a_right_one_wrong() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut solutions: Vec<Vec<u32>> = n_queens::solutions(7).unwrap().map(|it| it.unwrap().into()).collect();
    for _ in 0..2000 {
        solutions.shuffle(&mut random);
        let mut columns = solutions[0].clone();
        for _ in 0..random.random_range(0..3) {
            *columns[random.random_range(0..7)..].first_mut().unwrap() = random.random_range(0..7);
        }
        let each = |separator, write: &dyn Fn(u32, u32) -> String| {
            joined((0..).zip(&columns).map(|(row, &it)| write(row, it)), separator)
        };
        let printouts = [
            (Shape::List, format!("{columns:?}")),
            (Shape::Pairs, each(" ", &|row, column| format!("q({},{})", row + 1, column + 1))),
            (Shape::Chess, each(", ", &|row, column| format!("{}{}", char::from(b'a' + column as u8), 7 - row))),
            (Shape::Grid, each("\n", &|_, own| joined((0..7).map(|it| if it == own { " Q " } else { ":::" }), "|"))),
        ];
        let (shape, text) = printouts.choose(&mut random).unwrap();
        let lines = found(Extractor::new(7, *shape), format!("Run 12 took 0.5 s\n{text}\nnodes: 90"));
        assert_eq!(verdict(&format!("n = 7\n{lines}")).unwrap(), is_solution(&columns), "{text}");
    }
}
