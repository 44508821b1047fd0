//! Compares reading a long list on many threads with reading it on one.

use std::fs::{self, File};
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

/// Reads `rounds` lists, two in three of them damaged, on one thread and on many. Returns how many had no error.
fn compare_threads(sizes: Sizes, lengths: Range<usize>, rounds: usize) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut whole = 0;
    let path = folder.path().join("list");
    for round in 0..rounds {
        let (open, separator, close) =
            [("", " ", "\n"), ("", "\n", ""), ("[", ", ", "]\n"), ("", ",", "\n0 1\n")][round % 4];
        let numbers: Vec<String> =
            (0..rng.random_range(lengths.clone())).map(|at| (at * 7 % 29_989 + 1).to_string()).collect();
        let mut text = [open, &numbers.join(separator), close].concat();
        for _ in 0..round % 3 {
            let odd = [
                "\n",
                "\n\n",
                "\r\n",
                "x",
                ",,",
                "-1",
                "00",
                "99999999999",
                "                                        ",
            ];
            text.insert_str(rng.random_range(0..text.len()), odd.choose(&mut rng).unwrap());
        }
        fs::write(&path, &text).unwrap();
        let shown = |placement: Result<Placement>| placement.map_err(|error| error.to_string());
        let expected: Vec<_> = Reader::new().placements(text.as_bytes()).map(shown).collect();
        let file = File::open(&path).unwrap();
        let bulk = Bulk::new(&file, Workers::new(Some(rng.random_range(2..20))).unwrap(), sizes);
        let shared = Reader::new().placements(file).with(bulk);
        assert!(shared.map(shown).eq(expected.iter().cloned()), "round {round}");
        whole += usize::from(expected[0].is_ok());
    }
    whole
}

#[test]
fn a_long_list_reads_the_same_on_any_threads_whatever_interrupts_it() {
    let whole = compare_threads(Sizes { piece: 100, threads_after: 10 }, 30_000..60_000, 150);
    assert!((60..150).contains(&whole), "{whole}");
}

#[test]
fn a_list_of_many_pieces_of_the_released_size_reads_the_same_on_any_threads() {
    assert!(compare_threads(Sizes::RELEASED, 500_000..1_000_000, 12) >= 4);
}
