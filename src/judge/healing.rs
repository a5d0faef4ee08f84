//! Which successes end a failure: those of the same thing that come after it.

use memchr::memmem;

use super::case::Case;
use super::tuning::{LEAST_SILENCE, LEAST_ZONE_ERROR, STREAK_PAUSE};
use crate::facts::{Bucket, Source, Track};
use crate::model::time::{Span, Timestamp};
use crate::rule::pack::{Escalate, Rule};

/// Each node has its own.
const LOOPBACK: [&[u8]; 3] = [b"127.0.0.1", b"localhost", b"[::1]"];

/// The successes that can end one track's failures.
pub(super) struct Successes<'a> {
    case: &'a Case<'a>,
    failure: &'a Track,
    tracks: Vec<&'a Track>,
}

/// Whether a success followed the failures, from the best evidence to none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Healed {
    At(Timestamp),
    Untimed,
    No,
}

/// Whether failures without a success between them met the rule's `escalate`.
#[derive(Clone, Copy, Default)]
pub(super) struct Stuck {
    pub at_last: bool,
    pub ever: bool,
}

impl<'a> Successes<'a> {
    /// `failed` are the track's sorted failures.
    pub(super) fn of(case: &'a Case<'a>, rule: &Rule, failure: &'a Track, failed: &[Bucket], is_brief: bool) -> Self {
        let (writer, share) = (case.writer(failure.share), case.share(failure.share));
        let key = failure.key.as_deref().unwrap_or_default();
        let is_local = rule.knows_objects() && LOOPBACK.iter().any(|it| memmem::find(key, it).is_some());
        let is_own_trouble = rule.knows_objects() && rule.about.is_empty() && failure.source == Source::Log;
        let fails_to_its_last_line = is_own_trouble
            && !is_brief
            && failed.iter().map(|it| it.last_record).max().is_some_and(|last| share.ends_at(last));
        // The end of a log that does not itself show the failure to have stopped.
        let is_soon = |end: &Timestamp| failed.last().is_some_and(|it| end.0 - it.span.last.0 < LEAST_SILENCE);
        let abrupt_end = writer.end.filter(|end| failure.is_timed && is_soon(end));
        let counts = |success: &&Track| {
            let other = case.writer(success.share);
            if std::ptr::eq(writer, other) {
                // A success that names something may be about something else, which a blip can bear.
                return is_brief || !failure.is_nameless() || success.is_nameless();
            }
            let is_same_node =
                case.has_one_node || writer.origin.node.is_some() && writer.origin.node == other.origin.node;
            let is_much_later =
                |end: Timestamp| success.buckets().iter().any(|it| it.span.last.0 - end.0 > LEAST_ZONE_ERROR);
            let is_same_log = case.share(success.share).log.stream.log == share.log.stream.log;
            let may_be_other_zone = !is_same_log && abrupt_end.is_some_and(is_much_later);
            (is_same_node || !is_local) && !fails_to_its_last_line && !may_be_other_zone
        };
        Successes { case, failure, tracks: case.successes_of(failure).iter().copied().filter(counts).collect() }
    }

    /// The first that follows all of `failed`.
    pub(super) fn first_after(&self, failed: &Bucket) -> Healed {
        let healed = |(track, success): (&Track, &Bucket)| match track.is_timed {
            true => Healed::At(success.span.first.max(failed.span.last)),
            false => Healed::Untimed,
        };
        let following = self.each().filter(|(track, success)| self.follows(track, success, failed));
        following.map(healed).min().unwrap_or(Healed::No)
    }

    /// Goes through the sorted failures, which a success or a long pause divides into streaks.
    pub(super) fn stuck(&self, escalate: Escalate, failures: &[Bucket]) -> Stuck {
        let mut stuck = Stuck::default();
        if failures.iter().map(|bucket| bucket.count).sum::<u64>() < u64::from(escalate.count) {
            return stuck;
        }
        let mut streak: Option<Bucket> = None;
        for next in failures {
            let joined = streak.map_or(*next, |streak| streak.around(next));
            let pause = streak.map_or(0, |streak| streak.span.gap_to(next.span));
            let is_broken = self.is_any_within(&joined);
            stuck.at_last &= !is_broken;
            streak = match is_broken || pause > escalate.lasting.as_micros().max(STREAK_PAUSE) {
                true => Some(*next).filter(|next| !self.is_any_within(next)),
                false => Some(joined),
            };
            stuck.at_last |= streak.is_some_and(|streak| self.is_enough(escalate, &streak));
            stuck.ever |= stuck.at_last;
        }
        stuck
    }

    /// Where it is not known how long the failure lasted, that is taken as long enough.
    fn is_enough(&self, escalate: Escalate, streak: &Bucket) -> bool {
        let is_known = self.failure.is_timed || streak.span.length() > 0;
        streak.count >= u64::from(escalate.count) && (!is_known || streak.span.length() >= escalate.lasting.as_micros())
    }

    fn is_any_within(&self, failed: &Bucket) -> bool {
        // An Event that goes on after a success tells nothing of the time between.
        if self.failure.source != Source::Log {
            return false;
        }
        let first = Bucket { span: Span::at(failed.span.first), last_record: failed.first_record, ..*failed };
        self.each().any(|(track, success)| {
            let earliest = Bucket { span: Span::at(success.span.first), last_record: success.first_record, ..*success };
            self.follows(track, success, &first) && !self.follows(track, &earliest, failed)
        })
    }

    fn each(&self) -> impl Iterator<Item = (&'a Track, &'a Bucket)> {
        self.tracks.iter().flat_map(|track| track.buckets().iter().map(move |bucket| (*track, bucket)))
    }

    fn follows(&self, track: &Track, success: &Bucket, failed: &Bucket) -> bool {
        let (own, other) = (self.case.share(self.failure.share), self.case.share(track.share));
        let are_timed = track.is_timed && self.failure.is_timed;
        if track.share == self.failure.share && track.source == Source::Log && self.failure.source == Source::Log {
            // A clock can be set back and files can be joined out of order, so both must agree.
            let is_further_on = match own.runs_backwards() {
                true => success.first_record < failed.first_record,
                false => success.last_record > failed.last_record,
            };
            return is_further_on && (!are_timed || success.span.last >= failed.span.last);
        }
        let is_same_log = || own.log.stream.log == other.log.stream.log;
        let can_compare = are_timed || track.is_timed == self.failure.is_timed && is_same_log();
        match success.span.last.cmp(&failed.span.last) {
            order if can_compare && order.is_ne() => order.is_gt(),
            _ => is_same_log() && (other.log.serial, success.last_record) > (own.log.serial, failed.last_record),
        }
    }
}
