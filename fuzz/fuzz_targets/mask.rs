//! Any text as neighbouring records. None may be lost, and none may keep a password beside it from being hidden.

#![no_main]
#![allow(dead_code)]

#[path = "../../src/lanes.rs"]
mod lanes;
#[path = "../../src/mask/mod.rs"]
mod mask;
#[path = "../../src/model"]
mod model {
    pub mod pairs;
}

const SECRET: &str = "the-one-secret";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let leak = format!("password=\"{SECRET}\"");
    let records: Vec<&str> = text.split('\0').chain([&*leak]).collect();
    let masked = mask::mask_lines(&records);
    assert_eq!(masked.len(), records.len());
    assert!(!masked[records.len() - 1].contains(SECRET));
});
