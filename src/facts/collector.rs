//! Takes scanned chunks in order, and keeps their facts.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Facts;
use super::copies::Copies;
use super::sample::{Sampler, Spot};
use super::share::{Share, TAIL};
use super::shelf::{Shelved, rule_bit};
use super::sighting::{Sighting, Source};
use super::steps::{MAX_WAITING, Progress, Step};
use super::timeline::Bucket;
use crate::cluster::ClusterState;
use crate::format::Format;
use crate::input::LeftOut;
use crate::model::numbers::plural;
use crate::model::origin::Origin;
use crate::model::time::{Span, Timestamp};
use crate::model::{Evidence, Problem};
use crate::rule::pack::{Marker, Window};
use crate::rule::probe::Purpose;
use crate::scan::{Chunk, Consumer, Finding, Hit, Hits, Identity, InScope, InheritedTime, Matcher, Plan};

/// How much more of a record the samples of the first tracks keep, for values that stand far into it.
const SAMPLE_ROOM: usize = 8 << 10;
/// Past this many writers, further ones in a file count as one.
const MAX_SHARES: usize = 200_000;
/// Past this many bytes of last records, only logs with trouble keep theirs; past twice as many, none do.
const TAIL_ROOM: usize = 16 << 20;
/// Past this many neighbours in all, further samples keep none.
const CONTEXT_ROOM: usize = 400_000;

pub(crate) struct Collector<'a> {
    pub facts: Facts,
    pub plan: &'a Plan<'a>,
    /// How many neighbours each sample keeps on either side.
    context: usize,
    listener: Option<Listener<'a>>,
    copies: Copies,
    /// Rotated files share an id.
    log_ids: HashMap<String, u32>,
    /// By serial number; more than one only while following.
    open_files: BTreeMap<usize, OpenFile>,
    tail_bytes: usize,
}

/// Which records make up an incident.
#[derive(Default)]
pub(crate) struct Membership {
    /// By the id of their track.
    pub buckets: BTreeMap<usize, Vec<Bucket>>,
    /// Those that no log has as a line.
    pub of_objects: Vec<Evidence>,
}

/// Is given every record behind one incident.
type Listener<'a> = (&'a Membership, &'a mut dyn FnMut(Evidence));

#[derive(Default)]
struct OpenFile {
    log: u32,
    sampler: Sampler,
    last_time: Option<Timestamp>,
    shares: HashMap<Origin, u32>,
    ends_within_line: bool,
}

/// The chunk at hand.
struct Visit<'c> {
    chunk: &'c Chunk,
    file: OpenFile,
    /// For each of its origins.
    shares: Vec<u32>,
    /// Each track's last record in this chunk, which becomes its latest sample.
    latest: HashMap<usize, Spot<'c>>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>, context: usize) -> Collector<'a> {
        let (facts, copies, log_ids, open_files) = Default::default();
        Collector { facts, plan, context, listener: None, copies, log_ids, open_files, tail_bytes: 0 }
    }

    /// `membership` comes from an earlier scan of the same input, which numbered its tracks alike.
    pub(crate) fn listening(self, membership: &'a Membership, listener: &'a mut dyn FnMut(Evidence)) -> Collector<'a> {
        Collector { listener: Some((membership, listener)), ..self }
    }

    fn open<'c>(&mut self, chunk: &'c Chunk) -> Visit<'c> {
        let mut file = self.open_files.remove(&chunk.log.serial).unwrap_or_else(|| {
            let next = self.log_ids.len() as u32;
            OpenFile { log: *self.log_ids.entry(chunk.log.stream.log.clone()).or_insert(next), ..OpenFile::default() }
        });
        file.sampler.enter(chunk, self.context);
        let origins = chunk.origins().iter().filter(|_| chunk.records().next().is_some());
        let shares = origins.map(|origin| self.share_id(&mut file, chunk, origin)).collect();
        Visit { chunk, file, shares, latest: HashMap::default() }
    }

    fn share_id(&mut self, file: &mut OpenFile, chunk: &Chunk, origin: &Origin) -> u32 {
        let Facts { shares, input, .. } = &mut self.facts;
        let has_room = shares.len() < MAX_SHARES || file.shares.contains_key(origin);
        let origin = if has_room { origin } else { &chunk.log.stream.origin };
        file.shares.get(origin).copied().unwrap_or_else(|| {
            input.logs += u64::from(file.shares.is_empty());
            file.shares.insert(origin.clone(), shares.len() as u32);
            shares.push(Share::new(chunk.log.clone(), origin));
            shares.len() as u32 - 1
        })
    }

    fn context(&self) -> usize {
        let samples = self.facts.tracks.failures.len() + self.facts.unexplained.groups.len();
        if samples * 4 * self.context > CONTEXT_ROOM { 0 } else { self.context }
    }

    /// Whether a record that can only show success or readiness is worth parsing now. If not, it is shelved.
    fn is_awaited(&mut self, entry: u32, purposes: impl Iterator<Item = Purpose>, visit: &Visit<'_>) -> bool {
        let place = visit.chunk.place(entry);
        let (share, text, mut rules) = (visit.shares[place.origin_index()], place.text(), 0);
        let ends_failure = |id| self.facts.tracks.awaits_success_in(id, self.plan.rules.pack.rule(id), &text);
        for purpose in purposes {
            match purpose {
                Purpose::Recovery { rule } if ends_failure(rule) => return true,
                Purpose::Recovery { rule } => rules |= rule_bit(rule),
                Purpose::Marker { phase, .. } if self.facts.shares[share as usize].awaits_ready(phase) => return true,
                _ => {}
            }
        }
        if rules != 0 {
            let (record, wrapper_time) = (visit.file.sampler.number(place), place.wrapper_time());
            self.facts.shelf.put(&text, Shelved { share, record, header: place.header(), wrapper_time, rules });
        }
        false
    }

    /// Enters the hits of one record.
    fn enter<'c>(&mut self, record: &[Hit], hits: &Hits, visit: &mut Visit<'c>) {
        let (first, scope) = (&record[0], &self.plan.options.scope);
        let place = visit.chunk.place(first.entry);
        let (time, number) = (first.time.or(visit.file.last_time), visit.file.sampler.number(place));
        let spot = Spot { place, time, share: visit.shares[place.origin_index()], is_in_window: true };
        let share = &mut self.facts.shares[spot.share as usize];
        let count = record.iter().find_map(|hit| match &hit.finding {
            Finding::Occurrence(occurrence) => Some(occurrence.count),
            Finding::Unexplained { .. } => Some(1),
            _ => None,
        });
        share.has_trouble |= count.is_some();
        // Only records that are never shelved may show which way the log runs, or the prefilter would change that.
        let mut is_never_shelved = count.is_some() || place.header().format == Format::Event;
        let count = count.map_or(0, |count| self.copies.count_unseen(first.identity, visit.file.log, count));
        let happened = Timestamp(time.map_or(0, |time| time.0) - first.age);
        let sighting = |rule, subject, key, lasted, epoch| Sighting {
            rule,
            share: spot.share,
            subject,
            key,
            source: if place.header().is_event() { Source::Event } else { Source::Log },
            is_echo: false,
            is_timed: time.is_some(),
            bucket: Bucket {
                span: Span::up_to(happened, lasted),
                count,
                first_record: number,
                last_record: number,
                epoch,
                is_in_window: scope.covers_time(time, lasted),
            },
        };
        for hit in record {
            let share = &mut self.facts.shares[spot.share as usize];
            match &hit.finding {
                Finding::Occurrence(it) if count > 0 => {
                    let failure =
                        sighting(it.rule, hits.text(&it.subject), hits.text(&it.key), it.lasted, share.epoch());
                    time.inspect(|time| share.saw_failure(Span::up_to(*time, it.lasted)));
                    let spot = Spot { is_in_window: failure.bucket.is_in_window, ..spot };
                    match self.plan.rules.pack.rule(it.rule).window {
                        Window::None => self.enter_failure(&Sighting { is_echo: it.is_echo, ..failure }, spot, visit),
                        _ => self.enter_step(&failure, it.step, spot, visit),
                    }
                }
                Finding::Unexplained { template } if count > 0 && scope.covers_time(time, 0) => {
                    let context = self.context();
                    self.facts.unexplained.add(hits.text(template), spot, || visit.file.sampler.take(spot, 0, context));
                }
                Finding::Recovery { rule, key } => {
                    let mut success = sighting(*rule, &[], hits.text(key), 0, 0);
                    // One from the shelf can't inherit a time, and when a line is parsed must not change the verdict.
                    if first.identity == Identity::Unknown {
                        (success.is_timed, success.bucket.span) = (false, Span::at(Timestamp(-first.age)));
                    }
                    is_never_shelved |= self.facts.tracks.succeed(&success);
                }
                Finding::Marker { phase, marker } => {
                    is_never_shelved |= *marker != Marker::Ready || share.awaits_ready(*phase);
                    share.mark(*phase, *marker, time, number);
                }
                _ => {}
            }
        }
        if let Some(time) = time.filter(|_| is_never_shelved) {
            self.facts.shares[spot.share as usize].saw_time(time);
        }
    }

    fn enter_failure<'c>(&mut self, failure: &Sighting<'_>, spot: Spot<'c>, visit: &mut Visit<'c>) {
        let (sampler, context) = (&mut visit.file.sampler, self.context());
        let (id, wants_sample) = self.facts.tracks.fail(self.plan.rules.pack.rule(failure.rule), failure);
        let track = &mut self.facts.tracks.failures[id];
        if wants_sample {
            track.samples.push(sampler.take(spot, if track.is_roomy { SAMPLE_ROOM } else { 0 }, context));
        } else if track.is_roomy && spot.is_in_window {
            visit.latest.insert(id, spot);
        }
        if let Some((members, listener)) = &mut self.listener
            && members
                .buckets
                .get(&id)
                .is_some_and(|all| all.iter().any(|it| it.has_record(failure.bucket.last_record)))
        {
            listener(sampler.take(spot, 0, 0).evidence(spot.place.origin()));
        }
    }

    fn enter_step(&mut self, step: &Sighting<'_>, index: u8, spot: Spot<'_>, visit: &mut Visit<'_>) {
        let (sample, pack) = (visit.file.sampler.take(spot, 0, self.context()), &self.plan.rules.pack);
        let Facts { steps, tracks, .. } = &mut self.facts;
        let waiting = steps.0.entry(step.rule).or_default();
        waiting.push(Step { subject: step.subject.into(), key: step.key.into(), index, bucket: step.bucket, sample });
        if waiting.len() < MAX_WAITING {
            return;
        }
        steps.settle(pack, Progress { time: spot.time, is_final: false }, tracks);
        if steps.0[&step.rule].len() > MAX_WAITING / 2 {
            steps.0.remove(&step.rule);
            let id = &pack.rule(step.rule).id;
            let message = format!("rule {id} has over {} windows open at once, and lost them", MAX_WAITING / 2);
            self.problem(&spot.place.log().stream.path, message);
        }
    }

    fn leave(&mut self, Visit { chunk, mut file, shares, latest }: Visit<'_>) {
        let context = self.context();
        for (id, spot) in latest {
            self.facts.tracks.failures[id].latest = Some(file.sampler.take(spot, SAMPLE_ROOM, context));
        }
        let hits = chunk.hits();
        for (share, ends) in shares.iter().zip(&hits.ends).filter_map(|(share, ends)| Some((share, (*ends)?))) {
            self.facts.shares[*share as usize].saw_chunk(ends);
        }
        self.keep_tails(chunk, &file.sampler, &shares);
        let inherits = hits.in_scope == InScope::DependsOnInheritedTime;
        let inherited_is_covered = file.last_time.is_some() && self.plan.options.scope.covers_time(file.last_time, 0);
        self.facts.has_timed_in_scope |= hits.in_scope == InScope::Yes || inherits && inherited_is_covered;
        self.facts.has_untimed_in_scope |= inherits && file.last_time.is_none();
        file.last_time = hits.last_time.or(file.last_time);
        file.sampler.leave(chunk, self.context);
        self.count_input(chunk, &mut file);
        if !chunk.is_last {
            self.open_files.insert(chunk.log.serial, file);
        }
    }

    /// Keeps each writer's last records, which say why it ended.
    fn keep_tails(&mut self, chunk: &Chunk, sampler: &Sampler, shares: &[u32]) {
        let mut newest = Vec::from_iter(shares.iter().map(|_| Vec::with_capacity(TAIL)));
        let mut lacking = shares.len() * TAIL;
        for place in chunk.records().rev() {
            let own = &mut newest[place.origin_index()];
            if own.len() < TAIL {
                own.push(place);
                lacking -= 1;
            }
            if lacking == 0 {
                break;
            }
        }
        for (share, places) in shares.iter().zip(newest) {
            let share = &mut self.facts.shares[*share as usize];
            // A description is no program's log, so only a failure in it asks how it ends.
            if share.origin.described_kind.is_some() && !share.has_trouble {
                continue;
            }
            let is_telling = share.has_trouble || share.log.stream.previous;
            for place in places.into_iter().rev() {
                let is_full = share.tail.len() == TAIL;
                self.tail_bytes -= share.tail.pop_front_if(|_| is_full).map_or(0, |(_, text)| text.len());
                share.saw_last_record(sampler.number(place));
                if self.tail_bytes < if is_telling { 2 * TAIL_ROOM } else { TAIL_ROOM } {
                    let line = sampler.tail_line(place);
                    self.tail_bytes += line.1.len();
                    share.tail.push_back(line);
                }
            }
        }
    }

    /// Notes what the chunk adds to the lines read, and what could not be read.
    fn count_input(&mut self, chunk: &Chunk, file: &mut OpenFile) {
        let (path, input) = (&chunk.log.stream.path, &mut self.facts.input);
        file.ends_within_line = chunk.ends_within_line().unwrap_or(file.ends_within_line);
        input.lines += chunk.newlines() + u64::from(chunk.is_last && file.ends_within_line);
        match (&chunk.problem, file.sampler.lines_before) {
            (Some(problem), lines @ 1..) if chunk.is_last => {
                self.problem(path, format!("{problem} ({} read)", plural(lines, "line")));
            }
            (Some(problem), _) => self.problem(path, problem.clone()),
            (None, _) => input.empty += u64::from(chunk.is_last && file.shares.is_empty()),
        }
    }
}

impl Consumer for Collector<'_> {
    fn take(&mut self, chunk: &Chunk, matcher: &mut Matcher<'_>) {
        let mut visit = self.open(chunk);
        let (mut late, mut inherited) = (Hits::default(), InheritedTime::default());
        for record in chunk.hits().list.chunk_by(|one, other| one.entry == other.entry) {
            let Finding::Deferred { candidate } = record[0].finding else {
                self.enter(record, chunk.hits(), &mut visit);
                continue;
            };
            if self.is_awaited(record[0].entry, matcher.purposes(chunk, candidate), &visit) {
                let first = late.list.len();
                matcher.examine_late(chunk, candidate, &mut inherited, &mut late);
                if late.list.len() > first {
                    self.enter(&late.list[first..], &late, &mut visit);
                }
            }
        }
        self.leave(visit);
    }

    fn left_out(&mut self, why: LeftOut) {
        let input = &mut self.facts.input;
        *match why {
            LeftOut::Binary => &mut input.binaries,
            LeftOut::Manifest => &mut input.manifests,
            LeftOut::Excluded => &mut input.excluded,
        } += 1;
    }

    fn notice(&mut self, message: String) {
        self.facts.notices.insert(message);
    }

    fn state(&mut self, state: ClusterState) {
        self.facts.states.push(state);
    }

    fn problem(&mut self, path: &str, message: String) {
        let problem = Problem { path: path.to_owned(), message };
        if self.facts.problems.last() != Some(&problem) {
            self.facts.problems.push(problem);
        }
    }
}
