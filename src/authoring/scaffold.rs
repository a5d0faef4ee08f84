//! Writes a first rule for a log line, or for a template from the unexplained errors.

use std::fmt::Write;

use super::pieces::{self, Piece};
use crate::format::{Formats, Record, Unwrapper};
use crate::mask::{MASK, mask};
use crate::model::text::lossy;
use crate::scan::template::WILDCARD;

const TITLE_WORDS: usize = 6;

/// None if the line has no fixed words to match on.
pub(crate) fn rule_for(line: &str) -> Option<String> {
    let line = mask(line.trim());
    let (text, example) = match line.contains(WILDCARD) {
        true => (line.to_string(), line.replace(WILDCARD, "example-1")),
        false => (text_of(&line), line.to_string()),
    };
    // The message and its error are joined with `: `, and a regex sees only one of them.
    let mut segments: Vec<Vec<Piece>> = text.split(": ").map(pieces::split).collect();
    segments.retain(|segment| !fixed_words(segment).is_empty());
    let headline = segments.iter().find(|segment| fixed_words(segment).len() > 2).or(segments.first())?;
    let mut title = fixed_words(headline);
    title.truncate(TITLE_WORDS);

    let mut groups = Groups::default();
    let patterns: Vec<String> = segments.iter().map(|segment| pattern(segment, &mut groups)).collect();

    let mut yaml = format!("rules:\n  - id: {}\n", title.join("-").to_ascii_lowercase());
    let mut title = title.join(" ");
    title[..1].make_ascii_uppercase();
    let _ = write!(yaml, "    title: {}\n    severity: high\n    match:\n      all:\n", quoted(&title));
    patterns.iter().for_each(|pattern| _ = writeln!(yaml, "        - regex: {}", quoted(pattern)));
    if !groups.names.is_empty() {
        let _ = writeln!(yaml, "    # `subject` gives one incident for each value of: {}.", groups.names.join(", "));
    }
    if let Some(name) = groups.subject {
        let _ = write!(yaml, "    subject: [{name}]\n    summary: {}\n", quoted(&format!("{title}: {{{name}}}")));
    }
    yaml.push_str("    remediation:\n      - Read the records around the first one, with `--context 5`.\n");
    let _ = write!(yaml, "    examples:\n      fires:\n        - {}\n", quoted(&example));
    Some(yaml)
}

/// The first line of the record's message and of its error.
fn text_of(line: &str) -> String {
    let (mut unwrapper, mut record) = (Unwrapper::default(), Record::default());
    let line = unwrapper.unwrap(line.lines().next().unwrap_or(line).as_bytes(), true);
    record.parse(line.text, line.header, &Formats::default());
    let first_line = |part| lossy(part).lines().next().unwrap_or_default().to_owned();
    record.message_and_error().map(first_line).collect::<Vec<_>>().join(": ")
}

fn fixed_words<'a>(segment: &[Piece<'a>]) -> Vec<&'a str> {
    let fixed = segment.iter().filter_map(|piece| if let Piece::Fixed(text) = piece { Some(*text) } else { None });
    fixed.flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric())).filter(|word| word.len() > 1).collect()
}

/// The named groups of one rule.
#[derive(Default)]
struct Groups {
    names: Vec<String>,
    /// The first that holds a name. A number is more often an id, which would make each record an incident.
    subject: Option<String>,
}

impl Groups {
    /// `word`, or else `word2`, `word3` and so on.
    fn add(&mut self, word: &str, is_name: bool) -> String {
        let mut name = word.to_owned();
        let mut number = 1;
        while self.names.contains(&name) {
            number += 1;
            name = format!("{word}{number}");
        }
        self.names.push(name.clone());
        if is_name {
            self.subject.get_or_insert_with(|| name.clone());
        }
        name
    }
}

fn pattern(segment: &[Piece], groups: &mut Groups) -> String {
    // What comes before the first word or value is a header, whose width may vary too.
    let is_content =
        |piece: &Piece| matches!(piece, Piece::Value { .. }) || !fixed_words(std::slice::from_ref(piece)).is_empty();
    let start = segment.iter().position(is_content).unwrap_or(0);
    let start = if segment[..start].contains(&Piece::Incidental) { start } else { 0 };
    let piece = |piece: &Piece| match piece {
        Piece::Fixed(text) => regex::escape(text).replace("\\-", "-").replace(&regex::escape(MASK), "\\S+"),
        Piece::Incidental => ".+?".to_owned(),
        Piece::Value { label, is_name } => format!("(?<{}>[^\\s\"']+)", groups.add(label, *is_name)),
    };
    segment[start..].iter().map(piece).collect()
}

fn quoted(text: &str) -> String {
    match text.contains(char::is_control) {
        true => serde_json::Value::from(text).to_string(),
        false => format!("'{}'", text.replace('\'', "''")),
    }
}
