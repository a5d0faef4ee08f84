//! Error records that no rule knows, grouped by template.

use std::sync::Arc;

use foldhash::HashMap;

use super::sample::{Sample, Spot};
use crate::model::time::Span;

/// Past this many, the rarer half is dropped. Their errors stay in the total.
const MAX_TEMPLATES: usize = 5000;

#[derive(Default)]
pub(crate) struct ErrorGroups {
    pub total: u64,
    pub groups: HashMap<Box<[u8]>, ErrorGroup>,
}

/// The records of one template.
pub(crate) struct ErrorGroup {
    pub count: u64,
    pub span: Option<Span>,
    /// The first of them.
    pub sample: Arc<Sample>,
}

impl ErrorGroups {
    pub(super) fn add(&mut self, template: &[u8], spot: Spot<'_>, sample: impl FnOnce() -> Arc<Sample>) {
        self.total += 1;
        let span = spot.time.map(Span::at);
        if let Some(group) = self.groups.get_mut(template) {
            group.count += 1;
            group.span = Span::around(group.span.into_iter().chain(span));
            return;
        }
        if self.groups.len() == MAX_TEMPLATES {
            // A storm that begins late must still get its place, so the rarer half makes room.
            let mut counts: Vec<u64> = self.groups.values().map(|group| group.count).collect();
            let median = *counts.select_nth_unstable(MAX_TEMPLATES / 2).1;
            self.groups.retain(|_, group| group.count > median);
        }
        self.groups.insert(template.into(), ErrorGroup { count: 1, span, sample: sample() });
    }
}
