use serde_json::{Value, json};

use crate::format::{Dating, Formats};
use crate::input;
use crate::run::parsed::each_record;
use crate::scan::Options;

fn parse(log: &str) -> Vec<Value> {
    parse_with(log, &Formats::default())
}

pub(super) fn parse_with(log: &str, formats: &Formats) -> Vec<Value> {
    let options = Options { dating: Dating { year: Some(2027), zone: None }, ..Options::default() };
    let mut records = Vec::new();
    each_record(&options, formats, |sink| input::read("log", &mut log.as_bytes(), sink), &mut |parsed| {
        records.push(json!(parsed))
    });
    records
}

fn column(log: &str, key: &str) -> Vec<Value> {
    parse(log).iter().map(|record| record.pointer(key).cloned().unwrap_or_default()).collect()
}

#[test]
fn structured_klog_gives_its_pairs_decoded() {
    let record = &parse(concat!(
        "E0314 09:26:53.589793       1 sync.go:88] \"Sync \\\"failed\\\"\" err=<\n\tdial refused\n\t> giving up\n",
        " > pod=\"shop/cart-0\" spec={\"a\": \"b c\"} took=3 ms pod=\"again\""
    ))[0];
    assert_eq!((&record["time"], &record["level"]), (&json!("2027-03-14T09:26:53.589793Z"), &json!("error")));
    assert_eq!(record["message"], "Sync \"failed\"");
    assert_eq!(
        record["fields"],
        json!({"err": "dial refused\n> giving up", "pod": ["shop/cart-0", "again"], "spec": "{\"a\": \"b c\"}",
               "took": "3 ms", "caller": "sync.go:88"})
    );
}

#[test]
fn an_event_keeps_its_level_where_another_ends_its_line() {
    let event = |kind| format!(r#"{{"kind":"Event","apiVersion":"v1","involvedObject":{{}},"type":"{kind}"}}"#);
    let log = format!("2026-03-14T09:26:53.589000000Z stdout F {} {}\n", event("Warning"), event("Normal"));
    assert_eq!(column(&log, "/level")[0], "warning");
}

#[test]
fn a_time_in_the_third_column_does_not_make_the_first_two_an_envelope() {
    let line = "backup\tdisk is full\t2026-03-14T09:26:53Z";
    assert_eq!(column(line, "/message"), [line]);
}

#[test]
fn a_cross_alone_on_its_line_is_an_error() {
    assert_eq!(column("❌", "/level"), ["error"]);
}

#[test]
fn a_klog_message_that_only_begins_with_a_quote_stays_whole() {
    assert_eq!(column("W0314 09:26:53.5 1 a.go:1] \"cart\" is not ready", "/message"), ["\"cart\" is not ready"]);
}

#[test]
fn zap_console_gives_logger_fields_and_stack_with_tabs_or_without() {
    let log = "2026-03-14T09:26:53Z\tERROR\tsetup\tapp/main.go:9\tIt broke\t{\"error\": \"a {\\\"b\\\"}\"}\napp.Run\n\t/src/a.go:1";
    let fields = json!({"error": "a {\"b\"}", "logger": "setup", "caller": "app/main.go:9", "stacktrace": "app.Run\n\t/src/a.go:1"});
    assert_eq!((column(log, "/message"), column(log, "/fields")), (vec![json!("It broke")], vec![fields]));
    let flat = log.replace(['\t', '\n'], " ");
    assert_eq!(column(&flat, "/message"), ["setup app/main.go:9 It broke"]);
    assert_eq!(column(&flat, "/fields/error"), ["a {\"b\"}"]);
}

#[test]
fn component_json_is_an_error_unless_it_has_a_verbosity() {
    let log = "{\"ts\":1773480413589.5,\"caller\":\"a.go:1\",\"msg\":\"a\",\"v\":0,\"pod\":{\"name\":\"p\",\"namespace\":\"n\"}}\n\
               {\"ts\":1773480413589.5,\"caller\":\"a.go:1\",\"msg\":\"b\",\"detail\":{\"v\":1}}";
    assert_eq!(column(log, "/level"), ["info", "error"]);
    assert_eq!(column(log, "/fields/pod")[0], "n/p");
    assert_eq!(column(log, "/time")[0], "2026-03-14T09:26:53.589500Z");
}

#[test]
fn a_cut_json_record_keeps_what_it_has() {
    assert_eq!(column("{\"level\":\"error\",\"msg\":\"sync\",\"error\":\"disk is fu", "/fields/error"), ["disk is fu"]);
}

#[test]
fn a_flattened_line_is_split_but_not_inside_quotes() {
    let line =
        "someone wrote: I0314 09:26:53.1 1 a.go:1] one 2026-03-14T09:26:54Z ERROR two E0314 09:26:55.1 1 a.go:1] three";
    assert_eq!(column(line, "/message"), ["one", "two", "three"]);
    let quoting = "time=\"2026-03-14T09:26:53Z\" level=fatal msg=\"child said E0314 09:26:55.1 1 a.go:1] no\"";
    assert_eq!(column(quoting, "/level"), ["fatal"]);
    let status = r"I0314 09:26:53.1 1 a.go:1] now Degraded: it said\nDegraded: F0314 09:26:50.1 1 b.go:1] no";
    assert_eq!(column(status, "/level"), ["info"]);
}

#[test]
fn unknown_lines_are_records_of_their_own_and_take_the_time_before_them() {
    let log = "I0314 09:26:53.000000 1 a.go:1] one\nsomething else\nand more\n";
    assert_eq!(column(log, "/line"), [1, 2, 3]);
    assert_eq!(column(log, "/time"), ["2027-03-14T09:26:53Z"; 3]);
}

#[test]
fn a_crash_is_one_record_even_behind_a_timestamp() {
    let lines = [
        "fatal error: concurrent map writes",
        "",
        "goroutine 7 [running]:",
        "main.add(0x1, {0x2, 0x3})",
        "\t/src/a.go:1 +0x1d",
    ];
    let log: String = lines.iter().map(|line| format!("2026-03-14T09:26:53.123456789Z {line}\n")).collect();
    assert_eq!((column(&log, "/format"), column(&log, "/origin")), (vec![json!("go-crash")], vec![json!({})]));
}

#[test]
fn partial_lines_join_for_each_output() {
    let log =
        "2026-03-14T09:26:53Z stderr P one \n2026-03-14T09:26:53Z stdout F other\n2026-03-14T09:26:53Z stderr F line\n";
    assert_eq!(column(log, "/message"), ["other", "one line"]);
}

#[test]
fn a_log_runs_through_new_year_and_a_leap_day() {
    let log =
        "I1231 23:59:59.000000 1 a.go:1] a\nI0101 00:00:01.000000 1 a.go:1] b\nI0229 00:00:00.000000 1 a.go:1] c\n";
    assert_eq!(column(log, "/time"), ["2027-12-31T23:59:59Z", "2028-01-01T00:00:01Z", "2028-02-29T00:00:00Z"]);
}

#[test]
fn a_program_s_own_json_is_not_taken_for_an_envelope() {
    for rest in [
        r#""level":"error","message":"boom","line":"42""#,
        r#""level":"error","message":"a","podName":"p","error":"boom""#,
        r#""level":"error","log":"audit","error":"boom""#,
        r#""level":"error","msg":"boom","log":"a","stream":"orders""#,
        r#""severity":"ERROR","jsonPayload":{"message":"a","error":"boom"}"#,
    ] {
        let record = &parse(&format!(r#"{{"time":"2026-03-04T10:00:00Z",{rest}}}"#))[0];
        assert!(record["message"] == "boom" || record["fields"]["error"] == "boom", "{record}");
    }
}

#[test]
fn a_header_quoted_in_a_klog_value_begins_no_record() {
    let line = r#"I0304 10:00:00.000000 1 a.go:1] "Output" tail="so F0304 09:00:00.000001 1 b.go:2] boom" pod="a/b""#;
    assert_eq!(column(line, "/fields/pod"), ["a/b"]);
}

#[test]
fn event_rows_crashes_and_klog_survive_the_prefixes_of_ci_tools() {
    for prefix in [
        "e2e\tRun\t2026-07-22T10:00:00.0000001Z ",
        "[2026-07-22T10:00:00.000Z] ",
        "cart-1  | ",
        "    logger.go:42: 10:00:00 | step | ",
        "Wed 2026-07-22 10:00:00 UTC node-1 run[8]: ",
    ] {
        let lines =
            ["  Warning  Unhealthy  18m (x123 over 27h)  kubelet  No", "panic: Boom", "E0722 10:00:00.1 1 a.go:1] x"];
        let log = lines.map(|line| format!("{prefix}{line}\n")).concat();
        assert_eq!(column(&log, "/level"), ["warning", "fatal", "error"], "{prefix}");
        assert_eq!(column(&log, "/count")[0], 123, "{prefix}");
    }
}
