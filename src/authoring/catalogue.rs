//! Describes rules to people and to programs.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::rule::pack::{Rule, Step};
use crate::rule::{RuleSet, with_placeholders};
use crate::yaml::Document;

pub(crate) fn table(rules: &RuleSet) -> String {
    let width = rules.ids().map(str::len).max().unwrap_or(0);
    let mut sorted: Vec<&Rule> = rules.pack.rules().collect();
    sorted.sort_by_key(|rule| &rule.id);
    sorted.iter().map(|rule| format!("{:width$}  {:8}  {}\n", rule.id, rule.severity, rule.title)).collect()
}

pub(crate) fn json(rules: &RuleSet) -> Value {
    let entry = |rule: &Rule| {
        let Rule { id, title, severity, tags, explanation, links, since, .. } = rule;
        json!({
            "id": id, "title": title, "severity": severity, "tags": tags, "explanation": explanation, "links": links,
            "since": since,
        })
    };
    rules.pack.rules().map(entry).collect()
}

/// A table for each rule file.
pub(crate) fn markdown(rules: &RuleSet) -> String {
    let mut page = format!(
        "# Rule catalogue\n\n{} rules, as `logtriage rules list --format markdown` prints them. \
         `logtriage rules show ID` gives a rule's next steps and YAML. \
         A second severity is the one it escalates to when one thing keeps failing. \
         An id links to the upstream page about that failure.\n",
        rules.pack.rules.len()
    );
    let cell = |text: &str| one_line(text).replace('|', "\\|").replace('<', "&lt;");
    for file in rules.pack.rules.chunk_by(|one, other| one.authoring.file == other.authoring.file) {
        let _ = write!(
            page,
            "\n## {}\n\n| id | severity | meaning |\n| --- | --- | --- |\n",
            cell(&file[0].authoring.file)
        );
        for rule in file {
            let _ = writeln!(
                page,
                "| {} | {} | **{}.** {} |",
                rule.links.first().map_or(format!("`{}`", rule.id), |link| format!("[`{}`]({})", rule.id, cell(link))),
                severities(rule),
                cell(&rule.title),
                cell(&rule.explanation)
            );
        }
    }
    page
}

pub(crate) fn show(rules: &RuleSet, rule: &Rule) -> String {
    let mut text = format!("{}: {} ({})\n", rule.id, rule.title, severities(rule));
    if !rule.explanation.is_empty() {
        let _ = writeln!(text, "\n{}", one_line(&rule.explanation));
    }
    for link in &*rule.links {
        let _ = writeln!(text, "{link}");
    }
    for reason in rule.reasons.iter().filter(|reason| !reason.remediation.is_empty()) {
        let _ = write!(text, "\nFirst, for the reason {}:\n{}", reason.id, steps(&reason.remediation));
    }
    if !rule.remediation.is_empty() {
        let _ = write!(text, "\nNext steps:\n{}", steps(&rule.remediation));
    }
    if let Some(document) = rules.document_of(rule) {
        let _ = write!(text, "\n# {}:{}\n{}", document.file, document.line_of(&rule.place()), yaml(document, rule));
    }
    text
}

fn steps(steps: &[Step]) -> String {
    let line = |(number, step): (usize, &Step)| {
        let note = if step.when.is_some() { "(for some causes) " } else { "" };
        let text = with_placeholders(step.alternatives.first().map_or("", String::as_str));
        format!("{number:3}. {note}{}\n", one_line(&text))
    };
    (1..).zip(steps).map(line).collect()
}

/// The rule as a file of its own, with the anchors that it uses written out, ready to be copied and changed.
fn yaml(document: &Document, rule: &Rule) -> String {
    let written = document.parse().ok().and_then(|file| file.get("rules")?.get(rule.authoring.index).cloned());
    let file = BTreeMap::from([("rules", Vec::from_iter(written))]);
    serde_yaml::to_string(&file).unwrap_or_default()
}

fn severities(rule: &Rule) -> String {
    rule.escalate.map_or(rule.severity.to_string(), |escalate| format!("{}, {}", rule.severity, escalate.severity))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
