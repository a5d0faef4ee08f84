//! One path of layouts.yaml.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem::Finder;
use regex_syntax::hir::{Hir, HirKind};
use serde::Deserialize;

use crate::regexes::program::Program;
use crate::regexes::{Groups, Regex};

/// Regexes by the name that a path gives in braces.
pub(super) type Words = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Written {
    Path(String),
    Full {
        path: String,
        #[serde(default)]
        words: Words,
        component: Option<String>,
        #[serde(default)]
        optional: bool,
    },
}

#[derive(Deserialize)]
#[serde(from = "Written")]
pub(super) struct Pattern {
    path: String,
    /// Narrower meanings for this path alone.
    words: Words,
    /// The program, where the path does not spell it.
    pub component: Option<String>,
    /// A verdict can do without what the file stands for.
    pub optional: bool,
    /// A path that fits has one text of each group. Most scans so compile few of the regexes.
    needs: Vec<Vec<Finder<'static>>>,
    compiled: OnceLock<Compiled>,
}

pub(super) struct Compiled {
    regex: Regex,
    /// Each group's name and index.
    names: Vec<(Box<str>, usize)>,
}

/// A path that fits a pattern.
pub(super) struct Fit<'p> {
    path: &'p str,
    groups: Groups,
    compiled: &'p Compiled,
}

/// The group for the part of a path that the pattern covers.
const COVERED: &str = "covered";

impl<'p> Fit<'p> {
    pub fn word(&self, name: &str) -> Option<String> {
        Some(self.path[self.place_of(name)?].to_owned())
    }

    /// The folders above those that the pattern covers.
    pub fn above(&self) -> &'p str {
        &self.path[..self.place_of(COVERED).unwrap_or_default().start]
    }

    fn place_of(&self, name: &str) -> Option<Range<usize>> {
        self.groups.get(self.compiled.names.iter().find(|(own, _)| **own == *name)?.1)
    }
}

/// The words that tell something of a file. Any other only has to fit.
const CAPTURED: [&str; 6] = ["node", "namespace", "pod", "container", "component", "run"];

impl From<Written> for Pattern {
    fn from(written: Written) -> Pattern {
        let (path, words, component, optional) = match written {
            Written::Path(path) => (path, Words::new(), None, false),
            Written::Full { path, words, component, optional } => (path, words, component, optional),
        };
        let finders = |texts: Vec<&str>| texts.into_iter().map(|text| Finder::new(text).into_owned()).collect();
        let needs = needed_texts(&path).into_iter().map(finders).collect();
        Pattern { needs, path, words, component, optional, compiled: OnceLock::new() }
    }
}

impl Pattern {
    pub fn fit<'p>(&'p self, path: &'p str, words: &Words) -> Option<Fit<'p>> {
        let may_fit = self.needs.iter().all(|texts| texts.iter().any(|text| text.find(path.as_bytes()).is_some()));
        let (compiled, mut groups) = (may_fit.then(|| self.compiled(words))?, Groups::default());
        compiled.regex.search(path.as_bytes(), &mut groups).then_some(Fit { path, groups, compiled })
    }

    pub fn compiled(&self, words: &Words) -> &Compiled {
        self.compiled.get_or_init(|| {
            let pattern = self.translated(words);
            let hir = regex_syntax::parse(&pattern).expect("a test compiles every layout");
            Compiled { regex: Regex::new(&pattern, Program::of(&hir)), names: group_names(&hir) }
        })
    }

    fn translated(&self, words: &Words) -> String {
        let mut regex = String::new();
        for token in tokens(&self.path) {
            regex += &match token {
                "**/" => "(?:.*/)?".to_owned(),
                "**" => ".*".to_owned(),
                "*" => "[^/]*".to_owned(),
                "(" => "(?:".to_owned(),
                ")" | ")?" | "|" => token.to_owned(),
                _ if let Some(name) = token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) => {
                    let word = self.words.get(name).unwrap_or_else(|| &words[name]);
                    if CAPTURED.contains(&name) { format!("(?<{name}>{word})") } else { format!("(?:{word})") }
                }
                text => regex::escape(text),
            };
        }
        format!("(?:^|/)(?<{COVERED}>{regex})$")
    }
}

fn group_names(hir: &Hir) -> Vec<(Box<str>, usize)> {
    let own = match hir.kind() {
        HirKind::Capture(group) => group.name.clone().map(|name| (name, group.index as usize)),
        _ => None,
    };
    own.into_iter().chain(hir.kind().subs().iter().flat_map(group_names)).collect()
}

fn tokens(mut path: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match ["**/", "**", "*", "(", ")?", ")", "|"].iter().find(|sign| path.starts_with(*sign)) {
            Some(sign) => sign.len(),
            None if path.starts_with('{') => path.find('}')? + 1,
            None => path.find(['*', '(', ')', '|', '{']).unwrap_or(path.len()),
        };
        let (token, rest) = path.split_at(length);
        path = rest;
        (!token.is_empty()).then_some(token)
    })
}

/// The plain texts outside any brackets, and the choices of brackets that hold nothing but plain texts.
fn needed_texts(path: &str) -> Vec<Vec<&str>> {
    let (mut needs, mut depth) = (Vec::new(), 0);
    let mut choices = Some(Vec::new());
    for token in tokens(path) {
        match token {
            "(" => (choices, depth) = ((depth == 0).then(Vec::new), depth + 1),
            ")" => {
                needs.extend(choices.take());
                depth -= 1;
            }
            ")?" => (choices, depth) = (None, depth - 1),
            "|" => {}
            _ if token.starts_with(['*', '{']) => choices = None,
            text if depth == 0 => needs.push(vec![text]),
            text => choices.iter_mut().for_each(|choices| choices.push(text)),
        }
    }
    needs
}
