//! A look at the start of a stream that cannot be rewound.

use std::io::{self, Read};

const FIRST_STEP: usize = 8 << 10;

/// A reader that gives back what was looked at, and then reads straight from its source.
pub(super) struct Head<R> {
    source: R,
    /// Initialised past `filled`, so that it can be read into.
    bytes: Vec<u8>,
    taken: usize,
    filled: usize,
    step: usize,
    ended: bool,
    /// Met while looking ahead, and held until the bytes before it have been read.
    error: Option<io::Error>,
}

impl<R: Read> Head<R> {
    pub fn new(source: R) -> Head<R> {
        Head::in_steps_of(FIRST_STEP, source)
    }

    pub fn in_steps_of(step: usize, source: R) -> Head<R> {
        Head { source, bytes: Vec::new(), taken: 0, filled: 0, step, ended: false, error: None }
    }

    pub fn seen(&self) -> &[u8] {
        &self.bytes[self.taken..self.filled]
    }

    /// Whether `seen` is all that there is.
    pub fn is_whole(&self) -> bool {
        self.ended && self.error.is_none()
    }

    pub fn has_error(&self) -> bool {
        self.error.is_some()
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    pub fn skip(&mut self, count: usize) {
        self.taken += count;
    }

    /// Reads until `enough` holds or the stream ends, and no further, because a pipe may block.
    pub fn look(&mut self, enough: impl Fn(&[u8]) -> bool) -> &[u8] {
        while !self.ended && !enough(self.seen()) {
            let room = self.bytes.len();
            let was_full = self.filled == room;
            if self.taken > 0 {
                self.bytes.copy_within(self.taken..self.filled, 0);
                self.filled -= std::mem::take(&mut self.taken);
            }
            if self.filled == room || was_full && room < self.step {
                // Most files are small, so the first steps are.
                self.bytes.resize(room + self.step.min(FIRST_STEP.max(room)), 0);
            }
            let result = self.source.read(&mut self.bytes[self.filled..]);
            self.filled += result.as_ref().map_or(0, |count| *count);
            match result {
                Ok(count) => self.ended = count == 0,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ended, self.error) = (true, Some(error)),
            }
        }
        self.seen()
    }

    /// The first `count` bytes, or fewer if the stream is shorter.
    pub fn first(&mut self, count: usize) -> &[u8] {
        let bytes = self.look(|bytes| bytes.len() >= count);
        &bytes[..count.min(bytes.len())]
    }

    /// Drops a leading run of bytes, however long, and gives its length.
    pub fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> u64 {
        let mut total = 0;
        loop {
            let run = self.look(|bytes| !bytes.is_empty()).iter().take_while(|&&byte| skipped(byte)).count();
            self.skip(run);
            total += run as u64;
            if run == 0 || !self.seen().is_empty() {
                return total;
            }
        }
    }
}

impl<R: Read> Read for Head<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.seen().is_empty() {
            let count = self.seen().read(buffer)?;
            self.skip(count);
            return Ok(count);
        }
        match self.error.take() {
            Some(error) => Err(error),
            None if self.ended => Ok(0),
            None => self.source.read(buffer),
        }
    }
}
