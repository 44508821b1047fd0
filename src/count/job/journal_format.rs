//! The text of a journal, version 1. `docs/journal.md` is its reference.
//!
//! A header line names the job. Each later line is a *record*, which holds the sums of one range of positions, or a
//! *note*. Every line ends in a CRC-32. That of a record covers the header too, so a record is valid only in its own
//! job. A damaged record is skipped, and its units are counted again. A note's checksum starts from another value, so a
//! release from before notes takes it for a damaged record, and skips it.

use std::fmt::Write;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use super::constraints::{self, digest};
use super::difference::Difference;
use super::ledger::{Ledger, Record};
use super::notes::Notes;
use super::shard::Shard;
use crate::board::Board;
use crate::count::method::engine::Sums;
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind, Result};

const MAGIC: &str = "nqueens-journal";
const VERSION: &str = "1";
const NOTE: &str = "# ";
/// No line is longer. Reading stops there, so another kind of file is refused at once, however large.
const LONGEST_LINE: u64 = 512;

/// All that is intact in a journal.
pub(crate) struct Contents {
    pub(crate) header: Header,
    pub(crate) ledger: Ledger,
    pub(crate) notes: Notes,
    /// The lines that failed their checksum, and were passed over.
    pub(crate) damaged_lines: u64,
}

impl Contents {
    pub(super) fn new(header: Header) -> Self {
        Contents { header, ledger: Ledger::default(), notes: Notes::default(), damaged_lines: 0 }
    }
}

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
        Header { n: board.n(), board: digest(&constraints::text(board)), symmetries, scheme, units, shard }
    }

    pub(crate) fn positions(&self) -> Range<u64> {
        self.shard.positions(self.units)
    }

    pub(crate) fn is_for(&self, board: &Board) -> bool {
        self.n == board.n() && self.has_constraints(&constraints::text(board))
    }

    pub(super) fn has_constraints(&self, text: &str) -> bool {
        self.board == digest(text)
    }

    /// How this job differs from another, if it does. The shards are not compared.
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
        let method = scheme.method();
        let scheme = scheme.name();
        format!(
            "{MAGIC} {VERSION} n={n} board={board:032x} symmetries={symmetries} method={method} scheme={scheme} units={units} shard={shard}"
        )
    }

    /// What a record's checksum starts from.
    fn seed(&self) -> u32 {
        checksum(0, &self.text())
    }

    pub(crate) fn line(&self) -> String {
        sealed(0, [self.text()])
    }

    pub(crate) fn lines_of(&self, ledger: &Ledger) -> String {
        let text = |Record { positions, sums }: &Record| {
            format!("{} {} {} {} {}", positions.start, positions.end, sums.total, sums.half_turn, sums.quarter_turn)
        };
        sealed(self.seed(), ledger.records().iter().map(text))
    }

    pub(super) fn note_lines(&self, notes: impl IntoIterator<Item = String>) -> String {
        sealed(!self.seed(), notes.into_iter().map(|note| format!("{NOTE}{note}")))
    }

    fn parse(line: &[u8]) -> Result<Self> {
        let not_a_journal = || Error::new(ErrorKind::NotAJournal, "this is not a journal");
        let is_damaged = || damaged("first line is damaged");
        let rest = line.strip_prefix(MAGIC.as_bytes()).ok_or_else(not_a_journal)?;
        let text = checked(0, line).filter(|_| rest.starts_with(b" ")).ok_or_else(is_damaged)?;
        let field = |name: &str| text.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let scheme = Scheme::ALL.iter().copied().find(|scheme| Some(scheme.name()) == field("scheme"));
        let Some(scheme) = scheme.filter(|_| text.split(' ').nth(1) == Some(VERSION)) else {
            return Err(Error::new(ErrorKind::JournalTooNew, "this journal was written by a later release"));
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
        header().filter(|header| header.text() == text).ok_or_else(is_damaged)
    }
}

/// The journals in a file: none if it is empty, and several if they were joined into one file.
pub(super) fn read(file: impl Read) -> Result<Vec<Contents>> {
    let mut reader = BufReader::new(file);
    let mut line = Vec::new();
    if reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
        return Ok(Vec::new());
    }
    let mut journals = Vec::new();
    let mut next = Some(Header::parse(&line)?);
    while let Some(header) = next {
        let mut contents = Contents::new(header);
        next = read_lines(&mut reader, &mut contents)?;
        journals.push(contents);
    }
    Ok(journals)
}

/// Reads the lines after a header, up to the end of the file or to the next header, which it returns.
fn read_lines(reader: &mut impl BufRead, contents: &mut Contents) -> Result<Option<Header>> {
    let seed = contents.header.seed();
    let all = contents.header.positions();
    let mut records = Vec::new();
    let mut line = Vec::new();
    let mut next = None;
    while next.is_none() && reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if let Some(note) = line.starts_with(NOTE.as_bytes()).then(|| checked(!seed, &line)).flatten() {
            note.strip_prefix(NOTE).and_then(|note| contents.notes.read(note));
        } else if let Some(record) = checked(seed, &line).and_then(parse_record) {
            let Range { start, end } = record.positions;
            if !(all.start <= start && start < end && end <= all.end) {
                return Err(stray_record(start..end));
            }
            records.push(record);
        } else {
            // If the journal before it ends in a torn line, a header starts in the middle of one.
            let start = line.windows(MAGIC.len()).position(|word| word == MAGIC.as_bytes());
            next = match start.map(|start| Header::parse(&line[start..])) {
                Some(Err(error)) if error.kind() == ErrorKind::JournalTooNew => return Err(error),
                header => header.and_then(Result::ok),
            };
            let damage = start.filter(|_| next.is_some()).map_or(&line[..], |start| &line[..start]);
            contents.damaged_lines += u64::from(!damage.trim_ascii().is_empty());
        }
        line.clear();
    }
    contents.ledger = Ledger::new(records).map_err(stray_record)?;
    Ok(next)
}

pub(super) fn damaged(what: &str) -> Error {
    Error::new(ErrorKind::JournalDamaged, format!("the journal's {what}, so nothing in it can be trusted"))
}

fn stray_record(Range { start, end }: Range<u64>) -> Error {
    damaged(&format!("record of units {start} to {end} repeats others, or lies outside its shard"))
}

fn parse_record(text: &str) -> Option<Record> {
    let mut words = text.split_ascii_whitespace();
    let positions = words.next()?.parse().ok()?..words.next()?.parse().ok()?;
    let mut sum = || words.next()?.parse().ok();
    let sums = Sums { total: sum()?, half_turn: sum()?, quarter_turn: sum()? };
    words.next().is_none().then_some(Record { positions, sums })
}

/// The CRC-32 of `text`, continued from `seed`.
fn checksum(seed: u32, text: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

/// A line for each text, with its checksum.
fn sealed(seed: u32, texts: impl IntoIterator<Item = String>) -> String {
    let mut lines = String::new();
    let _ = texts.into_iter().try_for_each(|text| writeln!(lines, "{text} {:08x}", checksum(seed, &text)));
    lines
}

/// The line without its checksum, if that is right.
fn checked(seed: u32, line: &[u8]) -> Option<&str> {
    let line = str::from_utf8(line.trim_ascii_end()).ok()?;
    let (text, sum) = line.split_at_checked(line.len().checked_sub(8)?)?;
    text.strip_suffix(' ').filter(|text| u32::from_str_radix(sum, 16) == Ok(checksum(seed, text)))
}
