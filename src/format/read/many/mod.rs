//! Cuts a stream into the texts of its boards. Each text is then read like a single board, so a bad one harms no other.
//!
//! An object is one board, and so is an element of an array of boards. Other text comes in paragraphs. A paragraph is
//! one board, unless one of its lines is a whole board by itself. Then each line is a board, and the lines above the
//! first of them, such as `n = 8`, apply to all.

mod kind;
mod pieces;
mod text;

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, mem};

use smallvec::SmallVec;
pub use text::BoardText;

use super::fault::{fault, quoted};
use super::options::Options;
use crate::error::{Error, Result};
use crate::runtime::memory::{push, reserve};
use kind::Kind;
use pieces::{LONGEST, Piece, Pieces, too_long};

/// A paragraph with more leading lines is one board. Each of its boards would have to read them again.
const MOST_LEAD: usize = 64;
/// The same for the bytes of a title or a heading.
const MOST_ABOVE: usize = 1 << 16;

/// The boards in a text, from [`Reader::boards`](crate::format::Reader::boards).
///
/// It reads no further than it must. Where the input fails with [`WouldBlock`](ErrorKind::WouldBlock) after its first
/// three bytes, that error is an item, and the iterator goes on from there. It ends after any other error of the input.
pub struct Boards<R> {
    pieces: Pieces<R>,
    cutter: Cutter,
    has_ended: bool,
}

#[derive(Default)]
struct Cutter {
    options: Options,
    /// The words above the first board.
    title: Vec<u8>,
    /// A paragraph with only a size or a base. What follows tells whether it is an empty board or a heading.
    undecided: Option<Piece>,
    /// The last that was a heading.
    heading: Vec<u8>,
    has_board: bool,
    /// A number that was given as a board before its paragraph had ended.
    released: Option<Piece>,
    paragraph: Vec<(Kind, Piece)>,
    bytes: usize,
    state: State,
    ready: VecDeque<Result<BoardText>>,
}

#[derive(Default)]
enum State {
    #[default]
    Undecided,
    OneBoard,
    ByLine {
        lead: Option<Arc<[u8]>>,
        /// Whether its lists have empty cells, so that a line of nothing else could be a list too.
        has_empty_cells: bool,
        /// Whether only a title is above. Such lines are spacers there, and after the last list.
        is_under_title: bool,
        /// Such lines since the last list.
        doubtful: Range<u64>,
    },
}

impl<R: Read> Boards<R> {
    pub(super) fn new(options: Options, input: R) -> Self {
        Boards { pieces: Pieces::new(input), cutter: Cutter { options, ..Cutter::default() }, has_ended: false }
    }

    /// Tells it that the input has been silent for a while. If all that waits is one number, that becomes a board,
    /// since its writer may be waiting for the answer. Should it turn out to be the size of what follows, that is an
    /// error.
    pub fn after_silence(&mut self) {
        let cutter = &mut self.cutter;
        let waiting = match (&cutter.paragraph[..], &cutter.undecided) {
            ([(Kind::Lone, piece)], None) => piece,
            ([], Some(piece)) if piece.text.trim_ascii().iter().all(u8::is_ascii_digit) => piece,
            _ => return,
        };
        let piece = waiting.clone();
        if cutter.released.is_none() {
            cutter.give(piece.clone());
            cutter.released = Some(piece);
        }
    }

    fn advance(&mut self) -> Result<()> {
        match self.pieces.next(!matches!(self.cutter.state, State::OneBoard))? {
            Some(piece) => self.cutter.add(piece),
            None => {
                self.has_ended = true;
                self.cutter.end()
            }
        }
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<BoardText>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.cutter.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = !matches!(&error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock);
                self.cutter.ready.push_back(Err(error));
            }
        }
        self.cutter.ready.pop_front()
    }
}

impl<R> fmt::Debug for Boards<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("has_ended", &self.has_ended).finish_non_exhaustive()
    }
}

impl Cutter {
    fn add(&mut self, mut piece: Piece) -> Result<()> {
        if piece.is_element {
            if piece.text.starts_with(b"\"") {
                piece.text = serde_json::from_slice::<String>(&piece.text).map_or(piece.text, String::into_bytes);
            }
            self.settle(piece.text.starts_with(b"{"));
            self.by_line()?;
            self.give(piece);
            return Ok(());
        }
        let kind = self.kind_of(&piece.text);
        if !matches!(kind, Kind::Blank | Kind::Comment | Kind::Words { .. } | Kind::Empty(_)) {
            self.settle(matches!(kind, Kind::Setting | Kind::Lone) || piece.text.trim_ascii_start().starts_with(b"{"));
        }
        let rows = self.paragraph.len() - self.lead_len();
        match (&mut self.state, kind) {
            (_, Kind::Blank) => return self.end_paragraph(),
            (State::ByLine { has_empty_cells: true, is_under_title: false, doubtful, .. }, Kind::Empty(_)) => {
                *doubtful = if doubtful.is_empty() { piece.line } else { doubtful.start }..piece.line + 1;
            }
            (State::ByLine { .. }, Kind::Empty(_) | Kind::Comment | Kind::Words { is_numbered: true }) => {}
            (State::ByLine { .. }, Kind::Part | Kind::Setting) => {
                let text = quoted(&String::from_utf8_lossy(&piece.text));
                let advice = "put blank lines round its board";
                self.ready.push_back(fault(
                    piece.line,
                    format!("{text} is no board by itself, as the lines above are: {advice}"),
                ));
            }
            (State::ByLine { is_under_title, doubtful, .. }, _) => {
                *is_under_title = false;
                let message = "a row of empty cells could be a board or a spacer: fill it with -1, or delete it";
                // The first few say it all, and an endless run must not fill the memory.
                self.ready.extend(mem::take(doubtful).take(MOST_LEAD).map(|line| fault(line, message)));
                // Alone, a list of nothing but gaps could be a row of a grid.
                if piece.text.iter().all(|byte| b"_,;\t \"\n".contains(byte)) {
                    piece.text = b"-1 ".repeat(piece.text.iter().filter(|&&byte| byte == b'_').count());
                }
                self.give(piece);
            }
            (_, Kind::Empty(cells)) if rows >= cells => return self.end_paragraph(),
            (_, Kind::Words { is_numbered: true }) if rows > 0 => {
                self.end_paragraph()?;
                self.keep(kind, piece)?;
            }
            _ => self.keep(kind, piece)?,
        }
        Ok(())
    }

    fn settle(&mut self, is_board: bool) {
        let Some(piece) = self.undecided.take() else { return };
        self.heading.clear();
        if is_board { self.give(piece) } else { self.heading = piece.text }
    }

    fn above(&self) -> Vec<u8> {
        [&self.title[..], &self.heading].concat()
    }

    /// Spares most lines a closer look, once the kind of their paragraph is known.
    fn kind_of(&self, text: &[u8]) -> Kind {
        let start = text.trim_ascii_start();
        let is_word = start.get(..3).is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic));
        match (&self.state, start) {
            (State::ByLine { .. }, [b'0'..=b'9' | b'[' | b'_', ..] | [b'-', b'1', ..]) => Kind::Whole,
            (State::OneBoard, [first, ..]) if !is_word && !b",;\"".contains(first) => Kind::Part,
            _ => Kind::of(self.options, text),
        }
    }

    /// Adds a line to a paragraph that is not known to have a board on each.
    fn keep(&mut self, kind: Kind, piece: Piece) -> Result<()> {
        self.bytes += piece.text.len() + size_of::<Piece>();
        if self.bytes > LONGEST {
            return too_long(self.paragraph.first().map_or(piece.line, |(_, first)| first.line));
        }
        let (lead, before) = self.paragraph.split_at(self.lead_len());
        let has_size =
            || lead.iter().any(|(kind, _)| *kind == Kind::Setting) || matches!(before, [(Kind::Lone, _), ..]);
        let is_headed = || {
            lead.last().is_some_and(|(kind, words)| *kind != Kind::Comment && words.text.trim_ascii().ends_with(b":"))
        };
        let is_by_line = match kind {
            _ if matches!(self.state, State::OneBoard) => None,
            // Under a size or a heading, squares may be only a part of their board.
            Kind::Squares if has_size() || is_headed() => Some(false),
            Kind::Whole | Kind::Squares => Some(lead.len() <= MOST_LEAD),
            Kind::Lone if matches!(before.last(), Some((Kind::Lone, _))) => Some(true),
            // No grid has so many rows, even with labels and rules.
            Kind::Either { width: width @ 3.., .. } if before.len() > 2 * width + 2 => Some(true),
            Kind::Part => Some(false),
            _ => None,
        };
        push(&mut self.paragraph, (kind, piece))?;
        match is_by_line {
            Some(true) => return self.by_line(),
            Some(false) => self.state = State::OneBoard,
            None => {}
        }
        Ok(())
    }

    fn lead_len(&self) -> usize {
        self.paragraph.iter().take(MOST_LEAD + 1).take_while(|(kind, _)| kind.is_lead()).count()
    }

    /// Makes a board of each line of the paragraph, now and from now on.
    fn by_line(&mut self) -> Result<()> {
        if matches!(self.state, State::ByLine { .. }) {
            return Ok(());
        }
        let mut count = self.lead_len();
        // One number above lists is their size.
        count += usize::from(matches!(self.paragraph[count..], [(Kind::Lone, _), (kind, _), ..] if kind != Kind::Lone));
        let is_under_title = matches!(self.paragraph[..count], [.., (Kind::Words { .. }, _)]);
        let mut lines = mem::take(&mut self.paragraph).into_iter();
        let mut lead = self.above();
        lines.by_ref().take(count).for_each(|(_, piece)| lead.extend(piece.text));
        let is_list = |(kind, _): &(Kind, Piece)| !matches!(kind, Kind::Empty(_));
        let has_empty_cells =
            lines.as_slice().iter().filter(|line| is_list(line)).any(|(_, piece)| has_empty_cell(&piece.text));
        let lead = (!lead.is_empty()).then(|| lead.into());
        self.state = State::ByLine { lead, has_empty_cells, is_under_title, doubtful: 0..0 };
        lines.try_for_each(|(_, piece)| self.add(piece))
    }

    fn give(&mut self, Piece { line, text, .. }: Piece) {
        match self.released.take() {
            Some(early) if (early.line, &early.text) == (line, &text) => return,
            Some(early) => {
                let message = "this size was answered as a board of its own, since the input paused after it: write `n = ` before it";
                self.ready.push_back(fault(early.line, message));
            }
            None => {}
        }
        let lead = match &self.state {
            State::ByLine { lead, .. } => lead.clone(),
            _ => Some(self.above()).filter(|above| !above.is_empty()).map(Arc::from),
        };
        let mut text = SmallVec::from_vec(text);
        text.shrink_to_fit();
        self.has_board = true;
        self.ready.push_back(Ok(BoardText { options: self.options, lead, text, line }));
    }

    fn end_paragraph(&mut self) -> Result<()> {
        let kinds = || self.paragraph.iter().map(|&(kind, _)| kind);
        let is_silent = |kind| matches!(kind, Kind::Comment | Kind::Empty(_) | Kind::Words { is_numbered: true });
        let is_open_grid = matches!(kinds().next_back(), Some(Kind::Empty(cells)) if cells <= self.paragraph.len());
        let mut text = Vec::new();
        reserve(&mut text, self.paragraph.iter().map(|(_, piece)| piece.text.len()).sum())?;
        self.paragraph.iter().for_each(|(_, piece)| text.extend_from_slice(&piece.text));
        let line = self.paragraph.first().map_or(0, |(_, piece)| piece.line);

        if kinds().all(is_silent) && !is_open_grid {
            // Nothing here is or spoils a board.
        } else if !self.has_board
            && kinds().all(|kind| is_silent(kind) || matches!(kind, Kind::Words { .. }))
            && !is_open_grid
        {
            if self.title.len() + text.len() > MOST_ABOVE {
                return fault(line, "the input holds no board in its first 64 KiB, only words");
            }
            self.title.append(&mut text);
        } else if kinds().all(|kind| kind.is_lead() || matches!(kind, Kind::Lone | Kind::Empty(_)))
            && kinds().any(|kind| matches!(kind, Kind::Setting | Kind::Lone))
            && !is_open_grid
            && text.len() <= MOST_ABOVE
        {
            self.undecided = Some(Piece { line, text, is_element: false });
        } else {
            // Lines with columns only at their ends are a grid with labels, if they are a grid at all.
            let may_be_lists = matches!(self.state, State::Undecided)
                && kinds().filter(|kind| matches!(kind, Kind::Either { width: 3.., .. })).count() > 1
                && kinds().any(|kind| matches!(kind, Kind::Either { has_column: true, .. }));
            self.settle(!is_open_grid);
            self.give(Piece { line, text, is_element: false });
            let is_no_grid =
                |text: &mut Result<BoardText>| may_be_lists && text.as_ref().is_ok_and(|text| text.board().is_err());
            if self.ready.pop_back_if(is_no_grid).is_some() {
                self.by_line()?;
            }
        }
        self.paragraph.clear();
        self.state = State::Undecided;
        self.bytes = 0;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let is_empty_array = |piece: &Piece| piece.text.iter().filter(|byte| !byte.is_ascii_whitespace()).eq(b"[]");
        if matches!(&self.paragraph[..], [(_, piece)] if is_empty_array(piece)) && !self.has_board {
            return Ok(());
        }
        self.end_paragraph()?;
        self.settle(true);
        if !self.has_board && !self.title.is_empty() {
            let text = mem::take(&mut self.title);
            self.give(Piece { line: 1, text, is_element: false });
        }
        Ok(())
    }
}

fn has_empty_cell(line: &[u8]) -> bool {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let mut cells = line.split(|byte| b",;\t".contains(byte));
    // A separator at the end may only close the line.
    cells.next_back();
    cells.any(|cell| cell.is_empty()) && !line.windows(2).any(|pair| pair == b"-1")
}
