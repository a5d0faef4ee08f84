//! A set of bytes.

use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub(super) const ALL: ByteSet = ByteSet([u64::MAX; 4]);
    pub(super) const SPACE: ByteSet = ByteSet([1 << b' ', 0, 0, 0]);
    /// All but the space and the control characters below it.
    pub(super) const VISIBLE: ByteSet = ByteSet([u64::MAX << (b' ' + 1), u64::MAX, u64::MAX, u64::MAX]);
    pub(super) const DIGITS: ByteSet = ByteSet([0x3ff << b'0', 0, 0, 0]);
    pub(super) const LETTERS: ByteSet = ByteSet([0, 0x3ff_ffff << (b'A' - 64) | 0x3ff_ffff << (b'a' - 64), 0, 0]);

    pub(super) fn of(bytes: impl IntoIterator<Item = u8>) -> ByteSet {
        let mut set = ByteSet::default();
        bytes.into_iter().for_each(|byte| set.0[usize::from(byte / 64)] |= 1 << (byte % 64));
        set
    }

    #[inline(always)]
    pub(super) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self == ByteSet::default()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = u8> {
        let without_lowest = |bits: &u64| Some(bits & (bits - 1)).filter(|rest| *rest != 0);
        let ones = move |bits: u64| std::iter::successors(Some(bits).filter(|bits| *bits != 0), without_lowest);
        (0..4).flat_map(move |word| ones(self.0[word]).map(move |bits| 64 * word as u8 + bits.trailing_zeros() as u8))
    }
}

impl BitOr for ByteSet {
    type Output = ByteSet;

    fn bitor(self, other: ByteSet) -> ByteSet {
        ByteSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for ByteSet {
    type Output = ByteSet;

    fn bitand(self, other: ByteSet) -> ByteSet {
        ByteSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}
