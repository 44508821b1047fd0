//! The text of one board among many.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::board::Board;
use crate::each::IntoBoard;
use crate::error::{Error, Result};
use crate::format::read::board;
use crate::format::read::options::Options;

/// One board of [`Boards`](crate::format::Boards), not yet read, so that any thread can do that.
#[derive(Debug, Clone)]
pub struct BoardText {
    pub(super) options: Options,
    /// Lines that hold for several boards, such as a title or `n = 8`.
    pub(super) lead: Option<Arc<[u8]>>,
    /// A short text is stored inline, since allocating on one thread and freeing on another slows both.
    pub(super) text: SmallVec<[u8; 144]>,
    pub(super) line: u64,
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
        let lead = self.lead.as_deref().unwrap_or_default();
        let options = Options { length: Some(lead.len() + self.text.len()), ..self.options };
        let reading = board::read(options, std::io::Read::chain(lead, &self.text[..]), "put a blank line above it");
        reading.map(|reading| reading.board).map_err(|error| {
            let Error::Parse { line, message } = error else { return error };
            let above = 1 + lead.iter().filter(|&&byte| byte == b'\n').count() as u64;
            Error::Parse { line: self.line + line.saturating_sub(above), message }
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
