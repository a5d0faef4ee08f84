//! Bytes become records: time, level, message and fields.
//!
//! A parser may drop syntax and decode escapes, but it never joins or invents searchable text unless its
//! [`Format`] says so: the prefilter relies on that.

mod calendar;
pub(crate) mod clean;
pub(crate) mod continuation;
pub(crate) mod defined;
mod envelope;
mod escapes;
mod exception;
pub(crate) mod flattened;
mod innermost;
mod json;
pub(crate) mod json_keys;
pub(crate) mod landmarks;
mod line;
mod pairs;
mod stamp;

use std::ops::Range;

pub(crate) use calendar::{Calendar, Dating, HEAD_BYTES};
pub(crate) use defined::Formats;
pub(crate) use envelope::{
    Line, Lost, Unwrapper, Wrapper, WrapperTime, Wrapping, are_columns_of_log, docker_text, is_column_of_labels,
    is_column_of_levels, is_column_of_lines, is_column_of_times, may_hide_blanks,
};
pub(crate) use escapes::hides_plain_text;
pub(crate) use innermost::{innermost_error, shows_life};
#[cfg(feature = "stores")]
pub(crate) use line::shown_level;
pub(crate) use line::{Described, Format, Header, kind_told_by, routine_lines};
pub(crate) use stamp::{Stamp, clock, parse_offset};

use crate::lanes;
use crate::model::level::Level;
use crate::model::text::lossy;

/// One parsed record. It is reused, so that parsing allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// The message, keys and values, each followed by a NUL.
    text: Vec<u8>,
    message: Range<usize>,
    /// The header and the message together, where a defined format took them apart.
    whole: Option<Range<usize>>,
    fields: Vec<Field>,
    pub format: Format,
    pub level: Option<Level>,
    pub stamp: Option<Stamp>,
    /// How many occurrences it stands for: more than one in an Event.
    pub count: u64,
    /// How long before its time the first of them was, in microseconds.
    pub lasted: i64,
    /// How long before it was printed it happened, as a table of Events says.
    pub age: i64,
    is_ascii: bool,
}

#[derive(Clone, Debug)]
struct Field {
    key: Range<usize>,
    value: Range<usize>,
    /// Put together from other fields, so it can be looked up but is not searched.
    derived: bool,
}

impl Record {
    /// Parses `text`, a whole record without its envelope.
    pub(crate) fn parse(&mut self, text: &[u8], header: Header, formats: &Formats) {
        let (mut buffer, mut fields) = (std::mem::take(&mut self.text), std::mem::take(&mut self.fields));
        buffer.clear();
        fields.clear();
        *self = Record {
            text: buffer,
            fields,
            format: header.format,
            level: header.level,
            count: 1,
            is_ascii: text.is_ascii(),
            ..Record::default()
        };
        if self.is_ascii {
            line::parse(text, header, formats, self);
        } else {
            // A prefix is repaired apart, since repair moves the header.
            let (prefix, rest) = text.split_at(header.at().min(text.len()));
            let prefix = lossy(prefix);
            let repaired = format!("{prefix}{}", lossy(rest));
            line::parse(repaired.as_bytes(), header.moved_to(prefix.len()), formats, self);
        }
    }

    /// All of its text, keys included, for finding literals.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn message(&self) -> &[u8] {
        &self.text[self.message.clone()]
    }

    /// The last index that [`Record::searched`] knows.
    pub(crate) fn field_count(&self) -> usize {
        self.fields.len() + usize::from(self.whole.is_some())
    }

    /// The place in [`Record::bytes`] of the message, for 0, and from 1 on of each value that is searched.
    pub(crate) fn searched(&self, index: usize) -> Option<Range<usize>> {
        let Some(index) = index.checked_sub(1) else { return Some(self.message.clone()) };
        let Some(field) = self.fields.get(index) else { return self.whole.clone() };
        (!field.derived).then(|| field.value.clone())
    }

    pub(crate) fn value_if_key_begins(&self, index: usize, prefix: &[u8]) -> Option<Range<usize>> {
        let field = self.fields.get(index)?;
        self.text[field.key.clone()].starts_with(prefix).then(|| field.value.clone())
    }

    /// Each field's key and the place of its value.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&[u8], Range<usize>)> {
        self.fields.iter().map(|field| (&self.text[field.key.clone()], field.value.clone()))
    }

    /// The place of the first value with this key.
    pub(crate) fn find(&self, key: &str) -> Option<Range<usize>> {
        let has_key = |field: &&Field| field.key.len() == key.len() && self.text[field.key.clone()] == *key.as_bytes();
        self.fields.iter().find(has_key).map(|field| field.value.clone())
    }

    pub(crate) fn field(&self, key: &str) -> Option<&[u8]> {
        self.find(key).map(|value| &self.text[value])
    }

    /// The field that says what went wrong, under any of its usual names.
    pub(crate) fn error(&self) -> Option<&[u8]> {
        json_keys::ERROR.into_iter().find_map(|key| self.field(key))
    }

    /// The message and then the error, without whichever is empty.
    pub(crate) fn message_and_error(&self) -> impl Iterator<Item = &[u8]> {
        [Some(self.message()), self.error()].into_iter().flatten().filter(|part| !part.is_empty())
    }

    fn write(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
        let start = self.text.len();
        fill(&mut self.text);
        if !self.is_ascii {
            clean::straighten_quotes(&mut self.text, start);
        }
        self.text.push(0);
        start..self.text.len() - 1
    }

    fn write_plain(&mut self, text: &[u8]) -> Range<usize> {
        self.write(|out| out.extend_from_slice(text))
    }

    fn write_unescaped(&mut self, text: &[u8]) -> Range<usize> {
        self.write(|out| escapes::decode(text, out))
    }

    fn set_message(&mut self, text: &[u8]) {
        self.message = self.write_plain(text.trim_ascii());
    }

    /// The message is the end of the whole text, from `start` on.
    fn set_whole_and_message(&mut self, whole: &[u8], start: usize) {
        let place = self.write_plain(whole.trim_ascii());
        match self.is_ascii {
            true => self.message = place.end - whole[start..].trim_ascii().len()..place.end,
            // Straightening quotes moves what follows them.
            false => self.set_message(&whole[start..]),
        }
        self.whole = Some(place);
    }

    fn add(&mut self, key: Range<usize>, value: Range<usize>) {
        self.fields.push(Field { key, value, derived: false });
    }

    /// Adds a field unless its value is blank.
    #[inline(always)]
    fn add_plain(&mut self, key: &str, value: &[u8]) {
        let value = value.trim_ascii();
        if !value.is_empty() {
            let (key, value) = (self.write_plain(key.as_bytes()), self.write_plain(value));
            self.add(key, value);
        }
    }

    /// Adds `namespace/name`, as klog text writes a reference to an object.
    fn add_reference(&mut self, key: Range<usize>, namespace: Option<Range<usize>>, name: Range<usize>) {
        let value = self.write(|out| {
            if let Some(namespace) = namespace.filter(|namespace| !namespace.is_empty()) {
                out.extend_from_within(namespace);
                out.push(b'/');
            }
            out.extend_from_within(name);
        });
        self.fields.push(Field { key, value, derived: true });
    }

    /// Removes the first field with one of these keys, and gives the place of its value.
    fn take(&mut self, keys: &[&str]) -> Option<Range<usize>> {
        let position = |key: &&str| self.fields().position(|(name, _)| name == key.as_bytes());
        keys.iter().find_map(position).map(|index| self.fields.remove(index).value)
    }

    /// Moves the message, time and level of a record that is all fields to their places.
    fn promote_standard_fields(&mut self) {
        self.message = self.take(&json_keys::MESSAGE).unwrap_or(self.message.clone());
        let time = json_keys::TIME.into_iter().find_map(|key| {
            let value = self.field(key)?;
            Some((key, Stamp::whole(value)?))
        });
        if let Some((key, stamp)) = time {
            self.stamp = Some(stamp);
            self.take(&[key]);
        }
        if self.field("level").and_then(Level::from_word).is_some() {
            self.take(&["level"]);
        }
    }
}

/// The text up to the first space or control character, and what follows the gap.
#[inline(always)]
fn word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(lanes::count_while(text, |byte| !byte.is_blank()));
    match rest {
        [_, b'!'..=u8::MAX, ..] => (word, &rest[1..]),
        _ => (word, after_blanks(rest)),
    }
}

/// Faster than `trim_ascii_start` on the wide gaps of a table.
#[inline]
fn after_blanks(text: &[u8]) -> &[u8] {
    match text.first() {
        Some(..=b' ') => &text[lanes::count_while(text, lanes::Bytes::is_blank)..],
        _ => text,
    }
}

/// The offset of the first space, control character or `other`, else the length.
#[inline(always)]
fn blank_or(other: u8, text: &[u8]) -> usize {
    lanes::count_while(text, |byte| !(byte.is_blank() | byte.is(other)))
}

#[inline]
fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    lanes::find(text, |[byte]| byte.is(separator)).map(|at| (&text[..at], &text[at + 1..]))
}

/// Whether `text` begins like `shape`, in which `0` stands for any digit.
#[inline(always)]
fn has_shape<const N: usize>(text: &[u8], shape: &[u8; N]) -> bool {
    const { assert!(N <= 16) };
    let Some(start) = text.first_chunk::<N>() else { return false };
    // The two overlap where the shape is shorter than both.
    let ends = N.saturating_sub(8);
    has_short_shape(&start[..N.min(8)], &shape[..N.min(8)]) && has_short_shape(&start[ends..], &shape[ends..])
}

/// For up to eight bytes, which are tested as one number.
#[inline(always)]
fn has_short_shape(text: &[u8], shape: &[u8]) -> bool {
    let number = |bytes: &[u8]| {
        let mut eight = [0; 8];
        eight[..bytes.len()].copy_from_slice(bytes);
        u64::from_le_bytes(eight)
    };
    // After the XOR a digit is at most 9 and any other byte 0, so adding `room` leaves each top bit clear.
    let room = u64::from_le_bytes(number(shape).to_le_bytes().map(|byte| if byte == b'0' { 0x76 } else { 0x7f }));
    let rest = number(text) ^ number(shape);
    (rest.wrapping_add(room) | rest) & 0x8080_8080_8080_8080 == 0
}

/// How many digits `text` begins with.
#[inline(always)]
fn digits(text: &[u8]) -> usize {
    let mut count = 0;
    while let Some(eight) = text[count..].first_chunk() {
        // As in `has_short_shape`.
        let rest = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([b'0'; 8]);
        let others = (rest.wrapping_add(0x7676_7676_7676_7676) | rest) & 0x8080_8080_8080_8080;
        if others != 0 {
            return count + others.trailing_zeros() as usize / 8;
        }
        count += 8;
    }
    count + text[count..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The value of up to 18 digits.
fn number(text: &[u8]) -> Option<i64> {
    let fits = (1..=18).contains(&text.len()) && digits(text) == text.len();
    fits.then(|| text.iter().fold(0, |total, digit| total * 10 + i64::from(digit - b'0')))
}

#[cfg(test)]
pub(crate) mod odd_lines;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trace_tests;
