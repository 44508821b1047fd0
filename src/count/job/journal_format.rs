//! The text of a journal, version 1. `docs/journal.md` is its reference.
//!
//! A header line names the job, and each later line holds the sums of one range of positions. Every line ends in a
//! CRC-32, and a record's covers the header too, so no record fits another job. Records stand alone: a damaged one is
//! passed over, and its units are counted again.

use std::fmt::Write;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use super::fault::{Difference, Fault};
use super::ledger::{Ledger, Record};
use super::shard::Shard;
use crate::board::{Board, Diagonal};
use crate::count::method::engine::Sums;
use crate::count::scheme::Scheme;

const MAGIC: &str = "nqueens-journal";
const VERSION: &str = "1";
/// No line is longer. Reading stops there, so another kind of file is refused at once, however large.
const LONGEST_LINE: u64 = 512;

/// The identity of a job, and of one share of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) n: u32,
    board: u128,
    /// How many symmetries the board has, if classes are counted too; else 0.
    pub(crate) symmetries: u32,
    pub(crate) scheme: Scheme,
    pub(crate) units: u64,
    pub(crate) shard: Shard,
}

impl Header {
    pub(crate) fn new(board: &Board, scheme: Scheme, fundamental: bool, units: u64, shard: Shard) -> Self {
        let symmetries = if fundamental { board.symmetries().len() as u32 } else { 0 };
        Header { n: board.n(), board: digest(board), symmetries, scheme, units, shard }
    }

    pub(crate) fn positions(&self) -> Range<u64> {
        self.shard.positions(self.units)
    }

    pub(crate) fn is_for(&self, board: &Board) -> bool {
        (self.n, self.board) == (board.n(), digest(board))
    }

    /// In what this job differs from another, whatever their shares.
    pub(super) fn difference(&self, other: &Header) -> Option<Difference> {
        Some(if self.n != other.n {
            Difference::Size(self.n, other.n)
        } else if self.board != other.board {
            Difference::Squares
        } else if self.symmetries != other.symmetries {
            Difference::HasClasses(self.symmetries > 0)
        } else if (self.scheme, self.units) != (other.scheme, other.units) {
            Difference::Scheme(self.scheme, other.scheme)
        } else {
            return None;
        })
    }

    fn text(&self) -> String {
        let Header { n, board, symmetries, scheme, units, shard } = self;
        let (method, scheme) = (scheme.method(), scheme.name());
        format!(
            "{MAGIC} {VERSION} n={n} board={board:032x} symmetries={symmetries} method={method} scheme={scheme} units={units} shard={shard}"
        )
    }

    pub(crate) fn line(&self) -> String {
        let text = self.text();
        format!("{text} {}\n", checksum(0, &text))
    }

    pub(crate) fn lines_of(&self, ledger: &Ledger) -> String {
        let (seed, mut lines) = (crc32fast::hash(self.text().as_bytes()), String::new());
        for Record { positions, sums } in ledger.records() {
            let text = format!(
                "{} {} {} {} {}",
                positions.start, positions.end, sums.total, sums.half_turn, sums.quarter_turn
            );
            let _ = writeln!(lines, "{text} {}", checksum(seed, &text));
        }
        lines
    }

    fn parse(line: &[u8]) -> Result<Self, Fault> {
        let rest = line.strip_prefix(MAGIC.as_bytes()).ok_or(Fault::NotAJournal)?;
        let text = checked(0, line).filter(|_| rest.starts_with(b" ")).ok_or(Fault::DamagedHeader)?;
        let field = |name: &str| text.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let scheme = Scheme::ALL.iter().copied().find(|scheme| Some(scheme.name()) == field("scheme"));
        let Some(scheme) = scheme.filter(|_| text.split(' ').nth(1) == Some(VERSION)) else {
            return Err(Fault::TooNew);
        };
        let header = || {
            Some(Header {
                n: field("n")?.parse().ok()?,
                board: u128::from_str_radix(field("board")?, 16).ok()?,
                symmetries: field("symmetries")?.parse().ok()?,
                scheme,
                units: field("units")?.parse().ok().filter(|&units| units > 0)?,
                shard: field("shard")?.parse().ok()?,
            })
        };
        header().filter(|header| header.text() == text).ok_or(Fault::DamagedHeader)
    }
}

/// The header and the intact records; `None` for an empty file.
pub(super) fn read(file: impl Read) -> Result<Option<(Header, Ledger)>, Fault> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let mut next_line = |line: &mut Vec<u8>| {
        line.clear();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', line).map(|len| len > 0)
    };
    if !next_line(&mut line)? {
        return Ok(None);
    }
    let header = Header::parse(&line)?;
    let (seed, all, mut ledger) = (crc32fast::hash(header.text().as_bytes()), header.positions(), Ledger::default());
    while next_line(&mut line)? {
        if let Some(record) = checked(seed, &line).and_then(parse_record) {
            let Range { start, end } = record.positions;
            if !(all.start <= start && start < end && end <= all.end && ledger.add(record)) {
                return Err(Fault::StrayRecord(start..end));
            }
        }
    }
    Ok(Some((header, ledger)))
}

fn parse_record(text: &str) -> Option<Record> {
    let numbers: Vec<u128> = text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [start, end, total, half_turn, quarter_turn] = numbers.try_into().ok()?;
    Some(Record {
        positions: start.try_into().ok()?..end.try_into().ok()?,
        sums: Sums { total, half_turn, quarter_turn },
    })
}

/// The CRC-32 of `text`, continued from `seed`.
fn checksum(seed: u32, text: &str) -> String {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    format!("{:08x}", hasher.finalize())
}

/// The line without its checksum, if that is right.
fn checked(seed: u32, line: &[u8]) -> Option<&str> {
    let (text, sum) = str::from_utf8(line).ok()?.trim_end_matches(['\r', '\n']).rsplit_once(' ')?;
    (checksum(seed, text) == sum).then_some(text)
}

/// The 128-bit FNV-1a hash of the board's constraints.
fn digest(board: &Board) -> u128 {
    let mut text = String::new();
    let _ = board.queens().try_for_each(|queen| write!(text, "q{},{};", queen.row, queen.column));
    let _ = board.blocked().try_for_each(|square| write!(text, "b{},{};", square.row, square.column));
    let _ = board.blocked_diagonals().try_for_each(|diagonal| match diagonal {
        Diagonal::Rising(index) => write!(text, "r{index};"),
        Diagonal::Falling(index) => write!(text, "f{index};"),
    });
    let (basis, prime): (u128, u128) = (0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, 1 << 88 | 0x13b);
    text.bytes().fold(basis, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(prime))
}
