//! One writer's share of a file: all of it, or one unit's records in a shared journal.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::sample::Line;
use crate::format::shows_life;
use crate::model::origin::Origin;
use crate::model::text::lossy;
use crate::model::time::{Span, Timestamp};
use crate::rule::pack::Marker;
use crate::scan::Log;

const MAX_MARKS: usize = 3000;
/// More than one, since in an export that runs newest first the one that counts comes last.
const READIES: u32 = 100;
/// Enough for an error, the usage text or clean-up that follows it, and a little of what led to it.
pub(super) const TAIL: usize = 12;
/// A program that has printed its last error may still say that it is stopping.
const AFTERMATH: usize = 3;

/// A program said that it starts, is ready or stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub phase: u32,
    pub marker: Marker,
    pub time: Timestamp,
    pub record: u64,
}

pub(crate) struct Share {
    pub log: Arc<Log>,
    pub origin: Arc<Origin>,
    pub marks: Vec<Mark>,
    /// Its last records, oldest first.
    pub tail: VecDeque<Line>,
    /// The numbers of the very last ones.
    last_records: [Option<u64>; AFTERMATH + 1],
    /// It holds a failure or an error, so its last records are worth their room.
    pub(super) has_trouble: bool,
    /// For each phase that was marked, how many more `ready` records are worth reading.
    readies: BTreeMap<u32, u32>,
    /// The times of its first and last records.
    ends: Option<[Timestamp; 2]>,
    /// What its failures showed. A concatenation is not in order, so its ends are not enough.
    failures: Option<Span>,
    /// The time of the last record that mattered, and how often the time rose and fell from one to the next.
    clock: (Option<Timestamp>, u64, u64),
}

impl Share {
    pub(super) fn new(log: Arc<Log>, origin: &Origin) -> Share {
        // A bundle may have 100,000 logs, most of them with one writer.
        let origin = if *log.stream.origin == *origin { log.stream.origin.clone() } else { origin.clone().into() };
        let (marks, tail, last_records, readies) = Default::default();
        Share {
            log,
            origin,
            marks,
            tail,
            last_records,
            has_trouble: false,
            readies,
            ends: None,
            failures: None,
            clock: (None, 0, 0),
        }
    }

    pub(crate) fn path(&self) -> &str {
        &self.log.stream.path
    }

    pub(crate) fn span(&self) -> Option<Span> {
        Span::around(self.ends.iter().flat_map(|ends| ends.map(Span::at)).chain(self.failures))
    }

    /// The time of its last record. That is not its latest time if a clock was set back.
    pub(crate) fn end(&self) -> Option<Timestamp> {
        let last = self.ends.map(|[first, last]| if self.runs_backwards() { first } else { last });
        last.max(self.failures.map(|span| span.last))
    }

    /// One step back is a clock that was set; in an export that runs newest first, most steps are.
    pub(crate) fn runs_backwards(&self) -> bool {
        let (_, rises, falls) = self.clock;
        falls >= 2 && falls > rises
    }

    /// Whether hardly anything follows this record, and none of it is the program's usual work.
    pub(crate) fn ends_at(&self, record: u64) -> bool {
        let Some(following) = self.last_records.iter().rev().position(|last| *last == Some(record)) else {
            return false;
        };
        let goes_on = |(_, text): &Line| shows_life(&lossy(text), &self.log.formats);
        !self.tail.iter().rev().take(following).any(goes_on)
    }

    pub(super) fn epoch(&self) -> u32 {
        self.marks.len() as u32
    }

    /// Programs say again and again that they are ready, and only the first time after a start counts.
    pub(super) fn awaits_ready(&self, phase: u32) -> bool {
        self.readies.get(&phase) != Some(&0)
    }

    pub(super) fn mark(&mut self, phase: u32, marker: Marker, time: Option<Timestamp>, record: u64) {
        if marker == Marker::Ready && !self.awaits_ready(phase) {
            return;
        }
        let left = self.readies.entry(phase).or_insert(READIES);
        *left = if marker == Marker::Ready { *left - 1 } else { READIES };
        let Some(time) = time.filter(|_| self.marks.len() < MAX_MARKS) else { return };
        let previous = self.marks.iter().rfind(|other| other.phase == phase);
        let was_ready = previous.is_some_and(|other| other.marker == Marker::Ready && other.time <= time);
        if !(was_ready && marker == Marker::Ready) {
            self.marks.push(Mark { phase, marker, time, record });
        }
    }

    pub(super) fn saw_last_record(&mut self, record: u64) {
        self.last_records.rotate_left(1);
        self.last_records[AFTERMATH] = Some(record);
    }

    pub(super) fn saw_time(&mut self, time: Timestamp) {
        let (previous, rises, falls) = &mut self.clock;
        if let Some(previous) = previous.replace(time) {
            *rises += u64::from(time > previous);
            *falls += u64::from(time < previous);
        }
    }

    pub(super) fn saw_chunk(&mut self, [first, last]: [Timestamp; 2]) {
        self.ends = Some([self.ends.map_or(first, |[first, _]| first), last]);
    }

    pub(super) fn saw_failure(&mut self, span: Span) {
        self.failures = Some(self.failures.map_or(span, |known| known.with(span)));
    }
}
