//! What folders hold. A bundle has thousands, so they are listed ahead of the walk, on all cores.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::rotation;
use crate::model::parallel;
use crate::model::text::lossy_path;

/// Starting a thread takes longer than listing fewer.
const FOLDERS_FOR_EACH_THREAD: usize = 4;
/// A repository's own folder is never entered.
pub(super) const GIT: &str = ".git";

#[derive(Default)]
pub(super) struct Contents {
    /// In the order in which they are read. A link is not followed.
    pub entries: Vec<(OsString, io::Result<Metadata>)>,
    pub errors: Vec<io::Error>,
}

impl Contents {
    pub fn of(folder: &Path) -> Contents {
        let mut listing = Contents::default();
        match fs::read_dir(folder) {
            Ok(entries) => entries.for_each(|entry| match entry {
                Ok(entry) => listing.entries.push((entry.file_name(), entry.metadata())),
                Err(error) => listing.errors.push(error),
            }),
            Err(error) => listing.errors.push(error),
        }
        listing.entries.sort_by_cached_key(|(name, _)| {
            let (log, age) = rotation::split(&name.to_string_lossy());
            // Of two copies the first is the one shown, and `pods` says more about a log than `containers`.
            (name == "containers", rotation::natural(&log), age, name.clone())
        });
        listing
    }

    fn folders(&self) -> impl Iterator<Item = &OsString> {
        let is_folder = |metadata: &io::Result<Metadata>| metadata.as_ref().is_ok_and(Metadata::is_dir);
        self.entries.iter().filter(move |(name, metadata)| name != GIT && is_folder(metadata)).map(|(name, _)| name)
    }
}

/// Those of `top` and of the folders under it, level by level. `threads_for` says how many of the wanted there are.
pub(super) fn all_under(
    top: &Path,
    excluded: &dyn Fn(&str) -> bool,
    threads_for: &dyn Fn(usize) -> usize,
) -> HashMap<OsString, Contents> {
    let (mut all, mut level) = (HashMap::default(), vec![top.to_owned()]);
    while !level.is_empty() {
        let threads = threads_for(level.len() / FOLDERS_FOR_EACH_THREAD);
        let listings = parallel::map(&level, threads, || (), |(), folder| Contents::of(folder));
        let mut next: Vec<PathBuf> = Vec::new();
        for (folder, listing) in level.into_iter().zip(listings) {
            next.extend(listing.folders().map(|name| folder.join(name)).filter(|it| !excluded(&lossy_path(it))));
            all.insert(folder.into_os_string(), listing);
        }
        level = next;
    }
    all
}
