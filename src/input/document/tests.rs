use std::io::{self, Read};

use serde_json::{Value, json};

use super::{Documents, find_document};
use crate::cluster::ClusterState;
use crate::input::Item;
use crate::input::tests::rounds;

/// Gives at most `size` bytes a read, as a pipe may.
struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

type Lines = Vec<(usize, String)>;

fn numbered(documents: Documents<impl Read>) -> (Lines, Option<String>) {
    let (mut lines, mut error) = (Vec::<(usize, Vec<u8>)>::new(), None);
    for item in documents {
        match item {
            Ok(Item::Lines(more)) => {
                for (number, piece) in (more.line as usize..).zip(more.text.split_inclusive(|byte| *byte == b'\n')) {
                    match lines.last_mut().filter(|(last, text)| *last == number && !text.ends_with(b"\n")) {
                        Some((_, text)) => text.extend(piece),
                        None => lines.push((number, piece.to_vec())),
                    }
                }
            }
            Ok(Item::Entry(entry)) => lines.push((entry.line as usize, [&entry.text[..], b"\n"].concat())),
            Ok(Item::State(_) | Item::Notice(_)) => {}
            Ok(Item::Problem(message)) => error = Some(message),
            Err(damage) => error = Some(damage.to_string()),
        }
    }
    lines.retain(|(_, line)| !line.trim_ascii().is_empty());
    let text = |line: &[u8]| String::from_utf8_lossy(line.trim_ascii_end()).into_owned();
    (lines.iter().map(|(number, line)| (*number, text(line))).collect(), error)
}

fn rewrite(text: &str) -> (Lines, Option<String>) {
    let whole = numbered(Documents::of_whole_file("in", text.as_bytes()));
    assert_eq!(numbered(Documents::of_whole_file("in", Drip(text.as_bytes(), 97))), whole, "for {text}");
    whole
}

fn lines(text: &str) -> Lines {
    let (lines, error) = rewrite(text);
    assert_eq!(error, None, "for {text}");
    lines
}

fn values_of(key: &str, text: &str) -> Vec<String> {
    let value = |line: &str| serde_json::from_str::<Value>(line).unwrap()[key].as_str().unwrap().to_owned();
    lines(text).iter().map(|(_, line)| value(line)).collect()
}

fn event(message: &str) -> Value {
    json!({"involvedObject": {"kind": "Pod", "name": "cart-0"}, "message": message,
        "metadata": {"name": "cart-0.1", "managedFields": [{"manager": "kubelet"}]}})
}

fn event_line(message: &str) -> String {
    let fields = r#""involvedObject":{"kind":"Pod","name":"cart-0"}"#;
    format!(r#"{{"kind":"Event","apiVersion":"v1",{fields},"message":"{message}","metadata":{{"name":"cart-0.1"}}}}"#)
}

fn list(items: &[Value]) -> Value {
    json!({"apiVersion": "v1", "items": items, "kind": "List", "metadata": {"resourceVersion": ""}})
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

fn yaml(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap()
}

const KLOG: &str = "E0304 10:00:01.000000       1 sync.go:7] volume is gone\n";

#[test]
fn each_event_lands_on_the_line_where_it_began() {
    let events = list(&[event("one"), event("two")]);
    assert_eq!(lines(&pretty(&events)), [(4, event_line("one")), (19, event_line("two"))]);
    assert_eq!(lines(&yaml(&events)), [(3, event_line("one")), (11, event_line("two"))]);
    let one_line = format!("{events}\n{KLOG}");
    assert_eq!(lines(&one_line), [(1, event_line("one")), (1, event_line("two")), (2, KLOG.trim().to_owned())]);
}

#[test]
fn a_watch_an_indented_paste_and_crlf_are_read_too() {
    assert_eq!(
        values_of(
            "message",
            &format!(r#"{{"type":"ADDED","object":{}}}"#, {
                let mut event = event("one");
                event["apiVersion"] = "v1".into();
                event
            })
        ),
        ["one"]
    );
    for text in [pretty(&list(&[event("one")])), yaml(&list(&[event("one")]))] {
        assert_eq!(values_of("message", &text.replace('\n', "\r\n")), ["one"]);
        assert_eq!(values_of("message", &format!("    {}", text.replace('\n', "\n    "))), ["one"]);
    }
}

#[test]
fn a_manifest_vanishes_and_takes_no_log_line_with_it() {
    let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"help": "fails if it already exists"}});
    for text in [pretty(&manifest), yaml(&manifest)] {
        assert_eq!(lines(&format!("# settings\n---\n{text}")), []);
        for after in [KLOG.trim(), "panic: boom", "error: no such host", "dial: connection refused", r#"{"msg":"x"}"#] {
            assert_eq!(lines(&format!("{text}{after}\n")), [(text.lines().count() + 1, after.to_owned())]);
        }
    }
}

#[test]
fn log_records_that_resemble_objects_stay() {
    for line in [
        r#"{"apiVersion":"v1","kind":"Pod","level":"error","msg":"gone"}"#,
        r#"{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"7"}"#,
        "kind: of a problem",
    ] {
        assert_eq!(lines(line), [(1, line.to_owned())]);
    }
    let record = "{\n\t\"msg\" : \"a \\\" b\",\n\t\"items\" : [ 1 ],\n\t\"msg\" : \"c\"\n}\n";
    assert_eq!(lines(record), [(1, r#"{"msg":"a \" b","items":[1],"msg":"c"}"#.to_owned())]);
}

#[test]
fn a_record_with_a_list_in_it_stays_whole() {
    let record = r#"{"causes":[{"message":"a"},{"message":"b"}],"msg":"failed"}"#;
    assert_eq!(lines(record), [(1, record.to_owned())]);
}

#[test]
fn a_pod_without_a_kind_is_known_by_its_status() {
    let status = json!({"containerStatuses": [{"name": "app", "state": {"waiting": {"reason": "ErrImagePull"}}}]});
    let pods = json!([{"metadata": {"name": "cart-0"}, "status": status}]);
    assert_eq!(state_names(&pretty(&pods))[0], "Pod cart-0");
}

#[test]
fn a_dump_gives_each_log_without_its_markers() {
    let marker = |word: &str| format!("==== {word} logs for container app of pod shop/cart-0 ====\n");
    let (start, end) = (marker("START"), marker("END"));
    let expected = [(2, "{"), (3, "last"), (4, "after")];
    assert_eq!(lines(&format!("{start}{{\nlast{end}after\n")), expected.map(|(at, line)| (at, line.to_owned())));
    let long = "x".repeat(200_000);
    assert_eq!(lines(&format!("{start}{long}{end}")), [(2, long)]);
    assert_eq!(rewrite(&format!("{start}cut")).1.unwrap(), "the log of shop/cart-0/app ends early");
    let refused = rewrite(&format!("{start}Request log error: no route to host\n{end}")).1.unwrap();
    assert_eq!(refused, "the log of shop/cart-0/app was not collected: no route to host");
}

#[test]
fn a_cut_list_keeps_its_text_and_is_an_error_only_as_a_whole_file() {
    let events = list(&[event("one"), event("two")]);
    for (text, format) in [(pretty(&events), "JSON"), (yaml(&events), "YAML")] {
        let cut = &text[..text.find("two").unwrap() + 3];
        let (lines, error) = rewrite(cut);
        assert_eq!(error, Some(format!("{format} document ends early")));
        assert_eq!(lines[0].1, event_line("one"));
        assert!(lines.last().unwrap().1.contains("two"), "{lines:?}");

        let (lines, error) = numbered(Documents::new("in", 1, format!("{cut}\n{KLOG}").as_bytes()));
        assert_eq!((lines.last(), error), (Some(&(cut.lines().count() + 1, KLOG.trim().to_owned())), None));
    }
}

#[test]
fn yaml_indented_with_tabs_is_damage() {
    let (lines, error) = rewrite(&yaml(&list(&[event("one")])).replace("\n  ", "\n\t"));
    assert_eq!(error.unwrap(), "the YAML item at line 3 is damaged");
    assert!(lines.iter().any(|(_, line)| line == "\tmessage: one"), "{lines:?}");
}

#[test]
fn documents_are_found_in_a_log_and_mentions_are_not() {
    let events = list(&[event("one")]);
    let typed = "{\n  \"kind\": \"EventList\",\n  \"apiVersion\": \"v1\",\n";
    for text in [&pretty(&events), &yaml(&events), &events.to_string(), typed, "kind: Pod\napiVersion: v1\n"] {
        assert_eq!(find_document(format!("{KLOG}{text}").as_bytes()), Some(KLOG.len()), "for {text}");
    }
    for text in [
        r#"I0304 10:00:01.000000 1 event.go:7] "Event occurred" apiVersion="v1""#,
        r#"{"kind":"Event","apiVersion":"audit.k8s.io/v1"}"#,
        "\tapiVersion: v1",
    ] {
        assert_eq!(find_document(format!("{KLOG}{text}\n").as_bytes()), None, "for {text}");
    }
}

#[test]
fn no_damage_to_a_document_hides_or_moves_a_log_line_after_it() {
    let events = list(&[event("one"), event("two")]);
    let loki =
        json!({"data": {"resultType": "streams", "result": [{"stream": {}, "values": [["2", "b"], ["1", "a"]]}]}});
    let stamped = |stamp: &str| {
        pretty(&events).lines().map(|line| format!("2026-03-04T10:00:00.000000Z {stamp}{line}\n")).collect()
    };
    let seeds = [
        stamped(""),
        stamped("01O "),
        stamped("01O+"),
        pretty(&events),
        yaml(&events),
        events.to_string(),
        pretty(&loki),
        yaml(&event("one")),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..rounds(1500) {
        let mut bytes = Vec::new();
        for _ in 0..random.usize(1..3) {
            bytes.extend(seeds[random.usize(..seeds.len())].bytes());
        }
        for _ in 0..random.usize(..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => drop(bytes.drain(at + 1..bytes.len().min(at + random.usize(1..200)))),
                1 => bytes[at] = random.u8(0x20..),
                _ => bytes.insert(at, *random.choice(b"{}[]\",:\\\n -#&*|").unwrap()),
            }
        }
        bytes.push(b'\n');
        let number = bytes.iter().filter(|&&byte| byte == b'\n').count() + 1;
        bytes.extend(KLOG.bytes());
        let shown = String::from_utf8_lossy(&bytes);
        let whole = numbered(Documents::of_whole_file("in", &bytes[..]));
        assert_eq!(whole.0.last(), Some(&(number, KLOG.trim().to_owned())), "for {shown}");
        assert_eq!(numbered(Documents::of_whole_file("in", Drip(&bytes, random.usize(20..200)))), whole, "for {shown}");
        assert!(find_document(&bytes).is_none_or(|at| at == 0 || bytes[at - 1] == b'\n'), "for {shown}");
    }
}

fn states(text: &str) -> Vec<ClusterState> {
    let state = |item| if let Ok(Item::State(state)) = item { Some(state) } else { None };
    Documents::of_whole_file("in", text.as_bytes()).filter_map(state).collect()
}

fn state_names(text: &str) -> Vec<String> {
    let name = |state| match state {
        ClusterState::Object(object) => object.id.to_string(),
        ClusterState::Listing(list) => format!("{}s: {:?}", list.kind, list.reach),
    };
    states(text).into_iter().map(name).collect()
}

fn object(api_version: &str, kind: &str, status: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "cart", "namespace": "shop"}, "status": status})
}

#[test]
fn a_list_in_a_yaml_file_is_a_listing_even_if_it_is_empty() {
    let text = "apiVersion: v1\nitems: []\nkind: PodList\nmetadata: {}\n";
    let mut items = Documents::of_whole_file("core/pods.yaml", text.as_bytes());
    assert!(items.any(|item| matches!(item, Ok(Item::State(ClusterState::Listing(list))) if list.kind == "Pod")));
}

#[test]
fn objects_worth_judging_and_their_lists_reach_the_inventory() {
    let conditions = json!({"conditions": [{"type": "Ready", "status": "False"}]});
    let objects = list(&[
        object("apps/v1", "Deployment", json!({})),
        object("v1", "Secret", conditions.clone()),
        object("cert-manager.io/v1", "Certificate", conditions.clone()),
        object("serving.knative.dev/v1", "Service", conditions),
        object("rbac.authorization.k8s.io/v1", "Role", json!({})),
    ]);
    let expected = [
        "Deployment shop/cart",
        "Certificate shop/cart",
        "Service.serving.knative.dev shop/cart",
        "Deployments: OfItems",
    ];
    for text in [pretty(&objects), yaml(&objects), format!("{KLOG}{objects}\n{KLOG}")] {
        assert_eq!(state_names(&text), expected, "for {text}");
    }
}

#[test]
fn only_a_whole_list_is_a_listing() {
    let mut pods = json!({"apiVersion": "v1", "kind": "PodList", "items": [], "metadata": {"continue": ""}});
    for print in [pretty, yaml] {
        assert_eq!(state_names(&print(&pods)), ["Pods: OfItems"]);
    }
    pods["items"] = json!([object("v1", "Pod", json!({}))]);
    pods["metadata"]["continue"] = "next".into();
    for print in [pretty, yaml] {
        assert_eq!(state_names(&print(&pods)), ["Pod shop/cart"]);
        let text = print(&pods);
        assert_eq!(state_names(&text[..text.find("PodList").unwrap() - 6]), ["Pod shop/cart"]);
    }
}

#[test]
fn an_object_comes_without_its_bookkeeping() {
    let mut service = object("v1", "Service", json!({}));
    let mut expected = service.clone();
    expected["metadata"]["annotations"] = json!({"team": "a"});
    service["metadata"]["managedFields"] = json!([{"manager": "kubectl"}]);
    service["metadata"]["annotations"] = json!({"team": "a", "kubectl.kubernetes.io/last-applied-configuration": "{}"});
    for text in [pretty(&service), yaml(&service)] {
        let [ClusterState::Object(found)] = &states(&format!("# saved\n{text}"))[..] else { panic!("for {text}") };
        assert_eq!((json!(*found.body), found.path.as_str(), found.line), (expected.clone(), "in", 2));
    }
}

#[test]
fn an_old_dump_gives_objects_in_the_shape_of_the_api() {
    let status = json!({"QOSClass": "Burstable", "ContainerStatuses": [
        {"Name": "app", "State": {"Waiting": {"Reason": "ErrImagePull"}, "Running": null}}]});
    let pod = json!({"name": "cart-0", "namespace": "shop", "Spec": {"NodeName": "n1"}, "Status": status});
    let dump = format!("{{\n\"selfLink\": \"/api/v1/namespaces/shop/pods\",\n\"Items\": [{pod:#}]\n}}\n");
    assert_eq!(state_names(&dump), ["Pod shop/cart-0", "Pods: Namespace(\"shop\")"]);
    let ClusterState::Object(found) = &states(&dump)[0] else { panic!() };
    let container = json!({"name": "app", "state": {"waiting": {"reason": "ErrImagePull"}}});
    assert_eq!(json!(found.body["status"]), json!({"qosClass": "Burstable", "containerStatuses": [container]}));
}
