//! What an incident is, where it is and how it stands.

use std::collections::HashSet;

use super::first_of;
use crate::model::origin::{Origin, workload_of};
use crate::model::{Accepted, AcceptedBy, Evidence, Incident, LastWords};

/// The incident's sentence, or its title where the rule has none.
pub(crate) fn headline(incident: &Incident) -> &str {
    if incident.summary.is_empty() { &incident.title } else { &incident.summary }
}

/// The subject's values that neither the headline nor the object shows, without which two incidents would read alike.
pub(crate) fn untold_subject(incident: &Incident) -> Option<String> {
    let object = incident.object.as_ref().map(ToString::to_string).unwrap_or_default();
    let is_told = |value: &str| headline(incident).contains(value) || object.contains(value);
    let untold = incident.subject.iter().filter(|(_, value)| !is_told(value));
    let pairs: Vec<_> =
        untold.map(|(name, value)| format!("{}={value}", name.rsplit('.').next().unwrap_or(name))).collect();
    (!pairs.is_empty()).then(|| pairs.join(" "))
}

/// The headline with the object and the subject that it leaves out, for where an incident has one line.
pub(crate) fn sentence(incident: &Incident) -> String {
    let headline = headline(incident);
    let object = incident.object.as_ref().and_then(|object| {
        let name = if object.kind == "Pod" { workload_of(&object.name) } else { &object.name };
        if !headline.contains(name) {
            return Some(object.to_string());
        }
        object.namespace.as_ref().filter(|it| !headline.contains(*it)).map(|namespace| format!("in {namespace}"))
    });
    let untold: Vec<_> = object.into_iter().chain(untold_subject(incident)).collect();
    if untold.is_empty() { headline.to_owned() } else { format!("{headline} ({})", untold.join(", ")) }
}

/// `unschedulable (node-selector)`: the rule, and the reason within it.
pub(crate) fn rule_and_reason(incident: &Incident) -> String {
    match &incident.reason {
        Some(reason) => format!("{} ({reason})", incident.rule),
        None => incident.rule.clone(),
    }
}

/// What follows the state's name: `, was high: the pod has been Ready since 10:00:30`.
pub(crate) fn after_state(incident: &Incident) -> String {
    let peak = (incident.peak_severity > incident.severity).then(|| format!(", was {}", incident.peak_severity));
    let reason = (!incident.state_reason.is_empty()).then(|| format!(": {}", incident.state_reason));
    peak.into_iter().chain(reason).collect()
}

/// `recovered, was high: the pod has been Ready since 10:00:30`.
pub(crate) fn state(incident: &Incident) -> String {
    format!("{}{}", incident.state, after_state(incident))
}

/// `container app exited with code 1`, or as much of that as is known.
pub(crate) fn exit(last_words: &LastWords) -> String {
    let who = last_words.container.as_ref().map_or("the container".to_owned(), |name| format!("container {name}"));
    match last_words.exit_code {
        Some(code) => format!("{who} exited with code {code}"),
        None => format!("{who} ended"),
    }
}

/// The innermost error of its last words, unless the headline has it.
pub(crate) fn untold_error(incident: &Incident) -> Option<&str> {
    incident.last_words.as_ref()?.error.as_deref().filter(|error| !headline(incident).contains(error))
}

/// `, on the same node`: what joins an effect to its cause, to follow that cause's name.
pub(crate) fn relation(effect: &Incident) -> String {
    relation_phrase(effect).map(|phrase| format!(", {phrase}")).unwrap_or_default()
}

pub(crate) fn relation_phrase(effect: &Incident) -> Option<String> {
    Some(match effect.relation.as_deref()? {
        place @ ("pod" | "workload" | "namespace") => format!("in the same {place}"),
        "node" => "on the same node".to_owned(),
        "writer" => "in the same program".to_owned(),
        "service" => "through a Service".to_owned(),
        "control-plane" => "through the control plane".to_owned(),
        value => format!("with the same {value}"),
    })
}

/// `shop/cart-0 (app) on node-1`, or as much of that as is known.
pub(crate) fn place(origin: &Origin) -> Option<String> {
    let program = origin.container.as_ref().or(origin.component.as_ref());
    let what = origin.pod.as_ref().map(|pod| {
        let name = origin.namespace.as_ref().map_or_else(|| pod.clone(), |namespace| format!("{namespace}/{pod}"));
        match program {
            Some(program) if !pod.starts_with(program) => format!("{name} ({program})"),
            _ => name,
        }
    });
    match (what.or_else(|| program.or(origin.namespace.as_ref()).cloned()), &origin.node) {
        (Some(what), Some(node)) if !what.ends_with(node) => Some(format!("{what} on {node}")),
        (what, node) => what.or_else(|| node.clone()),
    }
}

/// The first `most` places that an incident was seen in, and how many more there are.
pub(crate) fn places(incident: &Incident, most: usize) -> Option<String> {
    let mut seen = HashSet::new();
    let all: Vec<String> = incident.origins.iter().filter_map(place).filter(|it| seen.insert(it.clone())).collect();
    (!all.is_empty()).then(|| first_of(&all, most))
}

/// `suppressed: the reason`.
pub(crate) fn acceptance(accepted: &Accepted) -> String {
    let by = match accepted.by {
        AcceptedBy::Baseline => "in the baseline",
        AcceptedBy::Suppression => "suppressed",
        AcceptedBy::Budget => "within budget",
        AcceptedBy::Pin => "newer than the pinned rules",
        AcceptedBy::Compare => "not new",
        AcceptedBy::Expectation => "expected",
    };
    if accepted.by == AcceptedBy::Baseline { by.to_owned() } else { format!("{by}: {}", accepted.reason) }
}

/// A record's message and values, or all of it where it has no such parts.
pub(crate) fn gist(evidence: &Evidence) -> &str {
    Some(evidence.gist.text()).filter(|gist| !gist.is_empty()).unwrap_or(&evidence.text)
}
