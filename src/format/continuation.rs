//! Which lines without a header belong to the record before them.

use super::exception::{
    TRACEBACK, begins_with_exception, ends_in_traceback, is_node_place, joins_tracebacks, ruby_exception, rust_panic,
    uncaught_exception,
};
use super::{Format, Formats, Header};
use crate::lanes;
use crate::model::level::Level;

/// A record takes no line further than this from its first, so a reader can tell where records begin by looking
/// back a bounded way.
pub(crate) const MAX_LINES: usize = 400;

/// The record that the next line may continue.
#[derive(Clone, Copy)]
pub(crate) struct OpenRecord {
    header: Header,
    indent: usize,
    awaits: Awaits,
}

/// What a record's lines so far say of the next.
#[derive(Clone, Copy, PartialEq)]
enum Awaits {
    /// Whatever its format allows.
    Usual,
    /// The lines of klog's `key=<`.
    EndOfValue,
    /// At most so many more lines of a Java exception's message, before its first frame.
    EndOfMessage(u8),
    /// The frames and causes of an exception.
    Frames,
    /// Python's frames, which end in a line with the exception.
    PythonException,
    /// The traceback that a chained Python exception announced.
    Traceback,
    /// So many lines of any shape, and then frames: the message of a Rust panic, or the code that Node quotes.
    Lines(u8),
}

const JAVA_MESSAGE: Awaits = Awaits::EndOfMessage(8);

impl OpenRecord {
    #[inline(always)]
    pub(crate) fn new(first_line: &[u8], header: Header) -> OpenRecord {
        let awaits = match header.format {
            Format::Plain if header.is_error() => awaits_after(first_line.trim_ascii()),
            format if format.is_multi_line() && first_line.ends_with(b"=<") => Awaits::EndOfValue,
            // A line's own prefix may stand before the traceback, as in `ERROR: Traceback (most recent call last):`.
            Format::Defined(_) | Format::Console | Format::Bracketed if ends_in_traceback(first_line) => {
                Awaits::PythonException
            }
            _ => Awaits::Usual,
        };
        OpenRecord { header, indent: indent(first_line), awaits }
    }

    /// Takes `line` if it has no header and the shape of a continuation. Other lines are records of their own.
    #[inline]
    pub(crate) fn take(&mut self, line: &[u8], header: Header, formats: &Formats) -> bool {
        let next = (header.format == Format::Plain).then(|| self.awaits_after_taking(line, header, formats)).flatten();
        self.awaits = next.unwrap_or(self.awaits);
        next.is_some()
    }

    fn awaits_after_taking(&self, line: &[u8], header: Header, formats: &Formats) -> Option<Awaits> {
        let (text, is_deeper) = (line.trim_ascii(), indent(line) > self.indent);
        match self.awaits {
            // Some exports trim each line, so a value's lines can't be told by their indent.
            Awaits::EndOfValue if text.starts_with(b">") && !text.ends_with(b"=<") => Some(Awaits::Usual),
            Awaits::EndOfValue => Some(Awaits::EndOfValue),
            Awaits::Lines(1) => Some(Awaits::Frames),
            Awaits::Lines(left) => Some(Awaits::Lines(left - 1)),
            Awaits::PythonException if is_deeper => Some(Awaits::PythonException),
            Awaits::PythonException => is_python_exception(text).then_some(Awaits::Frames),
            Awaits::Traceback => ends_in_traceback(text).then_some(Awaits::PythonException),
            Awaits::Frames | Awaits::EndOfMessage(_) if joins_tracebacks(text) => Some(Awaits::Traceback),
            Awaits::Frames | Awaits::EndOfMessage(_) if text.starts_with(b"Caused by: ") => Some(JAVA_MESSAGE),
            Awaits::EndOfMessage(_) if is_frame(text) || is_trace_remark(text) => Some(Awaits::Frames),
            Awaits::EndOfMessage(left) => (is_deeper || left > 0 && header.level.is_none())
                .then_some(Awaits::EndOfMessage(left.saturating_sub(1))),
            Awaits::Frames if is_deeper || is_frame(text) || is_trace_remark(text) => Some(Awaits::Frames),
            Awaits::Frames => self.is_continued_by_its_format(line, formats).then_some(Awaits::Frames),
            Awaits::Usual if header.is_error() && !is_deeper && begins_trace(text) => self.attached_trace(text),
            Awaits::Usual if self.header.format == Format::Plain => {
                // A frame under a frame is the rest of a trace that was too long for one record.
                let is_under_message = self.indent == 0 || self.header.is_error();
                (is_under_message && is_deeper && is_frame(text)).then_some(Awaits::Frames)
            }
            Awaits::Usual if is_deeper && is_frame(text) && self.header.format.is_multi_line() => Some(Awaits::Frames),
            Awaits::Usual => {
                let is_usual =
                    self.header.format.is_multi_line() && (is_deeper || is_trace_step(text) || is_go_stack_line(text));
                (is_usual || self.is_continued_by_its_format(line, formats)).then_some(Awaits::Usual)
            }
        }
    }

    fn is_continued_by_its_format(&self, line: &[u8], formats: &Formats) -> bool {
        matches!(self.header.format, Format::Defined(header) if formats.continues(header, line))
    }

    /// A logger prints an exception under its record. One that nothing caught is a record of its own.
    fn attached_trace(&self, text: &[u8]) -> Option<Awaits> {
        let is_complaint = self.header.level >= Some(Level::Warning);
        let is_attached = match self.header.format {
            Format::Defined(_) | Format::Console | Format::Bracketed | Format::Plain if text == TRACEBACK => {
                is_complaint
            }
            Format::Defined(_) | Format::Console | Format::Bracketed => is_qualified_exception(text),
            Format::Plain => is_complaint && is_qualified_exception(text),
            _ => false,
        };
        is_attached.then_some(if text == TRACEBACK { Awaits::PythonException } else { JAVA_MESSAGE })
    }
}

/// Whether a line is the first of a stack trace.
pub(super) fn begins_trace(text: &[u8]) -> bool {
    awaits_after(text) != Awaits::Usual
}

fn awaits_after(text: &[u8]) -> Awaits {
    if ends_in_traceback(text) {
        Awaits::PythonException
    } else if rust_panic(text).is_some() {
        if text.ends_with(b":") { Awaits::Lines(1) } else { Awaits::Frames }
    } else if is_node_place(text) {
        // The code, a caret under it, and the exception.
        Awaits::Lines(3)
    } else if uncaught_exception(text).is_some() {
        JAVA_MESSAGE
    } else if begins_with_exception(text) || ruby_exception(text).is_some() {
        Awaits::Frames
    } else {
        Awaits::Usual
    }
}

/// The index of the line at which the last record of `lines` begins, given that one begins at the first.
pub(crate) fn last_record_start<'a>(lines: impl Iterator<Item = (&'a [u8], Header)>, formats: &Formats) -> usize {
    let mut open: Option<(usize, OpenRecord)> = None;
    for (index, (line, header)) in lines.enumerate().filter(|(_, (line, _))| !line.trim_ascii().is_empty()) {
        if !open
            .as_mut()
            .is_some_and(|(start, record)| index - *start < MAX_LINES && record.take(line, header, formats))
        {
            open = Some((index, OpenRecord::new(line, header)));
        }
    }
    open.map_or(0, |(start, _)| start)
}

/// Whether a line looks as if it continues some record.
pub(super) fn looks_continued(line: &[u8]) -> bool {
    indent(line) > 0 || is_trace_step(line) || is_go_stack_line(line)
}

#[inline(always)]
fn indent(line: &[u8]) -> usize {
    let (spaces, rest) = line.split_at(lanes::spaces(line));
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
    spaces.len() + blanks.map(|byte| if *byte == b' ' { 1 } else { 8 }).sum::<usize>()
}

fn is_trace_step(text: &[u8]) -> bool {
    text.starts_with(b"Trace[")
}

fn is_go_stack_line(text: &[u8]) -> bool {
    const STARTS: [&[u8]; 6] =
        [b"goroutine ", b"created by ", b"[signal ", b"runtime stack:", b"panic(", b"Caused by: "];
    let (function, rest) = super::word(text);
    let named = function.contains(&b'.') && (text[0].is_ascii_alphabetic() || text[0] == b'/');
    let is_call = function.contains(&b'(') && text.ends_with(b")");
    let is_frame = named && (is_call || rest.is_empty() || rest.starts_with(b"+0x"));
    is_frame || STARTS.iter().any(|start| text.starts_with(start))
}

/// A frame of Java, .NET, Node or Ruby, without its indent.
fn is_frame(text: &[u8]) -> bool {
    match text {
        [b'a', b't', b' ', place @ ..] => memchr::memchr2(b'(', b':', place).is_some(),
        _ => {
            super::word(text.strip_prefix(b"from ").unwrap_or(text)).0.ends_with(b":in")
                && ruby_exception(text).is_none()
        }
    }
}

/// What the runtimes print between and after the frames, with no indent.
fn is_trace_remark(text: &[u8]) -> bool {
    const STARTS: [&[u8]; 9] = [
        b"... ",
        b"---> ",
        b"--- End of ",
        b"Require stack:",
        b"- /",
        b"Emitted 'error' event ",
        b"Node.js v",
        b"stack backtrace:",
        b"note: ",
    ];
    text == b"}" || STARTS.iter().any(|start| text.starts_with(start))
}

/// Python's classes need not end in `Error`: `KeyboardInterrupt`, `redis.exceptions.Timeout: ...`.
fn is_python_exception(text: &[u8]) -> bool {
    let name = super::word(text).0;
    let is_whole = name.len() == text.len();
    let name = if is_whole { name.strip_suffix(b":").or(Some(name)) } else { name.strip_suffix(b":") };
    name.is_some_and(|name| name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._<>".contains(byte)))
}

/// A class with its package, as Java and .NET print it. A bare `Error:` is as likely a command's own last line.
fn is_qualified_exception(text: &[u8]) -> bool {
    begins_with_exception(text) && super::word(text).0.contains(&b'.')
}
