//! Gives a year and a zone to times that were written without them.

use memchr::memmem;

use super::clean::has_suspect;
use super::envelope::{Unwrapper, WrapperTime};
use super::stamp::{MONTHS, Stamp, dated_length, parse_offset};
use super::{Format, Record};
use crate::lanes::{self, Bytes};
use crate::model::text::{lines_of, lossy};
use crate::model::time::{DAY, HOUR, MINUTE, SECOND, Timestamp, Zone};

/// How much of a log is searched for full dates.
pub(crate) const HEAD_BYTES: usize = 256 << 10;
const MONTH: i64 = 31 * DAY;
const ELEVEN_MONTHS: i64 = 334 * DAY;
/// Once one kind of time is found, the other is sought only in so many lines.
const HEAD_LINES: usize = 12;
/// A file's date is in UTC, and its clock may be off.
const FILE_DATE_SLACK: i64 = 2 * DAY;

/// What the user said about times.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dating {
    /// The year in which each log begins.
    pub year: Option<i32>,
    pub zone: Option<Zone>,
}

impl Dating {
    /// The zone of times that name none, where no log can tell it.
    pub(crate) fn zone(&self) -> &Zone {
        self.zone.as_ref().unwrap_or(&Zone::UTC)
    }
}

/// Resolves the times of one log. It never changes, so chunks can be dated in any order.
#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    /// A yearless time is the latest one that is not after this.
    horizon: Timestamp,
    horizon_year: i32,
    zone: Zone,
    told: Dating,
    clues: Clues,
    /// A time in this log whose year is certain.
    pub certain: Option<Timestamp>,
    /// Its first time, where that was written without a year and the user gave none.
    inferred: Option<(Stamp, Timestamp)>,
}

/// What a log and its file show of its dates.
#[derive(Clone, Debug)]
struct Clues {
    /// Its first time without a year, and its first with one.
    yearless: Option<Stamp>,
    dated: Option<Stamp>,
    modified: Timestamp,
    /// The machine whose journal it is, if that shows a clock with no zone.
    host: Option<String>,
    /// Minutes ahead of UTC, as another journal shows.
    lent_offset: Option<i16>,
}

impl Clues {
    /// Minutes ahead of UTC, where a full date shows the same clock as a time without one.
    fn shown_offset(&self) -> Option<i16> {
        match (self.yearless?, self.dated?) {
            (first, dated @ Stamp::Exact(_, minutes)) if same_clock(first, dated) => Some(minutes),
            _ => None,
        }
    }
}

impl Calendar {
    /// `given` is a time that the source gave for an entry, and `sibling` a certain time from a log read before.
    pub(crate) fn infer(
        head: &[u8],
        unwrapper: &mut Unwrapper,
        given: Option<Timestamp>,
        told: &Dating,
        modified: Timestamp,
        sibling: Option<Timestamp>,
    ) -> Calendar {
        let head = &head[..head.len().min(HEAD_BYTES)];
        let (yearless, leading, host) = first_stamps(head, unwrapper);
        let leading = leading.or(given.map(|time| Stamp::Exact(time, 0)));
        let twin = yearless.filter(|_| leading.is_none()).and_then(|first| full_date_near(head, first, unwrapper));
        Calendar::from_clues(
            Clues { yearless, dated: leading.or(twin), modified, host, lent_offset: None },
            told,
            sibling,
        )
    }

    /// As it would be with this certain time from the logs before.
    pub(crate) fn with_sibling(&self, sibling: Option<Timestamp>) -> Calendar {
        Calendar::from_clues(self.clues.clone(), &self.told, sibling)
    }

    /// For a journal whose zone the user did not give: its machine, and the offset that it shows itself.
    pub(crate) fn journal(&self) -> Option<(&str, Option<i16>)> {
        Some((self.clues.host.as_deref().filter(|_| self.told.zone.is_none())?, self.clues.shown_offset()))
    }

    /// As it would be with the offset that another journal shows.
    pub(crate) fn with_offset(mut self, minutes: i16) -> Calendar {
        (self.zone, self.clues.lent_offset) = (Zone::Fixed(i64::from(minutes) * MINUTE), Some(minutes));
        self
    }

    /// The user gave the zone, or the log or another journal shows it.
    pub(crate) fn knows_zone(&self) -> bool {
        let Clues { dated, yearless, lent_offset, .. } = self.clues;
        let shows_it =
            matches!(dated, Some(Stamp::Exact(..))) && yearless.is_none() || self.clues.shown_offset().is_some();
        self.told.zone.is_some() || shows_it || lent_offset.is_some_and(|minutes| minutes != 0)
    }

    /// It writes full dates with no zone, as an application that keeps local time does.
    pub(crate) fn has_local_dates(&self) -> bool {
        self.told.zone.is_none() && self.clues.yearless.is_none() && matches!(self.clues.dated, Some(Stamp::Wall(_)))
    }

    /// Whether two calendars of one log give the same times.
    pub(crate) fn dates_like(&self, other: &Calendar) -> bool {
        self.horizon == other.horizon && self.clues.lent_offset.unwrap_or(0) == other.clues.lent_offset.unwrap_or(0)
    }

    fn from_clues(clues: Clues, told: &Dating, sibling: Option<Timestamp>) -> Calendar {
        let Clues { yearless, dated, modified, .. } = clues;
        let certain = dated.and_then(Stamp::wall);
        let latest = Timestamp(modified.0 + FILE_DATE_SLACK);
        let start = match (yearless, told.year) {
            (Some(first), Some(year)) => first.in_year(year).or(Timestamp::from_date(year, 3, 1)),
            (None, Some(year)) => Timestamp::from_date(year, 2, 1),
            (Some(first), None) => (certain.and_then(|certain| nearest(first, certain)))
                .or_else(|| beside(first, sibling?))
                .or_else(|| not_after(first, latest, latest.date().0)),
            // The day is enough, and with it few logs depend on which sibling came last.
            (None, None) => certain.or(sibling.map(|time| Timestamp(time.0 - time.0.rem_euclid(DAY)))),
        };
        // The year's window opens at least a month before the log begins, for records out of order.
        let horizon = match start {
            Some(start) if told.year.is_some() => Timestamp(start.0 + ELEVEN_MONTHS),
            Some(start) => Timestamp(latest.0.clamp(start.0 + MONTH, start.0 + ELEVEN_MONTHS)),
            None => latest,
        };
        let offset = clues.shown_offset().or(clues.lent_offset).unwrap_or(0);
        let zone = told.zone.clone().unwrap_or(Zone::Fixed(i64::from(offset) * MINUTE));
        let inferred = yearless.zip(start).filter(|_| told.year.is_none() && certain.is_none());
        Calendar { horizon, horizon_year: horizon.date().0, zone, told: told.clone(), clues, certain, inferred }
    }

    pub(crate) fn has_inferred_year(&self) -> bool {
        self.inferred.is_some()
    }

    /// Whether this log would have got another year, had `sibling` been read before it.
    pub(crate) fn is_corrected_by(&self, sibling: Timestamp) -> bool {
        self.inferred.is_some_and(|(first, start)| beside(first, sibling).is_some_and(|better| better != start))
    }

    /// A record's time: its own, else its envelope's.
    pub(crate) fn resolve(&self, own: Option<Stamp>, wrapper: Option<WrapperTime>) -> Option<Timestamp> {
        let own = own.and_then(|own| self.complete(own, wrapper));
        own.or_else(|| self.complete(wrapper?.stamp, None))
    }

    fn complete(&self, stamp: Stamp, wrapper: Option<WrapperTime>) -> Option<Timestamp> {
        let exact = wrapper.and_then(|wrapper| match wrapper.stamp {
            Stamp::Exact(time, _) => Some((time, wrapper.as_written)),
            _ => None,
        });
        let wall = match (stamp, exact) {
            (Stamp::Exact(time, _), _) => return Some(time),
            (Stamp::Wall(wall), _) => wall,
            (_, Some((time, _))) if self.told.year.is_none() => {
                let horizon = Timestamp(time.0 + FILE_DATE_SLACK);
                not_after(stamp, horizon, horizon.date().0)?
            }
            _ => not_after(stamp, self.horizon, self.horizon_year)?,
        };
        // An envelope stamped as the record was written shows the record's zone.
        if let Some((time, true)) = exact.filter(|_| self.told.zone.is_none()) {
            const QUARTER: i64 = 15 * MINUTE;
            let offset = (wall.0 - time.0 + QUARTER / 2).div_euclid(QUARTER) * QUARTER;
            if offset.abs() <= 14 * HOUR && (wall.0 - time.0 - offset).abs() <= MINUTE {
                return Some(Timestamp(wall.0 - offset));
            }
        }
        Some(self.zone.to_utc(wall))
    }
}

fn apart(one: Timestamp, other: Timestamp) -> i64 {
    (one.0 - other.0).abs()
}

/// Eight years reach a 29 February from anywhere.
fn not_after(stamp: Stamp, horizon: Timestamp, year: i32) -> Option<Timestamp> {
    (year - 8..=year).rev().filter_map(|year| stamp.in_year(year)).find(|time| *time <= horizon)
}

fn nearest(stamp: Stamp, other: Timestamp) -> Option<Timestamp> {
    let year = other.date().0;
    (year - 1..=year + 1).filter_map(|year| stamp.in_year(year)).min_by_key(|time| apart(*time, other))
}

/// Logs that are captured together are from about the same days.
fn beside(stamp: Stamp, sibling: Timestamp) -> Option<Timestamp> {
    nearest(stamp, sibling).filter(|own| apart(*own, sibling) < MONTH)
}

fn same_clock(yearless: Stamp, dated: Stamp) -> bool {
    dated.wall().is_some_and(|wall| nearest(yearless, wall).is_some_and(|own| apart(own, wall) <= 600 * SECOND))
}

/// The first time without a year and the first with one, among the headers and envelopes of the first lines.
/// Also the machine that a journal names beside a time without a year.
fn first_stamps(text: &[u8], unwrapper: &mut Unwrapper) -> (Option<Stamp>, Option<Stamp>, Option<String>) {
    let (formats, mut record) = (&unwrapper.formats().clone(), Record::default());
    let (mut yearless, mut dated, mut host) = (None, None, None);
    for (index, line) in lines_of(text).filter(|line| !line.is_empty()).take(200).enumerate() {
        let line = &line[..line.len().min(4096)];
        let has_either = yearless.is_some() || dated.is_some();
        if yearless.is_some() && dated.is_some() || has_either && index > HEAD_LINES {
            break;
        }
        let may_tell = if dated.is_some() { may_hold_yearless_time } else { may_hold_time };
        let may_skip_lines = formats.are_built_in() && yearless.is_none();
        if may_skip_lines && !may_tell(line) {
            continue;
        }
        let line = unwrapper.unwrap(line, has_suspect(line));
        record.stamp = None;
        if line.header.format != Format::Plain && (dated.is_none() || line.header.format.may_lack_year(formats)) {
            record.parse(line.text, line.header, formats);
        }
        if host.is_none() && line.wrapping.time.is_some_and(|time| time.stamp.wall().is_none()) {
            host = line.wrapping.origin().node;
        }
        let created = line.text.strip_prefix(b"Log file created at: ").and_then(Stamp::whole);
        for stamp in [record.stamp, line.wrapping.time.map(|time| time.stamp), created].into_iter().flatten() {
            let first = if stamp.wall().is_none() { &mut yearless } else { &mut dated };
            first.get_or_insert(stamp);
        }
    }
    (yearless, dated, host)
}

/// Each built-in format writes a time with a clock or as a count of seconds: `9:26:53`, `1773480413`, `1.7e+09`.
fn may_hold_time(line: &[u8]) -> bool {
    let is_part_of_time = |[first, second, third, fourth, fifth, sixth]: [Bytes; 6]| {
        let is_clock = second.is(b':') & fifth.is(b':');
        let is_count = second.is_digit() & fifth.is_digit() & sixth.is_digit();
        let is_scaled = second.is(b'e') & third.is(b'+');
        first.is_digit() & (third.is_digit() & fourth.is_digit() & (is_clock | is_count) | is_scaled)
    };
    lanes::find(line, is_part_of_time).is_some()
}

/// It has a clock with no full date before it, or JSON, from which klog's header may be put together.
fn may_hold_yearless_time(line: &[u8]) -> bool {
    let is_sign =
        |[first, second, _, fourth]: [Bytes; 4]| first.is(b':') & fourth.is(b':') | first.is(b'{') & second.is(b'"');
    let mut at = 0;
    while let Some(distance) = lanes::find(&line[at..], is_sign) {
        let Some(date) = (at + distance).checked_sub("2026-03-14T09".len()) else { return true };
        let Some(length) = dated_length(&line[date..]) else { return true };
        at = date + length;
    }
    false
}

/// A full date in the text that heads a record or tells the time of its own line, unlike a certificate's expiry.
fn full_date_near(head: &[u8], first: Stamp, unwrapper: &mut Unwrapper) -> Option<Stamp> {
    let Stamp::Yearless { month, .. } = first else { return None };
    let name = lossy(*MONTHS.get(usize::from(month).checked_sub(1)?)?);
    let numeric = |text: &[u8]| {
        let (stamp, length) = Stamp::dated(text)?;
        // Go prints the offset after a space.
        let offset = text.get(length + 1..length + 6).and_then(parse_offset);
        Some(match (stamp, offset) {
            (Stamp::Wall(wall), Some(offset)) => Stamp::Exact(Timestamp(wall.0 - offset), (offset / MINUTE) as i16),
            _ => stamp,
        })
    };
    let mut search = |needle: String, back: usize, parse: &dyn Fn(&[u8]) -> Option<Stamp>| {
        memmem::find_iter(head, &needle).take(20).find_map(|at| {
            let dated = parse(&head[at.checked_sub(back)?..])?;
            let start = memchr::memrchr(b'\n', &head[..at]).map_or(0, |newline| newline + 1);
            let end = memchr::memchr(b'\n', &head[at..]).map_or(head.len(), |length| at + length);
            let (own, heading, _) = first_stamps(&head[start..end], unwrapper);
            heading.or(same_clock(own.unwrap_or(first), dated).then_some(dated))
        })
    };
    search(format!("-{month:02}-"), 4, &numeric).or_else(|| search(format!("-{name}-"), 2, &Stamp::trace))
}

#[test]
fn the_quick_looks_rule_out_no_time() {
    let stamps = |line: &[u8]| {
        let (mut unwrapper, mut record) = (Unwrapper::default(), Record::default());
        let line = unwrapper.unwrap(line, false);
        record.parse(line.text, line.header, &super::Formats::default());
        [record.stamp, line.wrapping.time.map(|time| time.stamp)].into_iter().flatten()
    };
    super::odd_lines::assert_loses_nothing(may_hold_time, |line| stamps(line).next().is_some());
    super::odd_lines::assert_loses_nothing(may_hold_yearless_time, |line| stamps(line).any(|it| it.wall().is_none()));
}
