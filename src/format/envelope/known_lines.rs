//! Remembers short lines that have neither an envelope nor a usual header.
//!
//! To learn that of a line, every format must be tried. But a line without a time is mostly one that came before: a
//! key of a description, a frame of a stack, a check of a health probe.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::format::line::begins_with_type;
use crate::format::{Format, Header};
use crate::lanes::{self, Bytes};

const PAIRS: usize = 512;
const MAX_LENGTH: usize = 118;
/// A shorter value may be a word that means something, such as `false` behind `error:`.
const SHORTEST_NAME: usize = 6;

/// The default has no room, and so remembers nothing.
///
/// Slots come in pairs, the newer first. With single ones, two common lines could push each other out for ever.
#[derive(Default)]
pub(super) struct KnownLines(Vec<[Slot; 2]>);

/// The text comes last, so that a short one lies in one cache line with the rest.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Slot {
    header: Header,
    length: u8,
    is_key: bool,
    text: [u8; MAX_LENGTH],
}

/// What a line is known by, and the pair of slots in which that can be kept.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    text: &'a [u8],
    /// It stands for every line that gives this key a name, as in `Image:  shop/cart:1.4`.
    is_key: bool,
    pair: usize,
}

impl KnownLines {
    pub(super) fn with_room() -> KnownLines {
        KnownLines(vec![[Slot { text: [0; MAX_LENGTH], length: 0, is_key: false, header: Header::NONE }; 2]; PAIRS])
    }

    /// None for a line that is not worth keeping. `by_key` must be false with a user's formats, which may tell two
    /// names apart.
    #[inline(always)]
    pub(super) fn label<'a>(&self, line: &'a [u8], by_key: bool) -> Option<Label<'a>> {
        let may_have_envelope = matches!(line, [b'0'..=b'9' | b'{' | b'>', ..] | [_, b'0'..=b'9', ..]);
        if may_have_envelope || self.0.is_empty() {
            return None;
        }
        let key = by_key.then(|| key_of_name(line)).flatten();
        let text = Some(key.unwrap_or(line)).filter(|text| text.len() <= MAX_LENGTH)?;
        Some(Label { text, is_key: key.is_some(), pair: FixedState::default().hash_one(text) as usize % PAIRS })
    }

    #[inline]
    pub(super) fn header_of(&self, label: Label<'_>) -> Option<Header> {
        let has_label = |slot: &&Slot| slot.is_key == label.is_key && slot.text[..slot.length.into()] == *label.text;
        self.0[label.pair].iter().find(has_label).map(|slot| slot.header)
    }

    pub(super) fn keep(&mut self, Label { text, is_key, pair }: Label<'_>, header: Header) {
        // Any other header may have come from the name.
        if !is_key || header == Header::NONE || header.format == Format::Description {
            let [slot, older] = &mut self.0[pair];
            *older = *slot;
            slot.text[..text.len()].copy_from_slice(text);
            (slot.length, slot.is_key, slot.header) = (text.len() as u8, is_key, header);
        }
    }
}

/// All before the value, in a line such as `  Controlled By:  ReplicaSet/cart-5d8f`.
#[inline(always)]
fn key_of_name(line: &[u8]) -> Option<&[u8]> {
    let is_of_key = |byte: Bytes| byte.is_letter() | byte.is(b' ') | byte.is_within(b'-', b'/');
    let is_of_name = |byte: Bytes| byte.is_letter() | byte.is_within(b',', b':') | byte.is_any(b"=@_");
    let (key, rest) = line.split_at(lanes::count_while(line, is_of_key));
    let gap = rest.strip_prefix(b": ")?;
    let name = &gap[lanes::spaces(gap)..];
    // In a row of Events the name could be an age.
    let is_event = || begins_with_type(key.trim_ascii_start());
    let is_name = name.len() >= SHORTEST_NAME && lanes::count_while(name, is_of_name) == name.len();
    (is_name && !is_event()).then(|| &line[..line.len() - name.len()])
}
