//! The errors that programs died of, which tell one crash from another of the same subject.

use std::collections::BTreeSet;

use crate::model::Incident;
use crate::model::identity::stable_error;

/// Those of its fatal records, else that of its last words, in the form that is the same in another run.
pub(super) fn fatal_errors(incident: &Incident) -> BTreeSet<String> {
    let logged = incident.evidence.iter().filter(|evidence| evidence.is_fatal);
    let mut errors: BTreeSet<String> = logged.map(|evidence| stable_error(evidence.gist.text())).collect();
    if errors.is_empty() {
        errors.extend(incident.last_words.iter().filter_map(|words| words.error.as_deref()).map(stable_error));
    }
    errors
}
