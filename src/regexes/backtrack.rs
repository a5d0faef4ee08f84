//! Follows a program through a text, and goes back where a step fails.

use std::ops::Range;

use memchr::memmem::Finder;

use super::Groups;
use super::program::{Choice, Class, Program, Step};
use super::starts::Starts;

/// Backtracking can take exponential time, so a search may spend only this much, and so much more for each byte.
const EFFORT: usize = 2000;
const EFFORT_FOR_EACH_BYTE: usize = 40;
/// Each choice that is still open takes a frame of the stack.
const MAX_OPEN_CHOICES: usize = 200;

/// It is not known whether the text matches.
pub(super) struct GaveUp;

#[derive(Clone, Debug)]
pub(super) struct Backtracker {
    steps: Vec<Step>,
    bounds: usize,
    least_length: usize,
    last: Option<Class>,
    needed_texts: Vec<Vec<Finder<'static>>>,
    starts: Starts,
}

/// One search.
struct Walk<'a> {
    steps: &'a [Step],
    text: &'a [u8],
    bounds: &'a mut [Option<usize>],
    effort_left: usize,
    /// The step behind the last run that led nowhere, and the places that the run covered.
    dead_end: (usize, Range<usize>),
}

impl Backtracker {
    pub(super) fn new(Program { steps, needed_texts, least_length, last, bounds }: Program) -> Backtracker {
        let finders = |choice: &Choice| choice.iter().map(|text| Finder::new(text).into_owned()).collect();
        let needed_texts = needed_texts.iter().map(finders).collect();
        Backtracker { starts: Starts::of(&steps), steps, bounds, least_length, last, needed_texts }
    }

    #[inline]
    pub(super) fn has_needed_texts(&self, text: &[u8]) -> bool {
        let holds = |needed: &Finder<'_>| text.len() >= needed.needle().len() && needed.find(text).is_some();
        self.needed_texts.iter().all(|choice| choice.iter().any(holds))
    }

    #[inline]
    pub(super) fn search(&self, text: &[u8], groups: &mut Groups) -> Result<bool, GaveUp> {
        let may_match = text.len() >= self.least_length
            && self.last.is_none_or(|class| text.last().is_some_and(|last| class.may_have(*last)))
            && (!self.starts.are_dear() || self.has_needed_texts(text));
        match may_match.then(|| self.starts.next(text, 0)).flatten() {
            Some(start) => self.search_from(start, text, groups),
            None => Ok(false),
        }
    }

    fn search_from(&self, mut start: usize, text: &[u8], groups: &mut Groups) -> Result<bool, GaveUp> {
        groups.bounds.clear();
        groups.bounds.resize(self.bounds, None);
        let effort_left = EFFORT + EFFORT_FOR_EACH_BYTE * text.len();
        let mut walk = Walk { steps: &self.steps, text, bounds: &mut groups.bounds, effort_left, dead_end: (0, 0..0) };
        while !walk.reaches_end(0, start, 0)? {
            let Some(next) = self.starts.next(text, start + 1) else { return Ok(false) };
            start = next;
        }
        Ok(true)
    }
}

impl Walk<'_> {
    /// Whether the steps from `next` on match at `at`. Where they do not, the bounds are left as they were.
    fn reaches_end(&mut self, mut next: usize, mut at: usize, open_choices: usize) -> Result<bool, GaveUp> {
        if open_choices > MAX_OPEN_CHOICES {
            return Err(GaveUp);
        }
        while let Some(step) = self.steps.get(next) {
            self.spend(1)?;
            next += 1;
            match *step {
                Step::Text(ref text) if begins_with(&self.text[at..], text) => at += text.len(),
                Step::Run { class, least, most, is_greedy } => {
                    // Without this, a word that does not match would be tried again from each of its letters.
                    if most == usize::MAX && self.dead_end.0 == next && self.dead_end.1.contains(&at) {
                        return Ok(false);
                    }
                    let length = self.run_length(class, at, most)?;
                    if length < least {
                        return Ok(false);
                    }
                    let (shortest, longest) = (at + least, at + length);
                    if shortest < longest {
                        // What follows may be unable to use a character that the run gives back.
                        let is_apart = self.opening(next).is_some_and(|opening| opening.ascii & class.ascii == 0);
                        let ends = if is_apart { longest } else { shortest }..longest + 1;
                        let matches = match is_greedy {
                            true => self.reaches_end_from_any(next, ends.rev(), open_choices)?,
                            false => self.reaches_end_from_any(next, ends, open_choices)?,
                        };
                        self.dead_end = (next, at..longest + 1);
                        return Ok(matches);
                    }
                    at = longest;
                }
                Step::Fork(first, second) => {
                    if self.may_go_on(first, at) && self.reaches_end(first, at, open_choices + 1)? {
                        return Ok(true);
                    }
                    next = second;
                }
                Step::Jump(target) => next = target,
                Step::Bound(index) => {
                    let before = self.bounds[index].replace(at);
                    let matches = self.reaches_end(next, at, open_choices + 1)?;
                    if !matches {
                        self.bounds[index] = before;
                    }
                    return Ok(matches);
                }
                Step::TextStart if at == 0 => {}
                Step::TextEnd if at == self.text.len() => {}
                Step::WordBoundary if self.is_word(at.checked_sub(1))? != self.is_word(Some(at))? => {}
                Step::Text(_) | Step::TextStart | Step::TextEnd | Step::WordBoundary => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Tries each place at which a run can end. Mostly a text follows the run, and its first byte rules out nearly all.
    #[inline]
    fn reaches_end_from_any(
        &mut self,
        next: usize,
        places: impl Iterator<Item = usize>,
        open_choices: usize,
    ) -> Result<bool, GaveUp> {
        let (text, first_byte) = (self.text, self.first_byte(next));
        for at in places.filter(|at| first_byte.is_none_or(|byte| text.get(*at) == Some(&byte))) {
            if self.reaches_end(next, at, open_choices + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn may_go_on(&self, next: usize, at: usize) -> bool {
        self.first_byte(next).is_none_or(|byte| self.text.get(at) == Some(&byte))
    }

    /// The byte with which the steps from `next` on must begin, where a glance tells. It says less than
    /// [`Walk::opening`], but is compared with each byte of a run, for which a class is too slow.
    #[inline]
    fn first_byte(&self, next: usize) -> Option<u8> {
        match &self.steps[next..] {
            [Step::Text(text), ..] | [Step::Bound(_), Step::Text(text), ..] => text.first().copied(),
            _ => None,
        }
    }

    /// The characters with which they can begin, where a glance tells.
    #[inline]
    fn opening(&self, next: usize) -> Option<Class> {
        match self.steps[next..].iter().find(|step| !matches!(step, Step::Bound(_)))? {
            Step::Text(text) => text.first().copied().map(Class::of_byte),
            Step::Run { class, least: 1.., .. } => Some(*class),
            _ => None,
        }
    }

    #[inline]
    fn run_length(&mut self, class: Class, at: usize, most: usize) -> Result<usize, GaveUp> {
        let members = [class.ascii as u64, (class.ascii >> 64) as u64, 0, 0];
        let is_member = |byte: &u8| members[usize::from(byte / 64)] >> (byte % 64) & 1 == 1;
        let rest = &self.text[at..];
        let reach = &rest[..rest.len().min(most)];
        let length = reach.iter().position(|byte| !is_member(byte)).unwrap_or(reach.len());
        self.spend(length)?;
        match reach.get(length) {
            Some(byte) if class.has_others && !byte.is_ascii() => Err(GaveUp),
            _ => Ok(length),
        }
    }

    fn is_word(&self, at: Option<usize>) -> Result<bool, GaveUp> {
        match at.and_then(|at| self.text.get(at)) {
            Some(byte) if !byte.is_ascii() => Err(GaveUp),
            byte => Ok(byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')),
        }
    }

    #[inline]
    fn spend(&mut self, effort: usize) -> Result<(), GaveUp> {
        self.effort_left = self.effort_left.checked_sub(effort).ok_or(GaveUp)?;
        Ok(())
    }
}

/// Most texts differ in their first byte, which saves a call of `memcmp`.
#[inline]
fn begins_with(text: &[u8], start: &[u8]) -> bool {
    text.first() == start.first() && (start.len() == 1 || text.starts_with(start))
}
