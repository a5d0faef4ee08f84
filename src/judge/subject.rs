//! An incident's subject: as its records tell it, as the inventory completes it, and as version 1 of the pack saw it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::case::Case;
use super::drafts::Draft;
use super::part::Part;
use crate::cluster::Detail;
use crate::facts::Sample;
use crate::model::incident::FirstRelease;
use crate::model::severity::Severity;
use crate::rule::pack::Rule;
use crate::scan::VALUE_END;

pub(super) type Subject = BTreeMap<String, String>;

pub(super) fn subject_of(rule: &Rule, values: Option<&[u8]>, sample: &Sample) -> Subject {
    let known = rule.subject.iter().zip(values.unwrap_or_default().split(|byte| *byte == VALUE_END));
    known
        .filter(|(_, value)| !value.is_empty())
        .map(|((name, _), value)| (name.clone(), sample.conceal(value)))
        .collect()
}

/// With the names that the records lack and the inventory knows.
pub(super) fn completed(rule: &Rule, mut subject: Subject, main: &Part<'_>, case: &Case<'_>) -> Subject {
    let writer = case.writer(main.track.share);
    for (name, _) in rule.subject.iter().filter(|_| rule.knows_objects() && main.track.subject.is_some()) {
        let value = match name.as_str() {
            "namespace" => main.thing.namespace.clone().filter(|_| main.thing.seen.is_some()),
            "origin.namespace" => writer.origin.namespace.clone(),
            _ => None,
        };
        if let Some(value) = value {
            subject.entry(name.clone()).or_insert(value);
        }
    }
    subject
}

pub(super) fn first_release(rule: &Rule, draft: &Draft<'_>, subject: &Subject, severity: Severity) -> FirstRelease {
    // It read the status of pods and nodes from JSON and YAML, and everything else as lines.
    let was_read = |it: &Arc<Sample>| {
        !it.is_whole_object && it.object.as_ref().is_none_or(|object| object.detail == Detail::Whole)
    };
    let samples = || draft.parts.iter().flat_map(|part| part.track.samples.iter().map(move |sample| (part, sample)));
    let told = |part: &Part<'_>| Some(subject_of(rule, part.track.subject.as_deref(), part.track.samples.first()?));
    let subjects: BTreeSet<Subject> = draft.parts.iter().filter_map(told).collect();
    FirstRelease {
        severity: Some(severity),
        subjects: if subjects.iter().all(|told| told == subject) { Vec::new() } else { subjects.into_iter().collect() },
        was_unseen: !samples().any(|(_, sample)| was_read(sample)),
    }
}
