//! Cuts a stream into the texts of its boards. Each is then read like a single board, so a bad one harms no other.
//!
//! The first line of data picks the parser, and with it the *framing*: a board is either each piece or each paragraph.
//! The title, the header and the settings above that line are the *lead*, which is read before every board.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::{fmt, mem};

use smallvec::SmallVec;

use super::board::{self, Reading};
use super::detect::{self, Kind};
use super::fault::{LONGEST_PIECE, fault};
use super::line::{Lead, Line};
use super::names::Name;
use super::options::{InputFormat, Options};
use super::pieces::{Piece, Pieces};
use super::source::{Decoded, Source, WINDOW, lossy};
use super::words::{PADDING, pattern};
use super::{columns, table};
use crate::board::Board;
use crate::each::IntoBoard;
use crate::error::{Error, Result};
use crate::runtime::memory::{collect, reserve};

/// One board of [`Boards`], not yet read, so that any thread can do that.
#[derive(Debug, Clone)]
pub struct BoardText {
    options: Options,
    lead: Option<Arc<[u8]>>,
    /// A short text is stored inline, since allocating on one thread and freeing on another slows both.
    text: SmallVec<[u8; 144]>,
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
        let mut source = Source::of(collect(lead.iter().chain(&self.text).copied())?);
        source.line = self.line - lead.iter().filter(|&&byte| byte == b'\n').count() as u64;
        board::read(Options { first_line: self.line, ..self.options }, &mut source).map_err(|error| match error {
            Error::Parse { line, message } => Error::Parse { line: line.max(self.line), message },
            other => other,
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
        Boards { source: Source::decode(input), pieces: Pieces::default(), cutter, has_ended: false }
    }

    fn advance(&mut self) -> Result<()> {
        let piece = self.pieces.next(&mut self.source, self.cutter.framing != Some(Framing::Paragraphs))?;
        self.has_ended = piece.is_none();
        match piece {
            Some(piece) => self.cutter.add(piece),
            None => Ok(self.cutter.end()),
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
    /// Whether the first line of data is a lone number, and whether it has empty cells.
    are_sizes: bool,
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
    fn add(&mut self, piece: Piece) -> Result<()> {
        if self.framing == Some(Framing::Pieces) && !self.are_sizes && matches!(piece.text[0], b'{' | b'0'..=b'9') {
            return Ok(self.give(piece));
        }
        let head = lossy(&piece.text[..WINDOW.min(piece.text.len() - 1)]);
        let line = Line::of(&self.options, &head);
        if let (None, Line::Text(lead)) = (self.framing, line)
            && !self.read_top(piece.line, &head, lead)
        {
            return Ok(());
        }
        let is_empty = head.trim_matches(PADDING).is_empty();
        let is_row = self.options.picked.is_none_or(|format| format == InputFormat::Grid)
            && (self.has_empty_cells || !is_empty || self.framing.is_none());
        let mut refuse = |message| self.ready.push_back(fault(piece.line, message));
        match (self.framing, line) {
            (_, Line::Blank | Line::Text(Lead { is_label: true, is_heading: true, .. })) => self.end_paragraph(),
            (Some(Framing::Pieces), Line::Text(Lead { name: Some(name), .. })) if name.is_setting() => {
                return fault(piece.line, "where each line is a board, a size or a base stands once, above them all");
            }
            (Some(Framing::Pieces), Line::Text(_)) if self.are_sizes && detect::lone(&head, None).is_none() => {
                refuse("the first board is a lone size, so all must be: write `n = ` before the size of what follows")
            }
            (Some(Framing::Pieces), Line::Rule) if is_empty && self.has_empty_cells => {
                refuse("a row of empty cells could be a board or a spacer: fill it with -1, or delete it")
            }
            (Some(Framing::Pieces), Line::Rule) if columns::is_list(&head) => self.give(piece),
            (Some(Framing::Pieces), Line::Text(_)) => self.give(piece),
            (Some(Framing::Pieces), _) => {}
            (_, Line::Rule) if !is_row => self.end_paragraph(),
            _ => return self.keep(piece, line),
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
    fn read_top(&mut self, line: u64, head: &str, lead: Lead) -> bool {
        let text = &head[lead.length..];
        let format = match detect::kind(&self.options, text, Some("")) {
            _ if lead.name == Some(Name::Size) && mem::replace(&mut self.has_size, true) => {
                self.start_without_format();
                return true;
            }
            _ if lead.is_heading || lead.name.is_some_and(Name::is_setting) => return true,
            _ if text.trim() == "[]" => return false,
            Kind::Title if self.lead.is_none() && !self.has_text => {
                self.lead = Some(format!("{head}\n").into_bytes().into());
                return false;
            }
            Kind::Header(_) => return true,
            Kind::Data(format) => Some(format),
            Kind::Lone(_) => None,
            // Such a line gets the error of a board, and the next picks the format.
            Kind::Title | Kind::Unknown => {
                self.give(Piece { line, text: format!("{head}\n").into() });
                return false;
            }
        };
        self.options.picked = format;
        self.are_sizes = format.is_none();
        self.has_empty_cells =
            pattern!(r"^[,;\t]|[,;\t]{2}").is_match(text) && !pattern!("[-.0].*[-.0]").is_match(text);
        // Under a name, or in one paragraph with a size, squares may be only a part of their board.
        let is_part = (self.has_name || lead.name.is_some()) && !text.starts_with('{') || table::is_header(text, false);
        let is_paragraph = match format {
            Some(InputFormat::Grid | InputFormat::Facts) => true,
            Some(InputFormat::Squares | InputFormat::Json | InputFormat::Csplib) => is_part,
            _ => false,
        };
        self.framing = Some(if is_paragraph { Framing::Paragraphs } else { Framing::Pieces });
        let above = self.settings.take().into_iter().chain(self.paragraph.take_if(|_| !is_paragraph));
        let lead: Vec<u8> =
            self.lead.iter().flat_map(|title| title.to_vec()).chain(above.flat_map(|piece| piece.text)).collect();
        self.lead = (!lead.is_empty()).then(|| lead.into());
        true
    }

    /// The top has shown no data, so each size is that of an empty board.
    fn start_without_format(&mut self) {
        self.framing = Some(Framing::Paragraphs);
        self.settings.take().into_iter().for_each(|piece| self.give(piece));
    }

    fn give(&mut self, Piece { line, text }: Piece) {
        let mut text =
            BoardText { options: self.options, lead: self.lead.clone(), text: SmallVec::from_vec(text), line };
        text.text.shrink_to_fit();
        // The first board that shows a base sets it for all later ones. Until then, each is also read here.
        let has_numbers = !self.are_sizes && !matches!(self.options.picked, Some(InputFormat::Grid | InputFormat::Fen));
        if has_numbers && self.options.base.or(self.options.earlier_base).is_none() {
            self.options.earlier_base = text.reading().ok().and_then(|reading| reading.base);
        }
        self.ready.push_back(Ok(text));
    }

    fn end_paragraph(&mut self) {
        let Some(paragraph) = self.paragraph.take() else { return };
        self.has_name = false;
        // Rules alone are a board only if they are an empty grid.
        let is_grid = || board::read(self.options, &mut Source::of(paragraph.text.clone())).is_ok();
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
            // Words without a board get the error of a single board.
            if self.lead.is_some() && self.paragraph.is_none() && self.ready.is_empty() {
                self.give(Piece { line: 1, text: Vec::new() });
            }
        }
        self.end_paragraph();
    }
}
