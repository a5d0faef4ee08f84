//! The tree in which an object's fields are kept.
//!
//! It is JSON's, and reads like `serde_json::Value`. That one takes 600 bytes for the smallest map and allocates each
//! key and text, which was a quarter of the time and most of the memory that a bundle took.

mod convert;
mod map;
mod read;

use std::fmt;
use std::ops::{Index, IndexMut};

use compact_str::CompactString;
pub(crate) use map::{Map, map};
use serde::Serialize;
use serde_json::Number;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(CompactString),
    Array(Vec<Value>),
    Object(Map),
}

impl Value {
    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    pub(crate) fn is_string(&self) -> bool {
        matches!(self, Value::String(_))
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self, Value::Object(_))
    }

    pub(crate) fn as_i64(&self) -> Option<i64> {
        if let Value::Number(number) = self { number.as_i64() } else { None }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = self { Some(text) } else { None }
    }

    pub(crate) fn as_array(&self) -> Option<&[Value]> {
        if let Value::Array(items) = self { Some(items) } else { None }
    }

    pub(crate) fn as_object(&self) -> Option<&Map> {
        if let Value::Object(map) = self { Some(map) } else { None }
    }

    #[inline]
    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.as_object()?.get(key)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        if let Value::Object(map) = self { map.get_mut(key) } else { None }
    }

    /// The value at a JSON pointer without escapes, or null.
    pub(crate) fn at(&self, pointer: &str) -> &Value {
        let (mut value, mut rest) = (self, pointer);
        while let Some(steps) = rest.strip_prefix('/') {
            let step;
            (step, rest) = steps.split_at(steps.bytes().position(|byte| byte == b'/').unwrap_or(steps.len()));
            value = match value {
                Value::Array(_) => step.parse::<usize>().map_or(&Value::Null, |index| &value[index]),
                _ => &value[step],
            };
        }
        value
    }
}

/// Null where there is no such member.
impl Index<&str> for Value {
    type Output = Value;

    #[inline]
    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }
}

impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.as_array().and_then(|items| items.get(index)).unwrap_or(&Value::Null)
    }
}

/// Adds the member if it is missing. What is no object becomes one.
impl IndexMut<&str> for Value {
    fn index_mut(&mut self, key: &str) -> &mut Value {
        match self {
            Value::Object(map) => map.entry(key),
            other => {
                *other = Value::Object(Map::default());
                &mut other[key]
            }
        }
    }
}

/// As JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_keys_shows_nowhere() {
        let written = map! {"b": 1, "a": [map! {"d": true, "c": "x"}], "absent": None::<i64>};
        let read = |json| serde_json::from_str::<Value>(json).unwrap();
        assert_eq!(written, read(r#"{"a": [{"c": "x", "d": true}], "b": 1}"#));
        assert_ne!(written, read(r#"{"a": [{"c": "x", "d": true}], "b": 1, "c": 2}"#));
        assert_eq!(written.to_string(), r#"{"a":[{"c":"x","d":true}],"b":1}"#);
        assert_eq!((written.at("/a/0/c"), written.at("/a/1/c")), (&"x".into(), &Value::Null));
    }

    #[test]
    fn of_a_repeated_key_the_last_counts() {
        let map = Map::from_iter([("b", 1), ("a", 2), ("b", 3)].map(|(key, value)| (key, Value::from(value))));
        assert_eq!(Value::from(map).to_string(), r#"{"a":2,"b":3}"#);
    }
}
