//! Parts of a pack that cost nothing to load. Of the thousands in the built-in one, a scan needs few.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use compact_str::CompactString;
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that is decoded when it is first used.
#[derive(Clone, Debug)]
pub(crate) struct Stored<T> {
    bytes: &'static [u8],
    value: OnceLock<T>,
}

impl<T: Default> Default for Stored<T> {
    fn default() -> Stored<T> {
        T::default().into()
    }
}

impl<T> From<T> for Stored<T> {
    fn from(value: T) -> Stored<T> {
        Stored { bytes: &[], value: value.into() }
    }
}

impl<T: Deserialize<'static>> Deref for Stored<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| postcard::from_bytes(self.bytes).expect("the build wrote it from the same type"))
    }
}

impl<T: Deserialize<'static>> DerefMut for Stored<T> {
    fn deref_mut(&mut self) -> &mut T {
        let _decoded: &T = self;
        self.value.get_mut().expect("it was just decoded")
    }
}

impl<T: Deserialize<'static> + Serialize> Serialize for Stored<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Only the stored pack has it as bytes.
        if serializer.is_human_readable() {
            return (**self).serialize(serializer);
        }
        serializer.serialize_bytes(&postcard::to_allocvec(&**self).map_err(S::Error::custom)?)
    }
}

impl<'de: 'static, T> Deserialize<'de> for Stored<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Stored<T>, D::Error> {
        Ok(Stored { bytes: <&'de [u8]>::deserialize(deserializer)?, value: OnceLock::new() })
    }
}

/// A string that is not copied out of the stored pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Text(CompactString);

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text(text.into())
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de: 'static> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        <&'de str>::deserialize(deserializer).map(CompactString::const_new).map(Text)
    }
}
