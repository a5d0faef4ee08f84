//! All the evidence, arranged for the questions that judgement asks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::clocks::{is_ahead, trusted_end};
use super::writers::{Writer, Writers};
use crate::cluster::{Detail, Health, Inventory, Object, Running};
use crate::facts::{Facts, LateFacts, Share, Track, Tracks};
use crate::model::duration::Duration;
use crate::model::incident::LastWords;
use crate::model::object::ObjectRef;
use crate::model::time::Timestamp;
use crate::rule::pack::{CauseName, Pack, Rule};

/// A track, with its id if a scan made it.
pub(super) type Numbered<'a> = (Option<usize>, &'a Track);

pub(super) struct Case<'a> {
    pub pack: &'a Pack,
    pub inventory: Arc<Inventory>,
    pub writers: Writers,
    pub horizon: Duration,
    /// The latest time in the capture, but for clocks that are ahead.
    pub end: Option<Timestamp>,
    /// The latest time by clocks that keep UTC: those of objects and containers, but not of a node's journal.
    pub cluster_end: Option<Timestamp>,
    /// Pods, nodes or a node's containers were listed with their status, so whatever is broken at the capture would show there.
    pub has_status: bool,
    /// No two nodes are known, so an unknown node is the one that there is.
    pub has_one_node: bool,
    /// What each share ends in, once it was asked. Several incidents may tell of one end.
    pub last_words: Vec<OnceLock<Box<LastWords>>>,
    /// Where the nodes and the pods of more than one namespace were listed: the node of each that is unwell.
    places_of_trouble: Option<BTreeSet<Option<String>>>,
    compared: BTreeMap<CauseName, BTreeSet<&'a String>>,
    shares: Vec<&'a Share>,
    tracks: [&'a Tracks; 2],
    successes_by_key: HashMap<(u32, Arc<[u8]>), Vec<&'a Track>>,
    successes_by_writer: HashMap<(u32, usize), Vec<&'a Track>>,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        facts: &'a Facts,
        late: &'a LateFacts,
        inventory: Arc<Inventory>,
        pack: &'a Pack,
        horizon: Duration,
        threads: usize,
    ) -> Case<'a> {
        let shares: Vec<&Share> = facts.shares.iter().chain(&late.shares).collect();
        let writers = Writers::new(&shares, &inventory, pack, threads);
        let (mut successes_by_key, mut successes_by_writer) = (HashMap::default(), HashMap::default());
        for success in facts.tracks.successes.iter().chain(&late.tracks.successes) {
            let (key, writer) = (success.key.clone().unwrap_or_default(), writers.id_of(success.share));
            successes_by_key.entry((success.rule, key)).or_insert_with(Vec::new).push(success);
            successes_by_writer.entry((success.rule, writer)).or_insert_with(Vec::new).push(success);
        }
        let of_writers = writers.all.iter().filter_map(|writer| writer.origin.node.as_deref());
        let nodes: BTreeSet<&str> =
            of_writers.chain(inventory.all("Node", None).iter().map(|it| &*it.id.name)).collect();
        let containers = writers.all.iter().filter(|writer| writer.object.is_some());
        let container_logs = containers.flat_map(|writer| &writer.shares).map(|id| shares[*id as usize]);
        let trusted_spans = facts.shares.iter().filter(|it| !is_ahead(it, &inventory)).filter_map(Share::span);
        let has_listed = |kind| inventory.all(kind, None).iter().any(|it| inventory.is_listed(kind, it.namespace()));
        let failing_rules =
            BTreeSet::from_iter(facts.tracks.failures.iter().chain(&late.tracks.failures).map(|it| it.rule));
        Case {
            pack,
            horizon,
            end: trusted_spans.map(|span| span.last).max().max(inventory.latest_time()),
            cluster_end: trusted_end(container_logs, &inventory).max(inventory.latest_time()),
            has_status: has_listed("Pod") || has_listed("Node") || !inventory.all("RuntimeContainer", None).is_empty(),
            places_of_trouble: places_of_trouble(&inventory).filter(|_| has_listed("Pod") && has_listed("Node")),
            has_one_node: nodes.len() <= 1,
            inventory,
            writers,
            compared: compared_by_cause(failing_rules.into_iter().map(|id| pack.rule(id))),
            last_words: vec![OnceLock::new(); shares.len()],
            shares,
            tracks: [&facts.tracks, &late.tracks],
            successes_by_key,
            successes_by_writer,
        }
    }

    pub(super) fn share(&self, id: u32) -> &'a Share {
        self.shares[id as usize]
    }

    pub(super) fn writer(&self, share: u32) -> &Writer {
        &self.writers.all[self.writers.id_of(share)]
    }

    /// Whether the pod or workload is at work at the capture, by its status or else by its node's runtime.
    pub(super) fn is_running(&self, object: Option<&ObjectRef>) -> Running {
        match object.map(|object| (object, self.inventory.health(object))) {
            Some((_, Health::Well { .. })) => Running::Yes,
            Some((object, Health::Unknown)) => self.inventory.is_running(object),
            _ => Running::Unknown,
        }
    }

    /// Whether the cluster's status shows nothing unwell on this node, or without one, anywhere.
    pub(super) fn is_all_well(&self, node: Option<&str>) -> bool {
        let node = node.filter(|node| self.inventory.find("Node", None, node).is_some());
        self.places_of_trouble.as_ref().is_some_and(|places| match node {
            Some(_) => places.iter().all(|place| place.as_deref() != node),
            None => places.is_empty(),
        })
    }

    /// In an order that does not depend on that of the files.
    pub(super) fn failures_by_rule(&self) -> impl Iterator<Item = (&'a Rule, Vec<Numbered<'a>>)> {
        let [scanned, late] = self.tracks.map(|tracks| tracks.failures.iter());
        let mut by_rule: BTreeMap<u32, Vec<Numbered<'a>>> = BTreeMap::new();
        for (id, track) in scanned.enumerate().map(|(id, it)| (Some(id), it)).chain(late.map(|it| (None, it))) {
            by_rule.entry(track.rule).or_default().push((id, track));
        }
        by_rule.into_iter().map(|(rule, mut tracks)| {
            tracks.sort_by_key(|(_, it)| (&it.subject, self.writers.id_of(it.share), self.share(it.share).path()));
            (self.pack.rule(rule), tracks)
        })
    }

    /// The names on which the rule's incidents are compared with their causes or their effects.
    pub(super) fn compared_names<'r>(&'r self, rule: &'r Rule) -> BTreeSet<&'r String> {
        let as_cause = rule.cause_names().filter_map(|name| self.compared.get(&name)).flatten().copied();
        rule.caused_by.iter().flat_map(|cause| cause.compared_names()).chain(as_cause).collect()
    }

    pub(super) fn over_threshold(&self, rule: u32) -> HashSet<Option<&'a [u8]>> {
        self.tracks.iter().flat_map(|tracks| tracks.over_threshold(rule)).collect()
    }

    /// The successes with the failure's key. A key with no known value names one thing for each writer.
    pub(super) fn successes_of(&self, failure: &Track) -> &[&'a Track] {
        let found = match &failure.key {
            Some(_) if failure.is_nameless() => {
                self.successes_by_writer.get(&(failure.rule, self.writers.id_of(failure.share)))
            }
            Some(key) => self.successes_by_key.get(&(failure.rule, key.clone())),
            None => None,
        };
        found.map_or(&[], Vec::as_slice)
    }
}

fn compared_by_cause<'a>(effects: impl Iterator<Item = &'a Rule>) -> BTreeMap<CauseName, BTreeSet<&'a String>> {
    let mut compared: BTreeMap<CauseName, BTreeSet<&String>> = BTreeMap::new();
    for cause in effects.flat_map(|rule| &rule.caused_by).filter(|it| it.compared_names().next().is_some()) {
        compared.entry(cause.name.clone()).or_default().extend(cause.compared_names());
    }
    compared
}

/// A pod that has failed for good stays listed, but no longer does anything.
pub(super) fn has_ended(object: &Object) -> bool {
    object.is("Pod") && object.text("/status/phase") == Some("Failed")
}

fn places_of_trouble(inventory: &Inventory) -> Option<BTreeSet<Option<String>>> {
    let (pods, nodes) = (inventory.all("Pod", None), inventory.all("Node", None));
    let namespaces: BTreeSet<_> = pods.iter().map(|pod| pod.namespace()).collect();
    let is_unwell = |object: &Object| !has_ended(object) && inventory.health_of(object).is_unwell();
    let mut places = BTreeSet::new();
    for pod in pods.into_iter().filter(|pod| is_unwell(pod)) {
        match pod.text("/spec/nodeName") {
            // A table may not show the node, so it can be any.
            None if pod.detail == Detail::Row => return None,
            node => places.insert(node.map(str::to_owned)),
        };
    }
    places.extend(nodes.into_iter().filter(|node| is_unwell(node)).map(|node| Some(node.id.name.clone())));
    (namespaces.len() > 1).then_some(places)
}
