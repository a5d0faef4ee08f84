//! Shares a list of jobs among threads, where all results are wanted at once.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The result of each job, in the order of the jobs. Each thread makes its own `tools`, and the calling one works too.
pub(crate) fn map<'j, Job: Sync, Tools, Done: Send>(
    jobs: &'j [Job],
    threads: usize,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, &'j Job) -> Done + Sync,
) -> Vec<Done> {
    if threads <= 1 {
        let mut tools = tools();
        return jobs.iter().map(|job| work(&mut tools, job)).collect();
    }
    let next = AtomicUsize::new(0);
    let work_until_done = || {
        let mut tools = tools();
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(indexes.map_while(|index| Some((index, work(&mut tools, jobs.get(index)?)))))
    };
    in_order(thread::scope(|scope| {
        // Without another thread the work is only slower.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work_until_done).ok();
        let others: Vec<_> = (1..threads.min(jobs.len())).filter_map(start).collect();
        let mut done = work_until_done();
        done.extend(others.into_iter().flat_map(|other| other.join().unwrap_or_else(|it| panic::resume_unwind(it))));
        done
    }))
}

/// The same, for jobs that differ much: a heavy one that is begun last would keep the other threads waiting.
pub(crate) fn map_heaviest_first<'j, Job: Sync, Tools, Done: Send>(
    jobs: &'j [Job],
    weight: impl Fn(&Job) -> usize,
    threads: usize,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, &'j Job) -> Done + Sync,
) -> Vec<Done> {
    let mut indexes = Vec::from_iter(0..jobs.len());
    indexes.sort_by_key(|index| Reverse(weight(&jobs[*index])));
    in_order(map(&indexes, threads, tools, |tools, index| (*index, work(tools, &jobs[*index]))))
}

fn in_order<Done>(mut done: Vec<(usize, Done)>) -> Vec<Done> {
    done.sort_by_cached_key(|(index, _)| *index);
    done.into_iter().map(|(_, done)| done).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_jobs() {
        let jobs: Vec<u64> = (0..5000).collect();
        for threads in [0, 1, 7] {
            let (doubled, times) = (Vec::from_iter((0..10_000).step_by(2)), |factor: &mut u64, job| *factor * job);
            assert_eq!(super::map(&jobs, threads, || 2, times), doubled);
            assert_eq!(super::map_heaviest_first(&jobs, |job| *job as usize % 7, threads, || 2, times), doubled);
        }
    }
}
