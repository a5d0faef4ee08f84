//! The logs that a pod has, and how each is asked for.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::object::{CONTAINER_LISTS, Object};
use crate::model::text::lossy;
use crate::model::time::Timestamp;

/// A kubelet's error is shorter.
const LAST_LINE: u64 = 4 << 10;

/// One run of one container.
pub(super) struct Log<'a> {
    pod: &'a Object,
    container: &'a str,
    run: u64,
    previous: bool,
    pub is_running: bool,
}

impl Log<'_> {
    pub fn all_of(pod: &Object) -> Vec<Log<'_>> {
        let mut logs = Vec::new();
        for status in CONTAINER_LISTS.iter().flat_map(|list| pod.list(list)) {
            let container = status["name"].as_str().unwrap_or_default();
            let (state, run) = (&status["state"], status["restartCount"].as_u64().unwrap_or(0));
            let is_running = state["running"].is_object();
            let ran_before = status["lastState"]["terminated"].is_object();
            let has_started = is_running || state["terminated"].is_object();
            if has_started && ran_before && run > 0 {
                logs.push(Log { pod, container, run: run - 1, previous: true, is_running: false });
            }
            // A waiting container's last run is its current log too, and is still found so after a restart.
            if has_started || ran_before {
                logs.push(Log { pod, container, run, previous: false, is_running });
            }
        }
        logs
    }

    /// As the node itself keeps it.
    pub fn path(&self) -> String {
        let Log { pod, container, run, .. } = self;
        let (node, uid) = (pod.text("/spec/nodeName"), pod.text("/metadata/uid"));
        format!("nodes/{node}/pods/{}_{}_{uid}/{container}/{run}.log", pod.namespace(), pod.name())
    }

    pub fn arguments(&self, since: Option<Timestamp>) -> Vec<String> {
        let always = [
            "logs".to_owned(),
            format!("pod/{}", self.pod.name()),
            format!("--namespace={}", self.pod.namespace()),
            format!("--container={}", self.container),
            format!("--previous={}", self.previous),
            "--timestamps".to_owned(),
        ];
        always.into_iter().chain(since.map(|since| format!("--since-time={since}"))).collect()
    }
}

/// Cuts off and returns the error with which a kubelet ends a log that it cannot read. Only that line has no time.
pub(super) fn take_kubelet_error(log: &mut File) -> io::Result<Option<String>> {
    let start = log.metadata()?.len().saturating_sub(LAST_LINE);
    let mut end = Vec::new();
    log.seek(SeekFrom::Start(start))?;
    log.read_to_end(&mut end)?;
    log.rewind()?;
    let last_line = memchr::memrchr(b'\n', end.trim_ascii_end()).map(|at| at + 1).or((start == 0).then_some(0));
    let Some(at) = last_line.filter(|at| end.get(*at).is_some_and(u8::is_ascii_alphabetic)) else { return Ok(None) };
    log.set_len(start + at as u64)?;
    Ok(Some(lossy(&end[at..]).trim().to_owned()))
}
