//! The failures and successes of each thing, as each share of a file tells them.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::sample::Sample;
use super::shelf::Words;
use super::sighting::{Sighting, Source};
use super::threshold::Gauge;
use super::timeline::{Bucket, Timeline};
use crate::model::time::MINUTE;
use crate::rule::pack::Rule;
use crate::scan::VALUE_END;

/// A rule's further subjects are counted together.
pub(crate) const MAX_SUBJECTS: usize = 1000;
/// Past this many, a rule's further failures are pooled by subject. A pool can escalate, but never recovers.
pub(crate) const MAX_TRACKS: usize = 8000;
/// Past this many, a rule's successes are kept only for things that are failing.
const MAX_SUCCESSES: usize = 20_000;
/// Only so many of a rule's tracks keep more than one sample.
const ROOMY_TRACKS: usize = 200;
const FIRST_SAMPLES: usize = 2;
const MOST_SAMPLES: usize = 6;
/// Past this many, searching a record for each costs more than parsing it.
pub(super) const FEW_FAILING: usize = 32;

/// The sightings of one thing in one share.
#[derive(Clone)]
pub(crate) struct Track {
    pub rule: u32,
    pub share: u32,
    /// None for the subjects past the cap.
    pub subject: Option<Arc<[u8]>>,
    /// None for a pool.
    pub key: Option<Arc<[u8]>>,
    pub source: Source,
    /// It only repeats what another record says.
    pub is_echo: bool,
    pub is_timed: bool,
    pub samples: Vec<Arc<Sample>>,
    pub latest: Option<Arc<Sample>>,
    pub(super) is_roomy: bool,
    timeline: Timeline,
    gauge: Option<usize>,
    /// No success of its thing has been read since its last failure.
    is_awaited: bool,
}

#[derive(Default)]
pub(crate) struct Tracks {
    pub failures: Vec<Track>,
    pub successes: Vec<Track>,
    /// By rule.
    indexes: Vec<RuleIndex>,
    gauges: Vec<Gauge>,
    scratch: Vec<u8>,
}

/// Finds one rule's tracks.
#[derive(Default)]
struct RuleIndex {
    failure_ids: HashMap<Box<[u8]>, usize>,
    success_ids: HashMap<Box<[u8]>, usize>,
    /// With each subject's gauges, for originals and for echoes.
    subjects: HashMap<Option<Arc<[u8]>>, [Option<usize>; 2]>,
    /// By key.
    awaited: HashMap<Arc<[u8]>, Awaited>,
}

/// A success that has not been read yet.
#[derive(Default)]
struct Awaited {
    /// Those that it would end.
    tracks: Vec<usize>,
    /// Made once a record is searched for them, which never happens while many things are failing.
    words: OnceLock<Words>,
}

impl RuleIndex {
    /// The tracks that a success with this key ends: those of its thing, and those that name none.
    fn take_awaiting(&mut self, key: &[u8]) -> Vec<usize> {
        if self.awaited.is_empty() {
            return Vec::new();
        }
        let nameless = vec![VALUE_END; key.iter().filter(|byte| **byte == VALUE_END).count()];
        [key, &nameless].into_iter().filter_map(|key| self.awaited.remove(key)).flat_map(|it| it.tracks).collect()
    }
}

impl Track {
    pub(crate) fn buckets(&self) -> &[Bucket] {
        &self.timeline.buckets
    }

    /// The one by which its thing is found.
    pub(crate) fn latest_sample(&self) -> Option<&Arc<Sample>> {
        self.latest.iter().chain(&self.samples).max_by_key(|it| it.position())
    }

    /// Its key has no known value.
    pub(crate) fn is_nameless(&self) -> bool {
        self.key.as_deref().is_some_and(is_nameless)
    }

    fn new(sighting: &Sighting<'_>, subject: Option<Arc<[u8]>>, key: Option<Arc<[u8]>>) -> Track {
        let Sighting { rule, share, source, is_echo, is_timed, .. } = *sighting;
        let (samples, latest, timeline, gauge) = Default::default();
        let (is_roomy, is_awaited) = (false, false);
        Track {
            rule,
            share,
            subject,
            key,
            source,
            is_echo,
            is_timed,
            samples,
            latest,
            is_roomy,
            timeline,
            gauge,
            is_awaited,
        }
    }

    /// The first few records are kept, and the first of each later episode.
    fn wants_sample(&self, next: &Bucket) -> bool {
        let Some(last) = self.buckets().last() else { return true };
        let begins_episode = last.epoch != next.epoch || last.span.gap_to(next.span) > MINUTE;
        let wanted = match (self.is_roomy, begins_episode) {
            (false, _) => 1,
            (true, false) => FIRST_SAMPLES,
            (true, true) => MOST_SAMPLES,
        };
        let is_full =
            self.samples.len() >= wanted && self.samples.iter().filter(|it| it.is_in_window).count() >= wanted;
        next.is_in_window && !is_full
    }
}

impl Tracks {
    /// Gives the failure's track, and whether the record should become one of its samples.
    pub(super) fn fail(&mut self, rule: &Rule, failure: &Sighting<'_>) -> (usize, bool) {
        let id = self.failure_track(rule, failure);
        let (track, bucket) = (&mut self.failures[id], failure.bucket);
        if let Some((threshold, gauge)) = rule.threshold.zip(track.gauge) {
            let last = failure.is_timed.then_some(bucket.span.last);
            self.gauges[gauge].add(threshold, last, bucket.count, bucket.span.length());
        }
        let wants_sample = track.wants_sample(&bucket);
        let fails_anew = rule.recovery.is_some() && track.key.is_some() && !track.is_awaited;
        track.timeline.add(bucket, fails_anew);
        if let Some(key) = track.key.clone().filter(|_| fails_anew) {
            track.is_awaited = true;
            self.indexes[failure.rule as usize].awaited.entry(key).or_default().tracks.push(id);
        }
        (id, wants_sample)
    }

    /// Whether a failure was waiting for it.
    pub(super) fn succeed(&mut self, success: &Sighting<'_>) -> bool {
        let index = index_of(&mut self.indexes, success.rule);
        let ended = index.take_awaiting(success.key);
        let was_awaited = !ended.is_empty();
        // One that ends a failure has further room.
        let has_room = index.success_ids.len() < if was_awaited { 2 * MAX_SUCCESSES } else { MAX_SUCCESSES };
        ended.iter().for_each(|id| self.failures[*id].is_awaited = false);
        let name = track_name(&mut self.scratch, success, Some(success.share), None, Some(success.key));
        let id = match index.success_ids.get(name) {
            Some(id) => *id,
            None if !has_room => return was_awaited,
            None => {
                index.success_ids.insert(name.into(), self.successes.len());
                self.successes.push(Track::new(success, None, Some(success.key.into())));
                self.successes.len() - 1
            }
        };
        self.successes[id].timeline.add(success.bucket, was_awaited);
        was_awaited
    }

    /// Lines that show success are the commonest of all, so one is parsed at once only if it can end a failure.
    pub(super) fn awaits_success_in(&self, id: u32, rule: &Rule, text: &[u8]) -> bool {
        let Some(RuleIndex { awaited, .. }) = self.indexes.get(id as usize) else { return false };
        let is_named = |(key, it): (&Arc<[u8]>, &Awaited)| it.words.get_or_init(|| Words::of(rule, key)).are_in(text);
        awaited.len() > FEW_FAILING || awaited.iter().any(is_named)
    }

    /// The subjects of a rule whose failures ever met its threshold.
    pub(crate) fn over_threshold(&self, rule: u32) -> HashSet<Option<&[u8]>> {
        let subjects = self.indexes.get(rule as usize).into_iter().flat_map(|index| &index.subjects);
        let has_met = |gauges: &[Option<usize>; 2]| gauges.iter().flatten().any(|gauge| self.gauges[*gauge].met);
        subjects.filter(|(_, gauges)| has_met(gauges)).map(|(subject, _)| subject.as_deref()).collect()
    }

    fn failure_track(&mut self, rule: &Rule, failure: &Sighting<'_>) -> usize {
        let index = index_of(&mut self.indexes, failure.rule);
        let name =
            track_name(&mut self.scratch, failure, Some(failure.share), Some(failure.subject), Some(failure.key));
        if let Some(id) = index.failure_ids.get(name) {
            return *id;
        }
        let own = Some(Arc::from(failure.subject));
        let subject = if index.subjects.len() < MAX_SUBJECTS || index.subjects.contains_key(&own) { own } else { None };
        let mut name =
            track_name(&mut self.scratch, failure, Some(failure.share), subject.as_deref(), Some(failure.key));
        let is_pooled = index.failure_ids.len() >= MAX_TRACKS && !index.failure_ids.contains_key(name);
        if is_pooled {
            name = track_name(&mut self.scratch, failure, None, subject.as_deref(), None);
        }
        if let Some(id) = index.failure_ids.get(name) {
            return *id;
        }
        let gauge = &mut index.subjects.entry(subject.clone()).or_default()[usize::from(failure.is_echo)];
        if rule.threshold.is_some() && gauge.is_none() {
            *gauge = Some(self.gauges.len());
            self.gauges.push(Gauge::default());
        }
        let track = Track::new(failure, subject, (!is_pooled).then(|| failure.key.into()));
        self.failures.push(Track { gauge: *gauge, is_roomy: index.failure_ids.len() < ROOMY_TRACKS, ..track });
        index.failure_ids.insert(name.into(), self.failures.len() - 1);
        self.failures.len() - 1
    }
}

fn index_of(indexes: &mut Vec<RuleIndex>, rule: u32) -> &mut RuleIndex {
    indexes.resize_with(indexes.len().max(rule as usize + 1), RuleIndex::default);
    &mut indexes[rule as usize]
}

/// All that tells one of a rule's tracks from another, as bytes, so that finding it allocates nothing.
fn track_name<'s>(
    name: &'s mut Vec<u8>,
    sighting: &Sighting<'_>,
    share: Option<u32>,
    subject: Option<&[u8]>,
    key: Option<&[u8]>,
) -> &'s [u8] {
    name.clear();
    name.extend(share.unwrap_or(u32::MAX).to_le_bytes());
    name.extend([sighting.source as u8, sighting.is_echo.into(), sighting.is_timed.into(), subject.is_some().into()]);
    name.extend_from_slice(subject.unwrap_or_default());
    name.extend_from_slice(key.filter(|_| key != subject).unwrap_or_default());
    name
}

fn is_nameless(key: &[u8]) -> bool {
    key.iter().all(|byte| *byte == VALUE_END)
}
