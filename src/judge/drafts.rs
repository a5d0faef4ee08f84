//! Gathers one rule's parts into incidents: one for each fault and state, whichever source told of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::case::{Case, Numbered};
use super::part::{Ground, Part};
use super::reader::Reader;
use super::series;
use super::thing::PLACE_NAMES;
use super::tuning::ECHO_SLACK;
use crate::facts::{Gauge, Membership, Sample, Source};
use crate::model::severity::State;
use crate::model::time::{MINUTE, Span};
use crate::rule::pack::{Name, Rule, Threshold};
use crate::scan::VALUE_END;

/// An incident as judged, before it has words.
pub(super) struct Draft<'a> {
    /// The fullest of its parts' subjects; none for the subjects past the cap.
    pub subject: Option<Arc<[u8]>>,
    pub state: State,
    /// It recovered, and the same subject has failed again since.
    pub is_superseded: bool,
    pub parts: Vec<Part<'a>>,
}

/// What makes two parts one fault.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Subject(Option<Arc<[u8]>>),
    Object { name: String, namespace: Option<String> },
}

pub(super) fn of_rule<'a>(
    case: &Case<'_>,
    reader: &mut Reader<'_>,
    rule: &Rule,
    tracks: &[Numbered<'a>],
) -> Vec<Draft<'a>> {
    let parts = series::judged(case, reader, rule, tracks);
    let over_threshold = case.over_threshold(tracks[0].1.rule);
    let mut all = Vec::new();
    for mut parts in by_fault(rule, parts).into_values() {
        let_lines_follow_objects(case, &mut parts);
        // A threshold is there to tell what lasts from what passes, and a status says that by itself.
        let is_shown = |part: &Part<'_>| rule.shows_in_status && part.track.source == Source::Status;
        // Nor has anything passed that a log ends in.
        let is_last_word = |part: &Part<'_>| rule.at_end.is_some() && part.is_at_end;
        let is_over = |part: &Part<'_>| {
            is_shown(part) || is_last_word(part) || over_threshold.contains(&part.track.subject.as_deref())
        };
        if rule.threshold.is_none_or(|threshold| parts.iter().any(is_over) || meets(threshold, parts.iter())) {
            all.extend(of_fault(rule, parts));
        }
    }
    let redundant: Vec<bool> =
        all.iter().map(|draft| is_nameless_echo(draft, &all) || is_told_by_status(draft, &all)).collect();
    all.into_iter().zip(redundant).filter(|(_, redundant)| !redundant).map(|(draft, _)| draft).collect()
}

impl Draft<'_> {
    pub(super) fn is_only_an_end(&self) -> bool {
        self.parts.iter().all(|part| part.is_only_an_end)
    }

    pub(super) fn membership(&self, case: &Case<'_>) -> Membership {
        let mut membership = Membership::default();
        for part in &self.parts {
            let evidence = |sample: &Arc<Sample>| sample.evidence(&case.share(sample.share).origin);
            match part.id {
                Some(id) => {
                    membership.buckets.entry(id).or_default().extend(part.buckets.iter().filter(|it| it.is_in_window))
                }
                None if part.track.source.is_object() => {
                    membership.of_objects.extend(part.track.samples.iter().map(evidence))
                }
                None => {}
            }
        }
        membership
    }
}

pub(super) fn span(parts: &[Part<'_>]) -> Option<Span> {
    Span::around(parts.iter().filter_map(Part::span))
}

/// Where a subject only says which workload is meant, the object says it better: sources name a workload differently.
fn by_fault<'a>(rule: &Rule, parts: Vec<Part<'a>>) -> BTreeMap<Fault, Vec<Part<'a>>> {
    let is_place = |(text, _): &(String, Name)| {
        let name = text.strip_prefix("origin.").unwrap_or(text);
        PLACE_NAMES.contains(&name) && name != "node"
    };
    let goes_by_object = rule.knows_objects() && !rule.subject.is_empty() && rule.subject.iter().all(is_place);
    let owner = |part: &Part<'_>| {
        let is_placed = goes_by_object && part.track.subject.is_some();
        part.thing.owner.clone().filter(|owner| is_placed && owner.kind != "Node")
    };
    let mut namespaces: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    parts.iter().filter_map(owner).for_each(|it| namespaces.entry(it.name).or_default().extend(it.namespace));
    let mut by_fault: BTreeMap<Fault, Vec<Part<'a>>> = BTreeMap::new();
    for part in parts {
        let fault = owner(&part).map_or(Fault::Subject(part.subject.clone()), |owner| {
            let only = Some(&namespaces[&owner.name]).filter(|all| all.len() == 1).and_then(|all| all.first().cloned());
            Fault::Object { name: owner.name, namespace: owner.namespace.or(only) }
        });
        by_fault.entry(fault).or_default().push(part);
    }
    by_fault
}

/// A table or a description is read both as text and as objects, and only the objects know their times.
fn let_lines_follow_objects(case: &Case<'_>, parts: &mut [Part<'_>]) {
    let path = |part: &Part<'_>| case.share(part.track.share).path();
    let mut of_objects: Vec<_> = parts.iter().filter(|part| part.track.source.is_object()).collect();
    of_objects.sort_by_key(|part| std::cmp::Reverse(part.state));
    let by_path: BTreeMap<_, _> = of_objects.into_iter().map(|it| (path(it), (it.state, it.ground.clone()))).collect();
    for line in parts.iter_mut().filter(|part| part.track.source == Source::Log && !part.track.is_timed) {
        if let Some(judged) = by_path.get(path(line)).filter(|_| line.thing.seen.is_some()) {
            (line.state, line.ground) = judged.clone();
        }
    }
}

/// Whether an incident has only lines, such as a table's rows, that lack a name which their pod's status gives.
fn is_told_by_status(rows: &Draft<'_>, all: &[Draft<'_>]) -> bool {
    let others = || all.iter().filter(|other| !std::ptr::eq(*other, rows) && other.state == State::Open);
    let is_told = |row: &Part<'_>| {
        let mut statuses = others().flat_map(|other| &other.parts).filter(|it| it.track.source == Source::Status);
        let is_row = row.track.is_echo && row.track.source == Source::Log && !row.track.is_timed;
        let is_of_pod = row.thing.seen.as_ref().is_some_and(|seen| seen.is("Pod"));
        is_row && is_of_pod && statuses.any(|status| status.thing.named == row.thing.named)
    };
    rows.parts.iter().all(is_told)
}

/// Whether an incident only repeats, with fewer names, what others of its rule say at about the same time.
fn is_nameless_echo(echo: &Draft<'_>, all: &[Draft<'_>]) -> bool {
    let Some(own_values) = echo.subject.as_deref().filter(|_| echo.parts.iter().all(|part| part.track.is_echo)) else {
        return false;
    };
    let says_more = |values: &[u8]| {
        let mut pairs = own_values.split(|byte| *byte == VALUE_END).zip(values.split(|byte| *byte == VALUE_END));
        own_values != values && pairs.all(|(own, other)| own.is_empty() || own == other)
    };
    let mut fuller = all.iter().filter(|other| other.subject.as_deref().is_some_and(says_more));
    let (own, is_current) = (span(&echo.parts), echo.parts.iter().any(|part| part.track.source == Source::Status));
    !is_current
        && fuller.any(|other| match own.zip(span(&other.parts)) {
            // One that has ended says nothing about echoes that go on.
            Some((own, others)) if other.state != State::Open => others.widened(MINUTE).contains(own),
            Some((own, others)) => own.gap_to(others) <= MINUTE,
            None => other.state <= echo.state,
        })
}

/// One fault's incidents: at most one in each state.
fn of_fault<'a>(rule: &Rule, parts: Vec<Part<'a>>) -> Vec<Draft<'a>> {
    let known_values =
        |subject: &Arc<[u8]>| subject.split(|byte| *byte == VALUE_END).filter(|it| !it.is_empty()).count();
    let subject = parts.iter().rev().filter_map(|part| part.subject.clone()).max_by_key(known_values);
    let mut by_state = by_state(parts);
    // Noise must not lift a few later occurrences over the threshold.
    if let Some(threshold) = rule.threshold.filter(|_| by_state.keys().any(|state| state.is_noise())) {
        let live = by_state.iter().filter(|(state, _)| !state.is_noise()).flat_map(|(_, parts)| parts);
        if !meets(threshold, live) {
            by_state.retain(|state, _| state.is_noise());
        }
    }
    let has_open = by_state.contains_key(&State::Open);
    let draft = |(state, parts)| Draft {
        subject: subject.clone(),
        state,
        is_superseded: has_open && state == State::Recovered,
        parts,
    };
    by_state.into_iter().map(draft).collect()
}

/// An echo shares the state of the originals that it lies among, unless a status says better.
fn by_state(parts: Vec<Part<'_>>) -> BTreeMap<State, Vec<Part<'_>>> {
    let (echoes, originals): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.track.is_echo);
    let mut by_state: BTreeMap<State, Vec<Part<'_>>> = BTreeMap::new();
    for part in originals {
        by_state.entry(part.state).or_default().push(part);
    }
    let original_spans: Vec<_> = by_state.iter().map(|(state, parts)| (*state, span(parts))).collect();
    for echo in echoes {
        let own = echo.span();
        let is_echoed = |(state, originals): &&(State, Option<Span>)| match originals.zip(own) {
            Some((originals, own)) => originals.widened(ECHO_SLACK).contains(own),
            None => *state == State::Open,
        };
        let echoed = original_spans.iter().find(is_echoed).filter(|_| echo.track.source != Source::Status);
        by_state.entry(echoed.map_or(echo.state, |(state, _)| *state)).or_default().push(echo);
    }
    // What healed before the open failure began is another story. A pod that was replaced by one that fails is not.
    if let Some(open) = by_state.get(&State::Open).map(|parts| span(parts)) {
        for part in by_state.remove(&State::Recovered).unwrap_or_default() {
            let is_earlier = part.span().zip(open).is_some_and(|(own, open)| own.last < open.first);
            let is_apart = is_earlier && !matches!(part.ground, Ground::Status(_));
            by_state.entry(if is_apart { State::Recovered } else { State::Open }).or_default().push(part);
        }
    }
    by_state
}

fn meets<'a>(threshold: Threshold, parts: impl Iterator<Item = &'a Part<'a>>) -> bool {
    let mut gauges = [Gauge::default(), Gauge::default()];
    for part in parts {
        let gauge = &mut gauges[usize::from(part.track.is_echo)];
        for bucket in &part.buckets {
            gauge.add(threshold, part.track.is_timed.then_some(bucket.span.last), bucket.count, bucket.span.length());
        }
    }
    gauges.iter().any(|gauge| gauge.met)
}
