//! Keeps the filter tuned to the input, for all threads.

use std::sync::{Arc, Mutex, MutexGuard};

use super::filter::Filter;
use crate::model::lock::locked;

/// The filter is tuned once this much is read, and again whenever that has grown by `GROWTH`, or by `LONGEST_STRETCH`.
const FIRST_TUNING: usize = 16 << 20;
const GROWTH: usize = 4;
const LONGEST_STRETCH: usize = 128 << 20;
/// It is drawn evenly from all that was read since the last tuning, since a bundle's logs differ.
const SAMPLE_BYTES: usize = 128 << 10;

pub(super) struct Tuner {
    untuned: Arc<Filter>,
    state: Mutex<State>,
}

struct State {
    filter: Arc<Filter>,
    bytes_read: usize,
    last_tuning: usize,
    next_tuning: usize,
    sample: Vec<u8>,
}

impl Tuner {
    pub(super) fn new(untuned: Arc<Filter>) -> Tuner {
        let state = State {
            filter: untuned.clone(),
            bytes_read: 0,
            last_tuning: 0,
            next_tuning: FIRST_TUNING,
            sample: Vec::new(),
        };
        Tuner { untuned, state: state.into() }
    }

    pub(super) fn filter(&self) -> Arc<Filter> {
        self.state().filter.clone()
    }

    pub(super) fn sample(&self, text: &[u8]) {
        let mut state = self.state();
        state.bytes_read += text.len();
        let one_in = (state.next_tuning - state.last_tuning) / SAMPLE_BYTES;
        state.sample.extend_from_slice(&text[text.len() / 2..][..(text.len() / one_in).min(SAMPLE_BYTES)]);
        if state.bytes_read >= state.next_tuning {
            state.last_tuning = state.bytes_read;
            state.next_tuning = (state.bytes_read * GROWTH).min(state.bytes_read + LONGEST_STRETCH);
            let sample = std::mem::take(&mut state.sample);
            drop(state);
            let tuned = Arc::new(self.untuned.tuned_to(&sample));
            self.state().filter = tuned;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }
}
