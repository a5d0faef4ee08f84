//! Dates minikube's own log. It is written in the host's zone and does not name it, and it quotes lines from the node,
//! whose clock is in UTC.

use crate::input::{Entry, Envelope};
use crate::model::duration::Duration;
use crate::model::text::lossy;
use crate::model::time::Timestamp;

const CREATED: &str = "Log file created at: ";
/// minikube prints these with a time of the moment, and with its zone.
const CLOCK_READINGS: [&str; 2] = ["SystemTime:", "Remote: "];
/// Every zone is a multiple of this.
const ZONE_STEP: Duration = Duration::minutes(15);
const FURTHEST_ZONE: Duration = Duration::hours(14);
const MOST_DRIFT: Duration = Duration::minutes(2);

/// What a klog header shows.
#[derive(Clone, Copy)]
struct Header<'a> {
    /// The clock's reading, taken as UTC.
    wall: Timestamp,
    process: &'a str,
}

/// Each line with its true time, which the calendar turns into the zone of its header.
pub(super) fn entries(text: &[u8], lines_before: u64) -> Vec<Entry> {
    let text = lossy(text);
    let created = text.lines().find_map(|line| line.strip_prefix(CREATED));
    let lines: Vec<_> = text.lines().map(|line| (line, created.and_then(|created| header(line, created)))).collect();
    let minikube = lines.iter().find_map(|(_, header)| *header).map(|first| first.process);
    let offset = host_offset(&lines, minikube).unwrap_or(Duration::ZERO);
    let entry = |((line, header), number): (&(&str, Option<Header>), u64)| {
        let time = header.map(|it| if Some(it.process) == minikube { it.wall - offset } else { it.wall });
        Entry { line: number, text: line.as_bytes().to_vec(), envelope: Envelope { time, ..Envelope::default() } }
    };
    lines.iter().zip(lines_before + 1..).map(entry).collect()
}

/// `created` is like `2026/03/14 09:26:53`.
fn header<'a>(line: &'a str, created: &str) -> Option<Header<'a>> {
    let mut words = line.strip_prefix(['I', 'W', 'E', 'F'])?.split_ascii_whitespace();
    let ((month, day), clock, process) = (words.next()?.split_at_checked(2)?, words.next()?, words.next()?);
    let is_past_new_year = month == "01" && created.get(5..7)? == "12";
    let year = created.get(..4)?.parse::<u32>().ok()? + u32::from(is_past_new_year);
    Some(Header { wall: Timestamp::parse(&format!("{year}-{month}-{day}T{clock}Z"))?, process })
}

/// How far the host's clock is ahead of UTC, by the first true time that stands beside one of its readings.
fn host_offset(lines: &[(&str, Option<Header>)], minikube: Option<&str>) -> Option<Duration> {
    let mut host_clock = None;
    lines.iter().find_map(|(line, header)| {
        let header = (*header)?;
        if Some(header.process) != minikube {
            return zone_between(host_clock?, header.wall);
        }
        host_clock = Some(header.wall);
        zone_between(header.wall, CLOCK_READINGS.iter().find_map(|key| go_time(line.split_once(key)?.1))?)
    })
}

/// `2026-03-14 09:26:53.5 +0530 IST`
fn go_time(text: &str) -> Option<Timestamp> {
    let mut words = text.split(' ');
    let (day, clock, (hours, minutes)) = (words.next()?, words.next()?, words.next()?.split_at_checked(3)?);
    Timestamp::parse(&format!("{day}T{clock}{hours}:{minutes}"))
}

fn zone_between(wall: Timestamp, instant: Timestamp) -> Option<Duration> {
    let (gap, step) = (wall.since(instant), ZONE_STEP.as_micros());
    let zone = Duration::micros((gap.as_micros() + step / 2).div_euclid(step) * step);
    (zone.abs() <= FURTHEST_ZONE && (gap - zone).abs() <= MOST_DRIFT).then_some(zone)
}
