//! Times as logs write them.

use super::{digits, has_shape, number, word};
use crate::model::time::{HOUR, MINUTE, SECOND, Timestamp};

pub(super) const MONTHS: [&[u8; 3]; 12] =
    [b"Jan", b"Feb", b"Mar", b"Apr", b"May", b"Jun", b"Jul", b"Aug", b"Sep", b"Oct", b"Nov", b"Dec"];

/// A time, with as much as the log says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stamp {
    /// An instant, and the minutes by which the writer's clock was ahead of UTC.
    Exact(Timestamp, i16),
    /// A date and a clock reading, in an unknown zone.
    Wall(Timestamp),
    Yearless {
        month: u8,
        day: u8,
        clock: i64,
    },
}

impl Stamp {
    /// A text that is one time and nothing else, as a date or a number.
    pub(crate) fn whole(text: &[u8]) -> Option<Stamp> {
        Stamp::dated(text)
            .filter(|(_, length)| *length == text.len())
            .map(|(stamp, _)| stamp)
            .or_else(|| epoch(text))
            .or_else(|| Stamp::kibana(text))
    }

    /// `2026-03-14T09:26:53.5Z` and its relatives at the start of `text`, and its length.
    pub(super) fn dated(text: &[u8]) -> Option<(Stamp, usize)> {
        let length = dated_length(text)?;
        let day =
            Timestamp::from_date(pair(text, 0) as i32 * 100 + pair(text, 2) as i32, pair(text, 5), pair(text, 8))?;
        let (time, clock_length) = clock(&text[11..])?;
        let wall = Timestamp(day.0 + time);
        let stamp = parse_offset(&text[11 + clock_length..length])
            .map_or(Stamp::Wall(wall), |offset| Stamp::Exact(Timestamp(wall.0 - offset), (offset / MINUTE) as i16));
        Some((stamp, length))
    }

    /// `0314 09:26:53.589793`.
    pub(super) fn klog(text: &[u8]) -> Option<Stamp> {
        let (clock, _) = clock(text.get(5..)?)?;
        Some(Stamp::Yearless { month: pair(text, 0) as u8, day: pair(text, 2) as u8, clock })
    }

    /// `Mar  4 09:26:53`, and the text after it. A month in another language gives no time.
    pub(super) fn syslog(text: &[u8]) -> Option<(Option<Stamp>, &[u8])> {
        let (month, rest) = word(text);
        // Every line of no known format comes here, and few have a time so near their start.
        rest.first().filter(|first| first.is_ascii_digit())?;
        memchr::memchr(b':', &text[..text.len().min(20)])?;
        let (day, rest) = word(rest);
        let day = number(day).filter(|day| *day <= 31 && (2..=12).contains(&month.len()))? as u8;
        let (clock, length) = clock(rest)?;
        Some((month_number(month).map(|month| Stamp::Yearless { month, day, clock }), &rest[length..]))
    }

    /// `14-Mar-2026 09:26:52.900`, as in a Trace block.
    pub(super) fn trace(text: &[u8]) -> Option<Stamp> {
        let (day, month, year) = (number(text.get(..2)?)?, month_number(text.get(3..6)?)?, number(text.get(7..11)?)?);
        let date = Timestamp::from_date(year as i32, month.into(), day as u32)?;
        Some(Stamp::Wall(Timestamp(date.0 + clock(text.get(12..)?)?.0)))
    }

    /// `Mar 4, 2026 @ 09:26:52.900`, as Kibana exports a time, in the browser's zone.
    fn kibana(text: &[u8]) -> Option<Stamp> {
        let month = month_number(text.get(..3)?)?;
        let (day, rest) = word(text[3..].strip_prefix(b" ")?);
        let (year, rest) = word(rest);
        let (day, year) = (number(day.strip_suffix(b",")?)?, number(year).filter(|_| year.len() == 4)?);
        let date = Timestamp::from_date(year as i32, month.into(), day.try_into().ok()?)?;
        let rest = rest.strip_prefix(b"@ ")?;
        let (clock, length) = clock(rest)?;
        (length == rest.len()).then(|| Stamp::Wall(Timestamp(date.0 + clock)))
    }

    pub(super) fn in_year(self, year: i32) -> Option<Timestamp> {
        let Stamp::Yearless { month, day, clock } = self else { return None };
        Timestamp::from_date(year, month.into(), day.into()).map(|date| Timestamp(date.0 + clock))
    }

    /// Within one day.
    pub(crate) fn later_by(self, micros: i64) -> Stamp {
        match self {
            Stamp::Exact(time, offset) => Stamp::Exact(Timestamp(time.0 + micros), offset),
            Stamp::Wall(time) => Stamp::Wall(Timestamp(time.0 + micros)),
            Stamp::Yearless { month, day, clock } => Stamp::Yearless { month, day, clock: clock + micros },
        }
    }

    /// Where the year is known. A time without a zone is taken as UTC.
    pub(crate) fn instant(self) -> Option<Timestamp> {
        match self {
            Stamp::Exact(time, _) | Stamp::Wall(time) => Some(time),
            Stamp::Yearless { .. } => None,
        }
    }

    /// What the writer's clock showed, where the year is known.
    pub(crate) fn wall(self) -> Option<Timestamp> {
        match self {
            Stamp::Exact(time, offset) => Some(Timestamp(time.0 + i64::from(offset) * MINUTE)),
            Stamp::Wall(time) => Some(time),
            Stamp::Yearless { .. } => None,
        }
    }
}

/// The length of a leading date and time, found without working out its value.
#[inline(always)]
pub(super) fn dated_length(text: &[u8]) -> Option<usize> {
    let start = text.first_chunk::<19>()?;
    let date = has_shape(start, b"0000-00-00") || has_shape(start, b"0000/00/00");
    if !(date && matches!(start[10], b'T' | b' ') && has_shape(&start[11..], b"00:00:00")) {
        return None;
    }
    let end = 19 + fraction_length(&text[19..]);
    Some(match &text[end..] {
        [b'Z', ..] => end + 1,
        [b'+' | b'-', rest @ ..] if has_shape(rest, b"00:00") => end + 6,
        [b'+' | b'-', rest @ ..] if has_shape(rest, b"0000") => end + 5,
        _ => end,
    })
}

/// Microseconds ahead of UTC, from `Z`, `+01:00` or `-0700`.
#[inline]
pub(crate) fn parse_offset(text: &[u8]) -> Option<i64> {
    let (sign, hours, minutes) = match text {
        b"Z" => return Some(0),
        [sign @ (b'+' | b'-'), a, b, b':', c, d] | [sign @ (b'+' | b'-'), a, b, c, d] => (sign, [*a, *b], [*c, *d]),
        _ => return None,
    };
    let value = |digits: [u8; 2]| digits.iter().all(u8::is_ascii_digit).then(|| i64::from(pair(&digits, 0)));
    let offset = value(hours).filter(|hours| *hours < 24)? * HOUR + value(minutes)? * MINUTE;
    Some(if *sign == b'-' { -offset } else { offset })
}

/// Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by size.
pub(super) fn epoch(text: &[u8]) -> Option<Stamp> {
    let value: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    let micros =
        [1e6, 1e3, 1.0, 1e-3].into_iter().map(|scale| value * scale).find(|micros| (1e15..1e16).contains(micros))?;
    Some(Stamp::Exact(Timestamp(micros.round() as i64), 0))
}

/// `09:26:53.5` as microseconds, and its length.
#[inline]
pub(crate) fn clock(text: &[u8]) -> Option<(i64, usize)> {
    if !has_shape(text, b"00:00:00") {
        return None;
    }
    let [hours, minutes, seconds] = [0, 3, 6].map(|at| i64::from(pair(text, at)));
    let length = fraction_length(&text[8..]);
    let micros = fraction(&text[8..8 + length]);
    let valid = hours < 24 && minutes < 60 && seconds <= 60;
    valid.then_some((hours * HOUR + minutes * MINUTE + seconds * SECOND + micros, 8 + length))
}

/// `.5` as microseconds. It may be empty.
#[inline]
fn fraction(text: &[u8]) -> i64 {
    (1..=6).fold(0, |micros, at| micros * 10 + i64::from(text.get(at).map_or(0, |digit| digit & 15)))
}

#[inline(always)]
pub(super) fn clock_length(text: &[u8]) -> Option<usize> {
    has_shape(text, b"00:00:00").then(|| 8 + fraction_length(&text[8..]))
}

#[inline(always)]
pub(super) fn fraction_length(text: &[u8]) -> usize {
    match text {
        [b'.' | b',', b'0'..=b'9', rest @ ..] => 2 + digits(rest),
        _ => 0,
    }
}

/// Two bytes already known to be digits.
fn pair(text: &[u8], at: usize) -> u32 {
    u32::from(text[at] & 15) * 10 + u32::from(text[at + 1] & 15)
}

pub(super) fn month_number(name: &[u8]) -> Option<u8> {
    MONTHS.iter().position(|month| *month == name).map(|index| index as u8 + 1)
}
