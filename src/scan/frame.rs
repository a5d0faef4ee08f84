//! Divides a chunk into records: finds its lines, takes off their envelopes and joins partial ones.

use super::assembly::{Assembly, Tools};
use super::chunk::{Buffer, Frame};
use super::cursor::{Cursor, Position, Seen};
use super::filter::{Found, Marks};
use super::segments::Segment;
use super::skim::ExpectedEnvelope;
use crate::format::clean::is_suspect;
use crate::format::{Header, Unwrapper, Wrapping};

/// How many lines of the other output may come between two pieces of a partial line.
pub(super) const MAX_INTERLEAVED: usize = 8;

/// Holds the buffers that framing reuses.
#[derive(Default)]
pub(super) struct Framer {
    marks: Marks,
    found: Vec<Found>,
    pub unwrapper: Unwrapper,
    /// What the source said about the segment at hand.
    outer: Wrapping,
    /// For standard output and standard error.
    partials: [Option<Partial>; 2],
    assembly: Assembly,
    expected: ExpectedEnvelope,
    /// The last line had a usual header. After any other, trying to skim would mostly be work done twice.
    expects_usual: bool,
}

struct Partial {
    text: Vec<u8>,
    wrapping: Wrapping,
    position: Position,
    last_piece: usize,
}

impl Framer {
    pub(super) fn new(unwrapper: Unwrapper) -> Framer {
        Framer { unwrapper, ..Framer::default() }
    }

    pub(super) fn frame(&mut self, buffer: &mut Buffer, tools: Tools<'_>) {
        let (raw, frame) = (&buffer.bytes[..buffer.length], &mut buffer.frame);
        let (mut marks, mut found) = (std::mem::take(&mut self.marks), std::mem::take(&mut self.found));
        tools.filter.search::<true>(raw, &mut marks, &mut found);
        self.assembly.begin(frame, tools);
        frame.repeats.clear();
        frame.lost = None;
        let (position, mut newlines) = (Position { line: 0, index: 0 }, marks.newlines());
        let mut cursor =
            Cursor { raw, start: 0, position, end: 0, ends: &[], oddities: &marks.oddities, found: &found };
        for (segment, place) in buffer.segments.places(raw.len()) {
            (cursor.ends, newlines) = newlines.split_at(newlines.partition_point(|at| (*at as usize) < place.end));
            (cursor.start, cursor.end) = (place.start, place.end);
            let line = segment.line as i64 - 1 - buffer.lines_before as i64;
            cursor.position.line = line.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            self.segment(segment, &mut cursor, tools, frame);
        }
        (0..2).for_each(|output| self.finish_partial(output, tools, frame));
        self.marks = marks;
        self.found = found;
    }

    fn segment(&mut self, segment: &Segment, cursor: &mut Cursor<'_>, tools: Tools<'_>, frame: &mut Frame) {
        let envelope = &segment.envelope;
        self.outer.set(envelope.time, envelope.level, envelope.origin.as_deref());
        (self.expected, self.expects_usual) = (ExpectedEnvelope::Bare, true);
        if !segment.is_entry {
            return self.lines(cursor, tools, frame);
        }
        let (lines, entry) = (cursor.ends.len(), frame.entries.len() as u32);
        cursor.ends =
            cursor.ends.last().filter(|last| **last as usize + 1 == cursor.end).map_or(&[], std::slice::from_ref);
        let (text, seen) = cursor.line();
        self.line(text, seen, cursor.position, tools, frame);
        cursor.position.index += lines;
        frame
            .repeats
            .extend(envelope.repeats.filter(|_| frame.entries.len() as u32 > entry).map(|repeats| (entry, repeats)));
    }

    fn lines(&mut self, cursor: &mut Cursor<'_>, tools: Tools<'_>, frame: &mut Frame) {
        let origin = self.assembly.origin_id(&self.outer, tools, frame);
        let may_skim = tools.prefilter && tools.index.on_every_record.is_empty();
        loop {
            if may_skim && self.partials.iter().all(Option::is_none) {
                if !self.expects_usual {
                    self.known_lines(cursor, origin, tools, frame);
                } else if let Some(text) = self.expected.skim(cursor, origin, &mut self.unwrapper, frame) {
                    self.assembly.reopen(text, cursor.position.index - 1, frame);
                }
            }
            let (text, seen) = cursor.line();
            self.line(text, seen, cursor.position, tools, frame);
            if cursor.ends.is_empty() {
                return;
            }
            cursor.advance();
        }
    }

    /// Moves `cursor` past the plain lines that have no mark and are like an earlier one, as most of a description are.
    #[inline]
    fn known_lines(&mut self, cursor: &mut Cursor<'_>, origin: u32, tools: Tools<'_>, frame: &mut Frame) {
        let next_mark = cursor.next_mark_from(cursor.start);
        while let Some(line) = cursor.ends.first().filter(|end| **end as usize <= next_mark).map(|_| cursor.text())
            && self.unwrapper.known_header(line) == Some(Header::NONE)
        {
            self.assembly.add_plain(line, cursor, origin, tools, frame);
            cursor.advance();
        }
    }

    fn line(&mut self, text: &[u8], seen: Seen<'_>, position: Position, tools: Tools<'_>, frame: &mut Frame) {
        if self.partials.iter().any(Option::is_some) && self.join(text, position, tools, frame) {
            return;
        }
        let suspect = !tools.prefilter || seen.oddities.iter().any(|at| is_suspect(text[*at as usize - seen.start]));
        if let ExpectedEnvelope::Prefix(prefix) = &mut self.expected
            && !suspect
            && let start = seen.start + prefix.length()
            && let Some(line) = prefix.unwrap(text.strip_suffix(b"\r").unwrap_or(text), &mut self.unwrapper)
        {
            self.assembly.add(&line, Some(Seen { start, ..seen }), position, tools, frame);
            self.expects_usual = true;
            return;
        }
        let line = self.unwrapper.unwrap_inside(&self.outer, text, suspect);
        frame.lost = frame.lost.max(line.wrapping.lost);
        if line.wrapping.partial {
            let (text, wrapping) = (line.text.to_vec(), line.wrapping.clone());
            let output = usize::from(wrapping.stderr);
            self.finish_partial(output, tools, frame);
            self.partials[output] = Some(Partial { text, wrapping, position, last_piece: position.index });
            return;
        }
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let prefix = &text[..text.len().saturating_sub(line.text.len())];
        // Decoding brings out no literal that would not have left a mark.
        let is_unmarked = seen.oddities.is_empty() && seen.found.is_empty() && !line.wrapping.is_encoded;
        let seen = (!line.rewritten || is_unmarked).then_some(Seen { start: seen.start + prefix.len(), ..seen });
        let origin = self.assembly.add(&line, seen, position, tools, frame);
        self.expects_usual = line.is_usual;
        if !suspect && line.is_usual {
            match line.rewritten {
                true => self.expected = ExpectedEnvelope::Docker,
                false => self.expected.expect_prefix(prefix, line.wrapping, origin),
            }
        }
    }

    /// Adds the line to the partial one that it goes on with, if there is one.
    fn join(&mut self, text: &[u8], position: Position, tools: Tools<'_>, frame: &mut Frame) -> bool {
        for output in 0..2 {
            if self.partials[output]
                .as_ref()
                .is_some_and(|partial| position.index - partial.last_piece > MAX_INTERLEAVED)
            {
                self.finish_partial(output, tools, frame);
            }
        }
        let Some(piece) = self.unwrapper.piece(&self.outer, text) else { return false };
        let (output, ends) = (usize::from(piece.wrapping.stderr), !piece.wrapping.partial);
        let Some(partial) = &mut self.partials[output] else { return false };
        let goes_on = partial.wrapping.is_continued_by(piece.wrapping, partial.text.len());
        if goes_on {
            partial.text.extend_from_slice(piece.text);
            partial.last_piece = position.index;
        }
        if ends || !goes_on {
            self.finish_partial(output, tools, frame);
        }
        goes_on
    }

    fn finish_partial(&mut self, output: usize, tools: Tools<'_>, frame: &mut Frame) {
        if let Some(partial) = self.partials[output].take() {
            let line = self.unwrapper.resume(&partial.text, &partial.wrapping);
            self.assembly.add(&line, None, partial.position, tools, frame);
        }
    }
}
