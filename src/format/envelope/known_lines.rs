//! Remembers short lines that have neither an envelope nor a usual header.
//!
//! To learn that of a line, every format must be tried. But a line without a time is mostly one that came before: a
//! key of a description, a frame of a stack, a check of a health probe.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::format::Header;

const SLOTS: usize = 512;
const MAX_LENGTH: usize = 118;

/// The default has no room, and so remembers nothing.
#[derive(Default)]
pub(super) struct KnownLines(Vec<Slot>);

#[derive(Clone)]
pub(super) struct Slot {
    text: [u8; MAX_LENGTH],
    length: u8,
    header: Header,
}

impl KnownLines {
    pub(super) fn with_room() -> KnownLines {
        KnownLines(vec![Slot { text: [0; MAX_LENGTH], length: 0, header: Header::NONE }; SLOTS])
    }

    /// The one place in which this line can be kept.
    #[inline]
    pub(super) fn slot_for(&mut self, line: &[u8]) -> Option<&mut Slot> {
        let may_have_time = matches!(line, [b'0'..=b'9' | b'{', ..] | [_, b'0'..=b'9', ..]);
        let is_worth_keeping = !may_have_time && line.len() <= MAX_LENGTH && !self.0.is_empty();
        is_worth_keeping.then(|| &mut self.0[FixedState::default().hash_one(line) as usize % SLOTS])
    }
}

impl Slot {
    #[inline]
    pub(super) fn header_of(&self, line: &[u8]) -> Option<Header> {
        (self.text[..self.length.into()] == *line).then_some(self.header)
    }

    pub(super) fn keep(&mut self, line: &[u8], header: Header) {
        self.text[..line.len()].copy_from_slice(line);
        (self.length, self.header) = (line.len() as u8, header);
    }
}
