//! The pods behind a Service.

use std::sync::Arc;

use super::inventory::Inventory;
use super::object::{Object, has_labels, list};
use crate::value::{Map, Value};

impl Inventory {
    /// The pods that a Service selects, ready or not.
    pub(crate) fn selected_pods(&self, service: &Object) -> Vec<&Arc<Object>> {
        let Some(selector) = selector(service) else { return Vec::new() };
        let select = || {
            let mut pods = self.all("Pod", service.namespace());
            pods.retain(|pod| has_labels(self.labels(pod), selector));
            pods
        };
        let Some(kept) = self.kept(service) else { return select() };
        kept.selected_pods.get_or_init(|| select().into_iter().cloned().collect()).iter().collect()
    }

    /// The workloads whose pods it would select, even if they have none.
    pub(crate) fn selected_workloads(&self, service: &Object) -> Vec<&Arc<Object>> {
        let Some(selector) = selector(service) else { return Vec::new() };
        let mut workloads = self.serving_workloads(service);
        workloads.retain(|workload| has_labels(self.labels(workload), selector));
        workloads
    }

    /// The workload that a Service which selects nothing was likeliest meant for. Pods stand in where none was captured.
    pub(super) fn nearest_workload(&self, service: &Object) -> Option<&Arc<Object>> {
        let selector = selector(service)?.as_object()?;
        let score = |workload: &Object| {
            let labels = self.labels(workload).as_object();
            let pairs = || {
                labels.into_iter().flat_map(Map::iter).flat_map(|own| selector.iter().map(move |wanted| (own, wanted)))
            };
            let of_labels: usize = pairs().map(|(own, wanted)| likeness(own, wanted)).sum();
            if labels.is_some() { of_labels + 4 * usize::from(workload.id.name == service.id.name) } else { 0 }
        };
        // One that a Service selects already is less likely to be meant.
        let rank = |workload: &&Arc<Object>| (score(workload), self.services_of(workload).is_empty());
        let mut candidates = self.serving_workloads(service);
        if candidates.is_empty() {
            candidates = self.all("Pod", service.namespace());
        }
        candidates.into_iter().filter(|it| score(it) > 0).max_by_key(rank)
    }

    /// Those labels of the nearest workload's pods that stand in the place of the ones that the Service misses.
    pub(super) fn nearest_labels(&self, service: &Object) -> Option<Map> {
        let mut labels = self.labels(self.nearest_workload(service)?).as_object()?.clone();
        let selector = selector(service)?.as_object()?;
        let is_telling = |key: &str, value: &Value| {
            selector.contains_key(key) || selector.iter().any(|wanted| likeness((key, value), wanted) > 0)
        };
        if labels.iter().any(|(key, value)| is_telling(key, value)) {
            labels.retain(|key, value| is_telling(key, value));
        }
        Some(labels)
    }

    pub(super) fn services_of(&self, object: &Object) -> Vec<&Arc<Object>> {
        let labels = self.labels(object);
        let mut services = self.all("Service", object.namespace());
        services.retain(|service| selector(service).is_some_and(|selector| has_labels(labels, selector)));
        services
    }

    fn serving_workloads(&self, service: &Object) -> Vec<&Arc<Object>> {
        ["Deployment", "StatefulSet", "DaemonSet"].iter().flat_map(|kind| self.all(kind, service.namespace())).collect()
    }

    /// The labels of a pod, or of a workload's pods. A table shows none, so its rows borrow their owner's.
    pub(super) fn labels<'a>(&'a self, object: &'a Object) -> &'a Value {
        if !object.is("Pod") {
            let template = &object.body["spec"]["template"]["metadata"]["labels"];
            return if template.is_object() { template } else { object.at("/spec/selector/matchLabels") };
        }
        let own = &object.body["metadata"]["labels"];
        let owner = || self.get(&self.top_owner_of(object)).filter(|owner| !owner.is("Pod"));
        if own.is_object() { own } else { owner().map_or(own, |owner| self.labels(owner)) }
    }

    /// None where neither its Endpoints nor its EndpointSlices were captured.
    pub(super) fn ready_endpoints(&self, service: &Object) -> Option<usize> {
        if let Some(endpoints) = self.find("Endpoints", service.namespace(), &service.id.name) {
            return Some(endpoints.list("/subsets").iter().map(|subset| list(&subset["addresses"]).len()).sum());
        }
        let slices = self.all("EndpointSlice", service.namespace()).into_iter();
        let own = slices.filter(|it| it.at("/metadata/labels")["kubernetes.io/service-name"] == *service.id.name);
        let ready = |it: &Object| it.list("/endpoints").iter().filter(|it| it["conditions"]["ready"] != false).count();
        own.map(|slice| ready(slice)).reduce(|one, other| one + other)
    }
}

fn selector(service: &Object) -> Option<&Value> {
    Some(service.at("/spec/selector")).filter(|selector| selector.as_object().is_some_and(|pairs| !pairs.is_empty()))
}

/// How much a pod's label looks like one that a selector asks for.
fn likeness((key, value): (&str, &Value), (wanted_key, wanted): (&str, &Value)) -> usize {
    match value.as_str().zip(wanted.as_str()) {
        Some((value, wanted)) if value == wanted => 2 + usize::from(key == wanted_key),
        Some((value, wanted)) if key == wanted_key && is_alike(value, wanted) => 2,
        _ => 0,
    }
}

/// Whether one name could be a slip for the other: a letter or two, or a word added at either end.
pub(super) fn is_alike(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let has_word_added = long.strip_prefix(short).is_some_and(|rest| rest.starts_with(['-', '_']))
        || long.strip_suffix(short).is_some_and(|rest| rest.ends_with(['-', '_']));
    let slips = 1 + short.len() / 8;
    let is_near = || {
        long.len() - short.len() <= slips
            && least_slips(short, long) <= slips
            && strsim::osa_distance(short, long) <= slips
    };
    short.len() >= 3 && (has_word_added || is_near())
}

/// Far cheaper than the true number: where two names differ, a slip takes one letter out of use and brings in one at most.
fn least_slips(one: &str, other: &str) -> usize {
    let start = one.bytes().zip(other.bytes()).take_while(|(own, others)| own == others).count();
    let (one, other) = (&one.as_bytes()[start..], &other.as_bytes()[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(own, others)| own == others).count();
    let letters = |name: &[u8]| {
        let ascii = name[..name.len() - end].iter().filter(|letter| letter.is_ascii());
        ascii.fold(0_u128, |bits, letter| bits | 1 << letter)
    };
    (letters(one) ^ letters(other)).count_ones().div_ceil(2) as usize
}
