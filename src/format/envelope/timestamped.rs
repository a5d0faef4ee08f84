//! Envelopes that begin with a full date: CRI, `kubectl logs --timestamps`, CI job logs, logcli and ISO journals.

use super::{Inside, Part, WrapperTime, Wrapping, cloudwatch, journal};
use crate::format::stamp::dated_length;
use crate::format::{Header, Stamp, digits, has_shape, split_once};

pub(super) fn is_cri(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    dated_length(text).is_some_and(|length| cri_tags(&text[length..]).is_some())
}

/// Whether the output is standard error, the tags, and the text behind them.
fn cri_tags(after_time: &[u8]) -> Option<(bool, &[u8], &[u8])> {
    let (stream, rest) = after_time.split_first_chunk::<8>()?;
    let (tags, text) = match rest {
        [_, b' ', text @ ..] => (&rest[..1], text),
        _ => split_once(rest, b' ').unwrap_or((rest, &rest[rest.len()..])),
    };
    let known = matches!(stream, b" stderr " | b" stdout ") && matches!(tags, [b'F' | b'P'] | [b'F' | b'P', b':', ..]);
    known.then_some((stream == b" stderr ", tags, text))
}

pub(super) fn peel<'a>(text: &'a [u8], wrapping: &mut Wrapping, out: &mut Vec<u8>) -> Option<Inside<'a>> {
    let (stamp, length) = Stamp::dated(text)?;
    let after_time = &text[length..];
    if let Some((stderr, tags, rest)) = cri_tags(after_time) {
        wrapping.stamp(Some(stamp));
        (wrapping.stderr, wrapping.partial) = (stderr, tags[0] == b'P');
        return Some(Inside::Tail(rest));
    }
    let rest = match after_time {
        [] => after_time,
        [b' ' | b'\t', rest @ ..] => rest,
        _ => return None,
    };
    // Without a process id, `fatal error: ` would pass for a host and a unit; journals write a numeric offset.
    let decimals = text.get(20..length).map_or(0, digits);
    let like_journal = matches!(stamp, Stamp::Exact(..)) && text[length - 1] != b'Z' && decimals <= 6;
    let like_aws = cloudwatch::is_tail_time(&text[..length], rest);
    if let Some(inside) = journal::peel_unit(rest, !like_journal || like_aws, wrapping, out) {
        wrapping.stamp(Some(stamp));
        return Some(inside);
    }
    // The date is the record's own.
    if decimals < 7 && Header::leading(text).is_some() {
        return None;
    }
    if like_aws && let Some(line) = cloudwatch::tail(rest, wrapping) {
        wrapping.stamp(Some(stamp));
        return Some(Inside::Tail(line));
    }
    let job_output = gitlab(rest);
    let as_written = job_output.is_none() && decimals != 7;
    wrapping.time = Some(WrapperTime { stamp, as_written });
    Some(Inside::Tail(
        job_output.or_else(|| loki_labels(rest, wrapping)).or_else(|| fluentd(after_time)).unwrap_or(rest),
    ))
}

/// `gh run view --log` puts the job and the step in two columns before GitHub's time, which has seven decimals.
pub(super) fn after_job_and_step(text: &[u8]) -> Option<&[u8]> {
    let (_, rest) = split_once(split_once(text, b'\t')?.1, b'\t')?;
    let (date, clock) = rest.split_at_checked("0000-00-00T00:".len())?;
    (has_shape(date, b"0000-00-00T00:") && has_shape(clock, b"00:00.0000000Z")).then_some(rest)
}

/// `⇥tag⇥{…}`, as Fluentd's file output writes an entry.
fn fluentd(after_time: &[u8]) -> Option<&[u8]> {
    let (tag, entry) = split_once(after_time.strip_prefix(b"\t")?, b'\t')?;
    (tag.contains(&b'.') && !tag.contains(&b' ') && entry.starts_with(b"{\"")).then_some(entry)
}

/// `01O text`: a stream's number, `O` or `E`, and `+` where the line goes on from the last.
fn gitlab(text: &[u8]) -> Option<&[u8]> {
    match text {
        [a, b, b'O' | b'E', b' ' | b'+', rest @ ..] if a.is_ascii_digit() && b.is_ascii_hexdigit() => Some(rest),
        _ => None,
    }
}

/// `{namespace="shop", pod="cart-0"} text`.
fn loki_labels<'a>(text: &'a [u8], wrapping: &mut Wrapping) -> Option<&'a [u8]> {
    let (labels, rest) = split_once(text.strip_prefix(b"{")?, b'}')?;
    if !labels.is_empty() && crate::format::pairs::key(labels).is_none() {
        return None;
    }
    for (key, value) in labels.split(|byte| *byte == b',').filter_map(|label| split_once(label.trim_ascii(), b'=')) {
        let value = value.strip_prefix(b"\"").and_then(|value| value.strip_suffix(b"\"")).unwrap_or(value);
        Part::of_label(key).into_iter().for_each(|part| wrapping.note(part, value));
    }
    Some(rest.trim_ascii_start())
}
