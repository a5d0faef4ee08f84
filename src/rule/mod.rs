//! YAML becomes a checked, compiled rule set.

mod compare;
mod compile;
mod conditions;
mod evaluate;
mod files;
mod fill;
mod formats;
pub(crate) mod index;
mod judgement;
mod literals;
mod named;
mod names;
mod needs;
pub(crate) mod pack;
pub(crate) mod probe;
mod searcher;
mod shapes;
mod stored;
mod syntax;
mod template;

use std::path::Path;

use compile::Author;
pub(crate) use evaluate::{Evaluator, ObjectValues};
pub(crate) use fill::{fill_step, fill_summary, names_in};
use index::Index;
pub(crate) use literals::FAST_LENGTH;
pub(crate) use needs::Needs;
use pack::{Pack, Rule};
use searcher::LazySearcher;
pub(crate) use shapes::{Duration as WrittenDuration, ShortOr};
#[cfg(test)]
pub(crate) use syntax::File;
pub(crate) use syntax::{Capture, Expectation};
pub(crate) use template::with_placeholders;

use crate::format::{Format, Formats};
use crate::model::error::Error;
use crate::model::severity::Severity;
use crate::model::spelling::suggestion;
use crate::yaml::{Diagnostic, Document, Place};

/// Goes up in each release that adds a built-in rule, whose `since` is then this number.
pub(crate) const PACK_VERSION: u32 = 2;

/// The JSON Schema of a rule file.
pub(crate) const SCHEMA: &str = include_str!("../../schemas/rules.schema.json");

const STORED_PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pack.bin"));
const STORED_INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/index.bin"));
const BUILTIN_SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The rules that a scan applies.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub(crate) pack: Pack,
    pub(crate) formats: Formats,
    /// One for each pattern of the pack.
    searchers: Vec<LazySearcher>,
    /// The files that were compiled in this run.
    documents: Vec<Document>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Other rules may still name these.
    disabled: Vec<String>,
    /// It began as the stored pack.
    is_from_store: bool,
}

impl RuleSet {
    /// No rules at all.
    pub fn empty() -> RuleSet {
        RuleSet::of(Pack::new())
    }

    /// The built-in rules.
    pub fn builtin() -> RuleSet {
        let pack = postcard::from_bytes(STORED_PACK).expect("the build wrote this pack from the same types");
        RuleSet { is_from_store: true, ..RuleSet::of(pack) }
    }

    /// Adds the rules of a YAML file, or of every YAML file under a folder.
    pub fn with_path(self, path: impl AsRef<Path>) -> Result<RuleSet, Error> {
        self.with_paths(&[path])
    }

    /// Adds the rules in `yaml`. Errors call it `name`.
    pub fn with_yaml(self, name: &str, yaml: &str) -> Result<RuleSet, Error> {
        self.with_documents(vec![Document::new(name, yaml)], Author::User)
    }

    /// Loads the paths together, so that their rules may name each other in any order.
    pub(crate) fn with_paths(self, paths: &[impl AsRef<Path>]) -> Result<RuleSet, Error> {
        if paths.is_empty() { Ok(self) } else { self.with_documents(files::read_all(paths)?, Author::User) }
    }

    /// The built-in rules with their examples and YAML, which takes far longer than [`RuleSet::builtin`].
    pub(crate) fn builtin_from_source() -> Result<RuleSet, Error> {
        let documents = BUILTIN_SOURCES.iter().map(|(file, text)| Document::new(file, text)).collect();
        RuleSet::empty().with_documents(documents, Author::Builtin)
    }

    /// The stored one, unless a rule was added or taken away.
    pub(crate) fn index(&self) -> Index {
        match self.is_from_store && self.documents.is_empty() && self.disabled.is_empty() {
            true => postcard::from_bytes(STORED_INDEX).expect("the build wrote this index from the same types"),
            false => Index::of(&self.pack),
        }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.pack.rules().map(|rule| rule.id.as_str())
    }

    pub(crate) fn get(&self, id: &str) -> Result<&Rule, Error> {
        let rule = self.pack.rules().find(|rule| rule.id == id);
        rule.ok_or_else(|| Error::new(compile::unknown_id(id, self.ids())))
    }

    /// None for a built-in rule from the stored pack.
    pub(crate) fn document_of(&self, rule: &Rule) -> Option<&Document> {
        // A user's file may have the name of a built-in one, and is loaded after it.
        let mut named = self.documents.iter().filter(|document| document.file == rule.authoring.file);
        if rule.since.is_some() { named.next() } else { named.next_back() }
    }

    /// A rule that is raised still escalates where that leads higher. Any other stays at the new severity.
    pub(crate) fn set_severity(&mut self, id: &str, severity: Severity) {
        for rule in self.pack.rules.iter_mut().filter(|rule| rule.id == id) {
            rule.escalate = rule.escalate.filter(|escalate| severity > rule.severity && escalate.severity > severity);
            rule.at_end = rule.at_end.filter(|at_end| severity > rule.severity && *at_end > severity);
            rule.reasons.iter_mut().for_each(|reason| reason.severity = None);
            (rule.severity, rule.has_chosen_severity) = (severity, true);
        }
    }

    pub(crate) fn pin(&mut self, version: u32) {
        self.pack.rules.iter_mut().for_each(|rule| rule.is_past_pin = rule.since > Some(version));
    }

    pub(crate) fn disable(&mut self, id: &str) {
        self.pack.rules.retain(|rule| rule.id != id);
        self.disabled.push(id.to_owned());
    }

    /// A mistyped format would match nothing and pass. The compiler can't tell, since the build runs it too.
    fn refuse_unknown_formats(&self, documents: &[Document], used: &[(String, Place, String)]) -> Result<(), Error> {
        let known = || Format::all_names(&self.formats);
        let mut errors = Vec::new();
        for (file, place, name) in used.iter().filter(|(.., name)| known().all(|known| known != name)) {
            let fix = suggestion(name, known()).unwrap_or("`logtriage parse` shows a record's".to_owned());
            let document = documents.iter().find(|document| document.file == *file);
            errors.extend(document.map(|document| document.at(place, format!("no format is called `{name}`; {fix}"))));
        }
        if errors.is_empty() { Ok(()) } else { Err(Error::all(&errors)) }
    }

    fn of(pack: Pack) -> RuleSet {
        let searchers = pack.patterns.iter().map(|_| LazySearcher::default()).collect();
        RuleSet {
            pack,
            formats: Formats::default(),
            searchers,
            documents: Vec::new(),
            warnings: Vec::new(),
            disabled: Vec::new(),
            is_from_store: false,
        }
    }

    fn with_documents(mut self, documents: Vec<Document>, author: Author) -> Result<RuleSet, Error> {
        let findings = compile::add(&mut self.pack, &documents, author, &self.disabled);
        if !findings.errors.is_empty() {
            return Err(Error::all(&findings.errors));
        }
        self.searchers.resize_with(self.pack.patterns.len(), LazySearcher::default);
        self.formats = Formats::with(&self.pack.formats);
        self.refuse_unknown_formats(&documents, &findings.formats)?;
        self.documents.extend(documents);
        self.warnings.extend(findings.warnings);
        Ok(self)
    }
}

#[test]
fn the_stored_index_serves_only_the_rules_that_it_was_made_from() {
    let (mut fewer, mut pinned) = (RuleSet::builtin(), RuleSet::builtin());
    fewer.disable("disk-full");
    pinned.pin(1);
    pinned.set_severity("disk-full", Severity::Info);
    let more = RuleSet::builtin().with_yaml("own.yaml", "harmless: [{contains: a small hiccup}]\nrules: []").unwrap();
    for rules in [RuleSet::builtin(), RuleSet::empty(), fewer, pinned, more] {
        assert!(rules.index() == Index::of(&rules.pack));
    }
}
