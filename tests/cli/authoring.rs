//! The `rules` commands.

use crate::setups::with_rule;
use crate::support::Sandbox;

const LINE: &str = r#"E0304 10:00:01.000000 1 pay.go:7] "Charge for order 8812 failed" err="provider \"acme\" is  asleep at 10.0.0.1:80""#;

#[test]
fn a_new_rule_from_a_line_or_its_template_catches_others_of_the_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", format!("{LINE}\n{}\n", LINE.replace("8812", "17").replace("acme", "zed")));
    let template = sandbox.scan(&["a.log"]).json()["unexplained"][0]["template"].as_str().unwrap().to_owned();
    for source in [LINE, &template] {
        sandbox.write("new.yaml", sandbox.run(&["rules", "new", source]).out);
        assert_eq!(sandbox.run(&["rules", "check", "new.yaml"]).out, "rules: 1 valid, 0 warnings\n");
        assert_eq!(sandbox.run(&["rules", "test", "new.yaml"]).code, 0);
        let run = sandbox.scan(&["a.log", "--rules", "new.yaml"]);
        assert_eq!((run.code, &run.json()["unexplained_total"]), (1, &0.into()), "{source}");
        assert_eq!(run.incidents()[0]["summary"], "Charge for order failed: acme");
    }
    assert_eq!(sandbox.run(&["rules", "new", "12 34"]).code, 2);
}

#[test]
fn a_new_rule_holds_no_date_process_id_or_name_and_calls_values_by_what_they_are() {
    let sandbox = Sandbox::new();
    let line = "<< Wed Mar 4 10:00:01 UTC 2026 [812] sync of pod cart-api for 'acme' gave up after 30s at 10.0.0.1:80";
    let other = "<< Sat Apr 11 09:12:00 CET 2026 [7] sync of pod web-front for 'zed' gave up after 1m2s at 10.0.0.2:81";
    let rule = sandbox.run(&["rules", "new", line]).out;
    assert!(rule.contains("id: sync-of-pod-for-gave-up\n"), "{rule}");
    assert!(rule.contains("each value of: pod, name, duration, address."), "{rule}");
    sandbox.write("new.yaml", rule);
    sandbox.write("a.log", format!("{other}\n"));
    let run = sandbox.scan(&["a.log", "--rules", "new.yaml"]);
    assert_eq!(run.incidents()[0]["subject"]["pod"], "web-front");
}

#[test]
fn show_prints_steps_as_they_would_be_typed() {
    let rule = "match: {contains: boom}\nlinks: [https://example.com/boom]\n\
                remediation: ['`kubectl get pod {origin.pod} -o jsonpath={{.status}}`']";
    let sandbox = with_rule(rule);
    let listed = sandbox.run(&["rules", "list", "--no-builtin-rules", "--rules", "r.yaml", "--format", "json"]).json();
    let shown = sandbox.run(&["rules", "show", listed[0]["id"].as_str().unwrap(), "--rules", "r.yaml"]).out;
    let expected = "https://example.com/boom\n\nNext steps:\n  1. `kubectl get pod POD -o jsonpath={.status}`\n";
    assert!(shown.contains(expected), "{shown}");
}

#[test]
fn test_tells_a_miss_from_a_false_alarm_and_a_wrong_state() {
    let examples =
        "examples:\n  fires:\n    - other\n    - {log: boom, state: recovered}\n    - boom\n  quiet: [a boom]";
    let run = with_rule(&format!("match: {{contains: boom}}\n{examples}")).run(&["rules", "test", "r.yaml"]);
    assert_eq!(run.code, 1);
    for expected in ["r.yaml:8: miss", "r.yaml:9: wrong result", "r.yaml:11: false alarm", "1 passed, 3 failed"] {
        assert!(run.out.contains(expected), "{}", run.out);
    }
}

#[test]
fn check_gives_all_errors_at_once_and_then_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.yaml", "rules:\n- {id: a, title: A, severity: hihg, match: {contains: x}}\n- {id: b, title: B, severity: low, match: {regex: (}}\n");
    let run = sandbox.run(&["rules", "check", "bad.yaml"]);
    assert!(
        run.code == 2
            && run.err.contains("bad.yaml:2: unknown value `hihg`")
            && run.err.contains("bad.yaml:3: bad regex"),
        "{run:?}"
    );
    let run = with_rule("match: {regex: '\\d+'}").run(&["rules", "check", "r.yaml"]);
    assert!(
        run.code == 0 && ["no literal", "no example", "no remediation"].iter().all(|text| run.out.contains(text)),
        "{run:?}"
    );
}

#[test]
fn why_names_the_condition_that_fails() {
    let sandbox = with_rule("match: {regex: 'order (?<order>\\d+)', level: fatal}");
    let run = sandbox.run(&["rules", "why", "r", LINE, "--rules", "r.yaml"]);
    assert!(run.code == 1 && run.out.contains("no  level [fatal]") && run.out.contains("yes regex"), "{run:?}");
    let run = sandbox.pipe(&["rules", "why", "r", "--rules", "r.yaml"], LINE.replacen('E', "F", 1));
    assert!(run.code == 0 && run.out.contains("{order} = \"8812\""), "{run:?}");
}

#[test]
fn a_shown_rule_can_be_copied_to_replace_itself() {
    let sandbox = Sandbox::new();
    let shown = sandbox.run(&["rules", "show", "crash-loop"]).out;
    sandbox.write("mine.yaml", format!("{}  replaces: true\n", &shown[shown.find("\nrules:").unwrap()..]));
    let run = sandbox.run(&["rules", "test", "mine.yaml"]);
    assert!(run.code == 0 && shown.contains("Next steps:"), "{run:?}");
    assert!(sandbox.run(&["rules", "show", "crash-lop"]).err.contains("did you mean `crash-loop`?"));
}

#[test]
fn a_folder_must_hold_rules_but_they_may_be_loaded_already() {
    let sandbox = with_rule("match: {contains: boom}");
    sandbox.write("own/r.yaml", sandbox.read("r.yaml")).write("none/below/notes.txt", "");
    let run = sandbox.run(&["rules", "check", "own/r.yaml", "own"]);
    assert!(run.code == 0 && run.out.contains("rules: 1 valid"), "{run:?}");
    let run = sandbox.run(&["rules", "check", "none"]);
    assert!(run.code == 2 && run.err.contains("none: the folder holds no .yaml"), "{run:?}");
}

#[test]
fn the_schema_is_that_of_a_rule_file() {
    assert_eq!(Sandbox::new().run(&["rules", "schema"]).json()["title"], "RuleFile");
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    for args in [&["completions", "bash"][..], &["completions", "zsh"], &["man"]] {
        assert!(Sandbox::new().run(args).out.replace('\\', "").contains("--fail-on"), "{args:?}");
    }
}

#[test]
fn each_command_s_help_begins_with_its_summary() {
    let (sandbox, listed) = (Sandbox::new(), Sandbox::new().run(&["--help"]).out);
    for command in ["cluster", "rules", "parse", "completions", "man"] {
        let row = listed.lines().find_map(|line| line.trim_start().strip_prefix(&format!("{command}  "))).unwrap();
        assert_eq!(sandbox.run(&[command, "--help"]).out.lines().next(), Some(row.trim()));
    }
}

#[test]
fn a_file_that_cannot_be_read_gives_one_error_not_one_for_each_of_its_ids() {
    let sandbox = with_rule("match: {contains: x}\ncaused_by: other");
    let run = sandbox.write("other.yaml", "rules: [{id: other").run(&["rules", "check", "r.yaml", "other.yaml"]);
    assert!(run.code == 2 && run.err.contains("other.yaml:") && !run.err.contains("no rule has"), "{run:?}");
}

#[test]
fn a_comparison_written_as_a_value_gets_a_warning() {
    let run =
        with_rule("match: {contains: request finished, fields: {seconds: '>2'}}").run(&["rules", "check", "r.yaml"]);
    assert!(format!("{}{}", run.out, run.err).contains("`>2` is matched as text"), "{}{}", run.out, run.err);
}

#[test]
fn an_example_can_repeat_its_record_and_name_the_rules_that_explain_it() {
    let rule = "match: {contains: cart is lost}\n\
                escalate: {count: 5, for: 1m, severity: critical}\n\
                caused_by: [{rule: etcd-no-space, via: control-plane}]\n\
                examples:\n  fires:\n    \
                - {log: &lost 'E0304 10:00:01.000000 1 a.go:1] cart is lost', after_example_of: [etcd-no-space]}\n    \
                - {log: *lost, times: {count: 5, for: 1m}, severity: critical}\n    \
                - {log: *lost, times: {count: 4, for: 1m}, severity: critical}\n    \
                - {log: *lost, after_example_of: [disk-full]}";
    let run = with_rule(rule).run(&["rules", "test", "r.yaml"]);
    for expected in ["count: 4", "no example of disk-full is taken for the cause", "2 passed, 2 failed"] {
        assert!(run.out.contains(expected), "{}{}", run.out, run.err);
    }
}
