//! Undoes what terminals, editors and forums do to a line.

use crate::lanes;

const ESCAPE: u8 = 0x1b;

/// Whether a byte can be the start of something that [`clean`] changes.
#[inline]
pub(crate) fn is_suspect(byte: u8) -> bool {
    (byte as i8) < 9 || byte == ESCAPE
}

#[inline]
pub(crate) fn has_suspect(text: &[u8]) -> bool {
    first_suspect(text).is_some()
}

#[inline]
pub(crate) fn first_suspect(text: &[u8]) -> Option<usize> {
    lanes::find(text, |[byte]| !byte.is_within(9, 127) | byte.is(ESCAPE))
}

/// Writes `line` without colour, NULs and byte-order marks, and tells whether that changed it.
pub(crate) fn clean(line: &[u8], out: &mut Vec<u8>) -> bool {
    out.clear();
    let mut rest = line;
    while let Some(at) = first_suspect(rest) {
        out.extend_from_slice(&rest[..at]);
        let (length, replacement): (usize, &[u8]) = match &rest[at..] {
            [0, ..] => (1, b""),
            [0xef, 0xbb, 0xbf, ..] | [0xe2, 0x80, 0x8b, ..] => (3, b""),
            [0xc2, 0xa0, ..] => (2, b" "),
            // The two letters outside ASCII that a case-blind regex takes for ASCII ones.
            [0xe2, 0x84, 0xaa, ..] => (3, b"K"),
            [0xc5, 0xbf, ..] => (2, b"s"),
            // A sequence that does not end here stays: the rest of it may be in the next partial line.
            [ESCAPE, b'[', tail @ ..] => match tail.iter().position(|byte| !(0x20..0x40).contains(byte)) {
                Some(last) if (0x40..0x7f).contains(&tail[last]) => (last + 3, b""),
                _ => (1, &[ESCAPE]),
            },
            other => (1, &other[..1]),
        };
        out.extend_from_slice(replacement);
        rest = &rest[at + length..];
    }
    out.extend_from_slice(rest);
    // Curly quotes inside straight ones are content, and straightening them now would end the string early.
    let first_quote =
        memchr::memchr2_iter(b'"', 0xe2, out).find(|at| straight(&out[*at..]).unwrap_or(out[*at]) == b'"');
    if first_quote.is_some_and(|at| out[at] != b'"') {
        straighten_quotes(out, 0);
    }
    out.len() != line.len()
}

pub(super) fn straight(text: &[u8]) -> Option<u8> {
    match text {
        [0xe2, 0x80, 0x9c..=0x9f, ..] => Some(b'"'),
        [0xe2, 0x80, 0x98 | 0x99, ..] => Some(b'\''),
        _ => None,
    }
}

pub(super) fn straighten_quotes(text: &mut Vec<u8>, from: usize) {
    let Some(first) = memchr::memchr(0xe2, &text[from..]) else { return };
    let (mut read, mut write) = (from + first, from + first);
    while read < text.len() {
        let (byte, length) = straight(&text[read..]).map_or((text[read], 1), |quote| (quote, 3));
        text[write] = byte;
        (read, write) = (read + length, write + 1);
    }
    text.truncate(write);
}
