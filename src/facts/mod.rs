//! What the logs say, in bounded memory and with nothing decided yet.
//!
//! Each fact belongs to one file's [`Share`] and is never compared with another file's here, so facts of many files
//! only need to be put side by side. What heals, excuses or causes what is for the judge to say.

mod collector;
mod copies;
mod late;
mod objects;
mod sample;
mod share;
mod shelf;
mod sighting;
mod steps;
mod threshold;
mod timeline;
mod tracks;
mod unexplained;

use std::collections::BTreeSet;

pub(crate) use collector::{Collector, Membership};
pub(crate) use late::LateFacts;
pub(crate) use sample::{Sample, shown_lines};
pub(crate) use share::{Mark, Share};
pub(crate) use sighting::Source;
pub(crate) use threshold::Gauge;
pub(crate) use timeline::{Bucket, coarsen};
pub(crate) use tracks::{MAX_SUBJECTS, MAX_TRACKS, Track, Tracks};
pub(crate) use unexplained::ErrorGroup;

use crate::cluster::ClusterState;
use crate::model::time::Span;
use crate::model::{Input, Problem};

#[derive(Default)]
pub(crate) struct Facts {
    pub shares: Vec<Share>,
    pub tracks: Tracks,
    pub unexplained: unexplained::ErrorGroups,
    pub states: Vec<ClusterState>,
    pub input: Input,
    pub problems: Vec<Problem>,
    pub notices: BTreeSet<String>,
    /// Whether the filters leave any record with a time, and any without one.
    pub has_timed_in_scope: bool,
    pub has_untimed_in_scope: bool,
    steps: steps::Waiting,
    shelf: shelf::Shelf,
}

impl Facts {
    /// From the earliest record to the latest.
    pub(crate) fn span(&self) -> Option<Span> {
        Span::around(self.shares.iter().filter_map(Share::span))
    }
}
