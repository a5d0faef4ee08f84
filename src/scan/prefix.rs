//! Text before a record that, from line to line, differs only in the seconds of its time.

use std::ops::Range;

use crate::format::{Line, Stamp, Unwrapper, Wrapping, may_hide_blanks, seconds};
use crate::lanes;

/// Enough for nanoseconds.
const MAX_SECONDS: usize = 16;

#[derive(Default)]
pub(super) struct Prefix {
    bytes: Vec<u8>,
    seconds: Range<usize>,
    /// That of the records behind it.
    pub origin: u32,
    /// What it says of a line.
    wrapping: Wrapping,
    /// The start of the minute that it tells, if its time is that of its one clock.
    minute: Option<Stamp>,
}

impl Prefix {
    /// Becomes that of a line which was unwrapped in full.
    pub(super) fn learn(&mut self, bytes: &[u8], wrapping: &Wrapping, origin: u32) {
        let clock_in = |text: &[u8]| lanes::find(text, |[one, _, _, other]| one.is(b':') & other.is(b':'));
        let start = clock_in(bytes).map(|colon| colon + 4).filter(|at| matches!(bytes.get(*at), Some(b'0'..=b'5')));
        let length = |start: usize| lanes::count_while(&bytes[start..], |byte| byte.is_digit() | byte.is(b'.'));
        self.seconds = start.map_or(0..0, |start| start..start + length(start).min(MAX_SECONDS));
        let has_one_clock = start.is_some_and(|start| clock_in(&bytes[start..]).is_none());
        let told = wrapping.time.zip(seconds(&bytes[self.seconds.clone()])).filter(|_| has_one_clock);
        self.minute = told.map(|(time, seconds)| time.stamp.later_by(-seconds));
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
        let Range { start, end } = self.seconds;
        let shape = |bytes: &[u8]| lanes::with_zeros_for_digits::<MAX_SECONDS>(&bytes[start..end]);
        let same_shape = shape(own) == shape(there) && (start == end || there[start] <= b'5');
        (same_shape && own[..start] == there[..start] && own[end..] == there[end..]).then_some(own.len()..line.len())
    }

    /// What unwrapping would give, for a clean line with this prefix and a usual header.
    pub(super) fn unwrap<'a>(&'a mut self, line: &'a [u8], unwrapper: &mut Unwrapper) -> Option<Line<'a>> {
        let (minute, text) = (self.minute?, &line[self.strip(line)?]);
        // An envelope may tell a level that the header lacks.
        let header = unwrapper.usual_header(text).filter(|header| header.level.is_some() && !may_hide_blanks(text))?;
        self.wrapping.time.as_mut()?.stamp = minute.later_by(seconds(&line[self.seconds.clone()])?);
        Some(Line { text, rewritten: false, header, is_usual: true, wrapping: &self.wrapping })
    }
}
