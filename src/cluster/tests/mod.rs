//! Objects are written here as YAML, and asked about through the paths that rules use.

mod health;
mod identity;
mod relations;

use std::sync::Arc;

use super::{ClusterState, Detail, Inventory, Listing, Object, Reach, View};
use crate::model::object::ObjectRef;
use crate::model::object_path::{FINDINGS, RELATIONS};
use crate::model::time::Timestamp;

const NOON: &str = "2026-03-04T12:00:00Z";

/// `Pod shop/cart-0`.
fn id(text: &str) -> ObjectRef {
    let (kind, name) = text.split_once(' ').unwrap();
    let (namespace, name) = name.split_once('/').map_or((None, name), |(namespace, name)| (Some(namespace), name));
    ObjectRef::new(kind, namespace, name)
}

fn whole(name: &str, yaml: &str) -> Object {
    let body = Arc::new(serde_yaml::from_str(yaml).unwrap());
    let (taken_at, age, since_restart, lacks_header) = (None, None, None, false);
    Object {
        id: id(name),
        body,
        detail: Detail::Whole,
        taken_at,
        age,
        since_restart,
        lacks_header,
        path: "all.yaml".into(),
        line: 1,
    }
}

fn described(name: &str, yaml: &str) -> Object {
    Object { detail: Detail::Description, path: "describe.txt".into(), ..whole(name, yaml) }
}

fn row(name: &str, yaml: &str) -> Object {
    Object { detail: Detail::Row, path: "get.txt".into(), ..whole(name, yaml) }
}

fn states(objects: &[Object], listed: &[&str]) -> Vec<ClusterState> {
    let listing = |kind: &&str| Listing { kind: (*kind).into(), reach: Reach::AllNamespaces, path: "all.yaml".into() };
    let objects = objects.iter().map(|object| ClusterState::Object(Arc::new(object.clone())));
    objects.chain(listed.iter().map(listing).map(ClusterState::Listing)).collect()
}

/// Captured at noon.
fn inventory(objects: &[Object], listed: &[&str]) -> Inventory {
    Inventory::new(&states(objects, listed), Timestamp::parse(NOON), 1)
}

fn view(inventory: &Inventory, name: &str) -> View {
    View { object: Arc::clone(inventory.get(&id(name)).unwrap()), container: None, calls: None }
}

fn at(inventory: &Inventory, name: &str, path: &str) -> String {
    inventory.values(&view(inventory, name), path).join(", ")
}

#[test]
fn a_path_spreads_lists_filters_them_and_counts() {
    let pod = "{metadata: {labels: {example.com/tier: web}}, spec: {containers: [
        {name: app, ports: [{containerPort: 80}, {containerPort: 443}]}, {name: proxy, ports: [{containerPort: 9000}]}]}}";
    let cluster = inventory(&[whole("Pod shop/cart", pod)], &[]);
    for (path, expected) in [
        ("spec.containers.ports.containerPort", "80, 443, 9000"),
        ("spec.containers[name=proxy|other].ports.containerPort", "9000"),
        ("spec.containers[ports.containerPort!=443].name", "proxy"),
        ("spec.containers.ports.count", "3"),
        ("spec.containers.first.name", "app"),
        ("spec.*.name", "app, proxy"),
        ("metadata.labels", "example.com/tier=web"),
        ("every:Pod[metadata.labels[example.com/tier]=web]", "cart"),
        ("spec.volumes.name", ""),
        ("spec.volumes.count", "0"),
    ] {
        assert_eq!(at(&cluster, "Pod shop/cart", path), expected, "{path}");
    }
}

#[test]
fn each_word_is_answered_for_any_object_and_is_in_the_manual() {
    let odd = whole("Pod shop/odd", "{spec: {containers: 7, nodeSelector: [a]}, status: [1], metadata: x}");
    let cluster = inventory(&[odd], &[]);
    let view = view(&cluster, "Pod shop/odd");
    assert!(RELATIONS.iter().all(|word| cluster.related(&view.object, word, &view).is_some()));
    assert!(FINDINGS.iter().all(|word| cluster.finding(&view.object, word, &view).is_some()));
    let manual = include_str!("../../../docs/objects.md");
    for word in RELATIONS.iter().chain(&FINDINGS) {
        assert!(manual.contains(&format!("`{}`", word.replace(':', ":KIND"))), "docs/objects.md lacks {word}");
    }
}
