//! The rows of `kubectl get events` and of the Events table in `kubectl describe`.
//!
//! ```text
//! shop  2m  Warning  BackOff  pod/cart-0  Back-off restarting ...     get; the namespace is optional
//! Warning  BackOff  2m (x9 over 14m)  kubelet  Back-off restarting     describe
//! 2m  14m  9  cart-0  Pod  Warning  BackOff  {kubelet n1}  Back-off    both, before 1.8
//! ```

use std::borrow::Cow;

use super::event::{Event, MAX_COUNT};
use super::{Format, Header};
use crate::format::{Record, digits, number, split_once, word};
use crate::model::kind::KINDS;
use crate::model::level::Level;
use crate::model::time::{DAY, HOUR, MINUTE, SECOND};

/// How many columns can stand before the type.
const MAX_LEADING: usize = 9;

struct Row<'a> {
    /// The text before the type.
    leading: &'a [u8],
    event_type: &'a [u8],
    reason: &'a [u8],
    rest: &'a [u8],
}

pub(super) fn header(line: &[u8]) -> Option<Header> {
    row(line).map(|row| header_of_type(row.event_type))
}

fn header_of_type(event_type: &[u8]) -> Header {
    Header::new(Format::EventTable, Some(if event_type == b"Warning" { Level::Warning } else { Level::Info }))
}

/// A row that begins with its age and its type, which no envelope and no built-in format can be taken for.
#[inline]
pub(super) fn usual_header(line: &[u8]) -> Option<Header> {
    if !begins_with_unit(line) {
        return None;
    }
    let (last_seen, rest) = word(line);
    let (event_type, reason) = word(rest);
    let fits = is_type(event_type) && reason.first()?.is_ascii_alphabetic() && age(last_seen).is_some();
    fits.then(|| header_of_type(event_type))
}

/// As `5m` and `12h` do, and no time.
#[inline]
pub(crate) fn begins_with_unit(line: &[u8]) -> bool {
    matches!(line, [b'0'..=b'9', b'a'..=b'z', ..] | [b'0'..=b'9', _, b'a'..=b'z', ..])
}

const TYPES: [&[u8]; 2] = [b"Normal", b"Warning"];

#[inline]
pub(crate) fn begins_with_type(text: &[u8]) -> bool {
    TYPES.iter().any(|name| text.starts_with(name))
}

#[inline]
fn is_type(text: &[u8]) -> bool {
    TYPES.contains(&text)
}

fn row(line: &[u8]) -> Option<Row<'_>> {
    let (first, after) = word(line);
    let begins_with_age = |text: &[u8]| matches!(text, [b'0'..=b'9' | b'<', ..]) && age(word(text).0).is_some();
    if !is_type(first) && !begins_with_age(line) && !begins_with_age(after) {
        return None;
    }
    let mut text = line;
    for _ in 0..=MAX_LEADING {
        let (event_type, after) = word(text);
        if is_type(event_type) {
            let (reason, rest) = word(after);
            let leading = &line[..line.len() - text.len()];
            let fits = reason.first()?.is_ascii_alphabetic() && (!leading.is_empty() || age(word(rest).0).is_some());
            return fits.then_some(Row { leading, event_type, reason, rest });
        }
        text = after;
    }
    None
}

/// `kubectl get events` prints kinds in lower case. An add-on's is taken for one word, but for Flux's.
fn as_the_api_writes(kind: &[u8]) -> Cow<'static, [u8]> {
    match KINDS
        .iter()
        .map(|kind| kind.name)
        .chain(["HelmRelease"])
        .find(|name| name.as_bytes().eq_ignore_ascii_case(kind))
    {
        Some(name) => name.as_bytes().into(),
        None => kind.iter().take(1).map(u8::to_ascii_uppercase).chain(kind.iter().skip(1).copied()).collect(),
    }
}

/// `2m10s` in microseconds.
fn age(mut text: &[u8]) -> Option<i64> {
    if matches!(text, b"<unknown>" | b"<invalid>") {
        return Some(0);
    }
    let mut total = None;
    while !text.is_empty() {
        let (amount, rest) = text.split_at(digits(text).min(4));
        let unit = match rest.first()? {
            b's' => SECOND,
            b'm' => MINUTE,
            b'h' => HOUR,
            b'd' => DAY,
            b'y' => 365 * DAY,
            _ => return None,
        };
        total = Some((total.unwrap_or(0) + number(amount)? * unit).min(36_500 * DAY));
        text = &rest[1..];
    }
    total
}

/// Reads `2m` or `2m (x9 over 14m)`, and gives what follows.
fn read_age<'a>(text: &'a [u8], record: &mut Record) -> &'a [u8] {
    let (last, rest) = word(text);
    record.age = age(last).unwrap_or(0);
    let Some((series, rest)) = rest.strip_prefix(b"(x").and_then(|series| split_once(series, b')')) else {
        return rest;
    };
    let (count, over) = word(series);
    set_series(record, count, word(over).1, last);
    rest.trim_ascii_start()
}

fn set_series(record: &mut Record, count: &[u8], one_age: &[u8], other_age: &[u8]) {
    record.count = number(count).unwrap_or(1).clamp(1, MAX_COUNT) as u64;
    record.lasted = age(one_age).zip(age(other_age)).map_or(0, |(one, other)| (one - other).abs());
}

/// Reads `kubelet`, `kubelet, node-1` or `{kubelet node-1}`, and gives what follows.
fn read_source<'a>(text: &'a [u8], event: &mut Event<'a>) -> &'a [u8] {
    let (source, rest) = word(text);
    if let Some((inner, rest)) = text.strip_prefix(b"{").and_then(|inner| split_once(inner, b'}')) {
        (event.source, event.node) = word(inner);
        return rest;
    }
    let Some(source) = source.strip_suffix(b",") else {
        // With the column left blank, this is the message's first word.
        let is_source = source.first().is_some_and(u8::is_ascii_lowercase) && !source.ends_with(b":");
        let set_apart = text[source.len()..].starts_with(b"  ") || source == b"kubelet" || source.contains(&b'-');
        event.source = if is_source && set_apart { source } else { b"" };
        return if event.source.is_empty() { text } else { rest };
    };
    let (node, rest) = word(rest);
    (event.source, event.node) = (source, node);
    rest
}

fn read_part<'a>(text: &'a [u8], event: &mut Event<'a>) -> &'a [u8] {
    let (part, rest) = word(text.trim_ascii_start());
    let is_part = part.starts_with(b"spec.") && part.contains(&b'{');
    event.part = if is_part { part } else { event.part };
    if is_part { rest } else { text }
}

/// `-o wide` ends a row with its first age, its count and the Event's own name.
fn strip_wide_tail<'a>(text: &'a [u8], last_age: &[u8], record: &mut Record) -> Option<&'a [u8]> {
    let last_word = |text: &'a [u8]| {
        let text = text.trim_ascii_end();
        memchr::memrchr(b' ', text).map(|space| (&text[..space], &text[space + 1..]))
    };
    let (text, _) = last_word(text).filter(|(_, name)| name.contains(&b'.'))?;
    let (text, count) = last_word(text).filter(|(_, count)| number(count).is_some())?;
    let (text, first_age) = last_word(text).filter(|(_, first)| age(first).is_some())?;
    set_series(record, count, first_age, last_age);
    Some(text)
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    let Some(row) = row(text) else { return record.set_message(text) };
    let kind;
    let mut event = Event { event_type: row.event_type, reason: row.reason, ..Event::default() };
    let mut leading = row.leading;
    if age(word(leading).0).is_none() {
        (event.namespace, leading) = word(leading);
    }
    let (last_age, after_age) = word(leading);
    let message = if row.leading.is_empty() {
        read_source(read_age(row.rest, record), &mut event)
    } else if let Some((lower, _)) = split_once(word(row.rest).0, b'/').filter(|_| age(word(after_age).0).is_none()) {
        read_age(leading, record);
        let (object, rest) = word(row.rest);
        kind = as_the_api_writes(lower);
        (event.kind, event.name) = (&kind, &object[lower.len() + 1..]);
        strip_wide_tail(rest, last_age, record)
            .map_or(rest, |rest| read_source(read_part(rest, &mut event), &mut event))
    } else {
        let (other_age, rest) = word(after_age);
        let (count, rest) = word(rest);
        set_series(record, count, last_age, other_age);
        record.age = age(last_age).min(age(other_age)).unwrap_or(0);
        let (name, rest) = word(rest);
        let (kind, rest) = word(rest);
        if kind.first().is_some_and(u8::is_ascii_uppercase) {
            (event.name, event.kind) = (name, kind);
        }
        read_part(rest, &mut event);
        read_source(row.rest, &mut event)
    };
    record.set_message(read_part(message, &mut event));
    event.add_to(record);
}
