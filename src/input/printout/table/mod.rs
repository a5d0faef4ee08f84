//! The tables of `kubectl get` and `crictl ps`.

mod columns;
mod pod;
mod rows;

use std::collections::BTreeSet;

use super::command::Command;
use super::found::{Found, Place};
use super::values::{age, ago, labels, list};
use crate::cluster::{ClusterState, Detail, Listing, Reach};
use crate::input::name::is_object_name;
use crate::model::kind::Kind;
use crate::model::object::ObjectRef;
use crate::model::origin::workload_of;
use crate::value::Value;
use columns::{Columns, Row};

/// What kubectl prints in place of a table without rows.
pub(super) const EMPTY: &str = "No resources found";

/// The table of one kind.
struct Shape {
    kind: &'static str,
    /// No shape further down has all of these columns.
    telling: &'static [&'static str],
    /// None if the line is no row of this kind.
    body: fn(&Row<'_>) -> Option<Value>,
}

const fn shape(kind: &'static str, telling: &'static [&'static str], body: fn(&Row<'_>) -> Option<Value>) -> Shape {
    Shape { kind, telling, body }
}

const RUNTIME_CONTAINER: &str = "RuntimeContainer";

#[rustfmt::skip]
static SHAPES: [Shape; 20] = [
    shape("Pod", &["READY", "STATUS", "RESTARTS"], pod::body),
    shape("Node", &["STATUS", "ROLES", "VERSION"], rows::node),
    shape("DaemonSet", &["DESIRED", "READY", "NODE SELECTOR"], rows::daemon_set),
    shape("Deployment", &["UP-TO-DATE", "AVAILABLE"], rows::deployment),
    shape("ReplicaSet", &["DESIRED", "CURRENT", "READY"], rows::replica_set),
    shape("Job", &["COMPLETIONS", "DURATION"], rows::job),
    shape("CronJob", &["SCHEDULE", "SUSPEND", "ACTIVE"], rows::cron_job),
    shape("Service", &["CLUSTER-IP", "PORT(S)"], rows::service),
    shape("EndpointSlice", &["ADDRESSTYPE", "ENDPOINTS"], rows::endpoint_slice),
    shape("Endpoints", &["ENDPOINTS", "AGE"], rows::endpoints),
    shape("PersistentVolume", &["RECLAIM POLICY", "CLAIM"], rows::volume),
    shape("PersistentVolumeClaim", &["STATUS", "VOLUME", "CAPACITY"], rows::claim),
    shape("StorageClass", &["PROVISIONER", "AGE"], rows::storage_class),
    shape("ResourceQuota", &["REQUEST", "LIMIT"], rows::quota),
    shape("NetworkPolicy", &["POD-SELECTOR"], rows::network_policy),
    shape("ServiceAccount", &["SECRETS", "AGE"], rows::name_only),
    shape("Secret", &["TYPE", "DATA", "AGE"], rows::name_only),
    shape("ConfigMap", &["DATA", "AGE"], rows::name_only),
    // Custom resources have these columns too, so the cells decide.
    shape("StatefulSet", &["READY", "AGE"], rows::stateful_set),
    shape("Namespace", &["STATUS", "AGE"], rows::namespace),
];
static CRICTL: Shape = shape(RUNTIME_CONTAINER, &["STATE", "NAME", "ATTEMPT", "POD ID"], rows::runtime_container);

impl Shape {
    fn is_named_by(&self, resource: &str) -> bool {
        Kind::called(resource).is_some_and(|kind| kind.name == self.kind)
    }

    fn is_cluster_wide(&self) -> bool {
        Kind::named(self.kind).is_some_and(|kind| !kind.is_namespaced)
    }
}

pub(super) struct Table {
    shape: &'static Shape,
    columns: Columns,
    has_header: bool,
    command: Command,
    /// The first two workloads or names among its rows.
    variety: BTreeSet<String>,
}

impl Table {
    pub fn new(header: &str, command: impl FnOnce() -> Command) -> Option<Table> {
        let columns = Columns::of(header).filter(|columns| columns.has("NAME"))?;
        let fits = |shape: &&Shape| shape.telling.iter().all(|heading| columns.has(heading));
        let shape = SHAPES.iter().chain([&CRICTL]).find(fits)?;
        let command = command();
        let is_asked_for =
            |resource: &String| resource == "all" || shape.is_named_by(resource.split('/').next().unwrap_or(""));
        let command = match command.asks_for_all {
            Some(_) if shape.kind == RUNTIME_CONTAINER => Command::default(),
            // A ReplicationController or a custom resource, whose table looks the same.
            Some(_) if !command.resources.iter().any(is_asked_for) && shape.kind != "Pod" => return None,
            _ => command,
        };
        Some(Table { shape, columns, has_header: true, command, variety: BTreeSet::new() })
    }

    /// Takes the first row of pods that lost their header, as to `grep`. Nothing says that they are all the pods.
    pub fn without_header(row: &str, command: Command, place: Place, found: &mut Found) -> Option<Table> {
        let shape = SHAPES.iter().find(|shape| shape.kind == "Pod")?;
        let command = Command { asks_for_all: Some(false), ..command };
        let mut table =
            Table { shape, columns: Columns::of_pod_row(row)?, has_header: false, command, variety: BTreeSet::new() };
        table.take(row, place, found).then_some(table)
    }

    /// Whether the line is a row.
    pub fn take(&mut self, line: &str, place: Place, found: &mut Found) -> bool {
        let Some(row) = self.columns.row(line) else { return false };
        let Some((id, mut body)) = self.id(&row).zip((self.shape.body)(&row)) else { return false };
        let age = row.get("AGE").and_then(age).or_else(|| ago(row.text("CREATED")));
        if age.is_none() && !matches!(row.text("AGE"), "<unknown>" | "<invalid>") {
            return false;
        }
        if self.variety.len() < 2 {
            self.variety.insert(if id.kind == "Pod" { workload_of(&id.name) } else { &id.name }.to_owned());
        }
        if let Some(shown) = row.get("LABELS") {
            body["metadata"]["labels"] = labels(list(shown));
        }
        if id.kind == RUNTIME_CONTAINER {
            body["spec"]["nodeName"] = found.node.clone().into();
        }
        let object = found.add(id, body, Detail::Row, place);
        (object.age, object.since_restart) = (age, pod::since_restart(&row));
        object.lacks_header = !self.has_header;
        true
    }

    fn id(&self, row: &Row<'_>) -> Option<ObjectRef> {
        let name = match self.shape.kind {
            RUNTIME_CONTAINER => row.get("CONTAINER").or(row.get("CONTAINER ID"))?,
            _ => row.text("NAME").trim_end_matches(" (default)"),
        };
        // With several kinds in one answer, each name has its kind in front.
        let name = match name.split_once('/') {
            Some((resource, name)) => self.shape.is_named_by(resource).then_some(name)?,
            None => name,
        };
        let namespace = row.get("NAMESPACE").or(self.command.namespace.as_deref());
        let namespace = namespace.filter(|_| !self.shape.is_cluster_wide());
        let is_valid = is_object_name(name) && namespace.is_none_or(is_object_name);
        is_valid.then(|| ObjectRef::new(self.shape.kind, namespace, name))
    }

    pub fn finish(self, next_line: &str, found: &mut Found) {
        let is_cut_short = next_line.trim_start().trim_start_matches(['[', '(', '<']).starts_with(['.', '…']);
        if self.variety.is_empty() || is_cut_short || !self.lists_all() {
            return;
        }
        let reach = match self.command.namespace {
            _ if self.columns.has("NAMESPACE") || self.shape.is_cluster_wide() => Reach::AllNamespaces,
            Some(namespace) => Reach::Namespace(namespace),
            None => Reach::OfItems,
        };
        add_listing(self.shape, reach, found);
    }

    /// Without the command, a table of one object or one workload's pods was probably asked for by name or label.
    fn lists_all(&self) -> bool {
        let Some(Kind { plural, .. }) = Kind::named(self.shape.kind) else { return false };
        let is_named_as_a_list = self.shape.kind != "Pod" && self.command.resources.iter().any(|word| word == plural);
        self.command.asks_for_all.unwrap_or(self.variety.len() > 1 || is_named_as_a_list)
    }
}

pub(super) fn is_row_of_pod(line: &str) -> bool {
    Columns::of_pod_row(line).is_some_and(|columns| columns.row(line).is_some_and(|row| pod::body(&row).is_some()))
}

/// `No resources found in shop namespace.` is a list too, if the command tells of what.
pub(super) fn list_nothing(line: &str, command: &Command, found: &mut Found) {
    let namespace = line.split_once(" found in ").and_then(|(_, rest)| rest.strip_suffix(" namespace."));
    let is_asked_for = |shape: &&Shape| command.resources.iter().any(|resource| shape.is_named_by(resource));
    for shape in SHAPES.iter().filter(is_asked_for).filter(|_| command.asks_for_all == Some(true)) {
        match namespace {
            _ if command.all_namespaces || shape.is_cluster_wide() => add_listing(shape, Reach::AllNamespaces, found),
            Some(namespace) => add_listing(shape, Reach::Namespace(namespace.to_owned()), found),
            None => {}
        }
    }
}

fn add_listing(shape: &Shape, reach: Reach, found: &mut Found) {
    found.states.push(ClusterState::Listing(Listing { kind: shape.kind.to_owned(), reach, path: found.path.clone() }));
}
