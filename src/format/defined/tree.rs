//! All headers in one tree, so that a start which many share, such as a date, is matched once.
//!
//! A line's format depends on that line alone. Chunks can thus be scanned in any order, and one log can mix formats.

use std::ops::Range;

use super::Leveled;
use super::bytes::ByteSet;
use super::definition::{FieldKind, Part};
use super::sieve::{Headers, bit_of};
use crate::model::level::Level;

/// A header's place among all, which is also its rank: of those that match, the first wins.
pub(crate) type HeaderId = u16;

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// The headers that end here.
    ends: Vec<HeaderId>,
    /// In the order of their first headers.
    branches: Vec<Branch>,
}

#[derive(Debug)]
struct Branch {
    /// All that lie this way.
    headers: Headers,
    first_header: HeaderId,
    /// The bytes with which its first part can begin.
    first_bytes: ByteSet,
    /// Up to the next place at which headers end or part ways.
    parts: Vec<Part>,
    rest: Tree,
}

/// A search for the first header that a line has.
pub(super) struct Search<'a, F> {
    pub line: &'a [u8],
    /// Those that are worth trying.
    pub headers: Headers,
    /// The level that a word means in a header, if it means any.
    pub level_of: F,
    pub found: Option<Leveled>,
    /// How much of the line it may have looked at.
    pub reach: usize,
    /// The headers whose layouts the line has, with a digit in the place of their level.
    pub met_digit_as_level: Headers,
}

impl Tree {
    /// Headers are added in the order of their ids.
    pub(super) fn add(&mut self, layout: &[Part], id: HeaderId) {
        let layout = layout.strip_suffix(&[Part::Message]).unwrap_or(layout);
        let Some(first) = layout.first() else { return self.ends.push(id) };
        let index = self.branches.iter().position(|branch| are_alike(&branch.parts[0], first));
        let branch = match index {
            Some(index) => &mut self.branches[index],
            None => self.branches.push_mut(Branch::new(layout.to_vec(), id)),
        };
        let shared = branch.parts.iter().zip(layout).take_while(|(own, new)| are_alike(own, new)).count();
        branch.end_after(shared);
        branch.headers |= bit_of(id);
        branch.rest.add(&layout[shared..], id);
    }
}

impl Branch {
    fn new(parts: Vec<Part>, first_header: HeaderId) -> Branch {
        Branch { headers: 0, first_header, first_bytes: first_bytes(&parts[0]), parts, rest: Tree::default() }
    }

    /// Makes its further parts a branch of their own.
    fn end_after(&mut self, count: usize) {
        if count < self.parts.len() {
            let (parts, rest) = (self.parts.split_off(count), std::mem::take(&mut self.rest));
            self.rest.branches.push(Branch { headers: self.headers, rest, ..Branch::new(parts, self.first_header) });
        }
    }
}

/// Fields that differ only in name match the same text.
fn are_alike(one: &Part, other: &Part) -> bool {
    match (one, other) {
        (Part::Field { kind, end, .. }, Part::Field { kind: other_kind, end: other_end, .. }) => {
            kind == other_kind && end == other_end
        }
        _ => one == other,
    }
}

fn first_bytes(part: &Part) -> ByteSet {
    match part {
        Part::Literal(literal) if !literal.is_empty() => ByteSet::of([literal[0]]),
        Part::Gap => ByteSet::SPACE,
        Part::Time(pattern) if pattern.is_numeric() => ByteSet::DIGITS | ByteSet::SPACE,
        Part::Field { kind: FieldKind::Number, .. } => ByteSet::DIGITS | ByteSet::of(*b"+-"),
        _ => ByteSet::ALL,
    }
}

impl<F: Fn(HeaderId, &[u8]) -> Option<Level>> Search<'_, F> {
    /// `level` is the place of the level's word, once a part has taken it.
    pub(super) fn visit(&mut self, tree: &Tree, at: usize, level: Option<Range<usize>>) {
        let headers = self.headers;
        for &id in tree.ends.iter().filter(|id| bit_of(**id) & headers != 0) {
            let word = level.clone().map(|word| &self.line[word]);
            if word.is_some_and(|word| word.iter().any(u8::is_ascii_digit)) {
                self.met_digit_as_level |= bit_of(id);
            }
            let meaning = word.map(|word| (self.level_of)(id, word));
            if meaning != Some(None) && self.is_better(id) {
                self.found = Some((id, meaning.flatten()));
            }
        }
        let next = self.line.get(at).copied();
        self.reach = self.reach.max(at + usize::from(!tree.branches.is_empty()));
        for branch in &tree.branches {
            if !self.is_better(branch.first_header) {
                return;
            }
            if branch.headers & headers != 0
                && next.is_none_or(|byte| branch.first_bytes.has(byte))
                && let mut level = level.clone()
                && let Some(end) = self.take(&branch.parts, at, &mut level)
            {
                self.visit(&branch.rest, end, level);
            }
        }
    }

    /// Where the parts end, if they match from `at` on.
    #[inline(always)]
    fn take(&mut self, parts: &[Part], mut at: usize, level: &mut Option<Range<usize>>) -> Option<usize> {
        for part in parts {
            let Some(taken) = part.take(self.line, at) else {
                self.reach = self.reach.max(at + part.reach_of_failure(&self.line[at..]));
                return None;
            };
            if matches!(part, Part::Level(_)) {
                *level = Some(taken.value);
            }
            // A part that took nothing has still looked at one place.
            self.reach = self.reach.max(at + 1).max(taken.end + part.reach_past_end());
            at = taken.end;
        }
        Some(at)
    }

    fn is_better(&self, id: HeaderId) -> bool {
        self.found.is_none_or(|(best, _)| id < best)
    }
}
