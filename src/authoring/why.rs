//! Tells why a rule does or does not match a record, condition by condition.

use std::fmt::Write;

use super::examples::outline;
use crate::input;
use crate::model::text::lossy;
use crate::rule::pack::{Condition, Name, Pack, PatternId, PatternKind, Rule, Window};
use crate::rule::{Evaluator, RuleSet};
use crate::run::parsed::{self, Parsed};
use crate::run::scanner::Scanner;

/// The explanation, and whether the log raises the rule.
pub(crate) fn explain(scanner: &Scanner, rule: &Rule, log: &[u8]) -> (String, bool) {
    let mut text = String::new();
    parsed::each_record(
        &scanner.options,
        &scanner.rules.formats,
        |sink| input::read("line", &mut &*log, sink),
        &mut |parsed| {
            explain_record(&scanner.rules, rule, parsed, &mut text);
        },
    );
    let incidents = scanner.scan_reader("line", log).incidents;
    let (own, others): (Vec<_>, Vec<_>) = incidents.iter().partition(|incident| incident.rule == rule.id);
    own.iter().for_each(|incident| _ = writeln!(text, "result: {} fires as {}", rule.id, outline(incident)));
    if own.is_empty() {
        let _ = writeln!(text, "result: {} does not fire", rule.id);
        for winner in others.iter().filter(|other| rule.gives_way_to_any() || rule.gives_way_to.contains(&other.rule)) {
            let _ = writeln!(text, "  it gives way to {}, which does", winner.rule);
        }
        if let Some(threshold) = rule.threshold {
            let _ = writeln!(text, "  its threshold needs {} occurrences", threshold.count);
        }
        if rule.window != Window::None {
            text.push_str("  its steps must also agree on the subject and fit its window\n");
        }
    }
    (text, !own.is_empty())
}

fn explain_record(rules: &RuleSet, rule: &Rule, parsed: Parsed<'_>, text: &mut String) {
    let mut evaluator = Evaluator::new(rules, None);
    evaluator.next_record(parsed.origin).clone_from(parsed.record);
    let _ = writeln!(text, "record: {}", serde_json::to_string(&parsed).unwrap_or_default());
    let label = |index: usize| match (rule.window, index) {
        (Window::Sequence(_), _) => format!("step {}", index + 1),
        (_, 0) => "match".to_owned(),
        _ => "unless".to_owned(),
    };
    let steps = rule.steps.iter().enumerate().map(|(index, step)| (label(index), step));
    let repeat = rule.repeat.iter().map(|repeat| ("repeat".to_owned(), repeat));
    let only_at_end = rule.only_at_end.iter().map(|only| ("only_at_end".to_owned(), only));
    let recovery = rule.recovery.iter().map(|recovery| ("recovery".to_owned(), &recovery.condition));
    for (label, condition) in steps.chain(only_at_end).chain(repeat).chain(recovery) {
        let _ = writeln!(text, "{label}:");
        explain_condition(&rules.pack, condition, 1, &mut evaluator, text);
        evaluator.want_all();
        if !["repeat", "only_at_end"].contains(&label.as_str()) && evaluator.matches(condition) {
            evaluator.extract(rule);
            explain_values(&rules.pack, rule, &evaluator, text);
        }
    }
}

fn explain_condition(
    pack: &Pack,
    condition: &Condition,
    depth: usize,
    evaluator: &mut Evaluator<'_>,
    text: &mut String,
) {
    let pattern = |id: &PatternId| {
        let pattern = &pack.patterns[*id as usize];
        let verb = match pattern.kind {
            PatternKind::Contains => "contains",
            PatternKind::Equals => "equals",
            PatternKind::Regex => "regex",
        };
        format!("{verb} '{}'", pattern.text)
    };
    let (what, parts) = match condition {
        Condition::Text(id) => (pattern(id), &[][..]),
        Condition::Field(key, id) => {
            let value = evaluator.record().field(key).map(lossy);
            let actual = value.map_or("the record has no such field".to_owned(), |value| format!("it is {value:?}"));
            (format!("field {key} {}: {actual}", pattern(id)), &[][..])
        }
        Condition::FieldsFrom(key, id) => {
            (format!("field {}* {}", pack.patterns[*key as usize].text, pattern(id)), &[][..])
        }
        Condition::Value(Name::Object(path), id) => (format!("object.{path} {}", pattern(id)), &[][..]),
        Condition::Value(_, id) => (format!("origin {}", pattern(id)), &[][..]),
        Condition::Comparing(_, comparisons) => {
            let texts: Vec<&str> = comparisons.iter().map(|comparison| comparison.text.as_str()).collect();
            (format!("compare {}, with", texts.join(" and ")), condition.parts())
        }
        Condition::Format(names) => (format!("format {}", names.join(" or ")), &[][..]),
        Condition::Level(levels) => (format!("level {levels:?}").to_lowercase(), &[][..]),
        Condition::Any(parts) => ("any of".to_owned(), &parts[..]),
        Condition::All(parts) => ("all of".to_owned(), &parts[..]),
        Condition::Not(inner) => ("not".to_owned(), std::slice::from_ref(&**inner)),
    };
    let _ = writeln!(text, "{}{} {what}", "  ".repeat(depth), if evaluator.holds(condition) { "yes" } else { "no " });
    parts.iter().for_each(|part| explain_condition(pack, part, depth + 1, evaluator, text));
}

fn explain_values(pack: &Pack, rule: &Rule, evaluator: &Evaluator<'_>, text: &mut String) {
    let mut names: Vec<&String> = pack.groups.iter().chain(rule.subject.iter().map(|(name, _)| name)).collect();
    names.sort();
    names.dedup();
    for name in names {
        if let Some(value) = pack.name(name).and_then(|name| evaluator.value(&name)) {
            let _ = writeln!(text, "  {{{name}}} = {:?}", lossy(&value));
        }
    }
}
