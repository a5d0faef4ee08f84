//! Each format is parsed, and no envelope or paste changes the incidents of a log.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, project};

fn fixture(name: &str) -> String {
    fs::read_to_string(project("fixtures/inputs").join(name)).unwrap()
}

fn parse(text: &str, options: &[&str]) -> Vec<Value> {
    Sandbox::new().pipe(&[&["parse"], options].concat(), text).json_lines()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("-")
}

#[test]
fn formats_mix_in_one_file() {
    // Line, second of 09:26, level, start of the message, and one field.
    let expected = [
        (1, "01", "error", "Sync failed", "err=dial refused\ngiving up"),
        (5, "02", "warning", "cache is stale", "caller=cache.go:12"),
        (6, "03", "info", "Trace[77]: \"Update\"", ""),
        (8, "04", "info", "Synced", "pod=shop/cart-0"),
        (9, "05", "error", "Sync failed", "err=a < b"),
        (10, "06", "error", "Reconciler error", "controller=cart"),
        (13, "07", "error", "Reconciler error", ""),
        (14, "08", "warning", "slow fdatasync", "took=1.2s"),
        (15, "09", "warning", "wal: slow sync", ""),
        (16, "10", "warning", "pull failed", "error=not found"),
        (17, "11", "error", "pull failed", "error=not found"),
        (18, "12", "warning", "peer lost", "peer.name=beta"),
        (19, "13", "warning", "push failed", "logger=ads"),
        (20, "14", "warning", "[config] [stream.cc:9] stream closed", ""),
        (21, "15", "-", "\"GET /cart HTTP/1.1\" 503 UF", ""),
        (22, "16", "info", "create /api/v1/namespaces/shop/pods 201", "user.username=deployer"),
        (23, "16", "error", "plugin/errors: 2 db.example.", ""),
        (24, "16", "warning", "retrying", ""),
        (25, "16", "fatal", "panic: runtime error", ""),
        (30, "16", "-", "Memory cgroup out of memory", ""),
        (31, "16", "warning", "Back-off restarting failed container", "pod=shop/cart-0"),
        (32, "16", "warning", "Readiness probe failed", "reason=Unhealthy"),
        (33, "16", "-", "a line of no known format", ""),
    ];
    let records = parse(&fixture("formats.log"), &[]);
    assert_eq!(records.len(), expected.len());
    for (record, (line, second, level, message, field)) in records.iter().zip(expected) {
        assert_eq!((&record["line"], text(&record["level"])), (&json!(line), level), "{record}");
        assert!(text(&record["time"]).starts_with(&format!("2026-03-14T09:26:{second}")), "{record}");
        assert!(text(&record["message"]).starts_with(message), "{record}");
        assert!(field.split_once('=').is_none_or(|(key, value)| record["fields"][key] == value), "{record}");
    }
    assert_eq!(records[21]["count"], 9);
}

#[test]
fn events_are_the_same_in_every_document_and_in_the_middle_of_a_log() {
    let yaml = fixture("events.yaml");
    let list: Value = serde_yaml::from_str(&yaml).unwrap();
    let one_by_one = list["items"].as_array().unwrap().iter().map(|event| format!("{event}\n")).collect();
    let log = fixture("mixed.log");
    for document in [yaml, format!("{list:#}\n"), format!("{list}\n").replace(":7,", ":7.0,"), one_by_one] {
        let amid = format!("{log}{document}{log}");
        let stamped = |stamp: &str| amid.lines().map(|line| format!("{stamp} {line}\n")).collect::<String>();
        let (github, gitlab) = (stamped("2026-03-14T09:30:00.1234567Z"), stamped("2026-03-14T09:30:00.123456Z 01O"));
        for (input, others) in [(document, 0), (amid, 14), (github, 14), (gitlab, 14)] {
            let (events, rest): (Vec<_>, Vec<_>) = parse(&input, &[]).into_iter().partition(|r| r["format"] == "event");
            let outline = |event: &Value| json!([event["fields"]["pod"], event["count"], event["time"]]);
            let expected =
                json!([["shop/cart-0", 7, "2026-03-14T09:26:00Z"], ["shop/cart-1", 3, "2026-03-14T09:25:00Z"]]);
            assert_eq!((events.iter().map(outline).collect::<Value>(), rest.len()), (expected, others), "{input}");
            assert!(rest.last().is_none_or(|last| last["line"] == input.lines().count()), "{input}");
        }
    }
}

/// Each line of the log, with a time for its envelope.
fn timed_lines() -> Vec<(String, String)> {
    let timed = |(index, line): (usize, &str)| (format!("2026-03-14T09:26:07.{index:02}"), line.to_owned());
    fixture("mixed.log").lines().enumerate().map(timed).collect()
}

fn each_line(wrap: impl Fn(&str, &str) -> String) -> String {
    timed_lines().iter().map(|(time, line)| wrap(time, line) + "\n").collect()
}

fn newest_first(entry: impl Fn(usize, &str, &str) -> Value) -> Vec<Value> {
    timed_lines().iter().enumerate().rev().map(|(index, (time, line))| entry(index, time, line)).collect()
}

fn pieces(line: &str) -> Vec<&str> {
    line.as_bytes().chunks(23).map(|piece| str::from_utf8(piece).unwrap()).collect()
}

fn cri_in_pieces(time: &str, line: &str) -> String {
    let pieces = pieces(line);
    let tag = |index| if index + 1 == pieces.len() { 'F' } else { 'P' };
    let lines = pieces.iter().enumerate().map(|(index, piece)| format!("{time}Z stderr {} {piece}", tag(index)));
    lines.collect::<Vec<_>>().join("\n")
}

fn docker_in_pieces(time: &str, line: &str) -> String {
    let wrap = |piece: &&str| json!({"log": piece, "stream": "stderr", "time": format!("{time}Z")}).to_string();
    pieces(&format!("{line}\n")).iter().map(wrap).collect::<Vec<_>>().join("\n")
}

fn assert_same_incidents(forms: &[(&str, String)]) {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", fixture("disk-full.yaml"));
    let outline = |log: &str| {
        let run = sandbox.write("log", log).scan(&["--no-builtin-rules", "--rules", "rules.yaml", "log"]);
        let mut found: Vec<_> =
            run.incidents().iter().map(|it| format!("{} x{}", text(&it["subject"]["disk"]), it["count"])).collect();
        found.sort();
        (run.code, found.join(", "))
    };
    let expected = (1, "alpha x2, beta x1, delta x1, gamma x1".to_owned());
    let wrong: Vec<_> =
        forms.iter().map(|(name, log)| (name, outline(log))).filter(|(_, got)| *got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn envelopes_change_nothing() {
    let journal = |line: &str| json!({"__REALTIME_TIMESTAMP": "1773480367000000", "_HOSTNAME": "n1", "MESSAGE": line});
    let stern = |line: &str| json!({"message": line, "namespace": "shop", "podName": "cart-0", "containerName": "app"});
    let shipped = |line: &str| json!({"log": line, "kubernetes": {"pod_name": "cart-0"}});
    assert_same_incidents(&[
        ("none", fixture("mixed.log")),
        ("CRI", each_line(|time, line| format!("{time}Z stderr F {line}"))),
        ("CRI in pieces", each_line(cri_in_pieces)),
        ("Docker in pieces", each_line(docker_in_pieces)),
        ("journald", each_line(|_, line| format!("Mar 14 09:26:07 n1 app[8]: {}", line.replace('\t', "        ")))),
        ("journald ISO", each_line(|_, line| format!("2026-03-14T09:26:07+00:00 n1 app[8]: {line}"))),
        ("journald JSON", each_line(|_, line| journal(line).to_string())),
        ("journald pretty", each_line(|_, line| format!("{:#}", journal(line)))),
        ("syslog", each_line(|_, line| format!("Mar 14 09:26:07 n1 app: {}", line.replace('\t', "#011")))),
        ("RFC 5424", each_line(|time, line| format!("<30>1 {time}Z n1 app 8 - - {line}"))),
        ("kubectl", each_line(|time, line| format!("[pod/cart-0/app] {time}0000000Z {line}"))),
        ("stern", each_line(|_, line| format!("shop cart-7d9c6b5f4-x2k8p app {line}"))),
        ("stern JSON", each_line(|_, line| stern(line).to_string())),
        ("Fluent Bit", each_line(|_, line| shipped(line).to_string())),
        ("GitHub", each_line(|time, line| format!("{time}00000Z {line}"))),
        ("GitLab", each_line(|time, line| format!("{time}0000Z 01O {line}"))),
        (
            "GitLab in pieces",
            each_line(|time, line| format!("{time}0000Z 01O {}", pieces(line).join(&format!("\n{time}0000Z 01O+")))),
        ),
        ("gh run view", each_line(|time, line| format!("e2e\tRun the tests\t{time}00000Z {line}"))),
        ("three deep", each_line(|time, line| format!("{time}00000Z [pod/cart-0/app] {time}Z stdout F {line}"))),
    ]);
}

#[test]
fn exports_that_run_newest_first_change_nothing() {
    let lines = |entries: Vec<Value>| {
        entries.iter().map(|it| it.as_str().map_or(it.to_string(), String::from) + "\n").collect()
    };
    let millis = |index: usize| 1_773_480_367_000 + index as u64;
    let gcp = newest_first(
        |index, time, line| json!({"insertId": format!("i{index}"), "textPayload": line, "timestamp": format!("{time}Z")}),
    );
    let loki = newest_first(|index, _, line| json!([format!("{}000000", millis(index)), line]));
    let loki = json!({"data": {"resultType": "streams", "result": [{"stream": {"pod": "cart-0"}, "values": loki}]}});
    let cloudwatch =
        newest_first(|index, _, line| json!({"logStreamName": "s", "message": line, "timestamp": millis(index)}));
    let insights = newest_first(
        |_, time, line| json!([{"field": "@timestamp", "value": time.replace('T', " ")}, {"field": "@message", "value": line}]),
    );
    assert_same_incidents(&[
        ("GCP", format!("{:#}", json!(gcp))),
        ("GCP YAML", gcp.iter().map(|entry| format!("---\n{}", serde_yaml::to_string(entry).unwrap())).collect()),
        ("Loki", loki.to_string()),
        ("logcli", lines(newest_first(|_, time, line| format!("{}Z {{pod=\"cart-0\"}} {}", time, line.trim()).into()))),
        (
            "logcli JSON",
            lines(newest_first(|_, time, line| json!({"labels": {}, "line": line, "timestamp": format!("{time}Z")}))),
        ),
        ("CloudWatch", format!("{:#}", json!({"events": cloudwatch}))),
        ("Insights", format!("{:#}", json!({"results": insights}))),
    ]);
}

#[test]
fn an_export_that_is_turned_around_keeps_its_line_numbers() {
    // Long enough for several chunks, so that a line moves out of its own.
    let entry = |n: u32| {
        let time = format!("2026-03-14T09:26:07.{n:06}Z");
        json!({"insertId": "a", "textPayload": format!("tick {n:06}"), "timestamp": time})
    };
    let entries: Vec<Value> = (0..5000).rev().map(entry).collect();
    for export in [entries.iter().map(|entry| format!("{entry}\n")).collect(), format!("{:#}", json!(entries))] {
        let (records, lines) = (parse(&export, &[]), Vec::from_iter(export.lines()));
        assert_eq!((records.len(), text(&records[0]["message"])), (5000, "tick 000000"));
        for record in &records {
            let from_there = &lines[record["line"].as_u64().unwrap() as usize - 1..];
            let payload = from_there.iter().find(|line| line.contains("tick")).unwrap();
            assert!(payload.contains(text(&record["message"])), "{record}");
        }
    }
}

#[test]
fn a_klog_record_that_google_took_apart_keeps_its_level_and_fields() {
    let entry = json!({"insertId": "a", "jsonPayload": {"message": "\"Sync failed\" pod=\"shop/cart-0\"", "pid": "11"},
        "severity": "ERROR", "sourceLocation": {"file": "sync.go", "line": "88"}, "timestamp": "2026-03-14T09:26:53.5Z"});
    let record = &parse(&entry.to_string(), &[])[0];
    let found = json!([record["level"], record["time"], record["message"], record["fields"]]);
    let fields = json!({"caller": "sync.go:88", "pod": "shop/cart-0"});
    assert_eq!(found, json!(["error", "2026-03-14T09:26:53.500Z", "Sync failed", fields]));
}

#[test]
fn pastes_change_nothing() {
    let log = fixture("mixed.log");
    let curly = log.split('"').enumerate().map(|(index, part)| format!("{part}{}", ['“', '”'][index % 2])).collect();
    assert_same_incidents(&[
        ("indented", each_line(|_, line| format!("    {line}"))),
        ("quoted", each_line(|_, line| format!("> {line}"))),
        ("fenced", format!("It says:\n\n```\n{log}```\n")),
        ("coloured", each_line(|_, line| format!("\x1b[1;31m{}\x1b[0m{}\x1b[K", &line[..5], &line[5..]))),
        ("curly quotes", curly),
        ("CRLF", log.replace('\n', "\r\n")),
        ("NUL padding", format!("{}{log}", "\0".repeat(100_000))),
        (
            "flattened",
            log.lines().filter(|line| !line.starts_with('{')).collect::<Vec<_>>().join(" ")
                + "\n"
                + log.lines().nth(9).unwrap(),
        ),
    ]);
}

#[test]
fn the_year_and_the_zone_are_inferred_or_told() {
    let times = |log: &str, options: &[&str]| {
        parse(log, options).iter().map(|it| text(&it["time"]).to_owned()).collect::<Vec<_>>()
    };
    let klog = |stamp: &str| format!("I{stamp}.000000       1 a.go:1] tick\n");
    let new_year = klog("1231 23:59:59") + &klog("0101 00:00:01");
    assert_eq!(times(&new_year, &["--year", "2023"]), ["2023-12-31T23:59:59Z", "2024-01-01T00:00:01Z"]);
    assert_eq!(times(&klog("0229 12:00:00"), &["--year", "2024", "--timezone", "+02:00"]), ["2024-02-29T10:00:00Z"]);
    let enveloped = format!("2021-03-14T08:26:53.1Z stderr F {}", klog("0314 09:26:53"));
    assert_eq!(times(&enveloped, &[]), ["2021-03-14T08:26:53Z"]);
    let dated = format!("Log file created at: 2019/03/14 09:26:53\n{}", klog("0314 09:26:53"));
    assert_eq!(times(&dated, &[])[1], "2019-03-14T09:26:53Z");
}

#[test]
fn a_pods_row_that_lost_its_header_to_grep_is_judged_as_with_it() {
    let header = "NAME                   READY   STATUS    RESTARTS   AGE\n";
    for (row, code) in [
        ("cart-7d9c6b5f4-x2k8p   0/1     Pending   0          20m\n", 1),
        ("cart-7d9c6b5f4-x2k8p   1/1     Running   0          20m\n", 0),
    ] {
        let [bare, whole] = ["", header].map(|above| Sandbox::new().pipe(&["--format", "json"], [above, row].concat()));
        assert_eq!((bare.code, bare.outline()), (code, whole.outline()), "{row}");
        assert_eq!(bare.json()["notices"], whole.json()["notices"], "{row}");
    }
}
