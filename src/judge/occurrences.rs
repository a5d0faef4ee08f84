//! Which of a draft's occurrences are counted, consulted and shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::case::Case;
use super::drafts::Draft;
use super::part::Part;
use crate::facts::{Bucket, Sample, coarsen};
use crate::model::time::Span;
use crate::model::{Activity, Evidence};

const EVIDENCE: usize = 3;
/// From each end of each source, so many samples may become the one that the incident speaks of.
const CONSULTED: usize = 3;
const ACTIVITY_SPANS: usize = 64;

pub(super) type PartSample<'d> = (&'d Part<'d>, &'d Arc<Sample>);

/// The samples of the draft's own occurrences: originals and then echoes, each in order of time.
pub(super) fn samples<'d>(draft: &'d Draft<'d>, is_in_window: bool) -> Vec<PartSample<'d>> {
    let of_part = |part: &'d Part<'d>| part.track.samples.iter().chain(&part.track.latest).map(move |it| (part, it));
    let mut all: Vec<PartSample<'d>> = draft.parts.iter().flat_map(of_part).collect();
    let is_own = |(part, sample): &PartSample<'d>| {
        part.id.is_none() || part.buckets.iter().any(|it| it.has_record(sample.record))
    };
    let is_shown = |(_, sample): &PartSample<'d>| sample.is_in_window == is_in_window;
    for wanted in [&is_own as &dyn Fn(&PartSample<'d>) -> bool, &is_shown] {
        if all.iter().any(wanted) {
            all.retain(wanted);
        }
    }
    all.sort_by_key(|(part, sample)| (part.track.is_echo, sample.time, sample.path(), sample.record));
    all
}

/// Best first where they tell it equally well: those in the draft's state, originals, the latest.
pub(super) fn consulted<'d>(samples: &[PartSample<'d>]) -> Vec<PartSample<'d>> {
    let mut by_source: BTreeMap<_, Vec<PartSample<'d>>> = BTreeMap::new();
    let best_state = samples.iter().map(|(part, _)| part.state).min();
    for (part, sample) in samples.iter().rev().filter(|(part, _)| Some(part.state) == best_state) {
        by_source
            .entry((part.track.is_echo, part.track.source, sample.is_whole_object))
            .or_default()
            .push((part, sample));
    }
    let mut consulted = Vec::new();
    for mut own in by_source.into_values() {
        own.drain(CONSULTED.min(own.len())..own.len().saturating_sub(CONSULTED).max(CONSULTED.min(own.len())));
        consulted.extend(own);
    }
    consulted
}

/// The first samples of one kind, and last the one that the incident speaks of.
pub(super) fn evidence(case: &Case<'_>, samples: &[PartSample<'_>], lead: &Arc<Sample>) -> Vec<Evidence> {
    let are_echoes = samples[0].0.track.is_echo;
    let earlier = samples.iter().filter(|(part, it)| !Arc::ptr_eq(it, lead) && part.track.is_echo == are_echoes);
    let shown = earlier.map(|(_, sample)| *sample).take(EVIDENCE - 1).chain([lead]);
    shown.map(|sample| sample.evidence(&case.share(sample.share).origin)).collect()
}

pub(super) fn span(draft: &Draft<'_>, is_in_window: bool) -> Option<Span> {
    let buckets = draft.parts.iter().filter(|part| part.track.is_timed).flat_map(|part| &part.buckets);
    Span::around(buckets.filter(|bucket| bucket.is_in_window == is_in_window).map(|bucket| bucket.span))
}

/// The buckets of the originals, or of the echoes if those are more; each with whether it has times.
pub(super) fn counted(draft: &Draft<'_>, is_in_window: bool) -> Vec<(Bucket, bool)> {
    let of = |is_echo: bool, is_object: bool| {
        let parts =
            draft.parts.iter().filter(|it| it.track.is_echo == is_echo && it.track.source.is_object() == is_object);
        let buckets = parts.flat_map(|part| part.buckets.iter().map(|bucket| (*bucket, part.track.is_timed)));
        buckets.filter(|(bucket, _)| bucket.is_in_window == is_in_window).collect::<Vec<_>>()
    };
    // A status tells again of what a log or an Event has told.
    let kinds = [of(true, true), of(false, true), of(true, false), of(false, false)];
    kinds.into_iter().max_by_key(|kind| kind.iter().map(|(bucket, _)| bucket.count).sum::<u64>()).unwrap_or_default()
}

pub(super) fn over_time(counted: Vec<(Bucket, bool)>) -> Vec<Activity> {
    let timed = counted.into_iter().filter(|(_, is_timed)| *is_timed);
    let mut buckets: Vec<Bucket> = timed.map(|(bucket, _)| Bucket { epoch: 0, ..bucket }).collect();
    coarsen(&mut buckets, ACTIVITY_SPANS);
    buckets.iter().map(|it| Activity { start: it.span.first, end: it.span.last, count: it.count }).collect()
}
