//! What the readers tell of a cluster's state.

use std::sync::Arc;

use crate::model::duration::Duration;
use crate::model::object::ObjectRef;
use crate::model::time::Timestamp;
use crate::value::Value;

/// One thing that the input says of the cluster.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ClusterState {
    Object(Arc<Object>),
    Listing(Listing),
}

/// One sighting of an object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Object {
    pub id: ObjectRef,
    /// In the shape that the API gives it, however it was printed. What a source does not show is absent.
    ///
    /// Two kinds are not the API's. A `NodeService` is a systemd unit: `spec.nodeName`, `spec.enabled`, and under
    /// `status` its `activeState`, `subState`, `result`, `since`, `exitCode` and `restarts`. A `RuntimeContainer` is a
    /// row of `crictl ps`, named by its id: `spec.nodeName`, `spec.container`, `spec.pod`, and under `status` its
    /// `state` and `attempt`.
    pub body: Arc<Value>,
    pub detail: Detail,
    /// When it was printed, where the input tells.
    pub taken_at: Option<Timestamp>,
    /// How old it was then, where a table gives that in place of a time.
    pub age: Option<Duration>,
    /// How long before that a pod last restarted, where a table says so.
    pub since_restart: Option<Duration>,
    /// It is a row that lost its table's header. Rules read its text as a line, and baselines hold the subjects that
    /// they find there, so it gives no records of its status besides.
    pub lacks_header: bool,
    pub path: String,
    pub line: u64,
}

/// How much of an object a source shows, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Row,
    Description,
    Whole,
}

/// The input holds a list of this kind, even an empty one. Only then can an object's absence mean anything.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Listing {
    pub kind: String,
    pub reach: Reach,
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    AllNamespaces,
    Namespace(String),
    /// The list does not say; the namespaces of its items are all that it is known to cover.
    OfItems,
}

impl Object {
    pub(crate) fn is(&self, kind: &str) -> bool {
        self.id.kind == kind
    }

    pub(crate) fn namespace(&self) -> Option<&str> {
        self.id.namespace.as_deref()
    }

    /// `namespace/name`, as klog writes it.
    pub(crate) fn full_name(&self) -> String {
        self.namespace().map_or_else(|| self.id.name.clone(), |namespace| format!("{namespace}/{}", self.id.name))
    }

    pub(crate) fn at(&self, pointer: &str) -> &Value {
        self.body.at(pointer)
    }

    pub(crate) fn text(&self, pointer: &str) -> Option<&str> {
        text(self.at(pointer))
    }

    pub(super) fn list(&self, pointer: &str) -> &[Value] {
        list(self.at(pointer))
    }

    pub(super) fn time(&self, pointer: &str) -> Option<Timestamp> {
        time(self.at(pointer))
    }

    pub(super) fn conditions(&self) -> &[Value] {
        list(&self.body["status"]["conditions"])
    }

    pub(super) fn condition(&self, name: &str) -> Option<&Value> {
        self.conditions().iter().find(|condition| condition["type"] == name)
    }

    pub(super) fn has_condition(&self, name: &str, status: &str) -> bool {
        self.condition(name).is_some_and(|condition| condition["status"] == status)
    }

    /// Those of a pod's init containers, and then the others.
    pub(super) fn container_statuses(&self) -> impl Iterator<Item = &Value> {
        let status = &self.body["status"];
        list(&status["initContainerStatuses"]).iter().chain(list(&status["containerStatuses"]))
    }

    /// A pod's own spec, or the one that a workload gives its pods.
    pub(super) fn pod_spec(&self) -> &Value {
        if self.is("Pod") { &self.body["spec"] } else { &self.body["spec"]["template"]["spec"] }
    }

    pub(super) fn containers(&self) -> impl Iterator<Item = &Value> {
        list(&self.pod_spec()["containers"]).iter().chain(list(&self.pod_spec()["initContainers"]))
    }

    pub(crate) fn is_being_deleted(&self) -> bool {
        self.text("/metadata/deletionTimestamp").is_some()
    }

    /// When its status last changed, or else when it was made.
    pub(crate) fn changed_at(&self) -> Option<Timestamp> {
        let transitions = self.conditions().iter().filter_map(|it| time(&it["lastTransitionTime"]));
        let status = &self.body["status"];
        let beginnings = [&status["since"], &status["startTime"], &self.body["metadata"]["creationTimestamp"]];
        transitions.max().or_else(|| beginnings.into_iter().find_map(time))
    }

    /// The latest time that it shows. It was printed no earlier.
    pub(super) fn latest_time(&self) -> Option<Timestamp> {
        let conditions = self.conditions().iter();
        let updates = conditions.flat_map(|it| [&it["lastHeartbeatTime"], &it["lastUpdateTime"]]);
        let runs = self.container_statuses().flat_map(|it| {
            let (now, before) = (&it["state"], &it["lastState"]);
            [&now["running"]["startedAt"], &now["terminated"]["finishedAt"], &before["terminated"]["finishedAt"]]
        });
        updates.chain(runs).filter_map(time).chain(self.changed_at()).chain(self.taken_at).max()
    }
}

pub(super) fn text(value: &Value) -> Option<&str> {
    value.as_str().map(str::trim_ascii).filter(|text| !text.is_empty())
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_default()
}

pub(super) fn time(value: &Value) -> Option<Timestamp> {
    // Go writes an unset time as the year 1 or 1970.
    Timestamp::parse(value.as_str()?).filter(|time| time.unix_micros() > 0)
}

/// Whether `labels` has every pair of `wanted`. Nothing is wanted by an absent selector.
pub(super) fn has_labels(labels: &Value, wanted: &Value) -> bool {
    wanted.as_object().is_none_or(|wanted| wanted.iter().all(|(key, value)| labels[key] == *value))
}
