//! Reads the block style of YAML in which kubectl prints objects, several times as fast as a full parser.
//!
//! Anything else, such as a comment, an anchor or a flow list, gives None and is left to the full parser. A test holds
//! both to the same values.

use crate::lanes::{self, Bytes, spaces};
use crate::value::{Map, Value};
use memchr::{memchr, memchr2};

const MAX_DEPTH: usize = 64;
/// Often half of an object, and of use only to the API server.
const SKIPPED_KEY: &str = "managedFields";
/// The full parser ends a line at these too.
const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

pub(super) fn parse(text: &str, max_nodes: usize) -> Option<Value> {
    let has_other_breaks =
        memchr(b'\r', text.as_bytes()).is_some() || !text.is_ascii() && text.contains(UNICODE_BREAKS);
    if has_other_breaks {
        return None;
    }
    let mut parser = Parser { rest: text, line: "", indent: 0, blanks: 0, nodes_left: max_nodes, members: Vec::new() };
    parser.advance();
    let value = parser.collection(0)?;
    parser.line.is_empty().then_some(value)
}

struct Parser<'a> {
    /// The text after `line`.
    rest: &'a str,
    /// The line at hand, from the column `indent` on. Empty only at the end.
    line: &'a str,
    indent: usize,
    /// How many blank lines came before it.
    blanks: usize,
    nodes_left: usize,
    /// Those of all open mappings, so that each is allocated once and at its size.
    members: Vec<(&'a str, Value)>,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) {
        self.blanks = 0;
        loop {
            self.indent = spaces(self.rest);
            (self.line, self.rest) = split_line(&self.rest[self.indent..]);
            if !self.line.is_empty() || self.rest.is_empty() {
                return;
            }
            self.blanks += 1;
        }
    }

    fn is_at(&self, indent: usize) -> bool {
        !self.line.is_empty() && self.indent == indent
    }

    fn is_deeper_than(&self, indent: usize) -> bool {
        !self.line.is_empty() && self.indent > indent
    }

    fn is_at_dash(&self, indent: usize) -> bool {
        self.is_at(indent) && self.line.starts_with("- ")
    }

    fn collection(&mut self, depth: usize) -> Option<Value> {
        match self.line.starts_with("- ") {
            _ if depth > MAX_DEPTH || self.line.is_empty() => None,
            true => self.sequence(depth),
            false => self.mapping(depth),
        }
    }

    fn sequence(&mut self, depth: usize) -> Option<Value> {
        let (indent, mut items) = (self.indent, Vec::new());
        while self.is_at_dash(indent) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            (self.line, self.indent) = (&self.line["- ".len()..], indent + "- ".len());
            let is_collection = self.line.starts_with("- ") || split_key(self.line).is_some();
            items.push(if is_collection { self.collection(depth + 1)? } else { self.scalar(self.line, indent)? });
        }
        items.shrink_to_fit();
        Some(items.into())
    }

    fn mapping(&mut self, depth: usize) -> Option<Value> {
        let (indent, first) = (self.indent, self.members.len());
        while self.is_at(indent) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let (key, text) = split_key(self.line)?;
            if !text.is_empty() {
                let value = self.scalar(text, indent)?;
                self.members.push((key, value));
                continue;
            }
            self.advance();
            if key == SKIPPED_KEY {
                while self.is_deeper_than(indent) || self.is_at_dash(indent) {
                    self.advance();
                }
                continue;
            }
            let has_value = self.is_deeper_than(indent) || self.is_at_dash(indent);
            let value = if has_value { self.collection(depth + 1)? } else { Value::Null };
            self.members.push((key, value));
        }
        Some(Map::from_iter(self.members.drain(first..)).into())
    }

    /// `text` is the end of the line at hand. The scalar may go on in lines that are deeper than `indent`.
    fn scalar(&mut self, text: &'a str, indent: usize) -> Option<Value> {
        let empty = match text.as_bytes() {
            b"{}" => Map::default().into(),
            b"[]" => Value::Array(Vec::new()),
            [b'|', header @ ..] => return self.literal(header, indent).map(Value::from),
            [b'\'', ..] => return self.single_quoted(&text[1..], indent).map(Value::from),
            [b'"', ..] => return self.double_quoted(&text[1..], indent).map(Value::from),
            _ => return self.plain(text, indent),
        };
        self.advance();
        Some(empty)
    }

    fn plain(&mut self, text: &'a str, indent: usize) -> Option<Value> {
        if !may_begin_plain(text) || !is_all_plain(text) {
            return None;
        }
        self.advance();
        if !self.is_deeper_than(indent) {
            return typed(text);
        }
        let mut folded = text.to_owned();
        while self.is_deeper_than(indent) {
            self.fold(&mut folded);
            folded += Some(self.line).filter(|line| is_all_plain(line))?;
            self.advance();
        }
        Some(folded.into())
    }

    /// A line break in a scalar is a space, and each blank line a newline.
    fn fold(&self, text: &mut String) {
        match self.blanks {
            0 => text.push(' '),
            blanks => text.extend(std::iter::repeat_n('\n', blanks)),
        }
    }

    fn next_quoted_line(&mut self, indent: usize) -> Option<&'a str> {
        self.advance();
        (self.is_deeper_than(indent) && !self.line.starts_with('\t')).then_some(self.line)
    }

    fn single_quoted(&mut self, mut text: &'a str, indent: usize) -> Option<String> {
        let mut value = String::new();
        loop {
            let Some((before, after)) = text.split_once('\'') else {
                value += text.trim_end_matches([' ', '\t']);
                text = self.next_quoted_line(indent)?;
                self.fold(&mut value);
                continue;
            };
            value += before;
            if after.is_empty() {
                self.advance();
                return Some(value);
            }
            text = after.strip_prefix('\'')?;
            value.push('\'');
        }
    }

    fn double_quoted(&mut self, mut text: &'a str, indent: usize) -> Option<String> {
        let mut value = String::new();
        loop {
            let Some(at) = memchr2(b'"', b'\\', text.as_bytes()) else {
                value += text.trim_end_matches([' ', '\t']);
                text = self.next_quoted_line(indent)?;
                self.fold(&mut value);
                continue;
            };
            value += &text[..at];
            text = match &text[at..] {
                "\"" => {
                    self.advance();
                    return Some(value);
                }
                "\\" => self.next_quoted_line(indent).filter(|_| self.blanks == 0)?,
                other => unescape(other.strip_prefix('\\')?, &mut value)?,
            };
        }
    }

    /// `header` is what follows the `|`: perhaps how deep its lines are indented, and how many final newlines stay.
    fn literal(&mut self, header: &[u8], outer_indent: usize) -> Option<String> {
        let first = split_line(self.rest).0;
        let (indent, chomping) = match header {
            [depth @ b'1'..=b'9', chomping @ ..] => (outer_indent + usize::from(depth - b'0'), chomping),
            _ if spaces(first) < first.len() && !first.trim_start_matches(' ').starts_with('\t') => {
                (spaces(first), header)
            }
            _ => return None,
        };
        let kept_newlines = match chomping {
            _ if indent <= outer_indent => return None,
            b"-" => 0,
            b"" => 1,
            b"+" => usize::MAX,
            _ => return None,
        };
        let mut value = String::new();
        while !self.rest.is_empty() {
            let (line, rest) = split_line(self.rest);
            if spaces(line) < indent.min(line.len()) {
                break;
            }
            value += line.get(indent..).unwrap_or_default();
            value += &self.rest[line.len()..self.rest.len() - rest.len()];
            self.rest = rest;
        }
        let length = value.trim_end_matches('\n').len();
        let has_text = length > 0 || chomping == b"+";
        value.truncate(length.saturating_add(if has_text { kept_newlines } else { 0 }));
        self.advance();
        Some(value)
    }
}

#[inline]
fn split_line(text: &str) -> (&str, &str) {
    let end = lanes::find(text.as_bytes(), |[byte]| byte.is(b'\n'));
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

/// The key with which a line begins, and the text behind it.
fn split_key(line: &str) -> Option<(&str, &str)> {
    let bytes = line.as_bytes();
    let (key, colon) = match bytes.first()? {
        b'"' => {
            let end = 1 + memchr2(b'"', b'\\', &bytes[1..])?;
            (&line[1..end], Some(end + 1).filter(|_| bytes[end..].starts_with(b"\":"))?)
        }
        _ => {
            // Few keys hold a space.
            let end = lanes::count_while(bytes, |byte| !byte.is_any(b" \t"));
            (line[..end].strip_suffix(':').filter(|key| may_begin_plain(key))?, end - 1)
        }
    };
    match &bytes[colon + 1..] {
        [] => Some((key, "")),
        [b' ', _, ..] => Some((key, &line[colon + 2..])),
        _ => None,
    }
}

fn may_begin_plain(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ', ..] => false,
        [first, ..] => !matches!(
            first,
            b',' | b'['
                | b']'
                | b'{'
                | b'}'
                | b'#'
                | b'&'
                | b'*'
                | b'!'
                | b'|'
                | b'>'
                | b'\''
                | b'"'
                | b'%'
                | b'@'
                | b'`'
                | b' '
        ),
    }
}

/// Whether nothing in the text would end a scalar that has no quotes.
fn is_all_plain(text: &str) -> bool {
    let ends_scalar =
        |[byte, next]: [Bytes; 2]| byte.is(b':') & next.is(b' ') | byte.is(b' ') & next.is(b'#') | byte.is(b'\t');
    !text.starts_with('#') && !text.ends_with([' ', '\t', ':']) && lanes::find(text.as_bytes(), ends_scalar).is_none()
}

fn typed(text: &str) -> Option<Value> {
    let digits = &text[text.bytes().take_while(|byte| matches!(byte, b'+' | b'-')).count()..];
    Some(match text {
        "null" | "Null" | "NULL" | "~" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') => text.into(),
        _ if let Ok(number) = text.parse::<i64>()
            && (digits == "0" || !digits.starts_with('0'))
            && text != "-0" =>
        {
            number.into()
        }
        _ if digits.starts_with('.')
            || digits.parse::<f64>().is_ok()
            || matches!(digits.get(..2), Some("0x" | "0o" | "0b")) =>
        {
            serde_yaml::from_str(text).ok()?
        }
        _ => text.into(),
    })
}

/// Adds the character that `text`, after a backslash, stands for, and gives the rest.
fn unescape<'a>(text: &'a str, value: &mut String) -> Option<&'a str> {
    let hex = |length: usize| {
        let digits = text.get(1..=length).filter(|digits| !digits.starts_with('+'))?;
        Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, 1 + length))
    };
    let (character, length) = match text.as_bytes().first()? {
        b'n' => ('\n', 1),
        b't' => ('\t', 1),
        b'r' => ('\r', 1),
        b'e' => ('\x1b', 1),
        byte @ (b'"' | b'\\' | b'/' | b' ') => (char::from(*byte), 1),
        b'x' => hex(2)?,
        b'u' => hex(4)?,
        b'U' => hex(8)?,
        _ => return None,
    };
    value.push(character);
    Some(&text[length..])
}

#[cfg(test)]
mod tests {
    use super::{Value, parse};
    use crate::input::tests::rounds;

    const POD: &str = r#"apiVersion: v1
metadata:
  annotations:
    "quoted/key": 'it''s folded

      over lines: yes'
    script: |
      echo a: b

        # deeper
    short: |-
      one
    spaced: |2+
        two
      three

  creationTimestamp: null
  labels: {}
spec:
  containers:
  - args:
    - --v=2
    - - nested
    - "10:00"
    env: []
    message: "a \"b\"\n\tc \u00e9 \
      \ d
      e"
    note: plain text that goes
      on and on
    ports:
      - number: 8080
        share: 0.5
        mode: 0644
        address: 10.0.0.1
        offset: -3
        open: true
"#;

    #[test]
    fn what_kubectl_prints_is_read_without_the_full_parser() {
        assert_eq!(parse(POD, 100), Some(serde_yaml::from_str::<Value>(POD).unwrap()));
        assert_eq!(parse(POD, 10), None);
        let managed = "a:\n  managedFields:\n  - b: c\n    d: e\n  f: g\n";
        assert_eq!(parse(managed, 100).unwrap().to_string(), r#"{"a":{"f":"g"}}"#);
    }

    #[test]
    fn a_unicode_line_break_is_left_to_the_full_parser() {
        assert_eq!(parse("a: b\u{85}c:\n", 100), None);
        assert_eq!(parse("a: bü\n", 100).unwrap().to_string(), r#"{"a":"bü"}"#);
    }

    #[test]
    fn whatever_is_read_at_all_is_read_as_the_full_parser_does() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..rounds(5000) {
            let mut text = POD.to_owned();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..text.len());
                match random.u8(..3) {
                    0 => drop(text.drain(at..text.len().min(at + random.usize(1..30)))),
                    _ => {
                        text.insert(at, char::from(*random.choice(b"   \n\n\t::--#\"'\\|>&*!?[]{},.02+ex~%").unwrap()))
                    }
                }
            }
            if let Some(value) = parse(&text, 1000) {
                assert_eq!(Some(value), serde_yaml::from_str(&text).ok(), "for {text}");
            }
        }
    }
}
