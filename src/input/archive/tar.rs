//! The members of a tar archive, and whether it was whole.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow;

use super::{Member, Visit, ends_early, invalid};
use crate::model::text::lossy;
use crate::model::time::{SECOND, Timestamp};

const BLOCK: u64 = 512;
/// The tar crate keeps a member's long name and extended headers in memory.
const MAX_HEADERS: u64 = 16 << 20;

pub(in crate::input) fn members(source: &mut dyn Read, visit: Visit<'_>) -> io::Result<ControlFlow<()>> {
    let progress = Progress { limit: Cell::new(MAX_HEADERS), ..Progress::default() };
    let mut archive = tar::Archive::new(Metered { source, progress: &progress });
    // Reading past the end marker finds archives that were joined with cat, and the checksum of a gzip around them.
    archive.set_ignore_zeros(true);
    let mut members_end = 0;
    for entry in archive.entries()? {
        let mut entry = entry.map_err(|error| progress.explain(error))?;
        let kind = entry.header().entry_type();
        let stored = if kind.is_gnu_sparse() { entry.header().entry_size()? } else { entry.size() };
        members_end = progress.read.get().saturating_add(stored.div_ceil(BLOCK).saturating_mul(BLOCK));
        progress.limit.set(members_end.saturating_add(MAX_HEADERS));
        if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            let name = lossy(&entry.path_bytes()).into_owned();
            let seconds = entry.header().mtime().ok().and_then(|seconds| i64::try_from(seconds).ok());
            let modified = seconds.filter(|&s| s > 0).and_then(|s| Timestamp::checked(s.checked_mul(SECOND)?));
            if visit(Member { name: &name, modified, content: Ok(&mut entry) }).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    // Only the end marker tells a whole archive from one that was cut between two members.
    if progress.read.get() <= members_end { Err(ends_early()) } else { Ok(ControlFlow::Continue(())) }
}

#[derive(Default)]
struct Progress {
    read: Cell<u64>,
    limit: Cell<u64>,
    ended: Cell<bool>,
    source_failed: Cell<bool>,
}

impl Progress {
    /// The tar crate's own messages quote the damaged bytes.
    fn explain(&self, error: io::Error) -> io::Error {
        match (self.source_failed.get(), self.ended.get()) {
            (true, _) => error,
            (false, true) => ends_early(),
            (false, false) => invalid("a member's header is not valid"),
        }
    }
}

struct Metered<'a> {
    source: &'a mut dyn Read,
    progress: &'a Progress,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let progress = self.progress;
        if progress.read.get() > progress.limit.get() {
            return Err(invalid("a member's header is too large"));
        }
        let count = self.source.read(buffer).inspect_err(|_| progress.source_failed.set(true))?;
        progress.read.set(progress.read.get() + count as u64);
        progress.ended.set(count == 0 && !buffer.is_empty());
        Ok(count)
    }
}
