//! Reads a time by a format's pattern.

use super::definition::{TimePart, TimePattern};
use crate::format::stamp::{clock, clock_length, dated_length, epoch, fraction_length, month_number, parse_offset};
use crate::format::{Stamp, digits, has_shape, number};
use crate::model::time::{HOUR, MINUTE, SECOND, Timestamp};

impl TimePattern {
    /// Whether it begins with a digit, or with the space that pads one.
    pub(super) fn is_numeric(&self) -> bool {
        use TimePart::{Byte, HalfOfDay, MonthName, Weekday, Zone};
        let TimePattern::Parts(parts) = self else { return true };
        !matches!(parts.first(), None | Some(Byte(_) | MonthName | Weekday | HalfOfDay | Zone))
    }

    pub(super) fn has_year(&self) -> bool {
        use TimePart::{Date, Epoch, ShortYear, Year};
        let TimePattern::Parts(parts) = self else { return true };
        parts.iter().any(|part| matches!(part, Date | Year | ShortYear | Epoch))
    }

    /// The length of the time that `text` begins with, found without working out its value.
    #[inline]
    pub(super) fn length(&self, text: &[u8]) -> Option<usize> {
        match self {
            TimePattern::Iso => dated_length(text),
            TimePattern::Parts(parts) => parts.iter().try_fold(0, |at, part| Some(at + part.length(&text[at..])?)),
        }
    }

    /// How much of `text` its first parts take, where a later one fails.
    pub(super) fn fitting_length(&self, text: &[u8]) -> usize {
        let TimePattern::Parts(parts) = self else { return 0 };
        let fitting = parts.iter().try_fold(0, |at, part| part.length(&text[at..]).map(|length| at + length).ok_or(at));
        fitting.unwrap_or_else(|at| at)
    }

    /// None for a clock reading with no date, whose record then takes its envelope's time.
    pub(super) fn stamp(&self, mut text: &[u8]) -> Option<Stamp> {
        let TimePattern::Parts(parts) = self else { return Stamp::dated(text).map(|(stamp, _)| stamp) };
        let mut reading = Reading::default();
        for part in parts {
            let own;
            (own, text) = text.split_at(part.length(text)?);
            match part {
                TimePart::Epoch => return epoch(own),
                _ => reading.note(*part, own)?,
            }
        }
        reading.stamp()
    }
}

impl TimePart {
    #[inline(always)]
    fn length(self, text: &[u8]) -> Option<usize> {
        let letters = || text.iter().take(6).take_while(|byte| byte.is_ascii_alphabetic()).count();
        match self {
            TimePart::Byte(byte) => (*text.first()? == byte).then_some(1),
            TimePart::Date => has_shape(text, b"0000-00-00").then_some(10),
            TimePart::Clock => clock_length(text),
            TimePart::Year => has_shape(text, b"0000").then_some(4),
            TimePart::ShortYear | TimePart::Minute => has_shape(text, b"00").then_some(2),
            TimePart::Second => has_shape(text, b"00").then(|| 2 + fraction_length(&text[2..])),
            TimePart::Month | TimePart::Day | TimePart::Hour => match text {
                [b'0'..=b'9' | b' ', b'0'..=b'9', ..] => Some(2),
                [b'0'..=b'9', ..] => Some(1),
                _ => None,
            },
            TimePart::MonthName => month_number(text.get(..3)?).map(|_| 3),
            TimePart::Weekday => (letters() == 3).then_some(3),
            TimePart::HalfOfDay => matches!(text, [b'A' | b'P', b'M', ..]).then_some(2),
            TimePart::Zone => match text {
                [b'+' | b'-', rest @ ..] if has_shape(rest, b"00:00") => Some(6),
                [b'+' | b'-', rest @ ..] => matches!(digits(rest), 2 | 4).then(|| 1 + digits(rest)),
                [b'A'..=b'Z', ..] => Some(letters()).filter(|length| *length <= 5),
                _ => None,
            },
            TimePart::Epoch => {
                Some(digits(text)).filter(|whole| *whole >= 10).map(|at| at + fraction_length(&text[at..]))
            }
        }
    }
}

#[derive(Default)]
struct Reading {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    clock: i64,
    is_afternoon: Option<bool>,
    offset: Option<i64>,
}

impl Reading {
    /// `text` has the part's shape.
    fn note(&mut self, part: TimePart, text: &[u8]) -> Option<()> {
        let value = || number(text.trim_ascii_start());
        match part {
            TimePart::Date => {
                (self.year, self.month, self.day) = (number(&text[..4]), number(&text[5..7]), number(&text[8..]))
            }
            TimePart::Clock => self.clock = clock(text)?.0,
            TimePart::Year => self.year = value(),
            TimePart::ShortYear => self.year = Some(2000 + value()?),
            TimePart::Month => self.month = value(),
            TimePart::MonthName => self.month = month_number(text).map(i64::from),
            TimePart::Day => self.day = value(),
            TimePart::Hour => self.clock += value().filter(|hours| *hours < 24)? * HOUR,
            TimePart::Minute => self.clock += value().filter(|minutes| *minutes < 60)? * MINUTE,
            TimePart::Second => self.clock += clock(&[b"00:00:", text].concat())?.0,
            TimePart::HalfOfDay => self.is_afternoon = Some(text == b"PM"),
            TimePart::Zone => self.offset = offset(text),
            TimePart::Byte(_) | TimePart::Weekday | TimePart::Epoch => {}
        }
        Some(())
    }

    fn stamp(self) -> Option<Stamp> {
        const HALF_DAY: i64 = 12 * 60 * 60 * SECOND;
        let clock = self.is_afternoon.map_or(self.clock, |is_it| self.clock % HALF_DAY + i64::from(is_it) * HALF_DAY);
        let (month, day) = (self.month? as u8, self.day? as u8);
        let Some(year) = self.year else { return Some(Stamp::Yearless { month, day, clock }) };
        let wall = Timestamp::from_date(year as i32, month.into(), day.into())?.0 + clock;
        let exact = |offset| Stamp::Exact(Timestamp(wall - offset), (offset / MINUTE) as i16);
        Some(self.offset.map_or(Stamp::Wall(Timestamp(wall)), exact))
    }
}

/// Other names of zones are ambiguous: CST is in both China and Chicago.
fn offset(zone: &[u8]) -> Option<i64> {
    match zone {
        b"UTC" | b"GMT" => Some(0),
        &[sign, tens, ones] => parse_offset(&[sign, tens, ones, b'0', b'0']),
        _ => parse_offset(zone),
    }
}
