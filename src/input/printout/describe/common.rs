//! What the descriptions of all kinds share.

use compact_str::CompactString;

use super::section::Section;
use crate::input::printout::values::{age, deletion_timestamp, labels, list, shown, time};
use crate::mask::mask;
use crate::model::duration::Duration;
use crate::value::{Map, Value, map};

pub(super) fn add_metadata(top: Section<'_>, body: &mut Value) {
    let status = top.at("Status").text();
    let lasts = status.strip_prefix("Terminating (lasts ").and_then(|rest| age(rest.trim_end_matches(')')));
    let owner = top.get("Controlled By").and_then(|owner| owner.split_once('/'));
    let shown = map! {
        "labels": labels(top.at("Labels").items()),
        "annotations": annotations(top.at("Annotations")),
        "creationTimestamp": top.time("CreationTimestamp"),
        "deletionTimestamp": deletion_timestamp(status),
        "deletedSecondsAgo": lasts.map(|lasts| lasts.as_micros() / Duration::seconds(1).as_micros()),
        "finalizers": top.get("Finalizers").map(list),
        "ownerReferences": owner.map(|(kind, name)| Value::from([map! {"kind": kind, "name": name, "controller": true}])),
    };
    let Value::Object(shown) = shown else { return };
    for (key, value) in shown {
        body["metadata"][&*key] = value;
    }
}

/// Only those that fit on their line. The others are copies of the object or files, and kubectl cuts them short.
pub(super) fn annotations(section: Section<'_>) -> Value {
    let is_key = |key: &str| key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./-_".contains(&byte));
    let pairs = section.items().filter_map(|item| item.split_once(": ")).filter(|(key, _)| is_key(key));
    let map: Map = pairs.map(|(key, value)| (key, mask(value).into())).collect();
    if map.is_empty() { Value::Null } else { map.into() }
}

/// The table under `Conditions:`, whose headings are the API's field names.
pub(super) fn conditions(top: Section<'_>) -> Option<Vec<Value>> {
    let field = |(heading, cell): (&str, &str)| {
        let value = if heading.ends_with("Time") { time(cell)?.into() } else { Value::from(shown(cell)?) };
        Some((field_name(heading), value))
    };
    let condition = |row: Vec<_>| row.into_iter().filter_map(field).collect::<Map>();
    let rows = top.at("Conditions").rows().into_iter().map(condition);
    let conditions: Vec<Value> = rows.filter(|row| row.contains_key("status")).map(Value::from).collect();
    (!conditions.is_empty()).then_some(conditions)
}

/// `Last Transition Time` becomes `lastTransitionTime`.
fn field_name(heading: &str) -> CompactString {
    let mut name: CompactString = heading.split_ascii_whitespace().collect();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    name
}

/// kubectl prints a list of conditions without marking where each begins, so a key that comes again does.
pub(super) fn custom_resource(top: Section<'_>) -> Option<Value> {
    let (metadata, status) = (top.at("Metadata"), top.at("Status"));
    let mut conditions: Vec<Map> = Vec::new();
    for field in status.at("Conditions").children() {
        let name = field_name(field.key());
        // The keys of each are sorted, and some may be missing.
        if conditions.last().is_none_or(|last| last.iter().any(|(key, _)| *key >= *name)) {
            conditions.push(Map::default());
        }
        let value = match name.as_str() {
            "observedGeneration" => field.text().parse::<i64>().ok().into(),
            _ => shown(field.text()).into(),
        };
        conditions.last_mut()?.insert(&name, value);
    }
    (!conditions.is_empty()).then(|| {
        map! {
            "apiVersion": top.get("API Version"),
            "metadata": map! {
                "creationTimestamp": metadata.get("Creation Timestamp"),
                "deletionTimestamp": metadata.get("Deletion Timestamp"),
                "generation": metadata.count("Generation"),
            },
            "spec": map! {"suspend": top.at("Spec").flag("Suspend")},
            "status": map! {"phase": status.get("Phase"), "conditions": conditions},
        }
    })
}

/// `key=value:NoSchedule`, where all but the key may be missing.
pub(super) fn taint(text: &str) -> Value {
    let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    map! {"key": shown(key), "value": shown(value), "effect": shown(effect)}
}

/// None in place of an empty list.
pub(super) fn any<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty())
}
