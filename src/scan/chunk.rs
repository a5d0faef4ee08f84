//! A stretch of one log that holds whole records, and what was found in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::hit::Hits;
use super::segments::Segments;
use crate::format::{Calendar, Dating, Formats, Header, Lost, Record, Unwrapper, WrapperTime, may_hide_blanks};
use crate::input::{Repeats, Stream};
use crate::model::origin::Origin;
use crate::model::time::Timestamp;
use crate::rule::index::Urgency;

/// One file's worth of text, as all its chunks know it.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    /// Counts files in the order in which they were opened.
    pub serial: usize,
    pub stream: Stream,
    pub calendar: Calendar,
    pub formats: Formats,
}

impl Log {
    /// Stands for a file from which objects were read.
    pub(crate) fn of_objects(path: &str, formats: &Formats) -> Log {
        let stream = Stream { path: path.to_owned(), log: path.to_owned(), ..Stream::default() };
        Log {
            serial: 0,
            stream,
            formats: formats.clone(),
            calendar: Calendar::infer(&[], &mut Unwrapper::new(formats), None, &Dating::default(), Timestamp(0), None),
        }
    }
}

/// Storage that is filled, scanned and filled again.
#[derive(Default)]
pub(crate) struct Buffer {
    /// Always initialised past `length`, so that it can be read into.
    pub(super) bytes: Vec<u8>,
    pub(super) length: usize,
    pub(super) segments: Segments,
    /// The lines of the file that earlier chunks finished.
    pub(super) lines_before: u64,
    /// The further ones that this chunk finishes.
    pub(super) newlines: u64,
    pub(super) frame: Frame,
    pub(super) hits: Hits,
}

impl Buffer {
    pub(super) fn append(&mut self, text: &[u8]) {
        let room = self.bytes.len() - self.length;
        let (fitting, rest) = text.split_at(text.len().min(room));
        self.bytes[self.length..][..fitting.len()].copy_from_slice(fitting);
        self.bytes.extend_from_slice(rest);
        self.length += text.len();
    }

    /// Gives up the room that a larger chunk left, for a buffer that must wait.
    pub(super) fn shrink(&mut self) {
        self.bytes.truncate(self.length);
        self.bytes.shrink_to_fit();
    }

    /// Ends the buffer at `cut` and counts its lines. Gives the segments of what stood behind.
    pub(super) fn cut_at(&mut self, cut: usize) -> Segments {
        let (rest, highest_line) = self.segments.split_off(&self.bytes[..self.length], cut);
        (self.length, self.newlines) = (cut, highest_line.saturating_sub(self.lines_before));
        rest
    }
}

pub(crate) struct Chunk {
    pub log: Arc<Log>,
    /// A log without a year takes one from the logs before it, which may still be unread. So its reader goes by a
    /// guess until the merge has come to it.
    pub(super) settled: Arc<OnceLock<Arc<Log>>>,
    /// What went wrong in reading the log, at the end of this chunk.
    pub problem: Option<String>,
    pub is_last: bool,
    pub(super) buffer: Buffer,
}

/// Where a chunk's records are.
#[derive(Default)]
pub(super) struct Frame {
    /// Lines that had to be decoded, cleaned or joined.
    pub copies: Vec<u8>,
    pub entries: Vec<Entry>,
    pub wrapper_times: Vec<WrapperTime>,
    /// The distinct origins of its records. Each stands for one writer's share of the log.
    pub origins: Vec<Origin>,
    pub candidates: Vec<Candidate>,
    /// The literals that were found, record by record.
    pub literals: Vec<u32>,
    /// The entries that stand for several occurrences, in order.
    pub repeats: Vec<(u32, Repeats)>,
    /// The worst that journalctl left out.
    pub lost: Option<Lost>,
}

/// A record that may be worth parsing.
pub(super) struct Candidate {
    pub entry: u32,
    pub urgency: Urgency,
    /// Parsing may bring out literals that its bytes do not show.
    pub is_opaque: bool,
    /// In [`Frame::literals`].
    pub literals: Range<u32>,
}

/// One line of a record, without its envelope.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub start: u32,
    pub end: u32,
    /// From the chunk's first, at 0. A line that was moved may have stood outside the chunk.
    pub line: i32,
    pub origin: u32,
    /// An index into [`Frame::wrapper_times`], or [`Entry::NO_TIME`].
    pub wrapper_time: u32,
    pub header: Header,
    pub storage: Storage,
    pub continues: bool,
    /// Its origin is the object that a `kubectl describe` is about.
    pub is_described: bool,
}

impl Entry {
    pub(super) const NO_TIME: u32 = u32::MAX;
}

/// What an entry's offsets point at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    Raw,
    /// [`Frame::copies`].
    Copy,
    /// A raw line of Docker's that was skimmed, and is unwrapped only if it is needed after all.
    Wrapped,
    /// A raw line that was skimmed, whose text follows an envelope of this length.
    Prefixed(u16),
}

/// A record in a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    chunk: &'a Chunk,
    pub(super) entry: u32,
}

impl Chunk {
    pub(crate) fn hits(&self) -> &Hits {
        &self.buffer.hits
    }

    pub(crate) fn origins(&self) -> &[Origin] {
        &self.buffer.frame.origins
    }

    pub(crate) fn newlines(&self) -> u64 {
        self.buffer.newlines
    }

    /// None if the chunk is empty.
    pub(crate) fn ends_within_line(&self) -> Option<bool> {
        self.raw().last().map(|last| *last != b'\n')
    }

    pub(crate) fn place(&self, entry: u32) -> Place<'_> {
        Place { chunk: self, entry }
    }

    pub(crate) fn records(&self) -> impl DoubleEndedIterator<Item = Place<'_>> {
        self.records_in(0, self.buffer.frame.entries.len() as u32)
    }

    pub(super) fn records_in(&self, from: u32, to: u32) -> impl DoubleEndedIterator<Item = Place<'_>> {
        (from..to).map(|entry| self.place(entry)).filter(|place| !place.first().continues)
    }

    pub(super) fn literals_of(&self, candidate: &Candidate) -> &[u32] {
        &self.buffer.frame.literals[candidate.literals.start as usize..candidate.literals.end as usize]
    }

    pub(super) fn raw(&self) -> &[u8] {
        &self.buffer.bytes[..self.buffer.length]
    }

    fn stored(&self, entry: &Entry) -> &[u8] {
        let source = if entry.storage == Storage::Copy { &self.buffer.frame.copies } else { &self.buffer.bytes };
        &source[entry.start as usize..entry.end as usize]
    }

    #[inline]
    fn line(&self, entry: &Entry) -> Cow<'_, [u8]> {
        match entry.storage {
            Storage::Prefixed(length) if !may_hide_blanks(self.stored(entry)) => {
                self.stored(entry)[length.into()..].into()
            }
            Storage::Wrapped | Storage::Prefixed(_) => {
                Unwrapper::new(&self.log.formats).unwrap(self.stored(entry), false).text.to_vec().into()
            }
            Storage::Raw | Storage::Copy => self.stored(entry).into(),
        }
    }
}

impl<'a> Place<'a> {
    pub(crate) fn log(self) -> &'a Arc<Log> {
        &self.chunk.log
    }

    pub(crate) fn header(self) -> Header {
        self.first().header
    }

    /// Grows with each record of its chunk.
    pub(crate) fn index(self) -> u64 {
        self.entry.into()
    }

    pub(crate) fn is_described(self) -> bool {
        self.first().is_described
    }

    /// Its number in its file, given the lines before its chunk.
    pub(crate) fn line(self, lines_before: u64) -> u64 {
        (self.log().stream.lines_before + lines_before).saturating_add_signed(self.first().line.into()) + 1
    }

    /// An index into [`Chunk::origins`].
    pub(crate) fn origin_index(self) -> usize {
        self.first().origin as usize
    }

    pub(crate) fn origin(self) -> &'a Origin {
        &self.chunk.origins()[self.origin_index()]
    }

    pub(crate) fn before(self) -> impl Iterator<Item = Place<'a>> {
        self.chunk.records_in(0, self.entry).rev()
    }

    pub(crate) fn after(self) -> impl Iterator<Item = Place<'a>> {
        self.chunk.records_in(self.entry + 1, self.chunk.buffer.frame.entries.len() as u32)
    }

    pub(crate) fn text(self) -> Cow<'a, [u8]> {
        let (first, rest) = (self.first(), &self.chunk.buffer.frame.entries[self.entry as usize + 1..]);
        let rest = &rest[..rest.iter().take_while(|entry| entry.continues).count()];
        let is_raw = |entry: &Entry| entry.storage == Storage::Raw;
        let adjoins =
            |end: u32, next: &Entry| (is_raw(first) && is_raw(next) && next.start == end + 1).then_some(next.end);
        match rest.iter().try_fold(first.end, adjoins) {
            Some(end) => self.chunk.line(&Entry { end, ..*first }),
            None => {
                let lines: Vec<_> = [first].into_iter().chain(rest).map(|entry| self.chunk.line(entry)).collect();
                Cow::Owned(lines.join(&b'\n'))
            }
        }
    }

    /// Parses the record into `record`, and gives its own or its envelope's time.
    pub(crate) fn parse(self, record: &mut Record) -> Option<Timestamp> {
        record.parse(&self.text(), self.header(), &self.log().formats);
        if self.is_described() {
            record.add_described(self.origin());
        }
        let repeats = &self.chunk.buffer.frame.repeats;
        if let Ok(at) = repeats.binary_search_by_key(&self.entry, |(entry, _)| *entry) {
            (record.count, record.lasted) = (repeats[at].1.count, repeats[at].1.lasted.as_micros());
        }
        self.chunk.log.calendar.resolve(record.stamp, self.wrapper_time())
    }

    /// Like [`Place::parse`], but parses only where that can tell more.
    #[inline]
    pub(super) fn time(self, scratch: &mut Record) -> Option<Timestamp> {
        match self.header().format.can_be_timed() {
            true => self.parse(scratch),
            false if self.first().storage == Storage::Raw && self.first().wrapper_time == Entry::NO_TIME => None,
            false => self.chunk.log.calendar.resolve(None, Some(self.wrapper_time()?)),
        }
    }

    pub(crate) fn wrapper_time(self) -> Option<WrapperTime> {
        match self.first().storage {
            Storage::Wrapped | Storage::Prefixed(_) => {
                Unwrapper::new(&self.log().formats).unwrap(self.chunk.stored(self.first()), false).wrapping.time
            }
            _ => self.chunk.buffer.frame.wrapper_times.get(self.first().wrapper_time as usize).copied(),
        }
    }

    fn first(self) -> &'a Entry {
        &self.chunk.buffer.frame.entries[self.entry as usize]
    }
}
