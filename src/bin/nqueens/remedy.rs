//! The advice that the command adds to the library's errors. Only this advice names options.

use n_queens::ErrorKind;

/// The words that follow an error of this kind.
pub fn for_error(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::TooLargeToCount => ": --approximate estimates a larger one",
        ErrorKind::TooLargeToDraw => ": use --format list",
        ErrorKind::NotExportable => ". --format json takes any board",
        ErrorKind::TooLargeToProve => ". Leave out --proof",
        ErrorKind::StrategyWithoutProof => ". Use --strategy race, bounded, domain or dfs, or leave out --proof",
        ErrorKind::VariablesWithoutBoard => ": name it with --input",
        ErrorKind::OffBoardFromBase => ": see --base",
        ErrorKind::SameMarks => ": see --queen-mark, --blocked-mark and --open-mark",
        ErrorKind::UnknownMark => ": say which with --queen-mark, --blocked-mark or --open-mark",
        ErrorKind::UnclearBase => ": say which with --base 0 or --base 1",
        ErrorKind::ZeroFromBaseOne => ": try --base 0",
        ErrorKind::ContradictedBase => ": leave out --base",
        ErrorKind::NoOpenSquare => ": say which with --open-mark '#' or --blocked-mark '#'",
        ErrorKind::TooFewDiagonals => ": lower --first-diagonals",
        ErrorKind::BoardForSolution => ": use it with --input",
        ErrorKind::NotAJournal | ErrorKind::JournalDamaged | ErrorKind::JournalOfOtherJob => ": name another file",
        ErrorKind::JournalOfOtherClasses => ": see --fundamental, or name another file",
        ErrorKind::JournalOfOtherScheme => ": give the journal's own with --scheme, or name another file",
        ErrorKind::JournalsConflict => ". `nqueens audit` with a large --sample finds the one that is wrong",
        ErrorKind::JournalWithoutBoard => ": give them as the count had them, with --input, --queen or --block",
        ErrorKind::JournalsJoined => ": name a new file, and give this one to --skip",
        ErrorKind::JournalTooNew => ": upgrade to read it",
        ErrorKind::JournalUnwritable => ". It keeps what was saved, and the same command resumes it",
        _ => "",
    }
}
