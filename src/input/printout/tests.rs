use std::io::{self, Read};

use serde_json::{Value, json};

use super::Printouts;
use crate::cluster::{ClusterState, Object, Reach};
use crate::model::duration::Duration;

fn states_of(path: &str, text: impl Read) -> Vec<ClusterState> {
    let mut printouts = Printouts::new(path, None, text);
    io::copy(&mut printouts, &mut io::sink()).unwrap();
    printouts.finish()
}

fn objects(text: &str) -> Vec<Object> {
    let object = |state| if let ClusterState::Object(object) = state { Some(Object::clone(&object)) } else { None };
    states_of("paste.txt", text.as_bytes()).into_iter().filter_map(object).collect()
}

fn listings(path: &str, text: &str) -> Vec<(String, Reach)> {
    let listing = |state| if let ClusterState::Listing(it) = state { Some((it.kind, it.reach)) } else { None };
    states_of(path, text.as_bytes()).into_iter().filter_map(listing).collect()
}

fn names(text: &str) -> Vec<String> {
    objects(text).iter().map(|object| object.id.to_string()).collect()
}

#[track_caller]
fn assert_holds(object: &Object, expected: &[(&str, Value)]) {
    for (pointer, value) in expected {
        assert_eq!(json!(object.at(pointer)), *value, "{pointer} of {}", object.body);
    }
}

const POD: &str = "\
Name:             ledger-6b7c9d5f48-x2k8p
Namespace:        bank
Service Account:  ledger
Node:             node-2/10.0.0.12
Start Time:       Fri, 13 Mar 2026 10:00:00 +0100
Labels:           app=ledger
                  pod-template-hash=6b7c9d5f48
Annotations:      <none>
Status:           Running
IP:               10.1.2.3
Controlled By:    ReplicaSet/ledger-6b7c9d5f48
Containers:
  app:
    Image:       registry.example/ledger:4
    Port:        8080/TCP
    Host Port:   0/TCP
    State:       Waiting
      Reason:    CrashLoopBackOff
    Last State:  Terminated
      Reason:    Error
      Message:   Traceback (most recent call last):
KeyError: 'LEDGER_URL'

      Exit Code:    1
      Started:      Fri, 13 Mar 2026 10:04:00 +0100
      Finished:     Fri, 13 Mar 2026 10:04:01 +0100
    Ready:          False
    Restart Count:  5
    Limits:
      memory:  32Mi
    Readiness:  http-get http://:9090/ready delay=5s timeout=1s period=10s #success=1 #failure=3
    Environment:
      DB_HOST:      db.bank:5432
      DB_PASSWORD:  open sesame
      API_KEY:      <set to the key 'key' in secret 'ledger'>  Optional: false
    Mounts:
      /data from data (rw)
Conditions:
  Type           Status
  Ready          False
  PodScheduled   True
Volumes:
  data:
    Type:       PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)
    ClaimName:  ledger-data
    ReadOnly:   false
Node-Selectors:  disk=ssd
Tolerations:     node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
Events:
  Type     Reason     Age                From               Message
  ----     ------     ----               ----               -------
  Normal   Scheduled  6m                 default-scheduler  Successfully assigned bank/ledger-6b7c9d5f48-x2k8p to node-2
  Warning  BackOff    20s (x9 over 5m)   kubelet            Back-off restarting failed container app
";

const PODS: &str = "\
NAME                      READY   STATUS             RESTARTS      AGE
ledger-6b7c9d5f48-x2k8p   1/2     CrashLoopBackOff   5 (40s ago)   6m
db-0                      0/1     Init:0/2           0             3h5m
report-29384710-b7x2q     0/1     Completed          0             2d
";

const UNIT: &str = "\
× kubelet.service - The node agent
     Loaded: loaded (/lib/systemd/system/kubelet.service; enabled; preset: enabled)
     Active: failed (Result: exit-code) since Fri 2026-03-13 09:00:00 UTC; 4min 11s ago
    Process: 812 ExecStart=/usr/bin/kubelet (code=exited, status=1/FAILURE)

Mar 13 09:00:00 node-2 systemd[1]: kubelet.service: Failed with result 'exit-code'.
";

const CONTAINERS: &str = "\
CONTAINER       IMAGE           CREATED          STATE     NAME             ATTEMPT   POD ID          POD
0f3a77aa41b2c   6b7c9d5f48aa1   36 minutes ago   Exited    kube-apiserver   7         9d5f48aa16b7c   kube-apiserver-node-1
";

const SERVICE: &str = "\
Name:              ledger
Namespace:         bank
Selector:          app=ledger,tier=api
Type:              ClusterIP
IP:                10.96.4.4
Port:              http  80/TCP
TargetPort:        web/TCP
Endpoints:         10.1.2.3:8080
Events:            <none>
";

#[test]
fn a_described_pod_has_the_shape_that_the_api_gives_it() {
    let [pod] = &objects(POD)[..] else { panic!("one pod is described") };
    let message = "Traceback (most recent call last):\nKeyError: 'LEDGER_URL'";
    assert_holds(
        pod,
        &[
            ("/metadata/labels/pod-template-hash", json!("6b7c9d5f48")),
            ("/metadata/ownerReferences/0/kind", json!("ReplicaSet")),
            ("/spec/nodeName", json!("node-2")),
            ("/spec/nodeSelector", json!({"disk": "ssd"})),
            ("/spec/volumes/0/persistentVolumeClaim/claimName", json!("ledger-data")),
            ("/spec/containers/0/ports", json!([{"containerPort": 8080, "protocol": "TCP"}])),
            ("/spec/containers/0/readinessProbe/httpGet/port", json!(9090)),
            ("/spec/containers/0/resources/limits/memory", json!("32Mi")),
            ("/spec/containers/0/env/0/value", json!("db.bank:5432")),
            ("/spec/containers/0/env/1/value", json!("***")),
            ("/spec/containers/0/env/2/valueFrom/secretKeyRef/name", json!("ledger")),
            ("/status/conditions/0", json!({"type": "Ready", "status": "False"})),
            ("/status/containerStatuses/0/state", json!({"waiting": {"reason": "CrashLoopBackOff"}})),
            ("/status/containerStatuses/0/lastState/terminated/message", json!(message)),
            ("/status/containerStatuses/0/lastState/terminated/finishedAt", json!("2026-03-13T09:04:01Z")),
            ("/status/containerStatuses/0/restartCount", json!(5)),
        ],
    );
    assert_eq!(pod.taken_at.unwrap().to_string(), "2026-03-13T09:06:00Z");
}

#[test]
fn a_described_service_also_gives_its_endpoints() {
    let [endpoints, service] = &objects(SERVICE)[..] else { panic!("two objects") };
    assert_holds(endpoints, &[("/subsets/0/addresses", json!([{"ip": "10.1.2.3"}]))]);
    let port = json!({"name": "http", "port": 80, "protocol": "TCP", "targetPort": "web"});
    assert_holds(service, &[("/spec/ports/0", port), ("/spec/selector", json!({"app": "ledger", "tier": "api"}))]);
}

#[test]
fn a_pods_row_stands_for_its_phase_and_containers() {
    let [ledger, db, report] = &objects(PODS)[..] else { panic!("three rows") };
    let waiting = json!({"ready": false, "restartCount": 5, "state": {"waiting": {"reason": "CrashLoopBackOff"}}});
    assert_holds(ledger, &[("/status/phase", json!("Running")), ("/status/containerStatuses/1", waiting)]);
    assert_eq!((ledger.age, ledger.since_restart), (Some(Duration::minutes(6)), Some(Duration::seconds(40))));
    assert_holds(db, &[("/status/phase", json!("Pending")), ("/status/initContainerStatuses/0/ready", json!(false))]);
    assert_holds(report, &[("/status/phase", json!("Succeeded"))]);
}

#[test]
fn an_empty_cell_moves_no_other() {
    let table = "\
NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
data   Pending                                      fast           4m
";
    assert_holds(&objects(table)[0], &[("/spec/storageClassName", json!("fast")), ("/spec/volumeName", Value::Null)]);
}

#[test]
fn a_unit_and_a_runtimes_container_are_objects_too() {
    let status =
        json!({"activeState": "failed", "result": "exit-code", "since": "2026-03-13T09:00:00Z", "exitCode": 1});
    assert_holds(&objects(UNIT)[0], &[("/status", status), ("/spec/nodeName", json!("node-2"))]);
    let status = json!({"state": "Exited", "attempt": 7});
    assert_holds(&objects(CONTAINERS)[0], &[("/status", status), ("/spec/container", json!("kube-apiserver"))]);
}

#[test]
fn printouts_give_the_same_objects_however_they_were_pasted() {
    let parts = [POD, PODS, UNIT, SERVICE, CONTAINERS];
    let bodies = |text: &str| objects(text).into_iter().map(|object| json!(*object.body)).collect::<Vec<_>>();
    let without_node = |mut bodies: Vec<Value>| {
        bodies.iter_mut().filter(|body| body["kind"] == "NodeService").for_each(|unit| unit["spec"] = Value::Null);
        bodies
    };
    let expected = without_node(parts.iter().flat_map(|part| bodies(part)).collect());
    assert_eq!(expected.len(), 8);
    for between in ["", "\n", "$ date\n", "```\n\n```\n"] {
        for (before, end) in [("", "\n"), ("", "\r\n"), ("    ", "\n"), ("> ", "\n"), ("2026-03-13T09:06:00.1Z ", "\n")]
        {
            let text: String = parts.join(between).lines().map(|line| format!("{before}{line}{end}")).collect();
            assert_eq!(without_node(bodies(&text)), expected, "with {between:?} between and {before:?} before");
        }
    }
}

#[test]
fn only_a_table_of_everything_is_a_listing() {
    let pods = |reach| vec![("Pod".to_owned(), reach)];
    let under = |command: &str| listings("paste.txt", &format!("$ kubectl get {command}\n{PODS}"));
    assert_eq!(listings("paste.txt", PODS), pods(Reach::OfItems));
    assert_eq!(under("pods -n bank"), pods(Reach::Namespace("bank".into())));
    assert_eq!(under("pods -l app=ledger"), []);
    assert_eq!(under("pods | grep -v Running"), []);
    assert_eq!(listings("paste.txt", &format!("{PODS}...\n")), []);
    assert_eq!(listings("paste.txt", POD), []);
    let nothing = "$ kubectl get pods\nNo resources found in bank namespace.\n";
    assert_eq!(listings("paste.txt", nothing), pods(Reach::Namespace("bank".into())));
}

#[test]
fn tables_and_descriptions_of_other_things_give_nothing() {
    for text in [
        "NAME      STATUS   AGE\nrelease   Synced   4m\n",
        "$ kubectl get certificates\nNAME   READY   AGE\nweb    1/1     4m\n",
        "Name:         credentials\nNamespace:    bank\nType:  Opaque\n",
        "NAME   READY   STATUS   RESTARTS   AGE\nI0313 09:00:00.000000 1 main.go:7] started\n",
    ] {
        assert_eq!(names(text), [""; 0], "for {text}");
    }
}

#[test]
fn damaged_printouts_never_panic_and_reads_may_end_anywhere() {
    let mut random = fastrand::Rng::with_seed(11);
    let whole = [POD, PODS, UNIT, SERVICE, CONTAINERS].concat().into_bytes();
    for _ in 0..crate::input::tests::rounds(300) {
        let mut text = whole.clone();
        for _ in 0..random.usize(..30) {
            let at = random.usize(..text.len() - 8);
            let scrap = *random.choice(&["", " ", "\n", ":", "é", "/", "99999999999999999", "(", "\t"]).unwrap();
            text.splice(at..at + random.usize(..8), scrap.bytes());
        }
        let (start, rest) = text.split_at(random.usize(..text.len()));
        assert_eq!(states_of("a", start.chain(rest)), states_of("a", &text[..]));
    }
}

#[test]
fn a_paste_with_no_break_spaces_gives_the_same_objects() {
    let table = "NAME     READY   STATUS    RESTARTS   AGE\ncart-0   0/1     Pending   0          14m\n";
    for (text, name) in [(table, "Pod cart-0"), (POD, "Pod bank/ledger-6b7c9d5f48-x2k8p")] {
        let pasted = text.replace(' ', "\u{a0}");
        assert_eq!(names(&pasted), [name]);
        assert_eq!(objects(&pasted)[0].body, objects(text)[0].body);
    }
}

#[test]
fn a_table_is_found_on_its_line_wherever_it_stands_among_records() {
    let table = "NAME     READY   STATUS    RESTARTS   AGE\ncart-0   1/1     Running   0          9m\n";
    for other in ["I0304 10:00:00.000000 1 a.go:1] the NAME is fine\n", "a plain line\n"] {
        for before in [0, 1, 156, 157, 158, 159, 2000] {
            let found = objects(&(other.repeat(before) + table + other));
            assert_eq!(found.iter().map(|pod| pod.line).collect::<Vec<_>>(), [before as u64 + 2], "{other}");
        }
    }
}

#[test]
fn rows_of_pods_need_no_header_at_the_start_of_a_paste() {
    let rows = "\
shop   cart-0   0/1   Error     5 (2m ago)   20m   10.0.0.7   node-1   <none>   <none>
bank   web-0    2/2   Running   0            3d    10.0.0.8   node-2   <none>   <none>
";
    let pods = objects(&format!("$ kubectl get pods -A -o wide | grep 0\n{rows}"));
    assert_eq!(pods.iter().map(Object::full_name).collect::<Vec<_>>(), ["shop/cart-0", "bank/web-0"]);
    let state = ("/status/containerStatuses/0/state/terminated/reason", json!("Error"));
    assert_holds(&pods[0], &[state, ("/spec/nodeName", json!("node-1"))]);
    assert_eq!(objects("cart-0 0/1 Pending 0 20m")[0].age, Some(Duration::minutes(20)));
    assert_eq!(listings("pods.txt", rows), []);
    assert_eq!(objects("cart   0/1   1   0   20m\n"), [], "a Deployment's row");
    assert_eq!(objects(&format!("one\ntwo\nthree\n{rows}")), [], "a job may have printed them long before its end");
}

#[test]
fn a_row_without_a_header_is_read_however_it_was_pasted() {
    let plain = "cart-0   0/1   Pending   0   20m";
    let coloured = plain.replace("0/1", "\x1b[31m0/1\x1b[0m");
    for row in [plain.replace(' ', "\u{a0}"), coloured, plain.replace("0/1", "10/12")] {
        assert_eq!(names(&row), ["Pod cart-0"], "{row:?}");
        assert_eq!(names(&format!("{row}\n")), ["Pod cart-0"], "{row:?} and a newline");
    }
}

#[test]
fn each_mark_is_found_wherever_it_stands() {
    for mark in super::MARKS {
        for (before, mark) in (0..40).zip([mark.to_owned(), mark.replace(' ', "\u{a0}")].iter().cycle()) {
            let text = format!("{}{mark}", &"Note: Name NAMES Load ".repeat(2)[..before]);
            assert_eq!(super::find_mark(text.as_bytes()), Some(before), "{text}");
        }
    }
}
