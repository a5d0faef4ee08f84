//! Finds the places at which a match may start, so that few are tried.

use memchr::memmem::Finder;

use super::program::{Class, Step};

/// How many bytes of a match are looked at.
const REACH: usize = 4;
/// How many steps are followed to learn them.
const EFFORT: usize = 2000;

#[derive(Clone, Debug)]
pub(super) enum Starts {
    TextStart,
    Text(Finder<'static>),
    Openings(Box<Openings>),
    Anywhere,
}

/// The first [`REACH`] bytes of each way through the program. The ways share eight lanes.
///
/// An entry has a byte for each offset, in which a bit is set for each lane that cannot go on so there.
#[derive(Clone, Debug)]
pub(super) struct Openings {
    by_byte: [u32; 256],
    past_the_end: u32,
    ways: usize,
}

impl Starts {
    pub(super) fn of(steps: &[Step]) -> Starts {
        match steps.iter().find(|step| !matches!(step, Step::Bound(_) | Step::WordBoundary)) {
            Some(Step::TextStart) => Starts::TextStart,
            Some(Step::Text(text)) => Starts::Text(Finder::new(text).into_owned()),
            _ => {
                let mut openings = Box::new(Openings { by_byte: [u32::MAX; 256], past_the_end: u32::MAX, ways: 0 });
                let is_whole = openings.add_ways(steps, 0, Vec::new(), &mut { EFFORT }).is_some();
                if is_whole { Starts::Openings(openings) } else { Starts::Anywhere }
            }
        }
    }

    /// The first place from `from` on.
    #[inline]
    pub(super) fn next(&self, text: &[u8], from: usize) -> Option<usize> {
        let rest = text.get(from..)?;
        let distance = match self {
            Starts::TextStart => (from == 0).then_some(0),
            Starts::Text(finder) => finder.find(rest),
            Starts::Openings(openings) => openings.find(rest),
            Starts::Anywhere => Some(0),
        };
        distance.map(|distance| from + distance)
    }
}

impl Openings {
    /// Adds the ways from step `next` on, which `opening` leads to. None if there are too many.
    fn add_ways(&mut self, steps: &[Step], mut next: usize, mut opening: Vec<Class>, effort: &mut usize) -> Option<()> {
        // Behind a character that may be of several bytes, no offset is known.
        while opening.len() < REACH && opening.last().is_none_or(|class| !class.has_others) {
            *effort = effort.checked_sub(1)?;
            next = match steps.get(next) {
                None => break,
                Some(Step::Jump(target)) => *target,
                Some(Step::Fork(first, second)) => {
                    self.add_ways(steps, *first, opening.clone(), effort)?;
                    *second
                }
                Some(Step::Text(text)) => {
                    let class = |byte: &u8| Class { ascii: 1 << (byte & 127), has_others: !byte.is_ascii() };
                    opening.extend(text.iter().take(REACH).map(class));
                    next + 1
                }
                Some(Step::Run { class, least, most, .. }) => {
                    let longest = if class.has_others { 1 } else { REACH }.min(*most);
                    for count in *least..longest {
                        let shorter = opening.iter().copied().chain(std::iter::repeat_n(*class, count)).collect();
                        self.add_ways(steps, next + 1, shorter, effort)?;
                    }
                    opening.extend(std::iter::repeat_n(*class, longest));
                    next + 1
                }
                Some(Step::Bound(_) | Step::TextStart | Step::TextEnd | Step::WordBoundary) => next + 1,
            };
        }
        self.add(&opening);
        Some(())
    }

    fn add(&mut self, opening: &[Class]) {
        for offset in 0..REACH {
            let allowed = !(1 << (8 * offset + self.ways % 8));
            let Some(class) = opening.get(offset) else {
                self.by_byte.iter_mut().chain([&mut self.past_the_end]).for_each(|entry| *entry &= allowed);
                continue;
            };
            let mut members = class.ascii;
            while members != 0 {
                self.by_byte[members.trailing_zeros() as usize] &= allowed;
                members &= members - 1;
            }
            if class.has_others {
                self.by_byte[128..].iter_mut().for_each(|entry| *entry &= allowed);
            }
        }
        self.ways += 1;
    }

    #[inline]
    fn find(&self, text: &[u8]) -> Option<usize> {
        let mut refusals = u32::MAX;
        let mut has_open_lane = |entry: u32| {
            refusals = refusals << 8 | entry;
            refusals < 0xff00_0000
        };
        let within = text.iter().position(|byte| has_open_lane(self.by_byte[usize::from(*byte)]));
        let last = within.or_else(|| (text.len()..text.len() + REACH).find(|_| has_open_lane(self.past_the_end)))?;
        Some(last + 1 - REACH)
    }
}
