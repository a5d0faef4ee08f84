//! Kubernetes Events as JSON, in `core/v1` and `events.k8s.io/v1`.

use crate::format::json::{Members, Value};
use crate::format::landmarks::EVENT_KEYS;
use crate::format::{Record, Stamp, number};

/// More than any real Event has, and small enough that sums never overflow.
pub(super) const MAX_COUNT: i64 = 1 << 31;

/// The fields that Events have in common, however they were printed.
#[derive(Default)]
pub(super) struct Event<'a> {
    pub event_type: &'a [u8],
    pub reason: &'a [u8],
    pub kind: &'a [u8],
    pub namespace: &'a [u8],
    pub name: &'a [u8],
    pub source: &'a [u8],
    pub node: &'a [u8],
    /// Such as `spec.containers{app}`.
    pub part: &'a [u8],
}

impl Event<'_> {
    pub(super) fn add_to(&self, record: &mut Record) {
        let container = self.part.split(|byte| b"{}".contains(byte)).nth(1).unwrap_or_default();
        let node = if self.kind == b"Node" { self.name } else { self.node };
        let values = [self.event_type, self.reason, self.kind, self.namespace, self.name, self.source, node, container];
        EVENT_KEYS.into_iter().zip(values).for_each(|(key, value)| record.add_plain(key, value));
        if let Some(name) = record.find("name").filter(|_| self.kind == b"Pod") {
            let key = record.write_plain(b"pod");
            record.add_reference(key, record.find("namespace"), name);
        }
    }
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    let mut members = Vec::with_capacity(16);
    members.extend(Members::of(text));
    let member = |key: &str| members.iter().find(|(name, _)| *name == key.as_bytes()).map(|(_, value)| *value);
    let first_of = |paths: &[&str]| {
        let at = |path: &&str| match path.bytes().position(|byte| byte == b'.') {
            Some(dot) => member(&path[..dot])?.get(&path[dot + 1..]),
            None => member(path),
        };
        paths.iter().filter_map(at).map(Value::raw).find(|raw| !matches!(*raw, b"" | b"null")).unwrap_or_default()
    };
    record.message = record.write_unescaped(first_of(&["message", "note"]));
    Event {
        event_type: first_of(&["type"]),
        reason: first_of(&["reason"]),
        kind: first_of(&["involvedObject.kind", "regarding.kind"]),
        namespace: first_of(&["involvedObject.namespace", "regarding.namespace"]),
        name: first_of(&["involvedObject.name", "regarding.name"]),
        source: first_of(&[
            "source.component",
            "reportingComponent",
            "reportingController",
            "deprecatedSource.component",
        ]),
        node: first_of(&["source.host", "deprecatedSource.host"]),
        part: first_of(&["involvedObject.fieldPath", "regarding.fieldPath"]),
    }
    .add_to(record);

    let first = Stamp::whole(first_of(&["firstTimestamp", "deprecatedFirstTimestamp", "eventTime"]));
    let last = Stamp::whole(first_of(&["series.lastObservedTime", "lastTimestamp", "deprecatedLastTimestamp"]));
    record.stamp = last.or(first).or_else(|| Stamp::whole(first_of(&["metadata.creationTimestamp"])));
    // Exports that keep every number as a float write `7.0`.
    let count = first_of(&["series.count", "count", "deprecatedCount"]);
    record.count = number(count.strip_suffix(b".0").unwrap_or(count)).unwrap_or(1).clamp(1, MAX_COUNT) as u64;
    if let (Some(Stamp::Exact(first, _)), Some(Stamp::Exact(last, _))) = (first, last) {
        record.lasted = (last.0 - first.0).max(0);
    }
}
