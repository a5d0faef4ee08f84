//! The report as JSON, as `schemas/report.schema.json` describes it.

use std::io::{self, Write};

use serde::Serialize;

use super::inert::{is_unsafe, opens_command};
use crate::lanes::{self, Bytes};

/// How much is gathered before it is escaped and written.
const BATCH: usize = 64 << 10;

/// Indented JSON and a newline.
pub(super) fn write_value(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = InertLines { gathered: Vec::new(), out };
    serde_json::to_writer_pretty(&mut lines, value)?;
    lines.flush()?;
    writeln!(out)
}

/// One line of JSON Lines.
pub(crate) fn write_json_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    write_inert(&serde_json::to_string(value)?, out)?;
    writeln!(out)
}

/// Passes on whole lines, so that a bundle's report of many megabytes is never held at once.
struct InertLines<'o> {
    gathered: Vec<u8>,
    out: &'o mut dyn Write,
}

impl Write for InertLines<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.write_all(piece).map(|()| piece.len())
    }

    #[inline(always)]
    fn write_all(&mut self, piece: &[u8]) -> io::Result<()> {
        // No string holds a newline, so none is split here.
        if self.gathered.len() >= BATCH && piece.contains(&b'\n') {
            self.flush()?;
        }
        match piece {
            // Most pieces are one step of an indent, and a length that is known needs no call of `memcpy`.
            b"  " => self.gathered.extend_from_slice(b"  "),
            _ => self.gathered.extend_from_slice(piece),
        }
        Ok(())
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        write_inert(str::from_utf8(&self.gathered).map_err(io::Error::other)?, self.out)?;
        self.gathered.clear();
        Ok(())
    }
}

/// Escapes what a terminal or a CI runner would obey. That stands only inside strings, so no value changes.
fn write_inert(json: &str, out: &mut dyn Write) -> io::Result<()> {
    let may_be_obeyed = |[byte]: [Bytes; 1]| !byte.is_within(b' ', b'~') & !byte.is(b'\n') | byte.is(b'#');
    let (mut written, mut at) = (0, 0);
    while let Some(distance) = lanes::find(&json.as_bytes()[at..], may_be_obeyed) {
        at += distance;
        let Some(c) = json[at..].chars().next() else { break };
        if is_unsafe(c) || opens_command(&json[at..]) {
            write!(out, "{}\\u{:04x}", &json[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
        at += c.len_utf8();
    }
    out.write_all(&json.as_bytes()[written..])
}

#[cfg(test)]
mod tests {
    #[test]
    fn escaping_changes_no_value() {
        let (text, mut out) = ("é \\###[error] # \u{9b}2J \u{202e}\n", Vec::new());
        super::write_json_line(&text, &mut out).unwrap();
        assert_eq!(String::from_utf8_lossy(&out), "\"é \\\\#\\u0023#[error] # \\u009b2J \\u202e\\n\"\n");
        assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
    }
}
