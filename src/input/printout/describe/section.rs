//! A description as a tree, in which each line holds the lines indented under it.

use crate::input::printout::values::{self, shown};
use crate::lanes::{self, spaces};
use crate::value::{Map, Value};

/// A line without its indent.
pub(super) struct Branch<'a> {
    line: &'a str,
    /// How many of the next lines are indented under it.
    below: usize,
}

/// None of `lines` is blank.
pub(super) fn tree<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Branch<'a>> {
    let mut tree: Vec<Branch<'a>> = Vec::with_capacity(lines.size_hint().0);
    // The index and the indent of each line that the next may stand under.
    let mut above: Vec<(usize, usize)> = Vec::new();
    for line in lines {
        let depth = spaces(line);
        while above.pop_if(|(_, indent)| *indent >= depth).is_some() {}
        above.iter().for_each(|(index, _)| tree[*index].below += 1);
        above.push((tree.len(), depth));
        tree.push(Branch { line: &line[depth..], below: 0 });
    }
    tree
}

/// One line and those under it. The default stands for a key that is not there.
#[derive(Clone, Copy, Default)]
pub(super) struct Section<'a> {
    pub line: &'a str,
    below: &'a [Branch<'a>],
}

impl<'a> Section<'a> {
    pub fn of(tree: &'a [Branch<'a>]) -> Section<'a> {
        Section { line: "", below: tree }
    }

    pub fn children(self) -> impl Iterator<Item = Section<'a>> {
        let mut rest = self.below;
        std::iter::from_fn(move || {
            let (first, after) = rest.split_first()?;
            let below;
            (below, rest) = after.split_at(first.below);
            Some(Section { line: first.line, below })
        })
    }

    #[inline(always)]
    fn key_and_value(self) -> (&'a str, &'a str) {
        match lanes::find(self.line.as_bytes(), |[colon, space]| colon.is(b':') & space.is(b' ')) {
            Some(colon) => (&self.line[..colon], after_blanks(&self.line[colon + 1..])),
            None => (self.line.strip_suffix(':').unwrap_or(self.line), ""),
        }
    }

    pub fn key(self) -> &'a str {
        self.key_and_value().0
    }

    /// What follows the key on its own line.
    pub fn text(self) -> &'a str {
        self.key_and_value().1
    }

    pub fn exists(self) -> bool {
        !self.line.is_empty()
    }

    pub fn at(self, key: &str) -> Section<'a> {
        let has_key =
            |child: &Section<'_>| child.line.as_bytes().get(key.len()) == Some(&b':') && child.line.starts_with(key);
        self.children().find(has_key).unwrap_or_default()
    }

    pub fn get(self, key: &str) -> Option<&'a str> {
        shown(self.at(key).text())
    }

    pub fn count(self, key: &str) -> Option<i64> {
        values::count(self.get(key)?)
    }

    pub fn time(self, key: &str) -> Option<String> {
        values::time(self.get(key)?)
    }

    pub fn flag(self, key: &str) -> Option<bool> {
        values::flag(self.get(key)?)
    }

    /// A list with one item on each line, of which the first may stand beside the key.
    pub fn items(self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.text()).chain(self.below.iter().map(|branch| branch.line.trim_start())).filter_map(shown)
    }

    /// The keys under it with their values, or null if there are none.
    pub fn to_map(self) -> Value {
        let map: Map = self.children().map(|child| (child.key(), child.text().into())).collect();
        if map.is_empty() { Value::Null } else { map.into() }
    }

    /// The rows of the table under it, each with its cells by heading.
    pub fn rows(self) -> Vec<Vec<(&'a str, &'a str)>> {
        let mut lines = self.children().map(|child| child.line).filter(|line| !line.starts_with("--"));
        let header = lines.next().unwrap_or("");
        let is_start =
            |at: &usize| header.as_bytes()[*at] != b' ' && (*at == 0 || header.as_bytes()[..*at].ends_with(b"  "));
        let starts: Vec<_> = (0..header.len()).filter(is_start).collect();
        let cell = |line: &'a str, column: usize| {
            let end = starts.get(column + 1).map_or(line.len(), |end| line.len().min(*end));
            line.get(starts[column]..end).unwrap_or("").trim_ascii()
        };
        let headings = Vec::from_iter((0..starts.len()).map(|column| cell(header, column)));
        lines.map(|line| (0..starts.len()).map(|column| (headings[column], cell(line, column))).collect()).collect()
    }
}

/// Values stand in a column, far from most keys.
#[inline]
fn after_blanks(text: &str) -> &str {
    text[spaces(text)..].trim_ascii_start()
}
