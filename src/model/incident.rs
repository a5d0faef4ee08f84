//! One fault, with its evidence.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::gist::Gist;
use super::object::ObjectRef;
use super::origin::Origin;
use super::runs::AcrossRuns;
use super::severity::{Severity, State};
use super::step;
use super::time::Timestamp;

/// The occurrences of one rule about one subject.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Incident {
    /// Unique within the report.
    pub id: String,
    /// The same for the same fault in another run, whatever its times, addresses and generated names.
    pub(crate) fingerprint: String,
    /// The rule's id.
    pub rule: String,
    /// The rule's title.
    pub title: String,
    /// The severity after state and persistence are weighed.
    pub severity: Severity,
    /// The severity before recovery lowered it.
    pub peak_severity: Severity,
    /// Whether it is over.
    pub state: State,
    /// Why it is in that state, as a phrase.
    pub state_reason: String,
    /// The thing to fix. For a pod it is the top owner.
    pub object: Option<ObjectRef>,
    /// A stable id for the cause within the rule.
    pub reason: Option<String>,
    /// What it is about.
    pub subject: BTreeMap<String, String>,
    /// What happened, in one sentence.
    pub summary: String,
    /// What this kind of failure means; may be empty.
    pub(crate) explanation: String,
    /// The rule's tags.
    pub(crate) tags: Vec<String>,
    /// Occurrences, without records that only repeat one.
    pub count: u64,
    /// The first occurrence, where records have times.
    pub first_seen: Option<Timestamp>,
    /// The last occurrence, where records have times.
    pub last_seen: Option<Timestamp>,
    /// When it healed.
    pub(crate) recovered_at: Option<Timestamp>,
    /// Next steps, in order. Commands stand in backticks.
    #[serde(flatten, serialize_with = "step::serialize")]
    #[cfg_attr(test, schemars(with = "step::Steps"))]
    pub remediation: Vec<String>,
    /// Documentation and runbooks.
    pub(crate) links: Vec<String>,
    /// How the container's last run ended.
    pub(crate) last_words: Option<LastWords>,
    /// A few of its records: the earliest ones and the latest.
    pub evidence: Vec<Evidence>,
    /// The `id` of the incident that explains this one.
    pub caused_by: Option<String>,
    /// What joins it to that incident: `pod`, `workload`, `namespace`, `node`, `writer`, `service`, `control-plane`, or
    /// the name of a value that they share.
    pub(crate) relation: Option<String>,
    /// The nodes on which it occurred, as far as they are known.
    pub(crate) nodes: Vec<String>,
    /// Every distinct origin of its records; an empty object stands for logs of unknown origin.
    pub(crate) origins: Vec<Origin>,
    /// Its occurrences over time, in order; at most 64 spans.
    pub(crate) activity: Vec<Activity>,
    /// It counts the occurrences past the rule's cap on subjects. No baseline can accept it.
    pub(crate) overflow: bool,
    /// It is one of the reasons that the gate fails.
    pub fails_gate: bool,
    /// Why it does not count against the gate, whatever its severity.
    pub(crate) accepted: Option<Accepted>,
    #[serde(flatten)]
    pub(crate) across_runs: AcrossRuns,
    /// The version of the built-in pack that added the rule; none for a user's rule.
    #[serde(skip)]
    pub(crate) since: Option<u32>,
    #[serde(skip)]
    pub(crate) first_release: FirstRelease,
}

impl Incident {
    /// The namespaces that it is about: its object's and its subject's, else those of its logs.
    pub(crate) fn namespaces(&self) -> BTreeSet<&str> {
        let mut namespaces = BTreeSet::from_iter(self.object.iter().filter_map(|object| object.namespace.as_deref()));
        for (name, value) in &self.subject {
            let qualified = value.split_once('/').filter(|(_, rest)| !rest.contains('/')).map(|(start, _)| start);
            let is_object = ["pod", "object", "workload", "service", "claim"].iter().any(|kind| name.ends_with(kind));
            namespaces.extend(if name.ends_with("namespace") {
                Some(value.as_str())
            } else {
                qualified.filter(|_| is_object)
            });
        }
        if namespaces.is_empty() {
            namespaces.extend(self.origins.iter().filter_map(|origin| origin.namespace.as_deref()));
        }
        namespaces.remove("");
        namespaces
    }
}

/// What version 1 of the built-in pack made of an incident. Its baselines and `pin: 1` go by this.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FirstRelease {
    /// None where it is the incident's own.
    pub severity: Option<Severity>,
    /// The subjects that it was told under, where they were grouped or completed since.
    pub subjects: Vec<BTreeMap<String, String>>,
    /// Only what later versions read or match shows it.
    pub was_unseen: bool,
}

/// The end of a container's run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LastWords {
    pub container: Option<String>,
    pub exit_code: Option<i64>,
    /// The innermost error in `lines`.
    pub error: Option<String>,
    /// The file that holds `lines`.
    pub path: Option<String>,
    /// Its last lines, oldest first.
    pub lines: Vec<Neighbour>,
}

/// One record behind an incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Evidence {
    /// The file, with `!` before each path inside an archive.
    pub path: String,
    /// The line on which the record begins, from 1.
    pub line: u64,
    /// The record without its envelope, cut to 3,000 bytes. It may span lines.
    pub text: String,
    /// What to show where room is short.
    #[serde(skip)]
    pub(crate) gist: Gist,
    /// It is an Event or an object's status, so its gist says all that matters and its text is mostly syntax.
    #[serde(skip)]
    pub(crate) is_of_an_object: bool,
    /// Its level is fatal.
    #[serde(skip)]
    pub(crate) is_fatal: bool,
    /// The record's time.
    pub(crate) time: Option<Timestamp>,
    /// Where the record came from.
    #[serde(skip_serializing_if = "Origin::is_empty")]
    #[cfg_attr(test, schemars(default))]
    pub(crate) origin: Origin,
    /// The records just before it, when context was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schemars(default))]
    pub(crate) before: Vec<Neighbour>,
    /// The records just after it, when context was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schemars(default))]
    pub(crate) after: Vec<Neighbour>,
}

/// A record beside a piece of evidence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Neighbour {
    pub line: u64,
    pub text: String,
}

/// `count` occurrences from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Activity {
    pub start: Timestamp,
    pub end: Timestamp,
    pub count: u64,
}

/// Why an incident does not count against the gate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Accepted {
    pub by: AcceptedBy,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum AcceptedBy {
    Baseline,
    Suppression,
    Budget,
    /// The pinned version of the pack would not have failed on it.
    Pin,
    /// A good run has it too.
    Compare,
    /// It was caused on purpose, or is an effect of such a fault.
    Expectation,
}

/// A rule and a subject on one line, such as `crash-loop (namespace=shop, workload=cart)`.
pub(crate) fn label(rule: &str, subject: &BTreeMap<String, String>) -> String {
    let values: Vec<_> = subject.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if values.is_empty() { rule.to_owned() } else { format!("{rule} ({})", values.join(", ")) }
}
