//! What R prints: a vector after the index of its first element, `[1] 2 4 1 3`, and a matrix, `[1,] 0 1 0 0`.

use super::cells;
use crate::format::read::item::Item;
use crate::format::read::token::Token::{Number, Symbol};
use crate::format::read::token::{Claim, Line};

pub fn claim(line: &Line) -> Claim {
    let index = match line.tokens[..] {
        [Symbol('['), Symbol('['), Number(index), Symbol(']'), Symbol(']')] => {
            return line.holds(Item::Printed(index, Vec::new()));
        }
        [Symbol('['), Number(index), Symbol(']'), _, ..] => Some(index),
        [Symbol('['), Number(_), Symbol(','), Symbol(']'), _, ..] => None,
        [_, ..]
            if line
                .tokens
                .chunks(4)
                .all(|label| matches!(label, [Symbol('['), Symbol(','), Number(_), Symbol(']')])) =>
        {
            return line.holds(Item::Blank);
        }
        _ => return Ok(None),
    };
    let rest = line.text.split_once(']').map_or("", |(_, rest)| rest);
    let Some(mut entries) = cells::claim(&line.part(rest)?)?.filter(|_| !rest.contains('[')) else { return Ok(None) };
    match (entries.remove(0).item, index) {
        (Item::Numbers(numbers), Some(index)) => line.holds(Item::Printed(index, numbers)),
        (item, _) => line.holds(item),
    }
}
