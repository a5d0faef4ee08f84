//! The lines of a run whose templates the good runs lack.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::known::{KnownLines, gaps, is_a_name};
use crate::mask::{MASK, mask, mask_lines};
use crate::model::identity::stable_error;
use crate::model::level::Level;
use crate::model::text::lossy;
use crate::model::time::Timestamp;
use crate::model::{Evidence, Novel, Report};
use crate::run::parsed::Parsed;
use crate::scan::Scope;
use crate::scan::template::{self, WILDCARD};

/// A workload that writes ever new templates must leave room for the others.
const MOST_OF_A_WORKLOAD: usize = 500;
const MOST_TEMPLATES: usize = 20_000;
const LISTED: usize = 50;
const EVIDENCE_BYTES: usize = 1000;
/// Kept beyond what is shown, so that a secret which straddles the cut is still recognised.
const MASKING_MARGIN: usize = 1000;

pub(crate) struct NovelLines<'a> {
    known: &'a KnownLines,
    scope: &'a Scope,
    /// By workload and template.
    found: BTreeMap<String, BTreeMap<Vec<u8>, Novel>>,
    templates: usize,
    is_full: bool,
    template: Vec<u8>,
    /// The record before, which may say that this one is a secret.
    previous: Vec<u8>,
}

impl<'a> NovelLines<'a> {
    pub(crate) fn new(known: &'a KnownLines, scope: &'a Scope) -> NovelLines<'a> {
        let (template, previous) = Default::default();
        NovelLines { known, scope, found: BTreeMap::new(), templates: 0, is_full: false, template, previous }
    }

    pub(crate) fn take(&mut self, parsed: &Parsed<'_>) {
        self.template.clear();
        template::write(parsed.record, &mut self.template);
        let is_asked_for =
            || self.scope.covers_time(parsed.time, 0) && self.scope.covers_place(parsed.origin, parsed.record.bytes());
        if !self.known.has(&self.template) && has_a_word(&self.template) && is_asked_for() {
            self.count(parsed);
        }
        self.previous.clear();
        self.previous.extend(start_of(parsed.text));
    }

    fn count(&mut self, parsed: &Parsed<'_>) {
        let workload = workload(parsed);
        let own = self.found.get_mut(&workload);
        let has_room = self.templates < MOST_TEMPLATES && own.as_ref().is_none_or(|own| own.len() < MOST_OF_A_WORKLOAD);
        if let Some(novel) = own.and_then(|own| own.get_mut(&self.template)) {
            novel.count += 1;
            novel.level = novel.level.max(parsed.record.level);
        } else if has_room {
            let novel = self.describe(parsed, &workload);
            self.found.entry(workload).or_default().insert(self.template.clone(), novel);
            self.templates += 1;
        } else {
            self.is_full = true;
        }
    }

    fn describe(&self, parsed: &Parsed<'_>, workload: &str) -> Novel {
        let (previous, text) = (lossy(&self.previous), lossy(start_of(parsed.text)));
        let masked = mask_lines(&[&previous, &text]).pop().unwrap_or_default();
        // A template may have lost the key that shows a word to be a secret.
        let is_secret = |word: &str| text.contains(word) && !masked.contains(word);
        let template = lossy(&self.template);
        let words: Vec<&str> = template.split(' ').map(|word| if is_secret(word) { MASK } else { word }).collect();
        let evidence = Evidence {
            path: parsed.path.to_owned(),
            line: parsed.line,
            text: masked[..masked.floor_char_boundary(EVIDENCE_BYTES)].trim().to_owned(),
            time: parsed.time,
            origin: parsed.origin.clone(),
            ..Evidence::default()
        };
        Novel {
            template: mask(&words.join(" ")).into_owned(),
            workload: mask(workload).into_owned(),
            level: parsed.record.level,
            count: 1,
            evidence: vec![evidence],
        }
    }

    pub(crate) fn add_to(self, report: &mut Report) {
        if self.known.is_full {
            report.notices.push("the good runs have too many kinds of line to keep, so some may seem new".to_owned());
        }
        if self.is_full {
            report.notices.push("there are more new kinds of line than are counted".to_owned());
        }
        let by_workload = self.found.into_values().map(|own| fold_names(own.into_values().collect()));
        let mut novel = likeliest_first(by_workload);
        report.novel_total = Some(novel.len());
        novel.truncate(LISTED);
        report.novel = Some(novel);
    }
}

fn start_of(text: &[u8]) -> &[u8] {
    &text[..text.len().min(EVIDENCE_BYTES + MASKING_MARGIN)]
}

/// A line of only ids and punctuation says nothing, and may be part of a key.
fn has_a_word(template: &[u8]) -> bool {
    template.windows(3).any(|letters| letters.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()))
}

fn workload(parsed: &Parsed<'_>) -> String {
    let file_name = || stable_error(parsed.path.rsplit(['/', '\\', '!']).next().unwrap_or(parsed.path));
    parsed.origin.workload().or(parsed.origin.component.as_deref()).map_or_else(file_name, str::to_owned)
}

fn first_time(novel: &Novel) -> Option<Timestamp> {
    novel.evidence.first().and_then(|evidence| evidence.time)
}

/// Joins templates that differ only in one word, where there are enough of them to show that it is a name.
fn fold_names(mut lines: Vec<Novel>) -> Vec<Novel> {
    let mut sharing: HashMap<u64, usize> = HashMap::new();
    for (_, gap) in lines.iter().flat_map(|line| gaps(line.template.as_bytes())) {
        *sharing.entry(gap).or_default() += 1;
    }
    lines.sort_by_key(first_time);
    let mut folded: BTreeMap<String, Novel> = BTreeMap::new();
    for mut line in lines {
        let name = gaps(line.template.as_bytes()).find(|(_, gap)| is_a_name(sharing[gap]));
        if let Some((place, _)) = name {
            let mut words: Vec<&str> = line.template.split(' ').collect();
            words[place] = WILDCARD;
            line.template = words.join(" ");
        }
        let join =
            |first: &mut Novel| (first.count, first.level) = (first.count + line.count, first.level.max(line.level));
        folded.entry(line.template.clone()).and_modify(join).or_insert(line);
    }
    folded.into_values().collect()
}

/// Each workload's first error, first warning and first other line come before the second of any, so that a flood
/// of errors in one can't bury the single line that says what changed in another.
fn likeliest_first(by_workload: impl Iterator<Item = Vec<Novel>>) -> Vec<Novel> {
    let mut ranked = Vec::new();
    for mut lines in by_workload {
        lines.sort_by_key(first_time);
        let mut turns: BTreeMap<Level, usize> = BTreeMap::new();
        for line in lines {
            let level = line.level.unwrap_or(Level::Info);
            let turn = *turns.entry(level).and_modify(|turn| *turn += 1).or_default();
            ranked.push(((level == Level::Debug, turn, Reverse(level), first_time(&line)), line));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, line)| line).collect()
}
