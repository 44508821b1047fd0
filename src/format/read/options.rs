//! The caller's settings for the reader, and the usual meanings of the marks in a grid.

use crate::board::square::Base;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Queen,
    Blocked,
    Open,
}

impl Mark {
    /// What `c` means where the caller has not said.
    pub fn usual(c: char) -> Option<Mark> {
        match c {
            'Q' | 'q' | 'G' | 'g' | '1' | '♛' | '♕' | '👑' => Some(Mark::Queen),
            '#' | '×' => Some(Mark::Blocked),
            '0' | '.' | '·' | '⋅' | '∙' | '-' | '_' | '□' | '⬜' | '▢' => Some(Mark::Open),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub size: Option<u32>,
    /// The size for a solver's variables, and for nothing else.
    pub model_size: Option<u32>,
    pub base: Option<Base>,
    /// The caller's own marks, in the order of [`Mark`].
    pub marks: [Option<char>; 3],
    pub first_diagonals: Option<usize>,
    /// Whether the text is a board. Its squares may then be queens or blocked, where a solution has only queens.
    pub is_board: bool,
    /// The bytes of a text that is in memory, so that a short one gets small buffers.
    pub length: Option<usize>,
}

impl Options {
    pub fn is_own_mark(&self, c: char) -> bool {
        self.marks.iter().flatten().any(|own| own.eq_ignore_ascii_case(&c))
    }

    pub fn mark(&self, c: char) -> Option<Mark> {
        let exact = self.marks.iter().position(|&own| own == Some(c));
        let own =
            exact.or_else(|| self.marks.iter().position(|own| own.is_some_and(|own| own.eq_ignore_ascii_case(&c))));
        own.map(|at| [Mark::Queen, Mark::Blocked, Mark::Open][at]).or(Mark::usual(c))
    }
}
