//! Tests sixteen places of a text at once. For one line that beats both a loop and a call of `memchr`.

use wide::u8x16;

const LANES: usize = 16;

/// The bytes at sixteen places in a row.
#[derive(Clone, Copy)]
pub(crate) struct Bytes(u8x16);

/// Which of them passed a test. Join these with `&`, `|` and `!`.
pub(crate) type Passed = u8x16;

impl Bytes {
    #[inline(always)]
    pub(crate) fn is(self, byte: u8) -> Passed {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub(crate) fn is_any<const N: usize>(self, bytes: &[u8; N]) -> Passed {
        bytes.iter().fold(u8x16::splat(0), |passed, byte| passed | self.is(*byte))
    }

    #[inline(always)]
    pub(crate) fn is_within(self, first: u8, last: u8) -> Passed {
        Bytes((self.0 - u8x16::splat(first)).saturating_sub(u8x16::splat(last - first))).is(0)
    }

    #[inline(always)]
    pub(crate) fn is_digit(self) -> Passed {
        self.is_within(b'0', b'9')
    }

    #[inline(always)]
    pub(crate) fn is_capital(self) -> Passed {
        self.is_within(b'A', b'Z')
    }

    #[inline(always)]
    pub(crate) fn is_letter(self) -> Passed {
        self.lowered().is_within(b'a', b'z')
    }

    /// As in a key, a host's name or a word that may be a secret.
    #[inline(always)]
    pub(crate) fn is_of_word(self) -> Passed {
        self.is_letter() | self.is_digit() | self.is_any(b"_-.")
    }

    /// A space or a control character below it.
    #[inline(always)]
    pub(crate) fn is_blank(self) -> Passed {
        self.is_within(0, b' ')
    }

    /// Letters are in lower case. Some other bytes change too, but none becomes a letter.
    #[inline(always)]
    pub(crate) fn lowered(self) -> Bytes {
        Bytes(self.0 | u8x16::splat(0x20))
    }
}

/// The first place at which the next `WIDTH` bytes pass the test.
#[inline(always)]
pub(crate) fn find<const WIDTH: usize>(text: &[u8], test: impl Fn([Bytes; WIDTH]) -> Passed) -> Option<usize> {
    const { assert!(WIDTH <= LANES) };
    let passed_from = |text: &[u8], at: usize| {
        let window = &text[at..at + LANES + WIDTH - 1];
        let load =
            |offset: usize| Bytes(u8x16::from_array(*window[offset..].first_chunk().expect("it is within the window")));
        test(std::array::from_fn(load)).to_bitmask()
    };
    let first_of = |passed: u32, at: usize| (passed != 0).then(|| at + passed.trailing_zeros() as usize);
    let places = text.len().checked_sub(WIDTH)? + 1;
    let Some(last_block) = places.checked_sub(LANES) else {
        let passed = test(std::array::from_fn(|offset| padded(&text[offset..]))).to_bitmask();
        return first_of(passed & ((1 << places) - 1), 0);
    };
    let mut at = 0;
    while at < last_block {
        if let Some(place) = first_of(passed_from(text, at), at) {
            return Some(place);
        }
        at += LANES;
    }
    // It overlaps the one before, in which nothing passed.
    first_of(passed_from(text, last_block), last_block)
}

/// The first bytes of a text, and zeros where it has no more.
#[inline(always)]
fn padded(text: &[u8]) -> Bytes {
    Bytes(u8x16::from_array(padded_number(text).to_le_bytes()))
}

/// Two loads that overlap are faster than a copy. Inlined, they would be most of the code of each search.
#[inline(never)]
fn padded_number(text: &[u8]) -> u128 {
    let joined = |first: u128, last: u128, width: usize| first | last << (8 * (text.len() - width));
    if let Some(all) = text.first_chunk() {
        u128::from_le_bytes(*all)
    } else if let Some((first, last)) = text.first_chunk().zip(text.last_chunk()) {
        joined(u64::from_le_bytes(*first).into(), u64::from_le_bytes(*last).into(), 8)
    } else if let Some((first, last)) = text.first_chunk().zip(text.last_chunk()) {
        joined(u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into(), 4)
    } else {
        text.iter().rev().fold(0, |bytes, byte| bytes << 8 | u32::from(*byte)).into()
    }
}

/// The first bytes of a text, with `0` for each digit and NULs where it has no more.
#[inline(always)]
pub(crate) fn with_zeros_for_digits<const LENGTH: usize>(text: &[u8]) -> [u8; LENGTH] {
    const { assert!(LENGTH.is_multiple_of(LANES)) };
    let (mut start, length) = ([0; LENGTH], text.len().min(LENGTH));
    start[..length].copy_from_slice(&text[..length]);
    for block in start.as_chunks_mut().0 {
        let bytes = Bytes(u8x16::from_array(*block));
        *block = (bytes.0 & !(bytes.is_digit() & u8x16::splat(0x0f))).to_array();
    }
    start
}

/// Whether each byte lies between the two at its place. All three texts have one length.
#[inline(always)]
pub(crate) fn lies_between(text: &[u8], least: &[u8], most: &[u8]) -> bool {
    let fits = |text: &[u8; LANES], least: &[u8; LANES], most: &[u8; LANES]| {
        let [text, least, most] = [text, least, most].map(|bytes| u8x16::from_array(*bytes));
        text.max(least).min(most).simd_eq(text).all()
    };
    let (Some(end), Some(least_end), Some(most_end)) = (text.last_chunk(), least.last_chunk(), most.last_chunk())
    else {
        return text.iter().zip(least).zip(most).all(|((byte, least), most)| (least..=most).contains(&byte));
    };
    let mut blocks = text.as_chunks().0.iter().zip(least.as_chunks().0).zip(most.as_chunks().0);
    blocks.all(|((text, least), most)| fits(text, least, most)) && fits(end, least_end, most_end)
}

/// How many bytes at the start of `text` pass the test.
#[inline(always)]
pub(crate) fn count_while(text: &[u8], test: impl Fn(Bytes) -> Passed) -> usize {
    find(text, |[byte]| !test(byte)).unwrap_or(text.len())
}

/// How many spaces `text` begins with.
#[inline(always)]
pub(crate) fn spaces(text: &(impl AsRef<[u8]> + ?Sized)) -> usize {
    match text.as_ref() {
        text @ [b' ', b' ', ..] => count_while(text, |byte| byte.is(b' ')),
        [b' ', ..] => 1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_found_wherever_it_lies_in_a_text_of_any_length() {
        let pair = |[first, second]: [Bytes; 2]| first.is(b'a') & !second.is(b'.');
        for length in 0..70 {
            let dots = vec![b'.'; length];
            assert_eq!(find(&[&dots[..], b"a"].concat(), pair), None, "half a pair after {length}");
            assert_eq!(count_while(&dots, |byte| byte.is(b'.')), length);
            for at in 0..length {
                let text = [&dots[..at], b"aa", &dots[at..]].concat();
                assert_eq!((find(&text, pair), count_while(&text, |byte| byte.is(b'.'))), (Some(at), at));
            }
        }
    }

    #[test]
    fn one_byte_out_of_range_is_seen_wherever_it_lies() {
        for length in 1..50 {
            let (least, most) = (vec![b'1'; length], vec![b'3'; length]);
            for (at, byte) in (0..length).flat_map(|at| (b'0'..=b'4').map(move |byte| (at, byte))) {
                let mut text = vec![b'2'; length];
                text[at] = byte;
                assert_eq!(lies_between(&text, &least, &most), (b'1'..=b'3').contains(&byte), "{at} of {length}");
            }
        }
    }

    #[test]
    fn each_class_has_its_members() {
        for byte in 0..=u8::MAX {
            let passes = |test: fn(Bytes) -> Passed| count_while(&[byte], test) == 1;
            let own = [Bytes::is_digit, Bytes::is_capital, Bytes::is_letter, Bytes::is_blank].map(passes);
            assert_eq!(
                own,
                [byte.is_ascii_digit(), byte.is_ascii_uppercase(), byte.is_ascii_alphabetic(), byte <= b' ']
            );
        }
    }
}
