//! Files, pipes and folders on disk, in a stable order and each once.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::file::Input;
use super::listing::{self, Contents, GIT};
use super::unpack::Unpacker;
use super::{LeftOut, name, rotation};
use crate::model::text::lossy_path;
use crate::model::time::Timestamp;

/// Bundles of a whole machine link to these, where a read can block for ever.
const KERNEL_FOLDERS: [&str; 3] = ["/proc", "/sys", "/dev"];

/// One thing that a walk came upon.
pub(super) enum Listed {
    Stdin,
    File { path: PathBuf, named: bool, modified: Option<Timestamp> },
    LeftOut(LeftOut),
    Problem { path: PathBuf, message: String },
}

impl Listed {
    pub fn read(&self, mut unpacker: Unpacker<'_>) -> ControlFlow<()> {
        match self {
            Listed::Stdin => return unpacker.unpack(Input::named(super::STDIN, None), &mut io::stdin().lock()),
            Listed::File { path, named, modified } => {
                let shown = lossy_path(path);
                let input = Input { named: *named, ..Input::named(&shown, *modified) };
                match File::open(path) {
                    Ok(mut file) => return unpacker.unpack(input, &mut file),
                    Err(error) => unpacker.sink.problem(&shown, error.to_string()),
                }
            }
            Listed::LeftOut(why) => unpacker.sink.left_out(*why),
            Listed::Problem { path, message } => unpacker.sink.problem(&lossy_path(path), message.clone()),
        }
        Continue(())
    }
}

/// Opens no file, so that they can be read on any thread.
pub(super) fn list(
    paths: &[PathBuf],
    excluded: &dyn Fn(&str) -> bool,
    threads_for: &dyn Fn(usize) -> usize,
) -> Vec<Listed> {
    let (listings, listed, seen, links) = Default::default();
    let mut walk = Walk { excluded, threads_for, listings, listed, seen, links, has_stdin: false };
    oldest_first(paths).into_iter().for_each(|path| walk.named(path));
    while !walk.links.is_empty() {
        std::mem::take(&mut walk.links).iter().for_each(|link| walk.link(link));
    }
    walk.listed
}

struct Walk<'a> {
    excluded: &'a dyn Fn(&str) -> bool,
    threads_for: &'a dyn Fn(usize) -> usize,
    /// By the path of their folder, until the walk comes to it.
    listings: HashMap<OsString, Contents>,
    listed: Vec<Listed>,
    seen: HashSet<FileId>,
    /// Followed last, so that a file is known by its own path where that is walked too.
    links: Vec<PathBuf>,
    has_stdin: bool,
}

impl Walk<'_> {
    fn named(&mut self, path: &Path) {
        if path.as_os_str() == "-" {
            self.listed.extend((!std::mem::replace(&mut self.has_stdin, true)).then_some(Listed::Stdin));
        } else if !self.excludes(path) {
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => {
                    self.listings = listing::all_under(path, self.excluded, self.threads_for);
                    self.folder(path, &metadata);
                }
                Ok(metadata) => self.file(path.to_owned(), &metadata, true),
                Err(error) => self.problem(path, &error),
            }
        }
    }

    fn excludes(&mut self, path: &Path) -> bool {
        let is_excluded = (self.excluded)(&lossy_path(path));
        self.listed.extend(is_excluded.then_some(Listed::LeftOut(LeftOut::Excluded)));
        is_excluded
    }

    fn file(&mut self, path: PathBuf, metadata: &Metadata, named: bool) {
        // A pipe counts too: two threads that read one at once would each get a part of its lines.
        if self.seen.insert(file_id(&path, metadata)) {
            let modified = metadata.modified().ok().filter(|_| metadata.is_file()).map(Timestamp::of);
            self.listed.push(Listed::File { path, named, modified });
        }
    }

    fn folder(&mut self, path: &Path, metadata: &Metadata) {
        if !self.seen.insert(file_id(path, metadata)) {
            return;
        }
        let Contents { entries, errors } = self.listings.remove(path.as_os_str()).unwrap_or_else(|| Contents::of(path));
        errors.iter().for_each(|error| self.problem(path, error));
        for (name, metadata) in entries {
            let child = path.join(&name);
            match metadata {
                _ if self.excludes(&child) => {}
                _ if name == GIT => self.listed.push(Listed::LeftOut(LeftOut::Binary)),
                Ok(metadata) if metadata.is_symlink() => self.links.push(child),
                Ok(metadata) => self.found(child, &metadata),
                Err(error) => self.problem(&child, &error),
            }
        }
    }

    /// A pipe or a device is read only if it is named.
    fn found(&mut self, path: PathBuf, metadata: &Metadata) {
        if metadata.is_dir() {
            self.folder(&path, metadata);
        } else if metadata.is_file() {
            self.file(path, metadata, false);
        }
    }

    fn link(&mut self, link: &Path) {
        let Ok(target) = fs::canonicalize(link) else { return self.dangling(link) };
        let is_kernels = |folder| target.starts_with(folder) && !target.starts_with("/dev/shm");
        let parent = link.parent().and_then(|parent| fs::canonicalize(parent).ok());
        if KERNEL_FOLDERS.iter().any(is_kernels) || parent.is_some_and(|parent| parent.starts_with(&target)) {
            return;
        }
        match fs::metadata(&target) {
            Ok(metadata) => self.found(link.to_owned(), &metadata),
            Err(error) => self.problem(link, &error),
        }
    }

    /// A link that leads nowhere matters if a log is missing for it. In a copy of `/var/log` the links still point
    /// at the machine that they came from, while their targets lie in the copy.
    fn dangling(&mut self, link: &Path) {
        let target = fs::read_link(link).unwrap_or_default();
        let parts: Vec<_> = target.iter().skip(usize::from(target.has_root())).collect();
        let mut tails = (0..parts.len().saturating_sub(1)).map(|from| parts[from..].iter().collect::<PathBuf>());
        let copied = tails.any(|tail| link.ancestors().skip(1).any(|folder| folder.join(&tail).is_file()));
        if !copied && [link, &target].iter().any(|path| name::is_like_a_log(&lossy_path(path))) {
            let message = format!("the link's target {} cannot be found", target.display());
            self.listed.push(Listed::Problem { path: link.to_owned(), message });
        }
    }

    fn problem(&mut self, path: &Path, error: &io::Error) {
        self.listed.push(Listed::Problem { path: path.to_owned(), message: error.to_string() });
    }
}

/// The user's order, except that the parts of one log come together: a shell expands `app.log*` newest first.
fn oldest_first(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let mut first_mention = HashMap::default();
    let mut keyed = Vec::new();
    for (position, path) in paths.iter().enumerate() {
        let (log, age) = rotation::split(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
        keyed.push((*first_mention.entry((path.parent(), log)).or_insert(position), age, position));
    }
    keyed.sort();
    keyed.into_iter().map(|(_, _, position)| &paths[position]).collect()
}

#[cfg(unix)]
type FileId = (u64, u64);

#[cfg(unix)]
fn file_id(_: &Path, metadata: &Metadata) -> FileId {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
type FileId = PathBuf;

#[cfg(not(unix))]
fn file_id(path: &Path, _: &Metadata) -> FileId {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
