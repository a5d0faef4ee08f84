//! layouts.yaml in the form in which the build stores it.

use serde::{Deserialize, Serialize};

use crate::regexes::program::Program;

/// The group for the part of a path that a pattern covers.
pub(super) const COVERED: &str = "covered";

#[derive(Serialize, Deserialize)]
pub(super) struct Layouts<Pattern> {
    pub pods: Vec<Pattern>,
    pub nodes: Vec<Pattern>,
    pub components: Vec<Pattern>,
    pub inventories: Vec<Pattern>,
    pub prose: Vec<Pattern>,
    pub manuals: Vec<Pattern>,
    pub collector_errors: Vec<Pattern>,
}

/// One path.
#[derive(Serialize, Deserialize)]
pub(super) struct Compiled {
    pub regex: String,
    pub program: Option<Program>,
    /// Each group's name and index.
    pub names: Vec<(String, usize)>,
    /// The program that logs, where the path does not spell it.
    pub component: Option<String>,
    /// A verdict can do without what the file stands for.
    pub optional: bool,
    /// A path that fits has one text of each group. Most paths are so ruled out without a search.
    pub needs: Vec<Vec<String>>,
    /// And it ends in this.
    pub ending: String,
    /// How many names of a path it can cover. A search of only those is far shorter.
    pub most_names: usize,
}
