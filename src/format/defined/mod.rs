//! Formats that are data: those of `formats/*.yaml`, and those that a user's rule file defines.

mod bytes;
pub(crate) mod definition;
mod layout;
pub(crate) mod notation;
mod shapes;
mod sieve;
mod time;
mod tree;

use std::sync::{Arc, LazyLock};

use definition::{Definition, Part};
pub(crate) use shapes::Shapes;
use sieve::{Headers, Sieve, bit_of};
pub(crate) use tree::HeaderId;
use tree::{Search, Tree};

use super::Record;
use crate::model::level::Level;

static BUILTIN: LazyLock<Table> = LazyLock::new(|| {
    let stored = include_bytes!(concat!(env!("OUT_DIR"), "/formats.bin"));
    Table::new(postcard::from_bytes(stored).expect("the build wrote these formats from the same types"))
});

/// The defined formats that a scan reads: by default the built-in ones. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formats(Option<Arc<Table>>);

/// A header, and the level that it gives.
pub(super) type Leveled = (HeaderId, Option<Level>);

#[derive(Debug)]
struct Table {
    definitions: Vec<Definition>,
    /// For each [`HeaderId`], its definition and its place among that one's headers.
    headers: Vec<(usize, usize)>,
    sieve: Sieve,
    tree: Tree,
    /// Some layout has a digit in its own text.
    tells_digits_apart: bool,
    /// Those with a level such as MongoDB's `D1`.
    with_digit_in_level: Headers,
}

impl Table {
    fn new(definitions: Vec<Definition>) -> Table {
        let (mut headers, mut sieve, mut tree) = (Vec::new(), Sieve::default(), Tree::default());
        for (index, definition) in definitions.iter().enumerate() {
            for (place, layout) in definition.headers.iter().enumerate() {
                sieve.add(layout, headers.len() as HeaderId, definition);
                tree.add(layout, headers.len() as HeaderId);
                headers.push((index, place));
            }
        }
        let mut parts = definitions.iter().flat_map(|definition| &definition.headers).flatten();
        let tells_digits_apart = parts.any(Part::has_own_digit);
        let has_digit = |(word, _): &(String, Level)| word.contains(|letter: char| letter.is_ascii_digit());
        let with_digit = (0..).zip(&headers).filter(|(_, (index, _))| definitions[*index].levels.iter().any(has_digit));
        let with_digit_in_level = with_digit.fold(0, |all, (id, _)| all | bit_of(id));
        Table { definitions, headers, sieve, tree, tells_digits_apart, with_digit_in_level }
    }

    fn definition(&self, id: HeaderId) -> &Definition {
        &self.definitions[self.headers[usize::from(id)].0]
    }

    fn layout(&self, id: HeaderId) -> &[Part] {
        &self.definition(id).headers[self.headers[usize::from(id)].1]
    }
}

impl Formats {
    /// A user's formats, ahead of the built-in ones. One with the id of a built-in one takes its place.
    pub(crate) fn with(own: &[Definition]) -> Formats {
        let kept = || BUILTIN.definitions.iter().filter(|builtin| own.iter().all(|own| own.id != builtin.id));
        Formats((!own.is_empty()).then(|| Arc::new(Table::new(own.iter().chain(kept()).cloned().collect()))))
    }

    #[cfg(feature = "stores")]
    pub(crate) fn definitions(&self) -> &[Definition] {
        &self.table().definitions
    }

    pub(super) fn are_built_in(&self) -> bool {
        self.0.is_none()
    }

    fn table(&self) -> &Table {
        self.0.as_deref().unwrap_or_else(|| &BUILTIN)
    }

    /// The first header that `line` begins with.
    pub(super) fn header_of(&self, line: &[u8]) -> Option<Leveled> {
        self.search(line).0
    }

    /// Also how much of the line bears on the answer. None if it matters which digits stand there.
    #[inline]
    fn search(&self, line: &[u8]) -> (Option<Leveled>, Option<usize>) {
        let table = self.table();
        let (headers, reach) = table.sieve.passed_by(line);
        if headers == 0 {
            return (None, Some(reach));
        }
        let level_of = |id, word: &[u8]| table.definition(id).level(word);
        let mut search =
            Search { line: first_line(line), headers, level_of, found: None, reach, met_digit_as_level: 0 };
        search.visit(&table.tree, 0, None);
        (search.found, (search.met_digit_as_level & table.with_digit_in_level == 0).then_some(search.reach))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.table().definitions.iter().map(|definition| definition.id.as_str())
    }

    pub(super) fn id_of(&self, header: HeaderId) -> &str {
        &self.table().definition(header).id
    }

    pub(super) fn may_lack_year(&self, header: HeaderId) -> bool {
        self.table().layout(header).iter().any(|part| matches!(part, Part::Time(pattern) if !pattern.has_year()))
    }

    /// Whether the format itself says that `line` goes on with a record that has this header.
    pub(super) fn continues(&self, header: HeaderId, line: &[u8]) -> bool {
        let layouts = &self.table().definition(header).continuation;
        layouts.iter().any(|layout| layout::walk(layout, line, |_, _| {}).is_some())
    }

    /// The record keeps its whole text as well, so that a rule may quote a line as it stands in the log.
    pub(super) fn parse(&self, text: &[u8], header: HeaderId, record: &mut Record) {
        let (mut after_leading_time, mut message) = (0, None);
        layout::walk(self.table().layout(header), first_line(text), |part, value| match part {
            Part::Time(pattern) => {
                record.stamp = pattern.stamp(&text[value.clone()]);
                after_leading_time = if value.start == 0 { value.end } else { 0 };
            }
            Part::Level(_) => record.add_plain("level", &text[value]),
            Part::Field { name, .. } if !name.is_empty() => record.add_plain(name, &text[value]),
            Part::Message => message = Some(value.start),
            _ => {}
        });
        let whole = &text[after_leading_time..];
        match message {
            Some(start) => record.set_whole_and_message(whole, start - after_leading_time),
            None => record.set_message(whole),
        }
    }
}

impl Definition {
    #[inline]
    fn level(&self, word: &[u8]) -> Option<Level> {
        if self.levels.is_empty() {
            return Level::from_word(word).filter(|_| word.iter().all(u8::is_ascii_alphabetic));
        }
        self.levels.iter().find(|(own, _)| own.as_bytes() == word).map(|(_, level)| *level)
    }
}

/// An export's entry may hold several lines.
#[inline]
fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())]
}

#[cfg(test)]
pub(super) mod tests;
