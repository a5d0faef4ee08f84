//! The descriptions of the kinds that make pods.

use super::common::conditions;
use super::pod::template;
use super::section::Section;
use crate::input::printout::values::{count_of, label_selector, labels, list};
use crate::value::{Value, map};

fn spec(top: Section<'_>) -> Value {
    let (replicas, selector) = (count_of(top.at("Replicas").text(), "desired"), top.get("Selector"));
    map! {"replicas": replicas, "selector": selector.map(label_selector), "template": template(top)}
}

/// `Pods Status` counts pods by phase. A running pod need not be ready, so it tells only that none is.
fn ready_if_none_runs(top: Section<'_>) -> Option<i64> {
    count_of(top.at("Pods Status").text(), "Running").filter(|running| *running == 0)
}

pub(super) fn deployment(top: Section<'_>) -> Value {
    let replicas = |word| count_of(top.at("Replicas").text(), word);
    let mut spec = spec(top);
    spec["strategy"] = map! {"type": top.get("StrategyType")};
    let status = map! {
        "replicas": replicas("total"),
        "updatedReplicas": replicas("updated"),
        // A pod is available once it has been ready for `minReadySeconds`.
        "readyReplicas": replicas(" available"),
        "availableReplicas": replicas(" available"),
        "unavailableReplicas": replicas("unavailable"),
        "conditions": conditions(top),
    };
    map! {"spec": spec, "status": status}
}

pub(super) fn replica_set(top: Section<'_>) -> Value {
    let replicas = count_of(top.at("Replicas").text(), "current");
    let status = map! {"replicas": replicas, "readyReplicas": ready_if_none_runs(top), "conditions": conditions(top)};
    map! {"spec": spec(top), "status": status}
}

pub(super) fn stateful_set(top: Section<'_>) -> Value {
    let replicas = count_of(top.at("Replicas").text(), "total");
    map! {"spec": spec(top), "status": map! {"replicas": replicas, "readyReplicas": ready_if_none_runs(top)}}
}

pub(super) fn daemon_set(top: Section<'_>) -> Value {
    let mut spec = spec(top);
    spec["template"]["spec"]["nodeSelector"] = labels(list(top.at("Node-Selector").text()));
    let available = top.count("Number of Nodes Scheduled with Available Pods");
    let status = map! {
        "desiredNumberScheduled": top.count("Desired Number of Nodes Scheduled"),
        "currentNumberScheduled": top.count("Current Number of Nodes Scheduled"),
        "updatedNumberScheduled": top.count("Number of Nodes Scheduled with Up-to-date Pods"),
        "numberReady": available,
        "numberAvailable": available,
        "numberMisscheduled": top.count("Number of Nodes Misscheduled"),
    };
    map! {"spec": spec, "status": status}
}

/// kubectl prints no conditions of a Job, but they follow from its counts and Events.
pub(super) fn job(top: Section<'_>) -> Value {
    let pods = |word| count_of(top.at("Pods Statuses").text(), word);
    let (active, limit) = (pods("Active").or(pods("Running")), top.count("Backoff Limit"));
    let has_event = |reason: &&str| top.at("Events").rows().iter().any(|row| row.contains(&("Reason", reason)));
    let is_over_limit = active == Some(0) && pods("Failed").zip(limit).is_some_and(|(failed, limit)| failed > limit);
    let failure = ["BackoffLimitExceeded", "DeadlineExceeded"].into_iter().find(has_event);
    let outcome = match failure.or(is_over_limit.then_some("BackoffLimitExceeded")) {
        _ if top.at("Completed At").exists() => Value::from([map! {"type": "Complete", "status": "True"}]),
        Some(reason) => Value::from([map! {"type": "Failed", "status": "True", "reason": reason}]),
        None => Value::Null,
    };
    let mut spec = spec(top);
    spec["parallelism"] = top.count("Parallelism").into();
    spec["completions"] = top.count("Completions").into();
    spec["backoffLimit"] = limit.into();
    spec["activeDeadlineSeconds"] = top.count("Active Deadline Seconds").into();
    spec["suspend"] = top.flag("Suspend").into();
    let status = map! {
        "startTime": top.time("Start Time"),
        "completionTime": top.time("Completed At"),
        "active": active,
        "succeeded": pods("Succeeded"),
        "failed": pods("Failed"),
        "conditions": outcome,
    };
    map! {"spec": spec, "status": status}
}

pub(super) fn cron_job(top: Section<'_>) -> Value {
    let job = map! {"spec": map! {"template": template(top)}};
    map! {
        "spec": map! {"schedule": top.get("Schedule"), "suspend": top.flag("Suspend"), "jobTemplate": job},
        "status": map! {"lastScheduleTime": top.time("Last Schedule Time")},
    }
}

pub(super) fn autoscaler(top: Section<'_>) -> Value {
    let target = top.get("Reference").and_then(|target| target.split_once('/'));
    map! {
        "spec": map! {
            "scaleTargetRef": target.map(|(kind, name)| map! {"kind": kind, "name": name}),
            "minReplicas": top.count("Min replicas"),
            "maxReplicas": top.count("Max replicas"),
        },
        "status": map! {"conditions": conditions(top)},
    }
}
