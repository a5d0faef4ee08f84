//! Finds where records begin in a line that lost its newlines.

use super::escapes::closing_quote;
use super::landmarks::SEAMS;
use super::line::{self, Format, Header};

/// The first bytes of a klog or zap header, whose second byte is `0` or `1`.
pub(crate) const FIRST_BYTES: [u8; 5] = *b"IWEF2";

/// Whether a record begins right after the space at `space`.
pub(crate) fn begins_after(line: &[u8], space: usize) -> bool {
    let (before, text) = (&line[..space], &line[space + 1..]);
    match text {
        [first, b'0' | b'1', ..] if FIRST_BYTES.contains(first) => {
            line::is_unmistakable(text) && !quotes_a_line(before)
        }
        [b'{', ..] => before.ends_with(b"}") && SEAMS[..3].iter().any(|seam| text.starts_with(&seam.as_bytes()[2..])),
        [b't', ..] if text.starts_with(&SEAMS[3].as_bytes()[1..]) => {
            super::split_once(&text[6..], b'"').is_some_and(|(_, rest)| rest.starts_with(b" level="))
        }
        _ => false,
    }
}

/// Whether it ends as `…\nDegraded:` does: inside an escaped text, whose lines each have a label.
fn quotes_a_line(before: &[u8]) -> bool {
    let Some(before) = before.strip_suffix(b":") else { return false };
    let label = before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (text, label) = before.split_at(before.len() - label);
    text.ends_with(b"\\") && label.starts_with(b"n")
}

/// Where the record after the one that `line` begins with starts.
pub(crate) fn next_record(line: &[u8], header: Header) -> Option<usize> {
    // A header between the quotes of a value is only being quoted. Other quotes may be unpaired.
    let quotes_all = matches!(header.format, Format::Json | Format::Logfmt | Format::Event | Format::Audit);
    let mut at = header.at() + 1;
    loop {
        // Spaces are too common to stop at each, so the byte after one is tested too.
        let stops = |[byte, next]: &[u8; 2]| (*byte == b'"') | ((*byte == b' ') & MAY_BEGIN[usize::from(*next)]);
        at += line.get(at..)?.array_windows().position(stops)?;
        if line[at] == b' ' && begins_after(line, at) {
            return Some(at + 1);
        }
        if line[at] == b'"' && (quotes_all || line[at - 1] == b'=') {
            at += match closing_quote(&line[at + 1..]) {
                Some(length) if quotes_all || line.get(at + length + 2).is_none_or(u8::is_ascii_whitespace) => {
                    length + 1
                }
                None if quotes_all => return None,
                _ => 0,
            };
        }
        at += 1;
    }
}

const MAY_BEGIN: [bool; 256] = {
    let (mut table, mut index) = ([false; 256], 0);
    while index < FIRST_BYTES.len() {
        table[FIRST_BYTES[index] as usize] = true;
        index += 1;
    }
    table[b'{' as usize] = true;
    table[b't' as usize] = true;
    table
};
