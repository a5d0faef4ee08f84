//! What kubectl, a kubelet, journalctl, a shell or a bundle's collector writes in place of a log.

mod phrases;

use std::borrow::Cow;
use std::io::Read;

use serde_json::Value;

use super::head::Head;
use super::{Stream, content, name};
use crate::model::text::{lines_of, lossy};
pub(super) use phrases::REMOVED;
use phrases::*;

/// Anything longer is more than a note.
const MAX_LENGTH: usize = 8 << 10;

pub(super) enum Note {
    /// There was no log to get.
    Nothing,
    /// There was one, and this is why it is missing.
    Failure(String),
}

/// The note that is all of `file`. Waits for more of a pipe only while every line so far is one.
pub(super) fn note(head: &mut Head<impl Read>, file: &Stream) -> Option<Note> {
    let of_text = |text: &[u8]| -> Option<Vec<Note>> {
        let tells = |line: &Cow<'_, str>| !line.trim().is_empty() && !is_aside(line.trim());
        lines_of(text).map(lossy).filter(tells).map(|line| of_line(line.trim(), file)).collect()
    };
    head.look(|bytes| {
        let whole_lines = &bytes[..memchr::memrchr(b'\n', bytes).unwrap_or(0)];
        bytes.len() >= MAX_LENGTH || of_text(whole_lines).is_none()
    });
    let notes = head.is_whole().then(|| of_text(head.seen()))??;
    notes.into_iter().min_by_key(|note| matches!(note, Note::Nothing))
}

fn is_aside(line: &str) -> bool {
    starts_with_any(line, ASIDES) || line.contains(NO_DISCOVERY)
}

/// Any other error of kubectl's may be the very failure that is looked for, and is a log line like any other.
fn of_line(line: &str, file: &Stream) -> Option<Note> {
    // A script that ran kubectl may have put its own word in front.
    let said = line.strip_prefix("Error: ").unwrap_or(line);
    let is_kubectls = said.starts_with("Error from server") || said.starts_with("error: ");
    if is_kubectls && said.contains(" in pod ") && !log_is_missing(said) {
        let tells_a_fault = said.contains("is waiting to start") && !has_any(said, ROUTINE_WAITS);
        return (!tells_a_fault).then_some(Note::Nothing);
    }
    // The kubelet removes the file of an ended run before it forgets the run.
    if line == "[]" || starts_with_any(said, NO_LOG) || (file.previous && is_read_error(said)) {
        return Some(Note::Nothing);
    }
    let is_failure = starts_with_any(said, COMPLAINTS)
        || is_read_error(said)
        || (is_kubectls && has_any(said, LOG_REQUEST))
        || (name::is_like_a_text_log(&file.path) && starts_with_any(said, NO_ACCESS))
        || (said.starts_with("An error occurred (") && has_any(said, AWS_LOG_REQUEST))
        || (is_of_a_node_service(file) && starts_with_any(line, NO_CONNECTION))
        || (file.origin.container.is_none() && !file.previous && is_http_refusal(line))
        || (file.origin.container.is_none() && is_shell_complaint(said, file));
    is_failure.then(|| Note::Failure(line.to_owned()))
}

/// `sh: app: not found` may be a container's last words, so the complaint must be about getting a log.
fn is_shell_complaint(line: &str, file: &Stream) -> bool {
    let mut words = line.split([' ', ':', '\'', '"', '‘', '’']);
    let is_of_collecting = |word: &str| {
        COLLECTING_PROGRAMS.contains(&name::file_name(word))
            || (starts_with_any(line, &["cat: ", "tail: "]) && name::is_like_a_log(word))
    };
    let is_no_services_own = is_of_a_node_service(file) && !content::has_clock(line.as_bytes());
    let is_refusal = starts_with_any(line, &["sudo: ", "ssh: ", "scp: ", "Host key verification failed"])
        || line.contains(": Permission denied (publickey");
    // A record of a program's own has a header before its first word.
    let is_bare = line.split(' ').next().is_some_and(|first| first.ends_with([':', '\'']) || first.ends_with("ctl"))
        || line.starts_with("Command '");
    is_refusal
        || (is_bare && has_any(line, SHELL_COMPLAINTS) && (is_no_services_own || words.any(is_of_collecting)))
        || line == "operable program or batch file."
}

fn is_of_a_node_service(file: &Stream) -> bool {
    file.origin.component.is_some() && file.origin.container.is_none()
}

/// A status in words, as in `404: Not Found`, or JSON with nothing but that or an error.
fn is_http_refusal(line: &str) -> bool {
    let is_status = |text: &str| {
        let words = text.trim_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
        HTTP_REFUSALS.contains(&words.as_str()) || words.contains(" is not authorized to perform: ")
    };
    match serde_json::from_str(line) {
        Ok(Value::Object(body)) if body.len() == 1 => body.values().filter_map(Value::as_str).any(is_status),
        Ok(Value::Object(body)) => {
            (body.len() == 2 && body.get("ok") == Some(&Value::Bool(false)))
                || ["documentation_url", "error_description"].iter().any(|key| body.contains_key(*key))
                    && !content::has_clock(line.as_bytes())
        }
        _ => is_status(line),
    }
}

/// The container and the pod, where an error says that the one is not in the other.
pub(crate) fn absent_container(error: &str) -> Option<(&str, &str)> {
    let (before, after) = error.split_once(" is not valid for pod ")?;
    Some((before.rsplit(' ').next()?, after.split(' ').next()?))
}

pub(super) fn is_read_error(line: &str) -> bool {
    starts_with_any(line, READ_ERRORS)
}

/// Whether a collector's error means that a log exists and was not collected.
pub(super) fn log_is_missing(error: &str) -> bool {
    !(error.contains("pod") && has_any(error, NEVER_RAN))
}

/// The errors in a collector's file of errors. None for JSON of another shape, which only has such a name.
pub(super) fn listed_errors(path: &str, content: &[u8]) -> Option<Vec<String>> {
    let texts = |values: Vec<Value>| values.into_iter().map(|it| it.as_str().map(str::to_owned)).collect();
    match serde_json::from_slice(content) {
        Ok(Value::Array(errors)) => texts(errors),
        // troubleshoot gives the errors of a kind by namespace.
        Ok(Value::Object(errors)) if path.contains("cluster-resources") => texts(errors.into_values().collect()),
        _ if path.ends_with(".json") => None,
        _ => Some(lossy(content).lines().map(str::to_owned).collect()),
    }
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

fn has_any(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}
