//! A file's path as patterns see it: with one slash between names, whatever the system and the archives.

use crate::input::name::SEPARATORS;
use crate::lanes;
use crate::model::pairs::Pairs;

pub(super) struct Place {
    path: String,
    /// Where each name begins.
    starts: Vec<usize>,
    /// A path is asked for hundreds of texts, and these rule out nearly all.
    pub pairs: Pairs,
}

impl Place {
    pub fn of(mut rest: &str) -> Place {
        let (mut path, mut starts) = (String::with_capacity(rest.len()), Vec::with_capacity(16));
        let separators = SEPARATORS.map(|separator| separator as u8);
        while !rest.is_empty() {
            let (name, after) = rest.split_at(lanes::count_while(rest.as_bytes(), |byte| !byte.is_any(&separators)));
            rest = after.get(1..).unwrap_or_default();
            if !matches!(name, "" | ".") {
                path.extend((!path.is_empty()).then_some('/'));
                starts.push(path.len());
                path += name;
            }
        }
        Place { pairs: Pairs::within(path.as_bytes()), path, starts }
    }

    /// Its last names, or all that it has.
    pub fn end(&self, names: usize) -> &str {
        &self.path[self.starts.get(self.starts.len().saturating_sub(names)).copied().unwrap_or(0)..]
    }

    pub fn without_last(&self, bytes: usize) -> Place {
        let path = self.path[..self.path.len() - bytes].to_owned();
        Place { starts: self.starts.iter().copied().filter(|start| *start <= path.len()).collect(), path, ..*self }
    }
}
