//! Which workload a pod belongs to: by its owner reference where it was captured, and by its name elsewhere.

use std::borrow::Cow;
use std::sync::Arc;

use super::inventory::{Inventory, may_agree, only};
use super::object::{Detail, Object, text};
use crate::model::object::ObjectRef;
use crate::model::origin::{could_be_generated, workload_of};

/// The kinds that own pods, likeliest first.
pub(super) const WORKLOADS: [&str; 7] =
    ["Deployment", "StatefulSet", "DaemonSet", "CronJob", "Job", "ReplicationController", "ReplicaSet"];

impl Inventory {
    /// The thing to fix: a pod's or ReplicaSet's Deployment, a Job's CronJob, or else the object itself.
    pub(crate) fn top_owner(&self, id: &ObjectRef) -> ObjectRef {
        match self.get(id).filter(|object| object.id == *id) {
            Some(object) => self.top_owner_of(object).into_owned(),
            None => self.find_top_owner(id),
        }
    }

    /// It is asked of each pod for each Service, so it is kept.
    pub(super) fn top_owner_of(&self, object: &Object) -> Cow<'_, ObjectRef> {
        match self.kept(object) {
            Some(kept) => Cow::Borrowed(kept.top_owner.get_or_init(|| self.find_top_owner(&object.id))),
            None => Cow::Owned(self.find_top_owner(&object.id)),
        }
    }

    fn find_top_owner(&self, id: &ObjectRef) -> ObjectRef {
        let mut top = self.completed(id);
        // Pod, ReplicaSet, Deployment is the longest chain, and references that run in a circle must end too.
        for _ in 0..2 {
            let Some(owner) = self.owner(&top) else { break };
            top = self.completed(&owner);
        }
        top
    }

    /// With the kind and namespace that the inventory knows.
    pub(crate) fn completed(&self, id: &ObjectRef) -> ObjectRef {
        match self.known(id) {
            Some(known) => ObjectRef::new(&known.id.kind, known.namespace().or(id.namespace.as_deref()), &id.name),
            None => id.clone(),
        }
    }

    /// Like [`Inventory::get`], but a `Workload` may be of any kind.
    pub(super) fn known(&self, id: &ObjectRef) -> Option<&Arc<Object>> {
        match id.kind.as_str() {
            "Workload" => self.workload(id.namespace.as_deref(), &id.name),
            _ => self.get(id),
        }
    }

    pub(super) fn workload(&self, namespace: Option<&str>, name: &str) -> Option<&Arc<Object>> {
        // Most names are nobody's.
        self.with_name(name).next()?;
        WORKLOADS.iter().find_map(|kind| self.find(kind, namespace, name))
    }

    pub(super) fn owner(&self, id: &ObjectRef) -> Option<ObjectRef> {
        if !matches!(id.kind.as_str(), "Pod" | "ReplicaSet" | "Job") {
            return None;
        }
        let Some(object) = self.get(id).filter(|object| object.detail > Detail::Row) else {
            return self.owner_by_name(id);
        };
        let references = object.list("/metadata/ownerReferences");
        // Older `--save` bundles hold pods without their labels and owners. Every pod that a workload makes has labels.
        if references.is_empty() && id.kind == "Pod" && object.at("/metadata/labels").is_null() {
            return self.owner_by_name(id).filter(|owner| owner.kind != "StatefulSet" || self.get(owner).is_some());
        }
        let reference = references.iter().find(|it| it["controller"] == true).or(references.first())?;
        let (kind, name) = (text(&reference["kind"])?, text(&reference["name"])?);
        // A node or a ConfigMap owns a pod without making it, and what an operator makes is still a workload to look at.
        let counts =
            if id.kind == "Pod" { !matches!(kind, "Node" | "ConfigMap" | "Secret") } else { WORKLOADS.contains(&kind) };
        counts.then(|| ObjectRef::new(kind, id.namespace.as_deref(), name))
    }

    fn owner_by_name(&self, id: &ObjectRef) -> Option<ObjectRef> {
        let (namespace, (stem, suffix)) = (id.namespace.as_deref(), id.name.rsplit_once('-')?);
        let is_number = suffix.bytes().all(|byte| byte.is_ascii_digit());
        let (kind, name) = match id.kind.as_str() {
            "Job" => ("CronJob", Some(stem).filter(|_| is_number && suffix.len() >= 8)?),
            "ReplicaSet" => {
                let is_hash = suffix.len() >= 6 && (is_number || could_be_generated(suffix));
                ("Deployment", Some(stem).filter(|_| is_hash)?)
            }
            _ => match (self.workload(namespace, stem), workload_of(&id.name)) {
                (Some(known), _) => (known.id.kind.as_str(), stem),
                (None, name) if name == id.name => return None,
                (None, name) if let Some(known) = self.workload(namespace, name) => (known.id.kind.as_str(), name),
                (None, name) if name == stem => (if suffix.len() < 5 { "StatefulSet" } else { "Workload" }, name),
                // A CronJob names its Jobs after the minute, and a hash is never all digits for long.
                (None, name) if stem[name.len() + 1..].parse::<u32>().is_ok() => ("Workload", name),
                (None, name) => ("Deployment", name),
            },
        };
        Some(ObjectRef::new(kind, namespace, name))
    }

    /// The pods or ReplicaSets of a workload.
    pub(super) fn owned(&self, kind: &str, id: &ObjectRef) -> Vec<&Arc<Object>> {
        let top = self.top_owner(id);
        let is_under = |object: &&Arc<Object>| {
            let is_direct = || self.owner(&object.id).is_some_and(|owner| owner.name == id.name);
            object.is(kind)
                && may_agree(object.namespace(), top.namespace.as_deref())
                && (top.name == id.name || object.id.name == id.name || is_direct())
        };
        self.by_owner.get(&top.name).into_iter().flatten().filter(is_under).collect()
    }

    /// The pod or workload that a file such as `cart.log` or `cart.previous.log` is named after.
    pub(crate) fn named(&self, name: &str) -> Option<ObjectRef> {
        let through_pods = || {
            let mut owners: Vec<_> = self.by_owner.get(name)?.iter().map(|pod| self.top_owner(&pod.id)).collect();
            owners.dedup();
            only(owners.into_iter())
        };
        let own = self.workload(None, name).or_else(|| self.find("Pod", None, name));
        own.map(|object| object.id.clone()).or_else(through_pods)
    }

    /// The pod itself, or a workload's pods, whether or not the workload was captured.
    pub(crate) fn pods_under(&self, id: &ObjectRef) -> Vec<&Arc<Object>> {
        if id.kind == "Pod" { Vec::from_iter(self.get(id)) } else { self.owned("Pod", id) }
    }

    /// The only pod that was captured, if it is unwell and has ended a run.
    pub(crate) fn only_failing_pod(&self) -> Option<ObjectRef> {
        let is_failing = |pod: &&Arc<Object>| self.health_of(pod).is_unwell() && pod.last_exit(None).is_some();
        let pods = self.objects().iter().filter(|object| object.is("Pod"));
        only(pods).filter(is_failing).map(|pod| pod.id.clone())
    }

    pub(crate) fn node_of(&self, id: &ObjectRef) -> Option<&str> {
        self.get(id)?.text("/spec/nodeName")
    }
}
