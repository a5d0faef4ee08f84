//! A probe is one way in which a record can mean something: one wording of a rule, of a recovery or of a marker.

use serde::{Deserialize, Serialize};

use super::pack::{Condition, Marker, Pack};

/// What it means when a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Step { rule: u32, step: u8 },
    Recovery { rule: u32 },
    Marker { phase: u32, marker: Marker },
    Harmless,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Probe {
    pub purpose: Purpose,
    /// Its place among the alternatives of its purpose.
    alternative: u32,
}

impl Probe {
    /// `pack` must be the one that it came from.
    pub(crate) fn condition(self, pack: &Pack) -> &Condition {
        alternatives(self.purpose, pack)[self.alternative as usize]
    }
}

/// In the order in which a record's hits are given.
pub(super) fn probes(pack: &Pack) -> impl Iterator<Item = (Probe, &Condition)> {
    purposes(pack).into_iter().flat_map(|purpose| {
        let numbered = (0..).zip(alternatives(purpose, pack));
        numbered.map(move |(alternative, condition)| (Probe { purpose, alternative }, condition))
    })
}

fn purposes(pack: &Pack) -> Vec<Purpose> {
    let (mut purposes, rules) = (Vec::new(), || (0..).zip(pack.rules()));
    for (phase, markers) in (0..).zip(pack.phases.iter().map(|phase| &phase.markers)) {
        purposes.extend(markers.iter().map(|(marker, _)| Purpose::Marker { phase, marker: *marker }));
    }
    // Rules that give way to any other come last, and need not be tried once another has matched.
    for yields in [false, true] {
        for (rule, written) in rules().filter(|(_, rule)| rule.gives_way_to_any() == yields) {
            purposes.extend((0..).zip(&*written.steps).map(|(step, _)| Purpose::Step { rule, step }));
        }
    }
    purposes.extend(rules().map(|(rule, _)| Purpose::Recovery { rule }));
    purposes.push(Purpose::Harmless);
    purposes
}

/// A rule may have dozens of wordings, and a literal leads to just one.
fn alternatives(purpose: Purpose, pack: &Pack) -> Vec<&Condition> {
    let whole: Vec<&Condition> = match purpose {
        Purpose::Step { rule, step } => vec![&pack.rule(rule).steps[usize::from(step)]],
        Purpose::Recovery { rule } => pack.rule(rule).recovery.iter().map(|it| &it.condition).collect(),
        Purpose::Marker { phase, marker } => {
            let own = pack.phases[phase as usize].markers.iter().filter(|(own, _)| *own == marker);
            own.map(|(_, condition)| condition).collect()
        }
        Purpose::Harmless => pack.harmless.iter().collect(),
    };
    let mut alternatives = Vec::new();
    whole.into_iter().for_each(|condition| add_alternatives(condition, &mut alternatives));
    alternatives
}

fn add_alternatives<'p>(condition: &'p Condition, alternatives: &mut Vec<&'p Condition>) {
    match condition {
        Condition::Any(parts) => parts.iter().for_each(|part| add_alternatives(part, alternatives)),
        _ => alternatives.push(condition),
    }
}
