//! Each kind of error, from the call that gives it. `JournalUnwritable` needs a full disk, so it is tested on the
//! command, in `command/processes.rs`.

use std::{fs, io};

use n_queens::format::{Export, Exporter, Format};
use n_queens::{Auditor, Counter, Error, ErrorKind, Journals, Scheme, Shard, Solver, Strategy, Violation};
use tempfile::tempdir;

use crate::{counted, empty, forge, merge};

#[track_caller]
fn assert_kind<T: std::fmt::Debug>(result: n_queens::Result<T>, kind: ErrorKind) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && !error.to_string().contains("--"), "{:?}: {error}", error.kind());
}

#[test]
fn a_journal_tells_what_is_wrong_with_it() {
    let folder = tempdir().unwrap();
    // A name does not decide the kind.
    let path = folder.path().join("this is not a journal");
    let counter = Counter::new().checkpoint(&path);
    counted(&counter, &empty(8));
    assert_kind(counter.count(&empty(9)), ErrorKind::JournalOfOtherJob);
    assert_kind(counter.clone().shard(Shard::new(1, 2).unwrap()).count(&empty(8)), ErrorKind::JournalOfOtherJob);
    assert_kind(counter.clone().fundamental(true).count(&empty(8)), ErrorKind::JournalOfOtherClasses);
    assert_kind(counter.clone().scheme(Scheme::Border1).count(&empty(8)), ErrorKind::JournalOfOtherScheme);
    assert_kind(merge([folder.path().join("none")]), ErrorKind::JournalInaccessible);

    let held = fs::File::open(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    held.lock().unwrap();
    assert_kind(counter.count(&empty(8)), ErrorKind::JournalInUse);
    let later = "nqueens-journal 999";
    for (text, kind) in [
        ("notes".into(), ErrorKind::NotAJournal),
        (text.replace("n=8", "n=9"), ErrorKind::JournalDamaged),
        (format!("{text}{}\n", text.lines().nth(1).unwrap()), ErrorKind::JournalDamaged),
        (format!("{later} {:08x}\n", crc32fast::hash(later.as_bytes())), ErrorKind::JournalTooNew),
    ] {
        fs::write(&path, text).unwrap();
        assert_kind(merge([&path]), kind);
    }
}

#[test]
fn journals_tell_when_they_conflict_or_lack_their_board() {
    let folder = tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    forge::write(&first, "1/1", &[(0..70, 92)]);
    forge::write(&second, "1/1", &[(0..70, 100)]);
    assert_kind(merge([first, second]), ErrorKind::JournalsConflict);
    let old = Journals::read([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/journals/v1-prefix")]).unwrap();
    assert_kind(Auditor::new().audit(&old), ErrorKind::JournalWithoutBoard);
}

#[test]
fn an_output_tells_why_it_cannot_be_made() {
    assert_kind(Format::Svg.check_size(9000), ErrorKind::TooLargeToDraw);
    assert_kind(Exporter::new(Export::Dimacs).write(io::sink(), &empty(1_000_000)), ErrorKind::NotExportable);
    assert_kind(Solver::new().solve_with_proof(&empty(5001), io::sink()), ErrorKind::TooLargeToProve);
    let local = Solver::new().strategy(Strategy::Local);
    assert_kind(local.solve_with_proof(&empty(3), io::sink()), ErrorKind::StrategyWithoutProof);
    assert_kind(Solver::new().solve_with_proof(&empty(3), &mut [0; 4][..]), ErrorKind::Io);
}

#[cfg(feature = "read")]
#[test]
fn a_reader_tells_which_of_its_settings_would_help() {
    use n_queens::Base;
    use n_queens::format::Reader;
    use n_queens::support::parse_square;

    let board = |reader: Reader, text: &str| reader.board(text.as_bytes());
    assert_kind(board(Reader::new(), "n = 8\n4,1\n3,3"), ErrorKind::UnclearBase);
    assert_kind(board(Reader::new(), "0 0 3 0"), ErrorKind::UnclearBase);
    assert_kind(board(Reader::new(), "..*.\n....\n....\n...."), ErrorKind::UnknownMark);
    assert_kind(board(Reader::new().queen_mark('*').open_mark('*'), "*"), ErrorKind::SameMarks);
    assert_kind(board(Reader::new().first_diagonals(2), "n = 4\ndiags = [[0, 0]]"), ErrorKind::TooFewDiagonals);
    assert_kind(board(Reader::new(), "n = 8\nb4 d5 could count from 0 or from 1"), ErrorKind::Parse);
    let placement = |reader: Reader, text: &str| reader.placements(text.as_bytes()).next().unwrap();
    assert_kind(placement(Reader::new().base(Base::One), "1 3 0 2"), ErrorKind::ZeroFromBaseOne);
    assert_kind(placement(Reader::new(), "n = 4\nblocks = [[1, 1]]"), ErrorKind::BoardForSolution);
    assert_kind(placement(Reader::new(), "s SATISFIABLE\nv 1 -2 0"), ErrorKind::VariablesWithoutBoard);
    assert_kind(parse_square("8,8", 8, Base::Zero), ErrorKind::OffBoardFromBase);
    assert_kind(parse_square("a9", 8, Base::Zero), ErrorKind::OffBoard);
}

#[test]
fn a_board_or_a_placement_tells_what_is_wrong_with_it() {
    assert_kind(n_queens::count(0), ErrorKind::Argument);
    assert_kind(empty(8).with_queen(8, 0), ErrorKind::OffBoard);
    assert_kind(n_queens::verify(&empty(2), &[0, 1]), ErrorKind::Invalid);
    assert_kind(n_queens::count(33), ErrorKind::TooLargeToCount);
    let boxed: Box<dyn std::error::Error> = Violation::EmptyRow(3).into();
    assert_eq!(format!("not a solution: {boxed}"), Error::from(Violation::EmptyRow(3)).to_string());
}

#[test]
fn an_error_keeps_its_place_and_its_source() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("none (os error 13)");
    let error = Journals::read([&path]).unwrap_err();
    assert_eq!((error.path(), error.io_error().unwrap().kind()), (Some(&*path), io::ErrorKind::NotFound));
    let error = n_queens::verify(&empty(2), &[0, 1]).unwrap_err();
    assert_eq!(error.violation(), Some(Violation::Attack((0, 0).into(), (1, 1).into())));
    assert!(error.line().is_none() && std::error::Error::source(&error).is_some());
}
