//! The fast path must never change a result: seeded logs give one report however they are scanned.

use fastrand::Rng;

use crate::rule::index::Urgency;
use crate::{Report, RuleSet, Scanner};

const RULES: &str = r#"
phases:
  - {name: shop, start: {contains: Starting shop server}, ready: {contains: Shop is serving}, stop: {contains: Draining the shop}}
harmless: [{contains: expected hiccup}]
rules:
  - id: lost
    title: Lost
    severity: medium
    match: {regex: 'lost connection to (?<db>[\w/-]+)'}
    subject: [db]
    recovery: {match: {regex: 'connected again to (?<db>[\w/-]+)'}}
    escalate: {count: 3, for: 10s, severity: high}
    noise: [startup, shutdown]
    repeat: {contains: Event occurred}
  - {id: quoted, title: Quoted, severity: high, match: {contains: 'key "a<b" is gone for good'}}
  - {id: short, title: Short, severity: low, match: {contains: EOF}, threshold: {count: 2, within: 5s}, gives_way_to: quoted}
  - {id: blind, title: Blind, severity: low, match: {regex: '(?i)disk is (full|slow)', not: {contains: again}}, caused_by: lost}
  - {id: field, title: Field, severity: low, match: {fields: {pod: shop/cart-database}}}
  - {id: fatal, title: Fatal, severity: low, match: {level: fatal}}
  - id: drain
    title: Drain
    severity: high
    subject: [node]
    sequence: {within: 30s, steps: [{regex: 'drain of (?<node>\w+) has begun'}, {regex: 'drain of (?<node>\w+) was aborted'}]}
  - id: backup
    title: Backup
    severity: high
    match: {contains: drain of n1 has begun}
    unless: {within: 20s, match: {contains: Shop is serving}}
"#;

const MESSAGES: [&str; 20] = [
    "all is well",
    "took 14µs for 20 items, all is well",
    "Starting shop server",
    "Shop is serving",
    "Draining the shop",
    "lost connection to orders",
    "lost connection to eu/stock",
    "Event occurred: lost connection to orders",
    "connected again to orders",
    "key \"a<b\" is gone for good: EOF",
    "read: EOF",
    "DISK is Full",
    "drain of n1 has begun",
    "drain of n1 was aborted",
    "an expected hiccup",
    "widget 17 is wobbly",
    "write /data/x: no space left on device",
    "Operation cannot be fulfilled on pods \"a\": the object has been modified; please apply your changes",
    "Successfully reconciled",
    "Caches are synced",
];

fn record(random: &mut Rng, second: u32) -> String {
    let clock = format!("10:{:02}:{:02}", second / 60 % 60, second % 60);
    let (message, level) = (random.choice(MESSAGES).unwrap(), random.usize(..8).saturating_sub(4));
    let (letter, word) = (["I", "W", "E", "F"][level], ["info", "warn", "error", "fatal"][level]);
    let (klog, json) =
        (format!("{letter}0304 {clock}.{:06}       1 app.go:7]", random.u32(..999_999)), format!("{message:?}"));
    match random.u8(..20) {
        0 | 1 => format!("{klog} {message}"),
        2 => format!("{klog} \"Sync\" err={json} pod=\"shop/cart-database\""),
        3 => format!("{klog} \"Sync\" err=<\n\tfirst\n\t{message}\n > tries=3"),
        4 => format!("{klog} Trace[7]: \"Get\" (total time: 1s):\nTrace[7]: {message}\nTrace[7]: END"),
        5 => format!(
            "2026-03-04T{clock}Z\t{}\tSync\t{{\"error\": {json}}}\nshop.example/app.Run\n\t/src/app.go:7",
            word.to_uppercase()
        ),
        6 => format!(r#"{{"level":"{word}","ts":"2026-03-04T{clock}Z","msg":{json}}}"#)
            .replace('<', "\\u003c")
            .replace('/', "\\/"),
        7 => format!(
            r#"{{"ts":{}000.5,"caller":"a.go:1","msg":{},"pod":{{"name":"cart-database","namespace":"shop"}}}}"#,
            1_772_618_400 + second,
            json.replace('o', "\\u006f")
        ),
        8 => format!("time=\"2026-03-04T{clock}Z\" level={word} msg={json}"),
        9 => format!("panic: {message}\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:9 +0x1d"),
        10 => format!("  Warning  Failed  2m (x9 over 14m)  kubelet  {message}"),
        11 => {
            format!("Name:   cart-database\nNamespace:  shop\nNode:  n1\n  Image:  cart:1.{second}\n  State: {message}")
        }
        12 => format!("2026-03-04 {clock}.500 {} 1 --- [main] shop.Cart : {message}", word.to_uppercase()),
        13 => format!("java.io.IOException: x\n\tat shop.Cart.load(Cart.java:9)\nCaused by: {message}\n\t... 1 more"),
        14 => format!("Traceback (most recent call last):\n  File \"cart.py\", line 9\nKeyError: {message}"),
        15 => format!("10.0.0.7 - - [04/Mar/2026:{clock} +0000] \"GET / HTTP/1.1\" 200 9 {json}"),
        16 => format!("{second}s   {}   Sync   pod/cart-0   {message}", ["Normal", "Warning"][level % 2]),
        17 => format!("  Normal  Sync  2m  kubelet  {message}"),
        18 => format!("2026-03-04T{clock}.500000Z 7 [Note] {message}"),
        _ => message.to_owned(),
    }
}

fn wrap(random: &mut Rng, style: u8, line: &str, second: u32) -> String {
    let time = format!("2026-03-04T10:{:02}:{:02}.5Z", second / 60 % 60, second % 60);
    let pieces = |text: &str| text.chars().collect::<Vec<_>>().chunks(37).map(String::from_iter).collect::<Vec<_>>();
    match style {
        0 => {
            let pieces = pieces(line);
            let tag = |index: usize| if index + 1 < pieces.len() { 'P' } else { 'F' };
            let between = if random.u8(..5) == 0 { format!("{time} stdout F read: EOF\n") } else { String::new() };
            pieces
                .iter()
                .enumerate()
                .map(|(index, piece)| format!("{time} stderr {} {piece}\n{between}", tag(index)))
                .collect()
        }
        1 => pieces(&format!("{line}\n"))
            .iter()
            .map(|piece| format!("{}\n", serde_json::json!({"log": piece, "stream": "stderr", "time": time})))
            .collect(),
        2 => format!("Mar 04 {} node-1 unit{}[8]: {}\n", &time[11..19], second % 3, line.replace('\t', "        ")),
        3 => format!("{}\r\n", line.replacen(' ', " \x1b[1m", random.usize(..9))),
        4 => format!("{line} "),
        5 => format!("> {}\n", line.replace('"', "”")),
        6 => format!("{time} stdout F {line}\n"),
        7 => format!("{}\n", serde_json::json!({"log": format!("{line}\n"), "stream": "stdout", "time": time})),
        8 => format!("[pod/cart-{}/app] {time} {line}\n", second / 40),
        9 => format!("Mar 04 {} node-1 unit[8]: {}\n", &time[11..19], line.replace(": ", ":#011")),
        10 => format!("{}.{:09}+01:00 {line}\n", &time[..19], random.u32(..999_999_999)),
        11 => format!("{}.1234567Z 2026-03-04T09:00:07.123456789Z stdout F {line}\n", &time[..19]),
        // The hour and the minute run past what a clock can show.
        12 => format!("2026-03-04T{:02}:{:02}:07.123456789Z {line}\n", 20 + second % 6, second % 64),
        _ => format!("{line}\n"),
    }
}

fn log(random: &mut Rng) -> Vec<u8> {
    let (mut text, mut second, mut style) = (String::new(), 0, random.u8(..16));
    for _ in 0..random.usize(1..120) {
        second += random.u32(..6);
        style = if random.u8(..25) == 0 { random.u8(..16) } else { style };
        record(random, second).split('\n').for_each(|line| text += &wrap(random, style, line, second));
    }
    text.into_bytes()
}

fn scanner() -> Scanner {
    let mut scanner = Scanner::new(RuleSet::builtin().with_yaml("test.yaml", RULES).unwrap());
    (scanner.context, scanner.options.dating.year) = (2, Some(2026));
    scanner
}

fn scan(scanner: &mut Scanner, log: &[u8], prefilter: bool, threads: usize, chunk_bytes: usize) -> Report {
    (scanner.options.prefilter, scanner.options.threads, scanner.options.chunk_bytes) =
        (prefilter, threads.try_into().ok(), chunk_bytes);
    scanner.scan_reader("app.log", log)
}

fn seeds() -> std::ops::Range<u64> {
    0..crate::input::tests::rounds(40) as u64
}

fn assert_same(expected: &Report, actual: &Report, what: &str) {
    let [expected, actual] = [expected, actual].map(|report| serde_json::to_string_pretty(report).unwrap());
    let difference = expected.lines().zip(actual.lines()).find(|(one, other)| one != other);
    assert!(expected == actual, "{what}: {difference:#?}");
}

#[test]
fn the_report_is_the_same_for_any_filter_thread_count_and_chunk_size() {
    let (mut scanner, mut rules_seen) = (scanner(), std::collections::BTreeSet::new());
    for seed in seeds() {
        let mut random = Rng::with_seed(seed);
        let log = log(&mut random);
        let plain = scan(&mut scanner, &log, false, 1, 1 << 20);
        for _ in 0..3 {
            let (threads, chunk_bytes) = (random.usize(1..5), 1 << random.u32(4..16));
            let what = format!("seed {seed}, {threads} threads, chunks of {chunk_bytes}");
            assert_same(&plain, &scan(&mut scanner, &log, true, threads, chunk_bytes), &what);
        }
        rules_seen.extend(plain.incidents.into_iter().map(|incident| incident.rule));
    }
    for rule in ["lost", "quoted", "short", "blind", "field", "fatal", "drain", "backup", "disk-full"] {
        assert!(rules_seen.contains(rule), "no generated log raised {rule}");
    }
}

/// Logs without a year take it from those before them, which another thread may not have read yet.
#[test]
fn the_report_on_a_folder_is_the_same_for_any_thread_count() {
    let mut scanner = scanner();
    scanner.options.dating.year = None;
    for seed in seeds().take(6) {
        let (mut random, folder) = (Rng::with_seed(seed), tempfile::tempdir().unwrap());
        for file in 0..random.usize(2..30) {
            let dated = format!("{}-03-04T10:00:00Z stdout F started\n", random.u32(2015..2020));
            let yearless = "E0304 10:00:01.000000 1 a.go:1] lost connection to orders\n".repeat(random.usize(..40));
            let texts = [log(&mut random), dated.into(), yearless.into(), vec![0x1f, 0x8b]];
            std::fs::write(folder.path().join(format!("{file}.log")), random.choice(texts).unwrap()).unwrap();
        }
        let mut scan = |threads: usize, chunk_bytes| {
            (scanner.options.threads, scanner.options.chunk_bytes) = (threads.try_into().ok(), chunk_bytes);
            scanner.scan_paths([folder.path()])
        };
        let serial = scan(1, 1 << 20);
        for threads in [2, 3, 8] {
            assert_same(&serial, &scan(threads, 1 << random.u32(6..12)), &format!("seed {seed}, {threads} threads"));
        }
    }
}

/// With so many folders, objects and failures, they are listed, tried and judged on several threads too.
#[test]
fn the_report_on_a_large_bundle_is_the_same_for_any_thread_count() {
    let (mut random, bundle) = (Rng::with_seed(1), tempfile::tempdir().unwrap());
    for pod in 0..250 {
        let folder = bundle.path().join(format!("shop_cart{pod}-0_0f3a/app"));
        let reason = ["CrashLoopBackOff", "ErrImagePull", "ContainerCreating"][pod % 3];
        let status =
            serde_json::json!({"containerStatuses": [{"name": "app", "state": {"waiting": {"reason": reason}}}]});
        let metadata = serde_json::json!({"name": format!("cart{pod}-0"), "namespace": "shop"});
        let object = serde_json::json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "status": status});
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("pod.json"), object.to_string()).unwrap();
        std::fs::write(folder.join("0.log"), [1, 2, 3].map(|second| record(&mut random, second)).join("\n")).unwrap();
    }
    let mut scanner = scanner();
    let [serial, shared] = [1, 5].map(|threads| {
        scanner.options.threads = threads.try_into().ok();
        scanner.scan_paths([bundle.path()])
    });
    assert_same(&serial, &shared, "five threads");
    scanner.options.prefilter = false;
    assert_same(&serial, &scanner.scan_paths([bundle.path()]), "no shortcuts");
    assert_eq!(serial.incidents.iter().filter(|incident| incident.rule == "crash-loop").count(), 84);
}

#[test]
fn successes_that_end_nothing_do_not_tell_which_way_a_log_runs() {
    let line = |minute: u32, text: &str| format!("I0304 10:{minute:02}:00.000000       1 app.go:7] {text}\n");
    let mut lines = vec![line(10, "write /data/x: no space left on device")];
    lines.extend([9, 8, 7].map(|minute| line(minute, "connected again to prices")));
    lines.push(line(59, "all is quiet"));
    let (log, mut scanner) = (lines.concat(), scanner());
    let plain = scan(&mut scanner, log.as_bytes(), false, 1, 1 << 20);
    let disk = plain.incidents.iter().find(|it| it.rule == "disk-full").unwrap();
    assert_eq!(disk.state_reason, "it has not come back for 49m");
    assert_same(&plain, &scan(&mut scanner, log.as_bytes(), true, 1, 1 << 20), "with the filter");
}

#[test]
fn damaged_logs_never_panic_and_the_filter_still_changes_nothing() {
    const SPLINTERS: [&[u8]; 20] = [
        b"\"",
        b"\\",
        b"{",
        b"}",
        b"[",
        b"]",
        b"\n",
        b"\r",
        b"\t",
        b" ",
        b"=",
        b"=<",
        b"\xff",
        b"\xe2\x80",
        b"\x1b[",
        b"\x1f",
        b"99999999999999999999",
        b"\\ud83d",
        b"<3>",
        b"[pod/a/b] ",
    ];
    let samples =
        [&include_bytes!("../../fixtures/inputs/formats.log")[..], include_bytes!("../../fixtures/inputs/mixed.log")];
    let mut scanner = scanner();
    for seed in seeds() {
        let mut random = Rng::with_seed(seed);
        let mut log = [&log(&mut random), random.choice(samples).unwrap()].concat();
        for _ in 0..random.usize(..200) {
            let (at, from) = (random.usize(..log.len()), random.usize(..log.len()));
            let replacement = match random.bool() {
                true => random.choice(SPLINTERS).unwrap().to_vec(),
                false => log[from..log.len().min(from + random.usize(..60))].to_vec(),
            };
            log.splice(at..log.len().min(at + random.usize(..3)), replacement);
        }
        let plain = scan(&mut scanner, &log, false, 1, 1 << 20);
        assert_same(&plain, &scan(&mut scanner, &log, true, 1, 1 << 20), &format!("seed {seed}"));
        assert_eq!(scan(&mut scanner, &log, true, 2, 200).input.lines, plain.input.lines, "seed {seed}");
    }
}

#[test]
fn a_log_of_nothing_but_stack_traces_is_cut_between_them() {
    let trace =
        "Error: lost connection to orders\n    at load (cart.js:3)\n    at lost connection to orders (a.js:1)\n";
    for chunk_bytes in [50, 1000, 40_000] {
        let report = scan(&mut scanner(), trace.repeat(5000).as_bytes(), true, 2, chunk_bytes);
        assert_eq!(report.incidents.iter().find(|incident| incident.rule == "lost").unwrap().count, 5000);
    }
}

#[test]
fn a_tuned_filter_and_a_cut_inside_a_flattened_line_lose_nothing() {
    let record = |n: u32| format!("E0304 10:00:00.{:06} 1 a.go:1] lost connection to orders {} ", n, "x".repeat(200));
    let line: String = (0..12_000).map(record).collect();
    let report = scan(&mut scanner(), line.as_bytes(), true, 2, 64 << 10);
    assert_eq!((report.incidents[0].count, report.input.lines, report.problems.len()), (12_000, 1, 0));
}

/// One common word as a rule's literal halves the speed of every scan, and changes no result.
#[test]
fn routine_lines_are_not_parsed_for_the_built_in_rules() {
    let (rules, options) = (RuleSet::builtin(), super::Options::default());
    let (plan, mut found) = (super::Plan::new(&rules, &options), Vec::new());
    for line in [
        r#"INFO ConfigMap not found, creating it {"controller": "shop", "namespace": "retail", "reconcileID": "7"}"#,
        r#"DEBUG Reconciling {"controllerGroup": "apps", "controllerKind": "Deployment", "name": "cart"}"#,
        "Successfully reconciled",
        "Caches populated for *v1.Pod from k8s.io/client-go/informers/factory.go:160",
        "quota admission added evaluator for: deployments.apps",
        r#"kubelet.go:2500] "SyncLoop (PLEG): event for pod" pod="shop/cart-0" event={"Type":"ContainerStarted"}"#,
        r#""operationExecutor.VerifyControllerAttachedVolume started for volume \"config\"" pod="shop/cart-0""#,
        r#"level=info msg="StartContainer for \"5a12\" returns successfully""#,
    ] {
        plan.filter.search::<false>(line.as_bytes(), &mut Default::default(), &mut found);
        let urgent = found.iter().filter(|found| plan.index.literals[found.literal as usize].urgency == Urgency::Now);
        let patterns = urgent.flat_map(|found| plan.index.patterns_of(found.literal));
        let texts: Vec<String> = patterns.map(|id| rules.pack.patterns[*id as usize].text.to_string()).collect();
        assert!(texts.is_empty(), "{line}\nis parsed because of {texts:?}");
    }
}

/// A source that can't be read again shows it, and any other is spared a second scan.
#[test]
fn a_year_that_a_later_member_shows_needs_no_second_reading() {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in [
        ("a.log", "E0304 10:00:01.000000 1 a.go:1] lost connection to orders\n"),
        ("b.log", "2019-03-04T10:00:00Z stdout F started\n"),
    ] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mtime(1_772_618_400);
        archive.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    let mut scanner = scanner();
    scanner.options.dating.year = None;
    let report = scanner.scan_reader("bundle.tar", &archive.into_inner().unwrap()[..]);
    assert_eq!(report.incidents[0].first_seen.unwrap().to_string(), "2019-03-04T10:00:01Z");
}
