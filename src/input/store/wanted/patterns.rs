//! The phrases without which a pattern cannot match.
//!
//! The prefilter needs one literal of a pattern. A store is asked for more, since it pays for each line that it sends.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::filter::{DIGIT, EDGE, Filter, Phrase};
use crate::model::text::lossy;
use crate::rule::pack::{Pattern, PatternKind};

/// How many strings a small class or an alternation may be spelled out to.
const MAX_SPELLINGS: usize = 12;
/// The largest class that is spelled out.
const MAX_CLASS: usize = 4;
/// A stored line may spell these differently: loggers escape the first four, and an apostrophe may be a curly one.
const UNSURE: &str = "\\<>&'";

/// Where a pattern is applied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Text,
    /// One field, whose value may be a `namespace/name` that the parser put together.
    Field,
}

pub(super) fn filter_of(pattern: &Pattern, target: Target) -> Filter {
    match pattern.kind {
        PatternKind::Contains => of_spelling(&exactly(&pattern.text), target),
        PatternKind::Equals => of_spelling(&exactly(&format!("{EDGE}{}{EDGE}", pattern.text)), target),
        PatternKind::Regex => regex_syntax::parse(&pattern.text).map_or(Filter::Anything, |hir| of_regex(&hir, target)),
    }
}

fn exactly(text: &str) -> Phrase {
    Phrase { text: text.to_owned(), any_case: false }
}

fn of_spelling(spelling: &Phrase, target: Target) -> Filter {
    // A number that is a field's value is a word of its own. Letters may be joined to what stands before them.
    let is_number = spelling.text.chars().all(|c| c.is_ascii_digit() || c == DIGIT || c == EDGE);
    let text =
        if is_number && target == Target::Field { spelling.text.clone() } else { spelling.text.replace(EDGE, "") };
    let is_sure = |c: char| match c {
        '/' => target == Target::Text,
        ' '..='~' => !UNSURE.contains(c),
        _ => c == DIGIT || c == EDGE,
    };
    Filter::all(text.split(|c| !is_sure(c)).map(|run| Filter::phrase(run, spelling.any_case)))
}

fn of_spellings(spellings: &[Phrase], target: Target) -> Filter {
    Filter::any(spellings.iter().map(|spelling| of_spelling(spelling, target)))
}

fn of_regex(hir: &Hir, target: Target) -> Filter {
    match hir.kind() {
        HirKind::Capture(capture) => of_regex(&capture.sub, target),
        HirKind::Repetition(repetition) if repetition.min > 0 => of_regex(&repetition.sub, target),
        HirKind::Alternation(branches) => Filter::any(branches.iter().map(|branch| of_regex(branch, target))),
        HirKind::Concat(parts) => of_concat(parts, target),
        _ => spellings(hir).map_or(Filter::Anything, |all| of_spellings(&all, target)),
    }
}

/// Spells out each stretch of parts that can be, and takes what the parts between them need.
fn of_concat(parts: &[Hir], target: Target) -> Filter {
    let (mut needed, mut stretch) = (Vec::new(), vec![Phrase::default()]);
    for part in parts {
        let spelled = spellings(part);
        if let Some(longer) = spelled.as_ref().and_then(|next| product(&stretch, next)) {
            stretch = longer;
            continue;
        }
        needed.push(of_spellings(&stretch, target));
        stretch = spelled.unwrap_or_else(|| {
            needed.push(of_regex(part, target));
            vec![Phrase::default()]
        });
    }
    needed.push(of_spellings(&stretch, target));
    Filter::all(needed)
}

/// Every string that `hir` matches, if they are few.
fn spellings(hir: &Hir) -> Option<Vec<Phrase>> {
    let empty = || vec![Phrase::default()];
    let all = match hir.kind() {
        HirKind::Look(Look::Start | Look::End) => vec![exactly(&EDGE.to_string())],
        HirKind::Empty | HirKind::Look(_) => empty(),
        HirKind::Literal(literal) => vec![exactly(&lossy(&literal.0).replace([DIGIT, EDGE], "\0"))],
        HirKind::Class(class) => class_spellings(class)?,
        HirKind::Capture(capture) => spellings(&capture.sub)?,
        HirKind::Repetition(repetition) => match (repetition.min, repetition.max?) {
            (0, 1) => [empty(), spellings(&repetition.sub)?].concat(),
            (min @ ..=8, max) if min == max => {
                let once = spellings(&repetition.sub)?;
                (0..min).try_fold(empty(), |so_far, _| product(&so_far, &once))?
            }
            _ => return None,
        },
        HirKind::Concat(parts) => parts.iter().try_fold(empty(), |so_far, part| product(&so_far, &spellings(part)?))?,
        HirKind::Alternation(branches) => branches.iter().map(spellings).collect::<Option<Vec<_>>>()?.concat(),
    };
    (1..=MAX_SPELLINGS).contains(&all.len()).then_some(all)
}

fn class_spellings(class: &Class) -> Option<Vec<Phrase>> {
    let members = ascii_members(class);
    if is_digits(&members) && members.len() > MAX_CLASS {
        return Some(vec![exactly(&DIGIT.to_string())]);
    }
    // `(?i)` adds the Kelvin sign to k and the long s to s.
    if let [upper, lower] = members[..]
        && upper.eq_ignore_ascii_case(&lower)
    {
        return Some(vec![Phrase { text: lower.to_string(), any_case: true }]);
    }
    let is_small = class.maximum_len() == Some(1) && members.len() <= MAX_CLASS;
    is_small.then(|| members.iter().map(|member| exactly(&member.to_string())).collect())
}

pub(super) fn ascii_members(class: &Class) -> Vec<char> {
    let has = |c: &char| match class {
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(c)),
        Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&(*c as u8))),
    };
    ('\0'..='\x7f').filter(has).collect()
}

pub(super) fn is_digits(members: &[char]) -> bool {
    !members.is_empty() && members.iter().all(char::is_ascii_digit)
}

fn product(heads: &[Phrase], tails: &[Phrase]) -> Option<Vec<Phrase>> {
    let join = |head: &Phrase, tail: &Phrase| Phrase {
        text: format!("{}{}", head.text, tail.text),
        any_case: head.any_case || tail.any_case,
    };
    let joined = heads.iter().flat_map(|head| tails.iter().map(move |tail| join(head, tail)));
    (heads.len() * tails.len() <= MAX_SPELLINGS).then(|| joined.collect())
}
