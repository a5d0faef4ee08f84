//! Every record of an input, as rules would see it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::cluster::{ClusterState, status_records};
use crate::format::{Formats, Header, Record};
use crate::input::{LeftOut, Sink};
use crate::model::Problem;
use crate::model::origin::Origin;
use crate::model::text::lossy;
use crate::model::time::Timestamp;
use crate::rule::RuleSet;
use crate::scan::{Chunk, Consumer, Matcher, Options, Plan};

pub(crate) struct Parsed<'a> {
    pub path: &'a str,
    pub line: u64,
    pub time: Option<Timestamp>,
    /// The record as it was written, without its envelope.
    pub text: &'a [u8],
    format: &'a str,
    pub origin: &'a Origin,
    pub record: &'a Record,
}

/// Gives `each` the records in order, and returns what could not be read.
pub(crate) fn each_record(
    options: &Options,
    formats: &Formats,
    read: impl FnOnce(&mut dyn Sink),
    each: &mut dyn FnMut(Parsed<'_>),
) -> Vec<Problem> {
    let mut lister = Lister { each, record: Record::default(), lines_before: 0, time: None, problems: Vec::new() };
    let mut no_rules = RuleSet::empty();
    no_rules.formats = formats.clone();
    Plan::new(&no_rules, options).scan(&mut lister, read);
    lister.problems
}

struct Lister<'a> {
    each: &'a mut dyn FnMut(Parsed<'_>),
    record: Record,
    lines_before: u64,
    time: Option<Timestamp>,
    problems: Vec<Problem>,
}

impl Consumer for Lister<'_> {
    fn take(&mut self, chunk: &Chunk, _: &mut Matcher<'_>) {
        let path = &chunk.log.stream.path;
        for place in chunk.records() {
            self.time = place.parse(&mut self.record).or(self.time);
            let (line, format) = (place.line(self.lines_before), place.header().format.name(&chunk.log.formats));
            let (text, origin) = (&place.text(), place.origin());
            (self.each)(Parsed { path, line, time: self.time, text, format, origin, record: &self.record });
        }
        self.lines_before += chunk.newlines();
        if let Some(problem) = &chunk.problem {
            self.problem(path, problem.clone());
        }
        if chunk.is_last {
            self.lines_before = 0;
            self.time = None;
        }
    }

    fn left_out(&mut self, _: LeftOut) {}

    fn notice(&mut self, _: String) {}

    fn state(&mut self, state: ClusterState) {
        let ClusterState::Object(object) = state else { return };
        for status in status_records(&object) {
            let (text, origin) = (status.text.as_bytes(), &Origin::default());
            let formats = &Formats::default();
            self.record.parse(text, Header::of(text, formats), formats);
            let (path, line, time) = (&object.path, object.line, status.time);
            (self.each)(Parsed { path, line, time, format: "json", origin, record: &self.record, text });
        }
    }

    fn problem(&mut self, path: &str, message: String) {
        self.problems.push(Problem { path: path.to_owned(), message });
    }
}

impl Serialize for Parsed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("path", self.path)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("format", self.format)?;
        map.serialize_entry("time", &self.time)?;
        map.serialize_entry("level", &self.record.level)?;
        map.serialize_entry("message", &lossy(self.record.message()))?;
        map.serialize_entry("fields", &fields(self.record))?;
        map.serialize_entry("origin", self.origin)?;
        map.serialize_entry("count", &self.record.count)?;
        map.end()
    }
}

fn fields(record: &Record) -> BTreeMap<Cow<'_, str>, Values<'_>> {
    let mut fields: BTreeMap<_, Values<'_>> = BTreeMap::new();
    for (key, value) in record.fields() {
        let value = lossy(&record.bytes()[value]);
        fields.entry(lossy(key)).or_default().0.push(value);
    }
    fields
}

/// Those of one key: a list only where the key repeats.
#[derive(Default)]
struct Values<'a>(Vec<Cow<'a, str>>);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}
