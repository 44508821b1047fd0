//! Reading on many threads, with the small pieces of a test build, against reading on one.

use std::fs::{self, File};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_long_list_reads_the_same_on_any_threads_whatever_interrupts_it() {
    let (folder, mut rng, mut whole) = (tempfile::tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(2), 0);
    let path = folder.path().join("list");
    for round in 0..150 {
        let (open, separator, close) =
            [("", " ", "\n"), ("", "\n", ""), ("[", ", ", "]\n"), ("", ",", "\n0 1\n")][round % 4];
        let numbers: Vec<String> =
            (0..rng.random_range(30_000..60_000)).map(|at| (at * 7 % 29_989 + 1).to_string()).collect();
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
        let shared = Reader::new().placements_in(File::open(&path).unwrap(), Some(rng.random_range(2..20))).unwrap();
        assert!(shared.map(shown).eq(expected.iter().cloned()), "round {round}");
        whole += usize::from(expected[0].is_ok());
    }
    assert!((60..150).contains(&whole), "{whole}");
}
