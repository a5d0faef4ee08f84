//! Turns conditions as written into conditions ready to run.

use std::collections::HashMap;

use regex_syntax::hir::{Class, Hir, HirKind};

use super::compare;
use super::literals::{self, Target};
use super::pack::{Comparison, Condition, GroupId, Name, Operand, Pack, Pattern, PatternId, PatternKind};
use super::shapes::{OneOrMany, Scalar, ShortOr};
use super::syntax;
use crate::model::spelling::suggestion;
use crate::yaml::{Document, Place};

const MAX_DEPTH: usize = 32;
/// Named conditions that use each other could otherwise double in size with each name.
const MAX_NAMED_PARTS: usize = 2000;
/// Checked here, so that a regex can be compiled later, when first needed, without failing.
const MAX_REGEX_STATES: usize = 500_000;

/// Adds patterns to a pack, and collects what is wrong.
pub(super) struct Builder<'a> {
    pub pack: &'a mut Pack,
    formats: Vec<(Place, String)>,
    pub faults: Vec<(Place, String)>,
    pub warnings: Vec<(Place, String)>,
    /// The names that comparisons and `object` used, for the rule to check.
    pub compared: Vec<(Place, String)>,
    known: HashMap<(PatternKind, Target, String), PatternId>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(pack: &'a mut Pack) -> Self {
        Builder {
            pack,
            formats: Vec::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
            compared: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// The formats that conditions have named since the last call, all of them in `document`.
    pub(super) fn formats_named_in(&mut self, document: &Document) -> Vec<(String, Place, String)> {
        self.formats.drain(..).map(|(place, name)| (document.file.clone(), place, name)).collect()
    }

    pub(super) fn fault(&mut self, place: &Place, message: impl Into<String>) {
        self.faults.push((place.clone(), message.into()));
    }

    pub(super) fn condition(&mut self, written: &syntax::Condition, place: &Place) -> Condition {
        self.nested(written, place, 1)
    }

    fn nested(&mut self, written: &syntax::Condition, place: &Place, depth: usize) -> Condition {
        if depth > MAX_DEPTH {
            self.fault(place, format!("conditions nest more than {MAX_DEPTH} deep; flatten them"));
            return Condition::Any(Vec::new());
        }
        // The cheapest tests come first.
        let mut parts = Vec::new();
        if let Some(OneOrMany(levels)) = &written.level {
            self.refuse_empty(levels, &place.key("level"));
            parts.push(Condition::Level(levels.clone()));
        }
        if let Some(OneOrMany(names)) = &written.format {
            self.refuse_empty(names, &place.key("format"));
            self.formats.extend(names.iter().map(|name| (place.key("format"), name.clone())));
            parts.push(Condition::Format(names.clone()));
        }
        for (part, test) in written.origin.iter().flatten() {
            parts.push(self.value(Name::Origin(*part), test, &place.key("origin")));
        }
        let mut paths: Vec<_> = written.object.iter().flatten().collect();
        // The kind rules out most objects, and finding what is nearest costs most.
        paths.sort_by_key(|(path, _)| (*path != "kind", path.starts_with("nearest")));
        for (path, test) in paths {
            let place = place.key("object").key(path);
            parts.push(self.value(Name::Object(path.clone()), test, &place));
            self.compared.push((place, format!("object.{path}")));
        }
        if let Some(texts) = &written.contains {
            let place = place.key("contains");
            parts.push(self.any_of(texts, PatternKind::Contains, Target::Text, &place, Condition::Text));
        }
        for (key, test) in written.fields.iter().flatten() {
            parts.push(self.field(key, test, &place.key("fields").key(key)));
        }
        if let Some(texts) = &written.regex {
            parts.push(self.any_of(texts, PatternKind::Regex, Target::Text, &place.key("regex"), Condition::Text));
        }
        parts.extend(written.is.0.iter().filter_map(|name| self.named(name, &place.key("is"))));
        if let Some(list) = &written.any {
            parts.push(Condition::Any(self.list(list, &place.key("any"), depth)));
        }
        if let Some(list) = &written.all {
            parts.extend(self.list(list, &place.key("all"), depth));
        }
        if let Some(inner) = &written.not {
            parts.push(Condition::Not(Box::new(self.nested(inner, &place.key("not"), depth + 1))));
        }
        if !written.compare.0.is_empty() {
            let comparisons = written.compare.0.iter().filter_map(|text| self.comparison(text, &place.key("compare")));
            return Condition::Comparing(Box::new(only_or(parts, Condition::All)), comparisons.collect());
        }
        if parts.is_empty() && written.is.0.is_empty() {
            self.fault(place, "the condition is empty; give it `contains`, `regex`, `level` or `fields`");
        }
        only_or(parts, Condition::All)
    }

    fn list(&mut self, list: &[syntax::Condition], place: &Place, depth: usize) -> Vec<Condition> {
        self.refuse_empty(list, place);
        list.iter().enumerate().map(|(index, item)| self.nested(item, &place.index(index), depth + 1)).collect()
    }

    fn refuse_empty<T>(&mut self, list: &[T], place: &Place) {
        if list.is_empty() {
            self.fault(place, "the list is empty; add an item or remove the key");
        }
    }

    fn named(&mut self, name: &str, place: &Place) -> Option<Condition> {
        let complaint = match self.pack.named.get(name) {
            Some(found) if size(found) <= MAX_NAMED_PARTS => return Some(found.clone()),
            Some(_) => format!("`{name}` has over {MAX_NAMED_PARTS} parts; make it smaller"),
            None => {
                let fix = suggestion(name, self.pack.named.keys().map(String::as_str));
                format!("no condition is named `{name}`; {}", fix.as_deref().unwrap_or("define it under `conditions:`"))
            }
        };
        self.fault(place, complaint);
        None
    }

    fn comparison(&mut self, text: &str, place: &Place) -> Option<Comparison> {
        let Some((left, operator, right)) = compare::split(text) else {
            self.fault(place, format!("`{text}` is no comparison; write it like `{{latency}} > 2s`"));
            return None;
        };
        let (left, right) = (self.operand(left, operator, place), self.operand(right, operator, place));
        Some(Comparison { text: text.to_owned(), left: left?, operator, right: right? })
    }

    fn operand(&mut self, text: &str, operator: compare::Operator, place: &Place) -> Option<Operand> {
        if let Some(name) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            let found = self.pack.name(name);
            match found {
                Some(_) => self.compared.push((place.clone(), name.to_owned())),
                None => self.fault(place, format!("nothing fills the name `{name}`; capture it beside `compare`")),
            }
            return found.map(Operand::Name);
        }
        if operator.orders() && !compare::is_amount(text) {
            self.fault(place, format!("`{text}` is no number, duration or quantity; a name stands in braces"));
        }
        Some(Operand::Constants(text.trim_matches(['[', ']']).split(',').map(|it| it.trim().to_owned()).collect()))
    }

    fn value(&mut self, name: Name, test: &syntax::ValueTest, place: &Place) -> Condition {
        let (kind, texts) = self.value_test(test, place);
        self.any_of(texts, kind, Target::Field, place, |value| Condition::Value(name.clone(), value))
    }

    fn value_test<'t>(&mut self, test: &'t syntax::ValueTest, place: &Place) -> (PatternKind, &'t OneOrMany<Scalar>) {
        let values = match test {
            ShortOr::Long(pattern) => return (PatternKind::Regex, &pattern.regex),
            ShortOr::Short(values) => values,
        };
        for Scalar(text) in &values.0 {
            if text.starts_with(['<', '>']) && compare::is_amount(text.trim_start_matches(['<', '>', '=', ' '])) {
                let warning = format!("`{text}` is matched as text; for an amount write `compare: '{{NAME}} > 2'`");
                self.warnings.push((place.clone(), warning));
            }
        }
        (PatternKind::Equals, values)
    }

    fn field(&mut self, key: &str, test: &syntax::ValueTest, at: &Place) -> Condition {
        let (kind, texts) = self.value_test(test, at);
        let prefix =
            key.strip_suffix('*').and_then(|prefix| self.pattern(PatternKind::Equals, Target::Key, prefix).ok());
        self.any_of(texts, kind, Target::Field, at, |value| match prefix {
            Some(prefix) => Condition::FieldsFrom(prefix, value),
            None => Condition::Field(key.to_owned(), value),
        })
    }

    fn any_of(
        &mut self,
        OneOrMany(texts): &OneOrMany<Scalar>,
        kind: PatternKind,
        target: Target,
        place: &Place,
        leaf: impl Fn(PatternId) -> Condition,
    ) -> Condition {
        self.refuse_empty(texts, place);
        let mut leaves = Vec::new();
        for (index, Scalar(text)) in texts.iter().enumerate() {
            match self.pattern(kind, target, text) {
                Ok(id) => leaves.push(leaf(id)),
                Err(message) => self.fault(&place.index(index), message),
            }
        }
        only_or(leaves, Condition::Any)
    }

    fn pattern(&mut self, kind: PatternKind, target: Target, text: &str) -> Result<PatternId, String> {
        if text.is_empty() && kind != PatternKind::Equals {
            return Err("empty text matches every record; say what to look for".to_owned());
        }
        // Records have their curly quotes made straight, so a pasted one would never match.
        let text = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        let identity = (kind, target, text.clone());
        if let Some(id) = self.known.get(&identity) {
            return Ok(*id);
        }
        let mut groups = Vec::new();
        let literals = if kind == PatternKind::Regex {
            let hir = parse_regex(&text)?;
            self.collect_groups(&hir, &mut groups);
            literals::of_regex(&hir, target)
        } else {
            literals::of_text(&text, target)
        };
        let id = self.pack.patterns.len() as PatternId;
        let literals = literals.into_iter().map(Into::into).collect();
        self.pack.patterns.push(
            Box::new(Pattern { kind, text: text.into(), literals, groups, stored_program: None, offsets: Vec::new() })
                .into(),
        );
        self.known.insert(identity, id);
        Ok(id)
    }

    fn collect_groups(&mut self, hir: &Hir, groups: &mut Vec<(usize, GroupId)>) {
        if let HirKind::Capture(capture) = hir.kind()
            && let Some(name) = &capture.name
        {
            let names = &mut self.pack.groups;
            let id = names.iter().position(|known| **known == **name).unwrap_or_else(|| {
                names.push(name.to_string());
                names.len() - 1
            });
            groups.push((capture.index as usize, id as GroupId));
        }
        hir.kind().subs().iter().for_each(|sub| self.collect_groups(sub, groups));
    }
}

fn size(condition: &Condition) -> usize {
    1 + condition.parts().iter().map(size).sum::<usize>()
}

fn only_or(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn parse_regex(text: &str) -> Result<Hir, String> {
    let shown: String = text.chars().take(200).collect();
    let hir = regex_syntax::parse(text).map_err(|error| {
        let cause = match &error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            _ => error.to_string(),
        };
        let fix =
            if cause.contains("look-around") { "use `not:`" } else { "put `\\` before a literal ( [ { * + ? or ." };
        format!("bad regex `{shown}`: {cause}; {fix}")
    })?;
    if states(&hir) > MAX_REGEX_STATES {
        return Err(format!("the regex `{shown}` expands past {MAX_REGEX_STATES} states; use `+` for large counts"));
    }
    Ok(hir)
}

/// Roughly the size of the automaton for `hir`.
fn states(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len(),
        HirKind::Repetition(repeat) => {
            states(&repeat.sub).saturating_mul(repeat.max.unwrap_or(repeat.min).max(1) as usize)
        }
        kind => kind.subs().iter().map(states).fold(1, usize::saturating_add),
    }
}
