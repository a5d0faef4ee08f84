use super::*;
use crate::cluster::Health;
use crate::model::duration::Duration;

const READY: &str = "{status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}";
const NOT_READY: &str = "{status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}";

#[test]
fn a_row_without_a_namespace_joins_its_description_in_any_order() {
    let mut objects = [
        Object { age: Some(Duration::minutes(7)), ..row("StatefulSet db", "{status: {readyReplicas: 2}}") },
        row("StatefulSet cache", "{}"),
        described("StatefulSet shop/db", "{spec: {replicas: 3}, status: {replicas: 3}}"),
    ];
    for _ in 0..objects.len() {
        objects.rotate_left(1);
        let cluster = inventory(&objects, &[]);
        let ids: Vec<_> = cluster.objects().iter().map(|object| object.id.to_string()).collect();
        assert_eq!(ids, ["StatefulSet shop/cache", "StatefulSet shop/db"]);
        assert_eq!(at(&cluster, "StatefulSet shop/db", "age"), "7m");
        assert_eq!(at(&cluster, "StatefulSet shop/db", "healthPhrase"), "has 2 of 3 pods ready");
    }
}

#[test]
fn a_name_in_two_namespaces_finds_neither() {
    let cluster = inventory(&[whole("Pod a/db", READY), whole("Pod b/db", NOT_READY)], &["Pod"]);
    assert_eq!(cluster.health(&id("Pod db")), Health::Unknown);
    assert!(cluster.health(&id("Pod a/db")).is_well());
    assert_eq!(cluster.all("Pod", Some("b")).len(), 1);
    assert_eq!(cluster.all("Pod", None).len(), 2);
}

#[test]
fn each_node_has_its_own_kubelet() {
    let unit = |node| described("NodeService kubelet", &format!("{{spec: {{nodeName: {node}}}}}"));
    assert_eq!(inventory(&[unit("n1"), unit("n2")], &[]).objects().len(), 2);
}

#[test]
fn the_last_row_of_a_watch_counts_and_files_that_disagree_prove_nothing() {
    let (ready, not_ready) = (row("Pod a/db", READY), row("Pod a/db", NOT_READY));
    let watched = inventory(&[Object { line: 9, ..ready.clone() }, not_ready.clone()], &[]);
    assert!(watched.health(&id("Pod a/db")).is_well());
    let apart = inventory(&[Object { path: "other.txt".into(), ..ready }, not_ready], &[]);
    assert!(!apart.health(&id("Pod a/db")).is_well());
}

#[test]
fn only_a_whole_list_shows_that_a_pod_is_gone() {
    let other = [whole("Pod shop/web", READY)];
    assert_eq!(inventory(&other, &[]).health(&id("Pod shop/db")), Health::Unknown);
    assert_eq!(inventory(&other, &["Pod"]).health(&id("Pod shop/db")), Health::Gone);
    let listing = Listing { kind: "Pod".into(), reach: Reach::OfItems, path: "all.yaml".into() };
    let cluster = Inventory::new(&[states(&other, &[]), vec![ClusterState::Listing(listing)]].concat(), None, 1);
    assert_eq!(cluster.health(&id("Pod shop/db")), Health::Gone);
    assert_eq!(cluster.health(&id("Pod bank/db")), Health::Unknown);
}

#[test]
fn a_pod_without_a_namespace_is_looked_for_in_that_of_its_workload() {
    let objects = states(&[whole("Deployment shop/cart", "{}")], &[]);
    let listing = Listing { kind: "Pod".into(), reach: Reach::Namespace("shop".into()), path: "get.txt".into() };
    let cluster = Inventory::new(&[objects, vec![ClusterState::Listing(listing)]].concat(), None, 1);
    assert_eq!(cluster.health(&id("Pod cart-6d4f5b8c9d-x2v9q")), Health::Gone);
    assert_eq!(cluster.health(&id("Pod other-6d4f5b8c9d-x2v9q")), Health::Unknown);
}

#[test]
fn an_owner_is_known_by_reference_and_else_by_name() {
    let owned_by = |kind, name| format!("{{metadata: {{ownerReferences: [{{kind: {kind}, name: {name}}}]}}}}");
    let cluster = inventory(
        &[
            whole("Pod shop/a", &owned_by("ReplicaSet", "cart-6d4f5b8c9d")),
            whole("Pod shop/etcd-n1", &owned_by("Node", "n1")),
            whole("Pod shop/lone-0", "{}"),
            whole("Job shop/loop", &owned_by("Job", "loop")),
            row("DaemonSet shop/agent", "{}"),
            row("CronJob shop/backup", "{}"),
        ],
        &[],
    );
    for (owned, owner) in [
        ("Pod shop/a", "Deployment shop/cart"),
        ("Pod shop/etcd-n1", "Pod shop/etcd-n1"),
        ("Pod shop/lone-0", "Pod shop/lone-0"),
        ("Job shop/loop", "Job shop/loop"),
        ("Pod shop/db-0", "StatefulSet shop/db"),
        ("Pod agent-x2v9q", "DaemonSet shop/agent"),
        ("Pod shop/backup-29543640-x2v9q", "CronJob shop/backup"),
        ("Pod shop/other-x2v9q", "Workload shop/other"),
    ] {
        assert_eq!(cluster.top_owner(&id(owned)).to_string(), owner);
    }
    assert_eq!(cluster.named("cart"), Some(id("Deployment shop/cart")));
}

#[test]
fn a_log_in_another_zone_does_not_age_the_objects() {
    let node = "{status: {conditions: [{type: Ready, status: 'True', lastHeartbeatTime: '2026-03-04T04:00:00Z'}]}}";
    let pod = whole("Pod a/db", "{metadata: {creationTimestamp: '2026-03-04T04:00:00Z'}}");
    assert_eq!(at(&inventory(std::slice::from_ref(&pod), &[]), "Pod a/db", "age"), "8h");
    assert_eq!(at(&inventory(&[pod, whole("Node n1", node)], &[]), "Pod a/db", "age"), "5m");
}
