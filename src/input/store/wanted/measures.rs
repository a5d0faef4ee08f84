//! Finds where a condition tells one number from another. A count can't stand in for lines that differ there.

use regex::Regex;
use regex_syntax::hir::{Hir, HirKind};

use super::conditions::filter_of;
use super::filter::Filter;
use super::patterns::{ascii_members, is_digits};
use crate::rule::RuleSet;
use crate::rule::pack::{Condition, PatternKind};

/// A part of a condition that reads a number.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    /// The lines to which it may apply.
    filter: Filter,
    /// None where the number is compared.
    regex: Option<String>,
}

impl Measure {
    /// Even those under a `not`.
    pub(super) fn all_in(condition: &Condition, rules: &RuleSet) -> Vec<Measure> {
        let measure = |regex| vec![Measure { filter: filter_of(condition, rules), regex }];
        match condition {
            Condition::Comparing(..) => measure(None),
            Condition::Text(id) | Condition::Field(_, id) | Condition::FieldsFrom(_, id) => {
                let pattern = &rules.pack.patterns[*id as usize];
                let is_measure = pattern.kind == PatternKind::Regex
                    && regex_syntax::parse(&pattern.text).is_ok_and(|hir| reads_numbers(&hir));
                if is_measure { measure(Some(pattern.text.to_string())) } else { Vec::new() }
            }
            _ => condition.parts().iter().flat_map(|part| Measure::all_in(part, rules)).collect(),
        }
    }

    /// Whether it may come out differently for the lines that are like `example` in their `fixed` text.
    pub(super) fn may_differ(&self, example: &str, fixed: &str) -> bool {
        // A pattern that finds its number in the fixed text, as a port may be, holds for all of those lines.
        let is_settled = |regex: &str| Regex::new(regex).is_ok_and(|it| it.is_match(&fixed.replace("\\\"", "\"")));
        self.filter.admits(example, None) && !self.regex.as_deref().is_some_and(is_settled)
    }
}

/// As `[1-9]` and `\d{4,}` do.
fn reads_numbers(hir: &Hir) -> bool {
    let digits = |hir: &Hir| match hir.kind() {
        HirKind::Class(class) => Some(ascii_members(class)).filter(|members| is_digits(members)),
        _ => None,
    };
    match hir.kind() {
        HirKind::Repetition(repetition) if digits(&repetition.sub).is_some() => {
            repetition.min > 1 || repetition.max.is_some() || reads_numbers(&repetition.sub)
        }
        kind => digits(hir).is_some_and(|members| members.len() < 10) || kind.subs().iter().any(reads_numbers),
    }
}
