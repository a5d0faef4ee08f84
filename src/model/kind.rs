//! The kinds of object that Kubernetes has built in, and what they are called.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub api_version: &'static str,
    /// Its name in a URL.
    pub plural: &'static str,
    short_names: &'static [&'static str],
    pub is_namespaced: bool,
    /// It makes pods, itself or through another workload.
    pub is_workload: bool,
}

type Text = &'static str;

const fn namespaced(name: Text, api_version: Text, plural: Text, short_names: &'static [Text]) -> Kind {
    Kind { name, api_version, plural, short_names, is_namespaced: true, is_workload: false }
}

const fn cluster_wide(name: Text, api_version: Text, plural: Text, short_names: &'static [Text]) -> Kind {
    Kind { is_namespaced: false, ..namespaced(name, api_version, plural, short_names) }
}

const fn workload(name: Text, api_version: Text, plural: Text, short_names: &'static [Text]) -> Kind {
    Kind { is_workload: true, ..namespaced(name, api_version, plural, short_names) }
}

#[rustfmt::skip]
pub(crate) static KINDS: [Kind; 29] = [
    namespaced("Pod", "v1", "pods", &["po"]),
    namespaced("Event", "v1", "events", &["ev"]),
    cluster_wide("Node", "v1", "nodes", &["no"]),
    cluster_wide("Namespace", "v1", "namespaces", &["ns"]),
    namespaced("Service", "v1", "services", &["svc"]),
    namespaced("Endpoints", "v1", "endpoints", &["ep"]),
    namespaced("ServiceAccount", "v1", "serviceaccounts", &["sa"]),
    namespaced("Secret", "v1", "secrets", &[]),
    namespaced("ConfigMap", "v1", "configmaps", &["cm"]),
    namespaced("ResourceQuota", "v1", "resourcequotas", &["quota"]),
    namespaced("LimitRange", "v1", "limitranges", &["limits"]),
    cluster_wide("PersistentVolume", "v1", "persistentvolumes", &["pv"]),
    namespaced("PersistentVolumeClaim", "v1", "persistentvolumeclaims", &["pvc"]),
    workload("ReplicationController", "v1", "replicationcontrollers", &["rc"]),
    workload("Deployment", "apps/v1", "deployments", &["deploy"]),
    workload("ReplicaSet", "apps/v1", "replicasets", &["rs"]),
    workload("StatefulSet", "apps/v1", "statefulsets", &["sts"]),
    workload("DaemonSet", "apps/v1", "daemonsets", &["ds"]),
    workload("Job", "batch/v1", "jobs", &[]),
    workload("CronJob", "batch/v1", "cronjobs", &["cj"]),
    namespaced("EndpointSlice", "discovery.k8s.io/v1", "endpointslices", &[]),
    cluster_wide("StorageClass", "storage.k8s.io/v1", "storageclasses", &["sc"]),
    cluster_wide("VolumeAttachment", "storage.k8s.io/v1", "volumeattachments", &[]),
    namespaced("Ingress", "networking.k8s.io/v1", "ingresses", &["ing"]),
    namespaced("NetworkPolicy", "networking.k8s.io/v1", "networkpolicies", &["netpol"]),
    namespaced("HorizontalPodAutoscaler", "autoscaling/v2", "horizontalpodautoscalers", &["hpa"]),
    namespaced("PodDisruptionBudget", "policy/v1", "poddisruptionbudgets", &["pdb"]),
    cluster_wide("ValidatingWebhookConfiguration", "admissionregistration.k8s.io/v1", "validatingwebhookconfigurations", &[]),
    cluster_wide("MutatingWebhookConfiguration", "admissionregistration.k8s.io/v1", "mutatingwebhookconfigurations", &[]),
];

impl Kind {
    /// By the name that the API gives it, such as `Deployment`.
    pub(crate) fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.name == name)
    }

    /// By any word that kubectl takes for it, such as `deploy`, `deployments` or `deployment.apps`.
    pub(crate) fn called(word: &str) -> Option<&'static Kind> {
        let word = word.split('.').next().unwrap_or(word);
        let is_called = |kind: &&Kind| {
            [kind.name, kind.plural].iter().chain(kind.short_names).any(|name| name.eq_ignore_ascii_case(word))
        };
        KINDS.iter().find(is_called)
    }

    /// Empty for the core group.
    pub(crate) fn group(&self) -> &'static str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_to_one_kind() {
        for kind in &KINDS {
            for word in [kind.name, kind.plural].iter().chain(kind.short_names) {
                assert_eq!(Kind::called(word), Some(kind), "{word}");
            }
        }
        assert_eq!(Kind::called("statefulset.apps").map(Kind::group), Some("apps"));
        assert_eq!(Kind::called("kafka"), None);
    }
}
