//! The facts that can be drawn only once all is read: from objects, from waiting steps and from the shelf.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Facts;
use super::objects::{Matched, matched_records};
use super::sample::Sample;
use super::share::Share;
use super::shelf::{Words, rule_bit};
use super::sighting::{Sighting, Source};
use super::steps::Progress;
use super::timeline::Bucket;
use super::tracks::{FEW_FAILING, Tracks};
use crate::cluster::{Inventory, Object};
use crate::model::origin::Origin;
use crate::model::parallel;
use crate::model::time::{Span, Timestamp};
use crate::rule::pack::Window;
use crate::scan::{Finding, Hits, Log, Loose, Matcher, Plan};

/// Starting a thread takes longer than trying the rules on fewer.
const OBJECTS_FOR_EACH_THREAD: usize = 100;

/// Its shares are numbered on from those of the [`Facts`].
#[derive(Default)]
pub(crate) struct LateFacts {
    pub shares: Vec<Share>,
    pub tracks: Tracks,
}

impl LateFacts {
    /// Unless `is_final`, more may be read, so a window that has no times is still open.
    pub(crate) fn of(facts: &Facts, inventory: &Arc<Inventory>, plan: &Plan<'_>, is_final: bool) -> LateFacts {
        let mut late = LateFacts::default();
        let progress = Progress { time: facts.span().map(|span| span.last), is_final };
        facts.steps.clone().settle(&plan.rules.pack, progress, &mut late.tracks);
        late.read_objects(facts.shares.len(), inventory, plan);
        late.read_shelf(facts, plan, &mut Matcher::for_loose_records(plan));
        late
    }

    fn read_objects(&mut self, first_share: usize, inventory: &Arc<Inventory>, plan: &Plan<'_>) {
        let objects = inventory.objects();
        let threads = plan.threads_for(objects.len() / OBJECTS_FOR_EACH_THREAD);
        let kinds = objects.chunk_by(|one, other| one.id.kind == other.id.kind).map(|same| &*same[0].id.kind);
        let probes: BTreeMap<&str, _> = kinds.map(|kind| (kind, plan.probes_for_kind(kind))).collect();
        let matched = |matcher: &mut Matcher<'_>, object: &Arc<Object>| {
            matched_records(object, &probes[&*object.id.kind], inventory, plan, matcher)
        };
        let of_each_object = parallel::map(objects, threads, || Matcher::for_loose_records(plan), matched);
        let mut share_ids = BTreeMap::new();
        for (object, records) in objects.iter().zip(of_each_object) {
            for Matched { record, is_whole, hits } in &records {
                for hit in &hits.list {
                    let Finding::Occurrence(found) = &hit.finding else { continue };
                    let rule = plan.rules.pack.rule(found.rule);
                    if rule.window != Window::None {
                        continue;
                    }
                    let index = *share_ids.entry(&object.path).or_insert_with(|| {
                        let log = Arc::new(Log::of_objects(&object.path, &plan.rules.formats));
                        self.shares.push(Share::new(log, &Origin::default()));
                        self.shares.len() - 1
                    });
                    let is_in_window = plan.options.scope.covers_time_or_state(record.time, 0, record.is_current);
                    let failure = Sighting {
                        rule: found.rule,
                        share: (first_share + index) as u32,
                        subject: hits.text(&found.subject),
                        key: hits.text(&found.key),
                        source: if record.is_current { Source::Status } else { Source::PastStatus },
                        is_echo: found.is_echo || *is_whole,
                        is_timed: record.time.is_some(),
                        bucket: Bucket { is_in_window, ..bucket_at(record.time, object.line) },
                    };
                    let (track, _) = self.tracks.fail(rule, &failure);
                    let sample = Sample::of_object(&self.shares[index].log, object, record, *is_whole, &failure);
                    self.tracks.failures[track].samples.push(Arc::new(sample));
                }
            }
        }
    }

    /// Parses the shelved lines that name a thing which failed.
    fn read_shelf(&mut self, facts: &Facts, plan: &Plan<'_>, matcher: &mut Matcher<'_>) {
        let pack = &plan.rules.pack;
        let mut failed: BTreeMap<u32, BTreeSet<&[u8]>> = BTreeMap::new();
        let all_failures = facts.tracks.failures.iter().chain(&self.tracks.failures);
        for track in all_failures.filter(|track| pack.rule(track.rule).recovery.is_some()) {
            failed.entry(track.rule).or_default().extend(track.key.as_deref());
        }
        let words_of = |rule: u32, keys: &BTreeSet<&[u8]>| -> Option<Vec<Words>> {
            (keys.len() <= FEW_FAILING).then(|| keys.iter().map(|key| Words::of(pack.rule(rule), key)).collect())
        };
        let wanted: Vec<_> = failed.iter().map(|(rule, keys)| (*rule, words_of(*rule, keys))).collect();
        let any_wanted = wanted.iter().fold(0, |bits, (rule, _)| bits | rule_bit(*rule));
        let mut hits = Hits::default();
        for (text, shelved) in facts.shelf.lines().filter(|(_, shelved)| shelved.rules & any_wanted != 0) {
            let is_named = |words: &Vec<Words>| words.iter().any(|words| words.are_in(text));
            let mut own = wanted.iter().filter(|(rule, _)| shelved.rules & rule_bit(*rule) != 0);
            if !own.any(|(_, words)| words.as_ref().is_none_or(is_named)) {
                continue;
            }
            let share = &facts.shares[shelved.share as usize];
            let loose = Loose { text, header: shelved.header, origin: &share.origin };
            let record = matcher.examine_loose(loose, &mut hits);
            let time = share.log.calendar.resolve(record.stamp, shelved.wrapper_time);
            let happened = Timestamp(time.map_or(0, |time| time.0) - record.age);
            for hit in &hits.list {
                let Finding::Recovery { rule, key } = &hit.finding else { continue };
                self.tracks.succeed(&Sighting {
                    rule: *rule,
                    share: shelved.share,
                    subject: &[],
                    key: hits.text(key),
                    source: if shelved.header.is_event() { Source::Event } else { Source::Log },
                    is_echo: false,
                    is_timed: time.is_some(),
                    bucket: bucket_at(Some(happened), shelved.record),
                });
            }
        }
    }
}

fn bucket_at(time: Option<Timestamp>, record: u64) -> Bucket {
    let span = Span::at(time.unwrap_or(Timestamp(0)));
    Bucket { span, count: 1, first_record: record, last_record: record, epoch: 0, is_in_window: true }
}
