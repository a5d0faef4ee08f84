//! Credentials that are known by their name: `password=x`, `"token": "x"`, `--api-key x`, `?sig=x`, `<token>x<`.

use std::ops::Range;

use super::names::{Kind, kind_of};
use super::value::{ENCODED_QUOTES, Value};
use super::{is_word, looks_issued, looks_random, mask, next_word, skip};
use crate::lanes::{self, Bytes};

/// Values that say whether there is a credential, and words that follow a flag in a sentence.
#[rustfmt::skip]
const NOT_VALUES: &[&str] = &[
    "true", "false", "*true", "*false", "yes", "no", "nil", "<nil>", "null", "none", "eof", "unauthorized", "forbidden",
    "is", "was", "has", "must", "flag", "or", "and", "to", "<set", "|", "|-", "|+", ">", ">-", ">+",
];
const SEPARATORS: &[&str] = &[" = ", " => ", " := ", " : ", "=>", "=", "%3D", "%3A", ": ", ":\t", ":"];
/// What stands between the words of `"name":"DB_PASSWORD","value":`, however it is quoted.
const PUNCTUATION: &[u8] = b" \t\r\n\\\"',:=";
/// A value is judged by this much of it, which keeps the scan linear.
const JUDGED: usize = 256;

/// The value of the pair that `word` names, if it is a credential.
pub(super) fn find(text: &str, word: &Range<usize>) -> Option<Range<usize>> {
    let name = &text[word.clone()];
    let before = &text[..word.start];
    if before.ends_with('<') && text[word.end..].starts_with('>') {
        return element(text, name, word.end + 1);
    }
    let (separator, start) = separator(text, word)?;
    let in_query = separator == "=" && (before.ends_with(['?', '&']) || name.starts_with("u0026"));
    let judged = &text[..text.floor_char_boundary(start + JUDGED)];
    let is_of_variable = name.eq_ignore_ascii_case("value");
    let variable =
        || variable_before(before).or_else(|| variable_after(judged, Value::at(judged, start, false).span.end));
    let kind = kind_of(if is_of_variable { variable()? } else { name })?;

    let head = Value::at(judged, start, in_query);
    let value = &text[head.span.clone()];
    let is_struct =
        value.starts_with('{') || value.starts_with("(*") || (value.starts_with('&') && value.contains('{'));
    if value.is_empty() || (is_struct && !head.quoted) || NOT_VALUES.iter().any(|not| value.eq_ignore_ascii_case(not)) {
        return None;
    }
    // `system:serviceaccount:ci:token:x` and `example.com/get-token:v2` are single names, and a file may be `token`.
    if separator.starts_with(':') && before.ends_with([':', '/']) {
        return None;
    }
    // In `failed to get token: connection refused`, the colon joins two clauses.
    let in_sentence = separator == ": " && before.strip_suffix(' ').is_some_and(|s| s.ends_with(char::is_alphabetic));
    let may_go_on = separator == ": " && (in_sentence || kind != Kind::Password);
    let goes_on = may_go_on && text[head.span.end..].strip_prefix(' ').is_some_and(starts_lower_case);
    let is_clause = !head.quoted && !head.after_scheme && (value.ends_with(':') || (is_prose(value) && goes_on));
    let is_credential = match kind {
        _ if is_clause => false,
        Kind::Password => true,
        _ if head.after_scheme => !is_prose(value) || name.to_ascii_lowercase().ends_with("authorization"),
        _ if is_reference(value) => false,
        Kind::Signature if !in_sentence => !value.contains([' ', ':']) && looks_random(value, 8),
        Kind::Token if in_sentence => looks_issued(value),
        _ if in_sentence => !value.contains(' ') && looks_random(value, 12),
        Kind::Token => true,
        Kind::Secret => in_query || !could_be_name(value),
        Kind::Key | Kind::Signature => {
            !value.contains([' ', ':']) && looks_random(value, if in_query { 8 } else { 20 })
        }
    };
    let secret = is_credential.then(|| Value::at(text, start, in_query).span)?;
    Some(if name.eq_ignore_ascii_case("cookie") { secret.start..further_cookies(text, secret.end) } else { secret })
}

/// Where a header's `; name=value` list ends.
fn further_cookies(text: &str, mut end: usize) -> usize {
    while text[end..].starts_with("; ") && text[skip(text, end + 2, is_word)..].starts_with('=') {
        end = skip(text, end + 2, |b| !b.is_ascii_whitespace() && !b";\"'\\]".contains(&b));
    }
    end
}

/// Whether a variable or a flag of this name would have this value hidden.
pub(super) fn is_credential(name: &str, value: &str) -> bool {
    let pair = format!("{name}=\"{value}\"");
    mask(&pair) != pair
}

/// Whether whatever stands under this name is a credential.
pub(super) fn names_credential(name: &str) -> bool {
    matches!(kind_of(name), Some(Kind::Password | Kind::Token))
}

/// The value of `key` on a line of YAML or of indented JSON. Without quotes it runs to the line's end.
pub(super) fn field(line: &str, key: &str) -> Option<Range<usize>> {
    let start = key.as_bytes();
    let may_be_key = |there: [Bytes; 3]| {
        there[0].lowered().is(start[0]) & there[1].lowered().is(start[1]) & there[2].lowered().is(start[2])
    };
    lanes::find(line.as_bytes(), may_be_key)?;
    let mut words = std::iter::successors(next_word(line, 0), |word| next_word(line, word.end));
    let (_, start) =
        words.find_map(|word| line[word.clone()].eq_ignore_ascii_case(key).then(|| separator(line, &word))?)?;
    let value = Value::at(line, start, false);
    Some(if value.quoted { value.span } else { start..line.trim_end_matches([' ', '\r', ',']).len().max(start) })
}

/// The text of an XML element. With no closing tag, `<password>` only stands in for one.
fn element(text: &str, name: &str, start: usize) -> Option<Range<usize>> {
    kind_of(name).filter(|kind| matches!(kind, Kind::Password | Kind::Token))?;
    let end = skip(text, start, |b| b != b'<');
    (start < end && text[end..].strip_prefix("</")?.starts_with(name)).then_some(start..end)
}

/// The argument of a command that begins at `start`, without its quotes.
pub(super) fn argument(text: &str, start: usize) -> Range<usize> {
    Value::at(text, start, false).span
}

/// What stands between a name and its value, and where the value begins.
fn separator<'a>(text: &'a str, name: &Range<usize>) -> Option<(&'a str, usize)> {
    let sign = match ENCODED_QUOTES.iter().find(|quote| text[name.end..].starts_with(**quote)) {
        Some(quote) => name.end + quote.len(),
        None => skip(text, name.end, |b| matches!(b, b'\\' | b'"' | b'\'')),
    };
    let rest = &text[sign..];
    let end = match SEPARATORS.iter().find(|form| rest.starts_with(**form)) {
        Some(&": " | &":\t") => skip(text, sign + 1, |b| b == b' ' || b == b'\t'),
        Some(form) => sign + form.len(),
        None if text[name.clone()].starts_with("--") => {
            // The next argument, on a command line or in a list.
            let next = skip(text, sign, |b| matches!(b, b' ' | b','));
            (next > sign && !text[next..].trim_start_matches(['\\', '"', '\'']).starts_with('-')).then_some(next)?
        }
        // A pair as Python prints it: `('password', 'x')`.
        None if text[..name.start].ends_with("('") && rest.starts_with(", '") => sign + ", ".len(),
        None => return None,
    };
    Some((&text[name.end..end], end))
}

/// The variable whose value comes next, as in `{Name:DB_PASSWORD,Value:` and `{"name":"DB_PASSWORD","value":`.
fn variable_before(before: &str) -> Option<&str> {
    let punctuation = |c: char| u8::try_from(c).is_ok_and(|b| PUNCTUATION.contains(&b));
    let before = before.trim_end_matches(punctuation);
    let label = before.trim_end_matches(|c: char| u8::try_from(c).is_ok_and(is_word));
    let named = ["name", "Name", "key", "Key"].iter().any(|name| label.trim_end_matches(punctuation).ends_with(name));
    named.then(|| &before[label.len()..])
}

/// The variable whose value ends at `end`, as in `{"value":"x","name":"DB_PASSWORD"}`.
fn variable_after(text: &str, end: usize) -> Option<&str> {
    let word_after = |end: usize| {
        let start = skip(text, end, |b| PUNCTUATION.contains(&b));
        start..skip(text, start, is_word)
    };
    let label = word_after(end);
    let named = ["name", "key"].iter().any(|name| text[label.clone()].eq_ignore_ascii_case(name));
    named.then(|| &text[word_after(label.end)])
}

fn starts_lower_case(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase() || matches!(c, '"' | '\\' | '/'))
}

fn is_prose(value: &str) -> bool {
    value.bytes().all(|b| b.is_ascii_alphabetic()) && !looks_random(value, 12)
}

/// A file's path, a URL or a `namespace/name`.
fn is_reference(value: &str) -> bool {
    let is_path = value.starts_with('/') && !looks_random(value, 16);
    is_path || value.contains("://") || (value.contains('/') && value.bytes().all(is_name_byte))
}

fn could_be_name(value: &str) -> bool {
    value.bytes().all(is_name_byte) && !looks_random(value, 16)
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit() || matches!(byte, b'-' | b'.' | b'/')
}
