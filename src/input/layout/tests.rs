use super::*;

#[test]
fn no_layout_fits_an_empty_path() {
    let Layouts { pods, nodes, components, inventories, prose, manuals, collector_errors } = &*LAYOUTS;
    for pattern in [pods, nodes, components, inventories, prose, manuals, collector_errors].into_iter().flatten() {
        assert!(pattern.fit(&Place::of("")).is_none());
    }
}

#[test]
fn a_place_in_a_bundle_gives_node_namespace_pod_container_and_component() {
    for (path, expected) in [
        ("out/ci-worker2/pods/shop_cart-0_0f3a/app/1.log.20260314-092653.gz", "ci-worker2 shop cart-0 app app"),
        ("b.tgz!node-1/containers/cart-0_shop_istio-proxy-77aa.log", "node-1 shop cart-0 istio-proxy istio-proxy"),
        ("ci-control-plane/journal.log", "ci-control-plane - - - -"),
        ("ip-10-0-1-7.ec2.internal/var/log/kubelet.log.1", "ip-10-0-1-7.ec2.internal - - - kubelet"),
        ("/var/log/pods/shop_worker_0f3a/worker/0.log", "- shop worker worker worker"),
        ("mg/quay-io/namespaces/shop/pods/cart-0/app/app/logs/previous.log", "- shop cart-0 app app"),
        ("mg/namespaces/worker/pods/cart-0/app/app/logs/rotated/0.log.20260314-092653", "- worker cart-0 app app"),
        ("mg/namespaces/shop/pods/queue-worker/queue-worker.yaml", "- - - - -"),
        ("mg/nodes/alpha/alpha_logs_kubelet.gz", "alpha - - - kubelet"),
        ("mg/host_service_logs/masters/openvswitch_service.log", "- - - - openvswitch"),
        ("mg/static-pods/kube-apiserver/alpha-termination.log.gz", "alpha - - - kube-apiserver"),
        ("insights.tar.gz!config/pod/shop/logs/cart-0/app_current.log", "- shop cart-0 app app"),
        ("sb/cluster-resources/pods/logs/shop/cart-0/app-previous.log", "- shop cart-0 app app"),
        ("supportbundle_7/logs/shop/queue-worker/app.log", "- shop queue-worker app app"),
        ("supportbundle_7/nodes/alpha.zip!alpha/logs/kernel.log", "alpha - - - -"),
        (
            "sosreport-alpha-2026-03-14-abcdefg/sos_commands/kubectl_--namespace_shop_logs_cart-0",
            "alpha shop cart-0 - -",
        ),
        ("sos_commands/oc_logs_cart-0_-n_shop_-c_app_--previous", "- shop cart-0 app app"),
        ("s.zip!192.0.2.7/kubernetes-logs/kube-system/coredns-exited.log", "192.0.2.7 kube-system - coredns coredns"),
        ("s.zip!alpha/service-logs/cri.log", "alpha - - - containerd"),
        ("s.zip!192.0.2.7/dmesg.log", "192.0.2.7 - - - kernel"),
        ("inspection-report/snap.microk8s.daemon-kubelite/journal.log", "- - - - microk8s.daemon-kubelite"),
        ("alpha-2026-03-14_09_26_53/journald/rke2-server", "alpha - - - rke2-server"),
        ("alpha-2026-03-14_09_26_53/rke2/agent-logs/kubelet.log", "alpha - - - kubelet"),
        ("alpha-2026-03-14_09_26_53/rke2/podlogs/kube-system-etcd-beta-previous", "- kube-system etcd-beta - -"),
        ("alpha-2026-03-14_09_26_53/k3s/podlogs/cattle-fleet-system-agent-0", "- cattle-fleet-system agent-0 - -"),
        ("alpha-2026-03-14_09_26_53/rke2/podlogs/shop_cart-0_0f3a/app/2.log", "alpha shop cart-0 app app"),
        ("alpha-2026-03-14_09_26_53/rke2/kubectl/events", "- - - - -"),
        ("artifacts/gather-extra/artifacts/pods/shop_cart-0_app_previous.log.gz", "- shop cart-0 app app"),
        ("artifacts/e2e-minion-group-x2k8/kube-proxy.log", "e2e-minion-group-x2k8 - - - kube-proxy"),
        ("artifacts/clusters/bootstrap/logs/capi/manager/manager-x2k8p/main.log", "- capi manager-x2k8p main main"),
        ("artifacts/clusters/quick/machines/quick-md-0-x2k8p/kubelet.log", "quick-md-0-x2k8p - - - kubelet"),
        ("dump/shop/queue-worker/logs.txt", "- - - - -"),
        ("healthy-node/kubelet.log", "- - - - kubelet"),
        ("artifacts/logs/run/one/test_e2e_smoke-1.log", "- - - - -"),
    ] {
        let found = stream(path).origin;
        let names = [&found.node, &found.namespace, &found.pod, &found.container, &found.component].map(Option::clone);
        assert_eq!(names.map(|name| name.unwrap_or("-".into())).join(" "), expected, "for {path}");
    }
}

#[test]
fn a_name_tells_which_run_a_log_is_of() {
    for (path, previous, run) in [
        ("pods/shop_cart-0_0f3a/app/3.log", false, Some(3)),
        ("logs/cart.previous.log", true, None),
        ("kubernetes-logs/kube-system/coredns-exited.log", true, None),
        ("previous-owner-sync.log", false, None),
    ] {
        assert_eq!((stream(path).previous, stream(path).run), (previous, run), "for {path}");
    }
}

#[test]
fn only_the_system_folders_of_a_machine_are_prose() {
    for path in ["sosreport-alpha-2026-03-14-abc/etc/hosts", "copy/proc/812/status", "copy/sys/class/net/lo/mtu"] {
        assert!(Role::of(path).is_prose, "{path}");
    }
    for path in ["dump/sys/events.txt", "dump/etc/cart-0/logs.txt", "dump/proc/describe.txt"] {
        assert!(!Role::of(path).is_prose, "{path}");
    }
}
