//! The kinds of errors.
//!
//! Programs match on the variants of `Error` and build them, so those can gain no field, and no error can move to a new
//! variant. A narrow kind therefore travels in its message: it has fixed words, which open or close every message of
//! that kind. Text from a user or from the system never stands there unquoted.

macro_rules! kinds {
    ($($(#[$doc:meta])* $broad:ident { $($(#[$narrow_doc:meta])* $narrow:ident = $words:literal,)* })*) => {
        /// What went wrong. A broad kind is the variant of the [`Error`](crate::Error), where no narrow one applies.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* $broad, $($(#[$narrow_doc])* $narrow,)*)*
        }

        /// Each narrow kind, with its broad kind and its words. The first that fits a message is its kind.
        const NARROW: &[(ErrorKind, ErrorKind, &str)] = &[$($((ErrorKind::$narrow, ErrorKind::$broad, $words),)*)*];
    };
}

kinds! {
    /// An argument is out of range, or asks for what the board or the processor cannot give.
    Argument {
        /// The board has more rows than a grid or a picture takes.
        TooLargeToDraw = "a grid or a picture would be too large",
        /// The board has more rows than this format of an export takes, or a grid cannot show it.
        NotExportable = "the board cannot be exported in this format",
        /// The board has more rows than a proof takes.
        TooLargeToProve = "the board is too large for a proof",
        /// A proof is asked of a strategy that cannot write one.
        StrategyWithoutProof = "this strategy cannot write a proof",
        /// A `row,column` square is off the board, as counted from the base in use.
        OffBoardFromBase = "as counted from the base in use",
        /// The reader was given one mark for two kinds of squares.
        SameMarks = "the marks for a queen, a blocked square and an open square must differ",
    }
    /// Text could not be read as a board or a solution.
    Parse {
        /// A grid has a mark whose meaning the reader has not been told.
        UnknownMark = "could be a queen, a blocked square or an open one",
        /// The text fits both bases, and the reader has not been told which.
        UnclearBase = "could count from 0 or from 1",
        /// The text has a column 0, and is read as counting from 1.
        ZeroFromBaseOne = "there is no column 0 where columns count from 1",
        /// The reader is to take more diagonals than the text lists.
        TooFewDiagonals = "the input lists fewer diagonals than are asked for",
        /// The text describes a board, where a solution is wanted.
        BoardForSolution = "this describes a board, and no solution follows",
        /// The text is a solver's values of variables, and the reader has not been told the size of their board.
        VariablesWithoutBoard = "these are a solver's variables, which mean nothing without their board",
    }
    /// The system refused to open, lock or read a journal.
    JournalInaccessible {
        /// Another process holds the journal's lock.
        JournalInUse = "another process is using this journal",
        /// The file is something else.
        NotAJournal = "this is not a journal",
        /// The header is damaged, or intact records contradict each other.
        JournalDamaged = "so nothing in it can be trusted",
        /// A later release wrote the journal.
        JournalTooNew = "this journal was written by a later release",
        /// A write failed. The journal keeps what was saved, and can be resumed.
        JournalUnwritable = "cannot write the journal",
        /// The journal is for this count, but cut into units by another scheme.
        JournalOfOtherScheme = "Shards of two schemes do not add up",
        /// Of the journal and the job, only one counts fundamental solutions.
        JournalOfOtherClasses = "both must count fundamental solutions, or neither",
        /// The journal is for another board, or another shard.
        JournalOfOtherJob = "this journal belongs to another job",
        /// Two journals give the same units different counts.
        JournalsConflict = "this journal conflicts with",
        /// An audit needs the board, of which the journal has only a hash.
        JournalWithoutBoard = "this journal does not hold its given queens and blocked squares",
    }
    /// A given queen or a blocked square lies beyond the edge.
    OffBoard {}
    /// The placement is not a solution.
    Invalid {}
    /// The work needs more memory than the process can have.
    Memory {}
    /// The system refused a read, a write or a thread.
    Io {}
    /// A fault in this library or in the hardware.
    Internal {}
}

impl ErrorKind {
    /// What every message of this narrow kind starts or ends with.
    pub(crate) fn words(self) -> &'static str {
        NARROW.iter().find(|&&(kind, ..)| kind == self).map_or("", |&(.., words)| words)
    }

    pub(super) fn narrowed_by(self, message: &str) -> Self {
        let fits = |words: &str| message.starts_with(words) || message.ends_with(words);
        NARROW.iter().find(|&&(_, broad, words)| broad == self && fits(words)).map_or(self, |&(kind, ..)| kind)
    }
}
