//! Journals written from the format's description alone, with any sums and right checksums.

use std::fs;
use std::ops::Range;
use std::path::Path;

fn sealed(header: &str, text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(format!("{header}{text}").as_bytes()))
}

/// The positions and the total of each record.
pub fn records(path: &Path) -> Vec<(Range<u64>, u128)> {
    let record = |line: &str| {
        let numbers: Vec<u64> = line.split(' ').take(3).map(|word| word.parse().unwrap()).collect();
        (numbers[0]..numbers[1], numbers[2].into())
    };
    fs::read_to_string(path).unwrap().lines().skip(1).filter(|line| !line.starts_with('#')).map(record).collect()
}

/// A journal of `count 8` by the join, without notes.
pub fn write(path: &Path, shard: &str, records: &[(Range<u64>, u128)]) {
    let job = "n=8 board=6c62272e07bb014262b821756295c58d symmetries=0 method=join scheme=join-1 units=70";
    let header = format!("nqueens-journal 1 {job} shard={shard}");
    let lines = records.iter().map(|(at, total)| sealed(&header, &format!("{} {} {total} 0 0", at.start, at.end)));
    fs::write(path, sealed("", &header) + lines.collect::<String>().as_str()).unwrap();
}

/// Adds 8 to sum number `sum` of record number `record`, and returns its positions.
pub fn falsify(path: &Path, record: usize, sum: usize) -> Range<u64> {
    let text = fs::read_to_string(path).unwrap();
    let header = text.lines().next().unwrap();
    let line = text.lines().nth(1 + record).unwrap();
    let mut numbers: Vec<u64> = line.split(' ').take(5).map(|word| word.parse().unwrap()).collect();
    numbers[2 + sum] += 8;
    let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
    let forged = sealed(header.rsplit_once(' ').unwrap().0, &words.join(" "));
    fs::write(path, text.replace(&format!("\n{line}\n"), &format!("\n{forged}"))).unwrap();
    numbers[0]..numbers[1]
}
