//! A Bloom filter of six-byte pieces of the literals.
//!
//! Text is probed at every fourth offset, so each literal enters with one gram for each of the four ways it can lie.

use crate::rule::pack::Offsets;

pub(super) const GRAM: usize = 6;
pub(super) const STRIDE: usize = 4;
/// Sets the bit that makes a letter lower-case. It also merges some punctuation, which verification tells apart.
pub(super) const FOLD: u32 = 0x2020_2020;
pub(super) const MULTIPLIERS: [u32; 2] = [0x9e37_79b1, 0x85eb_ca6b];
/// Where in a hash the two bit numbers are, below the word's index.
pub(super) const BIT_SHIFTS: [u32; 2] = [12, 7];

const COUNT_BITS: u32 = 16;

#[inline]
pub(super) fn hash(gram: &[u8; GRAM]) -> u32 {
    let [a, b, c, d, e, f] = *gram;
    let (low, high) = (u32::from_le_bytes([a, b, c, d]) | FOLD, u32::from_le_bytes([c, d, e, f]) | FOLD);
    low.wrapping_mul(MULTIPLIERS[0]).wrapping_add(high.wrapping_mul(MULTIPLIERS[1]))
}

pub(super) fn hashes(text: &[u8]) -> impl Iterator<Item = u32> {
    text.array_windows().map(hash)
}

pub(super) struct Bloom {
    /// Only the first `1 << (32 - shift)` are used; the full size lets any 16 bits index it unchecked.
    words: Box<[u32; 1 << 16]>,
    shift: u32,
}

impl Bloom {
    /// The least size fits the first-level cache; the greatest leaves the hash enough bits.
    pub(super) fn new(grams: usize) -> Bloom {
        let bits = grams.next_power_of_two().ilog2().clamp(13, 15);
        Bloom { words: vec![0; 1 << 16].try_into().expect("the length is that of the array"), shift: 32 - bits }
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn words(&self) -> &[u32; 1 << 16] {
        &self.words
    }

    pub(super) fn slots(&self) -> usize {
        1 << (32 - self.shift)
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn shift(&self) -> u32 {
        self.shift
    }

    #[inline]
    pub(super) fn slot(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    pub(super) fn insert(&mut self, hash: u32) {
        let slot = self.slot(hash);
        self.words[slot] |= bits(hash);
    }

    #[inline]
    pub(super) fn may_contain(&self, hash: u32) -> bool {
        self.words[self.slot(hash)] & bits(hash) == bits(hash)
    }
}

/// Counted from the top, where a vector shift can test them.
#[inline]
fn bits(hash: u32) -> u32 {
    BIT_SHIFTS.iter().fold(0, |bits, shift| bits | 1 << 31 >> (hash >> shift & 31))
}

/// How often grams occur, approximately.
pub(super) struct Frequencies(Vec<u8>);

impl Frequencies {
    pub(super) fn new() -> Frequencies {
        Frequencies(vec![0; 1 << COUNT_BITS])
    }

    pub(super) fn count(&mut self, text: &[u8]) {
        for hash in hashes(text) {
            let count = &mut self.0[(hash >> (32 - COUNT_BITS)) as usize];
            *count = count.saturating_add(1);
        }
    }

    pub(super) fn rarest(&self, literal: &[u8]) -> Offsets {
        rarest(literal, |hash| self.0[(hash >> (32 - COUNT_BITS)) as usize].into())
    }
}

/// Those of the grams whose hashes have the least `count`.
pub(super) fn rarest(literal: &[u8], count: impl Fn(u32) -> u32) -> Offsets {
    // The count and then the offset as one number, whose least needs no branch to find.
    let mut best = [u64::MAX; STRIDE];
    for (offset, hash) in (0..=u8::MAX).zip(hashes(literal)) {
        let best = &mut best[usize::from(offset) % STRIDE];
        *best = (u64::from(count(hash)) << 8 | u64::from(offset)).min(*best);
    }
    best.map(|key| key as u8)
}
