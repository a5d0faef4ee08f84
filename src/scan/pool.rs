//! Shares a scan among threads. Each reads and scans a file of its own, or else scans chunks for another's.
//!
//! The calling thread works like the others, and merges whatever is ready in between. So `--threads 2` means two busy
//! threads, and the consumer sees the same order with any number.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use super::chunk::Buffer;
use super::plan::Plan;
use super::queue::Queue;
use super::tuner::Tuner;
use crate::input::Files;
use crate::model::lock::locked;
use crate::model::time::Timestamp;

/// What lasts from one pool of a scan to the next.
pub(super) struct Common {
    pub tuner: Tuner,
    /// The latest merged log's evidence of the year, for logs that have none.
    certain_time: Mutex<Option<Timestamp>>,
}

impl Common {
    pub(super) fn new(plan: &Plan<'_>) -> Common {
        Common { tuner: Tuner::new(plan.filter.clone()), certain_time: plan.late_date.get().copied().into() }
    }

    pub(super) fn certain_time(&self) -> Option<Timestamp> {
        *locked(&self.certain_time)
    }

    pub(super) fn set_certain_time(&self, time: Option<Timestamp>) {
        *locked(&self.certain_time) = time;
    }
}

pub(super) struct Pool<'s, 'p> {
    pub plan: &'p Plan<'p>,
    pub common: &'s Common,
    /// None where the calling thread is the only one that reads.
    pub files: Option<Files<'s>>,
    queue: Mutex<Queue>,
    changed: Condvar,
    started: AtomicUsize,
    /// The threads that have nothing to read just now.
    pub helpers: AtomicUsize,
    /// Changes only under the lock.
    sleepers: AtomicUsize,
    /// The calling thread has returned, or some thread has panicked.
    is_over: AtomicBool,
}

/// Ends the pool when dropped, so that no thread waits for one that is gone.
struct Ending<'a, 's, 'p>(&'a Pool<'s, 'p>);

impl<'s, 'p> Pool<'s, 'p> {
    pub(super) fn new(plan: &'p Plan<'p>, common: &'s Common, files: Option<Files<'s>>) -> Pool<'s, 'p> {
        let (queue, changed, started, helpers, sleepers, is_over) = Default::default();
        Pool { plan, common, files, queue, changed, started, helpers, sleepers, is_over }
    }

    /// `work` gets a function that starts one more thread, if the plan allows that. Each runs `further_work`, and
    /// they end when `work` returns.
    pub(super) fn run<T>(&self, further_work: fn(&Self), work: impl FnOnce(&dyn Fn()) -> T) -> T {
        thread::scope(|threads| {
            let _ending = Ending(self);
            work(&|| {
                if self.started.load(Relaxed) + 1 < self.plan.threads() {
                    self.started.fetch_add(1, Relaxed);
                    // Without another thread the scan is only slower.
                    let _ = thread::Builder::new().spawn_scoped(threads, move || {
                        let _ending = Ending(self);
                        further_work(self);
                    });
                }
            })
        })
    }

    /// The threads that are at work.
    pub(super) fn threads(&self) -> usize {
        1 + self.started.load(Relaxed)
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub(super) fn queue(&self) -> MutexGuard<'_, Queue> {
        locked(&self.queue)
    }

    pub(super) fn buffer(&self) -> Buffer {
        self.queue().spare.pop().unwrap_or_default()
    }

    /// Changes the queue, and wakes the threads that wait for that.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let outcome = change(&mut self.queue());
        if self.sleepers.load(Relaxed) > 0 {
            self.changed.notify_all();
        }
        outcome
    }

    pub(super) fn sleep(&self, queue: MutexGuard<'_, Queue>) {
        self.sleepers.fetch_add(1, Relaxed);
        let _queue = self.changed.wait(queue);
        self.sleepers.fetch_sub(1, Relaxed);
    }
}

impl Drop for Ending<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.change(|_| self.0.is_over.store(true, Relaxed));
    }
}
