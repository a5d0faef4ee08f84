//! A regex on the first line and a text behind it. The backtracker must find what `regex` finds.

#![no_main]
#![allow(dead_code)]

#[path = "../../src/regexes/mod.rs"]
mod regexes;

use regexes::program::Program;
use regexes::{Groups, Regex};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((pattern, text)) = input.split_once('\n') else { return };
    let Ok(full) = regex::RegexBuilder::new(pattern).size_limit(1 << 20).build() else { return };
    let (quick, mut groups) = (Regex::new(pattern, Program::of_pattern(pattern)), Groups::default());
    let found = full.captures(text);
    assert_eq!(quick.search(text.as_bytes(), &mut groups), found.is_some());
    let Some(found) = found else { return };
    assert!(quick.may_match_within(text.as_bytes()));
    for (index, _) in full.capture_names().enumerate().filter(|(_, name)| name.is_some()) {
        assert_eq!(groups.get(index), found.get(index).map(|group| group.range()));
    }
});
