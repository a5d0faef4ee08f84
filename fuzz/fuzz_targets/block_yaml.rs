//! Whatever the quick reader of kubectl's YAML accepts, it must read as the full parser does.

#![no_main]
#![allow(dead_code, unused_imports, unused_macros)]

#[path = "../../src/input/document/block_yaml.rs"]
mod block_yaml;
#[path = "../../src/lanes.rs"]
mod lanes;
#[path = "../../src/value/mod.rs"]
mod value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(quick) = block_yaml::parse(text, 10_000) else { return };
    // It leaves out `managedFields` on purpose, and may accept what the full parser refuses.
    if let (false, Ok(full)) = (text.contains("managedFields"), serde_yaml::from_str::<value::Value>(text)) {
        assert_eq!(quick, full);
    }
});
