//! A line of a printout, without what a terminal, a paste or a CI job has put around it.

use std::borrow::Cow;

use super::describe::FIRST_KEY;
use crate::format::clean::{clean, has_suspect};
use crate::format::{Stamp, Unwrapper};
use crate::lanes::spaces;
use crate::model::text::lossy;
use crate::model::time::Timestamp;

pub(super) struct Line<'a> {
    text: Cow<'a, str>,
    /// How much of the text's indent is that of the whole printout.
    margin: usize,
    /// What its envelope says.
    pub time: Option<Timestamp>,
}

/// What stands before each line of one printout.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    /// As in Markdown or in a test's output.
    indent: usize,
    /// A job's time, or the `>` of a quote.
    pub has_envelope: bool,
}

impl<'a> Line<'a> {
    /// It has no envelope and nothing to clean.
    #[inline]
    pub fn clean(text: &'a str) -> Line<'a> {
        Line { text: text.trim_ascii_end().into(), margin: 0, time: None }
    }

    fn bare(bytes: &'a [u8]) -> Line<'a> {
        let mut cleaned = Vec::new();
        let text = match has_suspect(bytes) && clean(bytes, &mut cleaned) {
            true => lossy(cleaned.trim_ascii_end()).into_owned().into(),
            false => lossy(bytes.trim_ascii_end()),
        };
        Line { text, margin: 0, time: None }
    }

    pub fn unwrapped(bytes: &[u8]) -> Line<'a> {
        let mut unwrapper = Unwrapper::default();
        let line = unwrapper.unwrap(bytes, has_suspect(bytes));
        let time = match line.wrapping.time.map(|time| time.stamp) {
            Some(Stamp::Exact(time, _)) => Some(time),
            _ => None,
        };
        Line { text: lossy(line.text.trim_ascii_end()).into_owned().into(), margin: 0, time }
    }

    /// A line that may begin a printout, and the margin that the others will then have.
    pub fn first(bytes: &'a [u8]) -> (Line<'a>, Margin) {
        if bytes.starts_with(FIRST_KEY.as_bytes()) {
            return (Line::bare(bytes), Margin { indent: 0, has_envelope: false });
        }
        let line = Line::unwrapped(bytes);
        let margin = Margin { indent: spaces(&*line.text), has_envelope: line.text != Line::bare(bytes).text };
        (Line { margin: margin.indent, ..line }, margin)
    }

    /// Where the first line had no envelope, what looks like one is content: a container's last message, or a
    /// unit's journal.
    pub fn further(bytes: &'a [u8], margin: Margin) -> Line<'a> {
        if margin.has_envelope { Line::unwrapped(bytes) } else { Line::bare(bytes) }.within(margin)
    }

    #[inline]
    pub fn within(self, margin: Margin) -> Line<'a> {
        Line { margin: spaces(&*self.text).min(margin.indent), ..self }
    }

    pub fn text(&self) -> &str {
        &self.text[self.margin..]
    }
}
