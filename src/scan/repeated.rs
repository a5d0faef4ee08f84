//! Finds the records of a chunk that say the same as an earlier one, and so match the same rules.
//!
//! A failure that repeats differs only in its time, and no condition can see that.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

use crate::format::{Format, Record};
use crate::model::level::Level;

#[derive(Default)]
pub(super) struct Repeated {
    by_hash: HashMap<u64, First>,
    texts: Vec<u8>,
}

/// The first record of its kind.
struct First {
    /// In [`Repeated::texts`].
    text: Range<usize>,
    shape: Shape,
    /// In the chunk's list of hits.
    hits: Range<usize>,
}

/// What a condition can see of a record besides its text.
#[derive(PartialEq)]
struct Shape {
    origin: usize,
    format: Format,
    level: Option<Level>,
    message: Option<Range<usize>>,
    fields: usize,
}

/// A record, ready to be looked up.
pub(super) struct Key {
    hash: u64,
    shape: Shape,
}

impl Repeated {
    pub(super) fn clear(&mut self) {
        self.by_hash.clear();
        self.texts.clear();
    }

    /// `origin` is an index into the chunk's origins.
    pub(super) fn key(&self, record: &Record, origin: usize) -> Key {
        let (message, fields) = (record.searched(0), record.field_count());
        let shape = Shape { origin, format: record.format, level: record.level, message, fields };
        Key { hash: self.by_hash.hasher().hash_one((record.bytes(), origin)), shape }
    }

    /// The hits of an earlier record that says the same.
    pub(super) fn hits_of(&self, record: &Record, key: &Key) -> Option<Range<usize>> {
        let first = self.by_hash.get(&key.hash)?;
        (first.shape == key.shape && self.texts[first.text.clone()] == *record.bytes()).then(|| first.hits.clone())
    }

    pub(super) fn keep(&mut self, record: &Record, Key { hash, shape }: Key, hits: Range<usize>) {
        let start = self.texts.len();
        self.texts.extend_from_slice(record.bytes());
        self.by_hash.insert(hash, First { text: start..self.texts.len(), shape, hits });
    }
}
