//! Turns facts and an inventory into incidents. It reads nothing and keeps nothing: the same facts give the same report.
//!
//! Each [`series`] of failures gets its [`thing`] and its [`state`]; those of one fault become a draft ([`drafts`]);
//! a draft gets its words ([`describe`]); and the incidents are weighed against each other ([`weigh`], [`causes`]).

mod accounting;
mod case;
mod causes;
mod clocks;
mod describe;
mod drafts;
mod healing;
mod last_words;
mod occurrences;
mod order;
mod part;
mod phases;
mod reader;
mod series;
mod severity;
mod silence;
mod state;
mod subject;
#[cfg(test)]
mod tests;
mod thing;
mod ties;
mod tuning;
mod unexplained;
mod weigh;
mod words;
mod writers;

use std::collections::BTreeMap;
use std::sync::Arc;

use case::Case;
use describe::{Described, describe};
use reader::Reader;

use crate::cluster::Inventory;
use crate::facts::{Facts, LateFacts, MAX_TRACKS, Membership, Source};
use crate::model::duration::Duration;
use crate::model::identity::stable_hash;
use crate::model::report::Omitted;
use crate::model::{Report, SCHEMA_VERSION, parallel};
use crate::rule::pack::{Rule, Window};
use crate::scan::Plan;

/// Starting a thread takes longer than judging fewer.
const TRACKS_FOR_EACH_THREAD: usize = 50;
/// Or than looking over fewer objects and shares.
const SOURCES_FOR_EACH_THREAD: usize = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// How long before the capture's end harm keeps its severity.
    pub horizon: Duration,
    /// Nothing more will be read.
    pub is_final: bool,
}

/// Everything but the gate's verdict, and for each incident's id, the records behind it.
pub(crate) fn judge(facts: &Facts, plan: &Plan<'_>, terms: Terms) -> (Report, BTreeMap<String, Membership>) {
    let threads = plan.threads_for((facts.states.len() + facts.shares.len()) / SOURCES_FOR_EACH_THREAD);
    let inventory = Arc::new(Inventory::new(&facts.states, facts.span().map(|span| span.last), threads));
    let late = LateFacts::of(facts, &inventory, plan, terms.is_final);
    let case = Case::new(facts, &late, inventory, &plan.rules.pack, terms.horizon, threads);
    let mut report = Report { schema_version: SCHEMA_VERSION, input: facts.input.clone(), ..Report::default() };

    let by_rule: Vec<_> = case.failures_by_rule().collect();
    report.notices.extend(by_rule.iter().flat_map(|(rule, tracks)| remarks_on(rule, tracks)));
    let (mut described, memberships) = incidents(&case, plan, &by_rule);
    weigh::against_ends(&mut described);
    weigh::against_exits(&case, &mut described);
    weigh::against_objects(&case, &mut described);
    let outside = described.extract_if(.., |one| !one.is_in_window).map(|one| Omitted::of(&one.incident));
    report.narrowed = accounting::narrowed(&plan.options.scope, outside.collect());
    report.incidents = order::for_reading(causes::link(&case, described));
    (report.unexplained, report.unexplained_total) = unexplained::likeliest_to_matter(&case, facts, &report.incidents);
    report.notices.extend(facts.notices.iter().cloned());
    report.notices.extend(clocks::notice(&facts.shares, &case.inventory));
    accounting::account_for_input(&mut report, facts, &case.inventory, &plan.options.scope);
    (report, memberships)
}

/// Each rule's, as they stand before any is weighed against another's.
fn incidents<'r>(
    case: &'r Case<'r>,
    plan: &'r Plan<'r>,
    by_rule: &[(&'r Rule, Vec<case::Numbered<'_>>)],
) -> (Vec<Described<'r>>, BTreeMap<String, Membership>) {
    let tracks: usize = by_rule.iter().map(|(_, tracks)| tracks.len()).sum();
    let threads = plan.threads_for(tracks / TRACKS_FOR_EACH_THREAD);
    let of_rule = |reader: &mut Reader<'r>, (rule, tracks): &(&'r Rule, Vec<_>)| {
        let drafts = drafts::of_rule(case, reader, rule, tracks);
        Vec::from_iter(drafts.iter().filter_map(|draft| Some((describe(reader, rule, draft)?, draft.membership(case)))))
    };
    let (reader, weight) = (|| Reader::new(case, plan.evaluator()), |(_, tracks): &(_, Vec<_>)| tracks.len());
    let of_each_rule = parallel::map_heaviest_first(by_rule, weight, threads, reader, of_rule);
    let (mut described, mut memberships) =
        (Vec::with_capacity(of_each_rule.iter().map(Vec::len).sum()), BTreeMap::new());
    for (mut one, membership) in of_each_rule.into_iter().flatten() {
        // Two subjects can be alike once their secrets are masked.
        while memberships.contains_key(&one.incident.id) {
            one.incident.id = stable_hash([one.incident.id.as_str(), &memberships.len().to_string()]);
        }
        memberships.insert(one.incident.id.clone(), membership);
        described.push(one);
    }
    (described, memberships)
}

fn remarks_on(rule: &Rule, tracks: &[case::Numbered<'_>]) -> Vec<String> {
    let (id, mut remarks) = (&rule.id, Vec::new());
    if tracks.iter().any(|(_, track)| track.key.is_none()) {
        remarks.push(format!("{id}: over {MAX_TRACKS} things failed; later ones are never taken as recovered"));
    }
    let has_window = rule.window != Window::None || rule.threshold.is_some_and(|it| it.within.is_some());
    let lacks_times = tracks.iter().any(|(_, track)| !track.is_timed && track.source == Source::Log);
    if has_window && lacks_times {
        remarks.push(format!("{id}: some records have no time, so the rule's window was taken as met"));
    }
    remarks
}
