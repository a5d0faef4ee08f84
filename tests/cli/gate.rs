//! Baselines, as a team uses them from one run to the next.

use serde_json::json;

use crate::setups::{current_baseline, during, fixture, plant, shop};
use crate::support::{Sandbox, klog};

fn with_baseline() -> Sandbox {
    let sandbox = shop("baseline: known.json");
    sandbox.write("known.json", fixture("baseline-v1.json"));
    sandbox
}

#[test]
fn the_first_baseline_turns_the_gate_green_and_hides_nothing() {
    let sandbox = shop("baseline: known.json\nfail_on: info");
    let missing = sandbox.run(&["logs"]);
    assert!(missing.code == 2 && missing.err.contains("known.json"), "{missing:?}");

    assert_eq!(sandbox.run(&["logs", "--write-baseline", "known.json"]).code, 0);
    assert_eq!(sandbox.read("known.json"), current_baseline());
    let run = sandbox.scan(&["logs"]);
    assert_eq!((run.code, &run.json()["notices"]), (0, &json!([])));
    assert_eq!(Vec::from_iter(run.incidents().iter().map(|it| it["accepted"]["by"].clone())), ["baseline"; 3]);
}

#[test]
fn another_day_file_pod_and_address_is_known() {
    let sandbox = with_baseline();
    let rerun = fixture("shop.log").replace("0304 10", "0709 23").replace("7d9c6b5f4-x2k8p", "56f88bd9c7-qqzlm");
    sandbox.write("rerun/other.log", format!("\n\n{}", rerun.replace("10.244.1.17", "172.18.0.3")));
    assert_eq!(sandbox.run(&["rerun"]).code, 0);
    assert_eq!(sandbox.run(&["rerun", "--write-baseline", "again.json"]).code, 0);
    assert_eq!(sandbox.read("again.json"), current_baseline());
}

#[test]
fn another_workload_is_new_and_the_old_entry_is_reported() {
    let sandbox = with_baseline();
    sandbox.write("logs/shop.log", fixture("shop.log").replace("packer", "mailer"));
    let run = sandbox.scan(&["logs"]);
    assert_eq!((run.code, &run.json()["gate"]["reasons"]), (1, &json!(["1 new incident at or above high"])));
    let notice = run.json()["notices"][0].to_string();
    assert!(notice.contains("no longer occurs: worker-stalled (peer=<*>:5432, pod=shop/packer-<*>)"), "{notice}");
}

#[test]
fn the_entry_for_one_row_of_pods_accepts_no_other_workloads() {
    let table =
        |pod: &str| format!("NAME   READY   STATUS   RESTARTS   AGE\n{pod}   0/1   ImagePullBackOff   0   12m\n");
    let sandbox = Sandbox::new();
    let recorded = sandbox.pipe(&["--write-baseline", "known.json"], table("cart-5d8f7b9c6d-x2x9z"));
    assert!(
        recorded.out.starts_with("PASSED: 1 thing is failing now; the gate is set never to fail\n"),
        "{recorded:?}"
    );
    let code = |pod| sandbox.pipe(&["--baseline", "known.json"], table(pod)).code;
    assert_eq!((code("cart-7c9b6d5f48-q8m4t"), code("stock-7c9b6d5f48-q8m4t")), (0, 1));
}

#[test]
fn a_known_incident_that_escalates_fails_again() {
    let sandbox = with_baseline();
    let stalled = "worker shop/packer-7d9c6b5f4-x2k8p stalled on 10.244.1.17:5432";
    sandbox.write("logs/shop.log", fixture("shop.log") + &klog(&[('E', 20, stalled), ('E', 30, stalled)]));
    let run = sandbox.scan(&["logs"]);
    assert_eq!(run.code, 1);
    assert!(run.out.contains("is worse than in the baseline, where it is high and open"), "{run:?}");
}

#[test]
fn a_scan_that_cannot_be_trusted_leaves_the_baseline_alone() {
    let sandbox = with_baseline();
    sandbox.write("empty.log", "").write("quiet.log", klog(&[('I', 0, "fine")]));
    for paths in [&["empty.log"][..], &["quiet.log", "gone.log"]] {
        let run = sandbox.run(&[paths, &["--write-baseline", "known.json"]].concat());
        assert!(run.code == 2 && run.err.contains("known.json: not written"), "{run:?}");
        assert_eq!(sandbox.read("known.json"), fixture("baseline-v1.json"));
    }
}

#[test]
fn a_baseline_does_not_outlive_a_suppression() {
    let sandbox = shop("suppress: [{rule: payment-timeout, reason: for now}]");
    assert_eq!(sandbox.run(&["logs", "--write-baseline", "known.json"]).code, 0);
    let known = sandbox.read("known.json");
    assert!(known.contains("worker-stalled") && !known.contains("payment-timeout"), "{known}");
}

#[test]
fn a_baseline_holds_no_secret_and_still_matches() {
    let sandbox = shop("");
    sandbox.write("logs/shop.log", klog(&[('E', 0, "provider https://shop:not-a-real-one@pay.example timed out")]));
    assert_eq!(sandbox.run(&["logs", "--write-baseline", "known.json"]).code, 0);
    let known = sandbox.read("known.json");
    assert!(known.contains("pay.example") && !known.contains("not-a-real-one"), "{known}");
    assert_eq!(sandbox.run(&["logs", "--baseline", "known.json"]).code, 0);
}

#[test]
fn a_bad_baseline_is_named_with_its_fault() {
    let sandbox = shop("");
    for (content, fault) in [
        ("", "line 1"),
        ("{\"version\": 1,\n<<<<<<< HEAD", "line 2"),
        (r#"{"version": 3, "entries": {}}"#, "upgrade logtriage"),
        (r#"{"schema_version": 1, "incidents": []}"#, "`version`"),
        (&fixture("baseline-v1.json").replace("\"subject\": {}", "\"subjects\": {}"), "`subjects`"),
    ] {
        let run = sandbox.write("bad.json", content).run(&["logs", "--baseline", "bad.json"]);
        assert!(run.code == 2 && run.err.contains("bad.json") && run.err.contains(fault), "{run:?}");
    }
}

#[test]
fn the_last_line_offers_only_a_remedy_that_works() {
    let last_line = |config, args: &[&str]| {
        let sandbox = shop(config);
        let output = sandbox.command(args).env("COLUMNS", "300").output().unwrap();
        String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned()
    };
    assert!(last_line("", &["logs"]).contains("--write-baseline"));
    assert!(last_line("", &["logs", "gone.log"]).contains("--allow-partial"));
    assert!(last_line("", &["logs", "gone.log", "--allow-partial"]).contains("--write-baseline"));
    assert!(last_line("budgets: {cache-miss: 1}", &["logs"]).contains(": budgets"));
    assert!(!last_line("require: [path: etcd.log]", &["logs"]).contains("--"));
}

#[test]
fn an_entry_for_one_reason_accepts_no_other() {
    let sandbox = Sandbox::new();
    let scan = |error: &str, flag| {
        let event = format!("2m  Warning  Failed  pod/cart-0  Error: {error}\n");
        sandbox.write("a.log", event).scan(&["a.log", flag, "known.json"])
    };
    assert_eq!(scan("secret \"database\" not found", "--write-baseline").code, 0);
    assert_eq!(scan("secret \"database\" not found", "--baseline").code, 0);
    let other = scan("couldn't find key port in ConfigMap shop/cart", "--baseline");
    assert!(other.code == 1 && other.out.contains("has another reason than in the baseline"), "{other:?}");
}

#[test]
fn an_entry_for_one_fatal_error_accepts_no_other() {
    let sandbox = Sandbox::new();
    let scan =
        |error: &str, flag| sandbox.write("a.log", klog(&[('F', 0, error)])).scan(&["a.log", flag, "known.json"]);
    assert_eq!(scan("cannot load /srv/prices: row 3 is too short", "--write-baseline").code, 0);
    assert_eq!(scan("cannot load /srv/prices: row 41 is too short", "--baseline").code, 0);
    let other = scan("cannot load /srv/stock: it is locked", "--baseline");
    assert!(other.code == 1 && other.out.contains("has another fatal error than in the baseline"), "{other:?}");

    let known = sandbox.read("known.json");
    sandbox.write("known.json", known.lines().filter(|line| !line.contains(r#""error":"#)).collect::<String>());
    assert_eq!(scan("cannot load /srv/stock: it is locked", "--baseline").code, 0);
}

#[test]
fn a_fault_that_healed_fails_by_flag_or_by_configuration() {
    let log = during(&[(1, "belt north jammed"), (5, "belt north runs")]);
    let code = |config, flags: &[&str]| plant(config).pipe(flags, &log).code;
    assert_eq!([code("", &[]), code("", &["--fail-on-recovered"]), code("fail_on_recovered: true", &[])], [0, 1, 1]);
}

#[test]
fn harm_counts_within_the_horizon_and_the_flag_wins() {
    let log = during(&[(1, "bakery-1 ran out of flour"), (3000, "tick")]);
    let code = |config, flags: &[&str]| plant(config).pipe(flags, &log).code;
    assert_eq!([code("", &[]), code("", &["--horizon", "30m"]), code("horizon: 30m", &[])], [1, 0, 0]);
    assert_eq!([code("horizon: 30m", &["--horizon", "1h"]), code("horizon: soon", &[])], [1, 2]);
}
