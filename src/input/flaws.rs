//! What happened to a text on its way into a file, as its start and its end show.

use std::io::{self, Read};

use super::content::has_clock;
use super::{collector, encoding};
use crate::model::text::{lines_of, lossy};

const START: usize = 32 << 10;
const END: usize = 1 << 10;
/// The widths that a terminal may have.
const COLUMNS: std::ops::RangeInclusive<usize> = 40..=400;

/// Keeps both ends of what is read through it.
pub(super) struct Ends<R> {
    source: R,
    start: Vec<u8>,
    end: Vec<u8>,
}

impl<R: Read> Read for Ends<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.start.extend_from_slice(&buffer[..count.min(START - self.start.len())]);
        self.end.extend_from_slice(&buffer[count.saturating_sub(END)..count]);
        self.end.drain(..self.end.len().saturating_sub(END));
        Ok(count)
    }
}

impl<R> Ends<R> {
    pub fn new(source: R) -> Ends<R> {
        Ends { source, start: Vec::with_capacity(START), end: Vec::new() }
    }

    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// Why a part of the log is missing or could not be understood.
    pub fn loss(&self) -> Option<String> {
        let end = lossy(&self.end);
        let last_line = end.trim_end().rsplit_once('\n').map(|(_, last)| last);
        if let Some(error) = last_line.filter(|line| collector::is_read_error(line)) {
            Some(format!("the rest was not collected: {error}"))
        } else if encoding::ends_in_misread_ascii(&self.end) {
            Some("it begins as UTF-16 and goes on as UTF-8, which was not read; save it in one encoding".to_owned())
        } else if self.ends_lines_with_cr() {
            Some("its lines end in CR alone; convert it with `tr '\\r' '\\n'`".to_owned())
        } else {
            None
        }
    }

    /// A few CRs among LFs are a terminal's redrawing instead.
    fn ends_lines_with_cr(&self) -> bool {
        let text = self.start.trim_ascii_end();
        memchr::memchr(b'\n', text).is_none() && text.contains(&b'\r')
    }

    /// How a terminal has changed the lines, so that rules may miss them.
    pub fn disfigurement(&self) -> Option<String> {
        let lines = narrow_lines(&self.start)?;
        // No line is wider than it is long.
        let widest = lines.iter().fold(0, |most, line| if line.len() > most { most.max(width(line)) } else { most });
        let columns = Some(widest).filter(|widest| COLUMNS.contains(widest))?;
        let is_full = |line: &[u8]| line.len() >= columns && width(line) == columns && has_clock(line);
        let is_cut = |line: &&[u8]| is_full(line) && ends_in_cut_mark(line);
        let is_wrapped = |[line, next]: &&[&[u8]; 2]| {
            let breaks_at_a_word = || line.ends_with(b" ") && width(line) + width(first_word(next)) >= columns;
            (is_full(line) || (breaks_at_a_word() && has_clock(line))) && goes_on(next)
        };
        if lines.iter().copied().filter(is_cut).count() >= 2 {
            Some(format!("a pager cut its lines at {columns} columns; collect it again with --no-pager"))
        } else if are_varied(lines.array_windows().filter(is_wrapped).map(|[line, _]| *line)) {
            Some(format!("its lines were wrapped at {columns} columns, so a fault may be missed; collect it again"))
        } else {
            None
        }
    }
}

/// None as soon as one is wider than any terminal, as in most logs.
fn narrow_lines(text: &[u8]) -> Option<Vec<&[u8]>> {
    let is_narrow = |line: &&[u8]| line.len() <= *COLUMNS.end() || width(line) <= *COLUMNS.end();
    let mut lines = Vec::with_capacity(text.len() / COLUMNS.start());
    for line in lines_of(text) {
        lines.push(Some(line.strip_suffix(b"\r").unwrap_or(line)).filter(is_narrow)?);
    }
    Some(lines)
}

fn width(line: &[u8]) -> usize {
    if line.is_ascii() { line.len() } else { lossy(line).chars().count() }
}

/// `less` marks a cut with `>`. Go's `<nil>` and kubectl's `<none>` end lines by right.
fn ends_in_cut_mark(line: &[u8]) -> bool {
    let last_word = || line.rsplit(|byte| b" =:".contains(byte)).next().unwrap_or_default();
    line.ends_with("…".as_bytes()) || (line.ends_with(b">") && !last_word().contains(&b'<'))
}

fn first_word(line: &[u8]) -> &[u8] {
    line.split(|byte| *byte == b' ').next().unwrap_or_default()
}

fn goes_on(line: &[u8]) -> bool {
    !line.is_empty() && !line.starts_with(b"\t") && !line.starts_with(b"  ") && !has_clock(line)
}

/// One message that repeats has one width too, without being wrapped.
fn are_varied<'a>(mut lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let words = |line: &'a [u8]| line.iter().filter(|byte| !byte.is_ascii_hexdigit());
    lines.next().is_some_and(|first| lines.any(|other| !words(first).eq(words(other))))
}
