//! Columns as decimal text, at about the speed of the disk cache.

use std::io::{self, Write};
use std::thread;

use crossbeam::channel::bounded;

use crate::board::square::Base;
use crate::verify::Columns;

/// Columns that are turned into text at a time: their text stays in the second-level cache.
const BLOCK: usize = 1 << 15;
/// Ten digits and a separator, rounded up so that a whole word can be stored.
const WIDEST: usize = 12;
/// From this many columns, a second thread repays its start.
const OVERLAPPED: usize = 1 << 19;

/// The four digits of each number below 10,000, a byte each, the first lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 0);
    while number < 10_000 {
        table[number] = u32::from_le_bytes([
            (number / 1000) as u8,
            (number / 100 % 10) as u8,
            (number / 10 % 10) as u8,
            (number % 10) as u8,
        ]);
        number += 1;
    }
    table
};

/// Writes the columns with `separator` between them. With `overlap`, a long list is formatted on a second thread.
pub(super) fn write(
    out: &mut impl Write,
    columns: Columns<'_>,
    base: Base,
    separator: u8,
    overlap: bool,
) -> io::Result<()> {
    // `list` writes millions of small solutions, whose columns have one digit or two.
    if let Columns::Stored(few @ [_, ..]) = columns
        && few.len() <= 32
    {
        let (mut text, mut len) = ([0; 32 * 4], 0);
        for number in few.iter().map(|&column| (column + base as u32) % 64) {
            let (two, is_short) =
                (FOUR_DIGITS[number as usize] >> 16 | 0x3030 | u32::from(separator) << 16, u32::from(number < 10));
            text[len..len + 4].copy_from_slice(&(two >> (8 * is_short)).to_le_bytes());
            len += 3 - is_short as usize;
        }
        return out.write_all(&text[..len - 1]);
    }
    let (mut scratch, mut starts) = (Vec::new(), (0..columns.len()).step_by(BLOCK));
    let mut next_block = move |mut text: Vec<u8>| {
        let first = starts.next()?;
        let block = columns.block(first as u32, BLOCK, &mut scratch);
        text.resize(block.len() * WIDEST, 0);
        let len = format(block, base, separator, &mut text);
        Some((text, len - usize::from(first + block.len() == columns.len())))
    };
    if !overlap || columns.len() < OVERLAPPED {
        let mut spare = Vec::new();
        while let Some((text, len)) = next_block(spare) {
            out.write_all(&text[..len])?;
            spare = text;
        }
        return Ok(());
    }
    thread::scope(|scope| {
        let ((send_full, full), (send_spare, spare)) = (bounded(4), bounded(8));
        let formatter = thread::Builder::new().spawn_scoped(scope, move || {
            while next_block(spare.try_recv().unwrap_or_default()).is_some_and(|block| send_full.send(block).is_ok()) {}
        })?;
        let written = full.into_iter().try_for_each(|(text, len)| {
            out.write_all(&text[..len])?;
            let _ = send_spare.try_send(text);
            Ok(())
        });
        // The scope alone would wait for the work, and not for the end of the thread.
        formatter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        written
    })
}

/// Puts each column and a separator in `text`, and returns their length.
#[inline]
fn format(columns: &[u32], base: Base, separator: u8, text: &mut [u8]) -> usize {
    let mut len = 0;
    for &column in columns {
        // A solution's columns are below 2^32 - 1.
        let (number, to) = (column + base as u32, &mut text[len..len + WIDEST]);
        let (high, low) = (number / 100_000_000, number % 100_000_000);
        let digits = |number: u32| {
            u64::from(FOUR_DIGITS[(number / 10_000) as usize])
                | u64::from(FOUR_DIGITS[(number % 10_000) as usize]) << 32
        };
        let ascii = |digits: u64| (digits | (u64::MAX / 255 * u64::from(b'0'))).to_le_bytes();
        let leading = digits(if high > 0 { high } else { low });
        let zeros = (leading | 1 << 56).trailing_zeros() as usize / 8;
        to[..8].copy_from_slice(&ascii(leading >> (8 * zeros)));
        let mut width = 8 - zeros;
        if high > 0 {
            to[width..width + 8].copy_from_slice(&ascii(digits(low)));
            width += 8;
        }
        to[width] = separator;
        len += width + 1;
    }
    len
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_print_as_the_standard_library_prints_them() {
        let round = (0..10).flat_map(|zeros| [1, 4].map(|digit| digit * 10u32.pow(zeros)));
        let columns: Vec<u32> =
            round.flat_map(|number| [number - 1, number, number + 7]).chain([u32::MAX - 1]).collect();
        for base in [Base::Zero, Base::One] {
            let mut text = Vec::new();
            write(&mut text, Columns::Stored(&columns), base, b' ', false).unwrap();
            let expected: Vec<String> = columns.iter().map(|&column| base.number(column).to_string()).collect();
            assert_eq!(String::from_utf8(text).unwrap(), expected.join(" "));
        }
    }
}
