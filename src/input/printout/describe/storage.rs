//! The descriptions of volumes, claims and their classes.

use super::common::{any, conditions};
use super::pod::volume_source;
use super::section::Section;
use crate::input::printout::values::{access_modes, claim_ref, requirement};
use crate::value::{Value, map};

fn phase(top: Section<'_>) -> Option<&str> {
    top.get("Status").filter(|status| !status.starts_with("Terminating"))
}

pub(super) fn volume(top: Section<'_>) -> Value {
    let term = |term: Section<'_>| map! {"matchExpressions": any(term.items().map(requirement))};
    let terms = any(top.at("Node Affinity").at("Required Terms").children().map(term));
    let mut spec = volume_source(top.at("Source"));
    spec["storageClassName"] = top.get("StorageClass").into();
    spec["claimRef"] = top.get("Claim").and_then(claim_ref).into();
    spec["persistentVolumeReclaimPolicy"] = top.get("Reclaim Policy").into();
    spec["accessModes"] = top.get("Access Modes").map(access_modes).into();
    spec["volumeMode"] = top.get("VolumeMode").into();
    spec["capacity"] = map! {"storage": top.get("Capacity")};
    spec["nodeAffinity"] = terms.map(|terms| map! {"required": map! {"nodeSelectorTerms": terms}}).into();
    map! {"spec": spec, "status": map! {"phase": phase(top), "message": top.get("Message")}}
}

pub(super) fn claim(top: Section<'_>) -> Value {
    map! {
        "spec": map! {
            "storageClassName": top.get("StorageClass"),
            "volumeName": top.get("Volume"),
            "volumeMode": top.get("VolumeMode"),
        },
        "status": map! {
            "phase": phase(top),
            "capacity": top.get("Capacity").map(|storage| map! {"storage": storage}),
            "accessModes": top.get("Access Modes").map(access_modes),
            "conditions": conditions(top),
        },
    }
}

pub(super) fn class(top: Section<'_>) -> Value {
    let is_default = top.get("IsDefaultClass") == Some("Yes");
    map! {
        "metadata": map! {"annotations": is_default.then(|| map! {"storageclass.kubernetes.io/is-default-class": "true"})},
        "provisioner": top.get("Provisioner"),
        "reclaimPolicy": top.get("ReclaimPolicy"),
        "volumeBindingMode": top.get("VolumeBindingMode"),
    }
}
