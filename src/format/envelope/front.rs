//! Tells whether a line begins with a header or with an envelope.

use super::known_lines::KnownLines;
use super::{Inside, Wrapping, logrus, peel_one, pod_prefix};
use crate::format::defined::Shapes;
use crate::format::{Format, Formats, Header, after_blanks};

/// What a line begins with.
pub(super) enum Front<'a> {
    /// With the end of the line that it heads, which a time may stand before.
    Usual(Header, &'a [u8]),
    Header(Header),
    Envelope(Inside<'a>),
}

/// What one layer of a line is taken off with.
pub(super) struct Peeler<'u> {
    pub formats: &'u Formats,
    pub shapes: &'u mut Shapes,
    /// Learns what the envelope says.
    pub wrapping: &'u mut Wrapping,
    /// Gets the text, where that must be decoded.
    pub out: &'u mut Vec<u8>,
}

impl Peeler<'_> {
    #[inline]
    pub(super) fn known_front<'a>(&mut self, text: &'a [u8], known: &mut KnownLines) -> Front<'a> {
        let label = known.label(text, self.formats.are_built_in());
        if let Some(header) = label.and_then(|label| known.header_of(label)) {
            return Front::Header(header);
        }
        let origin_before = self.wrapping.origin_key.len();
        let front = self.front(text);
        // A line may tell its origin or its time and still keep its prefix.
        let may_tell_more = || self.wrapping.origin_key.len() > origin_before || after_blanks(text).starts_with(b"{");
        if let (Front::Header(header), Some(label)) = (&front, label)
            && !may_tell_more()
        {
            known.keep(label, *header);
        }
        front
    }

    #[inline(always)]
    fn front<'a>(&mut self, text: &'a [u8]) -> Front<'a> {
        let Peeler { formats, shapes, wrapping, out } = self;
        if let Some(header) = Header::of_listed_event(text, formats).or_else(|| Header::of_frame(text, formats)) {
            return Front::Header(header);
        }
        let behind_time = Header::behind_time(text, formats, shapes);
        if let Some(header) = behind_time.is_none().then(|| Header::usual_among(text, formats, shapes)).flatten() {
            return Front::Usual(header, text);
        }
        match (peel_one(text, wrapping, out), behind_time) {
            (Some(Inside::Tail(tail)), Some((inside, header))) if tail.len() == inside.len() => {
                return Front::Usual(header, tail);
            }
            (Some(inside), _) => return Front::Envelope(inside),
            (None, _) => {}
        }
        let header = Header::leading(text);
        let inside = match header {
            Some(header) if header.format == Format::Logfmt => logrus::peel(text, wrapping, out),
            Some(_) => None,
            None => pod_prefix::stern(text, formats, wrapping).map(Inside::Tail),
        };
        let header = || Front::Header(header.unwrap_or_else(|| Header::unusual(text)));
        inside.map_or_else(header, Front::Envelope)
    }
}
