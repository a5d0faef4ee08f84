//! The output of `kubectl describe`. It names its object once, at the top, and not in the lines that say what is wrong.

use super::{Format, Header};
use crate::format::{Record, word};
use crate::model::origin::Origin;
use crate::model::text::lossy;

/// `Name:   cart-0`, at the very start of a line: a description's volumes and owners have indented names too.
pub(super) fn header(line: &[u8]) -> Option<Header> {
    line.starts_with(b"Name:  ").then_some(Header::new(Format::Description, None))
}

/// No description states a built-in kind. Each has a line that no other has, or has only after its own.
const TELLING_LINES: [(&str, &str); 19] = [
    ("Node:", "Pod"),
    ("Roles:", "Node"),
    ("StrategyType:", "Deployment"),
    ("Update Strategy:", "StatefulSet"),
    ("Desired Number of Nodes Scheduled:", "DaemonSet"),
    ("Schedule:", "CronJob"),
    ("Parallelism:", "Job"),
    ("Reference:", "HorizontalPodAutoscaler"),
    ("Min available:", "PodDisruptionBudget"),
    ("Max unavailable:", "PodDisruptionBudget"),
    ("Subsets:", "Endpoints"),
    ("AddressType:", "EndpointSlice"),
    ("Default backend:", "Ingress"),
    ("Created on:", "NetworkPolicy"),
    ("Reclaim Policy:", "PersistentVolume"),
    ("Volume:", "PersistentVolumeClaim"),
    ("IsDefaultClass:", "StorageClass"),
    ("Image pull secrets:", "ServiceAccount"),
    ("Resource  ", "ResourceQuota"),
];

/// The kind of the described object, if this line at the top level tells it. The first line that does is right.
pub(crate) fn kind_told_by(line: &[u8]) -> Option<&str> {
    let value_of = |key: &str| line.strip_prefix(key.as_bytes()).map(<[u8]>::trim_ascii);
    let opening = line.first_chunk::<4>()?;
    let tells =
        |(start, _): &&(&str, &str)| start.as_bytes().starts_with(opening) && line.starts_with(start.as_bytes());
    if let Some(kind) = value_of("Kind:") {
        str::from_utf8(kind).ok().filter(|_| kind.iter().all(u8::is_ascii_alphanumeric))
    } else if let Some(b"ClusterIP" | b"NodePort" | b"LoadBalancer" | b"ExternalName") = value_of("Type:") {
        Some("Service")
    } else if value_of("Replicas:").is_some_and(|counts| counts.array_windows().any(|it| it == b" current / ")) {
        Some("ReplicaSet")
    } else {
        TELLING_LINES.iter().find(tells).map(|(_, kind)| *kind)
    }
}

/// The object that the lines at hand describe.
pub(crate) struct Described {
    origin: Origin,
}

impl Described {
    pub(crate) fn new(first_line: &[u8]) -> Described {
        Described { origin: Origin { component: Some(value(first_line)), ..Origin::default() } }
    }

    /// Takes what a line at the top level says of the object, and tells whether that changed its origin.
    pub(crate) fn learn(&mut self, line: &[u8]) -> bool {
        if word(line).0 == b"Namespace:" {
            self.origin.namespace = Some(value(line));
            return true;
        }
        let kind = self.origin.described_kind.is_none().then(|| kind_told_by(line));
        let Some(kind) = kind.flatten() else { return false };
        // A custom resource may be called Node too, and says so under `Kind:`.
        match word(line).0 {
            b"Node:" => self.origin.pod = self.origin.component.take(),
            b"Roles:" => self.origin.node = self.origin.component.take(),
            _ => {}
        }
        self.origin.described_kind = Some(kind.to_owned());
        true
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Holds every value that [`Record::add_described`] gives its lines.
    pub(crate) fn added_text(&self) -> String {
        let Origin { node, namespace, pod, component, described_kind, .. } = &self.origin;
        let parts = [described_kind, node, component, namespace, pod].into_iter().flatten();
        parts.map(String::as_str).collect::<Vec<_>>().join("/")
    }
}

fn value(line: &[u8]) -> String {
    let value = word(word(line).1).0;
    lossy(&value[..value.len().min(253)]).into_owned()
}

impl Record {
    /// Gives a line of a description the fields that an Event about the same object has.
    pub(crate) fn add_described(&mut self, origin: &Origin) {
        let Origin { node, namespace, pod, component, described_kind, .. } = origin;
        let pod_path =
            pod.as_ref().map(|pod| namespace.as_ref().map_or(pod.clone(), |namespace| format!("{namespace}/{pod}")));
        let name = pod.as_deref().or(node.as_deref()).or(component.as_deref());
        let fields = [
            ("kind", described_kind.as_deref()),
            ("namespace", namespace.as_deref()),
            ("name", name),
            ("node", node.as_deref()),
            ("pod", pod_path.as_deref()),
        ];
        for (key, value) in fields {
            self.add_plain(key, value.unwrap_or("").as_bytes());
        }
    }
}
