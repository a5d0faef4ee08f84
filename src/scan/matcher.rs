//! Parses a chunk's candidate records and tries the rules on them.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use super::assembly::Tools;
use super::chunk::{Candidate, Chunk, Place};
use super::filter::{Filter, Found, Marks};
use super::frame::Framer;
use super::hit::{Finding, Hit, Hits, Identity, Occurrence, VALUE_END};
use super::plan::Plan;
use super::repeated::Repeated;
use super::template;
use super::times::{self, InheritedTime};
use crate::format::{Format, Header, Record, Unwrapper};
use crate::model::origin::Origin;
use crate::model::severity::Severity;
use crate::model::time::{SECOND, Timestamp};
use crate::rule::index::Urgency;
use crate::rule::pack::{Condition, Name, Rule};
use crate::rule::probe::Purpose;
use crate::rule::{Evaluator, ObjectValues};

/// A longer value is cut, so that a subject's size has a bound.
const MAX_VALUE: usize = 512;

/// A record outside any chunk: a line that was kept unparsed, or one that tells an object's status.
pub(crate) struct Loose<'a> {
    pub text: &'a [u8],
    pub header: Header,
    pub origin: &'a Origin,
}

/// One thread's means of scanning chunks.
pub(crate) struct Matcher<'p> {
    plan: &'p Plan<'p>,
    pub(super) filter: Arc<Filter>,
    framer: Framer,
    evaluator: Evaluator<'p>,
    marks: Marks,
    found: Vec<Found>,
    to_try: Vec<u32>,
    /// The rules that matched the record at hand.
    matched: Vec<&'p Rule>,
    repeated: Repeated,
    scratch: Record,
}

impl<'p> Matcher<'p> {
    pub(super) fn new(plan: &'p Plan<'p>) -> Matcher<'p> {
        let unwrapper = if plan.options.prefilter { Unwrapper::with_memory } else { Unwrapper::new };
        Matcher { framer: Framer::new(unwrapper(&plan.rules.formats)), ..Matcher::for_loose_records(plan) }
    }

    /// One that scans no chunks needs no memory of their lines.
    pub(crate) fn for_loose_records(plan: &'p Plan<'p>) -> Matcher<'p> {
        Matcher {
            plan,
            filter: plan.filter.clone(),
            framer: Framer::default(),
            evaluator: plan.evaluator(),
            marks: Marks::default(),
            found: Vec::new(),
            to_try: Vec::new(),
            matched: Vec::new(),
            repeated: Repeated::default(),
            scratch: Record::default(),
        }
    }

    /// What it learns of the lines at a log's ends serves the scan too.
    pub(super) fn unwrapper(&mut self) -> &mut Unwrapper {
        &mut self.framer.unwrapper
    }

    pub(super) fn scan(&mut self, chunk: &mut Chunk) {
        let (plan, buffer) = (self.plan, &mut chunk.buffer);
        let origin = &chunk.log.stream.origin;
        let tools = Tools {
            index: &plan.index,
            filter: &self.filter,
            prefilter: plan.options.prefilter,
            origin,
            formats: &plan.rules.formats,
        };
        self.framer.frame(buffer, tools);
        self.find_hits(chunk);
    }

    /// The part of a scan that depends on the log's calendar, and is done again if that was guessed wrong.
    pub(super) fn find_hits(&mut self, chunk: &mut Chunk) {
        let (mut hits, mut inherited) = (std::mem::take(&mut chunk.buffer.hits), InheritedTime::default());
        hits.clear();
        self.repeated.clear();
        for (index, candidate) in chunk.buffer.frame.candidates.iter().enumerate() {
            if candidate.urgency == Urgency::Now {
                self.examine(chunk, candidate, &mut inherited, &mut hits);
            } else {
                let finding = Finding::Deferred { candidate: index };
                hits.list.push(Hit::new(candidate.entry, finding));
            }
        }
        times::note_ends(chunk, &mut self.scratch, &mut hits);
        hits.in_scope = times::in_scope(chunk, &self.plan.options.scope, &mut self.scratch);
        chunk.buffer.hits = hits;
    }

    /// What a [`Finding::Deferred`] record might show.
    pub(crate) fn purposes(&self, chunk: &Chunk, candidate: usize) -> impl Iterator<Item = Purpose> {
        let (index, literals) = (&self.plan.index, chunk.literals_of(&chunk.buffer.frame.candidates[candidate]));
        literals.iter().flat_map(|literal| index.probes_of(*literal)).map(|probe| index.probes[*probe as usize].purpose)
    }

    /// Adds the hits of a [`Finding::Deferred`] record to those of the earlier ones in its chunk.
    pub(crate) fn examine_late(
        &mut self,
        chunk: &Chunk,
        candidate: usize,
        inherited: &mut InheritedTime,
        hits: &mut Hits,
    ) {
        if hits.list.is_empty() {
            self.repeated.clear();
        }
        self.examine(chunk, &chunk.buffer.frame.candidates[candidate], inherited, hits);
    }

    /// Replaces `hits` with those of a record that lies in no chunk, and gives the record.
    pub(crate) fn examine_loose(&mut self, loose: Loose<'_>, hits: &mut Hits) -> &Record {
        hits.clear();
        self.evaluator.next_record(loose.origin).parse(loose.text, loose.header, &self.plan.rules.formats);
        self.choose_probes(None);
        self.try_probes(0, loose.origin, false, hits);
        self.evaluator.record()
    }

    /// Tries the probes on an object and on the record that stands for it. Few objects need that, so it is made late.
    pub(crate) fn examine_object(
        &mut self,
        object: ObjectValues<'p>,
        probes: &[u32],
        record: impl FnOnce() -> String,
        hits: &mut Hits,
    ) -> Option<String> {
        let (plan, origin) = (self.plan, &Origin::default());
        self.evaluator.next_record(origin);
        self.evaluator.set_object(object);
        probes.clone_into(&mut self.to_try);
        self.to_try.retain(|probe| !plan.options.prefilter || self.evaluator.object_admits(plan.condition(*probe)));
        let (text, formats) = ((!self.to_try.is_empty()).then(record)?, &plan.rules.formats);
        self.evaluator.record_mut().parse(text.as_bytes(), Header::of(text.as_bytes(), formats), formats);
        self.try_probes(0, origin, false, hits);
        Some(text)
    }

    fn examine(&mut self, chunk: &Chunk, candidate: &Candidate, inherited: &mut InheritedTime, hits: &mut Hits) {
        let (entry, first) = (candidate.entry, hits.list.len());
        let place = chunk.place(entry);
        let own_time = place.parse(self.evaluator.next_record(place.origin()));
        let key = self.plan.options.prefilter.then(|| self.repeated.key(self.evaluator.record(), place.origin_index()));
        match key.as_ref().and_then(|key| self.repeated.hits_of(self.evaluator.record(), key)) {
            Some(earlier) => hits.repeat(earlier, entry, self.evaluator.record()),
            None => {
                self.choose_probes(Some(chunk.literals_of(candidate)).filter(|_| !candidate.is_opaque));
                self.try_probes(entry, place.origin(), place.header().is_error(), hits);
                if let Some(key) = key {
                    self.repeated.keep(self.evaluator.record(), key, first..hits.list.len());
                }
            }
        }
        if hits.list.len() > first {
            let time = inherited.at(chunk, entry, own_time, &mut self.scratch);
            let identity = own_time.map_or(Identity::Unknown, |time| self.identity(place, time));
            for hit in &mut hits.list[first..] {
                hit.time = time;
                hit.age = self.evaluator.record().age;
                hit.identity = identity;
            }
        }
    }

    /// Adds the hits of the record that the evaluator holds.
    fn try_probes(&mut self, entry: u32, origin: &Origin, is_error: bool, hits: &mut Hits) {
        let first = hits.list.len();
        let covered = self.plan.options.scope.covers_place(origin, self.evaluator.record().bytes());
        let mut explained = !covered || !is_error;
        self.matched.clear();
        let mut met = None;
        for index in 0..self.to_try.len() {
            let probe = self.to_try[index];
            let (purpose, condition) = (self.plan.index.probes[probe as usize].purpose, self.plan.condition(probe));
            let finding = match purpose {
                _ if met == Some(purpose) => continue,
                Purpose::Step { rule, step } if covered => self.occurrence(rule, step, condition, hits),
                Purpose::Step { .. } => None,
                Purpose::Recovery { rule } => self.recovery(rule, condition, hits),
                Purpose::Marker { phase, marker } => {
                    self.evaluator.holds(condition).then_some(Finding::Marker { phase, marker })
                }
                Purpose::Harmless => {
                    explained = explained || self.is_explained() || self.evaluator.holds(condition);
                    None
                }
            };
            if let Some(finding) = finding {
                hits.list.push(Hit::new(entry, finding));
                met = Some(purpose);
            }
        }
        if self.matched.len() > 1 {
            self.give_way(first, hits);
        }
        if !explained && !self.is_explained() {
            let start = hits.text.len();
            template::write(self.evaluator.record(), &mut hits.text);
            let finding = Finding::Unexplained { template: start..hits.text.len() };
            hits.list.push(Hit::new(entry, finding));
        }
    }

    /// A catch-all that only watches for persistence knows nothing about the error.
    fn is_explained(&self) -> bool {
        self.matched.iter().any(|rule| !rule.gives_way_to_any() || rule.severity > Severity::Info)
    }

    /// `literals` are those in the raw record, if it can hide none.
    fn choose_probes(&mut self, literals: Option<&[u32]>) {
        let index = &self.plan.index;
        self.to_try.clear();
        if !self.plan.options.prefilter {
            return self.to_try.extend(0..index.probes.len() as u32);
        }
        self.found.clear();
        if literals.is_none() {
            self.filter.search::<false>(self.evaluator.record().bytes(), &mut self.marks, &mut self.found);
        }
        self.to_try.extend(&index.on_every_record);
        if self.evaluator.record().format.is_event() {
            self.to_try.extend(&index.on_event);
        }
        if self.evaluator.record().level.is_some_and(|level| level.is_error()) {
            self.to_try.extend(&index.on_error);
        }
        let literals = literals.unwrap_or_default().iter().copied().chain(self.found.iter().map(|found| found.literal));
        literals.clone().for_each(|literal| self.to_try.extend_from_slice(index.probes_of(literal)));
        self.evaluator.saw_literal_of(literals.flat_map(|literal| index.patterns_of(literal)).copied());
        self.to_try.sort_unstable();
        self.to_try.dedup();
    }

    fn occurrence(&mut self, id: u32, step: u8, condition: &Condition, hits: &mut Hits) -> Option<Finding> {
        let rule = self.plan.rules.pack.rule(id);
        let is_outdone = rule.gives_way_to_any() && self.matched.iter().any(|other| rule.gives_way_to(other));
        if is_outdone && rule.only_at_end.is_none() {
            return None;
        }
        self.evaluator.want(rule.subject_names().chain(rule.key.iter().flatten()));
        if !self.evaluator.matches(condition) {
            return None;
        }
        // Whether the log ends in the record is not known yet, so such a match explains nothing and the judge weighs it.
        let is_provisional = rule.only_at_end.as_ref().is_some_and(|only| self.evaluator.holds(only));
        match (is_provisional, is_outdone) {
            (false, true) => return None,
            (false, false) => self.matched.push(rule),
            (true, _) => {}
        }
        self.evaluator.extract(rule);
        let subject = self.write_values(rule.subject_names(), hits);
        let key = rule.key.as_ref().map_or(subject.clone(), |key| self.write_values(key.iter(), hits));
        let is_echo = rule.repeat.as_ref().is_some_and(|repeat| self.evaluator.holds(repeat));
        let Record { count, lasted, .. } = *self.evaluator.record();
        Some(Finding::Occurrence(Occurrence { rule: id, step, subject, key, is_echo, count, lasted }))
    }

    fn recovery(&mut self, id: u32, condition: &Condition, hits: &mut Hits) -> Option<Finding> {
        let rule = self.plan.rules.pack.rule(id);
        self.evaluator.want(rule.key_names());
        self.evaluator.matches(condition).then(|| {
            self.evaluator.extract(rule);
            Finding::Recovery { rule: id, key: self.write_values(rule.key_names(), hits) }
        })
    }

    fn write_values<'n>(&self, names: impl Iterator<Item = &'n Name>, hits: &mut Hits) -> Range<usize> {
        let start = hits.text.len();
        for name in names {
            let value = self.evaluator.value(name).unwrap_or_default();
            let value = &value[..value.len().min(MAX_VALUE)];
            let from = hits.text.len();
            hits.text.extend_from_slice(value);
            if value.contains(&VALUE_END) {
                hits.text[from..].iter_mut().filter(|byte| **byte == VALUE_END).for_each(|byte| *byte = b' ');
            }
            hits.text.push(VALUE_END);
        }
        start..hits.text.len()
    }

    /// Rules that give way to each other in a circle must not make the record vanish, so the last one stays.
    fn give_way(&self, first: usize, hits: &mut Hits) {
        let rule_of = |hit: &Hit| match &hit.finding {
            Finding::Occurrence(occurrence) => Some(self.plan.rules.pack.rule(occurrence.rule)),
            _ => None,
        };
        let (mut index, mut left) = (first, self.matched.len());
        while let Some(hit) = hits.list.get(index).filter(|_| left > 1) {
            let counted = rule_of(hit).filter(|rule| self.matched.iter().any(|own| own.id == rule.id));
            if counted.is_some_and(|rule| self.matched.iter().any(|other| rule.gives_way_to(other))) {
                hits.list.remove(index);
                left -= 1;
            } else {
                index += 1;
            }
        }
    }

    fn identity(&self, place: Place<'_>, time: Timestamp) -> Identity {
        let origin = place.origin();
        let writer = (origin.pod.as_ref().or(origin.node.as_ref()), &origin.container);
        let record = self.evaluator.record();
        let hash = foldhash::quality::FixedState::default().hash_one((record.bytes(), time.0 - record.lasted, writer));
        match place.header().format {
            Format::Event => Identity::Series(hash),
            Format::Klog if time.0 % (SECOND / 1000) != 0 => Identity::Exact(hash),
            _ => Identity::Timed(hash),
        }
    }
}
