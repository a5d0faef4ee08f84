//! Runs the user's own kubectl, so that their kubeconfig and its credential plug-ins apply.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::model::report::INTERRUPTED;
use crate::model::text::lossy;

/// kubectl's own `--request-timeout` would cut a long log short, and makes it ignore a pod's service account.
const MAX_SILENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(5);

/// Told many times a second how many of how many "lists" or "logs" are done. `Break` ends the pull.
pub(crate) type Progress<'a> = dyn FnMut(usize, usize, &str) -> ControlFlow<()> + 'a;

/// Which cluster to ask, and as whom.
pub(crate) struct Access {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
}

pub(super) struct Kubectl<'a, 'p> {
    access: &'a Access,
    concurrency: NonZeroUsize,
    progress: &'a mut Progress<'p>,
    pub was_interrupted: bool,
}

impl<'a, 'p> Kubectl<'a, 'p> {
    pub fn new(access: &'a Access, concurrency: NonZeroUsize, progress: &'a mut Progress<'p>) -> Kubectl<'a, 'p> {
        Kubectl { access, concurrency, progress, was_interrupted: false }
    }

    /// Calls overlap, but `take` gets their answers in order. Gives the number of answers, less after an interrupt.
    pub fn each(
        &mut self,
        calls: &[Vec<String>],
        what: &str,
        mut take: impl FnMut(usize, Answer) -> io::Result<()>,
    ) -> io::Result<usize> {
        let (mut waiting, mut running) = (calls.iter(), VecDeque::new());
        for done in 0..calls.len() {
            let mut go_on = || {
                self.was_interrupted |= (self.progress)(done, calls.len(), what).is_break();
                if self.was_interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if go_on().is_break() {
                return Ok(done);
            }
            for arguments in waiting.by_ref().take(self.concurrency.get() - running.len()) {
                running.push_back(self.access.start(arguments)?);
            }
            if let Some(call) = running.pop_front() {
                take(done, call.finish(&mut go_on)?)?;
            }
        }
        Ok(calls.len())
    }
}

/// The namespace in which kubectl works when it is given none.
pub(crate) fn current_namespace(access: &Access) -> io::Result<String> {
    let call = access.start(&["config", "view", "--minify", "--output=jsonpath={.contexts[0].context.namespace}"])?;
    match call.finish(&mut || ControlFlow::Continue(()))? {
        Answer { failure: Some(why), .. } => Err(io::Error::other(why)),
        Answer { output, .. } => {
            let name = io::read_to_string(output)?;
            Ok(if name.trim().is_empty() { "default" } else { name.trim() }.to_owned())
        }
    }
}

impl Access {
    /// The output goes to files without a name, which need no reader and leave nothing behind.
    fn start(&self, arguments: &[impl AsRef<OsStr>]) -> io::Result<Call> {
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let child = Command::new("kubectl")
            .args(arguments)
            .args(self.kubeconfig.iter().flat_map(|path| [OsStr::new("--kubeconfig"), path.as_os_str()]))
            .args(self.context.iter().map(|context| format!("--context={context}")))
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?)
            .spawn()
            .map_err(|error| io::Error::new(error.kind(), format!("kubectl cannot be run from PATH: {error}")))?;
        Ok(Call { child: Running(child), output, errors })
    }
}

struct Call {
    child: Running,
    output: File,
    errors: File,
}

pub(super) struct Answer {
    /// All that came, also where the call then failed.
    pub output: File,
    pub failure: Option<String>,
}

impl Call {
    fn finish(mut self, go_on: &mut dyn FnMut() -> ControlFlow<()>) -> io::Result<Answer> {
        let (mut size, mut grew) = (0, Instant::now());
        let failure = loop {
            match self.child.0.try_wait()? {
                Some(status) if status.success() => break None,
                _ if go_on().is_break() => break Some(INTERRUPTED.to_owned()),
                Some(status) => break Some(self.complaint()?.unwrap_or(format!("kubectl ended with {status}"))),
                None if grew.elapsed() > MAX_SILENCE => {
                    let last_words = self.complaint()?.map(|text| format!(": {text}")).unwrap_or_default();
                    break Some(format!("kubectl gave nothing for {} seconds{last_words}", MAX_SILENCE.as_secs()));
                }
                None => std::thread::sleep(POLL),
            }
            let written = self.output.metadata()?.len();
            if written != size {
                size = written;
                grew = Instant::now();
            }
        };
        drop(self.child);
        self.output.rewind()?;
        Ok(Answer { output: self.output, failure })
    }

    /// kubectl's verdict is its last line; retries and warnings come before it.
    fn complaint(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        self.errors.rewind()?;
        self.errors.read_to_end(&mut bytes)?;
        Ok(lossy(&bytes).lines().map(str::trim).rfind(|line| !line.is_empty()).map(str::to_owned))
    }
}

/// No kubectl outlives the pull.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
