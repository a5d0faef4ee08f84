//! Finds thousands of literals at once, ignoring ASCII case.

mod found;
mod grams;
mod literals;
mod short;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::sync::Arc;

pub(super) use found::Found;
use grams::{Bloom, Frequencies, GRAM, STRIDE};
use literals::Literals;
pub(super) use sweep::Marks;

use crate::rule::FAST_LENGTH;
use crate::rule::pack::Offsets;

const _: () = assert!(FAST_LENGTH == GRAM + STRIDE - 1);

/// The grams of so many places are looked up together, so that their cache misses overlap.
const LOOK_AHEAD: usize = 8;

pub(super) struct Filter {
    literals: Arc<Literals>,
    bloom: Bloom,
    /// For each word of the Bloom filter, where its grams begin. They end where those of the next begin.
    starts: Vec<u32>,
    grams: Vec<Gram>,
}

#[derive(Clone, Copy, Default)]
struct Gram {
    /// The literal's first bytes. They rule out most places without a look at the literal itself.
    head: [u8; 8],
    literal: u32,
    /// The bits of its hash that say least about its word.
    hash: u16,
    offset: u8,
}

impl Filter {
    /// Takes each literal in lower case, with its grams if they were chosen.
    pub(super) fn new<'t>(sought: impl Iterator<Item = (&'t str, Option<Offsets>)>) -> Filter {
        let (texts, chosen): (Vec<&str>, Vec<Option<Offsets>>) = sought.unzip();
        // Until there is a sample, the literals stand in for one: what many of them share is common in logs too.
        let (mut frequencies, all) = (Frequencies::new(), || texts.iter().map(|text| text.as_bytes()).zip(&chosen));
        all().filter(|(_, offsets)| offsets.is_none()).for_each(|(text, _)| frequencies.count(text));
        let offsets = all().map(|(text, offsets)| offsets.unwrap_or_else(|| frequencies.rarest(text)));
        Filter::with_grams_at(&Vec::from_iter(offsets), Literals::new(&texts).into())
    }

    /// A filter that finds the same, but looks for the pieces that are rarest in text like `sample`.
    pub(super) fn tuned_to(&self, sample: &[u8]) -> Filter {
        let mut frequencies = Frequencies::new();
        self.literals.iter().chain([sample]).for_each(|text| frequencies.count(text));
        let offsets = self.literals.iter().map(|text| frequencies.rarest(text));
        Filter::with_grams_at(&Vec::from_iter(offsets), self.literals.clone())
    }

    /// `offsets` are those of each literal in turn.
    fn with_grams_at(offsets: &[Offsets], literals: Arc<Literals>) -> Filter {
        let mut bloom = Bloom::new(offsets.len() * STRIDE);
        let long = || (0..).zip(literals.iter().zip(offsets)).filter(|(_, (text, _))| text.len() >= FAST_LENGTH);
        let hash_at = |text: &[u8], offset: u8| text[offset.into()..].first_chunk().map_or(0, grams::hash);
        // A counting sort: each entry is first its word's number of grams, then where they end, then where they begin.
        let (mut starts, mut count) = (vec![0; bloom.slots() + 1], 0);
        for (_, (text, offsets)) in long() {
            for hash in offsets.map(|offset| hash_at(text, offset)) {
                bloom.insert(hash);
                starts[bloom.slot(hash)] += 1;
            }
        }
        for start in &mut starts {
            count += *start;
            *start = count;
        }
        let mut grams = vec![Gram::default(); count as usize];
        for (literal, (text, offsets)) in long() {
            let head = text.first_chunk().copied().unwrap_or_default();
            for (offset, hash) in offsets.map(|offset| (offset, hash_at(text, offset))) {
                let start = &mut starts[bloom.slot(hash)];
                *start -= 1;
                grams[*start as usize] = Gram { head, literal, hash: hash as u16, offset };
            }
        }
        Filter { literals, bloom, starts, grams }
    }

    /// Finds every literal in `text`, in order. With `STRUCTURE`, `marks` also gets its newlines and oddities.
    pub(super) fn search<const STRUCTURE: bool>(&self, text: &[u8], marks: &mut Marks, found: &mut Vec<Found>) {
        sweep_fastest::<STRUCTURE>(text, &self.bloom, marks);
        found.clear();
        for places in marks.probes.chunks(LOOK_AHEAD) {
            let mut lists = [(0, &[][..]); LOOK_AHEAD];
            lists
                .iter_mut()
                .zip(places)
                .for_each(|(list, at)| *list = self.grams_like(&text[text.len().min(*at as usize)..]));
            places.iter().zip(lists).for_each(|(at, (hash, grams))| self.verify(text, *at, hash, grams, found));
        }
        if let Some(short) = &self.literals.short {
            short.search(text, found);
            found.sort_unstable();
        }
    }

    /// The hash of the gram that `text` begins with, and the grams that have its word.
    #[inline]
    fn grams_like(&self, text: &[u8]) -> (u16, &[Gram]) {
        let Some(hash) = text.first_chunk().map(grams::hash) else { return (0, &[]) };
        let slot = self.bloom.slot(hash);
        (hash as u16, &self.grams[self.starts[slot] as usize..self.starts[slot + 1] as usize])
    }

    #[inline]
    fn verify(&self, text: &[u8], at: u32, hash: u16, grams: &[Gram], found: &mut Vec<Found>) {
        for gram in grams {
            let there = text.get((at as usize).wrapping_sub(gram.offset.into())..).unwrap_or_default();
            if there.first_chunk().is_some_and(|head| (gram.hash == hash) & fold_alike((head, &gram.head))) {
                let literal = self.literals.get(gram.literal);
                if there.get(..literal.len()).is_some_and(|there| folds_equal(there, literal)) {
                    found.push(Found { at, literal: gram.literal });
                }
            }
        }
    }
}

/// With the best instructions that this processor has.
fn sweep_fastest<const STRUCTURE: bool>(text: &[u8], bloom: &Bloom, marks: &mut Marks) {
    #[cfg(target_arch = "x86_64")]
    if vector::ALL.into_iter().any(|with| vector::sweep::<STRUCTURE>(with, text, bloom, marks)) {
        return;
    }
    sweep::sweep_portably::<STRUCTURE>(text, bloom, marks);
}

/// Compares eight bytes at a time, folded as grams are. A rare false yes costs only a parse.
#[inline]
fn folds_equal(text: &[u8], literal: &[u8]) -> bool {
    text.as_chunks().0.iter().zip(literal.as_chunks().0).all(fold_alike)
        && text.last_chunk().zip(literal.last_chunk()).is_some_and(fold_alike)
}

#[inline(always)]
fn fold_alike((one, other): (&[u8; 8], &[u8; 8])) -> bool {
    (u64::from_ne_bytes(*one) ^ u64::from_ne_bytes(*other)) & !0x2020_2020_2020_2020 == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    const SWEPT: [&str; 2] = ["nine long", "connection refused"];

    fn filter_of(literals: &[&str]) -> Filter {
        Filter::new(literals.iter().map(|text| (*text, None)))
    }

    fn noise(random: &mut fastrand::Rng, literals: &[&str]) -> Vec<u8> {
        let mut text = Vec::new();
        for _ in 0..random.usize(..300) {
            match random.u8(..6) {
                0 => text.extend(random.choice(literals).unwrap().to_ascii_uppercase().bytes()),
                1 => text.extend(random.choice(literals).unwrap().bytes()),
                2 => text.push(random.u8(..)),
                _ => text.extend(
                    random.choice(["\n", " E0", " 20", "\\u", "\\/", "\x1b", "x", " W1", " Q0"]).unwrap().bytes(),
                ),
            }
        }
        text
    }

    #[test]
    fn finds_each_literal_wherever_it_lies() {
        let literals = ["eof", "nine long", "connection refused", "connection reset by peer"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let text = noise(&mut random, &literals);
            let mut found = Vec::new();
            let filter = filter_of(&literals).tuned_to(&noise(&mut random, &literals));
            filter.search::<true>(&text, &mut Marks::default(), &mut found);
            for (id, literal) in (0..).zip(literals) {
                let expected =
                    text.windows(literal.len()).filter(|there| there.eq_ignore_ascii_case(literal.as_bytes()));
                assert_eq!(found.iter().filter(|found| found.literal == id).count(), expected.count());
            }
            assert!(found.is_sorted_by_key(|found| found.at));
        }
    }

    #[test]
    fn the_portable_sweep_marks_each_newline() {
        let (filter, mut random) = (filter_of(&SWEPT), fastrand::Rng::with_seed(2));
        for _ in 0..500 {
            let (text, mut marks) = (noise(&mut random, &SWEPT), Marks::default());
            sweep::sweep_portably::<true>(&text, &filter.bloom, &mut marks);
            assert!(marks.newlines().iter().map(|at| *at as usize).eq(memchr::memchr_iter(b'\n', &text)));
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn each_vector_sweep_agrees_with_the_portable_one() {
        use std::io::Write;

        let filter = filter_of(&SWEPT);
        let can_run = |with: &_| vector::sweep::<true>(*with, b"", &filter.bloom, &mut Marks::default());
        let (present, lacking): (Vec<_>, Vec<_>) = vector::ALL.into_iter().partition(can_run);
        assert!(!present.is_empty(), "this processor lacks AVX2, so no vector sweep can be tested");
        for with in lacking {
            // The test runner hides what `eprintln!` prints in a test that passes.
            writeln!(std::io::stderr(), "NOT TESTED: this processor cannot run the {with:?} sweep").unwrap();
        }
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let (text, mut portable) = (noise(&mut random, &SWEPT), Marks::default());
            sweep::sweep_portably::<true>(&text, &filter.bloom, &mut portable);
            for with in &present {
                let mut marks = Marks::default();
                assert!(vector::sweep::<true>(*with, &text, &filter.bloom, &mut marks));
                assert_eq!(marks.newlines(), portable.newlines(), "{with:?}");
                assert_eq!((&marks.oddities, &marks.probes), (&portable.oddities, &portable.probes), "{with:?}");
            }
        }
    }
}
