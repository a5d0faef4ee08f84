//! Puts incidents in reading order: story by story, each cause followed by its effects.

use std::cmp::Reverse;

use super::causes::{Linked, ancestors};
use super::describe::Described;
use crate::model::Incident;
use crate::model::severity::{Severity, State};

/// What a story's members say together.
#[derive(Clone, Copy)]
struct Story {
    /// Something in it is failing now, or fails a usual gate.
    is_pressing: bool,
    gravest: Severity,
    is_confirmed: bool,
}

pub(super) fn for_reading(Linked { all, causes }: Linked<'_>) -> Vec<Incident> {
    let alone = |one: &Described<'_>| {
        let Incident { severity, state, .. } = one.incident;
        let is_pressing = state == State::Open && severity > Severity::Info || severity >= Severity::High;
        Story { is_pressing, gravest: severity, is_confirmed: one.is_confirmed }
    };
    let mut stories: Vec<Story> = all.iter().map(alone).collect();
    let mut effects = vec![Vec::new(); all.len()];
    for (effect, one) in all.iter().enumerate() {
        causes[effect].inspect(|cause| effects[*cause].push(effect));
        for cause in ancestors(&causes, effect) {
            let (story, own) = (&mut stories[cause], alone(one));
            story.is_pressing |= own.is_pressing;
            story.gravest = story.gravest.max(own.gravest);
            story.is_confirmed |= own.is_confirmed;
        }
    }
    // Among equals, the one that explains others comes first.
    let rank = |index: &usize| {
        let Story { is_pressing, gravest, is_confirmed } = stories[*index];
        (Reverse((is_pressing, gravest, is_confirmed)), all[*index].incident.state, effects[*index].is_empty(), *index)
    };
    let mut stack: Vec<usize> = (0..all.len()).filter(|index| causes[*index].is_none()).collect();
    stack.sort_by_key(|index| Reverse(rank(index)));
    let mut order = Vec::with_capacity(all.len());
    while let Some(index) = stack.pop() {
        order.push(index);
        let mut own = effects[index].clone();
        own.sort_by_key(|index| Reverse(rank(index)));
        stack.extend(own);
    }
    assert_eq!(order.len(), all.len(), "links form no circle, so every incident is under a root");
    let mut incidents: Vec<_> = all.into_iter().map(|one| Some(one.incident)).collect();
    order.into_iter().filter_map(|index| incidents[index].take()).collect()
}
