//! Checks rule files and adds them to a pack.

use std::collections::{BTreeSet, HashMap};

use serde_yaml::Value;

use super::conditions::Builder;
use super::names::Scope;
use super::pack::{self, Authoring, CauseName, GroupId, Marker, Pack, Window};
use super::syntax::{self, Noise};
use super::{formats, judgement, named};
use crate::model::duration::Duration;
use crate::model::spelling::suggestion;
use crate::yaml::{Diagnostic, Document, Place};

const DEFAULT_ESCALATE_COUNT: u32 = 2;
const MAX_STEPS: usize = 64;
/// Each diagnostic reads its file again to find its line.
const MAX_DIAGNOSTICS: usize = 100;
/// A threshold remembers about this many times for each subject.
const MAX_THRESHOLD: u32 = 100_000;

#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The file and place of each format that a condition names.
    pub formats: Vec<(String, Place, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    Builtin,
    User,
}

/// Adds `documents` to `pack`, which is usable only if there are no errors. `reserved` ids may be referred to.
pub(crate) fn add(pack: &mut Pack, documents: &[Document], author: Author, reserved: &[String]) -> Findings {
    let positions = pack.rules().enumerate().map(|(position, rule)| (rule.id.clone(), position)).collect();
    let mut loader = Loader {
        builder: Builder::new(pack),
        author,
        findings: Findings::default(),
        ids: reserved.iter().cloned().collect(),
        positions,
        references: Vec::new(),
    };
    let (mut files, mut unread) = (Vec::new(), Vec::new());
    for document in documents {
        match document.parse().and_then(|value| document.read(&value, &Place::default())) {
            Ok(file) => files.push((document, file)),
            Err(error) => unread.push(error),
        }
    }
    let Findings { errors, warnings, formats, .. } = &mut loader.findings;
    errors.extend(named::add(&mut loader.builder, &files, formats, warnings));
    files.iter().for_each(|(document, file)| loader.add_file(document, file));
    // The ids in a file that could not be read are not known, and must not each be reported as missing.
    if !unread.is_empty() {
        loader.references.clear();
    }
    loader.findings.errors.extend(unread);
    loader.finish()
}

struct Loader<'a> {
    builder: Builder<'a>,
    author: Author,
    findings: Findings,
    /// Those of broken rules too, so that one mistake gives one error.
    ids: BTreeSet<String>,
    /// Where each rule stands in the pack.
    positions: HashMap<String, usize>,
    /// Where a rule names another, which may be in a later file.
    references: Vec<(&'a Document, Place, String)>,
}

impl<'a> Loader<'a> {
    fn add_file(&mut self, document: &'a Document, file: &syntax::File) {
        let root = Place::default();
        let lengths =
            [file.rules.len(), file.phases.len(), file.harmless.len(), file.conditions.len(), file.formats.len()];
        if lengths.iter().all(|length| *length == 0) {
            self.builder.fault(&root, "the file holds no rule; begin it with `rules:`");
        }
        for (index, value) in file.rules.iter().enumerate() {
            if let Err(error) = self.add_rule(document, index, value) {
                self.findings.errors.push(error);
            }
        }
        add_phases_and_harmless(&mut self.builder, file);
        formats::add(&mut self.builder, &file.formats);
        self.builder.compared.clear();
        self.findings.formats.extend(self.builder.formats_named_in(document));
        for (place, message) in self.builder.faults.drain(..).take(MAX_DIAGNOSTICS) {
            self.findings.errors.push(document.at(&place, message));
        }
        for (place, message) in self.builder.warnings.drain(..).take(MAX_DIAGNOSTICS) {
            self.findings.warnings.push(document.at(&place, message));
        }
    }

    fn add_rule(&mut self, document: &'a Document, index: usize, value: &Value) -> Result<(), Diagnostic> {
        let place = Place::default().key("rules").index(index);
        self.ids.extend(value.get("id").and_then(Value::as_str).map(str::to_owned));
        refuse_blank_keys(&mut self.builder, value, &place);
        let written: syntax::Rule = document.read(value, &place)?;
        let replaces = written.replaces;
        let mut rule = compile_rule(&mut self.builder, written, &place, self.author);
        rule.authoring.file = document.file.clone();
        rule.authoring.index = index;

        let causes = rule.caused_by.iter().filter_map(|cause| match &cause.name {
            CauseName::Rule(id) => Some(("caused_by", id)),
            CauseName::Class(_) => None,
        });
        let winners = rule.gives_way_to.iter().filter(|id| *id != "*").map(|id| ("gives_way_to", id));
        for (key, id) in causes.chain(winners) {
            self.references.push((document, place.key(key), id.clone()));
        }
        if let Some(warning) = admit(&mut self.builder, &mut self.positions, rule, replaces, &place) {
            self.findings.warnings.push(document.at(&place.key("id"), warning));
        }
        Ok(())
    }

    fn finish(mut self) -> Findings {
        self.ids.extend(self.builder.pack.rules().map(|rule| rule.id.clone()));
        self.references.retain(|(_, _, id)| !self.ids.contains(id));
        for (document, place, id) in self.references.iter().take(MAX_DIAGNOSTICS) {
            let message = unknown_id(id, self.ids.iter().map(String::as_str));
            self.findings.errors.push(document.at(place, message));
        }
        self.findings
    }
}

/// What to say of an id that is none of `known`.
pub(crate) fn unknown_id<'a>(id: &str, known: impl Iterator<Item = &'a str>) -> String {
    let fix = suggestion(id, known);
    format!("no rule has the id `{id}`; {}", fix.as_deref().unwrap_or("see `logtriage rules list`"))
}

/// A key with nothing behind it reads as absent, which would quietly drop a condition.
fn refuse_blank_keys(builder: &mut Builder<'_>, value: &Value, place: &Place) {
    for (index, item) in value.as_sequence().into_iter().flatten().enumerate() {
        refuse_blank_keys(builder, item, &place.index(index));
    }
    for (key, value) in value.as_mapping().into_iter().flatten() {
        let Some(key) = key.as_str() else { continue };
        match value {
            Value::Null => {
                builder.fault(&place.key(key), format!("the key `{key}` has no value; give it one or remove it"))
            }
            Value::Sequence(_) | Value::Mapping(_) => refuse_blank_keys(builder, value, &place.key(key)),
            _ => {}
        }
    }
}

/// Gives `rule` its place in the pack, and perhaps a warning.
fn admit(
    builder: &mut Builder<'_>,
    positions: &mut HashMap<String, usize>,
    rule: pack::Rule,
    replaces: bool,
    place: &Place,
) -> Option<String> {
    let (id, place) = (rule.id.clone(), place.key("id"));
    let Some(taken) = positions.get(&id).map(|position| &mut builder.pack.rules[*position]) else {
        positions.insert(id.clone(), builder.pack.rules.len());
        builder.pack.rules.push(Box::new(rule).into());
        return replaces.then(|| format!("`{id}` replaces nothing: no built-in rule with that id is loaded"));
    };
    let fault = match (taken.since, rule.since) {
        (Some(since), None) if replaces || since > 1 => {
            *taken = Box::new(rule).into();
            // A file that loaded before the pack gained this id must still load.
            return (!replaces)
                .then(|| format!("`{id}` hides a newer built-in rule; rename it, or add `replaces: true`"));
        }
        (Some(_), None) => format!("`{id}` is the id of a built-in rule; choose another, or add `replaces: true`"),
        _ => format!("the id `{id}` is already used in {}; choose another", taken.authoring.file),
    };
    builder.fault(&place, fault);
    None
}

fn add_phases_and_harmless(builder: &mut Builder<'_>, file: &syntax::File) {
    for (index, phase) in file.phases.iter().enumerate() {
        let place = Place::default().key("phases").index(index);
        let written = [
            (Marker::Start, "start", &phase.start),
            (Marker::Ready, "ready", &phase.ready),
            (Marker::Stop, "stop", &phase.stop),
        ];
        let markers: Vec<_> = written
            .into_iter()
            .filter_map(|(marker, key, written)| Some((marker, builder.condition(written.as_ref()?, &place.key(key)))))
            .collect();
        if phase.start.is_none() && phase.stop.is_none() {
            builder.fault(&place, format!("the phases of `{}` mark nothing; add `start` or `stop`", phase.name));
        }
        builder.pack.phases.push(pack::Phase { markers, stop_affects_others: phase.stop_affects_others });
    }
    for (index, written) in file.harmless.iter().enumerate() {
        let condition = builder.condition(written, &Place::default().key("harmless").index(index));
        builder.pack.harmless.push(condition);
    }
}

fn compile_rule(builder: &mut Builder<'_>, written: syntax::Rule, place: &Place, author: Author) -> pack::Rule {
    check_scalars(builder, &written, place);
    let faults_before = builder.faults.len();
    let (steps, window) = compile_steps(builder, &written, place);
    if window != Window::None && steps.iter().any(pack::Condition::asks_of_object) {
        builder.fault(place, "an object has no order in time; use `object` without `sequence` and `unless`");
    }
    let mut extract = Vec::new();
    for (index, item) in written.extract.0.iter().enumerate() {
        let (condition, mut groups) = (builder.condition(item, &place.key("extract").index(index)), Vec::new());
        builder.pack.groups_of(&condition, &mut groups);
        extract.push(pack::Extract { condition, groups });
    }
    let mut groups: Vec<GroupId> = extract.iter().flat_map(|item| item.groups.clone()).collect();
    steps.iter().for_each(|step| builder.pack.groups_of(step, &mut groups));
    let scope = Scope { groups, complete: builder.faults.len() == faults_before };

    let subject = scope.names(builder, &written.subject.0, &place.key("subject"));
    let key = written.key.map(|key| scope.names(builder, &key.0, &place.key("key")));
    scope.check_text(builder, &written.summary.0, &place.key("summary"));
    scope.check_text(builder, &written.calls.0, &place.key("calls"));
    scope.check_compared(builder);
    let reasons = written.reasons.into_iter().enumerate();
    let causes = written.caused_by.0.into_iter();
    let rule = pack::Rule {
        remediation: scope.steps(builder, written.remediation, &place.key("remediation")).into(),
        about: judgement::about(builder, &scope, &written.about.0, &place.key("about")),
        reasons: reasons
            .map(|(index, reason)| judgement::reason(builder, &scope, reason, &place.key("reasons").index(index)))
            .collect::<Vec<_>>()
            .into(),
        caused_by: causes.map(|cause| judgement::cause(builder, &scope, cause, &place.key("caused_by"))).collect(),
        over_when: scope.with_condition(builder, written.over_when.as_ref(), &place.key("over_when")).0,
        links: written.links.0.into(),
        nature: written.nature,
        shows_in_status: written.shows_in_status,
        at_end: written.at_end,
        calls: written.calls.0,
        provides: written.provides.0,
        id: written.id,
        title: written.title,
        severity: written.severity,
        tags: written.tags.0.into(),
        explanation: written.explanation.trim().to_owned().into(),
        steps: steps.into(),
        window,
        threshold: written.threshold.map(|threshold| pack::Threshold {
            count: threshold.count,
            within: threshold.within.map(|within| within.0),
        }),
        extract: extract.into(),
        subject: written.subject.0.into_iter().zip(subject).collect(),
        key,
        summary: written.summary.0.into(),
        recovery: written.recovery.map(|recovery| pack::Recovery {
            condition: builder.condition(&recovery.matches, &place.key("recovery").key("match")),
            severity: recovery.severity,
        }),
        escalate: written.escalate.map(|escalate| pack::Escalate {
            count: escalate.count.unwrap_or(DEFAULT_ESCALATE_COUNT),
            lasting: escalate.lasting.map_or(Duration::ZERO, |lasting| lasting.0),
            severity: escalate.severity,
        }),
        startup_noise: written.noise.0.contains(&Noise::Startup),
        shutdown_noise: written.noise.0.contains(&Noise::Shutdown),
        only_at_end: written.only_at_end.map(|only| builder.condition(&only, &place.key("only_at_end"))),
        repeat: written.repeat.map(|repeat| builder.condition(&repeat, &place.key("repeat"))),
        gives_way_to: written.gives_way_to.0,
        since: (author == Author::Builtin).then(|| written.since.unwrap_or(1)),
        is_past_pin: false,
        has_chosen_severity: false,
        authoring: Authoring { examples: written.examples, ..Authoring::default() },
    };
    builder.compared.clear();
    rule
}

fn check_scalars(builder: &mut Builder<'_>, written: &syntax::Rule, place: &Place) {
    let id = &written.id;
    if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) {
        builder.fault(&place.key("id"), format!("`{id}` can't be an id; use lower-case words joined by `-`"));
    }
    if written.title.trim().is_empty() {
        builder.fault(&place.key("title"), "the title is empty; name the failure in a few words");
    }
    if written.threshold.as_ref().is_some_and(|threshold| !(1..=MAX_THRESHOLD).contains(&threshold.count)) {
        builder.fault(&place.key("threshold"), format!("`count` must be from 1 to {MAX_THRESHOLD}"));
    }
    if written.escalate.as_ref().is_some_and(|escalate| escalate.severity <= written.severity) {
        builder
            .fault(&place.key("escalate"), format!("this raises nothing; give a severity above {}", written.severity));
    }
    if written.at_end.is_some_and(|at_end| at_end < written.severity) {
        builder.fault(&place.key("at_end"), format!("this can only raise; give {} or more", written.severity));
    }
    if written.shows_in_status && written.nature.is_none() {
        builder
            .fault(&place.key("shows_in_status"), "this needs a `nature`; add `nature: repeats` or `nature: change`");
    }
    if written.gives_way_to.0.contains(id) {
        builder.fault(&place.key("gives_way_to"), "a rule can't give way to itself; remove its id");
    }
}

fn compile_steps(builder: &mut Builder<'_>, written: &syntax::Rule, place: &Place) -> (Vec<pack::Condition>, Window) {
    match (&written.matches, &written.sequence, &written.unless) {
        (Some(matches), None, None) => return (vec![builder.condition(matches, &place.key("match"))], Window::None),
        (Some(matches), None, Some(unless)) => {
            let first = builder.condition(matches, &place.key("match"));
            let awaited = builder.condition(&unless.matches, &place.key("unless").key("match"));
            return (vec![first, awaited], Window::Unless(unless.within.0));
        }
        (None, Some(sequence), None) if (2..=MAX_STEPS).contains(&sequence.steps.len()) => {
            let place = place.key("sequence").key("steps");
            let steps =
                sequence.steps.iter().enumerate().map(|(index, step)| builder.condition(step, &place.index(index)));
            return (steps.collect(), Window::Sequence(sequence.within.0));
        }
        (None, Some(_), None) => builder
            .fault(&place.key("sequence"), format!("a sequence has 2 to {MAX_STEPS} steps; for one, use `match`")),
        (None, None, _) => builder.fault(place, "the rule matches nothing; add `match` or `sequence`"),
        (_, Some(_), _) => {
            builder.fault(&place.key("sequence"), "`sequence` takes the place of `match` and `unless`; keep one")
        }
    }
    (Vec::new(), Window::None)
}
