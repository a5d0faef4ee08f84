//! The nodes that a pod asks for by their labels, and what keeps it off them.

use std::sync::Arc;

use super::inventory::Inventory;
use super::object::{Detail, Object, has_labels, list, text};
use crate::value::{Value, map};

impl Inventory {
    /// The nodes that meet a pod's `nodeSelector` and its required node affinity, as far as those were captured.
    pub(super) fn selected_nodes(&self, pod: &Object) -> Vec<&Arc<Object>> {
        let spec = pod.pod_spec();
        let required = &spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
        let terms = list(&required["nodeSelectorTerms"]);
        let mut nodes = self.all("Node", None);
        nodes.retain(|node| {
            let labels = node.at("/metadata/labels");
            let fields = map! {"metadata.name": &node.id.name};
            let meets_term = |term: &Value| {
                list(&term["matchExpressions"]).iter().all(|it| meets(labels, it))
                    && list(&term["matchFields"]).iter().all(|it| meets(&fields, it))
            };
            has_labels(labels, &spec["nodeSelector"]) && (terms.is_empty() || terms.iter().any(meets_term))
        });
        nodes
    }

    /// The pairs of a pod's `nodeSelector` that no node has, or all of them if no one node has them together.
    pub(super) fn unmatched_selector(&self, pod: &Object) -> Value {
        let (wanted, nodes) = (&pod.pod_spec()["nodeSelector"], self.all("Node", None));
        let labels = || nodes.iter().map(|node| node.at("/metadata/labels"));
        // A table shows no labels.
        let are_known = !nodes.is_empty() && nodes.iter().all(|node| node.detail > Detail::Row);
        if !are_known || labels().any(|labels| has_labels(labels, wanted)) {
            return Value::Null;
        }
        let mut unmatched = wanted.as_object().cloned().unwrap_or_default();
        unmatched.retain(|key, value| labels().all(|labels| labels[key] != *value));
        if unmatched.is_empty() { wanted.clone() } else { unmatched.into() }
    }

    /// The taints that keep a pod off the nodes that it asks for.
    pub(super) fn untolerated_taints(&self, pod: &Object) -> Vec<Value> {
        let tolerations = list(&pod.pod_spec()["tolerations"]);
        let keeps_off = |taint: &&Value| {
            taint["effect"] != "PreferNoSchedule" && !tolerations.iter().any(|toleration| tolerates(toleration, taint))
        };
        self.selected_nodes(pod).iter().flat_map(|node| node.list("/spec/taints")).filter(keeps_off).cloned().collect()
    }
}

/// `control-plane` or `worker`; none for anything but a node.
pub(super) fn role(node: &Object) -> Option<&'static str> {
    let labels = node.at("/metadata/labels");
    let has_role = |role: &&str| {
        !labels[&*format!("node-role.kubernetes.io/{role}")].is_null() || labels["kubernetes.io/role"] == *role
    };
    let is_control_plane = ["control-plane", "controlplane", "master"].iter().any(has_role);
    node.is("Node").then_some(if is_control_plane { "control-plane" } else { "worker" })
}

fn tolerates(toleration: &Value, taint: &Value) -> bool {
    let covers = |key: &str| text(&toleration[key]).is_none_or(|wanted| taint[key] == wanted);
    let has_value = toleration["operator"] == "Exists" || text(&toleration["value"]) == text(&taint["value"]);
    covers("key") && covers("effect") && has_value
}

fn meets(labels: &Value, expression: &Value) -> bool {
    let value = &labels[expression["key"].as_str().unwrap_or_default()];
    let is_listed = list(&expression["values"]).contains(value);
    let number = |value: &Value| value.as_str()?.parse::<i64>().ok();
    let numbers = number(value).zip(number(&expression["values"][0]));
    match expression["operator"].as_str() {
        Some("In") => is_listed,
        Some("NotIn") => !is_listed,
        Some("Exists") => !value.is_null(),
        Some("DoesNotExist") => value.is_null(),
        Some("Gt") => numbers.is_some_and(|(own, bound)| own > bound),
        Some("Lt") => numbers.is_some_and(|(own, bound)| own < bound),
        _ => true,
    }
}
