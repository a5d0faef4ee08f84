//! What one item of a document turns out to be.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::context::Context;
use super::{objects, otlp, shipped};
use crate::cluster::Object;
use crate::format::Wrapper;
use crate::input::{Entry, content};
use crate::model::text::lossy;
use crate::model::time::Timestamp;
use crate::value::{Map, Value, map};

/// The kinds of object that say something about failures.
pub(super) const EVIDENCE: [&str; 3] = ["Event", "Pod", "Node"];

/// A parsed value takes up to some hundred bytes. An item with more is passed on unparsed.
const MAX_VALUES: usize = 200_000;

const USUAL_EVENT_BYTES: usize = 1 << 10;

pub(super) enum Meaning {
    /// No log, and nothing that is judged.
    Manifest,
    Object(Box<Object>),
    Record(Vec<u8>),
    /// An entry of an export, with the time that shows which way the export runs. Its line is left to fill in.
    Exported(Entry, Option<Timestamp>),
}

pub(super) fn is_message_key(key: &str) -> bool {
    matches!(key, "msg" | "message" | "MESSAGE" | "level" | "log" | "error" | "err" | "auditID")
}

/// Within a log nothing unknown is dropped; a file of documents may be mere data, which has no time and no message.
pub(super) fn of_json(raw: &[u8], context: &Context, may_be_data: bool) -> Meaning {
    // A ConfigMap may well have `log` in its `data`.
    let is_of_api = is_of_api(raw, context);
    let wrapper = if context.is_otlp || is_of_api { Wrapper::default() } else { Wrapper::of(raw) };
    let as_exported = || Meaning::Exported(Entry { text: compact(raw), ..Entry::default() }, wrapper.time());
    if wrapper.carries_log() {
        return as_exported();
    }
    let may_be_otlp = context.is_otlp || !is_of_api && otlp::may_be_record(raw);
    let meaning = if !may_be_otlp && raw.starts_with(b"{") {
        of_api(parsed(raw), context)
    } else {
        let value: serde_json::Value = parsed(raw);
        shipped::entry(&value, context).map(exported).or_else(|| of_api(Value::deserialize(value).ok()?, context))
    };
    match meaning {
        Some(meaning) => meaning,
        None if may_be_data && is_data(raw) => Meaning::Manifest,
        None if context.is_in_list && wrapper.time().is_some() => as_exported(),
        None => Meaning::Record(compact(raw)),
    }
}

/// Null for what is damaged or too large.
pub(super) fn parsed<V: DeserializeOwned + Default>(raw: &[u8]) -> V {
    let is_small = raw.len() < MAX_VALUES || memchr::memchr3_iter(b',', b'{', b'[', raw).count() < MAX_VALUES;
    is_small.then(|| serde_json::from_str(&lossy(raw)).ok()).flatten().unwrap_or_default()
}

fn is_of_api(raw: &[u8], context: &Context) -> bool {
    let first_key = raw.split(|byte| *byte == b'"').nth(1);
    !context.list.api_version.is_empty() || matches!(first_key, Some(b"apiVersion" | b"kind" | b"metadata"))
}

/// gcloud prints log entries as YAML too.
pub(super) fn of_yaml(value: Value, context: &Context) -> Option<Meaning> {
    let is_entry =
        ["insertId", "textPayload", "jsonPayload", "protoPayload"].iter().any(|key| value.get(key).is_some());
    match is_entry {
        true => Some(exported(Entry { text: value.to_string().into_bytes(), ..Entry::default() })),
        false => of_api(value, context),
    }
}

fn exported(entry: Entry) -> Meaning {
    let time = shipped::time_of(&entry);
    Meaning::Exported(entry, time)
}

/// What the API server may have sent.
fn of_api(value: Value, context: &Context) -> Option<Meaning> {
    let Value::Object(mut object) = value else { return None };
    match object.remove("object") {
        // A watch wraps each change.
        Some(Value::Object(changed)) if object.len() == 1 && object.contains_key("type") => {
            kubernetes(changed, context)
        }
        Some(_) => None,
        None => kubernetes(object, context),
    }
}

fn kubernetes(object: Map, context: &Context) -> Option<Meaning> {
    let mut object = objects::in_api_shape(object);
    let has = |key: &str| object.contains_key(key);
    let stated = object.get("kind").and_then(Value::as_str).or(context.list.item_kind());
    let kind = stated.filter(|kind| !kind.is_empty());
    if kind.is_none_or(|kind| kind == "Event") && (has("involvedObject") || has("regarding")) && !has("msg") {
        return Some(Meaning::Record(event(object)));
    }
    // OpenShift's Insights keeps of an Event's object only the namespace.
    if kind.is_none() && ["namespace", "lastTimestamp", "reason", "message", "type"].into_iter().all(has) {
        object.insert("involvedObject", map! {"namespace": object.get("namespace")});
        return Some(Meaning::Record(event(object)));
    }
    let is_named = object.get("metadata").is_some_and(|metadata| metadata["name"].is_string());
    if object.iter().any(|(key, _)| is_message_key(key)) || !(is_named || (has("kind") && has("apiVersion"))) {
        return None;
    }
    let Some(object) = objects::of_manifest(object.into(), &context.list) else { return Some(Meaning::Manifest) };
    Some(Meaning::Object(Box::new(object)))
}

/// With `kind` and `apiVersion` first, by which the record's format is known.
fn event(mut event: Map) -> Vec<u8> {
    let implied = if event.contains_key("regarding") { "events.k8s.io/v1" } else { "v1" };
    let version = event.remove("apiVersion").unwrap_or_else(|| implied.into());
    event.remove("kind");
    if let Some(Value::Object(metadata)) = event.get_mut("metadata") {
        metadata.remove("managedFields");
    }
    let mut json = Vec::with_capacity(USUAL_EVENT_BYTES);
    json.extend_from_slice(br#"{"kind":"Event","apiVersion":"#);
    // Neither a value nor a vector can make writing fail.
    let _ = serde_json::to_writer(&mut json, &version);
    let brace = json.len();
    let _ = serde_json::to_writer(&mut json, &event);
    json[brace] = b',';
    json
}

fn is_data(raw: &[u8]) -> bool {
    const LOG_KEYS: [&str; 9] =
        ["message\"", "msg\"", "\"log", "\"err", "\"line\"", "payload\"", "\"time", "\"ts\"", "\"body\""];
    let text = lossy(raw).to_ascii_lowercase();
    text.trim_start().starts_with('{') && !content::has_clock(raw) && !LOG_KEYS.iter().any(|key| text.contains(key))
}

/// Valid JSON without its white space, so that the order of keys and repeated keys survive.
pub(super) fn compact(json: &[u8]) -> Vec<u8> {
    let (mut in_string, mut escaped) = (false, false);
    let mut kept = json.to_vec();
    kept.retain(|&byte| {
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        in_string || !byte.is_ascii_whitespace()
    });
    kept
}
