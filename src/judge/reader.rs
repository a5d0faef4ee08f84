//! Reads values and tests conditions on one sample at a time, with the object that it is about beside it.

use std::sync::Arc;

use super::case::Case;
use crate::cluster::{Object, View};
use crate::facts::Sample;
use crate::format::Format;
use crate::model::level::Level;
use crate::model::object::ObjectRef;
use crate::rule::Evaluator;
use crate::rule::pack::{Condition, Rule};

pub(super) struct Reader<'a> {
    pub case: &'a Case<'a>,
    evaluator: Evaluator<'a>,
    sample: Option<Arc<Sample>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(case: &'a Case<'a>, evaluator: Evaluator<'a>) -> Reader<'a> {
        Reader { case, evaluator, sample: None }
    }

    pub(super) fn load(&mut self, sample: &Arc<Sample>) {
        let is_loaded = self.sample.replace(sample.clone()).is_some_and(|last| Arc::ptr_eq(&last, sample));
        let record = self.evaluator.next_record(&self.case.writer(sample.share).origin);
        if !is_loaded {
            sample.parse_into(record, &self.case.share(sample.share).origin);
        }
        if let Some(object) = &sample.object {
            let container = self.value("fields.container");
            self.look_at(object, container, None);
        }
    }

    /// Loads the sample, and gives all that a condition can see of its record.
    pub(super) fn saying_of(&mut self, sample: &Arc<Sample>) -> (Format, Option<Level>, Vec<u8>) {
        self.load(sample);
        let record = self.evaluator.record();
        (record.format, record.level, record.bytes().to_vec())
    }

    /// Makes it the object that `object:` and `{object.…}` see.
    pub(super) fn look_at(&mut self, object: &Arc<Object>, container: Option<String>, calls: Option<String>) {
        let (view, inventory) = (View { object: object.clone(), container, calls }, &self.case.inventory);
        self.evaluator.set_object(Box::new(move |path| inventory.values(&view, path)));
    }

    /// It may compare the values that the rule captures.
    pub(super) fn holds(&mut self, rule: &Rule, condition: Option<&Condition>) -> bool {
        let Some(condition) = condition else { return true };
        let mut compared = Vec::new();
        condition.compared_names(&mut compared);
        self.evaluator.want(compared.into_iter());
        self.evaluator.capture_from(rule.steps.iter());
        self.evaluator.extract(rule);
        self.evaluator.holds(condition)
    }

    /// Forgets earlier values. Captures only those named, which saves running further regexes.
    pub(super) fn capture<'n>(&mut self, rule: &Rule, first: &[&Condition], names: impl Iterator<Item = &'n str>) {
        let names: Vec<_> = names.filter_map(|name| self.case.pack.name(name)).collect();
        self.evaluator.want(names.iter());
        if !names.is_empty() {
            self.evaluator.capture_from(first.iter().copied().chain(&*rule.steps));
            self.evaluator.extract(rule);
        }
    }

    /// Goes on capturing what is still missing, by the condition that the pack has under this name.
    pub(super) fn capture_by(&mut self, name: &str) {
        self.evaluator.capture_from(self.case.pack.named.get(name).into_iter());
    }

    pub(super) fn writer_object(&self) -> Option<&ObjectRef> {
        self.case.writer(self.sample.as_ref()?.share).object.as_ref()
    }

    /// As it may be shown.
    pub(super) fn value(&self, name: &str) -> Option<String> {
        Some(self.sample.as_ref()?.conceal(&self.evaluator.value(&self.case.pack.name(name)?)?))
    }
}
