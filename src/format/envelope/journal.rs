//! journald's short forms, and syslog.

use memchr::memmem;

use super::{Inside, Lost, Part, Wrapping};
use crate::format::{Stamp, digits, split_once, word};
use crate::lanes;

/// `Mar 04 09:26:53 node-1 kubelet[812]: text`.
pub(super) fn peel_short<'a>(text: &'a [u8], wrapping: &mut Wrapping, out: &mut Vec<u8>) -> Option<Inside<'a>> {
    let (stamp, rest) = Stamp::syslog(text)?;
    let inside = peel_unit(rest.strip_prefix(b" ")?, false, wrapping, out)?;
    wrapping.stamp(stamp);
    Some(inside)
}

/// `Wed 2026-03-04 09:26:53 UTC node-1 kubelet[812]: text`.
pub(super) fn peel_full<'a>(text: &'a [u8], wrapping: &mut Wrapping, out: &mut Vec<u8>) -> Option<Inside<'a>> {
    let dated = text.get(3..)?.strip_prefix(b" ")?;
    let (stamp, length) = Stamp::dated(dated)?;
    let inside = peel_unit(word(dated[length..].strip_prefix(b" ")?).1, false, wrapping, out)?;
    wrapping.stamp(Some(stamp));
    Some(inside)
}

/// `node-1 kubelet[812]: text`.
pub(super) fn peel_unit<'a>(
    text: &'a [u8],
    needs_pid: bool,
    wrapping: &mut Wrapping,
    out: &mut Vec<u8>,
) -> Option<Inside<'a>> {
    let (host, rest) = split_once(text, b' ')?;
    let (tag, rest) = split_once(rest, b' ').unwrap_or((rest, &rest[rest.len()..]));
    let tag = tag.strip_suffix(b":")?;
    let unit = match split_once(tag, b'[') {
        Some((unit, pid)) if digits(pid) + 1 == pid.len() => unit,
        None if !needs_pid || tag == b"kernel" => tag,
        _ => return None,
    };
    let name_length = lanes::count_while(host, lanes::Bytes::is_of_word);
    if host.is_empty() || name_length < host.len() {
        return None;
    }
    wrapping.note(Part::Node, host);
    wrapping.note(Part::Component, unit);
    if rest.starts_with(b"[") && rest.ends_with(b" blob data]") {
        wrapping.lost = Some(Lost::Unprintable);
    }
    Some(restore_blanks(rest, out))
}

/// rsyslog writes a tab as `#011` and a newline as `#012`.
pub(crate) fn may_hide_blanks(text: &[u8]) -> bool {
    memchr::memchr_iter(b'#', text).any(|at| text[at..].starts_with(b"#01"))
}

fn restore_blanks<'a>(text: &'a [u8], out: &mut Vec<u8>) -> Inside<'a> {
    if !may_hide_blanks(text) {
        return Inside::Tail(text);
    }
    let mut from = 0;
    for at in memmem::find_iter(text, b"#01").filter(|at| matches!(text.get(at + 3), Some(b'1' | b'2'))) {
        out.extend_from_slice(&text[from..at]);
        out.push(if text[at + 3] == b'1' { b'\t' } else { b'\n' });
        from = at + 4;
    }
    out.extend_from_slice(&text[from..]);
    Inside::Decoded
}

/// `<3>` before any line, or RFC 5424: `<30>1 time host app pid id data text`.
pub(super) fn peel_prioritised<'a>(text: &'a [u8], wrapping: &mut Wrapping) -> Option<Inside<'a>> {
    let length = digits(&text[1..]);
    let rest = text[1 + length..].strip_prefix(b">").filter(|_| (1..=3).contains(&length))?;
    let Some(rest) = rest.strip_prefix(b"1 ") else { return Some(Inside::Tail(rest)) };
    let (time, rest) = word(rest);
    let (host, rest) = word(rest);
    let (app, rest) = word(rest);
    let data = word(word(rest).1).1;
    let end = if data.starts_with(b"[") { memmem::find(data, b"] ")? + 2 } else { data.len().min(2) };
    wrapping.stamp(Stamp::whole(time));
    for (part, name) in [(Part::Node, host), (Part::Component, app)].into_iter().filter(|(_, name)| *name != b"-") {
        wrapping.note(part, name);
    }
    Some(Inside::Tail(&data[end..]))
}
