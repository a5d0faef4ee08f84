//! What searches for a pattern. It is made when first needed, which for most is never.

use std::sync::OnceLock;

use memchr::memmem::Finder;

use super::pack::{Pattern, PatternKind};
use crate::regexes::Regex;
use crate::regexes::program::Program;

const STORED_PROGRAMS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/programs.bin"));

#[derive(Clone, Debug)]
pub(super) enum Searcher {
    Text(Finder<'static>),
    Regex(Regex),
}

#[derive(Clone, Debug, Default)]
pub(super) struct LazySearcher(OnceLock<Box<Searcher>>);

impl LazySearcher {
    #[inline]
    pub(super) fn get(&self, pattern: &Pattern) -> &Searcher {
        self.0.get_or_init(|| {
            Box::new(match pattern.kind {
                PatternKind::Regex => Searcher::Regex(Regex::new(&pattern.text, program(pattern))),
                PatternKind::Contains | PatternKind::Equals => Searcher::Text(Finder::new(&*pattern.text).into_owned()),
            })
        })
    }
}

fn program(pattern: &Pattern) -> Option<Program> {
    match pattern.stored_program {
        Some(at) => postcard::from_bytes(&STORED_PROGRAMS[at as usize..]).expect("the build wrote this program"),
        None => Program::of_pattern(&pattern.text),
    }
}
