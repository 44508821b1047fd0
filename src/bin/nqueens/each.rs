//! `--each`: reads many boards, and writes one line for each, in order.
//!
//! A program may send one board through a pipe and wait for its answer. So whenever the input pauses, the boards so far
//! are finished and their lines flushed, before the command waits for more.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use n_queens::format::{BoardText, Boards};
use n_queens::support::plural;
use n_queens::{Board, CancelToken, Each, Error, ErrorKind, IntoBoard, Stats, Stop};
use serde_json::json;
use smallvec::SmallVec;

use crate::board::{self, BoardOptions};
use crate::exit::{self, Exit, Result};
use crate::options::{Remarks, in_words};
use crate::output::Output;
use crate::remedy;

/// How long a result may wait in the buffer for others.
const FLUSH_AFTER: Duration = Duration::from_millis(2);

/// The text of one line. A short one is stored inline, since allocating on one thread and freeing on another slows
/// both.
pub type Text = SmallVec<[u8; 176]>;

/// What became of one board.
#[derive(Default)]
pub struct Line {
    pub text: Text,
    pub gave_up: bool,
    pub is_fallback: bool,
    pub stats: Option<Box<Stats>>,
}

/// A board's text, and the options whose `--queen` and `--block` add to it.
pub struct PendingBoard {
    text: n_queens::Result<BoardText>,
    squares: Option<Arc<BoardOptions>>,
}

impl IntoBoard for PendingBoard {
    fn into_board(self) -> n_queens::Result<Board> {
        let board = self.text.into_board();
        self.squares.iter().fold(board, |board, options| options.with_squares(board?))
    }

    fn bytes(&self) -> usize {
        self.text.bytes()
    }
}

/// The boards that have arrived. It ends where the input pauses, so that their results do not wait for more.
pub struct Arrived<'a>(&'a mut Feed);

struct Feed {
    texts: Boards<Input>,
    squares: Option<Arc<BoardOptions>>,
    /// The error that ended the latest [`Arrived`]: `WouldBlock` for a pause. `None` at the end of the input.
    pause: Option<Error>,
}

impl Iterator for Arrived<'_> {
    type Item = PendingBoard;

    fn next(&mut self) -> Option<PendingBoard> {
        match self.0.texts.next()? {
            Err(error) if error.io_error().is_some() => {
                self.0.pause = Some(error);
                None
            }
            text => Some(PendingBoard { text, squares: self.0.squares.clone() }),
        }
    }
}

/// The input file. A read that would wait fails once with `WouldBlock`. The next read does wait, until there is input
/// or the token is cancelled.
struct Input {
    file: File,
    token: CancelToken,
    /// Whether the last read has failed, so that this one is to wait.
    has_paused: bool,
    /// Whether the decoder is still reading the three bytes that may be a byte-order mark. They must come in one go.
    is_starting: bool,
    /// Whether fewer have come, such as `8` and its line end, that cannot be one.
    is_short: bool,
}

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // This ends only the decoder's look for the mark. It then reads on.
        if std::mem::take(&mut self.is_short) {
            return Ok(0);
        }
        let waits = self.has_paused || self.is_starting;
        while !has_input(&self.file, if waits { 50 } else { 0 }) {
            if !waits || self.token.is_cancelled() {
                self.has_paused = true;
                return Err(io::ErrorKind::WouldBlock.into());
            }
        }
        self.has_paused = false;
        let count = self.file.read(bytes)?;
        if self.is_starting {
            self.is_short = bytes.len() == 3 && (1..3).contains(&count) && bytes[0].is_ascii();
            self.is_starting = count < bytes.len() && !self.is_short;
        }
        Ok(count)
    }
}

#[cfg(unix)]
fn has_input(file: &File, milliseconds: i64) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let timeout = Timespec { tv_sec: 0, tv_nsec: (milliseconds * 1_000_000) as _ };
    !matches!(poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)), Ok(0) | Err(rustix::io::Errno::INTR))
}

/// Elsewhere a read waits, and the results with it.
#[cfg(not(unix))]
fn has_input(_: &File, _: i64) -> bool {
    true
}

/// The input and the settings of one command with `--each`.
pub struct Batch<'a> {
    pub n: Option<u32>,
    pub board: &'a BoardOptions,
    pub input: File,
    pub threads: usize,
    /// What to write for a bad board: a JSON object for `Some(true)`, `error` for `Some(false)`, and nothing for
    /// `None`.
    pub is_json: Option<bool>,
    pub token: CancelToken,
    pub remarks: Remarks,
}

/// What all boards add up to.
#[derive(Default)]
pub struct Summary {
    boards: u64,
    bad: u64,
    gave_up: u64,
    pub stats: Stats,
}

pub fn input_path(board: &BoardOptions) -> &Path {
    board.input.as_deref().unwrap_or(Path::new("-"))
}

impl Batch<'_> {
    /// Writes the lines that `start` makes of the boards. It is also told how many came before those.
    pub fn write(
        self,
        mut output: Output,
        start: impl for<'a> Fn(Arrived<'a>, u64) -> n_queens::Result<Each<Arrived<'a>, n_queens::Result<Line>>>,
    ) -> Result<Summary> {
        let Batch { board: options, threads, token, .. } = self;
        let name = board::name(input_path(options));
        let began = Instant::now();
        let input =
            Input { file: self.input, token: token.clone(), has_paused: false, is_starting: true, is_short: false };
        let texts = options.board_reader(self.n).boards(input);
        let mut feed = Feed { texts, squares: options.has_squares().then(|| Arc::new(options.clone())), pause: None };
        let mut summary = Summary::default();
        let mut flushed = began;
        output.despite_signals();
        while !token.is_cancelled() {
            let mut lines = start(Arrived(&mut feed), summary.boards)?;
            while let Some(line) = lines.next().filter(|_| !token.is_cancelled()) {
                let text = summary.add(line, name, self.is_json)?;
                output.write(|out| out.write_all(&text))?;
                if flushed.elapsed() > FLUSH_AFTER || threads > 1 && !lines.wait(FLUSH_AFTER) {
                    output.write(Write::flush)?;
                    flushed = Instant::now();
                }
            }
            drop(lines);
            output.write(Write::flush)?;
            match feed.pause.take() {
                Some(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::WouldBlock) => {}
                Some(error) => return Err(Exit::in_file(name, error)),
                None => break,
            }
        }
        if token.is_cancelled() {
            return output.stop(Stop::Cancelled, &format!("It had answered {}.", plural(summary.boards, "board")), "");
        }
        output.finish()?;
        let time = in_words(began.elapsed().as_secs_f64());
        self.remarks.say(format!("read {}: {} in {time}", name.display(), plural(summary.boards, "board")));
        Ok(summary)
    }
}

impl Summary {
    /// Counts one board's result, and returns the text to write for it.
    fn add(&mut self, line: n_queens::Result<Line>, name: &Path, is_json: Option<bool>) -> Result<Text> {
        self.boards += 1;
        let number = self.boards;
        let error = match line {
            Ok(Line { text, gave_up, is_fallback, stats }) => {
                if is_fallback {
                    exit::say(&format!("fallback: board {number} has the constructed solution"));
                }
                self.gave_up += u64::from(gave_up);
                stats.inspect(|stats| self.stats += stats);
                return Ok(text);
            }
            Err(error) if error.kind() == ErrorKind::Internal => return Err(error.into()),
            Err(error) => error,
        };
        self.bad += 1;
        let message = format!("{error}{}", remedy::for_error(error.kind()));
        exit::say(&format!("error: {}, board {number}: {message}", name.display()));
        Ok(match is_json {
            Some(true) => format!("{}\n", json!({ "status": "error", "error": message })).into_bytes().into(),
            Some(false) => Text::from_slice(b"error\n"),
            None => Text::new(),
        })
    }

    pub fn verdict(&self) -> Result {
        let of_all = |count: u64| format!("{count} of {}", plural(self.boards, "board"));
        match (self.bad, self.gave_up) {
            (0, 0) => Ok(()),
            (0, gave_up) => Err(Exit::unfinished(format!("gave up on {}", of_all(gave_up)))),
            (bad, _) => Err(Exit::refused(format!("{} could not be used", of_all(bad)))),
        }
    }
}
