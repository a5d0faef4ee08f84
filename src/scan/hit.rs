//! What matching finds in a chunk. Hits point into shared storage, so that none allocates.

use std::ops::Range;

use crate::format::Record;
use crate::model::time::Timestamp;
use crate::rule::pack::Marker;

/// Ends each value of a subject or key. A value that is not known is empty.
pub(crate) const VALUE_END: u8 = 0;

#[derive(Default)]
pub(crate) struct Hits {
    /// In the order of their records.
    pub list: Vec<Hit>,
    pub(super) text: Vec<u8>,
    /// For each origin, the times of its first and last timed records.
    pub ends: Vec<Option<[Timestamp; 2]>>,
    pub last_time: Option<Timestamp>,
    /// Whether any record is among those asked for.
    pub in_scope: InScope,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InScope {
    #[default]
    No,
    /// If the time that the chunk's first records take from the chunk before is.
    DependsOnInheritedTime,
    Yes,
}

#[derive(Clone)]
pub(crate) struct Hit {
    pub entry: u32,
    /// None if neither the record nor any before it in the chunk has a time.
    pub time: Option<Timestamp>,
    /// How long before that time it happened.
    pub age: i64,
    pub identity: Identity,
    pub finding: Finding,
}

/// Tells a second copy of a record from a second occurrence.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Identity {
    #[default]
    Unknown,
    /// The same in another log is a copy.
    Timed(u64),
    /// Timed to the microsecond by a logger that can write one record several times to one file.
    Exact(u64),
    /// An Event, whose count includes that of its earlier versions.
    Series(u64),
}

#[derive(Clone)]
pub(crate) enum Finding {
    Occurrence(Occurrence),
    Recovery {
        rule: u32,
        key: Range<usize>,
    },
    Marker {
        phase: u32,
        marker: Marker,
    },
    Unexplained {
        template: Range<usize>,
    },
    /// The record was not parsed: it can only show a recovery or that a program is ready.
    Deferred {
        candidate: usize,
    },
}

#[derive(Clone)]
pub(crate) struct Occurrence {
    pub rule: u32,
    pub step: u8,
    pub subject: Range<usize>,
    pub key: Range<usize>,
    pub is_echo: bool,
    pub count: u64,
    pub lasted: i64,
}

impl Hit {
    pub(super) fn new(entry: u32, finding: Finding) -> Hit {
        Hit { entry, time: None, age: 0, identity: Identity::Unknown, finding }
    }
}

impl Hits {
    pub(crate) fn text(&self, span: &Range<usize>) -> &[u8] {
        &self.text[span.clone()]
    }

    /// Gives a record the findings of an earlier one that says the same.
    pub(super) fn repeat(&mut self, earlier: Range<usize>, entry: u32, record: &Record) {
        for index in earlier {
            let mut finding = self.list[index].finding.clone();
            if let Finding::Occurrence(occurrence) = &mut finding {
                (occurrence.count, occurrence.lasted) = (record.count, record.lasted);
            }
            self.list.push(Hit::new(entry, finding));
        }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.text.clear();
        self.ends.clear();
    }
}
