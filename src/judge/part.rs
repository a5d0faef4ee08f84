//! The occurrences of one track that are in one state.

use std::sync::Arc;

use super::healing::Stuck;
use super::thing::Thing;
use crate::facts::{Bucket, Track};
use crate::model::severity::State;
use crate::model::time::{Span, Timestamp};

#[derive(Clone)]
pub(super) struct Part<'a> {
    pub id: Option<usize>,
    pub track: &'a Track,
    pub thing: Arc<Thing>,
    /// The track's, with the workload that only the inventory knows.
    pub subject: Option<Arc<[u8]>>,
    /// Sorted.
    pub buckets: Vec<Bucket>,
    pub state: State,
    pub ground: Ground,
    pub recovered_at: Option<Timestamp>,
    pub stuck: Stuck,
    /// Its series is no more than a blip.
    pub is_brief: bool,
    /// It is among the last that its writer said.
    pub is_at_end: bool,
    /// It counts for no other reason.
    pub is_only_an_end: bool,
}

/// Why a part is in its state, from the best evidence to the weakest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Status(String),
    Success(String),
    Time(String),
    Nothing(&'static str),
}

impl Ground {
    pub(super) fn phrase(&self) -> &str {
        match self {
            Ground::Status(phrase) | Ground::Success(phrase) | Ground::Time(phrase) => phrase,
            Ground::Nothing(phrase) => phrase,
        }
    }
}

impl Part<'_> {
    pub(super) fn span(&self) -> Option<Span> {
        Span::around(self.buckets.iter().map(|bucket| bucket.span)).filter(|_| self.track.is_timed)
    }
}
