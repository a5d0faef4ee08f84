//! Finds thousands of literals at once, ignoring ASCII case.

mod found;
mod grams;
mod short;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::sync::Arc;

pub(super) use found::Found;
use grams::{Bloom, Frequencies, GRAM, Offsets, STRIDE};
use short::ShortLiterals;
pub(super) use sweep::Marks;

use crate::rule::FAST_LENGTH;
use crate::rule::pack::Pattern;

const _: () = assert!(FAST_LENGTH == GRAM + STRIDE - 1);
const END: u32 = u32::MAX;

const STORED_OFFSETS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/offsets.bin"));

/// A literal, and the grams that the build chose for it.
#[derive(Clone, Copy)]
pub(super) struct Sought<'r> {
    /// In lower case.
    pub text: &'r str,
    offsets: Option<Offsets>,
}

impl<'r> Sought<'r> {
    pub(super) fn new(text: &'r str) -> Sought<'r> {
        Sought { text, offsets: None }
    }

    pub(super) fn all_of(pattern: &'r Pattern) -> impl Iterator<Item = Sought<'r>> {
        let stored = pattern.stored_offsets.map_or(&[][..], |first| &STORED_OFFSETS.as_chunks().0[first as usize..]);
        pattern.literals.iter().enumerate().map(|(at, text)| Sought { text, offsets: stored.get(at).copied() })
    }
}

pub(super) struct Filter<'r> {
    /// In lower case.
    literals: Arc<[&'r str]>,
    bloom: Bloom,
    /// For each word of the Bloom filter, the first of its grams.
    chains: Vec<u32>,
    grams: Vec<Gram>,
    short: Option<Arc<ShortLiterals>>,
}

struct Gram {
    /// The literal's first bytes. They rule out most places without a look at the literal itself.
    head: [u8; 8],
    hash: u32,
    literal: u32,
    offset: u32,
    next: u32,
}

impl<'r> Filter<'r> {
    pub(super) fn new(sought: &[Sought<'r>]) -> Filter<'r> {
        let literals: Arc<[&str]> = sought.iter().map(|literal| literal.text).collect();
        let short = ShortLiterals::among(&literals).map(Arc::new);
        // Until there is a sample, the literals stand in for one: what many of them share is common in logs too.
        let mut frequencies = Frequencies::new();
        sought.iter().filter(|it| it.offsets.is_none()).for_each(|it| frequencies.count(it.text.as_bytes()));
        let offsets = sought.iter().map(|it| it.offsets.unwrap_or_else(|| frequencies.rarest(it.text)));
        Filter::with_grams_at(offsets, literals, short)
    }

    /// A filter that finds the same, but looks for the pieces that are rarest in text like `sample`.
    pub(super) fn tuned_to(&self, sample: &[u8]) -> Filter<'r> {
        let mut frequencies = Frequencies::new();
        self.literals.iter().map(|text| text.as_bytes()).chain([sample]).for_each(|text| frequencies.count(text));
        let offsets = self.literals.iter().map(|text| frequencies.rarest(text));
        Filter::with_grams_at(offsets, self.literals.clone(), self.short.clone())
    }

    /// `offsets` are those of each literal in turn.
    fn with_grams_at(
        offsets: impl Iterator<Item = Offsets>,
        literals: Arc<[&'r str]>,
        short: Option<Arc<ShortLiterals>>,
    ) -> Filter<'r> {
        let mut bloom = Bloom::new(literals.len() * STRIDE);
        let (mut chains, mut grams) =
            (vec![END; 1 << (32 - bloom.shift())], Vec::with_capacity(literals.len() * STRIDE));
        for ((literal, text), offsets) in (0..).zip(literals.iter()).zip(offsets) {
            let Some(&head) = text.as_bytes().first_chunk().filter(|_| text.len() >= FAST_LENGTH) else { continue };
            for offset in offsets {
                let hash = grams::hashes(&text.as_bytes()[offset.into()..]).next().unwrap_or_default();
                bloom.insert(hash);
                let next = std::mem::replace(&mut chains[bloom.slot(hash)], grams.len() as u32);
                grams.push(Gram { head, hash, literal, offset: offset.into(), next });
            }
        }
        Filter { literals, bloom, chains, grams, short }
    }

    /// Finds every literal in `text`, in order. With `STRUCTURE`, `marks` also gets its newlines and oddities.
    pub(super) fn search<const STRUCTURE: bool>(&self, text: &[u8], marks: &mut Marks, found: &mut Vec<Found>) {
        sweep_fastest::<STRUCTURE>(text, &self.bloom, marks);
        found.clear();
        for at in &marks.probes {
            self.verify(text, *at, found);
        }
        if let Some(short) = &self.short {
            short.search(text, found);
            found.sort_unstable();
        }
    }

    #[inline]
    fn verify(&self, text: &[u8], at: u32, found: &mut Vec<Found>) {
        let Some(hash) = text.get(at as usize..).and_then(<[u8]>::first_chunk).map(grams::hash) else { return };
        let mut next = self.chains[self.bloom.slot(hash)];
        while let Some(gram) = self.grams.get(next as usize) {
            next = gram.next;
            let there = at.checked_sub(gram.offset).map_or(&[][..], |start| &text[start as usize..]);
            if there.first_chunk().is_some_and(|head| (gram.hash == hash) & fold_alike((head, &gram.head))) {
                let literal = self.literals[gram.literal as usize].as_bytes();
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
            let filter = Filter::new(&literals.map(Sought::new)).tuned_to(&noise(&mut random, &literals));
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
        let (filter, mut random) = (Filter::new(&SWEPT.map(Sought::new)), fastrand::Rng::with_seed(2));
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

        let filter = Filter::new(&SWEPT.map(Sought::new));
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
