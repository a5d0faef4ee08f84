//! Keeps the best sighting of each object, and finds objects by name.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::object::{ClusterState, Detail, Listing, Object, Reach, time};
use super::standing::Health;
use crate::model::duration::Duration;
use crate::model::object::ObjectRef;
use crate::model::parallel;
use crate::model::time::Timestamp;

/// How often a kubelet reports a status that has not changed.
const NODE_STATUS_PERIOD: Duration = Duration::minutes(5);

/// What the input says of the cluster's objects. It is the same whatever the order of the files.
#[derive(Default)]
pub(crate) struct Inventory {
    /// Sorted by id.
    objects: Vec<Arc<Object>>,
    /// For each of them.
    kept: Vec<Kept>,
    by_name: HashMap<String, Vec<usize>>,
    /// The pods and ReplicaSets under each top owner's name.
    pub(super) by_owner: HashMap<String, Vec<Arc<Object>>>,
    /// Each listed kind with a namespace in which it was listed; none stands for all namespaces.
    listed: BTreeSet<(String, Option<String>)>,
    /// Two files that can't be put in order disagree on whether these are ready.
    pub(super) disputed: BTreeSet<ObjectRef>,
    latest_time: Option<Timestamp>,
    /// When the objects were printed, as far as that can be told. Ages are counted from it.
    now: Option<Timestamp>,
    /// They were printed no later than this, where they tell.
    present: Option<Timestamp>,
}

/// What is worked out about an object, once it was asked for.
#[derive(Clone, Default)]
pub(super) struct Kept {
    pub health: OnceLock<Health>,
    pub top_owner: OnceLock<ObjectRef>,
    pub selected_pods: OnceLock<Vec<Arc<Object>>>,
}

impl Inventory {
    /// `logs_end` is the latest time in the logs beside the objects.
    pub(crate) fn new(states: &[ClusterState], logs_end: Option<Timestamp>, threads: usize) -> Inventory {
        let mut inventory = Inventory::default();
        let (mut sightings, mut listings) = (Vec::new(), Vec::new());
        for state in states {
            match state {
                ClusterState::Object(object) => sightings.push(object),
                ClusterState::Listing(listing) => listings.push(listing),
            }
        }
        let mut namespaces_in_file: HashMap<(&str, &str), BTreeSet<&str>> = HashMap::default();
        for ((kind, namespace, name, _), same) in by_identity(&sightings) {
            for sighting in &same {
                namespaces_in_file.entry((&sighting.path, kind)).or_default().extend(namespace);
            }
            inventory.add(ObjectRef::new(kind, namespace, name), same);
        }
        for Listing { kind, reach, path } in listings {
            let namespaces: Vec<Option<String>> = match (reach, namespaces_in_file.get(&(path, kind))) {
                (Reach::AllNamespaces, _) => vec![None],
                (Reach::Namespace(namespace), _) => vec![Some(namespace.clone())],
                (Reach::OfItems, Some(known)) if known.is_empty() => vec![Some(String::new())],
                (Reach::OfItems, known) => known.into_iter().flatten().map(|it| Some((*it).to_owned())).collect(),
            };
            inventory.listed.extend(namespaces.into_iter().map(|namespace| (kind.clone(), namespace)));
        }
        let latest_times = parallel::map(&inventory.objects, threads, || (), |(), object| object.latest_time());
        inventory.latest_time = latest_times.into_iter().flatten().max();
        inventory.present = inventory.printed_by();
        inventory.now = inventory.printed_at(logs_end);
        inventory.kept = vec![Kept::default(); inventory.objects.len()];
        for owned in inventory.objects.iter().filter(|object| object.is("Pod") || object.is("ReplicaSet")) {
            let owner = inventory.top_owner_of(owned).name.clone();
            inventory.by_owner.entry(owner).or_default().push(Arc::clone(owned));
        }
        inventory
    }

    /// None for an object that is not one of the inventory's own.
    pub(super) fn kept(&self, object: &Object) -> Option<&Kept> {
        let is_it = |index: &&usize| std::ptr::eq(&*self.objects[**index], object);
        self.kept.get(*self.by_name.get(&object.id.name)?.iter().find(is_it)?)
    }

    /// A log's clock may be in any zone, so the logs count only where the objects can't tell.
    fn printed_at(&self, logs_end: Option<Timestamp>) -> Option<Timestamp> {
        if self.objects.iter().any(|object| object.taken_at.is_some()) {
            return self.latest_time;
        }
        self.latest_time.max(logs_end.map(|end| self.present.map_or(end, |present| end.min(present))))
    }

    fn printed_by(&self) -> Option<Timestamp> {
        let ready_nodes = self.all("Node", None).into_iter().filter(|node| node.has_condition("Ready", "True"));
        let heartbeat = ready_nodes.filter_map(|node| time(&node.condition("Ready")?["lastHeartbeatTime"])).max()?;
        Some(heartbeat + NODE_STATUS_PERIOD).max(self.latest_time)
    }

    fn add(&mut self, id: ObjectRef, mut sightings: Vec<&Arc<Object>>) {
        // In one file, as in the output of a watch, the last sighting of each form is the newest.
        sightings.sort_by_key(|it| (&it.path, it.detail, std::cmp::Reverse(it.line)));
        sightings.dedup_by_key(|it| (&it.path, it.detail));
        let recency = |it: &Object| (it.latest_time(), !it.has_condition("Ready", "True"));
        sightings.sort_by_key(|it| it.detail);
        sightings
            .chunk_by_mut(|one, other| one.detail == other.detail)
            .for_each(|same| same.sort_by_cached_key(|it| recency(it)));
        let Some(&best) = sightings.last() else { return };
        let is_unordered = |other: &Object| other.latest_time().is_none() || best.latest_time().is_none();
        let denies = |other: &&Arc<Object>| other.has_condition("Ready", "False") && is_unordered(other);
        if sightings.len() > 1 && best.has_condition("Ready", "True") && sightings.iter().any(denies) {
            self.disputed.insert(id.clone());
        }
        let row = sightings.iter().find(|it| it.detail == Detail::Row).unwrap_or(&best);
        self.by_name.entry(id.name.clone()).or_default().push(self.objects.len());
        self.objects.push(match best.id == id && Arc::ptr_eq(best, row) {
            true => Arc::clone(best),
            false => Arc::new(Object { id, ..with_row(best, row) }),
        });
    }

    pub(crate) fn objects(&self) -> &[Arc<Object>] {
        &self.objects
    }

    /// The latest time that any object shows. The objects were printed no earlier.
    pub(crate) fn latest_time(&self) -> Option<Timestamp> {
        self.latest_time
    }

    pub(crate) fn present(&self) -> Option<Timestamp> {
        self.present
    }

    /// Those of a kind that are in `namespace`, or may be.
    pub(crate) fn all<'a>(&'a self, kind: &str, namespace: Option<&str>) -> Vec<&'a Arc<Object>> {
        let of_kind = equal_range(&self.objects, |object| (*object.id.kind).cmp(kind));
        let within = |namespace| equal_range(of_kind, |object| object.namespace().cmp(&namespace));
        match namespace {
            None => of_kind.iter().collect(),
            Some(_) => within(None).iter().chain(within(namespace)).collect(),
        }
    }

    pub(super) fn with_name(&self, name: &str) -> impl Iterator<Item = &Arc<Object>> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|index| &self.objects[*index])
    }

    /// Without a namespace, a name finds an object only if no other of its kind has it.
    pub(crate) fn find(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<&Arc<Object>> {
        let fits = |it: &&Arc<Object>| it.id.kind.eq_ignore_ascii_case(kind) && may_agree(it.namespace(), namespace);
        only(self.with_name(name).filter(fits))
    }

    pub(crate) fn get(&self, id: &ObjectRef) -> Option<&Arc<Object>> {
        self.find(&id.kind, id.namespace.as_deref(), &id.name)
    }

    /// Whether the input holds a whole list of the kind there, so that absence means something.
    pub(crate) fn is_listed(&self, kind: &str, namespace: Option<&str>) -> bool {
        let has = |namespace: Option<&str>| self.listed.contains(&(kind.to_owned(), namespace.map(str::to_owned)));
        has(None) || has(Some(namespace.unwrap_or_default()))
    }

    /// How long before the object was printed.
    pub(super) fn since(&self, object: &Object, time: Option<Timestamp>) -> Option<Duration> {
        Some(object.taken_at.or(self.now)?.since(time?))
    }

    pub(super) fn age(&self, object: &Object) -> Option<Duration> {
        let began = object.time("/metadata/creationTimestamp").or_else(|| object.time("/status/startTime"));
        object.age.or_else(|| self.since(object, began))
    }
}

/// Those that `compare` finds equal, among objects that are sorted by it.
fn equal_range(objects: &[Arc<Object>], compare: impl Fn(&Object) -> Ordering) -> &[Arc<Object>] {
    let rest = &objects[objects.partition_point(|object| compare(object).is_lt())..];
    &rest[..rest.partition_point(|object| compare(object).is_eq())]
}

/// Only a table gives ages, and some descriptions do not say how many pods are ready.
fn with_row(best: &Object, row: &Object) -> Object {
    let mut object = Object { age: row.age.or(best.age), since_restart: row.since_restart, ..best.clone() };
    if best.detail == Detail::Description
        && best.at("/status").is_object()
        && let Some(count) = row.at("/status/readyReplicas").as_i64()
        && best.at("/status/readyReplicas").is_null()
    {
        Arc::make_mut(&mut object.body)["status"]["readyReplicas"] = count.into();
    }
    object
}

/// An unknown namespace may be any.
pub(super) fn may_agree(one: Option<&str>, other: Option<&str>) -> bool {
    one.is_none() || other.is_none() || one == other
}

pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Kind, namespace, name and, for a node's service, the node.
type Identity<'a> = (&'a str, Option<&'a str>, &'a str, Option<&'a str>);

/// The sightings of each object, sorted by id. A table that shows no namespace joins the one object of that name.
fn by_identity<'a>(sightings: &[&'a Arc<Object>]) -> Vec<(Identity<'a>, Vec<&'a Arc<Object>>)> {
    let mut namespaces: HashMap<(&str, &str), BTreeSet<&str>> = HashMap::default();
    for object in sightings {
        namespaces.entry((&object.id.kind, &object.id.name)).or_default().extend(object.namespace());
    }
    // The rest of such a table is in the same namespace as the rows that could be placed.
    let placed = |object: &'a Object| only(namespaces[&(&*object.id.kind, &*object.id.name)].iter().copied());
    let mut of_table: HashMap<(&str, &str), BTreeSet<&str>> = HashMap::default();
    for object in sightings.iter().filter(|object| object.namespace().is_none()) {
        of_table.entry((&object.path, &object.id.kind)).or_default().extend(placed(object));
    }
    let mut grouped: HashMap<Identity<'a>, Vec<&Arc<Object>>> = HashMap::default();
    for &object in sightings {
        let by_table = || only(of_table[&(&*object.path, &*object.id.kind)].iter().copied());
        let namespace = object.namespace().or_else(|| placed(object)).or_else(by_table);
        // Each node has its own `kubelet`.
        let node = object.is("NodeService").then(|| object.text("/spec/nodeName")).flatten();
        grouped.entry((&object.id.kind, namespace, &object.id.name, node)).or_default().push(object);
    }
    let mut sorted = Vec::from_iter(grouped);
    sorted.sort_unstable_by_key(|(identity, _)| *identity);
    sorted
}
