//! The objects and lists in a document, as the inventory takes them.

use std::collections::BTreeSet;

use super::kinds::{self, Worth};
use crate::cluster::{Detail, Listing, Object, Reach};
use crate::model::object::ObjectRef;
use crate::model::time::Timestamp;
use crate::value::{Map, Value};

/// A longer annotation is a copy of the object or a file, and no setting.
pub(super) const MAX_ANNOTATION: usize = 256;

/// What a list says of itself, and what its items turned out to be.
#[derive(Default)]
pub(super) struct List {
    pub kind: String,
    pub api_version: String,
    self_link: String,
    /// The server has more, or some items could not be read.
    pub is_partial: bool,
    pub is_continued: bool,
    pub item_kinds: BTreeSet<String>,
}

impl List {
    pub fn note_metadata(&mut self, metadata: &Value) {
        self.is_continued |= metadata["continue"].as_str().is_some_and(|token| !token.is_empty());
        self.is_partial |= self.is_continued;
        if let Some(link) = metadata["selfLink"].as_str() {
            self.self_link = link.to_owned();
        }
    }

    /// The kind of every item, if the list has said so by now.
    pub fn item_kind(&self) -> Option<&str> {
        let stated = self.kind.strip_suffix("List").filter(|kind| !kind.is_empty());
        stated.or_else(|| kinds::of_link(&self.self_link).map(|(kind, _)| kind))
    }

    pub fn listings(&self, path: &str) -> Vec<Listing> {
        let reach = match kinds::of_link(&self.self_link) {
            Some((_, Some(namespace))) => Reach::Namespace(namespace.to_owned()),
            Some((_, None)) => Reach::AllNamespaces,
            None => Reach::OfItems,
        };
        let listed: BTreeSet<&str> = self.item_kinds.iter().map(String::as_str).chain(self.item_kind()).collect();
        let is_whole = |kind: &&str| !self.is_partial && kinds::worth(kind, &self.api_version) == Worth::Always;
        let listing = |kind: &str| Listing { kind: kind.to_owned(), reach: reach.clone(), path: path.to_owned() };
        listed.into_iter().filter(is_whole).map(listing).collect()
    }
}

/// None for an object that says nothing of the cluster's health. Its path and line are left to fill in.
pub(super) fn of_manifest(mut body: Value, list: &List) -> Option<Object> {
    let kind = body["kind"].as_str().filter(|kind| !kind.is_empty());
    let kind = kind.or(list.item_kind()).or_else(|| kinds::of_shape(&body))?;
    let api_version = body["apiVersion"].as_str().unwrap_or(&list.api_version);
    let is_wanted = match kinds::worth(kind, api_version) {
        Worth::Always => true,
        Worth::WithConditions => body["status"]["conditions"].as_array().is_some(),
        Worth::Never => false,
    };
    let namespace = body["metadata"]["namespace"].as_str().filter(|namespace| !namespace.is_empty());
    let name = body["metadata"]["name"].as_str().filter(|_| is_wanted)?;
    let id = ObjectRef::new(&kinds::unambiguous(kind, api_version), namespace, name);
    body["kind"] = kind.to_owned().into();
    drop_bookkeeping(&mut body);
    if let Some(template) = body.get_mut("spec").and_then(|spec| spec.get_mut("template")) {
        drop_bookkeeping(template);
    }
    // Only a bundle of `logtriage cluster` has it.
    let taken_at = body["metadata"]["pulledAt"].as_str().and_then(Timestamp::parse);
    let (age, since_restart) = (None, None);
    Some(Object {
        id,
        body: body.into(),
        detail: Detail::Whole,
        taken_at,
        age,
        since_restart,
        lacks_header: false,
        path: String::new(),
        line: 0,
    })
}

fn drop_bookkeeping(owner: &mut Value) {
    let Some(Value::Object(metadata)) = owner.get_mut("metadata") else { return };
    metadata.remove("managedFields");
    if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
        let is_short = |value: &Value| value.as_str().is_some_and(|text| text.len() <= MAX_ANNOTATION);
        annotations.retain(|key, value| !key.contains("last-applied") && is_short(value));
    }
}

/// Until 1.10 `kubectl cluster-info dump` printed Go's own field names, and an object's metadata among them.
pub(super) fn in_api_shape(item: Map) -> Map {
    let is_old = item.contains_key("name") && ["Spec", "InvolvedObject"].iter().any(|key| item.contains_key(key));
    if !is_old {
        return item;
    }
    let (fields, metadata): (Vec<_>, Vec<_>) =
        item.into_iter().partition(|(key, _)| key.starts_with(char::is_uppercase));
    let mut object = with_api_names(Map::from_iter(fields));
    object.insert("metadata", Map::from_iter(metadata).into());
    object
}

fn with_api_names(fields: Map) -> Map {
    fn renamed(value: Value) -> Value {
        match value {
            Value::Object(fields) => with_api_names(fields).into(),
            Value::Array(items) => items.into_iter().map(renamed).collect(),
            other => other,
        }
    }
    let holds_labels = |key: &str| matches!(key, "labels" | "annotations" | "matchLabels" | "NodeSelector");
    let present = fields.into_iter().filter(|(_, value)| !value.is_null() && *value != "");
    present.map(|(key, value)| (api_name(&key), if holds_labels(&key) { value } else { renamed(value) })).collect()
}

/// `PodIP` becomes `podIP`, and `QOSClass` becomes `qosClass`.
fn api_name(field: &str) -> String {
    let capitals = field.bytes().take_while(u8::is_ascii_uppercase).count();
    let first_word = if capitals > 1 && capitals < field.len() { capitals - 1 } else { capitals };
    match field {
        "LastTerminationState" => "lastState".to_owned(),
        _ => field[..first_word].to_ascii_lowercase() + &field[first_word..],
    }
}
