//! Finds what a failure is about.

use std::sync::Arc;

use super::case::Case;
use super::reader::Reader;
use crate::cluster::{Health, Inventory, Object};
use crate::facts::{Sample, Track};
use crate::model::object::ObjectRef;
use crate::rule::pack::{About, Condition, Rule};
use crate::rule::{fill_summary, names_in};
use crate::scan::VALUE_END;

/// The values that place a record in a cluster.
pub(super) const PLACE_NAMES: [&str; 5] = ["namespace", "pod", "workload", "container", "node"];

/// The named condition of the built-in pack that finds a pod's name in any record.
const WHICH_POD: &str = "which-pod";

#[derive(Clone)]
pub(super) struct Thing {
    /// What the record speaks of, such as one pod.
    pub named: Option<ObjectRef>,
    /// What is to be fixed, such as that pod's Deployment.
    pub owner: Option<ObjectRef>,
    /// That of `named`, at the capture.
    pub health: Health,
    /// The pod or workload that the record names, or else its writer's.
    pub pod: Option<ObjectRef>,
    pub container: Option<String>,
    pub namespace: Option<String>,
    pub node: Option<String>,
    /// The address that the failing call names.
    pub calls: Option<String>,
    /// What `object:` sees.
    pub seen: Option<Arc<Object>>,
    /// The rule's `over_when` holds.
    pub is_cause_gone: bool,
}

/// What one record offers for naming its object.
struct Clues {
    /// The object whose status or Event it is.
    own: Option<ObjectRef>,
    pod: Option<ObjectRef>,
    node: Option<String>,
    writer: Option<ObjectRef>,
    calls: Option<String>,
}

impl Thing {
    /// Loads the sample, and leaves the reader looking at its object.
    pub(super) fn of(reader: &mut Reader<'_>, rule: &Rule, sample: &Arc<Sample>) -> Thing {
        reader.load(sample);
        let mut thing = Thing::by(reader, rule, sample, &rule.about, None);
        if let Some(object) = &thing.seen {
            reader.look_at(object, thing.container.clone(), thing.calls.clone());
            thing.is_cause_gone = rule.over_when.is_some() && reader.holds(rule, rule.over_when.as_ref());
        }
        thing
    }

    /// Leaves the reader as [`Thing::of`] did for this sample.
    pub(super) fn resume(&self, reader: &mut Reader<'_>, sample: &Arc<Sample>) {
        reader.load(sample);
        if let Some(object) = &self.seen {
            reader.look_at(object, self.container.clone(), self.calls.clone());
        }
    }

    /// A file that is named after a workload has no origin while it is scanned, so its subjects lack the workload.
    pub(super) fn subject_of(&self, case: &Case<'_>, rule: &Rule, track: &Track) -> Option<Arc<[u8]>> {
        let told = track.subject.clone()?;
        let position = rule.subject.iter().position(|(name, _)| name == "origin.workload" && rule.knows_objects());
        let writer = case.writer(track.share).object.as_ref().or(self.pod.as_ref());
        let Some((position, writer)) = position.zip(writer) else { return Some(told) };
        let workload = case.inventory.top_owner(writer).name;
        let mut values: Vec<&[u8]> = told.split(|byte| *byte == VALUE_END).collect();
        if let Some(value) = values.get_mut(position).filter(|value| value.is_empty()) {
            *value = workload.as_bytes();
        }
        Some(values.join(&VALUE_END).into())
    }

    /// By the first of `about` that the loaded sample can fill.
    pub(super) fn by(
        reader: &mut Reader<'_>,
        rule: &Rule,
        sample: &Sample,
        about: &[About],
        when: Option<&Condition>,
    ) -> Thing {
        let (inventory, writer) = (&*reader.case.inventory, reader.case.writer(sample.share));
        let templates = about.iter().flat_map(templates_of).chain(&rule.calls);
        reader.capture(rule, when.as_slice(), templates.flat_map(|it| names_in(it)).chain(PLACE_NAMES));
        if about.contains(&About::Pod) && reader.value("pod").is_none() {
            reader.capture_by(WHICH_POD);
        }
        let clues = Clues::of(reader, rule, sample);
        let by_rule = about.iter().find_map(|about| clues.object(about, reader));
        let by_default = || if about.is_empty() { clues.object(&About::Writer, reader) } else { clues.own.clone() };
        let named = by_rule.or_else(by_default).map(|id| inventory.completed(&id));
        let owner = named.as_ref().map(|id| inventory.top_owner(id));
        // A node's status says that its kubelet works, and nothing of its other programs.
        let is_other_unit = about.is_empty() && clues.own.is_none() && writer.object.is_none() && !writer.is_kubelet();
        let health = named.as_ref().filter(|_| !is_other_unit).map_or(Health::Unknown, |id| health(inventory, id));

        let pod = clues.pod_beside(named.as_ref());
        // A caller's own settings show what is wrong with its call.
        let looked_at = pod.as_ref().filter(|_| about.first() == Some(&About::Called)).or(named.as_ref());
        let find = |id: &ObjectRef| inventory.get(id).or_else(|| inventory.get(&inventory.top_owner(id))).cloned();
        let named_container = reader.value("container").or_else(|| reader.value("fields.container"));
        let writers_container = writer.origin.container.clone().filter(|_| pod == writer.object);
        let named_node = named.as_ref().filter(|id| id.kind == "Node").map(|id| id.name.clone());
        let node_of_pod = || Some(inventory.node_of(pod.as_ref()?)?.to_owned());
        Thing {
            seen: sample.object.clone().or_else(|| find(looked_at?)),
            container: named_container.or(writers_container),
            namespace: named.iter().chain(&pod).find_map(|id| id.namespace.clone()),
            node: named_node.or_else(node_of_pod).or(clues.node),
            calls: clues.calls,
            is_cause_gone: false,
            named,
            owner,
            health,
            pod,
        }
    }
}

impl Clues {
    fn of(reader: &Reader<'_>, rule: &Rule, sample: &Sample) -> Clues {
        let (inventory, writer) = (&*reader.case.inventory, reader.case.writer(sample.share));
        let of_event = || {
            let (kind, name) = reader.value("fields.kind").zip(reader.value("fields.name"))?;
            let is_about_it = sample.is_event() || writer.origin.described_kind.is_some();
            is_about_it.then(|| ObjectRef::new(&kind, reader.value("fields.namespace").as_deref(), &name))
        };
        let own = sample.object.as_ref().map(|object| object.id.clone()).or_else(of_event);
        let namespace = reader.value("namespace").or_else(|| own.as_ref()?.namespace.clone());
        let by_name = |kind, name| Some(ObjectRef::new(kind, namespace.as_deref(), &reader.value(name)?));
        let own_pod = own.clone().filter(|id| id.kind == "Pod");
        let node = reader.value("node").or_else(|| reader.value("fields.node")).or_else(|| writer.origin.node.clone());
        Clues {
            pod: own_pod.or_else(|| by_name("Pod", "pod")).or_else(|| by_name("Workload", "workload")),
            node: node.or_else(|| match &inventory.all("Node", None)[..] {
                [only] => Some(only.id.name.clone()),
                _ => None,
            }),
            writer: writer.object.clone(),
            calls: rule.calls.iter().find_map(|template| fill_summary(template, &|name| reader.value(name))),
            own,
        }
    }

    /// The pod or workload that the record is about, or names, or else was written by.
    fn pod_beside(&self, named: Option<&ObjectRef>) -> Option<ObjectRef> {
        let is_pod = |id: &&ObjectRef| id.kind == "Pod" || id.kind == "Workload" || Some(*id) == self.writer.as_ref();
        let writer = self.writer.as_ref().filter(|_| self.own.is_none());
        named.filter(is_pod).or(self.pod.as_ref()).or(writer).cloned()
    }

    fn object(&self, about: &About, reader: &Reader<'_>) -> Option<ObjectRef> {
        let node = || Some(ObjectRef::new("Node", None, self.node.as_ref()?));
        let fill = |template: &String| fill_summary(template, &|name| reader.value(name));
        match about {
            About::Pod => self.pod.clone(),
            About::Node => node(),
            About::Event => self.own.clone(),
            About::Writer => {
                self.own.clone().or(self.writer.clone()).or_else(|| reader.value("origin.node").and(node()))
            }
            About::Called => {
                let namespace = self.writer.as_ref().and_then(|caller| caller.namespace.as_deref());
                called(&reader.case.inventory, self.calls.as_ref()?, namespace).pop()
            }
            About::Named { kind, namespace, name } => {
                let (kind, own) = (fill(kind)?, self.own.as_ref());
                let namespace = namespace.as_ref().and_then(|it| fill(it).or_else(|| own?.namespace.clone()));
                let named = fill(name).map(|name| ObjectRef::new(&kind, namespace.as_deref(), &name));
                named.or_else(|| own.filter(|own| own.kind == kind).cloned())
            }
        }
    }
}

/// The Service or pod at an address, and then the workloads behind it.
pub(super) fn called(inventory: &Inventory, address: &str, namespace: Option<&str>) -> Vec<ObjectRef> {
    inventory.called(address, namespace).map_or(Vec::new(), |target| with_backends(inventory, target))
}

pub(super) fn with_backends(inventory: &Inventory, target: &Object) -> Vec<ObjectRef> {
    let mut backends = Vec::new();
    if target.is("Service") {
        backends = inventory.selected_workloads(target);
        backends.extend(inventory.selected_pods(target));
    }
    [target].into_iter().chain(backends.iter().map(|it| &***it)).map(|it| inventory.top_owner(&it.id)).collect()
}

/// A pod that was not captured is well if its whole workload is.
fn health(inventory: &Inventory, id: &ObjectRef) -> Health {
    let owner = || inventory.get(&inventory.top_owner(id)).filter(|_| inventory.get(id).is_none());
    match inventory.health(id) {
        Health::Unknown if owner().is_some_and(|owner| inventory.health_of(owner).is_well()) => {
            Health::Well { since: None, phrase: "belongs to a workload that is well".to_owned() }
        }
        health => health,
    }
}

fn templates_of(about: &About) -> Vec<&String> {
    match about {
        About::Named { kind, namespace, name } => [kind, name].into_iter().chain(namespace).collect(),
        _ => Vec::new(),
    }
}
