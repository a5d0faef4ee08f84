//! The few records that are kept as evidence.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::sighting::Sighting;
use crate::cluster::{Object, StatusRecord};
use crate::format::{Format, Formats, Header, Record};
use crate::mask::{MASK, mask, mask_lines};
use crate::model::gist::Gist;
use crate::model::level::Level;
use crate::model::lock::locked;
use crate::model::origin::Origin;
use crate::model::text::lossy;
use crate::model::time::Timestamp;
use crate::model::{Evidence, Neighbour};
use crate::scan::{Chunk, Log, Place};

const EVIDENCE_BYTES: usize = 3000;
const TAIL_BYTES: usize = 3000;
const VALUE_BYTES: usize = 400;
const NEIGHBOUR_BYTES: usize = 600;
/// Kept beyond what is shown, so that a secret which straddles the cut is still recognised.
const MASKING_MARGIN: usize = 1000;

pub(crate) struct Sample {
    log: Arc<Log>,
    pub line: u64,
    /// Its number among the file's records.
    pub record: u64,
    text: Box<[u8]>,
    /// The text with its secrets masked, if it has any.
    masked: OnceLock<Option<String>>,
    header: Header,
    is_described: bool,
    pub time: Option<Timestamp>,
    pub share: u32,
    pub is_in_window: bool,
    /// The object whose status it tells.
    pub object: Option<Arc<Object>>,
    /// It stands for the whole object, not for one container or condition.
    pub is_whole_object: bool,
    before: Vec<Line>,
    after: Mutex<Vec<Line>>,
}

/// A neighbouring record's number and text.
pub(crate) type Line = (u64, Arc<[u8]>);

impl Sample {
    pub(super) fn of_object(
        log: &Arc<Log>,
        object: &Arc<Object>,
        record: &StatusRecord,
        is_whole_object: bool,
        failure: &Sighting<'_>,
    ) -> Sample {
        Sample {
            log: log.clone(),
            line: object.line,
            record: object.line,
            text: record.text.as_bytes().into(),
            masked: OnceLock::new(),
            header: Header::of(record.text.as_bytes(), &log.formats),
            is_described: false,
            time: record.time,
            share: failure.share,
            is_in_window: failure.bucket.is_in_window,
            object: Some(object.clone()),
            is_whole_object,
            before: Vec::new(),
            after: Mutex::default(),
        }
    }

    pub(crate) fn path(&self) -> &str {
        &self.log.stream.path
    }

    /// It is in no format that a logging library writes.
    pub(crate) fn is_plain(&self) -> bool {
        self.header.format == Format::Plain
    }

    pub(crate) fn is_event(&self) -> bool {
        self.header.is_event()
    }

    pub(crate) fn position(&self) -> (Option<Timestamp>, usize, u64) {
        (self.time, self.log.serial, self.record)
    }

    pub(crate) fn parse_into(&self, record: &mut Record, origin: &Origin) {
        record.parse(&self.text, self.header, &self.log.formats);
        if self.is_described {
            record.add_described(origin);
        }
    }

    /// A value as it may be shown. Masking it alone is not enough: a group may capture a secret without its key.
    pub(crate) fn conceal(&self, value: &[u8]) -> String {
        let (value, record) = (lossy(value), || lossy(&self.text));
        let masked = mask(&value);
        let masked_record = self.masked.get_or_init(|| {
            let record = record();
            Some(mask(&record)).filter(|masked| *masked != record).map(Cow::into_owned)
        });
        let is_secret =
            masked_record.as_ref().is_some_and(|masked| !masked.contains(&*value) && record().contains(&*value));
        if is_secret && masked == value { MASK.to_owned() } else { cut(&masked, VALUE_BYTES) }
    }

    pub(crate) fn evidence(&self, origin: &Origin) -> Evidence {
        let own: Line = (self.line, (*self.text).into());
        let after = locked(&self.after);
        let mut before = shown_lines(self.before.iter().chain([&own]).chain(after.iter()), EVIDENCE_BYTES);
        let mut after = before.split_off(self.before.len());
        let text = after.remove(0).text;
        for neighbour in before.iter_mut().chain(&mut after) {
            neighbour.text = cut(&neighbour.text, NEIGHBOUR_BYTES);
        }
        let is_of_an_object = self.header.is_event() || self.object.is_some();
        let (shown, formats) = (text.clone(), self.log.formats.clone());
        let header = Header::of(text.lines().next().unwrap_or(&text).as_bytes(), &formats);
        let gist = Gist::made_by(move || gist(&parsed(&shown, header, &formats), is_of_an_object));
        let is_fatal = header.level == Some(Level::Fatal);
        let (path, origin) = (self.log.stream.path.clone(), origin.clone());
        Evidence {
            path,
            line: self.line,
            gist,
            is_of_an_object,
            is_fatal,
            text,
            time: self.time,
            origin,
            before,
            after,
        }
    }
}

/// Neighbouring records are masked together, since a secret may span them.
pub(crate) fn shown_lines<'a>(lines: impl Iterator<Item = &'a Line>, limit: usize) -> Vec<Neighbour> {
    let (numbers, texts): (Vec<u64>, Vec<_>) = lines.map(|(line, text)| (*line, lossy(text))).unzip();
    let masked = mask_lines(&texts.iter().map(|text| &**text).collect::<Vec<_>>());
    numbers.into_iter().zip(masked).map(|(line, text)| Neighbour { line, text: cut(text.trim(), limit) }).collect()
}

fn cut(text: &str, limit: usize) -> String {
    let kept = &text[..text.floor_char_boundary(limit)];
    if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() }
}

fn parsed(text: &str, header: Header, formats: &Formats) -> Record {
    let mut record = Record::default();
    record.parse(text.as_bytes(), header, formats);
    record
}

/// The message, the error, and then the other fields, on one line.
fn gist(record: &Record, is_message_enough: bool) -> String {
    const ROUTINE: [&[u8]; 11] = [
        b"level",
        b"pid",
        b"thread",
        b"application",
        b"err",
        b"error",
        b"caller",
        b"stacktrace",
        b"logger",
        b"prefix",
        b"v",
    ];
    let mut gist = record.message_and_error().collect::<Vec<_>>().join(&b": "[..]);
    if record.error().is_none() && (!is_message_enough || gist.is_empty()) {
        for (key, value) in record.fields().filter(|(key, _)| !ROUTINE.contains(key)) {
            gist.extend([b" ", key, b"=", &record.bytes()[value]].concat());
        }
    }
    mask(&lossy(&gist).split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

/// Where the reading of one file stands, and what samples need from the chunks around theirs.
#[derive(Default)]
pub(super) struct Sampler {
    /// The number of the current chunk's first line, less one.
    pub lines_before: u64,
    entries_before: u64,
    recent: VecDeque<Line>,
    short_of_context: Vec<Weak<Sample>>,
}

impl Sampler {
    /// Gives earlier samples the neighbours that `chunk` begins with.
    pub(super) fn enter(&mut self, chunk: &Chunk, context: usize) {
        for sample in std::mem::take(&mut self.short_of_context).iter().filter_map(Weak::upgrade) {
            self.add_following(&sample, chunk.records(), context);
        }
    }

    pub(super) fn leave(&mut self, chunk: &Chunk, context: usize) {
        let last: Vec<Line> = chunk.records().rev().take(context).map(|place| self.line(place)).collect();
        self.recent.extend(last.into_iter().rev());
        self.recent.drain(..self.recent.len().saturating_sub(context));
        self.lines_before += chunk.newlines();
        self.entries_before += chunk.records().next_back().map_or(0, |last| last.index() + 1);
    }

    /// Grows with each record of the file.
    pub(super) fn number(&self, place: Place<'_>) -> u64 {
        self.entries_before + place.index()
    }

    /// `room` is how much of the record to keep beyond what is shown.
    pub(super) fn take(&mut self, at: Spot<'_>, room: usize, context: usize) -> Arc<Sample> {
        let earlier = at.place.before().map(|place| self.line(place)).chain(self.recent.iter().rev().cloned());
        let mut before: Vec<Line> = earlier.take(context).collect();
        before.reverse();
        let text = at.place.text();
        let sample = Arc::new(Sample {
            log: at.place.log().clone(),
            line: at.place.line(self.lines_before),
            record: self.number(at.place),
            text: text[..text.len().min(EVIDENCE_BYTES + MASKING_MARGIN + room)].into(),
            masked: OnceLock::new(),
            header: at.place.header(),
            is_described: at.place.is_described(),
            time: at.time,
            share: at.share,
            is_in_window: at.is_in_window,
            object: None,
            is_whole_object: false,
            before,
            after: Mutex::default(),
        });
        self.add_following(&sample, at.place.after(), context);
        sample
    }

    fn add_following<'a>(&mut self, sample: &Arc<Sample>, places: impl Iterator<Item = Place<'a>>, context: usize) {
        let mut after = locked(&sample.after);
        let wanted = context - after.len();
        after.extend(places.take(wanted).map(|place| self.line(place)));
        if after.len() < context {
            self.short_of_context.push(Arc::downgrade(sample));
        }
    }

    /// Keeps both ends of a long record, since a stack trace names its cause last.
    pub(super) fn tail_line(&self, place: Place<'_>) -> Line {
        let (text, line) = (place.text(), place.line(self.lines_before));
        if text.len() <= 2 * TAIL_BYTES {
            return (line, (*text).into());
        }
        let (start, end) = (&text[..TAIL_BYTES], &text[text.len() - TAIL_BYTES..]);
        let start = memchr::memrchr(b'\n', start).map_or(start, |at| &start[..at]);
        let end = memchr::memchr(b'\n', end).map_or(&[][..], |at| &end[at..]);
        let is_cause = |line: &&[u8]| line.starts_with(b"Caused by");
        let cause = text[start.len()..text.len() - end.len()].split(|byte| *byte == b'\n').rfind(is_cause);
        let middle = cause.map(|cause| [b"\n", &cause[..cause.len().min(TAIL_BYTES)]].concat()).unwrap_or_default();
        (line, [start, &middle, end].concat().into())
    }

    fn line(&self, place: Place<'_>) -> Line {
        let text = place.text();
        (place.line(self.lines_before), text[..text.len().min(NEIGHBOUR_BYTES + MASKING_MARGIN)].into())
    }
}

/// A record in the chunk at hand, with its resolved time and its share.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub place: Place<'a>,
    pub time: Option<Timestamp>,
    pub share: u32,
    pub is_in_window: bool,
}
