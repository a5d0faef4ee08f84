//! What a report says as a whole: its verdict, what it read and what it left out.

use super::{counted, moment, number, period, plural};
use crate::model::severity::Severity;
use crate::model::{Gate, Input, Narrowed, Omitted, Report};
use crate::report::story::{Outline, Standing};

/// The first line, such as `FAILED: 2 things are failing now, 5 are over`.
pub(crate) fn verdict(report: &Report) -> String {
    format!("{}: {}", outcome(report), answer(report))
}

pub(crate) fn outcome(report: &Report) -> &'static str {
    match report {
        Report { partial: true, .. } => "PARTIAL",
        _ if report.gate.passed => "PASSED",
        _ if report.gate.untrusted => "INCOMPLETE",
        _ => "FAILED",
    }
}

/// What is wrong now, and then whatever else a reader must not miss.
pub(crate) fn answer(report: &Report) -> String {
    let tests = report.tests.as_ref().map_or(0, Vec::len);
    let asides = [
        (tests as u64, "failed test"),
        (report.unexplained_total, "unexplained error"),
        (report.problems.len() as u64, "input problem"),
    ];
    let asides = asides.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| plural(count, noun));
    let main = if report.by_run.is_empty() { things(report) } else { failed_runs(report) };
    // Without it, `PASSED: 1 thing is failing now` would be a riddle.
    let is_let_through = || Outline::of(report).with(Standing::Failing).next().is_some();
    let why_passed = (report.gate.passed && report.gate.fail_on == "never" && is_let_through())
        .then(|| "the gate is set never to fail".to_owned());
    Vec::from_iter([main].into_iter().chain(asides).chain(why_passed)).join("; ")
}

/// A cause with all its effects is one thing. Start-up and shutdown noise is none.
fn things(report: &Report) -> String {
    let outline = Outline::of(report);
    let count = |standing| outline.with(standing).count() as u64;
    // Only a scan that saw the end of everything can speak of now.
    let failing = match report {
        _ if report.partial || report.gate.untrusted => "failing in what was read",
        Report { narrowed: Some(_), .. } => "failing in this part",
        _ => "failing now",
    };
    let counts = [
        (count(Standing::Failing), failing),
        (count(Standing::Degraded), "degraded"),
        (count(Standing::Minor), "minor"),
        (count(Standing::Over), "over"),
        (count(Standing::Accepted), "accepted"),
        (report.hidden as u64, "not shown"),
    ];
    let mut clauses = Vec::new();
    for (count, word) in counts.into_iter().filter(|(count, _)| *count > 0) {
        let subject = if clauses.is_empty() { plural(count, "thing") } else { number(count) };
        clauses.push(format!("{subject} {} {word}", if count == 1 { "is" } else { "are" }));
    }
    if count(Standing::Failing) == 0 {
        let nothing = if count(Standing::Accepted) > 0 { "nothing new" } else { "nothing" };
        clauses.insert(0, format!("{nothing} is {failing}"));
    }
    clauses.join(", ")
}

fn failed_runs(report: &Report) -> String {
    let failed = report.by_run.iter().filter(|run| !run.passed).count();
    format!("{} of {} failed", number(failed as u64), counted(&report.by_run, "run"))
}

/// `3 incidents (1 critical, 2 low)`.
pub(crate) fn tally(report: &Report) -> String {
    let (accepted, others): (Vec<_>, Vec<_>) = report.incidents.iter().partition(|it| it.accepted.is_some());
    let mut kinds = by_severity(others.iter().map(|incident| incident.severity));
    kinds.extend([(accepted.len(), "accepted"), (report.hidden, "not shown")]);
    incidents(&kinds)
}

fn by_severity(severities: impl Iterator<Item = Severity> + Clone) -> Vec<(usize, &'static str)> {
    let count = |severity: Severity| (severities.clone().filter(|it| *it == severity).count(), severity.name());
    Severity::ALL.into_iter().rev().map(count).collect()
}

fn incidents(kinds: &[(usize, &str)]) -> String {
    let present = kinds.iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = present.map(|(count, kind)| format!("{} {kind}", number(*count as u64))).collect();
    match kinds.iter().map(|(count, _)| count).sum::<usize>() {
        0 => "no incidents".to_owned(),
        total => format!("{} ({})", plural(total as u64, "incident"), parts.join(", ")),
    }
}

/// `Read 4 logs, 1,200 lines, 2026-03-04 10:00:01 to 10:02:00 UTC; left out 2 binaries`.
pub(crate) fn reading(input: &Input) -> String {
    let mut text = format!("Read {}, {}", plural(input.logs, "log"), plural(input.lines, "line"));
    if let Some((first, last)) = input.first_seen.zip(input.last_seen) {
        text += &format!(", {} UTC", period(first, last, None));
    }
    let left_out = [
        (input.binaries, "binary file"),
        (input.manifests, "manifest"),
        (input.empty, "empty file"),
        (input.excluded, "excluded file"),
    ];
    let left_out: Vec<_> = left_out.iter().filter(|(count, _)| *count > 0).map(|(n, noun)| plural(*n, noun)).collect();
    if !left_out.is_empty() {
        text += &format!("; left out {}", left_out.join(", "));
    }
    text
}

/// Why the gate passed or did not.
pub(crate) fn ruling(gate: &Gate) -> String {
    match gate.fail_on.as_str() {
        _ if !gate.passed => format!("Gate failed: {}.", gate.reasons.join("; ")),
        "never" => "Gate passed: it is set never to fail.".to_owned(),
        least => format!("Gate passed: nothing at or above {least} counts against it."),
    }
}

/// What the report was narrowed to and what that left out, in whole sentences.
pub(crate) fn narrowing(report: &Report) -> Option<String> {
    let mut sentences = Vec::new();
    if let Some(narrowed) = &report.narrowed {
        sentences.push(format!("Narrowed to {}.", filters(narrowed).join("; ")));
        sentences.extend(left_out(&narrowed.left_out));
        if !narrowed.namespaces.is_empty() || !narrowed.pods.is_empty() {
            sentences.push("The rest of the cluster was not judged.".to_owned());
        }
    }
    if report.hidden > 0 {
        sentences.push(format!("--min-severity hides {}.", plural(report.hidden as u64, "milder incident")));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn filters(narrowed: &Narrowed) -> Vec<String> {
    let window = match (narrowed.since, narrowed.until) {
        (Some(since), Some(until)) => Some(format!("{} UTC", period(since, until, None))),
        (Some(since), None) => Some(format!("the time since {} UTC", moment(since, None))),
        (None, Some(until)) => Some(format!("the time until {} UTC", moment(until, None))),
        (None, None) => None,
    };
    let Narrowed { namespaces, pods, rules, tags, .. } = narrowed;
    let lists = [("namespace", namespaces), ("pod", pods), ("rule", rules), ("tag", tags)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    window.into_iter().chain(lists.map(|(kind, names)| format!("{kind} {}", names.join(", ")))).collect()
}

/// Names the gravest, which comes first.
fn left_out(omitted: &[Omitted]) -> Option<String> {
    let Omitted { rule, state, first_seen, .. } = omitted.first()?;
    let all = incidents(&by_severity(omitted.iter().map(|it| it.severity)));
    let since = first_seen.map(|time| format!(" from {}", moment(time, None))).unwrap_or_default();
    let which = if omitted.len() == 1 { ":" } else { "; the gravest is" };
    Some(format!("That leaves out {all}{which} {rule}{since}, {state}."))
}
