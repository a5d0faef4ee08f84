//! Bytes that are meant as text, but need not be UTF-8.

use std::borrow::Cow;
use std::path::Path;

/// Like `String::from_utf8_lossy`, which takes several times as long over ASCII.
#[inline]
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

/// Like `Path::to_string_lossy`, which is as slow.
pub(crate) fn lossy_path(path: &Path) -> Cow<'_, str> {
    lossy(path.as_os_str().as_encoded_bytes())
}

/// Each without its newline, like `split` but far faster.
pub(crate) fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}
