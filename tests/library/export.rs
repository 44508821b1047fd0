//! Exported boards. The models are solved by a plain search that knows nothing of queens.

use n_queens::format::{Export, Exporter};
use n_queens::{Board, ErrorKind};

use crate::{brute, empty, families, random_board};

fn exported(format: Export, board: &Board) -> String {
    let mut text = Vec::new();
    Exporter::new(format).write(&mut text, board).unwrap();
    String::from_utf8(text).unwrap()
}

/// Factors of variables, and the least that they add up to.
type Constraint = (Vec<(i32, usize)>, i32);

fn from_dimacs(text: &str) -> (usize, Vec<Constraint>) {
    let mut lines = text.lines().filter(|line| !line.starts_with('c'));
    let header: Vec<usize> = lines.next().unwrap()["p cnf ".len()..].split(' ').map(|n| n.parse().unwrap()).collect();
    let clause = |line: &str| {
        let mut literals: Vec<i32> = line.split(' ').map(|literal| literal.parse().unwrap()).collect();
        assert_eq!(literals.pop(), Some(0));
        let least = 1 - literals.iter().filter(|&&literal| literal < 0).count() as i32;
        (literals.iter().map(|literal| (literal.signum(), literal.unsigned_abs() as usize)).collect(), least)
    };
    let clauses: Vec<Constraint> = lines.map(clause).collect();
    assert_eq!(clauses.len(), header[1]);
    (header[0], clauses)
}

fn from_opb(text: &str) -> (usize, Vec<Constraint>) {
    let header: Vec<usize> = text.lines().next().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
    let mut constraints = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('*')) {
        let words: Vec<&str> = line.split(' ').collect();
        let [terms @ .., relation, right, ";"] = &words[..] else { panic!("{line}") };
        for sign in if *relation == "=" { &[1, -1][..] } else { &[1] } {
            let term = |term: &[&str]| (sign * term[0].parse::<i32>().unwrap(), term[1][1..].parse().unwrap());
            constraints.push((terms.chunks(2).map(term).collect(), sign * right.parse::<i32>().unwrap()));
        }
    }
    assert_eq!(constraints.len(), header[1] + header[2]);
    (header[0], constraints)
}

/// Every assignment of all the variables that extends `values`. The variable 0 is not used.
fn models(constraints: &[Constraint], mut values: Vec<Option<bool>>) -> Vec<Vec<Option<bool>>> {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (terms, least) in constraints {
            let most = |&(factor, at): &(i32, usize)| values[at].map_or(factor.max(0), |is| factor * i32::from(is));
            let slack = terms.iter().map(most).sum::<i32>() - least;
            if slack < 0 {
                return Vec::new();
            }
            for &(factor, at) in terms {
                if factor.abs() > slack && values[at].is_none() {
                    values[at] = Some(factor > 0);
                    has_changed = true;
                }
            }
        }
    }
    let Some(at) = (1..values.len()).find(|&at| values[at].is_none()) else { return vec![values] };
    let with = |value| {
        values[at] = Some(value);
        models(constraints, values.clone())
    };
    [true, false].into_iter().flat_map(with).collect()
}

#[test]
fn both_models_have_exactly_the_solutions_of_the_board() {
    let long_lines = (0..10).map(|seed| families::board(&format!("planted 10 7 {seed}")));
    let mut solvable = 0;
    for board in (0..300).map(|seed| random_board(seed, 8)).chain(long_lines) {
        let n = board.n();
        let expected = brute::solutions(&board);
        let models = [from_dimacs(&exported(Export::Dimacs, &board)), from_opb(&exported(Export::Opb, &board))]
            .map(|(variables, constraints)| models(&constraints, vec![None; variables + 1]));
        for found in models {
            let columns = |values: &Vec<_>| {
                Vec::from_iter((0..n * n).filter(|&at| values[at as usize + 1] == Some(true)).map(|at| at % n))
            };
            assert_eq!(Vec::from_iter(found.iter().map(columns)), expected, "{board:?}");
        }
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 60);
}

#[test]
fn a_model_grows_with_its_open_squares() {
    let clauses = |board: &Board| from_dimacs(&exported(Export::Dimacs, board)).1.len();
    assert!(clauses(&empty(100)) < 15 * 100 * 100);
    assert!(clauses(&families::board("keep 100 90 1")) < 100 * 100 + 2000);
}

#[test]
fn a_format_refuses_what_it_cannot_hold_and_writes_nothing() {
    let both = empty(4).with_queen(0, 1).unwrap().with_blocked(0, 1).unwrap();
    let too_large = Export::ALL.iter().filter(|&&format| format != Export::Json).map(|&format| (format, empty(5001)));
    for (format, board) in too_large.chain([(Export::Board, both)]) {
        let mut text = Vec::new();
        assert_eq!(Exporter::new(format).write(&mut text, &board).unwrap_err().kind(), ErrorKind::NotExportable);
        assert!(text.is_empty());
    }
    assert_eq!(
        exported(Export::Json, &empty(u32::MAX)),
        "{\"n\":4294967295,\"base\":0,\"queens\":[],\"blocked\":[]}\n"
    );
}

#[cfg(feature = "read")]
#[test]
fn json_and_grids_are_read_back_as_the_same_board() {
    use n_queens::{Base, format::Reader};

    let squares = |board: &Board| {
        let all = (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| (row, column)));
        Vec::from_iter(all.map(|(row, column)| (board.is_given(row, column), board.is_blocked(row, column))))
    };
    for board in (0..4000).map(|seed| random_board(seed, 1 + seed as u32 % 12)) {
        let read = |text: &[u8]| {
            Reader::new().board(text).unwrap_or_else(|error| panic!("{error}:\n{}", String::from_utf8_lossy(text)))
        };
        for base in [Base::Zero, Base::One] {
            let mut json = Vec::new();
            Exporter::new(Export::Json).base(base).write(&mut json, &board).unwrap();
            assert_eq!(read(&json), board, "{}", String::from_utf8_lossy(&json));
        }
        if !squares(&board).contains(&(true, true)) {
            let grid = exported(Export::Board, &board);
            assert_eq!(squares(&read(grid.as_bytes())), squares(&board), "{grid}");
        }
    }
}
