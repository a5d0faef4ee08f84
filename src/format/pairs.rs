//! The `key=value` pairs of klog, logrus and slog.

use std::ops::Range;

use super::Record;
use super::escapes::closing_quote;
use super::json;
use crate::lanes;

/// The key at the start of `text`, and the text after its `=`.
#[inline(always)]
pub(super) fn key(text: &[u8]) -> Option<(&[u8], &[u8])> {
    // klogr quotes its keys, and may put spaces in them.
    let (key, rest) = match text.strip_prefix(b"\"") {
        Some(quoted) => {
            super::split_once(&quoted[..quoted.len().min(80)], b'"').map(|(key, _)| (key, &quoted[key.len() + 1..]))?
        }
        None => text.split_at(lanes::count_while(text, lanes::Bytes::is_of_word)),
    };
    rest.strip_prefix(b"=").filter(|_| !key.is_empty()).map(|rest| (key, rest))
}

/// Adds each pair as a field. Whatever follows the last pair, usually a stack, is kept as `stacktrace`.
pub(super) fn parse(mut text: &[u8], record: &mut Record) {
    while let Some((name, rest)) = key(text.trim_ascii_start()) {
        let name = record.write_plain(name);
        let (value, rest) = value(rest, record);
        record.add(name, value);
        text = rest;
    }
    record.add_plain("stacktrace", text);
}

fn value<'a>(text: &'a [u8], record: &mut Record) -> (Range<usize>, &'a [u8]) {
    match text {
        [b'"', inner @ ..] => {
            let end = closing_quote(inner).unwrap_or(inner.len());
            (record.write_unescaped(&inner[..end]), inner.get(end + 1..).unwrap_or_default())
        }
        [b'<', b'\n' | b' ', ..] | [b'<'] => multi_line(&text[1..], record),
        [b'{' | b'[', b'"' | b'{', ..] => {
            let (nested, rest) = json::value(text);
            (record.write_plain(nested.raw()), rest)
        }
        _ => {
            // A bare value may hold spaces, so it runs to the next key.
            let ends = |at: &usize| text[*at] == b'\n' || key(&text[at + 1..]).is_some();
            let (bare, rest) = text.split_at(memchr::memchr2_iter(b' ', b'\n', text).find(ends).unwrap_or(text.len()));
            (record.write_plain(bare.trim_ascii_end()), rest)
        }
    }
}

/// klog's `key=<`, indented lines, and ` >`; in a flattened log all on one line.
fn multi_line<'a>(text: &'a [u8], record: &mut Record) -> (Range<usize>, &'a [u8]) {
    let flattened = text.first() == Some(&b' ');
    let closes = |at: &usize| {
        let before = &text[..*at];
        let begins_line = before.iter().rev().find(|byte| **byte != b' ') == Some(&b'\n');
        let alone = if flattened { before.ends_with(b" ") } else { begins_line };
        let after = &text[at + 1..];
        alone && (matches!(after, [] | [b'\n', ..]) || after[0] == b' ' && key(&after[1..]).is_some())
    };
    let end = memchr::memchr_iter(b'>', text).find(closes).unwrap_or(text.len());
    let value = record.write(|out| {
        for (index, line) in text[..end].trim_ascii().split(|byte| *byte == b'\n').enumerate() {
            out.extend_from_slice(if index > 0 { b"\n" } else { b"" });
            out.extend_from_slice(line.trim_ascii_start());
        }
    });
    (value, text.get(end + 1..).unwrap_or_default())
}
