//! The formats in which programs write records, one file each.

mod audit;
mod bracketed;
mod console;
mod crash;
mod description;
mod event;
mod event_table;
mod json_record;
mod klog;
mod logfmt;
mod prefixed;
pub(crate) mod shown_level;

pub(crate) use description::{Described, kind_told_by};
pub(super) use event_table::{begins_with_type, begins_with_unit};
pub(super) use klog::is_header as is_klog;

use super::defined::{HeaderId, Shapes};
use super::stamp::dated_length;
use super::{Formats, Record, has_shape};
use crate::lanes::{self, Bytes};
use crate::model::level::Level;

/// How far into a line an unknown prefix may reach.
const MAX_PREFIX: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Plain,
    Klog,
    Console,
    Json,
    Logfmt,
    Bracketed,
    GoCrash,
    Event,
    EventTable,
    /// The first line of a `kubectl describe`.
    Description,
    Audit,
    /// One of [`Formats`].
    Defined(HeaderId),
}

impl Format {
    const IN_RUST: [Format; 11] = [
        Format::Plain,
        Format::Klog,
        Format::Console,
        Format::Json,
        Format::Logfmt,
        Format::Bracketed,
        Format::GoCrash,
        Format::Event,
        Format::EventTable,
        Format::Description,
        Format::Audit,
    ];

    pub(crate) fn all_names(formats: &Formats) -> impl Iterator<Item = &str> {
        Format::IN_RUST.into_iter().map(|format| format.name(formats)).chain(formats.ids())
    }

    pub(crate) fn name(self, formats: &Formats) -> &str {
        match self {
            Format::Plain => "plain",
            Format::Klog => "klog",
            Format::Console => "console",
            Format::Json => "json",
            Format::Logfmt => "logfmt",
            Format::Bracketed => "bracketed",
            Format::GoCrash => "go-crash",
            Format::Event => "event",
            Format::EventTable => "event-table",
            Format::Description => "description",
            Format::Audit => "audit",
            Format::Defined(header) => formats.id_of(header),
        }
    }

    pub(crate) fn is_event(self) -> bool {
        matches!(self, Format::Event | Format::EventTable)
    }

    /// Whether its parser makes up text, so that raw bytes can't show that no rule matches.
    pub(crate) fn rewrites_text(self) -> bool {
        matches!(self, Format::Event | Format::EventTable | Format::Audit)
    }

    /// Whether its records can have a time of their own.
    pub(crate) fn can_be_timed(self) -> bool {
        !matches!(self, Format::Plain | Format::GoCrash | Format::EventTable | Format::Description)
    }

    /// Whether the time of its records may have no year.
    pub(super) fn may_lack_year(self, formats: &Formats) -> bool {
        self == Format::Klog || matches!(self, Format::Defined(header) if formats.may_lack_year(header))
    }

    /// Whether what comes before such a line has no bearing on it or on what follows.
    pub(crate) fn starts_afresh(self) -> bool {
        !matches!(self, Format::Plain | Format::EventTable)
    }

    pub(super) fn is_multi_line(self) -> bool {
        matches!(
            self,
            Format::Klog | Format::Console | Format::Logfmt | Format::Bracketed | Format::GoCrash | Format::Defined(_)
        )
    }
}

/// What a glance at a line tells. It alone decides a record's level, so errors can be found without parsing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Header {
    pub format: Format,
    pub level: Option<Level>,
    at: u16,
}

impl Header {
    pub(crate) fn is_event(self) -> bool {
        self.format.is_event()
    }

    pub(crate) const NONE: Header = Header::new(Format::Plain, None);

    const fn new(format: Format, level: Option<Level>) -> Header {
        Header { format, level, at: 0 }
    }

    /// A header at the very start of a line, which no envelope can be taken for.
    pub(crate) fn usual(line: &[u8], formats: &Formats) -> Option<Header> {
        Header::usual_among(line, formats, &mut Shapes::default())
    }

    /// The same, for one of many lines.
    #[inline(always)]
    pub(super) fn usual_among(line: &[u8], formats: &Formats, shapes: &mut Shapes) -> Option<Header> {
        match line.first()? {
            b'{' => json_record::usual_header(line),
            b'\t' | b' ' => None,
            b'0'..=b'9' if let Some(header) = console::routine_header(line) => Some(header),
            b'0'..=b'9' => Header::dated(line, formats, shapes),
            // A user's format may be one for logrus.
            b't' if formats.are_built_in()
                && let Some(header) = logfmt::routine_header(line) =>
            {
                Some(header)
            }
            _ => klog::header(line).or_else(|| Header::defined(line, formats, shapes)),
        }
    }

    fn defined(line: &[u8], formats: &Formats, shapes: &mut Shapes) -> Option<Header> {
        shapes.header_of(line, formats).map(|(id, level)| Header::new(Format::Defined(id), level))
    }

    fn dated(line: &[u8], formats: &Formats, shapes: &mut Shapes) -> Option<Header> {
        let inside = behind_envelope_time(line);
        let is_cri = |inside: &[u8]| inside.starts_with(b"stdout ") || inside.starts_with(b"stderr ");
        if inside.is_some_and(|inside| is_cri(inside) || klog::is_header(inside)) {
            return None;
        }
        let header = Header::defined(line, formats, shapes).or_else(|| console::dated_header(line))?;
        inside.is_none_or(|inside| shapes.header_of(inside, formats).is_none()).then_some(header)
    }

    /// The text behind an envelope's time and its header, where that header shows that the time is an envelope's.
    #[inline]
    pub(super) fn behind_time<'l>(
        line: &'l [u8],
        formats: &Formats,
        shapes: &mut Shapes,
    ) -> Option<(&'l [u8], Header)> {
        let inside = behind_envelope_time(line).filter(|inside| !inside.starts_with(b"std"))?;
        let header = Header::usual_among(inside, formats, shapes)?;
        matches!(header.format, Format::Klog | Format::Defined(_)).then_some((inside, header))
    }

    /// A list of Events has thousands of rows, which need not be tried against every format.
    #[inline]
    pub(super) fn of_listed_event(line: &[u8], formats: &Formats) -> Option<Header> {
        formats.are_built_in().then(|| event_table::usual_header(line))?
    }

    /// A Java stack trace has hundreds of frames, which no envelope and no built-in format can be taken for.
    #[inline]
    pub(super) fn of_frame(line: &[u8], formats: &Formats) -> Option<Header> {
        let is_of_place = |byte: Bytes| byte.is_of_word() | byte.is_any(b"$/<>");
        let place = line.strip_prefix(b"\tat ")?;
        let is_frame = place.get(lanes::count_while(place, is_of_place)) == Some(&b'(');
        (is_frame && formats.are_built_in()).then(|| Header::unusual(line))
    }

    /// The header of a line that has no envelope.
    pub(crate) fn of(line: &[u8], formats: &Formats) -> Header {
        let header = Header::usual(line, formats).or_else(|| Header::of_frame(line, formats));
        header.or_else(|| Header::leading(line)).unwrap_or_else(|| Header::unusual(line))
    }

    /// The header of a line that begins with none.
    pub(super) fn unusual(line: &[u8]) -> Header {
        prefixed::header(line).unwrap_or_else(|| Header::new(Format::Plain, shown_level::of(line)))
    }

    /// A header with nothing but blanks before it.
    pub(super) fn leading(line: &[u8]) -> Option<Header> {
        let text = line.trim_ascii_start();
        let indent = &line[..line.len() - text.len()];
        let header = match text.first().filter(|_| indent.len() <= MAX_PREFIX)? {
            b'{' => json_record::header(text),
            _ => klog::header(text)
                .or_else(|| console::dated_header(text))
                .or_else(|| bracketed::header(text))
                .or_else(|| logfmt::header(text))
                .or_else(|| event_table::header(text))
                .or_else(|| console::undated_header(text))
                .or_else(|| crash::header(text, indent))
                .or_else(|| description::header(line)),
        };
        header.map(|header| header.moved_to(indent.len()))
    }

    pub(crate) fn is_error(self) -> bool {
        self.level.is_some_and(Level::is_error)
    }

    /// Where the header begins in its line.
    pub(crate) fn at(self) -> usize {
        self.at.into()
    }

    pub(super) fn moved_to(self, at: usize) -> Header {
        Header { at: at as u16, ..self }
    }
}

/// The length and the number of some whole lines at the start of `text` that a glance shows to be records: klog's,
/// or zap's at an everyday level.
#[inline]
pub(crate) fn routine_lines(text: &[u8]) -> Option<(usize, u64)> {
    klog::run_of_lines(text).or_else(|| {
        klog::header(text).or_else(|| console::routine_header(text))?;
        Some((memchr::memchr(b'\n', text)? + 1, 1))
    })
}

/// What follows a leading time with seven decimals or more: runtimes and CI jobs write those, and few programs do.
#[inline(always)]
fn behind_envelope_time(line: &[u8]) -> Option<&[u8]> {
    let has_decimals = has_shape(line.get(19..)?, b".0000000");
    has_decimals.then(|| line[dated_length(line)?..].strip_prefix(b" "))?
}

/// Whether `text` begins with a klog or zap header that could not be ordinary words.
pub(super) fn is_unmistakable(text: &[u8]) -> bool {
    klog::is_unmistakable(text) || console::is_unmistakable(text)
}

pub(super) fn parse(text: &[u8], header: Header, formats: &Formats, record: &mut Record) {
    let (prefix, text) = text.split_at(header.at().min(text.len()));
    match header.format {
        Format::Plain | Format::GoCrash | Format::Description => record.set_message(text),
        Format::Klog => klog::parse(text, record),
        Format::Console => console::parse(text, record),
        Format::Json => json_record::parse(text, record),
        Format::Logfmt => logfmt::parse(text, record),
        Format::Bracketed => bracketed::parse(text, record),
        Format::Event => event::parse(text, record),
        Format::EventTable => event_table::parse(text, record),
        Format::Audit => audit::parse(text, record),
        Format::Defined(header) => formats.parse(text, header, record),
    }
    record.add_plain("prefix", prefix);
}
