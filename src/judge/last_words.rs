//! How a container's last run ended: its exit code, its last lines and the innermost error in them.

use super::case::Case;
use super::part::Part;
use super::writers::Writer;
use crate::cluster::{Exit, Object};
use crate::facts::{Share, Source, shown_lines};
use crate::format::innermost_error;
use crate::mask::mask;
use crate::model::incident::LastWords;
use crate::model::object::ObjectRef;

const LINE_BYTES: usize = 7000;

pub(super) fn of(case: &Case<'_>, part: &Part<'_>) -> Option<LastWords> {
    let (inventory, thing) = (&case.inventory, &part.thing);
    let owner = thing.pod.as_ref().or(thing.named.as_ref()).map(|id| inventory.top_owner(id));
    let pod = failing_pod(case, thing.pod.as_ref().or(thing.named.as_ref()));
    let exit = pod.and_then(|pod| pod.last_exit(thing.container.as_deref()));
    if pod.is_some_and(|pod| inventory.has_never_exited(&pod.id, thing.container.as_deref())) && exit.is_none() {
        return None;
    }
    let container = thing.container.clone().or_else(|| exit.as_ref()?.container.clone());

    let own_share = case.share(part.track.share);
    let is_own_end =
        part.track.source == Source::Log && part.buckets.iter().any(|it| own_share.ends_at(it.last_record));
    let is_own_log = thing.pod == case.writer(part.track.share).object;
    let runs = match owner {
        _ if is_own_end && is_own_log && (thing.pod.is_some() || thing.named.is_none()) => vec![part.track.share],
        Some(owner) => {
            let pod = pod.map(|pod| &pod.id).or(thing.pod.as_ref());
            let writers = writers_of(case, &owner, pod, container.as_deref());
            writers.into_iter().flat_map(|writer| ended_runs(case, writer, exit.as_ref())).collect()
        }
        None => Vec::new(),
    };
    let told = || runs.iter().map(|run| tail_of_share(case, *run));
    let mut words = told().find(|words| words.error.is_some()).or_else(|| told().next()).cloned().unwrap_or_default();

    let message = exit.as_ref().and_then(|exit| exit.message.as_deref()).map(mask);
    let of_message = message.and_then(|message| {
        let lines: Vec<&str> = message.lines().collect();
        innermost_error(&lines, &own_share.log.formats)
            .or_else(|| Some(lines.last()?.trim().to_owned()).filter(|_| words.error.is_none()))
    });
    words.error = of_message.or(words.error);
    words.exit_code = exit.and_then(|exit| exit.code);
    (words != LastWords::default()).then_some(LastWords { container, ..words })
}

/// The pod itself, or a workload's pod that has ended a run.
fn failing_pod<'c>(case: &'c Case<'_>, id: Option<&ObjectRef>) -> Option<&'c Object> {
    let id = id?;
    let ended =
        case.inventory.pods_under(id).into_iter().filter(|pod| id.kind == "Pod" || pod.last_exit(None).is_some());
    ended.max_by_key(|pod| (case.inventory.health_of(pod).is_unwell(), pod.changed_at())).map(|pod| &**pod)
}

/// The pod's own first, and then those of its workload's other pods.
fn writers_of<'c>(
    case: &'c Case<'_>,
    owner: &ObjectRef,
    pod: Option<&ObjectRef>,
    container: Option<&str>,
) -> Vec<&'c Writer> {
    let agrees = |one: Option<&str>, other: Option<&str>| one.is_none() || other.is_none() || one == other;
    let is_of_owner = |writer: &&Writer| {
        let Some(object) = writer.object.as_ref().filter(|it| it.name.starts_with(&owner.name)) else { return false };
        writer.origin.described_kind.is_none()
            && agrees(writer.origin.container.as_deref(), container)
            && agrees(object.namespace.as_deref(), owner.namespace.as_deref())
            && case.inventory.top_owner(object).name == owner.name
    };
    let mut writers: Vec<&Writer> = case.writers.all.iter().filter(is_of_owner).collect();
    let is_own = |writer: &Writer| writer.object.as_ref().zip(pod).is_some_and(|(own, pod)| own.name == pod.name);
    let is_well = |writer: &Writer| writer.object.as_ref().is_some_and(|it| case.inventory.health(it).is_well());
    let has_own = writers.iter().any(|writer| is_own(writer));
    writers.retain(|writer| if has_own { is_own(writer) } else { !is_well(writer) });
    writers
}

/// Their shares, likeliest first.
fn ended_runs(case: &Case<'_>, writer: &Writer, exit: Option<&Exit>) -> Vec<u32> {
    let stream = |run: &u32| &case.share(*run).log.stream;
    let mut runs: Vec<u32> = writer.shares.iter().rev().copied().collect();
    let newest_log = &stream(&runs[0]).log;
    let is_running = |run: &u32| stream(run).log == *newest_log && !stream(run).previous;
    if exit.is_some_and(|exit| !exit.is_newest_run) && !runs.iter().all(is_running) {
        runs.retain(|run| !is_running(run));
    }
    runs.sort_by_key(|run| !stream(run).previous);
    runs.truncate(2);
    runs
}

fn tail_of_share<'c>(case: &'c Case<'_>, share: u32) -> &'c LastWords {
    case.last_words[share as usize].get_or_init(|| tail_of(case.share(share)).into())
}

fn tail_of(share: &Share) -> LastWords {
    let lines = shown_lines(share.tail.iter(), LINE_BYTES);
    let error = innermost_error(&lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(), &share.log.formats);
    LastWords { error, path: (!lines.is_empty()).then(|| share.path().to_owned()), lines, ..LastWords::default() }
}
