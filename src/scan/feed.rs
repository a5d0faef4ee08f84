//! Gathers one log's bytes and lets them go as chunks of whole records.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use super::chunk::{Buffer, Chunk, Log};
use super::cut::{MAX_RECORD, ends_near_a_header, safe_cut};
use super::queue::Found;
use super::reader::Reader;
use super::segments::{Segment, Segments};
use crate::format::HEAD_BYTES;
use crate::input::{Envelope, Item, Stream, count_newlines};

/// A buffer starts small, since most files in a bundle are.
const FIRST_CAPACITY: usize = 32 << 10;
/// It then doubles, up to steps of this size: all that it gains must be filled with zeros.
const GREATEST_STEP: usize = 128 << 10;

/// Among lines with no header, finding a cut means unwrapping hundreds. Such chunks are this many times as long.
const HEADERLESS_FACTOR: usize = 4;

pub(crate) struct Feed {
    stream: Stream,
    path: String,
    /// Known once the head of the log is read.
    log: Option<Arc<Log>>,
    settled: Arc<OnceLock<Arc<Log>>>,
    buffer: Buffer,
    /// How much to gather before the next try at a cut.
    goal: usize,
    has_outsized_record: bool,
    /// The line on which the last item ended, if that was text.
    text_ends_on: Option<u64>,
}

impl Feed {
    pub(crate) fn new(stream: Stream, reader: &mut Reader<'_, '_>) -> Feed {
        let mut buffer = reader.worker.pool.buffer();
        (buffer.length, buffer.lines_before) = (0, stream.lines_before);
        buffer.segments = Segments::starting_at(stream.lines_before + 1);
        Feed {
            path: stream.path.clone(),
            text_ends_on: None,
            stream,
            log: None,
            settled: Arc::default(),
            buffer,
            goal: HEAD_BYTES,
            has_outsized_record: false,
        }
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn gathered(&self) -> &[u8] {
        &self.buffer.bytes[..self.buffer.length]
    }

    /// Reads until there is enough for a chunk. False at the end of the text.
    pub(crate) fn fill(&mut self, text: &mut dyn Read) -> io::Result<bool> {
        let Buffer { bytes, length, .. } = &mut self.buffer;
        while *length < self.goal {
            if *length == bytes.len() {
                bytes.resize((*length + (*length).clamp(FIRST_CAPACITY, GREATEST_STEP)).min(self.goal), 0);
            }
            let end = self.goal.min(bytes.len());
            match text.read(&mut bytes[*length..end]) {
                Ok(0) => return Ok(false),
                Ok(read) => *length += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    /// Adds an item, and lets go of a chunk if there is enough for one.
    pub(crate) fn add(&mut self, item: Item, reader: &mut Reader<'_, '_>) {
        match item {
            Item::Lines(lines) => {
                let goes_on = self.text_ends_on == Some(lines.line) && self.ends_within_line();
                if !goes_on {
                    self.begin_segment(lines.line, false, Envelope { origin: lines.origin, ..Envelope::default() });
                }
                self.buffer.append(&lines.text);
                self.text_ends_on = Some(lines.line + count_newlines(&lines.text));
            }
            Item::Entry(entry) => {
                self.begin_segment(entry.line, true, entry.envelope);
                self.buffer.append(entry.text.strip_suffix(b"\n").unwrap_or(&entry.text));
                self.buffer.append(b"\n");
                self.text_ends_on = None;
            }
            Item::State(state) => reader.send(Found::State(state)),
            Item::Notice(message) => reader.send(Found::Notice(format!("{}: {message}", self.path))),
            Item::Problem(message) => reader.send(Found::Problem { path: self.path.clone(), message }),
        }
        if self.buffer.length >= self.goal {
            self.advance(reader);
        }
    }

    fn ends_within_line(&self) -> bool {
        self.gathered().last().is_some_and(|last| *last != b'\n')
    }

    fn begin_segment(&mut self, line: u64, is_entry: bool, envelope: Envelope) {
        if self.ends_within_line() {
            self.buffer.append(b"\n");
        }
        self.buffer.segments.push(Segment { start: self.buffer.length, line, is_entry, envelope });
    }

    /// The number of the line that would be read next.
    pub(super) fn next_line(&self) -> u64 {
        self.buffer.segments.last_line(self.gathered())
    }

    /// Takes back what was gathered from `offset` on, to be read again in another way.
    pub(super) fn give_back(&mut self, offset: usize) -> Vec<u8> {
        let rest = self.gathered()[offset..].to_vec();
        self.buffer.length = offset;
        rest
    }

    /// Lets go of as many whole records as there surely are.
    pub(crate) fn advance(&mut self, reader: &mut Reader<'_, '_>) {
        let size = reader.worker.pool.plan.options.chunk_bytes;
        let is_headerless =
            !ends_near_a_header(&self.buffer.bytes[..self.buffer.length], reader.worker.matcher.unwrapper());
        let size = if is_headerless { HEADERLESS_FACTOR * size } else { size };
        if is_headerless && self.buffer.length < size {
            self.goal = size;
            return;
        }
        let mut reach = if self.log.is_none() { size } else { self.buffer.length };
        loop {
            let text = &self.buffer.bytes[..self.buffer.length.min(reach)];
            match safe_cut(text, reader.worker.matcher.unwrapper()) {
                Some(cut) => {
                    let cut = self.buffer.segments.outside_entries(cut, self.buffer.length);
                    self.release(cut, None, reader);
                }
                None if reach < self.buffer.length => {
                    reach *= 2;
                    continue;
                }
                None if text.len() >= MAX_RECORD => self.break_record(reader),
                None => break,
            }
            if self.buffer.length < size {
                break;
            }
            reach = size;
        }
        // What is left has no cut in it. Doubling it keeps a long record from being searched again at every read.
        let wanted = size.max(2 * self.buffer.length).min(MAX_RECORD);
        let one_more_byte = self.buffer.length + 1;
        self.goal = wanted.max(one_more_byte);
    }

    /// Lets go of every finished line, for a writer that has paused.
    pub(crate) fn flush_lines(&mut self, reader: &mut Reader<'_, '_>) {
        if let Some(cut) = super::cut::after_finished_lines(
            &self.buffer.bytes[..self.buffer.length],
            reader.worker.matcher.unwrapper(),
        ) {
            self.release(cut, None, reader);
        }
    }

    pub(crate) fn finish(mut self, error: Option<io::Error>, reader: &mut Reader<'_, '_>) {
        if self.log.is_none() && self.buffer.length > reader.worker.pool.plan.options.chunk_bytes {
            self.advance(reader);
        }
        let log = self.log(reader);
        self.buffer.cut_at(self.buffer.length);
        let problem = error.map(|error| error.to_string());
        reader.send(Found::Chunk(Box::new(Chunk {
            log,
            settled: self.settled,
            problem,
            is_last: true,
            buffer: self.buffer,
        })));
    }

    fn break_record(&mut self, reader: &mut Reader<'_, '_>) {
        if let Some(cut) = self.buffer.segments.last_boundary() {
            return self.release(cut, None, reader);
        }
        // A truncated file that is still being written has a hole of NULs, which is no record.
        let mut kept = self.give_back(0);
        let length = kept.len();
        kept.retain(|byte| *byte != 0);
        self.buffer.bytes[..kept.len()].copy_from_slice(&kept);
        self.buffer.length = kept.len();
        if kept.len() > length / 2 {
            let is_first = !std::mem::replace(&mut self.has_outsized_record, true);
            let problem = is_first.then(|| format!("a record is longer than {} MiB and was cut", MAX_RECORD >> 20));
            let cut = memchr::memrchr(b'\n', self.gathered()).map_or(self.buffer.length, |newline| newline + 1);
            self.release(cut, problem, reader);
        }
    }

    fn release(&mut self, cut: usize, problem: Option<String>, reader: &mut Reader<'_, '_>) {
        let log = self.log(reader);
        let mut next = reader.worker.pool.buffer();
        next.length = 0;
        next.append(&self.gathered()[cut..]);
        next.segments = self.buffer.cut_at(cut);
        next.lines_before = self.buffer.lines_before + self.buffer.newlines;
        let buffer = std::mem::replace(&mut self.buffer, next);
        reader.send(Found::Chunk(Box::new(Chunk {
            log,
            settled: self.settled.clone(),
            problem,
            is_last: false,
            buffer,
        })));
    }

    fn log(&mut self, reader: &mut Reader<'_, '_>) -> Arc<Log> {
        let (head, segments) = (&self.buffer.bytes[..self.buffer.length], &self.buffer.segments);
        let (pool, stream) = (reader.worker.pool, &mut self.stream);
        let open = || {
            let (given, sibling) = (segments.first_time(), pool.common.certain_time());
            pool.plan.open(std::mem::take(stream), head, given, sibling, reader.worker.matcher.unwrapper())
        };
        self.settled.get().unwrap_or(self.log.get_or_insert_with(open)).clone()
    }
}
