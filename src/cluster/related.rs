//! The steps of a path that are no field of an object: its related objects, and what is worked out from its status.

use std::borrow::Cow;
use std::sync::Arc;

use super::health::bad_condition;
use super::inventory::Inventory;
use super::object::{Object, list, text};
use super::path::View;
use super::placement::role;
use super::probes::probes;
use crate::model::object::ObjectRef;
use crate::value::Value;

const CLASS: &str = "/spec/storageClassName";

impl Inventory {
    /// None if `word` is not one of [`crate::model::object_path::RELATIONS`].
    pub(super) fn related(&self, object: &Object, word: &str, view: &View) -> Option<Vec<&Arc<Object>>> {
        let named = |kind, pointer| Vec::from_iter(object.text(pointer).and_then(|name| self.find(kind, None, name)));
        let namespace = object.namespace();
        Some(match word {
            "owner" => Vec::from_iter(self.get(&self.top_owner_of(object))),
            "pods" => self.pods_of(object),
            "replicaSets" => self.owned("ReplicaSet", &self.top_owner_of(object)),
            "node" => named("Node", "/spec/nodeName"),
            "selectedNodes" => self.selected_nodes(self.spec_holder(object)),
            "services" => self.services_of(object),
            "workloads" => self.selected_workloads(object),
            "nearestWorkload" => Vec::from_iter(self.nearest_workload(object)),
            "called" => Vec::from_iter(view.calls.as_deref().and_then(|address| self.called(address, namespace))),
            "claims" => self.claims_of(object),
            "volume" => named("PersistentVolume", "/spec/volumeName"),
            "matchingVolumes" => {
                let is_of_class = |it: &&Arc<Object>| it.text(CLASS) == object.text(CLASS);
                self.all("PersistentVolume", None).into_iter().filter(is_of_class).collect()
            }
            "storageClass" => named("StorageClass", CLASS),
            _ if let Some(kind) = word.strip_prefix("every:") => self.all(kind, namespace),
            _ => self.all(word.strip_prefix("everywhere:")?, None),
        })
    }

    /// None if `word` is not one of [`crate::model::object_path::FINDINGS`]; null where the object has no such thing.
    pub(super) fn finding<'a>(&'a self, object: &'a Object, word: &str, view: &View) -> Option<Cow<'a, Value>> {
        let part = |part: Option<&'a Value>| Some(Cow::Borrowed(part.unwrap_or(&Value::Null)));
        Some(Cow::Owned(match word {
            "kind" => object.id.kind.as_str().into(),
            "name" => object.id.name.as_str().into(),
            "namespace" => object.namespace().into(),
            "health" => self.health_of(object).word().into(),
            "healthPhrase" => self.health_of(object).phrase().into(),
            "badCondition" => return part(bad_condition(object)),
            "age" => self.age(object).map(|age| age.to_string()).into(),
            "timeInState" => self.time_in_state(object).map(|lasted| lasted.to_string()).into(),
            "ownerKind" => self.top_owner(&object.id).kind.into(),
            "ownerName" => self.top_owner(&object.id).name.into(),
            "podLabels" => return part(Some(self.labels(object))),
            "podSpec" => return part(Some(self.spec_holder(object).pod_spec())),
            "containers" => self.spec_holder(object).containers().cloned().collect(),
            "container" => return part(self.container(object, view)),
            "containerStatus" => return part(container_status(object, view.container.as_deref())),
            "probes" => self.container(object, view).map(probes).into(),
            "addresses" => self.addresses(self.spec_holder(object)).into(),
            "unmatchedSelector" => self.unmatched_selector(self.spec_holder(object)),
            "untoleratedTaints" => self.untolerated_taints(self.spec_holder(object)).into(),
            "role" => role(object).into(),
            "nearestLabels" => self.nearest_labels(object).into(),
            "routes" => self.routes(object).into(),
            "readyEndpoints" => self.ready_endpoints(object).into(),
            _ => {
                let kind = word.strip_prefix("listed:")?;
                (self.is_listed(kind, object.namespace()) || self.is_listed(kind, None)).into()
            }
        }))
    }

    pub(crate) fn pods_of<'a>(&'a self, object: &Object) -> Vec<&'a Arc<Object>> {
        let keep = |wanted: &dyn Fn(&Object) -> bool| {
            self.all("Pod", object.namespace()).into_iter().filter(|pod| wanted(pod)).collect()
        };
        match object.id.kind.as_str() {
            "Service" => self.selected_pods(object),
            "Node" => keep(&|pod| pod.text("/spec/nodeName") == Some(&object.id.name)),
            "PersistentVolumeClaim" => keep(&|pod| claim_names(pod).any(|name| name == object.id.name)),
            "Pod" => self.owned("Pod", &self.top_owner_of(object)),
            _ => self.owned("Pod", &object.id),
        }
    }

    /// A sidecar may have been injected, so the pods know best.
    pub(crate) fn has_container(&self, id: &ObjectRef, name: &str) -> bool {
        let holders = self.owned("Pod", id).into_iter().chain(self.get(id));
        holders.flat_map(|holder| holder.containers()).any(|container| container["name"] == name)
    }

    /// Whether the container, or else every one, is still in its first run in this pod or in all of this workload's.
    pub(crate) fn has_never_exited(&self, id: &ObjectRef, container: Option<&str>) -> bool {
        let statuses = self.pods_under(id).into_iter().flat_map(|pod| pod.list("/status/containerStatuses"));
        let mut statuses = statuses.filter(|it| container.is_none_or(|name| it["name"] == name)).peekable();
        statuses.peek().is_some() && statuses.all(|it| it["state"]["running"].is_object() && it["restartCount"] == 0)
    }

    /// A pod's row shows no spec, but its owner's template may.
    pub(super) fn spec_holder<'a>(&'a self, object: &'a Object) -> &'a Object {
        let has_spec = |it: &&Object| it.containers().next().is_some();
        let owner = || self.get(&self.top_owner_of(object)).map(|owner| &**owner).filter(has_spec);
        Some(object).filter(has_spec).or_else(owner).unwrap_or(object)
    }

    /// The container that the record names, else the one that is not ready, else the first.
    fn container<'a>(&'a self, object: &'a Object, view: &View) -> Option<&'a Value> {
        let name = view.container.as_deref().or_else(|| text(&container_status(object, None)?["name"]));
        let holder = self.spec_holder(object);
        holder.containers().find(|container| text(&container["name"]) == name).or(holder.containers().next())
    }

    pub(crate) fn claims_of(&self, object: &Object) -> Vec<&Arc<Object>> {
        let claim = |name| self.find("PersistentVolumeClaim", object.namespace(), name);
        claim_names(self.spec_holder(object)).filter_map(claim).collect()
    }
}

fn claim_names(object: &Object) -> impl Iterator<Item = &str> {
    list(&object.pod_spec()["volumes"]).iter().filter_map(|volume| text(&volume["persistentVolumeClaim"]["claimName"]))
}

/// That of the named container, else of the one in the worst state.
pub(super) fn container_status<'a>(pod: &'a Object, name: Option<&str>) -> Option<&'a Value> {
    let named = pod.container_statuses().find(|status| name.is_some() && text(&status["name"]) == name);
    let badness = |status: &&Value| {
        let (has_finished, is_ready) = (status["state"]["terminated"]["exitCode"] == 0, status["ready"] == true);
        let is_main = !pod.list("/status/initContainerStatuses").contains(status);
        // Of equals that are well, the program is of more interest than what prepared its start.
        std::cmp::Reverse((
            !has_finished && !is_ready,
            status["restartCount"].as_i64(),
            is_main && is_ready,
            !has_finished,
        ))
    };
    named.or_else(|| pod.container_statuses().min_by_key(badness))
}
