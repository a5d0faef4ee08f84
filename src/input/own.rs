//! Recognises what logtriage itself wrote. Its reports quote logs, and must not be read as one.

use std::io::Read;

use serde::de::IgnoredAny;

use super::content::SECOND_LOOK;
use super::head::Head;
use crate::model::text::lossy;

/// How much of a file shows its format.
const START: usize = 1024;
/// A larger file is read as a log, since its end is too far to look at.
const MAX_REPORT: usize = 64 << 20;
/// The verdict that opens a text report may be wrapped.
const MOST_OPENING_LINES: usize = 4;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const OUTCOMES: [&str; 4] = ["PASSED: ", "FAILED: ", "INCOMPLETE: ", "PARTIAL: "];
/// How the other lines of `--format github` begin.
const ANNOTATIONS: [&str; 9] =
    ["::error ", "::warning ", "::notice ", "critical ", "high ", "medium ", "low ", "info ", "Gate "];

/// Whether `file` is a report, in any format.
pub(crate) fn is_report(file: impl Read) -> bool {
    let mut head = Head::new(file);
    let start = head.first(START);
    start.trim_ascii() == b"[]" || opens_report(start) || is_plain_report(&mut head, usize::MAX)
}

/// Whether `file` is a baseline, be it edited or in the middle of a merge.
pub(crate) fn is_baseline(file: impl Read) -> bool {
    opens_baseline(Head::new(file).first(START))
}

/// Whether all of a file is logtriage's. A job's log may begin with a report and go on.
///
/// Plain text is known only by its end, for which a pipe may not be waited on.
pub(super) fn is_output(head: &mut Head<impl Read>, may_wait: bool) -> bool {
    if opens_report(head.seen()) || opens_baseline(head.seen()) {
        head.first(MAX_REPORT);
        return head.is_whole() && ends_with_report(head.seen());
    }
    may_wait && is_plain_report(head, SECOND_LOOK)
}

fn ends_with_report(text: &[u8]) -> bool {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii();
    // The first end counts: a job may print a report, a log and another report.
    let first_end = |end: &str| memchr::memmem::find(text, end.as_bytes()).map(|at| &text[at + end.len()..]);
    match text.first() {
        _ if opens_baseline(text) => is_one_value(&our_side(text)),
        Some(b'{' | b'[') => is_one_value(text),
        Some(b'#') => first_end("\nRead ").is_some_and(|rest| !rest.contains(&b'\n')),
        _ => ["</html>", "</testsuites>"].into_iter().filter_map(first_end).any(<[u8]>::is_empty),
    }
}

/// JSON that is cut short is not, since a log may follow the cut.
fn is_one_value(json: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(json).is_ok()
}

/// A baseline in the middle of a merge is JSON only without the conflict markers and the other side's lines.
fn our_side(text: &[u8]) -> Vec<u8> {
    let (mut ours, mut is_theirs) = (Vec::new(), false);
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        match line.first_chunk() {
            Some(b"=======" | b"|||||||") => is_theirs = true,
            Some(b"<<<<<<<" | b">>>>>>>") => is_theirs = false,
            _ if is_theirs => {}
            _ => ours.extend_from_slice(line),
        }
    }
    ours
}

fn squeezed(start: &[u8]) -> String {
    lossy(&start[..start.len().min(START)]).split_whitespace().collect()
}

/// Whether `start` begins with `opening` but for blanks. Every file is asked, so this copies nothing.
fn opens_with(start: &[u8], opening: &str) -> bool {
    let start = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start);
    start.iter().take(START).filter(|byte| !byte.is_ascii_whitespace()).take(opening.len()).eq(opening.as_bytes())
}

pub(super) fn opens_report(start: &[u8]) -> bool {
    [
        (r#"{"schema_version":"#, r#","gate":{"fail_on":"#),
        (r#"{"$schema":"#, "/sarif-schema-"),
        (r#"[{"check_name":"#, r#","description":"#),
        ("<!doctypehtml>", "<title>logtriage:"),
        ("<?xml", r#"<testsuitesname="logtriage""#),
        ("##logtriage", "**Gate"),
    ]
    .iter()
    .any(|(opening, mark)| opens_with(start, opening) && squeezed(start).contains(mark))
}

fn opens_baseline(start: &[u8]) -> bool {
    if ![r#"{"version":"#, r#"{"incidents":"#, "<<<<<<<"].iter().any(|opening| opens_with(start, opening)) {
        return false;
    }
    let text = squeezed(start);
    let has_entries = [r#""incidents":["#, r#""rule":"#, r#""subject":"#].iter().all(|mark| text.contains(mark));
    has_entries || (text.contains(r#""incidents":[]"#) && text.contains(r#""version":"#))
}

/// A job's log may hold such a report too, so nothing else may come before or after it.
fn is_plain_report(head: &mut Head<impl Read>, limit: usize) -> bool {
    let is_own = |line: &[u8]| OUTCOMES.iter().chain(&ANNOTATIONS).any(|start| line.starts_with(start.as_bytes()));
    if !is_own(head.seen()) {
        return false;
    }
    head.first(limit);
    let text = lossy(head.seen());
    let lines: Vec<_> = text.trim_end().lines().collect();
    let is_ruling = |line: &str| line.starts_with("Gate passed: ") || line.starts_with("Gate failed: ");
    let Some(ruling) = lines.iter().position(|line| is_ruling(line)) else { return false };
    let is_reading = |line: &&str| line.starts_with("Read ");
    let is_text = lines.iter().take(MOST_OPENING_LINES).any(is_reading) && is_closing(&lines[ruling..].join(" "));
    head.is_whole() && (is_text || lines.iter().all(|line| is_own(line.as_bytes())))
}

/// The ruling is one sentence, and advice such as `To accept: --write-baseline FILE` may follow it.
fn is_closing(text: &str) -> bool {
    match text.split_once(". ") {
        Some((_, advice)) => {
            advice.starts_with("To ")
                && advice
                    .split_once(": ")
                    .is_some_and(|(_, command)| command.split(' ').count() <= 3 && !command.contains(':'))
        }
        None => text.ends_with('.'),
    }
}
