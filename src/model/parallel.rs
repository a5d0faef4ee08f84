//! Shares a list of jobs among threads, where all results are wanted at once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The result of each job, in the order of the jobs. Each thread makes its own `tools`, and the calling one works too.
pub(crate) fn map<'j, Job: Sync, Tools, Done: Send>(
    jobs: &'j [Job],
    threads: usize,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, &'j Job) -> Done + Sync,
) -> Vec<Done> {
    let next = AtomicUsize::new(0);
    let work_until_done = || {
        let mut tools = tools();
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(indexes.map_while(|index| Some((index, work(&mut tools, jobs.get(index)?)))))
    };
    let mut done = thread::scope(|scope| {
        // Without another thread the work is only slower.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work_until_done).ok();
        let others: Vec<_> = (1..threads.min(jobs.len())).filter_map(start).collect();
        let mut done = work_until_done();
        done.extend(others.into_iter().flat_map(|other| other.join().unwrap_or_else(|it| panic::resume_unwind(it))));
        done
    });
    done.sort_by_cached_key(|(index, _)| *index);
    done.into_iter().map(|(_, done)| done).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_jobs() {
        let jobs: Vec<u64> = (0..5000).collect();
        for threads in [0, 1, 7] {
            assert!(
                super::map(&jobs, threads, || 2, |factor, job| *factor * job).into_iter().eq((0..10_000).step_by(2))
            );
        }
    }
}
