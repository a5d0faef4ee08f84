//! Warnings about rules that load, but are slow, bare or name what is not there.

use crate::model::spelling::suggestion;
use crate::rule::pack::{CauseName, Condition, Rule, Window};
use crate::rule::{FAST_LENGTH, Needs, RuleSet};
use crate::yaml::Diagnostic;

pub(crate) fn warnings(rules: &RuleSet, rule: &Rule) -> Vec<Diagnostic> {
    let (id, mut found) = (&rule.id, Vec::new());
    let key = if matches!(rule.window, Window::Sequence(_)) { "sequence" } else { "match" };
    let steps = rule.steps.iter().map(|step| (key, step));
    for (key, condition) in steps.chain(rule.recovery.iter().map(|recovery| ("recovery", &recovery.condition))) {
        found.extend(slowness(rules, condition).map(|why| (key, format!("{id} is slow: {why}"))));
    }
    if rule.authoring.examples.fires.is_empty() {
        found.push(("id", format!("{id} has no example that fires; add `examples: {{fires: [LINE]}}`")));
    }
    if rule.remediation.is_empty() {
        found.push(("id", format!("{id} has no remediation; say what to do next")));
    }
    found.extend(unknown_classes(rules, rule).map(|message| ("caused_by", message)));
    let document = rules.document_of(rule);
    found.into_iter().filter_map(|(key, message)| Some(document?.at(&rule.place().key(key), message))).collect()
}

/// No error, since the rules that provide a class may just not be loaded.
fn unknown_classes(rules: &RuleSet, rule: &Rule) -> impl Iterator<Item = String> {
    let provided = || rules.pack.rules().flat_map(|rule| &rule.provides).map(String::as_str);
    rule.caused_by.iter().filter_map(move |cause| match &cause.name {
        CauseName::Class(class) if !provided().any(|it| it == class) => {
            let fix = suggestion(class, provided()).unwrap_or_else(|| "add it to a rule's `provides`".to_owned());
            Some(format!("no rule provides the class `{class}`; {fix}"))
        }
        _ => None,
    })
}

/// Why the prefilter can't look for a condition at full speed.
fn slowness(rules: &RuleSet, condition: &Condition) -> Option<String> {
    let needs = Needs::of(condition, &rules.pack);
    let fix = format!("require {FAST_LENGTH} or more plain characters in a row, or `level: [error, fatal]`");
    if needs.anything {
        return Some(format!("it has no literal, so every record is parsed; {fix}"));
    }
    needs.short_literal(&rules.pack).map(|literal| format!("its literal `{literal}` needs a second search; {fix}"))
}
