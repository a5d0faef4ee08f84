//! `minikube logs` prints many logs as one text, each under a heading such as `==> etcd [0f3a77aa] <==`.

mod host;

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use super::printout::Printouts;
use super::{Entry, Stream};
use crate::cluster::{ClusterState, Object};
use crate::model::origin::Origin;

/// A longer section is handed on in pieces.
const PIECE: usize = 16 << 20;
/// A prompt or a warning may come before the first heading.
const PREAMBLE_LINES: usize = 10;
/// One of these is the first heading. `tail` writes headings of the same shape over the names of files.
const FIRST_HEADINGS: [&str; 6] = ["Audit", "Last Start", "Docker", "CRI-O", "container status", "coredns"];
/// The sections of containers are those of the cluster's own add-ons. Older tables show no namespace.
const NAMESPACES: [(&str, &str); 3] = [
    ("kubernetes-dashboard", "kubernetes-dashboard"),
    ("controller_ingress", "ingress-nginx"),
    ("gcp-auth", "gcp-auth"),
];

pub(super) fn opens(start: &[u8]) -> bool {
    let mut lines = start.split(|byte| *byte == b'\n').take(PREAMBLE_LINES);
    lines.find_map(Heading::of).is_some_and(|heading| FIRST_HEADINGS.contains(&&*heading.name))
}

#[derive(Clone, Default)]
struct Heading {
    name: String,
    container_id: Option<String>,
    /// Older versions put `* ` before the heading and before lines under it.
    has_bullet: bool,
}

impl Heading {
    fn of(line: &[u8]) -> Option<Heading> {
        let bare = line.strip_prefix(b"* ");
        let title = bare.unwrap_or(line).strip_prefix(b"==> ")?.trim_ascii_end().strip_suffix(b" <==")?;
        let title = std::str::from_utf8(title).ok()?;
        let (name, id) = title.split_once(" [").map_or((title, None), |(name, id)| (name, Some(id)));
        let container_id = id.map(|id| id.trim_matches(['"', ']']).to_owned());
        // nginx and others print `==> /var/log/access.log <==` in their own logs.
        (!name.contains(['/', '.'])).then(|| Heading {
            name: name.to_owned(),
            container_id,
            has_bullet: bare.is_some(),
        })
    }
}

pub(super) enum Section {
    Text(Stream, Vec<u8>),
    /// minikube's own log, which is the only one on the host's clock.
    Entries(Stream, Vec<Entry>),
}

pub(super) struct Sections<R> {
    source: R,
    file: Stream,
    /// Of the section that comes next. None at the end.
    heading: Option<Heading>,
    lines_read: u64,
    error: Option<io::Error>,
    node: Option<String>,
    /// The rows of `container status`.
    containers: Vec<Object>,
}

impl<R: BufRead> Sections<R> {
    pub fn new(file: Stream, source: R) -> Sections<R> {
        let heading = Some(Heading::default());
        Sections { source, file, heading, lines_read: 0, error: None, node: None, containers: Vec::new() }
    }

    /// The text up to the next heading.
    fn body(&mut self, heading: &Heading) -> Vec<u8> {
        let (mut text, mut line) = (Vec::new(), Vec::new());
        while text.len() < PIECE {
            line.clear();
            self.error = self.source.by_ref().take(PIECE as u64).read_until(b'\n', &mut line).err();
            self.lines_read += u64::from(line.ends_with(b"\n"));
            self.heading = Heading::of(&line);
            if self.heading.is_none() {
                text.extend(line.strip_prefix(b"* ").filter(|_| heading.has_bullet).unwrap_or(&line));
            }
            if line.is_empty() || self.heading.is_some() || self.error.is_some() {
                return text;
            }
        }
        self.heading = Some(heading.clone());
        text
    }

    fn learn(&mut self, heading: &Heading, text: &[u8]) {
        match &*heading.name {
            "Docker" | "CRI-O" | "containerd" | "kubelet" => {
                self.node = self.node.take().or_else(|| journal_host(text))
            }
            "container status" => {
                let mut table = Printouts::new(&self.file.path, None, text);
                let _ = io::copy(&mut table, &mut io::sink());
                self.containers.extend(table.finish().into_iter().filter_map(|state| match state {
                    ClusterState::Object(row) => Some(Object::clone(&row)),
                    _ => None,
                }));
            }
            _ => {}
        }
    }

    fn stream(&self, heading: &Heading, lines_before: u64) -> Stream {
        let Heading { name, container_id, .. } = heading;
        let log = format!("{}#{name}{}", self.file.log, container_id.as_deref().unwrap_or_default());
        let mut stream = Stream { log, lines_before, ..self.file.clone() };
        stream.origin = Origin { node: self.node.clone(), ..Origin::default() }.into();
        match (&**name, container_id) {
            (_, Some(id)) => self.describe_container(name, id, &mut stream),
            ("" | "container status" | "kernel", _) => {}
            // It describes every node.
            ("describe nodes", _) => Arc::make_mut(&mut stream.origin).node = None,
            (name, _) => Arc::make_mut(&mut stream.origin).component = Some(component(name).to_owned()),
        }
        stream
    }

    fn describe_container(&self, name: &str, id: &str, stream: &mut Stream) {
        // The heading and the table cut the id at different lengths.
        let row = self.containers.iter().find(|row| row.id.name.starts_with(id) || id.starts_with(&row.id.name));
        let shown = |pointer| row.and_then(|row| row.text(pointer)).map(str::to_owned);
        let usual_namespace = NAMESPACES.iter().find(|(add_on, _)| *add_on == name).map_or("kube-system", |it| it.1);
        let origin = Arc::make_mut(&mut stream.origin);
        origin.namespace = Some(row.and_then(Object::namespace).unwrap_or(usual_namespace).to_owned());
        origin.pod = shown("/spec/pod");
        origin.container = shown("/spec/container").or(Some(name.to_owned()));
        origin.component = origin.container.clone();
        stream.previous = shown("/status/state").is_some_and(|state| state == "Exited");
        stream.run = row.and_then(|row| row.at("/status/attempt").as_i64()?.try_into().ok());
    }
}

impl<R: BufRead> Iterator for Sections<R> {
    type Item = io::Result<Section>;

    fn next(&mut self) -> Option<io::Result<Section>> {
        loop {
            if let Some(error) = self.error.take() {
                return Some(Err(error));
            }
            let (heading, lines_before) = (self.heading.take()?, self.lines_read);
            let text = self.body(&heading);
            self.learn(&heading, &text);
            let stream = self.stream(&heading, lines_before);
            return Some(Ok(match &*heading.name {
                // The commands that the user has ever run say nothing of the cluster.
                name if name == "Audit" || text.trim_ascii().is_empty() => continue,
                "Last Start" => {
                    Section::Entries(Stream { lines_before: 0, ..stream }, host::entries(&text, lines_before))
                }
                _ => Section::Text(stream, text),
            }));
        }
    }
}

fn component(section: &str) -> &str {
    match section {
        "Last Start" => "minikube",
        "Docker" => "dockerd",
        "CRI-O" => "crio",
        "dmesg" => "kernel",
        name => name,
    }
}

fn journal_host(text: &[u8]) -> Option<String> {
    let mut unwrapper = crate::format::Unwrapper::default();
    text.split(|byte| *byte == b'\n')
        .take(PREAMBLE_LINES)
        .find_map(|line| unwrapper.unwrap(line, true).wrapping.origin().node)
}
