//! Gives a file's text to the sink in the way that fits it: as documents, as sections or as lines.

use std::io::{self, BufReader, Read};
use std::ops::ControlFlow::{self, Continue};

use super::content::SECOND_LOOK;
use super::document::{Documents, calls_for_documents};
use super::file::Input;
use super::head::Head;
use super::minikube::{self, Section, Sections};
use super::printout::Printouts;
use super::{Item, LeftOut, Lines, Sink, Stream, prose};

/// What a file's name and place lead one to expect.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expected {
    Log,
    Prose,
}

pub(super) fn deliver(
    input: Input<'_>,
    expected: Expected,
    stream: Stream,
    text: &mut dyn Read,
    sink: &mut dyn Sink,
) -> ControlFlow<()> {
    let mut head = Head::new(text);
    let start = head.look(|bytes| !bytes.is_empty());
    if calls_for_documents(start) {
        documents(input, expected, stream, &mut head, sink)
    } else if minikube::opens(start) && !is_containers(&stream) {
        sections(stream, &mut head, sink)
    } else if expected == Expected::Prose
        && !prose::quotes_a_log(input.path, head.first(SECOND_LOOK))
        && !head.has_error()
    {
        sink.left_out(LeftOut::Manifest);
        Continue(())
    } else {
        lines(stream, &mut head, sink)
    }
}

/// What a container printed may be of any cluster, such as one that a test there started.
fn is_containers(stream: &Stream) -> bool {
    stream.origin.pod.is_some() || stream.origin.container.is_some()
}

fn lines(stream: Stream, text: &mut dyn Read, sink: &mut dyn Sink) -> ControlFlow<()> {
    if is_containers(&stream) {
        return sink.stream(stream, text);
    }
    let mut printouts = Printouts::new(&stream.path, stream.origin.node.clone(), text);
    printouts.watch_from(stream.lines_before + 1, b"");
    let flow = sink.stream(stream, &mut printouts);
    printouts.finish().into_iter().for_each(|state| sink.state(state));
    flow
}

fn sections(file: Stream, text: &mut dyn Read, sink: &mut dyn Sink) -> ControlFlow<()> {
    let path = file.path.clone();
    for section in Sections::new(file, BufReader::new(text)) {
        match section {
            Ok(Section::Text(stream, text)) => lines(stream, &mut &text[..], sink)?,
            Ok(Section::Entries(stream, entries)) => {
                sink.items(stream, &mut entries.into_iter().map(Item::Entry).map(Ok))?
            }
            Err(error) => sink.problem(&path, error.to_string()),
        }
    }
    Continue(())
}

/// Delivers the items, unless they turn out to be objects alone, or prose around them.
fn documents(
    input: Input<'_>,
    expected: Expected,
    stream: Stream,
    source: &mut dyn Read,
    sink: &mut dyn Sink,
) -> ControlFlow<()> {
    let (mut documents, is_prose) = (Documents::of_whole_file(input.path, source), expected == Expected::Prose);
    let (mut first, mut text_length, mut is_log) = (Vec::new(), 0, false);
    while !is_log && text_length < SECOND_LOOK {
        let Some(item) = documents.next() else { break };
        let text = match &item {
            Ok(Item::State(state)) => {
                sink.state(state.clone());
                continue;
            }
            Ok(item) => item.text().map(<[u8]>::trim_ascii),
            Err(_) => None,
        };
        is_log =
            text.is_none_or(|text| if is_prose { prose::quotes_a_log(input.path, text) } else { !text.is_empty() });
        text_length += text.map_or(0, <[u8]>::len);
        first.push(item);
    }
    if is_log || !(is_prose || documents.saw_manifest()) {
        return items(stream, &mut first.into_iter().chain(documents), sink);
    }
    for item in documents {
        if let Ok(Item::State(state)) = item {
            sink.state(state);
        }
    }
    sink.left_out(LeftOut::Manifest);
    Continue(())
}

fn items(stream: Stream, items: &mut dyn Iterator<Item = io::Result<Item>>, sink: &mut dyn Sink) -> ControlFlow<()> {
    if is_containers(&stream) {
        return sink.items(stream, items);
    }
    let mut printouts = Printouts::new(&stream.path, stream.origin.node.clone(), ());
    let mut watched = items.inspect(|item| {
        if let Ok(Item::Lines(Lines { line, text, origin: None })) = item {
            printouts.watch_from(*line, text);
        }
    });
    let flow = sink.items(stream, &mut watched);
    printouts.finish().into_iter().for_each(|state| sink.state(state));
    flow
}
