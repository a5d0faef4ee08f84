//! The output of `systemctl status`.

use super::found::{Found, Place};
use super::values::{ago, count};
use crate::cluster::Detail;
use crate::model::object::ObjectRef;
use crate::model::time::Timestamp;
use crate::value::map;

/// Begins the line under the unit's name.
pub(super) const FIRST_KEY: &str = "Loaded: ";

pub(super) struct UnitStatus {
    name: String,
    place: Place,
    loaded: String,
    active: String,
    exit_code: Option<i64>,
    /// From the first journal line under the status.
    host: Option<String>,
}

impl UnitStatus {
    /// `heading` is `● kubelet.service - The node agent`, behind any of several bullets.
    pub fn new(heading: &str, loaded: &str, place: Place) -> Option<UnitStatus> {
        let name = heading.split_whitespace().take(2).find_map(|word| word.strip_suffix(".service"))?.to_owned();
        let place = Place { line: place.line.saturating_sub(1), ..place };
        Some(UnitStatus { name, place, loaded: loaded.to_owned(), active: String::new(), exit_code: None, host: None })
    }

    pub fn take(&mut self, line: &str) -> bool {
        let line = line.trim_start();
        match line.split_once(": ") {
            Some(("Active", value)) if self.active.is_empty() => self.active = value.to_owned(),
            Some(("Process" | "Main PID", value)) => {
                let exit_code = value.rsplit_once("(code=exited, status=").and_then(|(_, status)| count(status));
                self.exit_code = exit_code.filter(|code| *code != 0).or(self.exit_code).or(exit_code);
            }
            Some(("Loaded", _)) => return false,
            Some((key, _)) if key.len() <= "TriggeredBy".len() => {}
            // A process of its control group, or a drop-in file.
            _ if line.is_empty() || line.starts_with(['├', '└', '│', '|', '`', '/']) => {}
            _ => {
                self.host = journal_host(line).map(str::to_owned);
                return false;
            }
        }
        true
    }

    /// `active` is like `failed (Result: exit-code) since Fri 2026-03-13 09:26:53 UTC; 4min ago`.
    pub fn finish(self, found: &mut Found) {
        // systemd prints a status even for a unit that is not installed.
        if self.active.is_empty() || self.loaded.contains("not-found") {
            return;
        }
        let (state, when) = self.active.split_once(" since ").unwrap_or((&self.active, ""));
        let (since, age) = when.split_once("; ").map_or((None, None), |(since, age)| (instant(since), ago(age)));
        let mut remarks = state.split('(').skip(1).map(|remark| remark.trim_end().trim_end_matches(')'));
        let result = remarks.clone().find_map(|remark| remark.strip_prefix("Result: "));
        let sub_state = remarks.find(|remark| !remark.starts_with("Result: "));
        let enabled = self.loaded.split("; ").nth(1).map(|setting| setting.starts_with("enabled"));
        let body = map! {
            "spec": map! {"nodeName": found.node.clone().or(self.host), "enabled": enabled},
            "status": map! {
                "activeState": state.split(' ').next(),
                "subState": sub_state,
                "result": result,
                "since": since.map(|since| since.to_string()),
                "exitCode": self.exit_code,
            },
        };
        let object = found.add(ObjectRef::new("NodeService", None, &self.name), body, Detail::Description, self.place);
        object.age = age;
        object.taken_at = object.taken_at.or(since.zip(age).map(|(since, age)| since + age));
    }
}

/// An abbreviation such as CST stands for several zones, so only UTC and offsets are read.
fn instant(text: &str) -> Option<Timestamp> {
    let [_weekday, day, clock, zone] = text.split(' ').collect::<Vec<_>>()[..] else { return None };
    let offset = match (zone, zone.len()) {
        ("UTC" | "GMT", _) => "Z".to_owned(),
        (_, 3) => format!("{zone}:00"),
        _ => format!("{}:{}", zone.get(..3)?, zone.get(3..)?),
    };
    Timestamp::parse(&format!("{day}T{clock}{offset}"))
}

/// `Mar 13 09:26:53 node-1 kubelet[812]: ...`
fn journal_host(line: &str) -> Option<&str> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        [_, _, clock, host, program] if clock.contains(':') && program.ends_with(':') => Some(host),
        _ => None,
    }
}
