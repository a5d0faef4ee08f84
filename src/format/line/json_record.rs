//! One JSON object a line, as Kubernetes components and most logging libraries can write it.

use std::ops::Range;

use super::{Format, Header};
use crate::format::envelope::is_key_of_own_record;
use crate::format::json::{Members, Value};
use crate::format::json_keys;
use crate::format::{Record, digits, number};
use crate::model::level::Level;

/// Objects nested deeper than this stay one value, as text.
const MAX_DEPTH: usize = 8;
/// Dotted keys repeat their parents, so long ones would make a record grow quadratically.
const MAX_PARENT_KEY: usize = 256;

#[inline]
pub(super) fn usual_header(line: &[u8]) -> Option<Header> {
    let rest = line.strip_prefix(br#"{"level":"info",""#)?;
    let next_key = &rest[..rest.iter().position(|byte| *byte == b'"')?];
    is_key_of_own_record(next_key).then_some(Header::new(Format::Json, Some(Level::Info)))
}

pub(super) fn header(line: &[u8]) -> Option<Header> {
    let json = |level| Some(Header::new(Format::Json, level));
    let (mut clues, mut members) = (Clues::default(), Members::of(line).peekable());
    members.peek()?;
    for (key, value) in members {
        match (key, value.raw()) {
            (b"apiVersion", version) if version.starts_with(b"audit.k8s.io") => {
                return Some(Header::new(Format::Audit, Some(Level::Info)));
            }
            (key, name) if json_keys::names_level(key) && Level::from_word(name).is_some() => {
                return json(Level::from_word(name));
            }
            // Kubernetes components write no level: all but errors carry their verbosity.
            (b"v", _) if clues.has_millis => return json(Some(Level::Info)),
            (b"s", letter) if clues.has_mongo_time => return json(mongo_level(letter)),
            _ => clues.note(key, value),
        }
        if let Some(level) = clues.numbered_level() {
            return json(Some(level));
        }
    }
    match clues.is_event {
        true => Some(Header::new(Format::Event, Some(if clues.is_warning { Level::Warning } else { Level::Info }))),
        false => json(clues.implied_level()),
    }
}

/// What the members of an object with no word for its level tell of its writer.
#[derive(Default)]
struct Clues {
    level_number: Option<i64>,
    has_time: bool,
    has_millis: bool,
    has_mongo_time: bool,
    has_serilog_time: bool,
    has_caller: bool,
    has_logger: bool,
    has_message: bool,
    has_error: bool,
    is_event: bool,
    is_warning: bool,
}

impl Clues {
    #[inline]
    fn note(&mut self, key: &[u8], value: Value<'_>) {
        match key {
            b"level" => self.level_number = number(value.raw()),
            b"time" => self.has_time = true,
            b"ts" => self.has_millis = digits(value.raw()) == 13,
            b"t" => self.has_mongo_time = value.get("$date").is_some(),
            b"@t" => self.has_serilog_time = true,
            b"caller" => self.has_caller = true,
            b"logger" => self.has_logger = true,
            b"msg" => self.has_message = true,
            b"error" => self.has_error = true,
            b"involvedObject" | b"regarding" => self.is_event = true,
            b"type" => self.is_warning = value.raw() == b"Warning",
            _ => {}
        }
    }

    /// pino and bunyan count their levels in tens, and logr's funcr writes a verbosity.
    #[inline]
    fn numbered_level(&self) -> Option<Level> {
        Some(match (self.level_number?, self.has_time, self.has_logger) {
            (10 | 20, true, _) | (1..=9, _, true) => Level::Debug,
            (30, true, _) | (0, _, true) => Level::Info,
            (40, true, _) => Level::Warning,
            (50, true, _) => Level::Error,
            (60, true, _) => Level::Fatal,
            _ => return None,
        })
    }

    /// Kubernetes components and funcr leave the level out of an error, and Serilog out of all that is `info`.
    fn implied_level(&self) -> Option<Level> {
        let is_funcr_error = self.has_logger && self.has_message && self.has_error && self.level_number.is_none();
        let is_error = self.has_millis && self.has_caller || is_funcr_error;
        is_error.then_some(Level::Error).or(self.has_serilog_time.then_some(Level::Info))
    }
}

fn mongo_level(letter: &[u8]) -> Option<Level> {
    Some(match letter.first()? {
        b'D' => Level::Debug,
        b'I' => Level::Info,
        b'W' => Level::Warning,
        b'E' => Level::Error,
        b'F' => Level::Fatal,
        _ => return None,
    })
}

pub(super) fn is_unmistakable(text: &[u8]) -> bool {
    let starts = ["{\"level\":", "{\"ts\":", "{\"time\":", "{\"kind\":\"Event\""];
    starts.iter().any(|start| text.starts_with(start.as_bytes()))
}

pub(super) fn parse(text: &[u8], record: &mut Record) {
    let rest = add_members(text, record);
    record.promote_standard_fields();
    record.add_plain("rest", rest);
}

/// Adds an object's members as fields, and gives the text behind it.
pub(super) fn add_members<'a>(object: &'a [u8], record: &mut Record) -> &'a [u8] {
    add_nested(object, None, 0, record)
}

fn add_nested<'a>(object: &'a [u8], parent: Option<Range<usize>>, depth: usize, record: &mut Record) -> &'a [u8] {
    let mut members = Members::of(object);
    let (mut name, mut namespace, mut others) = (None, None, false);
    for (own_key, value) in members.by_ref() {
        let key = record.write(|out| {
            if let Some(parent) = parent.clone() {
                out.extend_from_within(parent);
                out.push(b'.');
            }
            crate::format::escapes::decode(own_key, out);
        });
        let value = match value {
            Value::Object(nested) if depth < MAX_DEPTH && key.len() < MAX_PARENT_KEY => {
                others = true;
                let rest = add_nested(nested, Some(key), depth + 1, record);
                record.add_plain("rest", rest);
                continue;
            }
            Value::Other(raw) => record.write_plain(raw),
            _ => record.write_unescaped(value.raw()),
        };
        match own_key {
            b"name" => name = Some(value.clone()),
            b"namespace" => namespace = Some(value.clone()),
            _ => others = true,
        }
        record.add(key, value);
    }
    if let (Some(key), Some(name), false) = (parent, name, others) {
        record.add_reference(key, namespace, name);
    }
    members.rest
}
