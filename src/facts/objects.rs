//! Tries the rules on one object of the inventory.

use std::sync::Arc;

use serde::Serialize;

use crate::cluster::{Inventory, Object, StatusRecord, View, status_records};
use crate::format::Header;
use crate::model::origin::Origin;
use crate::scan::{Hits, Loose, Matcher, Plan};

/// A record of an object that some rule matches.
pub(super) struct Matched {
    pub record: StatusRecord,
    /// It stands for the whole object, not for one container or condition.
    pub is_whole: bool,
    pub hits: Hits,
}

/// `probes` are those for the object's kind.
pub(super) fn matched_records(
    object: &Arc<Object>,
    probes: &[u32],
    inventory: &Arc<Inventory>,
    plan: &Plan<'_>,
    matcher: &mut Matcher<'_>,
) -> Vec<Matched> {
    let mut matched = Vec::new();
    for record in status_records(object) {
        let (text, mut hits) = (record.text.as_bytes(), Hits::default());
        let header = Header::of(text, &plan.rules.formats);
        matcher.examine_loose(Loose { text, header, origin: &Origin::default() }, &mut hits);
        matched.extend((!hits.list.is_empty()).then_some(Matched { record, is_whole: false, hits }));
    }
    let (view, owned) = (View { object: object.clone(), container: None, calls: None }, inventory.clone());
    let (values, mut hits) = (Box::new(move |path: &str| owned.values(&view, path)), Hits::default());
    let text = matcher.examine_object(values, probes, || whole_text(object, inventory), &mut hits);
    if let Some(text) = text.filter(|_| !hits.list.is_empty()) {
        let record = StatusRecord { text, time: object.changed_at(), is_current: true };
        matched.push(Matched { record, is_whole: true, hits });
    }
    matched
}

#[derive(Serialize)]
struct Whole<'a> {
    kind: &'a str,
    msg: String,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pod: Option<String>,
}

/// The record that stands for a whole object, for the rules that ask about one.
fn whole_text(object: &Object, inventory: &Inventory) -> String {
    let id = &object.id;
    let whole = Whole {
        kind: &id.kind,
        msg: format!("{id} {}", inventory.health_of(object).phrase()),
        name: &id.name,
        namespace: object.namespace(),
        node: if object.is("Node") { Some(&id.name) } else { object.text("/spec/nodeName") },
        pod: object.is("Pod").then(|| object.full_name()),
    };
    serde_json::to_string(&whole).unwrap_or_default()
}
