//! The lines with which the runtimes of Java, Python, Node, .NET, Rust and Ruby tell of an exception.

use memchr::memmem;

use super::{digits, word};
use crate::lanes::{self, Bytes};

pub(super) const TRACEBACK: &[u8] = b"Traceback (most recent call last):";

/// It is asked of most lines, and their last byte mostly saves the comparison.
#[inline]
pub(super) fn ends_in_traceback(text: &[u8]) -> bool {
    text.last() == TRACEBACK.last() && text.ends_with(TRACEBACK)
}

/// Whether `text` begins with the name of an exception's class, as in `KeyError: 'port'` or `java.io.EOFException`.
pub(super) fn begins_with_exception(text: &[u8]) -> bool {
    let is_name = |byte: Bytes| byte.is_letter() | byte.is_digit() | byte.is_any(b"._$");
    let (name, rest) = text.split_at(lanes::count_while(text, is_name));
    let ends_like_one = match rest {
        [] => name.contains(&b'.') && name[0].is_ascii_alphabetic(),
        [b':'] | [b':', b' ', ..] => true,
        // Node and .NET put a code between the class and the message.
        [b' ', b'[' | b'(', ..] => matches!(word(&rest[1..]).0, [.., b']' | b')', b':']),
        _ => false,
    };
    let is_exception =
        |class: &[u8]| [&b"Error"[..], b"Exception", b"Throwable"].iter().any(|end| class.ends_with(end));
    // A nested Java class is named after the one that holds it.
    ends_like_one && name.split(|byte| *byte == b'$').any(is_exception)
}

/// The sentences that Python puts between the tracebacks of chained exceptions.
pub(super) fn joins_tracebacks(text: &[u8]) -> bool {
    text.starts_with(b"During handling of the above exception") || text.starts_with(b"The above exception was the")
}

/// What follows `thread 'main' panicked at `: a place, and before Rust 1.73 the message in front of it.
#[inline]
pub(super) fn rust_panic(text: &[u8]) -> Option<&[u8]> {
    const PANICKED: &[u8] = b" panicked at ";
    let thread = text.strip_prefix(b"thread '")?;
    memmem::find(thread, PANICKED).map(|at| &thread[at + PANICKED.len()..])
}

/// What follows the place in Ruby's `app.rb:3:in 'fetch': key not found (KeyError)`.
#[inline]
pub(super) fn ruby_exception(text: &[u8]) -> Option<&[u8]> {
    let (place, rest) = word(text);
    let is_place = place.ends_with(b":in") && matches!(rest.first(), Some(b'`' | b'\''));
    is_place.then(|| memmem::find(rest, b"': ")).flatten().map(|at| &rest[at + 3..])
}

/// The file and line with which Node begins to tell of an uncaught exception: `/app/server.js:12`.
pub(super) fn is_node_place(text: &[u8]) -> bool {
    let line_number = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let Some(file) = text[..text.len() - line_number].strip_suffix(b":").filter(|_| line_number > 0) else {
        return false;
    };
    let is_script = [&b".js"[..], b".mjs", b".cjs", b".ts"].iter().any(|extension| file.ends_with(extension));
    (is_script || file.starts_with(b"node:") && digits(&file[5..]) == 0) && !file.contains(&b' ')
}

/// What follows the words with which Java and .NET say that nothing caught an exception.
#[inline]
pub(super) fn uncaught_exception(text: &[u8]) -> Option<&[u8]> {
    if let Some(thread) = text.strip_prefix(b"Exception in thread \"") {
        return memmem::find(thread, b"\" ").map(|at| &thread[at + 2..]);
    }
    text.strip_prefix(b"Unhandled exception. ").or_else(|| text.strip_prefix(b"Unhandled Exception: "))
}
