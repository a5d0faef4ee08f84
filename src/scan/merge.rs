//! Hands what the readers found to the consumer, in order, and settles what depends on that order.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chunk::{Buffer, Chunk, Log};
use super::consumer::Consumer;
use super::hold::Hold;
use super::matcher::Matcher;
use super::pool::Pool;
use super::queue::Found;
use crate::format::{Calendar, Lost};

const REMEDY: &str = "collect it again with `journalctl --all`";
/// A buffer that grew beyond this, for one huge record, is not kept.
const MAX_SPARE_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Merger {
    /// By the calling thread.
    pub bytes_read: usize,
    /// None where each finding is wanted at once.
    pub hold: Option<Hold>,
    logs: usize,
    /// The calendars of the logs that came before any had evidence of its year.
    undated: Vec<Calendar>,
    /// By the serial number of their log.
    losses: BTreeMap<usize, Lost>,
}

impl Merger {
    /// Gives a buffer that can be filled again.
    pub(super) fn merge<'p>(
        &mut self,
        found: Found,
        pool: &Pool<'_, 'p>,
        matcher: &mut Matcher<'p>,
        consumer: &mut dyn Consumer,
    ) -> Option<Buffer> {
        let Some(hold) = &mut self.hold else { return self.hand_over(found, pool, matcher, consumer) };
        hold.push(found, pool);
        let mut spare = None;
        while let Some(found) = self.hold.as_mut()?.pop_ready(pool) {
            spare = self.hand_over(found, pool, matcher, consumer).or(spare);
        }
        spare
    }

    /// Hands over what is still held, since no later log will come.
    pub(super) fn finish<'p>(&mut self, pool: &Pool<'_, 'p>, matcher: &mut Matcher<'p>, consumer: &mut dyn Consumer) {
        while let Some(found) = self.hold.as_mut().and_then(Hold::pop) {
            self.hand_over(found, pool, matcher, consumer);
        }
    }

    fn hand_over<'p>(
        &mut self,
        found: Found,
        pool: &Pool<'_, 'p>,
        matcher: &mut Matcher<'p>,
        consumer: &mut dyn Consumer,
    ) -> Option<Buffer> {
        match found {
            Found::State(state) => consumer.state(state),
            Found::LeftOut(why) => consumer.left_out(why),
            Found::Problem { path, message } => consumer.problem(&path, message),
            Found::Notice(message) => consumer.notice(message),
            Found::Chunk(mut chunk) => {
                let log = chunk.settled.get_or_init(|| self.settle(&chunk, pool)).clone();
                let guess = std::mem::replace(&mut chunk.log, log);
                if !guess.calendar.dates_like(&chunk.log.calendar) {
                    matcher.find_hits(&mut chunk);
                }
                self.tell_of_loss(&chunk, consumer);
                consumer.take(&chunk, matcher);
                return Some(chunk.buffer).filter(|buffer| buffer.bytes.len() <= MAX_SPARE_BYTES);
            }
        }
        None
    }

    /// Once for each log, at its end.
    fn tell_of_loss(&mut self, chunk: &Chunk, consumer: &mut dyn Consumer) {
        let path = &chunk.log.stream.path;
        match self.losses.remove(&chunk.log.serial).max(chunk.buffer.frame.lost) {
            Some(lost) if !chunk.is_last => drop(self.losses.insert(chunk.log.serial, lost)),
            Some(Lost::Long) => {
                consumer.problem(path, format!("journalctl left out messages over 4,096 bytes; {REMEDY}"))
            }
            Some(Lost::Unprintable) => {
                consumer.notice(format!("{path}: journalctl printed some messages as `blob data`; {REMEDY}"))
            }
            None => {}
        }
    }

    fn settle(&mut self, first: &Chunk, pool: &Pool<'_, '_>) -> Arc<Log> {
        let sibling = pool.common.certain_time().or(self.hold.as_ref().and_then(|hold| hold.first_certain));
        let calendar = pool.plan.zones().complete(first.log.calendar.with_sibling(sibling));
        let certain_time = calendar.certain.or(sibling);
        match certain_time {
            Some(time) if self.undated.drain(..).any(|earlier| earlier.is_corrected_by(time)) => {
                pool.plan.late_date.get_or_init(|| time);
            }
            Some(_) => {}
            None => self.undated.push(calendar.clone()),
        }
        pool.common.set_certain_time(certain_time);
        self.logs += 1;
        Arc::new(Log { serial: self.logs, calendar, ..Log::clone(&first.log) })
    }
}
