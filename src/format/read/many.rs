//! Cuts a stream into the texts of its boards. Each is then read like a single board, so a bad one harms no other.
//!
//! The first line of data picks the format, and with it the *framing*: a board is either each piece or each paragraph.
//! The title and the header above that line hold for all boards. So do the settings there, which are the *lead*: it is
//! read before every board.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::{fmt, mem};

use smallvec::SmallVec;

use super::board::{self, Reading};
use super::detect::{self, LineContent};
use super::fault::{LONGEST_PIECE, fault, quoted};
use super::line::{Lead, Line};
use super::names::Name;
use super::options::InputFormat::{self, Csplib, Facts, Fen, Grid, Json, Squares};
use super::options::Options;
use super::pieces::{Piece, Pieces};
use super::source::{Decoded, SourceText, WINDOW, lossy};
use super::title::{Title, may_speak_of_squares};
use super::words::{PADDING, pattern, starts_with_number};
use super::{columns, table};
use crate::board::Board;
use crate::each::IntoBoard;
use crate::error::Result;
use crate::runtime::memory::{collect, reserve};

/// One board of [`Boards`], not yet read, so that any thread can do that.
#[derive(Debug, Clone)]
pub struct BoardText {
    options: Options,
    lead: Option<Arc<[u8]>>,
    /// A short text is stored inline, since allocating on one thread and freeing on another slows both.
    text: SmallVec<[u8; 128]>,
    line: u64,
}

impl BoardText {
    /// The line of the input on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Reads it.
    ///
    /// # Errors
    /// As [`Reader::board`](crate::format::Reader::board), with the lines of the whole input.
    pub fn board(&self) -> Result<Board> {
        self.reading().map(|reading| reading.board)
    }

    fn reading(&self) -> Result<Reading> {
        let lead = self.lead.as_deref().unwrap_or_default();
        let mut source = SourceText::of(collect(lead.iter().chain(&self.text).copied())?);
        source.line = self.line - lead.iter().filter(|&&byte| byte == b'\n').count() as u64;
        board::read(self.options, &mut source).map_err(|error| match error.line() {
            Some(line) => error.at_line(line.max(self.line)),
            None => error,
        })
    }
}

impl IntoBoard for BoardText {
    fn into_board(self) -> Result<Board> {
        self.board()
    }

    fn bytes(&self) -> usize {
        self.text.len()
    }
}

/// The boards in a text, from [`Reader::boards`](crate::format::Reader::boards).
///
/// It reads no further than it must. Where the input fails with [`WouldBlock`](ErrorKind::WouldBlock) after its first
/// three bytes, that error is an item, and the iterator goes on from there. It ends after any other error of the input.
pub struct Boards<R> {
    source: Decoded<R>,
    pieces: Pieces,
    cutter: Cutter,
    has_ended: bool,
}

impl<R: Read> Boards<R> {
    pub(super) fn new(options: Options, input: R) -> Self {
        let cutter = Cutter { options: Options { is_board: true, ..options }, ..Cutter::default() };
        Boards { source: SourceText::decode(input, None), pieces: Pieces::default(), cutter, has_ended: false }
    }

    fn advance(&mut self) -> Result<()> {
        let piece = self.pieces.next(&mut self.source, self.cutter.framing != Some(Framing::Paragraphs))?;
        self.has_ended = piece.is_none();
        match piece {
            Some(piece) => self.cutter.add(piece)?,
            None => self.cutter.end(),
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<BoardText>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.cutter.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = error.io_error().is_none_or(|error| error.kind() != ErrorKind::WouldBlock);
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

#[derive(Clone, Copy, PartialEq)]
enum Framing {
    Pieces,
    Paragraphs,
}

#[derive(Default)]
struct Cutter {
    options: Options,
    framing: Option<Framing>,
    lead: Option<Arc<[u8]>>,
    /// Whether the first line of data has empty cells.
    has_empty_cells: bool,
    /// A paragraph at the top with only settings. It joins the lead, unless another size or nothing comes next.
    settings: Option<Piece>,
    paragraph: Option<Piece>,
    /// Whether the paragraph has more than rules, whether it has a name, and whether there has been a size.
    has_text: bool,
    has_name: bool,
    has_size: bool,
    ready: VecDeque<Result<BoardText>>,
}

impl Cutter {
    /// Whether the first line of data is a lone number, which sets the framing but picks no format.
    fn are_sizes(&self) -> bool {
        self.framing == Some(Framing::Pieces) && self.options.picked.is_none()
    }

    fn add(&mut self, piece: Piece) -> Result<()> {
        // Nearly all pieces of a long input are objects or lists, which need none of the tests.
        let is_data = piece.text[0] == b'{' || starts_with_number(&piece.text);
        if is_data && self.framing == Some(Framing::Pieces) && !self.are_sizes() {
            self.give(piece);
            return Ok(());
        }
        let head = lossy(&piece.text[..WINDOW.min(piece.text.len() - 1)]);
        let line = Line::of(&self.options, &head);
        if self.framing.is_none() && !self.read_top(piece.line, &head, line) {
            return Ok(());
        }
        // Empty cells divide boards, unless that is how these write their open squares or their gaps.
        let is_empty = head.trim_matches(PADDING).is_empty();
        let may_be_row =
            self.framing.is_none() || self.options.picked == Some(Grid) && (self.has_empty_cells || !is_empty);
        let is_stranger = self.are_sizes() && detect::lone(&self.options, &head, None).is_none();
        let mut refuse = |message| self.ready.push_back(fault(piece.line, message));
        match (self.framing, line) {
            (_, Line::Blank) => self.end_paragraph(),
            (_, Line::Text(Lead { is_label: true, is_heading: true, .. })) => {
                self.end_paragraph();
                self.has_name = true;
            }
            (Some(Framing::Pieces), Line::Text(Lead { name: Some(name), .. })) if name.is_setting() => {
                return fault(piece.line, "where each line is a board, a size or a base stands once, above them all");
            }
            (Some(Framing::Pieces), Line::Text(_)) if is_stranger => {
                refuse("the first board is a lone size, so all must be: write `n = ` before the size of what follows")
            }
            (Some(Framing::Pieces), Line::Rule) if is_empty && self.has_empty_cells => {
                refuse("a row of empty cells could be a board or a spacer: fill it with -1, or delete it")
            }
            (Some(Framing::Pieces), Line::Rule) if columns::is_list(&head) => self.give(piece),
            (Some(Framing::Pieces), Line::Text(_)) => self.give(piece),
            (Some(Framing::Pieces), _) => {}
            (_, Line::Rule) if !may_be_row => self.end_paragraph(),
            _ => self.keep(piece, line)?,
        }
        Ok(())
    }

    /// Adds a line to the paragraph.
    fn keep(&mut self, piece: Piece, line: Line) -> Result<()> {
        if let Line::Text(lead) = line {
            if lead.is_label {
                self.end_paragraph();
            }
            self.has_text = true;
            self.has_name |= lead.name.is_some();
        }
        let paragraph = self.paragraph.get_or_insert(Piece { line: piece.line, text: Vec::new() });
        if paragraph.text.len() > LONGEST_PIECE {
            return fault(paragraph.line, "this board has more than 1 GiB of text, or does not end");
        }
        reserve(&mut paragraph.text, piece.text.len()).map(|()| paragraph.text.extend(piece.text))
    }

    /// Looks at a line while no format is picked, and tells whether it has still to be framed.
    fn read_top(&mut self, at: u64, head: &str, line: Line) -> bool {
        let Line::Text(lead) = line else {
            self.options.has_telling_remark |= may_speak_of_squares(head);
            return line != Line::Comment || self.paragraph.is_some();
        };
        let text = &head[lead.length..];
        match detect::kind(&self.options, text, Some("")) {
            _ if lead.name == Some(Name::Size) && mem::replace(&mut self.has_size, true) => self.start_without_format(),
            _ if lead.is_heading || lead.name.is_some_and(Name::is_setting) => {}
            _ if text.trim() == "[]" => return false,
            LineContent::Data(format) => self.start(Some(format), lead, text),
            LineContent::Lone(_) => self.start(None, lead, text),
            LineContent::Header(header) if !header.is_numbers => {
                self.options.header = Some(header);
                return false;
            }
            LineContent::Title if self.options.title.is_none() && !self.has_size => {
                self.options.title = Some(Title::new(at, head));
                return false;
            }
            // Such a line gets its own error, and the next picks the format.
            _ => {
                let message = format!("{} is no board, or could be a header: start a remark with `#`", quoted(head));
                self.ready.push_back(fault(at, message));
                return false;
            }
        }
        true
    }

    /// Sets the framing by the first line of data, which has this format or else is a lone size.
    fn start(&mut self, format: Option<InputFormat>, lead: Lead, text: &str) {
        self.options.picked = format;
        self.has_empty_cells =
            pattern!(r"^[,;\t]|[,;\t]{2}").is_match(text) && text.matches(['-', '.', '0']).count() < 2;
        // Under a name, a label, a header or a size, squares may be only a part of their board.
        let is_part = (self.has_name || lead.name.is_some()) && !text.starts_with('{') || table::is_header(text, false);
        let is_paragraph =
            matches!(format, Some(Grid | Facts)) || matches!(format, Some(Squares | Json | Csplib)) && is_part;
        self.framing = Some(if is_paragraph { Framing::Paragraphs } else { Framing::Pieces });
        let above = self.settings.take().into_iter().chain(self.paragraph.take_if(|_| !is_paragraph));
        self.lead = Some(above.flat_map(|piece| piece.text).collect()).filter(|lead: &Arc<[u8]>| !lead.is_empty());
    }

    /// The top has shown no data, so each size is that of an empty board.
    fn start_without_format(&mut self) {
        self.framing = Some(Framing::Paragraphs);
        if let Some(settings) = self.settings.take() {
            self.give(settings);
        }
    }

    fn give(&mut self, Piece { line, text }: Piece) {
        let mut text =
            BoardText { options: self.options, lead: self.lead.clone(), text: SmallVec::from_vec(text), line };
        text.text.shrink_to_fit();
        // The first board that shows a base sets it for all later ones. Until then, each is also read here.
        let has_numbers = match self.options.picked {
            Some(Json) => text.text.contains(&b','),
            picked => !self.are_sizes() && !matches!(picked, Some(Grid | Fen)),
        };
        if has_numbers && self.options.base.or(self.options.earlier_base).is_none() {
            self.options.earlier_base = text.reading().ok().and_then(|reading| reading.base);
        }
        self.ready.push_back(Ok(text));
    }

    fn end_paragraph(&mut self) {
        let Some(paragraph) = self.paragraph.take() else { return };
        self.has_name = false;
        // Rules alone are a board only if they are an empty grid.
        let is_grid = || board::read(self.options, &mut SourceText::of(paragraph.text.clone())).is_ok();
        match mem::take(&mut self.has_text) {
            true if self.framing.is_none() => match &mut self.settings {
                Some(settings) => settings.text.extend(paragraph.text),
                None => self.settings = Some(paragraph),
            },
            has_text if has_text || is_grid() => self.give(paragraph),
            _ => {}
        }
    }

    fn end(&mut self) {
        if self.framing.is_none() {
            self.start_without_format();
            if let Some(title) = self.options.title.filter(|_| !self.has_size && self.paragraph.is_none()) {
                self.ready.push_back(fault(title.line, "the input holds no board, only a title"));
            }
        }
        self.end_paragraph();
    }
}
