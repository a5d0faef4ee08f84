//! Finds the places at which a match may start, so that few are tried.

use memchr::memmem::Finder;

use super::program::{Class, Step};

/// How many bytes of a match are looked at.
const REACH: usize = 4;
/// How many steps are followed to learn them.
const EFFORT: usize = 2000;

#[derive(Clone, Debug)]
pub(super) enum Starts {
    Text(Box<Finder<'static>>),
    /// Those of the ways that begin with `^`, and those of the others.
    Openings {
        at_start: Option<Box<Openings>>,
        anywhere: Option<Box<Openings>>,
    },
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
            Some(Step::Text(text)) => Starts::Text(Finder::new(text).into_owned().into()),
            _ => {
                let mut ways = Ways { steps, at_start: None, anywhere: None, effort: EFFORT };
                let is_whole = ways.add(0, Vec::new(), false).is_some();
                if is_whole {
                    Starts::Openings { at_start: ways.at_start, anywhere: ways.anywhere }
                } else {
                    Starts::Anywhere
                }
            }
        }
    }

    /// Whether finding them takes a look at each byte.
    pub(super) fn are_dear(&self) -> bool {
        matches!(self, Starts::Openings { anywhere: Some(_), .. } | Starts::Anywhere)
    }

    /// The first place from `from` on.
    #[inline]
    pub(super) fn next(&self, text: &[u8], from: usize) -> Option<usize> {
        let rest = text.get(from..)?;
        let distance = match self {
            Starts::Text(finder) => finder.find(rest),
            Starts::Openings { at_start: Some(openings), .. } if from == 0 && openings.fit(text) => Some(0),
            Starts::Openings { anywhere, .. } => anywhere.as_ref()?.find(rest),
            Starts::Anywhere => Some(0),
        };
        distance.map(|distance| from + distance)
    }
}

/// A walk along every way through a program's first steps.
struct Ways<'p> {
    steps: &'p [Step],
    at_start: Option<Box<Openings>>,
    anywhere: Option<Box<Openings>>,
    effort: usize,
}

impl Ways<'_> {
    /// Adds the ways from step `next` on, which `opening` leads to. None if there are too many.
    fn add(&mut self, mut next: usize, mut opening: Vec<Class>, mut is_at_start: bool) -> Option<()> {
        // Behind a character that may be of several bytes, no offset is known.
        while opening.len() < REACH && opening.last().is_none_or(|class| !class.has_others) {
            self.effort = self.effort.checked_sub(1)?;
            next = match self.steps.get(next) {
                None => break,
                Some(Step::Jump(target)) => *target,
                Some(Step::Fork(first, second)) => {
                    self.add(*first, opening.clone(), is_at_start)?;
                    *second
                }
                Some(Step::Text(text)) => {
                    opening.extend(text.iter().take(REACH).copied().map(Class::of_byte));
                    next + 1
                }
                Some(Step::Run { class, least, most, .. }) => {
                    let longest = if class.has_others { 1 } else { REACH }.min(*most);
                    for count in *least..longest {
                        let shorter = opening.iter().copied().chain(std::iter::repeat_n(*class, count)).collect();
                        self.add(next + 1, shorter, is_at_start)?;
                    }
                    opening.extend(std::iter::repeat_n(*class, longest));
                    next + 1
                }
                Some(Step::TextStart) => {
                    is_at_start = true;
                    next + 1
                }
                Some(Step::Bound(_) | Step::TextEnd | Step::WordBoundary) => next + 1,
            };
        }
        let openings = if is_at_start { &mut self.at_start } else { &mut self.anywhere };
        let none = || Box::new(Openings { by_byte: [u32::MAX; 256], past_the_end: u32::MAX, ways: 0 });
        openings.get_or_insert_with(none).add(&opening);
        Some(())
    }
}

impl Openings {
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

    /// Whether `text` begins with one.
    #[inline]
    fn fit(&self, text: &[u8]) -> bool {
        let entry = |at: usize| text.get(at).map_or(self.past_the_end, |byte| self.by_byte[usize::from(*byte)]);
        (0..REACH).fold(0, |refusals, at| refusals | (entry(at) >> (8 * at)) as u8) != u8::MAX
    }

    /// Takes four bytes at a time, behind each of which an opening may end.
    #[inline]
    fn find(&self, text: &[u8]) -> Option<usize> {
        let mut refusals = u64::from(u32::MAX);
        let mut first_opening = |entries: [u32; 4]| {
            refusals = refusals << 32 | entries.iter().fold(0, |all, entry| all << 8 | u64::from(*entry));
            let open_lanes = !(refusals >> 24) as u32;
            (open_lanes != 0).then(|| open_lanes.leading_zeros() as usize / 8)
        };
        let (fours, rest) = text.as_chunks::<4>();
        let entry = |byte: u8| self.by_byte[usize::from(byte)];
        let of_rest =
            |from: usize| std::array::from_fn(|at| rest.get(from + at).map_or(self.past_the_end, |it| entry(*it)));
        let mut passed = 0;
        let mut end_among = |entries| {
            passed += 4;
            first_opening(entries).map(|lane| passed - 4 + lane + 1)
        };
        let end = fours.iter().find_map(|four| end_among(four.map(entry)));
        let end = end.or_else(|| end_among(of_rest(0))).or_else(|| end_among(of_rest(4)))?;
        Some(end - REACH).filter(|start| *start <= text.len())
    }
}
