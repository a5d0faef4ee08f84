//! Chooses the one occurrence that an incident speaks of, and fills the rule's texts from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::part::Part;
use super::reader::Reader;
use super::thing::Thing;
use crate::cluster::Health;
use crate::facts::Sample;
use crate::rule::pack::{Condition, Reason, Rule, Step};
use crate::rule::{fill_step, fill_summary, names_in};

/// What one sample makes of the rule's texts.
pub(super) struct Telling<'r> {
    pub sample: Arc<Sample>,
    pub thing: Arc<Thing>,
    pub reason: Option<&'r Reason>,
    pub summary: Option<String>,
    /// Lower is better: an earlier reason, an earlier summary, and a step that was written for this very case.
    pub rank: (usize, usize, bool),
}

/// Fills texts from the sample that the reader holds.
pub(super) struct Texts<'a, 'c, 'r> {
    pub reader: &'a mut Reader<'c>,
    pub rule: &'r Rule,
    /// The values that hold for the whole incident: its subject and its last words.
    pub given: &'a BTreeMap<String, String>,
}

type Fill = fn(&str, &dyn Fn(&str) -> Option<String>) -> Option<String>;

impl<'r> Texts<'_, '_, 'r> {
    pub(super) fn tell(&mut self, part: &Part<'_>, sample: &Arc<Sample>) -> Telling<'r> {
        let rule = self.rule;
        let thing = if part.track.latest_sample().is_some_and(|latest| Arc::ptr_eq(latest, sample)) {
            part.thing.resume(self.reader, sample);
            part.thing.clone()
        } else {
            Thing::of(self.reader, rule, sample).into()
        };
        let index = rule.reasons.iter().position(|reason| self.reader.holds(rule, reason.when.as_ref()));
        let reason = index.map(|index| &rule.reasons[index]);
        let when = Vec::from_iter(reason.and_then(|reason| reason.when.as_ref()));
        let summaries = reason.into_iter().flat_map(|reason| &reason.summary).chain(&*rule.summary);
        let mut summaries = summaries.enumerate();
        let summary = summaries.find_map(|(at, it)| Some((at, self.fill(it, &when, &thing, false)?)));
        let mut conditions = rule.remediation.iter().filter_map(|step| step.when.as_ref());
        let has_own_step = conditions.any(|when| self.reader.holds(rule, Some(when)));
        let rank = (index.unwrap_or(usize::MAX), summary.as_ref().map_or(usize::MAX, |(at, _)| *at), !has_own_step);
        Telling { sample: sample.clone(), thing, reason, summary: summary.map(|(_, text)| text), rank }
    }

    /// The reason's steps and then the rule's, for the telling that was made last.
    pub(super) fn steps(&mut self, telling: &Telling<'r>) -> Vec<String> {
        let own = telling.reason.into_iter().flat_map(|reason| &reason.remediation);
        let mut steps: Vec<String> = Vec::new();
        for Step { when, alternatives } in own.chain(&*self.rule.remediation) {
            if !self.reader.holds(self.rule, when.as_ref()) {
                continue;
            }
            let when: Vec<_> = when.iter().chain(telling.reason.and_then(|reason| reason.when.as_ref())).collect();
            let step = alternatives.iter().find_map(|template| self.fill(template, &when, &telling.thing, true));
            steps.extend(step.filter(|step| !steps.contains(step)));
        }
        steps
    }

    pub(super) fn value(&mut self, name: &str, thing: &Thing) -> Option<String> {
        let own = self.fill(&format!("{{{name}}}"), &[], thing, false);
        own.or_else(|| self.given.get(&format!("origin.{name}")).cloned())
    }

    fn fill(&mut self, template: &str, when: &[&Condition], thing: &Thing, is_step: bool) -> Option<String> {
        self.reader.capture(self.rule, when, names_in(template).filter(|name| !self.given.contains_key(*name)));
        let pod = thing.pod.as_ref().filter(|pod| pod.kind == "Pod");
        let is_gone = || pod.is_some_and(|pod| self.reader.case.inventory.health(pod) == Health::Gone);
        let fill: Fill = if is_step { fill_step } else { fill_summary };
        fill(template, &|name| {
            let value = self.given.get(name).cloned().or_else(|| self.reader.value(name));
            match name {
                // A command for a pod that is gone can only fail.
                "pod" | "origin.pod" if is_step && value.as_ref() == pod.map(|pod| &pod.name) && is_gone() => None,
                _ if value.is_some() || !self.rule.knows_objects() => value,
                "namespace" => thing.namespace.clone(),
                "workload" => Some(self.reader.case.inventory.top_owner(thing.pod.as_ref()?).name),
                "origin.workload" => Some(self.reader.case.inventory.top_owner(self.reader.writer_object()?).name),
                _ => None,
            }
        })
    }
}
