//! zap's console form, which Istio shares: time, level, logger, caller, message, JSON fields and stack.

use memchr::memmem;

use super::{Format, Header, json_record};
use crate::format::json::Members;
use crate::format::stamp::{dated_length, epoch};
use crate::format::{Record, Stamp, word};
use crate::model::level::Level;

/// Nearly every line of a controller's log has one of these two.
#[inline(always)]
pub(super) fn routine_header(line: &[u8]) -> Option<Header> {
    let level = match &line[dated_length(line)?..] {
        [b'\t', b'I', b'N', b'F', b'O', b'\t', ..] => Level::Info,
        [b'\t', b'D', b'E', b'B', b'U', b'G', b'\t', ..] => Level::Debug,
        _ => return None,
    };
    Some(Header::new(Format::Console, Some(level)))
}

#[inline(always)]
pub(super) fn dated_header(line: &[u8]) -> Option<Header> {
    Some(Header::new(Format::Console, Some(level_column(&line[dated_length(line)?..])?)))
}

/// With seconds since 1970 for a time, or no time at all.
pub(super) fn undated_header(line: &[u8]) -> Option<Header> {
    let first = word(line).0;
    let level = match line.first()? {
        b'1' => epoch(first).and_then(|_| level_column(&line[first.len()..])),
        _ => is_column_gap(&line[first.len()..]).then(|| Level::from_word(first))?,
    };
    Some(Header::new(Format::Console, Some(level?)))
}

pub(super) fn is_unmistakable(text: &[u8]) -> bool {
    dated_header(text).is_some()
}

fn is_column_gap(text: &[u8]) -> bool {
    text.starts_with(b"\t") || text.starts_with(b"  ")
}

/// After one space only capitals are a level: `error dialing` is how a message begins.
fn level_column(after_time: &[u8]) -> Option<Level> {
    let text = after_time.trim_ascii_start();
    let (name, _) = word(&text[..text.len().min(12)]);
    // `Warning` begins a row of Events.
    let set_apart = name != b"Warning" && is_column_gap(after_time) && is_column_gap(&text[name.len()..]);
    let capitals = text.len() < after_time.len() && !name.iter().any(u8::is_ascii_lowercase);
    if set_apart || capitals { Level::from_word(name) } else { None }
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    let first = word(text).0;
    let (stamp, length) = Stamp::dated(text).or_else(|| Some((epoch(first)?, first.len()))).unzip();
    record.stamp = stamp;
    let body = word(text[length.unwrap_or(0)..].trim_ascii_start()).1;
    let first_line = &body[..memchr::memchr(b'\n', body).unwrap_or(body.len())];
    let Some(fields) = fields_start(body, first_line.len()).or_else(|| fields_start(body, body.len())) else {
        parse_columns(first_line, record);
        return record.add_plain("stacktrace", &body[first_line.len()..]);
    };
    let rest = json_record::add_members(&body[fields..], record);
    parse_columns(&body[..fields], record);
    record.add_plain("stacktrace", rest);
}

/// The object of fields is the last one, since a message may quote others. A tab before it settles that.
fn fields_start(body: &[u8], reach: usize) -> Option<usize> {
    let (mut from, mut found) = (0, None);
    while let Some(at) = body.get(from..reach).and_then(|text| memchr::memchr(b'{', text)).map(|at| from + at) {
        from = at + 1;
        match (at.checked_sub(1).map(|before| body[before]), body.get(at + 1)) {
            (Some(b'\t'), Some(b'"')) => return Some(at),
            (Some(b' ') | None, Some(b'"')) => {
                let mut members = Members::of(&body[at..]);
                members.by_ref().for_each(drop);
                from = body.len() - members.rest.len();
                found = Some(at).filter(|_| ends_record(members.rest));
            }
            _ => {}
        }
    }
    found
}

/// Nothing follows the fields but a stack, whose first word names a function.
fn ends_record(rest: &[u8]) -> bool {
    let next = word(rest.trim_ascii_start()).0;
    next.is_empty() || next.contains(&b'.') || rest.starts_with(b"\n")
}

/// Where single spaces replaced the tabs, the logger's name can't be told from the message, and stays in it.
fn parse_columns(text: &[u8], record: &mut Record) {
    let mut rest = text.trim_ascii();
    for _ in 0..2 {
        let Some(gap) = memchr::memchr(b'\t', rest).or_else(|| memmem::find(rest, b"  ")) else { break };
        let column = &rest[..gap];
        if column.contains(&b' ') && rest[gap] != b'\t' {
            break;
        }
        let is_caller = column.contains(&b':') && column.last().is_some_and(u8::is_ascii_digit);
        // Istio puts its labels in a column after the message, which has spaces where a logger's name has none.
        if !is_caller && column.contains(&b' ') {
            break;
        }
        record.add_plain(if is_caller { "caller" } else { "logger" }, column);
        rest = rest[gap..].trim_ascii_start();
    }
    record.set_message(rest);
}
