//! Tests whether a list of numbers looks like labels, a row of a matrix, or a permutation.

use super::fault::WIDEST_ROW;
use super::item::Cell;

/// Whether there are three cells or more, and they count up or down like the labels of a board.
pub fn counts_along(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let values = cells.filter(|&cell| cell != Cell::Empty).map(|cell| match cell {
        Cell::Number(number) => Some(i64::from(number)),
        Cell::Mark(letter) if letter.is_ascii_alphabetic() => Some(-100 - i64::from(letter.to_ascii_lowercase() as u8)),
        _ => None,
    });
    let steps = values.clone().zip(values.skip(1)).map(|(a, b)| Some(b? - a?));
    [1, -1].into_iter().any(|by| steps.clone().all(|step| step == Some(by))) && steps.count() >= 2
}

pub fn are_labels(numbers: &[u32]) -> bool {
    counts_along(numbers.iter().map(|&number| Cell::Number(number)))
}

/// Whether these numbers are a row of a matrix, perhaps after a label. As columns they could be no solution.
pub fn is_matrix_row(numbers: &[u32]) -> bool {
    numbers.len() > 2 && numbers[usize::from(numbers.len() > 3)..].iter().all(|&number| number <= 1)
}

/// Whether these are the numbers from 0 or from 1, each once. No table is wide enough to ask it of a huge list.
pub fn is_permutation(numbers: &[u32]) -> bool {
    if !(4..=WIDEST_ROW).contains(&numbers.len()) {
        return false;
    }
    let mut seen = vec![false; numbers.len() + 1];
    let is_new = |&number: &u32| seen.get_mut(number as usize).is_some_and(|seen| !std::mem::replace(seen, true));
    numbers.iter().all(is_new) && !(seen[0] && seen[numbers.len()])
}

/// The columns of a small board that is written with a digit for each row.
pub fn digits(text: &str) -> Option<Vec<u32>> {
    let columns: Vec<u32> = text.chars().take(11).map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let largest = *columns.iter().max()? as usize;
    ((4..10).contains(&columns.len()) && (2..=columns.len()).contains(&largest) || is_permutation(&columns))
        .then_some(columns)
}

/// Whether the digits of `number` are a permutation.
pub fn is_digit_list(number: u32) -> bool {
    digits(&number.to_string()).is_some_and(|columns| is_permutation(&columns))
}
