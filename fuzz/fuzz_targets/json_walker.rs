//! The walker takes any bytes, and finds in valid JSON the members that a strict parser finds.

#![no_main]
#![allow(dead_code)]

#[path = "../../src/format/clean.rs"]
mod clean;
#[path = "../../src/format/escapes.rs"]
mod escapes;
#[path = "../../src/format/json.rs"]
mod json;
#[path = "../../src/lanes.rs"]
mod lanes;

use serde_json::{Map, Value};

fn decoded(escaped: &[u8]) -> String {
    let mut text = Vec::new();
    escapes::decode(escaped, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

fn built(value: json::Value<'_>) -> Value {
    match value {
        json::Value::Text(text) => decoded(text).into(),
        other => serde_json::from_slice(other.raw()).unwrap_or_default(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let object = [b"{", bytes].concat();
    let walked: Map<_, _> = json::Members::of(&object).map(|(key, value)| (decoded(key), built(value))).collect();
    json::Members::of(&object).for_each(|(_, value)| _ = value.unboxed());
    if let Ok(strict) = serde_json::from_slice::<Map<_, _>>(&object) {
        assert_eq!(walked, strict);
    }
});
