//! Decides whether a file that is not packed holds a log, and says so where a log should have been.

use std::io::Read;
use std::ops::ControlFlow::{self, Continue};

use super::collector::{self, Note};
use super::content::{self, SECOND_LOOK, SIGNATURE};
use super::deliver::{Expected, deliver};
use super::document::calls_for_documents;
use super::file::Input;
use super::flaws::Ends;
use super::head::Head;
use super::layout::Missing;
use super::{LeftOut, Sink, encoding, name, own, prose};
use crate::model::report::NOT_COLLECTED;

/// Why a file is not read.
enum Refusal {
    LeftOut(LeftOut),
    Problem(String),
    Notice(String),
    /// There was no log to get.
    Nothing,
}

pub(super) fn read(input: Input<'_>, bytes: Head<&mut dyn Read>, sink: &mut dyn Sink) -> ControlFlow<()> {
    let has_more_than_a_mark = bytes.seen().len() > encoding::MARK_LENGTH;
    let mut head = Head::new(encoding::decoded(bytes));
    // The decoder gives its first bytes apart from the rest.
    head.look(|bytes| bytes.len() > encoding::MARK_LENGTH || !has_more_than_a_mark);
    // A log that was truncated under its writer begins with NULs.
    let is_padded = head.skip_while(|byte| byte == 0) > 0;
    let refusal = no_text(input, &mut head)
        .or_else(|| stand_in(input, &mut head, is_padded).map(not_collected))
        .or_else(|| collector_errors(input, &mut head))
        .or_else(|| own::is_output(&mut head, !input.named).then_some(Refusal::LeftOut(LeftOut::Manifest)));
    let Some(refusal) = refusal else { return read_log(input, head, sink) };
    let path = input.path.trim_end_matches(".not-collected").trim_end_matches(".not-listed");
    match refusal {
        Refusal::LeftOut(why) => sink.left_out(why),
        Refusal::Problem(message) => sink.problem(path, message),
        Refusal::Notice(message) => sink.notice(format!("{path}: {message}")),
        Refusal::Nothing => {}
    }
    Continue(())
}

fn read_log(input: Input<'_>, mut head: Head<impl Read>, sink: &mut dyn Sink) -> ControlFlow<()> {
    let stream = input.stream();
    let failure = match collector::note(&mut head, &stream) {
        Some(Note::Nothing) => return Continue(()),
        Some(Note::Failure(why)) => Some(why),
        None => name::is_like_an_archive(input.path).then(|| "it is text, not an archive".to_owned()),
    };
    // It is read all the same, because a rule may know the cause.
    failure.iter().for_each(|why| sink.problem(input.path, format!("{NOT_COLLECTED}: {why}")));
    let is_meant_as_a_log = input.named || (name::is_like_a_text_log(input.path) && stream.origin.is_empty());
    let may_be_a_slip = is_meant_as_a_log && !stream.previous && failure.is_none();
    if input.is_prose() {
        return deliver(input, Expected::Prose, stream, &mut head, sink);
    }
    let mut text = Ends::new(head);
    let flow = deliver(input, Expected::Log, stream, &mut text, sink);
    let start = text.start();
    if may_be_a_slip && !start.trim_ascii().is_empty() && !calls_for_documents(start) && !prose::holds_records(start) {
        sink.notice(format!("{}: no line had a time or a known format", input.path));
    }
    text.loss().into_iter().for_each(|loss| sink.problem(input.path, loss));
    text.disfigurement().into_iter().for_each(|change| sink.notice(format!("{}: {change}", input.path)));
    flow
}

fn not_collected(why: &str) -> Refusal {
    Refusal::Problem(format!("{NOT_COLLECTED}: {why}"))
}

fn no_text(input: Input<'_>, head: &mut Head<impl Read>) -> Option<Refusal> {
    let problem = |message: &str| Some(Refusal::Problem(message.to_owned()));
    let start = head.look(|bytes| bytes.len() >= SIGNATURE || bytes.contains(&b'\n'));
    if encoding::is_unmarked_utf16(&start[..start.len().min(SIGNATURE)]) {
        return problem("it is UTF-16 with no byte-order mark; convert it to UTF-8 with iconv");
    }
    let is_settled =
        |bytes: &[u8]| bytes.len() >= SECOND_LOOK || (bytes.len() < SIGNATURE && content::holds_lines(bytes));
    if !content::looks_binary(start) || content::holds_lines(head.look(is_settled)) {
        return None;
    }
    // Damage to a compressed log often comes out as noise first.
    match head.take_error() {
        Some(error) => problem(&error.to_string()),
        None if input.is_named_as_packed() => problem("its start is damaged: no known format fits it"),
        None if name::is_like_a_wrapped_archive(input.path) => {
            problem("it is named like an archive that is encrypted or in parts; decrypt or join it first")
        }
        None if name::is_like_a_text_log(input.path) => {
            problem("it is named like a log, but is not text and no known format fits it")
        }
        None => Some(Refusal::LeftOut(LeftOut::Binary)),
    }
}

/// What a failed download or a crash left under the name of a log or an archive.
fn stand_in(input: Input<'_>, head: &mut Head<impl Read>, is_padded: bool) -> Option<&'static str> {
    let is_packed = input.is_named_as_packed() || name::is_like_an_archive(input.path);
    let is_wanted = || is_packed || name::is_like_a_text_log(input.path) || (input.named && !input.role.is_prose);
    let is_text_by_name = || input.path.ends_with(".txt") || input.stream().origin.component.is_some();
    // A client may have unpacked a log that kept its name, so only a short answer without a time is no log.
    let is_short_answer = |start: &[u8]| start.len() < SIGNATURE && !content::has_clock(start);
    match head.seen() {
        _ if head.has_error() => None,
        [] | b"\n" if is_padded && (is_wanted() || is_text_by_name()) => Some("it holds nothing but NUL bytes"),
        [] => is_packed.then_some("it is empty"),
        start if content::is_web_page(start) && is_wanted() && !own::opens_report(start) => Some("it is a web page"),
        _ => (is_packed && is_short_answer(head.first(SIGNATURE))).then_some("it is a short text, and not packed"),
    }
}

fn collector_errors(input: Input<'_>, head: &mut Head<impl Read>) -> Option<Refusal> {
    let missing = input.role.lists_errors?;
    let errors = collector::listed_errors(input.path, head.first(SECOND_LOOK))?;
    let error = errors.iter().map(|it| it.trim()).find(|it| !it.is_empty() && collector::log_is_missing(it));
    Some(match (error, missing) {
        (Some(error), Missing::Needed) => not_collected(error),
        (Some(error), Missing::Optional) => Refusal::Notice(format!("judged without: {error}")),
        (None, _) => Refusal::Nothing,
    })
}
