//! The health of a pod.

use std::sync::Arc;

use super::{Health, TIME_TO_START};
use crate::cluster::inventory::Inventory;
use crate::cluster::object::{Detail, Object, text, time};
use crate::cluster::probes::{LEAST_TIME_TO_GET_READY, time_to_get_ready};
use crate::model::duration::Duration;
use crate::value::Value;

/// A container in a crash loop is ready for a moment after each start.
const MOMENT: Duration = Duration::seconds(20);
/// So many restarts, at least this often, are a crash loop. The kubelet waits five minutes between them at most.
const RESTARTS_OF_LOOP: i64 = 6;
const LOOP_PERIOD: Duration = Duration::minutes(10);
/// A scheduler binds or refuses a pod in far less, even while it takes over from another.
const TIME_TO_SCHEDULE: Duration = Duration::seconds(45);

impl Inventory {
    pub(super) fn health_of_pod(&self, pod: &Object) -> Health {
        match pod.text("/status/phase") {
            Some("Succeeded") => return Health::well("has completed"),
            Some("Failed") if self.is_replaced(pod) => return Health::Gone,
            Some("Failed") => return Health::Unwell("has failed".to_owned()),
            _ if pod.is_being_deleted() || pod.at("/status").is_null() => return Health::Unknown,
            _ => {}
        }
        let all_ready = || pod.list("/status/containerStatuses").iter().map(|it| it["ready"] == true).min();
        match pod.condition("Ready") {
            Some(ready) if ready["status"] == "True" => self.health_of_ready_pod(pod, ready),
            None if all_ready() == Some(true) => self.health_of_ready_pod(pod, &Value::Null),
            _ => self.health_of_unready_pod(pod),
        }
    }

    fn health_of_ready_pod(&self, pod: &Object, ready: &Value) -> Health {
        if let Some(status) = pod.container_statuses().find(|status| self.may_be_between_crashes(pod, status)) {
            let restarts = status["restartCount"].as_i64().unwrap_or_default();
            let is_often = self.age(pod).is_some_and(|age| age.as_micros() / restarts.max(1) < LOOP_PERIOD.as_micros());
            return match restarts >= RESTARTS_OF_LOOP && is_often {
                true => Health::Unwell(format!("has restarted {restarts} times, and has only just started again")),
                false => Health::Unknown,
            };
        }
        let since = time(&ready["lastTransitionTime"]);
        let phrase = since.map_or("is Ready".to_owned(), |it| format!("has been Ready since {}", it.clock_text()));
        Health::Well { since, phrase }
    }

    /// A container whose last run was short has proved nothing until it has clearly outlived that run.
    fn may_be_between_crashes(&self, pod: &Object, status: &Value) -> bool {
        let Some(running_for) = self.running_for(pod, status) else { return false };
        let last = &status["lastState"]["terminated"];
        let last_run = time(&last["finishedAt"]).zip(time(&last["startedAt"])).map(|(end, start)| end.since(start));
        let has_not_outlived = last_run.is_some_and(|run| run < TIME_TO_START && running_for < run * 2);
        has_not_outlived || status["restartCount"].as_i64() >= Some(3) && running_for <= MOMENT
    }

    fn running_for(&self, pod: &Object, status: &Value) -> Option<Duration> {
        let running = status["state"].get("running").filter(|running| running.is_object())?;
        self.since(pod, time(&running["startedAt"])).or(pod.since_restart)
    }

    fn health_of_unready_pod(&self, pod: &Object) -> Health {
        let lasted = self.time_in_state(pod);
        let is_gated = pod.at("/status/reason") == "SchedulingGated"
            || pod.condition("PodScheduled").is_some_and(|it| it["reason"] == "SchedulingGated");
        if is_gated {
            return Health::Starting("waits for its scheduling gates".to_owned());
        }
        if pod.has_condition("PodScheduled", "False") {
            return Health::Unwell("is not scheduled".to_owned());
        }
        if is_untouched(pod) && lasted > Some(TIME_TO_SCHEDULE) {
            return Health::Unwell("has not been seen by a scheduler".to_owned());
        }
        if let Some(trouble) = pod.container_statuses().find_map(trouble_of) {
            return Health::Unwell(trouble);
        }
        // It may rightly take longer than any pod without such probes.
        let allowed = pod.containers().filter_map(time_to_get_ready).max();
        let is_late = |status: &Value| {
            let container = pod.containers().find(|container| container["name"] == status["name"]);
            // Only a probe holds back a container that has started. Older `--save` bundles hold pods without them.
            let by_unknown_probe = Some(LEAST_TIME_TO_GET_READY).filter(|_| status["started"] == true);
            let times = self.running_for(pod, status).zip(container.and_then(time_to_get_ready).or(by_unknown_probe));
            status["ready"] == false && times.is_some_and(|(running_for, allowed)| running_for > allowed)
        };
        let is_overdue = lasted > Some(TIME_TO_START).max(allowed);
        if is_overdue || pod.list("/status/containerStatuses").iter().any(is_late) {
            let waiting = pod.container_statuses().find_map(|status| text(&status["state"]["waiting"]["reason"]));
            let stage = waiting.or(pod.text("/status/phase").filter(|phase| *phase == "Pending"));
            return Health::Unwell(stage.map_or("is not ready".to_owned(), |stage| format!("is stuck in {stage}")));
        }
        Health::Starting("is not ready yet".to_owned())
    }

    /// A failed pod stays listed after its owner has made another.
    fn is_replaced(&self, pod: &Object) -> bool {
        let Some(owner) = self.owner(&pod.id) else { return false };
        if let Some(job) = self.get(&owner).filter(|owner| owner.is("Job")) {
            let has_failed = job.has_condition("Failed", "True");
            return job.has_condition("Complete", "True") || has_failed && self.is_superseded(job);
        }
        let works = |it: &&Arc<Object>| it.has_condition("Ready", "True") || it.at("/status/phase") == "Succeeded";
        let is_older = |other: &Object| {
            let is_run = other.at("/status/phase") == "Succeeded";
            is_run && self.age(other).zip(self.age(pod)).is_some_and(|(other, own)| other > own)
        };
        self.owned("Pod", &self.top_owner(&owner)).iter().any(|other| works(other) && !is_older(other))
    }
}

/// A table shows too little to tell.
fn is_untouched(pod: &Object) -> bool {
    let has_progress = pod.text("/spec/nodeName").is_some() || !pod.conditions().is_empty();
    pod.detail > Detail::Row && pod.at("/status/phase") == "Pending" && !has_progress
}

/// What keeps a container from running, unless it is only starting.
fn trouble_of(status: &Value) -> Option<String> {
    let (waiting, ended) = (text(&status["state"]["waiting"]["reason"]), &status["state"]["terminated"]);
    let has_ended_badly = ended.is_object() && ended["exitCode"] != 0;
    let restarts = status["restartCount"].as_i64().filter(|restarts| *restarts >= 2 && status["ready"] != true);
    let ended_by_itself = status["lastState"]["terminated"]["reason"] != "Unknown";
    match waiting.filter(|reason| !matches!(*reason, "ContainerCreating" | "PodInitializing")) {
        Some(reason) => Some(format!("is in {reason}")),
        None if has_ended_badly => {
            Some(format!("has a container that ended: {}", text(&ended["reason"]).unwrap_or("Error")))
        }
        None if ended.is_object() => None,
        // A node's reboot restarts every container, and gives the reason Unknown.
        None => restarts.filter(|_| ended_by_itself).map(|restarts| format!("is not ready after {restarts} restarts")),
    }
}
