//! Matches the parts of a layout against a line. No part goes back on what it took, so the time is linear.

use std::ops::Range;

use super::definition::{Delimiter, FieldKind, Part, TimePart, TimePattern};
use crate::format::blank_or;
use crate::lanes::{self, spaces};

/// No writer's word for a level is longer.
const MAX_LEVEL: usize = 16;

/// No part of a time needs more to see where it ends, or that it is not there. A whole ISO time needs most.
const TIME_PART_REACH: usize = "2026-03-14T09:26:53".len();

/// What one part took of a line.
pub(super) struct Taken {
    /// Without padding.
    pub value: Range<usize>,
    pub end: usize,
}

impl Part {
    #[inline(always)]
    pub(super) fn take(&self, line: &[u8], at: usize) -> Option<Taken> {
        let text = &line[at..];
        let length = match self {
            Part::Literal(literal) => begins_with(text, literal).then_some(literal.len())?,
            Part::Gap => Some(spaces(text)).filter(|length| *length > 0 || text.is_empty())?,
            Part::Time(pattern) => pattern.length(text)?,
            Part::Level(end) => return padded_word(line, at, end),
            Part::Field { kind: FieldKind::Word, end, .. } => {
                Some(end.word_length(text)).filter(|length| *length > 0)?
            }
            Part::Field { kind: FieldKind::Number, .. } => number_length(text)?,
            Part::Field { kind: FieldKind::Text, end, .. } => end.find(text)?,
            Part::Message => text.len(),
        };
        Some(Taken { value: at..at + length, end: at + length })
    }

    /// At most how many bytes behind what it took had a say in that.
    #[inline(always)]
    pub(super) fn reach_past_end(&self) -> usize {
        match self {
            Part::Level(end) | Part::Field { end, .. } => end.literal.len() + 2,
            Part::Time(_) => TIME_PART_REACH,
            // Where a gap ends matters only to the next part, which looks there itself.
            Part::Literal(_) | Part::Gap => 0,
            Part::Message => 1,
        }
    }

    /// At most how much of `text` had a say in its not matching.
    pub(super) fn reach_of_failure(&self, text: &[u8]) -> usize {
        match self {
            Part::Field { kind: FieldKind::Text, .. } => text.len() + 1,
            Part::Level(_) => spaces(text) + MAX_LEVEL + self.reach_past_end(),
            Part::Time(pattern) => pattern.fitting_length(text) + TIME_PART_REACH,
            Part::Literal(literal) => literal.len(),
            Part::Gap => 1,
            Part::Field { .. } | Part::Message => self.reach_past_end(),
        }
    }

    pub(super) fn has_own_digit(&self) -> bool {
        match self {
            Part::Literal(literal) => literal.iter().any(u8::is_ascii_digit),
            Part::Time(TimePattern::Parts(parts)) => parts.iter().any(|it| matches!(it, TimePart::Byte(b'0'..=b'9'))),
            _ => false,
        }
    }
}

/// Gives `each` the parts in order with what they took. None if the line has another layout.
pub(super) fn walk<'p>(layout: &'p [Part], line: &[u8], mut each: impl FnMut(&'p Part, Range<usize>)) -> Option<usize> {
    layout.iter().try_fold(0, |at, part| {
        let taken = part.take(line, at)?;
        each(part, taken.value);
        Some(taken.end)
    })
}

/// Literals are a few bytes long, for which a call of `memcmp` costs more than the comparison.
#[inline(always)]
fn begins_with(text: &[u8], literal: &[u8]) -> bool {
    match literal {
        [only] => text.first() == Some(only),
        _ => text.len() >= literal.len() && literal.iter().zip(text).all(|(own, there)| own == there),
    }
}

#[inline(always)]
fn padded_word(line: &[u8], at: usize, end: &Delimiter) -> Option<Taken> {
    let start = at + spaces(&line[at..]);
    let text = &line[start..];
    let length = end.word_length(&text[..text.len().min(MAX_LEVEL + end.literal.len() + 1)]);
    let padding = if end.literal.is_empty() { 0 } else { spaces(&text[length..]) };
    (1..=MAX_LEVEL).contains(&length).then_some(Taken { value: start..start + length, end: start + length + padding })
}

/// Access logs write `-` for a number that they lack, and `-1` for a step that was never reached.
#[inline(always)]
fn number_length(text: &[u8]) -> Option<usize> {
    let sign = usize::from(matches!(text.first()?, b'-' | b'+'));
    let whole = sign + crate::format::digits(&text[sign..]);
    let length = match &text[whole..] {
        [b'.', rest @ ..] if whole > sign && crate::format::digits(rest) > 0 => whole + 1 + crate::format::digits(rest),
        _ => whole,
    };
    (length > 0).then_some(length)
}

impl Delimiter {
    #[inline(always)]
    fn stands_at(&self, text: &[u8]) -> bool {
        begins_with(text, &self.literal)
            && (!self.then_gap || text.get(self.literal.len()).is_none_or(|byte| *byte == b' '))
    }

    /// Up to a blank or the delimiter.
    #[inline(always)]
    fn word_length(&self, text: &[u8]) -> usize {
        let first = self.literal.first().copied().unwrap_or(b' ');
        let mut at = 0;
        loop {
            at += blank_or(first, &text[at..]);
            if text.get(at).is_none_or(|byte| *byte <= b' ') || self.stands_at(&text[at..]) {
                return at;
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn find(&self, text: &[u8]) -> Option<usize> {
        match self.literal.first() {
            Some(first) => {
                let mut at = 0;
                loop {
                    at += lanes::find(&text[at..], |[byte]| byte.is(*first))?;
                    if self.stands_at(&text[at..]) {
                        return Some(at);
                    }
                    at += 1;
                }
            }
            None => Some(memchr::memchr(b' ', text).filter(|_| self.then_gap).unwrap_or(text.len())),
        }
    }
}
