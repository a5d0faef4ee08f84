//! The kinds of Kubernetes object, and which of them are worth reading.

use crate::model::kind::Kind;
use crate::value::Value;

/// They hold secrets, or schemas by the megabyte.
const NEVER_READ: [&str; 3] = ["Secret", "ConfigMap", "CustomResourceDefinition"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Worth {
    Always,
    /// Only if it has `status.conditions`.
    WithConditions,
    Never,
}

/// `api_version` is empty where the document gives none.
pub(super) fn worth(kind: &str, api_version: &str) -> Worth {
    match built_in_group(kind) {
        Some(group) if is_of_group(api_version, group) => Worth::Always,
        _ if NEVER_READ.contains(&kind) => Worth::Never,
        _ => Worth::WithConditions,
    }
}

/// An add-on's kind that is named like a built-in one takes its group: `Service.serving.knative.dev`.
pub(crate) fn unambiguous(kind: &str, api_version: &str) -> String {
    match (built_in_group(kind), api_version.split_once('/')) {
        (Some(own), Some((group, _))) if !is_of_group(api_version, own) => format!("{kind}.{group}"),
        _ => kind.to_owned(),
    }
}

fn built_in_group(kind: &str) -> Option<&'static str> {
    Kind::named(kind).filter(|kind| is_always_read(kind)).map(Kind::group)
}

/// A list of such a kind shows what is absent. An Event is read as a record, and not as an object.
fn is_always_read(kind: &Kind) -> bool {
    kind.name != "Event" && !NEVER_READ.contains(&kind.name)
}

/// A `List` has the version `v1` whatever it holds, and several kinds began in `extensions`.
fn is_of_group(api_version: &str, group: &str) -> bool {
    api_version.split_once('/').is_none_or(|(stated, _)| stated == group || stated == "extensions")
}

/// The kind and namespace in a `selfLink`, such as `/api/v1/namespaces/shop/pods/cart-0`.
pub(super) fn of_link(link: &str) -> Option<(&'static str, Option<&str>)> {
    let (namespace, resource) = match link.split('/').collect::<Vec<_>>()[..] {
        ["", "api", _, "namespaces", namespace, resource, ..]
        | ["", "apis", _, _, "namespaces", namespace, resource, ..] => (Some(namespace), resource),
        ["", "api", _, resource, ..] | ["", "apis", _, _, resource, ..] => (None, resource),
        _ => return None,
    };
    Kind::called(resource)
        .filter(|kind| kind.plural == resource && is_always_read(kind))
        .map(|kind| (kind.name, namespace))
}

/// The kind of an object that does not state it, by a member that only this kind has.
pub(super) fn of_shape(object: &Value) -> Option<&'static str> {
    const TELLING: [(&str, &str); 15] = [
        ("/spec/containers", "Pod"),
        ("/status/containerStatuses", "Pod"),
        ("/status/nodeInfo", "Node"),
        ("/spec/clusterIP", "Service"),
        ("/spec/strategy", "Deployment"),
        ("/spec/serviceName", "StatefulSet"),
        ("/status/desiredNumberScheduled", "DaemonSet"),
        ("/spec/jobTemplate", "CronJob"),
        ("/spec/backoffLimit", "Job"),
        ("/spec/persistentVolumeReclaimPolicy", "PersistentVolume"),
        ("/spec/resources/requests/storage", "PersistentVolumeClaim"),
        ("/subsets", "Endpoints"),
        ("/addressType", "EndpointSlice"),
        ("/provisioner", "StorageClass"),
        ("/status/hard", "ResourceQuota"),
    ];
    let linked = object["metadata"]["selfLink"].as_str().and_then(of_link).map(|(kind, _)| kind);
    let has = |member: &str| member.rsplit_once('/').is_some_and(|(above, key)| object.at(above).get(key).is_some());
    let told = || TELLING.iter().find(|(member, _)| has(member)).map(|(_, kind)| *kind);
    let is_replica_set =
        object["metadata"]["labels"]["pod-template-hash"].is_string() && object["spec"]["template"].is_object();
    linked.or_else(told).or(is_replica_set.then_some("ReplicaSet"))
}
