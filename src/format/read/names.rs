//! The closed list of names. Keys of JSON, names before a value, headings, facts and the heads of columns all use it.

/// What a name says of the data under it.
#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    Size,
    Base,
    DiagonalCount,
    /// A solution or a board, in any format.
    Answer,
    /// A letter, as programs name their answer. On a board it could stand for anything.
    Variable,
    Columns,
    Queens,
    /// One queen of several, so the name may come again.
    Queen,
    /// Queens that are part of the problem, and not of its solution.
    Given,
    Blocked,
    /// CSPLib's given queens, which count from 0.
    Init,
    /// CSPLib's blocked squares, which count from 1.
    Blocks,
    /// The same outside CSPLib's statements. There a 0 overrules the base, since PyCSP3 writes `blocks` from 0.
    LooseBlocks,
    Diagonals,
    /// A name that cannot hold a constraint, so its value is passed over.
    Remark,
}

impl Name {
    /// Letter case, spaces and underscores make no difference, and nor do the added words of `The blocked cells are`.
    pub fn of(text: &str) -> Option<Name> {
        Name::of_word(text).or_else(|| {
            let squashed = text.replace([' ', '_'], "").to_ascii_lowercase();
            let rest = ["the", "final"].iter().fold(&*squashed, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
            let added = ["is", "are", "squares", "cells", "positions", "found", "number"];
            Name::of_word(rest)
                .or(Name::of_word(added.iter().fold(rest, |rest, word| rest.strip_suffix(word).unwrap_or(rest))))
        })
    }

    fn of_word(word: &str) -> Option<Name> {
        Some(match word {
            "n" | "size" | "boardsize" => Name::Size,
            "base" => Name::Base,
            "numdiags" => Name::DiagonalCount,
            "solution" | "solutions" | "answer" | "result" | "board" | "puzzle" => Name::Answer,
            "grid" | "matrix" | "fen" => Name::Answer,
            "s" | "x" | "l" => Name::Variable,
            "columns" => Name::Columns,
            "queens" | "qs" | "positions" => Name::Queens,
            "queen" | "q" => Name::Queen,
            "given" | "givenqueens" | "fixed" | "initial" | "initialboard" | "start" | "preplaced" => Name::Given,
            "blocked" | "block" | "obstacle" | "obstacles" | "forbidden" | "holes" | "excluded" => Name::Blocked,
            "wall" | "walls" => Name::Blocked,
            "init" => Name::Init,
            "blocks" => Name::LooseBlocks,
            "diags" => Name::Diagonals,
            "id" | "title" | "name" | "description" | "author" | "date" | "time" => Name::Remark,
            "note" | "notes" | "comment" | "comments" | "remark" | "remarks" => Name::Remark,
            // These are the other fields that `solve` writes.
            "status" | "reason" | "error" | "strategy" | "fallback" | "seed" | "threads" | "seconds" => Name::Remark,
            "stats" => Name::Remark,
            _ => return None,
        })
    }

    pub fn is_setting(self) -> bool {
        matches!(self, Name::Size | Name::Base | Name::DiagonalCount)
    }

    pub fn is_blocked(self) -> bool {
        matches!(self, Name::Blocked | Name::Blocks | Name::LooseBlocks | Name::Diagonals)
    }

    /// Whether the data describes a board, and so cannot be a solution.
    pub fn is_constraint(self) -> bool {
        self.is_blocked() || matches!(self, Name::Given | Name::Init)
    }
}

/// One of the two numbers of a square, in their order.
#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

/// As on a screen, `x` is the column.
pub fn axis(word: &str) -> Option<Axis> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    is_among(&["row", "r", "y"]).then_some(Axis::Row).or(is_among(&["col", "column", "c", "x"]).then_some(Axis::Column))
}
