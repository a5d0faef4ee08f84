//! Takes in what `input` gives: a stream goes through a feed, and a set of files is shared among threads.

use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use super::feed::Feed;
use super::matcher::Matcher;
use super::pool::Pool;
use super::queue::{Found, Queue};
use super::reader::Reader;
use super::worker::{Merging, Worker};
use crate::cluster::ClusterState;
use crate::input::{self, Documents, Files, Item, LeftOut, Sink, Stream};

impl Reader<'_, '_> {
    fn is_stopped(&self) -> bool {
        self.worker.pool.is_over() || self.worker.pool.plan.options.control.is_stopped()
    }

    fn count_bytes(&self, bytes: usize) {
        self.worker.pool.plan.options.control.bytes.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    /// Reads straight into the feed's buffers, up to the first document in the text.
    fn pump(&mut self, feed: &mut Feed, text: &mut dyn Read) -> io::Result<()> {
        loop {
            let before = feed.gathered().len();
            let more = feed.fill(text);
            self.count_bytes(feed.gathered().len() - before);
            if let Some(offset) = input::find_document(feed.gathered()) {
                let rest = Cursor::new(feed.give_back(offset));
                let unread = text.take(if matches!(more, Ok(true)) { u64::MAX } else { 0 });
                let mut documents = Documents::new(feed.path(), feed.next_line(), rest.chain(unread));
                return self.pump_items(feed, &mut documents).and(more.map(drop));
            }
            if !more? || self.is_stopped() {
                return Ok(());
            }
            feed.advance(self);
        }
    }

    fn pump_items(&mut self, feed: &mut Feed, items: &mut dyn Iterator<Item = io::Result<Item>>) -> io::Result<()> {
        for item in items {
            let item = item?;
            self.count_bytes(item.text().map_or(0, <[u8]>::len));
            feed.add(item, self);
            if self.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn read(&mut self, stream: Stream, pump: impl FnOnce(&mut Self, &mut Feed) -> io::Result<()>) -> ControlFlow<()> {
        self.worker.pool.plan.options.control.files.fetch_add(1, Ordering::Relaxed);
        let mut feed = Feed::new(stream, self);
        let error = pump(self, &mut feed).err().filter(|_| !self.is_stopped());
        feed.finish(error, self);
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Sink for Reader<'_, '_> {
    fn stream(&mut self, stream: Stream, text: &mut dyn Read) -> ControlFlow<()> {
        self.read(stream, |reader, feed| reader.pump(feed, text))
    }

    fn items(&mut self, stream: Stream, items: &mut dyn Iterator<Item = io::Result<Item>>) -> ControlFlow<()> {
        self.read(stream, |reader, feed| reader.pump_items(feed, items))
    }

    fn read_at_once(&mut self, files: Files<'_>) -> bool {
        self.worker.share(files).is_some()
    }

    fn threads_for(&self, wanted: usize) -> usize {
        self.worker.pool.plan.threads_for(wanted)
    }

    fn left_out(&mut self, why: LeftOut) {
        self.send(Found::LeftOut(why));
    }

    fn problem(&mut self, path: &str, message: String) {
        self.send(Found::Problem { path: path.to_owned(), message });
    }

    fn notice(&mut self, message: String) {
        self.send(Found::Notice(message));
    }

    fn state(&mut self, state: ClusterState) {
        self.send(Found::State(state));
    }
}

/// All that a thread does, other than the calling one.
pub(super) fn work_until_over(pool: &Pool<'_, '_>) {
    let mut worker = Worker { pool, matcher: &mut Matcher::new(pool.plan), merging: None };
    worker.read_files();
    worker.help_until(|_| None::<()>);
}

impl<'p> Worker<'_, 'p> {
    /// The same worker, for a shorter time.
    fn lend(&mut self) -> Worker<'_, 'p> {
        let merging = self.merging.as_mut().map(|merging| Merging {
            merger: &mut *merging.merger,
            consumer: &mut *merging.consumer,
            start_thread: merging.start_thread,
        });
        Worker { pool: self.pool, matcher: self.matcher, merging }
    }

    /// Reads `files` in a pool of their own, and merges them all. Only the calling thread can.
    fn share(&mut self, files: Files<'_>) -> Option<()> {
        self.merging.as_ref()?;
        self.drain();
        let pool = Pool::new(self.pool.plan, self.pool.common, Some(files));
        let (Merging { merger, consumer, .. }, matcher) = (self.merging.as_mut()?, &mut *self.matcher);
        pool.run(work_until_over, |start_thread| {
            let merging = Some(Merging { merger, consumer: &mut **consumer, start_thread });
            let mut worker = Worker { pool: &pool, matcher, merging };
            worker.read_files();
            worker.help_until(|queue| (!queue.has_open_files()).then_some(()));
        });
        Some(())
    }

    /// Takes file after file, until none is left.
    fn read_files(&mut self) {
        let pool = self.pool;
        let Some(files) = pool.files else { return };
        let next = |queue: &mut Queue| match queue.files_begun() < files.count
            && !pool.plan.options.control.is_stopped()
        {
            true => (queue.has_room(pool.threads()) && queue.unscanned.is_empty()).then(|| Some(queue.begin_file())),
            false => Some(None),
        };
        while let Some(Some(file)) = self.help_until(next) {
            let _ = (files.read)(file, &mut Reader { worker: self.lend(), file });
            pool.change(|queue| queue.end_file(file));
        }
    }
}
