//! Hides credentials in log text, so that a report is safe to publish.
//!
//! Kubernetes logs speak of secrets, tokens and keys all the time, and nearly always mean a name. So a value is hidden
//! for its own shape ([`shapes`]), for the name it is given together with how it is written ([`pairs`]), or for its
//! place in a command ([`commands`]) or a sentence ([`phrases`]), or for the lines around it ([`lines`]). All are plain
//! scanners: compiling regexes would cost more than the rest of a small scan.

mod commands;
mod lines;
mod names;
mod pairs;
mod phrases;
mod shapes;
#[cfg(test)]
mod tests;
mod value;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use lines::mask_lines;

use crate::lanes::{self, Bytes};

pub(crate) const MASK: &str = "***";

/// `text` with `***` in place of each credential. Masking twice changes nothing more.
pub(crate) fn mask(text: &str) -> Cow<'_, str> {
    let mut masked = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(word) = next_word(text, at) {
        at = word.end;
        if let Some(secret) = credential_at(text, &word) {
            masked.push_str(&text[copied..secret.start.max(copied)]);
            masked.push_str(MASK);
            (copied, at) = (secret.end, secret.end);
        }
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    masked.push_str(&text[copied..]);
    Cow::Owned(masked)
}

/// The place of the credential that a word of the text begins or announces.
#[inline(always)]
fn credential_at(text: &str, word: &Range<usize>) -> Option<Range<usize>> {
    let is_telling = names::may_be_known(&text.as_bytes()[word.clone()]);
    let has_shape = shapes::may_begin_in(text, word);
    has_shape
        .then(|| shapes::find(text, word))
        .flatten()
        .or_else(|| is_telling.then(|| pairs::find(text, word))?)
        .or_else(|| (text.as_bytes()[word.start] == b'-').then(|| commands::find(text, word))?)
        .or_else(|| is_telling.then(|| phrases::find(text, word))?)
}

/// The value of an environment variable, masked for its name as well as for its shape.
pub(crate) fn mask_variable(name: &str, value: &str) -> String {
    let is_password = names::kind_of(name) == Some(names::Kind::Password) && !value.is_empty();
    let assignment = format!("{name}={value}");
    let masked = mask(&assignment);
    masked.get(name.len() + 1..).filter(|_| !is_password && masked.starts_with(name)).unwrap_or(MASK).to_owned()
}

#[inline(always)]
fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    // Most gaps are one byte wide.
    let mut start = from + bytes[from..].iter().copied().position(is_word)?;
    if start > 0 && matches!(bytes[start - 1], b'\\' | b'&' | b'%') {
        start = after_escape(bytes, start);
    }
    Some(start..start + lanes::count_while(&bytes[start..], Bytes::is_of_word))
}

/// Where a word begins whose first letters may belong to the sign before them.
fn after_escape(bytes: &[u8], start: usize) -> usize {
    // The letter of an escaped line break is no part of the word after it.
    let escaped = matches!(bytes[start - 1..], [b'\\', b'n' | b'r' | b't', ..]).then_some(start + 1);
    // Nor is the code of a quote in a URL or in JSON.
    let quote = value::ENCODED_QUOTES.iter().find(|quote| bytes[start - 1..].starts_with(quote.as_bytes()));
    let mut ends = quote.map(|quote| start - 1 + quote.len()).into_iter().chain(escaped);
    ends.find(|end| bytes.get(*end).copied().is_some_and(is_word)).unwrap_or(start)
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

fn is_base64(byte: u8) -> bool {
    is_word(byte) || matches!(byte, b'+' | b'/' | b'=' | b'~')
}

/// The alphabet of PEM and of a Secret's data.
fn is_standard_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// The first offset from `from` whose byte is not of the class.
fn skip(text: &str, from: usize, class: impl Fn(u8) -> bool) -> usize {
    from + text.as_bytes()[from..].iter().take_while(|&&byte| class(byte)).count()
}

/// Whether this is a token, where a sentence could have a word in its place.
fn looks_issued(value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let is_no_word = value.len() >= 16 || (value.len() >= 10 && has(u8::is_ascii_digit)) || looks_random(value, 8);
    let is_pair = value.trim_end_matches('=').contains('=');
    is_no_word && !is_pair && value.bytes().all(is_base64) && has(u8::is_ascii_alphabetic)
}

/// Whether a machine made this up: an unbroken run of at least `least` characters that is no word and no number.
fn looks_random(value: &str, least: usize) -> bool {
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        let count = |class: fn(&u8) -> bool| run.bytes().filter(class).count();
        let (digits, capitals) = (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase));
        let denser_than_camel_case = capitals * 4 > run.len() && capitals < run.len();
        run.len() >= least && digits < run.len() && (digits > 0 || denser_than_camel_case)
    })
}
