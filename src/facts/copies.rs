//! Recognises records that are stored twice: a container's log under two paths, a unit's log beside the journal,
//! an Event that is written again each time its count rises.

use foldhash::HashMap;

use crate::scan::Identity;

/// Past this many records with a hit, a copy counts as another occurrence.
const MAX_REMEMBERED: usize = 400_000;

#[derive(Default)]
pub(super) struct Copies {
    /// The log in which each record was first seen.
    first_logs: HashMap<u64, u32>,
    /// The records of the opening log, until another has any. A scan of one log never pays for a map.
    listed: Vec<u64>,
    opening_log: Option<u32>,
    previous: Identity,
    /// The highest count seen of each Event.
    series: HashMap<u64, u64>,
}

impl Copies {
    /// How many of the `count` occurrences that a record stands for were not seen before.
    pub(super) fn count_unseen(&mut self, identity: Identity, log: u32, count: u64) -> u64 {
        let has_room = self.first_logs.len() + self.listed.len() + self.series.len() < MAX_REMEMBERED;
        // klog can write one record up to four times in a row, once for each level's output.
        let repeats = std::mem::replace(&mut self.previous, identity) == identity;
        match identity {
            Identity::Exact(_) if repeats => 0,
            Identity::Exact(hash) | Identity::Timed(hash) => {
                if self.first_log_of(hash, log, has_room) == log {
                    count
                } else {
                    0
                }
            }
            Identity::Series(hash) if has_room || self.series.contains_key(&hash) => {
                let seen = self.series.entry(hash).or_default();
                count.saturating_sub(std::mem::replace(seen, count.max(*seen)))
            }
            Identity::Series(_) | Identity::Unknown => count,
        }
    }

    /// `log` itself for a new record, which is noted if there is room.
    fn first_log_of(&mut self, hash: u64, log: u32, has_room: bool) -> u32 {
        let opening_log = *self.opening_log.get_or_insert(log);
        if log == opening_log && self.first_logs.is_empty() {
            self.listed.extend(has_room.then_some(hash));
            return log;
        }
        self.first_logs.extend(self.listed.drain(..).map(|hash| (hash, opening_log)));
        if has_room { *self.first_logs.entry(hash).or_insert(log) } else { *self.first_logs.get(&hash).unwrap_or(&log) }
    }
}

#[test]
fn a_record_counts_in_the_log_that_had_it_first() {
    let mut copies = Copies::default();
    let records_and_logs = [(1, 7), (1, 7), (2, 7), (1, 8), (3, 8), (3, 7), (2, 7), (3, 8), (2, 9)];
    let counts = records_and_logs.map(|(record, log)| copies.count_unseen(Identity::Timed(record), log, 1));
    assert_eq!(counts, [1, 1, 1, 0, 1, 0, 1, 1, 0]);
}
