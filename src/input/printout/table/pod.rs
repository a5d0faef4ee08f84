//! A row of `kubectl get pods`, whose STATUS column stands for several fields.

use super::columns::Row;
use crate::input::printout::values::{age, condition, count, deletion_timestamp, fraction};
use crate::model::duration::Duration;
use crate::value::{Value, map};

/// More is no pod's row.
const MAX_CONTAINERS: i64 = 100;
/// Why a container has ended. Any other word of a container's is why it waits.
const ENDINGS: [&str; 6] =
    ["Completed", "Error", "OOMKilled", "StartError", "ContainerCannotRun", "ContainerStatusUnknown"];
/// Why the kubelet gave up a whole pod. So does any reason that begins with `OutOf`.
const POD_FAILURES: [&str; 9] = [
    "Evicted",
    "Preempting",
    "NodeAffinity",
    "NodeShutdown",
    "Shutdown",
    "Terminated",
    "DeadlineExceeded",
    "UnexpectedAdmissionError",
    "SysctlForbidden",
];

/// The containers have no names. The last one stands for that of which the row speaks.
pub(super) fn body(row: &Row<'_>) -> Option<Value> {
    let (ready, total) = fraction(row.text("READY")).filter(|(_, total)| (1..=MAX_CONTAINERS).contains(total))?;
    let (printed, restarts) = (row.get("STATUS")?, count(row.text("RESTARTS"))?);
    let mut status = map! {"podIP": row.get("IP"), "conditions": [condition("Ready", ready == total)]};
    let containers = |state: Value| {
        let mut all: Vec<_> = (0..total).map(|nth| map! {"ready": nth < ready, "restartCount": 0}).collect();
        all[total as usize - 1] = map! {"ready": ready == total, "restartCount": restarts, "state": state};
        Value::from(all)
    };
    match printed {
        "Pending" | "Failed" | "Succeeded" | "Unknown" => status["phase"] = printed.into(),
        "SchedulingGated" => (status["phase"], status["reason"]) = ("Pending".into(), printed.into()),
        "Terminating" => status["containerStatuses"] = containers(Value::Null),
        _ if POD_FAILURES.contains(&printed) || printed.starts_with("OutOf") => {
            (status["phase"], status["reason"]) = ("Failed".into(), printed.into());
        }
        _ if let Some(init) = printed.strip_prefix("Init:") => {
            let state = container_state(if fraction(init).is_some() { "Running" } else { init });
            status["phase"] = "Pending".into();
            status["initContainerStatuses"] =
                Value::from([map! {"ready": false, "restartCount": restarts, "state": state}]);
        }
        _ => {
            let state = container_state(printed);
            status["phase"] = phase(printed, &state, ready > 0 || restarts > 0).into();
            status["containerStatuses"] = containers(state);
        }
    }
    let metadata = map! {"deletionTimestamp": deletion_timestamp(printed)};
    Some(map! {"metadata": metadata, "spec": map! {"nodeName": row.get("NODE")}, "status": status})
}

fn container_state(printed: &str) -> Value {
    match printed.split_once(':') {
        _ if matches!(printed, "Running" | "NotReady") => map! {"running": map! {}},
        Some(("ExitCode", code)) => map! {"terminated": map! {"exitCode": count(code)}},
        Some(("Signal", signal)) => map! {"terminated": map! {"signal": count(signal)}},
        _ if ENDINGS.contains(&printed) => {
            map! {"terminated": map! {"reason": printed, "exitCode": (printed == "Completed").then_some(0)}}
        }
        _ => map! {"waiting": map! {"reason": printed}},
    }
}

/// A pod that is restarted is Running, however its container has just ended.
fn phase(printed: &str, state: &Value, has_run: bool) -> &'static str {
    match state {
        _ if printed == "Completed" && !has_run => "Succeeded",
        _ if has_run || state["running"].is_object() => "Running",
        _ if state["terminated"].is_object() => "Failed",
        _ => "Pending",
    }
}

/// From `3 (40m ago)`.
pub(super) fn since_restart(row: &Row<'_>) -> Option<Duration> {
    age(row.text("RESTARTS").split_once('(')?.1.strip_suffix(" ago)")?)
}
