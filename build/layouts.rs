//! Turns the paths of layouts.yaml into regexes.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

use regex_syntax::hir::{Hir, HirKind};
use serde::Deserialize;

use crate::compiled_layouts::{COVERED, Compiled, Layouts};
use crate::regexes::program::{Choice, Program, needed_texts};

const FILE: &str = "src/input/layout/layouts.yaml";

/// The words that tell something of a file. Any other only has to fit.
const CAPTURED: [&str; 6] = ["node", "namespace", "pod", "container", "component", "run"];

/// Regexes by the name that a path gives in braces.
type Words = BTreeMap<String, String>;

#[derive(Deserialize)]
struct File {
    words: Words,
    #[serde(flatten)]
    lists: Layouts<Written>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Written {
    Path(String),
    Full {
        path: String,
        /// Narrower meanings for this path alone.
        #[serde(default)]
        words: Words,
        component: Option<String>,
        #[serde(default)]
        optional: bool,
    },
}

pub fn compile() -> Result<Layouts<Compiled>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FILE}");
    let File { words, lists } = serde_yaml::from_str(&fs::read_to_string(FILE)?)?;
    let each = |list: Vec<Written>| list.into_iter().map(|it| compile_one(it, &words)).collect::<Result<_, _>>();
    Ok(Layouts {
        pods: each(lists.pods)?,
        nodes: each(lists.nodes)?,
        components: each(lists.components)?,
        inventories: each(lists.inventories)?,
        prose: each(lists.prose)?,
        manuals: each(lists.manuals)?,
        collector_errors: each(lists.collector_errors)?,
    })
}

fn compile_one(written: Written, words: &Words) -> Result<Compiled, Box<dyn Error>> {
    let (path, own_words, component, optional) = match written {
        Written::Path(path) => (path, Words::new(), None, false),
        Written::Full { path, words, component, optional } => (path, words, component, optional),
    };
    let regex = translated(&path, &words.clone().into_iter().chain(own_words).collect());
    let hir = regex_syntax::parse(&regex)?;
    let as_text = |choice: Choice| choice.into_iter().map(String::from_utf8).collect();
    let needs = needed_texts(&hir).into_iter().map(as_text).collect::<Result<_, _>>()?;
    Ok(Compiled {
        program: Program::of(&hir),
        names: group_names(&hir),
        ending: path.rsplit(['*', ')', '?', '}']).next().unwrap_or_default().to_owned(),
        most_names: if path.contains("**") { usize::MAX } else { path.split('/').count() },
        regex,
        component,
        optional,
        needs,
    })
}

fn translated(path: &str, words: &Words) -> String {
    let mut regex = String::new();
    for token in tokens(path) {
        regex += &match token {
            "**/" => "(?:.*/)?".to_owned(),
            "**" => ".*".to_owned(),
            "*" => "[^/]*".to_owned(),
            "(" => "(?:".to_owned(),
            ")" | ")?" | "|" => token.to_owned(),
            _ if let Some(name) = token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) => {
                let word = &words[name];
                if CAPTURED.contains(&name) { format!("(?<{name}>{word})") } else { format!("(?:{word})") }
            }
            text => regex_syntax::escape(text),
        };
    }
    // What begins with any number of folders fits from the start, if at all.
    let start = if path.starts_with("**/") { "^" } else { "(?:^|/)" };
    format!("{start}(?<{COVERED}>{regex})$")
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

fn group_names(hir: &Hir) -> Vec<(String, usize)> {
    let own = match hir.kind() {
        HirKind::Capture(group) => group.name.clone().map(|name| (name.into(), group.index as usize)),
        _ => None,
    };
    own.into_iter().chain(hir.kind().subs().iter().flat_map(group_names)).collect()
}
