//! Tests a file's place against one path of layouts.yaml.

use std::ops::Range;
use std::sync::OnceLock;

use serde::Deserialize;

use super::compiled::{COVERED, Compiled};
use super::place::Place;
use crate::regexes::{Groups, Regex};

#[derive(Deserialize)]
pub(super) struct Pattern {
    pub compiled: Compiled,
    #[serde(skip)]
    regex: OnceLock<Regex>,
}

/// A path that fits a pattern.
pub(super) struct Fit<'p> {
    place: &'p Place,
    /// The end of its path that was searched.
    path: &'p str,
    groups: Groups,
    compiled: &'p Compiled,
}

impl<'p> Fit<'p> {
    pub fn word(&self, name: &str) -> Option<String> {
        Some(self.path[self.span_of(name)?].to_owned())
    }

    /// The folders above those that the pattern covers.
    pub fn above(&self) -> Place {
        let covered = self.path.len() - self.span_of(COVERED).unwrap_or_default().start;
        self.place.without_last(covered)
    }

    fn span_of(&self, name: &str) -> Option<Range<usize>> {
        self.groups.get(self.compiled.names.iter().find(|(own, _)| own == name)?.1)
    }
}

impl Pattern {
    pub fn fit<'p>(&'p self, place: &'p Place) -> Option<Fit<'p>> {
        let compiled = &self.compiled;
        let path = place.end(compiled.most_names);
        let holds = |text: &String| place.pairs.may_spell(text.as_bytes()) && path.contains(text);
        let has_one = |texts: &Vec<String>| texts.iter().any(holds);
        let may_fit = path.ends_with(&compiled.ending) && compiled.needs.iter().all(has_one);
        let regex =
            may_fit.then(|| self.regex.get_or_init(|| Regex::new(&compiled.regex, compiled.program.clone())))?;
        let mut groups = Groups::default();
        regex.search(path.as_bytes(), &mut groups).then_some(Fit { place, path, groups, compiled })
    }
}
