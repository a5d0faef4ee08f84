//! A writer is one program in one place, however many files and runs its records are spread over.

use std::collections::BTreeMap;

use super::clocks::trusted_end;
use super::tuning::{LOOP_PAUSE, ONE_START, STARTS_OF_LOOP};
use crate::cluster::Inventory;
use crate::facts::{Mark, Share};
use crate::input::without_compression;
use crate::model::object::ObjectRef;
use crate::model::origin::Origin;
use crate::model::parallel;
use crate::model::time::{SECOND, Timestamp};
use crate::rule::pack::{Marker, Pack};

/// OpenShift's kubelet logs under the name of its wrapper.
const KUBELETS: [&str; 2] = ["kubelet", "kubenswrapper"];
const RUNTIMES: [&str; 2] = ["containerd", "crio"];

pub(super) struct Writer {
    /// With what the inventory adds to it.
    pub origin: Origin,
    /// Its pod, or its workload where only that is known.
    pub object: Option<ObjectRef>,
    /// Oldest first.
    pub shares: Vec<u32>,
    /// In order of time.
    pub marks: Vec<Mark>,
    /// The time of its last record.
    pub end: Option<Timestamp>,
    /// For each phase in which it started again and again without getting ready, since when.
    loops: Vec<(u32, Timestamp)>,
}

pub(super) struct Writers {
    pub all: Vec<Writer>,
    /// The stops that affect other writers, each with its own.
    pub shared_stops: Vec<(usize, Mark)>,
    of_share: Vec<usize>,
}

/// What makes two shares one writer's.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name<'a> {
    Container(ObjectRef, Option<&'a str>),
    Unit { node: &'a str, component: &'a str },
    Log(&'a str, &'a Origin),
}

impl Writers {
    pub(super) fn new(shares: &[&Share], inventory: &Inventory, pack: &Pack, threads: usize) -> Writers {
        let mut by_name: BTreeMap<Name<'_>, Vec<u32>> = BTreeMap::new();
        for (id, name) in (0..).zip(parallel::map(shares, threads, || (), |(), share| name_of(share, inventory))) {
            by_name.entry(name).or_default().push(id);
        }
        let groups = Vec::from_iter(by_name.into_values());
        let all = parallel::map(&groups, threads, || (), |(), own| Writer::new(own.clone(), shares, inventory, pack));
        let (mut shared_stops, mut of_share) = (Vec::new(), vec![0; shares.len()]);
        for (id, writer) in all.iter().enumerate() {
            writer.shares.iter().for_each(|share| of_share[*share as usize] = id);
            let stops = writer.excusing(Marker::Stop).filter(|it| pack.phases[it.phase as usize].stop_affects_others);
            shared_stops.extend(stops.map(|stop| (id, *stop)));
        }
        Writers { all, shared_stops, of_share }
    }

    pub(super) fn id_of(&self, share: u32) -> usize {
        self.of_share[share as usize]
    }
}

impl Writer {
    fn new(mut own: Vec<u32>, shares: &[&Share], inventory: &Inventory, pack: &Pack) -> Writer {
        let share = |id: &u32| shares[*id as usize];
        own.sort_by_key(|id| {
            let (stream, end) = (&share(id).log.stream, share(id).end());
            (!stream.previous, stream.run, end, &stream.log, share(id).log.serial)
        });
        let mut marks: Vec<Mark> = own.iter().flat_map(|id| share(id).marks.iter().copied()).collect();
        marks.sort_by_key(|mark| (mark.time, mark.record));
        marks.dedup_by_key(|mark| (mark.time, mark.phase, mark.marker));
        let newest = share(&own[own.len() - 1]);
        let object = object_of(newest, inventory);
        let mut origin = own.iter().fold((*newest.origin).clone(), |origin, id| origin.or(&share(id).origin));
        origin.container = origin.container.or_else(|| Some(namesake(newest, inventory)?.1?.to_owned()));
        Writer {
            origin: completed(origin, object.as_ref(), inventory),
            object,
            end: trusted_end(own.iter().map(share), inventory)
                .or_else(|| own.iter().filter_map(|id| share(id).end()).max()),
            loops: restart_loops(&marks, pack),
            marks,
            shares: own,
        }
    }

    pub(super) fn marked(&self, marker: Marker) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.marker == marker)
    }

    /// The starts or stops that can excuse noise: those of a restart loop don't.
    pub(super) fn excusing(&self, marker: Marker) -> impl Iterator<Item = &Mark> {
        let is_in_loop =
            |mark: &Mark| self.loops.iter().any(|(phase, since)| *phase == mark.phase && mark.time >= *since);
        self.marked(marker).filter(move |mark| !is_in_loop(mark))
    }

    pub(super) fn is_kubelet(&self) -> bool {
        self.origin.component.as_deref().is_some_and(|name| KUBELETS.contains(&name))
    }

    pub(super) fn runs_pods(&self) -> bool {
        self.is_kubelet() || self.origin.component.as_deref().is_some_and(|name| RUNTIMES.contains(&name))
    }

    pub(super) fn is_in_restart_loop(&self) -> bool {
        !self.loops.is_empty()
    }
}

fn name_of<'a>(share: &'a Share, inventory: &Inventory) -> Name<'a> {
    let Origin { node, pod, container, component, described_kind, .. } = &*share.origin;
    match (object_of(share, inventory), node, component) {
        (Some(object), ..) if described_kind.is_none() && (container.is_some() || pod.is_none()) => {
            Name::Container(object, container.as_deref().or_else(|| namesake(share, inventory)?.1))
        }
        (None, Some(node), Some(component)) if container.is_none() => Name::Unit { node, component },
        _ => Name::Log(&share.log.stream.log, &share.origin),
    }
}

fn object_of(share: &Share, inventory: &Inventory) -> Option<ObjectRef> {
    match &share.origin.pod {
        Some(pod) => Some(inventory.completed(&ObjectRef::new("Pod", share.origin.namespace.as_deref(), pod))),
        None => namesake(share, inventory).map(|(object, _)| object).or_else(|| failing_neighbour(share, inventory)),
    }
}

/// A log that is saved beside one failing pod, and says nothing else of itself, is taken for that pod's.
fn failing_neighbour(share: &Share, inventory: &Inventory) -> Option<ObjectRef> {
    if !share.origin.is_empty() {
        return None;
    }
    let pod = inventory.only_failing_pod()?;
    (inventory.get(&pod)?.path != share.path()).then_some(pod)
}

/// A file that is named after a captured pod or workload is its log: `cart.previous.log`, or with the name of one of
/// its containers, `cart.proxy.log`.
fn namesake<'a>(share: &'a Share, inventory: &Inventory) -> Option<(ObjectRef, Option<&'a str>)> {
    let Origin { node: None, pod: None, described_kind: None, .. } = *share.origin else { return None };
    let file = share.path().rsplit(['/', '\\', '!']).next()?;
    let stem = [".log", ".txt", ".previous", "-previous"]
        .iter()
        .fold(without_compression(file), |name, ending| name.strip_suffix(ending).unwrap_or(name));
    inventory.named(stem).map(|object| (object, None)).or_else(|| {
        let (name, container) = stem.rsplit_once('.')?;
        inventory.named(name).filter(|it| inventory.has_container(it, container)).map(|it| (it, Some(container)))
    })
}

fn completed(mut origin: Origin, object: Option<&ObjectRef>, inventory: &Inventory) -> Origin {
    let Some(object) = object else { return origin };
    origin.namespace = origin.namespace.or_else(|| object.namespace.clone());
    let pods = inventory.get(object).map(|object| inventory.pods_of(object)).unwrap_or_default();
    match &pods[..] {
        _ if object.kind == "Pod" => origin.pod = Some(object.name.clone()),
        [only] => origin.pod = Some(only.id.name.clone()),
        _ => {}
    }
    let pod = origin.pod.as_deref().map(|pod| ObjectRef::new("Pod", origin.namespace.as_deref(), pod));
    origin.node = origin.node.or_else(|| Some(inventory.node_of(&pod?)?.to_owned()));
    origin
}

/// The phases whose last starts follow each other closely with no `ready` after any of them.
fn restart_loops(marks: &[Mark], pack: &Pack) -> Vec<(u32, Timestamp)> {
    let mut unready: BTreeMap<u32, Vec<Timestamp>> = BTreeMap::new();
    let mut has_stopped = false;
    for mark in marks {
        let starts = unready.entry(mark.phase).or_default();
        let pause = starts.last().map(|last| mark.time.0 - last.0);
        match mark.marker {
            Marker::Ready => starts.clear(),
            Marker::Start if pause > Some(LOOP_PAUSE) => *starts = vec![mark.time],
            // systemd restarts a unit after ten seconds, or sooner.
            Marker::Start if has_stopped || pause.is_none_or(|it| it >= ONE_START - SECOND) => starts.push(mark.time),
            Marker::Start | Marker::Stop => {}
        }
        has_stopped = mark.marker == Marker::Stop;
    }
    let can_get_ready = |phase: u32| pack.phases[phase as usize].markers.iter().any(|(it, _)| *it == Marker::Ready);
    let loops = unready.into_iter().filter(|(phase, starts)| starts.len() >= STARTS_OF_LOOP && can_get_ready(*phase));
    loops.map(|(phase, starts)| (phase, starts[0])).collect()
}
