//! Texts that the search for literals must know of, though no rule asks for them.

/// Each stands where one JSON or logfmt record ends and the next begins; the last four inside a JSON string.
pub(crate) const SEAMS: [&str; 8] = [
    r#"} {"level":"#,
    r#"} {"ts":1"#,
    r#"} {"time":"#,
    r#" time="20"#,
    r#"} {\"level"#,
    r#"} {\"ts\""#,
    r#"} {\"time"#,
    r#" time=\"20"#,
];

/// The keys that the parser gives an Event's record, whether or not its text has them. The last is put together from
/// others.
pub(crate) const EVENT_KEYS: [&str; 9] =
    ["type", "reason", "kind", "namespace", "name", "source", "node", "container", "pod"];
