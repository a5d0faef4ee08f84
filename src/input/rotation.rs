//! Which files are parts of one log, and in what order they were written.

use std::cmp::Reverse;

use crate::model::text::lossy;

const COMPRESSED: [&str; 5] = [".gz", ".zst", ".zstd", ".xz", ".bz2"];

/// Where a file stands among the parts of its log; the oldest sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Age {
    Dated(String),
    /// logrotate counts upwards into the past.
    Numbered(Reverse<u32>),
    Live,
}

/// The name of the log that the file `name` is a part of, and which part.
pub(super) fn split(name: &str) -> (String, Age) {
    let name = without_compression(name);
    if let Some((log, date)) = split_date(name) {
        return (log.to_owned(), Age::Dated(date.to_owned()));
    }
    // The API server's audit log and containerd's put the date before the extension.
    if let Some((log, date)) = name.strip_suffix(".log").and_then(split_date)
        && date.contains('T')
    {
        return (format!("{log}.log"), Age::Dated(date.to_owned()));
    }
    if let Some((log, number)) = name.rsplit_once('.')
        && log.ends_with(|last: char| last.is_ascii_alphabetic())
        && let (1..=3, Ok(number)) = (number.len(), number.parse())
    {
        return (log.to_owned(), Age::Numbered(Reverse(number)));
    }
    (name.to_owned(), Age::Live)
}

pub(crate) fn without_compression(name: &str) -> &str {
    COMPRESSED.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}

/// The kubelet's half-written copy of a rotated file, whose original is still there.
pub(super) fn is_temporary(name: &str) -> bool {
    name.strip_suffix(".tmp").and_then(split_date).is_some_and(|(log, _)| log.ends_with(".log"))
}

/// Splits off an ending such as `.20260314-092653`, `-20260314` or `-2026-03-14T09-26-53.589`.
fn split_date(name: &str) -> Option<(&str, &str)> {
    let starts =
        name.as_bytes().array_windows().enumerate().filter(|(_, there)| matches!(there, [b'.' | b'-', b'2', b'0']));
    starts.map(|(at, _)| (&name[..at], &name[at + 1..])).find(|(log, date)| {
        !log.is_empty()
            && date.bytes().filter(u8::is_ascii_digit).count() >= 8
            && date.bytes().all(|byte| byte.is_ascii_digit() || b"-.T_:".contains(&byte))
    })
}

/// A key under which `2.log` sorts before `10.log`.
pub(super) fn natural(name: &str) -> Vec<(usize, String)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let rank = |run: &[u8]| if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
    runs.map(|run| (rank(run), lossy(run).into_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_a_log_share_its_name_and_sort_oldest_first() {
        for (log, parts) in [
            ("0.log", &["0.log.20260313-235959.gz", "0.log.20260314-092653", "0.log"][..]),
            ("syslog", &["syslog.10.gz", "syslog.2.gz", "syslog.1", "syslog"]),
            ("messages", &["messages-20260307.xz", "messages-20260314", "messages"]),
            ("audit.log", &["audit-2026-03-14T09-26-53.589.log.gz", "audit-2026-03-14T11-00-00.000.log", "audit.log"]),
        ] {
            let split: Vec<_> = parts.iter().map(|part| split(part)).collect();
            assert!(split.iter().all(|(name, _)| name == log), "{split:?}");
            assert!(split.is_sorted_by(|a, b| a.1 < b.1), "{split:?}");
        }
    }

    #[test]
    fn addresses_restarts_and_runs_are_logs_of_their_own() {
        for name in ["node-10.0.0.1", "1.log", "run-20260314.log", "job-2048"] {
            assert_eq!(split(name), (name.to_owned(), Age::Live));
        }
    }
}
