//! Remembers the header of each shape of line. A writer has few shapes, so its format is learnt once.
//!
//! A line's shape is its start with every digit made a zero. Layouts can't tell one digit from another, so lines of
//! one shape have one header, unless the search had to look further than their start.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::{Formats, Leveled};
use crate::format::line::begins_with_unit;
use crate::lanes;

/// An access log's header is its whole line. That of a health probe, the commonest, fits in this.
const START: usize = 192;
/// Past this, lines with one header mostly differ.
const HASHED: usize = 96;
const SLOTS: usize = 512;
/// A header that so few bytes decide is the same on most of a writer's lines, whatever follows it.
const SHORT: usize = 64;
/// An envelope and a record may each have a few such shapes.
const RECENT: usize = 4;

/// The default has no room, and so remembers nothing.
#[derive(Default)]
pub(crate) struct Shapes {
    by_hash: Vec<Option<Known>>,
    /// The latest first.
    short: Vec<Known>,
}

#[derive(Clone)]
struct Known {
    start: [u8; START],
    /// How much of it counts.
    reach: usize,
    header: Option<Leveled>,
}

impl Shapes {
    pub(crate) fn with_room(formats: &Formats) -> Shapes {
        let slots = if formats.table().tells_digits_apart { 0 } else { SLOTS };
        Shapes { by_hash: vec![None; slots], short: Vec::new() }
    }

    /// Like [`Formats::header_of`]. `formats` must always be the same.
    #[inline]
    pub(in crate::format) fn header_of(&mut self, line: &[u8], formats: &Formats) -> Option<Leveled> {
        if self.by_hash.is_empty() {
            return formats.header_of(line);
        }
        // Most lines without a time are ruled out faster than they are looked up.
        let has_time = may_begin_with_time(line);
        if !has_time && formats.table().sieve.passed_by(line).0 == 0 {
            return None;
        }
        let start = lanes::with_zeros_for_digits::<START>(line);
        let begins_line =
            |known: &&Known| known.reach <= line.len() + 1 && start.starts_with(&known.start[..known.reach]);
        if let Some(known) = self.short.iter().find(begins_line) {
            return known.header;
        }
        let slot = &mut self.by_hash[slot_of(&start)];
        if let Some(known) = slot.as_ref().filter(begins_line) {
            return known.header;
        }
        let (header, reach) = formats.search(line);
        // The NUL behind a line's end stands for that end.
        if let Some(reach) = reach.map(|reach| reach.min(line.len() + 1)).filter(|reach| *reach <= START) {
            let known = slot.insert(Known { start, reach, header });
            if reach <= SHORT.min(line.len()) && (has_time || header.is_some()) {
                self.short.truncate(RECENT - 1);
                self.short.insert(0, known.clone());
            }
        }
        header
    }
}

/// Its blocks are folded into one number first, so that there is less to hash.
#[inline]
fn slot_of(start: &[u8; START]) -> usize {
    let blocks = start[..HASHED].as_chunks().0.iter().map(|block| u128::from_ne_bytes(*block));
    let folded = blocks.fold(0_u128, |folded, block| folded.rotate_left(5) ^ block);
    FixedState::default().hash_one(folded) as usize % SLOTS
}

/// Or with an address.
#[inline]
fn may_begin_with_time(line: &[u8]) -> bool {
    match line {
        _ if begins_with_unit(line) => false,
        [b'0'..=b'9', ..] | [b'[', b'0'..=b'9', ..] | [b'A'..=b'Z', _, _, b' ', _, b'0'..=b'9', ..] => true,
        _ => false,
    }
}
