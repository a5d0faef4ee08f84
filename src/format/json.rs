//! Walks a JSON object without building it. Unlike a strict parser it allows repeated keys, allocates nothing, and
//! gives what it can of an object that was cut short.

use super::escapes::closing_quote;
use crate::lanes;

/// A value as it stands in the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value<'a> {
    /// Without its quotes, and still escaped.
    Text(&'a [u8]),
    Object(&'a [u8]),
    Array(&'a [u8]),
    /// A number, a boolean or null.
    Other(&'a [u8]),
}

impl<'a> Value<'a> {
    pub(super) fn raw(self) -> &'a [u8] {
        let (Value::Text(raw) | Value::Object(raw) | Value::Array(raw) | Value::Other(raw)) = self;
        raw
    }

    /// The text in `["text"]` or in OTLP's `{"stringValue": "text"}`. Anything else stays as it is.
    pub(super) fn unboxed(self) -> Value<'a> {
        let inner = match self {
            Value::Array([b'[', inner @ .., b']']) => {
                Some(value(inner.trim_ascii())).filter(|(_, rest)| rest.is_empty())
            }
            Value::Object(object) if object[1..].trim_ascii_start().starts_with(b"\"stringValue\"") => {
                Members::of(object).next().map(|(_, text)| (text, &[][..]))
            }
            _ => None,
        };
        if let Some((text @ Value::Text(_), _)) = inner { text } else { self }
    }

    /// The member of an object.
    pub(super) fn get(self, key: &str) -> Option<Value<'a>> {
        let Value::Object(object) = self else { return None };
        Members::of(object).find(|(name, _)| *name == key.as_bytes()).map(|(_, value)| value)
    }
}

/// The keys and values of one object.
pub(super) struct Members<'a> {
    /// What has not been read: after the last member, the text behind the object, or where it broke.
    pub rest: &'a [u8],
    closed: bool,
}

impl<'a> Members<'a> {
    /// `text` begins with `{`.
    pub(super) fn of(text: &'a [u8]) -> Members<'a> {
        Members { rest: text.get(1..).unwrap_or_default(), closed: false }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a [u8], Value<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.closed {
            return None;
        }
        let text = self.rest.trim_ascii_start();
        let text = text.strip_prefix(b",").unwrap_or(text).trim_ascii_start();
        if let Some(rest) = text.strip_prefix(b"}") {
            (self.rest, self.closed) = (rest, true);
            return None;
        }
        let text = text.strip_prefix(b"\"")?;
        let (key, text) = text.split_at(closing_quote(text)?);
        let (value, rest) = value(text[1..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start());
        self.rest = rest;
        Some((key, value))
    }
}

/// The value at the start of `text`, and what follows it.
#[inline(always)]
pub(super) fn value(text: &[u8]) -> (Value<'_>, &[u8]) {
    match text {
        [b'"', inner @ ..] => match closing_quote(inner) {
            Some(end) => (Value::Text(&inner[..end]), &inner[end + 1..]),
            None => (Value::Text(inner), &[]),
        },
        [open @ (b'{' | b'['), ..] => {
            let (nested, rest) = text.split_at(nested_length(text));
            (if *open == b'{' { Value::Object(nested) } else { Value::Array(nested) }, rest)
        }
        _ => {
            let (other, rest) = text.split_at(text.iter().position(|byte| b",}".contains(byte)).unwrap_or(text.len()));
            (Value::Other(other.trim_ascii_end()), rest)
        }
    }
}

fn nested_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(distance) = lanes::find(&text[at..], |[byte]| byte.is_any(b"\"{}[]")) {
        at += distance + 1;
        match text[at - 1] {
            b'"' => at += closing_quote(&text[at..]).map_or(text.len() - at, |end| end + 1),
            b'{' | b'[' => depth += 1,
            _ if depth == 1 => return at,
            _ => depth -= 1,
        }
    }
    text.len()
}
