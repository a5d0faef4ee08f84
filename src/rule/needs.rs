//! What a record must have for a condition to stand a chance.

use super::literals::{FAST_LENGTH, worth};
use super::pack::{Condition, Pack, Pattern, PatternId, PatternKind};

/// A condition can hold only where one of these does.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    /// The record has a literal of one of these patterns.
    pub patterns: Vec<PatternId>,
    /// Or it is an error and has a literal of one of these.
    pub patterns_in_errors: Vec<PatternId>,
    /// The record is an error.
    pub error: bool,
    /// The record is an Event of the type Warning. Those are parsed anyway.
    pub warning_event: bool,
    /// The record is an Event of any type.
    pub event: bool,
    /// Nothing is known: every record must be tried.
    pub anything: bool,
}

impl Needs {
    pub(crate) fn of(condition: &Condition, pack: &Pack) -> Needs {
        let mut needs = Needs::default();
        needs.add(condition, pack);
        needs
    }

    /// The shortest literal, if it is too short for the fast search.
    pub(crate) fn short_literal<'a>(&self, pack: &'a Pack) -> Option<&'a str> {
        self.literals(pack).min_by_key(|literal| literal.len()).filter(|literal| literal.len() < FAST_LENGTH)
    }

    fn add(&mut self, condition: &Condition, pack: &Pack) {
        match condition {
            _ if condition.needs_object() => {}
            Condition::Format(names) if names.iter().all(|name| matches!(&**name, "event" | "event-table")) => {
                self.event = true
            }
            Condition::Comparing(inner, _) => self.add(inner, pack),
            Condition::Text(id) | Condition::Field(_, id) => self.add_pattern(*id, pack),
            Condition::FieldsFrom(key, value) => {
                let literals = |id: &&PatternId| worth(pack.patterns[**id as usize].literals.iter().map(|it| &**it));
                self.add_pattern(*std::cmp::max_by_key(value, key, literals), pack);
            }
            Condition::Level(_) if admits_only_errors(condition) => self.error = true,
            Condition::Level(_) | Condition::Format(_) | Condition::Not(_) | Condition::Value(..) => {
                self.anything = true
            }
            Condition::Any(parts) => parts.iter().for_each(|part| self.add(part, pack)),
            Condition::All(parts) => {
                let best = parts.iter().rev().map(|part| Needs::of(part, pack)).max_by_key(|needs| needs.rarity(pack));
                let best = best.unwrap_or(Needs { anything: true, ..Needs::default() });
                let only_errors = parts.iter().any(admits_only_errors);
                if only_errors { &mut self.patterns_in_errors } else { &mut self.patterns }.extend(best.patterns);
                self.patterns_in_errors.extend(best.patterns_in_errors);
                self.error |= best.error;
                let only_warnings = parts.iter().any(|part| admits_only_warnings(part, pack));
                self.warning_event |= best.warning_event || best.event && only_warnings;
                self.event |= best.event && !only_warnings;
                self.anything |= best.anything;
            }
        }
    }

    fn add_pattern(&mut self, id: PatternId, pack: &Pack) {
        if pack.patterns[id as usize].literals.is_empty() {
            self.anything = true;
        } else {
            self.patterns.push(id);
        }
    }

    fn literals<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = &'a str> {
        let patterns = self.patterns.iter().chain(&self.patterns_in_errors);
        patterns.flat_map(|id| &pack.patterns[*id as usize].literals).map(|literal| &**literal)
    }

    /// Long literals beat being an error, which beats short literals.
    fn rarity(&self, pack: &Pack) -> (bool, bool, bool, bool, (usize, isize)) {
        let (shortest, count) = worth(self.literals(pack));
        let fast = count == 0 || shortest >= FAST_LENGTH;
        (!self.anything, fast, !self.error, !(self.event || self.warning_event), (shortest, count))
    }
}

fn admits_only_errors(condition: &Condition) -> bool {
    matches!(condition, Condition::Level(levels) if levels.iter().all(|level| level.is_error()))
}

fn admits_only_warnings(condition: &Condition, pack: &Pack) -> bool {
    let is_warning = |pattern: &Pattern| pattern.kind == PatternKind::Equals && *pattern.text == *"Warning";
    matches!(condition, Condition::Field(key, id) if key == "type" && is_warning(&pack.patterns[*id as usize]))
}
