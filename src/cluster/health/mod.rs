//! Whether an object was well when it was captured, by the fields that Kubernetes gives every object of its kind.

mod conditions;
mod pod;
mod workload;

pub(super) use conditions::bad_condition;

use super::inventory::Inventory;
use super::object::{Object, time};
use super::owners::WORKLOADS;
use super::standing::Health;
use crate::model::duration::Duration;
use crate::model::object::ObjectRef;

/// Pulling an image and starting a JVM fit into this. It is half of a Deployment's usual progress deadline.
const TIME_TO_START: Duration = Duration::minutes(5);
/// A cloud makes a disk in less.
const TIME_TO_BIND: Duration = Duration::minutes(1);

impl Inventory {
    pub(crate) fn health(&self, id: &ObjectRef) -> Health {
        if let Some(object) = self.known(id) {
            return self.health_of(object);
        }
        let is_workload = id.kind == "Workload" || WORKLOADS.contains(&id.kind.as_str());
        let pods = if is_workload { self.owned("Pod", id) } else { Vec::new() };
        // A table of Events may not say in which namespace its pods were, but their workloads do.
        let namespace = id.namespace.clone().or_else(|| self.top_owner(id).namespace);
        let is_listed = |kind| self.is_listed(kind, namespace.as_deref());
        let is_namespace_gone = id.namespace.as_deref().is_some_and(|namespace| {
            self.is_listed("Namespace", None) && self.find("Namespace", None, namespace).is_none()
        });
        let has_namesake = self.with_name(&id.name).any(|it| it.is(&id.kind) && id.namespace.is_none());
        match &pods[..] {
            [] if (is_listed(&id.kind) || is_namespace_gone) && !has_namesake => Health::Gone,
            pods => self.health_of_pods(pods),
        }
    }

    pub(crate) fn health_of(&self, object: &Object) -> Health {
        match self.kept(object) {
            Some(kept) => kept.health.get_or_init(|| self.health_by_status(object)).clone(),
            None => self.health_by_status(object),
        }
    }

    fn health_by_status(&self, object: &Object) -> Health {
        let status = |key: &str| object.body["status"][key].as_str().unwrap_or_default();
        match object.id.kind.as_str() {
            _ if self.disputed.contains(&object.id) => Health::Unknown,
            "Pod" => self.health_of_pod(object),
            "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet" | "ReplicationController" => {
                self.health_of_workload(object)
            }
            "Job" if object.has_condition("Complete", "True") => Health::well("has completed"),
            "Job" if object.has_condition("Failed", "True") => self.health_of_failed_job(object),
            "Job" => self.health_of_pods(&self.owned("Pod", &object.id)),
            "CronJob" => self.jobs_of(&object.id).last().map_or(Health::Unknown, |job| self.health_of(job)),
            "Service" => match self.ready_endpoints(object) {
                Some(0) => Health::Unwell("has no ready endpoint".to_owned()),
                Some(_) => Health::well("has ready endpoints"),
                None => Health::Unknown,
            },
            "PersistentVolumeClaim" if status("phase") == "Pending" => self.health_of_pending_claim(object),
            "PersistentVolumeClaim" | "PersistentVolume" | "Namespace" => match status("phase") {
                phase @ ("Bound" | "Active" | "Available") => Health::well(&format!("is {phase}")),
                "" | "Released" => Health::Unknown,
                phase => Health::Unwell(format!("is {phase}")),
            },
            "NodeService" => match (status("activeState"), status("subState")) {
                ("active" | "reloading", _) => Health::well("is active"),
                ("activating", "start" | "start-pre" | "start-post") => Health::Starting("is starting".to_owned()),
                (state, "") => Health::Unwell(format!("is {state}")),
                (state, detail) => Health::Unwell(format!("is {state} ({detail})")),
            },
            _ => self.health_by_conditions(object),
        }
    }

    /// How long it has been as it is.
    pub(crate) fn time_in_state(&self, object: &Object) -> Option<Duration> {
        let deleted = object.at("/metadata/deletedSecondsAgo").as_i64().map(|ago| Duration::seconds(ago.min(1 << 32)));
        if object.is_being_deleted() {
            return deleted.or_else(|| self.since(object, object.time("/metadata/deletionTimestamp")));
        }
        let conditions = object.conditions();
        let has_times = conditions.iter().any(|condition| time(&condition["lastTransitionTime"]).is_some());
        let by_table = object.age.filter(|_| !has_times);
        by_table.or_else(|| self.since(object, object.changed_at()))
    }

    /// Most classes make no volume until a pod wants it.
    fn health_of_pending_claim(&self, claim: &Object) -> Health {
        let class = claim.text("/spec/storageClassName").and_then(|name| self.find("StorageClass", None, name));
        let is_lazy = class.is_some_and(|class| class.at("/volumeBindingMode") == "WaitForFirstConsumer");
        let is_new = self.age(claim).is_some_and(|age| age < TIME_TO_BIND);
        if is_lazy && self.pods_of(claim).is_empty() {
            Health::Starting("waits for a pod to use it".to_owned())
        } else if is_new {
            Health::Starting("is not bound yet".to_owned())
        } else {
            Health::Unwell("is Pending".to_owned())
        }
    }
}
