//! OpenTelemetry's log records, as its JSON encoding has them.

use serde_json::{Map, Value};

use crate::format::{Formats, Header, Wrapper};
use crate::input::{Entry, Envelope};
use crate::model::level::Level;
use crate::model::origin::Origin;
use crate::model::time::Timestamp;

/// Attributes that begin so say where a line was read, and are no part of it.
const ABOUT_THE_FILE: [&str; 5] = ["log.", "logtag", "k8s.", "time", "stream"];
/// No other kind of record has these.
const OWN_KEYS: [&str; 3] = ["timeUnixNano", "observedTimeUnixNano", "severityNumber"];

/// What a `resource` says about each of its records.
pub(super) fn envelope_of_resource(resource: &Value) -> Envelope {
    let attributes = key_values(&resource["attributes"]);
    let mut origin = origin(&attributes);
    if origin.container.is_none() && origin.component.is_none() {
        origin.component = attributes.get("service.name").and_then(Value::as_str).map(str::to_owned);
    }
    Envelope { origin: origin.shared(), ..Envelope::default() }
}

/// False only if [`entry`] would make nothing of this JSON.
pub(super) fn may_be_record(json: &[u8]) -> bool {
    let holds = |key: &str| memchr::memmem::find(json, key.as_bytes()).is_some();
    OWN_KEYS.into_iter().chain(["stringValue"]).any(holds)
}

pub(super) fn entry(record: &Value, resource: &Envelope) -> Option<Entry> {
    let is_own_key = OWN_KEYS.iter().any(|key| record.get(key).is_some());
    if !(is_own_key && record["body"].as_str().is_none()) && record["body"].get("stringValue").is_none() {
        return None;
    }
    let nanos =
        |key: &str| record[key].as_i64().or_else(|| record[key].as_str()?.parse().ok()).filter(|nanos| *nanos > 0);
    let time = nanos("timeUnixNano").or_else(|| nanos("observedTimeUnixNano"));
    let mut attributes = key_values(&record["attributes"]);
    let mut own = attributes.clone();
    own.retain(|key, _| key.starts_with("k8s."));
    let origin = match (origin(&own), &resource.origin) {
        (own, outer) if own.is_empty() => outer.clone(),
        (own, outer) => own.or(outer.as_deref().unwrap_or(&Origin::default())).shared(),
    };
    attributes.retain(|key, _| !ABOUT_THE_FILE.iter().any(|start| key.starts_with(start)));
    let time = time.and_then(|nanos| Timestamp::checked(nanos / 1000));
    let envelope = Envelope { time, level: level(record), origin, repeats: None };
    Some(Entry { line: 0, text: text(any_value(&record["body"]), attributes), envelope })
}

/// A body with a header is a whole line, from which the attributes were parsed. Any other is only the message.
fn text(body: Value, mut fields: Map<String, Value>) -> Vec<u8> {
    match body {
        Value::String(line)
            if fields.is_empty() || Header::of(line.as_bytes(), &Formats::default()).format.starts_afresh() =>
        {
            return line.into_bytes();
        }
        Value::Object(members) => fields.extend(members),
        Value::Null => {}
        message => drop(fields.insert("msg".to_owned(), message)),
    }
    Value::Object(fields).to_string().into_bytes()
}

fn level(record: &Value) -> Option<Level> {
    let number = &record["severityNumber"];
    let name = |text: &str| {
        let word = text.trim_start_matches("SEVERITY_NUMBER_").trim_end_matches(|c: char| c.is_ascii_digit());
        Level::from_word(word.as_bytes())
    };
    match number.as_u64() {
        Some(1..=8) => Some(Level::Debug),
        Some(9..=12) => Some(Level::Info),
        Some(13..=16) => Some(Level::Warning),
        Some(17..=20) => Some(Level::Error),
        Some(21..=24) => Some(Level::Fatal),
        _ => number.as_str().and_then(name).or_else(|| name(record["severityText"].as_str()?)),
    }
}

fn origin(attributes: &Map<String, Value>) -> Origin {
    if attributes.is_empty() {
        return Origin::default();
    }
    Wrapper::of(Value::Object(attributes.clone()).to_string().as_bytes()).origin()
}

/// `[{"key": …, "value": …}]` as an object.
fn key_values(list: &Value) -> Map<String, Value> {
    let pair = |pair: &Value| Some((pair["key"].as_str()?.to_owned(), any_value(&pair["value"])));
    list.as_array().into_iter().flatten().filter_map(pair).collect()
}

/// A value without the object that names its type.
fn any_value(value: &Value) -> Value {
    match value.as_object().and_then(|typed| typed.iter().next()) {
        Some((kind, inner)) if kind == "kvlistValue" => key_values(&inner["values"]).into(),
        Some((kind, inner)) if kind == "arrayValue" => {
            inner["values"].as_array().into_iter().flatten().map(any_value).collect()
        }
        Some((_, inner)) => inner.clone(),
        None => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_look_passes_every_kind_of_record() {
        let records = [
            r#"{"body":{"stringValue":"disk full"}}"#,
            r#"{"timeUnixNano":"1700000000000000000","body":{"intValue":"7"}}"#,
            r#"{"observedTimeUnixNano":1700000000000000000,"body":{"intValue":"7"}}"#,
            r#"{"severityNumber":17,"body":{"intValue":"7"}}"#,
        ];
        for json in records {
            assert!(entry(&serde_json::from_str(json).unwrap(), &Envelope::default()).is_some(), "{json}");
            assert!(may_be_record(json.as_bytes()), "{json}");
        }
        assert!(!may_be_record(br#"{"body":"disk full"}"#));
    }
}
