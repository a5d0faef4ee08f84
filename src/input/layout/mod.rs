//! What a file's place in a bundle says about it. The layouts themselves are in layouts.yaml.

mod pattern;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Stream, name};
use crate::model::origin::Origin;
use pattern::{Fit, Pattern, Words};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layouts {
    words: Words,
    pods: Vec<Pattern>,
    nodes: Vec<Pattern>,
    components: Vec<Pattern>,
    inventories: Vec<Pattern>,
    prose: Vec<Pattern>,
    manuals: Vec<Pattern>,
    collector_errors: Vec<Pattern>,
}

static LAYOUTS: LazyLock<Layouts> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("layouts.yaml")).expect("a test reads the layouts"));

/// All that `path` tells of the log in it.
pub(super) fn stream(path: &str) -> Stream {
    let log = name::log_of(path);
    let place = with_slashes(&log);
    let pod = first_fit(&LAYOUTS.pods, &place).map(|(_, found)| found);
    let of_pod = |name| pod.as_ref()?.word(name);
    let above_pod = pod.as_ref().map_or(&*place, Fit::above);
    let origin = Origin {
        node: of_pod("node").or_else(|| first_fit(&LAYOUTS.nodes, above_pod)?.1.word("node")),
        namespace: of_pod("namespace"),
        pod: of_pod("pod"),
        container: of_pod("container"),
        component: of_pod("container").or_else(|| component(&place)),
        ..Origin::default()
    };
    let run = of_pod("run").and_then(|run| run.parse().ok());
    Stream {
        path: path.to_owned(),
        origin: origin.into(),
        previous: name::is_previous(&log),
        run,
        log,
        ..Stream::default()
    }
}

pub(super) fn is_inventory(path: &str) -> bool {
    fits(&LAYOUTS.inventories, path)
}

pub(super) fn is_prose(path: &str) -> bool {
    fits(&LAYOUTS.prose, path)
}

pub(super) fn is_manual(path: &str) -> bool {
    fits(&LAYOUTS.manuals, path)
}

/// How much it matters that the collector failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missing {
    Needed,
    Optional,
}

/// Some for a file in which a collector lists its errors.
pub(super) fn collector_errors(path: &str) -> Option<Missing> {
    let is_optional = first_fit(&LAYOUTS.collector_errors, &with_slashes(path))?.0.optional;
    Some(if is_optional { Missing::Optional } else { Missing::Needed })
}

fn component(place: &str) -> Option<String> {
    let (pattern, found) = first_fit(&LAYOUTS.components, place)?;
    pattern.component.clone().or_else(|| found.word("component"))
}

fn fits(patterns: &'static [Pattern], path: &str) -> bool {
    first_fit(patterns, &with_slashes(path)).is_some()
}

fn first_fit<'p>(patterns: &'static [Pattern], place: &'p str) -> Option<(&'static Pattern, Fit<'p>)> {
    patterns.iter().find_map(|pattern| Some((pattern, pattern.fit(place, &LAYOUTS.words)?)))
}

fn with_slashes(path: &str) -> String {
    let is_separator = |byte: &u8| name::SEPARATORS.contains(&char::from(*byte));
    let (mut place, mut start) = (String::with_capacity(path.len()), 0);
    for part in path.as_bytes().split(is_separator) {
        if !matches!(part, b"" | b".") {
            place.extend((!place.is_empty()).then_some('/'));
            place += &path[start..start + part.len()];
        }
        start += part.len() + 1;
    }
    place
}
