//! Text before a record that, from line to line, differs only in the time of day.

use std::ops::Range;

use crate::format::{Line, Stamp, Unwrapper, Wrapping, clock, may_hide_blanks};
use crate::lanes;

#[derive(Default)]
pub(super) struct Prefix {
    /// The lowest and the highest byte that it may have at each place. They differ only in the clock's digits.
    least: Vec<u8>,
    most: Vec<u8>,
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
        bytes.clone_into(&mut self.least);
        bytes.clone_into(&mut self.most);
        let highest_digits = b"29:59:59".iter().chain(std::iter::repeat(&b'9'));
        for (at, highest) in self.clock.clone().zip(highest_digits).filter(|(at, _)| bytes[*at].is_ascii_digit()) {
            (self.least[at], self.most[at]) = (b'0', *highest);
        }
    }

    pub(super) fn length(&self) -> usize {
        self.least.len()
    }

    /// The place of the text, in a line that has this prefix.
    #[inline]
    pub(super) fn strip(&self, line: &[u8]) -> Option<Range<usize>> {
        let there = line.get(..self.length())?;
        let is_past_midnight = matches!(there[self.clock.clone()], [b'2', b'4'..=b'9', ..]);
        let fits = lanes::lies_between(there, &self.least, &self.most) && !is_past_midnight;
        fits.then_some(there.len()..line.len())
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
