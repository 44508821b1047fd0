//! Compares reading a very long list from a file on many threads with reading it from memory on one.

use std::fs::{self, File};

use n_queens::format::{Placement, Reader};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::joined;

#[test]
fn a_long_list_reads_the_same_on_any_threads_whatever_interrupts_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let layouts = [("", " ", "\n"), ("", "\n", ""), ("[", ", ", "]\n"), ("", ",", "\n0 1 2\n")];
    let odd = ["\n", "\n\n", "\r\n", "x", ",,", " -1 ", "00", "99999999999", &" ".repeat(40)];
    let mut whole = 0;
    for round in 0..72 {
        let (open, separator, close) = layouts[round % 4];
        let count = if round < 4 { 2_000_000 } else { random.random_range(300_000..500_000) };
        let mut text = [open, &joined((0..count).map(|at| at * 7 % 29_989), separator), close].concat();
        for _ in 0..round / 4 % 3 {
            text.insert_str(random.random_range(0..text.len()), odd.choose(&mut random).unwrap());
        }
        fs::write(&path, &text).unwrap();
        let shown = |placement: n_queens::Result<Placement>| placement.map_err(|error| error.to_string());
        let expected: Vec<_> = Reader::new().placements(text.as_bytes()).map(shown).collect();
        let shared = Reader::new().placements_in(File::open(&path).unwrap(), Some(random.random_range(2..9))).unwrap();
        assert!(shared.map(shown).eq(expected.iter().cloned()), "round {round}");
        whole += usize::from(expected[0].as_ref().is_ok_and(|placement| placement.n == count));
    }
    assert!((24..60).contains(&whole), "{whole}");
}
