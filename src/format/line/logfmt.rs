//! logrus, slog and funcr text: `time="2026-03-14T09:26:53Z" level=warning msg="pull failed"`.

use super::{Format, Header};
use crate::format::escapes::closing_quote;
use crate::format::stamp::dated_length;
use crate::format::{Record, digits, pairs, word};
use crate::model::level::Level;

/// The level stands among the first pairs, where there is one.
const LEVEL_REACH: usize = 6;

/// Nearly every line of logrus has this one. A message that may be another program's record is left to [`header`].
#[inline(always)]
pub(super) fn routine_header(line: &[u8]) -> Option<Header> {
    let time = line.strip_prefix(b"time=\"")?;
    let message = time[dated_length(time)?..].strip_prefix(b"\" level=info msg=")?;
    let may_be_record =
        matches!(message, [b'"', b'{', ..] | [b'"', _, b'0'..=b'9', ..]) || message.starts_with(b"\"Trace[");
    (!may_be_record).then_some(Header::new(Format::Logfmt, Some(Level::Info)))
}

pub(super) fn header(line: &[u8]) -> Option<Header> {
    let (mut text, mut timed) = (line, false);
    // funcr quotes its keys, gives a verbosity for a level, and gives an error none.
    let is_funcr = line.starts_with(b"\"");
    for _ in 0..LEVEL_REACH {
        let Some((key, rest)) = pairs::key(text) else { break };
        let (value, rest) = match rest.strip_prefix(b"\"") {
            Some(inner) => closing_quote(inner).map_or((inner, &inner[..0]), |end| (&inner[..end], &inner[end + 1..])),
            None => word(rest),
        };
        match key {
            b"level" if is_funcr && digits(value) > 0 => {
                return Some(Header::new(Format::Logfmt, Some(if value == b"0" { Level::Info } else { Level::Debug })));
            }
            b"error" if is_funcr => return Some(Header::new(Format::Logfmt, Some(Level::Error))),
            b"level" | b"lvl" => return Some(Header::new(Format::Logfmt, Level::from_word(value))),
            b"time" | b"ts" => timed = true,
            _ => {}
        }
        text = rest.trim_ascii_start();
    }
    timed.then_some(Header::new(Format::Logfmt, None))
}

pub(super) fn is_unmistakable(text: &[u8]) -> bool {
    let has_level = || header(text).is_some_and(|header| header.level.is_some());
    let has_message = || word(text).1.starts_with(b"msg=");
    (text.starts_with(b"time=") || text.starts_with(b"level=") && has_message()) && has_level()
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    pairs::parse(text, record);
    record.promote_standard_fields();
}
