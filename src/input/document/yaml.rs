//! Finds where a YAML document ends among other lines, and splits it at its `items`.

use std::io::Read;

use super::block_yaml;
use super::context::Context;
use super::kinds::{self, Worth};
use super::meaning::{self, Meaning};
use super::work::{MAX_ITEM, Resume, Work};
use crate::lanes::{self, spaces};
use crate::model::text::{lines_of, lossy};
use crate::value::Value;

/// The parser's time grows with the square of the nesting of brackets.
const MAX_NESTING: i32 = 512;
/// It keeps some hundred bytes for each node. A pod has a few thousand.
const MAX_NODES: usize = 200_000;
/// A larger manifest, or one in a file named as YAML, is not parsed just to learn that no log line ran into it.
const MAX_CHECKED: usize = 32 << 10;
const LIST_KEYS: [&str; 4] = ["apiVersion", "kind", "metadata", "items"];
/// Other keys with several bare words after them begin a line of a log, as in `error: no such host`.
const PROSE_KEYS: [&str; 5] = ["message", "note", "description", "reason", "textPayload"];
const LOG_WORDS: [&str; 6] = ["panic", "error", "fatal", "warning", "failed", "err"];

pub(super) struct Splitter {
    indent: usize,
    keys: Vec<String>,
    items: Items,
    /// A list was entered, so the document is delivered item by item and not as a whole.
    split: bool,
    context: Context,
}

/// Where the splitter stands toward the document's `items`.
#[derive(Clone, Copy, PartialEq)]
enum Items {
    Outside,
    BeforeFirst,
    /// The column of their dashes.
    At(usize),
}

enum Line {
    /// Belongs to whatever came before it.
    Inner,
    Key(String, String),
    Item,
    Outside,
}

impl Splitter {
    pub fn new(indent: usize) -> Splitter {
        Splitter { indent, keys: Vec::new(), items: Items::Outside, split: false, context: Context::default() }
    }

    pub fn step(&mut self, work: &mut Work<impl Read>) -> Option<Resume> {
        let is_first = !self.split && work.input.pending().is_empty();
        let text = work.input.peek_line(MAX_ITEM);
        let length = text.len();
        if is_first && text.get(self.indent) == Some(&b'-') {
            self.enter_items();
        }
        match self.classify(text) {
            Line::Outside if is_first => return Some(Resume::RestOfLine),
            Line::Outside => return Some(self.finish(work)),
            Line::Inner => {}
            Line::Item => self.end_item(work),
            Line::Key(key, value) => {
                if self.items != Items::Outside {
                    self.end_item(work);
                    self.items = Items::Outside;
                }
                match key.as_str() {
                    "kind" => self.context.list.kind = value,
                    "apiVersion" => self.context.list.api_version = value,
                    "items" if value.is_empty() && self.keys.iter().all(|key| LIST_KEYS.contains(&key.as_str())) => {
                        self.enter_items();
                    }
                    _ => {}
                }
                self.keys.push(key);
            }
        }
        work.input.advance(length);
        if self.items == Items::BeforeFirst {
            work.input.commit();
            return None;
        }
        work.input.advance(self.inner_lines(work.input.rest()));
        if work.input.pending().len() >= MAX_ITEM {
            let line = work.input.line();
            work.damaged(|| format!("a YAML item is larger than {} MiB, at line {line}", MAX_ITEM >> 20));
            return Some(work.pass_pending());
        }
        None
    }

    /// The length of the whole lines at the start of `text` that are too deep to end anything. Nearly all are.
    fn inner_lines(&self, text: &[u8]) -> usize {
        let column = if let Items::At(column) = self.items { column } else { self.indent };
        let mut start = 0;
        while spaces(&text[start..]) > column
            && let Some(length) = lanes::find(&text[start + column..], |[byte]| byte.is(b'\n'))
        {
            start += column + length + 1;
        }
        start
    }

    fn enter_items(&mut self) {
        self.items = Items::BeforeFirst;
        self.split = true;
    }

    fn classify(&mut self, line: &[u8]) -> Line {
        let indent = spaces(line);
        let text = line[indent..].trim_ascii_end();
        let is_dash = matches!(text, [b'-'] | [b'-', b' ', ..]);
        match (text, self.items) {
            _ if line.is_empty() => Line::Outside,
            ([] | [b'#'] | [b'#', b' ', ..], _) => Line::Inner,
            _ if indent < self.indent => Line::Outside,
            (_, items) if is_dash && (items == Items::BeforeFirst || items == Items::At(indent)) => {
                self.items = Items::At(indent);
                Line::Item
            }
            // No YAML is indented so, and the parser will say that.
            ([b'\t', ..], Items::At(_) | Items::Outside) => Line::Inner,
            (_, Items::BeforeFirst) if indent > self.indent => Line::Outside,
            _ if indent > self.indent || is_dash => Line::Inner,
            _ => self.key(&lossy(text)).unwrap_or(Line::Outside),
        }
    }

    fn key(&self, text: &str) -> Option<Line> {
        const MAX_KEYS: usize = 256;
        let (key, rest) = text.split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with(' '))?;
        let value = rest.get(1..).unwrap_or_default();
        let value = value[..value.as_bytes().array_windows().position(|it| it == b" #").unwrap_or(value.len())].trim();
        let is_bare_prose = value.contains(' ') && !value.starts_with(['"', '\'', '[', '{']);
        let belongs = key.starts_with(|first: char| first.is_ascii_lowercase())
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !LOG_WORDS.contains(&key)
            && (!is_bare_prose || PROSE_KEYS.contains(&key))
            && (!self.split || LIST_KEYS.contains(&key))
            && self.keys.len() < MAX_KEYS
            && self.keys.iter().all(|seen| seen != key);
        belongs.then(|| Line::Key(key.to_owned(), value.trim_matches(['"', '\'']).to_owned()))
    }

    fn end_item(&mut self, work: &mut Work<impl Read>) {
        let (line, text) = (work.input.line(), work.input.pending());
        if text.is_empty() {
            return;
        }
        if work.only_documents && self.item_kind(text).is_some_and(|kind| is_no_evidence(kind, text)) {
            return work.deliver(line, Meaning::Manifest, &mut self.context.list);
        }
        let item = match parse(text) {
            Some(Value::Array(mut items)) if items.len() == 1 => meaning::of_yaml(items.remove(0), &self.context),
            _ => {
                if !is_template(text) {
                    work.damaged(|| format!("the YAML item at line {line} is damaged"));
                }
                None
            }
        };
        match item {
            Some(item) => work.deliver(line, item, &mut self.context.list),
            None => {
                self.context.list.is_partial = true;
                work.pass_pending();
            }
        }
    }

    /// Found without parsing, which is slow, and most of a bundle's YAML is of no interest.
    fn item_kind<'a>(&'a self, item: &'a [u8]) -> Option<&'a str> {
        let keys = spaces(item) + "- ".len();
        let own = lines_of(item).find_map(|line| {
            let (margin, rest) = line.split_at_checked(keys)?;
            rest.strip_prefix(b"kind: ").filter(|_| matches!(margin.trim_ascii(), b"" | b"-"))
        });
        own.map_or(self.context.list.kind.strip_suffix("List"), |kind| str::from_utf8(kind.trim_ascii()).ok())
    }

    fn finish(&mut self, work: &mut Work<impl Read>) -> Resume {
        let (kind, api_version) = (self.context.list.kind.clone(), &self.context.list.api_version);
        if self.items != Items::Outside {
            // kubectl prints a list's kind after its items.
            if kind.is_empty() && !api_version.is_empty() {
                work.damaged(|| "YAML document ends early".to_owned());
                self.context.list.is_partial = true;
            }
            self.end_item(work);
            work.end_list(&self.context.list);
            return Resume::Lines;
        }
        let (line, text) = (work.input.line(), work.input.pending());
        // A list tells what is absent, and a message may be an error's.
        let may_tell = kind.ends_with("List") || self.keys.iter().any(|key| meaning::is_message_key(key));
        let is_named_as_yaml = [".yaml", ".yml"].iter().any(|ending| work.path.ends_with(ending));
        let is_trusted = text.len() > MAX_CHECKED || is_named_as_yaml && !may_tell;
        if work.only_documents && is_trusted && is_no_evidence(&kind, text) {
            work.deliver(line, Meaning::Manifest, &mut self.context.list);
            return Resume::Lines;
        }
        let item = match parse(text) {
            Some(rest) if self.split || (kind.ends_with("List") && rest.get("items").is_some()) => {
                self.context.list.note_metadata(&rest["metadata"]);
                work.end_list(&self.context.list);
                Some(Meaning::Manifest)
            }
            Some(value) => meaning::of_yaml(value, &Context::default()),
            None if is_template(text) && !kind.is_empty() => Some(Meaning::Manifest),
            None => {
                if meaning::EVIDENCE.contains(&kind.as_str()) {
                    work.damaged(|| format!("the YAML document at line {line} is damaged"));
                }
                None
            }
        };
        let Some(item) = item else {
            work.only_documents = false;
            return work.pass_pending();
        };
        work.deliver(line, item, &mut self.context.list);
        Resume::Lines
    }
}

fn parse(text: &[u8]) -> Option<Value> {
    str::from_utf8(text).ok().and_then(|text| block_yaml::parse(text, MAX_NODES)).or_else(|| parse_in_full(text))
}

fn parse_in_full(text: &[u8]) -> Option<Value> {
    let (mut nesting, mut nodes) = (0, 0);
    for &byte in text {
        nesting = (nesting + i32::from(matches!(byte, b'[' | b'{')) - i32::from(matches!(byte, b']' | b'}'))).max(0);
        nodes += usize::from(matches!(byte, b'-' | b'?' | b':' | b',' | b'['));
        if nesting > MAX_NESTING || nodes > MAX_NODES {
            return None;
        }
    }
    serde_yaml::from_str(&lossy(text)).ok()
}

fn is_no_evidence(kind: &str, text: &[u8]) -> bool {
    let is_kind = !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_read = match kinds::worth(kind, "") {
        Worth::Always => true,
        Worth::WithConditions => kind == "Event" || memchr::memmem::find(text, b" conditions:").is_some(),
        Worth::Never => false,
    };
    is_kind && !is_read
}

/// A chart's template is a manifest that no parser accepts.
fn is_template(text: &[u8]) -> bool {
    [&b"{{ "[..], b"{{-"].iter().any(|action| memchr::memmem::find(text, action).is_some())
}
