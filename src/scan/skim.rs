//! Takes runs of ordinary lines without unwrapping them.
//!
//! Nearly all lines of most logs have the envelope of the line before, a usual header, no error and no mark.

use std::ops::Range;

use super::chunk::{Entry, Frame, Storage};
use super::cursor::Cursor;
use super::prefix::Prefix;
use crate::format::{Unwrapper, Wrapping, docker_text};

/// The envelope that the next lines are expected to have.
#[derive(Default)]
pub(super) enum ExpectedEnvelope {
    #[default]
    Bare,
    Prefix(Prefix),
    Docker,
}

impl ExpectedEnvelope {
    /// Expects the prefix of a line that was unwrapped in full, and gave a record of this origin.
    pub(super) fn expect_prefix(&mut self, bytes: &[u8], wrapping: &Wrapping, origin: u32) {
        let mut prefix =
            if let ExpectedEnvelope::Prefix(prefix) = std::mem::take(self) { prefix } else { Prefix::default() };
        if (1..=u16::MAX.into()).contains(&bytes.len()) {
            prefix.learn(bytes, wrapping, origin);
            *self = ExpectedEnvelope::Prefix(prefix);
        }
    }

    /// Moves `cursor` past the ordinary lines, and gives the text of the last, if there was one.
    pub(super) fn skim<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        origin: u32,
        unwrapper: &mut Unwrapper,
        frame: &mut Frame,
    ) -> Option<&'a [u8]> {
        match self {
            ExpectedEnvelope::Bare => skim(cursor, unwrapper, frame, origin, Storage::Raw, |line| Some(0..line.len())),
            ExpectedEnvelope::Prefix(prefix) => {
                let storage = Storage::Prefixed(prefix.length() as u16);
                skim(cursor, unwrapper, frame, prefix.origin, storage, |line| prefix.strip(line))
            }
            ExpectedEnvelope::Docker => skim(cursor, unwrapper, frame, origin, Storage::Wrapped, docker_text),
        }
    }
}

/// `inside` gives the place of a line's text, if the line has the expected envelope.
#[inline(always)]
fn skim<'a>(
    cursor: &mut Cursor<'a>,
    unwrapper: &mut Unwrapper,
    frame: &mut Frame,
    origin: u32,
    storage: Storage,
    inside: impl Fn(&[u8]) -> Option<Range<usize>>,
) -> Option<&'a [u8]> {
    let (mut last, mut next_mark) = (None, cursor.next_mark_from(cursor.start));
    while let Some(&newline) = cursor.ends.first() {
        let line = cursor.text();
        let Some(place) = inside(line) else { break };
        // An envelope that was seen before holds nothing new, whatever marks it has.
        if next_mark < cursor.start + place.start {
            next_mark = cursor.next_mark_from(cursor.start + place.start);
        }
        let text = &line[place];
        if next_mark < newline as usize {
            break;
        }
        let Some(header) = unwrapper.usual_header(text).filter(|header| !header.is_error()) else { break };
        frame.entries.push(Entry { header, storage, ..cursor.entry(line, origin) });
        last = Some(text);
        cursor.advance();
    }
    last
}
