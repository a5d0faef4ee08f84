//! Text before a record that, from line to line, differs only in the time of day.

use std::ops::Range;

use crate::format::{Line, Stamp, Unwrapper, Wrapping, clock, clock_length, may_hide_blanks};
use crate::lanes;

#[derive(Default)]
pub(super) struct Prefix {
    bytes: Vec<u8>,
    /// Its first, as in `09:26:53.589`. Empty if it has none.
    clock: Range<usize>,
    /// That of the records behind it.
    pub origin: u32,
    /// What it says of a line.
    wrapping: Wrapping,
    /// The start of the day that it tells, if its time is that of its one clock.
    midnight: Option<Stamp>,
}

impl Prefix {
    /// Becomes that of a line which was unwrapped in full.
    pub(super) fn learn(&mut self, bytes: &[u8], wrapping: &Wrapping, origin: u32) {
        let clock_in = |text: &[u8]| lanes::find(text, |[_, _, one, _, _, other]| one.is(b':') & other.is(b':'));
        let first = clock_in(bytes).and_then(|start| Some((start, clock(&bytes[start..])?)));
        self.clock = first.map_or(0..0, |(start, (_, length))| start..start + length);
        let told = wrapping.time.zip(first).filter(|_| clock_in(&bytes[self.clock.end..]).is_none());
        self.midnight = told.map(|(time, (_, (micros, _)))| time.stamp.later_by(-micros));
        self.origin = origin;
        self.wrapping.copy_from(wrapping);
        self.bytes.clear();
        self.bytes.extend_from_slice(bytes);
    }

    pub(super) fn length(&self) -> usize {
        self.bytes.len()
    }

    /// The place of the text, in a line that has this prefix.
    #[inline]
    pub(super) fn strip(&self, line: &[u8]) -> Option<Range<usize>> {
        let (own, there) = (&self.bytes[..], line.get(..self.bytes.len())?);
        let Range { start, end } = self.clock;
        let fits = (start == end || is_clock_like(&there[start..end], &own[start..end]))
            && own[..start] == there[..start]
            && own[end..] == there[end..];
        fits.then_some(own.len()..line.len())
    }

    /// What unwrapping would give, for a clean line with this prefix and a usual header.
    pub(super) fn unwrap<'a>(&'a mut self, line: &'a [u8], unwrapper: &mut Unwrapper) -> Option<Line<'a>> {
        let (midnight, text) = (self.midnight?, &line[self.strip(line)?]);
        let header = unwrapper.usual_header(text).filter(|_| !may_hide_blanks(text))?;
        // An envelope may tell a level that the header lacks.
        if header.level.is_none() && self.wrapping.tells_level() {
            return None;
        }
        self.wrapping.time.as_mut()?.stamp = midnight.later_by(clock(&line[self.clock.clone()])?.0);
        Some(Line { text, rewritten: false, header, is_usual: true, wrapping: &self.wrapping })
    }
}

/// Whether the text is a time of day, written as `other` is.
#[inline]
fn is_clock_like(text: &[u8], other: &[u8]) -> bool {
    let is_in_range = matches!(
        text,
        [b'0' | b'1', _, _, ..=b'5', _, _, ..=b'5', ..] | [b'2', ..=b'3', _, ..=b'5', _, _, ..=b'5', ..]
    );
    is_in_range && clock_length(text) == Some(other.len()) && text.get(8) == other.get(8)
}
