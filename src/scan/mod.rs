//! Finds candidate records, parses only those, and matches them, on all cores.

mod assembly;
mod chunk;
mod consumer;
mod cursor;
mod cut;
mod feed;
mod filter;
mod frame;
mod hit;
mod hold;
mod intake;
mod matcher;
mod merge;
mod plan;
mod pool;
mod prefix;
mod queue;
mod reader;
mod repeated;
mod scope;
mod segments;
mod skim;
pub(crate) mod template;
mod times;
mod tuner;
mod worker;
mod zones;

pub(crate) use chunk::{Chunk, Log, Place};
pub(crate) use consumer::Consumer;
pub(crate) use feed::Feed;
pub(crate) use hit::{Finding, Hit, Hits, Identity, InScope, VALUE_END};
use hold::Hold;
pub(crate) use matcher::{Loose, Matcher};
use merge::Merger;
pub(crate) use plan::{Control, Options, Plan};
use pool::{Common, Pool};
pub(crate) use reader::Reader;
pub(crate) use scope::Scope;
pub(crate) use times::InheritedTime;
use worker::{Merging, Worker};

use crate::input::Sink;

impl Plan<'_> {
    /// Starts threads as `work` needs them, and ends them when it returns.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&mut Scan<'_, '_>) -> T) -> T {
        let common = Common::new(self);
        let pool = Pool::new(self, &common, None);
        let file = pool.change(|queue| queue.begin_file());
        pool.run(intake::work_until_over, |start_thread| {
            work(&mut Scan { pool: &pool, file, matcher: Matcher::new(self), merger: Merger::default(), start_thread })
        })
    }

    /// Scans all that `read` gives to its sink.
    pub(crate) fn scan(&self, consumer: &mut dyn Consumer, read: impl FnOnce(&mut dyn Sink)) {
        self.run(|scan| {
            scan.merger.hold = Some(Hold::default());
            let mut reader = scan.reader(consumer);
            read(&mut reader);
            reader.drain();
            scan.merger.finish(scan.pool, &mut scan.matcher, consumer);
        });
    }
}

/// A scan under way, on the calling thread.
pub(crate) struct Scan<'s, 'p> {
    pool: &'s Pool<'s, 'p>,
    /// All that this thread reads counts as one file of the pool.
    file: usize,
    matcher: Matcher<'p>,
    merger: Merger,
    start_thread: &'s dyn Fn(),
}

impl<'p> Scan<'_, 'p> {
    /// What is given to it reaches `consumer` once it is scanned.
    pub(crate) fn reader<'w>(&'w mut self, consumer: &'w mut dyn Consumer) -> Reader<'w, 'p> {
        let merging = Some(Merging { merger: &mut self.merger, consumer, start_thread: self.start_thread });
        Reader { worker: Worker { pool: self.pool, matcher: &mut self.matcher, merging }, file: self.file }
    }
}

#[cfg(test)]
mod tests;
