//! Leads from a literal in a record to the conditions worth trying on it. The build stores that of the built-in rules.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::literals::{FAST_LENGTH, worth};
use super::needs::Needs;
use super::pack::{Condition, Marker, Offsets, Pack, PatternId};
use super::probe::{Probe, Purpose, probes};
use super::stored::Text;
use crate::format::landmarks::{EVENT_KEYS, SEAMS};

/// What a literal's presence means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Literal {
    pub urgency: Urgency,
    /// The pieces of it that the build chose to look for.
    offsets: Option<Offsets>,
    /// In the index's lists of these names.
    text: Range<u32>,
    patterns: Range<u32>,
    leads: Range<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Urgency {
    /// It matters only in a record that is parsed anyway.
    #[default]
    Never,
    /// It may show success. Such lines are the commonest of all, so they wait until someone asks.
    IfAwaited,
    Now,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Index {
    /// In the order in which a record's hits are given. The alternatives of one purpose stand together.
    pub probes: Vec<Probe>,
    /// The first are the [`SEAMS`] between flattened records.
    pub literals: Vec<Literal>,
    /// All literals, in lower case.
    text: Text,
    /// The patterns that each literal belongs to.
    pub patterns: Vec<PatternId>,
    /// The probes that each literal leads to.
    leads: Vec<u32>,
    pub on_error: Vec<u32>,
    pub on_event: Vec<u32>,
    /// Some rule can match an Event that is no Warning, though its text has no literal.
    pub wants_normal_events: bool,
    pub on_every_record: Vec<u32>,
    /// The probes that are tried on each object of the inventory.
    pub on_object: Vec<u32>,
}

/// All reasons to look for one literal.
#[derive(Default)]
struct Uses {
    offsets: Option<Offsets>,
    urgency: Urgency,
    patterns: Vec<PatternId>,
    probes: Vec<u32>,
}

impl Index {
    pub(crate) fn of(pack: &Pack) -> Index {
        let (mut index, mut by_text) = (Index::default(), BTreeMap::<&str, Uses>::new());
        let mut exclusions = BTreeSet::new();
        for (id, (probe, condition)) in (0..).zip(probes(pack)) {
            let is_step = matches!(probe.purpose, Purpose::Step { .. });
            index.on_object.extend((is_step && condition.asks_of_object()).then_some(id));
            for (pattern, urgency) in index.add_probe(probe, Needs::of(condition, pack), pack) {
                for_each_literal(pattern, pack, &mut by_text, |uses| {
                    uses.urgency = uses.urgency.max(urgency);
                    uses.probes.push(id);
                });
            }
            add_exclusions(condition, false, &mut exclusions);
        }
        let is_in_key = |text: &&str| EVENT_KEYS.iter().any(|key| key.len() >= text.len() && key.contains(text));
        index.wants_normal_events |= by_text.keys().any(is_in_key);
        // They lead to no probe, but a record without them need not be searched for what a `not` rules out.
        for pattern in exclusions.into_iter().filter(|pattern| is_fast(*pattern, pack)) {
            for_each_literal(pattern, pack, &mut by_text, |_| {});
        }
        index.add_literals(SEAMS.into_iter().map(|seam| (seam, Uses::default())).chain(by_text));
        index
    }

    /// Notes when the probe is tried without a literal, and gives the patterns whose literals lead to it.
    fn add_probe(&mut self, probe: Probe, needs: Needs, pack: &Pack) -> Vec<(PatternId, Urgency)> {
        let id = self.probes.len() as u32;
        self.probes.push(probe);
        self.on_event.extend((needs.event || needs.warning_event).then_some(id));
        self.wants_normal_events |= needs.event;
        // Only errors can be harmless, and those are parsed anyway.
        if probe.purpose == Purpose::Harmless && (needs.anything || needs.short_literal(pack).is_some()) {
            self.on_error.push(id);
            return Vec::new();
        }
        if needs.anything {
            self.on_every_record.push(id);
            return Vec::new();
        }
        self.on_error.extend(needs.error.then_some(id));
        // Errors are parsed anyway, so a literal that counts only in one is no reason to parse.
        let in_errors = needs.patterns_in_errors.into_iter().map(|pattern| (pattern, Urgency::Never));
        needs.patterns.into_iter().map(|pattern| (pattern, urgency(probe.purpose))).chain(in_errors).collect()
    }

    fn add_literals<'t>(&mut self, literals: impl Iterator<Item = (&'t str, Uses)>) {
        let mut all_text = String::new();
        for (text, Uses { offsets, urgency, mut patterns, probes }) in literals {
            let after = |length: usize, more: usize| length as u32..(length + more) as u32;
            patterns.dedup();
            self.literals.push(Literal {
                urgency,
                offsets,
                text: after(all_text.len(), text.len()),
                patterns: after(self.patterns.len(), patterns.len()),
                leads: after(self.leads.len(), probes.len()),
            });
            all_text += text;
            self.patterns.extend(patterns);
            self.leads.extend(probes);
        }
        self.text = all_text.into();
    }

    /// Each literal's text, and its pieces if the build chose them.
    pub(crate) fn sought(&self) -> impl Iterator<Item = (&str, Option<Offsets>)> {
        self.literals.iter().map(|literal| (&self.text[span(&literal.text)], literal.offsets))
    }

    pub(crate) fn probes_of(&self, literal: u32) -> &[u32] {
        &self.leads[span(&self.literals[literal as usize].leads)]
    }

    pub(crate) fn patterns_of(&self, literal: u32) -> &[PatternId] {
        &self.patterns[span(&self.literals[literal as usize].patterns)]
    }
}

/// Notes that the pattern's literals are sought for it.
fn for_each_literal<'p>(
    pattern: PatternId,
    pack: &'p Pack,
    by_text: &mut BTreeMap<&'p str, Uses>,
    mut note: impl FnMut(&mut Uses),
) {
    let own = &pack.patterns[pattern as usize];
    for (at, text) in own.literals.iter().enumerate() {
        let uses = by_text.entry(text).or_default();
        uses.offsets = uses.offsets.or(own.offsets.get(at).copied());
        uses.patterns.push(pattern);
        note(uses);
    }
}

/// Adds the texts and regexes that stand under a `not`.
fn add_exclusions(condition: &Condition, is_under_not: bool, exclusions: &mut BTreeSet<PatternId>) {
    match condition {
        Condition::Text(pattern) => exclusions.extend(is_under_not.then_some(*pattern)),
        Condition::Not(inner) => add_exclusions(inner, true, exclusions),
        _ => condition.parts().iter().for_each(|part| add_exclusions(part, is_under_not, exclusions)),
    }
}

/// Whether the sweep alone can rule the pattern out.
fn is_fast(pattern: PatternId, pack: &Pack) -> bool {
    let (shortest, _) = worth(pack.patterns[pattern as usize].literals.iter().map(|literal| &**literal));
    shortest >= FAST_LENGTH
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn urgency(purpose: Purpose) -> Urgency {
    match purpose {
        Purpose::Harmless => Urgency::Never,
        Purpose::Recovery { .. } | Purpose::Marker { marker: Marker::Ready, .. } => Urgency::IfAwaited,
        Purpose::Step { .. } | Purpose::Marker { .. } => Urgency::Now,
    }
}
