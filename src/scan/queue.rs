//! What has been read and is not merged yet, in the order of the input.

use std::collections::VecDeque;

use super::chunk::{Buffer, Chunk};
use crate::cluster::ClusterState;
use crate::input::LeftOut;

/// How far one file's reader may run ahead of the merge.
const MAX_BYTES_OF_FILE: usize = 8 << 20;
/// How far all readers may, for each thread and in all. With it, memory does not grow with the number of threads.
const MAX_BYTES_PER_THREAD: usize = 8 << 20;
const MAX_BYTES: usize = 48 << 20;
/// After a backlog there are hundreds. Each would grow to the size of a chunk in its turn, and stay so.
const SPARES_PER_THREAD: usize = 4;
/// What a usual object takes in memory.
const BYTES_OF_STATE: usize = 16 << 10;

/// One thing that a reader found.
pub(super) enum Found {
    Chunk(Box<Chunk>),
    State(ClusterState),
    LeftOut(LeftOut),
    Problem { path: String, message: String },
    Notice(String),
}

/// The place that is kept for a chunk while another thread scans it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    file: usize,
    number: usize,
}

#[derive(Default)]
pub(super) struct Queue {
    /// Those that are begun and not merged to their end.
    files: VecDeque<File>,
    merged_files: usize,
    bytes: usize,
    /// Chunks that their reader left to the threads that have nothing to do.
    pub unscanned: VecDeque<(Slot, Box<Chunk>)>,
    pub spare: Vec<Buffer>,
}

#[derive(Default)]
struct File {
    /// Each with its size. None for a chunk that is not scanned yet.
    waiting: VecDeque<(Option<Found>, usize)>,
    merged: usize,
    bytes: usize,
    is_read: bool,
}

impl Found {
    pub(super) fn size(&self) -> usize {
        match self {
            Found::Chunk(chunk) => chunk.buffer.bytes.len(),
            Found::State(_) => BYTES_OF_STATE,
            Found::LeftOut(_) | Found::Problem { .. } | Found::Notice(_) => size_of::<Found>(),
        }
    }
}

impl Queue {
    pub(super) fn files_begun(&self) -> usize {
        self.merged_files + self.files.len()
    }

    /// Gives the file's number.
    pub(super) fn begin_file(&mut self) -> usize {
        self.files.push_back(File::default());
        self.files_begun() - 1
    }

    pub(super) fn end_file(&mut self, file: usize) {
        self.files[file - self.merged_files].is_read = true;
    }

    pub(super) fn push(&mut self, file: usize, found: Found) {
        let slot = self.reserve(file, found.size());
        self.fill(slot, found);
    }

    pub(super) fn push_unscanned(&mut self, file: usize, chunk: Box<Chunk>) {
        let slot = self.reserve(file, chunk.buffer.bytes.len());
        self.unscanned.push_back((slot, chunk));
    }

    pub(super) fn fill(&mut self, slot: Slot, found: Found) {
        let file = &mut self.files[slot.file - self.merged_files];
        file.waiting[slot.number - file.merged].0 = Some(found);
    }

    /// The next thing to merge, if it is ready.
    pub(super) fn pop(&mut self) -> Option<Found> {
        while self.files.pop_front_if(|file| file.is_read && file.waiting.is_empty()).is_some() {
            self.merged_files += 1;
        }
        let file = self.files.front_mut()?;
        let (found, size) = file.waiting.pop_front_if(|(found, _)| found.is_some())?;
        file.merged += 1;
        file.bytes -= size;
        self.bytes -= size;
        found
    }

    pub(super) fn keep_spare(&mut self, buffer: Option<Buffer>, threads: usize) {
        self.spare.extend(buffer.filter(|_| self.spare.len() < threads * SPARES_PER_THREAD));
    }

    /// Whether a further file may be begun.
    pub(super) fn has_room(&self, threads: usize) -> bool {
        self.bytes <= MAX_BYTES.min(threads * MAX_BYTES_PER_THREAD)
    }

    /// The first file has room of its own, since nothing is merged until it goes on.
    pub(super) fn has_room_for(&self, file: usize, threads: usize) -> bool {
        if file == self.merged_files { self.files[0].bytes <= MAX_BYTES_OF_FILE } else { self.has_room(threads) }
    }

    pub(super) fn is_all_merged(&self) -> bool {
        self.files.iter().all(|file| file.waiting.is_empty())
    }

    pub(super) fn has_open_files(&self) -> bool {
        !self.files.is_empty()
    }

    fn reserve(&mut self, file: usize, size: usize) -> Slot {
        let own = &mut self.files[file - self.merged_files];
        own.waiting.push_back((None, size));
        own.bytes += size;
        self.bytes += size;
        Slot { file, number: own.merged + own.waiting.len() - 1 }
    }
}
