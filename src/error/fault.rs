//! The one place where a narrow [`ErrorKind`] becomes a message, and where that message is recognised again.
//!
//! Released programs match on the variants of [`Error`](super::Error) and build them. So no variant can gain a field
//! for the kind, and no error can move to a new variant. The kind therefore has to travel in the message. Each narrow
//! kind has one fixed form of words, and the code that meets a fault names only its kind and the detail for the `{}`.

use std::fmt::Display;

use super::kind::ErrorKind::{self, *};

type Forms = [(ErrorKind, &'static str)];

/// The narrow kinds of `Error::Argument`.
pub(super) const OF_ARGUMENTS: &Forms = &[
    (TooLargeToDraw, "a grid or a picture would be too large: {}"),
    (NotExportable, "the board cannot be exported in this format: {}"),
    (TooLargeToProve, "the board is too large for a proof: {}"),
    (StrategyWithoutProof, "this strategy cannot write a proof: {}"),
    (OffBoardFromBase, "{}, as counted from the base in use"),
    (SameMarks, "the marks for a queen, a blocked square and an open square must differ"),
];

/// The narrow kinds of `Error::Parse`.
pub(super) const OF_TEXT: &Forms = &[
    (UnknownMark, "{} could be a queen, a blocked square or an open one"),
    (UnclearBase, "{} could count from 0 or from 1"),
    (ZeroFromBaseOne, "there is no column 0 where columns count from 1"),
    (ContradictedBase, "the text counts from {}, but the other base is asked for"),
    (NoOpenSquare, "this grid has no open square, so `#` could be an open one or a blocked one"),
    (TooFewDiagonals, "the input lists fewer diagonals than are asked for: {}"),
    (BoardForSolution, "this describes a board, and no solution follows"),
    (VariablesWithoutBoard, "these are a solver's variables, which mean nothing without their board"),
    (ReportNotJson, "this is not one report in JSON ({})"),
];

/// The narrow kinds of `Error::Journal`. The first form that fits decides, so the more special ones come first.
pub(super) const OF_JOURNALS: &Forms = &[
    (JournalInUse, "another process is using this journal"),
    (NotAJournal, "this is not a journal"),
    (JournalDamaged, "the journal's {}, so nothing in it can be trusted"),
    (JournalsJoined, "this file holds {} journals, one after another, and only a single one can be resumed"),
    (JournalTooNew, "this journal was written by a later release"),
    (JournalUnwritable, "cannot write the journal: {}"),
    (JournalOfOtherScheme, "this journal belongs to another job {}. Shards of two schemes do not add up"),
    (
        JournalOfOtherClasses,
        "this journal belongs to another job {}: both must count fundamental solutions, or neither",
    ),
    (JournalOfOtherJob, "this journal belongs to another job {}"),
    (JournalsConflict, "this journal conflicts with {}"),
    (JournalWithoutBoard, "this journal does not hold its given queens and blocked squares"),
];

/// A fault of a narrow kind, before it becomes the public [`Error`](super::Error).
pub(crate) struct Fault {
    kind: ErrorKind,
    detail: String,
}

impl Fault {
    pub(crate) fn new(kind: ErrorKind, detail: impl Display) -> Self {
        Fault { kind, detail: detail.to_string() }
    }

    /// A fault whose message is always the same.
    #[cfg_attr(not(feature = "read"), allow(dead_code))]
    pub(crate) fn plain(kind: ErrorKind) -> Self {
        Fault::new(kind, "")
    }

    /// The message. A kind that has no form among these is a broad one, whose message is its detail.
    pub(super) fn in_words(self, forms: &Forms) -> String {
        match forms.iter().find(|&&(kind, _)| kind == self.kind) {
            Some((_, form)) => form.replacen("{}", &self.detail, 1),
            None => self.detail,
        }
    }
}

/// The narrow kind whose form `message` has, if any.
pub(super) fn recognise(forms: &Forms, message: &str) -> Option<ErrorKind> {
    let fits = |form: &str| match form.split_once("{}") {
        Some((opening, ending)) => message.starts_with(opening) && message.ends_with(ending),
        None => message == form,
    };
    forms.iter().find(|(_, form)| fits(form)).map(|&(kind, _)| kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_narrow_kind_is_recognised_as_itself_and_as_no_other() {
        for forms in [OF_ARGUMENTS, OF_TEXT, OF_JOURNALS] {
            for &(kind, _) in forms {
                assert_eq!(recognise(forms, &Fault::new(kind, "(a detail)").in_words(forms)), Some(kind));
            }
            assert_eq!(recognise(forms, "(a detail)"), None);
        }
    }
}
