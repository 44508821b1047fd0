//! Writes columns as decimal text, about as fast as the disk cache can take it.
//!
//! Digits are looked up four at a time in a table, and stored eight at a time in one word (SWAR). A long list is cut
//! into blocks, which several threads format and the calling thread writes in order.

use std::io::Write;

use crate::board::square::Base;
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::ordered;
use crate::runtime::workers::Workers;
use crate::verify::Columns;

/// Columns that are turned into text at a time: their text stays in the second-level cache.
const BLOCK: usize = 1 << 15;
/// Ten digits and a separator, rounded up so that a whole word can be stored.
const WIDEST: usize = 12;
/// One thread is started for this many columns. For fewer, starting it costs more than it saves.
const FOR_A_THREAD: usize = 1 << 18;

/// The four digits of each number below 10,000. Each digit is one byte, with the first digit in the lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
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

/// Writes the columns with `separator` between them. A long list is formatted on several threads.
pub(super) fn write(
    out: &mut impl Write,
    columns: Columns<'_>,
    base: Base,
    separator: u8,
    threads: usize,
) -> Result<()> {
    // `list` writes millions of small solutions, whose columns have one digit or two.
    if let Columns::Stored(few @ [_, ..]) = columns
        && few.len() <= 32
    {
        let mut text = [0; 32 * 4];
        let mut len = 0;
        for number in few.iter().map(|&column| (column + base as u32) % 64) {
            // The last two digits in ASCII, then the separator. A leading zero is shifted out.
            let two = FOUR_DIGITS[number as usize] >> 16 | 0x3030 | u32::from(separator) << 16;
            let is_short = u32::from(number < 10);
            text[len..len + 4].copy_from_slice(&(two >> (8 * is_short)).to_le_bytes());
            len += 3 - is_short as usize;
        }
        return Ok(out.write_all(&text[..len - 1])?);
    }
    // A page is a buffer and the length of the text at its start, so it need not be cleared for the next block.
    type Page = (Vec<u8>, usize);
    let mut starts = (0..columns.len()).step_by(BLOCK);
    let fill = |scratch: &mut Option<Vec<u32>>, first: usize, (text, len): &mut Page, _: &Control| {
        let block = columns.block(first as u32, BLOCK, scratch.get_or_insert_default());
        memory::lengthen(text, block.len() * WIDEST)?;
        *len = format(block, base, separator, text) - usize::from(first + block.len() == columns.len());
        Ok(text.len())
    };
    let write = |(text, len): &Page| Ok(out.write_all(&text[..*len]).map(|()| true)?);
    let most = columns.len() / FOR_A_THREAD;
    let workers = Workers::new(Some(threads))?;
    Halt::unlimited(ordered::pages(&mut |_| Ok(starts.next()), fill, write, most, &workers, &Control::default()))
}

/// Puts each column and a separator in `text`, and returns their length.
#[inline]
fn format(columns: &[u32], base: Base, separator: u8, text: &mut [u8]) -> usize {
    let mut len = 0;
    for &column in columns {
        // A solution's columns are below 2^32 - 1.
        let number = column + base as u32;
        let to = &mut text[len..len + WIDEST];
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
            write(&mut text, Columns::Stored(&columns), base, b' ', 1).unwrap();
            let expected: Vec<String> = columns.iter().map(|&column| base.number(column).to_string()).collect();
            assert_eq!(String::from_utf8(text).unwrap(), expected.join(" "));
        }
    }
}
