//! Tells a log that was pasted into a ticket from documentation, which speaks of errors without being any.

use super::content::has_clock;
use super::{layout, printout};
use crate::format::{Format, Unwrapper};
use crate::model::text::{lines_of, lossy};

/// How much of a line shows its format.
const LINE_START: usize = 1 << 10;
/// What a Markdown fence calls output, as opposed to code.
const OUTPUT_LANGUAGES: [&str; 9] = ["", "text", "txt", "plain", "plaintext", "console", "log", "logs", "output"];

pub(super) fn quotes_a_log(path: &str, start: &[u8]) -> bool {
    holds_records(start) || (path.ends_with(".md") && !layout::is_manual(path) && has_fenced_output(start))
}

/// Whether some line has a time, an envelope or a known format, or begins what kubectl prints.
pub(super) fn holds_records(text: &[u8]) -> bool {
    let mut unwrapper = Unwrapper::default();
    let mut is_record = |line: &[u8]| {
        let line = unwrapper.unwrap(&line[..line.len().min(LINE_START)], true);
        line.header.format != Format::Plain || !line.wrapping.origin().is_empty() || printout::is_heading(line.text)
    };
    has_clock(text) || lines_of(text).any(&mut is_record)
}

fn has_fenced_output(text: &[u8]) -> bool {
    let text = lossy(text);
    let fences = text.lines().filter_map(|line| line.trim().strip_prefix("```"));
    fences.step_by(2).any(|language| OUTPUT_LANGUAGES.contains(&language.trim_start_matches('`').trim()))
}
