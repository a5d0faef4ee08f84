use serde_json::{Value, json};

use super::definition::Part;
use super::{Leveled, Shapes, layout};
use crate::format::Formats;
use crate::format::tests::parse_with;
use crate::{RuleSet, Scanner};

const TIME: &str = "2026-03-14T09:26:53.589Z";

/// The format, the level, whether it tells the whole time, and a line whose message is `No prices`.
#[rustfmt::skip]
pub(in crate::format) const LINES: &[(&str, &str, bool, &str)] = &[
    ("spring", "info", true, "2026-03-14 09:26:53.589  INFO 1 --- [           main] shop.Cart      : No prices"),
    ("spring", "error", true, "2026-03-14T10:26:53.589+01:00 ERROR 1 --- [cart] [nio-8080-exec-1] s.Cart : No prices"),
    ("spring", "warning", true, "2026-03-14 09:26:53.589  WARN [cart,5a,7b] 1 --- [pool 1] s.Cart : No prices"),
    ("logback", "error", false, "09:26:53.589 [main] ERROR shop.Cart - No prices"),
    ("logback", "warning", true, "2026-03-14 09:26:53,589 [Thread[2]] WARN  shop.Cart -- No prices"),
    ("log4j", "fatal", true, "2026-03-14 09:26:53,589 FATAL [main] shop.Cart - No prices"),
    ("log4j", "info", true, "2026-03-14 09:26:53,589 INFO  [shop.Cart] (worker 1) No prices"),
    ("log4j", "error", true, "2026-03-14 09:26:53.589 ERROR Cart:12 - No prices"),
    ("tomcat", "error", true, "14-Mar-2026 09:26:53.589 SEVERE [main] shop.Cart.load No prices"),
    ("python", "error", false, "ERROR:shop.cart:No prices"),
    ("python", "warning", true, "2026-03-14 09:26:53,589 - shop.cart - WARNING - No prices"),
    ("python", "fatal", true, "2026-03-14 09:26:53,589 CRITICAL root: No prices"),
    ("python", "error", true, "2026-03-14 09:26:53.589 | ERROR    | No prices"),
    ("python", "error", true, "[2026-03-14 09:26:53,589] ERROR in app: No prices"),
    ("python", "info", true, "[2026-03-14 09:26:53,589: INFO/MainProcess] No prices"),
    ("gunicorn", "error", true, "[2026-03-14 10:26:53.589 +0100] [7] [ERROR] No prices"),
    ("serilog", "error", false, "[09:26:53 ERR] No prices"),
    ("serilog", "fatal", true, "2026-03-14 04:26:53.589 -05:00 [FTL] No prices"),
    ("dotnet", "error", false, "fail: Shop.Cart[0]\n      No prices"),
    ("zerolog", "error", false, "9:26AM ERR No prices"),
    ("zerolog", "fatal", true, "2026-03-14T09:26:53.589Z FTL No prices"),
    ("bracketed", "error", true, "2026-03-14T09:26:53.589Z [ERROR] No prices"),
    ("tracing", "warning", true, "2026-03-14T09:26:53.589000Z  WARN shop::cart::list: No prices"),
    ("tracing", "info", true, "[2026-03-14T09:26:53.589Z INFO  shop] No prices"),
    ("ruby", "error", true, "E, [2026-03-14T09:26:53.589000 #7] ERROR -- : No prices"),
    ("postgresql", "error", true, "2026-03-14 09:26:53.589 UTC [61] FATAL:  No prices"),
    ("postgresql", "fatal", true, "2026-03-14 12:26:53.589 +03 [61] cart@shop PANIC:  No prices"),
    ("mysql", "error", true, "2026-03-14T09:26:53.589000Z 0 [ERROR] [MY-010119] [Server] No prices"),
    ("mysql", "info", true, "2026-03-14  9:26:53.589 0 [Note] No prices"),
    ("redis", "warning", true, "1:M 14 Mar 2026 09:26:53.589 # No prices"),
    ("mongodb", "error", true, "2026-03-14T09:26:53.589+0000 E  STORAGE  [conn7] No prices"),
    ("kafka", "error", true, "[2026-03-14 09:26:53,589] ERROR No prices"),
    ("rabbitmq", "warning", true, "2026-03-14 09:26:53.589000+00:00 [warning] <0.230.0> No prices"),
    ("nginx", "error", true, "2026/03/14 09:26:53.589 [crit] 7#7: No prices"),
    ("nginx", "fatal", false, "nginx: [emerg] No prices"),
    ("haproxy", "error", false, "[ALERT]    (8) : No prices"),
    ("talos", "error", true, "10.0.0.2: kern:     err: [2026-03-14T09:26:53.589Z]: No prices"),
    ("logfmt", "info", false, r#""level"=0 "msg"="No prices""#),
    ("logfmt", "error", false, r#""msg"="No prices" "error"="gone""#),
    ("json", "error", true, r#"{"level":50,"time":1773480413589,"pid":1,"msg":"No prices"}"#),
    ("json", "warning", true, r#"{"name":"cart","level":40,"msg":"No prices","time":"2026-03-14T09:26:53.589Z","v":0}"#),
    ("json", "error", true, r#"{"message":"No prices","level":"error","timestamp":"2026-03-14T09:26:53.589Z"}"#),
    ("json", "info", true, r#"{"@t":"2026-03-14T09:26:53.589Z","@mt":"No prices"}"#),
    ("json", "fatal", true, r#"{"@t":"2026-03-14T09:26:53.589Z","@m":"No prices","@l":"Fatal"}"#),
    ("json", "info", true, r#"{"Timestamp":"2026-03-14T09:26:53.589Z","LogLevel":"Information","Message":"No prices"}"#),
    ("json", "warning", true, r#"{"@level":"warn","@message":"No prices","@timestamp":"2026-03-14T09:26:53.589Z"}"#),
    ("json", "error", true, r#"{"t":{"$date":"2026-03-14T09:26:53.589+00:00"},"s":"E","c":"NETWORK","msg":"No prices"}"#),
    ("json", "debug", true, r#"{"logger":"cart","ts":"2026-03-14 09:26:53.589000","level":2,"msg":"No prices"}"#),
    ("json", "error", false, r#"{"logger":"cart","msg":"No prices","error":"gone"}"#),
    ("json", "info", true, r#"{"timestamp":"2026-03-14T09:26:53.589Z","level":"INFO","fields":{"message":"No prices"}}"#),
];

fn only_record(log: &str, formats: &Formats) -> Value {
    let [record] = parse_with(log, formats).try_into().unwrap_or_else(|all| panic!("{log}\ngave {all:?}"));
    record
}

fn rules(yaml: &str) -> RuleSet {
    RuleSet::empty().with_yaml("own.yaml", yaml).unwrap()
}

#[test]
fn each_format_gives_its_time_level_and_message_in_any_envelope() {
    let envelopes = ["", "2026-03-14T09:26:53.589000000Z ", "2026-03-14T09:26:53.589Z stdout F ", "[pod/cart-0/app] "];
    for (format, level, is_dated, text) in LINES {
        for envelope in envelopes {
            let log: String = text.lines().map(|line| format!("{envelope}{line}\n")).collect();
            let record = only_record(&log, &Formats::default());
            let time = (*is_dated || envelope.starts_with('2')).then_some(TIME);
            let read = json!([record["format"], record["level"], record["time"], record["message"]]);
            assert_eq!(read, json!([format, level, time, "No prices"]), "{log}");
        }
    }
}

#[test]
fn access_logs_give_status_and_duration() {
    let common = r#"10.0.0.7 - - [14/Mar/2026:10:26:53.589 +0100] "GET /cart HTTP/1.1" 503 19"#;
    let envoy = r#"[2026-03-14T09:26:53.589Z] "GET /cart HTTP/1.1" 503 UH"#;
    for (line, key, value) in [
        (common.to_owned(), "path", "/cart"),
        (
            format!(r#"{common} "-" "curl/8.5 (x)" 80 2.504 [shop-cart-80] [] 10.0.0.9:80 0 2.5 503 5a"#),
            "duration",
            "2.504",
        ),
        (format!(r#"{common} "-" "-" 7 "cart@kubernetes" "http://10.0.0.9:80" 12ms"#), "duration_ms", "12"),
        (format!(r#"{envoy} 0 19 12 - "-" "curl/8.5""#), "duration_ms", "12"),
        (format!(r#"{envoy} no_healthy_upstream - "-" 0 19 12 - "-" "curl/8.5""#), "duration_ms", "12"),
        (
            "10.0.0.7:4100 [14/Mar/2026:09:26:53.589] web cart/<NOSRV> 0/-1/-1/-1/12 503 19 - - SC-- 1/1/0/0/0 0/0"
                .into(),
            "duration_ms",
            "12",
        ),
    ] {
        let record = only_record(&line, &Formats::default());
        let read = json!([record["time"], record["level"], record["fields"]["status"], record["fields"][key]]);
        assert_eq!(read, json!([TIME, null, "503", value]), "{line}");
    }
}

#[test]
fn a_number_under_level_is_no_level_without_its_logger_s_other_keys() {
    assert_eq!(only_record(r#"{"player":"ann","level":60,"msg":"won"}"#, &Formats::default())["level"], Value::Null);
}

const OWN: &str = r#"
formats:
  - id: till
    header: '{time}|{level}|{till:number}|{message}'
    time: '%d.%m.%y %I:%M:%S %p'
    levels: {info: OK, error: [BAD, 9]}
    continuation: '+ {message}'
rules:
  - {id: drawer, title: Drawer, severity: high, subject: fields.till, match: {format: till, level: error, contains: drawer is stuck}}
  - {id: quoted, title: Quoted, severity: high, match: {contains: '|BAD|7|sale failed'}}
"#;

#[test]
fn a_rule_file_defines_a_format() {
    let log = "14.03.26 12:26:53 AM|OK|7|opened\n14.03.26 09:26:53.5 PM|BAD|7|sale failed\n+ drawer is stuck\nbye\n";
    let records = parse_with(log, &rules(OWN).formats);
    let read: Vec<_> =
        records.iter().map(|record| json!([record["format"], record["time"], record["message"]])).collect();
    let expected = json!([
        ["till", "2026-03-14T00:26:53Z", "opened"],
        ["till", "2026-03-14T21:26:53.500Z", "sale failed\n+ drawer is stuck"],
        ["plain", "2026-03-14T21:26:53.500Z", "bye"]
    ]);
    assert_eq!(json!(read), expected);
    let report = Scanner::new(rules(OWN)).scan_reader("till.log", log.as_bytes());
    let mut raised: Vec<_> = report.incidents.iter().map(|incident| incident.rule.as_str()).collect();
    raised.sort_unstable();
    assert_eq!(raised, ["drawer", "quoted"]);
}

#[test]
fn a_user_s_format_comes_first_and_replaces_its_namesake() {
    let own = rules("formats: [{id: mine, header: '{level}:{message}'}, {id: kafka, header: 'kafka> {message}'}]");
    assert_eq!(only_record("ERROR:shop:No prices", &own.formats)["format"], "mine");
    assert_ne!(only_record("[2026-03-14 09:26:53,589] ERROR No prices", &own.formats)["format"], "kafka");
}

#[test]
fn a_rule_for_a_mistyped_format_is_an_error() {
    let error = RuleSet::empty().with_yaml("own.yaml", &OWN.replace("format: till", "format: tilll")).unwrap_err();
    assert!(error.to_string().contains("own.yaml:9: no format is called `tilll`; did you mean `till`"), "{error}");
}

#[test]
fn a_bad_format_is_an_error_with_its_line() {
    for (keys, complaint) in [
        ("header: '{time} {message} x'", "put it last"),
        ("header: '{time} {a}{b}'", "nothing shows where a value ends"),
        ("header: '{time} {a:int}'", "`int` is no kind of field"),
        ("header: '{time'", "never closed"),
        ("header: '{a} {message}'", "every line has this layout"),
        ("header: []", "the list is empty"),
        ("header: '{time}', time: '%T.%f'", "take the fraction"),
        ("header: '{time}', time: 'yyyy-MM-dd'", "has no part of a time"),
        ("header: '{time}', levels: {error: E}", "no header has a level"),
        ("header: '{level}', levels: {error: E, fatal: E}", "stands twice"),
        ("header: '{level}', levels: {grave: E}", "grave"),
    ] {
        let error = RuleSet::empty().with_yaml("own.yaml", &format!("formats:\n  - {{id: a, {keys}}}\n")).unwrap_err();
        let error = error.to_string();
        assert!(error.contains("own.yaml:2") && error.contains(complaint), "{keys}: {error}");
    }
}

/// Tries each layout in turn, with no sieve, tree or memory.
fn first_header(line: &[u8], formats: &Formats) -> Option<Leveled> {
    let table = formats.table();
    (0..).take(table.headers.len()).find_map(|id| {
        let mut word = None;
        layout::walk(table.layout(id), line, |part, value| {
            if matches!(part, Part::Level(_)) {
                word = Some(value);
            }
        })?;
        let level = word.map(|word| table.definition(id).level(&line[word]));
        (level != Some(None)).then(|| (id, level.flatten()))
    })
}

#[test]
fn the_shortcuts_find_the_header_that_trying_each_layout_finds() {
    let (formats, mut random) = (rules(OWN).formats, fastrand::Rng::with_seed(3));
    let (mut shapes, mut found, mut refused) = (Shapes::with_room(&formats), 0, 0);
    for _ in 0..crate::input::tests::rounds(3000) {
        let sample = random.choice(LINES).unwrap().3.lines().next().unwrap();
        let mut line = format!("{sample}{}", " and more".repeat(random.usize(..12))).into_bytes();
        // Each change is small, so that the shape of the line before is tried on it.
        for _ in 0..5 {
            let expected = first_header(&line, &formats);
            assert_eq!(shapes.header_of(&line, &formats), expected, "{}", line.escape_ascii());
            *if expected.is_some() { &mut found } else { &mut refused } += 1;
            let at = random.usize(..=line.len().min(200));
            match random.u8(..6) {
                0 => line.truncate(at),
                1 => drop(line.drain(at..line.len().min(at + 1))),
                2 => line.iter_mut().filter(|it| it.is_ascii_digit()).for_each(|it| *it = random.u8(b'0'..=b'9')),
                _ => line.insert(at, *random.choice(b"  \t[]:-.,|\"07aE").unwrap()),
            }
        }
    }
    assert!(found > 1000 && refused > 1000, "{found} lines had a header and {refused} had none");
}
