//! Turns the steps of a `sequence` or an `unless` into occurrences.
//!
//! Steps wait until the end, since the next one may be in a file that is read later. Only when too many wait are
//! they settled early, on what has been read.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::sample::Sample;
use super::sighting::{Sighting, Source};
use super::timeline::Bucket;
use super::tracks::Tracks;
use crate::model::time::Timestamp;
use crate::rule::pack::{Pack, Rule, Window};

pub(super) const MAX_WAITING: usize = 50_000;

#[derive(Clone)]
pub(super) struct Step {
    pub subject: Arc<[u8]>,
    pub key: Arc<[u8]>,
    pub index: u8,
    pub bucket: Bucket,
    pub sample: Arc<Sample>,
}

/// By rule.
#[derive(Clone, Default)]
pub(super) struct Waiting(pub BTreeMap<u32, Vec<Step>>);

/// How far the log is known to run.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub time: Option<Timestamp>,
    /// Nothing more will be read.
    pub is_final: bool,
}

impl Progress {
    fn is_past(self, start: &Step, window: i64) -> bool {
        self.time.zip(start.sample.time).map_or(self.is_final, |(now, start)| now.0 - start.0 > window)
    }
}

impl Step {
    fn place_in_input(&self) -> (usize, u64) {
        let (_, serial, line) = self.sample.position();
        (serial, line)
    }
}

fn within(start: &Step, end: &Step, window: i64) -> bool {
    start.sample.time.zip(end.sample.time).is_none_or(|(start, end)| end.0 - start.0 <= window)
}

impl Waiting {
    /// Enters the occurrences that the waiting steps make, and keeps the steps that still can make one.
    pub(super) fn settle(&mut self, pack: &Pack, progress: Progress, tracks: &mut Tracks) {
        for (&id, waiting) in &mut self.0 {
            let (rule, mut steps) = (pack.rule(id), std::mem::take(waiting));
            let mut settling = Settling { id, tracks, steps: waiting };
            steps.sort_by(|one, other| one.subject.cmp(&other.subject));
            for steps in steps.chunk_by_mut(|one, other| one.subject == other.subject) {
                let timed = steps.iter().all(|step| step.sample.time.is_some());
                // A record that meets two steps must not serve as both, so its later step is tried first.
                steps.sort_by_key(|it| (it.sample.time.filter(|_| timed), it.place_in_input(), Reverse(it.index)));
                match rule.window {
                    Window::Sequence(window) => settling.settle_sequence(rule, steps, window.as_micros(), progress),
                    Window::Unless(window) => settling.settle_unless(rule, steps, window.as_micros(), progress),
                    Window::None => {}
                }
            }
        }
    }
}

struct Settling<'a> {
    id: u32,
    tracks: &'a mut Tracks,
    /// Those that go on waiting.
    steps: &'a mut Vec<Step>,
}

impl Settling<'_> {
    fn settle_sequence(&mut self, rule: &Rule, steps: &[Step], window: i64, progress: Progress) {
        // For each length, the chain that began last, and so has the most time left.
        let mut chains: Vec<Vec<&Step>> = vec![Vec::new(); rule.steps.len()];
        for step in steps {
            let index = usize::from(step.index);
            let before = if index == 0 { &[][..] } else { &chains[index - 1] };
            if index == 0 || before.first().is_some_and(|start| within(start, step, window)) {
                chains[index] = [before, &[step]].concat();
            }
            if let Some(complete) = chains.last().filter(|chain| !chain.is_empty()) {
                self.enter_chain(rule, complete);
                chains.iter_mut().for_each(Vec::clear);
            }
        }
        let open = chains.iter().filter(|chain| chain.first().is_some_and(|start| !progress.is_past(start, window)));
        let mut kept: Vec<&Step> = open.flatten().copied().collect();
        kept.sort_by_key(|step| (step.place_in_input(), step.index));
        kept.dedup_by_key(|step| (step.place_in_input(), step.index));
        self.steps.extend(kept.into_iter().cloned());
    }

    fn settle_unless(&mut self, rule: &Rule, steps: &[Step], window: i64, progress: Progress) {
        let mut starts: Vec<&Step> = Vec::new();
        for step in steps {
            if step.index == 0 {
                starts.push(step);
                continue;
            }
            for start in starts.drain(..).filter(|start| !within(start, step, window)) {
                self.enter_chain(rule, &[start]);
            }
        }
        for start in starts {
            if progress.is_past(start, window) {
                self.enter_chain(rule, &[start]);
            } else {
                self.steps.push(start.clone());
            }
        }
    }

    fn enter_chain(&mut self, rule: &Rule, chain: &[&Step]) {
        let (start, end) = (chain[0], chain[chain.len() - 1]);
        let is_timed = end.sample.time.is_some();
        let span = if start.sample.time.is_some() == is_timed { start.bucket.span } else { end.bucket.span };
        let failure = Sighting {
            rule: self.id,
            share: end.sample.share,
            subject: &end.subject,
            key: &end.key,
            source: Source::Log,
            is_echo: false,
            is_timed,
            bucket: Bucket { span: span.with(end.bucket.span), count: 1, ..end.bucket },
        };
        let (track, wants_sample) = self.tracks.fail(rule, &failure);
        if wants_sample {
            self.tracks.failures[track].samples.extend(chain.iter().map(|step| step.sample.clone()));
        }
    }
}
