//! The output of `kubectl describe`.

mod cluster;
mod common;
mod container;
mod network;
mod pod;
mod section;
mod storage;
mod workload;

use std::ops::Range;

use super::found::{Found, Place};
use super::values::subsets;
use crate::cluster::{ClusterState, Detail};
use crate::format::kind_told_by;
use crate::input::document::unambiguous_kind;
use crate::input::name::is_object_name;
use crate::lanes::{self, spaces};
use crate::model::object::ObjectRef;
use crate::value::{Value, map};
use section::Section;

pub(super) const FIRST_KEY: &str = "Name:  ";
/// Text beyond this is taken to be something else. The API stores no larger object.
const MAX_BYTES: usize = 2 << 20;
const USUAL_BYTES: usize = 4 << 10;
const USUAL_LINES: usize = 100;
/// The kubelet keeps 4 KiB of a container's last message.
const MAX_MESSAGE: usize = 8 << 10;
/// A container's message is printed as it is, line breaks and all, and is followed by one of these.
const AFTER_MESSAGE: [&str; 3] = ["      Exit Code:", "    Last State:", "    Ready:"];

pub(super) struct Description {
    text: String,
    /// Their places in `text`, without the blank ones. A message of several lines is one.
    lines: Vec<Range<usize>>,
    bytes: usize,
    place: Place,
    is_in_message: bool,
    /// They come last.
    has_reached_events: bool,
}

impl Description {
    pub fn new(first_line: &str, place: Place) -> Description {
        let (text, lines) = (String::with_capacity(USUAL_BYTES), Vec::with_capacity(USUAL_LINES));
        let mut description =
            Description { text, lines, bytes: 0, place, is_in_message: false, has_reached_events: false };
        description.push(first_line);
        description
    }

    fn push(&mut self, line: &str) {
        self.lines.push(self.text.len()..self.text.len() + line.len());
        self.text += line;
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.iter().map(|place| &self.text[place.clone()])
    }

    /// Whether the line belongs to the description.
    pub fn take(&mut self, line: &str) -> bool {
        self.bytes += line.len() + 1;
        if self.bytes > MAX_BYTES || line.starts_with(FIRST_KEY) {
            return false;
        }
        if self.continues_message(line) || line.is_empty() {
            return true;
        }
        let belongs = match spaces(line) {
            0 => !self.has_reached_events && (has_key(line) || self.is_of_quota_table(line)),
            _ => !self.has_reached_events || !line.trim_start().starts_with("NAME"),
        };
        if belongs {
            self.has_reached_events |= line.starts_with("Events:");
            self.is_in_message = line.starts_with("      Message:") && self.is_under_container_state();
            self.push(line);
        }
        belongs
    }

    fn continues_message(&mut self, line: &str) -> bool {
        let Some(message) = self.lines.last_mut().filter(|_| self.is_in_message) else { return false };
        self.is_in_message = message.len() < MAX_MESSAGE && !AFTER_MESSAGE.iter().any(|key| line.starts_with(key));
        if self.is_in_message {
            self.text.extend(["\n", line]);
            message.end = self.text.len();
        }
        self.is_in_message
    }

    fn is_under_container_state(&self) -> bool {
        let is_state = |line: &str| line.starts_with("    State:") || line.starts_with("    Last State:");
        self.lines().rev().take(2).any(is_state)
    }

    fn is_of_quota_table(&self, line: &str) -> bool {
        let cells: Vec<_> = line.split_whitespace().collect();
        let follows_a_row = self.lines().next_back().is_some_and(|last| !has_key(last) && spaces(last) == 0);
        matches!(cells[..], ["Resource", "Used", "Hard"])
            || matches!(cells[..], [_, used, _] if follows_a_row && used.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
    }

    pub fn finish(self, found: &mut Found) {
        let tree = section::tree(self.lines());
        let top = Section::of(&tree);
        let Some(kind) = kind_of(top) else { return };
        let Some((name, mut body)) = top.get("Name").filter(|name| is_object_name(name)).zip(body(kind, top)) else {
            return;
        };
        common::add_metadata(top, &mut body);
        let namespace = top.get("Namespace").map(str::to_owned).or_else(|| enclosing_namespace(kind, found));
        let kind = &*unambiguous_kind(kind, top.at("API Version").text());
        let id = ObjectRef::new(kind, namespace.as_deref(), name);
        if kind == "Service" && top.at("Endpoints").exists() {
            let ready: Vec<_> = top.children().filter(|line| line.key() == "Endpoints").map(Section::text).collect();
            let id = ObjectRef { kind: "Endpoints".to_owned(), ..id.clone() };
            found.add(id, map! {"subsets": subsets(&ready.join(","))}, Detail::Row, self.place);
        }
        let object = found.add(id, body, Detail::Description, self.place);
        let (age, taken_at) = match kind {
            "Pod" => pod::age_and_time(top),
            "Node" => (None, cluster::last_heartbeat(top)),
            _ => (None, None),
        };
        (object.age, object.taken_at) = (age, object.taken_at.or(taken_at));
    }
}

/// `Service Account:`, followed by a space or nothing.
fn has_key(line: &str) -> bool {
    let key = lanes::count_while(line.as_bytes(), |byte| byte.is_letter() | byte.is_any(b" -"));
    line.starts_with(char::is_uppercase) && matches!(line.as_bytes()[key..], [b':'] | [b':', b' ', ..])
}

fn kind_of(top: Section<'_>) -> Option<&str> {
    let is_namespace = !top.at("Namespace").exists() && matches!(top.get("Status"), Some("Active" | "Terminating"));
    let told = top.children().find_map(|child| kind_told_by(child.line.as_bytes()));
    told.or(is_namespace.then_some("Namespace"))
}

fn body(kind: &str, top: Section<'_>) -> Option<Value> {
    Some(match kind {
        _ if top.at("API Version").exists() => common::custom_resource(top)?,
        "Pod" => pod::body(top),
        "Node" => cluster::node(top),
        "Namespace" => map! {"status": map! {"phase": top.get("Status"), "conditions": common::conditions(top)}},
        "ResourceQuota" => cluster::quota(top),
        "ServiceAccount" => cluster::service_account(top),
        "Deployment" => workload::deployment(top),
        "ReplicaSet" => workload::replica_set(top),
        "StatefulSet" => workload::stateful_set(top),
        "DaemonSet" => workload::daemon_set(top),
        "Job" => workload::job(top),
        "CronJob" => workload::cron_job(top),
        "HorizontalPodAutoscaler" => workload::autoscaler(top),
        "Service" => network::service(top),
        "Endpoints" => network::endpoints(top),
        "EndpointSlice" => network::endpoint_slice(top),
        "NetworkPolicy" => network::policy(top)?,
        "PersistentVolume" => storage::volume(top),
        "PersistentVolumeClaim" => storage::claim(top),
        "StorageClass" => storage::class(top),
        _ => return None,
    })
}

/// A Namespace's description ends with those of its quotas, which do not name it again.
fn enclosing_namespace(kind: &str, found: &Found) -> Option<String> {
    match found.states.last().filter(|_| kind == "ResourceQuota")? {
        ClusterState::Object(last) if last.id.kind == "Namespace" => Some(last.id.name.clone()),
        ClusterState::Object(last) if last.id.kind == kind => last.id.namespace.clone(),
        _ => None,
    }
}
