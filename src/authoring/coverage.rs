//! Every recovery, escalation, cause and reason of a built-in rule is needed by one of that rule's examples.

use super::examples::{Trial, expectations};
use crate::rule::pack::Rule;
use crate::rule::{Expectation, RuleSet};
use crate::run::scanner::Scanner;

/// Takes a part out of each rule, and names those rules whose examples all still hold.
///
/// `remove` gets the part's position and tells whether the rule had one there. One position is tried in all rules
/// at once, since making a scanner's plan takes longer than the examples do. Only examples that `speak_of` that
/// kind of part are asked, so that what another rule has lost is not taken for this one's.
fn untested(rules: RuleSet, remove: fn(&mut Rule, usize) -> bool, speak_of: fn(&Expectation) -> bool) -> Vec<String> {
    let whole = rules.pack.rules.clone();
    let mut scanner = Scanner::new(rules).threads(1);
    let mut found = Vec::new();
    for position in 0.. {
        scanner.rules.pack.rules.clone_from(&whole);
        let changed: Vec<bool> = scanner.rules.pack.rules.iter_mut().map(|rule| remove(rule, position)).collect();
        if !changed.contains(&true) {
            break;
        }
        let trial = Trial::new(&scanner);
        for (rule, _) in scanner.rules.pack.rules().zip(changed).filter(|(_, is_changed)| *is_changed) {
            if expectations(rule).filter(speak_of).all(|expected| trial.fires(rule, &expected).is_ok()) {
                found.push(format!("{} #{}", rule.id, position + 1));
            }
        }
    }
    found
}

fn remove_at<T>(parts: &mut Vec<T>, position: usize) -> bool {
    (position < parts.len()).then(|| parts.remove(position)).is_some()
}

#[test]
fn removing_a_recovery_escalation_cause_or_reason_fails_an_example() {
    let rules = RuleSet::builtin_from_source().unwrap();
    let recoveries =
        untested(rules.clone(), |rule, at| at == 0 && rule.recovery.take().is_some(), |it| it.state.is_some());
    let escalations =
        untested(rules.clone(), |rule, at| at == 0 && rule.escalate.take().is_some(), |it| it.severity.is_some());
    let causes = untested(
        rules.clone(),
        |rule, at| remove_at(&mut rule.caused_by, at),
        |it| it.caused_by.is_some() || !it.after_example_of.is_empty(),
    );
    let reasons = untested(rules, |rule, at| remove_at(&mut rule.reasons, at), |it| it.reason.is_some());
    assert!(
        [&recoveries, &escalations, &causes, &reasons].iter().all(|found| found.is_empty()),
        "these need an example under `fires`:\n\
         with `state: recovered`: {recoveries:?}\n\
         with `times` and `severity`: {escalations:?}\n\
         with `after_example_of` or `caused_by`: {causes:?}\n\
         with `reason`: {reasons:?}"
    );
}

#[test]
fn a_part_that_no_example_needs_is_found() {
    let yaml = "
        rules:
          - id: jam
            title: Jam
            severity: low
            match: {contains: paper jam}
            reasons: [{id: tray, when: {contains: tray}}, {id: roller}]
            examples: {fires: [{log: paper jam in the tray, reason: tray}]}";
    let rules = RuleSet::empty().with_yaml("jam.yaml", yaml).unwrap();
    assert_eq!(untested(rules, |rule, at| remove_at(&mut rule.reasons, at), |it| it.reason.is_some()), ["jam #2"]);
}
