//! Recognises the first line of a document.

use std::sync::LazyLock;

use memchr::memmem::{self, Finder};

use super::answer::{self, Answer};
use super::work::OPENING_LENGTH;
use super::{csv, dump, job_log, stamped};
use crate::format::Wrapper;
use crate::lanes::spaces;
use crate::model::text::lines_of;
use crate::model::time::Timestamp;

/// A title or a prompt may come before a file's first document.
pub(super) const FIRST_LINES: usize = 8;
/// How the lines of logcli, gcloud, Splunk and a search begin, all of which may run newest first.
const ENTRY_STARTS: [&str; 4] = ["{\"labels\":", "{\"insertId\":", "{\"preview\":", "{\"_index\":"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    Json,
    Yaml {
        indent: usize,
    },
    Dump,
    /// One line of an export that may run newest first.
    Entry,
    JobLog,
    /// JSON or YAML behind a time.
    Stamped,
}

impl Opening {
    pub fn of(line: &[u8]) -> Option<Opening> {
        let line = &line[..line.len().min(OPENING_LENGTH)];
        let indent = spaces(line);
        let text = &line[indent..];
        match text.first()? {
            b'{' | b'[' if opens_json(text) => Some(Opening::Json),
            b'a' | b'k' | b'i' | b'm' | b'h' | b'-' if opens_yaml(text) => Some(Opening::Yaml { indent }),
            b'=' if dump::started(text).is_some() => Some(Opening::Dump),
            b'2' if indent == 0 && is_logcli(text) => Some(Opening::Entry),
            b'{' if ENTRY_STARTS.iter().any(|start| line.starts_with(start.as_bytes())) => Some(Opening::Entry),
            b'2' if is_stamped_document(line) => Some(Opening::Stamped),
            b'2' if job_log::stream_of(line).is_some() => Some(Opening::JobLog),
            _ => None,
        }
    }
}

/// What stands between documents: a blank line, a comment or a separator.
pub(super) fn is_filler(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"" | b"---" | b"..." | b"#" | [b'#', b' ', ..])
}

/// A line of a JSON log is no document, so one that stands on a single line must show it by its first key.
fn opens_json(text: &[u8]) -> bool {
    let (bracket, rest) = (text[0], text[1..].trim_ascii_start());
    if rest.is_empty() {
        return true;
    }
    if bracket == b'[' {
        return rest.strip_prefix(b"{").is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'"', ..]));
    }
    let Some(rest) = rest.strip_prefix(b"\"") else { return false };
    let (key, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'"').unwrap_or(0));
    let mentions = |needle: &str| memmem::find(rest, needle.as_bytes()).is_some();
    let value = rest.get(2..).unwrap_or_default().trim_ascii_start();
    match key {
        b"kind" | b"apiVersion" => !mentions("\"audit.k8s.io/"),
        b"selfLink" => mentions("\"Items\""),
        b"items" | b"Items" | b"events" | b"entries" | b"results" => value.starts_with(b"["),
        b"metadata" | b"involvedObject" => value.starts_with(b"{"),
        b"took" | b"timed_out" | b"_shards" | b"_clusters" => mentions("\"hits\"") || mentions("\"_shards\""),
        b"_scroll_id" | b"pit_id" | b"queryLanguage" | b"messageType" | b"is_partial" => true,
        b"id" if mentions("\"is_partial\"") => true,
        b"preview" => mentions("\"init_offset\"") || mentions("\"results\""),
        b"error" if mentions("\"root_cause\"") => true,
        _ if answer::refusal(text).is_some() => true,
        _ if str::from_utf8(key).is_ok_and(Answer::leads_to_next_page) => true,
        b"statistics" | b"meta" | b"links" if value.starts_with(b"{") => mentions(":[") || mentions(": ["),
        b"fields" | b"columns" if value.starts_with(b"[") => true,
        b"status" | b"data" if ["\"resultType\"", "\"stream\"", "\"results\""].into_iter().any(mentions) => true,
        b"type" | b"action" | b"count" if mentions("\"apiVersion\"") => true,
        b"hits" if value.starts_with(b"{") => true,
        _ if value.strip_prefix(b"[").is_some_and(|items| items.trim_ascii_start().starts_with(b"{")) => true,
        // A count or a name may come before the list. A program's record shows itself by its level or its message.
        _ => mentions("[{") && has_list_first(text),
    }
}

fn has_list_first(json: &[u8]) -> bool {
    let before_list = &json[..memchr::memchr(b'[', json).unwrap_or(0)];
    let before_list = Wrapper::of(before_list);
    !before_list.has_text() && before_list.time().is_none() && before_list.level().is_none()
}

fn opens_yaml(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let one_word = |key: &[u8]| text.strip_prefix(key).is_some_and(|value| !value.contains(&b' '));
    matches!(text, b"items:" | b"metadata:" | b"httpRequest:")
        || [&b"apiVersion: "[..], b"- apiVersion: ", b"kind: ", b"action: ", b"insertId: "].into_iter().any(one_word)
}

fn is_stamped_document(line: &[u8]) -> bool {
    let (stamp, text) = stamped::split(line);
    !stamp.is_empty()
        && !text.starts_with(b"2")
        && matches!(Opening::of(text), Some(Opening::Json | Opening::Yaml { .. }))
}

/// `TIME {labels} line`.
fn is_logcli(text: &[u8]) -> bool {
    let labels_follow = |at: usize| match text.get(at..) {
        Some([b' ', b'{', b'}', b' ', ..]) => true,
        Some([b' ', b'{', labels @ ..]) => {
            let name = labels.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
            labels[name..].starts_with(b"=\"")
        }
        _ => false,
    };
    stamped::time_length(text).is_some_and(labels_follow)
}

/// The length of the whole lines at the start of `text` that open nothing.
pub(super) fn ordinary_lines(text: &[u8]) -> usize {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text) {
        if Opening::of(&text[start..=end]).is_some() {
            break;
        }
        start = end + 1;
    }
    start
}

/// Whether a stream that begins with `head` is worth taking apart.
pub(in crate::input) fn calls_for_documents(head: &[u8]) -> bool {
    let lines = || lines_of(head);
    lines().filter(|line| !is_filler(line)).take(4).any(|line| Opening::of(line).is_some())
        || lines().take(FIRST_LINES).any(|line| csv::Table::under(line).is_some())
        || (head.starts_with(b"{") && runs_newest_first(lines()))
}

fn runs_newest_first<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let mut times = lines.map_while(line_time);
    times.next().is_some_and(|first| times.find(|time| *time != first).is_some_and(|other| other < first))
}

/// The time of an entry that stands on a line of its own, as logcli prints it or as JSON.
pub(super) fn line_time(line: &[u8]) -> Option<Timestamp> {
    match line.first()? {
        b'{' => Some(Wrapper::of(line)).filter(Wrapper::carries_log)?.time(),
        _ => stamped::time(line),
    }
}

/// The offset of the first line in `text` on which a Kubernetes document begins.
pub(crate) fn find_document(text: &[u8]) -> Option<usize> {
    static API_VERSION: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("apiVersion"));
    API_VERSION.find_iter(text).find_map(|at| document_around(text, at))
}

/// `apiVersion` is the first key of a document, or comes after `kind` or an Event's `action`.
fn document_around(text: &[u8], key: usize) -> Option<usize> {
    const REACH: usize = 128;
    let line_start = |end: usize| {
        let from = end.saturating_sub(REACH);
        memchr::memrchr(b'\n', &text[from..end]).map(|at| from + at + 1).or((from == 0).then_some(0))
    };
    let opens = |&start: &usize| {
        let line = &text[start..text.len().min(start + OPENING_LENGTH)];
        let opening = Opening::of(&line[..memchr::memchr(b'\n', line).unwrap_or(line.len())]);
        matches!(opening, Some(Opening::Json | Opening::Yaml { .. } | Opening::Stamped))
    };
    let content = |start: usize, end: usize| stamped::split(&text[start..end]).1.trim_ascii();
    let mut start = line_start(key)?;
    if let quote @ (b"" | b"\"") = content(start, key) {
        while let Some(previous) = start.checked_sub(1).and_then(line_start) {
            let line = content(previous, start);
            if !quote.is_empty() && line == b"{" {
                return Some(previous).filter(opens);
            }
            if !line.strip_prefix(quote).is_some_and(|key| key.starts_with(b"kind") || key.starts_with(b"action")) {
                break;
            }
            start = previous;
        }
    }
    Some(start).filter(opens)
}
