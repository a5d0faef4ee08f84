//! The members of an object, as a list: nearly all have so few that a search through it is the fastest.

use compact_str::CompactString;
use serde::{Serialize, Serializer};

use super::Value;

/// No key stands twice. Their order means nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map(Vec<(CompactString, Value)>);

/// An object with these members, less those that are null or `None`.
macro_rules! map {
    ($($key:tt: $value:expr),* $(,)?) => {
        $crate::value::Map::of_known([$((compact_str::CompactString::const_new($key), $value.into())),*])
    };
}
pub(crate) use map;

impl Map {
    /// For [`map!`], whose keys differ.
    #[inline]
    pub(crate) fn of_known<const N: usize>(members: [(CompactString, Value); N]) -> Value {
        let is_known = |(_, value): &(CompactString, Value)| !value.is_null();
        // Most of them are often absent, and objects are kept to the end of a scan.
        let mut known = Vec::with_capacity(members.iter().filter(|member| is_known(member)).count());
        known.extend(members.into_iter().filter(is_known));
        Value::Object(Map(known))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| is_same(own, key))
    }

    #[inline]
    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.0[at].1)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|at| &mut self.0[at].1)
    }

    pub(crate) fn contains_key(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The member's value, which is added as null if it is missing.
    pub(super) fn entry(&mut self, key: &str) -> &mut Value {
        match self.position(key) {
            Some(at) => &mut self.0[at].1,
            None => &mut self.0.push_mut((key.into(), Value::Null)).1,
        }
    }

    pub(crate) fn insert(&mut self, key: &str, value: Value) {
        *self.entry(key) = value;
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|at| self.0.remove(at).1)
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&str, &mut Value) -> bool) {
        self.0.retain_mut(|(key, value)| keep(key, value));
    }

    /// In any order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// By key, for whatever is shown.
    pub(crate) fn sorted(&self) -> Vec<(&str, &Value)> {
        let mut members = Vec::from_iter(self.iter());
        members.sort_by_key(|(key, _)| *key);
        members
    }
}

/// Nearly all keys differ in length or in their first byte, which saves a call of `memcmp`.
#[inline(always)]
fn is_same(one: &CompactString, other: &str) -> bool {
    one.len() == other.len() && one.as_bytes().first() == other.as_bytes().first() && one == other
}

/// Of a repeated key the last counts.
impl<K: Into<CompactString>> FromIterator<(K, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(members: I) -> Map {
        let mut members: Vec<(CompactString, _)> = members.into_iter().map(|(key, it)| (key.into(), it)).collect();
        if may_repeat_a_key(&members) {
            members.reverse();
            members.sort_by(|(one, _), (other, _)| one.cmp(other));
            members.dedup_by(|(one, _), (other, _)| one == other);
        }
        Map(members)
    }
}

/// Keys are compared only where a mark of one was made before.
fn may_repeat_a_key(members: &[(CompactString, Value)]) -> bool {
    let mut marks = 0_u64;
    let comes_again = |(at, (key, _)): (usize, &(CompactString, Value))| {
        let mark = 1 << ((key.len() + 5 * usize::from(key.bytes().next_back().unwrap_or(0))) % 64);
        let was_marked = marks & mark != 0;
        marks |= mark;
        was_marked && members[..at].iter().any(|(earlier, _)| is_same(earlier, key))
    };
    members.len() > u64::BITS as usize || members.iter().enumerate().any(comes_again)
}

impl IntoIterator for Map {
    type Item = (CompactString, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Map) -> bool {
        self.len() == other.len() && self.sorted() == other.sorted()
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // kubectl prints keys in order.
        match self.0.is_sorted_by(|(one, _), (next, _)| one.bytes().lt(next.bytes())) {
            true => serializer.collect_map(self.iter()),
            false => serializer.collect_map(self.sorted()),
        }
    }
}
