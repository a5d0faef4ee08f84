//! The blocks in which `kubectl cluster-info dump` prints each container's log.

use std::io::Read;
use std::sync::Arc;

use memchr::memmem;

use super::work::{OPENING_LENGTH, Resume, Work};
use crate::input::collector;
use crate::model::origin::Origin;
use crate::model::text::lossy;

const START: &str = "==== START logs for container ";
const END: &[u8] = b"==== END logs for container ";
const FAILURE: &str = "Request log error: ";
/// A longer line is passed on in pieces.
const PIECE: usize = 64 << 10;

/// The container and the `namespace/pod` that a start marker names.
pub(super) fn started(line: &[u8]) -> Option<(&str, &str)> {
    let line = std::str::from_utf8(line.trim_ascii()).ok()?;
    line.strip_prefix(START)?.strip_suffix(" ====")?.split_once(" of pod ")
}

pub(super) struct Block {
    /// `namespace/pod/container`
    name: String,
    origin: Arc<Origin>,
    is_empty: bool,
}

impl Block {
    pub fn open(work: &mut Work<impl Read>) -> Option<Block> {
        let line = work.input.peek_line(OPENING_LENGTH);
        let (container, pod) = started(line)?;
        let (name, length) = (format!("{pod}/{container}"), line.len());
        let (namespace, pod) = pod.split_once('/').map_or((None, pod), |(namespace, pod)| (Some(namespace), pod));
        let [namespace, pod, container] = [namespace, Some(pod), Some(container)].map(|name| name.map(str::to_owned));
        let origin = Arc::new(Origin { namespace, pod, container, ..Origin::default() });
        work.input.advance(length);
        work.input.commit();
        Some(Block { name, origin, is_empty: true })
    }

    pub fn step(&mut self, work: &mut Work<impl Read>) -> Option<Resume> {
        let end_marker = memmem::Finder::new(END);
        loop {
            let number = work.input.line();
            let line = work.input.peek_line(PIECE);
            if line.is_empty() || (line.starts_with(b"=") && started(line).is_some()) {
                work.damaged(|| format!("the log of {} ends early", self.name));
                return Some(Resume::Lines);
            }
            // The marker follows a last line that lacks its newline on that same line.
            let end = end_marker.find(line);
            let length = if line.len() == PIECE && end.is_none() { PIECE - OPENING_LENGTH } else { line.len() };
            let text = &line[..end.unwrap_or(length)];
            let failure = std::mem::take(&mut self.is_empty).then(|| failure(text)).flatten();
            if let Some(why) = failure {
                if collector::log_is_missing(&why) && !why.contains("unknown reason") {
                    work.damage.get_or_insert(format!("the log of {} was not collected: {why}", self.name));
                }
            } else {
                work.output.text(number, text, Some(&self.origin));
            }
            work.input.advance(length);
            work.input.commit();
            if end.is_some() {
                return Some(Resume::Lines);
            } else if memchr::memchr(b'\n', work.input.rest()).is_none() {
                return None;
            }
        }
    }
}

/// What kubectl wrote in place of a log.
fn failure(first_line: &[u8]) -> Option<String> {
    Some(lossy(first_line.strip_prefix(FAILURE.as_bytes())?).trim().to_owned())
}
