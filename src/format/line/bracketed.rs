//! Formats whose header is a level in brackets or bars, with plain text behind it.
//!
//! ```text
//! [ERROR] plugin/errors: ...                              CoreDNS; a date may come first, as in nginx
//! [2026-03-14 09:26:53.589][14][warning][config] ...      Envoy
//! [2026-03-14T09:26:53.589Z] "GET /cart HTTP/1.1" 503     Envoy's access log
//! WARN[0012] pull failed   error="not found"              logrus on a terminal
//! 2026-03-14 09:26:53.589793 W | wal: slow sync           etcd's capnslog
//! ```

use super::{Format, Header};
use crate::format::{Record, Stamp, digits, split_once};
use crate::model::level::Level;

struct Parts<'a> {
    stamp: Option<Stamp>,
    level: Option<Level>,
    message: &'a [u8],
}

pub(super) fn header(line: &[u8]) -> Option<Header> {
    split(line).map(|parts| Header::new(Format::Bracketed, parts.level))
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    let parts = split(text).unwrap_or(Parts { stamp: None, level: None, message: text });
    record.stamp = parts.stamp;
    record.set_message(parts.message);
}

fn split(text: &[u8]) -> Option<Parts<'_>> {
    if let Some(length) = crate::format::stamp::dated_length(text) {
        let rest = text[length..].strip_prefix(b" ")?;
        let (level, message) = bracketed_level(rest).or_else(|| capnslog(rest))?;
        return Some(Parts { stamp: Stamp::dated(text).map(|(stamp, _)| stamp), level: Some(level), message });
    }
    let undated = bracketed_level(text).or_else(|| logrus_terminal(text));
    undated.map(|(level, message)| Parts { stamp: None, level: Some(level), message }).or_else(|| envoy(text))
}

#[inline(always)]
fn bracket(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inner = text.strip_prefix(b"[")?;
    split_once(&inner[..inner.len().min(40)], b']').map(|(content, _)| (content, &inner[content.len() + 1..]))
}

fn bracketed_level(text: &[u8]) -> Option<(Level, &[u8])> {
    let (name, rest) = bracket(text)?;
    Some((Level::from_word(name.trim_ascii())?, rest))
}

fn logrus_terminal(text: &[u8]) -> Option<(Level, &[u8])> {
    let (_, message) = bracket(text.get(4..)?)?;
    Some((Level::from_word(&text[..4]).filter(|_| text[1].is_ascii_uppercase())?, message))
}

fn capnslog(text: &[u8]) -> Option<(Level, &[u8])> {
    let message = text.get(1..)?.strip_prefix(b" | ")?;
    let level = match text[0] {
        b'C' => Level::Fatal,
        b'E' => Level::Error,
        b'W' => Level::Warning,
        b'N' | b'I' => Level::Info,
        b'D' | b'T' => Level::Debug,
        _ => return None,
    };
    Some((level, message))
}

fn envoy(text: &[u8]) -> Option<Parts<'_>> {
    let (time, rest) = bracket(text)?;
    let stamp = Some(Stamp::dated(time)?.0);
    let after_thread =
        bracket(rest).filter(|(thread, _)| digits(thread) == thread.len()).map_or(rest, |(_, rest)| rest);
    Some(match bracketed_level(after_thread.trim_ascii_start()) {
        Some((level, message)) => Parts { stamp, level: Some(level), message },
        None => Parts { stamp, level: None, message: rest },
    })
}
