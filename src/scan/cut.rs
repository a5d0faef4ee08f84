//! Finds where a buffer can be cut so that no record spans the cut.

use super::frame::MAX_INTERLEAVED;
use crate::format::clean::has_suspect;
use crate::format::continuation::{MAX_LINES, last_record_start};
use crate::format::{Header, Unwrapper, Wrapping, flattened};

/// A longer record is scanned in pieces, and is a problem.
pub(super) const MAX_RECORD: usize = 16 << 20;
/// A line is cut between flattened records only past this length, since later pieces lose its envelope.
const LONG_LINE: usize = 1 << 20;

/// The length of the longest start of `text` that holds only whole records. `text` begins with a record.
pub(super) fn safe_cut(text: &[u8], unwrapper: &mut Unwrapper) -> Option<usize> {
    let complete = memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1);
    let (tail, mut between_records) = (&text[complete..], None);
    if tail.len() > LONG_LINE {
        let space = memchr::memrchr_iter(b' ', tail).find(|space| flattened::begins_after(tail, *space));
        between_records = space.map(|space| complete + space + 1);
    }
    between_records.or_else(|| between_lines(&text[..complete], unwrapper))
}

fn between_lines(text: &[u8], unwrapper: &mut Unwrapper) -> Option<usize> {
    let mut after_last_line = None;
    for (passed, (start, line)) in lines_backwards(text).enumerate() {
        let end = start + line.len() + 1;
        if after_last_line.is_none() && is_settled(&text[..end], unwrapper) {
            after_last_line = Some((passed, end));
        }
        // No record or description that began further back can reach that far.
        if let Some((_, end)) = after_last_line.filter(|(since, _)| passed - since >= MAX_LINES) {
            return before_last_record(&text[..end], unwrapper);
        }
        if starts_afresh(line, unwrapper) && is_settled(&text[..start], unwrapper) {
            return (start > 0).then_some(start);
        }
    }
    before_last_record(&text[..after_last_line?.1], unwrapper)
}

/// Among lines with no header, the last may be part of a stack trace that goes on.
fn before_last_record(text: &[u8], unwrapper: &mut Unwrapper) -> Option<usize> {
    let mut raw: Vec<_> = lines_backwards(text).take(MAX_LINES + 1).collect();
    raw.reverse();
    let lines = whole_lines(&raw, unwrapper);
    let last = last_record_start(lines.iter().map(|(_, line, header)| (&line[..], *header)), unwrapper.formats());
    match lines.get(last)?.0 {
        // No record is longer than these lines.
        _ if last == 0 && raw.len() > MAX_LINES => Some(text.len()),
        0 => None,
        start if is_settled(&text[..start], unwrapper) => Some(start),
        _ => Some(text.len()),
    }
}

/// The offset, text and header of each line, without its envelopes and with its pieces joined.
fn whole_lines(raw: &[(usize, &[u8])], unwrapper: &mut Unwrapper) -> Vec<(usize, Vec<u8>, Header)> {
    let (mut lines, mut partials) = (Vec::new(), [None, None]);
    for &(start, line) in raw {
        let Some(piece) = unwrapper.piece(&Wrapping::default(), line) else {
            let line = unwrapper.unwrap(line, has_suspect(line));
            lines.push((start, line.text.to_vec(), line.header));
            continue;
        };
        let (partial, wrapping) = (&mut partials[usize::from(piece.wrapping.stderr)], piece.wrapping.clone());
        partial.get_or_insert((start, Vec::new())).1.extend_from_slice(piece.text);
        if let Some((start, joined)) = partial.take_if(|_| !wrapping.partial) {
            let line = unwrapper.resume(&joined, &wrapping);
            lines.push((start, line.text.to_vec(), line.header));
        }
    }
    lines
}

/// Each line of `text`, which is empty or ends in a newline, with its offset.
fn lines_backwards(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = text.len();
    std::iter::from_fn(move || {
        let before = &text[..end.checked_sub(1)?];
        end = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Some((end, &before[end..]))
    })
}

/// Whether a cut is found after unwrapping only a few lines.
pub(super) fn ends_near_a_header(text: &[u8], unwrapper: &mut Unwrapper) -> bool {
    const FEW: usize = 20;
    let complete = memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1);
    lines_backwards(&text[..complete]).take(FEW).any(|(_, line)| starts_afresh(line, unwrapper))
}

fn starts_afresh(line: &[u8], unwrapper: &mut Unwrapper) -> bool {
    let line = unwrapper.unwrap(line, has_suspect(line));
    if !line.wrapping.partial {
        return line.header.format.starts_afresh();
    }
    let (piece, wrapping) = (line.text.to_vec(), line.wrapping.clone());
    unwrapper.resume(&piece, &wrapping).header.format.starts_afresh()
}

/// Whether no partial line is waiting for its next piece at the end of `text`.
fn is_settled(text: &[u8], unwrapper: &mut Unwrapper) -> bool {
    let mut latest = [None; 2];
    for (_, line) in lines_backwards(text).take(MAX_INTERLEAVED) {
        if let Some(piece) = unwrapper.piece(&Wrapping::default(), line) {
            latest[usize::from(piece.wrapping.stderr)].get_or_insert(piece.wrapping.partial);
        }
    }
    !latest.contains(&Some(true))
}

/// The length of the finished lines at the start of `text`, if the last of them is no piece of a partial one.
pub(super) fn after_finished_lines(text: &[u8], unwrapper: &mut Unwrapper) -> Option<usize> {
    memchr::memrchr(b'\n', text).map(|newline| newline + 1).filter(|end| is_settled(&text[..*end], unwrapper))
}
