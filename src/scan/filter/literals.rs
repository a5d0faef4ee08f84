//! What a filter seeks, whichever grams stand for it.

use std::ops::Range;

use super::short::ShortLiterals;

pub(super) struct Literals {
    /// All of them in lower case, and the place of each.
    text: String,
    places: Vec<Range<u32>>,
    pub short: Option<ShortLiterals>,
}

impl Literals {
    pub(super) fn new(texts: &[&str]) -> Literals {
        let (mut places, mut end) = (Vec::with_capacity(texts.len()), 0);
        for text in texts {
            places.push(end..end + text.len() as u32);
            end += text.len() as u32;
        }
        Literals { text: texts.concat(), places, short: ShortLiterals::among(texts) }
    }

    #[inline]
    pub(super) fn get(&self, literal: u32) -> &[u8] {
        let Range { start, end } = self.places[literal as usize];
        &self.text.as_bytes()[start as usize..end as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.places.len() as u32).map(|literal| self.get(literal))
    }
}
