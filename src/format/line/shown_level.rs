//! The level that a line of no known format shows.
//!
//! It is never `fatal`: without knowing the writer, a word does not prove that the program gave up.

use crate::format::continuation::begins_trace;
use crate::format::{after_blanks, word};
use crate::lanes::{self, Bytes};
use crate::model::level::Level;
use crate::model::pairs::Pairs;

/// A level stands among a line's first words, behind at most a time, a host and a program's name.
const REACH: usize = 96;
const MAX_WORDS: usize = 8;

pub(crate) const CROSS_MARKS: [&str; 5] = ["✗", "✘", "✖", "❌", "💣"];

/// How a message with no level begins to tell of a failure. Its first letter may be a capital.
pub(crate) const COMPLAINTS: [&str; 13] = [
    "error ",
    "error=\"",
    "failed ",
    "unable to ",
    "cannot ",
    "can't ",
    "could not ",
    "couldn't ",
    "fatal ",
    "an error occurred",
    "npm error ",
    "segmentation fault",
    "illegal instruction",
];

const COMPLAINT_OPENINGS: Pairs = Pairs::opening(&COMPLAINTS);

/// How the C library and shells end such a message.
pub(crate) const SYSTEM_ERRORS: [&str; 9] = [
    ": No such file or directory",
    ": Permission denied",
    ": Operation not permitted",
    ": Read-only file system",
    ": Connection refused",
    ": command not found",
    ": not found",
    ": unbound variable",
    "(core dumped)",
];

pub(super) fn of(line: &[u8]) -> Option<Level> {
    let text = after_blanks(line).trim_ascii_end();
    let is_indented = line.first()?.is_ascii_whitespace();
    // A frame, a traced shell command and a line of a diff only quote their words.
    if is_indented && text.starts_with(b"at ") || text.starts_with(b"+") {
        return None;
    }
    let start = &text[..text.len().min(REACH)];
    let shown = may_show_level(start, is_indented).then(|| first_level(start, is_indented)).flatten();
    let is_complaint = || !is_indented && (begins_to_complain(text) || ends_in_system_error(text));
    shown
        .or_else(|| (is_complaint() || begins_trace(text) && !is_blank_value(word(text).1)).then_some(Level::Error))
        .map(|level| level.min(Level::Error))
}

/// The message may stand behind times, places and `program:`, none of which is a bare word.
fn begins_to_complain(mut text: &[u8]) -> bool {
    for _ in 0..MAX_WORDS {
        let Some((first, others)) = text.split_first() else { break };
        let begins = |start: &&str| first | 0x20 == start.as_bytes()[0] && others.starts_with(&start.as_bytes()[1..]);
        let (token, rest) = word(text);
        if COMPLAINT_OPENINGS.may_begin(text) && COMPLAINTS.iter().any(begins) {
            // In a listing, `Failed   0` is a key and its value.
            return !is_blank_value(word(rest).0) && !text[token.len()..].starts_with(b"  ");
        }
        if token.iter().all(u8::is_ascii_alphabetic) {
            break;
        }
        text = rest;
    }
    false
}

fn ends_in_system_error(text: &[u8]) -> bool {
    SYSTEM_ERRORS.iter().any(|end| text.last() == end.as_bytes().last() && text.ends_with(end.as_bytes()))
}

/// Whether anything is written as [`level_in`] wants it. Most lines have nothing such, and need not be taken apart.
fn may_show_level(text: &[u8], is_indented: bool) -> bool {
    let may_be_one = |[before, first, second, third]: [Bytes; 4]| {
        let is_in_capitals =
            !before.is(b'=') & !before.is_letter() & first.is_capital() & second.is_capital() & third.is_capital();
        let is_bracketed = before.is_any(b"[<|") & first.is_letter() & second.is_letter() & third.is_letter();
        let is_label = before.is_letter() & first.is_letter() & second.is(b':') & third.is_blank();
        let is_no_label = is_in_capitals | is_bracketed | before.is_any(&[0xe2, 0xf0]);
        if is_indented { is_no_label } else { is_no_label | is_label }
    };
    // The search can't see what stands at the very start, nor a cross at the very end.
    matches!(text, [b'A'..=b'Z', b'A'..=b'Z', ..] | [.., 0xe2, _, _]) || lanes::find(text, may_be_one).is_some()
}

fn first_level(mut text: &[u8], is_indented: bool) -> Option<Level> {
    let mut is_in_prefix = true;
    for index in 0..MAX_WORDS {
        let (token, rest) = word(text);
        if is_in_prefix && !token.is_ascii() && CROSS_MARKS.iter().any(|mark| token.starts_with(mark.as_bytes())) {
            return Some(Level::Error);
        }
        // In a listing, `error: ""` and `Error:    <none>` are a key and its value.
        let is_label = || is_in_prefix && !is_indented && !is_blank_value(word(rest).0);
        // A level that ends its line is a setting's value.
        if rest.is_empty() {
            return None;
        }
        if let Some(level) = level_in(token, is_label) {
            return Some(level);
        }
        // A prefix is times, places and names. A bare word begins the message, unless it is the first.
        is_in_prefix &= index == 0 || !token.iter().all(u8::is_ascii_alphabetic);
        text = rest;
    }
    None
}

fn is_blank_value(value: &[u8]) -> bool {
    matches!(value, b"<nil>" | b"nil" | b"null" | b"<none>" | b"none" | b"None" | b"\"\"" | b"0" | b"false" | b"true")
}

/// In capitals a level may stand between any of `[]<>|:`. Otherwise it needs brackets, or a colon where `is_label`.
fn level_in(token: &[u8], is_label: impl Fn() -> bool) -> Option<Level> {
    let mut start = 0;
    while start < token.len() {
        let piece = &token[start..][..lanes::count_while(&token[start..], |byte| !byte.is_any(b"[]<>|:!"))];
        let (before, after) = (token[..start].last(), token.get(start + piece.len()));
        start += piece.len() + 1;
        if !(3..=9).contains(&piece.len()) {
            continue;
        }
        let is_set_apart = match (before, after) {
            (Some(b'['), Some(b']')) | (Some(b'<'), Some(b'>')) | (Some(b'|'), Some(b'|')) => true,
            (None, Some(b':')) => start == token.len() && is_label(),
            _ => false,
        };
        let may_be_level =
            piece.iter().all(u8::is_ascii_uppercase) || is_set_apart && piece.iter().all(u8::is_ascii_alphabetic);
        if may_be_level && let Some(level) = Level::from_word(piece) {
            return Some(level);
        }
    }
    None
}

#[test]
fn the_quick_look_rules_out_no_level() {
    for is_indented in [false, true] {
        let shows_level = |line: &[u8]| first_level(line, is_indented).is_some();
        crate::format::odd_lines::assert_loses_nothing(|line| may_show_level(line, is_indented), shows_level);
    }
}
