//! Gives a draft its subject, words and evidence, and notes what may tie it to other incidents.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::drafts::Draft;
use super::occurrences::{self, PartSample};
use super::part::Part;
use super::reader::Reader;
use super::subject::{Subject, completed, first_release, subject_of};
use super::thing::Thing;
use super::ties::Ties;
use super::words::{Telling, Texts};
use super::{last_words, severity};
use crate::facts::{MAX_SUBJECTS, Source};
use crate::model::Incident;
use crate::model::identity::{fingerprint, stable_hash};
use crate::model::incident::LastWords;
use crate::model::object::ObjectRef;
use crate::model::severity::State;
use crate::rule::pack::{EXIT_CODE, LAST_ERROR, Rule};

pub(super) struct Described<'r> {
    pub rule: &'r Rule,
    pub incident: Incident,
    pub ties: Ties,
    pub is_in_window: bool,
    /// The captured status shows that its object is not well.
    pub is_confirmed: bool,
    /// Only objects and Events tell of it.
    pub is_of_objects: bool,
    /// The share and the number of each of its records that a log ends in.
    pub ends: Vec<(u32, u64)>,
    /// It names the error that a program ended in, whatever its rule provides.
    pub explains_exit: bool,
    /// It would be no incident had its log gone on.
    pub is_only_an_end: bool,
    /// Nothing shows that it lasts, except that a log ends in it.
    is_presumed: bool,
}

impl<'r> Described<'r> {
    fn new(rule: &'r Rule, draft: &Draft<'_>, incident: Incident, ties: Ties, is_in_window: bool) -> Described<'r> {
        let is_confirmed = |part: &Part<'_>| part.track.source == Source::Status || part.thing.health.is_unwell();
        let end_of = |part: &Part<'_>| Some((part.track.share, part.buckets.iter().map(|it| it.last_record).max()?));
        Described {
            rule,
            incident,
            ties,
            is_in_window,
            is_confirmed: draft.state == State::Open && draft.parts.iter().any(is_confirmed),
            is_of_objects: draft.parts.iter().all(|part| part.track.source != Source::Log),
            ends: draft.parts.iter().filter(|part| part.is_at_end).filter_map(end_of).collect(),
            explains_exit: false,
            is_presumed: false,
            is_only_an_end: draft.is_only_an_end(),
        }
    }

    /// The order of incidents where their stories leave it open.
    pub(super) fn weight(&self) -> impl Ord + '_ {
        let Incident { severity, overflow, state, first_seen, count, rule, subject, .. } = &self.incident;
        let time = first_seen.map_or(i64::MAX, |time| time.0);
        let doubts = (self.rule.gives_way_to_any(), self.is_presumed);
        (Reverse(severity), overflow, state, doubts, time, Reverse(count), rule, subject)
    }
}

pub(super) fn describe<'r>(reader: &mut Reader<'_>, rule: &'r Rule, draft: &Draft<'_>) -> Option<Described<'r>> {
    let case = reader.case;
    let is_in_window = draft.parts.iter().flat_map(|part| &part.buckets).any(|bucket| bucket.is_in_window);
    let samples = occurrences::samples(draft, is_in_window);
    // The part with the best evidence of its state speaks for all.
    let main = draft.parts.iter().min_by_key(|part| (part.state != draft.state, &part.ground))?;
    let last_words = rule.tells_of_exit().then(|| last_words::of(case, main)).flatten();
    let told_subject = subject_of(rule, draft.subject.as_deref(), samples[0].1);
    let subject = completed(rule, told_subject, main, case);

    let given = with_last_words(subject.clone(), last_words.as_ref());
    let mut texts = Texts { reader, rule, given: &given };
    let mut ties = Ties::of(case, draft);
    let lead = best_telling(&mut texts, &mut ties, &samples)?;
    let remediation = texts.steps(&lead);
    let object = object_of(texts.reader, rule, &lead).or(main.thing.owner.clone());
    ties.owners.extend(object.clone());

    let severities = severity::of(rule, lead.reason, draft, case.end);
    let activity = occurrences::counted(draft, is_in_window);
    let span = occurrences::span(draft, is_in_window);
    let recovered_at = draft.parts.iter().filter_map(|part| part.recovered_at).max();
    let origins: BTreeSet<_> = draft.parts.iter().map(|part| case.share(part.track.share).origin.clone()).collect();
    let incident = Incident {
        id: id(rule, &subject, draft),
        fingerprint: fingerprint(&rule.id, &subject),
        rule: rule.id.clone(),
        title: rule.title.clone(),
        severity: severities.now,
        peak_severity: severities.peak,
        state: draft.state,
        state_reason: main.ground.phrase().to_owned(),
        object: object.filter(|_| draft.subject.is_some()),
        reason: lead.reason.map(|reason| reason.id.clone()),
        summary: match draft.subject {
            Some(_) => lead.summary.clone().unwrap_or_else(|| rule.title.clone()),
            None => format!("{}, for more subjects than the {MAX_SUBJECTS} that are listed", rule.title),
        },
        explanation: rule.explanation.to_string(),
        tags: rule.tags.to_vec(),
        count: activity.iter().map(|(bucket, _)| bucket.count).sum(),
        first_seen: span.map(|span| span.first),
        last_seen: span.map(|span| span.last),
        recovered_at: recovered_at.filter(|_| draft.state == State::Recovered),
        remediation,
        links: rule.links.to_vec(),
        last_words,
        evidence: occurrences::evidence(case, &samples, &lead.sample),
        caused_by: None,
        relation: None,
        nodes: ties.nodes.iter().cloned().collect(),
        origins: origins.into_iter().map(Arc::unwrap_or_clone).collect(),
        activity: occurrences::over_time(activity),
        overflow: draft.subject.is_none(),
        fails_gate: false,
        accepted: None,
        across_runs: Default::default(),
        since: rule.since,
        first_release: first_release(rule, draft, &subject, severities.plain_peak.min(severities.now)),
        subject,
    };
    Some(Described { is_presumed: severities.is_presumed, ..Described::new(rule, draft, incident, ties, is_in_window) })
}

/// An incident keeps its id when it recovers, so that a follower can tell which one did.
fn id(rule: &Rule, subject: &Subject, draft: &Draft<'_>) -> String {
    let is_live = !draft.state.is_noise() && !draft.is_superseded;
    let kind = if is_live { String::new() } else { draft.state.to_string() };
    let pairs = subject.iter().flat_map(|(name, value)| [name.as_str(), value]);
    stable_hash([rule.id.as_str(), &kind].into_iter().chain(pairs))
}

/// Tries the samples in turn, and leaves `texts` at the one that tells most.
fn best_telling<'r>(texts: &mut Texts<'_, '_, 'r>, ties: &mut Ties, samples: &[PartSample<'_>]) -> Option<Telling<'r>> {
    let mut told = Vec::new();
    let tellings = occurrences::consulted(samples).into_iter().filter_map(|(part, sample)| {
        // Most say the same as another of their writer's, at another time.
        let saying = (sample.share, sample.object.as_ref().map(Arc::as_ptr), texts.reader.saying_of(sample));
        (!told.contains(&saying)).then(|| {
            told.push(saying);
            let telling = texts.tell(part, sample);
            ties.note(texts, &telling);
            telling
        })
    });
    let best = tellings.min_by_key(|telling| telling.rank)?;
    best.thing.resume(texts.reader, &best.sample);
    Some(best)
}

fn object_of(reader: &mut Reader<'_>, rule: &Rule, lead: &Telling<'_>) -> Option<ObjectRef> {
    let reason = lead.reason.filter(|reason| !reason.about.is_empty());
    let by_reason = reason.and_then(|it| Thing::by(reader, rule, &lead.sample, &it.about, it.when.as_ref()).owner);
    by_reason.or(lead.thing.owner.clone())
}

fn with_last_words(mut values: Subject, words: Option<&LastWords>) -> Subject {
    values.extend(words.and_then(|words| Some((LAST_ERROR.to_owned(), words.error.clone()?))));
    values.extend(words.and_then(|words| Some((EXIT_CODE.to_owned(), words.exit_code?.to_string()))));
    values
}
