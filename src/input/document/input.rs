//! A cursor that keeps what it has passed until that is committed, so that a false start can be given back as text.

use std::io::{self, Read};

use crate::input::count_newlines;
use crate::input::head::Head;

pub(super) struct Input<R> {
    head: Head<R>,
    cursor: usize,
    line: u64,
}

impl<R: Read> Input<R> {
    pub fn new(line: u64, source: R) -> Input<R> {
        Input { head: Head::in_steps_of(64 << 10, source), cursor: 0, line }
    }

    /// The line on which the pending bytes begin.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn cursor_line(&self) -> u64 {
        self.line + count_newlines(self.pending())
    }

    /// Passed, and not yet committed.
    pub fn pending(&self) -> &[u8] {
        &self.head.seen()[..self.cursor]
    }

    /// What is at hand beyond the cursor, without waiting for more.
    pub fn rest(&self) -> &[u8] {
        &self.head.seen()[self.cursor..]
    }

    pub fn peek(&mut self) -> Option<u8> {
        let cursor = self.cursor;
        self.head.look(|bytes| bytes.len() > cursor).get(cursor).copied()
    }

    /// Waits for at least one byte beyond what is at hand, or for the end.
    pub fn read_more(&mut self) {
        let at_hand = self.head.seen().len();
        self.head.look(|bytes| bytes.len() > at_hand);
    }

    /// From the cursor through the next newline, but at most `limit` bytes. Empty only at the end.
    pub fn peek_line(&mut self, limit: usize) -> &[u8] {
        let cursor = self.cursor;
        let end = |rest: &[u8]| match memchr::memchr(b'\n', &rest[..rest.len().min(limit)]) {
            Some(newline) => Some(newline + 1),
            None => (rest.len() >= limit).then_some(limit),
        };
        let rest = &self.head.look(|bytes| end(&bytes[cursor..]).is_some())[cursor..];
        &rest[..end(rest).unwrap_or(rest.len())]
    }

    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    pub fn rewind_to(&mut self, pending: usize) {
        self.cursor = pending;
    }

    pub fn commit(&mut self) {
        self.line = self.cursor_line();
        self.head.skip(std::mem::take(&mut self.cursor));
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.head.take_error()
    }
}

impl<R: Read> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.peek();
        let count = self.rest().read(buffer)?;
        self.advance(count);
        Ok(count)
    }
}
