//! The backslash escapes of JSON and of Go, which differ too little to need a decoder each.

use crate::lanes;

/// The length of a string's content, given the text after its opening quote.
#[inline]
pub(super) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += lanes::find(text.get(at..)?, |[byte]| byte.is_any(b"\"\\"))?;
        if text[at] == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

/// Appends `text` decoded. An escape that means nothing stays as it is.
pub(super) fn decode(mut text: &[u8], out: &mut Vec<u8>) {
    while let Some(at) = lanes::find(text, |[byte]| byte.is(b'\\')) {
        out.extend_from_slice(&text[..at]);
        let (c, length) = escape(&text[at + 1..]).unwrap_or(('\\', 0));
        out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        text = &text[at + 1 + length..];
    }
    out.extend_from_slice(text);
}

/// Whether `text` begins with an escape or a curly quote that parsing turns into part of a prefilter literal.
pub(crate) fn hides_plain_text(text: &[u8]) -> bool {
    match text {
        [b'\\', rest @ ..] => {
            escape(rest).is_some_and(|(c, _)| matches!(c, ' '..='~' | '‘'..='‟') && !"\\<>&".contains(c))
        }
        _ => super::clean::straight(text).is_some(),
    }
}

fn escape(text: &[u8]) -> Option<(char, usize)> {
    let hex = |from: usize, length: usize| {
        text.get(from..from + length)?
            .iter()
            .try_fold(0, |total, digit| Some(total * 16 + char::from(*digit).to_digit(16)?))
    };
    let simple = match text.first()? {
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\x08',
        b'f' => '\x0c',
        byte @ (b'"' | b'\\' | b'/') => char::from(*byte),
        // Go writes only control characters and broken UTF-8 this way.
        b'x' => return char::from_u32(hex(1, 2)?).filter(char::is_ascii_control).map(|c| (c, 3)),
        b'u' => {
            return match hex(1, 4)? {
                high @ 0xd800..0xdc00 if text.get(5..7) == Some(b"\\u") => {
                    let low = hex(7, 4)?.checked_sub(0xdc00).filter(|low| *low < 0x400)?;
                    Some((char::from_u32(0x10000 + ((high - 0xd800) << 10) + low)?, 11))
                }
                unit => Some((char::from_u32(unit)?, 5)),
            };
        }
        _ => return None,
    };
    Some((simple, 1))
}
