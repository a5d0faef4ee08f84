//! No shortcut may change what a line is taken for.

use super::{Unwrapper, Wrapping, logrus, peel_one, pod_prefix};
use crate::format::odd_lines::{assert_loses_nothing, odd_lines};
use crate::format::{Format, Formats, Header};

#[test]
fn remembering_lines_changes_nothing() {
    let formats = Formats::default();
    let (mut with_memory, mut without, mut known) = (Unwrapper::with_memory(&formats), Unwrapper::new(&formats), 0);
    let outcome = |unwrapper: &mut Unwrapper, line: &[u8]| {
        let line = unwrapper.unwrap(line, false);
        (line.text.to_vec(), line.header, line.wrapping.time, line.wrapping.origin())
    };
    for line in odd_lines(100_000) {
        let expected = outcome(&mut without, &line);
        if let Some(header) = with_memory.known_header(&line) {
            assert_eq!((&expected.0, expected.1), (&line, header), "{}", line.escape_ascii());
            known += 1;
        }
        assert_eq!(outcome(&mut with_memory, &line), expected, "{}", line.escape_ascii());
    }
    assert!(known > 1000, "only {known} lines were remembered");
}

#[test]
fn a_key_that_was_seen_with_one_name_is_known_with_another() {
    let mut unwrapper = Unwrapper::with_memory(&Formats::default());
    for line in ["  Image:  shop/cart:1.4", "error: false", "Normal Started: lately"] {
        unwrapper.unwrap(line.as_bytes(), false);
    }
    let lines = ["  Image:  shop/till:2.0", "  Image:  ERROR pulling", "error: timeout", "Normal Started: 10m30s"];
    assert_eq!(lines.map(|line| unwrapper.known_header(line.as_bytes())), [Some(Header::NONE), None, None, None]);
}

/// Whether the line has this header, with no envelope before it and no record inside it.
fn is_plainly(header: Option<Header>, line: &[u8]) -> bool {
    let (wrapping, out) = (&mut Wrapping::default(), &mut Vec::new());
    let is_logfmt = header.is_some_and(|header| header.format == Format::Logfmt);
    let is_wrapped =
        peel_one(line, wrapping, out).is_some() || is_logfmt && logrus::peel(line, wrapping, out).is_some();
    !is_wrapped && Formats::default().header_of(line).is_none() && Header::leading(line) == header
}

#[test]
fn a_listed_event_is_known_at_a_glance_as_by_the_long_way() {
    let glance = |line: &[u8]| Header::of_listed_event(line, &Formats::default());
    for start in ["5m Normal ", "12h  "] {
        let row = |line: &[u8]| [start.as_bytes(), line].concat();
        assert_loses_nothing(|line| is_plainly(glance(&row(line)), &row(line)), |line| glance(&row(line)).is_some());
    }
}

#[test]
fn a_routine_line_of_logrus_is_known_at_a_glance_as_by_the_long_way() {
    let record = |message: &[u8]| [b"time=\"2026-03-14T09:26:53Z\" level=info msg=\"", message].concat();
    let glance = |line: &[u8]| Header::usual(line, &Formats::default()).filter(|it| it.format == Format::Logfmt);
    assert_loses_nothing(
        |text| is_plainly(glance(&record(text)), &record(text)),
        |text| glance(&record(text)).is_some(),
    );
}

#[test]
fn a_frame_is_known_at_a_glance_as_by_the_long_way() {
    let formats = Formats::default();
    let is_bare =
        |line: &[u8]| is_plainly(None, line) && pod_prefix::stern(line, &formats, &mut Wrapping::default()).is_none();
    for start in ["\tat ", "\tat shop.Cart.<init>(", "\tat java.base/a.B$1.c(B.java:7) "] {
        let frame = |line: &[u8]| [start.as_bytes(), line, b"("].concat();
        assert_loses_nothing(|line| is_bare(&frame(line)), |line| Header::of_frame(&frame(line), &formats).is_some());
    }
}
