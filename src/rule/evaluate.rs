//! Tests conditions on a record, and gives the values that they capture.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use compact_str::CompactString;
use foldhash::HashSet;

use super::RuleSet;
use super::pack::{
    Comparison, Condition, GroupId, Name, Operand, POD, Pattern, PatternId, PatternKind, Rule, WORKLOAD,
};
use super::searcher::Searcher;
use crate::format::Record;
use crate::model::origin::{Origin, workload_of};
use crate::model::text::lossy;
use crate::regexes::{Groups, Regex};

/// One thread's record, and its scratch space for matching it.
pub(crate) struct Evaluator<'r> {
    rules: &'r RuleSet,
    record: Record,
    origin: Origin,
    object: Option<ObjectValues<'r>>,
    /// The values at each path that was asked for. Many rules ask for the same.
    known_paths: RefCell<Vec<(CompactString, Rc<[String]>)>>,
    /// Counts records, so that nothing needs clearing between them.
    serial: u64,
    /// For each pattern, the last record that had its literal, or [`UNSOUGHT`].
    literal_seen: Vec<u64>,
    /// Whether the literals of this record were sought.
    filtered: bool,
    /// Whether it may pass over a pattern for lack of its literals, remember a result, and backtrack.
    shortcuts: bool,
    /// For each pattern, the last record in whose texts it was sought, and whether it was found.
    last_search: Vec<(u64, bool)>,
    groups: Groups,
    wanted: Vec<GroupId>,
    captured: Vec<(GroupId, Captured)>,
}

/// Gives the values at a path from the object at hand.
pub(crate) type ObjectValues<'r> = Box<dyn Fn(&str) -> Vec<String> + 'r>;

enum Captured {
    InRecord(Range<usize>),
    /// From the origin or the object.
    Elsewhere(Box<[u8]>),
}

const UNSOUGHT: u64 = u64::MAX;

impl<'r> Evaluator<'r> {
    /// `sought` are the patterns for which [`Evaluator::saw_literal_of`] will be called. With none, it is the plain
    /// evaluator that the fast one is tested against.
    pub(crate) fn new(rules: &'r RuleSet, sought: Option<&[PatternId]>) -> Evaluator<'r> {
        let mut literal_seen = vec![UNSOUGHT; rules.pack.patterns.len()];
        sought.into_iter().flatten().for_each(|id| literal_seen[*id as usize] = 0);
        Evaluator {
            rules,
            record: Record::default(),
            origin: Origin::default(),
            object: None,
            known_paths: RefCell::default(),
            serial: 1,
            last_search: vec![(0, false); literal_seen.len()],
            literal_seen,
            filtered: false,
            shortcuts: sought.is_some(),
            groups: Groups::default(),
            wanted: Vec::new(),
            captured: Vec::new(),
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// For one that is parsed after [`Evaluator::object_admits`] was asked.
    pub(crate) fn record_mut(&mut self) -> &mut Record {
        &mut self.record
    }

    /// False only if the object keeps the condition from holding, whatever the record says.
    pub(crate) fn object_admits(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Any(parts) => parts.iter().any(|part| self.object_admits(part)),
            Condition::All(_) | Condition::Comparing(..) => condition.parts().iter().all(|it| self.object_admits(it)),
            Condition::Value(Name::Object(_), _) => self.holds(condition),
            _ => true,
        }
    }

    /// Lets conditions and names see an object beside the record.
    pub(crate) fn set_object(&mut self, object: ObjectValues<'r>) {
        self.object = Some(object);
        self.known_paths.get_mut().clear();
    }

    /// The record, to be parsed anew.
    pub(crate) fn next_record(&mut self, origin: &Origin) -> &mut Record {
        if self.origin != *origin {
            self.origin = origin.clone();
        }
        self.object = None;
        self.serial += 1;
        self.filtered = false;
        &mut self.record
    }

    /// Says that of the sought patterns, only these have a literal in the record.
    pub(crate) fn saw_literal_of(&mut self, patterns: impl Iterator<Item = PatternId>) {
        self.filtered = true;
        patterns.for_each(|id| self.literal_seen[id as usize] = self.serial);
    }

    /// Forgets all values, and says which to capture from now on.
    pub(crate) fn want<'n>(&mut self, names: impl Iterator<Item = &'n Name>) {
        self.captured.clear();
        self.wanted.clear();
        self.also_want(names);
    }

    fn also_want<'n>(&mut self, names: impl Iterator<Item = &'n Name>) {
        for name in names {
            match name {
                Name::Group(group) => self.wanted.push(*group),
                Name::Workload => self.wanted.extend([WORKLOAD, POD]),
                Name::Field(_) | Name::Origin(_) | Name::Object(_) => {}
            }
        }
    }

    pub(crate) fn want_all(&mut self) {
        self.captured.clear();
        self.wanted = (0..self.rules.pack.groups.len() as GroupId).collect();
    }

    /// Tests a condition and captures the wanted values from it.
    pub(crate) fn matches(&mut self, condition: &Condition) -> bool {
        self.test(condition, true)
    }

    /// Captures from each of the conditions that holds, while a value is still wanted.
    pub(crate) fn capture_from<'c>(&mut self, conditions: impl Iterator<Item = &'c Condition>) {
        let mut groups = Vec::new();
        for condition in conditions {
            if self.wanted.iter().all(|group| self.group(*group).is_some()) {
                return;
            }
            groups.clear();
            self.rules.pack.groups_of(condition, &mut groups);
            if groups.iter().any(|group| self.is_missing(*group)) {
                self.matches(condition);
            }
        }
    }

    pub(crate) fn holds(&mut self, condition: &Condition) -> bool {
        self.test(condition, false)
    }

    /// Runs those of the rule's `extract` conditions that can give a value that is still wanted.
    pub(crate) fn extract(&mut self, rule: &Rule) {
        for extract in &*rule.extract {
            if extract.groups.iter().any(|group| self.is_missing(*group)) {
                self.matches(&extract.condition);
            }
        }
    }

    /// A path with several values gives them as a list.
    pub(crate) fn value(&self, name: &Name) -> Option<Cow<'_, [u8]>> {
        let value = match name {
            Name::Group(group) => self.group(*group),
            Name::Workload => {
                let of_pod = || Some(workload_of(str::from_utf8(self.group(POD)?).ok()?).as_bytes());
                self.group(WORKLOAD).or_else(of_pod)
            }
            Name::Field(key) => self.record.field(key),
            Name::Origin(part) => self.origin.get(*part).map(str::as_bytes),
            Name::Object(_) => {
                return Some(self.values(name).join(", ").into_bytes().into()).filter(|it: &Cow<'_, _>| !it.is_empty());
            }
        };
        value.filter(|value| !value.is_empty()).map(Cow::Borrowed)
    }

    fn values(&self, name: &Name) -> Rc<[String]> {
        let Name::Object(path) = name else {
            return Rc::from_iter(self.value(name).map(|value| lossy(&value).into_owned()));
        };
        let Some(values_at) = &self.object else { return Rc::default() };
        let mut known = self.known_paths.borrow_mut();
        if let Some((_, values)) = known.iter().find(|(own, _)| own == path) {
            return values.clone();
        }
        let mut values = values_at(path);
        if values.len() > 1 {
            let mut seen = HashSet::default();
            values.retain(|value| seen.insert(value.clone()));
        }
        known.push_mut((path.into(), values.into())).1.clone()
    }

    fn group(&self, group: GroupId) -> Option<&[u8]> {
        self.captured.iter().find(|(id, _)| *id == group).map(|(_, captured)| match captured {
            Captured::InRecord(span) => &self.record.bytes()[span.clone()],
            Captured::Elsewhere(value) => value,
        })
    }

    fn is_missing(&self, group: GroupId) -> bool {
        self.wanted.contains(&group) && self.group(group).is_none()
    }

    fn test(&mut self, condition: &Condition, capture: bool) -> bool {
        match condition {
            Condition::Text(id) => self.may_match(*id) && self.on_texts(*id, capture),
            Condition::Field(key, id) => {
                self.may_match(*id) && self.record.find(key).is_some_and(|value| self.on_value(*id, value, capture))
            }
            Condition::FieldsFrom(prefix, id) => {
                let prefix = self.rules.pack.patterns[*prefix as usize].text.as_bytes();
                self.on_any(*id, capture, |record, index| record.value_if_key_begins(index, prefix))
            }
            Condition::Value(name, id) => {
                self.values(name).iter().any(|value| self.on_outer_value(*id, value, capture))
            }
            Condition::Comparing(inner, comparisons) => self.compares(inner, comparisons, capture),
            Condition::Format(names) => names.iter().any(|name| name == self.record.format.name(&self.rules.formats)),
            Condition::Level(levels) => self.record.level.is_some_and(|level| levels.contains(&level)),
            Condition::Any(parts) => parts.iter().any(|part| match part {
                Condition::Text(id) => self.may_match(*id) && self.on_texts(*id, capture),
                _ => self.test(part, capture),
            }),
            Condition::All(parts) => {
                let before = self.captured.len();
                let holds = parts.iter().all(|part| self.test(part, capture));
                if !holds {
                    self.captured.truncate(before);
                }
                holds
            }
            Condition::Not(inner) => !self.test(inner, false),
        }
    }

    /// The compared values are captured whether or not anyone else wants them.
    fn compares(&mut self, inner: &Condition, comparisons: &[Comparison], capture: bool) -> bool {
        let (wanted, captured) = (self.wanted.len(), self.captured.len());
        let operands = comparisons.iter().flat_map(|comparison| [&comparison.left, &comparison.right]);
        self.also_want(
            operands.filter_map(|operand| if let Operand::Name(name) = operand { Some(name) } else { None }),
        );
        let holds = self.test(inner, true) && comparisons.iter().all(|comparison| self.is_true(comparison));
        self.wanted.truncate(wanted);
        if !holds || !capture {
            self.captured.truncate(captured);
        }
        holds
    }

    fn is_true(&self, comparison: &Comparison) -> bool {
        let values = |operand: &Operand| match operand {
            Operand::Name(name) => self.values(name),
            Operand::Constants(constants) => constants[..].into(),
        };
        comparison.operator.holds(&values(&comparison.left), &values(&comparison.right))
    }

    fn on_outer_value(&mut self, id: PatternId, value: &str, capture: bool) -> bool {
        let (pattern, value) = (self.pattern(id), value.as_bytes());
        if pattern.kind != PatternKind::Regex {
            return value == pattern.text.as_bytes();
        }
        let Searcher::Regex(regex) = self.searcher(id) else { return false };
        let matches = search(regex, value, &mut self.groups, self.shortcuts);
        if matches && capture {
            self.capture(pattern, |place| Captured::Elsewhere(value[place].into()));
        }
        matches
    }

    fn pattern(&self, id: PatternId) -> &'r Pattern {
        &self.rules.pack.patterns[id as usize]
    }

    #[inline]
    fn searcher(&self, id: PatternId) -> &'r Searcher {
        self.rules.searchers[id as usize].get(self.pattern(id))
    }

    /// False if the pattern's literals were sought in the record, and none is there.
    #[inline]
    fn may_match(&self, id: PatternId) -> bool {
        let seen = self.literal_seen[id as usize];
        !self.filtered || seen == UNSOUGHT || seen == self.serial
    }

    /// On the message and each value. Many rules share a pattern, so its result is kept for the record.
    fn on_texts(&mut self, id: PatternId, capture: bool) -> bool {
        let (serial, was_found) = self.last_search[id as usize];
        if self.shortcuts && serial == self.serial && !(was_found && capture && self.gives_missing_value(id)) {
            return was_found;
        }
        let is_found = (!self.shortcuts || self.may_lie_in_record(id))
            && self.on_any(id, capture, |record, index| record.searched(index));
        self.last_search[id as usize] = (self.serial, is_found);
        is_found
    }

    /// One search of the whole record mostly saves one for each of its values, unless the sweep has found its literal.
    fn may_lie_in_record(&self, id: PatternId) -> bool {
        let was_sought = self.filtered && self.literal_seen[id as usize] != UNSOUGHT;
        match self.searcher(id) {
            _ if was_sought => true,
            Searcher::Text(finder) => finder.find(self.record.bytes()).is_some(),
            Searcher::Regex(regex) => regex.may_match_within(self.record.bytes()),
        }
    }

    fn on_any(&mut self, id: PatternId, capture: bool, value: impl Fn(&Record, usize) -> Option<Range<usize>>) -> bool {
        (0..=self.record.field_count())
            .any(|index| value(&self.record, index).is_some_and(|span| self.on_value(id, span, capture)))
    }

    #[inline]
    fn on_value(&mut self, id: PatternId, span: Range<usize>, capture: bool) -> bool {
        let (pattern, text) = (self.pattern(id), &self.record.bytes()[span.clone()]);
        if pattern.kind == PatternKind::Equals {
            return text == pattern.text.as_bytes();
        }
        let matches = match self.searcher(id) {
            Searcher::Text(finder) => text.len() >= pattern.text.len() && finder.find(text).is_some(),
            Searcher::Regex(regex) => search(regex, text, &mut self.groups, self.shortcuts),
        };
        if matches && capture && self.gives_missing_value(id) {
            self.capture(pattern, |place| Captured::InRecord(span.start + place.start..span.start + place.end));
        }
        matches
    }

    fn gives_missing_value(&self, id: PatternId) -> bool {
        self.pattern(id).groups.iter().any(|(_, group)| self.is_missing(*group))
    }

    /// Keeps the groups of the match that was found last.
    fn capture(&mut self, pattern: &Pattern, value_at: impl Fn(Range<usize>) -> Captured) {
        for &(index, group) in &pattern.groups {
            let place = self.groups.get(index).filter(|place| !place.is_empty());
            self.captured.extend(place.map(|place| (group, value_at(place))));
        }
    }
}

#[inline]
fn search(regex: &Regex, text: &[u8], groups: &mut Groups, may_backtrack: bool) -> bool {
    if may_backtrack { regex.search(text, groups) } else { regex.search_in_full(text, groups) }
}
