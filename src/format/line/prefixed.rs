//! A header behind a prefix that no envelope explains, such as a test runner's.

use super::{Header, MAX_PREFIX, crash, event_table, is_unmistakable, json_record, logfmt};
use crate::lanes::{self, Bytes};

pub(super) fn header(line: &[u8]) -> Option<Header> {
    unmistakable_within(line).or_else(|| may_follow_separator(line).then(|| behind_separator(line))?)
}

fn unmistakable_within(line: &[u8]) -> Option<Header> {
    // As in `09:26:53`, `time=`, `level=` and `{"`.
    let is_sign = |[first, second, third, fourth]: [Bytes; 4]| {
        let ends_time = first.is(b'i') & second.is(b'm') & third.is(b'e');
        let ends_level = first.is(b'v') & second.is(b'e') & third.is(b'l');
        first.is(b':') & fourth.is(b':') | (ends_time | ends_level) & fourth.is(b'=') | first.is(b'{') & second.is(b'"')
    };
    let reach = &line[..line.len().min(MAX_PREFIX + 3)];
    let mut from = 0;
    while let Some(sign) = lanes::find(&reach[from..], is_sign).map(|distance| from + distance) {
        if let Some(header) = around(sign, line) {
            return Some(header);
        }
        from = sign + 1;
    }
    None
}

/// The header that the sign at this offset is a part of.
fn around(sign: usize, line: &[u8]) -> Option<Header> {
    let at = |back: usize| sign.checked_sub(back).map(|at| (at, &line[at..]));
    let (at, text) = match line[sign] {
        // The first colon of a klog header, or of a full date.
        b':' => [8, 13].into_iter().filter_map(at).find(|(_, text)| is_unmistakable(text))?,
        b'{' => at(0).filter(|(_, text)| json_record::is_unmistakable(text))?,
        _ => [1, 2].into_iter().filter_map(at).find(|(_, text)| logfmt::is_unmistakable(text))?,
    };
    Header::leading(text).map(|header| header.moved_to(at))
}

/// As in `panic:`, `fatal error:`, `Normal` and `Warning`.
fn may_follow_separator(line: &[u8]) -> bool {
    let may_be_one = |[first, second]: [Bytes; 2]| {
        first.is_any(b"cr") & second.is(b':') | first.is_any(b"NW") & second.is_any(b"oa")
    };
    lanes::find(line, may_be_one).is_some()
}

/// These are known only by their first words, so the prefix must end in punctuation or a time.
fn behind_separator(line: &[u8]) -> Option<Header> {
    memchr::memchr3_iter(b'|', b']', b':', &line[..line.len().min(MAX_PREFIX)]).find_map(|mark| {
        let after = &line[mark + 1..];
        let after = &after[after.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count()..];
        let text = after.strip_prefix(b" ")?.trim_ascii_start();
        let header = crash::header(text, b"").filter(|_| line[mark] != b':').or_else(|| event_table::header(text))?;
        Some(line.len() - text.len()).filter(|at| *at <= MAX_PREFIX).map(|at| header.moved_to(at))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::odd_lines::assert_loses_nothing;

    #[test]
    fn the_quick_looks_rule_out_no_header() {
        let is_one = |text: &[u8]| {
            let is_sure = is_unmistakable(text) || logfmt::is_unmistakable(text) || json_record::is_unmistakable(text);
            is_sure && Header::leading(text).is_some()
        };
        let holds_one = |line: &[u8]| (0..line.len().min(MAX_PREFIX - 20)).any(|at| is_one(&line[at..]));
        assert_loses_nothing(|line| unmistakable_within(line).is_some(), holds_one);
        assert_loses_nothing(may_follow_separator, |line| behind_separator(line).is_some());
    }
}
