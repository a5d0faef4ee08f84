//! What `kubectl describe`, `kubectl get`, `systemctl status` and `crictl ps` printed becomes objects and listings.
//!
//! The text itself passes through unchanged, so the Events and journal lines in it are records like any other.

mod command;
mod describe;
mod found;
mod line;
mod table;
#[cfg(test)]
mod tests;
mod unit;
mod values;

use std::io::{self, Read};

use memchr::{memchr, memrchr};

use super::item::count_newlines;
use crate::cluster::ClusterState;
use crate::format::clean::first_suspect;
use crate::format::routine_lines;
use crate::lanes::{self, Bytes};
use crate::model::text::lossy;
use command::Command;
use describe::Description;
use found::{Found, Place};
use line::{Line, Margin};
use table::Table;
use unit::UnitStatus;

/// The rest of a longer line is not looked at.
const MAX_LINE: usize = 16 << 10;
/// How far past a line one search for a mark reaches.
const STRETCH: usize = 2 << 10;

/// Rows of pods with no header are taken for such only where they begin within so many lines, as in a paste.
const FIRST_LINES: u64 = 3;

/// The first line of every other printout holds one of these. Only such lines of a log are taken apart.
const MARKS: [&str; 5] = [describe::FIRST_KEY, "NAME ", "NAME\t", unit::FIRST_KEY, table::EMPTY];

fn find_mark(text: &[u8]) -> Option<usize> {
    let may_be_one = |[first, second]: [Bytes; 2]| first.is_any(b"NL") & second.is_any(b"aAo");
    let mut at = 0;
    loop {
        at += lanes::find(&text[at..], may_be_one)?;
        if MARKS.iter().any(|mark| begins_with_mark(&text[at..], mark)) {
            return Some(at);
        }
        at += 1;
    }
}

/// Whether the line has something like `0/1`. A colour or a no-break space may stand before that cell.
fn may_be_row_of_pod(line: &[u8]) -> bool {
    let is_fraction = |[part, slash, whole]: [Bytes; 3]| part.is_digit() & slash.is(b'/') & whole.is_digit();
    lanes::find(line, is_fraction).is_some()
}

/// A page or a chat keeps columns in line with no-break spaces.
fn begins_with_mark(text: &[u8], mark: &str) -> bool {
    let rest = mark.bytes().try_fold(text, |text, byte| match text {
        [0xc2, 0xa0, rest @ ..] if byte == b' ' => Some(rest),
        _ => text.strip_prefix(&[byte]),
    });
    rest.is_some()
}

/// Whether a table, a description or a unit's status may begin with this line.
pub(super) fn is_heading(line: &[u8]) -> bool {
    let line = lossy(line);
    let line = line.trim_start();
    line.starts_with(describe::FIRST_KEY)
        || line.starts_with(unit::FIRST_KEY)
        || ["LAST SEEN ", "NAMESPACE "].iter().any(|heading| line.starts_with(heading))
        || Table::new(line, Command::default).is_some()
        || table::is_row_of_pod(line)
}

/// Watches the text that is read through it.
pub(super) struct Printouts<R> {
    source: R,
    found: Found,
    open: Option<(Margin, Printout)>,
    /// The start of a line whose end has not been read yet.
    unfinished: Vec<u8>,
    /// The last line outside any printout. It may be the command, or a unit's name.
    line_before: Vec<u8>,
    lines_read: u64,
}

enum Printout {
    Description(Description),
    Table(Table),
    Unit(UnitStatus),
}

impl<R> Printouts<R> {
    pub fn new(path: &str, node: Option<String>, source: R) -> Printouts<R> {
        let found = Found { path: path.to_owned(), node, states: Vec::new() };
        Printouts { source, found, open: None, unfinished: Vec::new(), line_before: Vec::new(), lines_read: 0 }
    }

    /// The objects and listings in all that was read.
    pub fn finish(mut self) -> Vec<ClusterState> {
        if !self.unfinished.is_empty() {
            self.end_line();
        }
        self.close("");
        self.found.states
    }

    /// Watches text that is not read through it, and that begins on `line`.
    pub fn watch_from(&mut self, line: u64, text: &[u8]) {
        if line != self.lines_read + 1 {
            self.unfinished.clear();
            self.close("");
            self.lines_read = line - 1;
        }
        self.watch(text);
    }

    fn watch(&mut self, mut text: &[u8]) {
        while !text.is_empty() {
            if self.unfinished.is_empty() {
                text = self.take_clean_lines(text);
            }
            if self.open.is_none() && self.unfinished.is_empty() {
                text = self.skip_to_mark(text);
            }
            let end = memchr(b'\n', text);
            let piece = &text[..end.unwrap_or(text.len())];
            let piece = &piece[..piece.len().min(MAX_LINE - self.unfinished.len())];
            let Some(end) = end else { return self.unfinished.extend_from_slice(piece) };
            if self.unfinished.is_empty() {
                self.take_line(piece);
            } else {
                self.unfinished.extend_from_slice(piece);
                self.end_line();
            }
            text = &text[end + 1..];
        }
    }

    /// Takes some whole lines of the open printout that need no cleaning, and gives the rest. They are decoded together.
    fn take_clean_lines<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let Some(margin) = self.open.as_ref().map(|(margin, _)| *margin).filter(|it| !it.has_envelope) else {
            return text;
        };
        let stretch = &text[..text.len().min(STRETCH)];
        let (clean, mut start) = (lossy(&stretch[..first_suspect(stretch).unwrap_or(stretch.len())]), 0);
        while let Some(length) = lanes::find(&clean.as_bytes()[start..], |[byte]| byte.is(b'\n')) {
            let line = &clean[start..start + length];
            (start, self.lines_read) = (start + length + 1, self.lines_read + 1);
            if !self.continue_open(&Line::clean(line).within(margin)) {
                self.try_to_open(line.as_bytes());
                break;
            }
        }
        &text[start..]
    }

    /// Gives the text from the first line that has a mark or no end.
    fn skip_to_mark<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let mut start = 0;
        loop {
            let rest = &text[start..];
            let is_near_start = self.lines_read < FIRST_LINES;
            // Most of a large log is such lines, and a glance at them is cheaper than the search.
            if !is_near_start && let Some((length, lines)) = routine_lines(rest) {
                self.lines_read += lines;
                start += length;
                continue;
            }
            let Some(first_line) = memchr(b'\n', rest) else { break };
            if is_near_start && may_be_row_of_pod(&rest[..first_line]) {
                break;
            }
            let stretch = &rest[..rest.len().min(first_line + if is_near_start { 1 } else { STRETCH })];
            let mark = find_mark(stretch).unwrap_or(stretch.len());
            let Some(last_newline) = memrchr(b'\n', &stretch[..mark]) else { break };
            self.lines_read += count_newlines(&stretch[..=last_newline]);
            start += last_newline + 1;
        }
        let skipped = text[..start].trim_ascii_end();
        self.remember(&skipped[memrchr(b'\n', skipped).map_or(0, |newline| newline + 1)..]);
        &text[start..]
    }

    fn remember(&mut self, line: &[u8]) {
        if !line.trim_ascii().is_empty() {
            self.line_before.clear();
            self.line_before.extend_from_slice(&line[..line.len().min(MAX_LINE)]);
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.unfinished);
        self.take_line(&line);
    }

    fn take_line(&mut self, bytes: &[u8]) {
        self.lines_read += 1;
        let margin = self.open.as_ref().map(|(margin, _)| *margin);
        match margin {
            Some(margin) if self.continue_open(&Line::further(bytes, margin)) => {}
            // A line that a read cut in two comes here without having been searched.
            None if !self.may_open(bytes) => self.remember(bytes),
            _ => self.try_to_open(bytes),
        }
    }

    fn may_open(&self, line: &[u8]) -> bool {
        find_mark(line).is_some() || self.lines_read <= FIRST_LINES && may_be_row_of_pod(line)
    }

    fn try_to_open(&mut self, bytes: &[u8]) {
        let (line, margin) = Line::first(bytes);
        self.open = self.begin(&line).map(|printout| (margin, printout));
        if self.open.is_none() && !line.text().is_empty() {
            self.remember(bytes);
        }
    }

    /// Whether the line belongs to the open printout, which is closed otherwise.
    #[inline]
    fn continue_open(&mut self, line: &Line<'_>) -> bool {
        let Some((_, printout)) = &mut self.open else { return false };
        let (text, place) = (line.text(), Place { line: self.lines_read, time: line.time });
        let belongs = match printout {
            Printout::Description(description) => description.take(text),
            Printout::Table(table) => table.take(text, place, &mut self.found),
            Printout::Unit(unit) => unit.take(text),
        };
        if !belongs {
            self.close(text);
        }
        belongs
    }

    fn close(&mut self, next_line: &str) {
        match self.open.take() {
            Some((_, Printout::Description(description))) => description.finish(&mut self.found),
            Some((_, Printout::Table(table))) => table.finish(next_line, &mut self.found),
            Some((_, Printout::Unit(unit))) => unit.finish(&mut self.found),
            None => {}
        }
    }

    fn begin(&mut self, line: &Line<'_>) -> Option<Printout> {
        let (text, place) = (line.text().trim_start(), Place { line: self.lines_read, time: line.time });
        let before = || Line::unwrapped(&self.line_before);
        if text.starts_with(describe::FIRST_KEY) {
            Some(Printout::Description(Description::new(text, place)))
        } else if text.starts_with(unit::FIRST_KEY) {
            UnitStatus::new(before().text(), text, place).map(Printout::Unit)
        } else if text.starts_with(table::EMPTY) {
            table::list_nothing(text, &Command::new(before().text(), &self.found.path), &mut self.found);
            None
        } else {
            let command = || Command::new(before().text(), &self.found.path);
            match Table::new(text, command) {
                None if place.line <= FIRST_LINES => Table::without_header(text, command(), place, &mut self.found),
                table => table,
            }
            .map(Printout::Table)
        }
    }
}

impl<R: Read> Read for Printouts<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.watch(&buffer[..count]);
        Ok(count)
    }
}
