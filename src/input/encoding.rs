//! Bytes become UTF-8 text. What the decoder cannot know is refused, never guessed.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::text::lossy;

pub(super) const MARK_LENGTH: usize = 3;

/// UTF-16 is known by its byte-order mark. Anything else passes as it is.
pub(super) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Whether every other byte of `start` is a NUL, and the rest are ASCII text.
pub(super) fn is_unmarked_utf16(start: &[u8]) -> bool {
    let is_ascii_unit = |unit: &&[u8]| matches!(unit, [b'\t'..=b'~', 0]);
    let units = start.len() / 2;
    units >= 2 && start.chunks_exact(2).filter(is_ascii_unit).count() * 2 > units
}

/// Whether lines of ASCII were appended to UTF-16: decoded in pairs, they end the text as one line of ideographs.
pub(super) fn ends_in_misread_ascii(end: &[u8]) -> bool {
    const PROOF: usize = 16;
    let end = lossy(end);
    let last_characters = end.trim_end_matches('\u{fffd}').chars().rev().take(PROOF);
    let bytes: Vec<u8> = last_characters.flat_map(|it| (it as u16).to_le_bytes()).collect();
    let are_letters = bytes.iter().filter(|byte| byte.is_ascii_lowercase() || b" 0123456789".contains(byte));
    bytes.len() == 2 * PROOF
        && bytes.iter().all(|byte| matches!(byte, b'\t'..=b'~'))
        && are_letters.count() > PROOF
        && bytes.iter().any(u8::is_ascii_whitespace)
}
