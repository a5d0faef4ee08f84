//! The built-in rules: their examples, their catalogue, and captures from real clusters.

use serde_json::Value;

use crate::support::{Sandbox, assert_current, project};

#[test]
fn the_catalogue_is_current() {
    assert_current("docs/catalogue.md", &Sandbox::new().run(&["rules", "list", "--format", "markdown"]).out);
}

#[test]
fn every_example_holds() {
    let run = Sandbox::new().run(&["rules", "test"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
}

fn rules_in_the_files() -> usize {
    let files = std::fs::read_dir(project("rules")).unwrap().map(|entry| entry.unwrap().path());
    let texts = files.filter(|path| path.extension().is_some_and(|end| end == "yaml")).map(std::fs::read_to_string);
    let documents = texts.map(|text| serde_yaml::from_str::<serde_yaml::Value>(&text.unwrap()).unwrap());
    documents.map(|document| document["rules"].as_sequence().map_or(0, Vec::len)).sum()
}

#[test]
fn no_rule_is_slow_or_bare() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["rules", "check"]);
    assert!(run.out.ends_with(" 0 warnings\n"), "{}", run.out);
    let rules = sandbox.run(&["rules", "list", "--format", "json"]).json();
    assert_eq!(rules.as_array().unwrap().len(), rules_in_the_files());
    for rule in rules.as_array().unwrap() {
        assert!(rule["explanation"].as_str().is_some_and(|text| !text.is_empty()), "{rule}");
        assert!(rule["tags"][0].is_string(), "{rule}");
        assert!(rule["links"].as_array().unwrap().iter().all(Value::is_string), "{rule}");
    }
}

fn scan(capture: &str) -> Vec<Value> {
    Sandbox::new().scan(&[project(&format!("fixtures/{capture}.tar.gz")).to_str().unwrap()]).incidents()
}

fn root<'a>(incident: &'a Value, all: &'a [Value]) -> &'a Value {
    all.iter().find(|other| other["id"] == incident["caused_by"]).map_or(incident, |cause| root(cause, all))
}

#[test]
fn healthy_clusters_are_quiet() {
    let control_planes =
        ["healthy", "healthy-shutdown", "healthy-shutdown-together"].map(|name| format!("captures/{name}"));
    let nodes = ["healthy-node", "healthy-kubelet-restart"].map(|name| format!("node-captures/{name}"));
    for capture in control_planes.iter().chain(&nodes) {
        let incidents = scan(capture);
        assert!(!incidents.is_empty(), "{capture}: its start-up noise was not even seen");
        for incident in incidents {
            assert!(incident["severity"] == "info" || incident["severity"] == "low", "{capture}: {incident}");
        }
    }
}

#[test]
fn an_injected_fault_comes_first_with_its_effect_under_it() {
    for (capture, injected, rule, state, effect) in [
        ("captures/etcd-down", "07:00:27", "etcd-unreachable", "open", Some("leader-election-lost")),
        ("captures/etcd-restart", "07:05:48", "etcd-unreachable", "recovered", Some("leader-lock-error")),
        ("captures/etcd-no-space", "07:09:54", "etcd-no-space", "open", Some("leader-election-lost")),
        ("captures/apiserver-down", "07:05:04", "apiserver-unreachable", "open", Some("leader-election-lost")),
        ("captures/three-member-one-down", "06:56:45", "etcd-peer-unreachable", "open", None),
        ("captures/three-member-two-down", "06:55:51", "etcd-peer-unreachable", "open", Some("etcd-no-leader")),
        ("node-captures/oom-kill", "06:40:01", "oom-kill", "open", Some("crash-loop")),
        ("node-captures/volume-mount-failed", "06:35:11", "volume-mount-failed", "open", None),
        ("node-captures/cni-not-ready", "06:40:42", "cni-not-ready", "open", Some("pod-unschedulable")),
        ("node-captures/cni-plugin-missing", "06:53:36", "cni-plugin-missing", "open", Some("sandbox-create-failed")),
        ("node-captures/runtime-unreachable", "06:42:36", "runtime-unreachable", "open", None),
    ] {
        let incidents = scan(capture);
        let first = &incidents[0];
        assert_eq!((&first["rule"], &first["state"]), (&rule.into(), &state.into()), "{capture}");
        assert!(first["first_seen"].as_str().unwrap()[11..19] >= *injected, "{capture}: {}", first["first_seen"]);
        let is_traced = |effect| incidents.iter().any(|it| it["rule"] == effect && root(it, &incidents) == first);
        assert!(effect.is_none_or(is_traced), "{capture}: {effect:?} is not traced to {rule}");
    }
}

#[test]
fn unrelated_faults_stay_apart() {
    let node_faults = [
        "container-start-failed",
        "container-config-missing",
        "probe-failed",
        "lifecycle-hook-failed",
        "pod-admission-rejected",
        "volume-provision-failed",
        "pvc-unbound",
        "job-failed",
        "static-pod-invalid",
    ];
    for (capture, faults) in [
        ("captures/two-faults", &["rbac-forbidden", "webhook-fail-open"][..]),
        ("node-captures/many-faults", &node_faults),
    ] {
        let incidents = scan(capture);
        for fault in faults {
            let is_root = |it: &Value| it["rule"] == *fault && it["state"] == "open" && it["caused_by"].is_null();
            assert!(incidents.iter().any(is_root), "{capture}: {fault} is no story of its own");
        }
    }
}

fn described(pod: &str, rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("  {row}\n")).collect();
    format!("Name:         {pod}\nNamespace:    shop\nNode:         n1/10.0.0.1\nEvents:\n{rows}\n")
}

const NO_SECRET: &str = r#"Warning  Failed  5s (x50 over 20m)  kubelet  Error: secret "db" not found"#;

#[test]
fn another_described_pod_or_an_older_row_heals_nothing() {
    let started = |age: &str| format!("Normal  Started  {age}  kubelet  Started container app");
    let first = |log: String| Sandbox::new().pipe(&["--format", "json"], log).incidents()[0].clone();
    let two_pods = first(described("cart-0", &[NO_SECRET]) + &described("web-0", &[&started("1s")]));
    assert_eq!((&two_pods["state"], &two_pods["origins"][0]["pod"]), (&"open".into(), &"cart-0".into()));
    assert_eq!(first(described("cart-0", &[NO_SECRET, &started("20m")]))["state"], "open");
    assert_eq!(first(described("cart-0", &[NO_SECRET, &started("1s")]))["state"], "recovered");
}

#[test]
fn hints_name_the_described_pod() {
    let back_off = "Warning  BackOff  5s (x50 over 20m)  kubelet  Back-off restarting failed container";
    let incident = &Sandbox::new().pipe(&["--format", "json"], described("cart-0", &[back_off])).incidents()[0];
    let steps = incident["remediation"].to_string();
    assert!(steps.contains("kubectl -n shop logs cart-0"), "{steps}");
}

#[test]
fn a_node_that_is_still_down_is_neither_too_old_nor_healed() {
    let sandbox = Sandbox::new();
    let condition = r#"{"type":"Ready","status":"Unknown","reason":"NodeStatusUnknown","lastTransitionTime":"2026-03-01T00:00:00Z"}"#;
    let node = format!(
        r#"{{"apiVersion":"v1","kind":"Node","metadata":{{"name":"n1"}},"status":{{"conditions":[{condition}]}}}}"#
    );
    sandbox.write("d/nodes.json", format!("{:#}", serde_json::from_str::<Value>(&node).unwrap()));
    sandbox.write("d/a.log", "2026-03-04T10:00:00Z INFO Node n1 status is now: NodeReady\n");
    let run = sandbox.scan(&["d", "--since", "2026-03-04T09:00:00Z"]);
    assert_eq!((run.code, &run.incidents()[0]["rule"]), (1, &"node-not-ready".into()));
}

#[test]
fn a_fatal_record_fails_the_gate_even_where_a_milder_rule_knows_it() {
    let line = "F0304 10:00:01.000000 1 main.go:9] no matches for kind \"Cart\" in version \"shop.example.com/v1\"\n";
    assert_eq!(Sandbox::new().pipe(&[], line).code, 1);
}
