//! The descriptions of nodes, quotas and service accounts.

use super::common::{any, conditions, taint};
use super::section::Section;
use crate::model::time::Timestamp;
use crate::value::{Map, Value, map};

pub(super) fn node(top: Section<'_>) -> Value {
    let address = |line: Section<'_>| map! {"type": line.key(), "address": line.text()};
    let info = top.at("System Info");
    map! {
        "spec": map! {
            "taints": any(top.at("Taints").items().map(taint)),
            "unschedulable": top.flag("Unschedulable"),
            "podCIDR": top.get("PodCIDR"),
        },
        "status": map! {
            "conditions": conditions(top),
            "addresses": any(top.at("Addresses").children().map(address)),
            "capacity": top.at("Capacity").to_map(),
            "allocatable": top.at("Allocatable").to_map(),
            "nodeInfo": map! {
                "kubeletVersion": info.get("Kubelet Version"),
                "containerRuntimeVersion": info.get("Container Runtime Version"),
                "operatingSystem": info.get("Operating System"),
                "architecture": info.get("Architecture"),
            },
        },
    }
}

/// A ready node renews its lease every ten seconds, which dates the description.
pub(super) fn last_heartbeat(top: Section<'_>) -> Option<Timestamp> {
    let is_ready = conditions(top)?.iter().any(|it| it["type"] == "Ready" && it["status"] == "True");
    Timestamp::parse_rfc2822(top.at("Lease").get("RenewTime").filter(|_| is_ready)?)
}

pub(super) fn quota(top: Section<'_>) -> Value {
    let (mut used, mut hard) = (Map::default(), Map::default());
    for row in top.children().skip_while(|row| !row.line.starts_with("--")).skip(1) {
        if let [resource, in_use, limit] = row.line.split_whitespace().collect::<Vec<_>>()[..] {
            used.insert(resource, in_use.into());
            hard.insert(resource, limit.into());
        }
    }
    map! {"spec": map! {"hard": hard.clone()}, "status": map! {"hard": hard, "used": used}}
}

pub(super) fn service_account(top: Section<'_>) -> Value {
    let secret = |item: &str| map! {"name": item.trim_end_matches(" (not found)")};
    map! {"imagePullSecrets": any(top.at("Image pull secrets").items().map(secret))}
}
