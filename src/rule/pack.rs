//! Checked rules, ready to run. The build stores the built-in ones in this form, so a scan starts without parsing YAML.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::compare::Operator;
use super::stored::{Stored, Text};
use super::syntax::Examples;
pub(crate) use super::syntax::Nature;
use crate::format::defined::definition::Definition;
use crate::model::duration::Duration;
use crate::model::level::Level;
use crate::model::origin::OriginPart;
use crate::model::severity::Severity;
use crate::yaml::Place;

/// An index into [`Pack::patterns`].
pub(crate) type PatternId = u32;
/// An index into [`Pack::groups`].
pub(crate) type GroupId = u32;
/// Where the pieces of a literal begin that the search looks for: one for each way in which it can lie.
pub(crate) type Offsets = [u8; 4];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Pack {
    pub rules: Vec<Stored<Box<Rule>>>,
    pub phases: Vec<Phase>,
    pub harmless: Stored<Vec<Condition>>,
    /// Those that its files define, without the built-in ones.
    pub formats: Vec<Definition>,
    /// The conditions that `is` can name.
    pub named: Stored<BTreeMap<String, Condition>>,
    /// Each distinct pattern once, however many rules use it.
    pub patterns: Vec<Stored<Box<Pattern>>>,
    /// The names of all capture groups.
    pub groups: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Rule {
    pub id: String,
    pub title: String,
    pub severity: Severity,
    pub tags: Stored<Vec<String>>,
    pub explanation: Stored<String>,
    pub links: Stored<Vec<String>>,
    pub nature: Option<Nature>,
    pub about: Vec<About>,
    pub shows_in_status: bool,
    pub at_end: Option<Severity>,
    pub only_at_end: Option<Condition>,
    pub calls: Vec<String>,
    pub reasons: Stored<Vec<Reason>>,
    pub provides: Vec<String>,
    /// One condition, or the steps of a sequence, or `match` and then `unless`.
    pub steps: Stored<Vec<Condition>>,
    pub window: Window,
    pub threshold: Option<Threshold>,
    pub extract: Stored<Vec<Extract>>,
    pub subject: Vec<(String, Name)>,
    /// None where the subject is the key.
    pub key: Option<Vec<Name>>,
    pub summary: Stored<Vec<String>>,
    pub remediation: Stored<Vec<Step>>,
    pub recovery: Option<Recovery>,
    pub over_when: Option<Condition>,
    pub escalate: Option<Escalate>,
    pub startup_noise: bool,
    pub shutdown_noise: bool,
    pub repeat: Option<Condition>,
    pub gives_way_to: Vec<String>,
    pub caused_by: Vec<Cause>,
    /// The pack version that added a built-in rule; none for a user's.
    pub since: Option<u32>,
    /// It can't fail the gate, so it must not take records from rules that can.
    pub is_past_pin: bool,
    /// The configuration set its severity, so no status raises it.
    pub has_chosen_severity: bool,
    /// Scans do not need it, so the stored pack leaves it out.
    #[serde(skip)]
    pub authoring: Authoring,
}

/// What only the `rules` commands need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Authoring {
    pub examples: Examples,
    pub file: String,
    /// The rule's position in its file's list.
    pub index: usize,
}

/// How a rule's steps become occurrences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Window {
    None,
    Sequence(Duration),
    Unless(Duration),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Threshold {
    pub count: u32,
    pub within: Option<Duration>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Extract {
    pub condition: Condition,
    pub groups: Vec<GroupId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub when: Option<Condition>,
    pub alternatives: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recovery {
    pub condition: Condition,
    pub severity: Option<Severity>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Escalate {
    pub count: u32,
    pub lasting: Duration,
    pub severity: Severity,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cause {
    pub name: CauseName,
    pub via: Vec<Relation>,
    pub when: Option<Condition>,
    pub same: Vec<String>,
    pub within: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum CauseName {
    Class(String),
    Rule(String),
}

/// What joins an effect to its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Relation {
    Pod,
    Workload,
    Namespace,
    Node,
    Writer,
    /// The effect calls the cause's object.
    Service,
    /// Everything in a cluster depends on the cause.
    ControlPlane,
    /// Both know this value, and agree on it.
    Value(String),
}

/// How an occurrence names its object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum About {
    Pod,
    Node,
    Writer,
    Event,
    Called,
    /// Each part is a template.
    Named {
        kind: String,
        namespace: Option<String>,
        name: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reason {
    pub id: String,
    pub when: Option<Condition>,
    pub summary: Vec<String>,
    pub remediation: Vec<Step>,
    pub about: Vec<About>,
    pub severity: Option<Severity>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Comparison {
    pub text: String,
    pub left: Operand,
    pub operator: Operator,
    pub right: Operand,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Operand {
    Name(Name),
    Constants(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Phase {
    pub markers: Vec<(Marker, Condition)>,
    pub stop_affects_others: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Marker {
    Start,
    Ready,
    Stop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Condition {
    /// On the message and every field's value.
    Text(PatternId),
    /// On one field's value.
    Field(String, PatternId),
    /// On the values of the fields whose keys begin with the first pattern's text.
    FieldsFrom(PatternId, PatternId),
    /// On any value of a part of the origin, or of a path from the object.
    Value(Name, PatternId),
    /// The condition holds, and so do the comparisons of what it captured.
    Comparing(Box<Condition>, Vec<Comparison>),
    Level(Vec<Level>),
    Format(Vec<String>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Not(Box<Condition>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Pattern {
    pub kind: PatternKind,
    pub text: Text,
    /// In lower case. One of them stands in the raw bytes of any record that matches; empty if none is certain.
    pub literals: Vec<Text>,
    /// Each named group's index in the regex, and its name.
    pub groups: Vec<(usize, GroupId)>,
    /// For a built-in regex, where the build stored its program.
    pub stored_program: Option<u32>,
    /// For a built-in pattern, the pieces of each literal that the build chose to look for.
    pub offsets: Vec<Offsets>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum PatternKind {
    Contains,
    Equals,
    Regex,
}

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Name {
    Group(GroupId),
    /// The group `workload`, else the group `pod` without its generated suffixes.
    Workload,
    Field(String),
    Origin(OriginPart),
    /// A path from the object.
    Object(String),
}

/// The values that come from how a container's run ended.
pub(crate) const LAST_ERROR: &str = "last_error";
pub(crate) const EXIT_CODE: &str = "exit_code";
/// The class of the rules that tell of such an end.
pub(crate) const CONTAINER_EXIT: &str = "container-exit";

/// Every pack's first two groups.
pub(crate) const WORKLOAD: GroupId = 0;
pub(crate) const POD: GroupId = 1;

impl Pack {
    pub(crate) fn new() -> Pack {
        Pack { groups: vec!["workload".to_owned(), "pod".to_owned()], ..Pack::default() }
    }

    /// Decodes a built-in rule when it is first asked for. Most have no part in a scan.
    #[inline]
    pub(crate) fn rule(&self, id: u32) -> &Rule {
        &self.rules[id as usize]
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.rules.iter().map(|rule| rule.as_ref())
    }

    pub(crate) fn name(&self, text: &str) -> Option<Name> {
        if let Some(key) = text.strip_prefix("fields.").filter(|key| !key.is_empty()) {
            return Some(Name::Field(key.to_owned()));
        }
        if let Some(path) = text.strip_prefix("object.") {
            return Some(Name::Object(path.to_owned()));
        }
        if let Some(part) = OriginPart::ALL.into_iter().find(|part| part.name() == text) {
            return Some(Name::Origin(part));
        }
        let group = self.groups.iter().position(|name| name == text)? as GroupId;
        Some(if group == WORKLOAD { Name::Workload } else { Name::Group(group) })
    }

    /// Adds the groups that `condition` can capture.
    pub(crate) fn groups_of(&self, condition: &Condition, groups: &mut Vec<GroupId>) {
        match condition {
            Condition::Text(id) | Condition::Field(_, id) | Condition::FieldsFrom(_, id) | Condition::Value(_, id) => {
                groups.extend(self.patterns[*id as usize].groups.iter().map(|(_, group)| group));
            }
            Condition::Any(parts) | Condition::All(parts) => parts.iter().for_each(|part| self.groups_of(part, groups)),
            Condition::Comparing(inner, _) => self.groups_of(inner, groups),
            Condition::Level(_) | Condition::Format(_) | Condition::Not(_) => {}
        }
    }
}

impl Relation {
    /// As rules and the JSON report write it.
    pub(crate) fn word(&self) -> &str {
        match self {
            Relation::Pod => "pod",
            Relation::Workload => "workload",
            Relation::Namespace => "namespace",
            Relation::Node => "node",
            Relation::Writer => "writer",
            Relation::Service => "service",
            Relation::ControlPlane => "control-plane",
            Relation::Value(name) => name,
        }
    }
}

impl Cause {
    /// The names of the values that it compares.
    pub(crate) fn compared_names(&self) -> impl Iterator<Item = &String> {
        let related = self.via.iter().filter_map(|it| if let Relation::Value(name) = it { Some(name) } else { None });
        self.same.iter().chain(related)
    }
}

impl Condition {
    pub(crate) fn parts(&self) -> &[Condition] {
        match self {
            Condition::Any(parts) | Condition::All(parts) => parts,
            Condition::Not(inner) | Condition::Comparing(inner, _) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// Whether it asks anything of an object.
    pub(crate) fn asks_of_object(&self) -> bool {
        matches!(self, Condition::Value(Name::Object(_), _)) || self.parts().iter().any(Condition::asks_of_object)
    }

    /// False only if it holds for no object of this kind.
    pub(crate) fn admits_kind(&self, kind: &str, pack: &Pack) -> bool {
        match self {
            Condition::Any(parts) => parts.iter().any(|part| part.admits_kind(kind, pack)),
            Condition::All(parts) => parts.iter().all(|part| part.admits_kind(kind, pack)),
            Condition::Comparing(inner, _) => inner.admits_kind(kind, pack),
            Condition::Not(inner) => inner.kind_test(kind, pack) != Some(true),
            _ => self.kind_test(kind, pack) != Some(false),
        }
    }

    /// Whether it holds, where the object's kind alone tells.
    fn kind_test(&self, kind: &str, pack: &Pack) -> Option<bool> {
        match self {
            Condition::Value(Name::Object(path), id) if path == "kind" => {
                let pattern = &pack.patterns[*id as usize];
                (pattern.kind != PatternKind::Regex).then(|| *pattern.text == *kind)
            }
            Condition::Any(parts) => parts.iter().any(|part| part.kind_test(kind, pack) == Some(true)).then_some(true),
            _ => None,
        }
    }

    /// Adds the names that its comparisons read.
    pub(crate) fn compared_names<'c>(&'c self, names: &mut Vec<&'c Name>) {
        if let Condition::Comparing(_, comparisons) = self {
            let operands = comparisons.iter().flat_map(|comparison| [&comparison.left, &comparison.right]);
            names.extend(operands.filter_map(|it| if let Operand::Name(name) = it { Some(name) } else { None }));
        }
        self.parts().iter().for_each(|part| part.compared_names(names));
    }

    /// Whether it can hold only for an object, and for no record of a log.
    pub(crate) fn needs_object(&self) -> bool {
        match self {
            Condition::Value(name, _) => matches!(name, Name::Object(_)),
            Condition::Any(parts) => parts.iter().all(Condition::needs_object),
            Condition::All(_) | Condition::Comparing(..) => self.parts().iter().any(Condition::needs_object),
            _ => false,
        }
    }
}

impl Rule {
    /// Where it stands in its file.
    pub(crate) fn place(&self) -> Place {
        Place::default().key("rules").index(self.authoring.index)
    }

    pub(crate) fn subject_names(&self) -> impl Iterator<Item = &Name> {
        self.subject.iter().map(|(_, name)| name)
    }

    pub(crate) fn key_names(&self) -> impl Iterator<Item = &Name> {
        let fallback = self.subject_names().filter(|_| self.key.is_none());
        self.key.iter().flatten().chain(fallback)
    }

    /// The names by which another rule's `caused_by` can mean it.
    pub(crate) fn cause_names(&self) -> impl Iterator<Item = CauseName> {
        self.provides.iter().cloned().map(CauseName::Class).chain([CauseName::Rule(self.id.clone())])
    }

    /// A rule with a `nature` is grouped, completed and weighed by the inventory. One without keeps the meaning that it
    /// had in version 1 of the rule format.
    pub(crate) fn knows_objects(&self) -> bool {
        self.nature.is_some()
    }

    pub(crate) fn is_container_exit(&self) -> bool {
        self.provides.iter().any(|class| class == CONTAINER_EXIT)
    }

    /// Whether its incidents carry a container's last words.
    pub(crate) fn tells_of_exit(&self) -> bool {
        let mut summaries = self.reasons.iter().flat_map(|reason| &reason.summary).chain(&*self.summary);
        self.is_container_exit() || summaries.any(|summary| summary.contains(LAST_ERROR) || summary.contains(EXIT_CODE))
    }

    pub(crate) fn gives_way_to(&self, other: &Rule) -> bool {
        // Nobody chose the rules behind `*`, so none of them may make a record milder.
        let is_any = self.gives_way_to_any() && !other.gives_way_to_any() && other.severity >= self.severity;
        (is_any || self.gives_way_to.contains(&other.id)) && !other.is_past_pin
    }

    pub(crate) fn gives_way_to_any(&self) -> bool {
        self.gives_way_to.iter().any(|id| id == "*")
    }
}
