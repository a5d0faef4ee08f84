//! What a file's place in a bundle says about it. The layouts themselves are in layouts.yaml.

mod compiled;
mod pattern;
mod place;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::{Stream, name};
use crate::model::origin::Origin;
use compiled::{Compiled, Layouts};
use pattern::{Fit, Pattern};
use place::Place;

static LAYOUTS: LazyLock<Layouts<Pattern>> = LazyLock::new(|| {
    let stored = include_bytes!(concat!(env!("OUT_DIR"), "/layouts.bin"));
    postcard::from_bytes(stored).expect("the build wrote these layouts from the same types")
});

/// All that `path` tells of the log in it.
pub(super) fn stream(path: &str) -> Stream {
    let log = name::log_of(path);
    let place = Place::of(&log);
    let pod = first_fit(&LAYOUTS.pods, &place).map(|(_, found)| found);
    let of_pod = |name| pod.as_ref()?.word(name);
    let above_pod = pod.as_ref().map(Fit::above);
    let origin = Origin {
        node: of_pod("node")
            .or_else(|| first_fit(&LAYOUTS.nodes, above_pod.as_ref().unwrap_or(&place))?.1.word("node")),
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

/// What a file's place says that it is.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub is_inventory: bool,
    pub is_prose: bool,
    /// Some for a file in which a collector lists its errors.
    pub lists_errors: Option<Missing>,
}

impl Role {
    pub fn of(path: &str) -> Role {
        let place = Place::of(path);
        let missing = |(pattern, _): (&Compiled, _)| if pattern.optional { Missing::Optional } else { Missing::Needed };
        Role {
            is_inventory: first_fit(&LAYOUTS.inventories, &place).is_some(),
            is_prose: first_fit(&LAYOUTS.prose, &place).is_some(),
            lists_errors: first_fit(&LAYOUTS.collector_errors, &place).map(missing),
        }
    }
}

pub(super) fn is_manual(path: &str) -> bool {
    first_fit(&LAYOUTS.manuals, &Place::of(path)).is_some()
}

/// How much it matters that the collector failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missing {
    Needed,
    Optional,
}

fn component(place: &Place) -> Option<String> {
    let (pattern, found) = first_fit(&LAYOUTS.components, place)?;
    pattern.component.clone().or_else(|| found.word("component"))
}

fn first_fit<'p>(patterns: &'static [Pattern], place: &'p Place) -> Option<(&'static Compiled, Fit<'p>)> {
    patterns.iter().find_map(|pattern| Some((&pattern.compiled, pattern.fit(place)?)))
}
