//! The literals without which a pattern cannot match.
//!
//! They are sought in raw bytes, so they hold only characters that no escaping, quoting or line joining changes.

use regex_syntax::hir::{Class, Hir, HirKind};

/// The least length that the gram filter can look for. Shorter literals need a slower search.
pub(crate) const FAST_LENGTH: usize = 9;
/// How many strings a small class or an alternation may be spelled out to.
const MAX_SPELLINGS: usize = 24;
/// The largest class that is spelled out.
const MAX_CLASS: usize = 4;
/// A literal of this length is as rare as any.
const RARE_LENGTH: usize = 32;
/// Stands for a character that raw bytes may spell differently.
const UNSURE: char = '\0';

/// Loggers escape these all the time. A line with any other escape is parsed whatever literals it shows.
const ESCAPED: &str = "\\<>&";

/// Where a pattern is applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Text,
    /// One field, whose value may be a `namespace/name` that the parser put together.
    Field,
    /// A field's key, whose dots the parser may have added.
    Key,
}

impl Target {
    fn fold(self, text: &str) -> String {
        let mut folded = String::new();
        for c in text.chars() {
            match c {
                '/' if self == Target::Field => folded.push(UNSURE),
                '.' if self == Target::Key => folded.push(UNSURE),
                // A backslash may stand before it, so it can only begin a run.
                '"' => folded.extend([UNSURE, c]),
                ' '..='~' if !ESCAPED.contains(c) => folded.push(c.to_ascii_lowercase()),
                _ => folded.push(UNSURE),
            }
        }
        folded
    }
}

/// Higher is better: what counts most is the shortest literal, up to a length that is rare enough.
pub(crate) fn worth(literals: impl IntoIterator<Item = impl AsRef<str>>) -> (usize, isize) {
    let add = |(shortest, count): (usize, isize), length: usize| (shortest.min(length), count - 1);
    let (shortest, count) = literals.into_iter().map(|literal| literal.as_ref().len()).fold((RARE_LENGTH, 0), add);
    (if count == 0 { 0 } else { shortest }, count)
}

pub(crate) fn of_text(text: &str, target: Target) -> Vec<String> {
    longest_runs(&[target.fold(text)])
}

pub(crate) fn of_regex(hir: &Hir, target: Target) -> Vec<String> {
    let mut literals = match hir.kind() {
        HirKind::Capture(capture) => of_regex(&capture.sub, target),
        HirKind::Repetition(repetition) if repetition.min > 0 => of_regex(&repetition.sub, target),
        HirKind::Alternation(branches) => {
            let each: Vec<_> = branches.iter().map(|branch| of_regex(branch, target)).collect();
            if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
        }
        HirKind::Concat(parts) => of_concat(parts, target),
        _ => spellings(hir, target).map(|all| longest_runs(&all)).unwrap_or_default(),
    };
    literals.sort();
    literals.dedup();
    literals
}

/// The best of each part's own literals and of each stretch of parts that can be spelled out.
fn of_concat(parts: &[Hir], target: Target) -> Vec<String> {
    let spelled: Vec<_> = parts.iter().map(|part| spellings(part, target)).collect();
    let mut best = Vec::new();
    let mut offer = |literals: Vec<String>| {
        if worth(&literals) > worth(&best) {
            best = literals;
        }
    };
    for (start, part) in parts.iter().enumerate() {
        offer(of_regex(part, target));
        // A case-blind phrase is one part for each letter; a stretch from its middle is never better.
        if start > 0 && spelled[start - 1].as_ref().is_some_and(|previous| previous.len() == 1) {
            continue;
        }
        let mut stretch = vec![String::new()];
        for next in &spelled[start..] {
            let Some(longer) = next.as_ref().and_then(|next| product(&stretch, next)) else { break };
            if longer.len() > stretch.len() {
                offer(longest_runs(&stretch));
            }
            stretch = longer;
        }
        offer(longest_runs(&stretch));
    }
    best
}

/// Every string that `hir` matches, folded, if they are few.
fn spellings(hir: &Hir, target: Target) -> Option<Vec<String>> {
    let mut all = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => vec![String::new()],
        HirKind::Literal(literal) => vec![target.fold(&String::from_utf8_lossy(&literal.0))],
        HirKind::Class(class) => class_spellings(class, target)?,
        HirKind::Capture(capture) => spellings(&capture.sub, target)?,
        HirKind::Repetition(optional) if optional.min == 0 && optional.max == Some(1) => {
            [vec![String::new()], spellings(&optional.sub, target)?].concat()
        }
        HirKind::Repetition(_) => return None,
        HirKind::Concat(parts) => {
            parts.iter().try_fold(vec![String::new()], |so_far, part| product(&so_far, &spellings(part, target)?))?
        }
        HirKind::Alternation(branches) => {
            branches.iter().map(|branch| spellings(branch, target)).collect::<Option<Vec<_>>>()?.concat()
        }
    };
    all.sort();
    all.dedup();
    (1..=MAX_SPELLINGS).contains(&all.len()).then_some(all)
}

fn class_spellings(class: &Class, target: Target) -> Option<Vec<String>> {
    let class = match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class()?,
    };
    let members = class.iter().flat_map(|range| range.start()..=range.end());
    // `(?i)` adds the Kelvin sign to k and the long s to s. Records never hold them: the parser folds both.
    let members = members.filter(|c| !matches!(c, '\u{212a}' | '\u{17f}')).take(MAX_CLASS + 1);
    let spelled: Vec<String> = members.map(|c| target.fold(&c.to_string())).collect();
    (spelled.len() <= MAX_CLASS).then_some(spelled)
}

fn product(heads: &[String], tails: &[String]) -> Option<Vec<String>> {
    let joined = heads.iter().flat_map(|head| tails.iter().map(move |tail| format!("{head}{tail}")));
    (heads.len() * tails.len() <= MAX_SPELLINGS).then(|| joined.collect())
}

/// The longest sure run of each string, or nothing if one of them has none.
fn longest_runs(strings: &[String]) -> Vec<String> {
    let longest = |string: &String| string.split(UNSURE).max_by_key(|run| run.len()).unwrap_or("").to_owned();
    let mut runs: Vec<String> = strings.iter().map(longest).collect();
    runs.sort();
    runs.dedup();
    if runs.iter().any(String::is_empty) { Vec::new() } else { runs }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn literals(pattern: &str) -> Vec<String> {
        of_regex(&regex_syntax::parse(pattern).unwrap(), Target::Text)
    }

    #[test]
    fn takes_the_longest_run_that_every_match_needs() {
        assert_eq!(literals(r"provider (?<p>\S+) timed out"), [" timed out"]);
        assert_eq!(literals("(?i)Disk is FULL"), ["disk is full"]);
        assert_eq!(literals("failed to (list|watch) x"), ["failed to list x", "failed to watch x"]);
        assert_eq!(literals(r#"key "a" is long gone"#), ["\" is long gone"]);
        assert_eq!(literals("retry(ing)? now"), ["retry now", "retrying now"]);
    }

    #[test]
    fn promises_nothing_where_a_branch_has_no_literal() {
        assert!(literals(r"timeout|\d+").is_empty());
        assert!(literals("(timeout)?").is_empty());
    }
}
