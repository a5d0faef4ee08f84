//! Gives the values at a rule's path from an object.

use std::borrow::Cow;
use std::sync::Arc;

use super::inventory::Inventory;
use super::object::Object;
use crate::model::object_path::{self, Step};
use crate::value::{Map, Value};

/// What a record is about.
#[derive(Clone)]
pub(crate) struct View {
    pub object: Arc<Object>,
    pub container: Option<String>,
    /// The address that the failing call names.
    pub calls: Option<String>,
}

#[derive(Clone)]
pub(super) enum Found<'a> {
    Object(&'a Object),
    /// A part of an object, or something worked out from it.
    Value(Cow<'a, Value>),
}

impl Inventory {
    /// A list gives each of its items, a map gives `key=value` for each pair, and an object gives its name.
    pub(crate) fn values(&self, view: &View, path: &str) -> Vec<String> {
        // A malformed path was refused when its rule was loaded.
        let Ok(steps) = object_path::parse(path) else { return Vec::new() };
        self.walk(Found::Object(&view.object), &steps, view)
    }

    fn walk<'a>(&'a self, start: Found<'a>, steps: &[Step<'_>], view: &View) -> Vec<String> {
        let (mut found, mut next) = (vec![start], Vec::new());
        for step in steps {
            match step {
                Step::Count => next.push(Found::Value(Cow::Owned(found.len().into()))),
                Step::First => next.extend(found.drain(..).next()),
                Step::Filter { path, wanted, is_negated } => next.extend(found.drain(..).filter(|item| {
                    let values = self.walk(item.clone(), path, view);
                    wanted.split('|').any(|wanted| values.iter().any(|value| value == wanted)) != *is_negated
                })),
                Step::Name(name) => found.iter().for_each(|from| self.add_named(from, name, view, &mut next)),
                Step::Key(key) => found.iter().for_each(|from| from.add_field(key, &mut next)),
                Step::EveryField => found.iter().for_each(|from| from.add_every_field(&mut next)),
            }
            found.clear();
            std::mem::swap(&mut found, &mut next);
        }
        let mut texts = Vec::new();
        found.iter().for_each(|one| one.add_texts(&mut texts));
        texts
    }

    fn add_named<'a>(&'a self, from: &Found<'a>, name: &str, view: &View, next: &mut Vec<Found<'a>>) {
        match *from {
            Found::Object(object) if let Some(related) = self.related(object, name, view) => {
                next.extend(related.into_iter().map(|object| Found::Object(object)))
            }
            Found::Object(object) if let Some(finding) = self.finding(object, name, view) => add_items(finding, next),
            _ => from.add_field(name, next),
        }
    }
}

impl<'a> Found<'a> {
    fn add_field(&self, key: &str, next: &mut Vec<Found<'a>>) {
        let field = match self {
            Found::Object(object) => Cow::Borrowed(&object.body[key]),
            Found::Value(Cow::Borrowed(value)) => Cow::Borrowed(&value[key]),
            Found::Value(Cow::Owned(value)) => Cow::Owned(value[key].clone()),
        };
        add_items(field, next);
    }

    fn add_every_field(&self, next: &mut Vec<Found<'a>>) {
        let whole = match self {
            Found::Object(object) => &*object.body,
            Found::Value(value) => value,
        };
        whole.as_object().into_iter().flat_map(Map::sorted).for_each(|(key, _)| self.add_field(key, next));
    }

    fn add_texts(&self, texts: &mut Vec<String>) {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self {
            Found::Object(object) => texts.push(object.id.name.clone()),
            Found::Value(value) if let Some(pairs) = value.as_object() => {
                let present = pairs.sorted().into_iter().filter(|(_, value)| !value.is_null());
                texts.extend(present.map(|(key, value)| format!("{key}={}", plain(value))));
            }
            Found::Value(value) => texts.push(plain(value)),
        }
    }
}

fn add_items<'a>(value: Cow<'a, Value>, next: &mut Vec<Found<'a>>) {
    let present = |item: Cow<'a, Value>| (!item.is_null()).then_some(Found::Value(item));
    match value {
        Cow::Borrowed(Value::Array(items)) => next.extend(items.iter().map(Cow::Borrowed).filter_map(present)),
        Cow::Owned(Value::Array(items)) => next.extend(items.into_iter().map(Cow::Owned).filter_map(present)),
        one => next.extend(present(one)),
    }
}
