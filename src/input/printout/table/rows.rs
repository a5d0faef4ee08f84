//! The row of each kind but pods, as the part of the object that it shows.

use super::columns::Row;
use crate::input::printout::values::{
    access_modes, claim_ref, condition, count, deletion_timestamp, flag, fraction, label_selector, labels, list,
    subsets,
};
use crate::value::{Map, Value, map};

pub(super) fn name_only(_: &Row<'_>) -> Option<Value> {
    Some(map! {})
}

pub(super) fn node(row: &Row<'_>) -> Option<Value> {
    let states = list(row.text("STATUS"));
    let ready = match *states.first()? {
        "Ready" => "True",
        "NotReady" => "False",
        "Unknown" => "Unknown",
        _ => return None,
    };
    let role = |role: &str| (format!("node-role.kubernetes.io/{role}"), Value::from(""));
    let roles: Map = list(row.text("ROLES")).into_iter().map(role).collect();
    Some(map! {
        "metadata": map! {"labels": roles},
        "spec": map! {"unschedulable": states.contains(&"SchedulingDisabled")},
        "status": map! {
            "conditions": [map! {"type": "Ready", "status": ready}],
            "addresses": row.get("INTERNAL-IP").map(|address| Value::from([map! {"type": "InternalIP", "address": address}])),
            "nodeInfo": map! {"kubeletVersion": row.get("VERSION"), "containerRuntimeVersion": row.get("CONTAINER-RUNTIME")},
        },
    })
}

/// `-o wide` adds the selector, and the name and image of each container.
fn workload_spec(row: &Row<'_>, replicas: Option<i64>) -> Value {
    let pairs = list(row.text("CONTAINERS")).into_iter().zip(list(row.text("IMAGES")));
    let containers: Vec<_> = pairs.map(|(name, image)| map! {"name": name, "image": image}).collect();
    let template = (!containers.is_empty()).then(|| map! {"spec": map! {"containers": containers}});
    map! {"replicas": replicas, "selector": row.get("SELECTOR").map(label_selector), "template": template}
}

/// Before 1.13 it had DESIRED and CURRENT in place of READY.
pub(super) fn deployment(row: &Row<'_>) -> Option<Value> {
    let available = count(row.text("AVAILABLE"))?;
    let (ready, desired) = fraction(row.text("READY")).or_else(|| Some((available, count(row.text("DESIRED"))?)))?;
    let updated = count(row.text("UP-TO-DATE"));
    let status = map! {"readyReplicas": ready, "updatedReplicas": updated, "availableReplicas": available};
    Some(map! {"spec": workload_spec(row, Some(desired)), "status": status})
}

pub(super) fn replica_set(row: &Row<'_>) -> Option<Value> {
    let status = map! {"replicas": count(row.text("CURRENT"))?, "readyReplicas": count(row.text("READY"))?};
    Some(map! {"spec": workload_spec(row, count(row.text("DESIRED"))), "status": status})
}

pub(super) fn stateful_set(row: &Row<'_>) -> Option<Value> {
    let (ready, desired) = fraction(row.text("READY")).filter(|_| row.text("STATUS").is_empty())?;
    Some(map! {"spec": workload_spec(row, Some(desired)), "status": map! {"readyReplicas": ready}})
}

pub(super) fn daemon_set(row: &Row<'_>) -> Option<Value> {
    let mut spec = workload_spec(row, None);
    spec["template"]["spec"]["nodeSelector"] = labels(list(row.text("NODE SELECTOR")));
    let status = map! {
        "desiredNumberScheduled": count(row.text("DESIRED"))?,
        "currentNumberScheduled": count(row.text("CURRENT")),
        "numberReady": count(row.text("READY"))?,
        "updatedNumberScheduled": count(row.text("UP-TO-DATE")),
        "numberAvailable": count(row.text("AVAILABLE")),
    };
    Some(map! {"spec": spec, "status": status})
}

/// The STATUS column came with 1.30.
pub(super) fn job(row: &Row<'_>) -> Option<Value> {
    let (succeeded, completions) = fraction(row.text("COMPLETIONS"))?;
    let outcome = match row.text("STATUS") {
        outcome @ ("Complete" | "Failed" | "Suspended") => Some(outcome),
        _ => (succeeded >= completions).then_some("Complete"),
    };
    let mut spec = workload_spec(row, None);
    spec["completions"] = completions.into();
    let conditions = outcome.map(|outcome| [condition(outcome, true)]);
    Some(map! {"spec": spec, "status": map! {"succeeded": succeeded, "conditions": conditions}})
}

pub(super) fn cron_job(row: &Row<'_>) -> Option<Value> {
    Some(map! {"spec": map! {"schedule": row.get("SCHEDULE"), "suspend": flag(row.text("SUSPEND"))?}})
}

/// A port is `80/TCP`, or `80:30080/TCP` with its node port.
pub(super) fn service(row: &Row<'_>) -> Option<Value> {
    let port = |text: &str| {
        let (numbers, protocol) = text.split_once('/')?;
        let node_port = numbers.split_once(':').and_then(|(_, node_port)| count(node_port));
        Some(map! {"port": count(numbers)?, "nodePort": node_port, "protocol": protocol})
    };
    let is_external = row.text("TYPE") == "ExternalName";
    Some(map! {"spec": map! {
        "type": row.get("TYPE"),
        "clusterIP": row.get("CLUSTER-IP"),
        "externalName": row.get("EXTERNAL-IP").filter(|_| is_external),
        "ports": list(row.text("PORT(S)")).into_iter().map(port).collect::<Option<Vec<_>>>()?,
        "selector": labels(list(row.text("SELECTOR"))),
    }})
}

pub(super) fn endpoints(row: &Row<'_>) -> Option<Value> {
    Some(map! {"subsets": subsets(row.text("ENDPOINTS"))})
}

/// The row lists addresses whether they are ready or not.
pub(super) fn endpoint_slice(row: &Row<'_>) -> Option<Value> {
    let shown = |heading| list(row.text(heading).split(" + ").next().unwrap_or("")).into_iter();
    let ports: Vec<_> = shown("PORTS").map(|port| map! {"port": count(port)}).collect();
    let endpoints: Vec<_> = shown("ENDPOINTS").map(|address| map! {"addresses": [address]}).collect();
    Some(map! {"addressType": row.get("ADDRESSTYPE")?, "ports": ports, "endpoints": endpoints})
}

pub(super) fn volume(row: &Row<'_>) -> Option<Value> {
    let phase = row.get("STATUS")?;
    Some(map! {
        "metadata": map! {"deletionTimestamp": deletion_timestamp(phase)},
        "spec": map! {
            "capacity": map! {"storage": row.get("CAPACITY")},
            "accessModes": access_modes(row.text("ACCESS MODES")),
            "persistentVolumeReclaimPolicy": row.get("RECLAIM POLICY"),
            "claimRef": claim_ref(row.text("CLAIM")),
            "storageClassName": row.get("STORAGECLASS"),
            "volumeMode": row.get("VOLUMEMODE"),
        },
        "status": map! {"phase": (phase != "Terminating").then_some(phase), "reason": row.get("REASON")},
    })
}

pub(super) fn claim(row: &Row<'_>) -> Option<Value> {
    let phase = row.get("STATUS")?;
    Some(map! {
        "metadata": map! {"deletionTimestamp": deletion_timestamp(phase)},
        "spec": map! {
            "volumeName": row.get("VOLUME"),
            "storageClassName": row.get("STORAGECLASS"),
            "volumeMode": row.get("VOLUMEMODE"),
        },
        "status": map! {
            "phase": (phase != "Terminating").then_some(phase),
            "capacity": row.get("CAPACITY").map(|storage| map! {"storage": storage}),
            "accessModes": row.get("ACCESS MODES").map(access_modes),
        },
    })
}

pub(super) fn storage_class(row: &Row<'_>) -> Option<Value> {
    let is_default = row.text("NAME").ends_with(" (default)");
    Some(map! {
        "metadata": map! {"annotations": is_default.then(|| map! {"storageclass.kubernetes.io/is-default-class": "true"})},
        "provisioner": row.get("PROVISIONER")?,
        "reclaimPolicy": row.get("RECLAIMPOLICY"),
        "volumeBindingMode": row.get("VOLUMEBINDINGMODE"),
    })
}

/// Each cell is like `pods: 9/10, requests.cpu: 900m/1`.
pub(super) fn quota(row: &Row<'_>) -> Option<Value> {
    let (mut used, mut hard) = (Map::default(), Map::default());
    for entry in ["REQUEST", "LIMIT"].iter().filter_map(|heading| row.get(heading)).flat_map(|cell| cell.split(", ")) {
        let (resource, amounts) = entry.split_once(": ")?;
        let amounts = amounts.split_once('/')?;
        used.insert(resource, amounts.0.into());
        hard.insert(resource, amounts.1.into());
    }
    Some(map! {"spec": map! {"hard": hard.clone()}, "status": map! {"hard": hard, "used": used}})
}

pub(super) fn network_policy(row: &Row<'_>) -> Option<Value> {
    Some(map! {"spec": map! {"podSelector": label_selector(row.text("POD-SELECTOR"))}})
}

pub(super) fn namespace(row: &Row<'_>) -> Option<Value> {
    let phase = row.get("STATUS").filter(|phase| matches!(*phase, "Active" | "Terminating"))?;
    let metadata = map! {"deletionTimestamp": deletion_timestamp(phase)};
    row.text("NAMESPACE").is_empty().then(|| map! {"metadata": metadata, "status": map! {"phase": phase}})
}

pub(super) fn runtime_container(row: &Row<'_>) -> Option<Value> {
    Some(map! {
        "spec": map! {"container": row.get("NAME")?, "pod": row.get("POD")},
        "status": map! {"state": row.get("STATE")?, "attempt": count(row.text("ATTEMPT"))?},
    })
}
