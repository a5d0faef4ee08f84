//! A regex as a list of steps. The build stores those of the built-in rules.

use std::cmp::Reverse;

use regex_syntax::hir::{self, Hir, HirKind, Look, Repetition};
use serde::{Deserialize, Serialize};

/// A larger pattern is left to `regex`.
const MAX_STEPS: usize = 500;
/// Looking for more would cost as much as it saves.
const MAX_NEEDED_TEXTS: usize = 2;
const MAX_CHOICES: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Program {
    /// A match is a way from the first to past the last.
    pub(super) steps: Vec<Step>,
    /// Every match holds one text of each of these.
    pub(super) needed_texts: Vec<Choice>,
    /// No match is shorter.
    pub(super) least_length: usize,
    /// Where every match reaches to the end of the text, what its last character may be.
    pub(super) last: Option<Class>,
    /// How many [`Step::Bound`] may count.
    pub(super) bounds: usize,
}

pub(crate) type Choice = Vec<Vec<u8>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step {
    Text(Vec<u8>),
    /// From `least` to `most` characters of a class.
    Run {
        class: Class,
        least: usize,
        most: usize,
        is_greedy: bool,
    },
    /// Goes on at the first step and, if that fails, at the second.
    Fork(usize, usize),
    Jump(usize),
    /// Notes where a group starts or ends.
    Bound(usize),
    TextStart,
    TextEnd,
    WordBoundary,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Class {
    /// A bit for each member.
    pub ascii: u128,
    /// It has members outside ASCII too, and only `regex` knows which.
    pub has_others: bool,
}

impl Class {
    fn of(class: &hir::Class) -> Class {
        let ranges: Vec<(u32, u32)> = match class {
            hir::Class::Unicode(class) => class.iter().map(|it| (it.start().into(), it.end().into())).collect(),
            hir::Class::Bytes(class) => class.iter().map(|it| (it.start().into(), it.end().into())).collect(),
        };
        let members = ranges.iter().flat_map(|(first, last)| *first..=(*last).min(127));
        let has_others = ranges.last().is_some_and(|(_, last)| *last > 127);
        Class { ascii: members.fold(0, |bits, member| bits | 1 << member), has_others }
    }

    pub(super) fn of_byte(byte: u8) -> Class {
        Class { ascii: 1 << (byte & 127), has_others: !byte.is_ascii() }
    }

    pub(super) fn may_have(self, byte: u8) -> bool {
        if byte.is_ascii() { self.ascii >> byte & 1 == 1 } else { self.has_others }
    }

    fn or(self, other: Class) -> Class {
        Class { ascii: self.ascii | other.ascii, has_others: self.has_others || other.has_others }
    }
}

impl Program {
    /// None for the few patterns that are left to `regex`.
    pub(crate) fn of(hir: &Hir) -> Option<Program> {
        let mut program = Program { least_length: hir.properties().minimum_len().unwrap_or(0), ..Program::default() };
        program.add(hir)?;
        let is_at_end = hir.properties().look_set_suffix().contains(Look::End);
        program.last = (is_at_end && program.least_length > 0).then(|| last_characters(hir));
        let is_cheap = |choice: &Choice| choice.len() == 1 || choice.len() <= MAX_CHOICES && shortest(choice) > 2;
        program.needed_texts = needed_texts(hir).into_iter().filter(is_cheap).take(MAX_NEEDED_TEXTS).collect();
        Some(program)
    }

    pub(crate) fn of_pattern(pattern: &str) -> Option<Program> {
        Program::of(&regex_syntax::parse(pattern).ok()?)
    }

    fn add(&mut self, hir: &Hir) -> Option<()> {
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => self.steps.push(Step::Text(literal.0.to_vec())),
            HirKind::Class(class) => {
                self.steps.push(Step::Run { class: Class::of(class), least: 1, most: 1, is_greedy: true })
            }
            HirKind::Look(Look::Start) => self.steps.push(Step::TextStart),
            HirKind::Look(Look::End) => self.steps.push(Step::TextEnd),
            HirKind::Look(Look::WordAscii | Look::WordUnicode) => self.steps.push(Step::WordBoundary),
            HirKind::Look(_) => return None,
            HirKind::Capture(group) if group.name.is_none() => self.add(&group.sub)?,
            HirKind::Capture(group) => {
                let start = 2 * group.index as usize;
                self.bounds = self.bounds.max(start + 2);
                self.steps.push(Step::Bound(start));
                self.add(&group.sub)?;
                self.steps.push(Step::Bound(start + 1));
            }
            HirKind::Concat(parts) => parts.iter().try_for_each(|part| self.add(part))?,
            HirKind::Alternation(branches) => self.add_alternation(branches)?,
            HirKind::Repetition(repetition) => self.add_repetition(repetition)?,
        }
        (self.steps.len() <= MAX_STEPS).then_some(())
    }

    fn add_alternation(&mut self, branches: &[Hir]) -> Option<()> {
        let (last, others) = branches.split_last()?;
        let mut jumps = Vec::new();
        for branch in others {
            let fork = self.leave_room();
            self.add(branch)?;
            jumps.push(self.leave_room());
            self.steps[fork] = Step::Fork(fork + 1, self.steps.len());
        }
        self.add(last)?;
        let end = self.steps.len();
        jumps.into_iter().for_each(|jump| self.steps[jump] = Step::Jump(end));
        Some(())
    }

    fn add_repetition(&mut self, Repetition { min, max, greedy, sub }: &Repetition) -> Option<()> {
        let (least, most) = (*min as usize, max.map(|most| most as usize));
        if let HirKind::Class(class) = sub.kind() {
            let most = most.unwrap_or(usize::MAX);
            self.steps.push(Step::Run { class: Class::of(class), least, most, is_greedy: *greedy });
            return Some(());
        }
        // Engines disagree on a loop whose body can be empty.
        if most != Some(1) && sub.properties().minimum_len().is_none_or(|length| length == 0) {
            return None;
        }
        (0..least).try_for_each(|_| self.add(sub))?;
        let mut forks = Vec::new();
        for _ in least..most.unwrap_or(least + 1) {
            forks.push(self.leave_room());
            self.add(sub)?;
        }
        if most.is_none() {
            self.steps.push(Step::Jump(forks[0]));
        }
        let end = self.steps.len();
        for fork in forks {
            self.steps[fork] = if *greedy { Step::Fork(fork + 1, end) } else { Step::Fork(end, fork + 1) };
        }
        Some(())
    }

    /// For a step whose target is not known yet.
    fn leave_room(&mut self) -> usize {
        self.steps.push(Step::Jump(0));
        self.steps.len() - 1
    }
}

/// Those in which a match that is not empty can end.
fn last_characters(hir: &Hir) -> Class {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.last().copied().map(Class::of_byte).unwrap_or_default(),
        HirKind::Class(class) => Class::of(class),
        HirKind::Concat(parts) => {
            let last_needed = parts.iter().rposition(|part| part.properties().minimum_len() > Some(0));
            parts[last_needed.unwrap_or(0)..].iter().map(last_characters).fold(Class::default(), Class::or)
        }
        other => other.subs().iter().map(last_characters).fold(Class::default(), Class::or),
    }
}

/// Every match holds one text of each. Those that rule out most for a search come first.
pub(crate) fn needed_texts(hir: &Hir) -> Vec<Choice> {
    let mut choices = match hir.kind() {
        HirKind::Literal(literal) => vec![vec![literal.0.to_vec()]],
        HirKind::Capture(group) => needed_texts(&group.sub),
        HirKind::Repetition(repetition) if repetition.min > 0 => needed_texts(&repetition.sub),
        HirKind::Concat(parts) => parts.iter().flat_map(needed_texts).collect(),
        HirKind::Alternation(branches) => {
            let best_of = |branch| needed_texts(branch).into_iter().next();
            Vec::from_iter(branches.iter().map(best_of).collect::<Option<Vec<_>>>().map(|each| each.concat()))
        }
        _ => Vec::new(),
    };
    // Nearly any text has a given sign or two.
    choices.sort_by_key(|choice| (shortest(choice) <= 2, choice.len(), Reverse(shortest(choice))));
    choices
}

fn shortest(choice: &Choice) -> usize {
    choice.iter().map(Vec::len).min().unwrap_or(0)
}
