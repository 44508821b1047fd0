//! The kinds of errors.

/// What went wrong. Most kinds name one narrow cause. `Argument` and `Parse` stand for all the causes of their sort
/// that have no kind of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of range, or asks for what the board or the processor cannot give.
    Argument,
    /// A GPU was asked for, and there is none that suits, or it has failed.
    Gpu,
    /// An empty board has more rows than an exact count takes.
    TooLargeToCount,
    /// The board has more rows than a grid or a picture takes.
    TooLargeToDraw,
    /// The board has more rows than this format of an export takes, or a grid cannot show it.
    NotExportable,
    /// The board has more rows than a proof takes.
    TooLargeToProve,
    /// A proof is asked of a strategy that cannot write one.
    StrategyWithoutProof,
    /// A `row,column` square is off the board, as counted from the base in use.
    OffBoardFromBase,
    /// The reader was given one mark for two kinds of squares.
    SameMarks,
    /// Text could not be read as a board or a solution.
    Parse,
    /// A grid has a mark whose meaning the reader has not been told.
    UnknownMark,
    /// A grid has only queens and `#`, which some programs write for an open square.
    NoOpenSquare,
    /// The text fits both bases, and the reader has not been told which.
    UnclearBase,
    /// The text has a column 0, and is read as counting from 1.
    ZeroFromBaseOne,
    /// The text states a base, or has a name with its own, and the reader has been told the other.
    ContradictedBase,
    /// The reader is to take more diagonals than the text lists.
    TooFewDiagonals,
    /// The text describes a board, where a solution is wanted.
    BoardForSolution,
    /// The text is a solver's values of variables, and the reader has not been told the size of their board.
    VariablesWithoutBoard,
    /// The system refused to open, lock or read a journal.
    JournalInaccessible,
    /// Another process holds the journal's lock.
    JournalInUse,
    /// The file is not a journal.
    NotAJournal,
    /// The header is damaged, or intact records contradict each other.
    JournalDamaged,
    /// The file holds several journals. They can be read, but not resumed.
    JournalsJoined,
    /// A later release wrote the journal.
    JournalTooNew,
    /// A write failed. The journal keeps what was saved, and can be resumed.
    JournalUnwritable,
    /// The journal is for this count, but cut into units by another scheme.
    JournalOfOtherScheme,
    /// Of the journal and the job, only one counts fundamental solutions.
    JournalOfOtherClasses,
    /// The journal is for another board, or another shard.
    JournalOfOtherJob,
    /// Two journals give the same units different counts.
    JournalsConflict,
    /// An audit needs the board, of which the journal has only a hash.
    JournalWithoutBoard,
    /// A given queen or a blocked square lies beyond the edge.
    OffBoard,
    /// The placement is not a solution.
    Invalid,
    /// The work needs more memory than the process can have.
    Memory,
    /// The system refused a read, a write or a thread.
    Io,
    /// A fault in this library or in the hardware.
    Internal,
}
