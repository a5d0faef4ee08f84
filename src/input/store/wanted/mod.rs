//! Derives from the rules which lines are worth fetching: a superset of those that can match.

mod conditions;
mod filter;
pub(super) mod levels;
mod measures;
mod patterns;
mod sieve;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use conditions::filter_of;
pub(super) use filter::{DIGIT, EDGE, Filter, Phrase};
use measures::Measure;
pub(super) use sieve::Sieve;

use crate::model::level::Level;
use crate::rule::RuleSet;
use crate::rule::pack::{Condition, Marker, Rule, Window};

/// One reason to fetch a line.
#[derive(Clone, Debug)]
pub(super) struct Clause {
    pub filter: Filter,
    /// The ids of the rules that it serves.
    pub rules: Vec<String>,
    /// A count can't stand in for its lines, since their order matters.
    pub needs_every_line: bool,
    pub measures: Vec<Measure>,
    /// It is one of the signs of an error, and would be sought without any rule.
    pub finds_errors: bool,
    /// What is asked since its rarest phrase has brought too many lines.
    pub narrowings: Vec<Narrowing>,
}

/// One of a filter's [`Filter::parts`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Narrowing {
    pub part: usize,
    pub extent: Extent,
}

/// How much of each phrase is sought. Its first word is costly to find, as it may be the end of a longer one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    CheapWords,
    FirstWord,
    Whole,
}

impl Clause {
    pub(super) fn new(filter: Filter) -> Clause {
        Clause {
            filter,
            rules: Vec::new(),
            needs_every_line: false,
            measures: Vec::new(),
            finds_errors: false,
            narrowings: Vec::new(),
        }
    }

    /// Whether it has several parts, of which the rarest is among the signs of `errors`.
    pub(super) fn is_sought_by_level(&self, errors: &[Clause]) -> bool {
        let is_sign = |filter: &&Filter| errors.iter().any(|error| error.filter == **filter);
        self.filter.parts().len() > 1 && self.filter.rarest().iter().all(is_sign)
    }

    pub(super) fn without_rarest_part(self) -> Clause {
        let rarest = self.filter.rarest();
        let others = self.filter.parts().iter().filter(|part| part.rarest() != rarest).cloned();
        Clause { filter: Filter::all(others), ..self }
    }

    /// For a notice: its rules, or else what it is sought for.
    pub(super) fn served(&self) -> impl Iterator<Item = &str> {
        let phases = self.rules.is_empty().then_some("the starts and stops of programs");
        self.rules.iter().map(String::as_str).chain(phases)
    }

    /// Whether a count can stand in for the lines that are like `example` in their `fixed` text.
    pub(super) fn allows_counting(&self, example: &str, level: Option<Level>, fixed: &str) -> bool {
        let may_differ = |measure: &Measure| measure.may_differ(example, fixed);
        !(self.filter.admits(example, level) && (self.needs_every_line || self.measures.iter().any(may_differ)))
    }
}

/// Gathers clauses, each filter once.
struct Clauses<'a> {
    rules: &'a RuleSet,
    by_filter: BTreeMap<Filter, Clause>,
}

/// What is sought in every log: errors, whatever a rule can match, and the starts and stops of programs.
pub(super) fn failures(rules: &RuleSet) -> Vec<Clause> {
    let mut clauses = Clauses { rules, by_filter: BTreeMap::new() };
    // An error that no rule knows is still reported.
    clauses.add(&Condition::Level(vec![Level::Error, Level::Fatal]), None, false);
    clauses.by_filter.values_mut().for_each(|clause| clause.finds_errors = true);
    for rule in rules.pack.rules() {
        rule.steps.iter().for_each(|step| clauses.add(step, Some(rule), rule.window != Window::None));
    }
    clauses.add_markers(|marker| marker != Marker::Ready);
    clauses.by_filter.into_values().collect()
}

/// What shows that the faults of the chosen rules have healed.
pub(super) fn recoveries(rules: &RuleSet, is_chosen: impl Fn(&Rule) -> bool) -> Vec<Clause> {
    let mut clauses = Clauses { rules, by_filter: BTreeMap::new() };
    for rule in rules.pack.rules().filter(|rule| is_chosen(rule)) {
        rule.recovery.iter().for_each(|recovery| clauses.add(&recovery.condition, Some(rule), true));
    }
    clauses.by_filter.into_values().collect()
}

/// What shows that a program has finished starting.
pub(super) fn readiness(rules: &RuleSet) -> Vec<Clause> {
    let mut clauses = Clauses { rules, by_filter: BTreeMap::new() };
    clauses.add_markers(|marker| marker == Marker::Ready);
    clauses.by_filter.into_values().collect()
}

impl Clauses<'_> {
    fn add(&mut self, condition: &Condition, rule: Option<&Rule>, needs_every_line: bool) {
        let measures = Measure::all_in(condition, self.rules);
        for filter in filter_of(condition, self.rules).into_alternatives() {
            let clause = self.by_filter.entry(filter).or_insert_with_key(|filter| Clause::new(filter.clone()));
            clause.needs_every_line |= needs_every_line;
            clause.measures.extend_from_slice(&measures);
            clause.rules.extend(rule.map(|rule| rule.id.clone()));
        }
    }

    fn add_markers(&mut self, is_chosen: impl Fn(Marker) -> bool) {
        let markers = self.rules.pack.phases.iter().flat_map(|phase| &phase.markers);
        markers.filter(|(marker, _)| is_chosen(*marker)).for_each(|(_, condition)| self.add(condition, None, true));
    }
}
