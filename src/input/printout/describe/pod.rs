//! The description of a pod, and the template in that of a workload.

use super::common::{annotations, any, conditions, taint};
use super::container;
use super::section::Section;
use crate::input::printout::values::{age, count, labels};
use crate::model::duration::Duration;
use crate::model::time::Timestamp;
use crate::value::{Value, map};

pub(super) fn body(top: Section<'_>) -> Value {
    let statuses = |key| any(top.at(key).children().filter_map(container::status));
    let (node, host_ip) = top.get("Node").and_then(|node| node.split_once('/')).unzip();
    let mut spec = spec(top);
    spec["nodeName"] = node.filter(|name| !name.is_empty()).into();
    map! {
        "spec": spec,
        "status": map! {
            "phase": top.get("Status").filter(|status| !status.starts_with("Terminating")),
            "reason": top.get("Reason"),
            "message": top.get("Message"),
            "startTime": top.time("Start Time"),
            "hostIP": host_ip.filter(|address| !address.is_empty()),
            "podIP": top.get("IP"),
            "qosClass": top.get("QoS Class"),
            "conditions": conditions(top),
            "initContainerStatuses": statuses("Init Containers"),
            "containerStatuses": statuses("Containers"),
        },
    }
}

pub(super) fn template(top: Section<'_>) -> Value {
    let template = top.at("Pod Template");
    let (labels, annotations) = (labels(template.at("Labels").items()), annotations(template.at("Annotations")));
    map! {"metadata": map! {"labels": labels, "annotations": annotations}, "spec": spec(template)}
}

fn spec(pod: Section<'_>) -> Value {
    let containers = |key| any(pod.at(key).children().map(container::spec));
    map! {
        "serviceAccountName": pod.get("Service Account"),
        "priorityClassName": pod.get("Priority Class Name"),
        "runtimeClassName": pod.get("Runtime Class Name"),
        "initContainers": containers("Init Containers"),
        "containers": containers("Containers"),
        "volumes": any(pod.at("Volumes").children().map(volume)),
        "nodeSelector": labels(pod.at("Node-Selectors").items()),
        "tolerations": any(pod.at("Tolerations").items().map(toleration)),
    }
}

/// `key:NoExecute op=Exists for 300s`, or `op=Exists` alone.
fn toleration(text: &str) -> Value {
    let mut toleration = taint(text.split(' ').next().filter(|first| *first != "op=Exists").unwrap_or(""));
    toleration["operator"] = if text.contains("op=Exists") { "Exists" } else { "Equal" }.into();
    toleration["tolerationSeconds"] = text.split_once(" for ").and_then(|(_, seconds)| count(seconds)).into();
    toleration
}

fn volume(volume: Section<'_>) -> Value {
    let mut source = volume_source(volume);
    source["name"] = volume.key().into();
    source
}

/// An object with the one member that names the source, or with none for a type that is not read.
pub(super) fn volume_source(source: Section<'_>) -> Value {
    let optional = source.flag("Optional");
    match source.at("Type").text().split(' ').next().unwrap_or("") {
        "PersistentVolumeClaim" => {
            map! {"persistentVolumeClaim": map! {"claimName": source.get("ClaimName"), "readOnly": source.flag("ReadOnly")}}
        }
        "ConfigMap" => map! {"configMap": map! {"name": source.get("Name"), "optional": optional}},
        "Secret" => map! {"secret": map! {"secretName": source.get("SecretName"), "optional": optional}},
        "HostPath" => map! {"hostPath": map! {"path": source.get("Path"), "type": source.get("HostPathType")}},
        "EmptyDir" => map! {"emptyDir": map! {"medium": source.get("Medium"), "sizeLimit": source.get("SizeLimit")}},
        "NFS" => map! {"nfs": map! {"server": source.get("Server"), "path": source.get("Path")}},
        "CSI" => map! {"csi": map! {"driver": source.get("Driver")}},
        "LocalVolume" => map! {"local": map! {"path": source.get("Path")}},
        "Projected" => map! {"projected": map! {}},
        "DownwardAPI" => map! {"downwardAPI": map! {}},
        "EphemeralVolume" => map! {"ephemeral": map! {}},
        _ => map! {},
    }
}

/// The scheduler's first Event is as old as the pod, and its last as old as the pod's start.
pub(super) fn age_and_time(top: Section<'_>) -> (Option<Duration>, Option<Timestamp>) {
    let events = top.at("Events").rows();
    let oldest = |reason: &str| {
        let rows = events.iter().filter(|row| row.contains(&("Reason", reason)));
        let ages = rows.filter_map(|row| row.iter().find(|(heading, _)| *heading == "Age"));
        // `2m (x9 over 14m)`
        ages.filter_map(|(_, cell)| age(cell.trim_end_matches(')').rsplit(' ').next()?)).max()
    };
    let start = top.get("Start Time").and_then(Timestamp::parse_rfc2822);
    let (scheduled, waiting) = (oldest("Scheduled"), oldest("FailedScheduling"));
    (waiting.max(scheduled), start.zip(scheduled).map(|(start, age)| start + age))
}
