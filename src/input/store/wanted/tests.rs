use super::*;
use crate::format::Header;
use crate::format::shown_level::{COMPLAINTS, CROSS_MARKS, SYSTEM_ERRORS};
use crate::rule::{RuleSet, ShortOr};

/// The filter of a rule with this `match`, with `#` for a digit and `|` for the edge of a word.
fn filter(condition: &str) -> String {
    fn show(filter: &Filter) -> String {
        let join = |parts: &[Filter], by| format!("({})", parts.iter().map(show).collect::<Vec<_>>().join(by));
        match filter {
            Filter::Phrase(Phrase { text, any_case }) => {
                format!("'{}'{}", text.replace(DIGIT, "#").replace(EDGE, "|"), if *any_case { "i" } else { "" })
            }
            Filter::All(parts) => join(parts, " and "),
            Filter::Any(parts) => join(parts, " or "),
            other => format!("{other:?}"),
        }
    }
    let yaml = format!("rules: [{{id: x, title: X, severity: high, match: {condition}}}]");
    let rules = RuleSet::empty().with_yaml("x.yaml", &yaml).unwrap();
    show(&filter_of(&rules.pack.rules[0].steps[0], &rules))
}

#[test]
fn a_filter_has_every_phrase_that_a_match_needs() {
    for (condition, expected) in [
        (r"{regex: 'provider \S+ timed out'}", "(' timed out' and 'provider ')"),
        ("{regex: 'failed to (list|watch)'}", "('failed to list' or 'failed to watch')"),
        ("{regex: '(?i)Disk is FULL'}", "'disk is full'i"),
        ("{contains: 'got <nil> from peer'}", "(' from peer' and 'got ' and 'nil')"),
        ("{contains: gone, not: {contains: kept}}", "'gone'"),
        (r"{fields: {status: {regex: '^5\d\d$'}}}", "'|5##|'"),
        ("{fields: {pod: shop/cart}}", "('cart' and 'shop')"),
        (r"{regex: 'took \d{4,}ms'}", "('ms' and 'took ' and '#')"),
    ] {
        let sorted = |text: &str| {
            let mut parts: Vec<_> = text.trim_matches(['(', ')']).split(" and ").map(str::to_owned).collect();
            parts.sort();
            parts
        };
        assert_eq!(sorted(&filter(condition)), sorted(expected), "{condition}");
    }
}

#[test]
fn a_branch_without_a_phrase_admits_anything() {
    for condition in [r"{regex: 'timeout|\S+'}", "{not: {contains: ok}}", "{level: info}", "{contains: '!!'}"] {
        assert_eq!(filter(condition), "Anything", "{condition}");
    }
}

#[test]
fn a_storm_is_counted_unless_a_rule_reads_a_number_that_varies_in_it() {
    let (line, fixed) = ("call to db:5432 took 17 ms", "call to db:5432 took \0 ms");
    for (condition, is_counted) in [
        (r"{regex: 'took \d+ ms'}", true),
        (r"{regex: 'call to \w+:\d{2,5} '}", true),
        (r"{contains: call to, not: {regex: 'waited \d{4,} ms'}}", true),
        (r"{regex: 'took \d{4,} ms'}", false),
        (r"{contains: call to, not: {regex: 'took \d{1,3} ms'}}", false),
    ] {
        let yaml = format!("rules: [{{id: x, title: X, severity: high, match: {condition}}}]");
        let clauses = failures(&RuleSet::empty().with_yaml("x.yaml", &yaml).unwrap());
        assert_eq!(clauses.iter().all(|clause| clause.allows_counting(line, None, fixed)), is_counted, "{condition}");
    }
}

#[test]
fn no_built_in_rule_needs_every_line_of_a_store() {
    let rules = RuleSet::builtin();
    let clauses = [failures(&rules), recoveries(&rules, |_| true), readiness(&rules)].concat();
    let unbounded: Vec<_> = clauses.iter().filter(|clause| clause.filter.admits_anything()).collect();
    assert!(unbounded.is_empty(), "{unbounded:?}");
}

#[test]
fn every_example_of_a_rule_is_fetched_for_that_rule_and_every_error_as_an_error() {
    let rules = RuleSet::builtin_from_source().unwrap();
    let (clauses, mut missed, mut errors) = (failures(&rules), Vec::new(), 0);
    for rule in rules.pack.rules() {
        let own: Vec<_> = clauses.iter().filter(|clause| clause.rules.contains(&rule.id)).collect();
        for example in &rule.authoring.examples.fires {
            let example = match example {
                ShortOr::Short(log) => log,
                ShortOr::Long(expected) if expected.objects.is_empty() => &expected.log,
                ShortOr::Long(_) => continue,
            };
            if !own.iter().any(|clause| clause.filter.admits(example, None)) && !is_of_objects(example) {
                missed.push(format!("{}: {example}", rule.id));
            }
            for line in example.lines().filter(|line| Header::of(line.as_bytes(), &rules.formats).is_error()) {
                errors += 1;
                // The script's name with which Node begins a trace comes with the lines under it.
                let sought = if line.contains(".js:") && !line.contains(' ') { example } else { line };
                if !is_fetched_as_error(sought, &clauses) {
                    missed.push(format!("error: {line}"));
                }
            }
        }
    }
    assert!(errors > 100 && missed.is_empty(), "{errors} errors; missed:\n{}", missed.join("\n"));
}

#[test]
fn every_way_to_complain_without_a_level_is_fetched() {
    let rules = RuleSet::empty();
    let starts = COMPLAINTS.iter().flat_map(|start| [(*start).to_owned(), start[..1].to_uppercase() + &start[1..]]);
    let lines = starts
        .map(|start| format!("cart: {start}it today"))
        .chain(SYSTEM_ERRORS.map(|end| format!("cart{end}")))
        .chain(CROSS_MARKS.map(|mark| format!("{mark} no prices")))
        .chain(["cart.rb:3:in 'load': too slow (Net::ReadTimeout)".to_owned()])
        .chain([r#"{"t":{"$date":"2026-03-04T10:00:00.000+00:00"},"s":"E","msg":"No space"}"#.to_owned()]);
    let clauses = failures(&rules);
    for line in lines {
        assert!(Header::of(line.as_bytes(), &rules.formats).is_error(), "{line}");
        assert!(is_fetched_as_error(&line, &clauses), "{line}");
    }
}

fn is_fetched_as_error(text: &str, clauses: &[Clause]) -> bool {
    clauses.iter().any(|clause| clause.finds_errors && clause.filter.admits(text, None))
}

/// A store holds no lists and descriptions of objects, and nothing that `systemctl status` prints.
fn is_of_objects(example: &str) -> bool {
    ["apiVersion", "kind:", "Name:", "NAME", "Loaded: "].iter().any(|sign| example.contains(sign))
}

#[test]
fn the_built_in_rules_let_the_usual_storms_be_counted() {
    let clauses = failures(&RuleSet::builtin());
    let mut objections = Vec::new();
    for error in [
        r#"Get \"https://10.96.0.1:443/api/v1/nodes\": dial tcp 10.96.0.1:443: connect: connection refused"#,
        "context deadline exceeded",
        "dial tcp: lookup db.shop on 10.96.0.10:53: no such host",
    ] {
        let line =
            |time, took| format!(r#"E1225 {time}       1 main.go:52] "Failed to watch" err="{error}, after {took}""#);
        let (example, fixed) = (line("10:00:01.000017", "17ms"), line("\0", "\0"));
        let objectors = clauses.iter().filter(|clause| !clause.allows_counting(&example, None, &fixed));
        objections.extend(objectors.map(|clause| format!("{error}: {clause:?}")));
    }
    assert!(objections.is_empty(), "{}", objections.join("\n"));
}
