//! Rules out most headers for a line, by the first and the last byte of its first words.

use super::bytes::ByteSet;
use super::definition::{Definition, FieldKind, Part, TimePart, TimePattern};
use super::tree::HeaderId;
use crate::format::blank_or;
use crate::lanes::spaces;

/// An access log shows itself only by its fourth.
const WORDS: usize = 4;

/// A bit for each header. Headers may share one, which only makes them be tried in vain.
pub(super) type Headers = u128;

pub(super) fn bit_of(id: HeaderId) -> Headers {
    1 << (u32::from(id) % Headers::BITS)
}

#[derive(Debug, Default)]
pub(super) struct Sieve {
    /// For each word, the headers that allow each byte at its start, and those that allow each at its end.
    ends: [[Allowed; 2]; WORDS],
    /// For each word, the headers that can do without it.
    done_before: [Headers; WORDS],
}

#[derive(Debug)]
struct Allowed {
    any_byte: Headers,
    /// The last stands for all that are not ASCII.
    by_byte: Box<[Headers; 129]>,
}

impl Default for Allowed {
    fn default() -> Allowed {
        Allowed { any_byte: 0, by_byte: Box::new([0; 129]) }
    }
}

impl Allowed {
    fn add(&mut self, bytes: ByteSet, header: Headers) {
        match bytes == ByteSet::VISIBLE {
            true => self.any_byte |= header,
            false => bytes.iter().for_each(|byte| self.by_byte[usize::from(byte.min(128))] |= header),
        }
    }

    #[inline(always)]
    fn headers(&self, byte: u8) -> Headers {
        self.any_byte | self.by_byte[usize::from(byte.min(128))]
    }
}

impl Sieve {
    pub(super) fn add(&mut self, layout: &[Part], id: HeaderId, definition: &Definition) {
        let mut outline = Outline::default();
        outline.places[0].is_before = true;
        layout.iter().for_each(|part| outline.add(part, definition));
        self.done_before.iter_mut().skip(outline.least_words()).for_each(|headers| *headers |= bit_of(id));
        // A layout need not reach to the end of its line.
        outline.anything();
        for (allowed, bytes) in self.ends.as_flattened_mut().iter_mut().zip(outline.ends.as_flattened()) {
            allowed.add(*bytes, bit_of(id));
        }
    }

    /// The headers that the line may have, and how much of it was looked at.
    #[inline]
    pub(super) fn passed_by(&self, line: &[u8]) -> (Headers, usize) {
        let (mut headers, mut rest) = (Headers::MAX, line);
        for ([at_start, at_end], done_before) in self.ends.iter().zip(self.done_before) {
            rest = &rest[spaces(rest)..];
            let Some(first) = rest.first() else { return (headers & done_before, line.len() + 1) };
            if *first < b' ' {
                break;
            }
            headers &= at_start.headers(*first);
            if headers == 0 {
                break;
            }
            let word;
            (word, rest) = rest.split_at(blank_or(b' ', rest));
            headers &= at_end.headers(word[word.len() - 1]);
        }
        (headers, line.len() - rest.len() + 1)
    }
}

/// What the first words of a layout's lines can be like.
#[derive(Default)]
struct Outline {
    /// The bytes with which each word can start, and those with which it can end.
    ends: [[ByteSet; 2]; WORDS],
    /// Where the parts so far can have led. A part that may hold blanks leaves several words open.
    places: [Place; WORDS],
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// In the blanks before this word.
    is_before: bool,
    /// Within this word, behind one of these bytes.
    behind: ByteSet,
}

impl Outline {
    /// How many words the parts so far take at least, up to [`WORDS`].
    fn least_words(&self) -> usize {
        let first = self.places.iter().enumerate().find(|(_, place)| place.is_before || !place.behind.is_empty());
        first.map_or(WORDS, |(word, place)| word + usize::from(!place.is_before))
    }

    fn add(&mut self, part: &Part, definition: &Definition) {
        match part {
            Part::Literal(literal) => literal.iter().for_each(|byte| self.one(ByteSet::of([*byte]))),
            Part::Gap => self.one(ByteSet::SPACE),
            Part::Time(TimePattern::Parts(parts)) => parts.iter().for_each(|part| self.add_time(*part)),
            Part::Time(TimePattern::Iso) => {
                self.one(ByteSet::DIGITS);
                self.one(ByteSet::of(*b"T "));
                self.one(ByteSet::DIGITS | ByteSet::of([b'Z']));
            }
            Part::Level(end) => {
                let letters = ByteSet::of(definition.levels.iter().flat_map(|(word, _)| word.bytes()));
                self.padding();
                self.one(if definition.levels.is_empty() { ByteSet::LETTERS } else { letters });
                if !end.literal.is_empty() {
                    self.padding();
                }
            }
            Part::Field { kind: FieldKind::Word, .. } => self.one(ByteSet::VISIBLE),
            Part::Field { kind: FieldKind::Number, .. } => self.one(ByteSet::DIGITS | ByteSet::of(*b"+-")),
            Part::Field { kind: FieldKind::Text, .. } | Part::Message => self.anything(),
        }
    }

    fn add_time(&mut self, part: TimePart) {
        use TimePart::*;
        match part {
            Byte(byte) => self.one(ByteSet::of([byte])),
            Month | Day | Hour => {
                self.padding();
                self.one(ByteSet::DIGITS);
            }
            Date | Clock | Year | ShortYear | Minute | Second | Epoch => self.one(ByteSet::DIGITS),
            MonthName | Weekday | HalfOfDay => self.one(ByteSet::LETTERS),
            Zone => self.one(ByteSet::VISIBLE),
        }
    }

    /// One blank, or a run of other bytes whose first and last are among these.
    fn one(&mut self, bytes: ByteSet) {
        // Lines of one shape must pass alike.
        let bytes = if (bytes & ByteSet::DIGITS).is_empty() { bytes } else { bytes | ByteSet::DIGITS };
        let (visible, before) = (bytes & ByteSet::VISIBLE, std::mem::take(&mut self.places));
        let has_blank = visible != bytes;
        for (word, Place { is_before, behind }) in before.into_iter().enumerate() {
            let [first, last] = &mut self.ends[word];
            if is_before {
                *first = *first | visible;
                self.places[word].is_before |= has_blank;
            }
            if is_before || !behind.is_empty() {
                self.places[word].behind = visible;
            }
            if has_blank && !behind.is_empty() {
                *last = *last | behind;
                self.places.get_mut(word + 1).into_iter().for_each(|next| next.is_before = true);
            }
        }
    }

    /// Any number of spaces, or none.
    fn padding(&mut self) {
        let before = self.places;
        self.one(ByteSet::SPACE);
        for (place, before) in self.places.iter_mut().zip(before) {
            (place.is_before, place.behind) = (place.is_before | before.is_before, before.behind);
        }
    }

    /// Any text, or none. All is possible from the first word that can have been reached.
    fn anything(&mut self) {
        let mut is_reached = false;
        for (place, [first, last]) in self.places.iter_mut().zip(&mut self.ends) {
            place.is_before |= is_reached;
            is_reached = place.is_before || !place.behind.is_empty();
            if place.is_before {
                *first = ByteSet::VISIBLE;
            }
            if is_reached {
                (place.behind, *last) = (ByteSet::VISIBLE, ByteSet::VISIBLE);
            }
        }
    }
}
