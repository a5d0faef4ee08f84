//! Walks through a chunk line by line, and through its marks alongside.

use super::chunk::{Entry, Storage};
use super::filter::Found;
use crate::format::Header;

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// As the user counts lines, from the chunk's first at 0.
    pub line: i32,
    /// As the cutter counts them.
    pub index: usize,
}

/// The marks that fall in one line, and the offset at which they put its text.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub start: usize,
    pub oddities: &'a [u32],
    pub found: &'a [Found],
}

/// The line at hand, and the marks that are still ahead.
pub(super) struct Cursor<'a> {
    pub raw: &'a [u8],
    pub start: usize,
    pub position: Position,
    /// Where the segment ends.
    pub end: usize,
    /// The segment's newlines; its last line may have none.
    pub ends: &'a [u32],
    pub oddities: &'a [u32],
    pub found: &'a [Found],
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn advance(&mut self) {
        self.start = self.ends[0] as usize + 1;
        self.ends = &self.ends[1..];
        self.position = Position { line: self.position.line.saturating_add(1), index: self.position.index + 1 };
    }

    /// Passes over the marks before `offset`.
    #[inline]
    pub(super) fn next_mark_from(&mut self, offset: usize) -> usize {
        take_while(&mut self.oddities, |at| (*at as usize) < offset);
        take_while(&mut self.found, |found| (found.at as usize) < offset);
        let marks = self.oddities.first().into_iter().chain(self.found.first().map(|found| &found.at));
        marks.min().map_or(usize::MAX, |at| *at as usize)
    }

    /// The line at hand, which must have a newline, without that and a CR.
    #[inline]
    pub(super) fn text(&self) -> &'a [u8] {
        let line = &self.raw[self.start..self.ends[0] as usize];
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    /// The line at hand as a plain record of its own.
    #[inline]
    pub(super) fn entry(&self, text: &[u8], origin: u32) -> Entry {
        Entry {
            start: self.start as u32,
            end: (self.start + text.len()) as u32,
            line: self.position.line,
            origin,
            wrapper_time: Entry::NO_TIME,
            header: Header::NONE,
            storage: Storage::Raw,
            continues: false,
            is_described: false,
        }
    }

    #[inline(always)]
    pub(super) fn line(&mut self) -> (&'a [u8], Seen<'a>) {
        let end = self.ends.first().map_or(self.end as u32, |end| *end);
        let oddities = take_while(&mut self.oddities, |at| *at < end);
        let found = take_while(&mut self.found, |found| found.at < end);
        (&self.raw[self.start..end as usize], Seen { start: self.start, oddities, found })
    }
}

#[inline]
fn take_while<'a, T>(items: &mut &'a [T], belongs: impl Fn(&T) -> bool) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| belongs(item)).count());
    taken
}
