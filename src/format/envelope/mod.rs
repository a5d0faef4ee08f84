//! Peels off what runtimes, journals, tools and people put around a line. Envelopes nest in any order.

mod cloudwatch;
mod exports;
mod front;
mod job_prefix;
mod journal;
mod kernel;
mod known_lines;
mod logrus;
mod pod_prefix;
mod timestamped;
mod wrapper;
mod wrapper_keys;

pub(crate) use exports::docker_text;
use front::{Front, Peeler};
pub(crate) use journal::may_hide_blanks;
use known_lines::KnownLines;
pub(crate) use wrapper::Wrapper;
pub(super) use wrapper::is_key_of_own_record;
pub(crate) use wrapper_keys::{
    are_columns_of_log, is_column_of_labels, is_column_of_levels, is_column_of_lines, is_column_of_times,
};

use super::clean::{clean, has_suspect};
use super::defined::Shapes;
use super::{Format, Formats, Header, Stamp, after_blanks};
use crate::model::level::Level;
use crate::model::origin::Origin;
use crate::model::text::lossy;
use crate::model::time::Timestamp;

const MAX_LAYERS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WrapperTime {
    pub stamp: Stamp,
    /// Stamped when the record was written, unlike a CI job's time for a log that it prints later.
    pub as_written: bool,
}

/// Which kind of message journalctl left out of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lost {
    Unprintable,
    Long,
}

/// What a line's envelopes say about it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wrapping {
    pub time: Option<WrapperTime>,
    /// The line goes on in the next one of the same output.
    pub partial: bool,
    pub stderr: bool,
    /// The text was put together from bytes that do not show it.
    pub is_encoded: bool,
    pub lost: Option<Lost>,
    /// For a text that shows none.
    level: Option<Level>,
    /// Docker gives all pieces of a line one time.
    pieces_share_time: bool,
    /// The origin, in a form that is cheap to build and compare: each part's tag, text and a NUL.
    pub origin_key: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Node = 1,
    Namespace,
    Pod,
    Container,
    Component,
}

impl Part {
    const ALL: [Part; 5] = [Part::Node, Part::Namespace, Part::Pod, Part::Container, Part::Component];
}

impl Wrapping {
    /// Becomes what a source says about a line, outside any envelope in its text.
    pub(crate) fn set(&mut self, time: Option<Timestamp>, level: Option<Level>, origin: Option<&Origin>) {
        self.clear();
        self.stamp(time.map(|time| Stamp::Exact(time, 0)));
        self.level = level;
        let Some(Origin { node, namespace, pod, container, component, .. }) = origin else { return };
        for (part, name) in Part::ALL.into_iter().zip([node, namespace, pod, container, component]) {
            self.note(part, name.as_deref().unwrap_or_default().as_bytes());
        }
    }

    pub(crate) fn tells_level(&self) -> bool {
        self.level.is_some()
    }

    /// Like `clone`, but without allocating.
    pub(crate) fn copy_from(&mut self, other: &Wrapping) {
        self.origin_key.clone_from(&other.origin_key);
        *self = Wrapping { origin_key: std::mem::take(&mut self.origin_key), ..*other };
    }

    fn clear(&mut self) {
        self.origin_key.clear();
        *self = Wrapping { origin_key: std::mem::take(&mut self.origin_key), ..Wrapping::default() };
    }

    fn begin_inside(&mut self, outer: &Wrapping) {
        self.clear();
        self.origin_key.extend_from_slice(&outer.origin_key);
        (self.time, self.level) = (outer.time, outer.level);
    }

    fn note(&mut self, part: Part, text: &[u8]) {
        if (1..=253).contains(&text.len()) {
            self.origin_key.push(part as u8);
            self.origin_key.extend_from_slice(text);
            self.origin_key.push(0);
        }
    }

    fn stamp(&mut self, stamp: Option<Stamp>) {
        self.time = stamp.map(|stamp| WrapperTime { stamp, as_written: true }).or(self.time);
    }

    /// Whether `next` goes on with this partial line, of which `length` bytes are read.
    pub(crate) fn is_continued_by(&self, next: &Wrapping, length: usize) -> bool {
        // Old versions of Docker stamped each piece, but split only at 16 KiB.
        let fits = !next.pieces_share_time || self.time == next.time || length >= 16 << 10;
        fits && self.origin_key == next.origin_key
    }

    /// Where envelopes disagree, the innermost wins.
    pub(crate) fn origin(&self) -> Origin {
        let find = |part: Part| {
            let text = self.origin_key.rsplit(|byte| *byte == 0).find_map(|item| item.strip_prefix(&[part as u8]))?;
            Some(lossy(text).into_owned())
        };
        Origin {
            node: find(Part::Node),
            namespace: find(Part::Namespace),
            pod: find(Part::Pod),
            container: find(Part::Container),
            component: find(Part::Component),
            ..Origin::default()
        }
    }
}

/// What is inside an envelope.
enum Inside<'a> {
    /// The end of the line.
    Tail(&'a [u8]),
    /// The text that was written to the buffer given.
    Decoded,
}

/// A line without its envelopes.
pub(crate) struct Line<'a> {
    pub text: &'a [u8],
    /// `text` is a copy, not the end of the line that was given.
    pub rewritten: bool,
    /// Not looked for in a partial line.
    pub header: Header,
    /// Its header is one that [`Header::usual`] finds.
    pub is_usual: bool,
    pub wrapping: &'a Wrapping,
}

/// Holds the buffers that unwrapping reuses.
#[derive(Default)]
pub(crate) struct Unwrapper {
    formats: Formats,
    wrapping: Wrapping,
    current: Vec<u8>,
    next: Vec<u8>,
    known_lines: KnownLines,
    shapes: Shapes,
}

impl Unwrapper {
    pub(crate) fn new(formats: &Formats) -> Unwrapper {
        Unwrapper { formats: formats.clone(), ..Unwrapper::default() }
    }

    /// For so many lines that it pays to remember some.
    pub(crate) fn with_memory(formats: &Formats) -> Unwrapper {
        Unwrapper {
            known_lines: KnownLines::with_room(),
            shapes: Shapes::with_room(formats),
            ..Unwrapper::new(formats)
        }
    }

    pub(crate) fn formats(&self) -> &Formats {
        &self.formats
    }

    /// Like [`Header::usual`].
    #[inline(always)]
    pub(crate) fn usual_header(&mut self, line: &[u8]) -> Option<Header> {
        Header::usual_among(line, &self.formats, &mut self.shapes)
    }

    /// That of a clean line which is like an earlier one that had no envelope.
    #[inline]
    pub(crate) fn known_header(&self, line: &[u8]) -> Option<Header> {
        self.known_lines.header_of(self.known_lines.label(line, self.formats.are_built_in())?)
    }

    /// `suspect` may be false only if the line has no byte that cleaning could change.
    pub(crate) fn unwrap<'a>(&'a mut self, line: &'a [u8], suspect: bool) -> Line<'a> {
        self.unwrap_inside(&Wrapping::default(), line, suspect)
    }

    /// For a line of which its source has told something.
    pub(crate) fn unwrap_inside<'a>(&'a mut self, outer: &Wrapping, line: &'a [u8], suspect: bool) -> Line<'a> {
        self.wrapping.begin_inside(outer);
        self.peel(line, suspect, true)
    }

    /// Goes on with the joined pieces of a partial line.
    pub(crate) fn resume<'a>(&'a mut self, joined: &'a [u8], wrapping: &Wrapping) -> Line<'a> {
        self.wrapping.begin_inside(wrapping);
        self.peel(joined, has_suspect(joined), false)
    }

    /// Takes off the outer envelopes of a line that may end a partial one, and leaves what they hold untouched.
    pub(crate) fn piece<'a>(&'a mut self, outer: &Wrapping, line: &'a [u8]) -> Option<Line<'a>> {
        self.wrapping.begin_inside(outer);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        self.current.clear();
        self.current.extend_from_slice(line);
        for _ in 0..MAX_LAYERS {
            self.next.clear();
            let is_piece = timestamped::is_cri(&self.current) || exports::comes_in_pieces(&self.current);
            match peel_one(&self.current, &mut self.wrapping, &mut self.next)? {
                Inside::Tail(tail) => self.next.extend_from_slice(tail),
                Inside::Decoded => {}
            }
            std::mem::swap(&mut self.current, &mut self.next);
            if is_piece {
                return Some(Line {
                    text: &self.current,
                    rewritten: true,
                    header: Header::NONE,
                    is_usual: false,
                    wrapping: &self.wrapping,
                });
            }
        }
        None
    }

    fn peel<'a>(&'a mut self, line: &'a [u8], mut suspect: bool, outermost: bool) -> Line<'a> {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let (mut rewritten, mut start, mut header, mut is_usual) = (false, 0, Header::NONE, false);
        for layer in 0..MAX_LAYERS {
            let whole = if rewritten { &self.current[..] } else { line };
            let mut text = &whole[start..];
            self.next.clear();
            let inside = if std::mem::take(&mut suspect) && clean(text, &mut self.next) {
                Some(Inside::Decoded)
            } else {
                self.next.clear();
                if outermost && start == 0 && layer <= 1 {
                    text = unquote(text);
                    start = whole.len() - text.len();
                }
                let mut peeler = Peeler {
                    formats: &self.formats,
                    shapes: &mut self.shapes,
                    wrapping: &mut self.wrapping,
                    out: &mut self.next,
                };
                match peeler.known_front(text, &mut self.known_lines) {
                    Front::Usual(found, tail) => {
                        (header, is_usual, start) = (found, true, whole.len() - tail.len());
                        None
                    }
                    Front::Header(found) => {
                        header = found;
                        None
                    }
                    Front::Envelope(inside) => Some(inside),
                }
            };
            match inside {
                Some(Inside::Tail(tail)) => start = whole.len() - tail.len(),
                Some(Inside::Decoded) => {
                    suspect = has_suspect(&self.next);
                    std::mem::swap(&mut self.current, &mut self.next);
                    (rewritten, start) = (true, 0);
                }
                None => break,
            }
            if self.wrapping.partial {
                break;
            }
        }
        header.level = match header.format {
            // Its own level is only a guess, which never goes as far as fatal.
            Format::Plain if self.wrapping.level == Some(Level::Fatal) => self.wrapping.level,
            _ => header.level.or(self.wrapping.level),
        };
        let text = if rewritten { &self.current[start..] } else { &line[start..] };
        Line { text, rewritten, header, is_usual, wrapping: &self.wrapping }
    }
}

/// Takes off the `> ` of a quoted paste.
fn unquote(mut text: &[u8]) -> &[u8] {
    while let [b'>', rest @ ..] = text {
        text = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    text
}

fn peel_one<'a>(line: &'a [u8], wrapping: &mut Wrapping, out: &mut Vec<u8>) -> Option<Inside<'a>> {
    let text = after_blanks(line);
    match text.first()? {
        b'{' => exports::peel(text, wrapping, out),
        b'[' => pod_prefix::kubectl(text, wrapping)
            .or_else(|| kernel::peel(text, wrapping))
            .or_else(|| job_prefix::jenkins(text, wrapping))
            .map(Inside::Tail),
        b'<' => journal::peel_prioritised(text, wrapping),
        b'#' => ["##[error]", "##[warning]"].iter().find_map(|tag| text.strip_prefix(tag.as_bytes())).map(Inside::Tail),
        _ => timestamped::peel(text, wrapping, out)
            .or_else(|| journal::peel_short(text, wrapping, out))
            .or_else(|| journal::peel_full(text, wrapping, out))
            .or_else(|| exports::after_tag_and_time(text, wrapping).map(Inside::Tail))
            .or_else(|| job_prefix::compose(text, wrapping).map(Inside::Tail))
            .or_else(|| timestamped::after_job_and_step(text).map(Inside::Tail)),
    }
}

#[cfg(test)]
mod tests;
