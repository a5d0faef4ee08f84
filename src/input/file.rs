//! One file on its way from bytes to a log.

use super::layout::{self, Role};
use super::{Stream, name};
use crate::model::time::Timestamp;

#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub path: &'a str,
    pub role: Role,
    pub modified: Option<Timestamp>,
    /// The user asked for this very file, not for a folder or an archive that holds it.
    pub named: bool,
    pub depth: usize,
    /// Compression was already taken off this file.
    pub decompressed: bool,
}

impl Input<'_> {
    pub fn named(path: &str, modified: Option<Timestamp>) -> Input<'_> {
        Input { path, role: Role::of(path), modified, named: true, depth: 0, decompressed: false }
    }

    /// Whether its name promises packing that has not been found yet.
    pub fn is_named_as_packed(self) -> bool {
        !self.decompressed && (name::is_like_an_archive(self.path) || name::is_like_a_compressed_file(self.path))
    }

    /// A file that the user named is always read.
    pub fn is_prose(self) -> bool {
        !self.named && self.role.is_prose && !name::is_like_a_text_log(self.path)
    }

    pub fn stream(self) -> Stream {
        Stream { modified: self.modified, ..layout::stream(self.path) }
    }
}
