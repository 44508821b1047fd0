//! The options that describe a board, and reading the board that they name.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use n_queens::format::{Illustrator, InputFormat, Reader, Reading};
use n_queens::support::{Maybe, parse_square, parse_squares, parse_whole, plural};
use n_queens::{Base, Board, Reason, Violation, explain};

use crate::exit::{Exit, Result};
use crate::options::{LimitOptions, Remarks, one_of};

#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// Read given queens and blocked squares from a file, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Read the input in this format, whatever its first line shows
    #[arg(long, value_name = "NAME", default_value_t, value_parser = one_of(InputFormat::ALL, InputFormat::name), ignore_case = true)]
    pub input_format: InputFormat,
    /// Give a queen: row,column with row 0 on top, or a chess square such as b4. Repeatable, or several as in a1,b5
    #[arg(long, value_name = "SQUARE")]
    queen: Vec<String>,
    /// Block a square. Repeatable
    #[arg(long, value_name = "SQUARE")]
    block: Vec<String>,
    /// Use only the first D diagonals of a CSPLib file [default: all]
    #[arg(long, value_name = "D", hide_short_help = true, value_parser = parse_whole::<usize>, requires = "input")]
    first_diagonals: Option<usize>,
    /// The character that marks a queen in a grid
    #[arg(long, value_name = "C")]
    queen_mark: Option<char>,
    /// The character that marks a blocked square
    #[arg(long, value_name = "C")]
    blocked_mark: Option<char>,
    /// The character that marks an open square
    #[arg(long, value_name = "C")]
    open_mark: Option<char>,
    /// The number of the first row and column [default: 0, or what a file shows]
    #[arg(long, value_parser = PossibleValuesParser::new(["0", "1"]).map(|base| if base == "1" { Base::One } else { Base::Zero }))]
    pub base: Option<Base>,
}

impl BoardOptions {
    pub fn base(&self) -> Base {
        self.base.unwrap_or_default()
    }

    /// Whether the options give a file or any square.
    pub fn has_any(&self) -> bool {
        self.input.is_some() || self.has_squares()
    }

    pub fn has_squares(&self) -> bool {
        !self.queen.is_empty() || !self.block.is_empty()
    }

    /// It names squares as in chess if the user has typed them all so, and has not asked for a base.
    pub fn illustrator(&self) -> Illustrator {
        let is_chess = self.queen.iter().chain(&self.block).all(|text| text.contains(char::is_alphabetic));
        Illustrator::new().base(self.base()).chess(is_chess && self.has_squares() && self.base.is_none())
    }

    pub fn board_reader(&self, n: Option<u32>) -> Reader {
        self.reader().maybe(n, Reader::size).maybe(self.first_diagonals, Reader::first_diagonals)
    }

    pub fn reader(&self) -> Reader {
        let reader = Reader::new().format(self.input_format).maybe(self.base, Reader::base);
        reader
            .maybe(self.queen_mark, Reader::queen_mark)
            .maybe(self.blocked_mark, Reader::blocked_mark)
            .maybe(self.open_mark, Reader::open_mark)
    }

    /// The board of the file, or an empty one of `n` rows, with the squares of the options.
    ///
    /// The time that reading takes comes off the timeout in `limits`.
    pub fn board(&self, n: Option<u32>, limits: &mut LimitOptions, remarks: Remarks) -> Result<Board> {
        let board = match (&self.input, n) {
            (Some(path), _) => {
                let reader = self.board_reader(n);
                let file = path.clone();
                let read = move || reader.reading(open(&file)?).map_err(|error| Exit::in_file(name(&file), error));
                let Reading { board, base, passed_over, .. } = limits.while_reading(read)?;
                let diagonals = Some(board.blocked_diagonals().len() as u64).filter(|&count| count > 0);
                remarks.say(format!(
                    "read {}: size {}, {}, {}{}, {}, {} passed over",
                    name(path).display(),
                    board.n(),
                    plural(board.queens().len() as u64, "queen"),
                    plural(board.blocked().len() as u64, "blocked square"),
                    diagonals.map_or_else(String::new, |count| format!(", {}", plural(count, "blocked diagonal"))),
                    base.map_or_else(|| "no base needed".into(), |base| format!("base {}", base as u32)),
                    plural(passed_over, "line"),
                ));
                board
            }
            (None, Some(n)) => Board::new(n)?,
            (None, None) => return Err(Exit::refused("give the size N, or a board with --input FILE")),
        };
        Ok(self.with_squares(board)?)
    }

    /// Adds the squares of the options.
    pub fn with_squares(&self, mut board: Board) -> n_queens::Result<Board> {
        let n = board.n();
        for text in &self.queen {
            board.add_queens(parse_squares(text, n, self.base())?)?;
        }
        for text in &self.block {
            board.block_squares(parse_squares(text, n, self.base())?)?;
        }
        Ok(board)
    }

    /// The message that `board` has no solution. The reason counts rows and columns from `--base`.
    pub fn no_solution(&self, board: &Board, reason: &Reason) -> String {
        let why = match reason {
            Reason::Clash(clash) => self.clash(board, *clash),
            Reason::Weights(weighting) => weighting.display(self.base()).to_string(),
            _ if board.is_empty() => format!("{0} queens cannot stand on a {0} x {0} board", board.n()),
            _ => match explain::pigeonhole(board) {
                Ok(Some(weighting)) => weighting.display(self.base()).to_string(),
                _ => reason.to_string(),
            },
        };
        format!("no solution: {why}")
    }

    /// Describes a clash of given queens. It also names those that were typed as chess squares in that form.
    fn clash(&self, board: &Board, clash: Violation) -> String {
        let involved = match clash {
            Violation::Attack(first, second) => vec![first, second],
            Violation::Blocked(queen) => vec![queen],
            _ => Vec::new(),
        };
        let names = || self.queen.iter().flat_map(|text| text.split([',', ' ', ';']));
        let name_of = |queen| names().find(|name| parse_square(name, board.n(), self.base()).ok() == Some(queen));
        let typed: Vec<&str> = involved.into_iter().filter_map(name_of).collect();
        let typed = if typed.is_empty() { String::new() } else { format!(" (given as {})", typed.join(" and ")) };
        format!("{}{typed}", clash.display(self.base()))
    }
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> &Path {
    if is_standard(path) { Path::new("standard input") } else { path }
}

/// Opens `path`, or standard input for `-`. That is returned as a `File` too: if it is one, threads can share it.
pub fn open(path: &Path) -> Result<File> {
    #[cfg(unix)]
    let standard = || std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let standard = || std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let opened = if is_standard(path) { standard().map(File::from) } else { File::open(path) };
    opened.map_err(|error| Exit::in_file(name(path), error))
}
