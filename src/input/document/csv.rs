//! A table of log lines, as Grafana, Kibana, Splunk and the cloud consoles export one.

use std::borrow::Cow;
use std::io::Read;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use serde_json::Value;

use super::work::{MAX_ITEM, Resume, Work};
use super::{row, shipped};
use crate::format::{are_columns_of_log, is_column_of_lines, is_column_of_times};
use crate::input::{Entry, Item};
use crate::model::text::lossy;

/// A longer line is no header.
const MAX_HEADER: usize = 16 << 10;
const MAX_NAME: usize = 128;

pub(super) struct Table {
    reader: Box<Reader>,
    columns: Vec<String>,
    /// The separator, where the header has a blank behind it that is no part of the next cell.
    padded_separator: Option<u8>,
    /// The positions of the columns of times, until a notice has told of one that was not read.
    watched_times: Vec<usize>,
}

impl Table {
    /// The table that this line is the header of.
    pub fn under(header: &[u8]) -> Option<Table> {
        // Names have none of these, and nearly every line of a log has one.
        if header.len() >= MAX_HEADER || header.iter().any(|byte| b":={".contains(byte)) {
            return None;
        }
        // A reader takes long to build, and no header lacks a column of lines.
        let mut words = header.split(|byte| b",;\t|\"".contains(byte)).filter_map(|word| str::from_utf8(word).ok());
        words.any(|word| is_column_of_lines(word.trim())).then_some(())?;
        b",;\t|".iter().filter(|separator| header.contains(separator)).find_map(|separator| {
            let mut reader = Box::new(ReaderBuilder::new().delimiter(*separator).build());
            let padded_separator = header.windows(2).any(|pair| pair == [*separator, b' ']).then_some(*separator);
            let names = cells(&mut reader, &without_padding(header, padded_separator))?;
            let columns: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
            let is_header = columns.iter().all(|name| name.len() < MAX_NAME) && are_columns_of_log(&columns);
            is_header.then(|| {
                let watched_times = (0..columns.len()).filter(|at| is_column_of_times(&columns[*at])).collect();
                Table { reader, columns, padded_separator, watched_times }
            })
        })
    }

    /// Passes the header, if the next line is one.
    pub fn open(work: &mut Work<impl Read>) -> Option<Table> {
        let header = work.input.peek_line(MAX_HEADER);
        let (table, length) = (Table::under(header)?, header.len());
        work.input.advance(length);
        work.input.commit();
        work.output.next_export();
        Some(table)
    }

    /// Delivers one row. One that does not fit the header is passed on as text.
    pub fn step(&mut self, work: &mut Work<impl Read>) -> Option<Resume> {
        let line = work.input.line();
        if !gather_row(work) {
            work.output.push(Item::Problem(format!("the CSV row at line {line} has a quote that is never closed")));
            work.only_documents = false;
            return Some(work.pass_pending());
        }
        let row = work.input.pending();
        if row.is_empty() {
            return Some(Resume::Lines);
        }
        match cells(&mut self.reader, &without_padding(row, self.padded_separator)) {
            Some(cells) if cells == self.columns || cells.iter().all(|cell| cell.trim().is_empty()) => {}
            Some(cells) if self.fits(&cells) => {
                let is_filled = |at: &usize| cells.get(*at).is_some_and(|cell| !cell.trim().is_empty());
                let filled_time = self.watched_times.iter().copied().find(is_filled);
                let entry = row::entry(&self.columns, cells.into_iter().map(Value::String));
                let time = shipped::time_of(&entry);
                if let (None, Some(column)) = (time, filled_time) {
                    self.tell_of_unread_time(line, column, work);
                }
                work.output.exported(Entry { line, ..entry }, time);
            }
            _ => work.output.text(line, row, None),
        }
        work.input.commit();
        None
    }

    /// Once for a table. `04/03/2026` may be in March or in April, so it is not guessed at.
    fn tell_of_unread_time(&mut self, line: u64, column: usize, work: &mut Work<impl Read>) {
        let name = &self.columns[column];
        let remedy = "export times as in 2026-03-14T09:26:53Z";
        work.output
            .push(Item::Notice(format!("the time in the column `{name}` at line {line} was not read; {remedy}")));
        self.watched_times.clear();
    }

    /// A spreadsheet may add empty cells, or drop them.
    fn fits(&self, cells: &[String]) -> bool {
        cells.len() > 1 && cells.iter().skip(self.columns.len()).all(String::is_empty)
    }
}

/// Passes lines until every quoted cell is closed. False if that never happens.
fn gather_row(work: &mut Work<impl Read>) -> bool {
    let mut is_quoted = false;
    loop {
        let line = work.input.peek_line(MAX_ITEM);
        let length = line.len();
        is_quoted ^= memchr::memchr_iter(b'"', line).count() % 2 == 1;
        work.input.advance(length);
        if !is_quoted || length == 0 || work.input.pending().len() >= MAX_ITEM {
            return !is_quoted;
        }
    }
}

fn without_padding(row: &[u8], padded_separator: Option<u8>) -> Cow<'_, [u8]> {
    let Some(separator) = padded_separator else { return row.into() };
    let (mut is_quoted, mut previous) = (false, 0);
    let is_kept = |byte: &u8| {
        is_quoted ^= *byte == b'"';
        std::mem::replace(&mut previous, *byte) != separator || *byte != b' ' || is_quoted
    };
    row.iter().copied().filter(is_kept).collect()
}

/// None unless `row` is exactly one row.
fn cells(reader: &mut Reader, mut row: &[u8]) -> Option<Vec<String>> {
    reader.reset();
    let (mut cells, mut cell, mut length) = (Vec::new(), vec![0; row.len() + 1], 0);
    loop {
        let (result, read, written) = reader.read_field(row, &mut cell[length..]);
        (row, length) = (&row[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull => return None,
            ReadFieldResult::End => return Some(cells),
            ReadFieldResult::Field { record_end } => {
                cells.push(lossy(&cell[..std::mem::take(&mut length)]).into_owned());
                if record_end {
                    return row.trim_ascii().is_empty().then_some(cells);
                }
            }
        }
    }
}
