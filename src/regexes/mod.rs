//! Regexes that cost nothing to get ready.
//!
//! A small scan needs a hundred of them, each for a few lines, and `regex` takes longer to compile one than to run
//! it. So a search first follows a plain [`Program`] by backtracking. Where that cannot answer, as at a letter outside
//! ASCII or after too many steps, `regex` does. A seeded test holds both to the same matches.

mod backtrack;
pub(crate) mod program;
mod starts;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::RegexBuilder;

use backtrack::{Backtracker, GaveUp};
use program::Program;

#[derive(Clone, Debug)]
pub(crate) struct Regex {
    pattern: String,
    quick: Option<Backtracker>,
    /// Without Unicode classes a regex compiles far faster, and it matches ASCII text the same.
    for_ascii: OnceLock<Option<regex::bytes::Regex>>,
    for_unicode: OnceLock<regex::bytes::Regex>,
}

/// Where the named groups of the last match lie. It is reused, so that a search allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    /// The start and the end of each group, by its index in the pattern.
    bounds: Vec<Option<usize>>,
}

impl Groups {
    pub(crate) fn get(&self, index: usize) -> Option<Range<usize>> {
        Some((*self.bounds.get(2 * index)?)?..(*self.bounds.get(2 * index + 1)?)?)
    }
}

impl Regex {
    /// `pattern` must be valid, and `program` its own.
    pub(crate) fn new(pattern: &str, program: Option<Program>) -> Regex {
        let quick = program.map(Backtracker::new);
        Regex { pattern: pattern.to_owned(), quick, for_ascii: OnceLock::new(), for_unicode: OnceLock::new() }
    }

    /// False only if no part of `text` can match.
    pub(crate) fn may_match_within(&self, text: &[u8]) -> bool {
        self.quick.as_ref().is_none_or(|quick| quick.has_needed_texts(text))
    }

    /// Whether it matches. If so, `groups` has the leftmost match.
    #[inline]
    pub(crate) fn search(&self, text: &[u8], groups: &mut Groups) -> bool {
        let answer = self.quick.as_ref().ok_or(GaveUp).and_then(|quick| quick.search(text, groups));
        answer.unwrap_or_else(|GaveUp| self.search_in_full(text, groups))
    }

    /// Like [`Regex::search`], but always by `regex`.
    pub(crate) fn search_in_full(&self, text: &[u8], groups: &mut Groups) -> bool {
        // Asking for groups allocates, and most texts do not match.
        let regex = Some(self.compiled(text.is_ascii())).filter(|regex| regex.is_match(text));
        let Some(found) = regex.and_then(|regex| regex.captures(text)) else { return false };
        groups.bounds.clear();
        groups.bounds.extend(found.iter().flat_map(|group| [group.map(|it| it.start()), group.map(|it| it.end())]));
        true
    }

    fn compiled(&self, is_ascii: bool) -> &regex::bytes::Regex {
        // The size was checked when the rule was loaded.
        let build = |unicode| RegexBuilder::new(&self.pattern).unicode(unicode).size_limit(usize::MAX).build();
        let for_ascii = is_ascii.then(|| self.for_ascii.get_or_init(|| build(false).ok()).as_ref()).flatten();
        for_ascii.unwrap_or_else(|| self.for_unicode.get_or_init(|| build(true).expect("the pattern is valid")))
    }
}
