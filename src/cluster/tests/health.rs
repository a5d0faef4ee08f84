use super::*;

/// A scheduled pod whose readiness last changed at this time of the day.
fn pod(name: &str, is_ready: bool, since: &str, container: &str, status: &str) -> Object {
    let ready = if is_ready { "True" } else { "False" };
    let yaml = format!(
        "{{spec: {{nodeName: n1, containers: [{{name: app, {container}}}]}}, status: {{phase: Running,
          conditions: [{{type: Ready, status: '{ready}', lastTransitionTime: '2026-03-04T{since}Z'}}],
          containerStatuses: [{{name: app, ready: {is_ready}, {status}}}]}}}}"
    );
    let mut pod = whole(name, &yaml);
    let owner = crate::value::map! {"kind": "StatefulSet", "name": "db"};
    std::sync::Arc::make_mut(&mut pod.body)["metadata"]["ownerReferences"] = [owner].into();
    pod
}

fn running(since: &str) -> String {
    format!("state: {{running: {{startedAt: '2026-03-04T{since}Z'}}}}")
}

fn word(objects: &[Object]) -> &'static str {
    inventory(objects, &["Pod"]).health(&objects[0].id).word()
}

#[test]
fn a_pod_that_is_not_ready_has_the_time_that_its_probes_allow() {
    let (probed, patient) = ("readinessProbe: {}", "startupProbe: {failureThreshold: 60}");
    for (since, container, expected) in [
        ("11:59:30", probed, "starting"),
        ("11:58:30", probed, "unwell"),
        ("11:52:00", patient, "starting"),
        ("11:49:00", patient, "unwell"),
    ] {
        assert_eq!(word(&[pod("Pod a/db-0", false, since, container, &running(since))]), expected, "{since}");
    }
    let waiting =
        |since, reason| pod("Pod a/db-0", false, since, "", &format!("state: {{waiting: {{reason: {reason}}}}}"));
    assert_eq!(word(&[waiting("11:57:00", "ContainerCreating")]), "starting");
    assert_eq!(word(&[waiting("11:50:00", "ContainerCreating")]), "unwell");
    assert_eq!(word(&[waiting("11:59:59", "ErrImagePull")]), "unwell");
}

#[test]
fn a_ready_pod_is_well_once_it_has_outlived_its_last_short_run() {
    let after = |began, restarted| {
        let run = format!("startedAt: '2026-03-04T{began}Z', finishedAt: '2026-03-04T{restarted}Z'");
        let status = format!("restartCount: 1, {}, lastState: {{terminated: {{{run}}}}}", running(restarted));
        pod("Pod a/db-0", true, restarted, "", &status)
    };
    assert_eq!(word(&[after("11:59:00", "11:59:35")]), "unknown");
    assert_eq!(word(&[after("11:55:00", "11:55:35")]), "well");
    assert_eq!(word(&[after("02:00:00", "11:59:35")]), "well");
    let set = whole("StatefulSet a/db", "{status: {readyReplicas: 1}}");
    assert_eq!(word(&[set, after("11:59:00", "11:59:35")]), "unknown");
}

#[test]
fn a_workload_is_down_only_when_no_pod_serves_and_one_should() {
    let set = whole("StatefulSet a/db", "{spec: {replicas: 2}, status: {replicas: 2}}");
    let crashing = pod("Pod a/db-0", false, "11:00:00", "", "state: {waiting: {reason: CrashLoopBackOff}}");
    let starting = pod("Pod a/db-0", false, "11:59:50", "", &running("11:59:50"));
    let serving = pod("Pod a/db-1", true, "11:00:00", "", &running("11:00:00"));
    let failed_once = whole("Pod a/db-0", "{status: {phase: Failed}}");
    let is_down = |objects: &[Object]| inventory(objects, &["Pod"]).has_no_ready_pod(&id("Pod a/db-0"));
    assert!(is_down(&[set.clone(), crashing.clone()]));
    assert!(is_down(std::slice::from_ref(&crashing)));
    assert!(!is_down(&[set.clone(), crashing, serving]));
    assert!(!is_down(&[set, starting]));
    assert!(!is_down(&[failed_once]));
}

#[test]
fn a_failure_that_was_made_good_is_gone() {
    let job = |minute, outcome| {
        row(
            &format!("Job a/backup-2954364{minute}"),
            &format!("{{status: {{conditions: [{{type: {outcome}, status: 'True'}}]}}}}"),
        )
    };
    assert_eq!(word(&[job(1, "Failed"), job(2, "Complete")]), "gone");
    assert_eq!(word(&[job(2, "Failed"), job(1, "Complete")]), "unwell");
    let evicted = row("Pod a/db-0", "{status: {phase: Failed}}");
    assert_eq!(word(&[evicted.clone(), pod("Pod a/db-1", true, "11:00:00", "", "")]), "gone");
    assert_eq!(word(&[evicted]), "unwell");
}

#[test]
fn a_custom_resource_is_judged_by_its_standard_conditions() {
    let old = "lastTransitionTime: '2026-03-04T11:00:00Z'";
    for (spec, conditions, expected) in [
        ("{}", format!("{{type: Ready, status: 'True', {old}}}"), "well"),
        ("{}", format!("{{type: Ready, status: 'False', {old}}}"), "unwell"),
        ("{}", format!("{{type: Ready, status: 'False', lastTransitionTime: '{NOON}'}}"), "starting"),
        ("{}", format!("{{type: Available, status: 'True'}}, {{type: Degraded, status: 'True', {old}}}"), "unwell"),
        ("{suspend: true}", format!("{{type: Ready, status: 'False', {old}}}"), "unknown"),
        ("{}", "{type: Shiny, status: 'False'}".to_owned(), "unknown"),
    ] {
        let yaml = format!("{{spec: {spec}, status: {{conditions: [{conditions}]}}}}");
        assert_eq!(word(&[whole("Database a/orders", &yaml)]), expected, "{yaml}");
    }
}

#[test]
fn a_claim_may_wait_for_its_first_pod() {
    let claim = whole("PersistentVolumeClaim a/data", "{spec: {storageClassName: local}, status: {phase: Pending}}");
    let class = whole("StorageClass local", "{volumeBindingMode: WaitForFirstConsumer}");
    let user = whole("Pod a/db", "{spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}");
    assert_eq!(word(&[claim.clone(), class.clone()]), "starting");
    assert_eq!(word(&[claim, class, user]), "unwell");
}
