//! Finds the one line that says why a program died.

mod phrases;

use super::exception::{
    TRACEBACK, begins_with_exception, joins_tracebacks, ruby_exception, rust_panic, uncaught_exception,
};
use super::{Formats, Header, Record, Stamp};
use crate::model::level::Level;
use crate::model::text::lossy;

/// So many records may follow a stack trace and still only tell what came of it.
const AFTERMATH: usize = 4;
const MAX_CHARACTERS: usize = 300;

/// Fields in which structured loggers put a stack trace.
const TRACE_FIELDS: [&str; 7] = ["exception", "exc_info", "stack_trace", "stack", "err.stack", "Exception", "@x"];

/// The line that says why a program died, without time or logger. `last_records` come oldest first, each without
/// its envelope.
pub(crate) fn innermost_error(last_records: &[&str], formats: &Formats) -> Option<String> {
    let said: Vec<Said> = last_records.iter().flat_map(|record| Said::all_in(record, formats)).collect();
    let lines: Vec<&str> = said.iter().flat_map(|said| said.text.lines()).collect();
    let last_error = said.iter().rposition(|said| said.is_error() && !said.is_outcome());
    let last_trace = said.iter().rposition(Said::is_part_of_trace);
    let trace_is_last = match (last_trace, last_error) {
        (Some(trace), Some(error)) if error > trace => error - trace <= AFTERMATH && !said[error].is_fatal(),
        (trace, _) => trace.is_some(),
    };
    let plain_error = || last_error.or_else(|| said.iter().rposition(Said::is_error)).map(|at| said[at].headline());
    let traced_error = || if trace_is_last { cause_in_trace(&lines) } else { None };
    let error = phrases::diagnosis(&lines).or_else(traced_error).or_else(plain_error)?;
    Some(error.trim().chars().take(MAX_CHARACTERS).collect())
}

/// Whether a record shows a program at its usual work, rather than on its way out.
pub(crate) fn shows_life(record: &str, formats: &Formats) -> bool {
    let said = Said::new(record, formats);
    said.level.is_some_and(|level| level <= Level::Info) && !phrases::tells_of_leaving(said.headline())
}

/// What one record says, without its header.
struct Said {
    level: Option<Level>,
    text: String,
}

impl Said {
    /// A text that begins with no header may be several records, as a termination message is.
    fn all_in(text: &str, formats: &Formats) -> Vec<Said> {
        let has_header = |line: &str| Header::of(line.as_bytes(), formats).format.starts_afresh();
        let (mut said, mut start, mut end, mut is_headed) = (Vec::new(), 0, 0, false);
        for line in text.split_inclusive('\n').take_while(|line| line.len() < text.len()) {
            let is_header = has_header(line.trim_end());
            // A traceback under a warning may still be one that nothing caught.
            if end > start && (is_header || line.as_bytes().starts_with(TRACEBACK) || !is_headed) {
                said.push(Said::new(&text[start..end], formats));
                start = end;
            }
            if start == end {
                is_headed = has_header(first_line(line));
            }
            end += line.len();
        }
        said.push(Said::new(&text[start..], formats));
        said.retain(|said| !said.text.trim().is_empty());
        said
    }

    fn new(text: &str, formats: &Formats) -> Said {
        let (text, mut record) = (text.trim_end(), Record::default());
        let header = Header::of(first_line(text).as_bytes(), formats);
        if !header.format.starts_afresh() {
            let date = Stamp::dated(text.as_bytes()).map_or(0, |(_, length)| length + 1);
            return Said { level: header.level, text: text.get(date..).unwrap_or(text).to_owned() };
        }
        record.parse(text.as_bytes(), header, formats);
        let mut text = record.message_and_error().collect::<Vec<_>>().join(&b": "[..]);
        for trace in TRACE_FIELDS.iter().chain(&["stacktrace"]).filter_map(|key| record.field(key)) {
            text.push(b'\n');
            text.extend_from_slice(trace);
        }
        Said { level: header.level, text: lossy(&text).into_owned() }
    }

    fn headline(&self) -> &str {
        first_line(self.text.trim_start())
    }

    fn is_fatal(&self) -> bool {
        self.level == Some(Level::Fatal)
    }

    fn is_error(&self) -> bool {
        // What is indented is a frame, or the help text that follows a complaint.
        let complains = || !self.text.starts_with([' ', '\t']) && phrases::complains(self.headline());
        self.level.map_or_else(complains, Level::is_error)
    }

    /// Behind a colon such a line usually goes on to the reason.
    fn is_outcome(&self) -> bool {
        let line = self.headline();
        (phrases::tells_outcome(line) && !line.contains(": ")) || phrases::is_help(line)
    }

    fn is_part_of_trace(&self) -> bool {
        self.level.is_none_or(Level::is_error) && self.text.lines().any(|line| is_frame(line) || begins_trace(line))
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn is_frame(line: &str) -> bool {
    let text = line.trim_start();
    text.len() < line.len() && ["at ", "File \"", "from "].iter().any(|start| text.starts_with(start))
}

fn begins_trace(line: &str) -> bool {
    let bytes = line.as_bytes();
    go_panic(line).is_some()
        || bytes.starts_with(TRACEBACK)
        || rust_panic(bytes).or(ruby_exception(bytes)).or(uncaught_exception(bytes)).is_some()
}

fn go_panic(line: &str) -> Option<&str> {
    (line.starts_with("panic: ") || line.starts_with("fatal error: ")).then(|| line.split(" [recovered").next())?
}

/// The deepest cause of the last stack trace.
fn cause_in_trace<'a>(lines: &[&'a str]) -> Option<&'a str> {
    // From the outermost exception to the innermost.
    let mut chain: Vec<&str> = Vec::new();
    let mut in_traceback = false;
    for (index, &line) in lines.iter().enumerate() {
        let (bytes, next) = (line.as_bytes(), lines.get(index + 1).copied().unwrap_or_default());
        let tail = |part: &[u8]| &line[line.len() - part.len()..];
        let text = line.trim_start();
        if bytes.starts_with(TRACEBACK) || text.starts_with("File \"") && is_frame(line) {
            in_traceback = true;
        } else if in_traceback && text.len() == line.len() && !text.is_empty() && !joins_tracebacks(bytes) {
            // Python prints the exception that nothing caught last, and its causes are often only how it was found.
            (chain, in_traceback) = (vec![line], false);
        } else if let Some(cause) = ["Caused by: ", "---> ", "[cause]: "].iter().find_map(|it| text.strip_prefix(it)) {
            // Java indents the causes of a suppressed exception.
            chain.extend((!line.starts_with('\t')).then_some(cause));
        } else if let Some(place) = rust_panic(bytes) {
            chain = vec![if line.ends_with(':') && !next.is_empty() { next } else { tail(place) }];
        } else if let Some(exception) = go_panic(line).or(uncaught_exception(bytes).or(ruby_exception(bytes)).map(tail))
        {
            chain = vec![exception];
        } else if begins_with_exception(bytes) && lines[index + 1..].iter().take(8).any(|line| is_frame(line)) {
            chain = vec![line];
        }
    }
    // `Connection refused` says less than the exception around it, which has the address.
    match chain[..] {
        [.., outer, inner] if names_nothing(inner) && has_address(outer) => Some(outer),
        _ => chain.last().copied(),
    }
}

fn names_nothing(exception: &str) -> bool {
    let message = exception.split_once(": ").map_or("", |(_, message)| message);
    message.chars().all(|letter| letter.is_ascii_alphabetic() || " ()".contains(letter))
}

/// Whether it holds something like `db:5432`.
fn has_address(text: &str) -> bool {
    let is_port = |window: &[u8; 4]| matches!(window, [host, b':', b'1'..=b'9', b'0'..=b'9'] if *host != b' ');
    text.as_bytes().array_windows().any(is_port)
}

#[cfg(test)]
mod tests;
