//! The health of a node or a custom resource, by the conditions that most controllers agree on.

use super::{Health, TIME_TO_START};
use crate::cluster::inventory::Inventory;
use crate::cluster::object::{Object, text, time};
use crate::value::Value;

/// The first of these that an object has sums up its state.
const GOOD_WHEN_TRUE: [&str; 7] = ["Ready", "Available", "Healthy", "Succeeded", "Programmed", "Synced", "Reconciled"];
const BAD_WHEN_TRUE: [&str; 3] = ["Degraded", "Stalled", "Failed"];

impl Inventory {
    pub(super) fn health_by_conditions(&self, object: &Object) -> Health {
        let is_left_alone = *object.at("/spec/suspend") == true || *object.at("/spec/paused") == true;
        let Some(condition) = bad_condition(object).or_else(|| summary(object)) else { return Health::Unknown };
        let (name, since) = (text(&condition["type"]).unwrap_or_default(), time(&condition["lastTransitionTime"]));
        if !is_bad(condition) {
            let phrase = since.map_or(format!("is {name}"), |it| format!("has been {name} since {}", it.clock_text()));
            return Health::Well { since, phrase };
        }
        let phrase = format!("is {}{name}", if condition["status"] == "True" { "" } else { "not " });
        let is_recent = self.since(object, since).is_some_and(|lasted| lasted < TIME_TO_START);
        match object.id.kind.as_str() {
            "Node" => Health::Unwell(phrase),
            _ if is_left_alone || object.is_being_deleted() => Health::Unknown,
            _ if is_recent && condition["status"] != "True" => Health::Starting(phrase),
            _ => Health::Unwell(phrase),
        }
    }
}

/// The condition that says that the object is not well.
pub(in crate::cluster) fn bad_condition(object: &Object) -> Option<&Value> {
    let alarms = BAD_WHEN_TRUE.iter().filter_map(|name| object.condition(name));
    summary(object).into_iter().chain(alarms).find(|condition| is_bad(condition))
}

fn summary(object: &Object) -> Option<&Value> {
    GOOD_WHEN_TRUE.iter().find_map(|name| object.condition(name))
}

fn is_bad(condition: &Value) -> bool {
    BAD_WHEN_TRUE.iter().any(|name| condition["type"] == *name) == (condition["status"] == "True")
}
