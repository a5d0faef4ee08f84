//! What is settled before a scan begins, and what one scan learns for the next.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread;

use super::chunk::Log;
use super::filter::Filter;
use super::scope::Scope;
use super::zones::Zones;
use crate::format::{Calendar, Dating, Unwrapper};
use crate::input::Stream;
use crate::model::lock::locked;
use crate::model::time::Timestamp;
use crate::rule::index::Index;
use crate::rule::pack::Condition;
use crate::rule::{Evaluator, RuleSet};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// None for all cores.
    pub threads: Option<NonZero<usize>>,
    pub prefilter: bool,
    /// Small enough to stay in a core's cache between reading and scanning.
    pub chunk_bytes: usize,
    pub dating: Dating,
    pub scope: Scope,
    pub control: Arc<Control>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: None,
            prefilter: true,
            chunk_bytes: 256 << 10,
            dating: Dating::default(),
            scope: Scope::default(),
            control: Arc::default(),
        }
    }
}

/// Lets another thread watch a scan and end it early.
#[derive(Debug, Default)]
pub(crate) struct Control {
    pub stop: Arc<AtomicBool>,
    pub bytes: AtomicU64,
    pub files: AtomicU64,
}

impl Control {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// What all threads of a scan share.
pub(crate) struct Plan<'r> {
    pub rules: &'r RuleSet,
    pub options: &'r Options,
    pub(super) index: Index,
    /// That of each probe, once it was tried. Finding it decodes its rule.
    conditions: Vec<OnceLock<Box<Condition>>>,
    pub(super) filter: Arc<Filter>,
    /// Asking the system takes as long as a small scan.
    cores: OnceLock<usize>,
    /// A date from one log that shows the year of a log read before it. Further scans start with it.
    pub(super) late_date: OnceLock<Timestamp>,
    /// Further scans start with these too.
    zones: Mutex<Zones>,
}

impl<'r> Plan<'r> {
    pub(crate) fn new(rules: &'r RuleSet, options: &'r Options) -> Plan<'r> {
        let index = rules.index();
        Plan {
            rules,
            options,
            filter: Arc::new(Filter::new(index.sought())),
            conditions: vec![OnceLock::new(); index.probes.len()],
            index,
            cores: OnceLock::new(),
            late_date: OnceLock::new(),
            zones: Mutex::default(),
        }
    }

    #[inline]
    pub(super) fn condition(&self, probe: u32) -> &Condition {
        self.conditions[probe as usize]
            .get_or_init(|| self.index.probes[probe as usize].condition(&self.rules.pack).clone().into())
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'r> {
        Evaluator::new(self.rules, self.options.prefilter.then_some(&self.index.patterns))
    }

    /// The probes that an object of this kind may meet.
    pub(crate) fn probes_for_kind(&self, kind: &str) -> Vec<u32> {
        let admits = |probe: &&u32| self.condition(**probe).admits_kind(kind, &self.rules.pack);
        self.index.on_object.iter().filter(|probe| !self.options.prefilter || admits(probe)).copied().collect()
    }

    /// Whether a scan gave some log the wrong year or zone, and another scan would give the right one.
    pub(crate) fn misdated_a_log(&self) -> bool {
        self.late_date.get().is_some() || self.zones().came_late()
    }

    pub(super) fn zones(&self) -> MutexGuard<'_, Zones> {
        locked(&self.zones)
    }

    /// `given` is a time that the source gave, and `sibling` a certain one from an earlier log.
    pub(super) fn open(
        &self,
        stream: Stream,
        head: &[u8],
        given: Option<Timestamp>,
        sibling: Option<Timestamp>,
        unwrapper: &mut Unwrapper,
    ) -> Arc<Log> {
        let modified = stream.modified.unwrap_or_else(Timestamp::now);
        let formats = self.rules.formats.clone();
        let calendar = Calendar::infer(head, unwrapper, given, &self.options.dating, modified, sibling);
        Arc::new(Log { serial: 0, stream, calendar, formats })
    }

    /// How many threads to use for work that is worth `wanted`.
    pub(crate) fn threads_for(&self, wanted: usize) -> usize {
        if wanted > 1 { wanted.min(self.threads()) } else { 1 }
    }

    pub(super) fn threads(&self) -> usize {
        let cores = || *self.cores.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get));
        self.options.threads.map_or_else(cores, NonZero::get)
    }
}
