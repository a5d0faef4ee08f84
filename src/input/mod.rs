//! Files, pipes, archives, live clusters and stores become named streams of text, entries and objects.

mod archive;
pub(crate) mod cluster;
mod collector;
mod compression;
mod content;
mod deliver;
mod document;
mod encoding;
mod file;
mod files;
mod flaws;
mod folder;
mod head;
mod item;
mod layout;
mod listing;
pub(crate) mod live;
mod minikube;
pub(crate) mod missed;
mod name;
pub(crate) mod own;
mod printout;
mod prose;
mod rotation;
#[cfg(feature = "stores")]
pub(crate) mod store;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod unpack;

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use collector::absent_container;
pub(crate) use document::{Documents, find_document};
pub(crate) use item::{Entry, Envelope, Item, Lines, Repeats, count_newlines};
pub(crate) use rotation::without_compression;

pub(crate) use files::each_file;

use crate::cluster::ClusterState;
use crate::model::origin::Origin;
use crate::model::time::Timestamp;

/// What standard input is called in a report.
pub(crate) const STDIN: &str = "(stdin)";

/// One file's worth of log text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stream {
    /// As shown to the user, with `!` before each path inside an archive.
    pub path: String,
    /// Equal for the rotated files of one log, and different for any other.
    pub log: String,
    pub origin: Arc<Origin>,
    pub modified: Option<Timestamp>,
    /// The log of a container's run that has ended, as `kubectl logs --previous` gives it.
    pub previous: bool,
    /// How often the container had been restarted when this run began, as in `pods/…/3.log`.
    pub run: Option<u32>,
    /// Where the text is a section of its file, the lines before it.
    pub lines_before: u64,
}

/// Why a file is not read as a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeftOut {
    Binary,
    Manifest,
    Excluded,
}

/// Files that can be read in any order, on any thread.
#[derive(Clone, Copy)]
pub(crate) struct Files<'a> {
    pub count: usize,
    pub read: &'a ReadFile<'a>,
}

/// Gives a sink what the file of that number holds.
type ReadFile<'a> = dyn Fn(usize, &mut dyn Sink) -> ControlFlow<()> + Sync + 'a;

/// Receives what the sources hold, in a stable order.
pub(crate) trait Sink {
    /// Reads `text` to its end or to its first error, which the sink itself reports. `Break` ends the walk.
    fn stream(&mut self, stream: Stream, text: &mut dyn Read) -> ControlFlow<()>;
    /// Takes a stream that its source has taken apart. An error ends it, and the sink reports that.
    fn items(&mut self, stream: Stream, items: &mut dyn Iterator<Item = io::Result<Item>>) -> ControlFlow<()>;
    /// Reads several files at once, with the same outcome as one after the other. False if this sink can't.
    fn read_at_once(&mut self, _: Files<'_>) -> bool {
        false
    }
    /// How many threads a source may use for work that is worth `wanted`.
    fn threads_for(&self, _wanted: usize) -> usize {
        1
    }
    fn left_out(&mut self, why: LeftOut);
    fn problem(&mut self, path: &str, message: String);
    /// A remark on the input that does not move the gate.
    fn notice(&mut self, message: String);
    fn state(&mut self, state: ClusterState);
}

/// Whether the path can be read only once.
pub(crate) fn is_pipe(path: &Path) -> bool {
    path == "-" || path == "/dev/stdin" || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Gives `sink` every log under `paths`; `-` is standard input. `excluded` is asked about each path as it is shown.
pub(crate) fn walk(paths: &[PathBuf], excluded: &(dyn Fn(&str) -> bool + Sync), sink: &mut dyn Sink) {
    let listed = folder::list(paths, excluded, &|wanted| sink.threads_for(wanted));
    let read = |number: usize, sink: &mut dyn Sink| listed[number].read(unpack::Unpacker { excluded, sink });
    if listed.len() == 1 || !sink.read_at_once(Files { count: listed.len(), read: &read }) {
        let _ = (0..listed.len()).try_for_each(|number| read(number, sink));
    }
}

/// Gives `sink` every log that `reader` holds.
pub(crate) fn read(name: &str, reader: &mut dyn Read, sink: &mut dyn Sink) {
    let _ = unpack::Unpacker { excluded: &|_| false, sink }.unpack(file::Input::named(name, None), reader);
}
