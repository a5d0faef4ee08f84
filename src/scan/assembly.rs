//! Puts unwrapped lines together as records, and notes those worth parsing.

use foldhash::HashMap;

use super::chunk::{Candidate, Entry, Frame, Storage};
use super::cursor::{Cursor, Position, Seen};
use super::filter::{Filter, Found, Marks};
use crate::format::continuation::{MAX_LINES, OpenRecord};
use crate::format::landmarks::SEAMS;
use crate::format::{Described, Format, Formats, Header, Line, Wrapping, flattened, hides_plain_text};
use crate::model::level::Level;
use crate::model::origin::Origin;
use crate::rule::index::{Index, Urgency};

/// What one chunk is framed with.
#[derive(Clone, Copy)]
pub(super) struct Tools<'a> {
    pub index: &'a Index,
    pub filter: &'a Filter,
    pub prefilter: bool,
    pub origin: &'a Origin,
    pub formats: &'a Formats,
}

/// What one line's marks say.
#[derive(Clone, Copy, Default)]
struct Interest {
    urgency: Urgency,
    /// Parsing may bring out literals that its bytes do not show.
    is_opaque: bool,
    /// Another record may begin in it.
    has_seam: bool,
    /// Where its literals begin in [`Frame::literals`].
    first_literal: u32,
}

/// The record that the next line may continue.
#[derive(Clone, Copy)]
struct Open {
    record: OpenRecord,
    entry: u32,
    line_index: usize,
    first_literal: u32,
}

/// The `kubectl describe` that the next lines may belong to.
struct Description {
    object: Described,
    line_index: usize,
    /// Its place in [`Frame::origins`], once a line has needed it.
    origin: Option<u32>,
    /// The fields that its lines gain hold a literal, which their own bytes do not show.
    has_literal: bool,
}

impl Description {
    #[inline(never)]
    fn new(first_line: &[u8], at: Position) -> Box<Description> {
        let object = Described::new(first_line);
        Box::new(Description { object, line_index: at.index, origin: None, has_literal: false })
    }
}

#[derive(Default)]
pub(super) struct Assembly {
    open: Option<Open>,
    description: Option<Box<Description>>,
    origin_ids: HashMap<Vec<u8>, u32>,
    last_origin: (Vec<u8>, u32),
    marks: Marks,
    found: Vec<Found>,
}

impl Assembly {
    pub(super) fn begin(&mut self, frame: &mut Frame, tools: Tools<'_>) {
        frame.copies.clear();
        frame.entries.clear();
        frame.wrapper_times.clear();
        frame.candidates.clear();
        frame.literals.clear();
        frame.origins.clear();
        frame.origins.push(Origin::default().or(tools.origin));
        self.origin_ids.clear();
        self.open = None;
        self.description = None;
        self.last_origin.0.clear();
    }

    /// Lets the next line continue the last entry, which was skimmed.
    pub(super) fn reopen(&mut self, text: &[u8], line_index: usize, frame: &Frame) {
        self.description = None;
        let entry = frame.entries.len() - 1;
        let record = OpenRecord::new(text, frame.entries[entry].header);
        self.open = Some(Open { record, entry: entry as u32, line_index, first_literal: frame.literals.len() as u32 });
    }

    /// `seen` is absent where the marks in the raw bytes don't speak for the line. Gives the line's origin.
    pub(super) fn add(
        &mut self,
        line: &Line<'_>,
        seen: Option<Seen<'_>>,
        at: Position,
        tools: Tools<'_>,
        frame: &mut Frame,
    ) -> u32 {
        let text = line.text;
        if text.trim_ascii_start().is_empty() {
            return 0;
        }
        let (storage, start) = match seen.filter(|_| !line.rewritten) {
            Some(seen) => (Storage::Raw, seen.start),
            None => (Storage::Copy, frame.copies.len()),
        };
        if storage == Storage::Copy {
            frame.copies.extend_from_slice(text);
        }
        let entry = Entry {
            start: start as u32,
            end: (start + text.len()) as u32,
            line: at.line,
            origin: self.origin_id(line.wrapping, tools, frame),
            wrapper_time: line.wrapping.time.map_or(Entry::NO_TIME, |_| frame.wrapper_times.len() as u32),
            header: line.header,
            storage,
            continues: false,
            is_described: false,
        };
        frame.wrapper_times.extend(line.wrapping.time);
        let interest = self.interest(text, line.header, seen, tools, frame);
        match interest.has_seam {
            true => self.split_at_seams(entry, text, interest, at, tools, frame),
            false => self.push(entry, text, interest, at, tools, frame),
        }
        entry.origin
    }

    /// Pushes each of the records that were flattened into one line.
    #[inline(never)]
    fn split_at_seams(
        &mut self,
        mut entry: Entry,
        text: &[u8],
        of_all: Interest,
        at: Position,
        tools: Tools<'_>,
        frame: &mut Frame,
    ) {
        let mut rest = text;
        while let Some(next) = flattened::next_record(rest, entry.header) {
            let first = rest[..next].trim_ascii_end();
            let own = self.interest(first, entry.header, None, tools, frame);
            self.push(Entry { end: entry.start + first.len() as u32, ..entry }, first, own, at, tools, frame);
            rest = &rest[next..];
            entry = Entry { start: entry.start + next as u32, header: Header::of(rest, tools.formats), ..entry };
        }
        let is_split = rest.len() < text.len();
        let interest = if is_split { self.interest(rest, entry.header, None, tools, frame) } else { of_all };
        self.push(entry, rest, interest, at, tools, frame);
    }

    /// Like [`Assembly::add`], for the line at the cursor, which has no envelope, no header, no level and no mark.
    #[inline]
    pub(super) fn add_plain(&mut self, text: &[u8], at: &Cursor<'_>, origin: u32, tools: Tools<'_>, frame: &mut Frame) {
        if !text.trim_ascii_end().is_empty() {
            let interest = Interest { first_literal: frame.literals.len() as u32, ..Interest::default() };
            self.push(at.entry(text, origin), text, interest, at.position, tools, frame);
        }
    }

    #[inline(always)]
    fn push(
        &mut self,
        mut entry: Entry,
        text: &[u8],
        interest: Interest,
        at: Position,
        tools: Tools<'_>,
        frame: &mut Frame,
    ) {
        let Interest { mut urgency, mut is_opaque, first_literal, .. } = interest;
        if let Some(origin) = self.described_origin(text, entry.header, at, tools, frame) {
            entry = Entry { origin, is_described: true, ..entry };
            // An Event that waits is found again by the names in its text, and these are not in it.
            let is_event_with_literal = entry.header.is_event() && urgency > Urgency::Never;
            if is_event_with_literal || self.description.as_ref().is_some_and(|description| description.has_literal) {
                (urgency, is_opaque) = (Urgency::Now, true);
            }
        }
        entry.continues = self.open.as_mut().is_some_and(|open| {
            // A journal prints the further lines of one message with no prefix.
            let same_writer = entry.origin == frame.entries[open.entry as usize].origin || entry.origin == 0;
            let is_near = at.index.abs_diff(open.line_index) < MAX_LINES;
            same_writer && is_near && open.record.take(text, entry.header, tools.formats)
        });
        let open = match &mut self.open {
            Some(open) if entry.continues => open,
            other => {
                let record = OpenRecord::new(text, entry.header);
                other.insert(Open { record, entry: frame.entries.len() as u32, line_index: at.index, first_literal })
            }
        };
        frame.entries.push(entry);
        let literals = open.first_literal..frame.literals.len() as u32;
        match frame.candidates.last_mut() {
            Some(known) if known.entry == open.entry => {
                known.urgency = known.urgency.max(urgency);
                known.literals = literals;
                known.is_opaque |= is_opaque;
            }
            _ if urgency > Urgency::Never => {
                frame.candidates.push(Candidate { entry: open.entry, urgency, is_opaque, literals })
            }
            _ => {}
        }
    }

    /// The described object's origin, if the line is an indented one under it.
    #[inline(always)]
    fn described_origin(
        &mut self,
        text: &[u8],
        header: Header,
        at: Position,
        tools: Tools<'_>,
        frame: &mut Frame,
    ) -> Option<u32> {
        if header.format == Format::Description {
            self.description = Some(Description::new(text, at));
            return None;
        }
        if header.format.starts_afresh() {
            self.description = None;
        }
        let description = self.description.as_mut().filter(|open| at.index.abs_diff(open.line_index) < MAX_LINES)?;
        if !text.starts_with(b" ") {
            if description.object.learn(text) {
                description.origin = None;
            }
            return None;
        }
        description.origin.or_else(|| self.add_described_origin(tools, frame))
    }

    #[inline(never)]
    fn add_described_origin(&mut self, tools: Tools<'_>, frame: &mut Frame) -> Option<u32> {
        let description = self.description.as_mut()?;
        description.origin = Some(frame.origins.len() as u32);
        frame.origins.push(description.object.origin().clone());
        tools.filter.search::<false>(description.object.added_text().as_bytes(), &mut self.marks, &mut self.found);
        description.has_literal = !self.found.is_empty();
        description.origin
    }

    #[inline(always)]
    fn interest(
        &mut self,
        text: &[u8],
        header: Header,
        seen: Option<Seen<'_>>,
        tools: Tools<'_>,
        frame: &mut Frame,
    ) -> Interest {
        let mut interest = Interest { first_literal: frame.literals.len() as u32, ..Interest::default() };
        if !tools.prefilter {
            return Interest { urgency: Urgency::Now, has_seam: true, ..interest };
        }
        let seen = seen.unwrap_or_else(|| {
            tools.filter.search::<true>(text, &mut self.marks, &mut self.found);
            Seen { start: 0, oddities: &self.marks.oddities, found: &self.found }
        });
        for found in seen.found.iter().filter(|found| found.at as usize >= seen.start) {
            interest.urgency = interest.urgency.max(tools.index.literals[found.literal as usize].urgency);
            // The blank behind an envelope makes the start of each logfmt record look like a seam.
            let is_own_start = || text.starts_with(b"time=") && (found.at as usize) < seen.start + b"time=".len();
            interest.has_seam |= (found.literal as usize) < SEAMS.len() && !is_own_start();
            frame.literals.push(found.literal);
        }
        let is_routine_event =
            header.is_event() && header.level == Some(Level::Info) && !tools.index.wants_normal_events;
        interest.is_opaque = header.format.rewrites_text() && !is_routine_event;
        // Events as JSON come in any order, so the time of any that matches may be its file's last.
        if header.format == Format::Event && interest.urgency == Urgency::IfAwaited {
            interest.urgency = Urgency::Now;
        }
        for at in seen.oddities.iter().filter_map(|at| (*at as usize).checked_sub(seen.start)) {
            match text.get(at) {
                Some(b' ') => interest.has_seam |= at > header.at() && flattened::begins_after(text, at),
                Some(_) => interest.is_opaque |= hides_plain_text(&text[at..]),
                None => {}
            }
        }
        if interest.is_opaque || header.is_error() || !tools.index.on_every_record.is_empty() {
            interest.urgency = Urgency::Now;
        }
        interest
    }

    #[inline(always)]
    pub(super) fn origin_id(&mut self, wrapping: &Wrapping, tools: Tools<'_>, frame: &mut Frame) -> u32 {
        if wrapping.origin_key.is_empty() { 0 } else { self.id_of_told_origin(wrapping, tools, frame) }
    }

    fn id_of_told_origin(&mut self, wrapping: &Wrapping, tools: Tools<'_>, frame: &mut Frame) -> u32 {
        let key = &wrapping.origin_key;
        if *key != self.last_origin.0 {
            self.last_origin.0.clone_from(key);
            self.last_origin.1 = self.origin_ids.get(key).copied().unwrap_or_else(|| {
                let origin = wrapping.origin().or(tools.origin);
                // Envelopes may say what the path already did.
                let id = if origin == frame.origins[0] { 0 } else { frame.origins.len() as u32 };
                frame.origins.extend((id > 0).then_some(origin));
                self.origin_ids.insert(key.clone(), id);
                id
            });
        }
        self.last_origin.1
    }
}
