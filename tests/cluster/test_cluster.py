#!/usr/bin/env python3
"""Tests `logtriage cluster` with the real kubectl, API server and kubelet.

Usage: test_cluster.py PATH_TO_LOGTRIAGE [UNITTEST_ARGUMENT]...
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import time
import unittest
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import cluster
import sandbox
from cluster import HOME, NODE, Json, create, kubectl, wait_for

INSIDE = "LOGTRIAGE_IN_SANDBOX"
PASSWORD = "kept-in-the-environment"
OWN_RULES = ["--no-builtin-rules", f"--rules={HOME}/rules.yaml"]
STAY = "/bin/busybox sleep 3600"
RULES = """
rules:
  - {id: marker, title: Marker, severity: high, subject: [word], match: {regex: 'marker (?<word>\\S+)'}}
  - {id: event, title: Event, severity: low, match: {contains: Back-off restarting failed container}}
  - {id: pod-status, title: Pod, severity: low, match: {regex: 'last terminated: Error .exit code 3.'}}
  - {id: node-status, title: Node, severity: low, match: {contains: node condition Ready is Unknown}}
"""


@dataclass
class Scan:
    code: int
    report: Json
    errors: str

    @property
    def markers(self) -> dict[str, int]:
        return {found["subject"]["word"]: found["count"] for found in self.of("marker")}

    @property
    def problems(self) -> list[str]:
        return [f"{problem['path']}: {problem['message']}" for problem in self.report["problems"]]

    def of(self, rule: str) -> list[Json]:
        return [found for found in self.report["incidents"] if found["rule"] == rule]


def scan_with(*command: str) -> Scan:
    done = subprocess.run([*command, "--format=json"], capture_output=True, text=True, check=False, cwd=HOME)
    return Scan(done.returncode, json.loads(done.stdout or "{}"), done.stderr)


def logtriage(*arguments: str) -> Scan:
    return scan_with(os.environ[INSIDE], *arguments, *OWN_RULES)


def pod(namespace: str, name: str, script: str, node: str = NODE, **spec: object) -> None:
    spec |= {"nodeName": node, "hostNetwork": True, "containers": [container("app", script)]}
    spec["volumes"] = [{"name": "state", "emptyDir": {}}]
    create("Pod", name, namespace, {"app": name}, spec=spec)


def deployment(namespace: str, name: str, script: str, settings: Json | None = None, **spec: object) -> None:
    """`settings` are the container's."""
    spec |= {"hostNetwork": True, "containers": [container("app", script) | (settings or {})]}
    spec |= {"volumes": [{"name": "state", "emptyDir": {}}], "terminationGracePeriodSeconds": 1}
    spec.setdefault("nodeSelector", {"kubernetes.io/hostname": NODE})
    template = {"metadata": {"labels": {"app": name}}, "spec": spec}
    create("Deployment", name, namespace, spec={"selector": {"matchLabels": {"app": name}}, "template": template})


def container(name: str, script: str) -> Json:
    return {
        "name": name,
        "image": cluster.IMAGE,
        "command": ["/bin/busybox", "sh", "-c", script],
        "env": [{"name": "PASSWORD", "value": PASSWORD}],
        "volumeMounts": [{"name": "state", "mountPath": "/state"}],
    }


def set_status(kind: str, name: str, status: Json, *flags: str) -> None:
    kubectl("patch", kind, name, *flags, "--subresource=status", "--type=merge", "-p", json.dumps({"status": status}))


def status_of(namespace: str, name: str) -> str:
    return kubectl("get", "pod", name, f"--namespace={namespace}", "--output=jsonpath={.status.containerStatuses}")


def has_event(namespace: str, reason: str) -> bool:
    return bool(kubectl("get", "events", f"--namespace={namespace}", f"--field-selector=reason={reason}"))


def lose_a_node() -> None:
    """Makes a node whose kubelet is gone, as the API server remembers it."""
    create("Node", "beta")
    gone = {
        "addresses": [{"type": "InternalIP", "address": sandbox.ADDRESS}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 1}},
        "conditions": [{"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown"}],
    }
    set_status("node", "beta", gone)
    pod("lost", "stranded", STAY, node="beta")
    running = {"name": "app", "image": cluster.IMAGE, "imageID": "", "state": {"running": {}}}
    set_status("pod", "stranded", {"phase": "Running", "containerStatuses": [running]}, "--namespace=lost")


def serving(port: int, probed: int) -> tuple[str, Json]:
    """A container's script and settings."""
    probe = {"tcpSocket": {"port": probed}, "periodSeconds": 1}
    return f"/bin/busybox httpd -f -p {port}", {"ports": [{"containerPort": port}], "readinessProbe": probe}


def seconds_running(namespace: str, app: str) -> float:
    field = "{.items[*].status.containerStatuses[*].state.running.startedAt}"
    start = kubectl("get", "pods", f"--namespace={namespace}", f"--selector=app={app}", f"--output=jsonpath={field}")
    return time.time() - datetime.fromisoformat(start).timestamp() if start else 0


def setUpModule() -> None:
    sandbox.furnish()
    cluster.boot()
    cluster.write("rules.yaml", RULES)
    (HOME / "kubectl-logtriage").symlink_to(os.environ[INSIDE])
    os.environ["PATH"] += f":{HOME}"
    for namespace in ("calm", "shop", "lost", "store"):
        create("Namespace", namespace)
    # A pod has a minute to get ready, so this one starts long before it is looked at.
    deployment("store", "stock", *serving(9555, probed=9556))
    pod("calm", "web", f"echo serving; {STAY}")
    pod("shop", "cart", f"echo marker cart; {STAY}", initContainers=[container("setup", "echo marker init")])
    twice = "[ -e /state/2 ] || { [ -e /state/1 ] && : >/state/2; : >/state/1; echo marker crashed; exit 3; }"
    pod("shop", "worker", f"{twice}; echo marker restarted; {STAY}")
    pod("shop", "queued", "never starts", node="", schedulerName="absent")

    kubectl("create", "role", "reader", "--namespace=calm", "--verb=get,list", "--resource=pods,pods/log,events")
    kubectl("create", "role", "reader", "--namespace=shop", "--verb=get,list", "--resource=pods,events")
    for namespace in ("calm", "shop"):
        kubectl("create", "rolebinding", "reader", f"--namespace={namespace}", "--role=reader", "--user=developer")

    wait_for("web", lambda: '"running"' in status_of("calm", "web"))
    wait_for("stock", partial(seconds_running, "store", "stock"))
    wait_for("cart", lambda: '"running"' in status_of("shop", "cart"))
    wait_for("worker", lambda: all(word in status_of("shop", "worker") for word in ('"restartCount":2', '"running"')))


class Pull(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        lose_a_node()
        cls.addClassCleanup(kubectl, "delete", "node", "beta")

    def test_a_healthy_namespace_passes(self) -> None:
        scan = logtriage("cluster", "--namespace=calm")
        self.assertEqual((scan.code, scan.report["incidents"], scan.problems), (0, [], []))

    def test_logs_of_init_previous_and_current_containers_come_with_events_and_status(self) -> None:
        scan = logtriage("cluster", "--namespace=shop")
        self.assertEqual((scan.code, scan.problems), (1, []))
        self.assertEqual(scan.markers, {"init": 1, "cart": 1, "crashed": 1, "restarted": 1})
        self.assertTrue(scan.of("event") and scan.of("pod-status"))
        crashed = next(found for found in scan.of("marker") if found["subject"]["word"] == "crashed")
        self.assertRegex(crashed["evidence"][0]["path"], r"nodes/alpha/pods/shop_worker_.*/app/1\.log")
        self.assertIsNotNone(crashed["first_seen"])

    def test_other_nodes_are_pulled_only_for_a_pod_that_has_none(self) -> None:
        self.assertFalse(logtriage("cluster", "--namespace=shop", "cart").of("node-status"))
        self.assertTrue(logtriage("cluster", "--namespace=shop", "queued").of("node-status"))

    def test_the_records_behind_an_incident_are_pulled_again(self) -> None:
        incident = logtriage("cluster", "--pod=cart").of("marker")[0]
        record = logtriage("cluster", "--pod=cart", f"--records={incident['id']}").report
        self.assertEqual(record["text"], f"marker {incident['subject']['word']}")

    def test_a_selector_narrows_logs_and_events(self) -> None:
        for option in ("--selector=app=cart", "--pod=cart"):
            scan = logtriage("cluster", option)
            self.assertEqual((scan.markers, scan.of("event"), scan.problems), ({"init": 1, "cart": 1}, [], []))

    def test_a_selector_that_finds_nothing_is_no_pass(self) -> None:
        self.assertEqual(logtriage("cluster", "--selector=app=none").code, 2)

    def test_since_leaves_out_what_is_older(self) -> None:
        self.assertEqual(len(logtriage("cluster", "--namespace=shop", "--since=1h").markers), 4)
        scan = logtriage("cluster", "--namespace=shop", "--since=2100-01-01T00:00:00Z")
        self.assertEqual((scan.markers, scan.of("event"), scan.of("pod-status")), ({}, [], []))

    def test_an_unreadable_pod_is_a_problem_and_the_rest_is_reported(self) -> None:
        scan = logtriage("cluster")
        self.assertEqual((scan.code, len(scan.markers), len(scan.of("node-status"))), (2, 4, 1))
        self.assertEqual(len(scan.problems), 1)
        self.assertRegex(scan.problems[0], "lost_stranded.*connection refused")
        self.assertIn("lost_stranded", scan.errors)

    def test_the_rights_to_a_namespace_are_enough_and_missing_ones_are_named(self) -> None:
        scan = logtriage("cluster", "--context=developer", "--namespace=calm")
        self.assertEqual(scan.code, 0)
        self.assertRegex(" ".join(scan.report["notices"]), "no permission to list .*deployments")
        scan = logtriage("cluster", "--context=developer", "--namespace=shop")
        self.assertEqual((scan.code, ["Forbidden" in problem for problem in scan.problems]), (2, [True] * 4))
        self.assertTrue(scan.of("event"))

    def test_a_namespace_or_an_object_that_does_not_exist_is_no_pass(self) -> None:
        for mistake, name in (("--namespace=shoq", "shoq"), ("deploy/absent", "deployment/absent")):
            scan = logtriage("cluster", "--namespace=calm", mistake)
            self.assertEqual((scan.code, name in scan.errors), (2, True), scan.errors)

    def test_the_plugin_takes_its_namespace_and_its_cluster_as_kubectl_does(self) -> None:
        def markers(*arguments: str) -> set[str]:
            return set(scan_with("kubectl", "logtriage", *arguments, *OWN_RULES).markers)

        everything = {"init", "cart", "crashed", "restarted"}
        self.assertEqual(markers(), set())
        self.assertEqual(markers("--context", "shop"), everything)
        self.assertEqual(markers("-A"), everything)
        self.assertEqual(markers("-n", "shop", "-l", "app in (cart)"), {"init", "cart"})
        self.assertEqual(markers("-n", "shop", "worker"), {"crashed", "restarted"})
        other = cluster.write("other", json.loads((HOME / "kubeconfig").read_text()) | {"current-context": "shop"})
        self.assertEqual(markers("--kubeconfig", str(other)), everything)

    def test_an_unreachable_cluster_is_no_pass(self) -> None:
        scan = logtriage("cluster", "--context=closed")
        self.assertEqual(scan.code, 2)
        self.assertIn("127.0.0.1:1", scan.errors)

    def test_a_saved_bundle_scans_to_the_same_report_and_holds_no_environment(self) -> None:
        live = logtriage("cluster", "--save=saved.tar.gz", "--concurrency=1")
        saved = logtriage("saved.tar.gz")
        self.assertEqual((live.code, len(live.problems)), (2, 1))
        self.assertEqual((saved.code, saved.report), (live.code, live.report))
        with tarfile.open(HOME / "saved.tar.gz") as bundle:
            contents = [content.read() for member in bundle if (content := bundle.extractfile(member))]
        self.assertNotIn(PASSWORD.encode(), b"".join(contents))

    def test_an_interrupt_reports_what_was_pulled(self) -> None:
        command = [os.environ[INSIDE], "cluster", "--format=json", "--concurrency=1"]
        command += ["--allow-partial", f"--write-baseline={HOME}/known.json"]
        # The lost node's kubelet now takes the call and never answers it.
        with (
            socket.create_server((sandbox.ADDRESS, 1)) as kubelet,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as pull,
        ):
            kubelet.settimeout(60)
            with kubelet.accept()[0]:
                pull.send_signal(signal.SIGINT)
                scan = Scan(0, json.loads(pull.communicate()[0]), "")
        self.assertEqual((pull.returncode, (HOME / "known.json").exists()), (2, False))
        self.assertRegex(" ".join(sorted(scan.problems)), "5 logs to go.*lost_stranded.*interrupted")
        self.assertGreater(scan.report["input"]["lines"], 0)

    def test_a_crash_loop_is_found_by_the_built_in_rules_and_its_last_run_is_read_once(self) -> None:
        create("Namespace", "looping")
        pod("looping", "job", "echo marker once; exit 1")
        self.addCleanup(kubectl, "delete", "pod", "job", "--namespace=looping", "--force")
        scans: list[Scan] = []

        def scan_within_a_back_off() -> bool:
            """Once the container has started again, there are two runs to read."""
            before = status_of("looping", "job")
            if "CrashLoopBackOff" not in before:
                return False
            scans.append(logtriage("cluster", "--namespace=looping"))
            return status_of("looping", "job") == before

        wait_for("a back-off that outlasts a scan", scan_within_a_back_off)
        self.assertEqual(scans[-1].markers, {"once": 1})
        done = subprocess.run(
            [os.environ[INSIDE], "cluster", "-n", "looping"], capture_output=True, text=True, check=False
        )
        self.assertIn("crash-loop", done.stdout)

    def test_it_only_reads(self) -> None:
        logtriage("cluster", "--context=developer", "--namespace=calm")
        requests = [json.loads(line) for line in (HOME / "audit.jsonl").read_text().split("\n")[:-1]]
        verbs = {request["verb"] for request in requests if request["user"].get("username") == "developer"}
        self.assertEqual(verbs, {"get", "list"})

    def test_what_kubectl_itself_prints_is_read_too(self) -> None:
        for name, arguments in {
            "dump.txt": ["cluster-info", "dump", "--namespaces=shop"],
            "dump.yaml": ["cluster-info", "dump", "--namespaces=shop", "--output=yaml"],
        }.items():
            cluster.write(name, kubectl(*arguments))
            scan = logtriage(name)
            self.assertEqual((scan.markers, scan.problems), ({"init": 1, "cart": 1, "restarted": 1}, []), name)
            self.assertTrue(scan.of("event") and scan.of("pod-status") and scan.of("node-status"), name)
        for arguments in (["get", "events"], ["get", "events.events.k8s.io", "-oyaml"], ["describe", "pod", "worker"]):
            cluster.write("events.txt", kubectl(*arguments, "--namespace=shop"))
            self.assertTrue(logtriage("events.txt").of("event"), arguments)


class Reasons(unittest.TestCase):
    """An application is broken in three ways, and the built-in rules must say what to fix and why."""

    @classmethod
    def setUpClass(cls) -> None:
        script, settings = serving(8080, probed=8080)
        deployment("store", "front", f"echo marker 8080; {script}", settings)
        deployment("store", "billing", 'echo starting; : "${DATABASE_URL?is not set}"; ' + STAY)
        deployment("store", "search", STAY, nodeSelector={"disk": "ssd"})
        kubectl("rollout", "status", "deployment/front", "--namespace=store", "--timeout=4m")
        wait_for("the back-off", lambda: "CrashLoopBackOff" in kubectl("get", "pods", "--namespace=store"))
        for reason in ("FailedScheduling", "Unhealthy"):
            wait_for(reason, partial(has_event, "store", reason))
        wait_for("stock's first minute", lambda: seconds_running("store", "stock") > 65)

    def test_each_deployment_leads_with_its_own_cause(self) -> None:
        for name, rule, reason, words in (
            ("billing", "crash-loop", None, ["DATABASE_URL: is not set"]),
            ("search", "pod-unschedulable", "node-selector", ["disk=ssd"]),
            ("stock", "probe-failed", "wrong-port", ["9556", "9555"]),
        ):
            with self.subTest(name):
                scan = scan_with("kubectl", "logtriage", "-n", "store", f"deploy/{name}")
                first = scan.report["incidents"][0]
                self.assertEqual((scan.code, first["rule"]), (1, rule))
                self.assertEqual(first["object"], {"kind": "Deployment", "namespace": "store", "name": name})
                self.assertTrue(reason in (None, first["reason"]), first["reason"])
                for word in words:
                    self.assertIn(word, first["summary"])

    def test_the_namespace_has_three_faults_and_its_healthy_part_passes(self) -> None:
        scan = scan_with(os.environ[INSIDE], "cluster", "-n", "store")
        roots = [found for found in scan.report["incidents"] if found["fails_gate"] and not found["caused_by"]]
        self.assertEqual(sorted(found["object"]["name"] for found in roots), ["billing", "search", "stock"])
        self.assertEqual(scan_with(os.environ[INSIDE], "cluster", "deploy/front").code, 0)
        self.assertEqual(logtriage("cluster", "deploy/front").markers, {"8080": 1})


def main() -> int:
    if INSIDE in os.environ:
        return 0 if unittest.main(exit=False, verbosity=2).result.wasSuccessful() else 1
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    missing = [program for program in cluster.PROGRAMS if not shutil.which(program)]
    if why := sandbox.obstacle() or (missing and f"not on PATH: {', '.join(missing)}"):
        print(f"SKIPPED the cluster test: {why}")
        return 0
    os.environ[INSIDE] = os.path.abspath(sys.argv[1])
    return sandbox.launch([sys.executable, "-B", __file__, *sys.argv[2:]])


if __name__ == "__main__":
    sys.exit(main())
