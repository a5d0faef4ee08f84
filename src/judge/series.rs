//! A series is the failures of one thing in one writer's log. It is judged whole, however many files it lies in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::case::{Case, Numbered};
use super::healing::Stuck;
use super::part::{Ground, Part};
use super::phases;
use super::reader::Reader;
use super::state::Question;
use super::thing::Thing;
use crate::cluster::Running;
use crate::facts::{Bucket, Source, Track};
use crate::model::severity::State;
use crate::rule::pack::Rule;

/// What makes two tracks one series.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name<'a> {
    Alone(usize),
    Joined { writer: usize, subject: Option<&'a [u8]>, key: &'a [u8], is_echo: bool },
}

/// The parts of one rule's tracks, each in its state.
pub(super) fn judged<'a>(
    case: &Case<'_>,
    reader: &mut Reader<'_>,
    rule: &Rule,
    tracks: &[Numbered<'a>],
) -> Vec<Part<'a>> {
    let mut all: Vec<Vec<Part<'a>>> = Vec::new();
    let mut positions = BTreeMap::new();
    for (index, &(id, track)) in tracks.iter().enumerate() {
        let Some(whole) = whole_track(case, reader, rule, (id, track)) else { continue };
        let name = joined_name(case, track).filter(|_| !whole.is_only_an_end).unwrap_or(Name::Alone(index));
        let position = *positions.entry(name).or_insert(all.len());
        all.resize_with(all.len().max(position + 1), Vec::new);
        all[position].push(whole);
    }
    let mut parts = Vec::new();
    for mut series in all {
        let noise = take_noise(case, rule, &mut series);
        series.retain(|part| !part.buckets.is_empty());
        judge(case, rule, &mut series);
        parts.extend(series.into_iter().chain(noise).filter(|part| part.is_at_end || !part.is_only_an_end));
    }
    parts
}

/// Only times can put the records of two files in one order.
fn joined_name<'a>(case: &Case<'_>, track: &'a Track) -> Option<Name<'a>> {
    let has_order = track.is_timed && track.source == Source::Log && !case.share(track.share).runs_backwards();
    let (writer, subject) = (case.writers.id_of(track.share), track.subject.as_deref());
    has_order.then_some(Name::Joined { writer, subject, key: track.key.as_deref()?, is_echo: track.is_echo })
}

/// All of a track as one open part.
fn whole_track<'a>(
    case: &Case<'_>,
    reader: &mut Reader<'_>,
    rule: &Rule,
    (id, track): Numbered<'a>,
) -> Option<Part<'a>> {
    let latest = track.latest_sample()?;
    let is_only_an_end = counts_only_at_end(reader, rule, track);
    let thing = Thing::of(reader, rule, latest);
    let mut buckets = track.buckets().to_vec();
    buckets.sort_by_key(|bucket| (bucket.span, bucket.first_record));
    Some(Part {
        id,
        track,
        subject: thing.subject_of(case, rule, track),
        thing: Arc::new(thing),
        buckets,
        state: State::Open,
        ground: Ground::Nothing("nothing shows that it ended"),
        recovered_at: None,
        stuck: Stuck::default(),
        is_brief: false,
        is_at_end: false,
        is_only_an_end,
    })
}

fn counts_only_at_end(reader: &mut Reader<'_>, rule: &Rule, track: &Track) -> bool {
    let Some(only_at_end) = &rule.only_at_end else { return false };
    track.samples.iter().chain(&track.latest).all(|sample| {
        reader.load(sample);
        reader.holds(rule, Some(only_at_end))
    })
}

/// Moves the noise of starts and stops out of a series, into parts of its own.
fn take_noise<'a>(case: &Case<'_>, rule: &Rule, series: &mut [Part<'a>]) -> Vec<Part<'a>> {
    let track = series[0].track;
    if !track.is_timed || track.source.is_object() || track.key.is_none() {
        return Vec::new();
    }
    let (owners, buckets): (Vec<usize>, Vec<Bucket>) = in_order(series).into_iter().unzip();
    let states = phases::classify(rule, case.writer(track.share), &case.writers, &buckets);
    let mut sorted: BTreeMap<(usize, State), Vec<Bucket>> = BTreeMap::new();
    for (place, bucket) in owners.into_iter().zip(states).zip(buckets) {
        sorted.entry(place).or_default().push(bucket);
    }
    for (index, part) in series.iter_mut().enumerate() {
        part.buckets = sorted.remove(&(index, State::Open)).unwrap_or_default();
    }
    let noise = |((index, state), buckets): ((usize, State), Vec<Bucket>)| {
        let phrase = match state {
            State::Startup => "it ended with the program's start",
            _ => "it came with an orderly stop",
        };
        Part { buckets, state, ground: Ground::Nothing(phrase), ..series[index].clone() }
    };
    sorted.into_iter().map(noise).collect()
}

/// Every bucket, with the position of its part.
fn in_order(series: &[Part<'_>]) -> Vec<(usize, Bucket)> {
    let of_part = |(index, part): (usize, &Part<'_>)| part.buckets.iter().map(|it| (index, *it)).collect::<Vec<_>>();
    let mut all: Vec<_> = series.iter().enumerate().flat_map(of_part).collect();
    all.sort_by_key(|(_, bucket)| (bucket.span, bucket.first_record));
    all
}

/// The part with the last failure answers for all.
fn judge(case: &Case<'_>, rule: &Rule, series: &mut [Part<'_>]) {
    let failures = in_order(series);
    let Some(&(last, _)) = failures.iter().max_by_key(|(_, bucket)| bucket.span.last) else { return };
    // Records are numbered within their file, so those of the other files count as before all of this one's.
    let renumbered = |(index, bucket): (usize, Bucket)| match index == last {
        true => bucket,
        false => Bucket { first_record: 0, last_record: 0, ..bucket },
    };
    let failures: Vec<Bucket> = failures.into_iter().map(renumbered).collect();
    for part in series.iter_mut() {
        part.is_at_end = is_at_end(case, part);
    }
    let answer = Question::new(case, rule, &series[last], &failures).answer();
    for part in series {
        (part.state, part.recovered_at) = (answer.state, answer.recovered_at);
        (part.stuck, part.is_brief) = (answer.stuck, answer.is_brief);
        part.ground = answer.ground.clone().unwrap_or(part.ground.clone());
    }
}

/// Whether the part is among the last that its writer said, and the writer is not known to have gone on.
fn is_at_end(case: &Case<'_>, part: &Part<'_>) -> bool {
    let (share, writer) = (part.track.share, case.writer(part.track.share));
    let last_record = part.buckets.iter().map(|bucket| bucket.last_record).max().unwrap_or_default();
    if part.track.source != Source::Log || !case.share(share).ends_at(last_record) {
        return false;
    }
    let Some(object) = &writer.object else { return writer.shares.last() == Some(&share) };
    let is_last_run = writer.shares.last() == Some(&share) || case.inventory.health(object).is_unwell();
    let is_alive = case.inventory.has_never_exited(object, writer.origin.container.as_deref());
    is_last_run && !is_alive && case.is_running(Some(object)) != Running::Yes
}
