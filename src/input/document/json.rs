//! Splits a JSON document at its lists, so that only one item is in memory at a time.

use std::io::Read;
use std::ops::Range;

use serde::de::{Deserialize, IgnoredAny};

use super::answer::{self, Answer};
use super::context::Context;
use super::meaning::{self, Meaning};
use super::work::{MAX_ITEM, Resume, Work};
use super::{otlp, row, shipped};
use crate::format::are_columns_of_log;
use crate::input::{Envelope, Item};
use crate::value::map;

#[derive(Default)]
pub(super) struct Splitter {
    open: Vec<Level>,
    /// Nothing has been read yet in the innermost of `open`.
    at_first: bool,
    /// A list was entered, so the document is delivered item by item and not as a whole.
    split: bool,
    /// A key showed that the object is one record, whatever lists it holds.
    is_record: bool,
    is_kubernetes: bool,
    /// How many entries there were when the current stream began.
    entries_before_stream: u64,
    context: Context,
    answer: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Root,
    /// An object on the way to a list.
    Wrapper,
    /// A list whose objects each hold a list, such as Loki's `result`.
    Streams,
    Items,
}

enum Fault {
    Cut,
    Invalid,
    TooLarge,
}

impl Splitter {
    pub fn step(&mut self, work: &mut Work<impl Read>) -> Option<Resume> {
        match self.advance(work) {
            Ok(()) if self.open.is_empty() => Some(Resume::AfterDocument),
            Ok(()) => None,
            Err(fault) => Some(self.give_up(work, fault)),
        }
    }

    fn advance(&mut self, work: &mut Work<impl Read>) -> Result<(), Fault> {
        let mut next = token(work)?;
        let Some(&level) = self.open.last() else {
            return self.enter(work, if next == b'{' { Level::Root } else { Level::Items });
        };
        if next == if matches!(level, Level::Root | Level::Wrapper) { b'}' } else { b']' } {
            work.input.advance(1);
            self.leave(work, level);
            return Ok(());
        }
        if !std::mem::take(&mut self.at_first) {
            expect(work, b',')?;
            next = token(work)?;
        }
        match level {
            Level::Root | Level::Wrapper if next == b'"' => self.member(work, level),
            Level::Root | Level::Wrapper => Err(Fault::Invalid),
            Level::Streams if next == b'{' => self.enter_stream(work),
            Level::Streams | Level::Items => {
                work.input.commit();
                value(work)?;
                self.deliver(work);
                Ok(())
            }
        }
    }

    fn enter(&mut self, work: &mut Work<impl Read>, level: Level) -> Result<(), Fault> {
        work.input.advance(1);
        self.open.push(level);
        self.at_first = true;
        if level == Level::Items {
            (self.split, self.context.is_in_list) = (true, true);
            work.output.next_export();
        }
        Ok(())
    }

    fn enter_stream(&mut self, work: &mut Work<impl Read>) -> Result<(), Fault> {
        // The labels of the stream before must not pass to this one. OTLP's scopes share their resource's.
        if self.open.iter().filter(|level| **level == Level::Streams).count() == 1 {
            (self.context.stream, self.entries_before_stream) = (Envelope::default(), self.answer.entries);
        }
        self.enter(work, Level::Wrapper)
    }

    fn leave(&mut self, work: &mut Work<impl Read>, level: Level) {
        self.open.pop();
        self.at_first = false;
        if self.split {
            work.saw_manifest |= self.is_kubernetes;
            work.output.next_export();
            work.input.commit();
            if self.open.is_empty() {
                work.end_list(&self.context.list);
                self.end_answer(work);
            }
        } else if level == Level::Root {
            // An empty list may have `null` for its items.
            let list = std::mem::take(&mut self.context).list;
            if list.kind.ends_with("List") {
                work.end_list(&list);
            }
            if let Some(why) = work.only_documents.then(|| answer::refusal(work.input.pending())).flatten() {
                work.output.push(Item::Problem(why));
            } else if self.answer.has_next_page() && memchr::memchr(b',', work.input.pending()).is_none() {
                // Google sends a page with nothing but the token for the next one.
                self.end_answer(work);
            }
            self.deliver(work);
        }
    }

    /// An answer that a program printed into its log is none of ours.
    fn end_answer(&mut self, work: &mut Work<impl Read>) {
        if work.only_documents && !self.is_kubernetes && self.answer.is_of_logs() {
            work.pages.add(&self.answer);
            let remarks = [self.answer.take_fault().map(Item::Problem), self.answer.doubt().map(Item::Notice)];
            remarks.into_iter().flatten().for_each(|remark| work.output.push(remark));
        }
    }

    fn member(&mut self, work: &mut Work<impl Read>, level: Level) -> Result<(), Fault> {
        let key = value(work)?;
        let start = key.start;
        let key = text(work, key);
        expect(work, b':')?;
        let inner = match (level, key.as_str(), token(work)?) {
            _ if self.is_record => None,
            (Level::Root, "items" | "Items" | "events" | "entries" | "results", b'[') => Some(Level::Items),
            (Level::Root, "data" | "hits" | "response" | "rawResponse", b'{') | (Level::Wrapper, "hits", b'{') => {
                Some(Level::Wrapper)
            }
            (Level::Root, "tables" | "responses", b'[') if work.only_documents => Some(Level::Streams),
            (_, "rows" | "datarows" | "values" | "data", b'[') if !self.context.columns.is_empty() => {
                Some(Level::Items)
            }
            (Level::Wrapper, "result", b'[') if self.open.len() == 2 => Some(Level::Streams),
            (Level::Wrapper, "values", b'[') if self.open.len() > 3 => Some(Level::Items),
            (Level::Wrapper, "hits", b'[') => Some(Level::Items),
            (Level::Root, "resourceLogs", b'[') | (Level::Wrapper, "scopeLogs", b'[') => Some(Level::Streams),
            (Level::Wrapper, "logRecords", b'[') => Some(Level::Items),
            (_, _, b'[') if work.only_documents && !self.is_kubernetes && lists_entries(work) => Some(Level::Items),
            _ => None,
        };
        if let Some(inner) = inner {
            self.context.is_otlp |= key == "logRecords";
            return self.enter(work, inner);
        }
        let value = value(work)?;
        let parsed =
            || serde_json::from_slice::<serde_json::Value>(&work.input.pending()[value.clone()]).unwrap_or_default();
        if !self.is_kubernetes && !self.is_record {
            if Answer::is_told_by(&key) {
                self.answer.note(&key, &parsed());
            }
            if matches!(key.as_str(), "columns" | "schema" | "meta" | "fields")
                && let Some(names) = row::column_names(&parsed())
            {
                self.context.columns = if are_columns_of_log(&names) { names } else { Vec::new() };
            }
        }
        match (level, key.as_str()) {
            (Level::Root, "kind") => (self.is_kubernetes, self.context.list.kind) = (true, text(work, value)),
            (Level::Root, "apiVersion") => {
                (self.is_kubernetes, self.context.list.api_version) = (true, text(work, value))
            }
            (Level::Root, "metadata") => {
                self.context.list.note_metadata(&meaning::parsed(&work.input.pending()[value.clone()]))
            }
            (Level::Root, "selfLink") => self.context.list.note_metadata(&map! {"selfLink": text(work, value)}),
            (Level::Wrapper, "stream" | "resource") if self.answer.entries > self.entries_before_stream => {
                let notice =
                    format!("`{key}` comes after its lines, so they have no origin; sort the keys with `jq -S`");
                work.output.push(Item::Notice(notice));
            }
            (Level::Wrapper, "stream") => {
                self.context.stream = shipped::envelope_of_labels(&work.input.pending()[value])
            }
            (Level::Wrapper, "resource") => self.context.stream = otlp::envelope_of_resource(&parsed()),
            (Level::Root, key) if meaning::is_message_key(key) && self.split => {
                let member = meaning::compact(&work.input.pending()[start..]);
                work.output.record(work.input.cursor_line(), [b"{", &member[..], b"}"].concat());
            }
            (Level::Root, key) if meaning::is_message_key(key) => self.is_record = true,
            _ => {}
        }
        if self.split {
            work.input.commit();
        }
        Ok(())
    }

    fn deliver(&mut self, work: &mut Work<impl Read>) {
        let meaning = meaning::of_json(work.input.pending(), &self.context, work.only_documents);
        match meaning {
            Meaning::Exported(..) => self.answer.entries += 1,
            _ if self.split => self.answer.others += 1,
            _ => {}
        }
        work.deliver(work.input.line(), meaning, &mut self.context.list);
    }

    /// Passes on as text what was read of the broken item. The line with the fault may well open something new.
    fn give_up(&self, work: &mut Work<impl Read>, fault: Fault) -> Resume {
        let line = work.input.cursor_line();
        let is_known = !self.is_record && (self.is_kubernetes || (self.split && !self.at_first && line > 2));
        match fault {
            Fault::Cut if !self.is_record => work.damaged(|| "JSON document ends early".to_owned()),
            Fault::Invalid if is_known => work.damaged(|| format!("JSON document is damaged at line {line}")),
            Fault::TooLarge if is_known => {
                work.damaged(|| format!("a JSON item is larger than {} MiB, at line {line}", MAX_ITEM >> 20));
            }
            _ => {}
        }
        work.only_documents = false;
        let read = work.input.pending();
        if let Some(newline) = memchr::memrchr(b'\n', read) {
            work.input.rewind_to(newline + 1);
        }
        work.pass_pending()
    }
}

/// Whether the list at the cursor begins with a log record. The cursor stays.
fn lists_entries(work: &mut Work<impl Read>) -> bool {
    let start = work.input.pending().len();
    work.input.advance(1);
    let first = token(work).and_then(|_| value(work));
    let is_entry = first.is_ok_and(|first| shipped::is_entry(&work.input.pending()[first]));
    work.input.rewind_to(start);
    is_entry
}

/// The next byte that is not white space, without passing it.
fn token(work: &mut Work<impl Read>) -> Result<u8, Fault> {
    while work.input.pending().len() < MAX_ITEM {
        match work.input.peek().ok_or(Fault::Cut)? {
            b' ' | b'\t' | b'\r' | b'\n' => work.input.advance(1),
            byte => return Ok(byte),
        }
    }
    Err(Fault::TooLarge)
}

fn expect(work: &mut Work<impl Read>, byte: u8) -> Result<(), Fault> {
    if token(work)? != byte {
        return Err(Fault::Invalid);
    }
    work.input.advance(1);
    Ok(())
}

/// Passes one value, and gives its place in the pending bytes.
fn value(work: &mut Work<impl Read>) -> Result<Range<usize>, Fault> {
    let input = &mut work.input;
    let start = input.pending().len();
    let mut length = length_of_value(input.rest());
    // Each read ends within some value, and the next mostly brings the rest of it.
    if length.as_ref().is_err_and(serde_json::Error::is_eof) {
        input.read_more();
        length = length_of_value(input.rest());
    }
    if let Some(length) = length.ok().flatten() {
        input.advance(length);
        return Ok(start..input.pending().len());
    }
    // It runs past what is at hand, or is broken: go byte by byte, which never waits for more than it needs.
    let is_number = matches!(input.rest().first(), Some(b'-' | b'0'..=b'9'));
    let room = MAX_ITEM.saturating_sub(start) as u64;
    match IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(input.take(room))) {
        Ok(_) if is_number && !input.pending().last().is_some_and(u8::is_ascii_digit) => {
            input.rewind_to(input.pending().len() - 1);
        }
        Ok(_) => {}
        Err(_) if input.pending().len() >= MAX_ITEM => return Err(Fault::TooLarge),
        Err(error) => return Err(if error.is_eof() { Fault::Cut } else { Fault::Invalid }),
    }
    Ok(start..input.pending().len())
}

/// Of the value that `json` begins with. None if nothing follows it, since a number might go on.
fn length_of_value(json: &[u8]) -> serde_json::Result<Option<usize>> {
    let mut values = serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(Some(values.byte_offset()).filter(|length| *length < json.len()))
}

fn text(work: &Work<impl Read>, string: Range<usize>) -> String {
    serde_json::from_slice(&work.input.pending()[string]).unwrap_or_default()
}
