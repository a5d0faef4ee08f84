//! One thread's part in a pool: it scans, helps, and on the calling thread merges.

use std::sync::atomic::Ordering::Relaxed;

use super::chunk::Chunk;
use super::consumer::Consumer;
use super::matcher::Matcher;
use super::merge::Merger;
use super::pool::Pool;
use super::queue::{Found, Queue};

const QUEUED_PER_HELPER: usize = 3;
/// Starting a thread takes longer than scanning this much.
const WORTH_A_THREAD: usize = 128 << 10;

pub(super) struct Worker<'w, 'p> {
    pub pool: &'w Pool<'w, 'p>,
    pub matcher: &'w mut Matcher<'p>,
    pub merging: Option<Merging<'w>>,
}

/// What only the calling thread has.
pub(super) struct Merging<'w> {
    pub merger: &'w mut Merger,
    pub consumer: &'w mut dyn Consumer,
    pub start_thread: &'w dyn Fn(),
}

impl Worker<'_, '_> {
    /// Puts `found` in line behind what else its file gave, and waits if that has become too much.
    pub(super) fn send(&mut self, file: usize, found: Found) {
        let pool = self.pool;
        self.start_thread_if_worthwhile(found.size());
        match found {
            Found::Chunk(mut chunk) => {
                pool.common.tuner.sample(chunk.raw());
                let helpers = pool.helpers.load(Relaxed);
                // A file's last chunk leaves its reader free to scan it, and is in that core's cache.
                let may_leave = helpers > 0 && !(chunk.is_last && pool.files.is_some());
                if may_leave && pool.queue().unscanned.len() < helpers * QUEUED_PER_HELPER {
                    pool.change(|queue| queue.push_unscanned(file, chunk));
                } else {
                    self.scan(&mut chunk);
                    pool.change(|queue| queue.push(file, Found::Chunk(chunk)));
                }
            }
            other => pool.change(|queue| queue.push(file, other)),
        }
        self.help_until(|queue| queue.has_room_for(file, pool.threads()).then_some(()));
    }

    /// Waits until all that was sent is merged.
    pub(super) fn drain(&mut self) {
        self.help_until(|queue| queue.is_all_merged().then_some(()));
    }

    /// Merges and scans for others until `wanted` gives something. None if the pool ends first.
    pub(super) fn help_until<T>(&mut self, wanted: impl Fn(&mut Queue) -> Option<T>) -> Option<T> {
        let (pool, mut is_helper) = (self.pool, false);
        let outcome = loop {
            let mut queue = pool.queue();
            if pool.is_over() {
                break None;
            }
            if let Some(Merging { merger, consumer, .. }) = &mut self.merging
                && let Some(found) = queue.pop()
            {
                drop(queue);
                let buffer = merger.merge(found, pool, self.matcher, *consumer);
                pool.change(|queue| queue.keep_spare(buffer, pool.threads()));
                continue;
            }
            if let Some(outcome) = wanted(&mut queue) {
                break Some(outcome);
            }
            if !std::mem::replace(&mut is_helper, true) {
                pool.helpers.fetch_add(1, Relaxed);
            }
            let Some((slot, mut chunk)) = queue.unscanned.pop_front() else {
                pool.sleep(queue);
                continue;
            };
            drop(queue);
            self.scan(&mut chunk);
            pool.change(|queue| queue.fill(slot, Found::Chunk(chunk)));
        };
        pool.helpers.fetch_sub(is_helper.into(), Relaxed);
        outcome
    }

    fn scan(&mut self, chunk: &mut Chunk) {
        self.matcher.filter = self.pool.common.tuner.filter();
        self.matcher.scan(chunk);
    }

    /// Each stretch that the calling thread reads while no other is free shows that there is work for one more.
    fn start_thread_if_worthwhile(&mut self, bytes: usize) {
        let Some(Merging { merger, start_thread, .. }) = &mut self.merging else { return };
        merger.bytes_read += bytes;
        let helpers = self.pool.helpers.load(Relaxed);
        if merger.bytes_read >= WORTH_A_THREAD.min(self.pool.plan.options.chunk_bytes)
            && self.pool.queue().unscanned.len() >= helpers * QUEUED_PER_HELPER
        {
            start_thread();
        }
    }
}
