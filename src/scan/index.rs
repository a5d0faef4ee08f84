//! Leads from a literal in a record to the conditions worth trying on it.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::filter::Sought;
use crate::format::EVENT_KEYS;
use crate::format::flattened::SEAMS;
use crate::rule::pack::{Condition, Marker, PatternId};
use crate::rule::{Needs, RuleSet};

/// What it means when a condition holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Step { rule: u32, step: u8 },
    Recovery { rule: u32 },
    Marker { phase: u32, marker: Marker },
    Harmless,
}

/// What a literal's presence means.
pub(super) struct Literal {
    pub urgency: Urgency,
    /// In [`Index::patterns`] and [`Index::leads`].
    patterns: Range<usize>,
    leads: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    /// It matters only in a record that is parsed anyway.
    #[default]
    Never,
    /// It may show success. Such lines are the commonest of all, so they wait until someone asks.
    IfAwaited,
    Now,
}

pub(super) struct Index<'r> {
    /// In the order in which a record's hits are given. The alternatives of one purpose stand together.
    pub probes: Vec<(Purpose, &'r Condition)>,
    /// The first are the [`SEAMS`] between flattened records.
    pub literals: Vec<Literal>,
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

impl<'r> Index<'r> {
    /// The index, and its literals as the filter takes them.
    pub(super) fn new(rules: &'r RuleSet) -> (Index<'r>, Vec<Sought<'r>>) {
        let (pack, probes) = (&rules.pack, probes(rules));
        let (mut uses, mut on_error, mut on_every_record) =
            (Vec::with_capacity(2 * pack.patterns.len()), Vec::new(), Vec::new());
        let (mut on_event, mut wants_normal_events) = (Vec::new(), false);
        for (id, (purpose, condition)) in (0..).zip(&probes) {
            let needs = Needs::of(condition, pack);
            on_event.extend((needs.event || needs.warning_event).then_some(id));
            wants_normal_events |= needs.event;
            // Only errors can be harmless, and those are parsed anyway.
            if *purpose == Purpose::Harmless && (needs.anything || needs.short_literal(pack).is_some()) {
                on_error.push(id);
            } else if needs.anything {
                on_every_record.push(id);
            } else {
                on_error.extend(needs.error.then_some(id));
                // Errors are parsed anyway, so a literal that counts only in one is no reason to parse.
                let in_errors = needs.patterns_in_errors.iter().map(|pattern| (*pattern, Urgency::Never));
                for (pattern, urgency) in
                    needs.patterns.iter().map(|pattern| (*pattern, purpose.urgency())).chain(in_errors)
                {
                    uses.extend(Sought::all_of(&pack.patterns[pattern as usize]).map(|sought| Use {
                        hash: FixedState::default().hash_one(sought.text),
                        sought,
                        pattern,
                        probe: id,
                        urgency,
                    }));
                }
            }
        }
        uses.sort_unstable_by_key(|one| (one.hash, one.pattern, one.probe));
        let is_for_objects = |(purpose, condition): &(Purpose, &Condition)| {
            matches!(purpose, Purpose::Step { .. }) && condition.asks_of_object()
        };
        let on_object = (0..).zip(&probes).filter(|(_, probe)| is_for_objects(probe)).map(|(id, _)| id).collect();

        let seams = SEAMS.map(|_| Literal { urgency: Urgency::Never, patterns: 0..0, leads: 0..0 });
        let (mut sought, mut literals, mut patterns, mut leads) =
            (SEAMS.map(Sought::new).to_vec(), Vec::from(seams), Vec::new(), Vec::new());
        for same in uses.chunk_by(|one, other| one.hash == other.hash && one.sought.text == other.sought.text) {
            let starts = (patterns.len(), leads.len());
            patterns.extend(same.chunk_by(|one, other| one.pattern == other.pattern).map(|uses| uses[0].pattern));
            leads.extend(same.iter().map(|one| one.probe));
            let urgency = same.iter().map(|one| one.urgency).max().unwrap_or_default();
            sought.push(same[0].sought);
            literals.push(Literal { urgency, patterns: starts.0..patterns.len(), leads: starts.1..leads.len() });
        }
        // The parser of Events makes up their keys.
        let is_in_key = |Sought { text, .. }: &Sought<'_>| {
            EVENT_KEYS.iter().any(|key| key.len() >= text.len() && key.contains(text))
        };
        wants_normal_events |= sought.iter().any(is_in_key);
        (
            Index {
                probes,
                literals,
                patterns,
                leads,
                on_error,
                on_event,
                wants_normal_events,
                on_every_record,
                on_object,
            },
            sought,
        )
    }

    pub(super) fn probes_of(&self, literal: u32) -> &[u32] {
        &self.leads[self.literals[literal as usize].leads.clone()]
    }

    pub(super) fn patterns_of(&self, literal: u32) -> &[PatternId] {
        &self.patterns[self.literals[literal as usize].patterns.clone()]
    }
}

/// One reason to look for a literal.
struct Use<'r> {
    /// Of the text. It brings the uses of one text together faster than the text would.
    hash: u64,
    sought: Sought<'r>,
    pattern: PatternId,
    probe: u32,
    urgency: Urgency,
}

impl Purpose {
    fn urgency(self) -> Urgency {
        match self {
            Purpose::Harmless => Urgency::Never,
            Purpose::Recovery { .. } | Purpose::Marker { marker: Marker::Ready, .. } => Urgency::IfAwaited,
            Purpose::Step { .. } | Purpose::Marker { .. } => Urgency::Now,
        }
    }
}

fn probes(rules: &RuleSet) -> Vec<(Purpose, &Condition)> {
    let (pack, mut probes) = (&rules.pack, Vec::new());
    for (phase, markers) in (0..).zip(pack.phases.iter().map(|phase| &phase.markers)) {
        probes
            .extend(markers.iter().map(|(marker, condition)| (Purpose::Marker { phase, marker: *marker }, condition)));
    }
    // Rules that give way to any other come last, and need not be tried once another has matched.
    for yields in [false, true] {
        for (rule, written) in (0..).zip(&pack.rules).filter(|(_, rule)| rule.gives_way_to_any() == yields) {
            probes.extend((0..).zip(&written.steps).map(|(step, condition)| (Purpose::Step { rule, step }, condition)));
        }
    }
    for (rule, written) in (0..).zip(&pack.rules) {
        probes.extend(written.recovery.iter().map(|recovery| (Purpose::Recovery { rule }, &recovery.condition)));
    }
    probes.extend(pack.harmless.iter().map(|condition| (Purpose::Harmless, condition)));
    let mut alternatives = Vec::with_capacity(pack.patterns.len());
    probes.into_iter().for_each(|(purpose, condition)| add_alternatives(purpose, condition, &mut alternatives));
    alternatives
}

/// A rule may have dozens of wordings, and a literal leads to just one.
fn add_alternatives<'r>(purpose: Purpose, condition: &'r Condition, probes: &mut Vec<(Purpose, &'r Condition)>) {
    match condition {
        Condition::Any(parts) => parts.iter().for_each(|part| add_alternatives(purpose, part, probes)),
        _ => probes.push((purpose, condition)),
    }
}
