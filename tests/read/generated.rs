//! Seeded random input: what is written reads back the same, and damaged text never panics.

use n_queens::format::{Extractor, Reader, Shape};
use n_queens::{Base, Board};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::{joined, placements, sample, verdict};

fn permutation(n: u32, random: &mut Xoshiro256PlusPlus) -> Vec<u32> {
    let mut columns: Vec<u32> = (0..n).collect();
    // A first line that counts up could be a header.
    while columns.is_sorted() {
        columns.shuffle(random);
    }
    columns
}

fn drawn<'a>(n: u32, separator: &str, mark: impl Fn(u32, u32) -> &'a str) -> String {
    (0..n).map(|row| joined((0..n).map(|column| mark(row, column)), separator) + "\n").collect()
}

fn lists(columns: &[u32], base: u32) -> Vec<String> {
    let list = |separator| joined(columns.iter().map(|column| column + base), separator);
    vec![
        list(" ") + "\n",
        list("\t") + "\r",
        format!("Solution: {}\r\n", list(", ")),
        format!("\"{}\"\n", list("\";\"")),
        format!("Columns\n{}\n\n", list("\r\n")),
        format!("q = [{}];\n----------\n", list(", ")),
        format!("{{\"n\":{},\"base\":{base},\"columns\":[{}]}}\n", columns.len(), list(",")),
        format!("{{\n  \"columns\": [\n    {}\n  ]\n}}\n", list(",\n    ")),
    ]
}

#[test]
fn many_solutions_in_one_text_read_back_the_same() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..150 {
        let n = random.random_range(4..20);
        let base = random.random_range(0..2);
        let solutions: Vec<_> = (0..3).map(|_| permutation(n, &mut random)).collect();
        let forms = |columns: &Vec<u32>| {
            let mut forms = lists(columns, base);
            // From 0, a column of numbers that starts with N - 1 may be refused as a size above a shorter list.
            forms[4] = lists(columns, 1).swap_remove(4);
            for (open, queen, separator) in
                [(".", "Q", " "), ("·", "♛", " "), ("0", "1", " "), ("", "q", ","), ("-", "G", "")]
            {
                let mark = |row, column| if columns[row as usize] == column { queen } else { open };
                forms.push(drawn(n, separator, mark) + "\n");
            }
            let pairs = || columns.iter().zip(base..).map(|(column, row)| (row, column + base));
            forms.push(format!("{:?}\n", pairs().collect::<Vec<_>>()));
            forms.push(joined(pairs().map(|(row, column)| format!("{row} {column}")), "\n") + "\n\n");
            forms
        };
        let written: Vec<_> = solutions.iter().map(forms).collect();
        for form in 0..written[0].len() {
            let text = joined(written.iter().map(|forms| &forms[form]), "");
            assert_eq!(
                placements(&text).expect(&text),
                solutions.iter().cloned().map(Ok).collect::<Vec<_>>(),
                "{text}"
            );
        }
    }
}

#[test]
fn lists_longer_than_the_buffer_read_back_the_same() {
    let columns = permutation(60_000, &mut Xoshiro256PlusPlus::seed_from_u64(2));
    for (form, text) in lists(&columns, 0).iter().enumerate() {
        assert!(placements(text).unwrap() == [Ok(columns.clone())], "form {form}");
    }
}

#[test]
fn random_boards_read_back_the_same() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..500 {
        let n = random.random_range(2..12);
        let kinds = random.random_range(2..12);
        let mut board = Board::new(n).unwrap();
        let mut queens = Vec::new();
        let mut blocked = Vec::new();
        for (row, column) in (0..n * n).map(|at| (at / n, at % n)) {
            match random.random_range(0..kinds) {
                0 => (board, ()) = (board.with_queen(row, column).unwrap(), queens.push([row, column])),
                1 => (board, ()) = (board.with_blocked(row, column).unwrap(), blocked.push([row, column])),
                _ => {}
            }
        }
        let from_one: Vec<_> = blocked.iter().map(|square| square.map(|index| index + 1)).collect();
        let mut forms = vec![
            format!("letting n = {n}\nletting init = {queens:?}\nletting blocks = {from_one:?}"),
            format!(r#"{{"n": {n}, "queens": {queens:?}, "blocked": {blocked:?}}}"#),
        ];
        for (marks, separator) in
            [([".", "G", "#"], " "), (["·", "♕", "×"], " "), ([".", "Q", "#"], ""), (["", "Q", "#"], ",")]
        {
            let kind =
                |row, column| usize::from(board.is_given(row, column)) + 2 * usize::from(board.is_blocked(row, column));
            forms.push(drawn(n, separator, |row, column| marks[kind(row, column)]));
        }
        for text in forms {
            let reader = if text.contains("blocks") { Reader::new() } else { Reader::new().base(Base::Zero) };
            // Without an open square, `#` could be one.
            let reader = if kinds == 2 { reader.blocked_mark('#') } else { reader };
            assert_eq!(reader.board(text.as_bytes()).expect(&text), board, "{text}");
        }
    }
}

#[test]
fn damaged_text_never_panics() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let table = String::from_utf8(sample("expected.tsv")).unwrap();
    let names = table.lines().skip(1).filter_map(|row| row.split('\t').next()).filter(|name| !name.is_empty());
    let mut seeds: Vec<Vec<u8>> = names.map(sample).collect();
    seeds.extend(lists(&[1, 3, 0, 2], 0).into_iter().map(String::into_bytes));
    let printouts = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/printouts")).unwrap();
    let mut printouts: Vec<_> = printouts.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    printouts.sort();
    seeds.extend(printouts.into_iter().filter(|text| text.len() < 1000));
    seeds.extend([&b"n = 4\nnumdiags = 1\ndiags = [[0, 0]]"[..], b"0 1\n1 3\n", b"Q", b""].map(Vec::from));
    let pieces = r#"[ ] { } ( ) " ' \ , ; : = | # $ % // - -1 . _ 0 1 2 4 4294967295 4294967294 1e9 Q x a1 zz9 é ♛ ─ İ null n= init= blocked: "n": array("#;
    let pieces: Vec<&str> = pieces.split(' ').chain([" ", "\n", "\r", "\t", "\0"]).collect();
    for _ in 0..40_000 {
        let mut text = seeds.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..8) {
            let start = random.random_range(0..=text.len());
            let end = text.len().min(start + [0, 0, 1, 3, 50].choose(&mut random).unwrap());
            text.splice(start..end, pieces.choose(&mut random).unwrap().bytes());
        }
        let reader = match random.random_range(0..4) {
            0 => Reader::new().size(random.random_range(1..9)).base(Base::One),
            1 => Reader::new().blocked_mark(pieces.choose(&mut random).unwrap().chars().next().unwrap()),
            _ => Reader::new(),
        };
        let _ = reader.board(&text[..]);
        assert!(reader.boards(&text[..]).map(|text| text?.board()).count() <= text.len() + 1);
        let _ = verdict(&String::from_utf8_lossy(&text));
        let extractor = Extractor::new(random.random_range(1..9), *Shape::ALL.choose(&mut random).unwrap());
        assert!(extractor.matches(&text[..]).all(|found| found.is_ok()));
        assert!((1..=text.len() + 1).contains(&reader.placements(&text[..]).count()));
    }
}
