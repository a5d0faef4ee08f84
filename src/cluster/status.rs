//! The `status` of a pod or a node, as records. What they mean is for rules to say.

use serde::Serialize;

use super::object::{Object, list, text, time};
use super::related::container_status;
use crate::model::time::Timestamp;
use crate::value::Value;

/// One thing that a status says, as a line of JSON.
pub(crate) struct StatusRecord {
    pub text: String,
    pub time: Option<Timestamp>,
    /// It still held when it was captured, however long ago it began.
    pub is_current: bool,
}

/// How a container's last run ended.
pub(crate) struct Exit {
    pub container: Option<String>,
    pub code: Option<i64>,
    /// What the container wrote to its termination log.
    pub message: Option<String>,
    /// No run has begun since, so the container's newest log is that of the run which ended.
    pub is_newest_run: bool,
}

pub(crate) fn status_records(object: &Object) -> Vec<StatusRecord> {
    match object.id.kind.as_str() {
        "Pod" if !object.lacks_header => of_pod(object),
        "Node" => of_node(object),
        _ => Vec::new(),
    }
}

impl Object {
    /// The last end of the named container, or else of the one in the worst state.
    pub(crate) fn last_exit(&self, container: Option<&str>) -> Option<Exit> {
        let status = container_status(self, container)?;
        let end = [&status["state"], &status["lastState"]].map(|state| &state["terminated"]);
        let end = end.into_iter().find(|end| end.is_object())?;
        Some(Exit {
            container: text(&status["name"]).map(str::to_owned),
            code: end["exitCode"].as_i64(),
            message: text(&end["message"]).map(str::to_owned),
            is_newest_run: !status["state"]["running"].is_object(),
        })
    }
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Fields<'a> {
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pod: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    container: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_code: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    restart_count: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    current: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    level: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<&'a str>,
    msg: String,
    #[serde(flatten)]
    fields: Fields<'a>,
}

impl Fields<'_> {
    /// The message is the known `parts`, joined by colons.
    fn record(self, at: Option<&str>, parts: &[Option<&str>]) -> StatusRecord {
        let msg = parts.iter().flatten().copied().collect::<Vec<_>>().join(": ");
        let text = serde_json::to_string(&Record { level: "warning", time: at, msg, fields: self }).unwrap_or_default();
        StatusRecord { text, time: at.and_then(|at| time(&at.into())), is_current: self.current }
    }

    /// A record of `state`, which is any object with a `reason` and a `message`.
    fn explained(self, time: Option<&str>, what: &str, state: &Value) -> StatusRecord {
        let reason = text(&state["reason"]);
        Fields { reason, ..self }.record(time, &[Some(what), reason, text(&state["message"])])
    }
}

fn of_pod(object: &Object) -> Vec<StatusRecord> {
    let pod = &object.body;
    let (metadata, status) = (&pod["metadata"], &pod["status"]);
    let name = object.full_name();
    let fields = Fields { status: "Pod", pod: Some(&name), node: text(&pod["spec"]["nodeName"]), ..Fields::default() };
    let conditions = object.conditions();
    let changed = conditions.iter().filter_map(|condition| text(&condition["lastTransitionTime"])).max();
    let changed = changed.or(text(&status["startTime"])).or(text(&metadata["creationTimestamp"]));

    let mut records = Vec::new();
    for condition in conditions.iter().filter(|c| c["type"] == "PodScheduled" && c["status"] == "False") {
        let fields = Fields { condition: Some("PodScheduled"), current: true, ..fields };
        records.push(fields.explained(changed, "pod condition PodScheduled is False", condition));
    }
    for key in ["initContainerStatuses", "containerStatuses"] {
        records.extend(list(&status[key]).iter().flat_map(|container| of_container(container, fields, changed)));
    }
    if status["phase"] == "Failed" {
        records.push(fields.explained(changed, "pod is Failed", status));
    }
    records
}

fn of_container(container: &Value, pod: Fields<'_>, pod_changed: Option<&str>) -> Vec<StatusRecord> {
    let name = text(&container["name"]);
    let fields = Fields {
        container: name,
        image: text(&container["image"]),
        restart_count: container["restartCount"].as_i64(),
        ..pod
    };
    // A table does not name containers.
    let name = name.map_or("container".to_owned(), |name| format!("container {name}"));
    let (last, state) = (&container["lastState"]["terminated"], &container["state"]);

    let mut records = Vec::new();
    for (end, verb, message) in [(last, "last terminated", None), (&state["terminated"], "terminated", Some("message"))]
    {
        let reason = text(&end["reason"]).unwrap_or("Error");
        // A container whose child process the kernel killed may still exit with 0.
        let exit_code = end["exitCode"].as_i64();
        if end.is_object() && (exit_code != Some(0) || reason == "OOMKilled") {
            let code = exit_code.map(|code| format!(" (exit code {code})")).unwrap_or_default();
            let what = format!("{name} {verb}: {reason}{code}");
            let fields = Fields { reason: Some(reason), exit_code, ..fields };
            let time = text(&end["finishedAt"]).or(pod_changed);
            records.push(fields.record(time, &[Some(&what), message.and_then(|key| text(&end[key]))]));
        }
    }
    if state["waiting"].is_object() {
        let time = text(&last["finishedAt"]).max(pod_changed);
        let fields = Fields { current: true, ..fields };
        records.push(fields.explained(time, &format!("{name} is waiting"), &state["waiting"]));
    }
    records
}

fn of_node(node: &Object) -> Vec<StatusRecord> {
    let fields = Fields { status: "Node", node: Some(&node.id.name), ..Fields::default() };
    let record = |condition: &Value| {
        let (kind, status) = (text(&condition["type"])?, text(&condition["status"])?);
        let is_abnormal = if kind == "Ready" { status != "True" } else { status == "True" && !is_good_news(kind) };
        let time = text(&condition["lastTransitionTime"]).or(text(&condition["lastHeartbeatTime"]));
        let what = format!("node condition {kind} is {status}");
        is_abnormal.then(|| Fields { condition: Some(kind), current: true, ..fields }.explained(time, &what, condition))
    };
    node.conditions().iter().filter_map(record).collect()
}

/// Most conditions name a problem; add-ons bring a few that are meant to be true.
fn is_good_news(condition: &str) -> bool {
    ["Ready", "Healthy", "Available", "IsVoter"].iter().any(|good| condition.ends_with(good))
        && !condition.contains("Not")
}
